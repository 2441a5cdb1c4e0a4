//! Text as C's `wchar_t`: a code point each on Linux, and UTF-16 on Windows, whose own functions take nothing else.
//!
//! Models `PyUnicode_AsWideCharString` and, up to 3.11, `PyUnicode_AsUnicodeAndSize`, which keeps its array in `wstr`.

use super::{Str, scratch};
use crate::heap::layout::string::{WSTR, WSTR_LENGTH};
use crate::heap::{Addr, Machine, Outcome, Shape};
use crate::target::{Profile, unicode};
use crate::trace::{Event, Function};

pub fn units_of(profile: &Profile, chars: impl IntoIterator<Item = u32>) -> Vec<u32> {
    if profile.wide_unit == 2 { unicode::split_astral(chars) } else { chars.into_iter().collect() }
}

/// An array of just these units.
pub fn new(vm: &mut Machine, units: &[u32]) -> Outcome<Addr> {
    let array = scratch::new(vm, units.len(), vm.profile.wide_unit)?;
    vm.write(array, &vm.memory.pack(units, vm.profile.wide_unit));
    Ok(array)
}

fn terminated(vm: &mut Machine, text: Str) -> Outcome<(Addr, usize)> {
    vm.call(Function::AsWideChars, |vm| {
        let (units, width) = (units_of(vm.profile, text.chars(vm).chain([0])), vm.profile.wide_unit);
        let array = vm.malloc(Shape::WideChars, units.len() * width)?;
        vm.write_from(array, &vm.memory.pack(&units, width), text.data(vm), text.raw(vm).len());
        vm.step(Event::ToWide { block: vm.id(array), count: units.len() - 1 });
        Ok((array, units.len() - 1))
    })
}

/// The array that a compact string has in `wstr`, unless that is its own slots.
pub fn kept(vm: &Machine, object: Addr) -> Option<Addr> {
    let has_field = vm.profile.has_wstr && matches!(vm.memory.block(object).shape, Shape::Str { .. });
    has_field.then(|| vm.pointer(object, &WSTR)).flatten().filter(|array| *array != Str(object).data(vm))
}

/// Runs `body` while the text is also an array of `wchar_t`. A string that has a `wstr` keeps the array afterwards.
pub fn lend<T>(vm: &mut Machine, text: Str, body: impl FnOnce(&mut Machine) -> Outcome<T>) -> Outcome<T> {
    if !vm.profile.has_wstr {
        let (array, _) = terminated(vm, text)?;
        let outcome = body(vm);
        vm.quietly(|vm| scratch::free(vm, array));
        return outcome;
    } else if vm.pointer(text.0, &WSTR).is_none() {
        let (array, count) = terminated(vm, text)?;
        vm.set(text.0, &WSTR, array.0);
        if !text.is_ascii(vm) {
            vm.set_count(text.0, &WSTR_LENGTH, count);
        }
    }
    body(vm)
}
