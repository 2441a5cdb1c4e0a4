//! The `memoryview` in which `bytes.decode` hands its bytes to a codec of the program's.

use crate::heap::{Machine, Outcome};
use crate::library::modules::making::{self, no_arguments, only};
use crate::library::protocol;
use crate::syntax::tree::Operator;
use crate::target::ALL;
use crate::value::table::{Row, method};
use crate::value::{Object, Owned, Type, Value};

static VIEW: Type = Type {
    methods: &[&[
        method("memoryview.tobytes", ALL, |vm, this, arguments| no_arguments(arguments).and_then(|()| copy(vm, this))),
        method("memoryview.hex", ALL, |vm, this, arguments| {
            let values = arguments.unnamed()?;
            with_copy(vm, this, |vm, bytes| protocol::call_method(vm, bytes, "hex", values))
        }),
        method("__iter__", ALL, |vm, this, _| with_copy(vm, this, protocol::iterate)),
        method("__eq__", ALL, |vm, this, arguments| {
            let other = only(arguments)?;
            with_copy(vm, this, |vm, bytes| protocol::compare(vm, Operator::Equal, bytes, other))
        }),
        method("__getitem__", ALL, |vm, this, arguments| {
            let key = only(arguments)?;
            // Its errors have words of their own.
            let part = with_copy(vm, this, |vm, bytes| protocol::call_method(vm, bytes, "__getitem__", &[*key]));
            vm.using(part.map_err(|_| arguments.refused())?, |vm, part| match part {
                Value::Bytes(bytes) => new(vm, bytes.read(vm).to_vec()),
                _ => Ok(vm.share(part)),
            })
        }),
    ]],
    // The usual mistake in a first codec.
    attributes: &[Row::new("decode", ALL, |vm, this| Err(making::no_attribute(vm, this, "decode")))],
    len: Some(|vm, this| Ok(this.own::<View>(vm).0.len())),
    hash: Some(|_, this| Err(crate::library::reprs::unspellable(this))),
    ..Type::plain("memoryview")
};

pub(super) struct View(pub Vec<u8>);

impl Object for View {}

pub(in crate::library) fn new(vm: &mut Machine, bytes: Vec<u8>) -> Outcome<Owned> {
    vm.spend(bytes.len()).and_then(|()| vm.create(&VIEW, View(bytes)))
}

fn copy(vm: &mut Machine, this: &Value) -> Outcome<Owned> {
    making::bytes_result(vm, "tobytes()", &this.own::<View>(vm).0.clone())
}

fn with_copy(
    vm: &mut Machine,
    this: &Value,
    work: impl FnOnce(&mut Machine, &Value) -> Outcome<Owned>,
) -> Outcome<Owned> {
    let bytes = making::bytes(vm, &this.own::<View>(vm).0.clone())?;
    vm.using(bytes, work)
}
