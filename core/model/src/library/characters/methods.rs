//! `upper`, `isalpha` and their kin, for text, bytes and `bytearray`.
//!
//! Models `Objects/bytes_methods.c`, and Python 2's `fixup` in `Objects/unicodeobject.c`.

use super::looked_up;
use crate::heap::{Machine, Outcome};
use crate::library::text::{bytes_like, remade};
use crate::limits::{BLOCK_BYTES, LOOK_UP_COST};
use crate::objects::{Str, recasing, substring};
use crate::target::unicode::case::{Case, Recasing};
use crate::target::unicode::classes::Predicate;
use crate::target::unicode::is_ascii_space;
use crate::target::{ALL, PYTHON3, Profile};
use crate::trace::choices::UnchangedCause;
use crate::value::table::{Rows, method};
use crate::value::{Arguments, Method, Owned, Value};

/// The scratch array for a longer text would be past the limit on one block.
const LONGEST_TRACED: usize = BLOCK_BYTES / 12;

macro_rules! rows {
    ($($name:literal $releases:ident $body:ident($which:expr),)*) => {
        &[$(method($name, $releases, |vm, whole, arguments| $body(vm, whole, arguments, $which, concat!($name, "()")))),*]
    };
}

pub(in crate::library) static OF_ALL: Rows<Method> = rows! {
    "capitalize" ALL recase(Recasing::Capitalize),
    "lower" ALL recase(Recasing::Lower),
    "swapcase" ALL recase(Recasing::Swapcase),
    "title" ALL recase(Recasing::Title),
    "upper" ALL recase(Recasing::Upper),
    "isalnum" ALL test(Predicate::Alnum),
    "isalpha" ALL test(Predicate::Alpha),
    "isascii" PYTHON3 test(Predicate::Ascii),
    "isdigit" ALL test(Predicate::Digit),
    "islower" ALL test(Predicate::Lower),
    "isspace" ALL test(Predicate::Space),
    "istitle" ALL test(Predicate::Title),
    "isupper" ALL test(Predicate::Upper),
};

/// What only `str`, or Python 2's `unicode`, has.
pub(in crate::library) static OF_TEXT: Rows<Method> = rows! {
    "casefold" PYTHON3 recase(Recasing::Casefold),
    "isdecimal" ALL test(Predicate::Decimal),
    "isidentifier" PYTHON3 test(Predicate::Identifier),
    "isnumeric" ALL test(Predicate::Numeric),
    "isprintable" PYTHON3 test(Predicate::Printable),
};

fn content_of(vm: &mut Machine, whole: &Value, arguments: &Arguments) -> Outcome<Vec<u8>> {
    let content = bytes_like(vm, whole).ok_or_else(|| arguments.refused())?.to_vec();
    vm.spend(content.len().saturating_mul(LOOK_UP_COST)).map(|()| content)
}

/// Bytes follow the rules for text, once each byte from 80 on is taken for a character that is in no class.
fn as_ascii(content: &[u8]) -> Vec<u32> {
    content.iter().map(|byte| if byte.is_ascii() { (*byte).into() } else { 0 }).collect()
}

fn test(
    vm: &mut Machine,
    whole: &Value,
    arguments: &Arguments,
    predicate: Predicate,
    what: &'static str,
) -> Outcome<Owned> {
    let [] = arguments.unnamed()? else { return Err(arguments.refused()) };
    let holds = if let Value::Str(text) = *whole {
        predicate.holds(vm.profile, &looked_up(vm, text)?)?
    } else {
        let content = content_of(vm, whole, arguments)?;
        match predicate {
            Predicate::Ascii => content.is_ascii(),
            Predicate::Space => !content.is_empty() && content.iter().all(|byte| is_ascii_space((*byte).into())),
            _ => predicate.holds(vm.profile, &as_ascii(&content))?,
        }
    };
    vm.computed(what, Owned::bool(holds))
}

/// Even a single character gets a block of its own, since the block is made before its content is known.
fn recase(
    vm: &mut Machine,
    whole: &Value,
    arguments: &Arguments,
    recasing: Recasing,
    what: &'static str,
) -> Outcome<Owned> {
    let [] = arguments.unnamed()? else { return Err(arguments.refused()) };
    if let Value::Str(text) = *whole {
        let chars = looked_up(vm, text)?;
        if !vm.profile.splits_text && chars.is_empty() {
            return Ok(Owned::str(Str(substring::unchanged(vm, text.0, UnchangedCause::Same))));
        } else if !vm.profile.splits_text && chars.len() <= LONGEST_TRACED {
            return recasing::recase(vm, text, &chars, recasing).map(Owned::str);
        }
        let recased = recasing.apply(vm.profile, &chars)?;
        let is_same =
            vm.profile.keeps_unrecased_text && recased == chars && !counts_as_change(vm.profile, recasing, &chars)?;
        return vm
            .untraced(what, |vm| if is_same { Ok(vm.share(whole)) } else { Str::fresh(vm, &recased).map(Owned::str) });
    }
    let mut content = content_of(vm, whole, arguments)?;
    let recased = recasing.apply(vm.profile, &as_ascii(&content))?;
    content.iter_mut().zip(recased).filter(|(byte, _)| byte.is_ascii()).for_each(|(byte, ch)| *byte = ch as u8);
    let units: Vec<u32> = content.into_iter().map(u32::from).collect();
    remade(vm, what, recasing::for_bytes(recasing), whole, &units)
}

/// Whether Python 2 keeps its copy although every character has stayed the same.
fn counts_as_change(profile: &Profile, recasing: Recasing, chars: &[u32]) -> Outcome<bool> {
    for (index, &ch) in chars.iter().enumerate() {
        let case = Case::of(profile, ch)?;
        let counts = match recasing {
            Recasing::Capitalize => case != Some(if index == 0 { Case::Upper } else { Case::Lower }),
            Recasing::Swapcase => matches!(case, Some(Case::Upper | Case::Lower)),
            Recasing::Title => index > 0,
            Recasing::Casefold | Recasing::Lower | Recasing::Upper => false,
        };
        if counts {
            return Ok(true);
        }
    }
    Ok(false)
}
