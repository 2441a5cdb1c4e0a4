//! JIS X 0213, which fills the gaps of JIS X 0208 and adds a second plane, in EUC and in Shift JIS.
//!
//! From `Modules/cjkcodecs/_codecs_jp.c`. The tables are of 2004, and the edition of 2000 is a list of exceptions.

use super::combinations::{JIS, LOOK_AHEAD};
use super::japanese::{
    KANA_BYTES, ROMAN, TRAILS, WIDE_BACKSLASH, rare, read_kana, shifted, spell_euc_jis, spell_kana, trail_position,
};
use super::map::{astral_code_of, character_of, code_of, first_found, in_second_plane, is_extension, two_bytes};
use super::{BAD, CUT, Spelled, ascii, blamed};
use crate::codecs::mapping::Lookahead;
use crate::codecs::working::Working;
use crate::heap::Outcome;
use crate::narration::hex;
use crate::objects::string::MAX_UNICODE;
use crate::target::Table;
use crate::trace::choices::Rule;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Edition {
    Of2000,
    Of2004,
}

/// The ten characters that 2004 added, with their codes.
const ADDED: [(u32, u32); 10] = [
    (0x4FF1, 0x2E21),
    (0x525D, 0x2F7E),
    (0x2_0B9F, 0x4F54),
    (0x541E, 0x4F7E),
    (0x5653, 0x7427),
    (0x59F8, 0x7E7A),
    (0x5C5B, 0x7E7B),
    (0x5E77, 0x7E7C),
    (0x7626, 0x7E7D),
    (0x7E6B, 0x7E7E),
];
/// A code of the second plane, with its character in 2000 and in 2004.
const CHANGED: (u32, [u32; 2]) = (0xFD3B, [0x9B1D, 0x9B1C]);
/// EUC has ASCII's backslash and tilde, so these two codes are the full-width ones there.
const FULL_WIDTH: [(u32, u32); 2] = [WIDE_BACKSLASH, (0xFF5E, 0x2232)];
/// The rows that the second plane uses, in the order in which Shift JIS puts them after the first plane's 94.
const SECOND_ROWS: [u8; 26] =
    *b"\x21\x28\x23\x24\x25\x2C\x2D\x2E\x2F\x6E\x6F\x70\x71\x72\x73\x74\x75\x76\x77\x78\x79\x7A\x7B\x7C\x7D\x7E";

impl Edition {
    fn lacks(self, ch: u32) -> bool {
        self == Self::Of2000 && (ch == CHANGED.1[1] || ADDED.iter().any(|(added, _)| *added == ch))
    }

    fn lacks_code(self, code: [u8; 2]) -> bool {
        self == Self::Of2000 && ADDED.iter().any(|(_, added)| two_bytes(*added) == code)
    }

    /// Its top bit is set if it is in the second plane, or in JIS X 0212 for a codec that `has_third_set`.
    pub fn code(self, ch: u32, has_third_set: bool, working: &mut Working) -> Outcome<Option<u32>> {
        match ch {
            _ if self.lacks(ch) => Ok(None),
            _ if self == Self::Of2000 && ch == CHANGED.1[0] => Ok(Some(CHANGED.0)),
            ..0x1_0000 => match code_of(Table::Jis0213Encode, ch, working)? {
                Some(LOOK_AHEAD) => JIS.code(ch, working),
                None => {
                    Ok(code_of(Table::JisEncode, ch, working)?.filter(|code| has_third_set || !is_extension(*code)))
                }
                code => Ok(code),
            },
            0x1_0000..=MAX_UNICODE => astral_code_of(Table::Jis0213AstralEncode, ch, working),
            _ => JIS.code(ch, working),
        }
    }

    /// What a row and a cell of the first plane stand for, which took two bytes.
    pub fn first_plane(self, code @ [row, cell]: [u8; 2], working: &mut Working) -> Outcome<Lookahead> {
        if self.lacks_code(code) {
            return Ok(blamed(2));
        }
        let found = first_found!(
            character_of(Table::Jis0208Decode, row, cell, working)?,
            character_of(Table::Jis0213Plane1, row, cell, working)?,
            character_of(Table::Jis0213AstralPlane1, row, cell, working)?.map(|rest| in_second_plane(rest, working)),
        );
        match found {
            Some(ch) => Ok(Lookahead::Char { ch, len: 2 }),
            None => Ok(JIS.read(code, working)?.unwrap_or(BAD)),
        }
    }

    pub fn second_plane(self, [row, cell]: [u8; 2], working: &mut Working) -> Outcome<Option<u32>> {
        Ok(first_found!(
            (self == Self::Of2000 && two_bytes(CHANGED.0 & 0x7FFF) == [row, cell]).then_some(CHANGED.1[0]),
            character_of(Table::Jis0213Plane2, row, cell, working)?,
            character_of(Table::Jis0213AstralPlane2, row, cell, working)?.map(|rest| in_second_plane(rest, working)),
        ))
    }

    pub fn spell_euc(self, ch: u32, working: &mut Working) -> Spelled {
        Ok(first_found!(
            ascii(ch),
            self.code(ch, true, working)?.and_then(|code| spell_euc_jis(code, working)),
            spell_kana(ch, &[0x8E], working),
            rare(&FULL_WIDTH, ch, true, working).and_then(|code| spell_euc_jis(code, working)),
        ))
    }

    pub fn read_euc(self, bytes: &[u8], working: &mut Working) -> Outcome<Lookahead> {
        let flipped = |pair: [u8; 2], working: &mut Working| {
            let code = pair.map(|byte| byte ^ 0x80);
            working.rule(Rule::FlipTopBits, || vec![hex(&pair), hex(&code)]);
            code
        };
        Ok(match *bytes {
            [byte @ ..0x80, ..] => Lookahead::Char { ch: byte.into(), len: 1 },
            [0x8E, byte, ..] if KANA_BYTES.contains(&byte) => read_kana(&bytes[..2], working),
            [0x8E, _, ..] => BAD,
            [0x8F, high, low, ..] => {
                let code = flipped([high, low], working);
                let found = first_found!(
                    self.second_plane(code, working)?,
                    character_of(Table::Jis0212Decode, code[0], code[1], working)?
                );
                found.map_or(BAD, |ch| Lookahead::Char { ch, len: 3 })
            }
            [0x8F, ..] | [_] | [] => CUT,
            [high, low, ..] => {
                let (code, cases) = (flipped([high, low], working), FULL_WIDTH.map(|(ch, code)| (code, ch)));
                match rare(&cases, u16::from_be_bytes(code).into(), false, working) {
                    Some(ch) => Lookahead::Char { ch, len: 2 },
                    None => self.first_plane(code, working)?,
                }
            }
        })
    }

    /// Its single bytes are JIS X 0201's, so ASCII's backslash and tilde take two.
    pub fn spell_shifted(self, ch: u32, working: &mut Working) -> Spelled {
        let is_displaced = ROMAN.iter().any(|(_, byte)| *byte == ch);
        Ok(first_found!(
            ascii(ch).filter(|_| !is_displaced),
            rare(&ROMAN, ch, true, working).map(|byte| vec![byte as u8]),
            spell_kana(ch, &[], working),
            self.code(ch, false, working)?.and_then(|code| {
                let [row, cell] = two_bytes(code & 0x7FFF);
                let place = match is_extension(code) {
                    true => 94 + SECOND_ROWS.iter().position(|used| *used == row)? as u32,
                    false => u32::from(row - 0x21),
                };
                working.spell(Rule::Fold, || hex(&[row, cell]), &shifted(0x81, place * 94 + u32::from(cell - 0x21)))
            }),
        ))
    }

    pub fn read_shifted(self, bytes: &[u8], working: &mut Working) -> Outcome<Lookahead> {
        let (lead, trail) = match *bytes {
            [byte @ ..0x80, ..] => {
                let ch = rare(&ROMAN.map(|(ch, byte)| (byte, ch)), byte.into(), false, working);
                return Ok(Lookahead::Char { ch: ch.unwrap_or(byte.into()), len: 1 });
            }
            [byte, ..] if KANA_BYTES.contains(&byte) => return Ok(read_kana(&bytes[..1], working)),
            [0x80 | 0xA0 | 0xFD.., ..] => return Ok(BAD),
            [lead, trail, ..] => (lead - if lead < 0xA0 { 0x81 } else { 0xC1 }, trail),
            _ => return Ok(CUT),
        };
        let Some(position) = trail_position(trail).map(|position| u32::from(lead) * TRAILS + position) else {
            return Ok(BAD);
        };
        let second = (position as usize / 94).checked_sub(94).map(|place| SECOND_ROWS[place]);
        let code = [second.unwrap_or(0x21 + (position / 94) as u8), 0x21 + (position % 94) as u8];
        working.rule(Rule::Fold, || vec![hex(&bytes[..2]), hex(&code)]);
        match second {
            Some(_) => Ok(self.second_plane(code, working)?.map_or(BAD, |ch| Lookahead::Char { ch, len: 2 })),
            None => self.first_plane(code, working),
        }
    }
}
