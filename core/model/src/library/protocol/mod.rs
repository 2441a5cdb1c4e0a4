//! What can be done to any value, whatever its type. Models `Objects/abstract.c`.
//!
//! Any of these may run the program's own code, which may change or free whatever the caller has only borrowed.

mod calling;
mod comparison;
mod iteration;

pub(super) use calling::{
    Bound, Unbound, call, call_method, call_with, has_special, is_callable, library_name, special,
};
pub(super) use comparison::{compare, equal, equal_held, hash, holds, less};
pub(super) use iteration::{collect, each, each_while, is_iterable, item_at, iterate, iterate_over, next};

use super::classes::instance;
use super::{numbers, types};
use crate::Reason;
use crate::heap::{ExceptionClass, Machine, Outcome, Stop, error, refusal};
use crate::value::Value;

/// The `TypeError` for a value that lacks a special method.
pub(super) fn lacking(value: &Value, message: &str) -> Box<Stop> {
    match value {
        Value::Unready(_) => refusal(Reason::Unready, ""),
        // Python 2 looks the method up as any attribute, and raises an `AttributeError`.
        _ if value.class() == types::OLD_INSTANCE.name => refusal(Reason::Wording, "AttributeError"),
        _ => error(ExceptionClass::TypeError, message),
    }
}

pub(super) fn truth(vm: &mut Machine, value: &Value) -> Outcome<bool> {
    if let Some(truth) = value.plain_truth(vm) {
        return Ok(truth);
    } else if numbers::is_integer(value) {
        return Ok(numbers::small(vm, value) != Some(0));
    } else if !matches!(value, Value::Object(..)) {
        return Err(refusal(if value.object().is_some() { Reason::Unready } else { Reason::Arguments }, ""));
    }
    match special(vm, value, "__bool__", &[])? {
        Some(answer) => vm.using(answer, |_, answer| match *answer {
            Value::Bool(truth) => Ok(truth),
            _ => Err(refusal(Reason::Arguments, "__bool__")),
        }),
        None => Ok(len_if_any(vm, value)? != Some(0)),
    }
}

pub(super) fn len(vm: &mut Machine, value: &Value) -> Outcome<usize> {
    let len = len_if_any(vm, value)?;
    len.ok_or_else(|| lacking(value, &format!("object of type '{}' has no len()", vm.class_of(value))))
}

pub(super) fn len_if_any(vm: &mut Machine, value: &Value) -> Outcome<Option<usize>> {
    match (value.len(vm), types::of(vm, value).len) {
        (Some(len), _) => Ok(Some(len)),
        (_, Some(len)) => len(vm, value).map(Some),
        _ => instance::len(vm, value),
    }
}

/// The integer that stands for it as an index, by `__index__`. One past 64 bits is refused.
pub(super) fn index(vm: &mut Machine, value: &Value) -> Outcome<Option<i64>> {
    if !matches!(value, Value::Object(..)) {
        return Ok(value.int());
    }
    let fit = |integer: numbers::Integer| integer.small().ok_or_else(|| refusal(Reason::BigInteger, "__index__"));
    numbers::as_index(vm, value)?.map(fit).transpose()
}
