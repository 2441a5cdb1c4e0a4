//! Which operations on constants the compiler works out, and which results it keeps.

use super::Arithmetic;
use crate::codecs::python2::coercion;
use crate::heap::{Machine, Outcome, Stop};
use crate::syntax::tree::Operator::{self, *};
use crate::trace::Event;
use crate::value::{Owned, Value};

/// CPython does not fold a repetition into more characters, or a tuple of more items, than these.
const LONGEST_TEXT: usize = 4096;
const LONGEST_TUPLE: usize = 256;
/// The same, with the items of the tuples inside.
const MOST_ITEMS: usize = 1024;
/// Nor does it fold a product, a power or a shift that may have more bits than this.
const MOST_BITS: u64 = 128;
/// Python 2 has no such limit. Past this the model leaves the work for when the line runs, if it ever does.
const MOST_OLD_BITS: u64 = 1 << 14;
/// Python 2 works out any result, and keeps it only if it is no longer than this.
const LONGEST_KEPT: usize = 20;

/// The result, if the compiler puts it in the operation's place.
pub(super) fn attempt(
    vm: &mut Machine,
    arithmetic: &dyn Arithmetic,
    operator: Operator,
    operands: &[Value],
) -> Outcome<Option<Owned>> {
    if !is_foldable(vm, operator, operands)? || is_too_large(vm, arithmetic, operator, operands) {
        return Ok(None);
    }
    let is_quiet = is_unpromising(vm, operator, operands);
    match vm.quietly_if(is_quiet, |vm| arithmetic.apply(vm, operator, operands)).map_err(|stop| *stop) {
        Ok(result) if vm.profile.has_peephole_folding && result.len(vm) > Some(LONGEST_KEPT) => {
            vm.quietly(|vm| vm.release(result));
            vm.step(Event::Unfolded { limit: LONGEST_KEPT });
            Ok(None)
        }
        Ok(result) => {
            if let Some(object) = result.object() {
                vm.step(Event::Fold { block: vm.id(object), size: vm.footprint(object) });
            }
            Ok(Some(result))
        }
        // The error is left to happen when the code runs.
        Err(Stop::Raised(exception)) => {
            vm.forget(exception);
            Ok(None)
        }
        // So is the refusal of a complex number.
        Err(_) if operator == Power => Ok(None),
        Err(stop) => Err(Box::new(stop)),
    }
}

/// Whether Python 2 will probably do this for nothing, and then again when the line runs. Story tells it only then.
fn is_unpromising(vm: &Machine, operator: Operator, operands: &[Value]) -> bool {
    let objects: Vec<_> = operands.iter().filter_map(Value::object).collect();
    let length: usize = operands.iter().filter_map(|operand| operand.len(vm)).sum();
    let times = operands.iter().find_map(Value::int).filter(|_| operator == Multiply).unwrap_or(1);
    let is_doomed = coercion::are_mixed(vm, &objects)
        && objects.iter().any(|object| vm.is_bytes(*object) && vm.units(*object).any(|byte| byte > 0x7F));
    let is_long = operator != Index && (length as i64).saturating_mul(times) > LONGEST_KEPT as i64;
    vm.profile.has_peephole_folding && (is_doomed || is_long || operator == Remainder)
}

fn is_foldable(vm: &mut Machine, operator: Operator, operands: &[Value]) -> Outcome<bool> {
    let is_old = vm.profile.has_peephole_folding;
    Ok(match (operator, operands) {
        (Index, [Value::Str(_), _]) | (Plus | Not, _) => !is_old,
        (Slice, _) => vm.profile.folds_late,
        (Remainder, [left, _]) => is_old || left.object().is_none(),
        (Multiply, [left, right]) => is_old || is_short_repetition(vm, left, right)?,
        (Add | Subtract | Divide | FloorDivide | Power | ShiftLeft | ShiftRight | BitAnd | BitOr | BitXor, _) => true,
        (Negate | Invert | Index, _) => true,
        _ => false,
    })
}

/// True also of a product that repeats nothing.
fn is_short_repetition(vm: &mut Machine, left: &Value, right: &Value) -> Outcome<bool> {
    let (repeated, times) = if left.len(vm).is_some() { (left, right) } else { (right, left) };
    let Some(len @ 1..) = repeated.len(vm) else { return Ok(true) };
    let Some(times) = times.int() else { return Ok(false) };
    let limit = if repeated.object().is_some() { LONGEST_TEXT } else { LONGEST_TUPLE };
    if times > (limit / len) as i64 && limit == LONGEST_TEXT {
        vm.step(Event::Unfolded { limit });
    }
    Ok((0..=(limit / len) as i64).contains(&times)
        && (times == 0 || has_few_items(vm, repeated, MOST_ITEMS / times as usize)?))
}

fn has_few_items(vm: &mut Machine, value: &Value, mut allowed: usize) -> Outcome<bool> {
    let mut pending: Vec<_> = value.sequence().into_iter().collect();
    while let Some(tuple) = pending.pop() {
        let Some(left) = allowed.checked_sub(tuple.len(vm)) else { return Ok(false) };
        vm.spend(tuple.len(vm))?;
        pending.extend(tuple.items(vm).iter().filter_map(Value::sequence));
        allowed = left;
    }
    Ok(true)
}

fn is_too_large(vm: &mut Machine, arithmetic: &dyn Arithmetic, operator: Operator, operands: &[Value]) -> bool {
    let [left, right] = operands else { return false };
    let (Some(left_bits @ 1..), Some(right_bits @ 1..)) = (arithmetic.bits(vm, left), arithmetic.bits(vm, right))
    else {
        return false;
    };
    let count = right.int().map_or(u64::MAX, |count| count.max(0).unsigned_abs());
    let bits = match operator {
        Multiply => left_bits + right_bits,
        Power => left_bits.saturating_mul(count),
        ShiftLeft => left_bits.saturating_add(count),
        _ => 0,
    };
    bits > if vm.profile.has_peephole_folding { MOST_OLD_BITS } else { MOST_BITS }
}
