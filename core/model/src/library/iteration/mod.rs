//! The builtins that make iterators, and those that consume them.

mod adapters;
mod folds;
mod python2;
mod reversed;
mod summing;

pub(super) use python2::three_way;

use super::containers::{announced, exactly, with_optional};
use super::{exceptions, protocol, types};
use crate::heap::{ExceptionClass, Machine, Outcome};
use crate::target::{ALL, PYTHON2, PYTHON3};
use crate::value::table::{Row, Rows, method};
use crate::value::{Arguments, Builtin, Method, Owned, Type, Value};

pub(super) static FUNCTIONS: Rows<Builtin> = &[
    announced!(function "sum", ALL, summing::sum),
    announced!(function "min", ALL, |vm, arguments| folds::extreme(vm, arguments, false)),
    announced!(function "max", ALL, |vm, arguments| folds::extreme(vm, arguments, true)),
    announced!(function "any", ALL, |vm, arguments| folds::search(vm, arguments, true)),
    announced!(function "all", ALL, |vm, arguments| folds::search(vm, arguments, false)),
    announced!(function "iter", ALL, iterate),
    announced!(function "next", ALL, next),
    announced!(function "zip", PYTHON2, python2::zip),
    announced!(function "map", PYTHON2, python2::map),
    announced!(function "filter", PYTHON2, python2::filter),
    announced!(function "reduce", PYTHON2, python2::reduce),
    announced!(function "cmp", PYTHON2, python2::compare),
];

pub(super) static TYPES: Rows<&Type> = &[
    Row::new("enumerate", ALL, &adapters::ENUMERATE),
    Row::new("reversed", ALL, &reversed::REVERSED),
    Row::new("zip", PYTHON3, &adapters::ZIP),
    Row::new("map", PYTHON3, &adapters::MAP),
    Row::new("filter", PYTHON3, &adapters::FILTER),
];

const METHODS: Rows<Method> = &[
    method("__iter__", ALL, |vm, iterator, arguments| exactly::<0>(arguments).map(|_| vm.share(iterator))),
    method("__next__", PYTHON3, advance),
    method("next", PYTHON2, advance),
];

/// The type of an iterator that does nothing else.
pub(super) const fn iterator(name: &'static str, next: fn(&mut Machine, &Value) -> Outcome<Option<Owned>>) -> Type {
    Type { methods: &[METHODS], next: Some(next), ..Type::plain(name) }
}

/// A tuple of `items`. It is the one that an iterator has `kept`, unless the program still has that.
///
/// So the iterator keeps the items that it gave last alive, until it gives the next.
pub(super) fn recycled(vm: &mut Machine, kept: &Value, items: Vec<Owned>) -> Outcome<Owned> {
    let Some(tuple) = kept.sequence().filter(|tuple| vm.references_to(tuple.0) == 1) else {
        return Owned::tuple(vm, items);
    };
    let result = vm.share(kept);
    for (index, item) in items.into_iter().enumerate() {
        let old = std::mem::replace(&mut tuple.items_mut(vm)[index], item.hand_over());
        vm.release(Owned::adopt(old));
    }
    Ok(result)
}

fn iterate(vm: &mut Machine, arguments: &Arguments) -> Outcome<Owned> {
    match with_optional(arguments)? {
        ([iterable], None) => protocol::iterate(vm, iterable),
        ([function], Some(sentinel)) => adapters::until(vm, function, sentinel),
    }
}

pub(super) fn advance(vm: &mut Machine, iterator: &Value, arguments: &Arguments) -> Outcome<Owned> {
    let [] = exactly(arguments)?;
    protocol::next(vm, iterator)?.ok_or_else(|| exceptions::raise(vm, ExceptionClass::StopIteration, Vec::new()))
}

fn next(vm: &mut Machine, arguments: &Arguments) -> Outcome<Owned> {
    let ([iterator], default) = with_optional(arguments)?;
    let name = if vm.profile.str_is_bytes { "next" } else { "__next__" };
    if vm.profile.str_is_bytes && types::of(vm, iterator).next.is_none() && !protocol::has_special(vm, iterator, name) {
        return Err(protocol::lacking(iterator, &format!("{} object is not an iterator", vm.class_of(iterator))));
    }
    match default {
        Some(default) => Ok(protocol::next(vm, iterator)?.unwrap_or_else(|| vm.share(default))),
        // Its own `StopIteration` may carry a value.
        None if let Some(item) = protocol::special(vm, iterator, name, &[])? => Ok(item),
        None => advance(vm, iterator, &Arguments::of(&[])),
    }
}
