//! Punycode, which spells any text in letters, digits and hyphens. Models `Lib/encodings/punycode.py`.
//!
//! Take `bücher`. Its ASCII comes first, and then a hyphen: `bcher-`. The rest says how to put `ü` back. Imagine trying
//! each code point from U+0080 on, in each of the six gaps: `ü` is 124 code points on and in gap 1, so that is try
//! number 124 × 6 + 1 = 745. In digits that say where they end, 745 is `kva`.

use std::ops::Range;

use super::decode_errors::Source;
use super::exception::{self, Subject};
use super::handlers::{self, Errors};
use super::registry::Direction;
use super::working::{Stretches, brief, code_point};
use super::{Descriptor, Stream, untraced};
use crate::Reason;
use crate::heap::{Addr, Exception, ExceptionClass, Machine, Outcome, Stop, error, refusal};
use crate::objects::string::MAX_UNICODE;
use crate::objects::{Bytes, Str};
use crate::trace::Function;
use crate::trace::choices::Idea;

const DIGITS: &[u8; 36] = b"abcdefghijklmnopqrstuvwxyz0123456789";
const BASE: u64 = DIGITS.len() as u64;
const FIRST_TRIED: u32 = 0x80;
/// With this bias, the first number is expected to take three digits.
const FIRST_BIAS: u64 = 72;

pub(super) struct Punycode;

/// A digit below its threshold is a number's last.
fn threshold(place: u64, bias: u64) -> u64 {
    (BASE * (place + 1)).saturating_sub(bias).clamp(1, 26)
}

/// Tunes the thresholds to the size of the last number, by the constants of RFC 3492.
fn adapted(number: u64, is_first: bool, length: usize) -> u64 {
    let mut expected = number / if is_first { 700 } else { 2 };
    expected += expected / length as u64;
    let mut bias = 0;
    while expected > 455 {
        (expected, bias) = (expected / (BASE - 1), bias + BASE);
    }
    bias + BASE * expected / (expected + 38)
}

fn digits(mut number: u64, bias: u64) -> Vec<u8> {
    let mut spelled = Vec::new();
    loop {
        let least = threshold(spelled.len() as u64, bias);
        if number < least {
            spelled.push(DIGITS[number as usize]);
            return spelled;
        }
        spelled.push(DIGITS[(least + (number - least) % (BASE - least)) as usize]);
        number = (number - least) / (BASE - least);
    }
}

/// Its steps mark the units `at` of the input.
pub(super) fn encode(vm: &mut Machine, chars: &[u32], at: &Range<usize>) -> Outcome<Vec<u8>> {
    vm.call(Function::PunycodeEncode, |vm| {
        let mut spelled: Vec<u8> = chars.iter().filter(|ch| **ch < FIRST_TRIED).map(|ch| *ch as u8).collect();
        let (basic, mut stretches) = (spelled.len(), Stretches::default());
        spelled.extend((basic > 0).then_some(b'-'));
        if basic > 0 {
            stretches.show(vm, at.clone(), |working| working.rule(Idea::Basic, || vec![brief(chars), brief(&spelled)]));
        }
        let (mut length, mut tried, mut tries, mut bias) = (basic, FIRST_TRIED, 0, FIRST_BIAS);
        while let Some(&next) = chars.iter().filter(|ch| **ch >= tried).min() {
            vm.spend(chars.len() * 2)?;
            tries += u64::from(next - tried) * (length as u64 + 1);
            for (gap, &ch) in chars.iter().filter(|ch| **ch <= next).enumerate() {
                if ch == next {
                    let number = digits(tries, bias);
                    stretches.show(vm, at.clone(), |working| {
                        working
                            .rule(Idea::Insertion, || vec![format!("{} [{gap}]", code_point(ch)), tries.to_string()]);
                        working.rule(Idea::Digits, || vec![tries.to_string(), brief(&number)]);
                    });
                    spelled.extend(number);
                    (bias, tries, length) = (adapted(tries, length == basic, length + 1), 0, length + 1);
                } else {
                    tries += 1;
                }
            }
            (tried, tries) = (next + 1, tries + 1);
        }
        Ok(spelled)
    })
}

/// What is wrong with some Punycode, and where.
pub(super) enum Flaw {
    NotAscii(usize),
    Cut(usize),
    NotDigit(usize, u8),
    /// The place means little: it is worked out from the number, and not from where that stands.
    TooLarge(usize, u64),
}

/// The number at `cursor`, which it moves past.
fn read_number(bytes: &[u8], cursor: &mut usize, bias: u64) -> Outcome<Result<u64, Flaw>> {
    let (mut number, mut weight, too_long) = (0_u64, 1_u64, || refusal(Reason::Arguments, "punycode"));
    for place in 0.. {
        let Some(byte) = bytes.get(*cursor) else { break };
        let Some(digit) = DIGITS.iter().position(|digit| *digit == byte.to_ascii_lowercase()) else {
            return Ok(Err(Flaw::NotDigit(*cursor, byte.to_ascii_uppercase())));
        };
        *cursor += 1;
        number += digit as u64 * weight;
        if (digit as u64) < threshold(place, bias) {
            return Ok(Ok(number));
        }
        weight =
            Some(weight * (BASE - threshold(place, bias))).filter(|weight| *weight < 1 << 52).ok_or_else(too_long)?;
    }
    Ok(Err(Flaw::Cut(*cursor)))
}

/// With any handler but `strict`, it gives what it has when it loses its place.
pub(super) fn decode(
    vm: &mut Machine,
    bytes: &[u8],
    errors: &str,
    at: &Range<usize>,
) -> Outcome<Result<Vec<u32>, Flaw>> {
    vm.call(Function::PunycodeDecode, |vm| {
        let (first, is_strict) =
            (bytes.iter().rposition(|byte| *byte == b'-').map_or(0, |at| at + 1), errors == "strict");
        let (basic, mut stretches) = (&bytes[..first.saturating_sub(1)], Stretches::default());
        if let Some(index) = basic.iter().position(|byte| !byte.is_ascii()).filter(|_| is_strict) {
            return Ok(Err(Flaw::NotAscii(index)));
        }
        // The earlier releases first make text of the digits, whatever the handler.
        match bytes[first..].iter().position(|byte| !byte.is_ascii()).filter(|_| !vm.profile.places_idna_errors) {
            Some(_) if vm.profile.str_is_bytes => return Err(refusal(Reason::Arguments, "punycode")),
            Some(index) => return Ok(Err(Flaw::NotAscii(first + index))),
            None => {}
        }
        let kept = basic.iter().filter(|byte| byte.is_ascii() || errors == "replace");
        let mut chars: Vec<u32> = kept.map(|byte| if byte.is_ascii() { (*byte).into() } else { 0xFFFD }).collect();
        if first > 0 {
            stretches.show(vm, at.clone(), |working| working.rule(Idea::Basic, || vec![brief(bytes), brief(&chars)]));
        }
        let (mut cursor, mut ch, mut gap, mut bias) = (first, u64::from(FIRST_TRIED), 0, FIRST_BIAS);
        while cursor < bytes.len() {
            vm.spend(chars.len())?;
            let start = cursor;
            let tries = match read_number(bytes, &mut cursor, bias)? {
                Ok(tries) => tries,
                Err(flaw) => return Ok(if is_strict { Err(flaw) } else { Ok(chars) }),
            };
            let (gaps, reached) = (chars.len() as u64 + 1, gap + tries);
            (ch, gap) = (ch + reached / gaps, reached % gaps);
            if ch > MAX_UNICODE.into() && is_strict {
                let place = usize::try_from(reached).ok().filter(|place| *place < 1 << 30);
                return Ok(Err(Flaw::TooLarge(
                    first + place.ok_or_else(|| refusal(Reason::Arguments, "punycode"))? - 1,
                    ch,
                )));
            } else if ch > MAX_UNICODE.into() {
                ch = '?'.into();
            } else if ch > vm.profile.max_unicode().into() {
                return Err(refusal(Reason::Arguments, "punycode"));
            }
            stretches.show(vm, at.clone(), |working| {
                working.rule(Idea::Digits, || vec![brief(&bytes[start..cursor]), tries.to_string()]);
                working.rule(Idea::Insertion, || vec![tries.to_string(), format!("{} [{gap}]", code_point(ch as u32))]);
            });
            chars.insert(gap as usize, ch as u32);
            (gap, bias) = (gap + 1, adapted(tries, start == first, chars.len()));
        }
        Ok(Ok(chars))
    })
}

impl Flaw {
    /// The codec that is named, the place and the reason, as the releases that say where have them.
    pub fn placed(&self) -> (&'static str, Range<usize>, String) {
        let (codec, at, reason) = match *self {
            Self::NotAscii(at) => ("ascii", at, "ordinal not in range(128)".to_owned()),
            Self::Cut(at) => ("punycode", at, "incomplete punycode string".to_owned()),
            Self::NotDigit(at, byte) => ("punycode", at, format!("Invalid extended code point '{byte}'")),
            Self::TooLarge(at, ch) => ("punycode", at, format!("Invalid character U+{ch:x}")),
        };
        (codec, at..at + 1, reason)
    }

    /// The error of the earlier releases, about the `bytes` at `start`.
    pub fn older(&self, vm: &mut Machine, bytes: &[u8], start: Addr) -> Box<Stop> {
        let plain = |message: &str| Exception::new(ExceptionClass::UnicodeError, message);
        let quoting = |byte: u8| plain(&format!("Invalid extended code point '{}'", char::from(byte))).into();
        match *self {
            Self::Cut(_) => {
                let handled = (ExceptionClass::IndexError, "string index out of range".to_owned());
                let earlier = vm.profile.chains_exceptions.then_some(handled).into_iter().collect();
                Exception { earlier, ..plain("incomplete punicode string") }.into()
            }
            // Python 2 quotes the byte after it, even if there is none.
            Self::NotDigit(at, _) if vm.profile.str_is_bytes => match bytes.get(at + 1) {
                Some(next) => quoting(next.to_ascii_uppercase()),
                None => error(ExceptionClass::IndexError, "string index out of range"),
            },
            Self::NotDigit(_, byte) => quoting(byte),
            Self::TooLarge(..) => plain(&self.placed().2).into(),
            // It is about one side of the last hyphen.
            Self::NotAscii(at) => {
                let side = match bytes.iter().rposition(|byte| *byte == b'-') {
                    Some(hyphen) if at < hyphen => 0..hyphen,
                    hyphen => hyphen.map_or(0, |hyphen| hyphen + 1)..bytes.len(),
                };
                let (codec, at, reason) = Self::NotAscii(at - side.start).placed();
                exception::raise_about(
                    vm,
                    codec,
                    Subject::Bytes { start: start + side.start, len: side.len() },
                    at,
                    &reason,
                )
            }
        }
    }
}

/// The complaint about a handler that the codec does not take.
pub(super) fn unsupported(vm: &Machine, older: &str, errors: &str) -> Box<Stop> {
    let start = if vm.profile.places_idna_errors { "Unsupported error handling:" } else { older };
    error(ExceptionClass::UnicodeError, &format!("{start} {errors}"))
}

impl Descriptor for Punycode {
    fn encode_text(&self, vm: &mut Machine, text: Str, _: Errors) -> Outcome<Bytes> {
        let chars: Vec<u32> = text.chars(vm).collect();
        let spelled = encode(vm, &chars, &(0..chars.len()))?;
        untraced::bytes(vm, "punycode", &spelled).inspect(|made| vm.doubt_if_single(made.0))
    }

    fn decode_bytes(&self, vm: &mut Machine, source: Source, errors: Errors, _: &mut Stream) -> Outcome<Str> {
        let (bytes, errors) = (source.rest(vm).to_vec(), handlers::name(errors));
        if !matches!(errors, "strict" | "replace" | "ignore") {
            return Err(unsupported(vm, "Unsupported error handling", errors));
        }
        let flaw = match decode(vm, &bytes, errors, &(0..source.len))? {
            Ok(chars) => return untraced::text(vm, "punycode", &chars),
            Err(flaw) => flaw,
        };
        if !vm.profile.places_idna_errors {
            return Err(flaw.older(vm, &bytes, source.start));
        }
        let (codec, at, reason) = flaw.placed();
        Err(exception::raise_about(vm, codec, Subject::Bytes { start: source.start, len: source.len }, at, &reason))
    }

    fn decodes_alike(&self) -> bool {
        true
    }

    fn has_python_frame(&self, _: Direction) -> bool {
        true
    }
}
