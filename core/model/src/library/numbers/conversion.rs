//! Asking any value for a number: `__index__`, `__int__` and `__float__`. Each gives `None` if it has none to give.

use super::{Integer, fail, is_integer};
use crate::Reason;
use crate::heap::ExceptionClass::TypeError;
use crate::heap::{Machine, Outcome, refusal};
use crate::library::{classes, protocol};
use crate::value::{Owned, Value};

/// Calls an object's special method. One of Python 2's old instances that lacks it has errors of its own.
pub(super) fn ask(vm: &mut Machine, value: &Value, name: &str, others: &[Value]) -> Outcome<Option<Owned>> {
    let answer = if let Value::Object(..) = value { protocol::special(vm, value, name, others)? } else { None };
    match value {
        Value::Unready(_) => Err(refusal(Reason::Unready, "")),
        _ if answer.is_none() && vm.class_of(value) == "instance" => Err(refusal(Reason::Arguments, name)),
        _ => Ok(answer),
    }
}

fn wrong_answer<T>(vm: &Machine, value: &Value, method: &str, answer: &Value) -> Outcome<T> {
    let (class, given, is_float) = (vm.class_of(value), vm.class_of(answer), method == "__float__");
    let message = match vm.profile.numbers.names_method_with_class {
        // A `bool` is taken, with a warning.
        _ if vm.profile.numbers.has_long || (is_integer(answer) && !is_float) => {
            return Err(refusal(Reason::Arguments, method));
        }
        true => {
            let [class, given] = [value, answer].map(|each| classes::path_of(vm, each));
            format!("{class}.{method}() must return {}, not {given}", if is_float { "a float" } else { "an int" })
        }
        false if is_float => format!("{class}.__float__ returned non-float (type {given})"),
        false => format!("{method} returned non-int (type {given})"),
    };
    fail(TypeError, &message)
}

fn integer_by(vm: &mut Machine, value: &Value, method: &str) -> Outcome<Option<Integer>> {
    if let Some(integer) = Integer::of(vm, value) {
        return Ok(Some(integer));
    }
    let Some(answer) = ask(vm, value, method, &[])? else { return Ok(None) };
    vm.using(answer, |vm, answer| match Integer::of(vm, answer) {
        Some(integer) if !matches!(answer, Value::Bool(_)) => Ok(Some(integer)),
        _ => wrong_answer(vm, value, method, answer),
    })
}

pub(in crate::library) fn as_index(vm: &mut Machine, value: &Value) -> Outcome<Option<Integer>> {
    integer_by(vm, value, "__index__")
}

/// As `int` takes anything but a string.
pub(in crate::library) fn as_int(vm: &mut Machine, value: &Value) -> Outcome<Option<Integer>> {
    if let Value::Float(float) = *value {
        return Integer::truncated(float).map(Some);
    }
    match integer_by(vm, value, "__int__")? {
        None if !vm.profile.numbers.has_long => as_index(vm, value),
        integer => Ok(integer),
    }
}

pub(in crate::library) fn as_float(vm: &mut Machine, value: &Value) -> Outcome<Option<f64>> {
    let integer = match *value {
        Value::Float(float) => return Ok(Some(float)),
        Value::Int(number) => return Ok(Some(number as f64)),
        _ if is_integer(value) => Integer::of(vm, value),
        _ if let Some(answer) = ask(vm, value, "__float__", &[])? => {
            return vm.using(answer, |vm, answer| match *answer {
                Value::Float(float) => Ok(Some(float)),
                _ => wrong_answer(vm, value, "__float__", answer),
            });
        }
        _ if vm.profile.numbers.has_long => None,
        _ => as_index(vm, value)?,
    };
    integer.map(|integer| integer.to_float(vm)).transpose()
}

/// `PyNumber_Index`
pub(super) fn whole(vm: &mut Machine, value: &Value) -> Outcome<Integer> {
    let wanted = if vm.profile.numbers.has_long { "index" } else { "integer" };
    match as_index(vm, value)? {
        Some(integer) => Ok(integer),
        None => fail(TypeError, &format!("'{}' object cannot be interpreted as an {wanted}", vm.class_of(value))),
    }
}

/// `PyFloat_AsDouble`
pub(in crate::library) fn real(vm: &mut Machine, value: &Value) -> Outcome<f64> {
    match as_float(vm, value)? {
        Some(float) => Ok(float),
        None if vm.profile.numbers.has_long => fail(TypeError, "a float is required"),
        None => fail(TypeError, &format!("must be real number, not {}", vm.class_of(value))),
    }
}
