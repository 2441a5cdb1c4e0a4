//! The writer behind encoders: a small buffer of its own, and a `bytes` object once that is outgrown.
//!
//! Models `_PyBytesWriter` and, from 3.15, `PyBytesWriter`, in `Objects/bytesobject.c`. The newer one comes from a
//! free list, so it is drawn as borrowed and not counted as an allocation. `bytearray` output is left out.

use super::{Bytes, singletons};
use crate::heap::layout::{self, BytesWriterLayout};
use crate::heap::{Addr, Machine, Outcome, Region, Shape};
use crate::trace::{Event, Function};

#[derive(Clone, Copy)]
pub(crate) struct BytesWriter {
    at: Addr,
    layout: &'static BytesWriterLayout,
    /// Bytes written. In C this is the caller's pointer `p`.
    pub len: usize,
}

impl BytesWriter {
    /// Gives `body` an empty writer, and lets go of whatever buffer `body` does not take.
    pub fn with<T>(vm: &mut Machine, body: impl FnOnce(&mut Machine, &mut Self) -> Outcome<T>) -> Outcome<T> {
        let layout = layout::bytes_writer(vm.profile);
        let region = if vm.profile.public_bytes_writer { Region::Borrowed } else { Region::Stack };
        let mut writer = Self { at: vm.place(region, Shape::BytesWriter, layout.size), layout, len: 0 };
        for field in [layout.object, layout.reserved, layout.overallocate, layout.use_bytearray] {
            vm.set(writer.at, &field, 0);
        }
        writer.keep_books(vm);
        let result = body(vm, &mut writer);
        if let Some(unused) = writer.object(vm) {
            vm.discard(unused.0);
        }
        vm.free(writer.at);
        result
    }

    /// Reserves the first `size` bytes.
    pub fn start(&self, vm: &mut Machine, size: usize) -> Outcome<()> {
        vm.call(Function::BytesWriterStart, |vm| {
            vm.step(Event::BytesWriter { room: self.small_room() });
            vm.call(Function::BytesWriterPrepare, |vm| self.reserve(vm, size))?;
            self.set_overallocate(vm, vm.profile.public_bytes_writer);
            Ok(())
        })
    }

    /// Swaps `released` reserved bytes for `size` others, as an error handler's replacement needs.
    pub fn re_reserve(&self, vm: &mut Machine, released: usize, size: usize) -> Outcome<()> {
        vm.call(Function::BytesWriterGrow, |vm| {
            let needed = self.reserved(vm) - released + size;
            if let Some(object) = self.reserve(vm, needed)? {
                vm.step(Event::BytesGrow { block: vm.id(object.0), needed, size: vm.size_of(object.0) });
            }
            Ok(())
        })
    }

    /// Returns the object if it had to be made or enlarged.
    fn reserve(&self, vm: &mut Machine, size: usize) -> Outcome<Option<Bytes>> {
        let grown = (size > self.room(vm)).then(|| self.resize(vm, size)).transpose()?;
        vm.set_count(self.at, &self.layout.reserved, size);
        Ok(grown)
    }

    fn resize(&self, vm: &mut Machine, size: usize) -> Outcome<Bytes> {
        vm.call(Function::BytesWriterResize, |vm| {
            let length =
                size + if vm.get(self.at, &self.layout.overallocate) == 1 { size / vm.profile.spare_share } else { 0 };
            let object = match self.object(vm) {
                Some(object) => object.resize(vm, length)?,
                None => {
                    let object = Bytes::blank(vm, length)?;
                    if self.len > 0 {
                        vm.copy(object.data(vm), self.data(vm), self.len);
                        vm.step(Event::Copy { block: vm.id(object.0), count: self.len });
                    }
                    object
                }
            };
            vm.set(self.at, &self.layout.object, object.0.0);
            self.keep_books(vm);
            Ok(object)
        })
    }

    fn keep_books(&self, vm: &mut Machine) {
        if let Some((allocated, use_small_buffer)) = &self.layout.bookkeeping {
            vm.set_count(self.at, allocated, self.room(vm));
            vm.set(self.at, use_small_buffer, self.object(vm).is_none().into());
        }
    }

    pub fn set_overallocate(&self, vm: &mut Machine, on: bool) {
        vm.set(self.at, &self.layout.overallocate, on.into());
    }

    pub fn reserved(&self, vm: &Machine) -> usize {
        vm.count(self.at, &self.layout.reserved)
    }

    pub fn small_room(&self) -> usize {
        self.layout.small_buffer.len()
    }

    fn room(&self, vm: &Machine) -> usize {
        self.object(vm).map_or(self.small_room(), |object| object.len(vm))
    }

    pub fn object(&self, vm: &Machine) -> Option<Bytes> {
        vm.pointer(self.at, &self.layout.object).map(Bytes)
    }

    pub fn data(&self, vm: &Machine) -> Addr {
        self.object(vm).map_or(self.at + self.layout.small_buffer.start, |object| object.data(vm))
    }

    /// Appends bytes for which room is reserved, worked out from the `len` bytes at `from`.
    pub fn append(&mut self, vm: &mut Machine, bytes: &[u8], from: Addr, len: usize) {
        vm.write_from(self.data(vm) + self.len, bytes, from, len);
        self.len += bytes.len();
    }

    /// The same for bytes that come from no block.
    pub fn append_new(&mut self, vm: &mut Machine, bytes: &[u8]) {
        vm.write(self.data(vm) + self.len, bytes);
        self.len += bytes.len();
    }

    pub fn finish(&self, vm: &mut Machine) -> Outcome<Bytes> {
        vm.call(Function::BytesWriterFinish, |vm| {
            if self.len == 0 {
                return Ok(singletons::empty_bytes(vm));
            }
            let Some(object) = self.object(vm) else { return Bytes::copied(vm, self.data(vm), self.len) };
            vm.set(self.at, &self.layout.object, 0);
            object.trim(vm, self.len)
        })
    }
}
