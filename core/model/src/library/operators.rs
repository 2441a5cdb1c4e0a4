//! Operators: which code does the work for each kind of operand.

use super::classes::instance;
use super::{annotations, containers, identity, numbers, protocol, slicing, text, types};
use crate::Reason;
use crate::heap::{Machine, Outcome, Stop, refusal};
use crate::objects::lining_up;
use crate::syntax::tree::Operator::{self, *};
use crate::value::{Owned, Value};

/// Applies an operator while the program runs, with a step even where its work is not traced.
pub(super) fn run(vm: &mut Machine, operator: Operator, operands: &[Value], is_in_place: bool) -> Outcome<Owned> {
    let value =
        if is_in_place { augment(vm, operator, &operands[0], &operands[1]) } else { apply(vm, operator, operands) }?;
    if let ([left, right], true) = (operands, operator.is_comparison())
        && let Some((left, right)) = left.object().zip(right.object()).filter(|_| left.class() == right.class())
    {
        lining_up::compared(vm, left, right);
    }
    let is_traced = value.object().is_some() && operands[0].id().is_none();
    if !is_traced && !matches!(operator, Is | IsNot) {
        vm.announce(if is_in_place { operator.augmented_symbol() } else { operator.symbol() }, &value);
    }
    Ok(value)
}

pub(super) fn apply(vm: &mut Machine, operator: Operator, operands: &[Value]) -> Outcome<Owned> {
    if operands.iter().any(|operand| matches!(operand, Value::Unready(_))) {
        return Err(refusal(Reason::Unready, ""));
    }
    match (operator, operands) {
        (Not, [value]) => protocol::truth(vm, value).map(|truth| Owned::bool(!truth)),
        (_, [value]) => unary(vm, operator, value),
        (Is | IsNot, [left, right]) => identity::is(vm, operator, left, right),
        (In | NotIn, [part, whole]) => Ok(Owned::bool(contains(vm, whole, part)? == (operator == In))),
        (Index, [whole, key]) => item(vm, whole, key),
        (Slice, [whole @ Value::Object(..), bounds @ ..]) => {
            let key = containers::new_slice(vm, bounds)?;
            vm.using(key, |vm, key| item(vm, whole, key))
        }
        (Slice, [whole, bounds @ ..]) if whole.len(vm).is_some() => slicing::slice(vm, whole, bounds),
        (Slice, [whole, ..]) => Err(not_subscriptable(vm, whole)),
        (_, [left, right]) if operator.is_comparison() => protocol::compare(vm, operator, left, right),
        (_, [left, right]) => binary(vm, operator, left, right, operator.symbol()),
        _ => Err(unsupported(operator)),
    }
}

pub(super) fn unsupported(operator: Operator) -> Box<Stop> {
    refusal(Reason::Arguments, operator.symbol())
}

/// The special methods of the left operand, of the right one, and for working in place.
fn methods(operator: Operator) -> [&'static str; 3] {
    macro_rules! named {
        ($stem:literal) => {
            [concat!("__", $stem, "__"), concat!("__r", $stem, "__"), concat!("__i", $stem, "__")]
        };
    }
    match operator {
        Add => named!("add"),
        Subtract => named!("sub"),
        Multiply => named!("mul"),
        MatrixMultiply => named!("matmul"),
        Divide => named!("truediv"),
        ClassicDivide => named!("div"),
        FloorDivide => named!("floordiv"),
        Power => named!("pow"),
        ShiftLeft => named!("lshift"),
        ShiftRight => named!("rshift"),
        BitAnd => named!("and"),
        BitOr => named!("or"),
        BitXor => named!("xor"),
        _ => named!("mod"),
    }
}

/// Strings and numbers have no rows for their operators.
pub(super) fn ask(vm: &mut Machine, own: &Value, name: &str, others: &[Value]) -> Outcome<Option<Owned>> {
    let answer = if own.id().is_some() { protocol::special(vm, own, name, others)? } else { None };
    Ok(answer.filter(|answer| !matches!(**answer, Value::NotImplemented)))
}

fn unary(vm: &mut Machine, operator: Operator, value: &Value) -> Outcome<Owned> {
    if let Some(result) = numbers::operate(vm, operator, &[*value])? {
        return Ok(result);
    }
    let name = match operator {
        Negate => "__neg__",
        Plus => "__pos__",
        _ => "__invert__",
    };
    ask(vm, value, name, &[])?.ok_or_else(|| {
        protocol::lacking(value, &format!("bad operand type for unary {}: '{}'", operator.symbol(), vm.class_of(value)))
    })
}

fn augment(vm: &mut Machine, operator: Operator, left: &Value, right: &Value) -> Outcome<Owned> {
    match ask(vm, left, methods(operator)[2], &[*right])? {
        Some(result) => Ok(result),
        None if [left, right].iter().any(|side| matches!(side, Value::Unready(_))) => Err(refusal(Reason::Unready, "")),
        None => binary(vm, operator, left, right, operator.augmented_symbol()),
    }
}

fn binary(vm: &mut Machine, operator: Operator, left: &Value, right: &Value, symbol: &str) -> Outcome<Owned> {
    let [own, reflected, _] = methods(operator);
    let [is_left_string, is_right_string] = [left, right].map(|side| text::Kind::of(side).is_some());
    // A string's `%` comes first. Its `+` and `*` wait for a method of the program's, but not for another sequence's.
    let yields = !is_left_string || (instance::is_instance(right) && operator != Remainder);
    if let Some(result) = numbers::operate(vm, operator, &[*left, *right])? {
        return Ok(result);
    } else if !is_left_string && let Some(result) = ask(vm, left, own, &[*right])? {
        return Ok(result);
    } else if yields
        && !is_right_string
        && !types::class(vm, left).is(&types::class(vm, right))
        && let Some(result) = ask(vm, right, reflected, &[*left])?
    {
        return Ok(result);
    } else if let Some(result) = text::operate(vm, operator, left, right)? {
        return Ok(result);
    }
    if operator == BitOr
        && let Some(hint) = annotations::union(vm, left, right)?
    {
        return Ok(hint);
    }
    let symbol =
        if symbol == "**" || (symbol == "**=" && !vm.profile.names_augmented_power) { "** or pow()" } else { symbol };
    let [left_class, right_class] = [left, right].map(|side| vm.class_of(side));
    let message = format!("unsupported operand type(s) for {symbol}: '{left_class}' and '{right_class}'");
    Err(protocol::lacking(left, &message))
}

pub(super) fn contains(vm: &mut Machine, whole: &Value, part: &Value) -> Outcome<bool> {
    if whole.object().is_some() {
        return text::contains(vm, whole, part);
    } else if let Some(answer) = protocol::special(vm, whole, "__contains__", &[*part])? {
        return vm.using(answer, protocol::truth);
    } else if !protocol::is_iterable(vm, whole) {
        let wanted = if vm.profile.names_containers { "a container or iterable" } else { "iterable" };
        return Err(protocol::lacking(whole, &format!("argument of type '{}' is not {wanted}", vm.class_of(whole))));
    }
    let differs = &mut |vm: &mut Machine, item| {
        vm.using(item, |vm, item| {
            let [left, right] = if vm.profile.containers.asks_wanted_first { [part, item] } else { [item, part] };
            protocol::equal(vm, left, right).map(|is| !is)
        })
    };
    protocol::each_while(vm, whole, differs).map(|has_run_out| !has_run_out)
}

/// `whole[key]`
pub(super) fn item(vm: &mut Machine, whole: &Value, key: &Value) -> Outcome<Owned> {
    if whole.len(vm).is_some() {
        return slicing::index(vm, whole, key);
    } else if let Some(hint) = annotations::subscript(vm, whole)? {
        return Ok(hint);
    }
    protocol::special(vm, whole, "__getitem__", &[*key])?.ok_or_else(|| not_subscriptable(vm, whole))
}

fn not_subscriptable(vm: &Machine, whole: &Value) -> Box<Stop> {
    let class = vm.class_of(whole);
    match whole {
        _ if class == "type" => refusal(Reason::NotModelled, "type[…]"),
        // Python 2's words depend on the key, and on which slots the type has.
        Value::Object(..) if vm.profile.str_is_bytes => refusal(Reason::Wording, "TypeError"),
        _ if vm.profile.str_is_bytes => {
            protocol::lacking(whole, &format!("'{class}' object has no attribute '__getitem__'"))
        }
        _ => protocol::lacking(whole, &format!("'{class}' object is not subscriptable")),
    }
}

/// `whole[key] = value`, or with no value `del whole[key]`.
pub(super) fn change_item(vm: &mut Machine, whole: &Value, key: &Value, value: Option<&Value>) -> Outcome<()> {
    let done = match value {
        Some(value) => protocol::special(vm, whole, "__setitem__", &[*key, *value]),
        None => protocol::special(vm, whole, "__delitem__", &[*key]),
    }?;
    if let Some(result) = done {
        vm.release(result);
        return Ok(());
    }
    let complaint = match value {
        Some(_) => "does not support item assignment",
        None if key.int().is_some() && (whole.len(vm).is_some() || whole.id().is_some()) => {
            "doesn't support item deletion"
        }
        None => "does not support item deletion",
    };
    Err(protocol::lacking(whole, &format!("'{}' object {complaint}", vm.class_of(whole))))
}
