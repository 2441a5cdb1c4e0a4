//! Iterators. The one for strings, lists and tuples is here, and other types bring their own.

use super::{has_special, lacking, special};
use crate::heap::{ExceptionClass, Machine, Outcome};
use crate::library::classes::instance;
use crate::library::containers::unordered;
use crate::library::operators;
use crate::library::{iteration, types};
use crate::objects::{Str, singletons};
use crate::target::{PYTHON3, since};
use crate::value::{Object, Owned, Sequence, Type, Value};

const fn iterator(name: &'static str) -> Type {
    iteration::iterator(name, next_by_position)
}

static OF_LIST: [Type; 2] = [iterator("list_iterator"), iterator("listiterator")];
static OF_TUPLE: [Type; 2] = [iterator("tuple_iterator"), iterator("tupleiterator")];
static OF_BYTES: [Type; 2] = [iterator("bytes_iterator"), iterator("iterator")];
static OF_STR: [Type; 2] = [iterator("str_iterator"), iterator("iterator")];
static OF_ASCII: Type = iterator("str_ascii_iterator");

struct ByPosition {
    /// It lets go of this at the end.
    whole: Option<Owned>,
    position: usize,
}

impl Object for ByPosition {
    fn release(self: Box<Self>, vm: &mut Machine) {
        vm.release_all(self.whole);
    }
}

fn next_by_position(vm: &mut Machine, iterator: &Value) -> Outcome<Option<Owned>> {
    let own = iterator.own_mut::<ByPosition>(vm);
    let (Some(whole), position) = (own.whole.as_deref().copied(), own.position) else { return Ok(None) };
    own.position += 1;
    let item = item_at(vm, &whole, position)?;
    if item.is_none() {
        let whole = iterator.own_mut::<ByPosition>(vm).whole.take();
        vm.release_all(whole);
    }
    Ok(item)
}

/// An item of a string, a list or a tuple, with no step of its own. `None` past the end.
pub(in crate::library) fn item_at(vm: &mut Machine, whole: &Value, position: usize) -> Outcome<Option<Owned>> {
    Ok(match *whole {
        Value::Object(..) => {
            let held = vm.share(whole);
            let item = vm.using(held, |vm, whole| operators::item(vm, whole, &Value::Int(position as i64)));
            let item = vm.catching(ExceptionClass::IndexError, item);
            vm.catching(ExceptionClass::StopIteration, item)?.flatten()
        }
        _ if whole.len(vm) <= Some(position) => None,
        Value::List(items) | Value::Tuple(items) => unordered::check(vm, whole).map(|()| items.item(vm, position))?,
        Value::Str(text) => {
            let ch = text.char_at(vm, position);
            Some(Owned::str(vm.silently(|vm| Str::from_chars(vm, &[ch]))?))
        }
        Value::Bytes(bytes) if vm.profile.str_is_bytes => {
            let byte = bytes.read(vm)[position];
            Some(Owned::bytes(vm.unseen(|vm| singletons::one_byte(vm, byte))))
        }
        Value::Bytes(bytes) => Some(Owned::number(bytes.read(vm)[position].into())),
        _ => None,
    })
}

pub(in crate::library) fn is_iterable(vm: &Machine, value: &Value) -> bool {
    let class = types::of(vm, value);
    value.len(vm).is_some() || class.next.is_some() || has_special(vm, value, "__iter__") || is_indexed(vm, value)
}

/// Whether CPython would iterate over it by counting up its indices.
fn is_indexed(vm: &Machine, value: &Value) -> bool {
    instance::own_special(vm, value, "__getitem__").is_some()
}

/// `iter(value)`
pub(in crate::library) fn iterate(vm: &mut Machine, value: &Value) -> Outcome<Owned> {
    let value = vm.share(value);
    iterate_over(vm, value)
}

/// The same, taking over the caller's reference.
pub(in crate::library) fn iterate_over(vm: &mut Machine, value: Owned) -> Outcome<Owned> {
    let age = usize::from(vm.profile.str_is_bytes);
    let class = match *value {
        Value::List(_) => &OF_LIST[age],
        Value::Tuple(_) => &OF_TUPLE[age],
        Value::Bytes(_) => &OF_BYTES[age],
        Value::Str(text) if vm.profile.has_ascii_iterator && text.is_ascii(vm) => &OF_ASCII,
        Value::Str(_) => &OF_STR[age],
        _ => return vm.using(value, ask_for_iterator),
    };
    vm.create(class, ByPosition { whole: Some(value), position: 0 })
}

fn ask_for_iterator(vm: &mut Machine, value: &Value) -> Outcome<Owned> {
    match special(vm, value, "__iter__", &[])? {
        Some(iterator) if types::of(vm, &iterator).next.is_some() || has_special(vm, &iterator, "__next__") => {
            Ok(iterator)
        }
        Some(other) => {
            let class = vm.using(other, |vm, other| vm.class_of(other));
            let older = format!("iter() returned non-iterator of type '{class}'");
            let newer = format!("{}.__iter__() must return an iterator, not {class}", value.class());
            Err(vm.complain(ExceptionClass::TypeError, &[(PYTHON3, &older), (since(3, 15), &newer)]))
        }
        None if is_indexed(vm, value) => {
            let whole = Some(vm.share(value));
            vm.create(&OF_STR[1], ByPosition { whole, position: 0 })
        }
        None if types::of(vm, value).next.is_some() => Ok(vm.share(value)),
        None => Err(lacking(value, &format!("'{}' object is not iterable", vm.class_of(value)))),
    }
}

/// `None` at the end.
pub(in crate::library) fn next(vm: &mut Machine, iterator: &Value) -> Outcome<Option<Owned>> {
    vm.spend(size_of::<u64>())?;
    // Nothing else can see an iterator that has only one reference move on.
    vm.allow(|vm| iterator.id().is_some_and(|id| vm.references_to(id) == 1))?;
    match types::of(vm, iterator).next {
        Some(next) => vm.deeper(|vm| next(vm, iterator)),
        None if has_special(vm, iterator, "__next__") => instance::next(vm, iterator),
        None => Err(lacking(iterator, &format!("'{}' object is not an iterator", vm.class_of(iterator)))),
    }
}

/// Hands `take` each item, as long as it returns true. Returns whether the items ran out.
pub(in crate::library) fn each_while(
    vm: &mut Machine,
    iterable: &Value,
    take: &mut dyn FnMut(&mut Machine, Owned) -> Outcome<bool>,
) -> Outcome<bool> {
    let iterator = iterate(vm, iterable)?;
    vm.using(iterator, |vm, iterator| {
        while let Some(item) = next(vm, iterator)? {
            if !take(vm, item)? {
                return Ok(false);
            }
        }
        Ok(true)
    })
}

pub(in crate::library) fn each(
    vm: &mut Machine,
    iterable: &Value,
    take: &mut dyn FnMut(&mut Machine, Owned) -> Outcome<()>,
) -> Outcome<()> {
    each_while(vm, iterable, &mut |vm, item| take(vm, item).map(|()| true)).map(drop)
}

/// New references to all the items.
pub(in crate::library) fn collect(vm: &mut Machine, iterable: &Value) -> Outcome<Vec<Owned>> {
    unordered::check(vm, iterable)?;
    if let Some(sequence) = iterable.sequence() {
        return Sequence::afford(vm, 0, sequence.len(vm)).map(|()| sequence.shared(vm));
    }
    Sequence::afford(vm, iterable.len(vm).unwrap_or(0), 0)?;
    vm.gather(|vm, items| {
        each(vm, iterable, &mut |vm, item| {
            items.push(item);
            Sequence::afford(vm, items.len(), 0)
        })
    })
}
