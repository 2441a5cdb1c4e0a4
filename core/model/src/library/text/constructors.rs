//! Calling `str`, `bytes` and `unicode`.

use super::converting::Names;
use super::kind::{Kind, as_it_is, bytes_like, reserve, units};
use super::operands::{not_a_string, wrong_type};
use crate::codecs::{self, python2::coercion};
use crate::heap::{ExceptionClass, Machine, Outcome, Stop, error};
use crate::library::containers::writing;
use crate::library::parameters::{index_sized, saturated, whole_number};
use crate::library::{classes, protocol, reprs};
use crate::objects::Bytes;
use crate::target::{PYTHON3, since};
use crate::trace::Function::*;
use crate::trace::choices::ImplicitCause;
use crate::value::{Arguments, Owned, Value};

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

fn plain_str(vm: &mut Machine, value: Option<&Value>) -> Outcome<Owned> {
    match value {
        None => vm.untraced("str()", |vm| Owned::from_text(vm, "")),
        Some(value) if writing::is_written(vm, value) => reprs::told_repr(vm, value).map(|text| Owned::of(vm, text)),
        Some(value @ Value::Str(_)) if vm.profile.formats_with_writer => as_it_is(vm, "str()", value),
        Some(value @ (Value::None | Value::Bool(_) | Value::Bytes(_))) if vm.profile.formats_with_writer => {
            reprs::to_str(vm, value).map(|text| Owned::of(vm, text)).and_then(|text| vm.computed("str()", text))
        }
        Some(value @ (Value::Int(_) | Value::Float(_))) if vm.profile.formats_with_writer => {
            reprs::to_str(vm, value).map(|text| Owned::of(vm, text))
        }
        // An object's `__str__` may be the program's own, whose steps are shown.
        Some(value @ Value::Object(..)) => {
            reprs::to_str(vm, value).map(|text| Owned::of(vm, text)).and_then(|text| vm.computed("str()", text))
        }
        Some(value) => vm.untraced("str()", |vm| reprs::to_str(vm, value).map(|text| Owned::of(vm, text))),
    }
}

pub(super) fn new_str(vm: &mut Machine, arguments: &Arguments) -> Outcome<Owned> {
    let parameters = ["object", "encoding", "errors"];
    let (value, given) = match arguments.bind(parameters)? {
        [value, None, None] => return plain_str(vm, value),
        [value, encoding, errors] => (value, [encoding, errors]),
    };
    let is_fast = arguments.keywords.is_empty() && vm.profile.has(StrVectorcall);
    // The slower way to call it spells the type of `None` as the rest of the library does.
    if let Some(index) = given.iter().position(|name| !matches!(name, None | Some(Value::Str(_))))
        && matches!(given[index], Some(Value::None))
        && !is_fast
    {
        return Err(arguments.mistyped_as(vm, index + 1, "None"));
    }
    vm.calls(if is_fast { &[StrVectorcall] } else { &[StrNew, StrNewImpl] }, |vm| {
        look_for_keywords(vm, arguments, parameters)?;
        let names = Names::of(vm, arguments, 1, given)?;
        match value {
            None => plain_str(vm, None),
            Some(value) if bytes_like(vm, value).is_some() => names.convert(vm, value),
            Some(Value::Str(_)) => Err(error(ExceptionClass::TypeError, "decoding str is not supported")),
            Some(other) => {
                let message = format!("decoding to str: need a bytes-like object, {} found", vm.class_of(other));
                Err(wrong_type(vm, other, &message))
            }
        }
    })
}

pub(super) fn new_old_str(vm: &mut Machine, arguments: &Arguments) -> Outcome<Owned> {
    match arguments.bind(["object"])? {
        [Some(Value::Str(text))] => coercion::to_str(vm, *text, ImplicitCause::Str).map(Owned::bytes),
        [value] => plain_str(vm, value),
    }
}

pub(super) fn new_unicode(vm: &mut Machine, arguments: &Arguments) -> Outcome<Owned> {
    let [value, encoding, errors] = arguments.bind(["string", "encoding", "errors"])?;
    let names = Names::of(vm, arguments, 1, [encoding, errors])?;
    match (value, encoding.or(errors).is_some()) {
        (None, _) => vm.untraced("unicode()", |vm| Kind::Text.fresh(vm, &[])),
        (Some(value @ Value::Bytes(_)), true) => vm.call(OldUnicodeConstructor, |vm| names.convert(vm, value)),
        (Some(Value::Str(_)), true) => Err(error(ExceptionClass::TypeError, "decoding Unicode is not supported")),
        (Some(other), true) => Err(not_a_string(vm, Kind::Text, other)),
        (Some(value @ (Value::Str(_) | Value::Bytes(_))), false) => as_unicode(vm, value),
        (Some(value), false) => {
            let own = if classes::is_instance(value) { classes::instance::own_unicode(vm, value)? } else { None };
            let text = match own {
                Some(text) if text.object().is_some() => text,
                Some(other) => return vm.using(other, |_, _| Err(arguments.refused())),
                None => reprs::to_str(vm, value).map(|text| Owned::of(vm, text))?,
            };
            let is_plain = units(vm, &text).iter().all(|unit| unit < 0x80);
            vm.using(text, |vm, text| {
                if is_plain { vm.untraced("unicode()", |vm| as_unicode(vm, text)) } else { as_unicode(vm, text) }
            })
        }
    }
}

fn as_unicode(vm: &mut Machine, value: &Value) -> Outcome<Owned> {
    match value {
        Value::Str(_) => vm.untraced("unicode()", |vm| Ok(vm.share(value))),
        Value::Bytes(bytes) => vm
            .call(OldUnicodeConstructor, |vm| coercion::to_unicode(vm, bytes.0, ImplicitCause::Unicode))
            .map(Owned::str),
        _ => Err(not_a_string(vm, Kind::Text, value)),
    }
}

/// For `bytes` and `bytearray`, which take an encoding with text, and only with text.
pub(super) fn check_encoding(vm: &mut Machine, source: Option<&Value>, names: &Names) -> Outcome<()> {
    let message = match (source, &names.encoding, &names.errors, vm.profile.str_is_bytes) {
        (Some(Value::Str(_)), Some(_), ..) | (Some(Value::Bytes(_)), _, _, true) => return Ok(()),
        (Some(Value::Str(_)), None, _, false) => "string argument without an encoding",
        (Some(Value::Str(_)), None, _, true) => "unicode argument without an encoding",
        (_, None, None, _) => return Ok(()),
        (None, .., true) => "encoding or errors without sequence argument",
        (.., true) => "encoding or errors without a string argument",
        (_, Some(_), ..) => "encoding without a string argument",
        _ => "errors without a string argument",
    };
    Err(protocol::lacking(source.unwrap_or(&Value::None), message))
}

pub(super) fn new_bytes(vm: &mut Machine, arguments: &Arguments) -> Outcome<Owned> {
    let parameters = ["source", "encoding", "errors"];
    let (source, given) = match arguments.bind(parameters)? {
        [None, None, None] => return vm.untraced("bytes()", |vm| Kind::Bytes.fresh(vm, &[])),
        [Some(source), None, None] if !matches!(source, Value::Str(_)) => return bytes_of(vm, arguments, source),
        [source, encoding, errors] => (source, [encoding, errors]),
    };
    vm.calls(&[BytesNew, BytesNewImpl], |vm| {
        look_for_keywords(vm, arguments, parameters)?;
        let names = Names::of(vm, arguments, 1, given)?;
        check_encoding(vm, source, &names)?;
        names.convert(vm, source.unwrap_or(&Value::None))
    })
}

fn bytes_of(vm: &mut Machine, arguments: &Arguments, source: &Value) -> Outcome<Owned> {
    if let Value::Bytes(_) = source {
        return vm.untraced("bytes()", |vm| Ok(vm.share(source)));
    } else if let Some(made) = protocol::special(vm, source, "__bytes__", &[])? {
        if let Value::Bytes(_) = *made {
            return vm.computed("bytes()", made);
        }
        let class = vm.using(made, |vm, made| vm.class_of(made));
        let older = format!("__bytes__ returned non-bytes (type {class})");
        let newer = format!("{}.__bytes__() must return a bytes, not {class}", source.class());
        return Err(vm.complain(ExceptionClass::TypeError, &[(PYTHON3, &older), (since(3, 15), &newer)]));
    } else if let Some(content) = zeros_or_copy(vm, source)? {
        return make_bytes(vm, &content, vm.profile.public_bytes_writer && Kind::of(source).is_some());
    } else if !protocol::is_iterable(vm, source) {
        return Err(arguments.mistyped(vm, 0, source));
    }
    let content = each_byte(vm, source, |vm, item| {
        let number = whole_number(vm, item)?.ok_or_else(|| not_an_integer(vm, item))?;
        number.try_into().map_err(|_| error(ExceptionClass::ValueError, "bytes must be in range(0, 256)"))
    })?;
    make_bytes(vm, &content, vm.profile.public_bytes_writer || !matches!(source, Value::Tuple(_)))
}

/// Only what a writer finishes may be the singleton for one byte.
fn make_bytes(vm: &mut Machine, content: &[u8], uses_writer: bool) -> Outcome<Owned> {
    let make = if uses_writer { Bytes::from_slice } else { Bytes::fresh };
    vm.untraced("bytes()", |vm| make(vm, content).map(Owned::bytes))
}

pub(super) fn not_an_integer(vm: &mut Machine, value: &Value) -> Box<Stop> {
    wrong_type(vm, value, &format!("'{}' object cannot be interpreted as an integer", vm.class_of(value)))
}

/// The content that a count stands for, or that of something like bytes.
pub(super) fn zeros_or_copy(vm: &mut Machine, source: &Value) -> Outcome<Option<Vec<u8>>> {
    match index_sized(vm, source, ExceptionClass::OverflowError)? {
        Some(..0) => Err(error(ExceptionClass::ValueError, "negative count")),
        Some(count) => vm.afford(saturated(count)).map(|()| Some(vec![0; saturated(count)])),
        None => Ok(bytes_like(vm, source).map(<[u8]>::to_vec)),
    }
}

/// A byte for each item.
pub(super) fn each_byte(
    vm: &mut Machine,
    items: &Value,
    byte: fn(&mut Machine, &Value) -> Outcome<u8>,
) -> Outcome<Vec<u8>> {
    let mut content = Vec::new();
    protocol::each(vm, items, &mut |vm, item| {
        content.push(vm.using(item, byte)?);
        reserve(vm, 1)
    })?;
    Ok(content)
}
