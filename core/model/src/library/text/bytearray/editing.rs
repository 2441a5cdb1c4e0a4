//! A `bytearray`'s items and slices, and the methods that change it.

use std::ops::Range;

use super::making::{self, byte, filled_from};
use super::{BYTEARRAY, buffer, content};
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
use crate::objects::byte_buffer::ByteBuffer;
use crate::objects::substring::Picks;
use crate::value::{Arguments, Owned, Value};

/// Changes its buffer. None of the program's code may run meanwhile.
fn edit(
    vm: &mut Machine,
    array: &Value,
    change: impl FnOnce(&mut Machine, &mut ByteBuffer) -> Outcome<()>,
) -> Outcome<()> {
    let mut edited = buffer(vm, array);
    let outcome = change(vm, &mut edited);
    *array.own_mut(vm) = edited;
    outcome.and_then(|()| vm.spend(0))
}

fn splice(vm: &mut Machine, array: &Value, range: Range<usize>, new: &[u8]) -> Outcome<()> {
    edit(vm, array, |vm, buffer| buffer.splice(vm, range, new))
}

fn add_to_end(vm: &mut Machine, array: &Value, new: &[u8]) -> Outcome<()> {
    let len = content(vm, array).len();
    splice(vm, array, len..len, new)
}

/// Changes its length, and then all that it holds.
fn refill(vm: &mut Machine, array: &Value, new: &[u8]) -> Outcome<()> {
    edit(vm, array, |vm, buffer| buffer.resize(vm, new.len()).map(|()| buffer.store(vm, 0, new)))
}

pub(super) fn item(vm: &mut Machine, array: &Value, arguments: &Arguments) -> Outcome<Owned> {
    let [key] = arguments.unnamed()? else { return Err(arguments.refused()) };
    match subscript(vm, array, key)? {
        Subscript::One(position) => Ok(Owned::number(content(vm, array)[position].into())),
        Subscript::Many(picks) => {
            let all = content(vm, array);
            let picked: Vec<u8> = picks.positions().map(|position| all[position]).collect();
            making::new(vm, &picked)
        }
    }
}

pub(super) fn set_item(vm: &mut Machine, array: &Value, arguments: &Arguments) -> Outcome<Owned> {
    let [key, value] = arguments.unnamed()? else { return Err(arguments.refused()) };
    let is_value_first = key.int().is_some() && !vm.profile.strings.bytearray_checks_index_first;
    let checked = is_value_first.then(|| byte(vm, value)).transpose()?;
    check_key(vm, key)?;
    let (subscript, len) = (subscript(vm, array, key)?, content(vm, array).len());
    let mut copy = ByteBuffer::default();
    let (picks, new) = match subscript {
        Subscript::One(first) => {
            (Picks { first, step: 1, count: 1 }, vec![checked.map_or_else(|| byte(vm, value), Ok)?])
        }
        Subscript::Many(_)
            if numbers::is_number(value) || matches!(value, Value::Str(_)) || whole_number(vm, value)?.is_some() =>
        {
            return Err(wrong_type(vm, value, "can assign only bytes, buffers, or iterables of ints in range(0, 256)"));
        }
        Subscript::Many(picks) if value.is_a(&BYTEARRAY) && !value.is(array) => (picks, content(vm, value).to_vec()),
        Subscript::Many(picks) => {
            copy = vm.quietly(|vm| filled_from(vm, value))?;
            (picks, copy.read(vm).to_vec())
        }
    };
    if content(vm, array).len() != len {
        return Err(refusal(Reason::Arguments, "bytearray[…]"));
    }
    let assigned = assign(vm, array, picks, &new);
    vm.quietly(|vm| copy.release(vm));
    assigned.map(|()| Owned::NONE)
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
    let mut bytes = content(vm, array).to_vec();
    picks.positions().zip(new).for_each(|(position, byte)| bytes[position] = *byte);
    refill(vm, array, &bytes)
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
        edit(vm, array, |vm, buffer| {
            buffer.resize_if_it_fits(vm, repeated.len());
            Ok(())
        })?;
    }
    refill(vm, array, &repeated).map(|()| vm.share(array))
}

pub(super) fn append(vm: &mut Machine, array: &Value, arguments: &Arguments) -> Outcome<Owned> {
    let [value] = arguments.unnamed()? else { return Err(arguments.refused()) };
    let new = byte(vm, value)?;
    add_to_end(vm, array, &[new]).map(|()| Owned::NONE)
}

pub(super) fn extend(vm: &mut Machine, array: &Value, arguments: &Arguments) -> Outcome<Owned> {
    let [items] = arguments.unnamed()? else { return Err(arguments.refused()) };
    let is_text = matches!(items, Value::Str(text) if text.len(vm) > 0);
    let (new, gathered) = match bytes_like(vm, items) {
        Some(bytes) => (bytes.to_vec(), ByteBuffer::default()),
        None if is_text || !protocol::is_iterable(vm, items) => return Err(arguments.mistyped(vm, 0, items)),
        None => {
            let new = each_byte(vm, items, byte)?;
            let gathered = vm.quietly(|vm| gather(vm, items, &new))?;
            (new, gathered)
        }
    };
    add_to_end(vm, array, &new)?;
    vm.quietly(|vm| gathered.release(vm));
    Ok(Owned::NONE)
}

/// The `bytearray` in which `extend` collects items. It starts at their number, if they have one, and grows by halves.
fn gather(vm: &mut Machine, items: &Value, new: &[u8]) -> Outcome<ByteBuffer> {
    const GUESS: usize = 32;
    let has_len = items.sequence().is_some() || matches!(items, Value::Object(class, _) if class.len.is_some());
    let mut gathered = ByteBuffer::blank(vm, if has_len { new.len() } else { GUESS })?;
    // Until the buffer brought its own terminator, it always kept a byte in hand.
    let in_hand = usize::from(!vm.profile.strings.bytearray_wraps_bytes && !new.is_empty());
    while gathered.len() < new.len() + in_hand {
        gathered.resize(vm, gathered.len() + gathered.len() / 2 + in_hand)?;
    }
    gathered.store(vm, 0, new);
    gathered.resize(vm, new.len()).map(|()| gathered)
}

pub(super) fn insert(vm: &mut Machine, array: &Value, arguments: &Arguments) -> Outcome<Owned> {
    let [index, value] = arguments.unnamed()? else { return Err(arguments.refused()) };
    let (index, new) = (arguments.size(vm, 0, index)?, byte(vm, value)?);
    let len = content(vm, array).len();
    let at = saturated(if index < 0 { index + len as i64 } else { index }).min(len);
    splice(vm, array, at..at, &[new]).map(|()| Owned::NONE)
}

fn take_out(vm: &mut Machine, array: &Value, at: usize) -> Outcome<u8> {
    let taken = content(vm, array)[at];
    edit(vm, array, |vm, buffer| buffer.remove(vm, at)).map(|()| taken)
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
    vm.computed("remove()", Owned::NONE)
}

pub(super) fn reverse(vm: &mut Machine, array: &Value, arguments: &Arguments) -> Outcome<Owned> {
    let [] = arguments.unnamed()? else { return Err(arguments.refused()) };
    let reversed: Vec<u8> = content(vm, array).iter().rev().copied().collect();
    refill(vm, array, &reversed).map(|()| Owned::NONE)
}

pub(super) fn clear(vm: &mut Machine, array: &Value, arguments: &Arguments) -> Outcome<Owned> {
    let [] = arguments.unnamed()? else { return Err(arguments.refused()) };
    refill(vm, array, &[])?;
    vm.computed("clear()", Owned::NONE)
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
    let before = content(vm, array).len();
    edit(vm, array, |vm, buffer| {
        buffer.resize(vm, len).map(|()| buffer.store(vm, before.min(len), &vec![0; len.saturating_sub(before)]))
    })?;
    vm.computed("resize()", Owned::NONE)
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
    let (all, is_copied) = (content(vm, array).to_vec(), count < len - count || count == 0);
    let make = if is_copied { Bytes::from_slice } else { Bytes::fresh };
    vm.untraced("take_bytes()", |vm| {
        edit(vm, array, |vm, buffer| {
            match is_copied {
                true => buffer.drop_front(count),
                false => std::mem::replace(buffer, ByteBuffer::holding(vm, &all[count..])?).release(vm),
            }
            Ok(())
        })?;
        make(vm, &all[..count]).map(Owned::bytes)
    })
}
