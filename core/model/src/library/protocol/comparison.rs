//! Equality, order and hashes. Models `PyObject_RichCompare`.

use std::cmp::Ordering;

use super::{lacking, special, truth};
use crate::heap::{Machine, Outcome, refusal};
use crate::library::classes::{self, instance, introspection};
use crate::library::{numbers, text, types};
use crate::syntax::tree::Operator::{self, *};
use crate::value::{Owned, Sequence, Value};
use crate::{Reason, limits};

/// Whether a comparison is true of operands that are in this order.
pub(in crate::library) fn holds(operator: Operator, order: Ordering) -> bool {
    match operator {
        Equal => order.is_eq(),
        Less => order.is_lt(),
        LessOrEqual => order.is_le(),
        Greater => order.is_gt(),
        GreaterOrEqual => order.is_ge(),
        _ => order.is_ne(),
    }
}

/// The method of the left operand, and that of the right.
fn methods(operator: Operator) -> [&'static str; 2] {
    match operator {
        Equal => ["__eq__", "__eq__"],
        Less => ["__lt__", "__gt__"],
        LessOrEqual => ["__le__", "__ge__"],
        Greater => ["__gt__", "__lt__"],
        GreaterOrEqual => ["__ge__", "__le__"],
        _ => ["__ne__", "__ne__"],
    }
}

/// As a container sees it, for which an object is equal to itself.
pub(in crate::library) fn equal(vm: &mut Machine, left: &Value, right: &Value) -> Outcome<bool> {
    match left {
        Value::Float(number) if number.is_nan() && left.is(right) => Err(refusal(Reason::Arguments, "nan")),
        _ if left.is(right) => Ok(true),
        _ => test(vm, Equal, left, right),
    }
}

/// The same for an item that is only borrowed from a container, which an object's own comparison could change.
pub(in crate::library) fn equal_held(vm: &mut Machine, item: &Value, other: &Value) -> Outcome<bool> {
    let held = item.id().or(other.id()).map(|_| vm.share(item));
    let is_equal = equal(vm, item, other);
    vm.release_all(held);
    is_equal
}

pub(in crate::library) fn less(vm: &mut Machine, left: &Value, right: &Value) -> Outcome<bool> {
    test(vm, Less, left, right)
}

fn test(vm: &mut Machine, operator: Operator, left: &Value, right: &Value) -> Outcome<bool> {
    let answer = compare(vm, operator, left, right)?;
    vm.using(answer, truth)
}

pub(in crate::library) fn compare(vm: &mut Machine, operator: Operator, left: &Value, right: &Value) -> Outcome<Owned> {
    vm.spend(limits::LOOK_UP_COST)?;
    if let Some(answer) = numbers::compare(vm, operator, left, right)? {
        return Ok(Owned::bool(answer));
    } else if let Some(answer) = text::compare(vm, operator, left, right)? {
        return Ok(Owned::bool(answer));
    } else if let (Value::List(left), Value::List(right)) | (Value::Tuple(left), Value::Tuple(right)) = (left, right) {
        return vm.deeper(|vm| compare_items(vm, operator, *left, *right));
    }
    let [own, reflected] = methods(operator);
    let mut turns = [(left, own, right), (right, reflected, left)];
    if classes::is_instance(right) && introspection::is_of_subclass(vm, right, left) {
        turns.reverse();
    }
    for (own, name, other) in turns {
        if let Some(answer) = ask(vm, own, name, other)? {
            return Ok(answer);
        } else if operator == NotEqual
            && !(vm.profile.has_old_classes && classes::is_instance(own))
            && let Some(answer) = ask(vm, own, "__eq__", other)?
        {
            return vm.using(answer, truth).map(|is_equal| Owned::bool(!is_equal));
        }
    }
    by_default(vm, operator, left, right).map(Owned::bool)
}

fn ask(vm: &mut Machine, own: &Value, name: &str, other: &Value) -> Outcome<Option<Owned>> {
    let answer = if let Value::Object(..) = own { special(vm, own, name, &[*other])? } else { None };
    Ok(answer.filter(|answer| !matches!(**answer, Value::NotImplemented)))
}

/// Neither type knows the other.
fn by_default(vm: &Machine, operator: Operator, left: &Value, right: &Value) -> Outcome<bool> {
    let [left_class, right_class] = [left, right].map(|side| vm.class_of(side));
    if matches!(operator, Equal | NotEqual) {
        // Two bound methods are equal if their objects are the same.
        let are_methods = left_class == right_class && left_class.ends_with("method") && left.id().is_some();
        return match are_methods && !left.is(right) {
            true => Err(refusal(Reason::Arguments, operator.symbol())),
            false => Ok(left.is(right) == (operator == Equal)),
        };
    } else if !vm.profile.orders_anything {
        let message =
            format!("'{}' not supported between instances of '{left_class}' and '{right_class}'", operator.symbol());
        return Err(lacking(left, &message));
    }
    // `None` comes first, then numbers, then the rest by the names of their types. Ties go by address.
    let rank = |side: &Value, class| match side {
        Value::None => Some((0, "")),
        _ if numbers::is_number(side) => Some((1, "")),
        Value::Object(..) if class == "instance" => None,
        _ => Some((2, class)),
    };
    match rank(left, left_class).zip(rank(right, right_class)).map(|(left, right)| left.cmp(&right)) {
        _ if left.is(right) => Ok(holds(operator, Ordering::Equal)),
        Some(order) if order.is_ne() => Ok(holds(operator, order)),
        _ => Err(refusal(Reason::Arguments, operator.symbol())),
    }
}

/// The first pair of items that differ decides, or else the lengths do.
fn compare_items(vm: &mut Machine, operator: Operator, left: Sequence, right: Sequence) -> Outcome<Owned> {
    let is_equality = matches!(operator, Equal | NotEqual);
    let mut index = 0;
    while index < left.len(vm).min(right.len(vm)) && !(is_equality && left.len(vm) != right.len(vm)) {
        let pair = [left, right].map(|side| side.items(vm)[index]);
        let decide = |vm: &mut Machine, pair: &[Value]| match equal(vm, &pair[0], &pair[1])? {
            true => Ok(None),
            false if is_equality => Ok(Some(Owned::bool(operator == NotEqual))),
            false => compare(vm, operator, &pair[0], &pair[1]).map(Some),
        };
        // Only an object's own comparison can change the lists.
        let answer = if pair.iter().any(|item| item.id().is_some()) {
            let held = vm.share_all(&pair);
            vm.using_all(held, decide)
        } else {
            decide(vm, &pair)
        };
        if let Some(answer) = answer? {
            return Ok(answer);
        }
        vm.spend(1)?;
        index += 1;
    }
    Ok(Owned::bool(holds(operator, left.len(vm).cmp(&right.len(vm)))))
}

/// Equal values have equal hashes. It is CPython's own only where the type's slot says so.
pub(in crate::library) fn hash(vm: &mut Machine, value: &Value) -> Outcome<i64> {
    let class = types::of(vm, value);
    match class.hash {
        Some(hash) => vm.deeper(|vm| hash(vm, value)),
        None if classes::is_instance(value) && !instance::is_unhashable(vm, value) => {
            let Some(own) = special(vm, value, "__hash__", &[])? else {
                return Ok(value.id().map_or(0, |id| id.0.into()));
            };
            vm.using(own, |vm, own| match *own {
                Value::Int(number) if number != -1 => Ok(number),
                _ if numbers::is_integer(own) => hash(vm, own),
                _ => Err(refusal(Reason::Arguments, "__hash__")),
            })
        }
        None if matches!(value, Value::List(_))
            || classes::is_instance(value)
            || class.method(vm.profile, "__eq__").is_some() =>
        {
            Err(lacking(value, &format!("unhashable type: '{}'", vm.class_of(value))))
        }
        None => Ok(value.id().map_or(0, |id| id.0.into())),
    }
}
