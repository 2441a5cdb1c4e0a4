//! `slice`.

use super::{announced, exactly, hashing};
use crate::heap::{ExceptionClass, Machine, Outcome, error};
use crate::library::slicing::Bounds;
use crate::library::{protocol, reprs};
use crate::syntax::tree::Operator::{self, *};
use crate::target::ALL;
use crate::value::table::{Row, method};
use crate::value::{Arguments, Object, Owned, Type, Value};

pub(super) static SLICE: Type = Type {
    new: Some(announced!("slice", construct)),
    methods: &[&[
        announced!(method "slice.indices", ALL, indices),
        method("slice.__eq__", ALL, |vm, slice, arguments| compare(vm, Equal, slice, arguments)),
        method("slice.__lt__", ALL, |vm, slice, arguments| compare(vm, Less, slice, arguments)),
        method("slice.__le__", ALL, |vm, slice, arguments| compare(vm, LessOrEqual, slice, arguments)),
        method("slice.__gt__", ALL, |vm, slice, arguments| compare(vm, Greater, slice, arguments)),
        method("slice.__ge__", ALL, |vm, slice, arguments| compare(vm, GreaterOrEqual, slice, arguments)),
    ]],
    attributes: &[
        Row::new("start", ALL, part::<0>),
        Row::new("stop", ALL, part::<1>),
        Row::new("step", ALL, part::<2>),
    ],
    repr: Some(|vm, slice, out| {
        reprs::append(out, "slice")?;
        reprs::append_repr(vm, &tuple(vm, slice), out)
    }),
    hash: Some(hashing::number),
    ..Type::plain("slice")
};

/// It has a tuple of start, stop and step.
struct Slice(Owned);

impl Object for Slice {
    fn release(self: Box<Self>, vm: &mut Machine) {
        vm.release(self.0);
    }
}

/// A `slice` of start, stop and step.
pub(in crate::library) fn new_slice(vm: &mut Machine, bounds: &[Value]) -> Outcome<Owned> {
    let bounds = vm.share_all(bounds);
    Owned::tuple(vm, bounds).and_then(|bounds| vm.create(&SLICE, Slice(bounds)))
}

fn tuple(vm: &Machine, slice: &Value) -> Value {
    *slice.own::<Slice>(vm).0
}

/// Its start, stop and step, if it is a slice.
pub(in crate::library) fn parts(vm: &Machine, value: &Value) -> Option<[Value; 3]> {
    value.get::<Slice>(vm)?.0.sequence()?.items(vm).try_into().ok()
}

/// The same as numbers.
pub(super) fn bounds(vm: &mut Machine, value: &Value) -> Outcome<Option<Bounds>> {
    parts(vm, value).map(|parts| Bounds::of(vm, &parts)).transpose()
}

pub(super) fn hashed_parts(vm: &Machine, slice: &Value) -> Outcome<[Value; 3]> {
    let rules = &vm.profile.containers;
    let complaint = if rules.has_old_tables { "unhashable type" } else { "unhashable type: 'slice'" };
    parts(vm, slice).filter(|_| rules.hashes_slices).ok_or_else(|| error(ExceptionClass::TypeError, complaint))
}

fn part<const INDEX: usize>(vm: &mut Machine, slice: &Value) -> Outcome<Owned> {
    Ok(parts(vm, slice).map_or(Owned::NONE, |parts| vm.share(&parts[INDEX])))
}

fn construct(vm: &mut Machine, arguments: &Arguments) -> Outcome<Owned> {
    match *arguments.unnamed()? {
        [stop] => new_slice(vm, &[Value::None, stop, Value::None]),
        [start, stop] => new_slice(vm, &[start, stop, Value::None]),
        [start, stop, step] => new_slice(vm, &[start, stop, step]),
        _ => Err(arguments.refused()),
    }
}

fn compare(vm: &mut Machine, operator: Operator, slice: &Value, arguments: &Arguments) -> Outcome<Owned> {
    match exactly(arguments)? {
        [other] if other.is_a(&SLICE) => protocol::compare(vm, operator, &tuple(vm, slice), &tuple(vm, other)),
        _ => Ok(Owned::NOT_IMPLEMENTED),
    }
}

fn indices(vm: &mut Machine, slice: &Value, arguments: &Arguments) -> Outcome<Owned> {
    let len = arguments.size(vm, 0, &exactly::<1>(arguments)?[0])?;
    if len < 0 && !vm.profile.str_is_bytes {
        return Err(error(ExceptionClass::ValueError, "length should not be negative"));
    }
    let bounds = bounds(vm, slice)?.filter(|bounds| len >= 0 && bounds.has_exact_step());
    let range = bounds.ok_or_else(|| arguments.refused())?.resolve(len);
    Owned::tuple(vm, [range.start, range.stop, range.step].map(Owned::number).into())
}
