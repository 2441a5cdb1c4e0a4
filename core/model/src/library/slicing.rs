//! Indexing and slicing, with Python's rules for negative and missing bounds.

use super::containers::range::Range;
use super::operators::unsupported;
use super::{containers, parameters, protocol};
use crate::heap::{ExceptionClass, Machine, Outcome, Stop, error};
use crate::objects::python2::building;
use crate::objects::substring::{self, Picks};
use crate::syntax::tree::Operator;
use crate::value::{Owned, Value};

/// A slice's numbers, before they have met a length.
#[derive(Clone, Copy)]
pub(super) struct Bounds {
    start: Option<i64>,
    stop: Option<i64>,
    pub step: i64,
}

pub(super) enum Subscript {
    One(usize),
    Many(Picks),
}

impl Bounds {
    /// From start, stop and step.
    pub fn of(vm: &mut Machine, parts: &[Value]) -> Outcome<Self> {
        let mut given = |index: usize| match &parts[index] {
            Value::None => Ok(None),
            part => bound(vm, part)?.map(Some).ok_or_else(|| bad_bound(vm.profile.containers.offers_none_as_bound)),
        };
        match given(2)?.unwrap_or(1) {
            0 => Err(error(ExceptionClass::ValueError, "slice step cannot be zero")),
            step => Ok(Self { start: given(0)?, stop: given(1)?, step }),
        }
    }

    /// Whether the step cannot have been cut down to 64 bits.
    pub fn has_exact_step(self) -> bool {
        self.step.unsigned_abs() < i64::MAX as u64
    }

    /// The positions that it picks out of `len` items.
    pub fn resolve(self, len: i64) -> Range {
        let (low, high) = if self.step > 0 { (0, len) } else { (-1, len - 1) };
        let clamp = |bound: i64| (if bound < 0 { bound + len } else { bound }).max(low).min(high);
        let (first, last) = if self.step > 0 { (low, high) } else { (high, low) };
        Range { start: self.start.map_or(first, clamp), stop: self.stop.map_or(last, clamp), step: self.step }
    }

    pub fn pick(self, len: usize) -> Picks {
        let range = self.resolve(len as i64);
        Picks { first: range.start as usize, step: range.step, count: range.len() as usize }
    }
}

/// A slice's bound, cut down to 64 bits. `None` if it is no integer.
pub(super) fn bound(vm: &mut Machine, value: &Value) -> Outcome<Option<i64>> {
    Ok(parameters::whole_number(vm, value)?.map(|number| number.clamp(i64::MIN.into(), i64::MAX.into()) as i64))
}

pub(super) fn bad_bound(offers_none: bool) -> Box<Stop> {
    let none = if offers_none { " or None" } else { "" };
    error(ExceptionClass::TypeError, &format!("slice indices must be integers{none} or have an __index__ method"))
}

/// The integer that is to index `whole`.
pub(super) fn index_of(vm: &mut Machine, whole: &Value, index: &Value) -> Outcome<i64> {
    if let Some(index) = parameters::index_sized(vm, index, ExceptionClass::IndexError)? {
        return Ok(index);
    }
    let (rules, given) = (&vm.profile.containers, vm.class_of(index));
    let message = match vm.class_of(whole) {
        "xrange" => format!("sequence index must be integer, not '{given}'"),
        "str" if rules.quotes_string_index => format!("string indices must be integers, not '{given}'"),
        "str" | "unicode" if matches!(whole, Value::Str(_)) => "string indices must be integers".to_owned(),
        "str" => format!("string indices must be integers, not {given}"),
        "bytearray" if !rules.offers_slices => "bytearray indices must be integers".to_owned(),
        "bytes" => format!("byte indices must be integers or slices, not {given}"),
        class if rules.offers_slices => format!("{class} indices must be integers or slices, not {given}"),
        class => format!("{class} indices must be integers, not {given}"),
    };
    Err(protocol::lacking(index, &message))
}

/// Which of `len` items an index means, if any.
pub(super) fn within(index: i64, len: usize) -> Option<usize> {
    usize::try_from(if index < 0 { index + len as i64 } else { index }).ok().filter(|position| *position < len)
}

/// What an index or a slice picks of `whole`. Working that out may run code that changes the length.
pub(super) fn subscript(vm: &mut Machine, whole: &Value, key: &Value) -> Outcome<Subscript> {
    if let Some(parts) = containers::slice::parts(vm, key) {
        let bounds = Bounds::of(vm, &parts)?;
        return Ok(Subscript::Many(bounds.pick(protocol::len(vm, whole)?)));
    }
    let index = index_of(vm, whole, key)?;
    within(index, protocol::len(vm, whole)?).map(Subscript::One).ok_or_else(|| {
        let subject = match vm.class_of(whole) {
            "str" | "unicode" => "string index".to_owned(),
            "bytes" => "index".to_owned(),
            class => format!("{class} index"),
        };
        error(ExceptionClass::IndexError, &format!("{subject} out of range"))
    })
}

/// `whole[key]`, of a string, a list or a tuple.
pub(super) fn index(vm: &mut Machine, whole: &Value, key: &Value) -> Outcome<Owned> {
    let position = match subscript(vm, whole, key)? {
        Subscript::One(position) => position,
        Subscript::Many(picks) => return part(vm, whole, picks, true),
    };
    match *whole {
        _ if vm.profile.str_is_bytes
            && let Some(object) = whole.object() =>
        {
            building::item(vm, object, position).map(|item| Owned::of(vm, item))
        }
        Value::Str(text) => substring::item(vm, text, position).map(Owned::str),
        _ => protocol::item_at(vm, whole, position)?.ok_or_else(|| unsupported(Operator::Index)),
    }
}

/// The same for a start, a stop and a step.
pub(super) fn slice(vm: &mut Machine, whole: &Value, bounds: &[Value]) -> Outcome<Owned> {
    let picks = Bounds::of(vm, bounds)?.pick(protocol::len(vm, whole)?);
    part(vm, whole, picks, !matches!(bounds[2], Value::None))
}

fn part(vm: &mut Machine, whole: &Value, picks: Picks, is_extended: bool) -> Outcome<Owned> {
    containers::unordered::check(vm, whole)?;
    match whole {
        _ if vm.profile.str_is_bytes
            && let Some(object) = whole.object() =>
        {
            building::slice(vm, object, picks, is_extended).map(|part| Owned::of(vm, part))
        }
        Value::Str(text) => substring::slice_str(vm, *text, picks).map(Owned::str),
        Value::Bytes(bytes) => substring::slice_bytes(vm, *bytes, picks).map(Owned::bytes),
        Value::Tuple(tuple) if picks.step == 1 && picks.count == tuple.len(vm) => Ok(vm.share(whole)),
        Value::List(sequence) | Value::Tuple(sequence) => {
            let items = picks.positions().filter_map(|position| sequence.item(vm, position)).collect();
            containers::like(vm, whole, items)
        }
        _ => Err(unsupported(Operator::Slice)),
    }
}
