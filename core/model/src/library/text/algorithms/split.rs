//! Where `split`, `rsplit`, `splitlines` and `strip` cut.

use std::ops::Range;

use super::search::Matches;
use super::{End, Units};

/// They come in the order in which they are found.
fn from_left(mut parts: Vec<Range<usize>>, from: End) -> Vec<Range<usize>> {
    if from == End::Right {
        parts.reverse();
    }
    parts
}

/// What lies between the first `most` separators from one end.
pub fn at_separator(whole: Units, separator: Units, most: usize, from: End) -> Vec<Range<usize>> {
    let (mut parts, mut rest) = (Vec::new(), 0..whole.len());
    for cut in Matches::new(whole, separator, from).take(most) {
        let (before, after) = (rest.start..cut.start, cut.end..rest.end);
        parts.push(if from == End::Left { before.clone() } else { after.clone() });
        rest = if from == End::Left { after } else { before };
    }
    parts.push(rest);
    from_left(parts, from)
}

/// The first `most` words from one end, and then all the rest with its spaces.
pub fn into_words(whole: Units, is_space: impl Fn(u32) -> bool, most: usize, from: End) -> Vec<Range<usize>> {
    let (len, mut parts, mut end) = (whole.len(), Vec::new(), 0);
    let next = |steps: usize, wanted| (steps..len).find(|steps| is_space(from.unit(whole, *steps)) == wanted);
    while let Some(start) = next(end, false) {
        end = if parts.len() < most { next(start, true).unwrap_or(len) } else { len };
        parts.push(from.place(start..end, len));
    }
    from_left(parts, from)
}

pub fn is_ascii_line_break(unit: u32) -> bool {
    matches!(unit, 0x0A | 0x0D)
}

/// A carriage return and a line feed together are one break.
pub fn into_lines(whole: Units, is_break: fn(u32) -> bool, keeps_ends: bool) -> impl Iterator<Item = Range<usize>> {
    let (len, mut next) = (whole.len(), 0);
    std::iter::from_fn(move || {
        let start = Some(next).filter(|start| *start < len)?;
        let end = (start..len).find(|at| is_break(whole.at(*at))).unwrap_or(len);
        let is_pair = end + 1 < len && [whole.at(end), whole.at(end + 1)] == [0x0D, 0x0A];
        next = (end + 1 + usize::from(is_pair)).min(len);
        Some(start..if keeps_ends { next } else { end })
    })
}

/// What is left once the units that `goes` picks have gone from each of `ends`.
pub fn stripped(whole: Units, ends: &[End], goes: impl Fn(u32) -> bool) -> Range<usize> {
    ends.iter().fold(0..whole.len(), |kept, end| {
        let part = whole.part(kept.clone());
        let gone = (0..part.len()).take_while(|steps| goes(end.unit(part, *steps))).count();
        let rest = end.place(gone..part.len(), part.len());
        kept.start + rest.start..kept.start + rest.end
    })
}

#[cfg(test)]
mod tests {
    use super::super::ascii;
    use super::*;

    fn shown(text: &str, parts: impl IntoIterator<Item = Range<usize>>) -> Vec<&str> {
        parts.into_iter().map(|part| &text[part]).collect()
    }

    #[test]
    fn the_rest_keeps_its_far_spaces() {
        let words = |from| shown(" a b c ", into_words(ascii(" a b c "), |unit| unit == 0x20, 1, from));
        assert_eq!(words(End::Left), ["a", "b c "]);
        assert_eq!(words(End::Right), [" a b", "c"]);
    }

    #[test]
    fn overlapping_separators_are_taken_from_the_chosen_end() {
        let parts = |from| shown("a---b", at_separator(ascii("a---b"), ascii("--"), 9, from));
        assert_eq!(parts(End::Left), ["a", "-b"]);
        assert_eq!(parts(End::Right), ["a-", "b"]);
    }

    #[test]
    fn only_one_order_of_the_two_line_ends_is_a_pair() {
        let text = "a\r\nb\n\rc";
        assert_eq!(shown(text, into_lines(ascii(text), is_ascii_line_break, true)), ["a\r\n", "b\n", "\r", "c"]);
    }
}
