//! Finding, adding and removing the keys of a dict or a set.

use super::table::{Entry, Key, Place, Table};
use super::{hashing, sizes, unordered};
use crate::heap::{ExceptionClass, Machine, Outcome, Stop, refusal};
use crate::library::{classes, exceptions, protocol, types};
use crate::value::{Object, Owned, Sequence, Value};
use crate::{Reason, limits};

/// Hashes what is to be used as `role`.
pub(super) fn key(vm: &mut Machine, value: &Value, role: &str) -> Outcome<Key> {
    let mut key = bare_key(vm, value);
    if let Err(stop) = &mut key
        && let Stop::Raised(exception) = &mut **stop
        && exception.kind == ExceptionClass::TypeError
        && vm.profile.containers.explains_unhashable
    {
        if exception.object.is_some() {
            return Err(refusal(Reason::Arguments, "__hash__"));
        }
        let own = types::class(vm, value);
        let class = own.get::<classes::Class>(vm).map_or(vm.class_of(value), |class| &class.path);
        exception.message = format!("cannot use '{}' as a {role} ({})", class, exception.message);
    }
    key
}

pub(super) fn bare_key(vm: &mut Machine, value: &Value) -> Outcome<Key> {
    hashing::of(vm, value).map(|hash| Key { value: *value, hash })
}

pub(in crate::library) fn missing(vm: &mut Machine, key: &Value) -> Box<Stop> {
    let key = vm.share(key);
    exceptions::raise(vm, ExceptionClass::KeyError, vec![key])
}

pub(super) fn len(vm: &Machine, owner: &Value) -> usize {
    owner.own::<Table>(vm).len()
}

/// Runs what may be the program's own code, which must leave the keys of `owner` alone.
fn undisturbed<T>(vm: &mut Machine, owner: &Value, work: impl FnOnce(&mut Machine) -> Outcome<T>) -> Outcome<T> {
    let before = owner.own::<Table>(vm).changes;
    let outcome = work(vm)?;
    if owner.own::<Table>(vm).changes == before { Ok(outcome) } else { Err(refusal(Reason::Arguments, "__eq__")) }
}

fn locate(vm: &mut Machine, owner: &Value, key: Key) -> Outcome<Place> {
    let mut probe = owner.own::<Table>(vm).probe(key.hash);
    loop {
        let place = owner.own::<Table>(vm).scan(&mut probe, key.hash);
        vm.spend(limits::LOOK_UP_COST + std::mem::take(&mut probe.visits))?;
        let Place::Taken(slot) = place else { return Ok(place) };
        let stored = owner.own::<Table>(vm).in_slot(slot).key.value;
        if undisturbed(vm, owner, |vm| protocol::equal_held(vm, &stored, &key.value))? {
            return Ok(place);
        }
    }
}

/// The key's value, borrowed.
pub(super) fn get(vm: &mut Machine, owner: &Value, key: Key) -> Outcome<Option<Value>> {
    Ok(match locate(vm, owner, key)? {
        Place::Taken(slot) => Some(owner.own::<Table>(vm).in_slot(slot).value),
        Place::Vacant(_) => None,
    })
}

pub(super) fn has(vm: &mut Machine, owner: &Value, key: Key) -> Outcome<bool> {
    get(vm, owner, key).map(|value| value.is_some())
}

/// An equal key that is there already stays, and gets the new value.
pub(super) fn put(vm: &mut Machine, owner: &Value, key: Key, value: &Value) -> Outcome<()> {
    store(vm, owner, Entry { key, value: *value }, true)
}

/// The same after room has been made, when Python 2 lets a table get fuller than it otherwise would.
pub(super) fn put_reserved(vm: &mut Machine, owner: &Value, entry: Entry) -> Outcome<()> {
    store(vm, owner, entry, !vm.profile.containers.has_old_tables)
}

fn store(vm: &mut Machine, owner: &Value, entry: Entry, may_grow: bool) -> Outcome<()> {
    let (place, profile) = (locate(vm, owner, entry.key)?, vm.profile);
    vm.share(&entry.value).hand_over();
    match place {
        Place::Taken(slot) => {
            let old = owner.own_mut::<Table>(vm).replace_value(slot, entry.value);
            vm.release(Owned::adopt(old));
            Ok(())
        }
        Place::Vacant(slot) => {
            vm.share(&entry.key.value).hand_over();
            let table = owner.own_mut::<Table>(vm);
            if may_grow {
                table.add(profile, slot, entry)
            } else {
                table.place(slot, entry)
            }
            sizes::weigh(vm, owner);
            Sequence::afford(vm, len(vm, owner), 1)
        }
    }
}

/// The value that the key had.
pub(super) fn remove(vm: &mut Machine, owner: &Value, key: Key) -> Outcome<Option<Owned>> {
    let Place::Taken(slot) = locate(vm, owner, key)? else { return Ok(None) };
    let entry = owner.own_mut::<Table>(vm).take(slot);
    vm.release(Owned::adopt(entry.key.value));
    Ok(Some(Owned::adopt(entry.value)))
}

/// Takes whichever key and value CPython would. With none, it raises a `KeyError` that says `complaint`.
pub(super) fn pop(vm: &mut Machine, owner: &Value, complaint: &str) -> Outcome<[Owned; 2]> {
    unordered::check(vm, owner)?;
    let Some((entry, passed)) = owner.own_mut::<Table>(vm).pop() else {
        let complaint = vm.silently(|vm| Owned::from_text(vm, complaint))?;
        return Err(vm.using(complaint, missing));
    };
    vm.spend(passed).map(|()| [entry.key.value, entry.value].map(Owned::adopt))
}

pub(super) fn clear(vm: &mut Machine, owner: &Value) {
    let table = owner.own_mut::<Table>(vm);
    let old = table.exchange(Table::new(table.scheme));
    sizes::weigh(vm, owner);
    Box::new(old).release(vm);
}

/// Lends `visit` each entry, as long as it returns true. Returns whether they ran out.
///
/// If the order is not CPython's, no hash counts as real, so that the doubt spreads to any table that gets the key.
pub(super) fn walk(
    vm: &mut Machine,
    source: &Value,
    visit: &mut dyn FnMut(&mut Machine, Entry) -> Outcome<bool>,
) -> Outcome<bool> {
    let table = source.own::<Table>(vm);
    let (extent, is_ordered) = (table.extent(), table.has_known_order());
    for position in 0..extent {
        vm.spend(1)?;
        let Some(mut entry) = source.own::<Table>(vm).at(position) else { continue };
        entry.key.hash.is_real &= is_ordered;
        let held = entry.value.id().map(|_| vm.share(&entry.value));
        let goes_on = undisturbed(vm, source, |vm| visit(vm, entry));
        vm.release_all(held);
        if !goes_on? {
            return Ok(false);
        }
    }
    Ok(true)
}

pub(super) fn each(
    vm: &mut Machine,
    source: &Value,
    visit: &mut dyn FnMut(&mut Machine, Entry) -> Outcome<()>,
) -> Outcome<()> {
    walk(vm, source, &mut |vm, entry| visit(vm, entry).map(|()| true)).map(drop)
}
