//! `center`, `ljust`, `rjust`, `zfill` and `expandtabs`.

use std::iter::repeat_n;

use super::algorithms::layout::{self, Alignment};
use super::kind::{Kind, as_it_is, remade, reserve, traced, units};
use super::operands::wrong_type;
use crate::codecs::python2::coercion;
use crate::heap::{ExceptionClass, Machine, Outcome};
use crate::library::parameters::saturated;
use crate::objects::remaking;
use crate::trace::Function;
use crate::trace::choices::ImplicitCause;
use crate::value::{Arguments, Owned, Value};

pub(super) fn pad(vm: &mut Machine, whole: &Value, arguments: &Arguments, alignment: Alignment) -> Outcome<Owned> {
    let (what, usual_fill) = match alignment {
        Alignment::Left => ("ljust()", b' '),
        Alignment::Right => ("rjust()", b' '),
        Alignment::Center => ("center()", b' '),
        Alignment::AfterSign => ("zfill()", b'0'),
    };
    let (width, fill) = match arguments.unnamed()? {
        [width] => (width, None),
        [width, fill] if alignment != Alignment::AfterSign => (width, Some(fill)),
        _ => return Err(arguments.refused()),
    };
    let (kind, width) = (Kind::own(whole), saturated(arguments.size(vm, 0, width)?));
    let fill = match fill {
        Some(fill) if kind == Kind::Text => fill_character(vm, arguments, fill)?,
        Some(fill) => fill_byte(vm, arguments, fill)?,
        None => usual_fill.into(),
    };
    if width <= units(vm, whole).len() {
        return as_it_is(vm, what, whole);
    }
    reserve(vm, width)?;
    let padded = layout::padded(units(vm, whole), width, fill, alignment);
    match traced(vm, whole) {
        Some(text) => remaking::pad(vm, text, fill, &padded).map(Owned::str),
        None => remade(vm, what, Function::BytesPad, whole, &padded),
    }
}

fn fill_character(vm: &mut Machine, arguments: &Arguments, fill: &Value) -> Outcome<u32> {
    match *fill {
        Value::Str(text) if text.len(vm) == 1 => Ok(text.char_at(vm, 0)),
        Value::Str(_) => Err(wrong_type(vm, fill, "The fill character must be exactly one character long")),
        Value::Bytes(bytes) if vm.profile.coerces_text => {
            let decoded = coercion::to_unicode(vm, bytes.0, ImplicitCause::Method);
            let text =
                vm.catching(ExceptionClass::UnicodeError, decoded)?.ok_or_else(|| arguments.mistyped(vm, 1, fill))?;
            vm.using(Owned::str(text), |vm, text| fill_character(vm, arguments, text))
        }
        _ => Err(arguments.mistyped(vm, 1, fill)),
    }
}

fn fill_byte(vm: &mut Machine, arguments: &Arguments, fill: &Value) -> Outcome<u32> {
    let is_bytes =
        Kind::of(fill) == Some(Kind::Bytes) || (Kind::of(fill) == Some(Kind::Array) && !vm.profile.str_is_bytes);
    match units(vm, fill).len() {
        1 if is_bytes => Ok(units(vm, fill).at(0)),
        len if is_bytes && vm.profile.strings.measures_wrong_fill => {
            let wanted = format!("{}(): argument 2 must be a byte string of length 1", arguments.name);
            Err(wrong_type(vm, fill, &format!("{wanted}, not a {} object of length {len}", vm.class_of(fill))))
        }
        _ => Err(arguments.mistyped(vm, 1, fill)),
    }
}

pub(super) fn expand_tabs(vm: &mut Machine, whole: &Value, arguments: &Arguments) -> Outcome<Owned> {
    let [size] = arguments.bind_if_named(vm, ["tabsize"])?;
    let size = saturated(size.map_or(Ok(8), |size| arguments.c_int(vm, 0, size))?.into());
    let text = traced(vm, whole);
    vm.spend(units(vm, whole).len())?;
    if text.is_some() && !units(vm, whole).iter().any(|unit| unit == layout::TAB) {
        return as_it_is(vm, "expandtabs()", whole);
    }
    reserve(
        vm,
        layout::tab_runs(units(vm, whole), size).fold(0, |total: usize, (_, times)| total.saturating_add(times)),
    )?;
    let expanded: Vec<u32> =
        layout::tab_runs(units(vm, whole), size).flat_map(|(unit, times)| repeat_n(unit, times)).collect();
    match text {
        Some(text) => remaking::expand_tabs(vm, text, &expanded).map(Owned::str),
        None => remade(vm, "expandtabs()", Function::BytesExpandTabs, whole, &expanded),
    }
}
