//! `_PyUnicodeWriter`: builds a string whose length and width are not known in advance.
//!
//! Its caller says what is coming, and then writes it. Take a writer that over-allocates by a quarter, in 3.13:
//!
//! | Written | Stage | The buffer afterwards |
//! |---|---|---|
//! | `abcd` | [`Writer::allocate_first`] | 4 + 1 ASCII slots, 46 bytes |
//! | `é` | [`Writer::widen`]: there is a slot for it, but not a wide enough one | 5 Latin-1 slots, 62 bytes |
//! | `xyz` | [`Writer::grow`]: the slots are wide enough, but too few | 8 + 2 slots, 67 bytes |
//! | | [`Writer::finish`] gives back the spare room | 8 slots, 65 bytes |
//!
//! Growing is a `realloc`. Widening is a new block and a copy, because every slot of a string has the same width.
//!
//! Models the `_PyUnicodeWriter_*` functions of `Objects/unicodeobject.c` (`unicode_writer.c` from 3.15). The struct
//! lives on the simulated stack, and every field is read back from there.

use super::string::{MAX_ASCII, MAX_TWO_BYTES};
use super::{Str, singletons};
use crate::heap::layout::writer::*;
use crate::heap::{Addr, Machine, Outcome, Region, Shape, Stop};
use crate::trace::choices::FirstBufferCause;
use crate::trace::{Event, Finding, Function};

/// A pointer to the struct.
#[derive(Clone, Copy)]
pub(crate) struct Writer(Addr);

/// The largest character that the slots must be able to hold.
#[derive(Clone, Copy)]
pub(crate) enum Widest {
    /// This character is about to be written.
    Char(u32),
    /// Characters up to this one may follow.
    UpTo(u32),
}

impl Widest {
    fn code_point(self) -> u32 {
        let (Self::Char(ch) | Self::UpTo(ch)) = self;
        ch
    }
}

/// What the writer's buffer can still take as it is.
#[derive(Clone, Copy)]
pub(crate) struct Spare {
    pub max_char: u32,
    pub slots: usize,
}

impl Spare {
    /// Whether `ch` fits after `earlier` other characters.
    pub fn fits(self, ch: u32, earlier: usize) -> bool {
        ch <= self.max_char && earlier < self.slots
    }
}

impl Writer {
    /// Gives `body` a writer on the stack, and returns the string that it builds.
    ///
    /// With no `buffer`, the first call of [`Self::prepare`] allocates one.
    pub fn build(
        vm: &mut Machine,
        buffer: Option<Str>,
        body: impl FnOnce(&mut Machine, Self) -> Outcome<()>,
    ) -> Outcome<Str> {
        let writer = Self::init(vm, buffer);
        let written = body(vm, writer);
        let mut text = writer.close(vm, written);
        if let Err(stop) = &mut text
            && let Stop::Raised(exception) = &mut **stop
        {
            exception.after_writer.drain(..).for_each(|object| vm.discard(object));
        }
        text
    }

    fn init(vm: &mut Machine, buffer: Option<Str>) -> Self {
        let writer = Self(vm.place(Region::Stack, Shape::UnicodeWriter, STRUCT_SIZE));
        vm.call(if buffer.is_some() { Function::WriterInitWithBuffer } else { Function::WriterInit }, |vm| {
            vm.write(writer.0, &[0; STRUCT_SIZE]);
            vm.step(Event::WriterClear);
            match buffer {
                Some(buffer) => {
                    writer.adopt(vm, buffer);
                    writer.set_min_length(vm, buffer.len(vm));
                }
                None => vm.set(writer.0, &MIN_CHAR, MAX_ASCII.into()),
            }
        });
        writer
    }

    fn close(self, vm: &mut Machine, written: Outcome<()>) -> Outcome<Str> {
        if written.is_err() {
            self.dealloc(vm);
        }
        let result = written.and_then(|()| self.finish(vm));
        vm.free(self.0);
        result
    }

    /// Points the writer at `buffer`, and refreshes the fields that describe it.
    fn adopt(self, vm: &mut Machine, buffer: Str) {
        vm.set(self.0, &BUFFER, buffer.0.0);
        vm.call(Function::WriterUpdate, |vm| {
            // A borrowed string claims to have no room, so that the next write copies it.
            let (kind, length) = if self.is_borrowing(vm) { (0, 0) } else { (buffer.kind(vm), buffer.len(vm)) };
            vm.set(self.0, &MAXCHAR, buffer.max_char(vm).into());
            vm.set(self.0, &DATA, buffer.data(vm).0);
            vm.set_count(self.0, &KIND, kind);
            vm.set_count(self.0, &SIZE, length);
            vm.step(Event::WriterUpdate { block: vm.id(buffer.0), kind, length });
        });
    }

    pub fn buffer(self, vm: &Machine) -> Str {
        Str(Addr(vm.get(self.0, &BUFFER)))
    }

    pub fn pos(self, vm: &Machine) -> usize {
        vm.count(self.0, &POS)
    }

    pub fn set_pos(self, vm: &mut Machine, pos: usize) {
        vm.set_count(self.0, &POS, pos);
    }

    pub fn max_char(self, vm: &Machine) -> u32 {
        vm.get(self.0, &MAXCHAR) as u32
    }

    pub fn min_length(self, vm: &Machine) -> usize {
        vm.count(self.0, &MIN_LENGTH)
    }

    pub fn set_min_length(self, vm: &mut Machine, length: usize) {
        vm.set_count(self.0, &MIN_LENGTH, length);
    }

    pub fn set_overallocate(self, vm: &mut Machine, on: bool) {
        vm.set(self.0, &OVERALLOCATE, on.into());
    }

    fn is_borrowing(self, vm: &Machine) -> bool {
        vm.get(self.0, &READONLY) == 1
    }

    pub fn spare(self, vm: &Machine) -> Spare {
        Spare { max_char: self.max_char(vm), slots: vm.count(self.0, &SIZE).saturating_sub(self.pos(vm)) }
    }

    /// Makes sure that `length` more characters fit: the `_PyUnicodeWriter_Prepare` macro.
    pub fn prepare(self, vm: &mut Machine, length: usize, widest: Widest) -> Outcome<()> {
        let fits = widest.code_point() <= self.max_char(vm) && self.pos(vm) + length <= vm.count(self.0, &SIZE);
        if fits || length == 0 { Ok(()) } else { self.make_room(vm, length, widest) }
    }

    /// Makes sure that the slots are at least two bytes wide.
    pub fn prepare_two_bytes(self, vm: &mut Machine) -> Outcome<()> {
        if vm.count(self.0, &KIND) >= 2 {
            return Ok(());
        }
        vm.call(Function::WriterPrepareKind, |vm| self.make_room(vm, 0, Widest::UpTo(MAX_TWO_BYTES)))
    }

    /// Decides how many slots the buffer must have and how wide, and picks one of the three ways to get there.
    fn make_room(self, vm: &mut Machine, length: usize, widest: Widest) -> Outcome<()> {
        vm.call(Function::WriterPrepare, |vm| {
            let max_char = widest.code_point().max(vm.get(self.0, &MIN_CHAR) as u32);
            let (needed, size) = (self.pos(vm) + length, vm.count(self.0, &SIZE));
            // Spare room in proportion to the length makes many small writes cost few copies.
            let spare = if vm.get(self.0, &OVERALLOCATE) == 1 { needed / vm.profile.spare_share } else { 0 };
            let length = if needed > size { (needed + spare).max(self.min_length(vm)) } else { size };

            if vm.pointer(self.0, &BUFFER).is_none() {
                self.allocate_first(vm, length, max_char, widest)
            } else if max_char > self.max_char(vm) || self.is_borrowing(vm) {
                self.widen(vm, length, max_char.max(self.max_char(vm)), widest)
            } else {
                self.grow(vm, length, needed, spare)
            }
        })
    }

    fn allocate_first(self, vm: &mut Machine, length: usize, max_char: u32, widest: Widest) -> Outcome<()> {
        let first = Str::new(vm, length, max_char)?;
        self.adopt(vm, first);
        let (block, kind, size) = (vm.id(first.0), first.kind(vm), vm.size_of(first.0));
        let cause = match widest {
            Widest::Char(_) => FirstBufferCause::Character,
            Widest::UpTo(_) => FirstBufferCause::Estimate,
        };
        vm.step(Event::FirstBuffer { block, length, kind, size, cause });
        Ok(())
    }

    /// Moves what is written to a new buffer. A borrowed string goes this way too, since it must not be changed.
    fn widen(self, vm: &mut Machine, length: usize, max_char: u32, widest: Widest) -> Outcome<()> {
        let (old, wider) = (self.buffer(vm), Str::new(vm, length, max_char)?);
        let (block, kind, size) = (vm.id(wider.0), wider.kind(vm), vm.size_of(wider.0));
        vm.step(match widest {
            Widest::Char(ch) => Event::Widen { block, ch, kind, length, size },
            Widest::UpTo(_) => Event::WidenAhead { block, kind, length, size },
        });
        let (old_block, count) = (vm.id(old.0), self.pos(vm));
        wider.copy_characters(vm, 0, old, count);
        vm.set(self.0, &BUFFER, wider.0.0);
        vm.set(self.0, &READONLY, 0);
        vm.discard(old.0);
        self.adopt(vm, wider);
        vm.step(Event::Switch { block, old: old_block, count });
        Ok(())
    }

    fn grow(self, vm: &mut Machine, length: usize, needed: usize, spare: usize) -> Outcome<()> {
        let longer = self.buffer(vm).resize(vm, length)?;
        self.adopt(vm, longer);
        vm.step(Event::Grow { block: vm.id(longer.0), needed, spare, length, size: vm.size_of(longer.0) });
        Ok(())
    }

    /// Appends characters that are known to fit, worked out from the `len` bytes at `from`. Returns where they start.
    pub fn append(self, vm: &mut Machine, chars: &[u32], from: Addr, len: usize) -> usize {
        let index = self.pos(vm);
        self.buffer(vm).write_from(vm, index, chars, from, len);
        self.set_pos(vm, index + chars.len());
        index
    }

    /// Appends a character that may need a wider or longer buffer.
    pub fn write_char(self, vm: &mut Machine, ch: u32, from: Addr, len: usize) -> Outcome<()> {
        vm.call(Function::WriterWriteChar, |vm| {
            self.prepare(vm, 1, Widest::Char(ch))?;
            let index = self.append(vm, &[ch], from, len);
            vm.step(Event::StoreChar { ch, index });
            Ok(())
        })
    }

    /// Appends a whole string.
    pub fn write_str(self, vm: &mut Machine, text: Str) -> Outcome<()> {
        self.write_str_as(vm, text, Widest::UpTo(text.max_char(vm)))
    }

    /// The same, where the caller knows more of its widest character than its header says.
    pub fn write_str_as(self, vm: &mut Machine, text: Str, widest: Widest) -> Outcome<()> {
        let (index, count) = (self.pos(vm), text.len(vm));
        if count == 0 {
            return Ok(());
        }
        vm.call(Function::WriterWriteStr, |vm| {
            if self.may_borrow(vm) {
                vm.incref(text.0);
                self.borrow(vm, text);
            } else {
                self.prepare(vm, count, widest)?;
                self.buffer(vm).copy_characters(vm, index, text, count);
                self.set_pos(vm, index + count);
                vm.step(Event::StoreStr { from: vm.id(text.0), count, index });
            }
            Ok(())
        })
    }

    pub fn has_buffer(self, vm: &Machine) -> bool {
        vm.pointer(self.0, &BUFFER).is_some()
    }

    /// Whether what comes next may be all that is ever written, and so need not be copied.
    pub fn may_borrow(self, vm: &Machine) -> bool {
        !self.has_buffer(vm) && vm.get(self.0, &OVERALLOCATE) == 0
    }

    /// Takes over a reference to a finished string, as its read-only buffer.
    pub fn borrow(self, vm: &mut Machine, text: Str) {
        vm.set(self.0, &READONLY, 1);
        self.adopt(vm, text);
        self.set_pos(vm, text.len(vm));
        vm.step(Event::Borrow { block: vm.id(text.0) });
    }

    /// Turns the buffer into the result: a string of exactly the length written, or a singleton.
    fn finish(self, vm: &mut Machine) -> Outcome<Str> {
        vm.call(Function::WriterFinish, |vm| {
            let (mut text, length) = (self.buffer(vm), self.pos(vm));
            vm.set(self.0, &BUFFER, 0);
            vm.mark(0..0, Finding::Plain);
            if length == 0 {
                if text.0 != Addr::NULL {
                    vm.discard(text.0);
                }
                return Ok(singletons::empty_str(vm));
            }
            let (block, spare, before) = (vm.id(text.0), text.len(vm).saturating_sub(length), vm.size_of(text.0));
            // The escape decoders can reserve a slot too few after an error, and write their last in the terminator's.
            if text.len(vm) == length {
                vm.step(Event::Full { block, length });
            } else {
                text = text.resize(vm, length)?;
                vm.step(Event::Shrink {
                    block,
                    length,
                    spare,
                    before,
                    size: vm.size_of(text.0),
                    given: vm.given(text.0),
                    placing: vm.placing(text.0),
                });
            }
            Ok(if self.is_borrowing(vm) { text } else { text.or_singleton(vm) })
        })
    }

    /// After an error, frees what was written.
    fn dealloc(self, vm: &mut Machine) {
        let Some(buffer) = vm.pointer(self.0, &BUFFER) else { return };
        vm.call(Function::WriterDealloc, |vm| {
            let block = vm.id(buffer);
            vm.set(self.0, &BUFFER, 0);
            vm.discard(buffer);
            vm.step(Event::Abandon { block });
        });
    }
}

/// A writer that is part of another object, between that object's calls. It is drawn only during them.
#[derive(Default)]
pub(crate) struct Resting(Vec<u8>);

impl Resting {
    fn place(&self, vm: &mut Machine) -> Writer {
        let writer = Writer(vm.place(Region::Borrowed, Shape::UnicodeWriter, STRUCT_SIZE));
        if self.0.is_empty() {
            vm.write(writer.0, &[0; STRUCT_SIZE]);
            vm.set(writer.0, &MIN_CHAR, MAX_ASCII.into());
            writer.set_overallocate(vm, true);
        }
        vm.write(writer.0, &self.0);
        writer
    }

    pub fn wake(&mut self, vm: &mut Machine, body: impl FnOnce(&mut Machine, Writer) -> Outcome<()>) -> Outcome<()> {
        let writer = self.place(vm);
        let outcome = body(vm, writer);
        self.0 = vm.memory.read(writer.0, STRUCT_SIZE).to_vec();
        vm.free(writer.0);
        outcome
    }

    pub fn finish(self, vm: &mut Machine) -> Outcome<Str> {
        self.place(vm).close(vm, Ok(()))
    }

    pub fn discard(self, vm: &mut Machine) {
        let writer = self.place(vm);
        let buffer = vm.pointer(writer.0, &BUFFER);
        vm.free(writer.0);
        buffer.into_iter().for_each(|buffer| vm.discard(buffer));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_worked_example_has_its_sizes() {
        let mut vm = Machine::of_version("3.13");
        let text = Writer::build(&mut vm, None, |vm, writer| {
            writer.set_overallocate(vm, true);
            for piece in ["abcd", "é", "xyz"] {
                let chars: Vec<u32> = piece.chars().map(u32::from).collect();
                writer.prepare(vm, chars.len(), Widest::UpTo(chars[0]))?;
                writer.append(vm, &chars, Addr::NULL, 0);
            }
            Ok(())
        });
        assert_eq!(text.ok().and_then(|text| text.text(&vm)).as_deref(), Some("abcdéxyz"));
        assert_eq!(vm.sizes_asked_for(), [46, 62, 67, 65]);
    }
}
