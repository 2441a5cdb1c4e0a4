//! Compact PEP 393 strings: one block with a header, `length` slots of `kind` bytes, and a terminator.
//!
//! Models `PyUnicode_New`, `resize_compact`, `_copy_characters` and `unicode_result` in `Objects/unicodeobject.c`.
//! Subclasses of `str` and running out of memory are left out. In Python 2 the same handle is a `unicode`.

use super::python2::unicode;
use super::singletons;
use crate::heap::layout::{self, object, string as field};
use crate::heap::{Addr, Machine, Outcome, Shape, little_endian};
use crate::target::Profile;
use crate::trace::{Event, Function, Input, Reading};

// The largest code point that each of the four layouts can hold.
pub const MAX_ASCII: u32 = 0x7F;
pub const MAX_LATIN1: u32 = 0xFF;
pub const MAX_TWO_BYTES: u32 = 0xFFFF;
pub const MAX_UNICODE: u32 = 0x10_FFFF;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Str(pub Addr);

pub fn kind_for(max_char: u32) -> usize {
    match max_char {
        ..=MAX_LATIN1 => 1,
        0x100..=MAX_TWO_BYTES => 2,
        _ => 4,
    }
}

pub fn shape_and_size(profile: &Profile, length: usize, max_char: u32) -> (Shape, usize) {
    let (ascii, kind) = (max_char <= MAX_ASCII, kind_for(max_char));
    let size = length.saturating_add(1).saturating_mul(kind).saturating_add(field::header(profile, ascii));
    (Shape::Str { ascii, kind: kind as u8 }, size)
}

impl Str {
    /// A string of `length` unwritten slots, each wide enough for `max_char`.
    pub fn new(vm: &mut Machine, length: usize, max_char: u32) -> Outcome<Self> {
        if vm.profile.splits_text {
            return unicode::new(vm, length);
        }
        vm.call(Function::UnicodeNew, |vm| {
            if length == 0 {
                return Ok(singletons::empty_str(vm));
            }
            let (shape, size) = shape_and_size(vm.profile, length, max_char);
            let text = Self(vm.malloc(shape, size)?);
            vm.tell_malloc(text.0);
            text.init(vm, length, max_char);
            vm.step(Event::StrHeader { block: vm.id(text.0), length, kind: text.kind(vm) });
            Ok(text)
        })
    }

    pub(super) fn init(self, vm: &mut Machine, length: usize, max_char: u32) {
        let ascii = max_char <= MAX_ASCII;
        vm.init_object(self.0, object::STR_TYPE);
        let bits = [
            (field::KIND, kind_for(max_char) as u64),
            (field::COMPACT, 1),
            (field::ASCII, ascii.into()),
            (field::READY, vm.profile.has_wstr.into()),
        ];
        vm.set(self.0, &field::STATE, bits.iter().fold(0, |state, (bit, value)| bit.insert(state, *value)));
        if !ascii {
            self.set_utf8(vm, Addr::NULL, 0);
        }
        self.set_length(vm, length);
    }

    /// Sets `length` and all that follows from it.
    fn set_length(self, vm: &mut Machine, length: usize) {
        vm.set_count(self.0, &field::LENGTH, length);
        if vm.profile.has_wstr {
            // Slots as wide as a wchar_t are already a valid array of those, so wstr shares them.
            let shares = self.kind(vm) == vm.profile.wide_unit;
            vm.set(self.0, &field::WSTR, if shares { self.data(vm).0 } else { 0 });
            if !self.is_ascii(vm) {
                vm.set_count(self.0, &field::WSTR_LENGTH, if shares { length } else { 0 });
            }
        }
        self.write(vm, length, &[0]);
    }

    pub fn set_utf8(self, vm: &mut Machine, cache: Addr, len: usize) {
        vm.set(self.0, &field::utf8(vm.profile), cache.0);
        vm.set_count(self.0, &field::utf8_length(vm.profile), len);
    }

    /// The string as UTF-8, if that exists already: an ASCII string's own data, or a filled cache.
    pub fn utf8(self, vm: &Machine) -> Option<(Addr, usize)> {
        if self.is_ascii(vm) {
            return Some((self.data(vm), self.len(vm)));
        }
        Some((vm.side_buffer(self.0)?, vm.count(self.0, &field::utf8_length(vm.profile))))
    }

    pub fn len(self, vm: &Machine) -> usize {
        vm.count(self.0, &field::LENGTH)
    }

    pub fn kind(self, vm: &Machine) -> usize {
        if vm.profile.splits_text { vm.profile.wide_unit } else { vm.count(self.0, &field::KIND) }
    }

    pub fn is_ascii(self, vm: &Machine) -> bool {
        !vm.profile.splits_text && vm.get(self.0, &field::ASCII) == 1
    }

    /// The largest code point that this layout could hold.
    pub fn max_char(self, vm: &Machine) -> u32 {
        match self.kind(vm) {
            1 if self.is_ascii(vm) => MAX_ASCII,
            1 => MAX_LATIN1,
            2 => MAX_TWO_BYTES,
            _ => MAX_UNICODE,
        }
    }

    pub fn data(self, vm: &Machine) -> Addr {
        match vm.profile.splits_text {
            true => Addr(vm.get(self.0, &layout::unicode::BUFFER)),
            false => self.0 + field::header(vm.profile, self.is_ascii(vm)),
        }
    }

    pub fn slot(self, vm: &Machine, index: usize) -> Addr {
        self.data(vm) + index * self.kind(vm)
    }

    pub fn raw(self, vm: &Machine) -> &[u8] {
        vm.memory.read(self.data(vm), self.len(vm) * self.kind(vm))
    }

    pub fn chars(self, vm: &Machine) -> impl Iterator<Item = u32> {
        vm.memory.unpack(self.raw(vm), self.kind(vm))
    }

    pub fn char_at(self, vm: &Machine, index: usize) -> u32 {
        little_endian(vm.memory.read(self.slot(vm, index), self.kind(vm))) as u32
    }

    /// The text, unless it has a lone surrogate.
    pub fn text(self, vm: &Machine) -> Option<String> {
        self.chars(vm).map(char::from_u32).collect()
    }

    pub fn as_input(self, vm: &Machine) -> Input {
        Input::new(self.data(vm), self.len(vm), Reading::CodePoints(self.kind(vm) as u8))
    }

    pub fn write(self, vm: &mut Machine, index: usize, chars: &[u32]) {
        vm.write(self.slot(vm, index), &vm.memory.pack(chars, self.kind(vm)));
    }

    /// Writes characters that were worked out from the `len` bytes at `from`.
    pub fn write_from(self, vm: &mut Machine, index: usize, chars: &[u32], from: Addr, len: usize) {
        vm.write_from(self.slot(vm, index), &vm.memory.pack(chars, self.kind(vm)), from, len);
    }

    /// Fills slots from `count` units of `width` bytes at `from`, converting each if the widths differ.
    pub fn fill(self, vm: &mut Machine, index: usize, from: Addr, width: usize, count: usize) {
        let kind = self.kind(vm);
        if width == kind {
            return vm.copy(self.slot(vm, index), from, count * kind);
        }
        let mut converted = Vec::with_capacity(count * kind);
        for ch in vm.memory.read_units(from, count, width) {
            converted.extend_from_slice(&ch.to_le_bytes()[..kind]);
        }
        vm.recorder.totals.copied += converted.len() as u64;
        vm.write_from(self.slot(vm, index), &converted, from, count * width);
    }

    /// Copies the first `count` characters of `source` to `index`.
    pub fn copy_characters(self, vm: &mut Machine, index: usize, source: Self, count: usize) {
        vm.calls(&[Function::FastCopy, Function::CopyCharacters], |vm| {
            let from = source.kind(vm);
            self.fill(vm, index, source.data(vm), from, count);
            vm.step(Event::CopyChars { block: vm.id(self.0), count, from, kind: self.kind(vm) });
        });
    }

    /// Gives a string that nobody else has seen `length` slots. It may move.
    pub fn resize(self, vm: &mut Machine, length: usize) -> Outcome<Self> {
        vm.call(Function::ResizeCompact, |vm| {
            let (before, (_, size)) = (vm.size_of(self.0), shape_and_size(vm.profile, length, self.max_char(vm)));
            if let Some(stale) = vm.side_buffer(self.0) {
                vm.free(stale);
                self.set_utf8(vm, Addr::NULL, 0);
            }
            super::wide_chars::kept(vm, self.0).into_iter().for_each(|stale| vm.free(stale));
            let resized = Self(vm.realloc(self.0, size)?);
            resized.set_length(vm, length);
            vm.tell_realloc(resized.0, before);
            Ok(resized)
        })
    }

    /// Swaps a finished one-character string for its singleton, if it has one.
    pub fn or_singleton(self, vm: &mut Machine) -> Self {
        let only = (self.len(vm) == 1).then(|| self.char_at(vm, 0)).and_then(|ch| u8::try_from(ch).ok());
        let Some(ch) = only else { return self };
        vm.call(Function::UnicodeResult, |vm| {
            vm.discard(self.0);
            singletons::one_char(vm, ch)
        })
    }

    /// The narrowest string of `chars`, for operations whose inner work is not modelled.
    pub fn from_chars(vm: &mut Machine, chars: &[u32]) -> Outcome<Self> {
        match chars {
            &[ch @ 0..=0xFF] => Ok(singletons::one_char(vm, ch as u8)),
            _ => Self::fresh(vm, chars),
        }
    }

    /// The same, but a single character gets a block of its own.
    pub fn fresh(vm: &mut Machine, chars: &[u32]) -> Outcome<Self> {
        let chars = &*unicode::as_units(vm.profile, chars);
        let text = Self::new(vm, chars.len(), chars.iter().copied().max().unwrap_or(0))?;
        text.write(vm, 0, chars);
        Ok(text)
    }
}
