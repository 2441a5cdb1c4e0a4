//! Python 2's `zip`, `map` and `filter`, which make their whole result at once, and its `reduce` and `cmp`.

use std::cmp::Ordering;

use super::adapters::{one_from_each, sift};
use crate::Reason;
use crate::heap::{ExceptionClass, Machine, Outcome, error, refusal};
use crate::library::containers::{self, exactly, with_optional};
use crate::library::protocol;
use crate::objects::{Bytes, Str, native};
use crate::syntax::tree::Operator;
use crate::value::{Arguments, Owned, Sequence, Value};

/// Lends `work` an iterator for each iterable. `naming` says which argument is none, by its index.
fn with_iterators(
    vm: &mut Machine,
    iterables: &[Value],
    naming: fn(usize) -> String,
    work: &mut dyn FnMut(&mut Machine, &[Value]) -> Outcome<Owned>,
) -> Outcome<Owned> {
    let iterators = vm.gather(|vm, iterators| {
        iterables.iter().enumerate().try_for_each(|(index, iterable)| match protocol::is_iterable(vm, iterable) {
            true => protocol::iterate(vm, iterable).map(|iterator| iterators.push(iterator)),
            false => Err(protocol::lacking(iterable, &format!("{} must support iteration", naming(index)))),
        })
    })?;
    vm.using_all(iterators, work)
}

/// A list of what `make` gives, until that is `None`.
fn listing(vm: &mut Machine, make: &mut dyn FnMut(&mut Machine) -> Outcome<Option<Owned>>) -> Outcome<Owned> {
    let items = vm.gather(|vm, items| {
        while let Some(item) = make(vm)? {
            items.push(item);
            Sequence::afford(vm, items.len(), 0)?;
        }
        Ok(())
    })?;
    Owned::list(vm, items)
}

pub(super) fn zip(vm: &mut Machine, arguments: &Arguments) -> Outcome<Owned> {
    with_iterators(vm, arguments.unnamed()?, |index| format!("zip argument #{}", index + 1), &mut |vm, iterators| {
        listing(vm, &mut |vm| match one_from_each(vm, iterators)? {
            items if items.len() == iterators.len() && !items.is_empty() => Owned::tuple(vm, items).map(Some),
            items => {
                vm.release_all(items);
                Ok(None)
            }
        })
    })
}

/// It goes on until the longest has ended, with `None` for the others.
pub(super) fn map(vm: &mut Machine, arguments: &Arguments) -> Outcome<Owned> {
    let all @ [function, _, ..] = arguments.unnamed()? else {
        return Err(error(ExceptionClass::TypeError, "map() requires at least two args"));
    };
    if let [Value::None, iterable] = all {
        return protocol::collect(vm, iterable).and_then(|items| Owned::list(vm, items));
    }
    with_iterators(vm, &all[1..], |index| format!("argument {} to map()", index + 2), &mut |vm, iterators| {
        let mut are_going = vec![true; iterators.len()];
        listing(vm, &mut |vm| {
            let items = vm.gather(|vm, items| {
                for (iterator, is_going) in iterators.iter().zip(&mut are_going) {
                    let item = if *is_going { protocol::next(vm, iterator)? } else { None };
                    *is_going = item.is_some();
                    items.push(item.unwrap_or(Owned::NONE));
                }
                Ok(())
            })?;
            match function {
                _ if !are_going.contains(&true) => Ok(None),
                Value::None => Owned::tuple(vm, items).map(Some),
                _ => vm.using_all(items, |vm, items| protocol::call(vm, function, items)).map(Some),
            }
        })
    })
}

/// A string or a tuple gives another of its type.
pub(super) fn filter(vm: &mut Machine, arguments: &Arguments) -> Outcome<Owned> {
    let [function, iterable] = exactly(arguments)?;
    if let (Value::None, Value::Str(_) | Value::Bytes(_)) = (function, iterable) {
        return Ok(vm.share(iterable));
    }
    let kept = vm.gather(|vm, kept| {
        protocol::each(vm, iterable, &mut |vm, item| {
            kept.extend(sift(vm, function, item)?);
            Sequence::afford(vm, kept.len(), 0)
        })
    })?;
    match iterable {
        Value::Tuple(_) => Owned::tuple(vm, kept),
        Value::Str(_) | Value::Bytes(_) => {
            let units: Vec<u32> = kept.iter().filter_map(|item| vm.units(item.object()?).next()).collect();
            vm.silently(|vm| {
                vm.release_all(kept);
                match iterable {
                    Value::Str(_) => Str::fresh(vm, &units).map(Owned::str),
                    _ => native::fresh(vm, &units).map(|text| Owned::bytes(Bytes(text))),
                }
            })
        }
        _ => Owned::list(vm, kept),
    }
}

pub(super) fn reduce(vm: &mut Machine, arguments: &Arguments) -> Outcome<Owned> {
    let ([function, iterable], start) = with_optional(arguments)?;
    if !protocol::is_iterable(vm, iterable) {
        return Err(protocol::lacking(iterable, "reduce() arg 2 must support iteration"));
    }
    let mut held = vm.gather(|vm, held| {
        held.extend(start.map(|start| vm.share(start)));
        protocol::each(vm, iterable, &mut |vm, item| {
            held.push(item);
            if let [total, item] = &held[..] {
                let total = protocol::call(vm, function, &[**total, **item])?;
                vm.release_all(std::mem::replace(held, vec![total]));
            }
            Ok(())
        })
    })?;
    held.pop().ok_or_else(|| error(ExceptionClass::TypeError, "reduce() of empty sequence with no initial value"))
}

pub(super) fn compare(vm: &mut Machine, arguments: &Arguments) -> Outcome<Owned> {
    let [left, right] = exactly(arguments)?;
    three_way(vm, left, right).map(|order| Owned::number(order as i64))
}

pub(in crate::library) fn three_way(vm: &mut Machine, left: &Value, right: &Value) -> Outcome<Ordering> {
    if left.is(right) && !matches!(left, Value::Float(_)) {
        return Ok(Ordering::Equal);
    } else if containers::is_set(left) && containers::is_set(right) {
        return Err(match left.class() == right.class() {
            true => error(ExceptionClass::TypeError, "cannot compare sets using cmp()"),
            false => refusal(Reason::Arguments, "cmp()"),
        });
    }
    let tests =
        [(Operator::Equal, Ordering::Equal), (Operator::Less, Ordering::Less), (Operator::Greater, Ordering::Greater)];
    for (operator, order) in tests {
        let answer = protocol::compare(vm, operator, left, right)?;
        if vm.using(answer, protocol::truth)? {
            return Ok(order);
        }
    }
    // What is left goes by address.
    Err(refusal(Reason::Arguments, "cmp()"))
}
