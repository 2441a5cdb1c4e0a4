//! `format`, the fields of f-strings, `str.format` and `%`. Each is one step.
//!
//! The characters are worked out first, in an [`Output`], which then decides which object they are.

mod cursor;
mod fields;
mod layout;
mod markup;
mod output;
pub(super) mod percent;
mod python2;
mod spec;
mod values;

pub(super) use fields::{format as format_fields, format_map};
use output::Output;
pub(super) use python2::format_fields as old_format_fields;

use super::protocol;
use crate::Reason;
use crate::heap::ExceptionClass::{TypeError, ValueError};
use crate::heap::{Machine, Outcome, error, refusal};
use crate::objects::{Str, concat, singletons};
use crate::target::{PYTHON2, PYTHON3};
use crate::value::arguments::check_name_length;
use crate::value::table::{Row, Rows, function, method};
use crate::value::{Arguments, Builtin, Method, Owned, Value};

pub(super) static FUNCTIONS: Rows<Builtin> =
    &[function("format", PYTHON3, format), function("format", PYTHON2, python2::format)];

/// That of strings and numbers.
pub(super) const OWN_FORMAT: Row<Method> = method("__format__", PYTHON3, |vm, own, arguments| {
    let [spec @ Value::Str(_)] = arguments.unnamed()? else { return Err(arguments.refused()) };
    formatted(vm, "__format__()", own, None, Some(spec))
});

/// That of `object`.
pub(super) const PLAIN_FORMAT: Row<Method> = method("__format__", PYTHON3, |vm, own, arguments| {
    let [Value::Str(spec)] = arguments.unnamed()? else { return Err(arguments.refused()) };
    if spec.len(vm) == 0 { formatted(vm, "__format__()", own, Some('s'), None) } else { values::takes_no_spec(vm, own) }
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
    match arguments.unnamed()? {
        [value] => formatted(vm, "format()", value, None, None),
        [value, spec @ Value::Str(_)] => formatted(vm, "format()", value, None, Some(spec)),
        [_, other] => Err(arguments.mistyped(vm, 1, other)),
        _ => Err(arguments.refused()),
    }
}

/// A field of an f-string, or Python 2's backquotes.
pub(super) fn field(vm: &mut Machine, value: &Value, conversion: Option<char>, spec: Option<&Value>) -> Outcome<Owned> {
    match vm.profile.str_is_bytes {
        true => super::reprs::repr_of(vm, value).map(|text| Owned::of(vm, text)),
        false => formatted(vm, "f'{…}'", value, conversion, spec),
    }
}

fn formatted(
    vm: &mut Machine,
    what: &'static str,
    value: &Value,
    conversion: Option<char>,
    spec: Option<&Value>,
) -> Outcome<Owned> {
    let spec = spec.map_or(Ok(Vec::new()), |spec| check_name_length(vm, spec).and_then(|()| units(vm, spec)))?;
    if let (Value::Str(_), None | Some('s'), []) = (value, conversion, &spec[..]) {
        return vm.untraced(what, |vm| Ok(vm.share(value)));
    }
    // With nothing to do, an integer goes straight to `str`.
    let conversion = conversion.or((spec.is_empty() && value.int().is_some()).then_some('s'));
    Output::build(vm, what, &mut |vm, out| {
        out.is_last = true;
        values::write(vm, out, value, conversion, &spec)
    })
}

pub(super) fn join_pieces(vm: &mut Machine, pieces: &[Value]) -> Outcome<Owned> {
    vm.untraced("f'…'", |vm| {
        let (nothing, pieces) =
            (singletons::empty_str(vm).0, pieces.iter().filter_map(Value::object).collect::<Vec<_>>());
        let whole = concat::join(vm, nothing, &pieces)?;
        vm.decref(nothing);
        Ok(Owned::str(Str(whole)))
    })
}
