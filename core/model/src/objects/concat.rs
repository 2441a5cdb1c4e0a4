//! Longer strings from shorter ones: `+`, `*` and `join`. Each works out the size first, and allocates once.
//!
//! Models `PyUnicode_Concat`, `PyUnicode_Append`, `unicode_repeat` and `_PyUnicode_JoinArray` in
//! `Objects/unicodeobject.c`, and their twins for `bytes`.

use super::substring::unchanged;
use super::{Bytes, Str, bytes, singletons, units};
use crate::heap::layout::{object, string};
use crate::heap::{Addr, Machine, Outcome, Shape};
use crate::limits::ROUNDS_SHOWN;
use crate::trace::choices::{CannotGrowCause, Copying, TotalWidth, UnchangedCause};
use crate::trace::{Event, Finding, Function, Rank};

/// Copies all of `part` into `whole`, from slot `index` on.
pub fn copy_in(vm: &mut Machine, whole: Addr, index: usize, part: Addr, rank: Rank) {
    let input = vm.as_input(part);
    let (start, count, width) = (input.start, input.len, input.reading.unit());
    vm.reading(input, |vm| {
        match vm.is_bytes(whole) {
            true => vm.copy(Bytes(whole).data(vm) + index, start, count),
            false => Str(whole).fill(vm, index, start, width, count),
        }
        let kind = vm.as_input(whole).reading.unit();
        let verdict = if kind == width { Copying::Same } else { Copying::Padded };
        vm.consume(0..count, Finding::Plain);
        vm.step_ranked(rank, Event::CopyIn { block: vm.id(whole), from: vm.id(part), count, index, verdict, kind });
    });
}

/// A new object with `parts` end to end, as wide as the widest of them and of `also`.
fn assemble(vm: &mut Machine, parts: &[Addr], also: Addr) -> Outcome<Addr> {
    let length = parts.iter().fold(0, |sum: usize, part| sum.saturating_add(vm.as_input(*part).len));
    let first = vm.id(parts[0]);
    let whole = match vm.is_bytes(also) {
        // Python 2's `+` calls the allocator itself.
        true if vm.profile.concat_allocates_directly && vm.recorder.function() == Some(Function::BytesConcat) => {
            Bytes::allocate(vm, length)?.0
        }
        true => Bytes::blank(vm, length)?.0,
        false => {
            let max_char = parts.iter().chain([&also]).map(|part| Str(*part).max_char(vm)).max().unwrap_or(0);
            Str::new(vm, length, max_char)?.0
        }
    };
    let (kind, size) = (vm.as_input(whole).reading.unit(), vm.footprint(whole));
    let width = if kind == 1 || vm.profile.splits_text { TotalWidth::Fixed } else { TotalWidth::Widest };
    vm.step(Event::Total { block: vm.id(whole), first, count: parts.len(), length, kind, size, width });
    let mut index = 0;
    for (round, &part) in parts.iter().enumerate() {
        let count = vm.as_input(part).len;
        if count > 0 && round < ROUNDS_SHOWN {
            copy_in(vm, whole, index, part, Rank::Main);
        } else if count > 0 {
            vm.unseen(|vm| copy_in(vm, whole, index, part, Rank::Detail));
        }
        index += count;
    }
    if parts.len() > ROUNDS_SHOWN {
        vm.step(Event::CopyRest { block: vm.id(whole), count: parts.len() - ROUNDS_SHOWN });
    }
    Ok(whole)
}

/// The other operand, if one is empty.
fn beside_nothing(vm: &mut Machine, left: Addr, right: Addr) -> Option<Addr> {
    let (_, other) = [(left, right), (right, left)].into_iter().find(|(empty, _)| vm.as_input(*empty).len == 0)?;
    Some(unchanged(vm, other, UnchangedCause::Empty))
}

/// `left + right`, both `str` or both `bytes`.
pub fn concat(vm: &mut Machine, left: Addr, right: Addr) -> Outcome<Addr> {
    vm.call(if vm.is_bytes(left) { Function::BytesConcat } else { Function::Concat }, |vm| end_to_end(vm, left, right))
}

pub fn end_to_end(vm: &mut Machine, left: Addr, right: Addr) -> Outcome<Addr> {
    beside_nothing(vm, left, right).map_or_else(|| assemble(vm, &[left, right], left), Ok)
}

/// Why a string cannot simply be made longer to take `right`.
fn obstacle(vm: &Machine, left: Str, right: Str) -> Option<CannotGrowCause> {
    let obstacles = [
        (vm.get(left.0, &object::REFCNT) > 1, CannotGrowCause::Shared),
        (
            vm.get(left.0, &object::HASH) != object::NO_HASH || vm.get(left.0, &string::INTERNED) != 0,
            CannotGrowCause::Hashed,
        ),
        (right.max_char(vm) > left.max_char(vm), CannotGrowCause::Narrow),
    ];
    obstacles.into_iter().find(|(applies, _)| *applies).map(|(_, cause)| cause)
}

/// Like [`concat()`], but it takes over the reference to `left`, and so may be able to reuse it.
pub fn append(vm: &mut Machine, left: Str, right: Str, rank: Rank) -> Outcome<Str> {
    vm.call(Function::Append, |vm| {
        let whole = match (beside_nothing(vm, left.0, right.0), obstacle(vm, left, right)) {
            (Some(other), _) => other,
            (None, Some(cause)) => {
                vm.step_ranked(rank, Event::CannotGrow { block: vm.id(left.0), cause });
                assemble(vm, &[left.0, right.0], left.0)?
            }
            (None, None) => {
                let (index, before) = (left.len(vm), vm.size_of(left.0));
                let longer = vm.call(Function::StrResize, |vm| left.resize(vm, index + right.len(vm)))?;
                vm.step(Event::InPlace {
                    block: vm.id(longer.0),
                    before,
                    size: vm.size_of(longer.0),
                    placing: vm.placing(longer.0),
                });
                copy_in(vm, longer.0, index, right.0, Rank::Main);
                return Ok(longer);
            }
        };
        vm.decref(left.0);
        Ok(Str(whole))
    })
}

pub fn repeat_str(vm: &mut Machine, text: Str, times: usize) -> Outcome<Str> {
    vm.reading(text.as_input(vm), |vm| {
        vm.call(Function::StrRepeat, |vm| {
            if times == 1 {
                return Ok(Str(unchanged(vm, text.0, UnchangedCause::Once)));
            } else if times == 0 || text.len(vm) == 0 {
                return Ok(singletons::empty_str(vm));
            }
            let whole = Str::new(vm, text.len(vm).saturating_mul(times), text.max_char(vm))?;
            units::announce_exact(vm, whole);
            fill_with_copies(vm, whole.0, whole.data(vm), text.0, times);
            Ok(whole)
        })
    })
}

pub fn repeat_bytes(vm: &mut Machine, unit: Bytes, times: usize) -> Outcome<Bytes> {
    vm.reading(unit.as_input(vm), |vm| {
        vm.call(Function::BytesRepeat, |vm| {
            let length = unit.len(vm).saturating_mul(times);
            if length == unit.len(vm) {
                return Ok(Bytes(unchanged(vm, unit.0, UnchangedCause::Once)));
            }
            // It calls the allocator itself, so even an empty result is a new object.
            let whole = Bytes(vm.malloc(Shape::Bytes, bytes::size_for(vm, length))?);
            whole.init(vm, length);
            vm.step(Event::Exact { block: vm.id(whole.0), length, kind: 1, size: vm.size_of(whole.0) });
            fill_with_copies(vm, whole.0, whole.data(vm), unit.0, times);
            Ok(whole)
        })
    })
}

/// Copies `unit` once, and then doubles what is there until the block is full.
fn fill_with_copies(vm: &mut Machine, whole: Addr, data: Addr, unit: Addr, times: usize) {
    let input = vm.as_input(unit);
    let total = input.len * input.reading.unit() * times;
    let mut done = (input.len * input.reading.unit()).min(total);
    vm.copy(data, input.start, done);
    while done < total {
        vm.copy(data + done, data, done.min(total - done));
        done *= 2;
    }
    vm.consume(0..input.len, Finding::Plain);
    vm.step(Event::Repeated { block: vm.id(whole), from: vm.id(unit), times });
}

/// `separator.join(items)`, all of one type.
pub fn join(vm: &mut Machine, separator: Addr, items: &[Addr]) -> Outcome<Addr> {
    match *items {
        [] if vm.is_bytes(separator) => Ok(singletons::empty_bytes(vm).0),
        [] => Ok(singletons::empty_str(vm).0),
        [only] => Ok(unchanged(vm, only, UnchangedCause::Only)),
        _ => {
            let gap = Some(separator).filter(|separator| vm.as_input(*separator).len > 0);
            let parts: Vec<Addr> = items.iter().flat_map(|item| gap.into_iter().chain([*item])).collect();
            assemble(vm, &parts[usize::from(gap.is_some())..], separator)
        }
    }
}
