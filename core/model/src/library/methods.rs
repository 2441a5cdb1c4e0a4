//! The methods of `str` and `bytes`, and the constructors that share their work.

use super::python2::methods as old;
use super::text_methods::Shortcut;
use super::{formatting, protocol, python2, reprs, text_methods, text_operators};
use crate::codecs;
use crate::codecs::registry::Direction;
use crate::heap::{ExceptionClass, Machine, Outcome, error};
use crate::objects::Bytes;
use crate::objects::strip::Ends;
use crate::objects::substring::Affix;
use crate::target::{ALL, PYTHON2, PYTHON3};
use crate::trace::Function::*;
use crate::value::table::{Row, Rows, function, method};
use crate::value::{Arguments, Builtin, Method, Owned, Type, Value};

pub(super) static TYPES: Rows<&Type> = &[
    Row::new("str", PYTHON3, &STR),
    Row::new("bytes", PYTHON3, &BYTES),
    Row::new("str", PYTHON2, &OLD_STR),
    Row::new("bytes", PYTHON2, &OLD_STR),
    Row::new("unicode", PYTHON2, &UNICODE),
];

const fn string_type(name: &'static str) -> Type {
    Type { repr: Some(reprs::append_quoted), hash: Some(text_operators::hash), ..Type::plain(name) }
}

pub(super) static STR: Type = Type { new: Some(new_str), methods: &[BOTH, OF_STR], ..string_type("str") };
pub(super) static BYTES: Type =
    Type { new: Some(new_bytes), methods: &[BOTH, OF_BYTES], functions: BYTES_CLASS, ..string_type("bytes") };
pub(super) static OLD_STR: Type =
    Type { new: Some(python2::builtins::new_str), methods: &[BOTH], ..string_type("str") };
pub(super) static UNICODE: Type =
    Type { new: Some(python2::builtins::new_unicode), methods: &[BOTH], ..string_type("unicode") };

static OF_STR: Rows<Method> =
    &[method("str.encode", PYTHON3, encode), method("str.format", PYTHON3, formatting::format)];

static OF_BYTES: Rows<Method> = &[method("bytes.decode", PYTHON3, decode), method("bytes.hex", PYTHON3, hex)];

static BYTES_CLASS: Rows<Builtin> = &[function("bytes.fromhex", PYTHON3, from_hex)];

/// What the two types share. In Python 2, where they are `unicode` and `str`, that is everything.
static BOTH: Rows<Method> = &[
    method("encode", PYTHON2, |vm, whole, arguments| old::convert(vm, whole, arguments, Direction::Encoding)),
    method("decode", PYTHON2, |vm, whole, arguments| old::convert(vm, whole, arguments, Direction::Decoding)),
    method("format", PYTHON2, python2::formatting::format),
    method("strip", PYTHON3, |vm, whole, arguments| text_methods::strip(vm, whole, arguments, Ends::Both)),
    method("strip", PYTHON2, |vm, whole, arguments| old::strip(vm, whole, arguments, Ends::Both)),
    method("lstrip", PYTHON3, |vm, whole, arguments| text_methods::strip(vm, whole, arguments, Ends::Left)),
    method("lstrip", PYTHON2, |vm, whole, arguments| old::strip(vm, whole, arguments, Ends::Left)),
    method("rstrip", PYTHON3, |vm, whole, arguments| text_methods::strip(vm, whole, arguments, Ends::Right)),
    method("rstrip", PYTHON2, |vm, whole, arguments| old::strip(vm, whole, arguments, Ends::Right)),
    method("removeprefix", PYTHON3, |vm, whole, arguments| text_methods::remove(vm, whole, arguments, Affix::Prefix)),
    method("removesuffix", PYTHON3, |vm, whole, arguments| text_methods::remove(vm, whole, arguments, Affix::Suffix)),
    method("join", PYTHON3, |vm, whole, arguments| text_methods::join(vm, whole, arguments, text_methods::join_alike)),
    method("join", PYTHON2, |vm, whole, arguments| text_methods::join(vm, whole, arguments, old::join)),
    method("replace", PYTHON3, |vm, whole, arguments| {
        text_methods::replace(vm, whole, arguments, Shortcut::SameReplacement)
    }),
    method("replace", PYTHON2, old::replace),
    method("split", PYTHON3, text_methods::split),
    method("split", PYTHON2, old::split),
    method("isspace", ALL, text_methods::is_space),
];

fn encode(vm: &mut Machine, text: &Value, arguments: &Arguments) -> Outcome<Owned> {
    let [encoding, errors] = arguments.bind(["encoding", "errors"])?;
    vm.calls(&[StrEncode, StrEncodeImpl], |vm| convert(vm, text, arguments, encoding, errors))
}

fn decode(vm: &mut Machine, bytes: &Value, arguments: &Arguments) -> Outcome<Owned> {
    let [encoding, errors] = arguments.bind(["encoding", "errors"])?;
    vm.calls(&[BytesDecode, BytesDecodeImpl], |vm| convert(vm, bytes, arguments, encoding, errors))
}

/// Encodes a `str`, or decodes a `bytes`.
fn convert(
    vm: &mut Machine,
    value: &Value,
    arguments: &Arguments,
    encoding: Option<&Value>,
    errors: Option<&Value>,
) -> Outcome<Owned> {
    let (encoding, errors) = (arguments.c_name(vm, encoding)?, arguments.c_name(vm, errors)?);
    match *value {
        Value::Str(text) => codecs::encode(vm, text, encoding.as_deref(), errors.as_deref()).map(Owned::bytes),
        Value::Bytes(bytes) => codecs::decode(vm, bytes, encoding.as_deref(), errors.as_deref()).map(Owned::str),
        _ => Err(arguments.refused()),
    }
}

/// The older argument parser looks for each remaining parameter among the keywords, with a string of its name.
fn look_for_keywords(vm: &mut Machine, arguments: &Arguments, parameters: [&str; 3]) -> Outcome<()> {
    let mut unmatched = if vm.profile.makes_keyword_strings { arguments.keywords.len() } else { 0 };
    for parameter in &parameters[arguments.positional().len()..] {
        if unmatched > 0 {
            let key = codecs::from_c_string(vm, parameter)?;
            vm.discard(key);
            unmatched -= arguments.keywords.iter().filter(|keyword| ***keyword == **parameter).count();
        }
    }
    Ok(())
}

pub(super) fn new_str(vm: &mut Machine, arguments: &Arguments) -> Outcome<Owned> {
    let parameters = ["object", "encoding", "errors"];
    let is_fast = arguments.keywords.is_empty() && vm.profile.has(StrVectorcall);
    match arguments.bind(parameters)? {
        [None, None, None] => vm.untraced("str()", |vm| Owned::from_text(vm, "")),
        [Some(value), None, None] => {
            vm.untraced("str()", |vm| reprs::to_str(vm, value).map(|text| Owned::of(vm, text)))
        }
        [Some(value @ Value::Bytes(_)), encoding, errors] => {
            vm.calls(if is_fast { &[StrVectorcall] } else { &[StrNew, StrNewImpl] }, |vm| {
                look_for_keywords(vm, arguments, parameters)?;
                convert(vm, value, arguments, encoding, errors)
            })
        }
        [Some(Value::Str(_)), encoding, errors] => {
            arguments.c_name(vm, encoding).and_then(|_| arguments.c_name(vm, errors))?;
            Err(error(ExceptionClass::TypeError, "decoding str is not supported"))
        }
        _ => Err(arguments.refused()),
    }
}

pub(super) fn new_bytes(vm: &mut Machine, arguments: &Arguments) -> Outcome<Owned> {
    let parameters = ["source", "encoding", "errors"];
    match arguments.bind(parameters)? {
        [Some(value @ Value::Str(_)), encoding @ Some(_), errors] => vm.calls(&[BytesNew, BytesNewImpl], |vm| {
            look_for_keywords(vm, arguments, parameters)?;
            convert(vm, value, arguments, encoding, errors)
        }),
        [Some(Value::Str(_)), None, None] => {
            Err(error(ExceptionClass::TypeError, "string argument without an encoding"))
        }
        [Some(value @ Value::Bytes(_)), None, None] => vm.untraced("bytes()", |vm| Ok(vm.share(value))),
        [source, None, None] => vm.untraced("bytes()", |vm| {
            let content = source.map_or(Ok(Vec::new()), |source| byte_values(vm, source, arguments))?;
            Bytes::from_slice(vm, &content).map(Owned::bytes)
        }),
        _ => Err(arguments.refused()),
    }
}

fn byte_values(vm: &mut Machine, source: &Value, arguments: &Arguments) -> Outcome<Vec<u8>> {
    if let Some(count) = source.int() {
        let count = u64::try_from(count).map_err(|_| error(ExceptionClass::ValueError, "negative count"))?;
        let count = count.try_into().unwrap_or(usize::MAX);
        return vm.afford(count).map(|()| vec![0; count]);
    }
    let byte = |item: &Owned| match item.int() {
        Some(value) => {
            u8::try_from(value).map_err(|_| error(ExceptionClass::ValueError, "bytes must be in range(0, 256)"))
        }
        None => Err(arguments.refused()),
    };
    let items = protocol::collect(vm, source)?;
    let content = items.iter().map(byte).collect();
    items.into_iter().for_each(|item| vm.release(item));
    content
}

fn hex(vm: &mut Machine, bytes: &Value, arguments: &Arguments) -> Outcome<Owned> {
    let (&Value::Bytes(bytes), [separator]) = (bytes, arguments.bind(["sep"])?) else {
        return Err(arguments.refused());
    };
    let separator = arguments.c_name(vm, separator).map_err(|_| arguments.refused())?;
    if separator.as_ref().is_some_and(|separator| separator.len() != 1) {
        return Err(arguments.refused());
    }
    vm.afford(bytes.len(vm) * 2)?;
    let mut text = String::new();
    for byte in bytes.read(vm) {
        text.push_str(separator.as_deref().filter(|_| !text.is_empty()).unwrap_or_default());
        text.extend([byte >> 4, byte & 0xF].into_iter().filter_map(|digit| char::from_digit(digit.into(), 16)));
    }
    vm.untraced("hex()", |vm| Owned::from_text(vm, &text))
}

fn from_hex(vm: &mut Machine, arguments: &Arguments) -> Outcome<Owned> {
    let [Value::Str(text)] = *arguments.unnamed()? else { return Err(arguments.refused()) };
    vm.spend(text.len(vm))?;
    let bad = |at: usize| {
        error(ExceptionClass::ValueError, &format!("non-hexadecimal number found in fromhex() arg at position {at}"))
    };
    if let Some(at) = text.chars(vm).position(|ch| ch > 0x7F) {
        return Err(bad(at));
    }
    let (digits, mut at, mut content) = (text.raw(vm), 0, Vec::new());
    let digit = |at: usize| match digits.get(at) {
        None if vm.profile.names_odd_hex_length => {
            Err(error(ExceptionClass::ValueError, "fromhex() arg must contain an even number of hexadecimal digits"))
        }
        byte => byte.and_then(|byte| char::from(*byte).to_digit(16)).ok_or_else(|| bad(at)),
    };
    while at < digits.len() {
        if matches!(digits[at], b' ' | b'\t'..=b'\r') {
            at += 1;
        } else {
            content.push((digit(at)? << 4 | digit(at + 1)?) as u8);
            at += 2;
        }
    }
    vm.untraced("bytes.fromhex()", |vm| Bytes::from_slice(vm, &content).map(Owned::bytes))
}
