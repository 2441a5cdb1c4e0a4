//! Padding and tab stops.

use std::iter::repeat_n;

use super::Units;

pub const TAB: u32 = 0x09;
const SPACE: u32 = 0x20;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Alignment {
    Left,
    Right,
    Center,
    /// To the right, but a sign stays in front.
    AfterSign,
}

/// `whole`, filled out to a `width` that is at least its length.
pub fn padded(whole: Units, width: usize, fill: u32, alignment: Alignment) -> Vec<u32> {
    let margin = width - whole.len();
    let left = match alignment {
        Alignment::Left => 0,
        Alignment::Right | Alignment::AfterSign => margin,
        // An odd unit goes on the left only if the width is odd.
        Alignment::Center => margin / 2 + (margin & width & 1),
    };
    let mut result: Vec<u32> = repeat_n(fill, left).chain(whole.iter()).chain(repeat_n(fill, margin - left)).collect();
    if alignment == Alignment::AfterSign && matches!(whole.iter().next(), Some(0x2B | 0x2D)) {
        result.swap(0, left);
    }
    result
}

/// What each unit becomes when tabs are expanded, and how many times. With a `size` of 0, tabs vanish.
pub fn tab_runs(whole: Units, size: usize) -> impl Iterator<Item = (u32, usize)> {
    // Counted from the last tab stop.
    let mut column = 0;
    whole.iter().map(move |unit| {
        let run = if unit == TAB { (SPACE, size - column) } else { (unit, 1) };
        column = if matches!(unit, TAB | 0x0A | 0x0D) || column + 1 >= size { 0 } else { column + 1 };
        run
    })
}

#[cfg(test)]
mod tests {
    use super::super::ascii;
    use super::*;

    fn text(units: impl IntoIterator<Item = u32>) -> String {
        units.into_iter().filter_map(char::from_u32).collect()
    }

    #[test]
    fn the_odd_unit_of_a_margin_goes_by_the_width() {
        assert_eq!(text(padded(ascii("ab"), 5, '*'.into(), Alignment::Center)), "**ab*");
        assert_eq!(text(padded(ascii("abc"), 6, '*'.into(), Alignment::Center)), "*abc**");
    }

    #[test]
    fn a_line_end_starts_the_columns_again() {
        let expanded = tab_runs(ascii("abcde\tf\n\tg"), 4).flat_map(|(unit, times)| repeat_n(unit, times));
        assert_eq!(text(expanded), "abcde   f\n    g");
    }
}
