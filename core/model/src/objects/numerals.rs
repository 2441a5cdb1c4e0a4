//! A number's text as a string of its own.
//!
//! Models the allocation in `long_to_decimal_string_internal` and `long_format_binary` in `Objects/longobject.c`, and
//! `_PyUnicode_FromASCII` on a C buffer. Working out the digits is one step.

use super::string::MAX_ASCII;
use super::{Str, singletons};
use crate::heap::{Machine, Outcome};
use crate::trace::{Event, Function};

/// The function that spells an integer in this base.
pub fn speller(base: u32) -> Function {
    if base == 10 { Function::LongToDecimal } else { Function::LongToBinary }
}

/// Even a single digit gets a block of its own.
pub fn of_integer(vm: &mut Machine, base: u32, text: &[u32]) -> Outcome<Str> {
    vm.call(speller(base), |vm| allocate(vm, text))
}

pub fn from_ascii(vm: &mut Machine, text: &[u32]) -> Outcome<Str> {
    vm.call(Function::FromAscii, |vm| match *text {
        [ch] => Ok(singletons::latin1_char(vm, ch as u8)),
        _ => allocate(vm, text),
    })
}

fn allocate(vm: &mut Machine, text: &[u32]) -> Outcome<Str> {
    let numeral = Str::new(vm, text.len(), MAX_ASCII)?;
    numeral.write(vm, 0, text);
    vm.step(Event::Numeral { block: vm.id(numeral.0), length: text.len(), size: vm.size_of(numeral.0) });
    Ok(numeral)
}
