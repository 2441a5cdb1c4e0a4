//! Exact passage between floats and integers. Every rounding is to the nearest float, and a tie goes to the even one.

use std::cmp::Ordering;

use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use num_traits::{Signed, ToPrimitive, Zero};

const FRACTION_BITS: i64 = 52;
/// The smallest float is two to this power.
const LEAST_EXPONENT: i64 = -1074;
const GREATEST_EXPONENT: i64 = 1023;

/// The size of a finite float, as `mantissa * 2 ** exponent`.
pub(super) fn parts(value: f64) -> (u64, i64) {
    let bits = value.abs().to_bits();
    match (bits & ((1 << FRACTION_BITS) - 1), (bits >> FRACTION_BITS) as i64) {
        (fraction, 0) => (fraction, LEAST_EXPONENT),
        (fraction, biased) => (fraction | 1 << FRACTION_BITS, biased - 1 + LEAST_EXPONENT),
    }
}

/// A float as `fraction * 2 ** exponent`, where the fraction's size is at least a half and less than one.
pub(super) fn frexp(value: f64) -> (f64, i64) {
    let (mantissa, exponent) = parts(value);
    let Some(bits) = mantissa.checked_ilog2().filter(|_| value.is_finite()) else { return (value, 0) };
    ((mantissa as f64 / (2u64 << bits) as f64).copysign(value), exponent + i64::from(bits) + 1)
}

/// `value * 2 ** shift`, cut towards zero.
pub(super) fn scaled(value: f64, shift: i64) -> BigInt {
    let (mantissa, exponent) = parts(value);
    let (size, shift) = (BigInt::from(mantissa), exponent + shift);
    let size = if shift < 0 { size >> shift.unsigned_abs() } else { size << shift.unsigned_abs() };
    if value < 0.0 { -size } else { size }
}

/// A finite float as a fraction in its lowest terms.
pub(super) fn ratio(value: f64) -> (BigInt, BigInt) {
    let (mantissa, exponent) = parts(value);
    let shift = if mantissa == 0 { 0 } else { (-exponent - i64::from(mantissa.trailing_zeros())).max(0) };
    (scaled(value, shift), BigInt::from(1) << shift.unsigned_abs())
}

/// The float nearest to `number * 2 ** exponent`, which may be infinite.
pub(super) fn nearest(number: &BigInt, exponent: i64) -> f64 {
    let size = nearest_size(number.magnitude(), exponent);
    if number.is_negative() { -size } else { size }
}

fn nearest_size(size: &BigUint, exponent: i64) -> f64 {
    let top = exponent + size.bits() as i64 - 1;
    if size.is_zero() || top < LEAST_EXPONENT - 1 {
        return 0.0;
    } else if top > GREATEST_EXPONENT {
        return f64::INFINITY;
    }
    let last = (top - FRACTION_BITS).max(LEAST_EXPONENT);
    let cut = (last - exponent).unsigned_abs();
    let mantissa = if last <= exponent {
        size << cut
    } else {
        let is_tie = size.trailing_zeros() == Some(cut - 1);
        (size >> cut) + u8::from(size.bit(cut - 1) && (!is_tie || size.bit(cut)))
    };
    // The mantissa's leading one adds to the exponent's field, and so does a carry out of it.
    f64::from_bits((((last - LEAST_EXPONENT) as u64) << FRACTION_BITS) + mantissa.to_u64().unwrap_or(0))
}

/// `top / bottom`, where `bottom` is not zero.
pub(super) fn quotient(top: &BigInt, bottom: &BigInt) -> f64 {
    let shift = 64 + bottom.bits() as i64 - top.bits() as i64;
    let (whole, rest) = (top.magnitude() << shift.max(0)).div_rem(&(bottom.magnitude() << (-shift).max(0)));
    // A last bit that stands for the remainder keeps a near tie from looking like one.
    let size = nearest_size(&((whole << 1) + u8::from(!rest.is_zero())), -shift - 1);
    if top.is_negative() == bottom.is_negative() { size } else { -size }
}

pub(super) fn compare(integer: &BigInt, float: f64) -> Option<Ordering> {
    if float.is_finite() {
        Some(integer.cmp(&scaled(float, 0)).then(0.0.partial_cmp(&float.fract())?))
    } else {
        0.0.partial_cmp(&float)
    }
}

/// The integer nearest to `top / bottom`, where `bottom` is positive.
pub(super) fn rounded_quotient(top: &BigInt, bottom: &BigInt, ties_away: bool) -> BigInt {
    let (below, rest) = top.div_mod_floor(bottom);
    let goes_up = match (rest << 1u8).cmp(bottom) {
        Ordering::Equal if ties_away => top.is_positive(),
        Ordering::Equal => below.is_odd(),
        other => other.is_gt(),
    };
    below + u8::from(goes_up)
}

/// `round(value, places)`, which may be infinite.
pub(super) fn round(value: f64, places: i64, ties_away: bool) -> f64 {
    match places {
        _ if !value.is_finite() => value,
        324.. => value,
        ..-308 => 0.0 * value,
        _ => {
            let (top, bottom) = ratio(value);
            let [up, down] = [places, -places].map(|power| BigInt::from(10).pow(power.max(0) as u32));
            quotient(&(rounded_quotient(&(top * &up), &(bottom * &down), ties_away) * down), &up).copysign(value)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn floats_at_each_edge_survive_the_round_trip() {
        for value in [5e-324, f64::MIN_POSITIVE, 0.1, -1.5, f64::MAX] {
            let (top, bottom) = ratio(value);
            assert_eq!([nearest(&scaled(value, 1074), -1074), quotient(&top, &bottom)], [value; 2]);
        }
    }

    #[test]
    fn ties_go_to_the_even_float() {
        let halves = [(1i64, -1075), (3, -1075), ((1 << 54) - 1, 970), ((1 << 53) + 1, 0)];
        let expected = [0.0, 1e-323, f64::INFINITY, 9_007_199_254_740_992.0];
        assert_eq!(halves.map(|(number, exponent)| nearest(&number.into(), exponent)), expected);
    }
}
