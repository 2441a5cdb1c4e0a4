//! The methods and attributes of an integer.

use num_bigint::{BigInt, Sign};

use super::conversion::whole;
use super::{Integer, fail, integer};
use crate::heap::ExceptionClass::{OverflowError, TypeError, ValueError};
use crate::heap::{Machine, Outcome};
use crate::library::{protocol, text};
use crate::objects::Bytes;
use crate::target::{ALL, PYTHON3, since};
use crate::value::table::{Attribute, Row, Rows, function, method};
use crate::value::{Arguments, Builtin, Method, Owned, Value};

pub(super) static METHODS: Rows<Method> = &[
    method("bit_length", ALL, |vm, own, arguments| {
        let bits = alone(vm, own, arguments)?.value.bits();
        vm.computed("bit_length()", Owned::number(bits as i64))
    }),
    method("bit_count", since(3, 10), |vm, own, arguments| {
        let ones = alone(vm, own, arguments)?.value.magnitude().count_ones();
        vm.computed("bit_count()", Owned::number(ones as i64))
    }),
    method("is_integer", since(3, 12), |vm, own, arguments| {
        alone(vm, own, arguments).and_then(|_| vm.computed("is_integer()", Owned::bool(true)))
    }),
    method("conjugate", ALL, |vm, own, arguments| vm.untraced("conjugate()", |vm| alone(vm, own, arguments)?.make(vm))),
    method("as_integer_ratio", PYTHON3, |vm, own, arguments| {
        let pair = vec![alone(vm, own, arguments)?.make(vm)?, Owned::number(1)];
        vm.untraced("as_integer_ratio()", |vm| Owned::tuple(vm, pair))
    }),
    method("to_bytes", PYTHON3, to_bytes),
    method("__index__", ALL, |vm, own, arguments| alone(vm, own, arguments)?.make(vm)),
];

pub(super) static ATTRIBUTES: Rows<Attribute> = &[
    Row::new("real", ALL, |vm, own| Integer::own(vm, own).make(vm)),
    Row::new("numerator", ALL, |vm, own| Integer::own(vm, own).make(vm)),
    Row::new("imag", ALL, |vm, own| Integer { value: 0.into(), ..Integer::own(vm, own) }.make(vm)),
    Row::new("denominator", ALL, |vm, own| Integer { value: 1.into(), ..Integer::own(vm, own) }.make(vm)),
];

pub(super) static FUNCTIONS: Rows<Builtin> = &[function("int.from_bytes", PYTHON3, |vm, arguments| {
    let value = from_bytes(vm, arguments)?;
    vm.untraced("from_bytes()", |vm| Integer::new(value).make(vm))
})];

pub(super) static BOOL_FUNCTIONS: Rows<Builtin> = &[function("bool.from_bytes", PYTHON3, |vm, arguments| {
    let truth = from_bytes(vm, arguments)? != BigInt::ZERO;
    vm.computed("from_bytes()", Owned::bool(truth))
})];

/// The integer of a method that takes no arguments.
fn alone(vm: &mut Machine, own: &Value, arguments: &Arguments) -> Outcome<Integer> {
    if arguments.values.is_empty() { Ok(Integer::own(vm, own)) } else { Err(arguments.refused()) }
}

/// Binds `(first, byteorder, *, signed)`.
fn bind<'a>(vm: &Machine, arguments: &Arguments<'a>, first: &str) -> Outcome<[Option<&'a Value>; 3]> {
    let bound = arguments.bind([first, "byteorder", "signed"])?;
    let is_whole = vm.profile.numbers.has_default_byte_order || (bound[0].is_some() && bound[1].is_some());
    if is_whole && arguments.positional().len() <= 2 { Ok(bound) } else { Err(arguments.refused()) }
}

/// Whether the largest byte is first, and whether there is a sign.
fn layout(
    vm: &mut Machine,
    arguments: &Arguments,
    order: Option<&Value>,
    signed: Option<&Value>,
) -> Outcome<[bool; 2]> {
    let is_big = match order {
        Some(Value::Str(order)) => {
            ["little", "big"].iter().position(|name| order.chars(vm).eq(name.chars().map(u32::from)))
        }
        Some(other) => return Err(arguments.mistyped(vm, 1, other)),
        None => Some(1),
    };
    let is_signed = protocol::truth(vm, signed.unwrap_or(&Value::None))?;
    let Some(is_big) = is_big else { return fail(ValueError, "byteorder must be either 'little' or 'big'") };
    Ok([is_big == 1, is_signed])
}

fn to_bytes(vm: &mut Machine, own: &Value, arguments: &Arguments) -> Outcome<Owned> {
    let ([length, order, signed], numbers) = (bind(vm, arguments, "length")?, &vm.profile.numbers);
    let length = whole(vm, length.unwrap_or(&Value::Int(1)))?.small().ok_or_else(|| arguments.refused())?;
    if length < 0 && numbers.checks_length_first {
        return fail(ValueError, "length cannot be negative");
    }
    let ([is_big, is_signed], integer) = (layout(vm, arguments, order, signed)?, Integer::own(vm, own));
    if length < 0 {
        return fail(ValueError, "length argument must be non-negative");
    }
    let length = length.try_into().unwrap_or(usize::MAX);
    vm.afford(length)?;
    let mut bytes = match integer.small() {
        _ if integer.is_negative() && !is_signed => {
            return fail(OverflowError, "can't convert negative int to unsigned");
        }
        Some(0) => Vec::new(),
        Some(-1) if numbers.fits_minus_one_in_nothing => Vec::new(),
        _ if is_signed => integer.value.to_signed_bytes_le(),
        _ => integer.value.magnitude().to_bytes_le(),
    };
    if bytes.len() > length {
        return fail(OverflowError, "int too big to convert");
    }
    bytes.resize(length, if integer.is_negative() { 0xFF } else { 0 });
    if is_big {
        bytes.reverse();
    }
    let make = if vm.profile.public_bytes_writer { Bytes::from_slice } else { Bytes::fresh };
    vm.untraced("to_bytes()", |vm| make(vm, &bytes).map(Owned::bytes))
}

fn from_bytes(vm: &mut Machine, arguments: &Arguments) -> Outcome<BigInt> {
    let [Some(source), order, signed] = bind(vm, arguments, "bytes")? else { return Err(arguments.refused()) };
    let [is_big, is_signed] = layout(vm, arguments, order, signed)?;
    let mut bytes = match text::bytes_like(vm, source) {
        Some(bytes) => bytes.to_vec(),
        None => bytes_of(vm, source)?,
    };
    vm.spend(bytes.len())?;
    if is_big {
        bytes.reverse();
    }
    let value =
        if is_signed { BigInt::from_signed_bytes_le(&bytes) } else { BigInt::from_bytes_le(Sign::Plus, &bytes) };
    integer::afford(value.bits()).map(|()| value)
}

/// `bytes(source)`, but not of a count.
fn bytes_of(vm: &mut Machine, source: &Value) -> Outcome<Vec<u8>> {
    if let Some(bytes) = crate::library::formatting::own_bytes(vm, source)? {
        return Ok(bytes);
    } else if source.object().is_some() || !protocol::is_iterable(vm, source) {
        return fail(TypeError, &format!("cannot convert '{}' object to bytes", vm.class_of(source)));
    }
    let mut bytes = Vec::new();
    protocol::each(vm, source, &mut |vm, item| {
        let Ok(byte) = vm.using(item, whole)?.clamped().try_into() else {
            return fail(ValueError, "bytes must be in range(0, 256)");
        };
        bytes.push(byte);
        Ok(())
    })?;
    Ok(bytes)
}
