//! The tests behind `isalpha` and its kin.
//!
//! Models `unicode_isalpha_impl` and its neighbours in `Objects/unicodeobject.c`, and `Objects/unicodectype.c`.

use super::case::Case;
use super::database::Property;
use crate::Refusal;
use crate::target::Profile;

/// A method of text, without its `is`. `bytes` has the same rules, with every byte from 80 on in no class.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Predicate {
    Alnum,
    Alpha,
    Ascii,
    Decimal,
    Digit,
    Identifier,
    Lower,
    Numeric,
    Printable,
    Space,
    Title,
    Upper,
}

impl Predicate {
    /// From the method's name.
    pub fn named(method: &str) -> Option<Self> {
        Some(match method {
            "isalnum" => Self::Alnum,
            "isalpha" => Self::Alpha,
            "isascii" => Self::Ascii,
            "isdecimal" => Self::Decimal,
            "isdigit" => Self::Digit,
            "isidentifier" => Self::Identifier,
            "islower" => Self::Lower,
            "isnumeric" => Self::Numeric,
            "isprintable" => Self::Printable,
            "isspace" => Self::Space,
            "istitle" => Self::Title,
            "isupper" => Self::Upper,
            _ => return None,
        })
    }

    /// What the method returns for that text, which may be empty.
    pub fn holds(self, profile: &Profile, text: &[u32]) -> Result<bool, Refusal> {
        let has = |property: Property| move |ch| property.holds(profile, ch);
        let Some((&first, rest)) = text.split_first() else { return Ok(matches!(self, Self::Ascii | Self::Printable)) };
        match self {
            Self::Alnum => all(text, &|ch| is_alphanumeric(profile, ch)),
            Self::Alpha => all(text, &has(Property::Alpha)),
            Self::Ascii => Ok(text.iter().all(|ch| *ch < 0x80)),
            Self::Decimal => all(text, &has(Property::Decimal)),
            Self::Digit => all(text, &has(Property::Digit)),
            Self::Identifier => {
                Ok(starts_identifier(profile, first)? && all(rest, &|ch| continues_identifier(profile, ch))?)
            }
            Self::Lower => has_only_case(profile, text, Case::Lower),
            Self::Numeric => all(text, &has(Property::Numeric)),
            Self::Printable => Ok(text.iter().all(|ch| is_printable(profile, *ch))),
            Self::Space => Ok(text.iter().copied().all(space_test(profile))),
            Self::Title => is_title(profile, text),
            Self::Upper => has_only_case(profile, text, Case::Upper),
        }
    }
}

fn all(text: &[u32], test: &dyn Fn(u32) -> Result<bool, Refusal>) -> Result<bool, Refusal> {
    text.iter().map(|ch| test(*ch)).find(|passed| !matches!(passed, Ok(true))).unwrap_or(Ok(true))
}

/// Every digit is numeric too.
fn is_alphanumeric(profile: &Profile, ch: u32) -> Result<bool, Refusal> {
    Ok(Property::Alpha.holds(profile, ch)? || Property::Numeric.holds(profile, ch)?)
}

fn has_only_case(profile: &Profile, text: &[u32], wanted: Case) -> Result<bool, Refusal> {
    let mut is_found = false;
    for &ch in text {
        match Case::of(profile, ch)? {
            Some(case) if case != wanted => return Ok(false),
            case => is_found |= case.is_some(),
        }
    }
    Ok(is_found)
}

/// Small letters follow only other letters, and capitals never do.
fn is_title(profile: &Profile, text: &[u32]) -> Result<bool, Refusal> {
    let (mut is_found, mut is_in_word) = (false, false);
    for &ch in text {
        let case = Case::of(profile, ch)?;
        if case.is_some_and(|case| (case == Case::Lower) != is_in_word) {
            return Ok(false);
        }
        is_in_word = case.is_some();
        is_found |= is_in_word;
    }
    Ok(is_found)
}

/// `XID_Start`, or an underscore. Only Python 3 has this property.
pub fn starts_identifier(profile: &Profile, ch: u32) -> Result<bool, Refusal> {
    Property::IdentifierStart.holds(profile, ch)
}

/// `XID_Continue`. Only Python 3 has this property.
pub fn continues_identifier(profile: &Profile, ch: u32) -> Result<bool, Refusal> {
    Property::IdentifierContinue.holds(profile, ch)
}

/// `str.isprintable` in that release.
pub fn is_printable(profile: &Profile, ch: u32) -> bool {
    strscope_trace::unicode::is_printable(profile.unicode, ch)
}

/// Where `splitlines` of text ends a line. That of bytes knows only `\n` and `\r`.
pub fn is_line_break(ch: u32) -> bool {
    matches!(ch, 0x0A..=0x0D | 0x1C..=0x1E | 0x85 | 0x2028 | 0x2029)
}

/// `bytes.isspace`.
pub fn is_ascii_space(ch: u32) -> bool {
    matches!(ch, 0x09..=0x0D | 0x20)
}

/// `isspace` of text.
pub fn space_test(profile: &Profile) -> fn(u32) -> bool {
    if profile.has_mongolian_space { |ch| is_space(ch) || ch == 0x180E } else { is_space }
}

fn is_space(ch: u32) -> bool {
    is_ascii_space(ch)
        || matches!(ch, 0x1C..=0x1F | 0x85 | 0xA0 | 0x1680 | 0x2000..=0x200A | 0x2028 | 0x2029 | 0x202F | 0x205F | 0x3000)
}
