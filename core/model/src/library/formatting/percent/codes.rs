//! What each code of `%` makes of its value.

use super::directive::Directive;
use super::operands::Operands;
use super::writing::{self, Digits};
use crate::Reason;
use crate::heap::ExceptionClass::{self, OverflowError, TypeError};
use crate::heap::{Machine, Outcome, error, refusal};
use crate::library::formatting::output::{Output, with_text};
use crate::library::formatting::{layout, mistyped, own_bytes, python2, rendering, units};
use crate::library::numbers::float_text::{self, Style};
use crate::library::numbers::{self, Integer};
use crate::library::{classes, reprs, text};
use crate::objects::string::MAX_UNICODE;
use crate::trace::choices::ImplicitCause;
use crate::value::Value;

/// Python 2 prints an `int` into a buffer that has room for so many digits.
const OLD_MOST_DIGITS: u64 = 116;

pub(super) fn write(
    vm: &mut Machine,
    out: &mut Output,
    directive: &Directive,
    value: &Value,
    operands: &Operands,
) -> Outcome<()> {
    let (is_old, is_bytes) = (vm.profile.formats.has_old_percent, operands.is_bytes);
    let text = match u8::try_from(directive.code).unwrap_or(0) {
        code @ (b'd' | b'i' | b'u' | b'o' | b'x' | b'X') => return integer(vm, out, directive, code, value, operands),
        code @ (b'e' | b'E' | b'f' | b'F' | b'g' | b'G') => return float(vm, out, directive, code, value, operands),
        b'c' => {
            let ch = if is_old { old_character(vm, value, is_bytes) } else { character(vm, value, operands) }?;
            return match out.writer() {
                Some(writer) => writing::character(vm, writer, directive, ch),
                None => directive.text(vm, vec![ch], None).and_then(|text| out.write(vm, &text)),
            };
        }
        b'%' if is_old => return Err(refusal(Reason::Arguments, "%")),
        b's' if is_old => python2::text_as(vm, value, is_bytes, ImplicitCause::Percent)?,
        b'r' if is_old && is_bytes => reprs::converted(vm, value, 'r')?,
        b'r' if is_old => reprs::converted(vm, value, 'r')
            .and_then(|text| python2::carried_over(vm, text, true, ImplicitCause::Percent))?,
        _ if is_old => return directive.unknown(vm, is_bytes),
        b's' | b'b' if is_bytes => bytes(vm, value, operands)?,
        b'r' | b'a' if let Output::Bytes(_) = out => {
            let spelled = rendering::convert(vm, value, 'a')?;
            return with_text(vm, spelled, |vm, spelled| {
                let text = spelled.chars(vm).collect();
                directive.text(vm, text, directive.precision).and_then(|text| out.write(vm, &text))
            });
        }
        b'r' | b'a' if is_bytes => reprs::converted(vm, value, 'a')?,
        code @ (b's' | b'r' | b'a') if let Some(writer) = out.writer() => {
            return writing::text(vm, writer, directive, code, value);
        }
        _ => return directive.unknown(vm, is_bytes),
    };
    directive.text(vm, text, directive.precision).and_then(|text| out.write(vm, &text))
}

fn bytes(vm: &mut Machine, value: &Value, operands: &Operands) -> Outcome<Vec<u32>> {
    let wanted = "%b requires a bytes-like object, or an object that implements __bytes__";
    let bytes = match text::bytes_like(vm, value).map(<[u8]>::to_vec) {
        Some(bytes) => bytes,
        None if let Some(bytes) = own_bytes(vm, value)? => bytes,
        None => return operands.wrong_type(vm, value, &format!("{wanted}, not '{}'", vm.class_of(value)), wanted),
    };
    vm.spend(bytes.len()).map(|()| bytes.into_iter().map(u32::from).collect())
}

fn whole(vm: &mut Machine, code: u8, value: &Value, operands: &Operands) -> Outcome<Integer> {
    let (formats, is_decimal) = (&vm.profile.formats, layout::base(code).0 == 10);
    let takes_float = is_decimal || formats.has_old_percent;
    let number = if takes_float { numbers::as_int(vm, value) } else { numbers::as_index(vm, value) };
    if let Some(Some(number)) =
        vm.catching(if formats.has_old_percent { ExceptionClass::Exception } else { TypeError }, number)?
    {
        return Ok(number);
    }
    let is_renamed = code == b'i' && formats.renames_code_i && (operands.is_bytes || formats.has_old_percent);
    let (code, wanted) = (
        if is_renamed { 'd' } else { code.into() },
        if takes_float { vm.profile.numbers.real_number } else { "an integer" },
    );
    let older = format!("%{code} format: {wanted} is required, not {}", vm.class_of(value));
    operands.wrong_type(vm, value, &older, &format!("%{code} requires {wanted}"))
}

fn integer(
    vm: &mut Machine,
    out: &mut Output,
    directive: &Directive,
    code: u8,
    value: &Value,
    operands: &Operands,
) -> Outcome<()> {
    let (number, (base, prefix)) = (whole(vm, code, value, operands)?, layout::base(code));
    let (is_old, least) = (vm.profile.formats.has_old_percent, directive.precision.unwrap_or(1));
    let uses_printf = is_old && !number.is_long && number.small().is_some();
    if uses_printf && least > OLD_MOST_DIGITS {
        return Err(error(OverflowError, "formatted integer is too long (precision too large?)"));
    } else if least > i32::MAX as u64 - 3 && !is_old {
        return Err(error(OverflowError, "precision too large"));
    }
    let own = number.digits(vm, base)?;
    let mut digits = own.clone();
    let marks_with_zero = is_old && base == 8 && directive.is_alternate;
    if marks_with_zero && digits != "0" {
        digits.insert(0, '0');
    } else if uses_printf && least == 0 && digits == "0" && !marks_with_zero {
        digits.clear();
    } else if code == b'X' {
        digits.make_ascii_uppercase();
    }
    vm.afford(layout::count(least))?;
    let digits = "0".repeat(layout::count(least).saturating_sub(digits.len())) + &digits;
    let prefix = if directive.is_alternate && !marks_with_zero { prefix } else { "" };
    let text = directive.number(vm, number.is_negative(), prefix, &digits)?;
    let (is_negative, is_plain) = (number.is_negative(), rendering::is_plain_integer(value));
    writing::integer(vm, out, directive, &Digits { code, is_negative, digits: &own, is_plain }, &text)
}

fn float(
    vm: &mut Machine,
    out: &mut Output,
    directive: &Directive,
    code: u8,
    value: &Value,
    operands: &Operands,
) -> Outcome<()> {
    let is_placed = vm.profile.formats.places_percent_errors;
    let number = if is_placed || operands.is_bytes {
        let number = numbers::as_float(vm, value);
        vm.catching(if is_placed { TypeError } else { ExceptionClass::Exception }, number)?.flatten()
    } else {
        Some(numbers::real(vm, value)?)
    };
    let Some(number) = number else {
        let older = format!("float argument required, not {}", vm.class_of(value));
        return operands.wrong_type(vm, value, &older, &format!("%{} requires a real number", char::from(code)));
    };
    let (precision, is_alternate) = (layout::count(directive.precision.unwrap_or(6)), directive.is_alternate);
    let size = layout::float(vm, Style { code, precision, is_alternate, shows_float: false }, number)?;
    let is_negative = float_text::is_negative(number);
    let text = directive.number(vm, is_negative, "", &size)?;
    writing::float(vm, out, directive, &[layout::sign(is_negative, None), &size].concat(), &text)
}

fn character(vm: &mut Machine, value: &Value, operands: &Operands) -> Outcome<u32> {
    let formats = &vm.profile.formats;
    let (end, range) = if operands.is_bytes { (0x100, "256") } else { (MAX_UNICODE + 1, "0x110000") };
    let given = match (value, text::bytes_like(vm, value).filter(|_| operands.is_bytes)) {
        (_, Some([byte])) => return Ok((*byte).into()),
        (_, Some(bytes)) => format!("a {} object of length {}", vm.class_of(value), bytes.len()),
        (Value::Str(text), _) if !operands.is_bytes => match text.len(vm) {
            1 => return Ok(text.char_at(vm, 0)),
            len => format!("a string of length {len}"),
        },
        // Before 3.10 an object's `__int__` may do, with a warning.
        (Value::Object(..), _) if !formats.knows_large_character && classes::is_instance(value) => {
            return Err(refusal(Reason::Arguments, "%c"));
        }
        _ => match index(vm, value, operands.is_bytes)? {
            Some(code) if let Some(ch) = u32::try_from(code.clamped()).ok().filter(|ch| *ch < end) => return Ok(ch),
            Some(code) if code.small().is_some() || formats.knows_large_character || operands.is_bytes => {
                let [older, newer] = ["arg", "argument"].map(|word| format!("%c {word} not in range({range})"));
                return operands.unsuited(vm, OverflowError, &older, &newer);
            }
            _ => classes::path_of(vm, value),
        },
    };
    let wanted = match formats.names_wrong_character {
        _ if operands.is_bytes => "an integer in range(256) or a single byte",
        _ if formats.places_percent_errors => "an integer or a unicode character",
        true => "an int or a unicode character",
        false => "int or char",
    };
    let message = if formats.names_wrong_character {
        format!("%c requires {wanted}, not {given}")
    } else {
        format!("%c requires {wanted}")
    };
    operands.unsuited(vm, TypeError, &message, &message)
}

/// `str` takes a `TypeError` from `__index__` as the lack of one.
fn index(vm: &mut Machine, value: &Value, is_bytes: bool) -> Outcome<Option<Integer>> {
    let code = numbers::as_index(vm, value);
    match vm.catching(TypeError, code)? {
        None if is_bytes => Err(refusal(Reason::Arguments, "%c")),
        code => Ok(code.flatten()),
    }
}

fn old_character(vm: &mut Machine, value: &Value, is_bytes: bool) -> Outcome<u32> {
    let overflow = |message: &str| Err(error(OverflowError, message));
    let code = match value {
        Value::Bytes(_) | Value::Str(_) if value.len(vm) != Some(1) => None,
        Value::Bytes(_) | Value::Str(_) => match (units(vm, value)?[0], value) {
            (0x80.., Value::Bytes(_)) if !is_bytes => {
                return python2::crossed(vm, value, ImplicitCause::Percent, |_, _| {
                    Err(refusal(Reason::Arguments, "%c"))
                });
            }
            (unit, _) => return Ok(unit),
        },
        Value::Float(_) if is_bytes => return mistyped("integer argument expected, got float"),
        _ => {
            let code = numbers::as_int(vm, value);
            match vm.catching(ExceptionClass::Exception, code)?.flatten() {
                None if is_bytes => return mistyped("an integer is required"),
                Some(code) if is_bytes && code.small().is_none() => {
                    return overflow("Python int too large to convert to C long");
                }
                code => code.and_then(|code| code.small()),
            }
        }
    };
    match code {
        None => mistyped("%c requires int or char"),
        Some(..0) if is_bytes => overflow("unsigned byte integer is less than minimum"),
        Some(0x100..) if is_bytes => overflow("unsigned byte integer is greater than maximum"),
        Some(code @ 0..) if code <= vm.profile.max_unicode().into() => Ok(code as u32),
        Some(_) => overflow(&format!("%c arg not in {}", vm.profile.range_of_build)),
    }
}
