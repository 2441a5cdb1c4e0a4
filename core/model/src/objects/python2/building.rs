//! `+=`, indexing and slicing, where Python 2 has ways of its own.
//!
//! Models the subscript and slice functions of both types, and `string_concatenate` in `Python/ceval.c`.
//! An extended slice's scratch buffer is not counted.

use super::unicode;
use crate::heap::layout::object;
use crate::heap::{Addr, Machine, Outcome, Shape};
use crate::objects::concat::{self, copy_in};
use crate::objects::substring::{self, Picks};
use crate::objects::{Bytes, Str, interning, singletons};
use crate::trace::choices::CannotGrowCause;
use crate::trace::{Event, Finding, Function, Rank};

/// Takes over the reference to `left`, and so may be able to reuse it.
pub fn append(vm: &mut Machine, left: Bytes, right: Bytes, rank: Rank) -> Outcome<Bytes> {
    let (block, index, before) = (vm.id(left.0), left.len(vm), vm.size_of(left.0));
    let is_shared = vm.get(left.0, &object::REFCNT) > 1;
    if is_shared || index == 0 || interning::is_interned(vm, left.0) {
        vm.step_ranked(
            rank,
            Event::CannotGrow {
                block,
                cause: if is_shared { CannotGrowCause::Shared } else { CannotGrowCause::Interned },
            },
        );
        let whole = concat::concat(vm, left.0, right.0)?;
        vm.decref(left.0);
        return Ok(Bytes(whole));
    }
    let longer = left.resize(vm, index + right.len(vm))?;
    vm.set(longer.0, &crate::heap::layout::bytes::hash(vm.profile), object::NO_HASH);
    vm.step(Event::InPlace { block, before, size: vm.size_of(longer.0), placing: vm.placing(longer.0) });
    copy_in(vm, longer.0, index, right.0, Rank::Main);
    Ok(longer)
}

/// A new object like `like`, of the `length` units at `from`.
fn copied(vm: &mut Machine, like: Addr, from: Addr, length: usize) -> Outcome<Addr> {
    match vm.is_bytes(like) {
        true => Bytes::copied(vm, from, length).map(|bytes| bytes.0),
        false => unicode::copied(vm, from, length).map(|text| text.0),
    }
}

fn subscript(vm: &Machine, whole: Addr) -> Function {
    if vm.is_bytes(whole) { Function::BytesSubscript } else { Function::StrSubscript }
}

pub fn item(vm: &mut Machine, whole: Addr, index: usize) -> Outcome<Addr> {
    let input = vm.as_input(whole);
    let (unit, kind) = (vm.unit_at(&input, index), input.reading.unit());
    vm.reading(input.clone(), |vm| {
        vm.advance_to(index);
        vm.mark(index..index + 1, Finding::Plain);
        let getter = if vm.is_bytes(whole) { Function::StringItem } else { Function::StrItem };
        vm.calls(&[subscript(vm, whole), getter], |vm| {
            if vm.is_bytes(whole) {
                return Ok(singletons::one_byte(vm, unit as u8).0);
            }
            vm.step(Event::Item { ch: unit, index, kind, offset: index * kind });
            copied(vm, whole, input.start + index * kind, 1)
        })
    })
}

/// A slice written with no step has an instruction, and a function, of its own.
pub fn slice(vm: &mut Machine, whole: Addr, picks: Picks, has_step: bool) -> Outcome<Addr> {
    let (input, is_bytes) = (vm.as_input(whole), vm.is_bytes(whole));
    let function = if is_bytes { Function::StringSlice } else { Function::UnicodeSlice };
    vm.reading(input.clone(), |vm| {
        vm.call(if has_step { subscript(vm, whole) } else { function }, |vm| {
            let part = if picks.count == 0 { 0..0 } else { picks.first..picks.first + picks.count };
            match (picks.step == 1 || picks.count == 0, is_bytes) {
                (true, true) => substring::of_bytes(vm, Bytes(whole), part).map(|bytes| bytes.0),
                (true, false) => substring::of_str(vm, Str(whole), part).map(|text| text.0),
                (false, _) => {
                    let units: Vec<u32> = picks.positions().map(|at| vm.unit_at(&input, at)).chain([0]).collect();
                    vm.skip_temporaries();
                    let scratch = vm.memory.pack(&units, input.reading.unit());
                    let picked = vm.unseen(|vm| {
                        vm.borrowing(Shape::CString, &scratch, |vm, from| copied(vm, whole, from, picks.count))
                    })?;
                    vm.step(Event::Picked { block: vm.id(picked), count: picks.count, stride: picks.step.to_string() });
                    Ok(picked)
                }
            }
        })
    })
}
