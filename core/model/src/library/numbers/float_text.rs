//! Floats as decimal text, and back. Models `Python/pystrtod.c`, with the digits from Rust's `core`.

use crate::target::Profile;

/// No float has a digit other than zero this far from the point.
const EXACT_DIGITS: usize = 1100;

/// How to spell a float's size.
#[derive(Clone, Copy)]
pub(crate) struct Style {
    /// One of `eEfFgG`, or `r` for the fewest digits that read back as the same float.
    pub code: u8,
    pub precision: usize,
    /// The `#` flag, which keeps the point and trailing zeros.
    pub is_alternate: bool,
    /// A whole number ends in `.0`.
    pub shows_float: bool,
}

impl Style {
    pub const REPR: Self = Self { code: b'r', precision: 0, is_alternate: false, shows_float: true };

    pub fn of_str(profile: &Profile) -> Self {
        if profile.numbers.rounds_str { Self { code: b'g', precision: 12, ..Self::REPR } } else { Self::REPR }
    }

    pub fn signed(self, value: f64) -> String {
        [if is_negative(value) { "-" } else { "" }, &self.unsigned(value)].concat()
    }

    pub fn unsigned(self, value: f64) -> String {
        let size = value.abs();
        let text = match self.code.to_ascii_lowercase() {
            _ if size.is_nan() => "nan".to_owned(),
            _ if size.is_infinite() => "inf".to_owned(),
            b'f' => {
                let exact = self.precision.min(EXACT_DIGITS);
                let point = if self.precision == 0 && self.is_alternate { "." } else { "" };
                format!("{size:.exact$}{}{point}", "0".repeat(self.precision - exact))
            }
            b'e' => self.scientific(&Digits::rounded(size, self.precision + 1)),
            b'g' => {
                let count = self.precision.max(1);
                let mut digits = Digits::rounded(size, count);
                if !self.is_alternate {
                    digits.text.truncate(digits.text.trim_end_matches('0').len().max(1));
                }
                // The zero in `.0` counts as a digit.
                self.general(&digits, count - usize::from(self.shows_float))
            }
            _ => self.general(&Digits::shortest(size), 16),
        };
        if self.code.is_ascii_uppercase() { text.to_ascii_uppercase() } else { text }
    }

    fn scientific(self, digits: &Digits) -> String {
        let (first, rest) = digits.text.split_at(1);
        format!("{first}{}{rest}e{:+03}", self.point_before(rest), digits.exponent)
    }

    /// With no exponent, unless that takes more than `most` digits before the point or three zeros after it.
    fn general(self, digits: &Digits, most: usize) -> String {
        let (text, places) = (&digits.text, digits.exponent.unsigned_abs() as usize);
        match digits.exponent {
            -4..0 => format!("0.{}{text}", "0".repeat(places - 1)),
            0.. if places < most => {
                let (whole, rest) = text.split_at(text.len().min(places + 1));
                let rest = if rest.is_empty() && self.shows_float { "0" } else { rest };
                format!("{whole}{}{}{rest}", "0".repeat(places + 1 - whole.len()), self.point_before(rest))
            }
            _ => self.scientific(digits),
        }
    }

    fn point_before(self, rest: &str) -> &'static str {
        if rest.is_empty() && !self.is_alternate { "" } else { "." }
    }
}

/// What working out so many digits is charged as. Those of a very large or small float take long division.
pub(crate) fn cost(value: f64, digits: usize) -> usize {
    let words = super::exact::frexp(value).1.unsigned_abs() as usize / 32;
    (digits.min(EXACT_DIGITS) + 32) * (words + 4) + digits
}

/// Whether it is written with a minus, which a NaN never is.
pub(crate) fn is_negative(value: f64) -> bool {
    value.is_sign_negative() && !value.is_nan()
}

/// Significant digits, and the power of ten of the first.
struct Digits {
    text: String,
    exponent: i32,
}

impl Digits {
    fn read(scientific: &str) -> Self {
        let (digits, exponent) = scientific.split_once('e').unwrap_or_default();
        Self { text: digits.replace('.', ""), exponent: exponent.parse().unwrap_or(0) }
    }

    fn rounded(size: f64, count: usize) -> Self {
        let exact = (count - 1).min(EXACT_DIGITS);
        let mut digits = Self::read(&format!("{size:.exact$e}"));
        digits.text += &"0".repeat(count - 1 - exact);
        digits
    }

    /// Between two that are as short and as near, Rust takes the larger and CPython the even one.
    fn shortest(size: f64) -> Self {
        let digits = Self::read(&format!("{size:e}"));
        let even = format!("{size:.*e}", digits.text.len() - 1);
        if even.parse() == Ok(size) { Self::read(&even) } else { digits }
    }
}

/// Rust's grammar is Python's, less spaces and underscores.
pub(super) fn parse(text: &str) -> Option<f64> {
    text.parse().ok()
}

/// Whether some start of `text` is a float.
pub(super) fn starts_with_float(text: &str) -> bool {
    (1..="-inf".len()).any(|end| text.get(..end).and_then(parse).is_some())
}

/// `None` unless each underscore is between two digits.
pub(super) fn without_underscores(text: &str) -> Option<String> {
    let is_digit = |at: usize| text.as_bytes().get(at).is_some_and(u8::is_ascii_digit);
    text.match_indices('_').all(|(at, _)| at > 0 && is_digit(at - 1) && is_digit(at + 1)).then(|| text.replace('_', ""))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tie_between_shortest_spellings_goes_to_the_even_digit() {
        assert_eq!(Style::REPR.signed(1.0 / f64::from(1 << 25)), "2.9802322387695312e-08");
    }

    #[test]
    fn a_precision_may_be_larger_than_rust_allows() {
        for code in *b"efg" {
            let style = Style { code, precision: 70_000, is_alternate: true, shows_float: false };
            assert!(style.unsigned(0.1).len() > 70_000);
        }
    }
}
