//! `range`, and Python 2's `xrange`. Their bounds have 64 bits.

use super::{announced, exactly, hashing, sequences, slice};
use crate::Reason;
use crate::heap::{ExceptionClass, Machine, Outcome, Stop, error, refusal};
use crate::library::iteration::iterator;
use crate::library::{numbers, parameters, protocol, reprs, slicing};
use crate::target::ALL;
use crate::value::table::{Row, Rows, method};
use crate::value::{Arguments, Method, Object, Owned, Sequence, Type, Value};

pub(super) static RANGE: Type = Type {
    new: Some(announced!("range", |vm, arguments| {
        let range = bounds(vm, arguments, "range() arg 3 must not be zero")?;
        vm.create(&RANGE, range)
    })),
    methods: &[
        BOTH,
        &[
            method("range.__contains__", ALL, |vm, range, arguments| {
                search(vm, range, arguments).map(|position| Owned::bool(position.is_some()))
            }),
            announced!(method "range.count", ALL, count),
            announced!(method "range.index", ALL, index),
            method("range.__eq__", ALL, equal),
        ],
    ],
    attributes: &[
        Row::new("start", ALL, |vm, range| Ok(Owned::number(range.own::<Range>(vm).start))),
        Row::new("stop", ALL, |vm, range| Ok(Owned::number(range.own::<Range>(vm).stop))),
        Row::new("step", ALL, |vm, range| Ok(Owned::number(range.own::<Range>(vm).step))),
    ],
    repr: Some(spell),
    hash: Some(hashing::number),
    len: Some(len),
    ..Type::plain("range")
};

pub(super) static XRANGE: Type = Type {
    new: Some(announced!("xrange", |vm, arguments| {
        // It keeps a length, and not the end that it was given.
        let range = bounds(vm, arguments, "xrange() arg 3 must not be zero")?;
        vm.create(&XRANGE, range.part(0, range.len(), 1)?)
    })),
    methods: &[BOTH],
    repr: Some(spell),
    len: Some(len),
    ..Type::plain("xrange")
};

static BOTH: Rows<Method> = &[
    method("__iter__", ALL, |vm, range, arguments| iterate(vm, *range.own(vm), arguments)),
    method("__reversed__", ALL, |vm, range, arguments| {
        let own = *range.own::<Range>(vm);
        iterate(vm, own.part(own.len() - 1, -1, -1)?, arguments)
    }),
    method("__getitem__", ALL, item),
    method("__bool__", ALL, |vm, range, _| Ok(Owned::bool(range.own::<Range>(vm).len() > 0))),
];

static ITERATORS: [Type; 2] = [iterator("range_iterator", next), iterator("rangeiterator", next)];

/// It has fewer than 2⁶³ numbers.
#[derive(Clone, Copy)]
pub(in crate::library) struct Range {
    pub start: i64,
    pub stop: i64,
    pub step: i64,
}

impl Object for Range {}

fn too_wide() -> Box<Stop> {
    refusal(Reason::BigInteger, "range()")
}

impl Range {
    pub fn len(self) -> i64 {
        let distance = if (self.start < self.stop) == (self.step > 0) { self.start.abs_diff(self.stop) } else { 0 };
        distance.div_ceil(self.step.unsigned_abs()) as i64
    }

    fn at(self, index: i64) -> Outcome<i64> {
        (i128::from(self.start) + i128::from(self.step) * i128::from(index)).try_into().map_err(|_| too_wide())
    }

    /// The range of the numbers at those positions.
    fn part(self, start: i64, stop: i64, step: i64) -> Outcome<Self> {
        Ok(Self {
            start: self.at(start)?,
            stop: self.at(stop)?,
            step: self.step.checked_mul(step).ok_or_else(too_wide)?,
        })
    }

    fn position_of(self, number: i64) -> Option<i64> {
        let (offset, step) = (i128::from(number) - i128::from(self.start), i128::from(self.step));
        i64::try_from(offset / step).ok().filter(|position| offset % step == 0 && (0..self.len()).contains(position))
    }
}

pub(super) fn is_range(value: &Value) -> bool {
    value.is_a(&RANGE) || value.is_a(&XRANGE)
}

/// What two ranges have in common if they give the same numbers.
pub(super) fn essence(vm: &Machine, range: &Value) -> [Value; 3] {
    let own = range.own::<Range>(vm);
    let from = |least, number| if own.len() >= least { Value::Int(number) } else { Value::None };
    [Value::Int(own.len()), from(1, own.start), from(2, own.step)]
}

fn bounds(vm: &mut Machine, arguments: &Arguments, about_zero: &str) -> Outcome<Range> {
    let given = arguments.unnamed()?;
    let mut numbers = [0, 0, 1];
    let wanted = match given.len() {
        1 => &mut numbers[1..],
        2 | 3 => &mut numbers[..],
        _ => return Err(arguments.refused()),
    };
    for (position, (number, value)) in wanted.iter_mut().zip(given).enumerate() {
        *number = arguments.integer(vm, position, value)?.try_into().map_err(|_| too_wide())?;
    }
    match numbers {
        [_, _, 0] => Err(error(ExceptionClass::ValueError, about_zero)),
        [start, stop, step] => Some(Range { start, stop, step }).filter(|range| range.len() >= 0).ok_or_else(too_wide),
    }
}

/// Python 2's `range`.
pub(super) fn as_list(vm: &mut Machine, arguments: &Arguments) -> Outcome<Owned> {
    let given = arguments.unnamed()?;
    let roles: &[&str] = if given.len() == 1 { &["end"] } else { &["start", "end", "step"] };
    let is_wrong = |value: &Value| value.int().is_none() && !matches!(value, Value::Object(..));
    let wrong = roles.iter().zip(given).filter(|(_, value)| is_wrong(value)).min_by_key(|(role, _)| **role);
    if let Some((role, value)) = wrong.filter(|_| given.len() <= roles.len()) {
        let message = format!("range() integer {role} argument expected, got {}.", vm.class_of(value));
        return Err(error(ExceptionClass::TypeError, &message));
    }
    let range = bounds(vm, arguments, "range() step argument must not be zero")?;
    Sequence::afford(vm, parameters::saturated(range.len()), 0)?;
    let numbers = (0..range.len()).map(|index| range.at(index).map(Owned::number)).collect::<Outcome<_>>()?;
    Owned::snug_list(vm, numbers)
}

/// Every host refuses what one of 32 bits could not count.
fn len(vm: &mut Machine, range: &Value) -> Outcome<usize> {
    u32::try_from(range.own::<Range>(vm).len()).map(|len| len as usize).map_err(|_| refusal(Reason::ItemLimit, ""))
}

fn item(vm: &mut Machine, range: &Value, arguments: &Arguments) -> Outcome<Owned> {
    let ([key], own) = (exactly(arguments)?, *range.own::<Range>(vm));
    if range.is_a(&RANGE)
        && let Some(bounds) = slice::bounds(vm, key)?
    {
        let picked = bounds.has_exact_step().then(|| bounds.resolve(own.len())).ok_or_else(too_wide)?;
        return vm.create(&RANGE, own.part(picked.start, picked.stop, picked.step)?);
    }
    let index = match slicing::bound(vm, key)? {
        Some(index) if range.is_a(&RANGE) => index,
        _ => slicing::index_of(vm, range, key)?,
    };
    match if index < 0 { index + own.len() } else { index } {
        position if (0..own.len()).contains(&position) => own.at(position).map(Owned::number),
        _ => Err(error(ExceptionClass::IndexError, &format!("{} object index out of range", range.class()))),
    }
}

/// Where the argument is. Anything but an integer is compared with each number in turn.
fn search(vm: &mut Machine, range: &Value, arguments: &Arguments) -> Outcome<Option<i64>> {
    let ([wanted], own) = (exactly(arguments)?, *range.own::<Range>(vm));
    if let Some(number) = wanted.int() {
        return Ok(own.position_of(number));
    }
    for position in 0..own.len() {
        if protocol::equal(vm, &Value::Int(own.at(position)?), wanted)? {
            return Ok(Some(position));
        }
    }
    Ok(None)
}

fn count(vm: &mut Machine, range: &Value, arguments: &Arguments) -> Outcome<Owned> {
    // An object could be equal to several.
    if let [Value::Object(..)] = arguments.values {
        return Err(arguments.refused());
    }
    search(vm, range, arguments).map(|position| Owned::number(position.is_some().into()))
}

fn index(vm: &mut Machine, range: &Value, arguments: &Arguments) -> Outcome<Owned> {
    let message = match (search(vm, range, arguments)?, &arguments.values[0]) {
        (Some(position), _) => return Ok(Owned::number(position)),
        (_, wanted) if numbers::is_integer(wanted) => sequences::absence(vm, range, wanted)?,
        _ => "sequence.index(x): x not in sequence".to_owned(),
    };
    Err(error(ExceptionClass::ValueError, &message))
}

fn equal(vm: &mut Machine, range: &Value, arguments: &Arguments) -> Outcome<Owned> {
    Ok(match exactly(arguments)? {
        [other] if other.is_a(&RANGE) => {
            Owned::bool(essence(vm, range).iter().zip(essence(vm, other)).all(|(own, other)| own.is(&other)))
        }
        _ => Owned::NOT_IMPLEMENTED,
    })
}

fn iterate(vm: &mut Machine, range: Range, arguments: &Arguments) -> Outcome<Owned> {
    exactly::<0>(arguments).and_then(|_| vm.create(&ITERATORS[usize::from(vm.profile.str_is_bytes)], range))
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
    let bounds = match *range.own(vm) {
        Range { start: 0, stop, step: 1 } if range.is_a(&XRANGE) => stop.to_string(),
        Range { start, stop, step: 1 } => format!("{start}, {stop}"),
        Range { start, stop, step } => format!("{start}, {stop}, {step}"),
    };
    reprs::append(out, &format!("{}({bounds})", range.class()))
}
