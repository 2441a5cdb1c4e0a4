//! `unicode`: a header, and a separate buffer with four bytes for each character, or in a narrow build two.
//!
//! Models `_PyUnicode_New`, `_PyUnicode_Resize`, `unicode_dealloc` and `PyUnicode_FromUnicode` in Python 2's
//! `Objects/unicodeobject.c`. The free list starts empty. What comes off it gets a new address, and a kept buffer is
//! drawn at the length in use.

use std::borrow::Cow;

use crate::heap::layout::object;
use crate::heap::layout::string::LENGTH;
use crate::heap::layout::unicode::*;
use crate::heap::{Addr, Machine, Outcome, Region, Shape};
use crate::objects::{Str, singletons};
use crate::target::Profile;
use crate::target::unicode::split_astral;
use crate::trace::choices::{Recycling, RoomGuess, Shelving};
use crate::trace::{Event, Function};

const FREE_LIST_ROOM: usize = 1024;
/// A header on the free list keeps a buffer that is shorter than this.
const KEPT_BELOW: usize = 9;

/// For each freed header, the length of the buffer that it has kept, if any.
#[derive(Default)]
struct FreeList(Vec<Option<usize>>);

fn buffer_size(vm: &Machine, length: usize) -> usize {
    length.saturating_add(1).saturating_mul(vm.profile.wide_unit)
}

/// The characters as this build's slots hold them.
pub fn as_units<'a>(profile: &Profile, chars: &'a [u32]) -> Cow<'a, [u32]> {
    if profile.is_narrow { split_astral(chars.iter().copied()).into() } else { chars.into() }
}

fn init(vm: &mut Machine, header: Addr, buffer: Addr, length: usize) -> Str {
    vm.set(header, &object::REFCNT, 1);
    vm.set(header, &object::TYPE, object::STR_TYPE);
    vm.set(header, &hash(vm.profile), object::NO_HASH);
    vm.set(header, &DEFAULT_ENCODED, 0);
    attach(vm, header, buffer, length);
    Str(header)
}

fn attach(vm: &mut Machine, header: Addr, buffer: Addr, length: usize) {
    vm.set(header, &BUFFER, buffer.0);
    vm.set_count(header, &LENGTH, length);
    vm.write(buffer + length * vm.profile.wide_unit, &vec![0; vm.profile.wide_unit]);
}

pub fn new(vm: &mut Machine, length: usize) -> Outcome<Str> {
    vm.call(Function::OldUnicodeNew, |vm| {
        if length == 0 {
            return Ok(singletons::empty_str(vm));
        }
        let (size, shelved) = (buffer_size(vm, length), vm.state_mut::<FreeList>().0.pop());
        vm.afford(size)?;
        let header =
            if shelved.is_some() { vm.recycle(Shape::Unicode, SIZE) } else { vm.malloc(Shape::Unicode, SIZE)? };
        let (buffer, verdict) = match shelved {
            None => (vm.malloc(Shape::UnicodeBuffer, size)?, Recycling::Fresh),
            Some(None) => (vm.malloc(Shape::UnicodeBuffer, size)?, Recycling::Header),
            Some(Some(kept)) if kept >= length => (vm.recycle(Shape::UnicodeBuffer, size), Recycling::Both),
            Some(Some(kept)) => {
                let short = vm.recycle(Shape::UnicodeBuffer, buffer_size(vm, kept));
                (vm.realloc(short, size)?, Recycling::Grown)
            }
        };
        let text = init(vm, header, buffer, length);
        vm.step(Event::NewUnicode { block: vm.id(header), buffer: vm.id(buffer), size, verdict });
        Ok(text)
    })
}

/// A singleton comes into view.
pub fn place(vm: &mut Machine, ch: Option<u8>) -> Addr {
    let length = usize::from(ch.is_some());
    let header = vm.place(Region::Shared, Shape::Unicode, SIZE);
    let buffer = vm.place(Region::Shared, Shape::UnicodeBuffer, buffer_size(vm, length));
    init(vm, header, buffer, length).write(vm, 0, ch.map(u32::from).as_slice());
    header
}

/// Says why `text` was given the room that it has.
pub fn announce(vm: &mut Machine, text: Str, guess: RoomGuess) {
    let (block, buffer) = (vm.id(text.0), text.data(vm));
    vm.step(Event::Room {
        block,
        buffer: vm.id(buffer),
        length: text.len(vm),
        kind: text.kind(vm),
        size: vm.size_of(buffer),
        guess,
    });
}

/// A copy of the `length` characters at `from`.
pub fn copied(vm: &mut Machine, from: Addr, length: usize) -> Outcome<Str> {
    vm.call(Function::OldFromUnicode, |vm| match *vm.memory.read(from, length * vm.profile.wide_unit) {
        [] => Ok(singletons::empty_str(vm)),
        [ch, 0, 0, 0] | [ch, 0] if length == 1 => Ok(singletons::one_char(vm, ch)),
        _ => {
            let text = new(vm, length)?;
            announce(vm, text, RoomGuess::Exact);
            text.fill(vm, 0, from, vm.profile.wide_unit, length);
            vm.step(Event::Filled {
                block: vm.id(text.0),
                length,
                from: vm.profile.wide_unit,
                kind: vm.profile.wide_unit,
            });
            Ok(text)
        }
    })
}

/// Gives a string that nobody else has seen `length` slots. Usually only its buffer changes.
pub fn resize(vm: &mut Machine, text: Str, length: usize) -> Outcome<Str> {
    vm.call(Function::OldResize, |vm| {
        let (old, block, before) = (text.len(vm), vm.id(text.0), vm.size_of(text.data(vm)));
        if length == old {
            vm.step(Event::Full { block, length });
            return Ok(text);
        } else if old <= 1 {
            // Nothing, or one character, might be a singleton, which must not change.
            let other = new(vm, length)?;
            other.fill(vm, 0, text.data(vm), vm.profile.wide_unit, length.min(old));
            vm.discard(text.0);
            return Ok(other);
        }
        vm.call(Function::OldResizeBuffer, |vm| {
            let (size, buffer) = (buffer_size(vm, length), vm.realloc(text.data(vm), buffer_size(vm, length))?);
            attach(vm, text.0, buffer, length);
            let block = vm.id(buffer);
            vm.step(match old.checked_sub(length) {
                Some(spare) => Event::Shrink {
                    block,
                    length,
                    spare,
                    before,
                    size,
                    given: vm.given(buffer),
                    placing: vm.placing(buffer),
                },
                None => Event::OutputGrow { block, count: size },
            });
            Ok(text)
        })
    })
}

/// An empty string that is not the singleton, as is left of a buffer that nothing was written to.
pub fn emptied(vm: &mut Machine) -> Outcome<Str> {
    let text = new(vm, 1)?;
    let buffer = vm.realloc(text.data(vm), buffer_size(vm, 0))?;
    attach(vm, text.0, buffer, 0);
    Ok(text)
}

pub fn dealloc(vm: &mut Machine, text: Str) {
    vm.call(Function::OldDealloc, |vm| {
        let (block, kept) = (vm.id(text.0), Some(text.len(vm)).filter(|length| *length < KEPT_BELOW));
        let (encoded, has_room) =
            (vm.pointer(text.0, &DEFAULT_ENCODED), vm.state::<FreeList>().0.len() < FREE_LIST_ROOM);
        vm.state_mut::<FreeList>().0.extend(has_room.then_some(kept));
        let size = vm.footprint(text.0);
        vm.free(text.data(vm));
        vm.free(text.0);
        let verdict = if kept.is_some() { Shelving::Kept } else { Shelving::Freed };
        vm.step(if has_room { Event::Shelve { block, verdict } } else { Event::Free { block, size } });
        encoded.into_iter().for_each(|encoded| vm.discard(encoded));
    });
}
