//! `format(value, spec)`, for each kind of value. Models `Python/formatter_unicode.c`.

use super::cursor::units_of;
use super::output::with_temporary;
use super::spec::Spec;
use super::{invalid, layout};
use crate::heap::{ExceptionClass, Machine, Outcome, error};
use crate::library::numbers::float_text::{self, Style};
use crate::library::numbers::{self, Integer};
use crate::library::protocol;
use crate::objects::string::MAX_UNICODE;
use crate::value::{Owned, Value};

/// How a number's text reaches the writer: straight, or after this much of it has been made a string.
pub(super) enum Route {
    /// In this base.
    Integer(u32),
    Float,
    AfterInteger(u32, Vec<u32>),
    AfterFloat(Vec<u32>),
    AfterCharacter(u32),
}

type Routed = (Vec<u32>, Route);

/// What an object's own `__format__` gives, if it has one.
pub(super) fn own_format(vm: &mut Machine, value: &Value, spec: &[u32], is_bytes: bool) -> Outcome<Option<Owned>> {
    match value {
        Value::Object(..) => {
            with_temporary(vm, is_bytes, spec, |vm, spec| protocol::special(vm, value, "__format__", &[*spec]))
        }
        _ => Ok(None),
    }
}

/// `None` if the specification leaves the text as it is.
pub(super) fn text(vm: &mut Machine, units: &[u32], spec: &[u32], class: &str) -> Outcome<Option<Vec<u32>>> {
    let spec = Spec::parse(vm, spec, class, b's')?;
    spec.code_among(vm.profile, "s", class)?;
    let unsuited = match spec.sign {
        Some(b' ') if !vm.profile.formats.has_old_fields => "Space",
        Some(_) => "Sign",
        None if spec.coerces_zero => "Negative zero coercion (z)",
        None if spec.is_alternate => "Alternate form (#)",
        None if spec.padding.align == b'=' => "'=' alignment",
        None => return spec.padding.fit(vm, units, spec.precision),
    };
    invalid(&format!("{unsuited} not allowed in string format specifier"))
}

pub(super) fn number(vm: &mut Machine, value: &Value, written: &[u32]) -> Outcome<Routed> {
    let (class, whole) = (vm.class_of(value), Integer::of(vm, value));
    let spec = Spec::parse(vm, written, class, if whole.is_some() { b'd' } else { 0 })?;
    let code = spec.code_among(vm.profile, if whole.is_some() { "bcdoxXneEfFgG%" } else { "\0neEfFgG%" }, class)?;
    match whole {
        Some(whole) if b"bcdoxXn".contains(&code) => integer(vm, &whole, matches!(value, Value::Bool(_)), &spec, code),
        _ => numbers::real(vm, value).and_then(|value| float(vm, value, &spec, code)),
    }
}

fn integer(vm: &mut Machine, value: &Integer, is_bool: bool, spec: &Spec, code: u8) -> Outcome<Routed> {
    if spec.precision.is_some() {
        return invalid("Precision not allowed in integer format specifier");
    } else if spec.coerces_zero {
        return invalid("Negative zero coercion (z) not allowed in integer format specifier");
    } else if code == b'c' {
        return character(vm, value, spec);
    }
    let (base, prefix) = layout::base(code);
    let head = [layout::sign(value.is_negative(), spec.sign), if spec.is_alternate { prefix } else { "" }].concat();
    let digits = value.digits(vm, base)?;
    let route = if spec.is_bare() && code != b'X' && !is_bool {
        Route::Integer(base)
    } else {
        let minus = layout::sign(value.is_negative(), None);
        Route::AfterInteger(base, units_of(&[minus, &prefix.to_ascii_lowercase(), &digits].concat()))
    };
    let digits = if code == b'X' { digits.to_ascii_uppercase() } else { digits };
    lay_out(vm, spec, &head, &digits, if base == 10 { 3 } else { 4 }, &[]).map(|units| (units, route))
}

fn character(vm: &mut Machine, value: &Integer, spec: &Spec) -> Outcome<Routed> {
    let is_old = vm.profile.formats.has_old_fields;
    let end = if is_old { 0x100 } else { i64::from(MAX_UNICODE) + 1 };
    match value.small() {
        _ if spec.sign.is_some() => invalid("Sign not allowed with integer format specifier 'c'"),
        _ if spec.is_alternate && !is_old => {
            invalid("Alternate form (#) not allowed with integer format specifier 'c'")
        }
        Some(ch @ 0..) if ch < end => {
            Ok((spec.padding.around(vm, "", &[ch as u32])?, Route::AfterCharacter(ch as u32)))
        }
        Some(_) => Err(error(ExceptionClass::OverflowError, &format!("%c arg not in range({end:#x})"))),
        None => Err(error(ExceptionClass::OverflowError, "Python int too large to convert to C long")),
    }
}

fn float(vm: &mut Machine, value: f64, spec: &Spec, code: u8) -> Outcome<Routed> {
    if spec.precision > Some(i32::MAX as u64) {
        return invalid("precision too big");
    } else if spec.is_alternate && vm.profile.formats.has_old_fields {
        return invalid("Alternate form (#) not allowed in float format specifier");
    }
    let (precision, is_alternate) = (layout::count(spec.precision.unwrap_or(6)), spec.is_alternate);
    let style = |code, shows_float| Style { code, precision, is_alternate, shows_float };
    let (style, value, suffix) = match code {
        0 if spec.precision.is_none() => (Style { is_alternate, ..Style::of_str(vm.profile) }, value, ""),
        0 => (style(b'g', true), value, ""),
        b'n' => (style(b'g', false), value, ""),
        b'%' => (style(b'f', false), value * 100.0, "%"),
        _ => (style(code, false), value, ""),
    };
    let text = layout::float(vm, style, value)? + suffix;
    let is_zero = value.is_finite() && !text.contains(|ch| ('1'..='9').contains(&ch));
    let is_negative = float_text::is_negative(value) && !(spec.coerces_zero && is_zero);
    let route = match spec.is_bare() {
        true => Route::Float,
        false => Route::AfterFloat(units_of(&[layout::sign(is_negative, None), &text].concat())),
    };
    let (whole, rest) = leading_digits(&text);
    let rest = match rest.strip_prefix('.').map(leading_digits) {
        Some((fraction, rest)) => {
            [units_of("."), layout::grouped(fraction.bytes(), spec.fraction_grouping, 3, 0), units_of(rest)].concat()
        }
        None => units_of(rest),
    };
    lay_out(vm, spec, layout::sign(is_negative, spec.sign), whole, 3, &rest).map(|units| (units, route))
}

fn leading_digits(text: &str) -> (&str, &str) {
    text.split_at(text.bytes().take_while(u8::is_ascii_digit).count())
}

/// Zeros that pad a number are grouped along with its `digits`.
fn lay_out(vm: &mut Machine, spec: &Spec, head: &str, digits: &str, group: usize, rest: &[u32]) -> Outcome<Vec<u32>> {
    let padding = spec.padding;
    let has_zeros = padding.fill == '0'.into() && padding.align == b'=' && !digits.is_empty();
    let width = if has_zeros { padding.width.saturating_sub(head.len() + rest.len()) } else { 0 };
    vm.afford(width)?;
    let mut body = layout::grouped(digits.bytes().rev(), spec.grouping, group, width);
    body.reverse();
    body.extend(rest);
    padding.around(vm, head, &body)
}
