//! The `base64` module: its base 64, 32 and 16.

use data_encoding::{BASE32, HEXUPPER};

use super::binascii;
use super::making::{self, bytes_argument, bytes_result, given, type_error};
use crate::codecs::radix::{self, Rigour};
use crate::heap::{ExceptionClass, Machine, Outcome, Stop};
use crate::library::protocol;
use crate::target::{ALL, PYTHON2, PYTHON3};
use crate::value::table::function;
use crate::value::{Arguments, Module, Owned, Value};

/// The last two digits.
type Extras = [u8; 2];

const STANDARD: Extras = *b"+/";
const URL_SAFE: Extras = *b"-_";

pub(super) static BASE64: Module = Module {
    name: "base64",
    functions: &[
        function("base64.b64encode", ALL, encode),
        function("base64.standard_b64encode", ALL, |vm, call| encode_with(vm, call, sole(call)?, STANDARD)),
        function("base64.urlsafe_b64encode", ALL, |vm, call| encode_with(vm, call, sole(call)?, URL_SAFE)),
        function("base64.b64decode", ALL, decode),
        function("base64.standard_b64decode", ALL, |vm, call| {
            decode_with(vm, call, sole(call)?, STANDARD, Rigour::Lenient)
        }),
        function("base64.urlsafe_b64decode", ALL, |vm, call| {
            let rigour = if vm.profile.modules.rewrites_binascii { Rigour::Unpadded } else { Rigour::Lenient };
            decode_with(vm, call, sole(call)?, URL_SAFE, rigour)
        }),
        function("base64.encodebytes", PYTHON3, encode_lines),
        function("base64.encodestring", PYTHON2, encode_lines),
        function("base64.decodebytes", PYTHON3, decode_lines),
        function("base64.decodestring", PYTHON2, decode_lines),
        function("base64.b32encode", ALL, encode32),
        function("base64.b32decode", ALL, decode32),
        function("base64.b16encode", ALL, |vm, call| {
            let digits = HEXUPPER.encode(&bytes_argument(vm, call, sole(call)?)?);
            bytes_result(vm, "base64.b16encode()", digits.as_bytes())
        }),
        function("base64.b16decode", ALL, decode16),
    ],
    attributes: &[],
};

fn sole<'a>(arguments: &Arguments<'a>) -> Outcome<&'a Value> {
    arguments.bind(["s"])?[0].ok_or_else(|| arguments.refused())
}

fn digits(vm: &mut Machine, arguments: &Arguments, value: &Value) -> Outcome<Vec<u8>> {
    binascii::digits(vm, arguments, value, "a bytes-like object or ASCII string")
}

/// The bytes of a value that is not text, for Python code that does more with it than pass it on.
fn bytes_only(vm: &mut Machine, value: &Value) -> Outcome<Option<Vec<u8>>> {
    if let Value::Str(_) = value { Ok(None) } else { making::buffer(vm, value) }
}

fn extras(vm: &mut Machine, arguments: &Arguments, value: Option<&Value>) -> Outcome<Extras> {
    let Some(value) = given(value) else { return Ok(STANDARD) };
    bytes_only(vm, value)?.and_then(|bytes| bytes.try_into().ok()).ok_or_else(|| arguments.refused())
}

fn swap(digits: &mut [u8], from: Extras, to: Extras) {
    digits.iter_mut().for_each(|digit| *digit = from.iter().rposition(|old| old == digit).map_or(*digit, |at| to[at]));
}

fn encode(vm: &mut Machine, arguments: &Arguments) -> Outcome<Owned> {
    let [Some(data), alternatives] = arguments.bind(["s", "altchars"])? else { return Err(arguments.refused()) };
    let extras = extras(vm, arguments, alternatives)?;
    encode_with(vm, arguments, data, extras)
}

fn encode_with(vm: &mut Machine, arguments: &Arguments, data: &Value, extras: Extras) -> Outcome<Owned> {
    let mut digits = radix::to_base64(&bytes_argument(vm, arguments, data)?);
    swap(&mut digits, STANDARD, extras);
    bytes_result(vm, "base64.b64encode()", &digits)
}

fn decode(vm: &mut Machine, arguments: &Arguments) -> Outcome<Owned> {
    let (data, alternatives, validates) = match arguments.bind(["s", "altchars", "validate"])? {
        [Some(data), alternatives, None] => (data, alternatives, false),
        [Some(data), alternatives, Some(flag)] if !vm.profile.coerces_text => {
            (data, alternatives, protocol::truth(vm, flag)?)
        }
        _ => return Err(arguments.refused()),
    };
    let extras = extras(vm, arguments, alternatives)?;
    decode_with(vm, arguments, data, extras, if validates { Rigour::Strict } else { Rigour::Lenient })
}

fn decode_with(vm: &mut Machine, call: &Arguments, data: &Value, extras: Extras, mut rigour: Rigour) -> Outcome<Owned> {
    if vm.profile.coerces_text && extras != STANDARD && !matches!(data, Value::Bytes(_)) {
        return Err(call.refused());
    }
    let mut digits = digits(vm, call, data)?;
    let is_stray = |digit: &u8| STANDARD.contains(digit) && !extras.contains(digit);
    // That would be a warning.
    if vm.profile.modules.rewrites_binascii && digits.iter().any(is_stray) {
        return Err(call.refused());
    }
    swap(&mut digits, extras, STANDARD);
    if rigour == Rigour::Strict && !vm.profile.modules.has_strict_base64 {
        let padding = &digits[digits.iter().take_while(|digit| radix::is_base64_digit(**digit)).count()..];
        if !b"==".starts_with(padding) {
            return Err(radix::complaint("Non-base64 digit found"));
        }
        rigour = Rigour::Lenient;
    }
    let content = radix::from_base64(vm.profile, &digits, rigour).map_err(|stop| match &*stop {
        Stop::Raised(raised) if raised.kind == ExceptionClass::BinasciiError => {
            radix::digit_error(vm.profile, &raised.message)
        }
        _ => stop,
    })?;
    bytes_result(vm, "base64.b64decode()", &content)
}

fn lines_argument(vm: &mut Machine, arguments: &Arguments) -> Outcome<Vec<u8>> {
    let data = sole(arguments)?;
    bytes_only(vm, data)?.ok_or_else(|| match vm.profile.coerces_text {
        true => arguments.refused(),
        false => type_error(&format!("expected bytes-like object, not {}", vm.class_of(data))),
    })
}

fn encode_lines(vm: &mut Machine, arguments: &Arguments) -> Outcome<Owned> {
    let digits = radix::to_base64_lines(&lines_argument(vm, arguments)?);
    bytes_result(vm, "base64.encodebytes()", &digits)
}

fn decode_lines(vm: &mut Machine, arguments: &Arguments) -> Outcome<Owned> {
    let content = radix::from_base64(vm.profile, &lines_argument(vm, arguments)?, Rigour::Lenient)?;
    bytes_result(vm, "base64.decodebytes()", &content)
}

fn encode32(vm: &mut Machine, arguments: &Arguments) -> Outcome<Owned> {
    let data = sole(arguments)?;
    let content = bytes_only(vm, data)?.ok_or_else(|| {
        let source = if vm.profile.modules.rewrites_binascii { "" } else { "memoryview: " };
        let message = format!("{source}a bytes-like object is required, not '{}'", vm.class_of(data));
        if vm.profile.coerces_text { arguments.refused() } else { type_error(&message) }
    })?;
    bytes_result(vm, "base64.b32encode()", BASE32.encode(&content).as_bytes())
}

/// The digits, in capitals if `casefold` is set.
fn folded(vm: &mut Machine, arguments: &Arguments) -> Outcome<Vec<u8>> {
    let [Some(data), casefold] = arguments.bind(["s", "casefold"])? else { return Err(arguments.refused()) };
    if vm.profile.coerces_text && !matches!(data, Value::Bytes(_)) {
        return Err(arguments.refused());
    }
    let digits = digits(vm, arguments, data)?;
    Ok(if arguments.flag(casefold)? { digits.to_ascii_uppercase() } else { digits })
}

fn decode32(vm: &mut Machine, arguments: &Arguments) -> Outcome<Owned> {
    let digits = folded(vm, arguments)?;
    let mut body = digits.iter().rev().skip_while(|digit| **digit == b'=');
    let is_foreign = body.any(|digit| !matches!(digit, b'A'..=b'Z' | b'2'..=b'7'));
    match BASE32.decode(&digits) {
        Ok(content) if !is_foreign => bytes_result(vm, "base64.b32decode()", &content),
        _ if vm.profile.modules.rewrites_binascii => Err(arguments.refused()),
        _ if !digits.len().is_multiple_of(8) => Err(radix::digit_error(vm.profile, "Incorrect padding")),
        _ if is_foreign => Err(radix::digit_error(vm.profile, "Non-base32 digit found")),
        _ => Err(arguments.refused()),
    }
}

fn decode16(vm: &mut Machine, arguments: &Arguments) -> Outcome<Owned> {
    let digits = folded(vm, arguments)?;
    let is_foreign = |digit: &u8| match vm.profile.modules.rewrites_binascii {
        true => matches!(digit, b'a'..=b'f'),
        false => !matches!(digit, b'0'..=b'9' | b'A'..=b'F'),
    };
    if digits.iter().any(is_foreign) {
        return Err(radix::digit_error(vm.profile, "Non-base16 digit found"));
    }
    bytes_result(vm, "base64.b16decode()", &radix::from_hex(vm.profile, &digits)?)
}
