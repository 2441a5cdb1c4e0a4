//! What `%` and `format` do when `str` meets `unicode`.
//!
//! `%` goes over to `unicode` as soon as it meets one. `format` keeps to the type of its template.

use crate::Reason;
use crate::codecs::python2::{coercion, mixing};
use crate::heap::{Machine, Outcome, refusal};
use crate::library::formatting::{Spec, fill_fields, formatted};
use crate::library::{percent, reprs, text};
use crate::syntax::tree::Operator;
use crate::trace::choices::ImplicitCause;
use crate::value::{Arguments, Owned, Value};

/// Gives `body` a string as the other type.
fn crossed<T>(
    vm: &mut Machine,
    value: &Value,
    cause: ImplicitCause,
    body: &dyn Fn(&mut Machine, &Value) -> Outcome<T>,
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

/// Gives `body` a temporary string like `like`.
fn with_temporary<T>(
    vm: &mut Machine,
    like: &Value,
    units: &[u32],
    body: &dyn Fn(&mut Machine, &Value) -> Outcome<T>,
) -> Outcome<T> {
    let temporary = vm.silently(|vm| text::Kind::own(like).fresh(vm, units))?;
    let outcome = body(vm, &temporary);
    vm.quietly(|vm| vm.release(temporary));
    outcome
}

/// A `str` template has got as far as `done`, and meets a `unicode` where `rest` begins.
pub fn go_on_as_unicode(
    vm: &mut Machine,
    template: &Value,
    done: &[u32],
    rest: &str,
    values: &[Value],
) -> Outcome<Owned> {
    let rest: Vec<u32> = rest.chars().map(u32::from).collect();
    let finish = |vm: &mut Machine, rest: &Value| {
        crossed(vm, rest, ImplicitCause::Percent, &|vm, rest| percent::fill(vm, Operator::Remainder, rest, values))
    };
    let is_whole = template.len(vm) == Some(rest.len());
    let tail = if is_whole { finish(vm, template) } else { with_temporary(vm, template, &rest, &finish) }?;
    let Some(right) = tail.object().filter(|_| !done.is_empty()) else { return Ok(tail) };
    let whole = with_temporary(vm, template, done, &|vm, head| mixing::add(vm, head.object().unwrap_or(right), right));
    vm.quietly(|vm| vm.release(tail));
    whole.map(|whole| Owned::of(vm, whole))
}

/// `None` if the value does not suit the conversion.
pub fn percent_field(vm: &mut Machine, spec: Spec, value: &Value, is_bytes: bool) -> Outcome<Option<Vec<u32>>> {
    let chars = match (spec.kind, value) {
        (Some('a' | 'b'), _) => return Ok(None),
        (Some('o'), _) if spec.has_prefix => return Ok(None),
        (Some('s'), Value::Bytes(_)) if !is_bytes => {
            crossed(vm, value, ImplicitCause::Percent, &|vm, text| reprs::converted(vm, text, 's'))
        }
        (Some(kind @ ('s' | 'r')), _) => reprs::converted(vm, value, kind),
        _ => return percent::convert(vm, spec, value, is_bytes),
    }?;
    spec.text(vm, chars, '>').map(Some)
}

pub fn format(vm: &mut Machine, template: &Value, arguments: &Arguments) -> Outcome<Owned> {
    let is_bytes = matches!(template, Value::Bytes(_));
    let spell = |vm: &mut Machine, value: &Value, conversion, spec: &str| field(vm, value, conversion, spec, is_bytes);
    let (chars, _) = fill_fields(vm, template, arguments, &spell)?;
    vm.untraced("format()", |vm| text::Kind::own(template).fresh(vm, &chars))
}

/// A field of `format`. A string of the other type is padded first, and then converted, unless `!s` converts it.
fn field(vm: &mut Machine, value: &Value, conversion: Option<char>, spec: &str, is_bytes: bool) -> Outcome<Vec<u32>> {
    let is_other = value.object().is_some_and(|object| vm.is_bytes(object) != is_bytes);
    let is_sized = value.object().is_some() || value.int().is_some() || conversion.is_some();
    let is_odd = spec.ends_with('c') || (conversion.is_some() && spec.ends_with(['d', 'x', 'X', 'o', 'b']));
    if conversion == Some('a') || is_odd || spec.contains('_') || !spec.is_ascii() || !(is_sized || spec.is_empty()) {
        return Err(refusal(Reason::Arguments, "format()"));
    }
    match conversion {
        None if is_other && !spec.is_empty() => {
            let padded = formatted(vm, value, None, spec)?;
            with_temporary(vm, value, &padded, &|vm, padded| field(vm, padded, None, "", is_bytes))
        }
        None | Some('s') if is_other => {
            crossed(vm, value, ImplicitCause::Format, &|vm, other| formatted(vm, other, None, spec))
        }
        _ => formatted(vm, value, conversion, spec),
    }
}
