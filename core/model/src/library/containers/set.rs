//! `set` and `frozenset`.

use super::set_algebra::{self, change, collect, combine, copy};
use super::table::{Key, Scheme, Table};
use super::table_iterator::{self, Part};
use super::{announced, exactly, hashing, keyed, sizes, unordered, with_optional};
use crate::compiler::op::SetConstant;
use crate::heap::{Machine, Outcome};
use crate::library::{protocol, reprs};
use crate::syntax::tree::Operator::{self, *};
use crate::target::ALL;
use crate::value::table::{Rows, method};
use crate::value::{Arguments, Method, Owned, Type, Value};

/// The rows that both types have, under each one's name.
macro_rules! reading {
    ($class:literal) => {
        &[
            announced!(method concat!($class, ".union"), ALL, |vm, set, arguments| fold(vm, BitOr, set, arguments)),
            announced!(method concat!($class, ".intersection"), ALL, |vm, set, arguments| {
                fold(vm, BitAnd, set, arguments)
            }),
            announced!(method concat!($class, ".difference"), ALL, |vm, set, arguments| {
                fold(vm, Subtract, set, arguments)
            }),
            announced!(method concat!($class, ".symmetric_difference"), ALL, symmetric_difference),
            announced!(method concat!($class, ".issubset"), ALL, is_subset),
            announced!(method concat!($class, ".issuperset"), ALL, is_superset),
            announced!(method concat!($class, ".isdisjoint"), ALL, is_disjoint),
            announced!(method concat!($class, ".copy"), ALL, copied),
        ]
    };
}

pub(super) static SET: Type = Type {
    new: Some(announced!("set", |vm, arguments| construct(vm, &SET, arguments))),
    methods: &[OPERATORS, CHANGING, reading!("set")],
    repr: Some(spell),
    len: Some(|vm, set| Ok(keyed::len(vm, set))),
    ..Type::plain("set")
};

pub(super) static FROZENSET: Type = Type {
    new: Some(announced!("frozenset", |vm, arguments| construct(vm, &FROZENSET, arguments))),
    methods: &[OPERATORS, reading!("frozenset")],
    repr: Some(spell),
    hash: Some(hashing::number),
    len: Some(|vm, set| Ok(keyed::len(vm, set))),
    ..Type::plain("frozenset")
};

static OPERATORS: Rows<Method> = &[
    method("__contains__", ALL, |vm, set, arguments| look_up(vm, set, arguments, keyed::has).map(Owned::bool)),
    method("__iter__", ALL, |vm, set, arguments| {
        exactly::<0>(arguments).and_then(|_| table_iterator::start(vm, set, Part::Keys, false))
    }),
    method("__and__", ALL, |vm, set, arguments| operate(vm, BitAnd, set, arguments)),
    method("__or__", ALL, |vm, set, arguments| operate(vm, BitOr, set, arguments)),
    method("__sub__", ALL, |vm, set, arguments| operate(vm, Subtract, set, arguments)),
    method("__xor__", ALL, |vm, set, arguments| operate(vm, BitXor, set, arguments)),
    method("__eq__", ALL, |vm, set, arguments| operate(vm, Equal, set, arguments)),
    method("__lt__", ALL, |vm, set, arguments| operate(vm, Less, set, arguments)),
    method("__le__", ALL, |vm, set, arguments| operate(vm, LessOrEqual, set, arguments)),
    method("__gt__", ALL, |vm, set, arguments| operate(vm, Greater, set, arguments)),
    method("__ge__", ALL, |vm, set, arguments| operate(vm, GreaterOrEqual, set, arguments)),
];

static CHANGING: Rows<Method> = &[
    announced!(method "set.add", ALL, |vm, set, arguments| {
        set_add(vm, set, &exactly::<1>(arguments)?[0]).map(|()| Owned::NONE)
    }),
    announced!(method "set.discard", ALL, |vm, set, arguments| {
        look_up(vm, set, arguments, set_algebra::discard).map(|_| Owned::NONE)
    }),
    announced!(method "set.remove", ALL, |vm, set, arguments| match look_up(vm, set, arguments, set_algebra::discard)? {
        true => Ok(Owned::NONE),
        false => Err(keyed::missing(vm, &arguments.values[0])),
    }),
    announced!(method "set.pop", ALL, |vm, set, arguments| {
        exactly::<0>(arguments).and_then(|_| keyed::pop(vm, set, "pop from an empty set")).map(|[item, _]| item)
    }),
    announced!(method "set.clear", ALL, |vm, set, arguments| {
        exactly::<0>(arguments).map(|_| keyed::clear(vm, set)).map(|()| Owned::NONE)
    }),
    announced!(method "set.update", ALL, |vm, set, arguments| update(vm, BitOr, set, arguments.unnamed()?)),
    announced!(method "set.difference_update", ALL, |vm, set, arguments| update(vm, Subtract, set, arguments.unnamed()?)),
    announced!(method "set.symmetric_difference_update", ALL, |vm, set, arguments| {
        update(vm, BitXor, set, exactly::<1>(arguments)?)
    }),
    announced!(method "set.intersection_update", ALL, |vm, set, arguments| {
        fold(vm, BitAnd, set, arguments).map(|common| set_algebra::replace(vm, set, common)).map(|()| Owned::NONE)
    }),
    method("__iand__", ALL, |vm, set, arguments| augment(vm, BitAnd, set, arguments)),
    method("__ior__", ALL, |vm, set, arguments| augment(vm, BitOr, set, arguments)),
    method("__isub__", ALL, |vm, set, arguments| augment(vm, Subtract, set, arguments)),
    method("__ixor__", ALL, |vm, set, arguments| augment(vm, BitXor, set, arguments)),
];

/// Whether it is a `set` or a `frozenset`.
pub(in crate::library) fn is_set(value: &Value) -> bool {
    value.is_a(&SET) || value.is_a(&FROZENSET)
}

pub(super) fn key(vm: &mut Machine, value: &Value) -> Outcome<Key> {
    keyed::key(vm, value, "set element")
}

pub(super) fn empty(vm: &mut Machine, class: &'static Type) -> Outcome<Owned> {
    let rules = &vm.profile.containers;
    let scheme = if rules.has_old_tables { Scheme::Old } else { Scheme::Set { reuses_slots: rules.reuses_set_slots } };
    vm.create(class, Table::new(scheme)).inspect(|set| sizes::weigh(vm, set))
}

pub(super) fn new_set(vm: &mut Machine) -> Outcome<Owned> {
    empty(vm, &SET)
}

/// `set.add(item)`, with no step.
pub(in crate::library) fn set_add(vm: &mut Machine, set: &Value, item: &Value) -> Outcome<()> {
    key(vm, item).and_then(|key| keyed::put(vm, set, key, &Value::None))
}

/// The set that a display makes.
pub(in crate::library) fn new_set_of(
    vm: &mut Machine,
    items: &[Value],
    constant: Option<&SetConstant>,
) -> Outcome<Owned> {
    let fill = |vm: &mut Machine, items: &[Value]| {
        let set = new_set(vm)?;
        set.own_mut::<Table>(vm).doubts_collisions = constant.is_some_and(|constant| constant.has_rival.get());
        vm.filling(set, |vm, set| items.iter().try_for_each(|item| set_add(vm, set, item)))
    };
    let mut set = fill(vm, items)?;
    let Some(constant) = constant else { return Ok(set) };
    if vm.profile.containers.refreezes_set_constants {
        let items = vm.using(set, |vm, set| Part::Keys.of_all(vm, set))?;
        set = vm.using_all(items, fill)?;
    }
    set.own_mut::<Table>(vm).doubts_collisions = false;
    if constant.is_copied { vm.using(set, copy) } else { Ok(set) }
}

/// Whether CPython has one object for these two.
pub(in crate::library) fn may_be_one_frozenset(vm: &Machine, left: &Value, right: &Value) -> bool {
    let is_empty = |set: &Value| set.is_a(&FROZENSET) && keyed::len(vm, set) == 0;
    vm.profile.containers.shares_empty_frozenset && is_empty(left) && is_empty(right)
}

fn construct(vm: &mut Machine, class: &'static Type, arguments: &Arguments) -> Outcome<Owned> {
    match with_optional(arguments)? {
        ([], None) => empty(vm, class),
        ([], Some(source)) if class == &FROZENSET && source.is_a(class) => Ok(vm.share(source)),
        ([], Some(source)) => collect(vm, class, source),
    }
}

fn copied(vm: &mut Machine, set: &Value, arguments: &Arguments) -> Outcome<Owned> {
    let [] = exactly(arguments)?;
    if set.is_a(&FROZENSET) { Ok(vm.share(set)) } else { copy(vm, set) }
}

/// A set cannot be hashed, but it can be looked for as the frozenset that it equals.
fn look_up(
    vm: &mut Machine,
    set: &Value,
    arguments: &Arguments,
    search: fn(&mut Machine, &Value, Key) -> Outcome<bool>,
) -> Outcome<bool> {
    let [item] = exactly(arguments)?;
    let search = |vm: &mut Machine, item: &Value| key(vm, item).and_then(|key| search(vm, set, key));
    if item.is_a(&SET) {
        collect(vm, &FROZENSET, item).and_then(|item| vm.using(item, search))
    } else {
        search(vm, item)
    }
}

/// Combines the set with each argument in turn.
fn fold(vm: &mut Machine, operator: Operator, set: &Value, arguments: &Arguments) -> Outcome<Owned> {
    let [first, rest @ ..] = arguments.unnamed()? else { return copy(vm, set) };
    let result = combine(vm, operator, set, first)?;
    let mut rest = rest.iter().filter(|other| operator != BitOr || !other.is(set));
    vm.filling(result, |vm, result| rest.try_for_each(|other| change(vm, operator, result, other)))
}

fn symmetric_difference(vm: &mut Machine, set: &Value, arguments: &Arguments) -> Outcome<Owned> {
    combine(vm, BitXor, set, &exactly::<1>(arguments)?[0])
}

fn update(vm: &mut Machine, operator: Operator, set: &Value, others: &[Value]) -> Outcome<Owned> {
    others.iter().try_for_each(|other| change(vm, operator, set, other)).map(|()| Owned::NONE)
}

/// Unlike the methods, an operator wants another set.
fn operate(vm: &mut Machine, operator: Operator, set: &Value, arguments: &Arguments) -> Outcome<Owned> {
    let [other] = exactly(arguments)?;
    if !is_set(other) {
        return Ok(Owned::NOT_IMPLEMENTED);
    } else if !operator.is_comparison() {
        return combine(vm, operator, set, other);
    }
    let (parts, whole) = if matches!(operator, Greater | GreaterOrEqual) { (other, set) } else { (set, other) };
    let fits = protocol::holds(operator, keyed::len(vm, set).cmp(&keyed::len(vm, other)));
    Ok(Owned::bool(fits && are_all(vm, parts, whole, true)?))
}

fn augment(vm: &mut Machine, operator: Operator, set: &Value, arguments: &Arguments) -> Outcome<Owned> {
    let [other] = exactly(arguments)?;
    if is_set(other) { change(vm, operator, set, other).map(|()| vm.share(set)) } else { Ok(Owned::NOT_IMPLEMENTED) }
}

/// Whether each of `parts` is in `whole`, or else whether none is.
fn are_all(vm: &mut Machine, parts: &Value, whole: &Value, are_in: bool) -> Outcome<bool> {
    set_algebra::walk(vm, parts, key, &mut |vm, key| Ok(keyed::has(vm, whole, key)? == are_in))
}

fn is_subset(vm: &mut Machine, set: &Value, arguments: &Arguments) -> Outcome<Owned> {
    let common = combine(vm, BitAnd, set, &exactly::<1>(arguments)?[0])?;
    vm.using(common, |vm, common| Ok(Owned::bool(keyed::len(vm, common) == keyed::len(vm, set))))
}

fn is_superset(vm: &mut Machine, set: &Value, arguments: &Arguments) -> Outcome<Owned> {
    let [other] = exactly(arguments)?;
    let is_read_first = !is_set(other) && !vm.profile.containers.set_tests_stop_early;
    let other = if is_read_first { collect(vm, &SET, other)? } else { vm.share(other) };
    vm.using(other, |vm, other| are_all(vm, other, set, true)).map(Owned::bool)
}

fn is_disjoint(vm: &mut Machine, set: &Value, arguments: &Arguments) -> Outcome<Owned> {
    are_all(vm, &exactly::<1>(arguments)?[0], set, false).map(Owned::bool)
}

fn spell(vm: &mut Machine, set: &Value, out: &mut Vec<u32>) -> Outcome<()> {
    unordered::check(vm, set)?;
    let (name, open, close) = match keyed::len(vm, set) {
        _ if vm.profile.containers.has_old_tables => (set.class(), "([", "])"),
        0 => (set.class(), "(", ")"),
        _ if set.is_a(&SET) => ("", "{", "}"),
        _ => (set.class(), "({", "})"),
    };
    reprs::append(out, name)?;
    reprs::append(out, open)?;
    let mut separator = "";
    keyed::each(vm, set, &mut |vm, entry| {
        reprs::append(out, std::mem::replace(&mut separator, ", "))?;
        reprs::append_repr(vm, &entry.key.value, out)
    })?;
    reprs::append(out, close)
}
