//! `dict`.

use std::cmp::Ordering;

use super::dict_filling::{self, copy};
use super::table::{Entry, Key, Table};
use super::table_iterator::{self, Part};
use super::{announced, exactly, keyed, list, unordered, views, with_optional};
use crate::heap::{Machine, Outcome};
use crate::library::{iteration, protocol, reprs};
use crate::target::{ALL, PYTHON2, PYTHON3};
use crate::value::table::{Rows, method};
use crate::value::{Arguments, Method, Owned, Type, Value};

pub(in crate::library) static DICT: Type = Type {
    new: Some(announced!("dict", dict_filling::construct)),
    methods: &[METHODS, OPERATORS],
    functions: &[announced!(function "dict.fromkeys", ALL, dict_filling::from_keys)],
    repr: Some(spell),
    len: Some(|vm, dict| Ok(keyed::len(vm, dict))),
    ..Type::plain("dict")
};

static METHODS: Rows<Method> = &[
    announced!(method "dict.get", ALL, get),
    announced!(method "dict.items", PYTHON3, view::<{ Part::Items as usize }>),
    announced!(method "dict.keys", PYTHON3, view::<{ Part::Keys as usize }>),
    announced!(method "dict.values", PYTHON3, view::<{ Part::Values as usize }>),
    announced!(method "dict.setdefault", ALL, set_default),
    announced!(method "dict.update", ALL, |vm, dict, arguments| {
        dict_filling::update(vm, dict, arguments).map(|()| Owned::NONE)
    }),
    announced!(method "dict.pop", ALL, pop),
    announced!(method "dict.popitem", ALL, pop_item),
    announced!(method "dict.copy", ALL, |vm, dict, arguments| exactly::<0>(arguments).and_then(|_| copy(vm, dict))),
    announced!(method "dict.clear", ALL, clear),
    announced!(method "dict.has_key", PYTHON2, contains),
    announced!(method "dict.items", PYTHON2, listed::<{ Part::Items as usize }>),
    announced!(method "dict.keys", PYTHON2, listed::<{ Part::Keys as usize }>),
    announced!(method "dict.values", PYTHON2, listed::<{ Part::Values as usize }>),
    announced!(method "dict.iteritems", PYTHON2, iterate::<{ Part::Items as usize }>),
    announced!(method "dict.iterkeys", PYTHON2, iterate::<{ Part::Keys as usize }>),
    announced!(method "dict.itervalues", PYTHON2, iterate::<{ Part::Values as usize }>),
    announced!(method "dict.viewitems", PYTHON2, view::<{ Part::Items as usize }>),
    announced!(method "dict.viewkeys", PYTHON2, view::<{ Part::Keys as usize }>),
    announced!(method "dict.viewvalues", PYTHON2, view::<{ Part::Values as usize }>),
];

static OPERATORS: Rows<Method> = &[
    method("dict.__getitem__", ALL, item),
    method("dict.__setitem__", ALL, |vm, dict, arguments| {
        let [key, value] = exactly(arguments)?;
        dict_store(vm, dict, key, value).map(|()| Owned::NONE)
    }),
    method("dict.__contains__", ALL, contains),
    method("dict.__delitem__", ALL, delete),
    method("dict.__iter__", ALL, iterate::<{ Part::Keys as usize }>),
    method("dict.__reversed__", PYTHON3, |vm, dict, arguments| {
        exactly::<0>(arguments).and_then(|_| table_iterator::start(vm, dict, Part::Keys, true))
    }),
    method("dict.__eq__", ALL, |vm, dict, arguments| {
        with_dict(arguments, |other| equal(vm, dict, other).map(Owned::bool))
    }),
    method("dict.__lt__", PYTHON2, |vm, dict, arguments| is_in_order(vm, dict, arguments, Ordering::is_lt)),
    method("dict.__le__", PYTHON2, |vm, dict, arguments| is_in_order(vm, dict, arguments, Ordering::is_le)),
    method("dict.__gt__", PYTHON2, |vm, dict, arguments| is_in_order(vm, dict, arguments, Ordering::is_gt)),
    method("dict.__ge__", PYTHON2, |vm, dict, arguments| is_in_order(vm, dict, arguments, Ordering::is_ge)),
    method("dict.__or__", PYTHON3, |vm, dict, arguments| {
        with_dict(arguments, |other| {
            let both = copy(vm, dict)?;
            vm.filling(both, |vm, both| dict_filling::absorb(vm, both, other))
        })
    }),
    method("dict.__ior__", PYTHON3, |vm, dict, arguments| {
        let [other] = exactly(arguments)?;
        dict_filling::absorb(vm, dict, other).map(|()| vm.share(dict))
    }),
];

pub(super) fn key(vm: &mut Machine, value: &Value) -> Outcome<Key> {
    keyed::key(vm, value, "dict key")
}

/// `dict[key] = value`, with no step.
pub(in crate::library) fn dict_store(vm: &mut Machine, dict: &Value, name: &Value, value: &Value) -> Outcome<()> {
    key(vm, name).and_then(|key| keyed::put(vm, dict, key, value))
}

/// `dict.get(key)`, with no step. It is `None` too if `dict` is not one.
pub(in crate::library) fn dict_get(vm: &mut Machine, dict: &Value, name: &Value) -> Outcome<Option<Owned>> {
    if !dict.is_a(&DICT) {
        return Ok(None);
    }
    let key = key(vm, name)?;
    Ok(keyed::get(vm, dict, key)?.map(|value| vm.share(&value)))
}

/// New references to each key and its value in turn. `None` if it is not a dict.
pub(in crate::library) fn dict_entries(vm: &mut Machine, dict: &Value) -> Outcome<Option<Vec<Owned>>> {
    if !dict.is_a(&DICT) {
        return Ok(None);
    }
    unordered::check(vm, dict)?;
    let table = dict.own::<Table>(vm);
    let held: Vec<Value> = table.entries().flat_map(|entry| [entry.key.value, entry.value]).collect();
    vm.spend(table.extent() * size_of::<u64>()).map(|()| Some(vm.share_all(&held)))
}

fn item(vm: &mut Machine, dict: &Value, arguments: &Arguments) -> Outcome<Owned> {
    let [name] = exactly(arguments)?;
    dict_get(vm, dict, name)?.ok_or_else(|| keyed::missing(vm, name))
}

fn get(vm: &mut Machine, dict: &Value, arguments: &Arguments) -> Outcome<Owned> {
    let ([name], default) = with_optional(arguments)?;
    Ok(dict_get(vm, dict, name)?.unwrap_or_else(|| vm.share(default.unwrap_or(&Value::None))))
}

fn contains(vm: &mut Machine, dict: &Value, arguments: &Arguments) -> Outcome<Owned> {
    let [name] = exactly(arguments)?;
    key(vm, name).and_then(|key| keyed::has(vm, dict, key)).map(Owned::bool)
}

fn set_default(vm: &mut Machine, dict: &Value, arguments: &Arguments) -> Outcome<Owned> {
    let ([name], default) = with_optional(arguments)?;
    let (key, default) = (key(vm, name)?, default.unwrap_or(&Value::None));
    match keyed::get(vm, dict, key)? {
        Some(value) => Ok(vm.share(&value)),
        None => keyed::put(vm, dict, key, default).map(|()| vm.share(default)),
    }
}

fn delete(vm: &mut Machine, dict: &Value, arguments: &Arguments) -> Outcome<Owned> {
    let [name] = exactly(arguments)?;
    let key = key(vm, name)?;
    let value = keyed::remove(vm, dict, key)?.ok_or_else(|| keyed::missing(vm, name))?;
    vm.release(value);
    Ok(Owned::NONE)
}

fn pop(vm: &mut Machine, dict: &Value, arguments: &Arguments) -> Outcome<Owned> {
    let ([name], default) = with_optional(arguments)?;
    // An empty dict does not even hash the key.
    let value = match keyed::len(vm, dict) {
        0 => None,
        _ => key(vm, name).and_then(|key| keyed::remove(vm, dict, key))?,
    };
    value.or_else(|| default.map(|default| vm.share(default))).ok_or_else(|| keyed::missing(vm, name))
}

fn pop_item(vm: &mut Machine, dict: &Value, arguments: &Arguments) -> Outcome<Owned> {
    let [] = exactly(arguments)?;
    keyed::pop(vm, dict, "popitem(): dictionary is empty").and_then(|pair| Owned::tuple(vm, pair.into()))
}

fn clear(vm: &mut Machine, dict: &Value, arguments: &Arguments) -> Outcome<Owned> {
    let [] = exactly(arguments)?;
    keyed::clear(vm, dict);
    Ok(Owned::NONE)
}

const PARTS: [Part; 3] = [Part::Keys, Part::Values, Part::Items];

fn view<const PART: usize>(vm: &mut Machine, dict: &Value, arguments: &Arguments) -> Outcome<Owned> {
    exactly::<0>(arguments).and_then(|_| views::of(vm, dict, PARTS[PART]))
}

fn iterate<const PART: usize>(vm: &mut Machine, dict: &Value, arguments: &Arguments) -> Outcome<Owned> {
    exactly::<0>(arguments).and_then(|_| table_iterator::start(vm, dict, PARTS[PART], false))
}

fn listed<const PART: usize>(vm: &mut Machine, dict: &Value, arguments: &Arguments) -> Outcome<Owned> {
    let [] = exactly(arguments)?;
    let list = PARTS[PART].of_all(vm, dict).and_then(|parts| Owned::snug_list(vm, parts))?;
    list::own(&list).set_shuffled(vm, unordered::applies(vm, dict));
    Ok(list)
}

/// For an operator that wants another dict.
fn with_dict(arguments: &Arguments, operate: impl FnOnce(&Value) -> Outcome<Owned>) -> Outcome<Owned> {
    let [other] = exactly(arguments)?;
    if other.is_a(&DICT) { operate(other) } else { Ok(Owned::NOT_IMPLEMENTED) }
}

pub(super) fn has_item(vm: &mut Machine, dict: &Value, key: Key, value: &Value) -> Outcome<bool> {
    keyed::get(vm, dict, key)?.map_or(Ok(false), |own| protocol::equal_held(vm, &own, value))
}

fn equal(vm: &mut Machine, left: &Value, right: &Value) -> Outcome<bool> {
    Ok(keyed::len(vm, left) == keyed::len(vm, right)
        && keyed::walk(vm, left, &mut |vm, entry| has_item(vm, right, entry.key, &entry.value))?)
}

/// Python 2 orders dicts by their lengths, and then by the least item that each has and the other lacks.
fn is_in_order(vm: &mut Machine, left: &Value, arguments: &Arguments, test: fn(Ordering) -> bool) -> Outcome<Owned> {
    with_dict(arguments, |right| {
        let mut order = keyed::len(vm, left).cmp(&keyed::len(vm, right));
        if order.is_eq() {
            let least = vm.gather(|vm, least| {
                least.push(least_difference(vm, left, right)?);
                least_difference(vm, right, left).map(|item| least.push(item))
            })?;
            order = vm.using_all(least, |vm, least| iteration::three_way(vm, &least[0], &least[1]))?;
        }
        Ok(Owned::bool(test(order)))
    })
}

fn least_difference(vm: &mut Machine, own: &Value, other: &Value) -> Outcome<Owned> {
    let mut least: Option<Key> = None;
    keyed::each(vm, own, &mut |vm, entry| {
        let is_lower = least.map_or(Ok(true), |least| protocol::less(vm, &entry.key.value, &least.value))?;
        if is_lower && !has_item(vm, other, entry.key, &entry.value)? {
            least = Some(entry.key);
        }
        Ok(())
    })?;
    let Some(key) = least else { return Ok(Owned::NONE) };
    let value = keyed::get(vm, own, key)?.unwrap_or(Value::None);
    Part::Items.of(vm, Entry { key, value })
}

fn spell(vm: &mut Machine, dict: &Value, out: &mut Vec<u32>) -> Outcome<()> {
    unordered::check(vm, dict)?;
    reprs::append(out, "{")?;
    reprs::inside(vm, dict, out, &|vm, out| {
        let mut separator = "";
        keyed::each(vm, dict, &mut |vm, entry| {
            reprs::append(out, std::mem::replace(&mut separator, ", "))?;
            reprs::append_repr(vm, &entry.key.value, out)?;
            reprs::append(out, ": ")?;
            reprs::append_repr(vm, &entry.value, out)
        })
    })?;
    reprs::append(out, "}")
}

/// A dict's first keys and values, borrowed. There are none if it is no dict, or if their order is not known.
pub(in crate::library) fn first_entries(vm: &mut Machine, dict: &Value, most: usize) -> Option<Vec<[Value; 2]>> {
    let is_known = dict.is_a(&DICT) && unordered::check(vm, dict).is_ok();
    is_known.then(|| dict.own::<Table>(vm).entries().take(most).map(|entry| [entry.key.value, entry.value]).collect())
}
