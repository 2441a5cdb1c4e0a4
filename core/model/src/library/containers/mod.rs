//! Lists, tuples, ranges, dicts and sets. Their operators are rows, as those of any object are.

pub(super) mod range;
mod sequences;

pub(super) use sequences::{LIST, TUPLE};

use crate::Reason;
use crate::heap::{Machine, Outcome, refusal};
use crate::target::{ALL, PYTHON2, PYTHON3};
use crate::value::table::{Row, Rows, function};
use crate::value::{Builtin, Owned, Type, Value};

pub(super) static FUNCTIONS: Rows<Builtin> = &[function("range", PYTHON2, range::as_list)];

pub(super) static TYPES: Rows<&Type> =
    &[Row::new("list", ALL, &LIST), Row::new("tuple", ALL, &TUPLE), Row::new("range", PYTHON3, &range::RANGE)];

/// An empty dict, for a display of so many entries. A comprehension and `**kwargs` give 0.
pub(super) fn new_dict(_: &mut Machine, _entries: usize) -> Outcome<Owned> {
    Err(refusal(Reason::NotModelled, "dict"))
}

/// `dict[key] = value`, with no step.
pub(super) fn dict_store(_: &mut Machine, _dict: &Value, _key: &Value, _value: &Value) -> Outcome<()> {
    Err(refusal(Reason::NotModelled, "dict"))
}

/// New references to each key and its value in turn, for `**value`. `None` if it is not a dict.
pub(super) fn dict_entries(_: &mut Machine, _value: &Value) -> Outcome<Option<Vec<Owned>>> {
    Ok(None)
}

pub(super) fn new_set(_: &mut Machine) -> Outcome<Owned> {
    Err(refusal(Reason::NotModelled, "set"))
}

/// `set.add(item)`, with no step.
pub(super) fn set_add(_: &mut Machine, _set: &Value, _item: &Value) -> Outcome<()> {
    Err(refusal(Reason::NotModelled, "set"))
}

/// A `slice` of start, stop and step.
pub(super) fn new_slice(_: &mut Machine, _bounds: &[Value]) -> Outcome<Owned> {
    Err(refusal(Reason::NotModelled, "slice"))
}
