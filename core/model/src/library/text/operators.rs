//! `+`, `*` and the comparisons of strings, and the special methods that name them.

use super::kind::{Kind, bytes_like, units};
use super::operands::{not_a_string, suits, with_one_type};
use super::{bytearray, finding, joining};
use crate::codecs::python2::{coercion, mixing};
use crate::heap::{Addr, ExceptionClass, Machine, Outcome, Stop, error};
use crate::library::formatting::percent;
use crate::library::operators::{self, unsupported};
use crate::library::parameters::{index_sized, saturated};
use crate::library::{numbers, protocol, slicing};
use crate::objects::{concat, interning};
use crate::syntax::tree::Operator::{self, *};
use crate::target::{ALL, PYTHON3};
use crate::trace::choices::ImplicitCause;
use crate::trace::{Event, Function};
use crate::value::table::{Rows, method};
use crate::value::{Arguments, Method, Owned, Value};

pub(super) static SPECIAL: Rows<Method> = &[
    method("__add__", ALL, |vm, whole, arguments| with_other(vm, whole, arguments, Add)),
    method("__mul__", ALL, |vm, whole, arguments| with_other(vm, whole, arguments, Multiply)),
    method("__rmul__", ALL, |vm, whole, arguments| with_other(vm, whole, arguments, Multiply)),
    method("__mod__", PYTHON3, |vm, whole, arguments| with_other(vm, whole, arguments, Remainder)),
    method("__rmod__", PYTHON3, format_reflected),
    method("__contains__", ALL, |vm, whole, arguments| with_other(vm, whole, arguments, In)),
    method("__getitem__", ALL, |vm, whole, arguments| with_other(vm, whole, arguments, Index)),
    method("__eq__", ALL, |vm, whole, arguments| with_other(vm, whole, arguments, Equal)),
    method("__ne__", ALL, |vm, whole, arguments| with_other(vm, whole, arguments, NotEqual)),
    method("__lt__", ALL, |vm, whole, arguments| with_other(vm, whole, arguments, Less)),
    method("__le__", ALL, |vm, whole, arguments| with_other(vm, whole, arguments, LessOrEqual)),
    method("__gt__", ALL, |vm, whole, arguments| with_other(vm, whole, arguments, Greater)),
    method("__ge__", ALL, |vm, whole, arguments| with_other(vm, whole, arguments, GreaterOrEqual)),
    method("__len__", ALL, |vm, whole, arguments| match arguments.unnamed()? {
        [] => Ok(Owned::number(units(vm, whole).len() as i64)),
        _ => Err(arguments.refused()),
    }),
];

pub(super) fn with_other(vm: &mut Machine, whole: &Value, arguments: &Arguments, operator: Operator) -> Outcome<Owned> {
    let [other] = arguments.unnamed()? else { return Err(arguments.refused()) };
    match operator {
        Add => add(vm, whole, other),
        Multiply if !numbers::is_integer(other) && !protocol::has_special(vm, other, "__index__") => {
            Err(arguments.mistyped(vm, 0, other))
        }
        Multiply => repeat(vm, whole, other),
        Remainder => percent::format(vm, whole, other),
        In => finding::contains(vm, whole, other).map(Owned::bool),
        Index => operators::item(vm, whole, other),
        // Only one of two different types knows the other.
        _ if Kind::own(whole) == Kind::Bytes && Kind::of(other) != Some(Kind::Bytes) => Ok(Owned::NOT_IMPLEMENTED),
        _ if !suits(vm, whole, other) => Ok(Owned::NOT_IMPLEMENTED),
        _ => Ok(compare(vm, operator, whole, other)?.map_or(Owned::NOT_IMPLEMENTED, Owned::bool)),
    }
}

pub(super) fn format_reflected(vm: &mut Machine, whole: &Value, arguments: &Arguments) -> Outcome<Owned> {
    match arguments.unnamed()? {
        [template] if Kind::of(template) == Kind::of(whole) => percent::format(vm, template, whole),
        [_] => Ok(Owned::NOT_IMPLEMENTED),
        _ => Err(arguments.refused()),
    }
}

/// Python 2 has added the length to a negative bound before it calls this, so here one is just 0.
pub(super) fn simple_slice(vm: &mut Machine, whole: &Value, arguments: &Arguments) -> Outcome<Owned> {
    let &[Value::Int(start), Value::Int(stop)] = arguments.unnamed()? else { return Err(arguments.refused()) };
    slicing::slice(vm, whole, &[Value::Int(start.max(0)), Value::Int(stop.max(0)), Value::None])
}

/// `None` if neither operand is a string that has this operator.
pub(in crate::library) fn operate(
    vm: &mut Machine,
    operator: Operator,
    left: &Value,
    right: &Value,
) -> Outcome<Option<Owned>> {
    match (operator, Kind::of(left), Kind::of(right)) {
        (Add, Some(_), _) => add(vm, left, right),
        (Remainder, Some(Kind::Array), _) if vm.profile.str_is_bytes => return Ok(None),
        (Remainder, Some(_), _) => percent::format(vm, left, right),
        (Multiply, Some(_), _) => repeat(vm, left, right),
        (Multiply, _, Some(_)) => repeat(vm, right, left),
        _ => return Ok(None),
    }
    .map(Some)
}

pub(super) fn cannot_concatenate(vm: &mut Machine, added: &Value, to: &Value) -> Box<Stop> {
    protocol::lacking(added, &format!("can't concat {} to {}", vm.class_of(added), vm.class_of(to)))
}

fn add(vm: &mut Machine, left: &Value, right: &Value) -> Outcome<Owned> {
    let (kind, is_old, class) = (Kind::own(left), vm.profile.coerces_text, vm.class_of(right));
    if let (Some(first), Some(second)) = (left.object(), right.object())
        && (is_old || Kind::of(right) == Some(kind))
    {
        return mixing::add(vm, first, second).map(|whole| Owned::of(vm, whole));
    }
    match (kind, bytes_like(vm, right).is_some(), is_old) {
        (Kind::Text, _, true) => Err(not_a_string(vm, kind, right)),
        (Kind::Text, ..) => {
            Err(protocol::lacking(right, &format!("can only concatenate str (not \"{class}\") to str")))
        }
        (Kind::Bytes, true, false) if units(vm, right).is_empty() => vm.untraced("+", |vm| Ok(vm.share(left))),
        (Kind::Bytes, true, false) => {
            joining::end_to_end(vm, kind, &[*left, *right]).and_then(|whole| vm.computed("+", whole))
        }
        (_, true, _) => joining::end_to_end(vm, Kind::Array, &[*left, *right]),
        (Kind::Bytes, _, true) => {
            Err(protocol::lacking(right, &format!("cannot concatenate 'str' and '{class}' objects")))
        }
        (.., true) => Err(cannot_concatenate(vm, left, right)),
        _ => Err(cannot_concatenate(vm, right, left)),
    }
}

/// How many times a string is to be repeated, once it is sure that so much can be afforded.
pub(super) fn times(vm: &mut Machine, whole: &Value, count: &Value) -> Outcome<usize> {
    let is_huge = numbers::is_integer(count) && count.int().is_none();
    if is_huge && whole.object().is_some() && vm.profile.strings.specializes_repeats {
        return Err(unsupported(Multiply));
    }
    let Some(times) = index_sized(vm, count, ExceptionClass::OverflowError)? else {
        let message = format!("can't multiply sequence by non-int of type '{}'", vm.class_of(count));
        return Err(protocol::lacking(count, &message));
    };
    let len = units(vm, whole).len();
    if let Some(object) = whole.object().filter(|_| times > 0 && times.checked_mul(len as i64).is_none()) {
        let is_string = vm.is_native(object) || !vm.is_bytes(object);
        let message = if is_string { "repeated string is too long" } else { "repeated bytes are too long" };
        return Err(error(ExceptionClass::OverflowError, message));
    }
    let times = if len == 0 { 0 } else { saturated(times) };
    vm.afford(len.saturating_mul(times)).map(|()| times)
}

fn repeat(vm: &mut Machine, whole: &Value, count: &Value) -> Outcome<Owned> {
    let times = times(vm, whole, count)?;
    match *whole {
        Value::Str(text) => concat::repeat_str(vm, text, times).map(Owned::str),
        Value::Bytes(bytes) => concat::repeat_bytes(vm, bytes, times).map(Owned::bytes),
        _ => bytearray::new(vm, &bytes_like(vm, whole).unwrap_or_default().repeat(times)),
    }
}

/// `None` unless both are strings that can be compared.
pub(in crate::library) fn compare(
    vm: &mut Machine,
    operator: Operator,
    left: &Value,
    right: &Value,
) -> Outcome<Option<bool>> {
    if [left, right].iter().any(|side| matches!(side, Value::Unready(_))) {
        return Err(unsupported(operator));
    }
    let (Some(first), Some(second)) = (Kind::of(left), Kind::of(right)) else { return Ok(None) };
    vm.spend(units(vm, left).len().min(units(vm, right).len()))?;
    let in_order = |vm: &Machine, left: &Value, right: &Value| {
        protocol::holds(operator, units(vm, left).iter().cmp(units(vm, right).iter()))
    };
    let objects = left.object().zip(right.object());
    let are_mixed = objects.is_some_and(|(left, right)| coercion::are_mixed(vm, &[left, right]));
    Ok(match (operator, objects) {
        (Equal | NotEqual, Some((left, right))) => {
            let is_equal =
                if are_mixed { equal_as_text(vm, operator, left, right)? } else { interning::equal(vm, left, right) };
            Some(is_equal == (operator == Equal))
        }
        _ if are_mixed => Some(vm.call(Function::RichCompare, |vm| {
            with_one_type(vm, &[*left, *right], ImplicitCause::Compare, &mut |vm, pair| {
                Ok(in_order(vm, &pair[0], &pair[1]))
            })
        })?),
        _ => ((first == Kind::Text) == (second == Kind::Text)).then(|| in_order(vm, left, right)),
    })
}

/// Compares Python 2's `str` with its `unicode`. If the `str` cannot be decoded, that is only a warning.
fn equal_as_text(vm: &mut Machine, operator: Operator, left: Addr, right: Addr) -> Outcome<bool> {
    vm.call(Function::RichCompare, |vm| {
        let compared = coercion::with_unicode(vm, &[left, right], ImplicitCause::Compare, &mut |vm, texts| {
            Ok(interning::equal(vm, texts[0], texts[1]))
        });
        if let Some(is_equal) = vm.catching(ExceptionClass::UnicodeDecodeError, compared)? {
            return Ok(is_equal);
        }
        vm.step(Event::Unequal { encoding: vm.default_encoding() });
        let kind = if operator == NotEqual { "unequal" } else { "equal" };
        let outcome = "failed to convert both arguments to Unicode - interpreting them as being unequal";
        vm.warn_once(ExceptionClass::UnicodeWarning, format!("Unicode {kind} comparison {outcome}"));
        Ok(false)
    })
}
