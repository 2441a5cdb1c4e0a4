//! Indexing and slicing, with Python's rules for negative and missing bounds.

use super::operators::unsupported;
use super::value::{Range, Value};
use crate::machine::{Machine, Outcome, error};
use crate::objects::{Bytes, Str};
use crate::source::code::Operator;

pub(super) fn index(vm: &mut Machine, whole: &Value, index: &Value) -> Outcome<Value> {
    let (Some(len), Some(index)) = (whole.len(vm), index.int()) else { return Err(unsupported(Operator::Index)) };
    let position = if index < 0 { index + len as i64 } else { index };
    if (0..len as i64).contains(&position) {
        return whole.item(vm, position as usize);
    }
    let subject = match whole.class() {
        "str" => "string ",
        "list" => "list ",
        "tuple" => "tuple ",
        "range" => "range object ",
        _ => "",
    };
    Err(error("IndexError", &format!("{subject}index out of range")))
}

pub(super) fn slice(vm: &mut Machine, whole: &Value, bounds: &[Value]) -> Outcome<Value> {
    let len = whole.len(vm).ok_or_else(|| unsupported(Operator::Slice))?;
    let range = resolve(bounds, len as i64)?;
    let positions = (0..range.len()).map(|index| range.at(index) as usize);
    match whole {
        Value::Str(_) | Value::Bytes(_) if range.step == 1 && range.len() == len => Ok(vm.share(whole)),
        Value::Str(text) => {
            let chars: Vec<u32> = positions.map(|position| text.char_at(vm, position)).collect();
            // Only a plain slice looks for a singleton.
            vm.silently(|vm| if range.step == 1 { Str::from_chars(vm, &chars) } else { Str::fresh(vm, &chars) })
                .map(Value::Str)
        }
        Value::Bytes(bytes) => {
            let all = bytes.read(vm);
            let content: Vec<u8> = positions.map(|position| all[position]).collect();
            vm.silently(|vm| if range.step == 1 { Bytes::from_slice(vm, &content) } else { Bytes::fresh(vm, &content) })
                .map(Value::Bytes)
        }
        Value::Sequence(sequence) => {
            let items = positions.map(|position| vm.share(&sequence.items[position])).collect();
            Value::sequence(vm, sequence.is_list, items)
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
        return Err(error("ValueError", "slice step cannot be zero"));
    }
    let (low, high) = if step > 0 { (0, len) } else { (-1, len - 1) };
    let clamp = |bound: i64| (if bound < 0 { bound + len } else { bound }).max(low).min(high);
    let (first, last) = if step > 0 { (low, high) } else { (high, low) };
    Ok(Range { start: given(0)?.map_or(first, clamp), stop: given(1)?.map_or(last, clamp), step })
}
