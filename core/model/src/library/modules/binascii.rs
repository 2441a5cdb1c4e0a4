//! The `binascii` module.

use super::making::{self, bytes_argument, bytes_result, only, type_error, value_error};
use crate::codecs::radix::{self, Rigour};
use crate::heap::{ExceptionClass, Machine, Outcome};
use crate::library::protocol;
use crate::target::{ALL, PYTHON2, PYTHON3};
use crate::value::table::{Row, function};
use crate::value::{Arguments, Module, Owned, Value};

pub(super) static BINASCII: Module = Module {
    name: "binascii",
    functions: &[
        function("binascii.hexlify", ALL, hexlify),
        function("binascii.b2a_hex", ALL, hexlify),
        function("binascii.unhexlify", ALL, unhexlify),
        function("binascii.a2b_hex", ALL, unhexlify),
        function("binascii.b2a_base64", ALL, to_base64),
        function("binascii.a2b_base64", ALL, from_base64),
        function("binascii.crc32", PYTHON3, |vm, arguments| crc32(vm, arguments, i64::from)),
        function("binascii.crc32", PYTHON2, |vm, arguments| crc32(vm, arguments, |sum| sum.cast_signed().into())),
    ],
    attributes: &[Row::new("Error", ALL, |_| Ok(Owned::adopt(Value::ExceptionClass(ExceptionClass::BinasciiError))))],
};

/// Digits to decode, which may be text. `wanted` is how the function says so.
pub(super) fn digits(vm: &mut Machine, arguments: &Arguments, value: &Value, wanted: &str) -> Outcome<Vec<u8>> {
    match *value {
        _ if vm.profile.coerces_text => bytes_argument(vm, arguments, value),
        Value::Str(text) if text.is_ascii(vm) => vm.spend(text.len(vm)).map(|()| text.raw(vm).to_vec()),
        Value::Str(_) => Err(value_error("string argument should contain only ASCII characters")),
        _ => making::buffer(vm, value)?
            .ok_or_else(|| type_error(&format!("argument should be {wanted}, not '{}'", vm.class_of(value)))),
    }
}

const WANTED: &str = "bytes, buffer or ASCII string";

fn hexlify(vm: &mut Machine, arguments: &Arguments) -> Outcome<Owned> {
    let (data, separator, group) = match arguments.bind(["data", "sep", "bytes_per_sep"])? {
        _ if vm.profile.coerces_text => (only(arguments)?, None, None),
        [Some(data), separator, group] => (data, separator, group),
        _ => return Err(arguments.refused()),
    };
    let content = bytes_argument(vm, arguments, data)?;
    let group = group.map_or(Some(1), Value::int).and_then(|group| i32::try_from(group).ok());
    let digits = match (separator.map(|separator| making::units(vm, separator)).transpose()?.as_deref(), group) {
        (None, Some(_)) | (Some([..0x80]), Some(0)) => radix::to_hex(&content),
        (Some(&[separator @ ..0x80]), Some(group)) => {
            let size = group.unsigned_abs() as usize;
            let groups: Vec<_> = match group < 0 {
                true => content.chunks(size).map(radix::to_hex).collect(),
                false => content.rchunks(size).rev().map(radix::to_hex).collect(),
            };
            groups.join(&(separator as u8))
        }
        _ => return Err(arguments.refused()),
    };
    bytes_result(vm, "binascii.hexlify()", &digits)
}

fn unhexlify(vm: &mut Machine, arguments: &Arguments) -> Outcome<Owned> {
    let digits = digits(vm, arguments, only(arguments)?, WANTED)?;
    bytes_result(vm, "binascii.unhexlify()", &radix::from_hex(vm.profile, &digits)?)
}

/// The data, and the one switch that may follow it as a keyword.
fn with_switch<'a>(
    vm: &mut Machine,
    arguments: &Arguments<'a>,
    switch: &str,
    has_it: bool,
) -> Outcome<(&'a Value, Option<bool>)> {
    match (arguments.positional(), arguments.bind(["", switch])?) {
        ([data], [_, None]) => Ok((data, None)),
        ([data], [_, Some(value @ (Value::Bool(_) | Value::Int(0 | 1)))]) if has_it => {
            Ok((data, Some(protocol::truth(vm, value)?)))
        }
        _ => Err(arguments.refused()),
    }
}

fn to_base64(vm: &mut Machine, arguments: &Arguments) -> Outcome<Owned> {
    let (data, newline) = with_switch(vm, arguments, "newline", !vm.profile.coerces_text)?;
    let mut digits = radix::to_base64(&bytes_argument(vm, arguments, data)?);
    digits.extend((newline != Some(false)).then_some(b'\n'));
    bytes_result(vm, "binascii.b2a_base64()", &digits)
}

fn from_base64(vm: &mut Machine, arguments: &Arguments) -> Outcome<Owned> {
    let (data, is_strict) = with_switch(vm, arguments, "strict_mode", vm.profile.modules.has_strict_base64)?;
    let rigour = if is_strict == Some(true) { Rigour::Strict } else { Rigour::Lenient };
    let content = radix::from_base64(vm.profile, &digits(vm, arguments, data, WANTED)?, rigour)?;
    bytes_result(vm, "binascii.a2b_base64()", &content)
}

fn crc32(vm: &mut Machine, arguments: &Arguments, as_number: fn(u32) -> i64) -> Outcome<Owned> {
    const POLYNOMIAL: u32 = 0xEDB8_8320;
    let [Some(data), start] = arguments.by_position()? else { return Err(arguments.refused()) };
    let start = start.map_or(Some(0), Value::int).ok_or_else(|| arguments.refused())?;
    let shift = |sum: u32, _| sum >> 1 ^ ((sum & 1) * POLYNOMIAL);
    let add = |sum: u32, byte: u8| (0..8).fold(sum ^ u32::from(byte), shift);
    let sum = !bytes_argument(vm, arguments, data)?.into_iter().fold(!(start as u32), add);
    vm.computed("binascii.crc32()", Owned::number(as_number(sum)))
}
