//! What all streams do in the same way, each through its own `closed`, `write`, `close` and iteration.

use crate::heap::{ExceptionClass, Machine, Outcome, Stop, error};
use crate::library::modules::making::{self, given, only, value_error};
use crate::library::{attributes, iteration, numbers, protocol};
use crate::target::{ALL, PYTHON2, PYTHON3};
use crate::value::table::{Rows, method};
use crate::value::{Arguments, Method, Owned, Value};

/// The two wordings, of which each function has picked one.
pub(super) const CLOSED: &str = "I/O operation on closed file";
pub(super) const CLOSED_STOP: &str = "I/O operation on closed file.";

pub(super) static IN_ALL: Rows<Method> = &[
    method("readlines", ALL, read_lines),
    method("writelines", ALL, write_lines),
    method("__iter__", ALL, itself),
    method("__next__", PYTHON3, iteration::advance),
    method("next", PYTHON2, iteration::advance),
    method("__enter__", ALL, itself),
    method("__exit__", ALL, |vm, this, _| vm.unseen(|vm| protocol::call_method(vm, this, "close", &[]))),
];

/// For Python 2's streams in memory, which are no context managers.
pub(super) static WITHOUT_WITH: Rows<Method> =
    &[method("__enter__", ALL, making::refused), method("__exit__", ALL, making::refused)];

/// Whether it is of the `io` module, and not one of Python 2's older types.
pub(super) fn is_io(vm: &Machine, stream: &Value) -> bool {
    vm.class_of(stream).starts_with("_io.")
}

fn check_open(vm: &mut Machine, this: &Value) -> Outcome<()> {
    let is_closed = attributes::get(vm, this, "closed")?;
    match vm.using(is_closed, protocol::truth)? {
        true => Err(value_error(if is_io(vm, this) { CLOSED_STOP } else { CLOSED })),
        false => Ok(()),
    }
}

pub(super) fn unsupported(message: &str) -> Box<Stop> {
    error(ExceptionClass::UnsupportedOperation, message)
}

/// The class that Python 2 calls `IOError`.
pub(super) fn system_error(vm: &Machine) -> ExceptionClass {
    if vm.profile.str_is_bytes { ExceptionClass::IOError } else { ExceptionClass::OSError }
}

/// A size or a position as a result. Python 2's `io` gives a `long`.
pub(super) fn count(vm: &mut Machine, stream: &Value, count: usize) -> Outcome<Owned> {
    match vm.profile.str_is_bytes && is_io(vm, stream) {
        true => numbers::long_literal(vm, &count.to_string(), 10),
        false => Ok(Owned::number(count as i64)),
    }
}

pub(super) fn integer(vm: &mut Machine, arguments: &Arguments, value: &Value) -> Outcome<i64> {
    let number = if numbers::is_number(value) { protocol::index(vm, value)? } else { None };
    number.filter(|number| i32::try_from(*number).is_ok()).ok_or_else(|| arguments.refused())
}

/// The optional argument of `read` or `readline`.
pub(super) fn most(vm: &mut Machine, this: &Value, arguments: &Arguments) -> Outcome<usize> {
    let [size] = arguments.by_position()?;
    let size = if is_io(vm, this) { given(size) } else { size };
    match size.map(|size| integer(vm, arguments, size)).transpose()? {
        None | Some(-1) => Ok(usize::MAX),
        Some(size) => usize::try_from(size).map_err(|_| arguments.refused()),
    }
}

/// The arguments of `seek`. The second is 0 for the start, 1 for here, and 2 for the end.
pub(super) fn offset(vm: &mut Machine, arguments: &Arguments) -> Outcome<(i64, i64)> {
    let [Some(offset), whence] = arguments.by_position()? else { return Err(arguments.refused()) };
    let whence = whence.map_or(Some(0), Value::int).filter(|whence| (0..3).contains(whence));
    Ok((integer(vm, arguments, offset)?, whence.ok_or_else(|| arguments.refused())?))
}

/// The optional argument of `truncate`.
pub(super) fn new_size(vm: &mut Machine, arguments: &Arguments) -> Outcome<Option<usize>> {
    let [size] = arguments.by_position()?;
    let size = size.map(|size| integer(vm, arguments, size)).transpose()?;
    size.map(|size| usize::try_from(size).map_err(|_| arguments.refused())).transpose()
}

fn itself(vm: &mut Machine, this: &Value, arguments: &Arguments) -> Outcome<Owned> {
    making::no_arguments(arguments).and_then(|()| check_open(vm, this)).map(|()| vm.share(this))
}

fn read_lines(vm: &mut Machine, this: &Value, arguments: &Arguments) -> Outcome<Owned> {
    making::no_arguments(arguments)?;
    let lines = protocol::collect(vm, this)?;
    let list = making::grown_list(vm, lines)?;
    vm.computed("readlines()", list)
}

fn write_lines(vm: &mut Machine, this: &Value, arguments: &Arguments) -> Outcome<Owned> {
    let lines = only(arguments)?;
    check_open(vm, this)?;
    // The older types gather many lines, and check them all, before they write any.
    let is_plain = |items: &[Value]| !items.is_empty() && items.iter().all(|line| matches!(line, Value::Bytes(_)));
    if !is_io(vm, this) && !lines.sequence().is_some_and(|lines| is_plain(lines.items(vm))) {
        return Err(arguments.refused());
    }
    protocol::each(vm, lines, &mut |vm, line| {
        vm.using(line, |vm, line| protocol::call_method(vm, this, "write", &[*line])).map(|count| vm.release(count))
    })?;
    Ok(Owned::NONE)
}
