//! CPython's merge sort, comparison for comparison.
//!
//! Which pairs are compared, and in what order, shows in the message of a failed comparison, in a `__lt__` that prints,
//! and in the result when the order is inconsistent, as it is among NaNs or sets.
//!
//! Take `3 2 1 5 4`. The sort finds the run `3 2 1`, turns it round, and lengthens it by binary insertion of `5` and
//! `4`. Only from 64 items on are there several runs, which wait on a stack until they are merged.

mod merge;

use crate::heap::Outcome;
use crate::target::Profile;

/// What is sorted: the place that an item had at the start.
pub(super) type Place = u32;
pub(super) type Less<'a> = &'a mut dyn FnMut(Place, Place) -> Outcome<bool>;

/// A run is made at least half this long, and a list below it is a single run.
const LONGEST_MADE_RUN: usize = 64;

#[derive(Clone, Copy)]
struct Stretch {
    start: usize,
    len: usize,
    /// The depth, in a perfectly balanced tree of merges, of the boundary after this run.
    power: u32,
}

struct Sorter<'a> {
    items: &'a mut [Place],
    less: Less<'a>,
    runs: Vec<Stretch>,
    /// After so many wins in a row for one run, a merge starts to gallop.
    patience: usize,
}

/// If a comparison fails, the items are left as CPython leaves them.
pub(super) fn sort<'a>(profile: &Profile, items: &'a mut [Place], less: Less<'a>) -> Outcome<()> {
    let total = items.len();
    let halvings = (total / LONGEST_MADE_RUN).checked_ilog2().map_or(0, |log| log + 1);
    let mut sorter = Sorter { items, less, runs: Vec::new(), patience: merge::GALLOP };
    let (mut start, mut carry) = (0, 0);
    while start < total {
        let found =
            if profile.containers.sort_runs_take_ties { sorter.run_with_ties(start)? } else { sorter.run(start)? };
        let least = match profile.containers.sort_evens_out_runs {
            true => (carry + total) >> halvings,
            false => total.div_ceil(1 << halvings),
        };
        carry = (carry + total) % (1 << halvings);
        let len = found.max(least).min(total - start);
        sorter.insert_each(start, found..len)?;
        let run = Stretch { start, len, power: 0 };
        if profile.containers.sort_merges_by_power {
            sorter.push_by_power(run)?
        } else {
            sorter.push_by_length(run)?
        }
        start += len;
    }
    while sorter.runs.len() > 1 {
        sorter.merge_shorter_neighbour()?;
    }
    Ok(())
}

impl Sorter<'_> {
    fn is_less(&mut self, left: usize, right: usize) -> Outcome<bool> {
        (self.less)(self.items[left], self.items[right])
    }

    /// Goes on from `end` for as long as each item falls, or does not fall, from the one before it.
    fn stretch(&mut self, mut end: usize, falls: bool) -> Outcome<usize> {
        while end < self.items.len() && self.is_less(end, end - 1)? == falls {
            end += 1;
        }
        Ok(end)
    }

    /// The length of the run at `start`, which is left rising.
    fn run(&mut self, start: usize) -> Outcome<usize> {
        if start + 1 == self.items.len() {
            return Ok(1);
        }
        let falls = self.is_less(start + 1, start)?;
        let end = self.stretch(start + 2, falls)?;
        if falls {
            self.items[start..end].reverse();
        }
        Ok(end - start)
    }

    /// The same, where a falling run may hold equal items. Those are turned twice, and so keep their order.
    fn run_with_ties(&mut self, start: usize) -> Outcome<usize> {
        let mut end = self.stretch(start + 1, false)?;
        if end == self.items.len() || (end - start > 1 && self.is_less(start, end - 1)?) {
            return Ok(end - start);
        }
        self.items[start..end].reverse();
        let mut ties = end;
        end += 1;
        while end < self.items.len() {
            if self.is_less(end, end - 1)? {
                self.items[ties..end].reverse();
                ties = end;
            } else if self.is_less(end - 1, end)? {
                break;
            }
            end += 1;
        }
        self.items[ties..end].reverse();
        self.items[start..end].reverse();
        Ok(self.stretch(end, false)? - start)
    }

    fn insert_each(&mut self, start: usize, offsets: std::ops::Range<usize>) -> Outcome<()> {
        for next in offsets.map(|offset| start + offset) {
            let place = bisect(start, next, |middle| Ok(!self.is_less(next, middle)?))?;
            self.items[place..=next].rotate_right(1);
        }
        Ok(())
    }

    /// Merges until the lengths on the stack fall at least as fast as Fibonacci's numbers.
    fn push_by_length(&mut self, run: Stretch) -> Outcome<()> {
        self.runs.push(run);
        let is_short = |runs: &[Stretch]| matches!(runs, [.., a, b, c] if a.len <= b.len + c.len);
        while let [.., below, top] = self.runs[..] {
            if is_short(&self.runs) || is_short(&self.runs[..self.runs.len() - 1]) {
                self.merge_shorter_neighbour()?;
            } else if below.len <= top.len {
                self.merge_at(self.runs.len() - 2)?;
            } else {
                break;
            }
        }
        Ok(())
    }

    /// Merges across every boundary that lies deeper than the one before `run`.
    fn push_by_power(&mut self, run: Stretch) -> Outcome<()> {
        if let Some(&last) = self.runs.last() {
            // The depth is the first binary digit in which the two midpoints differ, as fractions of the whole.
            let midpoint = |run: Stretch| (((2 * run.start + run.len) as u64) << 31) / self.items.len() as u64;
            let power = (midpoint(last) ^ midpoint(run)).leading_zeros();
            while matches!(self.runs[..], [.., below, _] if below.power > power) {
                self.merge_at(self.runs.len() - 2)?;
            }
            self.runs.last_mut().into_iter().for_each(|last| last.power = power);
        }
        self.runs.push(run);
        Ok(())
    }

    /// Merges the run below the top with the shorter of those beside it.
    fn merge_shorter_neighbour(&mut self) -> Outcome<()> {
        let goes_down = matches!(self.runs[..], [.., below, _, top] if below.len < top.len);
        self.merge_at(self.runs.len() - 2 - usize::from(goes_down))
    }

    fn merge_at(&mut self, index: usize) -> Outcome<()> {
        let (first, second) = (self.runs[index], self.runs.remove(index + 1));
        self.runs[index].len += second.len;
        merge::merge(&mut self.items[first.start..second.start + second.len], first.len, self.less, &mut self.patience)
    }
}

/// The first position from `low` to `high` that is not early.
fn bisect(mut low: usize, mut high: usize, mut is_early: impl FnMut(usize) -> Outcome<bool>) -> Outcome<usize> {
    while low < high {
        let middle = low.midpoint(high);
        if is_early(middle)? { low = middle + 1 } else { high = middle }
    }
    Ok(low)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::trace::Release;

    fn scrambled(seed: u64) -> impl FnMut() -> u64 {
        let mut state = seed;
        move || {
            state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
            state >> 33
        }
    }

    fn sorted_by(release: Release, len: u32, mut less: impl FnMut(Place, Place) -> bool) -> Vec<Place> {
        let mut places: Vec<Place> = (0..len).collect();
        assert!(sort(Profile::of(release.into()), &mut places, &mut |left, right| Ok(less(left, right))).is_ok());
        places
    }

    #[test]
    fn equal_items_keep_their_order() {
        for (release, len) in Release::all().flat_map(|release| [0, 1, 2, 63, 64, 1000].map(|len| (release, len))) {
            let keys: Vec<u64> = std::iter::repeat_with(scrambled(1)).map(|key| key % 9).take(len as usize).collect();
            let places = sorted_by(release, len, |left, right| keys[left as usize] < keys[right as usize]);
            assert!(places.is_sorted_by_key(|place| (keys[*place as usize], *place)));
        }
    }

    #[test]
    fn an_inconsistent_order_loses_no_item() {
        for (release, odds) in Release::all().flat_map(|release| [2, 5, 30].map(|odds| (release, odds))) {
            let mut random = scrambled(odds);
            let mut places = sorted_by(release, 2000, |_, _| random().is_multiple_of(odds));
            places.sort_unstable();
            assert!(places.into_iter().eq(0..2000));
        }
    }
}
