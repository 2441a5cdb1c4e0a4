//! What `unicodedata` says of one character. Each function has the name of the one in `Modules/unicodedata.c`.

use super::database::{Property, ascii_rows};
use super::hangul;
use crate::Refusal;
use crate::target::Profile;

/// `"15.1.0"`.
pub fn unidata_version(profile: &Profile) -> &'static str {
    ascii_rows(profile).find_map(|row| row.strip_prefix("version ")).unwrap_or_default()
}

/// `"Lu"`, or `"Cn"` for a code point that is not assigned.
pub fn category(profile: &Profile, ch: u32) -> Result<&'static str, Refusal> {
    Ok(Property::Category.of(profile, ch)?.unwrap_or("Cn"))
}

/// `"L"`, or `""` if it has no class.
pub fn bidirectional(profile: &Profile, ch: u32) -> Result<&'static str, Refusal> {
    Ok(Property::Bidirectional.of(profile, ch)?.unwrap_or_default())
}

/// `"W"`, `"Na"` and so on.
pub fn east_asian_width(profile: &Profile, ch: u32) -> Result<&'static str, Refusal> {
    Ok(Property::Width.of(profile, ch)?.unwrap_or("N"))
}

/// Python gives this as 0 or 1.
pub fn mirrored(profile: &Profile, ch: u32) -> Result<bool, Refusal> {
    Property::Mirrored.holds(profile, ch)
}

/// The canonical combining class: 0 for a character that starts a new cluster.
pub fn combining(profile: &Profile, ch: u32) -> Result<u8, Refusal> {
    Ok(Property::Combining.number_of(profile, ch)?.unwrap_or(0))
}

/// `"<compat> 0020 0308"`, or `""` if it has none.
pub fn decomposition(profile: &Profile, ch: u32) -> Result<String, Refusal> {
    Ok(match hangul::letters(ch).filter(|_| profile.lists_hangul_decompositions) {
        Some(letters) => letters.map(|letter| format!("{letter:04X}")).collect::<Vec<_>>().join(" "),
        None => Property::Decomposition.of(profile, ch)?.unwrap_or_default().to_owned(),
    })
}

/// The value of a digit that `int` and `float` accept.
pub fn decimal(profile: &Profile, ch: u32) -> Result<Option<u8>, Refusal> {
    Property::Decimal.number_of(profile, ch)
}

/// The same, and of `²` and `①` too.
pub fn digit(profile: &Profile, ch: u32) -> Result<Option<u8>, Refusal> {
    Property::Digit.number_of(profile, ch)
}

/// The same, and of `½` and `万` too.
pub fn numeric(profile: &Profile, ch: u32) -> Result<Option<f64>, Refusal> {
    Ok(Property::Number.of(profile, ch)?.and_then(|value| value.parse().ok()))
}
