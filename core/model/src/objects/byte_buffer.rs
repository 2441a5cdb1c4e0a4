//! A `bytearray`'s bytes, and the room that it sets aside for more.
//!
//! Models `PyByteArray_Resize` and `bytearray_setslice_linear` in `Objects/bytearrayobject.c`. Appending to an empty
//! one takes room for 2, 5, 8, 12 and then 19 bytes: a small step asks for an eighth more, and a leap for just enough.

use std::ops::Range;

use super::Bytes;
use crate::heap::{Addr, Machine, Outcome, Shape};
use crate::trace::choices::Sizing;
use crate::trace::{Event, Function};

#[derive(Clone, Copy, Default)]
pub(crate) struct ByteBuffer {
    /// A bare array, or from 3.15 a `bytes` object that nobody else sees.
    block: Option<Addr>,
    /// Deleting from the front moves nothing, but leaves this much room unused.
    dropped: usize,
    len: usize,
    /// `ob_alloc`.
    room: usize,
}

/// How much of the room the terminator takes. A `bytes` object brings its own.
fn terminator(vm: &Machine) -> usize {
    usize::from(!vm.profile.strings.bytearray_wraps_bytes)
}

impl ByteBuffer {
    /// `len` unwritten bytes, with no room to spare.
    pub fn blank(vm: &mut Machine, len: usize) -> Outcome<Self> {
        let mut buffer = Self::default();
        buffer.resize(vm, len).map(|()| buffer)
    }

    pub fn holding(vm: &mut Machine, content: &[u8]) -> Outcome<Self> {
        Self::blank(vm, content.len()).inspect(|buffer| buffer.store(vm, 0, content))
    }

    /// Takes over a `bytes` that nobody else has.
    pub fn wrapping(vm: &Machine, bytes: Bytes) -> Self {
        Self { block: Some(bytes.0), dropped: 0, len: bytes.len(vm), room: bytes.len(vm) }
    }

    pub fn len(self) -> usize {
        self.len
    }

    /// Where the room starts.
    fn base(self, vm: &Machine) -> Option<Addr> {
        self.block.map(|block| if vm.profile.strings.bytearray_wraps_bytes { Bytes(block).data(vm) } else { block })
    }

    fn slot(self, vm: &Machine, index: usize) -> Option<Addr> {
        self.base(vm).map(|base| base + self.dropped + index)
    }

    pub fn read(self, vm: &Machine) -> &[u8] {
        self.slot(vm, 0).map_or(&[], |start| vm.memory.read(start, self.len))
    }

    /// `__alloc__`.
    pub fn allocated(self, vm: &Machine) -> usize {
        self.block.map_or(0, |block| vm.size_of(block))
    }

    /// Overwrites bytes that are within its length.
    pub fn store(self, vm: &mut Machine, index: usize, bytes: &[u8]) {
        if let Some((block, slot)) = self.block.zip(self.slot(vm, index)).filter(|_| !bytes.is_empty()) {
            vm.write(slot, bytes);
            let (block, count, room) = (vm.id(block), bytes.len(), self.room - terminator(vm));
            vm.step(Event::ArrayWritten { block, count, length: self.len, room });
        }
    }

    /// Moves the bytes of `from` along, to start at `to`.
    fn shift(self, vm: &mut Machine, from: Range<usize>, to: usize) {
        if let (Some(block), Some(source), Some(target), 1..) =
            (self.block, self.slot(vm, from.start), self.slot(vm, to), from.len())
        {
            vm.copy(target, source, from.len());
            vm.step(Event::ArrayShifted { block: vm.id(block), count: from.len() });
        }
    }

    /// New bytes are unwritten.
    pub fn resize(&mut self, vm: &mut Machine, len: usize) -> Outcome<()> {
        if len == self.len {
            return Ok(());
        }
        let exact = len + terminator(vm);
        let wanted = match exact + self.dropped <= self.room {
            true if exact > 0 && len >= self.room / 2 => None,
            true => Some((exact, Sizing::Shrunk)),
            false if len <= self.room + self.room / 8 => {
                Some((len + len / 8 + if len < 9 { 3 } else { 6 }, Sizing::Spare))
            }
            false => Some((exact, Sizing::Exact)),
        };
        if let Some((room, sizing)) = wanted {
            vm.call(Function::ByteArrayResize, |vm| self.replace_room(vm, room, len, sizing))?;
        }
        self.set_len(vm, len);
        Ok(())
    }

    fn set_len(&mut self, vm: &mut Machine, len: usize) {
        self.len = len;
        self.slot(vm, len).into_iter().for_each(|end| vm.write(end, &[0]));
    }

    fn replace_room(&mut self, vm: &mut Machine, room: usize, len: usize, sizing: Sizing) -> Outcome<()> {
        let kept = self.len.min(len);
        self.block = match vm.profile.strings.bytearray_wraps_bytes {
            true => self.resized_object(vm, room, kept)?,
            false => Some(self.resized_array(vm, room, kept)?),
        };
        (self.room, self.dropped) = (room, 0);
        if let Some(block) = self.block {
            let (room, size) = (room - terminator(vm), vm.size_of(block));
            vm.step(Event::ArrayRoom { block: vm.id(block), length: len, room, size, sizing });
        }
        Ok(())
    }

    /// `realloc` would keep the unused front, so one that has such a front starts afresh.
    fn resized_array(self, vm: &mut Machine, room: usize, kept: usize) -> Outcome<Addr> {
        if let Some(old) = self.block.filter(|_| self.dropped == 0) {
            return vm.realloc(old, room).inspect(|new| vm.tell_realloc(*new, self.room));
        }
        let new = vm.malloc(Shape::ByteBuffer, room)?;
        vm.tell_malloc(new);
        if let Some(old) = self.block {
            vm.copy(new, old + self.dropped, kept);
            vm.free(old);
        }
        Ok(new)
    }

    fn resized_object(self, vm: &mut Machine, room: usize, kept: usize) -> Outcome<Option<Addr>> {
        let Some(old) = self.block.map(Bytes) else { return Bytes::blank(vm, room).map(|new| Some(new.0)) };
        if room == 0 {
            vm.decref(old.0);
            return Ok(None);
        } else if self.dropped > 0 {
            vm.copy(old.data(vm), old.data(vm) + self.dropped, kept);
        }
        if room == self.room { Ok(Some(old.0)) } else { old.resize(vm, room).map(|new| Some(new.0)) }
    }

    /// Changes its length within the room that it has, however little of that is then used.
    pub fn resize_if_it_fits(&mut self, vm: &mut Machine, len: usize) {
        if self.dropped + len < self.room {
            self.set_len(vm, len);
        }
    }

    pub fn drop_front(&mut self, count: usize) {
        (self.dropped, self.len) = (self.dropped + count, self.len - count);
    }

    /// Takes one byte out. Unlike `del`, it always moves what follows.
    pub fn remove(&mut self, vm: &mut Machine, index: usize) -> Outcome<()> {
        self.shift(vm, index + 1..self.len, index);
        self.resize(vm, self.len - 1)
    }

    /// Puts `new` in place of `range`.
    pub fn splice(&mut self, vm: &mut Machine, range: Range<usize>, new: &[u8]) -> Outcome<()> {
        let (tail, len) = (range.end..self.len, self.len - range.len() + new.len());
        if len > self.len {
            self.resize(vm, len)?;
            self.shift(vm, tail, range.start + new.len());
        } else if len < self.len {
            match range.start == 0 && vm.profile.strings.bytearray_drops_front {
                true => self.dropped += self.len - len,
                false => self.shift(vm, tail, range.start + new.len()),
            }
            self.resize(vm, len)?;
        }
        self.store(vm, range.start, new);
        Ok(())
    }

    pub fn release(self, vm: &mut Machine) {
        match self.block {
            Some(object) if vm.profile.strings.bytearray_wraps_bytes => vm.decref(object),
            Some(array) => super::scratch::free(vm, array),
            None => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::target::Profile;

    #[test]
    fn a_queue_does_not_keep_what_has_left_it() {
        let vm = &mut Machine::unrecorded(Profile::newest());
        vm.recorder.enter(vm.profile, &[Function::EvalFrame]);
        let mut queue = ByteBuffer::holding(vm, &[0; 100]).ok().unwrap();
        for round in 0..10_000_u32 {
            assert!(queue.splice(vm, 100..100, &[round as u8]).and_then(|()| queue.splice(vm, 0..1, &[])).is_ok());
        }
        assert_eq!(queue.read(vm)[99], 9_999_u32 as u8);
        assert!(queue.allocated(vm) < 200);
    }
}
