//! Unions, intersections and differences. Each takes CPython's route, since that decides the order of the result.

use super::set::{self, is_set};
use super::table::{Key, Table};
use super::{keyed, sizes, unordered};
use crate::heap::{Machine, Outcome};
use crate::library::types;
use crate::syntax::tree::Operator::{self, *};
use crate::value::{Owned, Type, Value};

type Hasher = fn(&mut Machine, &Value) -> Outcome<Key>;

/// Lends `visit` each item of any iterable with its hash, as long as it returns true. Returns whether they ran out.
pub(super) fn walk(
    vm: &mut Machine,
    source: &Value,
    hash: Hasher,
    visit: &mut dyn FnMut(&mut Machine, Key) -> Outcome<bool>,
) -> Outcome<bool> {
    if has_table(vm, source) {
        return keyed::walk(vm, source, &mut |vm, entry| visit(vm, entry.key));
    }
    let is_ordered = !unordered::applies(vm, source);
    unordered::all(vm, source, &mut |vm, item| {
        let mut key = hash(vm, item)?;
        key.hash.is_real &= is_ordered;
        visit(vm, key)
    })
}

fn each(vm: &mut Machine, source: &Value, visit: &mut dyn FnMut(&mut Machine, Key) -> Outcome<()>) -> Outcome<()> {
    walk(vm, source, set::key, &mut |vm, key| visit(vm, key).map(|()| true)).map(drop)
}

fn has_table(vm: &Machine, value: &Value) -> bool {
    value.get::<Table>(vm).is_some()
}

fn add(vm: &mut Machine, set: &Value, key: Key) -> Outcome<()> {
    keyed::put(vm, set, key, &Value::None)
}

pub(super) fn discard(vm: &mut Machine, set: &Value, key: Key) -> Outcome<bool> {
    keyed::remove(vm, set, key).map(|value| value.is_some())
}

/// A new set or frozenset of what `source` gives.
pub(super) fn collect(vm: &mut Machine, class: &'static Type, source: &Value) -> Outcome<Owned> {
    let set = set::empty(vm, class)?;
    vm.filling(set, |vm, set| add_all(vm, set, source))
}

pub(super) fn copy(vm: &mut Machine, set: &Value) -> Outcome<Owned> {
    collect(vm, types::of(vm, set), set)
}

/// `set | other` and the like, for any iterable.
pub(super) fn combine(vm: &mut Machine, operator: Operator, set: &Value, other: &Value) -> Outcome<Owned> {
    let class = types::of(vm, set);
    let (start, rest) = match operator {
        BitAnd if !set.is(other) => return intersection(vm, set, other),
        BitAnd | BitOr if set.is(other) => return copy(vm, set),
        Subtract if has_table(vm, other) && !is_far_longer(vm, set, other) => {
            let result = set::empty(vm, class)?;
            return vm.filling(result, |vm, result| {
                each(vm, set, &mut |vm, key| if keyed::has(vm, other, key)? { Ok(()) } else { add(vm, result, key) })
            });
        }
        BitXor => (other, set),
        _ => (set, other),
    };
    let result = collect(vm, class, start)?;
    vm.filling(result, |vm, result| change(vm, operator, result, rest))
}

/// Then it is quicker to copy the set, and remove the few.
fn is_far_longer(vm: &Machine, set: &Value, other: &Value) -> bool {
    !vm.profile.containers.has_old_tables && keyed::len(vm, set) / 4 > keyed::len(vm, other)
}

/// `set |= other` and the like, for any iterable.
pub(super) fn change(vm: &mut Machine, operator: Operator, set: &Value, other: &Value) -> Outcome<()> {
    match operator {
        BitOr => add_all(vm, set, other),
        BitAnd => combine(vm, BitAnd, set, other).map(|common| replace(vm, set, common)),
        _ if set.is(other) => {
            keyed::clear(vm, set);
            Ok(())
        }
        Subtract => remove_all(vm, set, other),
        _ if has_table(vm, other) => {
            each(vm, other, &mut |vm, key| if discard(vm, set, key)? { Ok(()) } else { add(vm, set, key) })
        }
        _ => {
            collect(vm, &set::SET, other).and_then(|other| vm.using(other, |vm, other| change(vm, BitXor, set, other)))
        }
    }
}

/// Gives `set` the table of a new one that nothing else refers to.
pub(super) fn replace(vm: &mut Machine, set: &Value, new: Owned) {
    let table = new.own_mut::<Table>(vm);
    let table = std::mem::replace(table, Table::new(table.scheme));
    *new.own_mut::<Table>(vm) = set.own_mut::<Table>(vm).exchange(table);
    sizes::weigh(vm, set);
    vm.release(new);
}

fn add_all(vm: &mut Machine, set: &Value, source: &Value) -> Outcome<()> {
    let Some(more) = source.get::<Table>(vm).map(Table::len) else {
        return each(vm, source, &mut |vm, key| add(vm, set, key));
    };
    if is_set(source) && (more == 0 || set.is(source)) {
        return Ok(());
    }
    set.own_mut::<Table>(vm).reserve(more);
    sizes::weigh(vm, set);
    if !is_set(source) {
        return each(vm, source, &mut |vm, key| add(vm, set, key));
    }
    let [own, other] = [set, source].map(|side| side.own::<Table>(vm));
    let is_alike = own.len() + own.removed() + other.removed() == 0 && own.slots() == other.slots();
    if is_alike && !vm.profile.containers.has_old_tables {
        // The slots are copied as they are.
        let twin = other.clone();
        vm.spend(twin.slots() * size_of::<u64>())?;
        twin.entries().for_each(|entry| _ = vm.share(&entry.key.value).hand_over());
        set.own_mut::<Table>(vm).exchange(twin);
        return Ok(());
    }
    keyed::each(vm, source, &mut |vm, entry| keyed::put_reserved(vm, set, entry))
}

fn remove_all(vm: &mut Machine, set: &Value, source: &Value) -> Outcome<()> {
    each(vm, source, &mut |vm, key| discard(vm, set, key).map(drop))?;
    let is_old = vm.profile.containers.has_old_tables;
    let table = set.own_mut::<Table>(vm);
    let mask = table.slots() - 1;
    if if is_old { table.removed() * 5 >= mask } else { table.removed() > mask / 4 } {
        table.tidy();
        sizes::weigh(vm, set);
    }
    Ok(())
}

fn intersection(vm: &mut Machine, set: &Value, other: &Value) -> Outcome<Owned> {
    let is_longer = is_set(other) && keyed::len(vm, other) > keyed::len(vm, set);
    let (whole, parts) = if is_longer { (other, set) } else { (set, other) };
    let result = set::empty(vm, types::of(vm, set))?;
    vm.filling(result, |vm, result| {
        let mut keep = |vm: &mut Machine, key| {
            if !keyed::has(vm, whole, key)? {
                return Ok(true);
            }
            add(vm, result, key)?;
            Ok(!vm.profile.containers.set_tests_stop_early || keyed::len(vm, result) < keyed::len(vm, whole))
        };
        walk(vm, parts, keyed::bare_key, &mut keep).map(drop)
    })
}
