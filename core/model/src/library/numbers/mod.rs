//! `int`, `bool` and `float`.

use super::{identity, protocol, reprs};
use crate::Reason;
use crate::heap::{Machine, Outcome, refusal};
use crate::syntax::tree::Operator::{self, *};
use crate::target::ALL;
use crate::value::table::{Row, Rows, function};
use crate::value::{Arguments, Builtin, Owned, Type, Value};

pub(super) static FUNCTIONS: Rows<Builtin> = &[function("hex", ALL, hex)];

pub(super) static TYPES: Rows<&Type> =
    &[Row::new("int", ALL, &INT), Row::new("bool", ALL, &BOOL), Row::new("float", ALL, &FLOAT)];

pub(super) static INT: Type = Type { repr: Some(spell), hash: Some(hash), ..Type::plain("int") };
pub(super) static BOOL: Type = Type { base: Some(&INT), repr: Some(spell), hash: Some(hash), ..Type::plain("bool") };
pub(super) static FLOAT: Type = Type::plain("float");

fn spell(_: &mut Machine, value: &Value, out: &mut Vec<u32>) -> Outcome<()> {
    match value {
        Value::Bool(truth) => reprs::append(out, if *truth { "True" } else { "False" }),
        _ => reprs::append(out, &value.int().unwrap_or_default().to_string()),
    }
}

fn hash(_: &mut Machine, value: &Value) -> Outcome<i64> {
    Ok(value.int().unwrap_or_default())
}

pub(super) fn is_number(value: &Value) -> bool {
    matches!(value, Value::Bool(_) | Value::Int(_) | Value::Float(_))
}

/// An integer literal that is past 64 bits, or has Python 2's `L`.
pub(super) fn long_literal(_: &mut Machine, digits: &str, _radix: u32) -> Outcome<Owned> {
    Err(refusal(Reason::BigInteger, digits))
}

/// A unary or binary operator that is not a comparison. `None` unless it applies to these as numbers.
pub(super) fn operate(_: &mut Machine, operator: Operator, operands: &[Value]) -> Outcome<Option<Owned>> {
    let Some(numbers) = operands.iter().map(Value::int).collect::<Option<Vec<_>>>() else { return Ok(None) };
    let exact = match (operator, &numbers[..]) {
        (Negate, &[value]) => value.checked_neg(),
        (Add, &[left, right]) => left.checked_add(right),
        (Subtract, &[left, right]) => left.checked_sub(right),
        (Multiply, &[left, right]) => left.checked_mul(right),
        (Remainder, &[left, right]) => {
            left.checked_rem(right).map(|rest| if rest != 0 && (rest < 0) != (right < 0) { rest + right } else { rest })
        }
        _ => None,
    };
    exact.map(|number| Some(Owned::number(number))).ok_or_else(|| refusal(Reason::BigInteger, operator.symbol()))
}

/// `None` unless both are numbers.
pub(super) fn compare(vm: &mut Machine, operator: Operator, left: &Value, right: &Value) -> Outcome<Option<bool>> {
    let Some((left, right)) = left.int().zip(right.int()) else { return Ok(None) };
    identity::check_comparable_ids(vm, [left, right]).map(|()| Some(protocol::holds(operator, left.cmp(&right))))
}

fn hex(vm: &mut Machine, arguments: &Arguments) -> Outcome<Owned> {
    let [Value::Int(value)] = *arguments.unnamed()? else { return Err(arguments.refused()) };
    let text = format!("{}0x{:x}", if value < 0 { "-" } else { "" }, value.unsigned_abs());
    vm.untraced("hex()", |vm| Owned::from_text(vm, &text))
}
