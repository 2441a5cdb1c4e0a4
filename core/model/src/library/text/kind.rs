//! The three kinds of string: how to read each, and how to make one from units that have been worked out.

use std::ops::Range;

use super::algorithms::Units;
use super::bytearray;
use crate::heap::{Machine, Outcome};
use crate::objects::byte_buffer::ByteBuffer;
use crate::objects::{Bytes, Str, remaking, substring};
use crate::trace::Function;
use crate::trace::choices::UnchangedCause;
use crate::value::{Owned, Value};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::library) enum Kind {
    /// `str`, or Python 2's `unicode`.
    Text,
    /// `bytes`, or Python 2's `str`.
    Bytes,
    Array,
}

impl Kind {
    pub fn of(value: &Value) -> Option<Self> {
        match value {
            Value::Str(_) => Some(Self::Text),
            Value::Bytes(_) => Some(Self::Bytes),
            _ => value.is_a(&bytearray::BYTEARRAY).then_some(Self::Array),
        }
    }

    /// That of a method's own object.
    pub fn own(whole: &Value) -> Self {
        Self::of(whole).unwrap_or(Self::Text)
    }

    /// A string that was allocated first and filled afterwards, and so is never the singleton for one unit.
    pub fn fresh(self, vm: &mut Machine, units: &[u32]) -> Outcome<Owned> {
        match self {
            Self::Text => Str::fresh(vm, units).map(Owned::str),
            Self::Bytes => Bytes::fresh(vm, &vm.memory.pack(units, 1)).map(Owned::bytes),
            Self::Array => bytearray::new(vm, &vm.memory.pack(units, 1)),
        }
    }

    /// One that was made from finished units, and so may be.
    pub fn copied(self, vm: &mut Machine, units: &[u32]) -> Outcome<Owned> {
        match self {
            Self::Text => Str::from_chars(vm, units).map(Owned::str),
            Self::Bytes => Bytes::from_slice(vm, &vm.memory.pack(units, 1)).map(Owned::bytes),
            Self::Array => self.fresh(vm, units),
        }
    }
}

/// The content of a `bytes`, a `bytearray`, a `memoryview` or Python 2's `str`.
pub(in crate::library) fn bytes_like<'a>(vm: &'a Machine, value: &Value) -> Option<&'a [u8]> {
    if let Value::Bytes(bytes) = value {
        Some(bytes.read(vm))
    } else {
        let viewed = || value.get(vm).map(|view: &super::view::View| &view.0[..]);
        value.get(vm).map(|buffer: &ByteBuffer| buffer.read(vm)).or_else(viewed)
    }
}

/// Anything but a string has none.
pub(in crate::library) fn units<'a>(vm: &'a Machine, value: &Value) -> Units<'a> {
    match value {
        Value::Str(text) => Units::new(text.raw(vm), text.kind(vm)),
        _ => Units::new(bytes_like(vm, value).unwrap_or_default(), 1),
    }
}

/// Python 3's `str`, whose methods are traced inside.
pub(super) fn traced(vm: &Machine, value: &Value) -> Option<Str> {
    if let Value::Str(text) = *value { (!vm.profile.splits_text).then_some(text) } else { None }
}

/// And so are those of its `bytes`.
pub(super) fn traced_bytes(vm: &Machine, value: &Value) -> Option<Bytes> {
    if let Value::Bytes(bytes) = *value { (!vm.profile.str_is_bytes).then_some(bytes) } else { None }
}

/// The step of a method that has nothing to change.
pub(super) fn as_it_is(vm: &mut Machine, what: &'static str, whole: &Value) -> Outcome<Owned> {
    match whole.object().filter(|_| !vm.profile.splits_text) {
        Some(object) => {
            let same = substring::unchanged(vm, object, UnchangedCause::Same);
            Ok(Owned::of(vm, same))
        }
        None => vm.untraced(what, |vm| unchanged(vm, whole)),
    }
}

/// A changed copy of anything but Python 3's `str`. For `bytes`, it is made by `function`.
pub(in crate::library) fn remade(
    vm: &mut Machine,
    what: &'static str,
    function: Function,
    whole: &Value,
    units: &[u32],
) -> Outcome<Owned> {
    match traced_bytes(vm, whole) {
        Some(bytes) => {
            remaking::of_bytes(vm, function, bytes, &vm.memory.pack(units, 1), units.len()).map(Owned::bytes)
        }
        None => vm.untraced(what, |vm| Kind::own(whole).fresh(vm, units)),
    }
}

/// Charges for working out so many units, before anything does.
pub(super) fn reserve(vm: &mut Machine, count: usize) -> Outcome<()> {
    vm.afford(count)?;
    vm.spend(count * size_of::<u32>())
}

/// A copy of a part, even if that is all of it.
pub(super) fn copy_of(vm: &mut Machine, whole: &Value, part: Range<usize>) -> Outcome<Owned> {
    reserve(vm, part.len())?;
    if let Some(text) = traced(vm, whole) {
        return substring::piece(vm, text, part).map(Owned::str);
    } else if let Some(bytes) = traced_bytes(vm, whole) {
        return substring::piece_of_bytes(vm, bytes, part).map(Owned::bytes);
    }
    let part: Vec<u32> = units(vm, whole).part(part).iter().collect();
    Kind::own(whole).copied(vm, &part)
}

/// The result of a method that has nothing to change: the object itself, unless that is mutable.
pub(super) fn unchanged(vm: &mut Machine, whole: &Value) -> Outcome<Owned> {
    if Kind::own(whole) == Kind::Array { copy_of(vm, whole, 0..units(vm, whole).len()) } else { Ok(vm.share(whole)) }
}

pub(super) fn part_of(vm: &mut Machine, whole: &Value, part: Range<usize>) -> Outcome<Owned> {
    if part.len() == units(vm, whole).len() { unchanged(vm, whole) } else { copy_of(vm, whole, part) }
}
