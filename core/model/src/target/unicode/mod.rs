//! What each release knows about characters, from its own version of Unicode.
//!
//! Everything here works on code points, lone surrogates included. A function that returns a `Result` may need a table,
//! and its only error is that the table is not there yet: pass that on with `?`. ASCII never needs one.

pub(crate) mod case;
pub(crate) mod classes;
mod database;
pub(crate) mod forms;
mod hangul;
pub(crate) mod names;
pub(crate) mod properties;
mod survey;
#[cfg(all(test, feature = "built-in"))]
mod tests;

pub use classes::{is_ascii_space, is_printable, space_test};
pub use forms::composed;
pub use strscope_trace::unicode::{escape, is_surrogate, utf8};
pub use survey::character_survey;

/// The surrogates that come first in a pair.
pub const HIGH_SURROGATES: std::ops::Range<u32> = 0xD800..0xDC00;

/// The character that two UTF-16 units stand for, if they are a pair.
pub fn paired(high: u32, low: u32) -> Option<u32> {
    let units = [u16::try_from(high).ok()?, u16::try_from(low).ok()?];
    char::decode_utf16(units).next()?.ok().filter(|ch| ch.len_utf16() == 2).map(u32::from)
}

/// A code point's UTF-16 units. A lone surrogate is itself.
pub fn utf16(ch: u32) -> impl Iterator<Item = u16> {
    let mut units = [ch as u16, 0];
    let len = char::from_u32(ch).map_or(1, |ch| ch.encode_utf16(&mut units).len());
    units.into_iter().take(len)
}

/// The same text with a surrogate pair for each character past U+FFFF.
pub fn split_astral(chars: impl IntoIterator<Item = u32>) -> Vec<u32> {
    chars.into_iter().flat_map(utf16).map(u32::from).collect()
}

/// The reverse. A surrogate with no partner stays.
pub fn join_pairs(units: impl IntoIterator<Item = u32>) -> Vec<u32> {
    let (mut units, mut chars) = (units.into_iter().peekable(), Vec::new());
    while let Some(unit) = units.next() {
        let whole = units.peek().and_then(|next| paired(unit, *next));
        units.next_if(|_| whole.is_some());
        chars.push(whole.unwrap_or(unit));
    }
    chars
}
