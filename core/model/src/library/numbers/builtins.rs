//! The builtins that make numbers, and those that work on them.

use num_traits::Signed;

use super::conversion::{ask, whole};
use super::{Integer, arithmetic, as_float, as_int, exact, fail, float, float_text, integer, is_number, parsing, real};
use crate::heap::ExceptionClass::{OverflowError, TypeError, ValueError};
use crate::heap::{Machine, Outcome};
use crate::library::{operators, protocol};
use crate::syntax::tree::Operator;
use crate::target::{ALL, PYTHON2, PYTHON3};
use crate::value::table::{Rows, function};
use crate::value::{Arguments, Builtin, Owned, Value};

pub(in crate::library) static FUNCTIONS: Rows<Builtin> = &[
    function("abs", ALL, abs),
    function("divmod", ALL, divmod),
    function("pow", ALL, pow),
    function("round", PYTHON3, round),
    function("round", PYTHON2, old_round),
    function("bin", ALL, |vm, arguments| in_base(vm, arguments, "bin()", 2, "0b")),
    function("oct", PYTHON3, |vm, arguments| in_base(vm, arguments, "oct()", 8, "0o")),
    function("hex", PYTHON3, |vm, arguments| in_base(vm, arguments, "hex()", 16, "0x")),
    function("oct", PYTHON2, |vm, arguments| old_in_base(vm, arguments, "oct()", 8, "0")),
    function("hex", PYTHON2, |vm, arguments| old_in_base(vm, arguments, "hex()", 16, "0x")),
];

/// The name of a constructor's first parameter. Only Python 2's has one.
fn first_parameter(vm: &Machine) -> &'static str {
    if vm.profile.numbers.has_long { "x" } else { "" }
}

pub(super) fn new_int(vm: &mut Machine, arguments: &Arguments) -> Outcome<Owned> {
    let integer = any_integer(vm, arguments, false)?;
    vm.untraced("int()", |vm| Integer::new(integer.value).make(vm))
}

pub(super) fn new_long(vm: &mut Machine, arguments: &Arguments) -> Outcome<Owned> {
    let integer = any_integer(vm, arguments, true)?;
    vm.untraced("long()", |vm| Integer { is_long: true, ..integer }.make(vm))
}

fn any_integer(vm: &mut Machine, arguments: &Arguments, is_long: bool) -> Outcome<Integer> {
    let (numbers, name) = (&vm.profile.numbers, if is_long { "long" } else { "int" });
    let value = match arguments.bind([first_parameter(vm), "base"])? {
        [None, None] => return Ok(Integer::new(0)),
        [None, Some(_)] => return fail(TypeError, &format!("{name}() missing string argument")),
        [Some(value), Some(base)] => return in_given_base(vm, arguments, value, base, is_long),
        [Some(value), None] => value,
    };
    let is_object = matches!(value, Value::Object(..)) && !is_number(value);
    if let Some(text) = parsing::plain(vm, value)? {
        parsing::integer(vm, value, &text, 10, is_long)
    } else if is_object && is_long {
        Err(arguments.refused())
    } else if let Some(integer) = as_int(vm, value)? {
        Ok(integer)
    } else if let Some(answer) = ask(vm, value, "__trunc__", &[])? {
        vm.using(answer, |_, _| Err(arguments.refused()))
    } else {
        let (strings, number) = (if numbers.has_long { "" } else { ", a bytes-like object" }, numbers.real_number);
        fail(
            TypeError,
            &format!("{name}() argument must be a string{strings} or {number}, not '{}'", vm.class_of(value)),
        )
    }
}

fn in_given_base(
    vm: &mut Machine,
    arguments: &Arguments,
    value: &Value,
    base: &Value,
    is_long: bool,
) -> Outcome<Integer> {
    let (is_old, name) = (vm.profile.numbers.has_long, if is_long { "long" } else { "int" });
    if is_old && base.int().is_none_or(|base| i8::try_from(base).is_err()) {
        return Err(arguments.refused());
    }
    let base = whole(vm, base)?.clamped();
    let text = if is_old && value.object().is_none() { None } else { parsing::plain(vm, value)? };
    match (text, base) {
        (Some(text), 0 | 2..=36) => parsing::integer(vm, value, &text, base as u32, is_long),
        (None, _) if is_old || matches!(base, 0 | 2..=36) => {
            fail(TypeError, &format!("{name}() can't convert non-string with explicit base"))
        }
        _ if is_long => fail(ValueError, "long() arg 2 must be >= 2 and <= 36"),
        _ => fail(ValueError, &format!("int() base must be >= 2 and <= 36{}", if is_old { "" } else { ", or 0" })),
    }
}

pub(super) fn new_float(vm: &mut Machine, arguments: &Arguments) -> Outcome<Owned> {
    let [value] = arguments.bind([first_parameter(vm)])?;
    let (value, numbers) = (value.unwrap_or(&Value::Int(0)), &vm.profile.numbers);
    let float = match parsing::plain(vm, value)? {
        Some(text) => parsing::float(vm, value, &text)?,
        None if let Some(float) = as_float(vm, value)? => float,
        None => {
            let given = if numbers.has_long { String::new() } else { format!(", not '{}'", vm.class_of(value)) };
            return fail(TypeError, &format!("float() argument must be a string or {}{given}", numbers.real_number));
        }
    };
    vm.computed("float()", Owned::float(float))
}

pub(super) fn new_bool(vm: &mut Machine, arguments: &Arguments) -> Outcome<Owned> {
    let [value] = arguments.bind([first_parameter(vm)])?;
    let truth = protocol::truth(vm, value.unwrap_or(&Value::None))?;
    vm.computed("bool()", Owned::bool(truth))
}

pub(super) fn abs(vm: &mut Machine, arguments: &Arguments) -> Outcome<Owned> {
    let [value] = arguments.unnamed()? else { return Err(arguments.refused()) };
    let size = match (value, Integer::of(vm, value)) {
        (Value::Float(float), _) => Owned::float(float.abs()),
        (_, Some(integer)) => Integer { value: integer.value.abs(), ..integer }.make(vm)?,
        _ if let Some(answer) = ask(vm, value, "__abs__", &[])? => answer,
        _ => return fail(TypeError, &format!("bad operand type for abs(): '{}'", vm.class_of(value))),
    };
    vm.computed("abs()", size)
}

fn divmod(vm: &mut Machine, arguments: &Arguments) -> Outcome<Owned> {
    let [top, bottom] = arguments.unnamed()? else { return Err(arguments.refused()) };
    let numbers = &vm.profile.numbers;
    let pair = if let Some((top, bottom)) = Integer::of(vm, top).zip(Integer::of(vm, bottom)) {
        let (quotient, remainder) = arithmetic::divide(vm, &top, &bottom, numbers.integer_quotient)?;
        vec![quotient.make(vm)?, remainder.make(vm)?]
    } else if is_number(top) && is_number(bottom) {
        let (quotient, remainder) = float::divide(real(vm, top)?, real(vm, bottom)?, numbers.float_divmod)?;
        vec![Owned::float(quotient), Owned::float(remainder)]
    } else {
        for (own, name, other) in [(top, "__divmod__", bottom), (bottom, "__rdivmod__", top)] {
            match ask(vm, own, name, &[*other])? {
                Some(answer) if !matches!(*answer, Value::NotImplemented) => return vm.computed("divmod()", answer),
                _ => {}
            }
        }
        let [top, bottom] = [top, bottom].map(|side| vm.class_of(side));
        return fail(TypeError, &format!("unsupported operand type(s) for divmod(): '{top}' and '{bottom}'"));
    };
    vm.untraced("divmod()", |vm| Owned::tuple(vm, pair))
}

fn pow(vm: &mut Machine, arguments: &Arguments) -> Outcome<Owned> {
    let result = match arguments.bind(if vm.profile.numbers.has_long { [""; 3] } else { ["base", "exp", "mod"] })? {
        [Some(base), Some(exponent), None | Some(Value::None)] => {
            operators::apply(vm, Operator::Power, &[*base, *exponent])?
        }
        [Some(base), Some(exponent), Some(modulus)] if [base, exponent, modulus].into_iter().all(is_number) => {
            // Python 2 looks at the exponent first.
            if vm.profile.numbers.has_long && matches!(modulus, Value::Float(_)) {
                return Err(arguments.refused());
            }
            let [Some(base), Some(exponent), Some(modulus)] =
                [base, exponent, modulus].map(|each| Integer::of(vm, each))
            else {
                return fail(TypeError, "pow() 3rd argument not allowed unless all arguments are integers");
            };
            arithmetic::modular_power(vm, &[base, exponent, modulus])?.make(vm)?
        }
        _ => return Err(arguments.refused()),
    };
    vm.computed("pow()", result)
}

fn round_float(vm: &mut Machine, float: f64, places: i64, ties_away: bool) -> Outcome<Owned> {
    vm.spend(float_text::cost(float, places.unsigned_abs().min(400) as usize))?;
    match exact::round(float, places, ties_away) {
        rounded if rounded.is_finite() || !float.is_finite() => Ok(Owned::float(rounded)),
        _ => fail(OverflowError, "rounded value too large to represent"),
    }
}

fn round(vm: &mut Machine, arguments: &Arguments) -> Outcome<Owned> {
    let [Some(value), places] = arguments.bind(["number", "ndigits"])? else { return Err(arguments.refused()) };
    let places = places.copied().filter(|places| !matches!(places, Value::None));
    let rounded = match (*value, &places) {
        (Value::Float(float), None) => Integer::truncated(float.round_ties_even())?.make(vm)?,
        (Value::Float(float), Some(places)) => {
            whole(vm, places).and_then(|places| round_float(vm, float, places.clamped(), false))?
        }
        _ if let Some(Integer { value, .. }) = Integer::of(vm, value) => {
            let places = whole(vm, &places.unwrap_or(Value::Int(0)))?.clamped();
            let unit = arithmetic::power(vm, &10.into(), &Integer::new(places.min(0).unsigned_abs()))?;
            integer::spend_on_product(vm, value.bits(), unit.bits())?;
            Integer::new(exact::rounded_quotient(&value, &unit, false) * unit).make(vm)?
        }
        _ if let Some(answer) = ask(vm, value, "__round__", places.as_slice())? => answer,
        _ => return fail(TypeError, &format!("type {} doesn't define __round__ method", vm.class_of(value))),
    };
    vm.computed("round()", rounded)
}

fn old_round(vm: &mut Machine, arguments: &Arguments) -> Outcome<Owned> {
    let [Some(value), places] = arguments.bind(["number", "ndigits"])? else { return Err(arguments.refused()) };
    let (float, places) = (real(vm, value)?, whole(vm, places.unwrap_or(&Value::Int(0)))?);
    let rounded = round_float(vm, float, places.clamped(), true)?;
    vm.computed("round()", rounded)
}

fn in_base(vm: &mut Machine, arguments: &Arguments, what: &'static str, base: u32, prefix: &str) -> Outcome<Owned> {
    let [value] = arguments.unnamed()? else { return Err(arguments.refused()) };
    let text = whole(vm, value)?.spell(vm, base, prefix)?;
    vm.untraced(what, |vm| Owned::from_text(vm, &text))
}

/// Spells an integer as its literal.
fn old_in_base(vm: &mut Machine, arguments: &Arguments, what: &'static str, base: u32, prefix: &str) -> Outcome<Owned> {
    let text = match arguments.unnamed()? {
        [value] if let Some(integer) = Integer::of(vm, value) => {
            let prefix = if base == 8 && integer.small() == Some(0) { "" } else { prefix };
            integer.spell(vm, base, prefix)? + if integer.is_long { "L" } else { "" }
        }
        [value] if !matches!(value, Value::Object(..)) => {
            return fail(TypeError, &format!("{what} argument can't be converted to {}", arguments.name));
        }
        _ => return Err(arguments.refused()),
    };
    vm.untraced(what, |vm| Owned::from_text(vm, &text))
}
