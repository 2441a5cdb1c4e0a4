//! What can be done with a set whose order changes from run to run: whatever comes out the same in every order.
//!
//! A list, a tuple or a dict that is made from such a set is in the same position, until the list is sorted.

use super::table::Table;
use super::{sorting, views};
use crate::Reason;
use crate::heap::{Machine, Outcome, Stop, refusal};
use crate::library::{numbers, protocol};
use crate::value::table::last_part;
use crate::value::{Owned, Value};

/// What a key for sorting may call, as [`protocol::library_name`] has it.
const HARMLESS: &str = "len ord chr abs repr str bytes unicode int float type isinstance hash count index get __getitem__ \
    sorted sum min max any all list tuple set frozenset";

/// Whether the order of its items is unknown.
pub(in crate::library) fn applies(vm: &Machine, value: &Value) -> bool {
    match value.sequence() {
        Some(sequence) => sequence.is_shuffled(vm),
        None => views::shown(vm, value).0.get::<Table>(vm).is_some_and(|table| !table.has_known_order()),
    }
}

/// For work that would show the order.
pub(in crate::library) fn check(vm: &Machine, value: &Value) -> Outcome<()> {
    if applies(vm, value) { Err(refused(vm, value)) } else { Ok(()) }
}

fn refused(vm: &Machine, value: &Value) -> Box<Stop> {
    refusal(Reason::Unordered, views::shown(vm, value).0.class())
}

/// New references to the items of a value to which this [`applies`].
fn items(vm: &mut Machine, value: &Value) -> Outcome<Vec<Owned>> {
    let (owner, part) = views::shown(vm, value);
    match value.sequence() {
        Some(sequence) => sequence.in_any_order(vm),
        None => part.of_all(vm, &owner),
    }
}

/// A list or a tuple of them, as `make` makes it, whose order must not show.
pub(super) fn shuffled(
    vm: &mut Machine,
    value: &Value,
    make: fn(&mut Machine, Vec<Owned>) -> Outcome<Owned>,
) -> Outcome<Owned> {
    let made = items(vm, value).and_then(|items| make(vm, items))?;
    made.sequence().into_iter().for_each(|sequence| sequence.set_shuffled(vm, true));
    Ok(made)
}

/// Lends `work` the items. Which of them would raise an error first is unknown.
fn with_items<T>(
    vm: &mut Machine,
    value: &Value,
    work: impl FnOnce(&mut Machine, &[Value]) -> Outcome<T>,
) -> Outcome<T> {
    let items = items(vm, value)?;
    vm.using_all(items, |vm, items| vm.silently(|vm| vm.restrained(|vm| work(vm, items))))
        .map_err(|stop| if let Stop::Raised(_) = *stop { refused(vm, value) } else { stop })
}

/// Whether a test holds for all that an iterable gives.
pub(super) fn all(
    vm: &mut Machine,
    iterable: &Value,
    test: &mut dyn FnMut(&mut Machine, &Value) -> Outcome<bool>,
) -> Outcome<bool> {
    match applies(vm, iterable) {
        true => {
            with_items(vm, iterable, |vm, items| items.iter().try_fold(true, |all, item| Ok(test(vm, item)? && all)))
        }
        false => protocol::each_while(vm, iterable, &mut |vm, item| vm.using(item, &mut *test)),
    }
}

/// A new reference to `iterable`, or to a tuple of its items if their order is unknown but each one `suits`.
pub(in crate::library) fn in_any_order(
    vm: &mut Machine,
    iterable: &Value,
    suits: fn(&Value) -> bool,
) -> Outcome<Owned> {
    if !applies(vm, iterable) {
        return Ok(vm.share(iterable));
    }
    let items = items(vm, iterable)?;
    if items.iter().all(|item| suits(item)) { Owned::tuple(vm, items) } else { Err(refused(vm, iterable)) }
}

/// The first `count` items in sorted order. It refuses if a tie, or a key with no total order, leaves them open.
pub(in crate::library) fn first_sorted(
    vm: &mut Machine,
    value: &Value,
    key: Option<&Value>,
    is_reversed: bool,
    count: usize,
) -> Outcome<Vec<Owned>> {
    with_items(vm, value, |vm, items| {
        let keys = sorting::keys_of(vm, items, key)?;
        vm.using_all(keys, |vm, keys| {
            let keys = if key.is_some() { keys } else { items };
            if !are_totally_ordered(vm, keys)? {
                return Err(refused(vm, value));
            }
            let (places, outcome) = sorting::arrange(vm, keys, None, is_reversed);
            outcome?;
            let first = places.first().map_or(0, |place| *place as usize);
            for (rank, pair) in places.windows(2).enumerate() {
                let [before, after] = [pair[0], pair[1]].map(|place| place as usize);
                // Past the count, only a tie with the first matters.
                let rival = if rank < count { before } else { first };
                if !items[rival].is(&items[after]) && protocol::equal(vm, &keys[rival], &keys[after])? {
                    return Err(refused(vm, value));
                }
            }
            Ok(places.iter().take(count).map(|place| vm.share(&items[*place as usize])).collect())
        })
    })
}

/// Whether calling it changes nothing, if it is one of the library's own.
pub(in crate::library) fn is_harmless(vm: &Machine, callee: &Value) -> bool {
    protocol::library_name(vm, callee).is_none_or(|name| HARMLESS.split(' ').any(|known| known == last_part(name)))
}

/// Whether each is less than, equal to or greater than any other such value that it can be compared with.
fn are_totally_ordered(vm: &mut Machine, values: &[Value]) -> Outcome<bool> {
    vm.spend(values.len())?;
    values.iter().try_fold(true, |all, value| match *value {
        _ if !all => Ok(false),
        Value::Float(number) => Ok(!number.is_nan()),
        Value::Tuple(parts) | Value::List(parts) => {
            let parts = parts.items(vm).to_vec();
            vm.deeper(|vm| are_totally_ordered(vm, &parts))
        }
        _ => Ok(matches!(value, Value::None | Value::Str(_) | Value::Bytes(_)) || numbers::is_number(value)),
    })
}
