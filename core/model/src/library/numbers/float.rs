//! A float's arithmetic and methods. Models `Objects/floatobject.c`.

use super::math::pow;
use super::{Integer, exact, fail, float_hex, parsing};
use crate::Reason;
use crate::heap::ExceptionClass::{OverflowError, ValueError, ZeroDivisionError};
use crate::heap::{Machine, Outcome, refusal};
use crate::library::exceptions;
use crate::syntax::tree::Operator::{self, *};
use crate::target::ALL;
use crate::value::table::{Attribute, Row, Rows, function, method};
use crate::value::{Arguments, Builtin, Method, Owned, Value};

pub(super) static METHODS: Rows<Method> = &[
    method("is_integer", ALL, |vm, own, arguments| {
        vm.computed("is_integer()", Owned::bool(alone(own, arguments)?.fract() == 0.0))
    }),
    method("hex", ALL, |vm, own, arguments| {
        let text = float_hex::spell(alone(own, arguments)?);
        vm.untraced("hex()", |vm| Owned::from_text(vm, &text))
    }),
    method("conjugate", ALL, |vm, own, arguments| vm.computed("conjugate()", Owned::float(alone(own, arguments)?))),
    method("as_integer_ratio", ALL, ratio),
];

pub(super) static ATTRIBUTES: Rows<Attribute> =
    &[Row::new("real", ALL, |vm, own| Ok(vm.share(own))), Row::new("imag", ALL, |_, _| Ok(Owned::float(0.0)))];

pub(super) static FUNCTIONS: Rows<Builtin> = &[function("float.fromhex", ALL, from_hex)];

/// The float of a method that takes no arguments.
fn alone(own: &Value, arguments: &Arguments) -> Outcome<f64> {
    if let (Value::Float(float), []) = (own, arguments.values) { Ok(*float) } else { Err(arguments.refused()) }
}

fn ratio(vm: &mut Machine, own: &Value, arguments: &Arguments) -> Outcome<Owned> {
    let float = alone(own, arguments)?;
    let (class, names) =
        if float.is_nan() { (ValueError, ["NaN"; 2]) } else { (OverflowError, ["infinity", "Infinity"]) };
    match vm.profile.numbers.has_long {
        _ if float.is_finite() => {}
        true => return fail(class, &format!("Cannot pass {} to float.as_integer_ratio.", names[0])),
        false => return fail(class, &format!("cannot convert {} to integer ratio", names[1])),
    }
    let (top, bottom) = exact::ratio(float);
    vm.untraced("as_integer_ratio()", |vm| {
        let pair = vec![Integer::new(top).make(vm)?, Integer::new(bottom).make(vm)?];
        Owned::tuple(vm, pair)
    })
}

fn from_hex(vm: &mut Machine, arguments: &Arguments) -> Outcome<Owned> {
    let [text] = arguments.unnamed()? else { return Err(arguments.refused()) };
    let text = text.object().filter(|object| vm.is_native(*object) && text.len(vm).is_some());
    let text = text.and_then(|text| vm.text_of(text)).ok_or_else(|| arguments.refused())?;
    vm.spend(text.len())?;
    let float = float_hex::parse(text.trim_matches(parsing::is_space))?;
    // Python 2 reads past the digits when it rounds half of the smallest float.
    if vm.profile.numbers.has_long && float == 0.0 && text.to_ascii_lowercase().contains("p-") {
        return Err(arguments.refused());
    }
    vm.computed("fromhex()", Owned::float(float))
}

/// Any operator but the bitwise ones.
pub(super) fn binary(vm: &mut Machine, operator: Operator, left: f64, right: f64) -> Outcome<Owned> {
    let numbers = &vm.profile.numbers;
    Ok(Owned::float(match operator {
        Add => left + right,
        Subtract => left - right,
        Multiply => left * right,
        FloorDivide => divide(left, right, numbers.float_floor)?.0,
        Remainder => divide(left, right, numbers.float_remainder)?.1,
        Power => power(vm, left, right)?,
        _ if right == 0.0 => return fail(ZeroDivisionError, numbers.float_quotient),
        _ => left / right,
    }))
}

/// The quotient and the remainder. `complaint` is about a divisor of zero.
pub(super) fn divide(top: f64, bottom: f64, complaint: &str) -> Outcome<(f64, f64)> {
    if bottom == 0.0 {
        return fail(ZeroDivisionError, complaint);
    }
    let rest = top % bottom;
    // This is a whole number, but for rounding.
    let times = (top - rest) / bottom;
    let is_past = rest != 0.0 && (rest < 0.0) != (bottom < 0.0);
    let (times, rest) = if is_past { (times - 1.0, rest + bottom) } else { (times, rest.copysign(bottom)) };
    let quotient = match times.floor() {
        _ if times == 0.0 => times.copysign(top / bottom),
        floor if times - floor > 0.5 => floor + 1.0,
        floor => floor,
    };
    Ok((quotient, rest))
}

fn power(vm: &mut Machine, base: f64, exponent: f64) -> Outcome<f64> {
    const ERANGE: i64 = 34;
    let numbers = &vm.profile.numbers;
    match pow(base, exponent) {
        result if result.is_finite() || !base.is_finite() || !exponent.is_finite() => Ok(result),
        _ if base == 0.0 => fail(ZeroDivisionError, numbers.zero_power),
        result if result.is_infinite() => {
            let reason = vm.silently(|vm| Owned::from_text(vm, "Numerical result out of range"))?;
            Err(exceptions::raise(vm, OverflowError, vec![Owned::number(ERANGE), reason]))
        }
        _ if numbers.has_complex_powers => Err(refusal(Reason::NotModelled, "complex")),
        _ => fail(ValueError, "negative number cannot be raised to a fractional power"),
    }
}
