//! Johab, from `Modules/cjkcodecs/_codecs_kr.c`. It needs no table for a syllable, which it spells in sixteen bits.
//!
//! `한` is ㅎ, ㅏ and ㄴ. Each letter has five bits, behind a 1: `1 10100 00011 00101`, or D0 65.

use super::korean::{FIRST_SYLLABLE, LETTERS};
use super::map::{character_of, code_of, two_bytes};
use super::{Shift, Spelled, ascii, pair};
use crate::codecs::mapping::Lookahead;
use crate::codecs::working::{Working, code_point};
use crate::heap::Outcome;
use crate::narration::hex;
use crate::target::Table;
use crate::trace::choices::{Idea, Rule};

/// For each place in a syllable, the five bits that stand for no letter.
const BLANKS: [u32; 3] = [1, 2, 1];
/// A code of three blanks.
const WIDE_SPACE: u32 = 0x3000;
/// Symbols and Chinese characters are KS X 1001's, with two rows of 94 to a lead byte: the rows, and where they start.
const SYMBOL_ROWS: [(std::ops::RangeInclusive<u8>, u32); 2] = [(0x21..=0x2C, 0xD9 * 2), (0x4A..=0x7D, 0xE0 * 2)];

/// The five bits of the letter with this number. Those that would make a byte look like a control code are skipped.
fn bits(place: usize, number: u32) -> u32 {
    match place {
        0 => number + 2,
        1 => number + 3 + 2 * ((number + 1) / 6),
        _ => number + 1 + u32::from(number > 16),
    }
}

fn letters(place: usize) -> impl Iterator<Item = (u32, u32)> {
    (0..).zip(LETTERS[place].chars().map(u32::from))
}

fn spaced(fields: [u32; 3]) -> String {
    format!("1 {:05b} {:05b} {:05b}", fields[0], fields[1], fields[2])
}

/// The fields of a syllable, or of a letter that stands alone.
fn fields_of(ch: u32) -> Option<[u32; 3]> {
    if let Some(number @ ..11_172) = ch.checked_sub(FIRST_SYLLABLE) {
        return Some([bits(0, number / (21 * 28)), bits(1, number / 28 % 21), bits(2, number % 28)]);
    }
    (0..3).filter(|_| ('ㄱ'.into()..='ㅣ'.into()).contains(&ch)).find_map(|place| {
        let (number, _) = letters(place).find(|(_, letter)| *letter == ch)?;
        Some(std::array::from_fn(|other| if other == place { bits(place, number) } else { BLANKS[other] }))
    })
}

pub(super) fn spell(ch: u32, _: &mut Shift, working: &mut Working) -> Spelled {
    if ch < 0x80 {
        return Ok(ascii(ch));
    } else if let Some(fields) = fields_of(ch) {
        let bytes = two_bytes(fields.iter().fold(1, |code, field| code << 5 | field));
        working.rule(Idea::FiveBits, || vec![code_point(ch), spaced(fields), hex(&bytes)]);
        return Ok(Some(bytes.to_vec()));
    }
    Ok(code_of(Table::KoreanEncode, ch, working)?.map(two_bytes).and_then(|code @ [row, cell]| {
        let (rows, first) = SYMBOL_ROWS.iter().find(|(rows, _)| rows.contains(&row))?;
        let half = first + u32::from(row - rows.start());
        let trail = half % 2 * 94 + u32::from(cell - 0x21);
        let bytes = [(half / 2) as u8, (trail + if trail < 0x4E { 0x31 } else { 0x43 }) as u8];
        working.spell(Rule::Fold, || hex(&code), &bytes)
    }))
}

fn hangul(fields: [u32; 3]) -> Option<u32> {
    let mut found = [None; 3];
    for place in (0..3).filter(|place| fields[*place] != BLANKS[*place]) {
        found[place] = Some(letters(place).find(|(number, _)| bits(place, *number) == fields[place])?);
    }
    match found {
        [None, None, None] => Some(WIDE_SPACE),
        [Some((first, _)), Some((vowel, _)), last] => {
            Some(FIRST_SYLLABLE + (first * 21 + vowel) * 28 + last.map_or(0, |(number, _)| number))
        }
        [Some((_, letter)), None, None] | [None, Some((_, letter)), None] | [None, None, Some((_, letter))] => {
            Some(letter)
        }
        _ => None,
    }
}

/// The row and cell in KS X 1001.
fn unfolded(lead: u8, trail: u8) -> Option<[u8; 2]> {
    let position = match (lead, trail) {
        // The letters, which have codes of their own.
        (0xDA, 0xA1..=0xD3) => return None,
        (_, 0x31..=0x7E) => trail - 0x31,
        (_, 0x91..=0xFE) => trail - 0x43,
        _ => return None,
    };
    let half = u32::from(lead) * 2 + u32::from(position / 94);
    SYMBOL_ROWS.iter().find_map(|(rows, first)| {
        let row = u8::try_from(half.checked_sub(*first)? + u32::from(*rows.start())).ok()?;
        rows.contains(&row).then_some([row, 0x21 + position % 94])
    })
}

pub(super) fn read(bytes: &[u8], _: &mut Shift, working: &mut Working) -> Outcome<Lookahead> {
    pair(bytes, |lead, trail| {
        if lead < 0xD8 {
            let fields = [10, 5, 0].map(|shift| u32::from(u16::from_be_bytes([lead, trail])) >> shift & 0x1F);
            let ch = hangul(fields);
            let found = || ch.map_or("✗".to_owned(), code_point);
            working.rule(Idea::FiveBits, || vec![hex(&[lead, trail]), spaced(fields), found()]);
            return Ok(ch);
        }
        let Some(code @ [row, cell]) = unfolded(lead, trail) else { return Ok(None) };
        working.rule(Rule::Fold, || vec![hex(&[lead, trail]), hex(&code)]);
        character_of(Table::Ksx1001Decode, row, cell, working)
    })
}
