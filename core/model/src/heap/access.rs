//! The only way to change memory: each change also becomes an effect of the current step.

use std::ops::{Add, Sub};

use super::census;
use super::layout::Field;
use super::{Addr, BlockId, Machine, Outcome, Region, Shape, little_endian, refusal};
use crate::trace::choices::Placing;
use crate::trace::{Effect, Event, Origin};
use crate::{Reason, limits};

impl Machine {
    pub fn id(&self, addr: Addr) -> BlockId {
        self.memory.block(addr).id
    }

    pub fn size_of(&self, addr: Addr) -> usize {
        self.memory.block(addr).bytes.len()
    }

    /// The size of an object, with the buffer that it cannot do without.
    pub fn footprint(&self, object: Addr) -> usize {
        let is_split = self.memory.block(object).shape == Shape::Unicode;
        self.size_of(object) + self.side_buffer(object).filter(|_| is_split).map_or(0, |buffer| self.size_of(buffer))
    }

    /// Refuses a block of `size` bytes before anyone builds its contents.
    pub fn afford(&mut self, size: usize) -> Outcome<()> {
        if size > limits::BLOCK_BYTES {
            return Err(refusal(Reason::BlockLimit, ""));
        }
        self.spend(0)
    }

    pub fn malloc(&mut self, shape: Shape, size: usize) -> Outcome<Addr> {
        self.afford(size)?;
        self.recorder.totals.allocations += 1;
        Ok(self.place(Region::Heap, shape, size))
    }

    /// A heap block that comes off a free list.
    pub fn recycle(&mut self, shape: Shape, size: usize) -> Addr {
        let addr = self.memory.create(Region::Heap, shape, size);
        self.memory.block_mut(addr).is_recycled = true;
        self.created(addr)
    }

    pub fn place(&mut self, region: Region, shape: Shape, size: usize) -> Addr {
        let addr = self.memory.create(region, shape, size);
        self.created(addr)
    }

    fn created(&mut self, addr: Addr) -> Addr {
        let block = self.memory.block_mut(addr);
        census::count(&mut self.recorder.totals.live, self.profile, block, u64::add);
        self.recorder.created(block);
        self.recorder.tidy(&mut self.memory);
        addr
    }

    /// The step for a block that has just been allocated.
    pub fn tell_malloc(&mut self, addr: Addr) {
        self.step(Event::Malloc { block: self.id(addr), size: self.size_of(addr), given: self.given(addr) });
    }

    /// The step for one that had `before` bytes until its `realloc`.
    pub fn tell_realloc(&mut self, addr: Addr, before: usize) {
        let (size, given, placing) = (self.size_of(addr), self.given(addr), self.placing(addr));
        self.step(Event::Realloc { block: self.id(addr), before, size, given, placing });
    }

    /// Its size class, or 0 if the C library has it.
    pub fn given(&self, addr: Addr) -> usize {
        self.memory.block(addr).given.unwrap_or(0)
    }

    pub fn placing(&self, addr: Addr) -> Placing {
        self.memory.block(addr).placing
    }

    /// Shows bytes that someone else owns to `body`.
    pub fn borrowing<T>(&mut self, shape: Shape, bytes: &[u8], body: impl FnOnce(&mut Self, Addr) -> T) -> T {
        let addr = self.place(Region::Borrowed, shape, bytes.len());
        self.write(addr, bytes);
        let result = body(self, addr);
        self.free(addr);
        result
    }

    pub fn realloc(&mut self, addr: Addr, size: usize) -> Outcome<Addr> {
        self.afford(size)?;
        self.recorder.totals.resizes += 1;
        census::count(&mut self.recorder.totals.live, self.profile, self.memory.block(addr), u64::sub);
        let (to, copied) = self.memory.resize(addr, size);
        self.recorder.totals.copied += copied as u64;
        census::count(&mut self.recorder.totals.live, self.profile, self.memory.block(to), u64::add);
        self.recorder.resized(self.memory.block_mut(to));
        self.recorder.tidy(&mut self.memory);
        Ok(to)
    }

    pub fn free(&mut self, addr: Addr) {
        let block = self.memory.remove(addr);
        census::count(&mut self.recorder.totals.live, self.profile, &block, u64::sub);
        if let Some((addr, _)) = block.announced {
            self.recorder.effect(Effect::Free { addr });
        }
    }

    pub fn write(&mut self, addr: Addr, bytes: &[u8]) {
        self.store(addr, bytes, None);
    }

    /// Writes bytes that were worked out from the `len` bytes at `from`.
    pub fn write_from(&mut self, addr: Addr, bytes: &[u8], from: Addr, len: usize) {
        self.store(addr, bytes, Some(Origin { addr: from, len, unchanged: false }));
    }

    pub fn copy(&mut self, to: Addr, from: Addr, len: usize) {
        self.recorder.totals.copied += len as u64;
        let bytes = self.memory.read(from, len).to_vec();
        self.store(to, &bytes, Some(Origin { addr: from, len, unchanged: true }));
    }

    fn store(&mut self, addr: Addr, bytes: &[u8], origin: Option<Origin>) {
        if bytes.is_empty() {
            return;
        }
        self.work += bytes.len() as u64;
        let block = self.memory.block_mut(addr);
        let offset = addr - block.addr;
        block.bytes[offset..][..bytes.len()].copy_from_slice(bytes);
        self.recorder.stored(block, offset..offset + bytes.len(), origin);
    }

    pub fn get(&self, base: Addr, field: &Field) -> u64 {
        field.extract(little_endian(self.memory.read(base + field.offset, field.size)))
    }

    /// A field that holds a length or an index.
    pub fn count(&self, base: Addr, field: &Field) -> usize {
        self.get(base, field) as usize
    }

    pub fn pointer(&self, base: Addr, field: &Field) -> Option<Addr> {
        Some(Addr(self.get(base, field))).filter(|addr| *addr != Addr::NULL)
    }

    pub fn set(&mut self, base: Addr, field: &Field, value: u64) {
        let word = field.insert(little_endian(self.memory.read(base + field.offset, field.size)), value);
        self.write(base + field.offset, &word.to_le_bytes()[..field.size]);
    }

    pub fn set_count(&mut self, base: Addr, field: &Field, value: usize) {
        self.set(base, field, value as u64);
    }
}
