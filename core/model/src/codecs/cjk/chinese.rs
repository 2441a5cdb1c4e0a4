//! GB2312, GBK, GB18030 and HZ, from `Modules/cjkcodecs/_codecs_cn.c`; Big5 and cp950, from `_codecs_tw.c`.

use super::map::{
    character_of, code_of, first_found, read_euc, special, spell_euc, spell_extended, standard_only, two_bytes,
};
use super::{BAD, CUT, Shift, Spelled, ascii, pair};
use crate::codecs::mapping::Lookahead;
use crate::codecs::working::{Working, code_point};
use crate::heap::Outcome;
use crate::narration::hex;
use crate::target::Table;
use crate::target::table::hex_at;
use crate::trace::choices::Rule;

/// Where GBK departs from the GB2312 tables that it shares: a dash, a bar and a middle dot.
const GBK_SPECIALS: [(u32, u32); 3] = [(0x2014, 0xA1AA), (0x2015, 0xA844), (0x00B7, 0xA1A4)];
/// GB2312's middle dot, whose code GBK gives to U+00B7.
const KATAKANA_DOT: u32 = 0x30FB;
/// GB18030 numbers its four-byte codes, and this one is U+10000.
const FIRST_ASTRAL_CODE: u32 = 189_000;
const FOUR_BYTE_DIGITS: [(u32, u32); 4] = [(0x81, 126), (0x30, 10), (0x81, 126), (0x30, 10)];

pub(super) fn spell_gb2312(ch: u32, _: &mut Shift, working: &mut Working) -> Spelled {
    Ok(first_found!(ascii(ch), gb2312_code(ch, working)?.and_then(|code| spell_euc(code, working))))
}

pub(super) fn gb2312_code(ch: u32, working: &mut Working) -> Outcome<Option<u32>> {
    Ok(standard_only(code_of(Table::GbEncode, ch, working)?, working))
}

pub(super) fn read_gb2312(bytes: &[u8], _: &mut Shift, working: &mut Working) -> Outcome<Lookahead> {
    pair(bytes, |high, low| read_euc(Table::Gb2312Decode, high, low, working))
}

fn gbk_bytes(ch: u32, working: &mut Working) -> Spelled {
    if ch == KATAKANA_DOT {
        working.rule(Rule::Excluded, || vec![code_point(ch), "✗".to_owned()]);
        return Ok(None);
    }
    Ok(first_found!(
        special(&GBK_SPECIALS, ch, true, working).map(|code| two_bytes(code).to_vec()),
        code_of(Table::GbEncode, ch, working)?.and_then(|code| spell_extended(code, working)),
    ))
}

fn gbk_character(high: u8, low: u8, working: &mut Working) -> Outcome<Option<u32>> {
    Ok(first_found!(
        special(&GBK_SPECIALS.map(|(ch, code)| (code, ch)), u16::from_be_bytes([high, low]).into(), false, working),
        read_euc(Table::Gb2312Decode, high, low, working)?,
        character_of(Table::GbkDecode, high, low, working)?,
    ))
}

pub(super) fn spell_gbk(ch: u32, _: &mut Shift, working: &mut Working) -> Spelled {
    Ok(first_found!(ascii(ch), gbk_bytes(ch, working)?))
}

pub(super) fn read_gbk(bytes: &[u8], _: &mut Shift, working: &mut Working) -> Outcome<Lookahead> {
    pair(bytes, |high, low| gbk_character(high, low, working))
}

/// Runs of code points that take four bytes: the first, the last, and the first one's code number.
fn four_byte_ranges() -> Outcome<impl Iterator<Item = [u32; 3]>> {
    Ok(Table::Gb18030Ranges.rows()?.iter().map(|row| [0, 4, 8].map(|start| hex_at(row, start, 4).unwrap_or(0))))
}

pub(super) fn spell_gb18030(ch: u32, _: &mut Shift, working: &mut Working) -> Spelled {
    let number = if ch < 0x80 {
        return Ok(ascii(ch));
    } else if ch > 0xFFFF {
        Some(FIRST_ASTRAL_CODE + ch - 0x1_0000)
    } else if let Some(bytes) = gbk_bytes(ch, working)? {
        return Ok(Some(bytes));
    } else if let Some(code) = code_of(Table::Gb18030Encode, ch, working)? {
        return Ok(spell_extended(code, working));
    } else {
        four_byte_ranges()?
            .find(|[first, last, _]| (*first..=*last).contains(&ch))
            .map(|[first, _, base]| base + ch - first)
    };
    Ok(number.map(|number| {
        let (mut bytes, mut rest) = (vec![0; 4], number);
        for (byte, (zero, base)) in bytes.iter_mut().zip(FOUR_BYTE_DIGITS).rev() {
            (*byte, rest) = ((zero + rest % base) as u8, rest / base);
        }
        working.rule(Rule::FourBytes, || vec![code_point(ch), format!("№ {number}"), hex(&bytes)]);
        bytes
    }))
}

pub(super) fn read_gb18030(bytes: &[u8], _: &mut Shift, working: &mut Working) -> Outcome<Lookahead> {
    if !matches!(bytes, [0x80..=0xFF, b'0'..=b'9', ..]) {
        return pair(bytes, |high, low| {
            Ok(first_found!(
                gbk_character(high, low, working)?,
                character_of(Table::Gb18030Decode, high, low, working)?
            ))
        });
    }
    let Some(four) = bytes.first_chunk::<4>() else { return Ok(CUT) };
    let digit = |number: u32, (byte, (zero, base)): (&u8, (u32, u32))| {
        u32::from(*byte).checked_sub(zero).filter(|digit| *digit < base).map(|digit| number * base + digit)
    };
    let Some(number) = four.iter().zip(FOUR_BYTE_DIGITS).try_fold(0, digit) else { return Ok(BAD) };
    let ch = match number.checked_sub(FIRST_ASTRAL_CODE) {
        Some(offset) => Some(0x1_0000 + offset).filter(|ch| *ch <= 0x10_FFFF),
        None => four_byte_ranges()?
            .find_map(|[first, last, base]| Some(first + number.checked_sub(base)?).filter(|ch| *ch <= last)),
    };
    working.rule(Rule::FourBytes, || vec![hex(four), format!("№ {number}"), ch.map_or("✗".to_owned(), code_point)]);
    Ok(ch.map_or(BAD, |ch| Lookahead::Char { ch, len: 4 }))
}

/// HZ keeps to seven bits: `~{` and `~}` go around GB2312 codes, and `~~` is a tilde.
pub(super) fn spell_hz(ch: u32, Shift { is_shifted, .. }: &mut Shift, working: &mut Working) -> Spelled {
    let (wants_shift, body) = match ascii(ch) {
        Some(byte) => (false, byte.repeat(if ch == '~'.into() { 2 } else { 1 })),
        None if let Some(code) = gb2312_code(ch, working)? => (true, two_bytes(code).to_vec()),
        None => return Ok(None),
    };
    if std::mem::replace(is_shifted, wants_shift) == wants_shift {
        return Ok(Some(body));
    }
    let switch = if wants_shift { b"~{" } else { b"~}" };
    Ok(working.spell(Rule::Shift, || hex(&body), &[switch, &body[..]].concat()))
}

pub(super) fn end_hz(shift: &mut Shift) -> Vec<u8> {
    if std::mem::take(&mut shift.is_shifted) { b"~}".to_vec() } else { Vec::new() }
}

pub(super) fn read_hz(bytes: &[u8], Shift { is_shifted, .. }: &mut Shift, working: &mut Working) -> Outcome<Lookahead> {
    Ok(match (bytes, *is_shifted) {
        ([b'~'], _) | ([..0x80], true) => CUT,
        ([b'~', b'~', ..], false) => Lookahead::Char { ch: '~'.into(), len: 2 },
        ([b'~', mark @ (b'{' | b'\n'), ..], false) | ([b'~', mark @ b'}', ..], true) => {
            *is_shifted = *mark == b'{';
            working
                .rule(Rule::Shift, || vec![hex(&bytes[..2]), if *is_shifted { "GB2312" } else { "ASCII" }.to_owned()]);
            Lookahead::Shift { len: 2 }
        }
        ([b'~' | 0x80.., ..] | [], _) => BAD,
        ([byte, ..], false) => Lookahead::Char { ch: (*byte).into(), len: 1 },
        ([high, low, ..], true) => {
            character_of(Table::Gb2312Decode, *high, *low, working)?.map_or(BAD, |ch| Lookahead::Char { ch, len: 2 })
        }
    })
}

pub(super) fn spell_big5(ch: u32, _: &mut Shift, working: &mut Working) -> Spelled {
    Ok(first_found!(ascii(ch), code_of(Table::Big5Encode, ch, working)?.map(|code| two_bytes(code).to_vec())))
}

pub(super) fn read_big5(bytes: &[u8], _: &mut Shift, working: &mut Working) -> Outcome<Lookahead> {
    pair(bytes, |high, low| character_of(Table::Big5Decode, high, low, working))
}

pub(super) fn spell_cp950(ch: u32, shift: &mut Shift, working: &mut Working) -> Spelled {
    if !(0x80..=0xFFFF).contains(&ch) {
        return spell_big5(ch, shift, working);
    }
    Ok(first_found!(
        code_of(Table::Cp950Encode, ch, working)?.map(|code| two_bytes(code).to_vec()),
        spell_big5(ch, shift, working)?
    ))
}

pub(super) fn read_cp950(bytes: &[u8], _: &mut Shift, working: &mut Working) -> Outcome<Lookahead> {
    pair(bytes, |high, low| {
        Ok(first_found!(
            character_of(Table::Cp950Decode, high, low, working)?,
            character_of(Table::Big5Decode, high, low, working)?
        ))
    })
}
