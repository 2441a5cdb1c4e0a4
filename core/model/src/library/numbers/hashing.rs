//! The hashes of numbers, which are the same for equal numbers of any type.

use num_bigint::BigInt;
use num_traits::{Signed, ToPrimitive};

use super::{Integer, exact};
use crate::Reason;
use crate::heap::{Machine, Outcome, refusal};
use crate::value::Value;

/// A hash is the number modulo this prime, in which two to the power of 61 is 1.
const PRIME: u64 = (1 << 61) - 1;
/// Python 2 adds an integer's words with the carry going round.
const OLD_MODULUS: u64 = u64::MAX;
const INFINITE: i64 = 314_159;

pub(super) fn hash(vm: &mut Machine, value: &Value) -> Outcome<i64> {
    let numbers = &vm.profile.numbers;
    let modulo = |number: &BigInt| if numbers.has_long { old_integer(number) } else { residue(number, PRIME) };
    let hash = match *value {
        Value::Int(number) if number.unsigned_abs() < PRIME => number,
        Value::Float(float) if float.is_nan() && numbers.hashes_nan_by_identity => {
            return Err(refusal(Reason::Arguments, "hash(nan)"));
        }
        Value::Float(float) if float.is_nan() => 0,
        Value::Float(f64::INFINITY) => INFINITE,
        Value::Float(f64::NEG_INFINITY) if numbers.has_long => -271_828,
        Value::Float(f64::NEG_INFINITY) => -INFINITE,
        Value::Float(float) if numbers.has_long && float.fract() != 0.0 => old_fraction(float),
        Value::Float(float) if numbers.has_long => modulo(&exact::scaled(float, 0)),
        Value::Float(float) => {
            let exponent = exact::parts(float).1;
            modulo(&exact::scaled(float, exponent.rem_euclid(61) - exponent))
        }
        _ => modulo(&Integer::own(vm, value).value),
    };
    // In C, -1 means an error.
    Ok(if hash == -1 { -2 } else { hash })
}

/// That of its size, with its sign.
fn residue(number: &BigInt, modulus: u64) -> i64 {
    let size = (number.magnitude() % modulus).to_u64().unwrap_or(0) as i64;
    if number.is_negative() { size.wrapping_neg() } else { size }
}

fn old_integer(number: &BigInt) -> i64 {
    match residue(number, OLD_MODULUS) {
        // A sum that goes round ends as all ones, and not as zero.
        0 => -number.signum().to_i64().unwrap_or(0),
        other => other,
    }
}

fn old_fraction(float: f64) -> i64 {
    const HALF: f64 = (1u64 << 31) as f64;
    let (fraction, exponent) = exact::frexp(float);
    (fraction * HALF) as i64 + ((fraction * HALF).fract() * HALF) as i64 + (exponent << 15)
}
