//! Finds one string in another in linear time, as Knuth, Morris and Pratt do.
//!
//! Look for `aab` in `aaab`. After `aa` has matched, the third `a` is not the `b` that is wanted. But the last `a` of
//! what has matched is also how the needle starts, so the search carries on from there, and never steps back.

use std::ops::Range;

use super::{End, Units};

/// The places where `needle` is, from one end, with no overlaps. An empty needle is between every two units.
pub struct Matches<'a> {
    haystack: Units<'a>,
    needle: Units<'a>,
    from: End,
    /// For each length that has matched, less one: how much of the needle still has if the next unit differs.
    fallback: Vec<u32>,
    /// How many units have been passed.
    passed: usize,
}

impl<'a> Matches<'a> {
    pub fn new(haystack: Units<'a>, needle: Units<'a>, from: End) -> Self {
        let mut matches = Self { haystack, needle, from, fallback: vec![0], passed: 0 };
        let mut matched = 0;
        for steps in (1..needle.len()).take_while(|_| needle.len() <= haystack.len()) {
            matched = matches.extend(matched, from.unit(needle, steps));
            matches.fallback.push(matched as u32);
        }
        matches
    }

    /// How much of the needle has matched once `unit` follows that much of it.
    fn extend(&self, mut matched: usize, unit: u32) -> usize {
        while self.from.unit(self.needle, matched) != unit {
            match matched.checked_sub(1) {
                Some(last) => matched = self.fallback[last] as usize,
                None => return 0,
            }
        }
        matched + 1
    }

    /// How many units it has read so far.
    pub fn work(&self) -> usize {
        self.passed + self.fallback.len()
    }
}

impl Iterator for Matches<'_> {
    type Item = Range<usize>;

    fn next(&mut self) -> Option<Range<usize>> {
        let (len, wanted, mut matched) = (self.haystack.len(), self.needle.len(), 0);
        while matched < wanted && self.passed + wanted - matched <= len {
            matched = self.extend(matched, self.from.unit(self.haystack, self.passed));
            self.passed += 1;
        }
        let found = (matched == wanted && self.passed <= len).then(|| self.passed - wanted..self.passed)?;
        self.passed += usize::from(wanted == 0);
        Some(self.from.place(found, len))
    }
}

/// What `start` and `end` leave of `len` units. Unlike a slice, it is nothing at all if they cross, so that not even an
/// empty string is found there.
pub fn window(len: usize, start: Option<i64>, end: Option<i64>) -> Option<Range<usize>> {
    let from_front = |bound: i64| if bound < 0 { (bound + len as i64).max(0) } else { bound };
    let (start, end) = (start.map_or(0, from_front), end.map_or(len as i64, from_front).min(len as i64));
    (start <= end).then_some(start as usize..end as usize)
}

pub fn has_affix(whole: Units, affix: Units, end: End) -> bool {
    affix.len() <= whole.len() && whole.part(end.place(0..affix.len(), whole.len())).iter().eq(affix.iter())
}

/// `whole`, with `new` in each of `places`.
pub fn replaced(whole: Units, places: impl Iterator<Item = Range<usize>>, new: Units) -> Vec<u32> {
    let (mut result, mut done) = (Vec::new(), 0);
    for place in places {
        result.extend(whole.part(done..place.start).iter().chain(new.iter()));
        done = place.end;
    }
    result.extend(whole.part(done..whole.len()).iter());
    result
}

#[cfg(test)]
mod tests {
    use super::super::ascii;
    use super::*;

    /// Every string of `a` and `b` up to that length.
    fn words(longest: u32) -> impl Iterator<Item = String> {
        (1..2_u32 << longest).map(|bits| format!("{bits:b}")[1..].replace('0', "a").replace('1', "b"))
    }

    #[test]
    fn it_finds_what_rust_finds_from_either_end() {
        for (haystack, needle) in words(8).flat_map(|haystack| words(4).map(move |needle| (haystack.clone(), needle))) {
            let starts = |from| Matches::new(ascii(&haystack), ascii(&needle), from).map(|place| place.start);
            assert!(starts(End::Left).eq(haystack.match_indices(&needle).map(|found| found.0)));
            assert!(starts(End::Right).eq(haystack.rmatch_indices(&needle).map(|found| found.0)));
        }
    }

    #[test]
    fn units_of_different_widths_are_compared_by_value() {
        let wide = Units::new(&[0x00, 0x61, 0x61, 0x00], 2);
        assert_eq!(Matches::new(wide, ascii("a"), End::Left).next(), Some(1..2));
    }

    #[test]
    fn bounds_that_cross_leave_no_window() {
        assert_eq!(window(3, Some(3), None), Some(3..3));
        assert_eq!(window(3, Some(4), None), None);
        assert_eq!(window(3, Some(i64::MIN), Some(-1)), Some(0..2));
    }
}
