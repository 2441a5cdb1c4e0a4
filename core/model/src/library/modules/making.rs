//! What the modules share: taking bytes from arguments, and making results whose inner work is not shown.

use crate::codecs::python2::coercion;
use crate::heap::{ExceptionClass, Machine, Outcome, Stop, error};
use crate::library::text;
use crate::objects::{Bytes, Str};
use crate::value::table::last_part;
use crate::value::{Arguments, Owned, Value};

pub(in crate::library) fn type_error(message: &str) -> Box<Stop> {
    error(ExceptionClass::TypeError, message)
}

pub(in crate::library) fn value_error(message: &str) -> Box<Stop> {
    error(ExceptionClass::ValueError, message)
}

pub(in crate::library) fn no_attribute(vm: &Machine, owner: &Value, name: &str) -> Box<Stop> {
    error(ExceptionClass::AttributeError, &format!("'{}' object has no attribute '{name}'", vm.class_of(owner)))
}

/// `value.__class__.__name__`
pub(in crate::library) fn class_name(vm: &Machine, value: &Value) -> String {
    last_part(vm.class_of(value)).to_owned()
}

/// For a method that CPython has, and whose absence would pass for an answer.
pub(in crate::library) fn refused(_: &mut Machine, _: &Value, arguments: &Arguments) -> Outcome<Owned> {
    Err(arguments.refused())
}

/// An optional argument for which `None` is as good as nothing.
pub(in crate::library) fn given(value: Option<&Value>) -> Option<&Value> {
    value.filter(|value| !matches!(value, Value::None))
}

pub(in crate::library) fn no_arguments(arguments: &Arguments) -> Outcome<()> {
    if arguments.values.is_empty() { Ok(()) } else { Err(arguments.refused()) }
}

pub(in crate::library) fn only<'a>(arguments: &Arguments<'a>) -> Outcome<&'a Value> {
    if let [value] = arguments.unnamed()? { Ok(value) } else { Err(arguments.refused()) }
}

/// The bytes that C code gets from a value, if it has any. Python 2 encodes text to get some.
pub(in crate::library) fn buffer(vm: &mut Machine, value: &Value) -> Outcome<Option<Vec<u8>>> {
    let content = match *value {
        Value::Str(text) if vm.profile.coerces_text => Some(coercion::default_encoded(vm, text)?.read(vm).to_vec()),
        _ => text::bytes_like(vm, value).map(<[u8]>::to_vec),
    };
    vm.spend(content.as_ref().map_or(0, Vec::len)).map(|()| content)
}

/// The same, for an argument that must have some.
pub(in crate::library) fn bytes_argument(vm: &mut Machine, arguments: &Arguments, value: &Value) -> Outcome<Vec<u8>> {
    buffer(vm, value)?.ok_or_else(|| match vm.profile.coerces_text {
        true => arguments.refused(),
        false => type_error(&format!("a bytes-like object is required, not '{}'", vm.class_of(value))),
    })
}

pub(in crate::library) fn units(vm: &mut Machine, value: &Value) -> Outcome<Vec<u32>> {
    let units: Vec<u32> = value.object().map_or_else(Vec::new, |object| vm.units(object).collect());
    vm.spend(units.len()).map(|()| units)
}

pub(in crate::library) fn widened(bytes: &[u8]) -> Vec<u32> {
    bytes.iter().copied().map(u32::from).collect()
}

/// Its effects belong to the next step.
pub(in crate::library) fn bytes(vm: &mut Machine, content: &[u8]) -> Outcome<Owned> {
    let made = vm.silently(|vm| Bytes::from_slice(vm, content))?;
    vm.doubt_if_single(made.0);
    Ok(Owned::bytes(made))
}

/// Text if `is_text`, and otherwise bytes.
pub(in crate::library) fn string(vm: &mut Machine, units: &[u32], is_text: bool) -> Outcome<Owned> {
    if !is_text {
        return bytes(vm, &vm.memory.pack(units, 1));
    }
    let made = vm.silently(|vm| Str::from_chars(vm, units))?;
    vm.doubt_if_single(made.0);
    Ok(Owned::str(made))
}

/// Of the type that the release calls `str`.
pub(in crate::library) fn native(vm: &mut Machine, text: &[u8]) -> Outcome<Owned> {
    string(vm, &widened(text), !vm.profile.str_is_bytes)
}

/// Marks a string as one that CPython may have had already.
pub(in crate::library) fn doubted(vm: &mut Machine, made: Owned) -> Owned {
    made.object().filter(|_| made.len(vm) > Some(0)).into_iter().for_each(|object| vm.doubt(object));
    made
}

/// A name that an object keeps, such as its encoding.
pub(in crate::library) fn attribute(vm: &mut Machine, text: &str) -> Outcome<Owned> {
    let made = vm.untraced("getattr()", |vm| Owned::from_text(vm, text))?;
    Ok(doubted(vm, made))
}

pub(in crate::library) fn bytes_result(vm: &mut Machine, what: &'static str, content: &[u8]) -> Outcome<Owned> {
    vm.untraced(what, |vm| bytes(vm, content))
}

/// Its content, once the reference to it is dropped.
pub(in crate::library) fn taken(vm: &mut Machine, bytes: Bytes) -> Vec<u8> {
    let content = bytes.read(vm).to_vec();
    vm.discard(bytes.0);
    content
}

/// A list with the spare room of one that has got its items one at a time.
pub(in crate::library) fn grown_list(vm: &mut Machine, items: Vec<Owned>) -> Outcome<Owned> {
    let list = Owned::list(vm, Vec::new())?;
    items.into_iter().try_for_each(|item| list.sequence().map_or(Ok(()), |list| list.push(vm, item)))?;
    Ok(list)
}

pub(in crate::library) fn pair(vm: &mut Machine, made: Owned, number: usize) -> Outcome<Owned> {
    Owned::tuple(vm, vec![made, Owned::number(number as i64)])
}
