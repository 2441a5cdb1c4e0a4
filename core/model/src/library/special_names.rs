//! Special methods that are slots, called by name: `[].__len__()`. Each does what its builtin does.

use super::{identity, protocol, reprs};
use crate::Reason;
use crate::heap::{Machine, Outcome, refusal};
use crate::target::{ALL, PYTHON3};
use crate::value::table::{Rows, find, method};
use crate::value::{Arguments, Method, Owned, Value};

static OF_ANY: Rows<Method> = &[
    method("__repr__", ALL, |vm, own, arguments| {
        alone(arguments).and_then(|()| reprs::repr_of(vm, own)).map(|text| Owned::of(vm, text))
    }),
    method("__str__", PYTHON3, |vm, own, arguments| {
        alone(arguments).and_then(|()| reprs::to_str(vm, own)).map(|text| Owned::of(vm, text))
    }),
];

static OF_SEQUENCES: Rows<Method> = &[
    method("__len__", ALL, |vm, own, arguments| {
        let len = alone(arguments).and_then(|()| protocol::len(vm, own))?;
        vm.computed("len()", Owned::number(len as i64))
    }),
    method("__iter__", PYTHON3, |vm, own, arguments| alone(arguments).and_then(|()| protocol::iterate(vm, own))),
];

static OF_STRINGS: Rows<Method> = &[method("__sizeof__", ALL, |vm, own, arguments| {
    alone(arguments).and_then(|()| identity::size_of(vm, &Arguments::of(&[*own])))
})];

/// For a number, a string, a list or a tuple.
pub(super) fn named(vm: &Machine, owner: &Value, name: &str) -> Option<&'static Method> {
    let tables = match owner {
        Value::Str(_) | Value::Bytes(_) => &[OF_ANY, OF_SEQUENCES, OF_STRINGS][..],
        Value::List(_) | Value::Tuple(_) => &[OF_ANY, OF_SEQUENCES],
        Value::Bool(_) | Value::Int(_) | Value::Float(_) => &[OF_ANY],
        _ => &[],
    };
    tables.iter().find_map(|rows| find(rows, vm.profile, name))
}

fn alone(arguments: &Arguments) -> Outcome<()> {
    if arguments.values.is_empty() { Ok(()) } else { Err(refusal(Reason::Arguments, arguments.name)) }
}
