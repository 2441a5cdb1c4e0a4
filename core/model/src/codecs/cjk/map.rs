//! CPython's two-level CJK maps: a high byte picks a row, and the row holds cells only from its bottom to its top.
//!
//! Models the `TRYMAP_ENC` and `TRYMAP_DEC` macros in `Modules/cjkcodecs/cjkcodecs.h`.

use crate::codecs::working::{Working, around, code_point};
use crate::heap::Outcome;
use crate::narration::{glyph, hex};
use crate::target::Table;
use crate::target::table::hex_at;
use crate::trace::choices::{CellResult, Idea, Presence, RowResult, Rule, Topic};
use crate::trace::{Event, Item, Row, State, Tone};

/// What an empty cell holds: `NOCHAR` in an encoding map, and `UNIINV` in a decoding one.
const NO_CODE: u32 = 0xFFFF;
const NO_CHARACTER: u32 = 0xFFFE;

fn bounds(row: &str) -> Option<(u32, u32)> {
    hex_at(row, 0, 2).zip(hex_at(row, 2, 2))
}

/// The code that an encoding map has for `ch`.
pub(super) fn code_of(table: Table, ch: u32, working: &mut Working) -> Outcome<Option<u32>> {
    if ch > 0xFFFF {
        working.rule(Rule::Astral, || vec![code_point(ch), "> U+FFFF".to_owned()]);
        return Ok(None);
    }
    look_up(table, true, (ch >> 8) as u8, ch as u8, working)
}

/// Where Unicode keeps its rarer ideographs. Their maps hold only the last sixteen bits.
const SECOND_PLANE: u32 = 0x2_0000;

pub(super) fn astral_code_of(table: Table, ch: u32, working: &mut Working) -> Outcome<Option<u32>> {
    let Some(rest @ ..=0xFFFF) = ch.checked_sub(SECOND_PLANE) else { return Ok(None) };
    working.rule(Idea::SecondPlane, || vec![code_point(ch), format!("{rest:04X}")]);
    code_of(table, rest, working)
}

pub(super) fn in_second_plane(rest: u32, working: &mut Working) -> u32 {
    working.rule(Idea::SecondPlane, || vec![format!("{rest:04X}"), code_point(SECOND_PLANE | rest)]);
    SECOND_PLANE | rest
}

/// The character that a decoding map has for these two bytes.
pub(super) fn character_of(table: Table, high: u8, low: u8, working: &mut Working) -> Outcome<Option<u32>> {
    look_up(table, false, high, low, working)
}

fn look_up(table: Table, is_encoding: bool, high: u8, low: u8, working: &mut Working) -> Outcome<Option<u32>> {
    let (rows, column) = (table.rows()?, u32::from(low));
    let row = rows[usize::from(high)];
    let within = bounds(row).filter(|(bottom, top)| (*bottom..=*top).contains(&column));
    working.note(|| {
        let entry = |index: u32| {
            let tone = if index != high.into() {
                Tone::Plain
            } else if within.is_some() {
                Tone::Chosen
            } else {
                Tone::Missing
            };
            let span = bounds(rows[index as usize])
                .map_or("NULL".to_owned(), |(bottom, top)| format!("{bottom:02X}–{top:02X}"));
            Item::noted(tone, &format!("{index:02X}"), &span)
        };
        let (bottom, top) = bounds(row).unwrap_or_default();
        let verdict = if within.is_some() && is_encoding {
            RowResult::Encoding
        } else if within.is_some() {
            RowResult::Decoding
        } else if row.is_empty() {
            RowResult::Empty
        } else {
            RowResult::Outside
        };
        let whole = if is_encoding { code_point(u32::from(high) << 8 | column) } else { String::new() };
        let key = [Item::noted(Tone::Changed, &whole, &hex(&[high, low])), Item::sign("→")];
        let items = key.into_iter().chain(around(high.into(), 0, 0xFF).map(entry)).collect();
        let state = if within.is_some() { State::Done } else { State::Missed };
        (
            Row::new(Topic::Index, table.name(), state, items),
            Event::MapRow { table: table.name(), high, low, bottom: bottom as u8, top: top as u8, verdict },
        )
    });
    let Some((bottom, top)) = within else { return Ok(None) };

    let empty = if is_encoding { NO_CODE } else { NO_CHARACTER };
    let cell = |column: u32| hex_at(row, 4 + 4 * (column - bottom) as usize, 4).filter(|value| *value != empty);
    working.note(|| {
        let text = |column| cell(column).map_or("—".to_owned(), |value| format!("{value:04X}"));
        let entry = |index: u32| {
            let tone = if index != column {
                Tone::Plain
            } else if cell(index).is_some() {
                Tone::Chosen
            } else {
                Tone::Missing
            };
            let ch = if is_encoding { Some(u32::from(high) << 8 | index) } else { cell(index) };
            let shown = ch
                .map(glyph)
                .filter(|glyph| !glyph.is_name)
                .map_or_else(String::new, |glyph| format!(" {}", glyph.text));
            Item::noted(
                tone,
                &format!("{index:02X}{}", if is_encoding { &shown } else { "" }),
                &(text(index) + if is_encoding { "" } else { &shown }),
            )
        };
        let row = Row::new(
            Topic::Cells,
            "",
            State::of(cell(column).is_some()),
            around(column, bottom, top).map(entry).collect(),
        );
        let verdict = if cell(column).is_none() {
            CellResult::Empty
        } else if is_encoding {
            CellResult::Code
        } else {
            CellResult::Character
        };
        (
            row,
            Event::MapCell { low, bottom: bottom as u8, index: (column - bottom) as u8, value: text(column), verdict },
        )
    });
    Ok(cell(column))
}

/// Checks a short list of exceptions, each a key and its value, before any table.
pub(super) fn special(cases: &[(u32, u32)], key: u32, is_encoding: bool, working: &mut Working) -> Option<u32> {
    let found = cases.iter().find(|(case, _)| *case == key).map(|(_, value)| *value);
    working.note(|| {
        let code = |code: u32| hex(&code.to_be_bytes()[if code > 0xFF { 2 } else { 3 }..]);
        let entry = |&(case, value): &(u32, u32)| {
            let (from, to) =
                if is_encoding { (code_point(case), code(value)) } else { (code(case), code_point(value)) };
            Item::noted(Tone::chosen_if(case == key), &from, &to)
        };
        let row = Row::new(Topic::Special, "", State::of(found.is_some()), cases.iter().map(entry).collect());
        (row, Event::Special { count: cases.len(), verdict: Presence::of(found.is_some()) })
    });
    found
}

pub(super) fn two_bytes(code: u32) -> [u8; 2] {
    [(code >> 8) as u8, code as u8]
}

/// A code's sixteen bits, with the top one apart.
pub(super) fn flagged(code: u32) -> String {
    format!("{code:04X} = {} {:015b}", code >> 15, code & 0x7FFF)
}

/// The EUC way to send a code from a 94 × 94 standard: set the top bit of both bytes.
pub(super) fn spell_euc(code: u32, working: &mut Working) -> Option<Vec<u8>> {
    working.spell(Rule::SetTopBits, || flagged(code), &two_bytes(code | 0x8080))
}

/// The reverse, and then the standard's map.
pub(super) fn read_euc(table: Table, high: u8, low: u8, working: &mut Working) -> Outcome<Option<u32>> {
    working.rule(Rule::FlipTopBits, || vec![hex(&[high, low]), hex(&[high ^ 0x80, low ^ 0x80])]);
    character_of(table, high ^ 0x80, low ^ 0x80, working)
}

/// One map holds a standard and its extension, and a code's top bit says which it is from.
pub(super) fn spell_extended(code: u32, working: &mut Working) -> Option<Vec<u8>> {
    if is_extension(code) {
        working.spell(Rule::Extension, || flagged(code), &two_bytes(code))
    } else {
        spell_euc(code, working)
    }
}

pub(super) fn is_extension(code: u32) -> bool {
    code & 0x8000 != 0
}

/// The code, unless it is from the extension, which this codec lacks.
pub(super) fn standard_only(code: Option<u32>, working: &mut Working) -> Option<u32> {
    if let Some(code) = code.filter(|code| is_extension(*code)) {
        working.rule(Rule::NotStandard, || vec![flagged(code), "✗".to_owned()]);
    }
    code.filter(|code| !is_extension(*code))
}

/// The first of several attempts that finds something.
macro_rules! first_found {
    ($first:expr $(, $others:expr)+ $(,)?) => {
        match $first { None => first_found!($($others),+), found => found }
    };
    ($only:expr) => { $only };
}
pub(super) use first_found;
