//! Arrays of code points that a C function keeps to itself, and frees before it returns.

use super::Str;
use crate::heap::{Addr, Machine, Outcome, Shape};
use crate::trace::{Event, Function};

/// `Py_UCS4`.
pub const SLOT: usize = size_of::<u32>();

/// So many unwritten slots of `kind` bytes.
pub fn new(vm: &mut Machine, slots: usize, kind: usize) -> Outcome<Addr> {
    vm.malloc(Shape::CodePoints { kind: kind as u8 }, slots.saturating_mul(kind))
}

pub fn free(vm: &mut Machine, array: Addr) {
    vm.call(Function::MemFree, |vm| {
        let block = vm.id(array);
        vm.free(array);
        vm.step(Event::ScratchFreed { block });
    });
}

/// A copy of `text` with slots of `kind` bytes, unless it has those or has none. Models `unicode_askind`.
pub fn widened(vm: &mut Machine, text: Str, kind: usize) -> Outcome<Option<Addr>> {
    let (from, length) = (text.kind(vm), text.len(vm));
    if from >= kind || length == 0 {
        return Ok(None);
    }
    vm.call(Function::AsKind, |vm| {
        let (copy, chars) = (new(vm, length, kind)?, text.chars(vm).collect::<Vec<_>>());
        vm.write_from(copy, &vm.memory.pack(&chars, kind), text.data(vm), length * from);
        vm.recorder.totals.copied += (length * kind) as u64;
        vm.step(Event::Widened { block: vm.id(copy), from: vm.id(text.0), kind });
        Ok(Some(copy))
    })
}

/// Runs `search` while `part` has a copy as wide as `whole`, since the loops compare slots of one width.
pub fn searching<T>(
    vm: &mut Machine,
    whole: Str,
    part: Str,
    search: impl FnOnce(&mut Machine) -> Outcome<T>,
) -> Outcome<T> {
    let kind = if part.len(vm) <= whole.len(vm) { whole.kind(vm) } else { 0 };
    let copy = vm.quietly(|vm| widened(vm, part, kind))?;
    let found = search(vm);
    vm.quietly(|vm| copy.into_iter().for_each(|copy| free(vm, copy)));
    found
}
