//! How a directive's text reaches the writer: straight, or by way of a string of its own.
//!
//! Models `unicode_format_arg_output`, `mainformatlong`, `_PyUnicode_FormatLong` and `formatfloat`.

use super::bytes;
use super::directive::Directive;
use crate::heap::{Machine, Outcome, Shape};
use crate::library::formatting::cursor::units_of;
use crate::library::formatting::output::{
    Output, store, with_text, write_ascii, write_integer, write_laid_out, write_whole,
};
use crate::library::formatting::{layout, rendering, units};
use crate::library::reprs;
use crate::objects::writer::Writer;
use crate::objects::{Bytes, Str, numerals, units::from_ordinal};
use crate::trace::{Event, Function};
use crate::value::{Owned, Value};

/// Copies the whole of `text` if the directive leaves it as it is, and else what `lay_out` makes. Lets go of `text`.
fn output(
    vm: &mut Machine,
    writer: Writer,
    directive: &Directive,
    text: Str,
    lay_out: &dyn Fn(&mut Machine) -> Outcome<Vec<u32>>,
) -> Outcome<()> {
    with_text(vm, text, |vm, text| {
        vm.call(Function::FormatArgOutput, |vm| match directive.leaves_alone(text.len(vm)) {
            true => write_whole(vm, writer, text),
            false => lay_out(vm).and_then(|units| write_laid_out(vm, writer, &units)),
        })
    })
}

/// `%s`, `%r` and `%a`.
pub(super) fn text(vm: &mut Machine, writer: Writer, directive: &Directive, code: u8, value: &Value) -> Outcome<()> {
    if rendering::is_plain_integer(value) && directive.is_bare() {
        return reprs::converted(vm, value, 's').and_then(|digits| write_integer(vm, writer, 10, &digits));
    }
    let text = rendering::convert(vm, value, code.into())?;
    output(vm, writer, directive, text, &|vm| {
        units(vm, &Value::Str(text)).and_then(|text| directive.text(vm, text, directive.precision))
    })
}

pub(super) fn character(vm: &mut Machine, writer: Writer, directive: &Directive, ch: u32) -> Outcome<()> {
    if directive.is_bare() {
        return one(vm, writer, ch);
    }
    let text = from_ordinal(vm, ch)?;
    output(vm, writer, directive, text, &|vm| directive.text(vm, vec![ch], None))
}

/// Models `_PyUnicodeWriter_WriteCharInline`, for a character that is in no buffer.
pub(super) fn one(vm: &mut Machine, writer: Writer, ch: u32) -> Outcome<()> {
    vm.call(Function::WriterWriteChar, |vm| {
        let index = store(vm, writer, &[ch])?;
        vm.step(Event::StoreChar { ch, index });
        Ok(())
    })
}

/// `bare` is the number with its minus, and `padded` all that the directive makes of it.
pub(super) fn float(
    vm: &mut Machine,
    out: &mut Output,
    directive: &Directive,
    bare: &str,
    padded: &[u32],
) -> Outcome<()> {
    match (out, directive.is_bare() && directive.sign.is_none()) {
        (Output::Written(writer), true) => write_ascii(vm, *writer, padded),
        (Output::Written(writer), false) => {
            let text = numerals::from_ascii(vm, &units_of(bare))?;
            output(vm, *writer, directive, text, &|_| Ok(padded.to_vec()))
        }
        (Output::Bytes(writer), true) => bytes::number(vm, writer, padded),
        (Output::Bytes(writer), false) => {
            let text = vm.borrowing(Shape::CString, &[bare.as_bytes(), &[0]].concat(), |vm, start| {
                Bytes::copied(vm, start, bare.len())
            })?;
            vm.using(Owned::bytes(text), |vm, _| bytes::field(vm, writer, padded))
        }
        (out, _) => out.write(vm, padded),
    }
}

/// An integer, before any padding.
pub(super) struct Digits<'a> {
    pub code: u8,
    pub is_negative: bool,
    /// In small letters, and with no zeros before them.
    pub digits: &'a str,
    /// The value is an `int`, and not something that gave one.
    pub is_plain: bool,
}

pub(super) fn integer(
    vm: &mut Machine,
    out: &mut Output,
    directive: &Directive,
    number: &Digits,
    padded: &[u32],
) -> Outcome<()> {
    let spelled = |vm: &mut Machine| vm.call(Function::UnicodeFormatLong, |vm| spell(vm, directive, number));
    match (out, number.is_plain && directive.is_bare() && directive.sign.is_none() && number.code != b'X') {
        (Output::Written(writer), true) => write_integer(vm, *writer, layout::base(number.code).0, padded),
        (Output::Written(writer), false) => {
            spelled(vm).and_then(|text| output(vm, *writer, directive, text, &|_| Ok(padded.to_vec())))
        }
        (Output::Bytes(writer), true) => bytes::number(vm, writer, padded),
        (Output::Bytes(writer), false) => vm
            .call(Function::BytesFormatLong, spelled)
            .and_then(|text| with_text(vm, text, |vm, _| bytes::field(vm, writer, padded))),
        (out, _) => out.write(vm, padded),
    }
}

/// It starts from what `hex` or its kin would give, and edits that in place as far as it can.
fn spell(vm: &mut Machine, directive: &Directive, number: &Digits) -> Outcome<Str> {
    let (base, prefix) = layout::base(number.code.to_ascii_lowercase());
    let minus = layout::sign(number.is_negative, None);
    let first = numerals::of_integer(vm, base, &units_of(&[minus, prefix, number.digits].concat()))?;
    let (kept, skipped) = if directive.is_alternate { (prefix, 0) } else { ("", prefix.len()) };
    let zeros = layout::count(directive.precision.unwrap_or(0)).saturating_sub(number.digits.len());
    let text = [minus, kept, &"0".repeat(zeros), number.digits].concat();
    let text = if number.code == b'X' { text.to_ascii_uppercase() } else { text };
    first.write(vm, skipped, &units_of(if zeros == 0 { &text } else { minus }));
    if zeros == 0 {
        vm.step(Event::NumeralEdited { block: vm.id(first.0) });
        return match skipped {
            0 => Ok(first),
            _ => with_text(vm, first, |vm, _| numerals::from_ascii(vm, &units_of(&text))),
        };
    }
    let scratch = with_text(vm, first, |vm, _| {
        let scratch = Bytes::blank(vm, text.len())?;
        vm.write(scratch.data(vm), text.as_bytes());
        vm.step(Event::NumeralZeros { block: vm.id(scratch.0), count: zeros });
        Ok(scratch)
    })?;
    let result = numerals::from_ascii(vm, &units_of(&text));
    vm.decref(scratch.0);
    result
}
