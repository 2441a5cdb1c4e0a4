//! A `bytearray`'s items and slices, and the methods that change it.

use std::ops::Range;

use super::making::{self, byte, filled_from};
use super::{Storage, content};
use crate::Reason;
use crate::heap::{ExceptionClass, Machine, Outcome, error, refusal};
use crate::library::parameters::{index_sized, saturated, whole_number};
use crate::library::slicing::{Subscript, subscript};
use crate::library::text::constructors::each_byte;
use crate::library::text::kind::bytes_like;
use crate::library::text::operands::wrong_type;
use crate::library::text::operators::{cannot_concatenate, times};
use crate::library::{numbers, protocol};
use crate::objects::Bytes;
use crate::objects::substring::Picks;
use crate::value::{Arguments, Owned, Value};

fn splice(vm: &mut Machine, array: &Value, range: Range<usize>, new: &[u8]) -> Outcome<()> {
    vm.afford(content(vm, array).len() - range.len() + new.len())?;
    let profile = vm.profile;
    let moved = array.own_mut::<Storage>(vm).splice(profile, range, new);
    // Moving bytes along is far quicker than anything else that is charged for.
    vm.spend(new.len() + moved / size_of::<u64>())
}

fn add_to_end(vm: &mut Machine, array: &Value, new: &[u8]) -> Outcome<()> {
    let len = content(vm, array).len();
    splice(vm, array, len..len, new)
}

/// Changes its length, and then all that it holds.
fn refill(vm: &mut Machine, array: &Value, new: &[u8]) -> Outcome<()> {
    let (profile, storage) = (vm.profile, array.own_mut::<Storage>(vm));
    storage.resize(profile, new.len());
    storage.bytes_mut().copy_from_slice(new);
    vm.spend(new.len())
}

/// The step of a method that gives `None` shows what it has changed.
fn changed(vm: &mut Machine, what: &'static str, array: &Value) -> Outcome<Owned> {
    vm.announce(what, array);
    Ok(Owned::NONE)
}

pub(super) fn item(vm: &mut Machine, array: &Value, arguments: &Arguments) -> Outcome<Owned> {
    let [key] = arguments.unnamed()? else { return Err(arguments.refused()) };
    match subscript(vm, array, key)? {
        Subscript::One(position) => Ok(Owned::number(content(vm, array)[position].into())),
        Subscript::Many(picks) => {
            let all = content(vm, array);
            making::new(vm, picks.positions().map(|position| all[position]).collect())
        }
    }
}

pub(super) fn set_item(vm: &mut Machine, array: &Value, arguments: &Arguments) -> Outcome<Owned> {
    let [key, value] = arguments.unnamed()? else { return Err(arguments.refused()) };
    let is_value_first = key.int().is_some() && !vm.profile.strings.bytearray_checks_index_first;
    let checked = is_value_first.then(|| byte(vm, value)).transpose()?;
    check_key(vm, key)?;
    let (subscript, len) = (subscript(vm, array, key)?, content(vm, array).len());
    let (picks, new) = match subscript {
        Subscript::One(first) => {
            (Picks { first, step: 1, count: 1 }, vec![checked.map_or_else(|| byte(vm, value), Ok)?])
        }
        Subscript::Many(_)
            if numbers::is_number(value) || matches!(value, Value::Str(_)) || whole_number(vm, value)?.is_some() =>
        {
            return Err(wrong_type(vm, value, "can assign only bytes, buffers, or iterables of ints in range(0, 256)"));
        }
        Subscript::Many(picks) => (picks, filled_from(vm, value)?.bytes().to_vec()),
    };
    if content(vm, array).len() != len {
        return Err(refusal(Reason::Arguments, "bytearray[…]"));
    }
    assign(vm, array, picks, &new).map(|()| Owned::NONE)
}

pub(super) fn delete_item(vm: &mut Machine, array: &Value, arguments: &Arguments) -> Outcome<Owned> {
    let [key] = arguments.unnamed()? else { return Err(arguments.refused()) };
    check_key(vm, key)?;
    let picks = match subscript(vm, array, key)? {
        Subscript::One(first) => Picks { first, step: 1, count: 1 },
        Subscript::Many(picks) => picks,
    };
    assign(vm, array, picks, &[]).map(|()| Owned::NONE)
}

/// Python 2 words this complaint differently when it is to change the array.
fn check_key(vm: &mut Machine, key: &Value) -> Outcome<()> {
    match vm.profile.str_is_bytes && vm.class_of(key) != "slice" && whole_number(vm, key)?.is_none() {
        true => Err(wrong_type(vm, key, "bytearray indices must be integer")),
        false => Ok(()),
    }
}

/// Assigning nothing deletes, even if the slice has a step.
fn assign(vm: &mut Machine, array: &Value, picks: Picks, new: &[u8]) -> Outcome<()> {
    if picks.step == 1 {
        return splice(vm, array, picks.first..picks.first + picks.count, new);
    } else if new.is_empty() {
        let mut kept: Vec<Option<u8>> = content(vm, array).iter().copied().map(Some).collect();
        picks.positions().for_each(|position| kept[position] = None);
        return refill(vm, array, &kept.into_iter().flatten().collect::<Vec<_>>());
    } else if new.len() != picks.count {
        let message =
            format!("attempt to assign bytes of size {} to extended slice of size {}", new.len(), picks.count);
        return Err(error(ExceptionClass::ValueError, &message));
    }
    let bytes = array.own_mut::<Storage>(vm).bytes_mut();
    picks.positions().zip(new).for_each(|(position, byte)| bytes[position] = *byte);
    vm.spend(new.len())
}

pub(super) fn add_in_place(vm: &mut Machine, array: &Value, arguments: &Arguments) -> Outcome<Owned> {
    let [other] = arguments.unnamed()? else { return Err(arguments.refused()) };
    let Some(new) = bytes_like(vm, other).map(<[u8]>::to_vec) else { return Err(cannot_concatenate(vm, other, array)) };
    if other.is(array) && !new.is_empty() {
        return Err(error(ExceptionClass::BufferError, "Existing exports of data: object cannot be re-sized"));
    }
    add_to_end(vm, array, &new).map(|()| vm.share(array))
}

pub(super) fn repeat_in_place(vm: &mut Machine, array: &Value, arguments: &Arguments) -> Outcome<Owned> {
    let [count] = arguments.unnamed()? else { return Err(arguments.refused()) };
    let times = times(vm, array, count)?;
    let repeated = content(vm, array).repeat(times);
    if vm.profile.strings.bytearray_repeats_within_room {
        array.own_mut::<Storage>(vm).resize_if_it_fits(repeated.len());
    }
    refill(vm, array, &repeated).map(|()| vm.share(array))
}

pub(super) fn append(vm: &mut Machine, array: &Value, arguments: &Arguments) -> Outcome<Owned> {
    let [value] = arguments.unnamed()? else { return Err(arguments.refused()) };
    let new = byte(vm, value)?;
    add_to_end(vm, array, &[new])?;
    changed(vm, "append()", array)
}

pub(super) fn extend(vm: &mut Machine, array: &Value, arguments: &Arguments) -> Outcome<Owned> {
    let [items] = arguments.unnamed()? else { return Err(arguments.refused()) };
    let is_text = matches!(items, Value::Str(text) if text.len(vm) > 0);
    let new = match bytes_like(vm, items) {
        Some(bytes) => bytes.to_vec(),
        None if is_text || !protocol::is_iterable(vm, items) => return Err(arguments.mistyped(vm, 0, items)),
        None => each_byte(vm, items, byte)?,
    };
    add_to_end(vm, array, &new)?;
    changed(vm, "extend()", array)
}

pub(super) fn insert(vm: &mut Machine, array: &Value, arguments: &Arguments) -> Outcome<Owned> {
    let [index, value] = arguments.unnamed()? else { return Err(arguments.refused()) };
    let (index, new) = (arguments.size(vm, 0, index)?, byte(vm, value)?);
    let len = content(vm, array).len();
    let at = saturated(if index < 0 { index + len as i64 } else { index }).min(len);
    splice(vm, array, at..at, &[new])?;
    changed(vm, "insert()", array)
}

/// Unlike `del`, it always moves what follows.
fn take_out(vm: &mut Machine, array: &Value, at: usize) -> Outcome<u8> {
    let (profile, storage) = (vm.profile, array.own_mut::<Storage>(vm));
    let (taken, len) = (storage.bytes()[at], storage.bytes().len());
    storage.bytes_mut().copy_within(at + 1.., at);
    storage.resize(profile, len - 1);
    vm.spend((len - at) / size_of::<u64>()).map(|()| taken)
}

pub(super) fn pop(vm: &mut Machine, array: &Value, arguments: &Arguments) -> Outcome<Owned> {
    let [index] = arguments.by_position()?;
    let index = index.map_or(Ok(-1), |index| arguments.size(vm, 0, index))?;
    let len = content(vm, array).len() as i64;
    match if index < 0 { index + len } else { index } {
        _ if len == 0 => Err(error(ExceptionClass::IndexError, "pop from empty bytearray")),
        at if (0..len).contains(&at) => {
            take_out(vm, array, at as usize).and_then(|byte| vm.computed("pop()", Owned::number(byte.into())))
        }
        _ => Err(error(ExceptionClass::IndexError, "pop index out of range")),
    }
}

pub(super) fn remove(vm: &mut Machine, array: &Value, arguments: &Arguments) -> Outcome<Owned> {
    let [value] = arguments.unnamed()? else { return Err(arguments.refused()) };
    let unwanted = byte(vm, value)?;
    let at = content(vm, array).iter().position(|byte| *byte == unwanted);
    vm.spend(at.unwrap_or(content(vm, array).len()))?;
    take_out(vm, array, at.ok_or_else(|| error(ExceptionClass::ValueError, "value not found in bytearray"))?)?;
    changed(vm, "remove()", array)
}

pub(super) fn reverse(vm: &mut Machine, array: &Value, arguments: &Arguments) -> Outcome<Owned> {
    let [] = arguments.unnamed()? else { return Err(arguments.refused()) };
    array.own_mut::<Storage>(vm).bytes_mut().reverse();
    vm.spend(content(vm, array).len())?;
    changed(vm, "reverse()", array)
}

pub(super) fn clear(vm: &mut Machine, array: &Value, arguments: &Arguments) -> Outcome<Owned> {
    let [] = arguments.unnamed()? else { return Err(arguments.refused()) };
    refill(vm, array, &[])?;
    changed(vm, "clear()", array)
}

pub(super) fn resize(vm: &mut Machine, array: &Value, arguments: &Arguments) -> Outcome<Owned> {
    let [len] = arguments.unnamed()? else { return Err(arguments.refused()) };
    let len = match arguments.size(vm, 0, len)? {
        len @ ..0 => {
            return Err(error(ExceptionClass::ValueError, &format!("Can only resize to positive sizes, got {len}")));
        }
        len => saturated(len),
    };
    vm.afford(len)?;
    vm.spend(len.saturating_sub(content(vm, array).len()))?;
    let profile = vm.profile;
    array.own_mut::<Storage>(vm).resize(profile, len);
    changed(vm, "resize()", array)
}

/// The first bytes leave it, and become a `bytes`. Of the two parts, the shorter is the one that is copied.
pub(super) fn take_bytes(vm: &mut Machine, array: &Value, arguments: &Arguments) -> Outcome<Owned> {
    let wanted = match arguments.by_position()? {
        [None | Some(Value::None)] => None,
        [Some(count)] => {
            Some(index_sized(vm, count, ExceptionClass::IndexError)?.ok_or_else(|| arguments.mistyped(vm, 0, count))?)
        }
    };
    let len = content(vm, array).len();
    let wanted = wanted.map_or(len as i64, |count| if count < 0 { count + len as i64 } else { count });
    let Some(count) = usize::try_from(wanted).ok().filter(|count| *count <= len) else {
        return Err(error(ExceptionClass::IndexError, &format!("can't take {wanted} bytes outside size {len}")));
    };
    let (profile, storage) = (vm.profile, array.own_mut::<Storage>(vm));
    let (taken, is_copied) = (storage.bytes()[..count].to_vec(), count < len - count || count == 0);
    if is_copied {
        storage.drop_front(count);
    } else {
        *storage = Storage::exact(profile, storage.bytes()[count..].to_vec());
    }
    let make = if is_copied { Bytes::from_slice } else { Bytes::fresh };
    vm.untraced("take_bytes()", |vm| make(vm, &taken).map(Owned::bytes))
}
