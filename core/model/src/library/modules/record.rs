//! The library's subclasses of `tuple`, such as `sys.version_info`. Each holds a tuple, and passes most things on to it.

use super::making::{self, only};
use crate::heap::{Machine, Outcome};
use crate::library::protocol;
use crate::syntax::tree::Operator::{self, *};
use crate::target::ALL;
use crate::value::table::{Rows, method};
use crate::value::{Arguments, Method, Object, Owned, Type, Value};

pub(in crate::library) struct Record(Owned);

impl Object for Record {
    fn release(self: Box<Self>, vm: &mut Machine) {
        vm.release(self.0);
    }
}

static METHODS: &[Rows<Method>] = &[&[
    method("__getitem__", ALL, |vm, this, arguments| {
        protocol::call_method(vm, &items(vm, this), "__getitem__", &[*only(arguments)?])
    }),
    method("__iter__", ALL, |vm, this, _| protocol::iterate(vm, &items(vm, this))),
    method("__eq__", ALL, |vm, this, arguments| compare(vm, this, arguments, Equal)),
    method("__lt__", ALL, |vm, this, arguments| compare(vm, this, arguments, Less)),
    method("__le__", ALL, |vm, this, arguments| compare(vm, this, arguments, LessOrEqual)),
    method("__gt__", ALL, |vm, this, arguments| compare(vm, this, arguments, Greater)),
    method("__ge__", ALL, |vm, this, arguments| compare(vm, this, arguments, GreaterOrEqual)),
    method("__add__", ALL, making::refused),
    method("__radd__", ALL, making::refused),
    method("__mul__", ALL, making::refused),
    method("__rmul__", ALL, making::refused),
]];

pub(super) const fn like_tuple(name: &'static str) -> Type {
    Type {
        methods: METHODS,
        len: Some(|vm, this| protocol::len(vm, &items(vm, this))),
        hash: Some(|vm, this| protocol::hash(vm, &items(vm, this))),
        ..Type::unplaced(name)
    }
}

pub(super) fn new(vm: &mut Machine, class: &'static Type, items: Vec<Owned>) -> Outcome<Owned> {
    let items = Owned::tuple(vm, items)?;
    vm.create(class, Record(items))
}

/// The tuple that a record is, borrowed. Any other value is itself.
fn items(vm: &Machine, value: &Value) -> Value {
    value.get::<Record>(vm).map_or(*value, |record| *record.0)
}

/// The same, for what asks whether a value is a tuple. Python 2's `sys.version_info` only acts like one.
pub(in crate::library) fn as_tuple(vm: &Machine, value: &Value) -> Value {
    if vm.profile.str_is_bytes && value.class().starts_with("sys.") { *value } else { items(vm, value) }
}

fn compare(vm: &mut Machine, this: &Value, arguments: &Arguments, operator: Operator) -> Outcome<Owned> {
    match items(vm, only(arguments)?) {
        other @ Value::Tuple(_) => protocol::compare(vm, operator, &items(vm, this), &other),
        _ => Ok(Owned::NOT_IMPLEMENTED),
    }
}
