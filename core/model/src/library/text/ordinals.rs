//! `chr`, `unichr` and `ord`.

use super::kind::{self, Kind};
use super::operands::wrong_type;
use crate::heap::{ExceptionClass, Machine, Outcome, error};
use crate::objects::string::MAX_UNICODE;
use crate::objects::{singletons, units};
use crate::target::unicode;
use crate::trace::Function::*;
use crate::value::{Arguments, Owned, Value};

fn at_most(number: i128, limit: u32, complaint: &str) -> Outcome<u32> {
    u32::try_from(number).ok().filter(|code| *code <= limit).ok_or_else(|| error(ExceptionClass::ValueError, complaint))
}

pub(super) fn chr(vm: &mut Machine, arguments: &Arguments) -> Outcome<Owned> {
    let [code] = arguments.unnamed()? else { return Err(arguments.refused()) };
    let code = match vm.profile.strings.chr_takes_any_size {
        true => arguments.integer(vm, 0, code)?,
        false => arguments.c_int(vm, 0, code)?.into(),
    };
    let ch = at_most(code, MAX_UNICODE, "chr() arg not in range(0x110000)")?;
    vm.calls(&[Chr, ChrImpl, FromOrdinal], |vm| units::from_ordinal(vm, ch)).map(Owned::str)
}

pub(super) fn old_chr(vm: &mut Machine, arguments: &Arguments) -> Outcome<Owned> {
    let [code] = arguments.unnamed()? else { return Err(arguments.refused()) };
    let byte = at_most(arguments.size(vm, 0, code)?.into(), 0xFF, "chr() arg not in range(256)")? as u8;
    Ok(Owned::bytes(vm.calls(&[Chr, BytesFromStringAndSize], |vm| singletons::one_byte(vm, byte))))
}

pub(super) fn unichr(vm: &mut Machine, arguments: &Arguments) -> Outcome<Owned> {
    let [code] = arguments.unnamed()? else { return Err(arguments.refused()) };
    let complaint = format!("unichr() arg not in {}", vm.profile.range_of_build);
    let ch = at_most(arguments.c_int(vm, 0, code)?.into(), vm.profile.max_unicode(), &complaint)?;
    vm.calls(&[Unichr, FromOrdinal], |vm| units::from_ordinal(vm, ch)).map(Owned::str)
}

/// The character that a narrow build's string of two surrogates stands for.
pub(in crate::library) fn as_pair(vm: &Machine, string: &Value) -> Option<u32> {
    let units = kind::units(vm, string);
    (vm.profile.is_narrow && units.len() == 2).then(|| unicode::paired(units.at(0), units.at(1))).flatten()
}

pub(super) fn ord(vm: &mut Machine, arguments: &Arguments) -> Outcome<Owned> {
    let [string]: &[Value] = arguments.unnamed()? else { return Err(arguments.refused()) };
    match kind::units(vm, string).len() {
        _ if Kind::of(string).is_none() => Err(arguments.mistyped(vm, 0, string)),
        1 => vm.computed("ord()", Owned::number(kind::units(vm, string).at(0).into())),
        2 if let Some(whole) = as_pair(vm, string) => vm.computed("ord()", Owned::number(whole.into())),
        len => Err(wrong_type(vm, string, &format!("ord() expected a character, but string of length {len} found"))),
    }
}
