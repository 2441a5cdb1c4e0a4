//! JSON's strings, both ways.

use crate::target::Profile;
use crate::target::unicode::{self, HIGH_SURROGATES};

const QUOTE: u32 = '"' as u32;
const BACKSLASH: u32 = '\\' as u32;
const LETTERS: &[u8] = b"\"\\bfnrt/";
const MEANINGS: &[u8] = b"\"\\\x08\x0c\n\r\t/";

/// What is wrong, and where.
pub(super) type Complaint = (&'static str, usize);

pub(super) fn quote(units: &[u32], only_ascii: bool) -> Vec<u32> {
    let mut quoted = vec![QUOTE];
    for &unit in units {
        match MEANINGS.iter().position(|meaning| unit == (*meaning).into() && *meaning != b'/') {
            Some(index) => quoted.extend([BACKSLASH, LETTERS[index].into()]),
            None if unit < 0x20 || (only_ascii && unit > 0x7E) => {
                unicode::utf16(unit).for_each(|unit| quoted.extend(format!("\\u{unit:04x}").bytes().map(u32::from)));
            }
            None => quoted.push(unit),
        }
    }
    quoted.push(QUOTE);
    quoted
}

/// Reads the string whose opening quote is at `start`.
pub(super) struct Scanner<'a> {
    pub units: &'a [u32],
    pub start: usize,
    pub at: usize,
    pub is_strict: bool,
}

impl<'a> Scanner<'a> {
    /// The units up to the next escape or the closing quote.
    pub fn plain(&mut self) -> Result<&'a [u32], Complaint> {
        let rest = &self.units[self.at..];
        let stop = rest.iter().position(|unit| matches!(*unit, QUOTE | BACKSLASH) || (self.is_strict && *unit < 0x20));
        let len = stop.ok_or(self.unterminated())?;
        self.at += len;
        if rest[len] < 0x20 { Err(("Invalid control character at", self.at)) } else { Ok(&rest[..len]) }
    }

    /// The character of the escape that follows those, or `None` at the closing quote.
    pub fn escape(&mut self, profile: &Profile) -> Result<Option<u32>, Complaint> {
        self.at += 1;
        if self.units[self.at - 1] == QUOTE {
            return Ok(None);
        }
        let letter = *self.units.get(self.at).ok_or(self.unterminated())?;
        if letter != 'u'.into() {
            let index = LETTERS.iter().position(|known| letter == (*known).into());
            self.at += 1;
            return index.map(|index| Some(MEANINGS[index].into())).ok_or(("Invalid \\escape", self.at - 2));
        }
        let unit = self.hex(profile, self.at)?;
        self.at += 5;
        let may_pair = HIGH_SURROGATES.contains(&unit) && self.at + 6 < self.units.len();
        if may_pair
            && self.units[self.at..].starts_with(&[BACKSLASH, letter])
            && let Some(ch) = unicode::paired(unit, self.hex(profile, self.at + 1)?)
        {
            self.at += 6;
            return Ok(Some(ch));
        }
        Ok(Some(unit))
    }

    /// The four digits after the `u` at `at`.
    fn hex(&self, profile: &Profile, at: usize) -> Result<u32, Complaint> {
        let needed = if profile.modules.json_escape_may_end_input { 4 } else { 5 };
        let add = |sum: u32, digit: &u32| Some(sum << 4 | char::from_u32(*digit)?.to_digit(16)?);
        let value = self.units.get(at + 1..=at + needed).and_then(|digits| digits[..4].iter().try_fold(0, add));
        value.ok_or(("Invalid \\uXXXX escape", at))
    }

    fn unterminated(&self) -> Complaint {
        ("Unterminated string starting at", self.start)
    }
}
