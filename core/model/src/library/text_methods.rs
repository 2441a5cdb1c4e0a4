//! The methods that `str` and `bytes` share. `replace`, `split` and `isspace` give their value in one step.

use super::protocol;
use crate::heap::{Addr, ExceptionClass, Machine, Outcome, Stop, error, refusal};
use crate::objects::strip::{self, Ends};
use crate::objects::substring::{self, Affix};
use crate::objects::{Bytes, Str, concat};
use crate::target::unicode;
use crate::trace::Function::*;
use crate::value::{Arguments, Owned, Value};
use crate::{Reason, limits};

pub(super) fn wrong_type(vm: &mut Machine, message: &str) -> Box<Stop> {
    vm.skip_temporaries();
    error(ExceptionClass::TypeError, message)
}

/// `other`, which must be of the same type as `whole`. Where that is `str`, `complaint` comes before the wrong type.
fn alike(vm: &mut Machine, whole: &Value, other: &Value, complaint: &str) -> Outcome<Addr> {
    match (whole, other) {
        (_, Value::Unready(_)) => Err(refusal(Reason::Unready, "")),
        (Value::Str(_), Value::Str(Str(object))) | (Value::Bytes(_), Value::Bytes(Bytes(object))) => Ok(*object),
        (Value::Bytes(_), _) => {
            Err(wrong_type(vm, &format!("a bytes-like object is required, not '{}'", other.class())))
        }
        (_, Value::None) => Err(wrong_type(vm, &format!("{complaint} None"))),
        _ => Err(wrong_type(vm, &format!("{complaint} {}", other.class()))),
    }
}

pub(super) fn strip(vm: &mut Machine, whole: &Value, arguments: &Arguments, ends: Ends) -> Outcome<Owned> {
    let chars = match arguments.unnamed()? {
        [] | [Value::None] => None,
        [chars @ (Value::Str(_) | Value::Unready(_))] => Some(alike(vm, whole, chars, "")?),
        [_] if let Value::Str(_) = whole => {
            return Err(wrong_type(vm, &format!("{} arg must be None or str", ends.method())));
        }
        [chars] => Some(alike(vm, whole, chars, "")?),
        _ => return Err(arguments.refused()),
    };
    match *whole {
        Value::Str(text) => strip::of_str(vm, text, ends, chars.map(Str)).map(Owned::str),
        Value::Bytes(bytes) => strip::of_bytes(vm, bytes, ends, chars.map(Bytes)).map(Owned::bytes),
        _ => Err(arguments.refused()),
    }
}

pub(super) fn remove(vm: &mut Machine, whole: &Value, arguments: &Arguments, end: Affix) -> Outcome<Owned> {
    let ([affix], Some(object)) = (arguments.unnamed()?, whole.object()) else { return Err(arguments.refused()) };
    let affix = alike(vm, whole, affix, &format!("{}() argument must be str, not", end.method()))?;
    let functions = if let Value::Str(_) = whole {
        [StrRemovePrefix, StrRemoveSuffix]
    } else {
        [BytesRemovePrefix, BytesRemoveSuffix]
    };
    vm.call(functions[end as usize], |vm| substring::remove(vm, end, object, affix).map(|rest| Owned::of(vm, rest)))
}

/// Puts a separator between items.
type Joiner = fn(&mut Machine, Addr, &[Value]) -> Outcome<Addr>;

pub(super) fn join(vm: &mut Machine, separator: &Value, arguments: &Arguments, joiner: Joiner) -> Outcome<Owned> {
    let ([iterable], Some(gap)) = (arguments.unnamed()?, separator.object()) else { return Err(arguments.refused()) };
    if !protocol::is_iterable(vm, iterable) {
        return Err(wrong_type(vm, "can only join an iterable"));
    }
    // Anything but a list or tuple is first made into a list.
    let list = match iterable.sequence() {
        Some(_) => vm.share(iterable),
        None => protocol::collect(vm, iterable).and_then(|items| Owned::list(vm, items))?,
    };
    let items = list.sequence().map_or_else(Vec::new, |list| list.items(vm).to_vec());
    let joined = joiner(vm, gap, &items);
    vm.release(list);
    joined.map(|whole| Owned::of(vm, whole))
}

/// Every item must be of the separator's type.
pub(super) fn join_alike(vm: &mut Machine, gap: Addr, items: &[Value]) -> Outcome<Addr> {
    let (is_str, class) = (!vm.is_bytes(gap), Value::of(vm, gap).class());
    match items.iter().position(|item| item.class() != class) {
        _ if items.iter().any(|item| matches!(item, Value::Unready(_))) => Err(refusal(Reason::Unready, "")),
        Some(index) => {
            let expected = if is_str { "str instance" } else { "a bytes-like object" };
            Err(wrong_type(vm, &format!("sequence item {index}: expected {expected}, {} found", items[index].class())))
        }
        None => {
            let objects: Vec<Addr> = items.iter().filter_map(Value::object).collect();
            vm.calls(if is_str { &[StrJoin, Join, JoinArray] } else { &[BytesJoin] }, |vm| {
                concat::join(vm, gap, &objects)
            })
        }
    }
}

/// The code points or bytes of an object.
pub(super) fn units(vm: &mut Machine, object: Addr) -> Outcome<Vec<u32>> {
    vm.spend(vm.as_input(object).len * size_of::<u32>())?;
    Ok(vm.units(object).collect())
}

/// A new object of the same type as `like`, which is never the singleton for one unit.
pub(super) fn fresh(vm: &mut Machine, like: &Value, units: &[u32]) -> Outcome<Owned> {
    match like {
        Value::Bytes(_) => Bytes::fresh(vm, &vm.memory.pack(units, 1)).map(Owned::bytes),
        _ => Str::fresh(vm, units).map(Owned::str),
    }
}

/// The same, but it may be.
pub(super) fn from_units(vm: &mut Machine, like: &Value, units: &[u32]) -> Outcome<Owned> {
    match like {
        Value::Bytes(_) => Bytes::from_slice(vm, &vm.memory.pack(units, 1)).map(Owned::bytes),
        _ => Str::from_chars(vm, units).map(Owned::str),
    }
}

/// Where `needle` is in `haystack`, at most `most` times, with no overlaps.
pub(super) fn occurrences(vm: &mut Machine, haystack: &[u32], needle: &[u32], most: usize) -> Outcome<Vec<usize>> {
    let (mut found, mut at) = (Vec::new(), 0);
    while found.len() < most && at + needle.len() <= haystack.len() {
        let matched = needle.iter().zip(&haystack[at..]).take_while(|(wanted, there)| wanted == there).count();
        vm.spend(matched)?;
        found.extend((matched == needle.len()).then_some(at));
        at += if matched == needle.len() { matched.max(1) } else { 1 };
    }
    Ok(found)
}

/// A negative limit is no limit.
fn limit(arguments: &Arguments, value: Option<&Value>) -> Outcome<usize> {
    let count = value.map_or(Some(-1), Value::int).ok_or_else(|| arguments.refused())?;
    Ok(count.try_into().unwrap_or(usize::MAX))
}

/// When `replace` gives back the object itself, though it has found what it looks for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Shortcut {
    /// The old and the new are one object.
    SameReplacement,
    /// The object is empty, and there is a limit.
    EmptyWithLimit,
}

pub(super) fn replace(vm: &mut Machine, whole: &Value, arguments: &Arguments, shortcut: Shortcut) -> Outcome<Owned> {
    let ([old, new, rest @ ..], Some(object), ..=3) = (arguments.unnamed()?, whole.object(), arguments.values.len())
    else {
        return Err(arguments.refused());
    };
    let old = alike(vm, whole, old, "replace() argument 1 must be str, not")?;
    let new = alike(vm, whole, new, "replace() argument 2 must be str, not")?;
    let (most, is_str) = (limit(arguments, rest.first())?, matches!(whole, Value::Str(_)));
    let has_limit = rest.first().and_then(Value::int) >= Some(0);
    let most = if shortcut == Shortcut::EmptyWithLimit && has_limit && whole.len(vm) == Some(0) { 0 } else { most };
    let [all, unwanted, wanted] = [units(vm, object)?, units(vm, old)?, units(vm, new)?];
    let found = occurrences(vm, &all, &unwanted, most)?;
    vm.afford(found.len().saturating_mul(wanted.len()))?;
    let (mut replaced, mut done) = (Vec::new(), 0);
    for &at in &found {
        replaced.extend(all[done..at].iter().chain(&wanted));
        done = at + unwanted.len();
    }
    replaced.extend(&all[done..]);
    let is_unchanged =
        found.is_empty() || (old == new && shortcut == Shortcut::SameReplacement && (is_str || wanted.is_empty()));
    vm.untraced("replace()", |vm| if is_unchanged { Ok(vm.share(whole)) } else { fresh(vm, whole, &replaced) })
}

fn space_test(vm: &Machine, whole: &Value) -> fn(u32) -> bool {
    if let Value::Str(_) = whole { unicode::space_test(vm.profile) } else { unicode::is_ascii_space }
}

pub(super) fn split(vm: &mut Machine, whole: &Value, arguments: &Arguments) -> Outcome<Owned> {
    let ([separator, most], Some(object)) = (arguments.bind(["sep", "maxsplit"])?, whole.object()) else {
        return Err(arguments.refused());
    };
    let (all, most, mut parts) = (units(vm, object)?, limit(arguments, most)?.min(limits::ITEMS), Vec::new());
    if let Some(separator) = separator.filter(|separator| !matches!(separator, Value::None)) {
        let separator =
            alike(vm, whole, separator, "must be str or None, not").and_then(|separator| units(vm, separator))?;
        if separator.is_empty() {
            return Err(error(ExceptionClass::ValueError, "empty separator"));
        }
        let mut start = 0;
        for end in occurrences(vm, &all, &separator, most)?.into_iter().chain([all.len()]) {
            parts.push(start..end);
            start = end + separator.len();
        }
    } else {
        let is_space = space_test(vm, whole);
        let next = |from: usize, wants_space| {
            all[from..].iter().position(|ch| is_space(*ch) == wants_space).map(|offset| from + offset)
        };
        while let Some(start) = next(parts.last().map_or(0, |part| part.end), false) {
            parts.push(start..next(start, true).filter(|_| parts.len() < most).unwrap_or(all.len()));
        }
    }
    vm.untraced("split()", |vm| {
        let item = |part: std::ops::Range<usize>| {
            if part.len() == all.len() { Ok(vm.share(whole)) } else { from_units(vm, whole, &all[part]) }
        };
        let items = parts.into_iter().map(item).collect::<Outcome<_>>()?;
        Owned::list(vm, items)
    })
}

pub(super) fn is_space(vm: &mut Machine, whole: &Value, arguments: &Arguments) -> Outcome<Owned> {
    let ([], Some(object)) = (arguments.unnamed()?, whole.object()) else { return Err(arguments.refused()) };
    let all = units(vm, object)?;
    let answer = Owned::bool(!all.is_empty() && all.into_iter().all(space_test(vm, whole)));
    vm.announce("isspace()", &answer);
    Ok(answer)
}
