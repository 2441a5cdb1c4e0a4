//! Python 2's quoting, which knows only bytes.

use super::{Quoting, Spaces, making, to_unquote, type_error, unescaped};
use crate::heap::{ExceptionClass, Machine, Outcome, Stop};
use crate::library::exceptions;
use crate::value::{Arguments, Owned, Value};

#[derive(Default)]
struct HasWarned(bool);

pub(super) fn quote(vm: &mut Machine, arguments: &Arguments, spaces: Spaces) -> Outcome<Owned> {
    let (value, safe) = match arguments.bind(["s", "safe"])? {
        [Some(value @ (Value::Str(_) | Value::Bytes(_))), safe] => (value, safe),
        [Some(Value::None), _] if spaces == Spaces::Escaped => return Err(type_error("None object cannot be quoted")),
        _ => return Err(arguments.refused()),
    };
    let (quoting, units) = (Quoting::new(vm, arguments, safe, spaces)?, making::units(vm, value)?);
    let is_text = matches!(value, Value::Str(_));
    if is_text && quoting.safe[0x80..].contains(&true) {
        return Err(arguments.refused());
    } else if let Some(&ch) = units.iter().find(|unit| is_text && **unit >= 0x80) {
        return Err(not_in_table(vm, ch)?);
    }
    let bytes = vm.memory.pack(&units, 1);
    let quoted = quoting.apply(vm, &bytes)?;
    // If nothing needs an escape, the string keeps its type.
    vm.untraced("quote()", |vm| match quoted == bytes {
        true => Ok(vm.share(value)),
        false => making::string(vm, &making::widened(&quoted), is_text && quoted.len() == bytes.len()),
    })
}

/// The table's keys are bytes. A character that has the hash of one is first compared with it.
fn not_in_table(vm: &mut Machine, ch: u32) -> Outcome<Box<Stop>> {
    if ch < 0x100 && !std::mem::replace(&mut vm.state_mut::<HasWarned>().0, true) {
        let message = "Unicode equal comparison failed to convert both arguments to Unicode - \
            interpreting them as being unequal";
        vm.warn(ExceptionClass::UnicodeWarning, message.to_owned());
    }
    let key = making::string(vm, &[ch], true)?;
    Ok(vm.using(key, |vm, key| exceptions::raise_new(vm, ExceptionClass::KeyError, &[*key])))
}

/// In text, each byte becomes the Latin-1 character.
pub(super) fn unquote(vm: &mut Machine, arguments: &Arguments, spaces: Spaces) -> Outcome<Owned> {
    let [Some(value @ (Value::Str(_) | Value::Bytes(_)))] = arguments.bind(["s"])? else {
        return Err(arguments.refused());
    };
    vm.untraced("unquote()", |vm| match to_unquote(vm, value, spaces)? {
        Some(units) => making::string(vm, &unescaped(&units), matches!(value, Value::Str(_))),
        None => Ok(vm.share(value)),
    })
}
