//! The codecs that are not between text and bytes: `hex`, `base64`, `rot13`, and Python 2's `string_escape`.

use super::escapes::{self, Escape, Flavour};
use super::python2::coercion;
use super::radix::{self, Rigour};
use super::registry::Direction::{self, Decoding, Encoding};
use super::{Errors, handlers, untraced};
use crate::Reason;
use crate::heap::{Addr, ExceptionClass, Machine, Outcome, error, refusal};
use crate::limits::LOOK_UP_COST;
use crate::objects::{Bytes, Str};
use crate::trace::choices::ImplicitCause;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Transform {
    Hex,
    Base64,
    Rot13,
    StringEscape,
}

impl Transform {
    pub fn of_module(module: &str) -> Option<Self> {
        Some(match module {
            "hex_codec" => Self::Hex,
            "base64_codec" => Self::Base64,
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
        vm.spend(vm.size_of(input) * LOOK_UP_COST)?;
        let made = if self == Self::Rot13 {
            rotate(vm, name, direction, input)?
        } else {
            let input = self.bytes_of(vm, direction, input)?;
            let content = match (self, direction) {
                (Self::Hex, Encoding) => radix::to_hex(&input),
                (Self::Hex, Decoding) => radix::from_hex(vm.profile, &input)?,
                (Self::Base64, Encoding) => radix::to_base64_lines(&input),
                (Self::Base64, Decoding) => radix::from_base64(vm.profile, &input, Rigour::Lenient)?,
                (_, Encoding) => escape(&input),
                (_, Decoding) => unescape(vm, &input, errors)?.0,
            };
            untraced::bytes(vm, name, &content)?.0
        };
        vm.doubt_if_single(made);
        Ok(made)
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
            (_, Encoding) => mistyped("a bytes-like object is required, not 'str'"),
            _ if is_ascii => Ok(Str(input).raw(vm).to_vec()),
            _ => Err(error(ExceptionClass::ValueError, "string argument should contain only ASCII characters")),
        }
    }
}

/// In Python 2 it is a code page, and so between text and bytes like any other.
fn rotate(vm: &mut Machine, name: &'static str, direction: Direction, input: Addr) -> Outcome<Addr> {
    let turn = |unit: u32| match u8::try_from(unit).map(|byte| byte.to_ascii_lowercase()) {
        Ok(b'a'..=b'm') => unit + 13,
        Ok(b'n'..=b'z') => unit - 13,
        _ => unit,
    };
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
