//! `list.sort` and `sorted`.

use super::timsort::{self, Place};
use super::{keywords, list, unordered};
use crate::heap::{ExceptionClass, Machine, Outcome, error};
use crate::library::protocol;
use crate::value::{Arguments, Owned, Sequence, Value};

struct Options<'a> {
    /// Python 2's `cmp`.
    comparer: Option<&'a Value>,
    key: Option<&'a Value>,
    is_reversed: bool,
}

/// From the arguments that follow the first `skipped`.
fn options<'a>(vm: &mut Machine, arguments: &Arguments<'a>, skipped: usize) -> Outcome<Options<'a>> {
    let (rules, mut bound) = (&vm.profile.containers, [None; 3]);
    match arguments.positional().len().checked_sub(skipped) {
        Some(_) if rules.sorts_with_cmp => arguments.bind_after(skipped, &["cmp", "key", "reverse"], &mut bound)?,
        Some(0) => [bound[1], bound[2]] = keywords(arguments, ["key", "reverse"])?,
        _ => return Err(arguments.refused()),
    }
    let is_reversed = match bound[2] {
        Some(flag) if rules.reverses_by_truth => protocol::truth(vm, flag)?,
        Some(flag) => arguments.c_int(vm, skipped + 2, flag)? != 0,
        None => false,
    };
    let [comparer, key, _] = bound.map(|function| function.filter(|function| !matches!(function, Value::None)));
    Ok(Options { comparer, key, is_reversed })
}

pub(super) fn sort(vm: &mut Machine, list: &Value, arguments: &Arguments) -> Outcome<Owned> {
    let options = options(vm, arguments, 0)?;
    if !unordered::applies(vm, list) {
        return sort_in_place(vm, list::own(list), &options).map(|()| Owned::NONE);
    }
    let (items, list) = (sorted_from_any_order(vm, list, &options)?, list::own(list));
    list.set_shuffled(vm, false);
    list.splice(vm, 0..items.len(), items).map(|old| vm.release_all(old)).map(|()| Owned::NONE)
}

fn sorted_from_any_order(vm: &mut Machine, source: &Value, options: &Options) -> Outcome<Vec<Owned>> {
    options.comparer.map_or(Ok(()), |_| unordered::check(vm, source))?;
    unordered::first_sorted(vm, source, options.key, options.is_reversed, usize::MAX)
}

pub(super) fn sorted(vm: &mut Machine, arguments: &Arguments) -> Outcome<Owned> {
    let (options, source) = (options(vm, arguments, 1)?, &arguments.values[0]);
    if unordered::applies(vm, source) {
        return sorted_from_any_order(vm, source, &options).and_then(|items| Owned::list(vm, items));
    }
    let list = list::extended(vm, source)?;
    vm.filling(list, |vm, list| sort_in_place(vm, list::own(list), &options))
}

/// The list looks empty to the code that the sort calls.
fn sort_in_place(vm: &mut Machine, list: Sequence, options: &Options) -> Outcome<()> {
    let (outcome, intruders) = list.lend(vm, |vm, items| {
        let mut keys = keys_of(vm, items, options.key)?;
        let borrowed: Vec<Value> = keys.iter().map(|key| **key).collect();
        let compared = if options.key.is_some() { &borrowed } else { &*items };
        let (places, outcome) = arrange(vm, compared, options.comparer, options.is_reversed);
        // The keys have been sorted along with the items, and go from the least to the greatest.
        let release = |place: &Place| {
            let key = keys.get_mut(*place as usize).map(|key| std::mem::replace(key, Owned::NONE));
            vm.release_all(key);
        };
        if options.is_reversed {
            places.iter().rev().for_each(release)
        } else {
            places.iter().for_each(release)
        }
        *items = places.into_iter().map(|place| items[place as usize]).collect();
        outcome
    });
    let Some(intruders) = intruders else { return outcome };
    vm.release_all(intruders);
    outcome.and_then(|()| Err(error(ExceptionClass::ValueError, "list modified during sort")))
}

/// The key of each item, or nothing if there is no function.
pub(super) fn keys_of(vm: &mut Machine, items: &[Value], function: Option<&Value>) -> Outcome<Vec<Owned>> {
    let Some(function) = function else { return Ok(Vec::new()) };
    vm.gather(|vm, keys| {
        items.iter().try_for_each(|item| protocol::call(vm, function, &[*item]).map(|key| keys.push(key)))
    })
}

/// The places of the keys in sorted order, or as far as the sort had come if it has failed.
pub(super) fn arrange(
    vm: &mut Machine,
    keys: &[Value],
    comparer: Option<&Value>,
    is_reversed: bool,
) -> (Vec<Place>, Outcome<()>) {
    // Turning the list before and after keeps equal items in their order.
    let turn = |places: &mut [Place]| {
        if is_reversed {
            places.reverse()
        }
    };
    let mut places: Vec<Place> = (0..keys.len() as Place).collect();
    turn(&mut places);
    let outcome = timsort::sort(vm.profile, &mut places, &mut |left, right| match (
        &keys[left as usize],
        &keys[right as usize],
        comparer,
    ) {
        (left, right, Some(comparer)) => is_less_by(vm, comparer, left, right),
        (Value::Int(left), Value::Int(right), _) => vm.spend(1).map(|()| left < right),
        (Value::Float(left), Value::Float(right), _) => vm.spend(1).map(|()| left < right),
        (left, right, _) => protocol::less(vm, left, right),
    });
    turn(&mut places);
    (places, outcome)
}

fn is_less_by(vm: &mut Machine, comparer: &Value, left: &Value, right: &Value) -> Outcome<bool> {
    let answer = protocol::call(vm, comparer, &[*left, *right])?;
    vm.using(answer, |vm, answer| {
        answer.int().map(|order| order < 0).ok_or_else(|| {
            let message = format!("comparison function must return int, not {}", vm.class_of(answer));
            error(ExceptionClass::TypeError, &message)
        })
    })
}
