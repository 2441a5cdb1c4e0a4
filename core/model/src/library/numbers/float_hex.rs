//! Floats in hexadecimal: `float.hex` and `float.fromhex`.

use num_bigint::BigInt;

use super::exact;
use super::float_text::{self, Style};
use crate::heap::{ExceptionClass, Outcome, error};

pub(super) fn spell(value: f64) -> String {
    let sign = if value.is_sign_negative() { "-" } else { "" };
    match exact::parts(value) {
        _ if !value.is_finite() => Style::REPR.signed(value),
        (0, _) => format!("{sign}0x0.0p+0"),
        (bits, exponent) => format!("{sign}0x{}.{:013x}p{:+}", bits >> 52, bits % (1 << 52), exponent + 52),
    }
}

fn unsigned(text: &str) -> (f64, &str) {
    (if text.starts_with('-') { -1.0 } else { 1.0 }, text.strip_prefix(['+', '-']).unwrap_or(text))
}

/// `text` has no spaces around it.
pub(super) fn parse(text: &str) -> Outcome<f64> {
    let text = text.to_ascii_lowercase();
    let (sign, rest) = unsigned(&text);
    if rest.starts_with(['i', 'n'])
        && let Some(value) = float_text::parse(&text)
    {
        return Ok(value);
    }
    match parse_size(rest.strip_prefix("0x").unwrap_or(rest)) {
        Some(size) if size.is_finite() => Ok(size * sign),
        Some(_) => Err(error(ExceptionClass::OverflowError, "hexadecimal value too large to represent as a float")),
        None => Err(error(ExceptionClass::ValueError, "invalid hexadecimal floating-point string")),
    }
}

fn parse_size(text: &str) -> Option<f64> {
    let (digits, exponent) = text.split_once('p').unwrap_or((text, "0"));
    let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
    let (digits, (sign, exponent)) = ([whole, fraction].concat(), unsigned(exponent));
    if !digits.bytes().all(|digit| digit.is_ascii_hexdigit()) || !exponent.bytes().all(|digit| digit.is_ascii_digit()) {
        return None;
    }
    let exponent = (float_text::parse(exponent)?.min(1e15) * sign) as i64;
    Some(exact::nearest(&BigInt::parse_bytes(digits.as_bytes(), 16)?, exponent - 4 * fraction.len() as i64))
}
