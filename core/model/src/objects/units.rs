//! Strings from arrays of code points, which need no decoding: find the largest, allocate once, copy.
//!
//! Models `_PyUnicode_FromUCS1/2/4`, `PyUnicode_FromWideChar` and `unicode_char` in `Objects/unicodeobject.c`.
//! The searches for the largest character are one step each, however CPython unrolls them.

use super::string::{MAX_UNICODE, kind_for};
use super::{Str, python2, singletons};
use crate::Reason;
use crate::heap::{Addr, Machine, Outcome, refusal};
use crate::target::unicode;
use crate::trace::choices::RoomGuess;
use crate::trace::{Event, Finding, Function, Input, Reading};

pub fn from_ucs(vm: &mut Machine, units: Addr, width: usize, length: usize) -> Outcome<Str> {
    let (function, search) = match width {
        1 => (Function::FromUcs1, Function::FindMaxUcs1),
        2 => (Function::FromUcs2, Function::FindMaxUcs2),
        _ => (Function::FromUcs4, Function::FindMaxUcs4),
    };
    with_units(vm, units, width, length, |vm| {
        vm.call(function, |vm| {
            if first_out_of_range(vm, units, width, length).is_some() {
                return Err(refusal(Reason::UndefinedBehaviour, "PyUnicode_FromKindAndData"));
            }
            let first = vm.memory.read_units(units, length, width).next();
            match (length, first) {
                (1, Some(ch)) if width == 1 => Ok(singletons::latin1_char(vm, ch as u8)),
                (1, Some(ch)) => from_ordinal(vm, ch),
                _ => search_and_copy(vm, search, units, width, length),
            }
        })
    })
}

pub fn from_wide_chars(vm: &mut Machine, units: Addr, length: usize) -> Outcome<Str> {
    let width = vm.profile.wide_unit;
    with_units(vm, units, width, length, |vm| {
        vm.call(Function::FromWideChar, |vm| {
            let joined = (width == 2).then(|| unicode::join_pairs(vm.memory.read_units(units, length, width)));
            let first = vm.memory.read_units(units, length, width).next();
            match (length, first, joined.filter(|chars| chars.len() < length)) {
                (1, Some(ch @ 0..=0xFF), _) => Ok(singletons::latin1_char(vm, ch as u8)),
                (.., Some(chars)) => {
                    let text = Str::new(vm, chars.len(), MAX_UNICODE)?;
                    announce_exact(vm, text);
                    text.write_from(vm, 0, &chars, units, length * width);
                    vm.consume(0..length, Finding::Plain);
                    vm.step(Event::Filled {
                        block: vm.id(text.0),
                        length: chars.len(),
                        from: width,
                        kind: text.kind(vm),
                    });
                    Ok(text)
                }
                _ => search_and_copy(vm, Function::FindMaxWideChar, units, width, length),
            }
        })
    })
}

pub fn from_ordinal(vm: &mut Machine, ch: u32) -> Outcome<Str> {
    vm.call(if vm.profile.splits_text { Function::OldFromUnicode } else { Function::UnicodeChar }, |vm| {
        if let Ok(ch) = u8::try_from(ch) {
            return Ok(if vm.profile.splits_text {
                singletons::one_char(vm, ch)
            } else {
                singletons::latin1_char(vm, ch)
            });
        }
        let text = Str::new(vm, 1, ch)?;
        text.write(vm, 0, &[ch]);
        announce_exact(vm, text);
        Ok(text)
    })
}

/// Says that `text` was allocated at its final size.
pub fn announce_exact(vm: &mut Machine, text: Str) {
    if vm.profile.splits_text {
        return python2::unicode::announce(vm, text, RoomGuess::Exact);
    }
    vm.step(Event::Exact { block: vm.id(text.0), length: text.len(vm), kind: text.kind(vm), size: vm.size_of(text.0) });
}

/// Fills all of `text` from units of `width` bytes.
pub fn fill_whole(vm: &mut Machine, text: Str, units: Addr, width: usize) {
    let length = text.len(vm);
    text.fill(vm, 0, units, width, length);
    vm.consume(0..length, Finding::Plain);
    vm.step(Event::Filled { block: vm.id(text.0), length, from: width, kind: text.kind(vm) });
}

fn with_units<T>(
    vm: &mut Machine,
    units: Addr,
    width: usize,
    length: usize,
    body: impl FnOnce(&mut Machine) -> T,
) -> T {
    vm.reading(Input::new(units, length, Reading::CodePoints(width as u8)), body)
}

fn first_out_of_range(vm: &Machine, units: Addr, width: usize, length: usize) -> Option<u32> {
    vm.memory.read_units(units, length, width).find(|ch| *ch > MAX_UNICODE)
}

fn search_and_copy(vm: &mut Machine, search: Function, units: Addr, width: usize, length: usize) -> Outcome<Str> {
    let chars = vm.memory.read_units(units, length, width);
    let Some((index, ch)) = chars.enumerate().reduce(|best, next| if next.1 > best.1 { next } else { best }) else {
        return Ok(singletons::empty_str(vm));
    };
    vm.call(search, |vm| {
        vm.mark(index..index + 1, Finding::Plain);
        vm.step(Event::MaxChar { ch, kind: kind_for(ch) });
    });
    let text = Str::new(vm, length, ch)?;
    announce_exact(vm, text);
    fill_whole(vm, text, units, width);
    Ok(text)
}
