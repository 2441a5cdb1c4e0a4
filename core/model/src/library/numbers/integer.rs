//! Integers of any size, and what they cost.

use num_bigint::BigInt;
use num_traits::{Signed, ToPrimitive};

use super::{INT, LONG, exact, fail};
use crate::heap::ExceptionClass::{OverflowError, ValueError};
use crate::heap::{Machine, Outcome, refusal};
use crate::value::{Arguments, Object, Owned, Value};
use crate::{Reason, limits};

struct Stored(BigInt);

impl Object for Stored {}

/// What `sys.set_int_max_str_digits` has put in place of the usual limit.
#[derive(Default)]
struct ChosenDigits(Option<usize>);

/// The most decimal digits that an integer is converted to or from.
pub(super) fn most_digits(vm: &Machine) -> usize {
    vm.state::<ChosenDigits>().0.unwrap_or(vm.profile.numbers.most_digits)
}

/// `sys.get_int_max_str_digits`, for which 0 is no limit.
pub(in crate::library) fn get_most_digits(vm: &mut Machine, arguments: &Arguments) -> Outcome<Owned> {
    let [] = arguments.unnamed()? else { return Err(arguments.refused()) };
    let most = if most_digits(vm) == usize::MAX { 0 } else { most_digits(vm) };
    vm.computed("sys.get_int_max_str_digits()", Owned::number(most as i64))
}

pub(in crate::library) fn set_most_digits(vm: &mut Machine, arguments: &Arguments) -> Outcome<Owned> {
    vm.state_mut::<ChosenDigits>().0 = Some(match arguments.bind(["maxdigits"])? {
        [Some(Value::Int(0))] => usize::MAX,
        [Some(&Value::Int(most @ 640..=0x7FFF_FFFF))] => most as usize,
        _ => return Err(arguments.refused()),
    });
    Ok(Owned::NONE)
}

/// An integer that is being worked on.
#[derive(Clone)]
pub(in crate::library) struct Integer {
    pub value: BigInt,
    /// It is Python 2's `long`, even if it is small.
    pub is_long: bool,
}

/// An integer of any type that fits in 64 bits.
pub(in crate::library) fn small(vm: &Machine, value: &Value) -> Option<i64> {
    value.int().or_else(|| value.get::<Stored>(vm)?.0.to_i64())
}

/// An integer literal that is past 64 bits, or has Python 2's `L`.
pub(in crate::library) fn long_literal(vm: &mut Machine, digits: &str, radix: u32) -> Outcome<Owned> {
    let is_readable = radix != 10 || digits.len() <= most_digits(vm);
    let value = is_readable.then(|| BigInt::parse_bytes(digits.as_bytes(), radix)).flatten();
    Integer { value: value.ok_or_else(|| refusal(Reason::NotModelled, digits))?, is_long: true }.make(vm)
}

/// Refuses a result of so many bits before it is worked out.
pub(super) fn afford(bits: u64) -> Outcome<()> {
    if bits > limits::INTEGER_BITS { Err(refusal(Reason::IntegerLimit, "")) } else { Ok(()) }
}

/// Charges for work in which each word of one integer meets each word of another.
pub(super) fn spend_on_product(vm: &mut Machine, left_bits: u64, right_bits: u64) -> Outcome<()> {
    vm.spend((left_bits.div_ceil(128).saturating_mul(right_bits.div_ceil(128))).min(i32::MAX as u64) as usize)
}

pub(super) fn product(vm: &mut Machine, left: &BigInt, right: &BigInt) -> Outcome<BigInt> {
    afford((left.bits() + right.bits()).saturating_sub(1))?;
    spend_on_product(vm, left.bits(), right.bits())?;
    Ok(left * right)
}

/// `found` is the number of digits, if they have been counted.
pub(super) fn too_many_digits<T>(vm: &Machine, found: Option<usize>) -> Outcome<T> {
    let (most, unit) = (most_digits(vm), vm.profile.numbers.digits_unit);
    let found = found.map_or(String::new(), |count| format!(": value has {count} digits"));
    let advice = "use sys.set_int_max_str_digits() to increase the limit";
    fail(ValueError, &format!("Exceeds the limit ({most}{unit}) for integer string conversion{found}; {advice}"))
}

impl Integer {
    pub fn new(value: impl Into<BigInt>) -> Self {
        Self { value: value.into(), is_long: false }
    }

    pub fn of(vm: &mut Machine, value: &Value) -> Option<Self> {
        if let Some(number) = value.int() {
            return Some(Self::new(number));
        }
        let copy = value.get::<Stored>(vm)?.0.clone();
        vm.work += copy.bits() / 8;
        Some(Self { value: copy, is_long: value.is_a(&LONG) })
    }

    pub(super) fn own(vm: &mut Machine, value: &Value) -> Self {
        Self::of(vm, value).expect("a method gets an object of its own type")
    }

    /// Cuts off a float's fraction.
    pub fn truncated(float: f64) -> Outcome<Self> {
        match float {
            _ if float.is_nan() => fail(ValueError, "cannot convert float NaN to integer"),
            _ if float.is_infinite() => fail(OverflowError, "cannot convert float infinity to integer"),
            _ => Ok(Self::new(exact::scaled(float, 0))),
        }
    }

    pub fn make(self, vm: &mut Machine) -> Outcome<Owned> {
        let has_long = vm.profile.numbers.has_long;
        if let Some(number) =
            self.value.to_i64().filter(|number| !(self.is_long && has_long) && vm.profile.is_plain_int(*number))
        {
            return Ok(Owned::number(number));
        }
        afford(self.value.bits())?;
        vm.spend((self.value.bits() / 8) as usize)?;
        vm.create(if has_long { &LONG } else { &INT }, Stored(self.value))
    }

    pub fn small(&self) -> Option<i64> {
        self.value.to_i64()
    }

    /// The nearest integer of 64 bits.
    pub fn clamped(&self) -> i64 {
        self.small().unwrap_or(if self.is_negative() { i64::MIN } else { i64::MAX })
    }

    pub fn is_negative(&self) -> bool {
        self.value.is_negative()
    }

    pub fn to_float(&self, vm: &Machine) -> Outcome<f64> {
        match exact::nearest(&self.value, 0) {
            float if float.is_finite() => Ok(float),
            _ if vm.profile.numbers.has_long => fail(OverflowError, "long int too large to convert to float"),
            _ => fail(OverflowError, "int too large to convert to float"),
        }
    }

    /// Those of its size.
    pub fn digits(&self, vm: &mut Machine, base: u32) -> Outcome<String> {
        let (bits, most) = (self.value.bits(), if base == 10 { most_digits(vm) } else { usize::MAX });
        if bits / 4 > most as u64 {
            return too_many_digits(vm, None);
        }
        spend_on_product(vm, bits, if base == 10 { bits } else { 0 })?;
        let digits = self.value.magnitude().to_str_radix(base);
        vm.spend(digits.len())?;
        if digits.len() > most { too_many_digits(vm, None) } else { Ok(digits) }
    }

    pub fn spell(&self, vm: &mut Machine, base: u32, prefix: &str) -> Outcome<String> {
        Ok([if self.is_negative() { "-" } else { "" }, prefix, &self.digits(vm, base)?].concat())
    }
}
