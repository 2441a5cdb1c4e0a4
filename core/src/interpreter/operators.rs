//! Operators. They give the right value and the right new object; how CPython builds it is not traced.

use super::slicing;
use super::value::Value;
use crate::machine::{Machine, Outcome, Stop, error, refusal};
use crate::objects::{Bytes, Str, interning};
use crate::source::code::Operator::{self, *};
use crate::{Reason, limits};

pub(super) fn apply(vm: &mut Machine, operator: Operator, operands: &[Value]) -> Outcome<Value> {
    if operands.iter().any(|operand| matches!(operand, Value::Unready(_))) {
        return Err(refusal(Reason::Unready, ""));
    }
    let numbers: Option<Vec<i64>> = operands.iter().map(Value::int).collect();
    let exact =
        |result: Option<i64>| result.map(Value::Int).ok_or_else(|| refusal(Reason::BigInteger, operator.symbol()));
    match (operator, operands, numbers.as_deref()) {
        (Negate, _, Some(&[value])) => exact(value.checked_neg()),
        (Add | AddInPlace, _, Some(&[left, right])) => exact(left.checked_add(right)),
        (Subtract, _, Some(&[left, right])) => exact(left.checked_sub(right)),
        (Multiply, _, Some(&[left, right])) => exact(left.checked_mul(right)),
        (Equal | NotEqual, [left, right], _) => Ok(Value::Bool(equal(vm, left, right)? == (operator == Equal))),
        (Add | AddInPlace, [left, right], _) => concatenate(vm, operator, left, right),
        (Multiply, [left, right], _) => {
            if left.int().is_some() {
                repeat(vm, right, left)
            } else {
                repeat(vm, left, right)
            }
        }
        (Index, [whole, index], _) => slicing::index(vm, whole, index),
        (Slice, [whole, bounds @ ..], _) => slicing::slice(vm, whole, bounds),
        _ => Err(unsupported(operator)),
    }
}

pub(super) fn unsupported(operator: Operator) -> Box<Stop> {
    refusal(Reason::Arguments, operator.symbol())
}

fn equal(vm: &mut Machine, left: &Value, right: &Value) -> Outcome<bool> {
    vm.spend(left.len(vm).min(right.len(vm)).unwrap_or(1))?;
    match (left, right) {
        (Value::Sequence(left), Value::Sequence(right)) => {
            let mut same = left.is_list == right.is_list && left.items.len() == right.items.len();
            for (left, right) in left.items.iter().zip(&right.items) {
                same = same && equal(vm, left, right)?;
            }
            Ok(same)
        }
        _ if [left, right].iter().any(|side| {
            matches!(
                side,
                Value::Unready(_)
                    | Value::Range(_)
                    | Value::Module(_)
                    | Value::Builtin(_)
                    | Value::Method(..)
                    | Value::Codec(_)
                    | Value::Stdout
            )
        }) =>
        {
            Err(unsupported(Equal))
        }
        _ if let (Some(left), Some(right)) = (left.object(), right.object()) => Ok(interning::equal(vm, left, right)),
        _ => Ok(matches!((left, right), (Value::None, Value::None))
            || left.int().is_some_and(|left| right.int() == Some(left))),
    }
}

fn concatenate(vm: &mut Machine, operator: Operator, left: &Value, right: &Value) -> Outcome<Value> {
    let is_data = |value: &Value| value.object().is_some() || value.int().is_some() || matches!(value, Value::None);
    match (left, right) {
        (Value::Str(_), Value::Str(_)) | (Value::Bytes(_), Value::Bytes(_)) if left.len(vm) == Some(0) => {
            Ok(vm.share(right))
        }
        (Value::Str(_), Value::Str(_)) | (Value::Bytes(_), Value::Bytes(_)) if right.len(vm) == Some(0) => {
            Ok(vm.share(left))
        }
        (&Value::Str(left), &Value::Str(right)) => vm.silently(|vm| {
            let (first, second) = (left.len(vm), right.len(vm));
            let joined = Str::new(vm, first + second, left.max_char(vm).max(right.max_char(vm)))?;
            joined.copy_characters(vm, 0, left, first);
            joined.copy_characters(vm, first, right, second);
            Ok(Value::Str(joined))
        }),
        (&Value::Bytes(left), &Value::Bytes(right)) => vm.silently(|vm| {
            let (first, second) = (left.len(vm), right.len(vm));
            let joined = Bytes::blank(vm, first + second)?;
            vm.copy(joined.data(), left.data(), first);
            vm.copy(joined.data() + first, right.data(), second);
            Ok(Value::Bytes(joined))
        }),
        // `+=` changes a list in place, which every other name for it would see.
        (Value::Sequence(left), Value::Sequence(right)) if left.is_list == right.is_list && operator == Add => {
            let items = left.items.iter().chain(&right.items).map(|item| vm.share(item)).collect();
            Value::sequence(vm, left.is_list, items)
        }
        _ if !is_data(left) || !is_data(right) => Err(unsupported(operator)),
        _ => {
            let (symbol, left, right) = (operator.symbol(), left.class(), right.class());
            let message = match left {
                "str" => format!("can only concatenate str (not \"{right}\") to str"),
                "bytes" => format!("can't concat {right} to bytes"),
                _ => format!("unsupported operand type(s) for {symbol}: '{left}' and '{right}'"),
            };
            Err(error("TypeError", &message))
        }
    }
}

fn repeat(vm: &mut Machine, whole: &Value, times: &Value) -> Outcome<Value> {
    let (Some(len), Some(times)) = (whole.len(vm), times.int()) else {
        return Err(match (whole.object(), times.object()) {
            (Some(_), Some(_)) => {
                error("TypeError", &format!("can't multiply sequence by non-int of type '{}'", times.class()))
            }
            _ => unsupported(Multiply),
        });
    };
    let times = if len == 0 { 0 } else { times.max(0).try_into().unwrap_or(usize::MAX) };
    let total = len.saturating_mul(times);
    match whole {
        Value::Str(_) | Value::Bytes(_) if times == 1 => Ok(vm.share(whole)),
        Value::Str(text) => vm.silently(|vm| {
            let repeated = Str::new(vm, total, text.max_char(vm))?;
            vm.write(repeated.data(vm), &text.raw(vm).repeat(times));
            Ok(Value::Str(repeated))
        }),
        Value::Bytes(bytes) => vm.silently(|vm| {
            let repeated = Bytes::blank(vm, total)?;
            vm.write(repeated.data(), &bytes.read(vm).repeat(times));
            Ok(Value::Bytes(repeated))
        }),
        Value::Sequence(_) if total > limits::ITEMS => Err(refusal(Reason::ItemLimit, "")),
        Value::Sequence(sequence) => {
            let items = sequence.items.iter().cycle().take(total).map(|item| vm.share(item)).collect();
            Value::sequence(vm, sequence.is_list, items)
        }
        _ => Err(unsupported(Multiply)),
    }
}
