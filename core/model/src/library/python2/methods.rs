//! The methods of Python 2's `str` and `unicode`. Given one of each, a method works on `unicode`.

use crate::codecs::python2::{coercion, mixing};
use crate::codecs::registry::{Direction, calls};
use crate::heap::{Addr, Machine, Outcome};
use crate::library::text_methods::{self, Shortcut};
use crate::objects::strip::Ends;
use crate::trace::Function::*;
use crate::trace::choices::ImplicitCause;
use crate::value::{Arguments, Owned, Value};

/// `encode` and `decode` have no short-cuts.
pub fn convert(vm: &mut Machine, whole: &Value, arguments: &Arguments, direction: Direction) -> Outcome<Owned> {
    let ([encoding, errors], Some(object)) = (arguments.bind(["encoding", "errors"])?, whole.object()) else {
        return Err(arguments.refused());
    };
    let frames = match (direction, vm.is_bytes(object)) {
        (Direction::Encoding, true) => [StringEncode, StringAsEncoded, EncodeText],
        (Direction::Encoding, false) => [StrEncode, UnicodeAsEncoded, EncodeText],
        (Direction::Decoding, true) => [StringDecode, StringAsDecoded, DecodeText],
        (Direction::Decoding, false) => [UnicodeDecode, UnicodeAsDecoded, DecodeText],
    };
    let name = arguments.c_name(vm, encoding)?.unwrap_or_else(|| vm.default_encoding());
    let errors = arguments.c_name(vm, errors)?;
    vm.calls(&frames, |vm| {
        let info = calls::without_shortcuts(vm, &name, direction)?;
        calls::convert(vm, info, direction, object, errors.as_deref()).map(|made| Owned::of(vm, made))
    })
}

/// Calls `method` once the object and its first `strings` arguments, any that are there, have one type.
fn with_one_type(
    vm: &mut Machine,
    whole: &Value,
    arguments: &Arguments,
    strings: usize,
    method: &dyn Fn(&mut Machine, &Value, &Arguments) -> Outcome<Owned>,
) -> Outcome<Owned> {
    let values = arguments.unnamed()?;
    let given = values.iter().take(strings).filter(|value| strings > 1 || !matches!(value, Value::None));
    let objects: Option<Vec<Addr>> = [whole].into_iter().chain(given).map(Value::object).collect();
    let objects = objects.ok_or_else(|| arguments.refused())?;
    if !coercion::are_mixed(vm, &objects) {
        return method(vm, whole, arguments);
    }
    coercion::with_unicode(vm, &objects, ImplicitCause::Method, &mut |vm, texts| {
        let all: Vec<Value> =
            texts.iter().map(|text| Value::of(vm, *text)).chain(values[texts.len() - 1..].iter().copied()).collect();
        method(vm, &all[0], &Arguments { values: &all[1..], ..*arguments })
    })
}

pub fn strip(vm: &mut Machine, whole: &Value, arguments: &Arguments, ends: Ends) -> Outcome<Owned> {
    if let [Value::Int(_) | Value::Bool(_) | Value::List(_) | Value::Tuple(_)] = arguments.unnamed()? {
        let choices = if let Value::Str(_) = whole { "unicode or str" } else { "str or unicode" };
        return Err(text_methods::wrong_type(vm, &format!("{} arg must be None, {choices}", ends.method())));
    }
    with_one_type(vm, whole, arguments, 1, &|vm, whole, arguments| text_methods::strip(vm, whole, arguments, ends))
}

pub fn replace(vm: &mut Machine, whole: &Value, arguments: &Arguments) -> Outcome<Owned> {
    with_one_type(vm, whole, arguments, 2, &|vm, whole, arguments| {
        text_methods::replace(vm, whole, arguments, Shortcut::EmptyWithLimit)
    })
}

pub fn split(vm: &mut Machine, whole: &Value, arguments: &Arguments) -> Outcome<Owned> {
    with_one_type(vm, whole, arguments, 1, &text_methods::split)
}

/// If all of it is `str`, it is joined as `bytes` are.
pub fn join(vm: &mut Machine, separator: Addr, items: &[Value]) -> Outcome<Addr> {
    let objects: Vec<Addr> = items.iter().map_while(Value::object).collect();
    let is_unicode = objects.iter().chain([&separator]).any(|object| !vm.is_bytes(*object));
    let wrong = items.get(objects.len());
    let complain = |vm: &mut Machine, item: &Value| {
        let (index, other) = (objects.len(), if is_unicode { " or Unicode" } else { "" });
        text_methods::wrong_type(vm, &format!("sequence item {index}: expected string{other}, {} found", item.class()))
    };
    if !is_unicode {
        return match wrong {
            Some(item) => Err(complain(vm, item)),
            None => text_methods::join_alike(vm, separator, items),
        };
    }
    let entry = if vm.is_bytes(separator) { BytesJoin } else { StrJoin };
    let whole = vm.call(entry, |vm| mixing::join(vm, separator, &objects, items.len()))?;
    let Some(item) = wrong else { return Ok(whole) };
    vm.discard(whole);
    Err(complain(vm, item))
}
