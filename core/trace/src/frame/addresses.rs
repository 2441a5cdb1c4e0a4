//! Which block an address means. An allocator may give an address out again, so that depends on when one asks.

use crate::{Addr, BlockId, Region};

/// A point in a trace: just after one effect of one step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Moment {
    pub step: usize,
    pub effect: usize,
}

impl Moment {
    pub fn after(step: usize) -> Self {
        Self { step, effect: usize::MAX }
    }
}

/// A block's stay in one place, at one size.
#[derive(Clone, Copy)]
pub(super) struct Stay {
    pub id: BlockId,
    pub start: Addr,
    pub size: usize,
    pub since: Moment,
}

/// An address at which some block has started, and the stays that have covered it since, oldest first.
struct Boundary {
    addr: Addr,
    stays: Vec<Stay>,
}

/// For each region, in order of address.
#[derive(Default)]
pub(super) struct Addresses([Vec<Boundary>; Region::STARTS.len()]);

impl Addresses {
    /// Stays must be noted in the order in which they begin.
    pub fn note(&mut self, stay: Stay) {
        let boundaries = &mut self.0[Region::of(stay.start) as usize];
        let first = boundaries.partition_point(|boundary| boundary.addr < stay.start);
        if boundaries.get(first).is_none_or(|boundary| boundary.addr != stay.start) {
            boundaries.insert(first, Boundary { addr: stay.start, stays: Vec::with_capacity(1) });
        }
        let end = stay.start + stay.size.max(1);
        for boundary in boundaries[first..].iter_mut().take_while(|boundary| boundary.addr < end) {
            boundary.stays.push(stay);
        }
    }

    /// The block that had most lately held `addr` at that moment, and the offset into it. A pointer may be just past
    /// the end of its block.
    pub fn find(&self, addr: Addr, moment: Moment) -> Option<(BlockId, usize)> {
        let boundaries = &self.0[Region::of(addr) as usize];
        let below = &boundaries[..boundaries.partition_point(|boundary| boundary.addr <= addr)];
        let stays = &below.iter().rfind(|boundary| boundary.stays[0].since <= moment)?.stays;
        let begun = &stays[..stays.partition_point(|stay| stay.since <= moment)];
        begun.iter().rfind(|stay| addr <= stay.start + stay.size).map(|stay| (stay.id, addr - stay.start))
    }
}
