//! What `format` does when `str` meets `unicode`: a field is padded in its own type, and then takes the template's.

use super::fields::{Filler, Source};
use super::output::{fresh, with_temporary};
use super::{mistyped, units, values};
use crate::codecs::python2::coercion;
use crate::heap::{Machine, Outcome};
use crate::library::numbers::{self, Integer};
use crate::library::{operators, protocol, reprs, text};
use crate::objects::python2::unicode;
use crate::objects::{Bytes, singletons};
use crate::trace::choices::ImplicitCause;
use crate::value::arguments::check_name_length;
use crate::value::{Arguments, Owned, Value};

/// Gives `body` a string as the other type.
pub(super) fn crossed<T>(
    vm: &mut Machine,
    value: &Value,
    cause: ImplicitCause,
    body: impl FnOnce(&mut Machine, &Value) -> Outcome<T>,
) -> Outcome<T> {
    let other = match *value {
        Value::Str(text) => coercion::to_str(vm, text, cause).map(Owned::bytes),
        Value::Bytes(bytes) => coercion::to_unicode(vm, bytes.0, cause).map(Owned::str),
        _ => Ok(vm.share(value)),
    }?;
    let outcome = body(vm, &other);
    vm.quietly(|vm| vm.release(other));
    outcome
}

/// Units of one type as those of the other. The conversion is shown only if it can change them or fail.
pub(super) fn carried_over(
    vm: &mut Machine,
    text: Vec<u32>,
    from_bytes: bool,
    cause: ImplicitCause,
) -> Outcome<Vec<u32>> {
    match text.iter().all(|unit| *unit < 0x80) {
        true => Ok(text),
        false => with_temporary(vm, from_bytes, &text, |vm, text| crossed(vm, text, cause, units)),
    }
}

/// The units of `str(value)`, or of `unicode(value)`.
pub(super) fn text_as(vm: &mut Machine, value: &Value, is_bytes: bool, cause: ImplicitCause) -> Outcome<Vec<u32>> {
    match value {
        _ if is_other(value, is_bytes) => crossed(vm, value, cause, units),
        Value::Str(_) | Value::Bytes(_) => units(vm, value),
        Value::Object(..) if !is_bytes && !numbers::is_number(value) => {
            let text = protocol::call(vm, &Value::Type(&text::UNICODE), &[*value])?;
            vm.using(text, units)
        }
        _ if is_bytes => reprs::converted(vm, value, 's'),
        _ => reprs::converted(vm, value, 's').and_then(|text| carried_over(vm, text, true, cause)),
    }
}

/// The result of `%` or `str.format`. It is a buffer cut to size, and so never a singleton.
pub(super) fn trimmed(vm: &mut Machine, is_bytes: bool, units: &[u32]) -> Outcome<Owned> {
    match units {
        [] if is_bytes => Bytes::blank(vm, 1)?.resize(vm, 0).map(Owned::bytes),
        [] => unicode::emptied(vm).map(Owned::str),
        _ => fresh(vm, is_bytes, units),
    }
}

fn is_other(value: &Value, is_bytes: bool) -> bool {
    matches!((value, is_bytes), (Value::Str(_), true) | (Value::Bytes(_), false))
}

/// `str.format` and `unicode.format`.
pub(in crate::library) fn format_fields(vm: &mut Machine, template: &Value, arguments: &Arguments) -> Outcome<Owned> {
    let text = Filler::gather(vm, template, Source::Call(arguments))?;
    vm.untraced("format()", |vm| trimmed(vm, matches!(template, Value::Bytes(_)), &text))
}

/// A mapping is given a `long`.
pub(super) fn item_by_number(vm: &mut Machine, owner: &Value, index: i64) -> Outcome<Owned> {
    let key = Integer { is_long: vm.class_of(owner) == "dict", ..Integer::new(index) }.make(vm)?;
    vm.using(key, |vm, key| operators::item(vm, owner, key))
}

/// `is_bytes` is the type of the template, and so of `spec` and of the result.
pub(super) fn field(
    vm: &mut Machine,
    value: &Value,
    conversion: Option<char>,
    spec: &[u32],
    is_bytes: bool,
) -> Outcome<Vec<u32>> {
    const CAUSE: ImplicitCause = ImplicitCause::Format;
    let spec_as = |vm: &mut Machine, as_bytes: bool| match as_bytes == is_bytes {
        true => Ok(spec.to_vec()),
        false => carried_over(vm, spec.to_vec(), is_bytes, CAUSE),
    };
    let padded = |vm: &mut Machine, text: Vec<u32>, as_bytes: bool| -> Outcome<Vec<u32>> {
        let spec = spec_as(vm, as_bytes)?;
        Ok(values::text(vm, &text, &spec, if as_bytes { "str" } else { "unicode" })?.unwrap_or(text))
    };
    let as_str = match conversion {
        Some('r') => reprs::converted(vm, value, 'r').and_then(|text| padded(vm, text, true))?,
        None if is_other(value, is_bytes) && !spec.is_empty() => {
            let text = units(vm, value).and_then(|text| padded(vm, text, !is_bytes))?;
            return with_temporary(vm, !is_bytes, &text, |vm, text| crossed(vm, text, CAUSE, units));
        }
        None if numbers::is_number(value) && !spec.is_empty() => {
            spec_as(vm, true).and_then(|spec| values::number(vm, value, &spec))?.0
        }
        None if let Some(answer) = own_format(vm, value, spec, is_bytes)? => {
            return vm.using(answer, |vm, answer| text_as(vm, answer, is_bytes, CAUSE));
        }
        _ => return text_as(vm, value, is_bytes, CAUSE).and_then(|text| padded(vm, text, is_bytes)),
    };
    if is_bytes { Ok(as_str) } else { carried_over(vm, as_str, true, CAUSE) }
}

fn own_format(vm: &mut Machine, value: &Value, spec: &[u32], is_bytes: bool) -> Outcome<Option<Owned>> {
    let Some(answer) = values::own_format(vm, value, spec, is_bytes)? else { return Ok(None) };
    vm.filling(answer, |vm, answer| match [value, answer].map(|each| vm.class_of(each)) {
        [_, "str" | "unicode"] => Ok(()),
        [class, given] => mistyped(&format!("{class}.__format__ must return string or unicode, not {given}")),
    })
    .map(Some)
}

/// The builtin. Its result is `unicode` if either argument is.
pub(super) fn format(vm: &mut Machine, arguments: &Arguments) -> Outcome<Owned> {
    let (value, spec) = match arguments.unnamed()? {
        [value] => {
            let nothing = Owned::bytes(singletons::empty_bytes(vm));
            return vm.using(nothing, |vm, spec| format(vm, &Arguments { values: &[*value, *spec], ..*arguments }));
        }
        [value, spec @ (Value::Str(_) | Value::Bytes(_))] => (value, spec),
        [_, other] => {
            return mistyped(&format!("format expects arg 2 to be string or unicode, not {}", vm.class_of(other)));
        }
        _ => return Err(arguments.refused()),
    };
    check_name_length(vm, spec)?;
    let is_bytes = matches!(spec, Value::Bytes(_)) && !matches!(value, Value::Str(_));
    let written = text_as(vm, spec, is_bytes, ImplicitCause::Format)?;
    let result = match value {
        _ if let Some(answer) = own_format(vm, value, &written, is_bytes)? => match answer {
            answer if is_bytes || !is_other(&answer, is_bytes) => answer,
            answer => vm.using(answer, |vm, answer| {
                crossed(vm, answer, ImplicitCause::Format, |vm, text| Ok(vm.share(text)))
            })?,
        },
        Value::Str(_) if written.is_empty() => vm.share(value),
        _ if written.is_empty() && is_bytes => reprs::to_str(vm, value).map(|text| Owned::of(vm, text))?,
        _ => {
            let text = field(vm, value, None, &written, is_bytes)?;
            let is_decoded =
                !is_bytes && (is_other(value, is_bytes) || numbers::is_number(value) || written.is_empty());
            vm.silently(|vm| if is_decoded { text::Kind::Text.copied(vm, &text) } else { fresh(vm, is_bytes, &text) })?
        }
    };
    vm.untraced("format()", |_| Ok(result))
}
