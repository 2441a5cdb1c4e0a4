//! What Python 2's decoders make of the bytes at their cursor. They accept more than Python 3's, and blame more.

use crate::codecs::decode_errors::Fault;
use crate::codecs::escapes::{Escape, Flavour, escape};
use crate::codecs::mapping::Lookahead;
use crate::codecs::wide::Wide;
use crate::codecs::working::Working;
use crate::heap::Outcome;
use crate::target::Profile;
use crate::trace::choices::Flaw;
use crate::trace::utf8::{Sequence, is_continuation, sequence};

const CUT: Fault = Fault::new(Flaw::Cut, "unexpected end of data");

fn bad(flaw: Flaw, reason: &'static str, len: usize) -> Lookahead {
    Lookahead::Bad { fault: Fault::new(flaw, reason), len }
}

pub fn one_byte(byte: u8, is_ascii_only: bool) -> Lookahead {
    match is_ascii_only && !byte.is_ascii() {
        true => bad(Flaw::Ascii, "ordinal not in range(128)", 1),
        false => Lookahead::Char { ch: byte.into(), len: 1 },
    }
}

/// It counts the bytes that are left before it looks at them, and it takes surrogates.
pub fn utf8(bytes: &[u8], more_may_follow: bool) -> Lookahead {
    let len = bytes[0].leading_ones() as usize;
    let followers = bytes[1..].iter().take(len.saturating_sub(1)).take_while(|byte| is_continuation(**byte)).count();
    match (sequence(bytes), bytes) {
        (Sequence::Char { ch, len }, _) => Lookahead::Char { ch, len },
        (Sequence::BadStart, _) => bad(Flaw::Start, "invalid start byte", 1),
        _ if bytes.len() < len && more_may_follow => Lookahead::Cut(CUT),
        _ if bytes.len() < len => Lookahead::Bad { fault: CUT, len: 1 + followers },
        (_, &[0xED, second, third, ..]) if followers == 2 => {
            Lookahead::Char { ch: 0xD000 | u32::from(second & 0x3F) << 6 | u32::from(third & 0x3F), len }
        }
        _ => {
            let flaw = if followers + 1 == len { Flaw::Overlong } else { Flaw::Continuation };
            bad(flaw, "invalid continuation byte", 1 + followers.min(len - 2))
        }
    }
}

pub fn wide(wide: Wide, bytes: &[u8], working: &mut Working) -> Lookahead {
    match (wide.read(bytes, working), wide.unpack(bytes)) {
        (Lookahead::Bad { .. }, Some(ch @ 0xD800..0xE000)) if wide.unit == 4 => Lookahead::Char { ch, len: 4 },
        (Lookahead::Bad { .. }, _) if bytes.len() < 4 => Lookahead::Cut(CUT),
        (unit, _) => unit,
    }
}

/// `is_plain` says that this byte follows a backslash that began no escape.
pub fn escapes(profile: &Profile, flavour: Flavour, bytes: &[u8], is_plain: &mut bool) -> Outcome<Lookahead> {
    let itself = Lookahead::Char { ch: bytes[0].into(), len: 1 };
    if std::mem::take(is_plain) || bytes[0] != b'\\' {
        return Ok(itself);
    }
    Ok(match escape(profile, bytes, flavour)? {
        (Escape::Char(ch), len) => Lookahead::Char { ch, len },
        (Escape::Nothing, len) => Lookahead::Shift { len },
        (Escape::Unknown, _) => {
            *is_plain = true;
            itself
        }
        (_, 1) if flavour == Flavour::Raw => itself,
        (Escape::Broken(reason) | Escape::Cut(reason), len) => {
            let digits = if bytes[1..].starts_with(b"U") { 8 } else { 4 };
            let is_short = flavour == Flavour::Raw && len < 2 + digits;
            bad(Flaw::Escape, if is_short { "truncated \\uXXXX" } else { reason }, len)
        }
    })
}
