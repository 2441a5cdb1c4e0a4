//! `find`, `index`, `count`, `startswith` and their kin, and `in`.

use std::ops::Range;

use super::algorithms::search::{self, Matches};
use super::algorithms::{End, Units};
use super::bytearray;
use super::kind::{Kind, traced, units};
use super::operands::{self, not_a_string, suits, with_one_type, wrong_type};
use crate::heap::{ExceptionClass, Machine, Outcome, error};
use crate::library::parameters::whole_number;
use crate::objects::{lining_up, scratch};
use crate::trace::choices::ImplicitCause;
use crate::value::{Arguments, Owned, Value};

/// What is looked for.
#[derive(Clone, Copy)]
enum Needle {
    String(Value),
    Byte(u8),
}

type Bounds = (Option<i64>, Option<i64>);

/// How many times the needle is there, counting no further than `most`, and where the last of those starts.
fn scan(
    vm: &mut Machine,
    whole: &Value,
    needle: Needle,
    bounds: Bounds,
    from: End,
    most: usize,
) -> Outcome<(usize, Option<usize>)> {
    let Some(window) = search::window(units(vm, whole).len(), bounds.0, bounds.1) else { return Ok((0, None)) };
    let wanted = match &needle {
        Needle::String(string) => units(vm, string),
        Needle::Byte(byte) => Units::new(std::slice::from_ref(byte), 1),
    };
    let mut matches = Matches::new(units(vm, whole).part(window.clone()), wanted, from);
    let found =
        matches.by_ref().take(most).fold((0, None), |(count, _), place| (count + 1, Some(window.start + place.start)));
    vm.spend(matches.work()).map(|()| found)
}

/// Where `part` first is from one end. Both have one type.
pub(super) fn locate(vm: &mut Machine, whole: &Value, part: &Value, from: End) -> Outcome<Option<Range<usize>>> {
    let (_, start) = scan(vm, whole, Needle::String(*part), (None, None), from, 1)?;
    Ok(start.map(|start| start..start + units(vm, part).len()))
}

/// A single character is looked for as it is, and a longer part at the width of the text.
fn at_one_width<T>(
    vm: &mut Machine,
    whole: &Value,
    part: &Value,
    search: impl FnOnce(&mut Machine) -> Outcome<T>,
) -> Outcome<T> {
    match traced(vm, whole).zip(traced(vm, part)) {
        Some((whole, part)) if part.len(vm) > 1 => scratch::searching(vm, whole, part, search),
        _ => search(vm),
    }
}

fn bounds(vm: &mut Machine, arguments: &Arguments, start: Option<&Value>, end: Option<&Value>) -> Outcome<Bounds> {
    Ok((arguments.bound(vm, 1, start)?, arguments.bound(vm, 2, end)?))
}

fn scan_for_argument(
    vm: &mut Machine,
    whole: &Value,
    arguments: &Arguments,
    from: End,
    most: usize,
) -> Outcome<(usize, Option<usize>)> {
    let [Some(part), start, end] = arguments.by_position()? else { return Err(arguments.refused()) };
    let is_text = Kind::own(whole) == Kind::Text;
    if is_text && vm.profile.strings.checks_needle_first {
        operands::check(vm, whole, arguments, 0, part)?;
    }
    let bounds = bounds(vm, arguments, start, end)?;
    if suits(vm, whole, part) {
        let body = |vm: &mut Machine, whole: &Value, part: &Value| {
            at_one_width(vm, whole, part, |vm| scan(vm, whole, Needle::String(*part), bounds, from, most))
        };
        return operands::with_operand(vm, whole, arguments, part, &body);
    } else if is_text || vm.profile.str_is_bytes {
        return Err(arguments.mistyped(vm, 0, part));
    }
    let byte = bytearray::in_range(arguments.integer(vm, 0, part)?)?;
    scan(vm, whole, Needle::Byte(byte), bounds, from, most)
}

fn line_up(vm: &mut Machine, whole: &Value, part: &Value, start: Option<usize>) {
    if let Some((whole, part)) = whole.object().zip(part.object()).filter(|_| whole.class() == part.class()) {
        lining_up::searched(vm, whole, part, start);
    }
}

pub(super) fn find(vm: &mut Machine, whole: &Value, arguments: &Arguments, from: End) -> Outcome<Owned> {
    let (_, start) = scan_for_argument(vm, whole, arguments, from, 1)?;
    if let [part] = arguments.values {
        line_up(vm, whole, part, start);
    }
    vm.computed(from.pick("find()", "rfind()"), Owned::number(start.map_or(-1, |start| start as i64)))
}

pub(super) fn index(vm: &mut Machine, whole: &Value, arguments: &Arguments, from: End) -> Outcome<Owned> {
    let is_string = Kind::own(whole) == Kind::Text || whole.object().is_some_and(|object| vm.is_native(object));
    let missing =
        || error(ExceptionClass::ValueError, if is_string { "substring not found" } else { "subsection not found" });
    let start = scan_for_argument(vm, whole, arguments, from, 1)?.1.ok_or_else(missing)?;
    vm.computed(from.pick("index()", "rindex()"), Owned::number(start as i64))
}

pub(super) fn count(vm: &mut Machine, whole: &Value, arguments: &Arguments) -> Outcome<Owned> {
    let (count, _) = scan_for_argument(vm, whole, arguments, End::Left, usize::MAX)?;
    vm.computed("count()", Owned::number(count as i64))
}

/// `startswith` and `endswith`.
pub(super) fn has_affix(vm: &mut Machine, whole: &Value, arguments: &Arguments, side: End) -> Outcome<Owned> {
    let [Some(wanted), start, end] = arguments.by_position()? else { return Err(arguments.refused()) };
    let (bounds, what) = (bounds(vm, arguments, start, end)?, side.pick("startswith()", "endswith()"));
    let choices = match wanted {
        Value::Tuple(choices) => choices.items(vm).to_vec(),
        _ if suits(vm, whole, wanted) => vec![*wanted],
        _ => return Err(arguments.mistyped(vm, 0, wanted)),
    };
    vm.spend(choices.len())?;
    for affix in &choices {
        match Kind::own(whole) {
            _ if suits(vm, whole, affix) => {}
            Kind::Text if !vm.profile.coerces_text => {
                let message = format!("tuple for {} must only contain str, not {}", arguments.name, vm.class_of(affix));
                return Err(wrong_type(vm, affix, &message));
            }
            kind => return Err(not_a_string(vm, kind, affix)),
        }
        if operands::with_operand(vm, whole, arguments, affix, &|vm, whole, affix| {
            is_at(vm, whole, affix, bounds, side)
        })? {
            return vm.computed(what, Owned::bool(true));
        }
    }
    vm.computed(what, Owned::bool(false))
}

fn is_at(vm: &mut Machine, whole: &Value, affix: &Value, bounds: Bounds, side: End) -> Outcome<bool> {
    vm.spend(units(vm, affix).len())?;
    let (all, wanted) = (units(vm, whole), units(vm, affix));
    Ok(match search::window(all.len(), bounds.0, bounds.1) {
        Some(window) => search::has_affix(all.part(window), wanted, side),
        None => wanted.is_empty() && Kind::own(whole) == Kind::Text && vm.profile.strings.empty_text_is_everywhere,
    })
}

/// `part in whole`
pub(in crate::library) fn contains(vm: &mut Machine, whole: &Value, part: &Value) -> Outcome<bool> {
    let (kind, is_native) = (Kind::own(whole), whole.object().is_some_and(|object| vm.is_native(object)));
    if is_native && (part.object().is_none() || !suits(vm, whole, part)) {
        let message = format!("'in <string>' requires string as left operand, not {}", vm.class_of(part));
        return Err(wrong_type(vm, part, &message));
    } else if suits(vm, whole, part) {
        let body = &mut |vm: &mut Machine, pair: &[Value]| {
            at_one_width(vm, &pair[1], &pair[0], |vm| locate(vm, &pair[1], &pair[0], End::Left))
        };
        return with_one_type(vm, &[*part, *whole], ImplicitCause::In, body).map(|place| {
            line_up(vm, whole, part, place.as_ref().map(|place| place.start));
            place.is_some()
        });
    }
    let number = if kind == Kind::Text { None } else { whole_number(vm, part)? };
    // Python 2 takes a number that it cannot convert for some other kind of thing.
    match number.filter(|number| !vm.profile.str_is_bytes || i64::try_from(*number).is_ok()) {
        Some(number) => {
            Ok(scan(vm, whole, Needle::Byte(bytearray::in_range(number)?), (None, None), End::Left, 1)?.0 > 0)
        }
        None => Err(not_a_string(vm, kind, part)),
    }
}
