//! Format specifications: `[[fill]align][sign][z][#][0][width][grouping][.precision[grouping]][code]`.
//!
//! Models `parse_internal_render_format_spec` in `Python/formatter_unicode.c`.

use super::cursor::{Cursor, is_one_of};
use super::layout::{self, Padding};
use super::{invalid, text_of};
use crate::Reason;
use crate::heap::{Machine, Outcome, refusal};
use crate::target::Profile;
use crate::target::unicode::properties;

pub(super) struct Spec {
    pub padding: Padding,
    pub has_width: bool,
    pub sign: Option<u8>,
    pub coerces_zero: bool,
    pub is_alternate: bool,
    pub grouping: Option<u8>,
    pub precision: Option<u64>,
    pub fraction_grouping: Option<u8>,
    pub code: u32,
}

/// Takes a number, whose digits may be of any script.
pub(super) fn number(profile: &Profile, cursor: &mut Cursor) -> Outcome<Option<u64>> {
    match cursor.number(|unit| Ok(properties::decimal(profile, unit)?))? {
        Some(number) if number > i64::MAX as u64 => invalid("Too many decimal digits in format string"),
        number => Ok(number),
    }
}

/// A letter of a specification, as a message shows it.
pub(super) fn shown(profile: &Profile, code: u32) -> Outcome<String> {
    match code {
        0x21..0x80 => text_of(&[code]),
        _ if !profile.formats.has_old_fields => Ok(format!("\\x{code:x}")),
        0x20 => text_of(&[code]),
        _ => Err(refusal(Reason::Arguments, "format()")),
    }
}

fn grouping(profile: &Profile, cursor: &mut Cursor) -> Outcome<Option<u8>> {
    let is_old = profile.formats.has_old_fields;
    match cursor.one_of(if is_old { "," } else { ",_" }) {
        Some(first) if !is_old && cursor.skip(if first == b',' { "_" } else { "," }) => {
            invalid("Cannot specify both ',' and '_'.")
        }
        first => Ok(first),
    }
}

impl Spec {
    /// `usual_code` is `s` for a string, `d` for an integer, and zero for a float.
    pub fn parse(vm: &mut Machine, written: &[u32], class: &str, usual_code: u8) -> Outcome<Self> {
        vm.spend(written.len())?;
        let (profile, formats, cursor) = (vm.profile, &vm.profile.formats, &mut Cursor::new(written));
        let is_text = usual_code == b's';
        let fill = if written.get(1).is_some_and(|unit| is_one_of(*unit, "<>^=")) { cursor.take() } else { None };
        let (align, sign) = (cursor.one_of("<>^="), cursor.one_of("+- "));
        let (coerces_zero, is_alternate) = (formats.coerces_zero && cursor.skip("z"), cursor.skip("#"));
        let has_zero = fill.is_none() && cursor.skip("0");
        let usual_align = match is_text {
            _ if has_zero && !(is_text && formats.pads_text_with_zeros) => b'=',
            true => b'<',
            false => b'>',
        };
        let width = number(profile, cursor)?;
        let padding = Padding {
            fill: fill.unwrap_or(if has_zero { '0' } else { ' ' }.into()),
            align: align.unwrap_or(usual_align),
            width: layout::count(width.unwrap_or(0)),
        };
        let (whole_grouping, has_point) = (grouping(profile, cursor)?, cursor.skip("."));
        let precision = if has_point { number(profile, cursor)? } else { None };
        let fraction_grouping = if has_point && formats.groups_fraction { grouping(profile, cursor)? } else { None };
        let code = match cursor.rest() {
            _ if has_point && precision.is_none() && fraction_grouping.is_none() => {
                return invalid("Format specifier missing precision");
            }
            [] => usual_code.into(),
            [code] => *code,
            _ if formats.has_old_fields => return invalid("Invalid conversion specification"),
            _ if !formats.quotes_invalid_spec => return invalid("Invalid format specifier"),
            _ => {
                return invalid(&format!(
                    "Invalid format specifier '{}' for object of type '{class}'",
                    text_of(written)?
                ));
            }
        };
        let suits = |separator: &u8| is_one_of(code, "deEfFgG%\0") || (*separator == b'_' && is_one_of(code, "boxX"));
        let unsuited = whole_grouping.filter(|separator| !suits(separator));
        if let Some(separator) = unsuited.or(fraction_grouping.filter(|_| code == 'n'.into())) {
            return invalid(&format!("Cannot specify '{}' with '{}'.", char::from(separator), shown(profile, code)?));
        }
        Ok(Self {
            padding,
            has_width: width.is_some(),
            sign,
            coerces_zero,
            is_alternate,
            grouping: whole_grouping,
            precision,
            fraction_grouping,
            code,
        })
    }

    /// Whether a number is written just as it is spelled, with nothing around it or among its digits.
    pub fn is_bare(&self) -> bool {
        let is_grouped = self.grouping.or(self.fraction_grouping).is_some() || self.code == 'n'.into();
        !self.has_width && !is_grouped && self.sign.is_none_or(|sign| sign == b'-')
    }

    /// Its code, which must be one of `known`.
    pub fn code_among(&self, profile: &Profile, known: &str, class: &str) -> Outcome<u8> {
        match is_one_of(self.code, known) {
            true => Ok(self.code as u8),
            false => {
                invalid(&format!("Unknown format code '{}' for object of type '{class}'", shown(profile, self.code)?))
            }
        }
    }
}
