//! `min`, `max`, `any` and `all`.

use crate::heap::{ExceptionClass, Machine, Outcome, error};
use crate::library::containers::{exactly, keywords, unordered};
use crate::library::protocol;
use crate::syntax::tree::Operator;
use crate::value::{Arguments, Owned, Value};

/// `any` looks for a true item, and `all` for a false one.
pub(super) fn search(vm: &mut Machine, arguments: &Arguments, wanted: bool) -> Outcome<Owned> {
    let [iterable] = exactly(arguments)?;
    let items = unordered::in_any_order(vm, iterable, |item| !matches!(item, Value::Object(..)))?;
    let has_none = vm.using(items, |vm, items| {
        protocol::each_while(vm, items, &mut |vm, item| Ok(vm.using(item, protocol::truth)? != wanted))
    })?;
    Ok(Owned::bool(has_none != wanted))
}

pub(super) fn extreme(vm: &mut Machine, arguments: &Arguments, is_max: bool) -> Outcome<Owned> {
    let (rules, name) = (&vm.profile.containers, if is_max { "max" } else { "min" });
    let [key, default] = keywords(arguments, ["key", "default"])?;
    let key = key.filter(|key| !matches!(key, Value::None) || !rules.extremes_take_default);
    let best = match arguments.positional() {
        [] => return Err(arguments.refused()),
        _ if default.is_some() && !rules.extremes_take_default => {
            return Err(error(ExceptionClass::TypeError, &format!("{name}() got an unexpected keyword argument")));
        }
        [iterable] if unordered::applies(vm, iterable) => unordered::first_sorted(vm, iterable, key, is_max, 1)?.pop(),
        [iterable] => best_of(vm, iterable, key, is_max)?,
        _ if default.is_some() => {
            let message = format!("Cannot specify a default for {name}() with multiple positional arguments");
            return Err(error(ExceptionClass::TypeError, &message));
        }
        several => {
            let several = vm.share_all(several);
            Owned::tuple(vm, several).and_then(|all| vm.using(all, |vm, all| best_of(vm, all, key, is_max)))?
        }
    };
    best.or_else(|| default.map(|default| vm.share(default)))
        .ok_or_else(|| error(ExceptionClass::ValueError, &format!("{name}() {}", rules.no_extreme)))
}

/// Among equals, the first wins.
fn best_of(vm: &mut Machine, iterable: &Value, key: Option<&Value>, is_max: bool) -> Outcome<Option<Owned>> {
    let beats = if is_max { Operator::Greater } else { Operator::Less };
    // It holds the best item so far with its key, and after those the pair that is being weighed.
    let mut held = vm.gather(|vm, held| {
        protocol::each(vm, iterable, &mut |vm, item| {
            let value = *item;
            held.push(item);
            held.push(match key {
                Some(key) => protocol::call(vm, key, &[value])?,
                None => vm.share(&value),
            });
            if let [_, best, _, rival] = &held[..] {
                let answer = protocol::compare(vm, beats, rival, best)?;
                let loser = if vm.using(answer, protocol::truth)? { 0..2 } else { 2..4 };
                vm.release_all(held.drain(loser));
            }
            Ok(())
        })
    })?;
    vm.release_all(held.pop());
    Ok(held.pop())
}
