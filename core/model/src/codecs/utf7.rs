//! UTF-7: ASCII as itself, and anything else as UTF-16 in base64, between `+` and `-`. So `é!` is `+AOk!`.
//!
//! Models the results of `PyUnicode_DecodeUTF7Stateful` and `_PyUnicode_EncodeUTF7` in `Objects/unicodeobject.c`.

use data_encoding::BASE64_NOPAD;

use super::decode_errors::{Recovery, Source};
use super::radix::BASE64_DIGITS as DIGITS;
use super::registry::Direction;
use super::{Descriptor, Errors, Stream, untraced};
use crate::heap::{Machine, Outcome};
use crate::limits::LOOK_UP_COST;
use crate::objects::{Bytes, Str};
use crate::target::unicode::{self, HIGH_SURROGATES};

pub(super) struct Utf7;

impl Descriptor for Utf7 {
    fn encode_text(&self, vm: &mut Machine, text: Str, _: Errors) -> Outcome<Bytes> {
        vm.spend(LOOK_UP_COST * text.len(vm))?;
        let content = encode(text.chars(vm));
        untraced::bytes(vm, "utf-7", &content)
    }

    fn decode_bytes(&self, vm: &mut Machine, mut source: Source, errors: Errors, stream: &mut Stream) -> Outcome<Str> {
        let mut chars = Vec::new();
        Recovery::during(vm, "utf7", errors, |vm, recovery| {
            while source.cursor < source.len {
                let (start, before) = (source.cursor, chars.len());
                let (len, ending) = read(source.rest(vm), vm.profile.modules.checks_utf7_shift, &mut chars);
                vm.spend(LOOK_UP_COST * len)?;
                match ending {
                    Ending::Open { .. } if stream.more_may_follow => {
                        chars.truncate(before);
                        break;
                    }
                    Ending::Closed | Ending::Open { is_whole: true } => source.cursor += len,
                    Ending::Open { .. } => {
                        let reason = "unterminated shift sequence";
                        untraced::recover(vm, recovery, &mut source, start..start + len, reason, &mut chars)?;
                    }
                    Ending::Bad(reason) => {
                        untraced::recover(vm, recovery, &mut source, start..start + len, reason, &mut chars)?;
                    }
                }
            }
            Ok(())
        })?;
        stream.consumed = source.cursor;
        untraced::text(vm, "utf-7", &chars)
    }

    fn has_python_frame(&self, direction: Direction) -> bool {
        direction == Direction::Decoding
    }
}

fn encode(chars: impl Iterator<Item = u32>) -> Vec<u8> {
    let (mut encoded, mut shifted) = (Vec::new(), Vec::new());
    let unshift = |encoded: &mut Vec<u8>, shifted: &mut Vec<u8>, next: u8| {
        if !shifted.is_empty() {
            encoded.push(b'+');
            encoded.extend(BASE64_NOPAD.encode(&std::mem::take(shifted)).bytes());
            encoded.extend((next == b'-' || DIGITS.contains(&next)).then_some(b'-'));
        }
    };
    for ch in chars {
        match u8::try_from(ch) {
            Ok(b'+') if shifted.is_empty() => encoded.extend(b"+-"),
            Ok(byte @ (b'\t' | b'\n' | b'\r' | b' '..=b'}')) if !matches!(byte, b'+' | b'\\') => {
                unshift(&mut encoded, &mut shifted, byte);
                encoded.push(byte);
            }
            _ => shifted.extend(unicode::utf16(ch).flat_map(u16::to_be_bytes)),
        }
    }
    unshift(&mut encoded, &mut shifted, b'-');
    encoded
}

enum Ending {
    Closed,
    /// The input ends inside a shift. It is whole if that is between two characters.
    Open {
        is_whole: bool,
    },
    Bad(&'static str),
}

/// Reads one byte, or one shift, and returns its length.
fn read(bytes: &[u8], checks_shift: bool, chars: &mut Vec<u32>) -> (usize, Ending) {
    match *bytes {
        [b'+', b'-', ..] => {
            chars.push(b'+'.into());
            (2, Ending::Closed)
        }
        [b'+', next, ..] if checks_shift && !DIGITS.contains(&next) => (2, Ending::Bad("ill-formed sequence")),
        [b'+', ..] => read_shift(bytes, chars),
        [byte @ ..0x80, ..] => {
            chars.push(byte.into());
            (1, Ending::Closed)
        }
        _ => (1, Ending::Bad("unexpected special character")),
    }
}

fn read_shift(bytes: &[u8], chars: &mut Vec<u32>) -> (usize, Ending) {
    let (mut len, mut bits, mut count, mut high) = (1, 0, 0, None);
    for digit in bytes[1..].iter().map_while(|byte| DIGITS.iter().position(|digit| digit == byte)) {
        (len, bits, count) = (len + 1, bits << 6 | digit as u32, count + 6);
        if count >= 16 {
            count -= 16;
            let unit = bits >> count;
            bits &= (1 << count) - 1;
            if let Some(ch) = high.and_then(|high| unicode::paired(high, unit)) {
                chars.push(ch);
                high = None;
                continue;
            }
            chars.extend(high.take());
            if HIGH_SURROGATES.contains(&unit) { high = Some(unit) } else { chars.push(unit) }
        }
    }
    match bytes.get(len) {
        None => (len, Ending::Open { is_whole: high.is_none() && count < 6 && bits == 0 }),
        Some(_) if count >= 6 => (len + 1, Ending::Bad("partial character in shift sequence")),
        Some(_) if bits != 0 => (len + 1, Ending::Bad("non-zero padding bits in shift sequence")),
        Some(&next) => {
            chars.extend(high.filter(|_| next.is_ascii() && next != b'+'));
            (len + usize::from(next == b'-'), Ending::Closed)
        }
    }
}
