//! The slots that a search for one hash visits, in order.

use super::Scheme;

/// A set of Python 3 tries so many neighbours of a slot before it jumps.
const NEIGHBOURS: u64 = 9;

pub(in crate::library::containers) struct Probe {
    scheme: Scheme,
    mask: u64,
    base: u64,
    offset: u64,
    /// What is left of the hash. Each jump mixes five more of its bits in.
    rest: u64,
    /// A slot on the way whose key has been removed, and that a new key may take.
    pub(super) reusable: Option<usize>,
    pub visits: usize,
}

impl Probe {
    pub(super) fn new(scheme: Scheme, slots: usize, hash: i64) -> Self {
        let (mask, rest) = (slots as u64 - 1, hash as u64);
        Self { scheme, mask, base: rest & mask, offset: 0, rest, reusable: None, visits: 0 }
    }

    pub(super) fn next(&mut self) -> usize {
        let slot = self.base + self.offset;
        self.visits += 1;
        let is_set = matches!(self.scheme, Scheme::Set { .. });
        if is_set && self.offset < NEIGHBOURS && self.base + NEIGHBOURS <= self.mask {
            self.offset += 1;
        } else {
            let noise = if self.scheme == Scheme::Old { self.rest } else { self.rest >> 5 };
            (self.base, self.offset) = ((self.base * 5 + 1).wrapping_add(noise) & self.mask, 0);
            self.rest >>= 5;
        }
        slot as usize
    }

    pub(super) fn pass_removed(&mut self, slot: usize) {
        match self.scheme {
            Scheme::Set { reuses_slots: false } => {}
            Scheme::Set { reuses_slots: true } => self.reusable = Some(slot),
            Scheme::Old | Scheme::Ordered => self.reusable = self.reusable.or(Some(slot)),
        }
    }
}
