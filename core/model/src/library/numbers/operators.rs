//! Operators on numbers of any kind, and the special methods that stand for them.

use std::cmp::Ordering;

use super::{Integer, LONG, arithmetic, builtins, exact, float, is_integer, is_number, real};
use crate::heap::{ExceptionClass, Machine, Outcome};
use crate::library::{identity, protocol};
use crate::syntax::tree::Operator::{self, *};
use crate::target::{ALL, PYTHON2, PYTHON3};
use crate::value::table::{Rows, method};
use crate::value::{Arguments, Method, Owned, Value};

macro_rules! rows {
    ($($name:literal $releases:ident $operator:ident,)* ; $($other:expr,)*) => {
        &[$(method($name, $releases, |vm, own, arguments| by_name(vm, $operator, own, arguments)),)* $($other,)*]
    };
}

pub(super) static SHARED: Rows<Method> = rows![
    "__add__" ALL Add, "__sub__" ALL Subtract, "__mul__" ALL Multiply, "__truediv__" ALL Divide,
    "__div__" PYTHON2 ClassicDivide, "__floordiv__" ALL FloorDivide, "__mod__" ALL Remainder, "__pow__" ALL Power,
    "__neg__" ALL Negate, "__pos__" ALL Plus, "__eq__" PYTHON3 Equal, "__ne__" PYTHON3 NotEqual,
    "__lt__" PYTHON3 Less, "__le__" PYTHON3 LessOrEqual, "__gt__" PYTHON3 Greater, "__ge__" PYTHON3 GreaterOrEqual,
    ;
    method("__abs__", ALL, |vm, own, arguments| with_own(vm, own, arguments, builtins::abs)),
    method("__int__", ALL, |vm, own, arguments| with_own(vm, own, arguments, builtins::new_int)),
    method("__float__", ALL, |vm, own, arguments| with_own(vm, own, arguments, builtins::new_float)),
    method("__bool__", PYTHON3, |vm, own, arguments| with_own(vm, own, arguments, builtins::new_bool)),
];

pub(super) static BITWISE: Rows<Method> = rows![
    "__lshift__" ALL ShiftLeft, "__rshift__" ALL ShiftRight, "__and__" ALL BitAnd, "__or__" ALL BitOr,
    "__xor__" ALL BitXor, "__invert__" ALL Invert,
    ;
];

fn with_own(
    vm: &mut Machine,
    own: &Value,
    arguments: &Arguments,
    builtin: fn(&mut Machine, &Arguments) -> Outcome<Owned>,
) -> Outcome<Owned> {
    let [] = arguments.values else { return Err(arguments.refused()) };
    builtin(vm, &Arguments { values: &[*own], ..*arguments })
}

/// A number's own method knows only the kinds that are no wider than its own.
fn by_name(vm: &mut Machine, operator: Operator, own: &Value, arguments: &Arguments) -> Outcome<Owned> {
    let width = |value: &Value| (!is_number(value), !is_integer(value), value.is_a(&LONG));
    let result = match (arguments.unnamed()?, operator.operands()) {
        ([], 1) => operate(vm, operator, &[*own])?,
        ([other], 2) if width(other) > width(own) => None,
        ([other], 2) if operator.is_comparison() => compare(vm, operator, own, other)?.map(Owned::bool),
        ([other], 2) => operate(vm, operator, &[*own, *other])?,
        _ => return Err(arguments.refused()),
    };
    Ok(result.unwrap_or(Owned::NOT_IMPLEMENTED))
}

/// A unary or binary operator that is not a comparison. `None` unless it applies to these as numbers.
pub(in crate::library) fn operate(vm: &mut Machine, operator: Operator, operands: &[Value]) -> Outcome<Option<Owned>> {
    let is_bitwise = matches!(operator, BitAnd | BitOr | BitXor | ShiftLeft | ShiftRight | Invert);
    match *operands {
        [Value::Int(left), Value::Int(right)]
            if let Some(result) = arithmetic::quick(operator, left, right)
                && vm.profile.is_plain_int(result) =>
        {
            Ok(Owned::number(result))
        }
        [left, right]
            if operator == Divide
                && let (Some(top), Some(bottom @ (..=-1.0 | 1.0..))) = (exact_float(left), exact_float(right)) =>
        {
            Ok(Owned::float(top / bottom))
        }
        _ if operator == MatrixMultiply || !operands.iter().all(if is_bitwise { is_integer } else { is_number }) => {
            return Ok(None);
        }
        [Value::Bool(left), Value::Bool(right)] if matches!(operator, BitAnd | BitOr | BitXor) => {
            Ok(Owned::bool(arithmetic::quick(operator, left.into(), right.into()) == Some(1)))
        }
        [Value::Float(float)] => Ok(Owned::float(if operator == Negate { -float } else { float })),
        [integer] => unary(vm, operator, &integer),
        [left, right] => match Integer::of(vm, &left).zip(Integer::of(vm, &right)) {
            Some((left, right)) => arithmetic::binary(vm, operator, &left, &right),
            None => {
                let (left, right) = (real(vm, &left)?, real(vm, &right)?);
                float::binary(vm, operator, left, right)
            }
        },
        _ => return Ok(None),
    }
    .map(Some)
}

/// A float, or an integer that one holds without rounding.
fn exact_float(value: Value) -> Option<f64> {
    match value {
        Value::Float(float) => Some(float),
        Value::Int(number) => (number.unsigned_abs() <= 1 << f64::MANTISSA_DIGITS).then_some(number as f64),
        _ => None,
    }
}

fn unary(vm: &mut Machine, operator: Operator, operand: &Value) -> Outcome<Owned> {
    if operator == Invert && matches!(operand, Value::Bool(_)) && vm.profile.numbers.warns_of_inverted_bool {
        let warning = "Bitwise inversion '~' on bool is deprecated and will be removed in Python 3.16. This returns the \
            bitwise inversion of the underlying int object and is usually not what you expect from negating a bool. Use \
            the 'not' operator for boolean negation or ~int(x) if you really want the bitwise inversion of the \
            underlying int.";
        vm.warn_once(ExceptionClass::DeprecationWarning, warning.to_owned());
    }
    let Integer { value, is_long } = Integer::own(vm, operand);
    let value = match operator {
        Negate => -value,
        Invert => !value,
        _ => value,
    };
    Integer { value, is_long }.make(vm)
}

/// `None` unless both are numbers.
pub(in crate::library) fn compare(
    vm: &mut Machine,
    operator: Operator,
    left: &Value,
    right: &Value,
) -> Outcome<Option<bool>> {
    let order = match (*left, *right) {
        _ if let Some((left, right)) = left.int().zip(right.int()) => {
            identity::check_comparable_ids(vm, [left, right])?;
            Some(left.cmp(&right))
        }
        _ if !is_number(left) || !is_number(right) => return Ok(None),
        (left, right) if let Some((left, right)) = exact_float(left).zip(exact_float(right)) => {
            left.partial_cmp(&right)
        }
        (Value::Float(float), _) => exact::compare(&Integer::own(vm, right).value, float).map(Ordering::reverse),
        (_, Value::Float(float)) => exact::compare(&Integer::own(vm, left).value, float),
        _ => Some(Integer::own(vm, left).value.cmp(&Integer::own(vm, right).value)),
    };
    Ok(Some(order.map_or(operator == NotEqual, |order| protocol::holds(operator, order))))
}
