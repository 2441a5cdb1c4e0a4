//! Which strings can be used together. Given both a `str` and a `unicode`, Python 2 works on `unicode`.

use super::kind::Kind;
use crate::codecs::python2::coercion;
use crate::heap::{Addr, Machine, Outcome, Stop};
use crate::library::protocol;
use crate::trace::choices::ImplicitCause;
use crate::value::{Arguments, Value};

pub(super) fn wrong_type(vm: &mut Machine, value: &Value, message: &str) -> Box<Stop> {
    vm.skip_temporaries();
    protocol::lacking(value, message)
}

/// Whether a method of `whole` takes `other` where it wants a string.
pub(super) fn suits(vm: &Machine, whole: &Value, other: &Value) -> bool {
    match (Kind::own(whole), Kind::of(other)) {
        (Kind::Text, Some(Kind::Text)) | (Kind::Bytes | Kind::Array, Some(Kind::Bytes | Kind::Array)) => true,
        (Kind::Text, Some(Kind::Bytes)) | (Kind::Bytes, Some(Kind::Text)) => vm.profile.coerces_text,
        _ => false,
    }
}

/// What the C function that reads a string of that kind says of anything else.
pub(super) fn not_a_string(vm: &mut Machine, wanted: Kind, value: &Value) -> Box<Stop> {
    let class = vm.class_of(value);
    let message = match (wanted, vm.profile.coerces_text) {
        (Kind::Text, false) => format!("must be str, not {class}"),
        (_, false) => format!("a bytes-like object is required, not '{class}'"),
        (Kind::Text, true) if Kind::of(value) == Some(Kind::Array) => "decoding bytearray is not supported".to_owned(),
        (Kind::Text, true) => format!("coercing to Unicode: need string or buffer, {class} found"),
        (Kind::Bytes, true) => "expected a string or other character buffer object".to_owned(),
        (Kind::Array, true) => format!("Type {class} doesn't support the buffer API"),
    };
    wrong_type(vm, value, &message)
}

/// Checks an argument that must be a string. The commonest mistake of all needs no table.
pub(super) fn check(
    vm: &mut Machine,
    whole: &Value,
    arguments: &Arguments,
    parameter: usize,
    value: &Value,
) -> Outcome<()> {
    match Kind::own(whole) {
        _ if suits(vm, whole, value) => Ok(()),
        Kind::Bytes => Err(not_a_string(vm, Kind::Bytes, value)),
        _ => Err(arguments.mistyped(vm, parameter, value)),
    }
}

/// Gives `body` strings that suit each other, once they are all text or all bytes.
pub(super) fn with_one_type<T>(
    vm: &mut Machine,
    strings: &[Value],
    cause: ImplicitCause,
    body: &mut dyn FnMut(&mut Machine, &[Value]) -> Outcome<T>,
) -> Outcome<T> {
    let objects: Vec<Addr> = strings.iter().filter_map(Value::object).collect();
    if !coercion::are_mixed(vm, &objects) {
        return body(vm, strings);
    } else if let Some(other) = strings.iter().find(|string| string.object().is_none()) {
        return Err(not_a_string(vm, Kind::Text, other));
    }
    coercion::with_unicode(vm, &objects, cause, &mut |vm, texts| {
        let texts: Vec<Value> = texts.iter().map(|text| Value::of(vm, *text)).collect();
        body(vm, &texts)
    })
}

/// The same for a method's object and its first argument, which is checked.
pub(super) fn with_operand<T>(
    vm: &mut Machine,
    whole: &Value,
    arguments: &Arguments,
    operand: &Value,
    body: &dyn Fn(&mut Machine, &Value, &Value) -> Outcome<T>,
) -> Outcome<T> {
    check(vm, whole, arguments, 0, operand)?;
    with_one_type(vm, &[*whole, *operand], ImplicitCause::Method, &mut |vm, pair| body(vm, &pair[0], &pair[1]))
}

impl<'a> Arguments<'a> {
    /// For a method whose parameters have names only in Python 3.
    pub(super) fn bind_if_named<const N: usize>(
        &self,
        vm: &Machine,
        names: [&str; N],
    ) -> Outcome<[Option<&'a Value>; N]> {
        if vm.profile.strings.names_parameters { self.bind(names) } else { self.by_position() }
    }
}
