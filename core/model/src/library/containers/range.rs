//! `range`.

use crate::heap::{ExceptionClass, Machine, Outcome, error};
use crate::library::{reprs, slicing};
use crate::target::ALL;
use crate::value::table::method;
use crate::value::{Arguments, Object, Owned, Sequence, Type, Value};

pub(super) static RANGE: Type = Type {
    new: Some(|vm, arguments| vm.create(&RANGE, bounds(arguments)?).and_then(|range| vm.computed("range()", range))),
    methods: &[&[
        method("range.__iter__", ALL, |vm, range, _| vm.create(&ITERATOR, *range.own::<Range>(vm))),
        method("range.__getitem__", ALL, item),
        method("range.__eq__", ALL, |_, _, arguments| Err(arguments.refused())),
    ]],
    repr: Some(spell),
    len: Some(|vm, range| Ok(range.own::<Range>(vm).len())),
    ..Type::plain("range")
};

static ITERATOR: Type = Type { next: Some(next), ..Type::plain("range_iterator") };

#[derive(Clone, Copy)]
pub(in crate::library) struct Range {
    pub start: i64,
    pub stop: i64,
    pub step: i64,
}

impl Object for Range {}

impl Range {
    /// No block or loop can come near `usize::MAX` items, so the count saturates there.
    pub fn len(self) -> usize {
        let distance = if (self.start < self.stop) == (self.step > 0) { self.start.abs_diff(self.stop) } else { 0 };
        distance.div_ceil(self.step.unsigned_abs()).try_into().unwrap_or(usize::MAX)
    }

    /// For an index below `len`, where the result lies between `start` and `stop` even if the product wraps.
    pub fn at(self, index: usize) -> i64 {
        self.start.wrapping_add(self.step.wrapping_mul(index as i64))
    }
}

fn bounds(arguments: &Arguments) -> Outcome<Range> {
    let bounds: Option<Vec<i64>> = arguments.unnamed()?.iter().map(Value::int).collect();
    let (start, stop, step) = match bounds.as_deref() {
        Some(&[stop]) => (0, stop, 1),
        Some(&[start, stop]) => (start, stop, 1),
        Some(&[_, _, 0]) => return Err(error(ExceptionClass::ValueError, "range() arg 3 must not be zero")),
        Some(&[start, stop, step]) => (start, stop, step),
        _ => return Err(arguments.refused()),
    };
    let range = Range { start, stop, step };
    // Beyond this, a 32-bit host could not count the items.
    if range.len() >= u32::MAX as usize { Err(arguments.refused()) } else { Ok(range) }
}

pub(super) fn as_list(vm: &mut Machine, arguments: &Arguments) -> Outcome<Owned> {
    let range = bounds(arguments)?;
    Sequence::afford(vm, range.len(), 0)?;
    let list = Owned::list(vm, (0..range.len()).map(|index| Owned::number(range.at(index))).collect())?;
    vm.computed("range()", list)
}

fn item(vm: &mut Machine, range: &Value, arguments: &Arguments) -> Outcome<Owned> {
    let (own, [index]) = (*range.own::<Range>(vm), arguments.unnamed()?) else { return Err(arguments.refused()) };
    slicing::position(vm, range, own.len(), index).map(|position| Owned::number(own.at(position)))
}

fn next(vm: &mut Machine, iterator: &Value) -> Outcome<Option<Owned>> {
    let rest = iterator.own_mut::<Range>(vm);
    if rest.len() == 0 {
        return Ok(None);
    }
    let number = rest.start;
    rest.start = number.checked_add(rest.step).unwrap_or(rest.stop);
    Ok(Some(Owned::number(number)))
}

fn spell(vm: &mut Machine, range: &Value, out: &mut Vec<u32>) -> Outcome<()> {
    match range.own(vm) {
        Range { start, stop, step: 1 } => reprs::append(out, &format!("range({start}, {stop})")),
        Range { start, stop, step } => reprs::append(out, &format!("range({start}, {stop}, {step})")),
    }
}
