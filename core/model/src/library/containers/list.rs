//! `list`, and all that changes one.

use super::{announced, exactly, range, sequences, slice, sorting, unordered, with_optional};
use crate::heap::{ExceptionClass, Machine, Outcome, error};
use crate::library::protocol;
use crate::library::slicing::{self, Bounds};
use crate::target::{ALL, PYTHON3};
use crate::value::table::{Rows, method};
use crate::value::{Arguments, Method, Owned, Sequence, Type, Value};

pub(in crate::library) static LIST: Type = Type {
    new: Some(announced!("list", construct)),
    methods: &[METHODS, sequences::OPERATORS],
    repr: Some(sequences::spell),
    ..Type::plain("list")
};

static METHODS: Rows<Method> = &[
    announced!(method "list.append", ALL, append),
    method("list.__setitem__", ALL, assign),
    announced!(method "list.pop", ALL, pop),
    announced!(method "list.extend", ALL, |vm, list, arguments| {
        extend(vm, own(list), &exactly::<1>(arguments)?[0]).map(|()| Owned::NONE)
    }),
    announced!(method "list.insert", ALL, insert),
    announced!(method "list.remove", ALL, remove),
    announced!(method "list.index", ALL, sequences::index),
    announced!(method "list.count", ALL, sequences::count),
    announced!(method "list.sort", ALL, sorting::sort),
    announced!(method "list.reverse", ALL, reverse),
    announced!(method "list.copy", PYTHON3, copy),
    announced!(method "list.clear", PYTHON3, |vm, list, arguments| {
        exactly::<0>(arguments).and_then(|_| replace(vm, own(list), 0..own(list).len(vm), Vec::new()))
    }),
    method("list.__delitem__", ALL, delete),
    method("list.__iadd__", ALL, |vm, list, arguments| {
        extend(vm, own(list), &exactly::<1>(arguments)?[0]).map(|()| vm.share(list))
    }),
    method("list.__imul__", ALL, repeat),
];

/// What the object of a list's or a tuple's method holds.
pub(super) fn own(value: &Value) -> Sequence {
    value.sequence().expect("a method gets an object of its own type")
}

fn construct(vm: &mut Machine, arguments: &Arguments) -> Outcome<Owned> {
    let ([], source) = with_optional(arguments)?;
    let Some(source) = source else { return Owned::snug_list(vm, Vec::new()) };
    if unordered::applies(vm, source) {
        return unordered::shuffled(vm, source, Owned::list);
    }
    let (list, rules) = (extended(vm, source)?, &vm.profile.containers);
    if rules.presizes_list && !rules.presizes_extension && own(&list).room(vm).is_some() {
        own(&list).set_room(vm, list.len(vm));
    }
    Ok(list)
}

/// An empty list, extended by `source`.
pub(super) fn extended(vm: &mut Machine, source: &Value) -> Outcome<Owned> {
    let list = Owned::snug_list(vm, Vec::new())?;
    vm.filling(list, |vm, list| extend(vm, own(list), source))
}

fn extend(vm: &mut Machine, list: Sequence, source: &Value) -> Outcome<()> {
    if source.len(vm).is_none() && !range::is_range(source) {
        // How much room this makes depends on what each kind of iterator hints at.
        list.set_room(vm, None);
        return protocol::each(vm, source, &mut |vm, item| list.push(vm, item));
    }
    protocol::collect(vm, source).and_then(|items| list.extend(vm, items))
}

fn replace(vm: &mut Machine, list: Sequence, range: std::ops::Range<usize>, items: Vec<Owned>) -> Outcome<Owned> {
    list.splice(vm, range, items).map(|old| vm.release_all(old)).map(|()| Owned::NONE)
}

fn append(vm: &mut Machine, list: &Value, arguments: &Arguments) -> Outcome<Owned> {
    let item = vm.share(&exactly::<1>(arguments)?[0]);
    own(list).push(vm, item).map(|()| Owned::NONE)
}

fn insert(vm: &mut Machine, list: &Value, arguments: &Arguments) -> Outcome<Owned> {
    let [index, item] = exactly(arguments)?;
    let (index, len) = (arguments.size(vm, 0, index)?, own(list).len(vm) as i64);
    let (position, item) = (if index < 0 { index + len } else { index }.clamp(0, len) as usize, vm.share(item));
    replace(vm, own(list), position..position, vec![item])
}

fn pop(vm: &mut Machine, list: &Value, arguments: &Arguments) -> Outcome<Owned> {
    let ([], index) = with_optional(arguments)?;
    let (index, len) = (index.map_or(Ok(-1), |index| arguments.size(vm, 0, index))?, own(list).len(vm));
    let complaint = if len == 0 { "pop from empty list" } else { "pop index out of range" };
    let position = slicing::within(index, len).ok_or_else(|| error(ExceptionClass::IndexError, complaint))?;
    Ok(own(list).splice(vm, position..position + 1, Vec::new())?.swap_remove(0))
}

fn remove(vm: &mut Machine, list: &Value, arguments: &Arguments) -> Outcome<Owned> {
    let ([wanted], list) = (exactly(arguments)?, own(list));
    let found = sequences::find(vm, list, wanted, 0..usize::MAX)?;
    let position = found.ok_or_else(|| error(ExceptionClass::ValueError, "list.remove(x): x not in list"))?;
    replace(vm, list, position.min(list.len(vm))..list.len(vm).min(position + 1), Vec::new())
}

fn reverse(vm: &mut Machine, list: &Value, arguments: &Arguments) -> Outcome<Owned> {
    let [] = exactly(arguments)?;
    own(list).items_mut(vm).reverse();
    vm.spend(own(list).len(vm)).map(|()| Owned::NONE)
}

fn copy(vm: &mut Machine, list: &Value, arguments: &Arguments) -> Outcome<Owned> {
    let [] = exactly(arguments)?;
    let items = own(list).shared(vm);
    Owned::snug_list(vm, items)
}

fn repeat(vm: &mut Machine, list: &Value, arguments: &Arguments) -> Outcome<Owned> {
    let (times, len) = (sequences::times(vm, &exactly::<1>(arguments)?[0])?, own(list).len(vm));
    let more = sequences::copies(vm, own(list), times.saturating_sub(1))?;
    if len > 0 && times != 1 {
        replace(vm, own(list), if times == 0 { 0..len } else { len..len }, more).map(drop)?;
    }
    Ok(vm.share(list))
}

/// The position that an index means, for changing the item there.
fn target(vm: &mut Machine, list: &Value, index: &Value) -> Outcome<usize> {
    let index = slicing::index_of(vm, list, index)?;
    slicing::within(index, own(list).len(vm))
        .ok_or_else(|| error(ExceptionClass::IndexError, "list assignment index out of range"))
}

fn assign(vm: &mut Machine, list: &Value, arguments: &Arguments) -> Outcome<Owned> {
    let [key, value] = exactly(arguments)?;
    if let Some(bounds) = slice::bounds(vm, key)? {
        return assign_slice(vm, own(list), bounds, value);
    }
    let (position, value) = (target(vm, list, key)?, vm.share(value).hand_over());
    let old = std::mem::replace(&mut own(list).items_mut(vm)[position], value);
    vm.release(Owned::adopt(old));
    Ok(Owned::NONE)
}

fn assign_slice(vm: &mut Machine, list: Sequence, bounds: Bounds, source: &Value) -> Outcome<Owned> {
    if !protocol::is_iterable(vm, source) {
        let is_plain = bounds.step == 1 && !vm.profile.containers.calls_slices_extended;
        let complaint = if is_plain { "can only assign an iterable" } else { "must assign iterable to extended slice" };
        return Err(protocol::lacking(source, complaint));
    }
    let items = protocol::collect(vm, source)?;
    let picks = bounds.pick(list.len(vm));
    if picks.step == 1 {
        return replace(vm, list, picks.first..picks.first + picks.count, items);
    } else if items.len() != picks.count {
        let (given, wanted) = (items.len(), picks.count);
        vm.release_all(items);
        let message = format!("attempt to assign sequence of size {given} to extended slice of size {wanted}");
        return Err(error(ExceptionClass::ValueError, &message));
    }
    let slots = list.items_mut(vm);
    let swap = |(position, item): (usize, Owned)| std::mem::replace(&mut slots[position], item.hand_over());
    let old: Vec<Value> = picks.positions().zip(items).map(swap).collect();
    old.into_iter().for_each(|item| vm.release(Owned::adopt(item)));
    Ok(Owned::NONE)
}

fn delete(vm: &mut Machine, list: &Value, arguments: &Arguments) -> Outcome<Owned> {
    let ([key], own) = (exactly(arguments)?, own(list));
    let Some(picks) = slice::bounds(vm, key)?.map(|bounds| bounds.pick(own.len(vm))) else {
        let (position, room) = (target(vm, list, key)?, own.room(vm));
        let old = own.splice(vm, position..position + 1, Vec::new())?;
        if vm.profile.containers.keeps_room_of_deleted {
            own.set_room(vm, room);
        }
        vm.release_all(old);
        return Ok(Owned::NONE);
    };
    if picks.step == 1 {
        return replace(vm, own, picks.first..picks.first + picks.count, Vec::new());
    }
    let Some(lowest) = picks.positions().min() else { return Ok(Owned::NONE) };
    let (len, stride) = (own.len(vm), picks.step.unsigned_abs());
    let is_picked =
        |offset: usize| (offset as u64).is_multiple_of(stride) && offset as u64 / stride < picks.count as u64;
    // Those that go are moved to the end, from which they are released in the order in which they stood.
    let tail = &mut own.items_mut(vm)[lowest..];
    let (gone, kept): (Vec<_>, Vec<_>) = tail.iter().copied().enumerate().partition(|(offset, _)| is_picked(*offset));
    tail.iter_mut().zip(kept.into_iter().chain(gone.into_iter().rev())).for_each(|(slot, (_, item))| *slot = item);
    vm.spend(len - lowest)?;
    if !vm.profile.containers.shrinks_list_at_half && picks.count == len {
        // Unlike a plain slice, this does not clear the list, which may keep its room.
        return replace(vm, own, 0..len, Vec::new()).inspect(|_| own.set_room(vm, None));
    }
    replace(vm, own, len - picks.count..len, Vec::new())
}
