//! Elementary functions to far more places than a float has, by their series.
//!
//! A number is an integer that counts units of `2 ** -PLACES`. The last dozen bits of a result may be wrong.

use std::sync::LazyLock;

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{ToPrimitive, Zero};

use crate::library::numbers::exact;

pub(super) const PLACES: i64 = 192;

pub(super) static LN_2: LazyLock<BigInt> = LazyLock::new(|| odd_series(&(one() / 3), 1) * 2);
pub(super) static HALF_PI: LazyLock<BigInt> = LazyLock::new(|| atan(&one()) * 2);

pub(super) fn one() -> BigInt {
    BigInt::from(1) << PLACES
}

pub(super) fn of(value: f64) -> BigInt {
    exact::scaled(value, PLACES)
}

pub(super) fn to_float(number: &BigInt) -> f64 {
    exact::nearest(number, -PLACES)
}

/// Cuts towards zero, so that the terms of a series reach it.
pub(super) fn times(left: &BigInt, right: &BigInt) -> BigInt {
    BigInt::from_biguint(left.sign() * right.sign(), (left.magnitude() * right.magnitude()) >> PLACES)
}

pub(super) fn over(top: &BigInt, bottom: &BigInt) -> BigInt {
    (top << PLACES) / bottom
}

pub(super) fn root(number: &BigInt) -> BigInt {
    (number << PLACES).sqrt()
}

/// `x + x³/3 + x⁵/5 + …` is `atanh`. With a `sign` of -1 the terms alternate, and it is `atan`.
fn odd_series(x: &BigInt, sign: i8) -> BigInt {
    let square = times(x, x) * sign;
    let powers = std::iter::successors(Some(x.clone()), |power| (!power.is_zero()).then(|| times(power, &square)));
    powers.zip((1u32..).step_by(2)).map(|(power, odd)| power / odd).sum()
}

/// `1, x, x²/2!, x³/3!, …`
fn taylor_terms(x: &BigInt) -> impl Iterator<Item = BigInt> {
    let mut index = 0u32;
    std::iter::successors(Some(one()), move |term| {
        index += 1;
        (!term.is_zero()).then(|| times(term, x) / index)
    })
}

/// For a small `x`.
pub(super) fn exp(x: &BigInt) -> BigInt {
    taylor_terms(x).sum()
}

/// For a positive, finite `value`.
pub(super) fn ln(value: f64) -> BigInt {
    let (mantissa, exponent) = exact::parts(value);
    let twos = (mantissa + mantissa / 2).ilog2();
    let (near, power) = (BigInt::from(mantissa), BigInt::from(1u64 << twos));
    odd_series(&over(&(&near - &power), &(near + power)), 1) * 2 + &*LN_2 * (exponent + i64::from(twos))
}

/// `sin(x + quarters * π/2)`
pub(super) fn sin(x: &BigInt, quarters: usize) -> BigInt {
    let (turned, rest) = x.div_mod_floor(&HALF_PI);
    let start = turned.mod_floor(&4.into()).to_usize().unwrap_or(0) + quarters;
    taylor_terms(&rest).zip(start..).map(|(term, phase)| term * [0, 1, 0, -1][phase % 4]).sum()
}

pub(super) fn atan(x: &BigInt) -> BigInt {
    let halve_angle = |x: &BigInt| over(x, &(one() + root(&(one() + times(x, x)))));
    odd_series(&halve_angle(&halve_angle(x)), -1) * 4
}

/// The angle of a point other than the origin.
pub(super) fn angle(y: &BigInt, x: &BigInt) -> BigInt {
    let side = if *y < BigInt::ZERO { -1 } else { 1 };
    if y.magnitude() > x.magnitude() {
        &*HALF_PI * side - atan(&over(x, y))
    } else {
        atan(&over(y, x)) + &*HALF_PI * if *x < BigInt::ZERO { 2 * side } else { 0 }
    }
}
