//! What can be done with a set whose order changes from run to run: whatever comes out the same in every order.

use super::table::Table;
use super::{sorting, views};
use crate::Reason;
use crate::heap::{Machine, Outcome, Stop, refusal};
use crate::library::{numbers, protocol};
use crate::value::table::last_part;
use crate::value::{Owned, Value};

/// Keys for sorting that change nothing, besides the methods of strings.
const HARMLESS: [&str; 14] = [
    "len",
    "ord",
    "chr",
    "abs",
    "repr",
    "str",
    "unicode",
    "int",
    "float",
    "sum",
    "count",
    "index",
    "get",
    "__getitem__",
];

/// Whether `value` is such a set, or a dict that has been filled from one, or a view of that.
pub(in crate::library) fn applies(vm: &Machine, value: &Value) -> bool {
    views::shown(vm, value).0.get::<Table>(vm).is_some_and(|table| !table.has_known_order())
}

fn refused(vm: &Machine, value: &Value) -> Box<Stop> {
    refusal(Reason::Unordered, views::shown(vm, value).0.class())
}

/// Lends `work` the items of a value to which this [`applies`]. Which of them would raise an error first is unknown.
fn with_items<T>(
    vm: &mut Machine,
    value: &Value,
    work: impl FnOnce(&mut Machine, &[Value]) -> Outcome<T>,
) -> Outcome<T> {
    let (owner, part) = views::shown(vm, value);
    let items = part.of_all(vm, &owner)?;
    vm.using_all(items, |vm, items| vm.silently(|vm| work(vm, items)))
        .map_err(|stop| if let Stop::Raised(_) = *stop { refused(vm, value) } else { stop })
}

/// Whether a test that changes nothing holds for all that an iterable gives.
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
    let items = with_items(vm, iterable, |vm, items| Ok(items.iter().all(suits).then(|| vm.share_all(items))))?;
    items.ok_or_else(|| refused(vm, iterable)).and_then(|items| Owned::tuple(vm, items))
}

/// The first `count` items in sorted order. It refuses if a tie, or a key with no total order, leaves them open.
pub(in crate::library) fn first_sorted(
    vm: &mut Machine,
    value: &Value,
    key: Option<&Value>,
    is_reversed: bool,
    count: usize,
) -> Outcome<Vec<Owned>> {
    if key.is_some_and(|key| !is_harmless(vm, key)) {
        return Err(refused(vm, value));
    }
    with_items(vm, value, |vm, items| {
        sorting::with_keys(vm, items, key, |vm, keys| {
            if !keys.iter().try_fold(true, |all, key| is_totally_ordered(vm, key).map(|is| is && all))? {
                return Err(refused(vm, value));
            }
            let (places, outcome) = sorting::arrange(vm, keys, None, is_reversed);
            outcome?;
            for pair in places.windows(2).take(count) {
                let [first, second] = [pair[0], pair[1]].map(|place| place as usize);
                if !items[first].is(&items[second]) && protocol::equal(vm, &keys[first], &keys[second])? {
                    return Err(refused(vm, value));
                }
            }
            Ok(places.iter().take(count).map(|place| vm.share(&items[*place as usize])).collect())
        })
    })
}

fn is_harmless(vm: &Machine, function: &Value) -> bool {
    protocol::library_name(vm, function).is_some_and(|name| {
        HARMLESS.contains(&last_part(name))
            || ["str.", "bytes.", "unicode."].iter().any(|class| name.starts_with(class))
    })
}

/// Whether it is less than, equal to or greater than any other such value that it can be compared with.
fn is_totally_ordered(vm: &mut Machine, value: &Value) -> Outcome<bool> {
    vm.spend(1)?;
    match *value {
        Value::Float(number) => Ok(!number.is_nan()),
        Value::Tuple(tuple) | Value::List(tuple) => vm.deeper(|vm| {
            let items = tuple.items(vm).to_vec();
            items.iter().try_fold(true, |all, item| Ok(all && is_totally_ordered(vm, item)?))
        }),
        _ => Ok(matches!(value, Value::None | Value::Str(_) | Value::Bytes(_)) || numbers::is_number(value)),
    }
}
