//! `tuple`, and what `list` has in common with it.

use std::ops::Range;

use super::{announced, exactly, hashing, list, unordered, with_optional};
use crate::heap::{ExceptionClass, Machine, Outcome, error};
use crate::library::{operators, parameters, protocol, reprs, slicing};
use crate::target::ALL;
use crate::value::table::{Rows, method};
use crate::value::{Arguments, Method, Owned, Sequence, Type, Value};

pub(in crate::library) static TUPLE: Type = Type {
    new: Some(announced!("tuple", construct)),
    methods: &[
        &[announced!(method "tuple.index", ALL, index), announced!(method "tuple.count", ALL, count)],
        OPERATORS,
    ],
    repr: Some(spell),
    hash: Some(hashing::number),
    ..Type::plain("tuple")
};

pub(super) static OPERATORS: Rows<Method> = &[
    method("__contains__", ALL, contains),
    method("__add__", ALL, concatenate),
    method("__mul__", ALL, repeat),
    method("__rmul__", ALL, |vm, whole, arguments| match arguments.values {
        // A string on the left is itself what is repeated.
        [left] if left.object().is_some() => Ok(Owned::NOT_IMPLEMENTED),
        _ => repeat(vm, whole, arguments),
    }),
    method("__getitem__", ALL, |vm, whole, arguments| slicing::index(vm, whole, &exactly::<1>(arguments)?[0])),
];

/// A new sequence of the same type. A list has no room to spare.
pub(in crate::library) fn like(vm: &mut Machine, model: &Value, items: Vec<Owned>) -> Outcome<Owned> {
    if let Value::List(_) = model { Owned::snug_list(vm, items) } else { Owned::tuple(vm, items) }
}

fn construct(vm: &mut Machine, arguments: &Arguments) -> Outcome<Owned> {
    match with_optional(arguments)? {
        ([], None) => Owned::tuple(vm, Vec::new()),
        ([], Some(tuple @ Value::Tuple(_))) => Ok(vm.share(tuple)),
        ([], Some(source)) if unordered::applies(vm, source) => unordered::shuffled(vm, source, Owned::tuple),
        ([], Some(source)) => protocol::collect(vm, source).and_then(|items| Owned::tuple(vm, items)),
    }
}

/// An object that has the operator as a number would is asked before a sequence is.
fn reflected(vm: &mut Machine, operand: &Value, name: &str, sequence: &Value) -> Outcome<Option<Owned>> {
    let is_asked = matches!(operand, Value::Object(..)) && operand.class() != "bytearray";
    if is_asked { operators::ask(vm, operand, name, &[*sequence]) } else { Ok(None) }
}

fn concatenate(vm: &mut Machine, left: &Value, arguments: &Arguments) -> Outcome<Owned> {
    let [right] = exactly(arguments)?;
    let (first, second) = match (*left, *right) {
        (Value::List(first), Value::List(second)) | (Value::Tuple(first), Value::Tuple(second)) => (first, second),
        _ if let Some(sum) = reflected(vm, right, "__radd__", left)? => return Ok(sum),
        _ => {
            let (own, other) = (left.class(), vm.class_of(right));
            return Err(protocol::lacking(right, &format!("can only concatenate {own} (not \"{other}\") to {own}")));
        }
    };
    let may_be_reused = matches!(left, Value::Tuple(_)) && vm.profile.containers.reuses_added_tuple;
    match (first.len(vm), second.len(vm)) {
        (0, _) if may_be_reused => Ok(vm.share(right)),
        (_, 0) if may_be_reused => Ok(vm.share(left)),
        (before, after) => {
            Sequence::afford(vm, before + after, 0)?;
            let items = [first, second].into_iter().flat_map(|part| part.shared(vm)).collect();
            like(vm, left, items)
        }
    }
}

fn repeat(vm: &mut Machine, whole: &Value, arguments: &Arguments) -> Outcome<Owned> {
    let [factor] = exactly(arguments)?;
    if let Some(product) = reflected(vm, factor, "__rmul__", whole)? {
        return Ok(product);
    }
    match times(vm, factor)? {
        1 if matches!(whole, Value::Tuple(_)) => Ok(vm.share(whole)),
        times => copies(vm, list::own(whole), times).and_then(|items| like(vm, whole, items)),
    }
}

/// How many copies a factor asks for.
pub(super) fn times(vm: &mut Machine, factor: &Value) -> Outcome<usize> {
    let Some(times) = parameters::index_sized(vm, factor, ExceptionClass::OverflowError)? else {
        let message = format!("can't multiply sequence by non-int of type '{}'", vm.class_of(factor));
        return Err(protocol::lacking(factor, &message));
    };
    Ok(parameters::saturated(times))
}

pub(super) fn copies(vm: &mut Machine, whole: Sequence, times: usize) -> Outcome<Vec<Owned>> {
    let (len, total) = (whole.len(vm), whole.len(vm).saturating_mul(times));
    Sequence::afford(vm, total, 0)?;
    Ok((0..total).filter_map(|index| whole.item(vm, index % len)).collect())
}

/// The first of `positions` whose item equals `wanted`. Comparing may change the list.
pub(super) fn find(
    vm: &mut Machine,
    whole: Sequence,
    wanted: &Value,
    positions: Range<usize>,
) -> Outcome<Option<usize>> {
    search(vm, whole, wanted, positions, false)
}

fn search(
    vm: &mut Machine,
    whole: Sequence,
    wanted: &Value,
    positions: Range<usize>,
    is_turned: bool,
) -> Outcome<Option<usize>> {
    for position in positions {
        let Some(&item) = whole.items(vm).get(position) else { break };
        let is_equal = match item {
            Value::Object(..) | Value::List(_) | Value::Tuple(_) if is_turned => {
                let item = vm.share(&item);
                vm.using(item, |vm, item| protocol::equal(vm, wanted, item))
            }
            _ => protocol::equal_held(vm, &item, wanted),
        };
        if is_equal? {
            return Ok(Some(position));
        }
    }
    Ok(None)
}

fn contains(vm: &mut Machine, whole: &Value, arguments: &Arguments) -> Outcome<Owned> {
    let [wanted] = exactly(arguments)?;
    let items = unordered::in_any_order(vm, whole, |item| !matches!(item, Value::Object(..)))?;
    let is_turned = vm.profile.containers.asks_wanted_first;
    let found = vm.using(items, |vm, items| search(vm, list::own(items), wanted, 0..usize::MAX, is_turned))?;
    Ok(Owned::bool(found.is_some()))
}

pub(super) fn count(vm: &mut Machine, whole: &Value, arguments: &Arguments) -> Outcome<Owned> {
    let ([wanted], mut start, mut count) = (exactly(arguments)?, 0, 0);
    while let Some(position) = find(vm, list::own(whole), wanted, start..usize::MAX)? {
        vm.spend(1)?;
        (start, count) = (position + 1, count + 1);
    }
    Ok(Owned::number(count))
}

pub(super) fn index(vm: &mut Machine, whole: &Value, arguments: &Arguments) -> Outcome<Owned> {
    let (wanted, given) =
        arguments.unnamed()?.split_first().filter(|(_, given)| given.len() <= 2).ok_or_else(|| arguments.refused())?;
    let (own, mut limits) = (list::own(whole), [0, usize::MAX]);
    for (limit, value) in limits.iter_mut().zip(given) {
        let bound = slicing::bound(vm, value)?.ok_or_else(|| slicing::bad_bound(false))?;
        let position = if bound < 0 { bound + own.len(vm) as i64 } else { bound };
        *limit = parameters::saturated(position);
    }
    match find(vm, own, wanted, limits[0]..limits[1])? {
        Some(position) => Ok(Owned::number(position as i64)),
        None => Err(error(ExceptionClass::ValueError, &absence(vm, whole, wanted)?)),
    }
}

/// What `index` says of a value that it has not found.
pub(super) fn absence(vm: &mut Machine, whole: &Value, wanted: &Value) -> Outcome<String> {
    let class = whole.class();
    if matches!(whole, Value::Tuple(_)) || !vm.profile.containers.quotes_missing_item {
        return Ok(format!("{class}.index(x): x not in {class}"));
    }
    let quoted: String = reprs::converted(vm, wanted, 'r')?.into_iter().filter_map(char::from_u32).collect();
    Ok(format!("{quoted} is not in {class}"))
}

pub(super) fn spell(vm: &mut Machine, whole: &Value, out: &mut Vec<u32>) -> Outcome<()> {
    unordered::check(vm, whole)?;
    if matches!(whole, Value::Tuple(_)) && vm.profile.str_is_bytes && reprs::is_open(vm, whole) {
        // Python 2's `print` and its `repr` notice this at different depths.
        return Err(reprs::unspellable(whole));
    }
    let own = list::own(whole);
    let (open, close) = if let Value::List(_) = whole { ("[", "]") } else { ("(", ")") };
    reprs::append(out, open)?;
    reprs::inside(vm, whole, out, &|vm, out| {
        let mut index = 0;
        while let Some(&item) = own.items(vm).get(index) {
            reprs::append(out, if index > 0 { ", " } else { "" })?;
            reprs::append_repr(vm, &item, out)?;
            index += 1;
        }
        reprs::append(out, if index == 1 && open == "(" { "," } else { "" })
    })?;
    reprs::append(out, close)
}
