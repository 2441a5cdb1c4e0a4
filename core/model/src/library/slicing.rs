//! Indexing and slicing, with Python's rules for negative and missing bounds.

use super::containers::range::Range;
use super::operators::unsupported;
use crate::heap::{ExceptionClass, Machine, Outcome, error};
use crate::objects::python2::building;
use crate::objects::substring::{self, Picks};
use crate::syntax::tree::Operator;
use crate::value::{Owned, Value};

/// An item of a string, a list or a tuple.
pub(super) fn index(vm: &mut Machine, whole: &Value, index: &Value) -> Outcome<Owned> {
    let position = position(vm, whole, whole.len(vm).unwrap_or(0), index)?;
    match *whole {
        _ if vm.profile.str_is_bytes
            && let Some(object) = whole.object() =>
        {
            building::item(vm, object, position).map(|item| Owned::of(vm, item))
        }
        Value::Str(text) => substring::item(vm, text, position).map(Owned::str),
        Value::Bytes(bytes) => Ok(Owned::number(bytes.read(vm)[position].into())),
        _ => whole.sequence().and_then(|items| items.item(vm, position)).ok_or_else(|| unsupported(Operator::Index)),
    }
}

pub(super) enum Subscript {
    One(usize),
    #[allow(dead_code)]
    Many(Picks),
}

pub(super) fn subscript(vm: &mut Machine, whole: &Value, len: usize, key: &Value) -> Outcome<Subscript> {
    position(vm, whole, len, key).map(Subscript::One)
}

/// Which of `len` items an index means.
pub(super) fn position(vm: &mut Machine, whole: &Value, len: usize, index: &Value) -> Outcome<usize> {
    let index = index.int().ok_or_else(|| unsupported(Operator::Index))?;
    let position = if index < 0 { index + len as i64 } else { index };
    if (0..len as i64).contains(&position) {
        return Ok(position as usize);
    }
    let subject = match vm.class_of(whole) {
        "str" | "unicode" => "string ",
        "list" => "list ",
        "bytearray" => "bytearray ",
        "tuple" => "tuple ",
        "range" => "range object ",
        _ => "",
    };
    Err(error(ExceptionClass::IndexError, &format!("{subject}index out of range")))
}

pub(super) fn slice(vm: &mut Machine, whole: &Value, bounds: &[Value]) -> Outcome<Owned> {
    let len = whole.len(vm).ok_or_else(|| unsupported(Operator::Slice))?;
    let range = resolve(bounds, len as i64)?;
    let picks = Picks { first: range.start as usize, step: range.step, count: range.len() };
    match whole {
        _ if vm.profile.str_is_bytes
            && let Some(object) = whole.object() =>
        {
            building::slice(vm, object, picks, !matches!(bounds[2], Value::None)).map(|part| Owned::of(vm, part))
        }
        Value::Str(text) => substring::slice_str(vm, *text, picks).map(Owned::str),
        Value::Bytes(bytes) => substring::slice_bytes(vm, *bytes, picks).map(Owned::bytes),
        Value::Tuple(_) if picks.step == 1 && picks.count == len => Ok(vm.share(whole)),
        Value::List(sequence) | Value::Tuple(sequence) => {
            let items = picks.positions().filter_map(|position| sequence.item(vm, position)).collect();
            if let Value::List(_) = whole { Owned::list(vm, items) } else { Owned::tuple(vm, items) }
        }
        _ => Err(unsupported(Operator::Slice)),
    }
}

/// The positions that start, stop and step pick out of `len` items.
fn resolve(bounds: &[Value], len: i64) -> Outcome<Range> {
    let given = |index: usize| match &bounds[index] {
        Value::None => Ok(None),
        bound => bound.int().map(Some).ok_or_else(|| unsupported(Operator::Slice)),
    };
    let step = given(2)?.unwrap_or(1);
    if step == 0 {
        return Err(error(ExceptionClass::ValueError, "slice step cannot be zero"));
    }
    let (low, high) = if step > 0 { (0, len) } else { (-1, len - 1) };
    let clamp = |bound: i64| (if bound < 0 { bound + len } else { bound }).max(low).min(high);
    let (first, last) = if step > 0 { (low, high) } else { (high, low) };
    Ok(Range { start: given(0)?.map_or(first, clamp), stop: given(1)?.map_or(last, clamp), step })
}
