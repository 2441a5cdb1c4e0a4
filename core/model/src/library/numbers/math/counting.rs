//! The functions of `math` that are about integers.

use num_bigint::BigInt;

use crate::heap::ExceptionClass::ValueError;
use crate::heap::{Machine, Outcome};
use crate::library::numbers::conversion::whole;
use crate::library::numbers::integer::{afford, product, spend_on_product};
use crate::library::numbers::{Integer, fail, is_integer};
use crate::library::{operators, protocol};
use crate::limits;
use crate::syntax::tree::Operator;
use crate::value::{Arguments, Owned, Value};

fn answer(vm: &mut Machine, arguments: &Arguments, value: BigInt) -> Outcome<Owned> {
    vm.untraced(arguments.name, |vm| Integer::new(value).make(vm))
}

/// `top * (top - 1) * …`, with `count` factors.
fn falling(vm: &mut Machine, top: &BigInt, count: u64) -> Outcome<BigInt> {
    // At most one factor is less than two.
    afford(count.saturating_sub(1))?;
    vm.spend(limits::CALL_COST)?;
    match count {
        0 => Ok(1.into()),
        1 => Ok(top.clone()),
        _ => {
            let (upper, lower) = (falling(vm, top, count / 2)?, falling(vm, &(top - count / 2), count - count / 2)?);
            product(vm, &upper, &lower)
        }
    }
}

fn factorial_of(vm: &mut Machine, arguments: &Arguments, number: &Value) -> Outcome<Owned> {
    let Ok(number) = u64::try_from(whole(vm, number)?.clamped()) else {
        return fail(ValueError, "factorial() not defined for negative values");
    };
    let value = falling(vm, &number.into(), number)?;
    answer(vm, arguments, value)
}

pub(super) fn factorial(vm: &mut Machine, arguments: &Arguments) -> Outcome<Owned> {
    match arguments.unnamed()? {
        [number] if is_integer(number) || !vm.profile.numbers.takes_float_factorial => {
            factorial_of(vm, arguments, number)
        }
        _ => Err(arguments.refused()),
    }
}

/// `comb`, or `perm` if order matters.
pub(super) fn choose(vm: &mut Machine, arguments: &Arguments, is_ordered: bool) -> Outcome<Owned> {
    let (all, chosen) = match arguments.unnamed()? {
        [all] | [all, Value::None] if is_ordered && is_integer(all) => return factorial_of(vm, arguments, all),
        [all, chosen] => (whole(vm, all)?, whole(vm, chosen)?),
        _ => return Err(arguments.refused()),
    };
    let left_out = Integer::new(&all.value - &chosen.value);
    let value = if all.is_negative() || chosen.is_negative() {
        return fail(
            ValueError,
            &format!("{} must be a non-negative integer", if all.is_negative() { 'n' } else { 'k' }),
        );
    } else if left_out.is_negative() {
        BigInt::ZERO
    } else if is_ordered {
        falling(vm, &all.value, chosen.clamped() as u64)?
    } else {
        let count = chosen.clamped().min(left_out.clamped()) as u64;
        let (ways, orders) = (falling(vm, &all.value, count)?, falling(vm, &count.into(), count)?);
        spend_on_product(vm, ways.bits(), orders.bits())?;
        ways / orders
    };
    answer(vm, arguments, value)
}

/// `gcd` or `lcm`.
pub(super) fn fold(
    vm: &mut Machine,
    arguments: &Arguments,
    start: u8,
    combine: fn(&BigInt, &BigInt) -> BigInt,
) -> Outcome<Owned> {
    let mut value = BigInt::from(start);
    for next in arguments.unnamed()? {
        let next = whole(vm, next)?.value;
        // Each round of the binary method removes a bit, and passes over all the words.
        let bits = value.bits().max(next.bits());
        spend_on_product(vm, bits * 256, bits)?;
        value = combine(&value, &next);
    }
    answer(vm, arguments, value)
}

pub(super) fn root(vm: &mut Machine, arguments: &Arguments) -> Outcome<Owned> {
    let [square] = arguments.unnamed()? else { return Err(arguments.refused()) };
    let square = whole(vm, square)?;
    if square.is_negative() {
        return fail(ValueError, "isqrt() argument must be nonnegative");
    }
    spend_on_product(vm, square.value.bits() * 4, square.value.bits())?;
    answer(vm, arguments, square.value.sqrt())
}

/// `prod`
pub(super) fn multiply_all(vm: &mut Machine, arguments: &Arguments) -> Outcome<Owned> {
    let ([Some(factors), start], [_]) = (arguments.bind(["", "start"])?, arguments.positional()) else {
        return Err(arguments.refused());
    };
    let mut total = vm.share(start.unwrap_or(&Value::Int(1)));
    let multiplied = protocol::each(vm, factors, &mut |vm, factor| {
        let next = vm.using(factor, |vm, factor| operators::apply(vm, Operator::Multiply, &[*total, *factor]))?;
        vm.release(std::mem::replace(&mut total, next));
        Ok(())
    });
    let total = vm.filling(total, |_, _| multiplied)?;
    vm.computed(arguments.name, total)
}
