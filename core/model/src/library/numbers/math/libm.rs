//! The C library's logarithms and trigonometry, where their last digit is certain.
//!
//! glibc works each out a little more finely than a float, and rounds that. So it gives the float nearest to the true
//! value, unless that lies within its error of half-way between two. There, these give `None`.

use std::f64::consts::LOG10_E;

use num_bigint::BigInt;

use super::fixed;
use crate::library::numbers::exact;

/// Arguments between this and its inverse keep enough bits in fixed point.
const SMALLEST: f64 = 1e-18;

/// `slack` is the most by which glibc may be out before it rounds, given the gap between floats there.
fn certain(value: &BigInt, slack: impl Fn(f64) -> f64) -> Option<f64> {
    let size = fixed::to_float(value).abs();
    let slack = fixed::of(slack(size.next_up() - size));
    let [low, high] = [value - &slack, value + &slack].map(|bound| fixed::to_float(&bound));
    (low == high).then_some(low)
}

/// For a positive, finite `x`, as are the next two. Away from 1 the error does not grow with the result.
pub(super) fn log(x: f64) -> Option<f64> {
    certain(&fixed::ln(x), |gap| (0.02 * gap).min(f64::EPSILON / 512.0))
}

pub(super) fn log2(x: f64) -> Option<f64> {
    certain(&fixed::over(&fixed::ln(x), &fixed::LN_2), |gap| (0.05 * gap).min(f64::EPSILON / 256.0))
}

/// This one is less fine: it takes out the power of two, and scales the rest's `log` in plain floats.
pub(super) fn log10(x: f64) -> Option<f64> {
    const LOG10_2: [f64; 2] = [0.301_029_995_663_611_77, 3.694_239_077_158_931e-13];
    let (fraction, twos) = exact::frexp(x);
    let (rest, twos) = if twos > 0 { (fraction * 2.0, twos - 1) } else { (fraction, twos) };
    Some(twos as f64 * LOG10_2[1] + LOG10_E * log(rest)? + twos as f64 * LOG10_2[0])
}

fn in_fixed_point(x: f64) -> Option<BigInt> {
    (x == 0.0 || (SMALLEST..=1.0 / SMALLEST).contains(&x.abs())).then(|| fixed::of(x))
}

/// For a function that is as good as `x` itself near zero. `error` is a share of the gap between floats.
fn odd(x: f64, error: f64, function: impl Fn(&BigInt) -> BigInt) -> Option<f64> {
    if x.abs() < SMALLEST { Some(x) } else { certain(&function(&in_fixed_point(x)?), |gap| error * gap) }
}

pub(super) fn sin(x: f64) -> Option<f64> {
    odd(x, 0.05, |x| fixed::sin(x, 0))
}

pub(super) fn cos(x: f64) -> Option<f64> {
    certain(&fixed::sin(&in_fixed_point(x)?, 1), |gap| 0.05 * gap)
}

pub(super) fn tan(x: f64) -> Option<f64> {
    odd(x, 0.12, |x| fixed::over(&fixed::sin(x, 0), &fixed::sin(x, 1)))
}

fn other_side(x: &BigInt) -> BigInt {
    fixed::root(&(fixed::one() - fixed::times(x, x)))
}

/// For an `x` from -1 to 1, as is the next.
pub(super) fn asin(x: f64) -> Option<f64> {
    odd(x, 0.025, |x| fixed::angle(x, &other_side(x)))
}

pub(super) fn acos(x: f64) -> Option<f64> {
    let x = in_fixed_point(x)?;
    certain(&fixed::angle(&other_side(&x), &x), |gap| 0.025 * gap)
}

pub(super) fn atan(x: f64) -> Option<f64> {
    atan2(x, 1.0)
}

pub(super) fn atan2(y: f64, x: f64) -> Option<f64> {
    if y == 0.0 && !x.is_nan() {
        return Some(if x.is_sign_negative() { std::f64::consts::PI.copysign(y) } else { y });
    }
    certain(&fixed::angle(&in_fixed_point(y)?, &in_fixed_point(x)?), |gap| 0.025 * gap)
}

/// The length of a vector, which CPython works out almost exactly.
pub(super) fn norm(sides: &[f64]) -> Option<f64> {
    let squares = sides.iter().map(|side| in_fixed_point(*side).map(|side| &side * &side));
    certain(&squares.sum::<Option<BigInt>>()?.sqrt(), |gap| 0.001 * gap)
}
