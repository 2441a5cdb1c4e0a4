//! Placement: the only code that chooses an address. Models `Objects/obmalloc.c`, without its pools and arenas.
//!
//! pymalloc serves a request of up to 512 bytes from a *size class*: the next multiple of 16. Say that a block of 128
//! bytes must shrink to 92. It would fit where it is, but be at most three quarters full, so pymalloc gives it a new
//! block of 96 and copies it. Shrinking to 100 would have left it where it was, still using 128.
//!
//! Addresses are made up. Each region hands them out in rising order, and none is given twice.

use super::{Addr, Region};
use crate::trace::choices::Placing;

/// `SMALL_REQUEST_THRESHOLD`. Anything larger goes to the C library, which keeps it even if it shrinks.
const LARGEST_SMALL: usize = 512;
/// What the C library's `malloc` promises on a 64-bit system.
const ALIGNMENT: usize = 16;

pub(super) struct Allocator {
    /// For each region, where its next block goes.
    next: [Addr; Region::STARTS.len()],
    /// From one size class to the next.
    class_step: usize,
}

/// Where a block is, and how much pymalloc has given it, if it is one of pymalloc's.
#[derive(Clone, Copy)]
pub(super) struct Room {
    pub addr: Addr,
    pub given: Option<usize>,
}

pub(super) struct Resized {
    pub room: Room,
    pub placing: Placing,
    /// The bytes that pymalloc copies.
    pub copied: usize,
}

impl Allocator {
    pub fn new(class_step: usize) -> Self {
        Self { next: Region::STARTS.map(|(_, start)| Addr(start)), class_step }
    }

    pub fn place(&mut self, region: Region, size: usize) -> Room {
        let is_small = region == Region::Heap && (1..=LARGEST_SMALL).contains(&size);
        Room { addr: self.address(region, size), given: is_small.then(|| size.next_multiple_of(self.class_step)) }
    }

    /// Blocks never touch, so a pointer just past one still names it.
    fn address(&mut self, region: Region, size: usize) -> Addr {
        let addr = self.next[region as usize];
        self.next[region as usize] = addr + size.next_multiple_of(ALIGNMENT) + ALIGNMENT;
        addr
    }

    /// Where a block of `before` bytes is once it has `size`.
    pub fn resize(&mut self, room: Room, before: usize, size: usize) -> Resized {
        match room.given {
            Some(given) if size <= given && 4 * size > 3 * given => {
                Resized { room, placing: Placing::Stays, copied: 0 }
            }
            Some(given) => {
                Resized { room: self.place(Region::Heap, size), placing: Placing::Moves, copied: size.min(given) }
            }
            // Whether it moves depends on what lies next to it. Here it does so only to keep clear of other blocks.
            None => {
                let fits = size <= before.next_multiple_of(ALIGNMENT);
                let addr = if fits { room.addr } else { self.address(Region::Heap, size) };
                Resized { room: Room { addr, given: None }, placing: Placing::Unknown, copied: 0 }
            }
        }
    }

    /// No heap block has ever reached this address.
    pub fn heap_top(&self) -> Addr {
        self.next[Region::Heap as usize]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn resized(before: usize, size: usize) -> (Placing, Option<usize>, usize, bool) {
        let mut allocator = Allocator::new(16);
        let first = allocator.place(Region::Heap, before);
        let Resized { room, placing, copied } = allocator.resize(first, before, size);
        (placing, room.given, copied, room.addr != first.addr)
    }

    #[test]
    fn a_block_stays_while_it_fits_and_is_over_three_quarters_full() {
        assert_eq!(resized(128, 97), (Placing::Stays, Some(128), 0, false));
        assert_eq!(resized(113, 128), (Placing::Stays, Some(128), 0, false));
        assert_eq!(resized(128, 96), (Placing::Moves, Some(96), 96, true));
        assert_eq!(resized(113, 129), (Placing::Moves, Some(144), 128, true));
    }

    #[test]
    fn the_c_library_takes_what_is_large_and_keeps_it() {
        assert_eq!(resized(512, 513), (Placing::Moves, None, 512, true));
        assert_eq!(resized(513, 50), (Placing::Unknown, None, 0, false));
    }
}
