//! The functions of `math` that are about floats, and their errors.

use num_bigint::BigInt;

use super::{libm, power};
use crate::Reason;
use crate::heap::ExceptionClass::{OverflowError, TypeError, ValueError};
use crate::heap::{Machine, Outcome, refusal};
use crate::library::numbers::conversion::ask;
use crate::library::numbers::float_text::Style;
use crate::library::numbers::{Integer, as_int, exact, fail, float, is_integer, is_number, real};
use crate::library::protocol;
use crate::syntax::tree::Operator;
use crate::value::{Arguments, Owned, Value};

/// What summing one series is charged as.
const SERIES_COST: usize = 4096;

/// `None` where the last digit is not certain.
type Fine = fn(f64) -> Option<f64>;

#[derive(Clone, Copy)]
pub(super) enum Domain {
    Any,
    Finite,
    NotNegative,
    Positive,
    /// From -1 to 1.
    Unit,
}

impl Domain {
    /// A NaN passes. `is_quoted` says whether the error may name `x`.
    fn check(self, vm: &Machine, x: f64, is_quoted: bool) -> Outcome<()> {
        let expected = match self {
            Self::Finite if x.is_infinite() => "a finite input",
            Self::NotNegative if x < 0.0 => "a nonnegative input",
            Self::Positive if x <= 0.0 => "a positive input",
            Self::Unit if x.abs() > 1.0 => "a number in range from -1 up to 1",
            _ => return Ok(()),
        };
        match vm.profile.numbers.explains_domain {
            true if is_quoted => fail(ValueError, &format!("expected {expected}, got {}", Style::REPR.signed(x))),
            true => fail(ValueError, &format!("expected {expected}")),
            false => fail(ValueError, "math domain error"),
        }
    }
}

fn floats<const N: usize>(vm: &mut Machine, arguments: &Arguments) -> Outcome<[f64; N]> {
    let values: &[Value; N] = arguments.unnamed()?.try_into().map_err(|_| arguments.refused())?;
    let mut floats = [0.0; N];
    for (float, value) in floats.iter_mut().zip(values) {
        *float = real(vm, value)?;
    }
    Ok(floats)
}

/// A NaN or an infinity that came from no such argument is an error.
fn answer(vm: &mut Machine, arguments: &Arguments, given: &[f64], result: f64) -> Outcome<Owned> {
    if result.is_nan() && !given.iter().any(|x| x.is_nan()) {
        fail(ValueError, "math domain error")
    } else if result.is_infinite() && given.iter().all(|x| x.is_finite()) {
        fail(OverflowError, "math range error")
    } else {
        vm.computed(arguments.name, Owned::float(result))
    }
}

fn certain(vm: &mut Machine, arguments: &Arguments, result: Option<f64>) -> Outcome<f64> {
    vm.spend(SERIES_COST)?;
    result.ok_or_else(|| refusal(Reason::LastDigit, &format!("{}()", arguments.name)))
}

pub(super) fn plainly(
    vm: &mut Machine,
    arguments: &Arguments,
    domain: Domain,
    function: fn(f64) -> f64,
) -> Outcome<Owned> {
    let [x] = floats(vm, arguments)?;
    domain.check(vm, x, true)?;
    answer(vm, arguments, &[x], function(x))
}

pub(super) fn finely(vm: &mut Machine, arguments: &Arguments, domain: Domain, function: Fine) -> Outcome<Owned> {
    let [x] = floats(vm, arguments)?;
    domain.check(vm, x, true)?;
    let result = if x.is_nan() { x } else { certain(vm, arguments, function(x))? };
    answer(vm, arguments, &[x], result)
}

pub(super) fn binary(vm: &mut Machine, arguments: &Arguments, function: fn(f64, f64) -> f64) -> Outcome<Owned> {
    let [x, y] = floats(vm, arguments)?;
    answer(vm, arguments, &[x, y], function(x, y))
}

pub(super) fn test(vm: &mut Machine, arguments: &Arguments, holds: fn(f64) -> bool) -> Outcome<Owned> {
    let [x] = floats(vm, arguments)?;
    vm.computed(arguments.name, Owned::bool(holds(x)))
}

/// It overflows with no error.
pub(super) fn degrees(vm: &mut Machine, arguments: &Arguments) -> Outcome<Owned> {
    let [x] = floats(vm, arguments)?;
    vm.computed(arguments.name, Owned::float(x * (180.0 / std::f64::consts::PI)))
}

/// The sign of a NaN depends on the processor that made it.
pub(super) fn copysign(vm: &mut Machine, arguments: &Arguments) -> Outcome<Owned> {
    let [size, sign] = floats(vm, arguments)?;
    if sign.is_nan() { Err(arguments.refused()) } else { answer(vm, arguments, &[size], size.copysign(sign)) }
}

pub(super) fn pow(vm: &mut Machine, arguments: &Arguments) -> Outcome<Owned> {
    let [x, y] = floats(vm, arguments)?;
    let is_pole = x == 0.0 && y < 0.0 && (y.is_finite() || vm.profile.numbers.rejects_infinite_pole);
    answer(vm, arguments, &[x, y], if is_pole { f64::NAN } else { power::pow(x, y) })
}

pub(super) fn atan2(vm: &mut Machine, arguments: &Arguments) -> Outcome<Owned> {
    let [y, x] = floats(vm, arguments)?;
    let angle = certain(vm, arguments, libm::atan2(y, x))?;
    answer(vm, arguments, &[y, x], angle)
}

pub(super) fn hypot(vm: &mut Machine, arguments: &Arguments) -> Outcome<Owned> {
    let [x, y] = floats(vm, arguments)?.map(f64::abs);
    let (long, short, numbers) = (x.max(y), x.min(y), &vm.profile.numbers);
    let length = match libm::norm(&[x, y]) {
        Some(length) if numbers.has_fine_hypot || short == 0.0 => Some(length),
        Some(length) if numbers.has_long => {
            // glibc's is certain only if it is exact.
            let are_whole = [x, y, length].iter().all(|side| side.fract() == 0.0 && *side < 1e7);
            (are_whole && length * length == x * x + y * y).then_some(length)
        }
        Some(_) => {
            // The squares of shares of the longer side are added to one, and what each sum loses is added last.
            let squares = [x, y].map(|side| (side / long) * (side / long));
            let add = |(sum, lost): (f64, f64), square: &f64| (sum + square, lost + ((sum - (sum + square)) + square));
            let (sum, lost) = squares.iter().fold((1.0, 0.0), add);
            Some(long * (sum - 1.0 + lost).sqrt())
        }
        None => None,
    };
    let length = certain(vm, arguments, length)?;
    answer(vm, arguments, &[x, y], length)
}

/// An integer may be too large for a float.
fn logarithm(vm: &mut Machine, arguments: &Arguments, value: &Value, function: Fine) -> Outcome<f64> {
    let integer = Integer::of(vm, value).map(|integer| integer.value);
    let x = integer.as_ref().map_or_else(|| real(vm, value), |integer| Ok(exact::nearest(integer, 0)))?;
    Domain::Positive.check(vm, x, integer.is_none())?;
    let result = match integer {
        _ if x.is_finite() => function(x),
        None => Some(x),
        Some(integer) => {
            let (fraction, carry) = exact::frexp(exact::nearest(&integer, -(integer.bits() as i64)));
            let twos = (integer.bits() as i64 + carry) as f64;
            // Builds differ in whether this is rounded once or twice.
            let sum = |(rest, two): (f64, f64)| Some(rest + two * twos).filter(|sum| *sum == two.mul_add(twos, rest));
            function(fraction).zip(function(2.0)).and_then(sum)
        }
    };
    certain(vm, arguments, result)
}

pub(super) fn log_in(vm: &mut Machine, arguments: &Arguments, function: Fine) -> Outcome<Owned> {
    let [value] = arguments.unnamed()? else { return Err(arguments.refused()) };
    let result = logarithm(vm, arguments, value, function)?;
    vm.computed(arguments.name, Owned::float(result))
}

pub(super) fn log(vm: &mut Machine, arguments: &Arguments) -> Outcome<Owned> {
    let [value, base] = arguments.unnamed()? else { return log_in(vm, arguments, libm::log) };
    let (top, bottom) = (logarithm(vm, arguments, value, libm::log)?, logarithm(vm, arguments, base, libm::log)?);
    vm.untraced(arguments.name, |vm| float::binary(vm, Operator::Divide, top, bottom))
}

/// `floor` or `ceil`.
pub(super) fn to_whole(vm: &mut Machine, arguments: &Arguments, method: &str, round: fn(f64) -> f64) -> Outcome<Owned> {
    let [value] = arguments.unnamed()? else { return Err(arguments.refused()) };
    let whole = match Integer::of(vm, value) {
        Some(integer) => integer.make(vm)?,
        None if let Some(answer) = ask(vm, value, method, &[])? => answer,
        None => Integer::truncated(round(real(vm, value)?))?.make(vm)?,
    };
    vm.computed(arguments.name, whole)
}

pub(super) fn trunc(vm: &mut Machine, arguments: &Arguments) -> Outcome<Owned> {
    let whole = match arguments.unnamed()? {
        [value]
            if is_number(value)
                && let Some(integer) = as_int(vm, value)? =>
        {
            integer.make(vm)?
        }
        [value] if let Some(answer) = ask(vm, value, "__trunc__", &[])? => answer,
        [value] if !vm.profile.numbers.has_long => {
            return fail(TypeError, &format!("type {} doesn't define __trunc__ method", vm.class_of(value)));
        }
        _ => return Err(arguments.refused()),
    };
    vm.computed(arguments.name, whole)
}

pub(super) fn modf(vm: &mut Machine, arguments: &Arguments) -> Outcome<Owned> {
    let [x] = floats(vm, arguments)?;
    let fraction = if x.is_infinite() { 0.0 } else { x.fract() }.copysign(x);
    vm.untraced(arguments.name, |vm| Owned::tuple(vm, vec![Owned::float(fraction), Owned::float(x.trunc())]))
}

pub(super) fn frexp(vm: &mut Machine, arguments: &Arguments) -> Outcome<Owned> {
    let [(fraction, exponent)] = floats(vm, arguments)?.map(exact::frexp);
    vm.untraced(arguments.name, |vm| Owned::tuple(vm, vec![Owned::float(fraction), Owned::number(exponent)]))
}

pub(super) fn ldexp(vm: &mut Machine, arguments: &Arguments) -> Outcome<Owned> {
    let [x, shift] = arguments.unnamed()? else { return Err(arguments.refused()) };
    if !is_integer(shift) {
        return Err(arguments.refused());
    }
    let (x, shift) = (real(vm, x)?, Integer::own(vm, shift).clamped().clamp(-5000, 5000));
    let (mantissa, exponent) = exact::parts(x);
    let result = if x.is_finite() { exact::nearest(&mantissa.into(), exponent + shift).copysign(x) } else { x };
    answer(vm, arguments, &[x], result)
}

pub(super) fn fsum(vm: &mut Machine, arguments: &Arguments) -> Outcome<Owned> {
    const PLACES: i64 = 1074;
    let [terms] = arguments.unnamed()? else { return Err(arguments.refused()) };
    let mut sum = BigInt::ZERO;
    protocol::each(vm, terms, &mut |vm, term| {
        let term = vm.using(term, real)?;
        sum += exact::scaled(term, PLACES);
        // Near the largest float, the outcome depends on CPython's partial sums.
        if term.abs() < 1e300 { vm.spend(size_of::<[u64; 16]>()) } else { Err(arguments.refused()) }
    })?;
    vm.computed(arguments.name, Owned::float(exact::nearest(&sum, -PLACES)))
}

pub(super) fn is_close(vm: &mut Machine, arguments: &Arguments) -> Outcome<Owned> {
    let ([Some(a), Some(b), relative, absolute], ..=2) =
        (arguments.bind(["a", "b", "rel_tol", "abs_tol"])?, arguments.positional().len())
    else {
        return Err(arguments.refused());
    };
    let values = [*a, *b, *relative.unwrap_or(&Value::Float(1e-9)), *absolute.unwrap_or(&Value::Float(0.0))];
    let [a, b, relative, absolute] = floats(vm, &Arguments::of(&values))?;
    if relative < 0.0 || absolute < 0.0 {
        return fail(ValueError, "tolerances must be non-negative");
    }
    let is_near = [(relative * a).abs(), (relative * b).abs(), absolute].iter().any(|most| (b - a).abs() <= *most);
    vm.computed(arguments.name, Owned::bool(a == b || (a.is_finite() && b.is_finite() && is_near)))
}
