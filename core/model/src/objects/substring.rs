//! A part of a string or of bytes: the object itself, a singleton, or the narrowest new copy.
//!
//! Models `PyUnicode_Substring`, `_PyUnicode_FromASCII`, `unicode_subscript` and `unicode_getitem` in
//! `Objects/unicodeobject.c`, and `bytes_subscript` in `Objects/bytesobject.c`.

use std::ops::Range;

use super::string::{MAX_ASCII, kind_for};
use super::{Bytes, Str, python2, singletons, units};
use crate::heap::{Addr, Machine, Outcome};
use crate::trace::choices::{Copying, Presence, UnchangedCause};
use crate::trace::{Event, Finding, Function, Input, Reading};

/// A new reference to an object that is already the answer.
pub fn unchanged(vm: &mut Machine, object: Addr, cause: UnchangedCause) -> Addr {
    vm.incref(object);
    vm.step(Event::Unchanged { block: vm.id(object), cause });
    object
}

fn show_part(vm: &mut Machine, part: &Range<usize>) {
    vm.close_in(part.clone());
    vm.mark(part.clone(), Finding::Plain);
    vm.step(Event::Part { start: part.start, end: part.end, length: part.len() });
}

pub fn of_str(vm: &mut Machine, text: Str, part: Range<usize>) -> Outcome<Str> {
    vm.call(Function::Substring, |vm| {
        if part.len() == text.len(vm) {
            return Ok(Str(unchanged(vm, text.0, UnchangedCause::Whole)));
        } else if part.is_empty() {
            return Ok(singletons::empty_str(vm));
        }
        show_part(vm, &part);
        if vm.profile.splits_text {
            return python2::unicode::copied(vm, text.slot(vm, part.start), part.len());
        }
        vm.calls(if text.is_ascii(vm) { &[] } else { &[Function::FromKindAndData] }, |vm| {
            narrowest_copy(vm, text, part)
        })
    })
}

/// One of the parts that `split` and its kin make, even if that is all of the string.
pub fn piece(vm: &mut Machine, text: Str, part: Range<usize>) -> Outcome<Str> {
    if part.is_empty() {
        return Ok(singletons::empty_str(vm));
    }
    vm.reading(text.as_input(vm), |vm| {
        show_part(vm, &part);
        narrowest_copy(vm, text, part)
    })
}

/// The same for `bytes`.
pub fn piece_of_bytes(vm: &mut Machine, bytes: Bytes, part: Range<usize>) -> Outcome<Bytes> {
    vm.reading(bytes.as_input(vm), |vm| {
        if !part.is_empty() {
            show_part(vm, &part);
        }
        Bytes::copied(vm, bytes.data(vm) + part.start, part.len())
    })
}

fn narrowest_copy(vm: &mut Machine, text: Str, part: Range<usize>) -> Outcome<Str> {
    let (start, length) = (text.slot(vm, part.start), part.len());
    if !text.is_ascii(vm) {
        return units::from_ucs(vm, start, text.kind(vm), length);
    }
    vm.call(Function::FromAscii, |vm| {
        if length == 1 {
            return Ok(singletons::latin1_char(vm, text.char_at(vm, part.start) as u8));
        }
        let copy = Str::new(vm, length, MAX_ASCII)?;
        units::announce_exact(vm, copy);
        copy.fill(vm, 0, start, 1, length);
        vm.step(Event::CopyIn {
            block: vm.id(copy.0),
            from: vm.id(text.0),
            count: length,
            index: 0,
            verdict: Copying::Same,
            kind: 1,
        });
        Ok(copy)
    })
}

pub fn of_bytes(vm: &mut Machine, bytes: Bytes, part: Range<usize>) -> Outcome<Bytes> {
    if part.len() == bytes.len(vm) {
        return Ok(Bytes(unchanged(vm, bytes.0, UnchangedCause::Whole)));
    } else if !part.is_empty() {
        show_part(vm, &part);
    }
    Bytes::copied(vm, bytes.data(vm) + part.start, part.len())
}

pub fn item(vm: &mut Machine, text: Str, index: usize) -> Outcome<Str> {
    vm.reading(text.as_input(vm), |vm| {
        vm.calls(&[Function::StrSubscript, Function::StrItem], |vm| {
            let ch = text.char_at(vm, index);
            vm.advance_to(index);
            vm.mark(index..index + 1, Finding::Plain);
            vm.step(Event::Item { ch, index, kind: text.kind(vm), offset: index * text.kind(vm) });
            units::from_ordinal(vm, ch)
        })
    })
}

/// The positions that a slice picks, all of which exist.
#[derive(Clone, Copy)]
pub(crate) struct Picks {
    pub first: usize,
    pub step: i64,
    pub count: usize,
}

impl Picks {
    pub fn positions(self) -> impl Iterator<Item = usize> {
        (0..self.count)
            .map(move |index| (self.first as i64).wrapping_add(self.step.wrapping_mul(index as i64)) as usize)
    }
}

pub fn slice_str(vm: &mut Machine, text: Str, picks: Picks) -> Outcome<Str> {
    vm.reading(text.as_input(vm), |vm| {
        vm.call(Function::StrSubscript, |vm| {
            if picks.count == 0 {
                return Ok(singletons::empty_str(vm));
            } else if picks.step == 1 && picks.count == text.len(vm) {
                return Ok(Str(unchanged(vm, text.0, UnchangedCause::Whole)));
            } else if picks.step == 1 {
                return of_str(vm, text, picks.first..picks.first + picks.count);
            }
            vm.afford(picks.count)?;
            let chars: Vec<u32> = picks.positions().map(|position| text.char_at(vm, position)).collect();
            let ch = chars.iter().copied().max().unwrap_or(0);
            if !text.is_ascii(vm) {
                vm.step(Event::MaxChar { ch, kind: kind_for(ch) });
            }
            let picked = Str::new(vm, picks.count, ch)?;
            units::announce_exact(vm, picked);
            picked.write(vm, 0, &chars);
            vm.step(Event::Picked { block: vm.id(picked.0), count: picks.count, stride: picks.step.to_string() });
            Ok(picked)
        })
    })
}

pub fn slice_bytes(vm: &mut Machine, bytes: Bytes, picks: Picks) -> Outcome<Bytes> {
    vm.reading(bytes.as_input(vm), |vm| {
        vm.call(Function::BytesSubscript, |vm| {
            if picks.count == 0 {
                return Ok(singletons::empty_bytes(vm));
            } else if picks.step == 1 {
                return of_bytes(vm, bytes, picks.first..picks.first + picks.count);
            }
            let (all, picked) = (bytes.read(vm).to_vec(), Bytes::blank(vm, picks.count)?);
            vm.write(picked.data(vm), &picks.positions().map(|position| all[position]).collect::<Vec<_>>());
            vm.step(Event::Picked { block: vm.id(picked.0), count: picks.count, stride: picks.step.to_string() });
            Ok(picked)
        })
    })
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Affix {
    Prefix,
    Suffix,
}

impl Affix {
    pub fn method(self) -> &'static str {
        if self == Self::Prefix { "removeprefix" } else { "removesuffix" }
    }

    /// What is left of `whole` without `affix`, if it has that at this end.
    pub fn rest(self, vm: &Machine, whole: &Input, affix: &Input) -> Option<Range<usize>> {
        let left = whole.len.checked_sub(affix.len)?;
        let (at, rest) = if self == Self::Prefix { (0, affix.len..whole.len) } else { (left, 0..left) };
        (0..affix.len).all(|index| vm.unit_at(whole, at + index) == vm.unit_at(affix, index)).then_some(rest)
    }
}

/// `removeprefix` and `removesuffix`, of either type.
pub fn remove(vm: &mut Machine, end: Affix, whole: Addr, affix: Addr) -> Outcome<Addr> {
    let (input, wanted) = (vm.as_input(whole), vm.as_input(affix));
    vm.spend(wanted.len)?;
    let (rest, is_bytes) = (end.rest(vm, &input, &wanted), input.reading == Reading::Ascii);
    let len = input.len;
    vm.reading(input, |vm| {
        let count = wanted.len.min(len);
        vm.mark(if end == Affix::Prefix { 0..count } else { len - count..len }, Finding::Plain);
        let (block, verdict) = (vm.id(affix), Presence::of(rest.is_some()));
        vm.step(Event::TailMatch { block, method: end.method(), verdict });
        match rest {
            None => Ok(unchanged(vm, whole, UnchangedCause::Whole)),
            Some(rest) if is_bytes => of_bytes(vm, Bytes(whole), rest).map(|bytes| bytes.0),
            Some(rest) => of_str(vm, Str(whole), rest).map(|text| text.0),
        }
    })
}
