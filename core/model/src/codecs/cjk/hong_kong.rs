//! Big5 with Hong Kong's supplement, from `Modules/cjkcodecs/_codecs_hk.c`.

use super::combinations::{HKSCS, LOOK_AHEAD};
use super::map::{astral_code_of, character_of, code_of, in_second_plane, two_bytes};
use super::{BAD, CUT, Shift, Spelled, ascii};
use crate::codecs::mapping::Lookahead;
use crate::codecs::working::Working;
use crate::heap::Outcome;
use crate::objects::string::MAX_UNICODE;
use crate::target::Table;
use crate::target::table::hex_at;

pub(super) fn spell(ch: u32, _: &mut Shift, working: &mut Working) -> Spelled {
    let code = match ch {
        ..0x80 => return Ok(ascii(ch)),
        0x80..0x1_0000 => match code_of(Table::HkscsEncode, ch, working)? {
            Some(LOOK_AHEAD) => HKSCS.code(ch, working)?,
            None => code_of(Table::Big5Encode, ch, working)?,
            code => code,
        },
        0x1_0000..=MAX_UNICODE => astral_code_of(Table::HkscsAstralEncode, ch, working)?,
        _ => HKSCS.code(ch, working)?,
    };
    Ok(code.map(|code| two_bytes(code).to_vec()))
}

fn is_astral(high: u8, low: u8) -> Outcome<bool> {
    let row = Table::HkscsAstralCodes.rows()?[usize::from(high)];
    Ok(hex_at(row, usize::from(low / 4), 1).is_some_and(|bits| bits & 8 >> (low % 4) != 0))
}

pub(super) fn read(bytes: &[u8], _: &mut Shift, working: &mut Working) -> Outcome<Lookahead> {
    let code @ [high, low] = match *bytes {
        [byte @ ..0x80, ..] => return Ok(Lookahead::Char { ch: byte.into(), len: 1 }),
        [high, low, ..] => [high, low],
        _ => return Ok(CUT),
    };
    // Here the supplement overrules what other makers had put in Big5's gaps.
    let is_overruled = ([0xC6, 0xA1]..[0xC9, 0]).contains(&code);
    if !is_overruled && let Some(ch) = character_of(Table::Big5Decode, high, low, working)? {
        return Ok(Lookahead::Char { ch, len: 2 });
    }
    Ok(match character_of(Table::HkscsDecode, high, low, working)? {
        Some(rest) if is_astral(high, low)? => Lookahead::Char { ch: in_second_plane(rest, working), len: 2 },
        Some(ch) => Lookahead::Char { ch, len: 2 },
        None => HKSCS.read(code, working)?.unwrap_or(BAD),
    })
}
