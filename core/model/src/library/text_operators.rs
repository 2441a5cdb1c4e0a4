//! The operators of `str` and `bytes`.

use super::operators::unsupported;
use super::{percent, protocol, python2, text_methods};
use crate::codecs::python2::coercion;
use crate::heap::{ExceptionClass, Machine, Outcome, error};
use crate::objects::{concat, interning};
use crate::syntax::tree::Operator::{self, *};
use crate::value::{Owned, Value};

/// `None` if neither operand is a string that has this operator.
pub(super) fn operate(vm: &mut Machine, operator: Operator, left: &Value, right: &Value) -> Outcome<Option<Owned>> {
    match (operator, left.object(), right.object()) {
        (Add, Some(_), _) if vm.profile.coerces_text => python2::operators::add(vm, left, right),
        (Add, Some(first), Some(second)) if left.class() == right.class() => {
            concat::concat(vm, first, second).map(|whole| Owned::of(vm, whole))
        }
        (Add, Some(_), _) => Err(error(
            ExceptionClass::TypeError,
            &match left {
                Value::Str(_) => format!("can only concatenate str (not \"{}\") to str", right.class()),
                _ => format!("can't concat {} to bytes", right.class()),
            },
        )),
        (Remainder | Interpolate, Some(_), _) => percent::format(vm, operator, left, right),
        (Multiply, Some(_), _) => repeat(vm, left, right),
        (Multiply, _, Some(_)) => repeat(vm, right, left),
        _ => return Ok(None),
    }
    .map(Some)
}

fn repeat(vm: &mut Machine, whole: &Value, times: &Value) -> Outcome<Owned> {
    let Some(times) = protocol::index(vm, times)? else {
        let message = format!("can't multiply sequence by non-int of type '{}'", vm.class_of(times));
        return Err(protocol::lacking(times, &message));
    };
    let times = if whole.len(vm) == Some(0) { 0 } else { times.max(0).try_into().unwrap_or(usize::MAX) };
    match *whole {
        Value::Str(text) => concat::repeat_str(vm, text, times).map(Owned::str),
        Value::Bytes(bytes) => concat::repeat_bytes(vm, bytes, times).map(Owned::bytes),
        _ => Err(unsupported(Multiply)),
    }
}

/// `None` unless both are strings that can be compared.
pub(super) fn compare(vm: &mut Machine, operator: Operator, left: &Value, right: &Value) -> Outcome<Option<bool>> {
    let (Some(first), Some(second)) = (left.object(), right.object()) else { return Ok(None) };
    let Some(shorter) = left.len(vm).min(right.len(vm)) else { return Err(unsupported(operator)) };
    vm.spend(shorter)?;
    Ok(match operator {
        Equal | NotEqual if coercion::are_mixed(vm, &[first, second]) => {
            Some(python2::operators::equal_as_text(vm, operator, first, second)? == (operator == Equal))
        }
        _ if coercion::are_mixed(vm, &[first, second]) => return Err(unsupported(operator)),
        Equal | NotEqual => Some(interning::equal(vm, first, second) == (operator == Equal)),
        _ => (left.class() == right.class()).then(|| protocol::holds(operator, vm.units(first).cmp(vm.units(second)))),
    })
}

pub(super) fn contains(vm: &mut Machine, whole: &Value, part: &Value) -> Outcome<bool> {
    let wanted = match (whole, part.object(), part.int()) {
        (_, Some(object), _) if part.class() == whole.class() => text_methods::units(vm, object)?,
        _ if vm.profile.coerces_text => return python2::operators::contains(vm, whole, part),
        (Value::Bytes(_), _, Some(byte @ 0..=0xFF)) => vec![byte as u32],
        (Value::Bytes(_), Some(_), _) => {
            return Err(error(ExceptionClass::TypeError, "a bytes-like object is required, not 'str'"));
        }
        (Value::Str(_), ..) => {
            let message = format!("'in <string>' requires string as left operand, not {}", part.class());
            return Err(error(ExceptionClass::TypeError, &message));
        }
        _ => return Err(unsupported(In)),
    };
    let all = text_methods::units(vm, whole.object().ok_or_else(|| unsupported(In))?)?;
    Ok(!text_methods::occurrences(vm, &all, &wanted, 1)?.is_empty())
}

/// Not CPython's, which is random from Python 3. In Python 2, equal ASCII strings of both types have the same.
pub(super) fn hash(vm: &mut Machine, text: &Value) -> Outcome<i64> {
    let object = text.object().filter(|_| text.len(vm).is_some()).ok_or_else(|| unsupported(Equal))?;
    vm.spend(vm.as_input(object).len)?;
    Ok(vm.units(object).fold(0, |hash: i64, unit| hash.wrapping_mul(1_000_003) ^ i64::from(unit)))
}
