//! `strip`, `removeprefix` and their kin. They are traced in detail, unless a `bytearray` takes part.

use super::algorithms::{End, search, split};
use super::kind::{Kind, bytes_like, part_of, units};
use super::operands::{with_operand, wrong_type};
use crate::heap::{Machine, Outcome};
use crate::objects::strip::{self, Ends};
use crate::objects::substring::{self, Affix};
use crate::target::unicode::classes;
use crate::trace::Function::*;
use crate::value::{Arguments, Owned, Value};

pub(super) fn strip(vm: &mut Machine, whole: &Value, arguments: &Arguments, ends: Ends) -> Outcome<Owned> {
    match arguments.by_position()? {
        [None | Some(Value::None)] => strip_alike(vm, whole, ends, None),
        [Some(chars)] if vm.profile.coerces_text && whole.object().is_some() && chars.object().is_none() => {
            let choices = if let Value::Str(_) = whole { "unicode or str" } else { "str or unicode" };
            Err(wrong_type(vm, chars, &format!("{} arg must be None, {choices}", ends.method())))
        }
        [Some(chars)] => {
            with_operand(vm, whole, arguments, chars, &|vm, whole, chars| strip_alike(vm, whole, ends, Some(*chars)))
        }
    }
}

fn strip_alike(vm: &mut Machine, whole: &Value, ends: Ends, chars: Option<Value>) -> Outcome<Owned> {
    match (*whole, chars) {
        (Value::Str(text), None) => strip::of_str(vm, text, ends, None).map(Owned::str),
        (Value::Str(text), Some(Value::Str(chars))) => strip::of_str(vm, text, ends, Some(chars)).map(Owned::str),
        (Value::Bytes(bytes), None) => strip::of_bytes(vm, bytes, ends, None).map(Owned::bytes),
        (Value::Bytes(bytes), Some(Value::Bytes(set))) => strip::of_bytes(vm, bytes, ends, Some(set)).map(Owned::bytes),
        _ => {
            let (what, sides): (_, &[End]) = match ends {
                Ends::Left => ("lstrip()", &[End::Left]),
                Ends::Right => ("rstrip()", &[End::Right]),
                Ends::Both => ("strip()", &[End::Left, End::Right]),
            };
            let set = chars.map(|chars| byte_set(vm, &chars)).transpose()?;
            let goes = |byte: u32| set.as_ref().map_or(classes::is_ascii_space(byte), |set| set[byte as usize]);
            let kept = split::stripped(units(vm, whole), sides, goes);
            vm.spend(units(vm, whole).len() - kept.len())?;
            vm.untraced(what, |vm| part_of(vm, whole, kept))
        }
    }
}

/// For each byte, whether it is among `bytes`.
pub(super) fn byte_set(vm: &mut Machine, bytes: &Value) -> Outcome<[bool; 256]> {
    let mut set = [false; 256];
    bytes_like(vm, bytes).unwrap_or_default().iter().for_each(|byte| set[usize::from(*byte)] = true);
    vm.spend(units(vm, bytes).len()).map(|()| set)
}

pub(super) fn remove(vm: &mut Machine, whole: &Value, arguments: &Arguments, end: Affix) -> Outcome<Owned> {
    let [affix] = arguments.unnamed()? else { return Err(arguments.refused()) };
    with_operand(vm, whole, arguments, affix, &|vm, whole, affix| {
        if let (Some(object), Some(affix)) = (whole.object(), affix.object()) {
            let is_text = Kind::own(whole) == Kind::Text;
            let functions =
                if is_text { [StrRemovePrefix, StrRemoveSuffix] } else { [BytesRemovePrefix, BytesRemoveSuffix] };
            return vm.call(functions[end as usize], |vm| {
                substring::remove(vm, end, object, affix).map(|rest| Owned::of(vm, rest))
            });
        }
        let (all, affix, side) =
            (units(vm, whole), units(vm, affix), if end == Affix::Prefix { End::Left } else { End::Right });
        let (len, gone) = (all.len(), if search::has_affix(all, affix, side) { affix.len() } else { 0 });
        vm.spend(affix.len())?;
        vm.untraced(side.pick("removeprefix()", "removesuffix()"), |vm| {
            part_of(vm, whole, side.pick(gone..len, 0..len - gone))
        })
    })
}
