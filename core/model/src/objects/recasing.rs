//! `upper`, `lower` and their kin on Python 3's `str`. Models `case_operation` in `Objects/unicodeobject.c`.
//!
//! For `'Straße'.upper()`, neither the length of the result nor its width is known in advance: `ß` becomes `SS`, and
//! then all of it is ASCII. So the characters go to a scratch array first, and the string is made from that.

use super::Str;
use super::scratch::{self, SLOT};
use super::string::MAX_ASCII;
use crate::heap::{Addr, Machine, Outcome};
use crate::limits::ROUNDS_SHOWN;
use crate::target::unicode::case::Recasing;
use crate::trace::Function::{self, *};
use crate::trace::narration::legible;
use crate::trace::{Event, Finding, Rank};

/// No character becomes more than this many.
const MOST_GROWTH: usize = 3;

fn entry(recasing: Recasing) -> [Function; 2] {
    match recasing {
        Recasing::Capitalize => [StrCapitalize, StrCapitalizeImpl],
        Recasing::Casefold => [StrCasefold, StrCasefoldImpl],
        Recasing::Lower => [StrLower, StrLowerImpl],
        Recasing::Swapcase => [StrSwapcase, StrSwapcaseImpl],
        Recasing::Title => [StrTitle, StrTitleImpl],
        Recasing::Upper => [StrUpper, StrUpperImpl],
    }
}

/// The function that does it for `bytes`.
pub fn for_bytes(recasing: Recasing) -> Function {
    match recasing {
        Recasing::Capitalize => BytesCapitalize,
        Recasing::Casefold | Recasing::Lower => BytesLower,
        Recasing::Swapcase => BytesSwapcase,
        Recasing::Title => BytesTitle,
        Recasing::Upper => BytesUpper,
    }
}

/// `chars` are those of `text`, which is not empty.
pub fn recase(vm: &mut Machine, text: Str, chars: &[u32], recasing: Recasing) -> Outcome<Str> {
    let has_shortcut = matches!(recasing, Recasing::Upper | Recasing::Lower | Recasing::Casefold) && text.is_ascii(vm);
    vm.reading(text.as_input(vm), |vm| {
        vm.calls(&entry(recasing), |vm| match has_shortcut {
            true => vm.call(AsciiUpperOrLower, |vm| of_ascii(vm, text, &recasing.apply(vm.profile, chars)?)),
            false => vm.call(CaseOperation, |vm| through_scratch(vm, text, chars, recasing)),
        })
    })
}

fn of_ascii(vm: &mut Machine, text: Str, recased: &[u32]) -> Outcome<Str> {
    let (result, length) = (Str::new(vm, recased.len(), MAX_ASCII)?, recased.len());
    result.write_from(vm, 0, recased, text.data(vm), length);
    vm.consume(0..length, Finding::Plain);
    vm.step(Event::RecasedAscii { block: vm.id(result.0), length });
    Ok(result)
}

fn through_scratch(vm: &mut Machine, text: Str, chars: &[u32], recasing: Recasing) -> Outcome<Str> {
    let scratch = scratch::new(vm, chars.len().saturating_mul(MOST_GROWTH), SLOT)?;
    vm.step(Event::Scratch { block: vm.id(scratch), length: chars.len(), size: vm.size_of(scratch) });
    let recased = fill(vm, text, chars, recasing, scratch)?;
    let result = Str::new(vm, recased.len(), recased.iter().copied().max().unwrap_or(0))?;
    result.fill(vm, 0, scratch, SLOT, recased.len());
    let (length, kind, size) = (recased.len(), result.kind(vm), vm.size_of(result.0));
    vm.step(Event::FromScratch { block: vm.id(result.0), from: vm.id(scratch), length, kind, size });
    scratch::free(vm, scratch);
    Ok(result)
}

/// The first few characters go one by one, and the rest together.
fn fill(vm: &mut Machine, text: Str, chars: &[u32], recasing: Recasing, scratch: Addr) -> Outcome<Vec<u32>> {
    let (mut recased, mut stored, mut read) = (Vec::with_capacity(chars.len()), 0, 0);
    for (index, &ch) in chars.iter().enumerate() {
        recasing.append(vm.profile, chars, index, &mut recased)?;
        if index >= ROUNDS_SHOWN && index + 1 < chars.len() {
            continue;
        }
        let (new, count) = (&recased[stored..], index + 1 - read);
        vm.write_from(scratch + stored * SLOT, &vm.memory.pack(new, SLOT), text.slot(vm, read), count * text.kind(vm));
        vm.consume(read..index + 1, Finding::Plain);
        let block = vm.id(scratch);
        let rank = if new.len() > 1 { Rank::Key } else { Rank::Detail };
        match count {
            1 => vm.step_ranked(
                rank,
                Event::Recased { block, ch, result: legible(new.iter().copied(), MOST_GROWTH), count: new.len() },
            ),
            _ => vm.step(Event::RecasedRest { block, count }),
        }
        (stored, read) = (recased.len(), index + 1);
    }
    Ok(recased)
}
