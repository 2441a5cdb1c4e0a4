//! Arithmetic on integers. Models `Objects/longobject.c`, and Python 2's `intobject.c`.

use num_bigint::BigInt;
use num_integer::Integer as _;
use num_traits::{Signed, Zero};

use super::integer::{afford, product, spend_on_product};
use super::{Integer, exact, fail, float};
use crate::heap::ExceptionClass::{OverflowError, TypeError, ValueError, ZeroDivisionError};
use crate::heap::{Machine, Outcome};
use crate::library::operators::unsupported;
use crate::limits;
use crate::syntax::tree::Operator::{self, *};
use crate::value::Owned;

/// The usual case, which needs no more than 64 bits and raises nothing.
pub(super) fn quick(operator: Operator, left: i64, right: i64) -> Option<i64> {
    match operator {
        Add => left.checked_add(right),
        Subtract => left.checked_sub(right),
        Multiply => left.checked_mul(right),
        FloorDivide | ClassicDivide if right > 0 => Some(left.div_euclid(right)),
        Remainder if right > 0 => Some(left.rem_euclid(right)),
        Power => left.checked_pow(right.try_into().ok()?),
        ShiftLeft if (0..63).contains(&right) => left.checked_mul(1 << right),
        ShiftRight if (0..64).contains(&right) => Some(left >> right),
        BitAnd => Some(left & right),
        BitOr => Some(left | right),
        BitXor => Some(left ^ right),
        _ => None,
    }
}

pub(super) fn binary(vm: &mut Machine, operator: Operator, left: &Integer, right: &Integer) -> Outcome<Owned> {
    vm.spend(limits::CALL_COST * 4)?;
    let (first, second, numbers) = (&left.value, &right.value, &vm.profile.numbers);
    let value = match operator {
        Add => first + second,
        Subtract => first - second,
        Multiply => product(vm, first, second)?,
        Divide => return true_quotient(vm, first, second).map(Owned::float),
        FloorDivide | ClassicDivide => return divide(vm, left, right, numbers.integer_quotient)?.0.make(vm),
        Remainder => return divide(vm, left, right, numbers.integer_remainder)?.1.make(vm),
        Power if right.is_negative() => return float::binary(vm, Power, left.to_float(vm)?, right.to_float(vm)?),
        Power => power(vm, first, right)?,
        ShiftLeft | ShiftRight => shift(vm, operator, first, right)?,
        BitAnd => first & second,
        BitOr => first | second,
        _ => first ^ second,
    };
    Integer { value, is_long: left.is_long || right.is_long }.make(vm)
}

/// The quotient and the remainder. `complaint` is about a divisor of zero.
pub(super) fn divide(
    vm: &mut Machine,
    top: &Integer,
    bottom: &Integer,
    complaint: &str,
) -> Outcome<(Integer, Integer)> {
    let is_long = top.is_long || bottom.is_long;
    if bottom.value.is_zero() {
        return fail(ZeroDivisionError, if is_long { "long division or modulo by zero" } else { complaint });
    }
    spend_on_product(vm, top.value.bits(), bottom.value.bits())?;
    let (quotient, remainder) = top.value.div_mod_floor(&bottom.value);
    let is_long = is_long || i64::try_from(&quotient).is_err();
    Ok((Integer { value: quotient, is_long }, Integer { value: remainder, is_long }))
}

fn true_quotient(vm: &mut Machine, top: &BigInt, bottom: &BigInt) -> Outcome<f64> {
    vm.spend((top.bits().max(bottom.bits()) / 8) as usize)?;
    match (!bottom.is_zero()).then(|| exact::quotient(top, bottom)) {
        None => fail(ZeroDivisionError, "division by zero"),
        Some(quotient) if quotient.is_finite() => Ok(quotient),
        _ => fail(OverflowError, "integer division result too large for a float"),
    }
}

/// For an exponent that is not negative.
pub(super) fn power(vm: &mut Machine, base: &BigInt, exponent: &Integer) -> Outcome<BigInt> {
    if base.bits() <= 1 && !exponent.value.is_zero() {
        return Ok(if exponent.value.is_odd() { base.clone() } else { base.abs() });
    }
    let times = exponent.clamped() as u64;
    afford(base.bits().saturating_sub(1).saturating_mul(times))?;
    spend_on_product(vm, base.bits() * times / 2, base.bits() * times / 2)?;
    Ok(base.pow(times as u32))
}

fn shift(vm: &Machine, operator: Operator, value: &BigInt, count: &Integer) -> Outcome<BigInt> {
    match u64::try_from(count.clamped()) {
        _ if vm.profile.numbers.has_long && count.small().is_none() => Err(unsupported(operator)),
        Err(_) => fail(ValueError, "negative shift count"),
        Ok(_) if value.is_zero() => Ok(BigInt::ZERO),
        Ok(count) if operator == ShiftRight => Ok(value >> count.min(value.bits())),
        Ok(count) => afford(value.bits() + count).map(|()| value << count),
    }
}

/// `pow(base, exponent, modulus)`
pub(super) fn modular_power(vm: &mut Machine, [base, exponent, modulus]: &[Integer; 3]) -> Outcome<Integer> {
    if exponent.is_negative() && !vm.profile.numbers.inverts_modulo {
        return fail(TypeError, "pow() 2nd argument cannot be negative when 3rd argument specified");
    } else if modulus.value.is_zero() {
        return fail(ValueError, "pow() 3rd argument cannot be 0");
    }
    let (size, bits) = (modulus.value.abs(), modulus.value.bits());
    let rounds = exponent.value.bits() + if exponent.is_negative() { bits } else { 0 };
    spend_on_product(vm, bits, base.value.bits() + 8 * rounds * bits.max(128))?;
    let start = match base.value.mod_floor(&size) {
        reduced if exponent.is_negative() && bits > 1 => reduced.modinv(&size),
        reduced => Some(reduced),
    };
    let Some(start) = start else { return fail(ValueError, "base is not invertible for the given modulus") };
    let is_long = base.is_long || exponent.is_long || modulus.is_long;
    let is_long = is_long || outgrows_word(base.clamped(), exponent.clamped(), modulus.clamped());
    Ok(Integer { value: start.modpow(&exponent.value.abs(), &size).mod_floor(&modulus.value), is_long })
}

/// Whether a product on the way overflows, at which Python 2 starts again with `long`.
fn outgrows_word(base: i64, exponent: i64, modulus: i64) -> bool {
    let bits = i64::BITS - exponent.leading_zeros();
    let step = |(result, square): (i64, i64), bit: u32| {
        let result = if exponent >> bit & 1 == 1 { result.checked_mul(square)? } else { result };
        let square = if bit + 1 < bits { square.checked_mul(square)? } else { square };
        Some((result.wrapping_rem(modulus), square.wrapping_rem(modulus)))
    };
    (0..bits).try_fold((1, base), step).is_none()
}
