//! Reading a number from a string, as `int`, `long` and `float` do.

use std::ops::Range;

use num_bigint::BigInt;

use super::integer::{afford, most_digits, spend_on_product, too_many_digits};
use super::{Integer, fail, float_text};
use crate::heap::ExceptionClass::{UnicodeEncodeError, ValueError};
use crate::heap::{Machine, Outcome, refusal};
use crate::library::{exceptions, reprs, text};
use crate::objects::Bytes;
use crate::target::unicode::{self, classes, properties};
use crate::value::{Owned, Value};
use crate::{Reason, limits};

/// How much of a bad string an error quotes.
const QUOTED: usize = 200;

pub(super) fn is_space(ch: char) -> bool {
    unicode::is_ascii_space(ch.into())
}

/// A string with its digits and spaces made ASCII, or the bytes as Latin-1. `None` for any other value.
pub(super) fn plain(vm: &mut Machine, value: &Value) -> Outcome<Option<String>> {
    let (profile, is_old) = (vm.profile, vm.profile.numbers.has_long);
    let is_space = classes::space_test(profile);
    let simplify = |ch: u32| match ch {
        _ if is_space(ch) && (is_old || ch > 0x7F) => Ok(' '),
        _ if let Some(digit) = properties::decimal(profile, ch)? => Ok(char::from(b'0' + digit)),
        1..=0xFF => Ok(char::from(ch as u8)),
        _ => Ok(char::REPLACEMENT_CHARACTER),
    };
    let plain: String = match value {
        Value::Str(text) => text.chars(vm).map(simplify).collect::<Outcome<_>>()?,
        _ if let Some(bytes) = text::bytes_like(vm, value) => bytes.iter().copied().map(char::from).collect(),
        _ => return Ok(None),
    };
    vm.spend(plain.len() * limits::LOOK_UP_COST)?;
    let is_stray = |ch: &char| *ch == char::REPLACEMENT_CHARACTER;
    match plain.chars().position(|ch| is_stray(&ch)).filter(|_| is_old) {
        Some(start) => unencodable(vm, value, start..start + plain.chars().skip(start).take_while(is_stray).count()),
        None => Ok(Some(plain)),
    }
}

/// Python 2 does that with a codec of sorts, which fails as codecs do.
fn unencodable<T>(vm: &mut Machine, text: &Value, at: Range<usize>) -> Outcome<T> {
    let (encoding, reason) = vm.silently(|vm| -> Outcome<_> {
        Ok((Owned::from_text(vm, "decimal")?, Owned::from_text(vm, "invalid decimal Unicode string")?))
    })?;
    let fields = vec![encoding, vm.share(text), Owned::number(at.start as i64), Owned::number(at.end as i64), reason];
    Err(exceptions::raise(vm, UnicodeEncodeError, fields))
}

fn repr(vm: &mut Machine, value: &Value) -> Outcome<String> {
    Ok(reprs::converted(vm, value, 'r')?.into_iter().filter_map(char::from_u32).collect())
}

fn repr_as_bytes(vm: &mut Machine, text: &str) -> Outcome<String> {
    let start: Vec<u8> = text.chars().take(QUOTED).map(|ch| ch as u8).collect();
    vm.silently(|vm| {
        let bytes = Owned::bytes(Bytes::from_slice(vm, &start)?);
        vm.using(bytes, repr)
    })
}

/// The parts of an integer's text.
struct Written<'a> {
    is_negative: bool,
    base: u32,
    /// With any underscores.
    digits: &'a str,
    /// What follows them.
    rest: &'a str,
    /// Its base is to be worked out, and it starts with a zero that is no prefix.
    is_bare_octal: bool,
}

impl<'a> Written<'a> {
    fn split(text: &'a str, base: u32, is_old: bool) -> Self {
        let text = text.trim_start_matches(is_space);
        let size = text.strip_prefix(['+', '-']).unwrap_or(text);
        let size = if is_old { size.trim_start_matches(is_space) } else { size };
        let marked = match size.as_bytes() {
            [b'0', b'x' | b'X', ..] => Some(16),
            [b'0', b'o' | b'O', ..] => Some(8),
            [b'0', b'b' | b'B', ..] => Some(2),
            _ => None,
        };
        let is_bare_octal = base == 0 && marked.is_none() && size.starts_with('0');
        let (base, size) = match marked.filter(|marked| base == 0 || base == *marked) {
            Some(base) => (base, size[2..].strip_prefix('_').filter(|_| !is_old).unwrap_or(&size[2..])),
            None if base == 0 => (if is_bare_octal && is_old { 8 } else { 10 }, size),
            None => (base, size),
        };
        let end = size.find(|ch: char| !ch.is_digit(base) && (is_old || ch != '_')).unwrap_or(size.len());
        Self { is_negative: text.starts_with('-'), base, digits: &size[..end], rest: &size[end..], is_bare_octal }
    }
}

/// `text` is what [`plain`] has made of `value`. A `base` of 0 is worked out from the prefix.
pub(super) fn integer(vm: &mut Machine, value: &Value, text: &str, base: u32, is_long: bool) -> Outcome<Integer> {
    let (numbers, name) = (&vm.profile.numbers, if is_long { "long" } else { "int" });
    let written = Written::split(text, base, numbers.has_long);
    let has_suffix = written.rest.starts_with(['l', 'L']);
    if numbers.has_long && (text.contains('\0') || (has_suffix && base == 0 && !is_long)) {
        return Err(refusal(Reason::Arguments, &format!("{name}()")));
    }
    let ends_well = written.rest[usize::from(has_suffix && is_long)..].chars().all(is_space);
    let has_digits = written.digits.split('_').all(|group| !group.is_empty());
    let (digits, is_binary) = (written.digits.replace('_', ""), written.base.is_power_of_two());
    if has_digits && (ends_well || !numbers.checks_syntax_before_length) && !is_binary && digits.len() > most_digits(vm)
    {
        return too_many_digits(vm, Some(digits.len()));
    }
    let significant = digits.trim_start_matches('0');
    if has_digits && ends_well && (numbers.has_long || !written.is_bare_octal || significant.is_empty()) {
        let bits = significant.len().saturating_sub(1) as u64 * u64::from(written.base.ilog2());
        afford(bits).and_then(|()| spend_on_product(vm, bits, if is_binary { 0 } else { 2 * bits }))?;
        let size = BigInt::parse_bytes(significant.as_bytes(), written.base).unwrap_or_default();
        return Ok(Integer { value: if written.is_negative { -size } else { size }, is_long });
    }
    let (base, mut quoted) = match value {
        _ if is_long => (written.base, repr_as_bytes(vm, text)?),
        _ if numbers.has_long => (base, repr_as_bytes(vm, text.trim_start_matches(is_space))?),
        Value::Str(_) => (base, repr(vm, value)?),
        _ => (base, repr_as_bytes(vm, text)?),
    };
    if !numbers.has_long {
        quoted = quoted.chars().take(QUOTED).collect();
    }
    fail(ValueError, &format!("invalid literal for {name}() with base {base}: {quoted}"))
}

/// `text` is what [`plain`] has made of `value`.
pub(super) fn float(vm: &mut Machine, value: &Value, text: &str) -> Outcome<f64> {
    let (numbers, trimmed) = (&vm.profile.numbers, text.trim_matches(is_space));
    let joined = if numbers.has_long { Some(trimmed.to_owned()) } else { float_text::without_underscores(trimmed) };
    if let Some(float) = joined.as_deref().and_then(float_text::parse) {
        return Ok(float);
    }
    let quoted = match numbers.has_long {
        // Python 2 quotes the bytes as they are.
        true if !text.is_ascii() || text.contains('\0') => return Err(refusal(Reason::Arguments, "float()")),
        true => text.trim_start_matches(is_space).chars().take(QUOTED).collect(),
        false if trimmed.is_empty() && !numbers.quotes_blank_float => "''".to_owned(),
        false => repr(vm, value)?,
    };
    match numbers.has_long && float_text::starts_with_float(trimmed) {
        true => fail(ValueError, &format!("invalid literal for float(): {quoted}")),
        false => fail(ValueError, &format!("could not convert string to float: {quoted}")),
    }
}
