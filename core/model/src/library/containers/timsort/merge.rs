//! Merges two neighbouring runs. While one keeps winning, the merge gallops through it in growing strides.

use super::{Less, Place, bisect};
use crate::heap::Outcome;

/// Galloping goes on while it passes at least this many items at a time.
pub(super) const GALLOP: usize = 7;

#[derive(Clone, Copy, PartialEq)]
enum Side {
    First,
    Second,
}

impl Side {
    fn other(self) -> Self {
        if self == Self::First { Self::Second } else { Self::First }
    }
}

struct Merge<'a> {
    /// What is left of each run.
    runs: [&'a [Place]; 2],
    /// The part of the result that is still to be filled.
    gap: &'a mut [Place],
    /// The work starts at this run's end of the result.
    shorter: Side,
}

pub(super) fn merge(items: &mut [Place], middle: usize, less: Less, patience: &mut usize) -> Outcome<()> {
    // Items at either end that are in place already take no part.
    let (first, second) = items.split_at(middle);
    let start = gallop(first, Side::First, second[0], 0, less)?;
    if start == middle {
        return Ok(());
    }
    let end = middle + gallop(second, Side::Second, first[middle - 1], second.len() - 1, less)?;
    if end == middle {
        return Ok(());
    }
    let copy = items[start..end].to_vec();
    let (first, second) = copy.split_at(middle - start);
    let shorter = if first.len() <= second.len() { Side::First } else { Side::Second };
    let mut merge = Merge { runs: [first, second], gap: &mut items[start..end], shorter };
    let outcome = merge.interleave(less, patience);
    if outcome.is_ok() {
        // The trimming has shown that the shorter run's last item lies beyond all of the other.
        merge.runs.reverse();
    }
    merge.gap.copy_from_slice(&merge.runs.concat());
    outcome
}

/// How many items of `run`, which is on `side`, go before `key` from the other side. The search starts at `hint`.
fn gallop(run: &[Place], side: Side, key: Place, hint: usize, less: Less) -> Outcome<usize> {
    let mut is_early = |at: usize| if side == Side::First { Ok(!less(key, run[at])?) } else { less(run[at], key) };
    let goes_up = is_early(hint)?;
    let room = if goes_up { run.len() - hint } else { hint + 1 };
    let (mut passed, mut stride) = (0, 1);
    while stride < room && is_early(if goes_up { hint + stride } else { hint - stride })? == goes_up {
        (passed, stride) = (stride, 2 * stride + 1);
    }
    let stride = stride.min(room);
    let (low, high) = if goes_up { (hint + passed + 1, hint + stride) } else { (hint + 1 - stride, hint - passed) };
    bisect(low, high, is_early)
}

impl Merge<'_> {
    fn is_forwards(&self) -> bool {
        self.shorter == Side::First
    }

    fn next_position(&self, side: Side) -> usize {
        if self.is_forwards() { 0 } else { self.runs[side as usize].len() - 1 }
    }

    fn next(&self, side: Side) -> Place {
        self.runs[side as usize][self.next_position(side)]
    }

    /// Moves `count` items into the result, and says whether the rest needs no more comparing.
    fn take(&mut self, side: Side, count: usize) -> bool {
        let (run, gap) = (self.runs[side as usize], std::mem::take(&mut self.gap));
        let (taken, filled);
        if self.is_forwards() {
            (taken, self.runs[side as usize]) = run.split_at(count);
            (filled, self.gap) = gap.split_at_mut(count);
        } else {
            (self.runs[side as usize], taken) = run.split_at(run.len() - count);
            (self.gap, filled) = gap.split_at_mut(gap.len() - count);
        }
        filled.copy_from_slice(taken);
        self.runs[self.shorter as usize].len() <= 1 || self.runs[self.shorter.other() as usize].is_empty()
    }

    fn interleave(&mut self, less: Less, patience: &mut usize) -> Outcome<()> {
        let mut is_done = self.take(self.shorter.other(), 1);
        while !is_done {
            is_done = self.one_by_one(less, *patience)? || self.by_strides(less, patience)?;
        }
        Ok(())
    }

    fn one_by_one(&mut self, less: Less, patience: usize) -> Outcome<bool> {
        let (mut last_winner, mut wins) = (self.shorter, 0);
        while wins < patience {
            let is_crossed = less(self.next(Side::Second), self.next(Side::First))?;
            let winner = if is_crossed { self.shorter.other() } else { self.shorter };
            if self.take(winner, 1) {
                return Ok(true);
            }
            (last_winner, wins) = (winner, if winner == last_winner { wins + 1 } else { 1 });
        }
        Ok(false)
    }

    fn by_strides(&mut self, less: Less, patience: &mut usize) -> Outcome<bool> {
        *patience += 1;
        let mut pays = true;
        while std::mem::take(&mut pays) {
            *patience = (*patience - 1).max(1);
            for side in [Side::First, Side::Second] {
                let run = self.runs[side as usize];
                let early = gallop(run, side, self.next(side.other()), self.next_position(side), less)?;
                let count = if self.is_forwards() { early } else { run.len() - early };
                if self.take(side, count) || self.take(side.other(), 1) {
                    return Ok(true);
                }
                pays |= count >= GALLOP;
            }
        }
        *patience += 1;
        Ok(false)
    }
}
