//! Shift JIS, cp932 and EUC-JP, from `Modules/cjkcodecs/_codecs_jp.c`. All three rest on the JIS X 0208 tables.

use std::ops::RangeInclusive;

use super::map::{
    character_of, code_of, first_found, flagged, is_extension, read_euc, special, spell_euc, standard_only, two_bytes,
};
use super::{BAD, CUT, Shift, Spelled, ascii, pair};
use crate::codecs::mapping::Lookahead;
use crate::codecs::working::{Working, code_point};
use crate::heap::Outcome;
use crate::narration::hex;
use crate::target::Table;
use crate::trace::choices::Rule;

/// Half-width katakana take one byte each, this far below their code points.
const KANA_OFFSET: u32 = 0xFEC0;
pub(super) const KANA_BYTES: RangeInclusive<u8> = 0xA1..=0xDF;
/// The yen sign and the overline, which sit where ASCII has its backslash and tilde.
pub(super) const ROMAN: [(u32, u32); 2] = [(0xA5, 0x5C), (0x203E, 0x7E)];
/// The full-width backslash, and its place in JIS X 0208.
pub(super) const WIDE_BACKSLASH: (u32, u32) = (0xFF3C, 0x2140);
/// Windows gives its unused single bytes private-use characters.
const WINDOWS_BYTES: [(u32, u32); 5] = [(0x80, 0x80), (0xF8F0, 0xA0), (0xF8F1, 0xFD), (0xF8F2, 0xFE), (0xF8F3, 0xFF)];
/// Shift JIS folds two rows of 94 into each lead byte.
pub(super) const TRAILS: u32 = 188;
const PRIVATE_USE: RangeInclusive<u32> = 0xE000..=0xE757;

pub(super) fn kana_byte(ch: u32) -> Option<u8> {
    u8::try_from(ch.checked_sub(KANA_OFFSET)?).ok().filter(|byte| KANA_BYTES.contains(byte))
}

pub(super) fn spell_kana(ch: u32, prefix: &[u8], working: &mut Working) -> Option<Vec<u8>> {
    working.spell(Rule::Kana, || code_point(ch), &[prefix, &[kana_byte(ch)?]].concat())
}

pub(super) fn read_kana(bytes: &[u8], working: &mut Working) -> Lookahead {
    let ch = KANA_OFFSET + u32::from(bytes[bytes.len() - 1]);
    working.rule(Rule::Kana, || vec![hex(bytes), code_point(ch)]);
    Lookahead::Char { ch, len: bytes.len() }
}

/// A case from the list, shown only when it applies.
pub(super) fn rare(cases: &[(u32, u32)], key: u32, is_encoding: bool, working: &mut Working) -> Option<u32> {
    cases.iter().any(|(case, _)| *case == key).then(|| special(cases, key, is_encoding, working)).flatten()
}

pub(super) fn jis_code(ch: u32, working: &mut Working) -> Outcome<Option<u32>> {
    Ok(first_found!(code_of(Table::JisEncode, ch, working)?, rare(&[WIDE_BACKSLASH], ch, true, working)))
}

/// The lead and trail bytes for the `position`th cell from lead byte `first` on. Trail bytes skip 7F.
pub(super) fn shifted(first: u32, position: u32) -> [u8; 2] {
    let (lead, trail) = (first + position / TRAILS, position % TRAILS);
    [
        (if first < 0xA0 && lead >= 0xA0 { lead + 0x40 } else { lead }) as u8,
        (trail + if trail < 0x3F { 0x40 } else { 0x41 }) as u8,
    ]
}

pub(super) fn trail_position(trail: u8) -> Option<u32> {
    matches!(trail, 0x40..=0x7E | 0x80..=0xFC).then(|| u32::from(trail) - if trail < 0x80 { 0x40 } else { 0x41 })
}

fn spell_shifted(code: Option<u32>, working: &mut Working) -> Option<Vec<u8>> {
    let [row, cell] = two_bytes(standard_only(code, working)?);
    working.spell(Rule::Fold, || hex(&[row, cell]), &shifted(0x81, u32::from(row - 0x21) * 94 + u32::from(cell - 0x21)))
}

/// The JIS X 0208 row and cell that two Shift JIS bytes stand for.
fn unshifted(lead: u8, trail: u8, working: &mut Working) -> Option<[u8; 2]> {
    let lead_position = match lead {
        0x81..=0x9F => lead - 0x81,
        0xE0..=0xEA => lead - 0xC1,
        _ => return None,
    };
    let position = u32::from(lead_position) * TRAILS + trail_position(trail)?;
    let code = [(0x21 + position / 94) as u8, (0x21 + position % 94) as u8];
    working.rule(Rule::Fold, || vec![hex(&[lead, trail]), hex(&code)]);
    Some(code)
}

pub(super) fn wide_backslash(code: [u8; 2], working: &mut Working) -> Option<u32> {
    rare(&[(WIDE_BACKSLASH.1, WIDE_BACKSLASH.0)], u16::from_be_bytes(code).into(), false, working)
}

pub(super) fn spell_shift_jis(ch: u32, _: &mut Shift, working: &mut Working) -> Spelled {
    Ok(first_found!(
        ascii(ch),
        rare(&ROMAN, ch, true, working).map(|byte| vec![byte as u8]),
        spell_kana(ch, &[], working),
        spell_shifted(jis_code(ch, working)?, working),
    ))
}

pub(super) fn read_shift_jis(bytes: &[u8], _: &mut Shift, working: &mut Working) -> Outcome<Lookahead> {
    match bytes[0] {
        byte if KANA_BYTES.contains(&byte) => Ok(read_kana(&bytes[..1], working)),
        0x80 | 0xA0 | 0xEB.. => Ok(BAD),
        _ => pair(bytes, |lead, trail| {
            let Some(code) = unshifted(lead, trail, working) else { return Ok(None) };
            Ok(first_found!(
                wide_backslash(code, working),
                character_of(Table::Jis0208Decode, code[0], code[1], working)?
            ))
        }),
    }
}

pub(super) fn spell_cp932(ch: u32, _: &mut Shift, working: &mut Working) -> Spelled {
    Ok(first_found!(
        ascii(ch),
        rare(&WINDOWS_BYTES, ch, true, working).map(|byte| vec![byte as u8]),
        spell_kana(ch, &[], working),
        PRIVATE_USE
            .contains(&ch)
            .then(|| working.spell(Rule::Private, || code_point(ch), &shifted(0xF0, ch - PRIVATE_USE.start())))
            .flatten(),
        code_of(Table::Cp932Encode, ch, working)?.map(|code| two_bytes(code).to_vec()),
        if ch > 0xFFFF { None } else { spell_shifted(code_of(Table::JisEncode, ch, working)?, working) },
    ))
}

pub(super) fn read_cp932(bytes: &[u8], _: &mut Shift, working: &mut Working) -> Outcome<Lookahead> {
    if let Some(ch) = rare(&WINDOWS_BYTES.map(|(ch, byte)| (byte, ch)), bytes[0].into(), false, working) {
        return Ok(Lookahead::Char { ch, len: 1 });
    } else if KANA_BYTES.contains(&bytes[0]) {
        return Ok(read_kana(&bytes[..1], working));
    }
    pair(bytes, |lead, trail| {
        if let Some(ch) = character_of(Table::Cp932Decode, lead, trail, working)? {
            Ok(Some(ch))
        } else if let 0xF0..=0xF9 = lead {
            let ch =
                trail_position(trail).map(|position| PRIVATE_USE.start() + u32::from(lead - 0xF0) * TRAILS + position);
            Ok(ch.inspect(|ch| working.rule(Rule::Private, || vec![hex(&[lead, trail]), code_point(*ch)])))
        } else {
            unshifted(lead, trail, working)
                .map_or(Ok(None), |[row, cell]| character_of(Table::Jis0208Decode, row, cell, working))
        }
    })
}

pub(super) fn spell_euc_jis(code: u32, working: &mut Working) -> Option<Vec<u8>> {
    match is_extension(code) {
        true => working.spell(Rule::ThirdSet, || flagged(code), &[&[0x8F][..], &two_bytes(code | 0x80)].concat()),
        false => spell_euc(code, working),
    }
}

pub(super) fn spell_euc_jp(ch: u32, _: &mut Shift, working: &mut Working) -> Spelled {
    Ok(first_found!(
        ascii(ch),
        jis_code(ch, working)?.and_then(|code| spell_euc_jis(code, working)),
        spell_kana(ch, &[0x8E], working),
        rare(&ROMAN, ch, true, working).map(|byte| vec![byte as u8]),
    ))
}

pub(super) fn read_euc_jp(bytes: &[u8], _: &mut Shift, working: &mut Working) -> Outcome<Lookahead> {
    Ok(match *bytes {
        [0x8E, byte, ..] => {
            if KANA_BYTES.contains(&byte) {
                read_kana(&bytes[..2], working)
            } else {
                BAD
            }
        }
        [0x8F, high, low, ..] => {
            read_euc(Table::Jis0212Decode, high, low, working)?.map_or(BAD, |ch| Lookahead::Char { ch, len: 3 })
        }
        [0x8F, ..] => CUT,
        _ => pair(bytes, |high, low| {
            Ok(first_found!(
                wide_backslash([high ^ 0x80, low ^ 0x80], working),
                read_euc(Table::Jis0208Decode, high, low, working)?
            ))
        })?,
    })
}
