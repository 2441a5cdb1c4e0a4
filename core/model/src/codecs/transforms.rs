//! The codecs that are not between text and bytes: `hex`, `base64`, `quopri`, `uu`, `rot13`, and Python 2's
//! `string_escape`. Each shows its working for the first stretches of its input, and makes its result in one step.

use super::escapes::{self, Escape, Flavour};
use super::python2::coercion;
use super::quoted::{self, Pieces};
use super::radix::{self, Rigour};
use super::registry::Direction::{self, Decoding, Encoding};
use super::working::{Stretches, brief, brief_hex};
use super::{Errors, handlers, untraced};
use crate::Reason;
use crate::heap::{Addr, ExceptionClass, Machine, Outcome, error, refusal};
use crate::limits::{LOOK_UP_COST, ROUNDS_SHOWN};
use crate::objects::{Bytes, Str};
use crate::trace::Function::{self, *};
use crate::trace::choices::{Idea, ImplicitCause};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Transform {
    Hex,
    Base64,
    Quopri,
    Uu,
    Rot13,
    StringEscape,
}

impl Transform {
    pub fn of_module(module: &str) -> Option<Self> {
        Some(match module {
            "hex_codec" => Self::Hex,
            "base64_codec" => Self::Base64,
            "quopri_codec" => Self::Quopri,
            "uu_codec" => Self::Uu,
            "rot_13" => Self::Rot13,
            "string_escape" => Self::StringEscape,
            _ => return None,
        })
    }

    /// A new reference to what it makes of a string of either type. Steps and refusals call it `name`.
    pub fn apply(
        self,
        vm: &mut Machine,
        name: &'static str,
        direction: Direction,
        input: Addr,
        errors: Errors,
    ) -> Outcome<Addr> {
        if handlers::name(errors) != "strict" {
            return Err(refusal(Reason::Arguments, name));
        }
        vm.lose_count_of(input);
        vm.spend(vm.footprint(input) * LOOK_UP_COST * 2)?;
        let made = vm.reading(vm.as_input(input), |vm| {
            vm.call(self.function(direction), |vm| match self {
                Self::Rot13 => rotate(vm, name, direction, input),
                _ => {
                    let input = self.bytes_of(vm, direction, input)?;
                    let (content, pieces) = self.convert(vm, direction, &input)?;
                    self.show(vm, direction, &input, pieces);
                    untraced::bytes(vm, name, &content).map(|made| made.0)
                }
            })
        })?;
        vm.doubt_if_single(made);
        Ok(made)
    }

    fn function(self, direction: Direction) -> Function {
        let both = match self {
            Self::Hex => [HexEncode, HexDecode],
            Self::Base64 => [Base64Encode, Base64Decode],
            Self::Quopri => [QuopriEncode, QuopriDecode],
            Self::Uu => [UuEncode, UuDecode],
            Self::Rot13 => [Rot13Encode, Rot13Decode],
            Self::StringEscape => [EscapeEncode, EscapeDecode],
        };
        both[usize::from(direction == Decoding)]
    }

    /// The result, and how at least the first stretches of the input gave theirs.
    fn convert(self, vm: &Machine, direction: Direction, input: &[u8]) -> Outcome<(Vec<u8>, Pieces)> {
        let in_groups = |made: Vec<u8>, from: usize, to: usize| {
            // Past the first line, or anything that the decoder skips, the groups are out of step.
            let is_clean = |group: &&[u8]| {
                direction == Encoding || group.iter().all(|byte| *byte == b'=' || radix::is_base64_digit(*byte))
            };
            let pairs = input.chunks(from).take_while(is_clean).zip(made.chunks(to)).take(radix::BYTES_IN_LINE / 3);
            let pieces = pairs.map(|(group, result)| (group.len(), result.to_vec())).collect();
            (made, pieces)
        };
        let joined = |pieces: Pieces| (pieces.iter().flat_map(|(_, made)| made).copied().collect(), pieces);
        Ok(match (self, direction) {
            (Self::Hex, Encoding) => in_groups(radix::to_hex(input), 1, 2),
            (Self::Hex, Decoding) => in_groups(radix::from_hex(vm.profile, input)?, 2, 1),
            (Self::Base64, Encoding) => in_groups(radix::to_base64_lines(input), 3, 4),
            (Self::Base64, Decoding) => in_groups(radix::from_base64(vm.profile, input, Rigour::Lenient)?, 4, 3),
            (Self::Quopri, Encoding) => joined(quoted::to_printable(input)),
            (Self::Quopri, Decoding) => joined(quoted::from_printable(input)),
            (Self::Uu, Encoding) => joined(quoted::to_uu(input)),
            (Self::Uu, Decoding) => joined(quoted::from_uu(input)?),
            (_, Encoding) => {
                (escape(input), input.iter().take(ROUNDS_SHOWN).map(|byte| (1, escape(&[*byte]))).collect())
            }
            (_, Decoding) => (unescape(vm, input, None)?.0, first_escapes(vm, input)?),
        })
    }

    fn show(self, vm: &mut Machine, direction: Direction, input: &[u8], pieces: Pieces) {
        let idea = match self {
            Self::Hex => Idea::Nibbles,
            Self::Base64 | Self::Uu => Idea::SixBits,
            Self::Quopri => Idea::Quoted,
            Self::Rot13 | Self::StringEscape => Idea::Backslash,
        };
        let (mut stretches, mut start) = (Stretches::default(), 0);
        for (len, made) in pieces {
            let own = &input[start..start + len];
            if len > 0 && !made.is_empty() && own != made {
                stretches.show(vm, start..start + len, |working| {
                    working.rule(idea, || {
                        let (bytes, text) = if direction == Encoding { (own, &made[..]) } else { (&made[..], own) };
                        let bits = match idea {
                            Idea::Nibbles => Some(in_fields(bytes, 4)),
                            Idea::SixBits => Some(in_fields(bytes, 6)),
                            _ => None,
                        };
                        let mut values: Vec<_> =
                            [Some(brief_hex(bytes)), bits, Some(brief(text))].into_iter().flatten().collect();
                        if direction == Decoding {
                            values.reverse();
                        }
                        values
                    });
                });
            }
            start += len;
        }
    }

    fn bytes_of(self, vm: &mut Machine, direction: Direction, input: Addr) -> Outcome<Vec<u8>> {
        let is_ascii = vm.units(input).all(|unit| unit < 0x80);
        let mistyped = |message| Err(error(ExceptionClass::TypeError, message));
        match (self, direction) {
            _ if vm.is_bytes(input) => Ok(Bytes(input).read(vm).to_vec()),
            (Self::StringEscape, Encoding) => mistyped("escape_encode() argument 1 must be string, not unicode"),
            // It works on one slice of the text at a time.
            (Self::Base64, Encoding)
                if vm.profile.coerces_text && !is_ascii && Str(input).len(vm) > radix::BYTES_IN_LINE =>
            {
                Err(refusal(Reason::Arguments, "base64"))
            }
            _ if vm.profile.coerces_text => Ok(coercion::default_encoded(vm, Str(input))?.read(vm).to_vec()),
            (Self::Base64, _) => mistyped("expected bytes-like object, not str"),
            (Self::Quopri | Self::Uu, _) | (_, Encoding) => mistyped("a bytes-like object is required, not 'str'"),
            _ if is_ascii => Ok(Str(input).raw(vm).to_vec()),
            _ => Err(error(ExceptionClass::ValueError, "string argument should contain only ASCII characters")),
        }
    }
}

/// The bits of `bytes`, in fields of `width`. The last is filled up with zeros.
fn in_fields(bytes: &[u8], width: usize) -> String {
    let bits: Vec<char> =
        bytes.iter().flat_map(|byte| (0..8).rev().map(move |bit| char::from(b'0' + (byte >> bit & 1)))).collect();
    bits.chunks(width).map(|field| format!("{:0<width$}", String::from_iter(field))).collect::<Vec<_>>().join(" ")
}

fn first_escapes(vm: &Machine, input: &[u8]) -> Outcome<Pieces> {
    let (mut pieces, mut rest) = (Pieces::new(), input);
    while !rest.is_empty() && pieces.len() < ROUNDS_SHOWN {
        let len = if rest[0] == b'\\' { escapes::escape(vm.profile, rest, Flavour::Bytes)?.1 } else { 1 };
        pieces.push((len, unescape(vm, &rest[..len], None)?.0));
        rest = &rest[len..];
    }
    Ok(pieces)
}

/// In Python 2 it is a code page, and so between text and bytes like any other.
fn rotate(vm: &mut Machine, name: &'static str, direction: Direction, input: Addr) -> Outcome<Addr> {
    let turn = |unit: u32| match u8::try_from(unit).map(|byte| byte.to_ascii_lowercase()) {
        Ok(b'a'..=b'm') => unit + 13,
        Ok(b'n'..=b'z') => unit - 13,
        _ => unit,
    };
    let letters = vm.units(input).enumerate().take(ROUNDS_SHOWN).filter(|(_, unit)| turn(*unit) != *unit);
    let mut stretches = Stretches::default();
    for (index, unit) in letters.collect::<Vec<_>>() {
        stretches.show(vm, index..index + 1, |working| {
            working.rule(Idea::Rotate, || vec![brief(&[unit]), brief(&[turn(unit)])])
        });
    }
    let source = match (vm.profile.coerces_text, direction) {
        (true, Encoding) => {
            return coercion::with_unicode(vm, &[input], ImplicitCause::Encode, &mut |vm, text| {
                let mut page = |_: &mut Machine, ch: u32| Ok(u8::try_from(turn(ch)).ok().map(|byte| vec![byte]));
                Ok(untraced::encode_by(vm, name, Str(text[0]), None, &mut page)?.0)
            });
        }
        (true, Decoding) if !vm.is_bytes(input) => coercion::default_encoded(vm, Str(input))?.0,
        (false, _) if vm.is_bytes(input) => {
            let message = "descriptor 'translate' for 'str' objects doesn't apply to a 'bytes' object";
            return Err(error(ExceptionClass::TypeError, message));
        }
        _ => input,
    };
    let chars: Vec<u32> = vm.units(source).map(turn).collect();
    Ok(untraced::text(vm, name, &chars)?.0)
}

/// `codecs.escape_encode`
pub(crate) fn escape(bytes: &[u8]) -> Vec<u8> {
    bytes.iter().flat_map(|byte| byte.escape_ascii().skip(usize::from(*byte == b'"'))).collect()
}

/// `codecs.escape_decode`
pub(crate) fn unescape(vm: &Machine, bytes: &[u8], errors: Errors) -> Outcome<(Vec<u8>, escapes::Doubtful)> {
    let (mut content, mut doubtful, mut at) = (Vec::new(), None, 0);
    while let Some(&byte) = bytes.get(at) {
        let rest = &bytes[at..];
        let (escape, len) = match byte {
            b'\\' => escapes::escape(vm.profile, rest, Flavour::Bytes)?,
            _ => (Escape::Char(byte.into()), 1),
        };
        if escapes::is_doubtful(vm.profile, &escape, rest) {
            doubtful.get_or_insert_with(|| rest[1..len].iter().copied().map(char::from).collect());
        }
        match (escape, handlers::name(errors)) {
            (Escape::Char(value), _) => content.push(value as u8),
            (Escape::Unknown, _) => content.extend(&rest[..len]),
            _ if len == 1 => return Err(error(ExceptionClass::ValueError, "Trailing \\ in string")),
            (Escape::Nothing, _) | (_, "ignore") => {}
            (_, "replace") => content.push(b'?'),
            (_, "strict") => return Err(escapes::bad_hex(vm.profile, at)),
            (_, other) => {
                let other = &other[..other.floor_char_boundary(400)];
                let message = format!("decoding error; unknown error handling code: {other}");
                return Err(error(ExceptionClass::ValueError, &message));
            }
        }
        at += len;
    }
    Ok((content, doubtful))
}
