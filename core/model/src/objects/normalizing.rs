//! `unicodedata.normalize` on Python 3's `str`. Models `nfd_nfkd` and `nfc_nfkc` in `Modules/unicodedata.c`.
//!
//! Every form first *splits*: `é` becomes `e` and an acute. NFC and NFKC then *merge* what they can. Neither pass
//! knows the size of its result, so each fills a scratch array, and makes a string of that.

use super::scratch::{self, SLOT};
use super::{Str, units};
use crate::heap::{Addr, Machine, Outcome};
use crate::target::unicode::forms::Form;
use crate::trace::{Event, Function};

/// The first array has this many slots to spare, or as many as the text if that is shorter, and grows by as many.
const SPARE: usize = 10;
/// The most that one round writes: a Hangul syllable's letters.
const LONGEST_WRITE: usize = 3;

/// `chars` are those of `text`, which has failed the quick check, and `result` is their normal form.
pub fn normalize(vm: &mut Machine, form: Form, text: Str, chars: &[u32], result: &[u32]) -> Outcome<Str> {
    let Some(splitting) = form.first_pass() else { return split(vm, form, text, chars, result) };
    vm.call(Function::Compose, |vm| {
        let parts = split(vm, splitting, text, chars, &splitting.convert(vm.profile, chars)?)?;
        let before = parts.len(vm);
        let array = scratch::new(vm, before, SLOT)?;
        vm.write_from(array, &vm.memory.pack(result, SLOT), parts.data(vm), before * parts.kind(vm));
        vm.step(Event::Composed { block: vm.id(array), before, length: result.len() });
        if result.len() == before {
            scratch::free(vm, array);
            return Ok(parts);
        }
        vm.discard(parts.0);
        into_string(vm, array, result.len())
    })
}

fn split(vm: &mut Machine, form: Form, text: Str, chars: &[u32], parts: &[u32]) -> Outcome<Str> {
    vm.call(Function::Decompose, |vm| {
        let mut slots = chars.len() + chars.len().min(SPARE);
        let (mut array, mut filled) = (scratch::new(vm, slots, SLOT)?, 0);
        for count in form.writes(vm.profile, chars)? {
            if slots - filled < LONGEST_WRITE {
                slots += SPARE;
                array = vm.realloc(array, slots * SLOT)?;
            }
            filled += count;
        }
        vm.write_from(array, &vm.memory.pack(parts, SLOT), text.data(vm), chars.len() * text.kind(vm));
        let (block, from) = (vm.id(array), vm.id(text.0));
        vm.step(Event::Decomposed { block, from, before: chars.len(), length: parts.len() });
        into_string(vm, array, parts.len())
    })
}

fn into_string(vm: &mut Machine, array: Addr, length: usize) -> Outcome<Str> {
    let text = vm.quietly(|vm| vm.call(Function::FromKindAndData, |vm| units::from_ucs(vm, array, SLOT, length)))?;
    let (kind, size) = (text.kind(vm), vm.size_of(text.0));
    vm.step(Event::FromScratch { block: vm.id(text.0), from: vm.id(array), length, kind, size });
    vm.quietly(|vm| scratch::free(vm, array));
    Ok(text)
}
