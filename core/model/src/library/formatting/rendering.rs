//! One value and its specification, in Python 3: which strings are made on the way to the writer.
//!
//! Models `PyObject_Format`, `render_field`, and the `_Py…_FormatAdvancedWriter` functions of `str`, `int` and `float`.

use super::output::{with_text, write_ascii, write_integer, write_laid_out, write_whole};
use super::template::Template;
use super::values::{self, Route};
use super::{mistyped, units};
use crate::heap::{Machine, Outcome};
use crate::library::{classes, numbers, protocol, reprs};
use crate::objects::writer::Writer;
use crate::objects::{Str, numerals, singletons, units::from_ordinal};
use crate::trace::{Event, Function};
use crate::value::arguments::check_name_length;
use crate::value::{Owned, Value};

/// `str(value)`, `repr(value)` or `ascii(value)`, by the function's first letter.
pub(super) fn convert(vm: &mut Machine, value: &Value, conversion: char) -> Outcome<Str> {
    match conversion {
        's' => reprs::to_str(vm, value).map(Str),
        'r' => reprs::repr_of(vm, value).map(Str),
        _ => reprs::ascii_of(vm, value),
    }
}

pub(super) fn is_plain_integer(value: &Value) -> bool {
    numbers::is_integer(value) && !matches!(value, Value::Bool(_))
}

/// `format(value, spec)`.
pub(super) fn format(vm: &mut Machine, value: &Value, spec: Option<&Value>) -> Outcome<Owned> {
    let is_empty = spec.is_none_or(|spec| spec.len(vm) == Some(0));
    vm.call(Function::ObjectFormat, |vm| match value {
        Value::Str(text) if is_empty => {
            let same = vm.share(value);
            vm.step(Event::FormatSame { block: vm.id(text.0) });
            Ok(same)
        }
        _ if is_empty && is_plain_integer(value) => convert(vm, value, 's').map(Owned::str),
        _ if matches!(value, Value::Str(_)) || numbers::is_number(value) => built(vm, value, spec),
        _ if let Some(answer) = own_format(vm, value, spec)? => vm.filling(answer, |vm, answer| match answer {
            Value::Str(_) => Ok(()),
            _ if vm.profile.numbers.names_method_with_class => {
                let [class, given] = [value, answer].map(|each| classes::path_of(vm, each));
                mistyped(&format!("{class}.__format__() must return a str, not {given}"))
            }
            _ => mistyped(&format!("__format__ must return a str, not {}", vm.class_of(answer))),
        }),
        _ => plain(vm, value, is_empty),
    })
}

/// The `__format__` of `object`.
pub(super) fn plain(vm: &mut Machine, value: &Value, is_spec_empty: bool) -> Outcome<Owned> {
    match value {
        _ if is_spec_empty || matches!(value, Value::Unready(_)) => convert(vm, value, 's').map(Owned::str),
        _ => mistyped(&format!("unsupported format string passed to {}.__format__", vm.class_of(value))),
    }
}

fn own_format(vm: &mut Machine, value: &Value, spec: Option<&Value>) -> Outcome<Option<Owned>> {
    let Value::Object(..) = value else { return Ok(None) };
    let spec = match spec {
        Some(spec) => vm.share(spec),
        None => Owned::str(vm.unseen(singletons::empty_str)),
    };
    vm.using(spec, |vm, spec| protocol::special(vm, value, "__format__", &[*spec]))
}

/// The `__format__` of a string or a number. Its writer allocates just what is asked for.
pub(super) fn built(vm: &mut Machine, value: &Value, spec: Option<&Value>) -> Outcome<Owned> {
    let spec = spec.map_or(Ok(Vec::new()), |spec| check_name_length(vm, spec).and_then(|()| units(vm, spec)))?;
    let method =
        if let Value::Str(_) = value { &[Function::StrFormatMethod, Function::StrFormatImpl][..] } else { &[] };
    vm.calls(method, |vm| Writer::build(vm, None, |vm, writer| write_own(vm, writer, value, &spec))).map(Owned::str)
}

/// A field of `str.format`, whose specification is a part of `source`.
pub(super) fn field(vm: &mut Machine, writer: Writer, value: &Value, source: Template, spec: &[u32]) -> Outcome<()> {
    vm.call(Function::RenderField, |vm| {
        if matches!(value, Value::Str(_) | Value::Float(_)) || is_plain_integer(value) {
            return write_own(vm, writer, value, spec);
        }
        let text = source.with_part(vm, spec, |vm, spec| {
            let text = format(vm, value, Some(spec))?;
            vm.filling(text, |vm, text| text.object().map_or(Ok(()), |text| write_whole(vm, writer, Str(text))))
        })?;
        vm.release(text);
        Ok(())
    })
}

fn write_own(vm: &mut Machine, writer: Writer, value: &Value, spec: &[u32]) -> Outcome<()> {
    match *value {
        Value::Str(text) if spec.is_empty() => vm.call(Function::FormatAdvanced, |vm| write_whole(vm, writer, text)),
        Value::Str(text) => {
            let padded = units(vm, value).and_then(|text| values::text(vm, &text, spec, "str"))?;
            vm.calls(&[Function::FormatAdvanced, Function::FormatString], |vm| match padded {
                Some(padded) => write_laid_out(vm, writer, &padded),
                None => write_whole(vm, writer, text),
            })
        }
        _ if !spec.is_empty() => write_number(vm, writer, value, spec),
        _ if is_plain_integer(value) => {
            reprs::converted(vm, value, 's').and_then(|digits| write_integer(vm, writer, 10, &digits))
        }
        _ => convert(vm, value, 's').and_then(|text| with_text(vm, text, |vm, text| write_whole(vm, writer, text))),
    }
}

fn write_number(vm: &mut Machine, writer: Writer, value: &Value, spec: &[u32]) -> Outcome<()> {
    let (units, route) = values::number(vm, value, spec)?;
    let is_float = matches!(route, Route::Float | Route::AfterFloat(_));
    vm.call(if is_float { Function::FormatFloat } else { Function::FormatLong }, |vm| {
        let bare = match route {
            Route::Integer(base) => return write_integer(vm, writer, base, &units),
            Route::Float => return write_ascii(vm, writer, &units),
            Route::AfterInteger(base, text) => numerals::of_integer(vm, base, &text),
            Route::AfterFloat(text) => numerals::from_ascii(vm, &text),
            Route::AfterCharacter(ch) => from_ordinal(vm, ch),
        }?;
        with_text(vm, bare, |vm, _| write_laid_out(vm, writer, &units))
    })
}
