//! `hex` and `fromhex`.

use super::algorithms::hex;
use super::bytearray;
use super::kind::{Kind, bytes_like, reserve, units};
use super::operands::wrong_type;
use crate::codecs::python2::coercion;
use crate::heap::{ExceptionClass, Machine, Outcome, error};
use crate::library::protocol;
use crate::target::unicode::classes;
use crate::value::{Arguments, Owned, Value};

pub(super) fn hex(vm: &mut Machine, whole: &Value, arguments: &Arguments) -> Outcome<Owned> {
    let [separator, group] = arguments.bind(["sep", "bytes_per_sep"])?;
    let group = match group {
        Some(group) if vm.profile.strings.takes_large_hex_groups => arguments.size(vm, 1, group)?,
        Some(group) => arguments.c_int(vm, 1, group)?.into(),
        None => 1,
    };
    let separator = separator.map(|separator| separating_character(vm, separator)).transpose()?;
    reserve(vm, units(vm, whole).len() * 2)?;
    let digits = hex::encode(units(vm, whole), separator, group);
    vm.untraced("hex()", |vm| Kind::Text.fresh(vm, &digits))
}

fn separating_character(vm: &mut Machine, separator: &Value) -> Outcome<u32> {
    if protocol::len(vm, separator)? != 1 {
        return Err(error(ExceptionClass::ValueError, "sep must be length 1."));
    } else if separator.object().is_none() {
        return Err(wrong_type(vm, separator, "sep must be str or bytes."));
    }
    Some(units(vm, separator).at(0))
        .filter(|ch| *ch < 0x80)
        .ok_or_else(|| error(ExceptionClass::ValueError, "sep must be ASCII."))
}

pub(super) fn from_hex(vm: &mut Machine, arguments: &Arguments, kind: Kind) -> Outcome<Owned> {
    let [digits] = arguments.unnamed()? else { return Err(arguments.refused()) };
    let (strings, is_old) = (&vm.profile.strings, vm.profile.str_is_bytes);
    let digits = match *digits {
        Value::Str(text) if is_old => Value::Bytes(coercion::default_encoded(vm, text)?),
        Value::Bytes(_) if is_old => *digits,
        Value::Str(_) => *digits,
        _ if strings.reads_hex_from_bytes && bytes_like(vm, digits).is_some() => *digits,
        _ => return Err(arguments.mistyped(vm, 0, digits)),
    };
    let len = units(vm, &digits).len();
    reserve(vm, len / 2)?;
    let stranger = units(vm, &digits).iter().position(|ch| ch > 0x7F).filter(|_| matches!(digits, Value::Str(_)));
    let is_space = if is_old { |unit| unit == 0x20 } else { classes::is_ascii_space };
    let wrong = match (stranger, hex::decode(units(vm, &digits), is_space)) {
        (None, Ok(bytes)) if kind == Kind::Array => {
            let room = if len / 2 > strings.hex_scratch { len / 2 } else { bytes.len() };
            return vm.untraced("bytearray.fromhex()", |vm| bytearray::trimmed(vm, &bytes, room));
        }
        (None, Ok(bytes)) => return vm.untraced("bytes.fromhex()", |vm| kind.copied(vm, &bytes)),
        (Some(at), _) => at,
        (None, Err(wrong)) => {
            if is_old {
                wrong.start
            } else {
                wrong.end
            }
        }
    };
    let message = match wrong == len && vm.profile.names_odd_hex_length {
        true => "fromhex() arg must contain an even number of hexadecimal digits".to_owned(),
        false => format!("non-hexadecimal number found in fromhex() arg at position {wrong}"),
    };
    Err(error(ExceptionClass::ValueError, &message))
}
