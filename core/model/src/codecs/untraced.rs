//! What the codecs share whose loops are not shown: they gather their result outside the heap, and make it in one step.

use std::ops::Range;

use super::decode_errors::{self, Fault, Source};
use super::encode_errors::{self, Replacement};
use super::handlers::Errors;
use crate::heap::{Addr, Machine, Outcome};
use crate::limits::{ERROR_COST, LOOK_UP_COST};
use crate::objects::{Bytes, Str};
use crate::trace::Event;
use crate::trace::choices::Flaw;

fn announce(vm: &mut Machine, what: &'static str, object: Addr) {
    vm.step(Event::Untraced { what, block: vm.id(object), size: vm.footprint(object) });
}

pub(super) fn text(vm: &mut Machine, what: &'static str, chars: &[u32]) -> Outcome<Str> {
    vm.silently(|vm| Str::from_chars(vm, chars)).inspect(|text| announce(vm, what, text.0))
}

pub(super) fn bytes(vm: &mut Machine, what: &'static str, content: &[u8]) -> Outcome<Bytes> {
    vm.silently(|vm| Bytes::from_slice(vm, content)).inspect(|bytes| announce(vm, what, bytes.0))
}

/// Adds what the handler puts for the bytes `at` to `chars`, and moves to where it says.
pub(super) fn recover(
    vm: &mut Machine,
    recovery: &mut decode_errors::Recovery,
    source: &mut Source,
    at: Range<usize>,
    reason: &'static str,
    chars: &mut Vec<u32>,
) -> Outcome<()> {
    source.cursor = at.start;
    let answer = recovery.ask(vm, source, Fault::new(Flaw::Sequence, reason), at.len())?;
    chars.extend(answer.chars(vm));
    vm.discard(answer.0);
    vm.spend(ERROR_COST).and_then(|()| vm.afford(chars.len()))
}

/// Looks a byte or a character up in a mapping of the program's. `None` if it maps to nothing.
pub(crate) type Mapping<'a, T> = &'a mut dyn FnMut(&mut Machine, u32) -> Outcome<Option<Vec<T>>>;

const UNDEFINED: &str = "character maps to <undefined>";

/// `codecs.charmap_decode`.
pub(crate) fn decode_by(
    vm: &mut Machine,
    what: &'static str,
    input: Bytes,
    errors: Errors,
    mapping: Mapping<u32>,
) -> Outcome<Str> {
    let (mut source, mut chars) = (Source { start: input.data(vm), len: input.len(vm), cursor: 0 }, Vec::new());
    decode_errors::Recovery::during(vm, "charmap", errors, |vm, recovery| {
        while let Some(&byte) = source.rest(vm).first() {
            let at = source.cursor;
            source.cursor += 1;
            match mapping(vm, byte.into())? {
                Some(found) => chars.extend(found),
                None => recover(vm, recovery, &mut source, at..at + 1, UNDEFINED, &mut chars)?,
            }
            vm.spend(LOOK_UP_COST).and_then(|()| vm.afford(chars.len()))?;
        }
        Ok(())
    })?;
    text(vm, what, &chars)
}

/// `codecs.charmap_encode`.
pub(crate) fn encode_by(
    vm: &mut Machine,
    what: &'static str,
    input: Str,
    errors: Errors,
    mapping: Mapping<u8>,
) -> Outcome<Bytes> {
    let (length, mut index, mut content) = (input.len(vm), 0, Vec::new());
    encode_errors::Recovery::new(vm, input, errors, "charmap", UNDEFINED).during(vm, |vm, recovery| {
        while index < length {
            vm.spend(LOOK_UP_COST).and_then(|()| vm.afford(content.len()))?;
            if let Some(found) = mapping(vm, input.char_at(vm, index))? {
                content.extend(found);
                index += 1;
                continue;
            }
            let mut at = index..index + 1;
            while at.end < length && mapping(vm, input.char_at(vm, at.end))?.is_none() {
                at.end += 1;
            }
            vm.spend(ERROR_COST + LOOK_UP_COST * at.len())?;
            let answer = recovery.ask(vm, at.clone())?;
            let units = answer.units(vm);
            answer.release(vm);
            for unit in units {
                let spelled =
                    if let Replacement::Text(_) = answer { mapping(vm, unit)? } else { Some(vec![unit as u8]) };
                content.extend(spelled.ok_or_else(|| recovery.raise(vm, at.clone()))?);
                vm.afford(content.len())?;
            }
            index = recovery.resume;
        }
        Ok(())
    })?;
    bytes(vm, what, &content)
}
