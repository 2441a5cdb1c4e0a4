//! Padding and grouping, which `%` and `format` share.

use std::iter::repeat_n;

use crate::heap::{Machine, Outcome};
use crate::library::numbers::float_text::{self, Style};

/// A count that the program asks for, as far as a 32-bit host can say it. No limit is anywhere near.
pub(super) fn count(asked: u64) -> usize {
    asked.min(i32::MAX as u64) as usize
}

#[derive(Clone, Copy)]
pub(super) struct Padding {
    pub fill: u32,
    /// One of `<>^=`.
    pub align: u8,
    pub width: usize,
}

impl Padding {
    /// `head` is a number's sign and prefix, after which `=` puts the fill.
    pub fn around(self, vm: &mut Machine, head: &str, body: &[u32]) -> Outcome<Vec<u32>> {
        vm.afford(self.width)?;
        let missing = self.width.saturating_sub(head.len() + body.len());
        vm.spend((missing + body.len()) * size_of::<u32>())?;
        let (before, inside) = match self.align {
            b'<' => (0, 0),
            b'^' => (missing / 2, 0),
            b'=' => (0, missing),
            _ => (missing, 0),
        };
        let fill = |count| repeat_n(self.fill, count);
        let start = fill(before).chain(head.bytes().map(u32::from)).chain(fill(inside));
        Ok(start.chain(body.iter().copied()).chain(fill(missing - before - inside)).collect())
    }

    /// Cuts text to `most` units, and pads it. `None` if neither is needed.
    pub fn fit(self, vm: &mut Machine, text: &[u32], most: Option<u64>) -> Outcome<Option<Vec<u32>>> {
        let kept = &text[..most.map_or(text.len(), count).min(text.len())];
        (kept.len() < text.len() || kept.len() < self.width).then(|| self.around(vm, "", kept)).transpose()
    }
}

/// A float's size.
pub(super) fn float(vm: &mut Machine, style: Style, value: f64) -> Outcome<String> {
    vm.afford(style.precision)?;
    vm.spend(float_text::cost(value, style.precision))?;
    Ok(style.unsigned(value))
}

/// What stands before a number. `option` is one of `+- `.
pub(super) fn sign(is_negative: bool, option: Option<u8>) -> &'static str {
    match option {
        _ if is_negative => "-",
        Some(b'+') => "+",
        Some(b' ') => " ",
        _ => "",
    }
}

/// The base that an integer's code stands for, and its prefix.
pub(super) fn base(code: u8) -> (u32, &'static str) {
    match code {
        b'b' => (2, "0b"),
        b'o' => (8, "0o"),
        b'x' => (16, "0x"),
        b'X' => (16, "0X"),
        _ => (10, ""),
    }
}

/// `digits` with a separator after each `size` of them, and as many zeros as it takes to fill `width`.
pub(super) fn grouped(digits: impl Iterator<Item = u8>, separator: Option<u8>, size: usize, width: usize) -> Vec<u32> {
    let (mut digits, mut units) = (digits.fuse(), Vec::new());
    while let Some(digit) = digits.next().or((units.len() < width).then_some(b'0')) {
        if units.len() % (size + 1) == size {
            units.extend(separator.map(u32::from));
        }
        units.push(digit.into());
    }
    units
}
