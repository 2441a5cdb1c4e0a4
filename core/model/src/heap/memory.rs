//! One simulated 64-bit address space. Objects are bytes in it, and the model reads them back from here.
//!
//! An address names a block only while the block is there. Whatever must know a block for longer keeps its id.

use std::ops::Range;

use super::allocator::{Allocator, Resized, Room};
use super::{Addr, BlockId, Region, Shape, little_endian};
use crate::trace::choices::Placing;

/// What an allocator's debug hooks leave in bytes that nobody has written.
const UNWRITTEN: u8 = 0xCD;
const ONLY_LIVE: &str = "the model uses only live blocks";

pub(crate) struct Block {
    pub id: BlockId,
    pub addr: Addr,
    pub shape: Shape,
    pub bytes: Vec<u8>,
    pub is_recycled: bool,
    /// Its size class, unless the C library has it.
    pub given: Option<usize>,
    /// What its last `realloc` did.
    pub placing: Placing,
    /// Where the trace last heard that it is, and how big. A summary step may leave a block out.
    pub(super) announced: Option<(Addr, usize)>,
    /// The bytes that changed since the trace last heard of them.
    pub(super) unreported: Range<usize>,
    /// How many tallies had been started when it was put where it is.
    period: u64,
}

/// The live heap blocks that were made or moved since [`Memory::start_tally`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Tally {
    pub blocks: usize,
    pub size: usize,
}

/// One region's blocks, by address.
#[derive(Default)]
struct Space {
    /// Where each block starts, in order. A freed one leaves a gap, so that freeing moves none of the others.
    blocks: Vec<(Addr, Option<Block>)>,
    gaps: usize,
    made: u32,
}

impl Space {
    /// That of the last block to start at or before `addr`.
    fn position(&self, addr: Addr) -> Option<usize> {
        self.blocks.partition_point(|(start, _)| *start <= addr).checked_sub(1)
    }

    fn find(&self, addr: Addr) -> Option<&Block> {
        self.blocks[self.position(addr)?].1.as_ref().filter(|block| addr <= block.addr + block.bytes.len())
    }

    fn slot(&mut self, addr: Addr) -> Option<&mut Option<Block>> {
        self.position(addr).map(|index| &mut self.blocks[index].1)
    }

    /// The block may be anywhere that is free, and takes the place of the gaps that it covers.
    fn insert(&mut self, block: Block) {
        let first = self.blocks.partition_point(|(start, _)| *start < block.addr);
        let covered = self.blocks[first..].partition_point(|(start, _)| *start <= block.addr + block.bytes.len());
        self.gaps -= covered;
        self.blocks.drain(first..first + covered);
        self.blocks.insert(first, (block.addr, Some(block)));
    }

    fn remove(&mut self, addr: Addr) -> Block {
        let block = self.slot(addr).and_then(Option::take).expect(ONLY_LIVE);
        self.gaps += 1;
        if self.gaps * 2 > self.blocks.len() {
            self.blocks.retain(|(_, block)| block.is_some());
            self.gaps = 0;
        }
        block
    }
}

pub(crate) struct Memory {
    allocator: Allocator,
    spaces: [Space; Region::STARTS.len()],
    period: u64,
    tally: Option<Tally>,
}

impl Memory {
    pub(super) fn new(class_step: usize) -> Self {
        Self { allocator: Allocator::new(class_step), spaces: Default::default(), period: 0, tally: None }
    }

    fn space(&mut self, addr: Addr) -> &mut Space {
        &mut self.spaces[Region::of(addr) as usize]
    }

    pub fn is_live(&self, addr: Addr) -> bool {
        self.spaces[Region::of(addr) as usize].find(addr).is_some()
    }

    /// The live block that holds `addr`.
    pub fn block(&self, addr: Addr) -> &Block {
        self.spaces[Region::of(addr) as usize].find(addr).expect(ONLY_LIVE)
    }

    pub(super) fn block_mut(&mut self, addr: Addr) -> &mut Block {
        self.space(addr).slot(addr).and_then(Option::as_mut).expect(ONLY_LIVE)
    }

    /// Block `id`, unless it has been freed or has moved from `addr`.
    pub(super) fn still_at(&mut self, id: BlockId, addr: Addr) -> Option<&mut Block> {
        self.space(addr).slot(addr)?.as_mut().filter(|block| block.id == id && block.addr == addr)
    }

    pub fn read(&self, addr: Addr, len: usize) -> &[u8] {
        let block = self.block(addr);
        &block.bytes[addr - block.addr..][..len]
    }

    /// Whether a heap block is at `addr`, or may have been.
    pub fn has_given_out(&self, addr: Addr) -> bool {
        Region::of(addr) == Region::Heap && addr < self.allocator.heap_top()
    }

    pub fn start_tally(&mut self) {
        (self.period, self.tally) = (self.period + 1, None);
    }

    /// `None` if no heap block has been made or moved at all.
    pub fn tally(&self) -> Option<Tally> {
        self.tally
    }

    /// The tally, if it counts a block at `addr` from that period.
    fn tally_for(&mut self, addr: Addr, period: u64) -> Option<&mut Tally> {
        (Region::of(addr) == Region::Heap && period == self.period).then(|| self.tally.get_or_insert_default())
    }

    pub(super) fn create(&mut self, region: Region, shape: Shape, size: usize) -> Addr {
        let Room { addr, given } = self.allocator.place(region, size);
        let space = self.space(addr);
        space.made += 1;
        let id = BlockId { region, number: space.made };
        self.insert(Block {
            id,
            addr,
            shape,
            bytes: vec![UNWRITTEN; size],
            is_recycled: false,
            given,
            placing: Placing::Stays,
            announced: None,
            unreported: 0..0,
            period: self.period,
        });
        addr
    }

    /// The block keeps its id, and goes where the allocator says. Also returns how many bytes that copies.
    pub(super) fn resize(&mut self, addr: Addr, size: usize) -> (Addr, usize) {
        let block = self.block_mut(addr);
        let (before, period, given) = (block.bytes.len(), block.period, block.given);
        block.bytes.resize(size, UNWRITTEN);
        if let Some(tally) = self.tally_for(addr, period) {
            tally.size = tally.size - before + size;
        }
        let Resized { room: Room { addr: to, given }, placing, copied } =
            self.allocator.resize(Room { addr, given }, before, size);
        let block = self.block_mut(addr);
        (block.given, block.placing) = (given, placing);
        if to != addr {
            let block = self.remove(addr);
            self.insert(Block { addr: to, period: self.period, ..block });
        }
        (to, copied)
    }

    fn insert(&mut self, block: Block) {
        if let Some(tally) = self.tally_for(block.addr, block.period) {
            tally.blocks += 1;
            tally.size += block.bytes.len();
        }
        self.space(block.addr).insert(block);
    }

    pub(super) fn remove(&mut self, addr: Addr) -> Block {
        let block = self.space(addr).remove(addr);
        if let Some(tally) = self.tally_for(addr, block.period) {
            tally.blocks -= 1;
            tally.size -= block.bytes.len();
        }
        block
    }
}

impl Memory {
    /// Code points as `kind`-byte little-endian units.
    pub fn pack(&self, chars: &[u32], kind: usize) -> Vec<u8> {
        let mut bytes = vec![0; chars.len() * kind];
        for (unit, &ch) in bytes.chunks_exact_mut(kind).zip(chars) {
            match unit {
                [byte] => *byte = ch as u8,
                [low, high] => [*low, *high] = (ch as u16).to_le_bytes(),
                _ => unit.copy_from_slice(&ch.to_le_bytes()),
            }
        }
        bytes
    }

    /// The `count` units of `width` bytes at `addr`.
    pub fn read_units(&self, addr: Addr, count: usize, width: usize) -> impl Iterator<Item = u32> {
        self.unpack(self.read(addr, count * width), width)
    }

    pub fn unpack(&self, bytes: &[u8], kind: usize) -> impl Iterator<Item = u32> {
        bytes.chunks_exact(kind).map(|unit| little_endian(unit) as u32)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn malloc(memory: &mut Memory, size: usize) -> Addr {
        memory.create(Region::Heap, Shape::CString, size)
    }

    #[test]
    fn a_block_at_a_reused_address_is_not_taken_for_the_freed_one() {
        let mut memory = Memory::new(16);
        let [first, second, third, _, last] = [16; 5].map(|size| malloc(&mut memory, size));
        let (freed, _) = (memory.remove(first), memory.remove(second));
        let (old, id) = (freed.id, BlockId { number: 6, ..freed.id });
        memory.insert(Block { id, bytes: vec![0; 48], ..freed });

        assert_eq!([first, second, third, last].map(|addr| memory.block(addr).id.number), [6, 6, 3, 5]);
        assert!(memory.still_at(old, first).is_none());
        assert!(memory.still_at(id, first).is_some());
    }

    #[test]
    fn a_tally_counts_the_live_blocks_that_were_made_or_moved() {
        let mut memory = Memory::new(16);
        let [staying, moving] = [20, 20].map(|size| malloc(&mut memory, size));
        memory.start_tally();
        memory.resize(staying, 30);
        assert_eq!(memory.tally(), None);

        let [shrunk, freed] = [20, 20].map(|size| malloc(&mut memory, size));
        memory.resize(moving, 100);
        memory.resize(shrunk, 5);
        memory.remove(freed);
        memory.remove(staying);
        assert_eq!(memory.tally(), Some(Tally { blocks: 2, size: 105 }));
    }
}
