//! Arguments that C receives as numbers, with each release's complaints about them.

use super::classes::instance;
use super::numbers;
use crate::heap::{ExceptionClass, Machine, Outcome, Stop, error};
use crate::value::{Arguments, Value};

/// The integer that a value stands for. One past 64 bits is only sure to be past them, and to have the right sign.
pub(super) fn whole_number(vm: &mut Machine, value: &Value) -> Outcome<Option<i128>> {
    if let Some(number) = value.int() {
        return Ok(Some(number.into()));
    }
    let past = |integer: &numbers::Integer| i128::from(integer.clamped()) * 2;
    Ok(numbers::as_index(vm, value)?.map(|integer| integer.small().map_or(past(&integer), i128::from)))
}

/// The same for a count or an index. One that does not fit raises `class`.
pub(super) fn index_sized(vm: &mut Machine, value: &Value, class: ExceptionClass) -> Outcome<Option<i64>> {
    let Some(number) = whole_number(vm, value)? else { return Ok(None) };
    let too_large = |_| error(class, &format!("cannot fit '{}' into an index-sized integer", vm.class_of(value)));
    i64::try_from(number).map(Some).map_err(too_large)
}

/// No block can come near `usize::MAX` units, so a count stops there. A negative one is 0.
pub(super) fn saturated(count: i64) -> usize {
    count.max(0).try_into().unwrap_or(usize::MAX)
}

/// Each takes the number of a parameter, from 0, and its value.
impl Arguments<'_> {
    pub(super) fn integer(&self, vm: &mut Machine, parameter: usize, value: &Value) -> Outcome<i128> {
        whole_number(vm, value)?.ok_or_else(|| {
            let may_convert =
                vm.profile.strings.converts_to_int && instance::own_special(vm, value, "__int__").is_some();
            if may_convert { self.refused() } else { self.mistyped(vm, parameter, value) }
        })
    }

    /// A `Py_ssize_t`.
    pub(super) fn size(&self, vm: &mut Machine, parameter: usize, value: &Value) -> Outcome<i64> {
        // Python 2 asks an object for `__int__` here, and not for `__index__`.
        if vm.profile.strings.narrows_longs && instance::is_instance(value) {
            let may_convert = instance::own_special(vm, value, "__int__").is_some();
            return Err(if may_convert { self.refused() } else { self.mistyped(vm, parameter, value) });
        }
        let (number, c_type) = (self.integer(vm, parameter, value)?, vm.profile.strings.size_type);
        number.try_into().map_err(|_| overflow(&format!("Python int too large to convert to C {c_type}")))
    }

    pub(super) fn c_int(&self, vm: &mut Machine, parameter: usize, value: &Value) -> Outcome<i32> {
        let is_narrowed = vm.profile.strings.narrows_longs;
        let number =
            if is_narrowed { self.size(vm, parameter, value)?.into() } else { self.integer(vm, parameter, value)? };
        number.try_into().map_err(|_| match (is_narrowed, number < 0) {
            (true, true) => overflow("signed integer is less than minimum"),
            (true, false) => overflow("signed integer is greater than maximum"),
            (false, _) => overflow("Python int too large to convert to C int"),
        })
    }

    /// How many times at most. With none, or a negative one, there is no limit.
    pub(super) fn limit(&self, vm: &mut Machine, parameter: usize, value: Option<&Value>) -> Outcome<Option<usize>> {
        let count = value.map_or(Ok(-1), |value| self.size(vm, parameter, value))?;
        Ok((count >= 0).then(|| saturated(count)))
    }

    /// A `start` or an `end`, which may be `None`, and of any size.
    pub(super) fn bound(&self, vm: &mut Machine, parameter: usize, value: Option<&Value>) -> Outcome<Option<i64>> {
        let Some(value) = value.filter(|value| !matches!(value, Value::None)) else { return Ok(None) };
        Ok(Some(self.integer(vm, parameter, value)?.clamp(i64::MIN.into(), i64::MAX.into()) as i64))
    }
}

fn overflow(message: &str) -> Box<Stop> {
    error(ExceptionClass::OverflowError, message)
}
