//! One directive, after any key: `%[flags][width][.precision][length]code`.

use super::operands::{Operands, malformed};
use crate::Reason;
use crate::heap::ExceptionClass::OverflowError;
use crate::heap::{Machine, Outcome, refusal};
use crate::library::formatting::cursor::{Cursor, units_of};
use crate::library::formatting::invalid;
use crate::library::formatting::layout::{self, Padding};
use crate::library::numbers::Integer;
use crate::target::unicode::classes;

#[derive(Default)]
pub(super) struct Directive {
    is_left: bool,
    has_zero: bool,
    pub sign: Option<u8>,
    pub is_alternate: bool,
    pub width: Option<u64>,
    pub precision: Option<u64>,
    pub code: u32,
    /// Where its `%` and its code are in the template.
    start: usize,
    end: usize,
}

#[derive(Clone, Copy, PartialEq)]
enum Amount {
    Width,
    Precision,
}

impl Directive {
    pub fn parse(vm: &mut Machine, cursor: &mut Cursor, operands: &mut Operands, start: usize) -> Outcome<Self> {
        let mut directive = Self { start, ..Self::default() };
        while let Some(flag) = cursor.one_of("-+ #0") {
            match flag {
                b'-' => directive.is_left = true,
                b'0' => directive.has_zero = true,
                b'#' => directive.is_alternate = true,
                // A plus wins over a space.
                _ => directive.sign = directive.sign.max(Some(flag)),
            }
        }
        let width = directive.amount(vm, cursor, operands, Amount::Width)?;
        directive.is_left |= width.is_some_and(i64::is_negative);
        directive.width = width.map(i64::unsigned_abs);
        if cursor.skip(".") {
            let precision = directive.amount(vm, cursor, operands, Amount::Precision)?;
            directive.precision = Some(precision.unwrap_or(0).max(0).unsigned_abs());
        }
        cursor.skip("hlL");
        directive.end = cursor.at;
        match cursor.take() {
            Some(code) => Ok(Self { code, ..directive }),
            None => malformed(vm, start, "incomplete format", "stray %"),
        }
    }

    /// Digits, or a `*` that takes an operand.
    fn amount(
        &self,
        vm: &mut Machine,
        cursor: &mut Cursor,
        operands: &mut Operands,
        which: Amount,
    ) -> Outcome<Option<i64>> {
        let formats = &vm.profile.formats;
        let (name, c_type, range) = match which {
            Amount::Width => ("width", "ssize_t", i64::MIN..=i64::MAX),
            Amount::Precision => ("precision", "int", i32::MIN.into()..=i32::MAX.into()),
        };
        if !cursor.skip("*") {
            let number = cursor
                .number(|unit| Ok(unit.checked_sub('0'.into()).filter(|digit| *digit < 10).map(|digit| digit as u8)))?;
            if number > Some(range.end().unsigned_abs()) {
                let is_short = which == Amount::Precision && (operands.is_bytes || formats.has_old_percent);
                let older = format!("{} too big", if is_short { "prec" } else { name });
                return malformed(vm, self.start, &older, &format!("{name} too big"));
            }
            return Ok(number.map(|number| number as i64));
        } else if formats.places_percent_errors && operands.is_keyed() {
            return malformed(vm, self.start, "", "* cannot be used with a parenthesised mapping key");
        } else if formats.places_percent_errors && !operands.is_tuple() {
            return operands.too_few(vm);
        }
        let value = operands.next(vm)?;
        match Integer::of(vm, &value).filter(|integer| !integer.is_long).map(|integer| integer.small()) {
            None => operands.wrong_type(vm, &value, "* wants int", "* requires int"),
            Some(Some(number)) if range.contains(&number) => Ok(Some(number)),
            Some(_) => {
                let older = format!("Python int too large to convert to C {c_type}");
                operands.unsuited(vm, OverflowError, &older, &format!("too big for {name}"))
            }
        }
    }

    fn padding(&self, is_number: bool) -> Padding {
        let (fill, align) = match self.is_left {
            true => (' ', b'<'),
            false if self.has_zero && is_number => ('0', b'='),
            false => (' ', b'>'),
        };
        Padding { fill: fill.into(), align, width: layout::count(self.width.unwrap_or(0)) }
    }

    pub fn is_bare(&self) -> bool {
        self.width.is_none() && self.precision.is_none()
    }

    /// Whether a text of this length is sure to need no cutting, padding or sign.
    pub fn leaves_alone(&self, length: usize) -> bool {
        let length = length as u64;
        self.width <= Some(length) && self.precision.is_none_or(|most| most >= length) && self.sign.is_none()
    }

    /// Cuts text to `most` units, and pads it.
    pub fn text(&self, vm: &mut Machine, text: Vec<u32>, most: Option<u64>) -> Outcome<Vec<u32>> {
        Ok(self.padding(false).fit(vm, &text, most)?.unwrap_or(text))
    }

    pub fn number(&self, vm: &mut Machine, is_negative: bool, prefix: &str, body: &str) -> Outcome<Vec<u32>> {
        self.padding(true).around(vm, &[layout::sign(is_negative, self.sign), prefix].concat(), &units_of(body))
    }

    /// The error for a code that means nothing.
    pub fn unknown<T>(&self, vm: &Machine, is_bytes: bool) -> Outcome<T> {
        let Self { code, start, end, .. } = *self;
        let ch = char::from_u32(code).unwrap_or_default();
        if !vm.profile.formats.places_percent_errors {
            let shown = match code {
                0x1F..0x7F => ch,
                _ if !is_bytes => '?',
                1..0x80 => ch,
                // A signed `char` makes nonsense of the message.
                _ => return Err(refusal(Reason::Arguments, "%")),
            };
            return invalid(&format!("unsupported format character '{shown}' ({code:#x}) at index {end}"));
        }
        let shown = match ch {
            _ if ch.is_ascii_alphabetic() => return invalid(&format!("unsupported format %{ch} at position {start}")),
            '\'' => "\"'\"".to_owned(),
            ' '..='~' => format!("'{ch}'"),
            _ if is_bytes => format!("with code {code:#04x}"),
            _ if classes::is_printable(vm.profile, code) => format!("'{ch}' (U+{code:04X})"),
            _ => format!("U+{code:04X}"),
        };
        invalid(&format!("stray % at position {start} or unexpected format character {shown} at position {end}"))
    }
}
