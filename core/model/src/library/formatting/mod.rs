//! `format`, the fields of f-strings, `str.format` and `%`.
//!
//! A field's characters are worked out in one step. In Python 3 every string that they pass through is traced.

mod cursor;
mod fields;
mod layout;
mod markup;
mod output;
pub(super) mod percent;
mod python2;
mod rendering;
mod spec;
mod template;
mod values;

pub(super) use fields::{format as format_fields, format_map};
pub(super) use python2::format_fields as old_format_fields;

use super::protocol;
use crate::Reason;
use crate::heap::ExceptionClass::{TypeError, ValueError};
use crate::heap::{Machine, Outcome, error, refusal};
use crate::objects::{Str, concat, singletons};
use crate::target::{PYTHON2, PYTHON3};
use crate::trace::Function;
use crate::value::table::{Row, Rows, function, method};
use crate::value::{Arguments, Builtin, Method, Owned, Value};

pub(super) static FUNCTIONS: Rows<Builtin> =
    &[function("format", PYTHON3, format), function("format", PYTHON2, python2::format)];

/// That of strings and numbers.
pub(super) const OWN_FORMAT: Row<Method> = method("__format__", PYTHON3, |vm, own, arguments| {
    let [spec @ Value::Str(_)] = arguments.unnamed()? else { return Err(arguments.refused()) };
    rendering::built(vm, own, Some(spec))
});

/// That of `object`.
pub(super) const PLAIN_FORMAT: Row<Method> = method("__format__", PYTHON3, |vm, own, arguments| {
    let [Value::Str(spec)] = arguments.unnamed()? else { return Err(arguments.refused()) };
    rendering::plain(vm, own, spec.len(vm) == 0)
});

fn invalid<T>(message: &str) -> Outcome<T> {
    Err(error(ValueError, message))
}

fn mistyped<T>(message: &str) -> Outcome<T> {
    Err(error(TypeError, message))
}

/// The code points or bytes of a string.
fn units(vm: &mut Machine, text: &Value) -> Outcome<Vec<u32>> {
    if let Value::Unready(_) = text {
        return Err(refusal(Reason::Unready, ""));
    }
    vm.spend(super::text::units(vm, text).len() * size_of::<u32>())?;
    Ok(super::text::units(vm, text).iter().collect())
}

/// For a message or a name, neither of which can hold a lone surrogate.
fn text_of(units: &[u32]) -> Outcome<String> {
    let text: Option<String> = units.iter().copied().map(char::from_u32).collect();
    text.ok_or_else(|| refusal(Reason::Arguments, "format()"))
}

/// What an object's `__bytes__` gives, if it has one.
pub(super) fn own_bytes(vm: &mut Machine, value: &Value) -> Outcome<Option<Vec<u8>>> {
    let Some(answer) = protocol::special(vm, value, "__bytes__", &[])? else { return Ok(None) };
    vm.using(answer, |vm, answer| match answer {
        Value::Bytes(bytes) => Ok(Some(bytes.read(vm).to_vec())),
        _ => Err(refusal(Reason::Arguments, "__bytes__")),
    })
}

fn format(vm: &mut Machine, arguments: &Arguments) -> Outcome<Owned> {
    let (value, spec) = match arguments.unnamed()? {
        [value] => (value, None),
        [value, spec @ Value::Str(_)] => (value, Some(spec)),
        [_, other] => return Err(arguments.mistyped(vm, 1, other)),
        _ => return Err(arguments.refused()),
    };
    vm.call(Function::BuiltinFormat, |vm| rendering::format(vm, value, spec))
}

/// A field of an f-string, or Python 2's backquotes. One with a conversion and a specification comes here for each.
pub(super) fn field(vm: &mut Machine, value: &Value, conversion: Option<char>, spec: Option<&Value>) -> Outcome<Owned> {
    match (value, conversion, spec) {
        _ if vm.profile.str_is_bytes => super::reprs::repr_of(vm, value).map(|text| Owned::of(vm, text)),
        (_, Some(conversion), _) => rendering::convert(vm, value, conversion).map(Owned::str),
        (Value::Str(_), None, None) => Ok(vm.share(value)),
        _ => rendering::format(vm, value, spec),
    }
}

/// An f-string uses no writer: its pieces are finished strings, which are joined.
pub(super) fn join_pieces(vm: &mut Machine, pieces: &[Value]) -> Outcome<Owned> {
    let nothing = Owned::str(vm.unseen(singletons::empty_str));
    let pieces: Vec<_> = pieces.iter().filter_map(Value::object).collect();
    let separator = nothing.object().expect("it is a string");
    let whole = vm.using(nothing, |vm, _| vm.call(Function::JoinArray, |vm| concat::join(vm, separator, &pieces)));
    whole.map(|whole| Owned::str(Str(whole)))
}
