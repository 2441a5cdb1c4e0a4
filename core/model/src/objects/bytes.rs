//! `bytes` objects, and Python 2's `str`: a header, the bytes, and a terminator.
//!
//! Models `PyBytes_FromStringAndSize`, `_PyBytes_FromSize` and `_PyBytes_Resize` in `Objects/bytesobject.c`, and
//! their twins in `stringobject.c`.

use super::singletons;
use crate::heap::layout::{bytes as field, object};
use crate::heap::{Addr, Machine, Outcome, Shape};
use crate::trace::{Event, Function, Input, Reading};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Bytes(pub Addr);

pub fn size_for(vm: &Machine, length: usize) -> usize {
    length.saturating_add(field::header(vm.profile) + 1)
}

impl Bytes {
    /// An object with `length` unwritten bytes.
    pub fn blank(vm: &mut Machine, length: usize) -> Outcome<Self> {
        vm.call(Function::BytesFromStringAndSize, |vm| Self::allocate(vm, length))
    }

    /// A copy of the `length` bytes at `from`.
    pub fn copied(vm: &mut Machine, from: Addr, length: usize) -> Outcome<Self> {
        vm.call(Function::BytesFromStringAndSize, |vm| match *vm.memory.read(from, length) {
            [] => Ok(singletons::empty_bytes(vm)),
            [byte] => Ok(singletons::one_byte(vm, byte)),
            _ => {
                let bytes = Self::allocate(vm, length)?;
                vm.copy(bytes.data(vm), from, length);
                vm.step(Event::Bytes { block: vm.id(bytes.0), count: length, size: size_for(vm, length) });
                Ok(bytes)
            }
        })
    }

    /// For operations whose inner work is not modelled.
    pub fn from_slice(vm: &mut Machine, content: &[u8]) -> Outcome<Self> {
        if let [byte] = *content { Ok(singletons::one_byte(vm, byte)) } else { Self::fresh(vm, content) }
    }

    /// The same, but a single byte gets a block of its own.
    pub fn fresh(vm: &mut Machine, content: &[u8]) -> Outcome<Self> {
        let bytes = Self::allocate(vm, content.len())?;
        vm.write(bytes.data(vm), content);
        Ok(bytes)
    }

    pub(super) fn allocate(vm: &mut Machine, length: usize) -> Outcome<Self> {
        vm.call(Function::BytesFromSize, |vm| {
            if length == 0 {
                return Ok(singletons::empty_bytes(vm));
            }
            let bytes = Self(vm.malloc(Shape::Bytes, size_for(vm, length))?);
            vm.tell_malloc(bytes.0);
            bytes.init(vm, length);
            vm.step(Event::BytesHeader { block: vm.id(bytes.0), length });
            Ok(bytes)
        })
    }

    pub(super) fn init(self, vm: &mut Machine, length: usize) {
        vm.init_object(self.0, object::BYTES_TYPE);
        if vm.profile.interns_bytes {
            vm.set(self.0, &field::state(vm.profile), 0);
        }
        self.set_length(vm, length);
    }

    fn set_length(self, vm: &mut Machine, length: usize) {
        vm.set_count(self.0, &field::SIZE, length);
        vm.write(self.data(vm) + length, &[0]);
    }

    /// Resizes an object that nobody else has seen. It may move.
    pub fn resize(self, vm: &mut Machine, length: usize) -> Outcome<Self> {
        vm.calls(&[Function::BytesResize, Function::BytesResizeKeeping, Function::BytesResizeInPlace], |vm| {
            let (before, size) = (vm.size_of(self.0), size_for(vm, length));
            let resized = Self(vm.realloc(self.0, size)?);
            resized.set_length(vm, length);
            vm.tell_realloc(resized.0, before);
            Ok(resized)
        })
    }

    /// Gives back what an encoder did not use.
    pub fn trim(self, vm: &mut Machine, length: usize) -> Outcome<Self> {
        let (block, before) = (vm.id(self.0), vm.size_of(self.0));
        if self.len(vm) == length {
            vm.step(Event::Full { block, length });
            return Ok(self);
        }
        let trimmed = self.resize(vm, length)?;
        vm.step(Event::Trim {
            block,
            before,
            size: vm.size_of(trimmed.0),
            given: vm.given(trimmed.0),
            placing: vm.placing(trimmed.0),
        });
        Ok(trimmed)
    }

    pub fn len(self, vm: &Machine) -> usize {
        vm.count(self.0, &field::SIZE)
    }

    pub fn data(self, vm: &Machine) -> Addr {
        self.0 + field::header(vm.profile)
    }

    pub fn as_input(self, vm: &Machine) -> Input {
        Input::new(self.data(vm), self.len(vm), Reading::Ascii)
    }

    pub fn read(self, vm: &Machine) -> &[u8] {
        vm.memory.read(self.data(vm), self.len(vm))
    }
}
