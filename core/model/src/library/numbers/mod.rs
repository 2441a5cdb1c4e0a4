//! `int`, `bool` and `float`, Python 2's `long`, and `math`.
//!
//! An integer of 64 bits is a [`Value::Int`]. A larger one is an object, as is every `long`.

mod arithmetic;
mod builtins;
mod conversion;
mod exact;
mod float;
mod float_hex;
pub(super) mod float_text;
mod hashing;
mod int_methods;
mod integer;
mod math;
mod operators;
mod parsing;

pub(super) use builtins::FUNCTIONS;
pub(super) use conversion::{as_float, as_index, as_int, real};
pub(super) use integer::{Integer, get_most_digits, long_literal, set_most_digits, small};
pub(super) use math::MATH;
pub(super) use operators::{compare, operate};

use super::{formatting, reprs};
use crate::heap::{ExceptionClass, Machine, Outcome, error};
use crate::target::{ALL, PYTHON2};
use crate::value::table::{Row, Rows};
use crate::value::{Type, Value};
use float_text::Style;

pub(super) static TYPES: Rows<&Type> = &[
    Row::new("int", ALL, &INT),
    Row::new("long", PYTHON2, &LONG),
    Row::new("bool", ALL, &BOOL),
    Row::new("float", ALL, &FLOAT),
];

const INTEGER: Type = Type {
    methods: &[int_methods::METHODS, operators::SHARED, operators::BITWISE, &[formatting::OWN_FORMAT]],
    attributes: int_methods::ATTRIBUTES,
    repr: Some(|vm, value, out| spell(vm, value, out, true)),
    hash: Some(hashing::hash),
    ..Type::plain("int")
};

pub(super) static INT: Type = Type { new: Some(builtins::new_int), functions: int_methods::FUNCTIONS, ..INTEGER };

pub(super) static LONG: Type = Type {
    name: "long",
    new: Some(builtins::new_long),
    str: Some(|vm, value, out| spell(vm, value, out, false)),
    ..INTEGER
};

pub(super) static BOOL: Type = Type {
    name: "bool",
    base: Some(&INT),
    new: Some(builtins::new_bool),
    functions: int_methods::BOOL_FUNCTIONS,
    ..INTEGER
};

pub(super) static FLOAT: Type = Type {
    new: Some(builtins::new_float),
    methods: &[float::METHODS, operators::SHARED, &[formatting::OWN_FORMAT]],
    attributes: float::ATTRIBUTES,
    functions: float::FUNCTIONS,
    repr: Some(|vm, value, out| spell(vm, value, out, true)),
    str: Some(|vm, value, out| spell(vm, value, out, false)),
    hash: Some(hashing::hash),
    ..Type::plain("float")
};

fn spell(vm: &mut Machine, value: &Value, out: &mut Vec<u32>, is_repr: bool) -> Outcome<()> {
    let text = match *value {
        Value::Bool(truth) => if truth { "True" } else { "False" }.to_owned(),
        Value::Int(number) => number.to_string(),
        Value::Float(number) => {
            vm.spend(float_text::cost(number, 0))?;
            if is_repr { Style::REPR } else { Style::of_str(vm.profile) }.signed(number)
        }
        _ => {
            let integer = Integer::own(vm, value);
            // A caption has no room for it, and it would be slow to spell.
            if reprs::is_for_caption(vm) && integer.value.bits() > 1000 {
                return Err(reprs::unspellable(value));
            }
            integer.spell(vm, 10, "")? + if is_repr && integer.is_long { "L" } else { "" }
        }
    };
    reprs::append(out, &text)
}

pub(super) fn is_integer(value: &Value) -> bool {
    value.int().is_some() || value.is_a(&INT) || value.is_a(&LONG)
}

pub(super) fn is_number(value: &Value) -> bool {
    is_integer(value) || matches!(value, Value::Float(_))
}

/// `sys.getsizeof`, of a number.
pub(super) fn size_of(vm: &mut Machine, value: &Value) -> Option<usize> {
    const HEADER: usize = 24;
    const DIGIT_BITS: u64 = 30;
    let numbers = &vm.profile.numbers;
    match Integer::of(vm, value) {
        Some(integer) if integer.is_long || !numbers.has_long => {
            Some(HEADER + 4 * (integer.value.bits().div_ceil(DIGIT_BITS) as usize).max(numbers.zero_has_digit.into()))
        }
        _ => is_number(value).then_some(HEADER),
    }
}

fn fail<T>(class: ExceptionClass, message: &str) -> Outcome<T> {
    Err(error(class, message))
}
