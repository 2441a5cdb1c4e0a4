//! Upper case, lower case and title case.
//!
//! Models `do_upper_or_lower`, `do_title` and their neighbours in `Objects/unicodeobject.c`, and Python 2's `fixupper`
//! and its kin. In Python 3 one character may become up to three: `ß` is `SS`. In Python 2 each stays one.

use super::database::{Property, code_points};
use crate::Refusal;
use crate::target::Profile;

const CAPITAL_SIGMA: u32 = 0x3A3;
const FINAL_SIGMA: u32 = 0x3C2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Case {
    Lower,
    Upper,
    /// One character for two letters, of which the first is a capital: `ǅ`.
    Title,
}

impl Case {
    /// `None` for a character that is not cased.
    pub fn of(profile: &Profile, ch: u32) -> Result<Option<Self>, Refusal> {
        for (case, property) in
            [(Self::Lower, Property::Lower), (Self::Upper, Property::Upper), (Self::Title, Property::Title)]
        {
            if property.holds(profile, ch)? {
                return Ok(Some(case));
            }
        }
        Ok(None)
    }
}

/// A method of text that changes case. `bytes` has the same rules, with every byte from 80 on left as it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Recasing {
    Capitalize,
    /// Only Python 3 has it.
    Casefold,
    Lower,
    Swapcase,
    Title,
    Upper,
}

impl Recasing {
    /// From the method's name.
    pub fn named(method: &str) -> Option<Self> {
        Some(match method {
            "capitalize" => Self::Capitalize,
            "casefold" => Self::Casefold,
            "lower" => Self::Lower,
            "swapcase" => Self::Swapcase,
            "title" => Self::Title,
            "upper" => Self::Upper,
            _ => return None,
        })
    }

    /// What the method returns for that text: at most three times as many characters.
    pub fn apply(self, profile: &Profile, text: &[u32]) -> Result<Vec<u32>, Refusal> {
        let mut recased = Vec::with_capacity(text.len());
        (0..text.len()).try_for_each(|index| self.append(profile, text, index, &mut recased)).map(|()| recased)
    }

    /// Adds what one character of the text becomes.
    pub fn append(self, profile: &Profile, text: &[u32], index: usize, recased: &mut Vec<u32>) -> Result<(), Refusal> {
        let (ch, mapping) = (text[index], self.mapping_at(profile, text, index)?);
        let is_sigma = ch == CAPITAL_SIGMA && matches!(mapping, Some(Property::ToLower));
        match mapping.map_or(Ok(None), |mapping| mapping.of(profile, ch))? {
            _ if is_sigma && profile.has_final_sigma && ends_word(profile, text, index)? => recased.push(FINAL_SIGMA),
            None => recased.push(ch),
            Some(offset) if offset.starts_with(['+', '-']) => {
                recased.push(ch.wrapping_add_signed(offset.parse().unwrap_or(0)))
            }
            Some(several) => recased.extend(code_points(several)),
        }
        Ok(())
    }

    fn mapping_at(self, profile: &Profile, text: &[u32], index: usize) -> Result<Option<Property>, Refusal> {
        Ok(Some(match self {
            Self::Capitalize if index == 0 && profile.capitalizes_to_title => Property::ToTitle,
            Self::Capitalize if index == 0 => Property::ToUpper,
            Self::Title if index == 0 || Case::of(profile, text[index - 1])?.is_none() => Property::ToTitle,
            Self::Capitalize | Self::Title | Self::Lower => Property::ToLower,
            Self::Casefold => Property::ToFolded,
            Self::Upper => Property::ToUpper,
            Self::Swapcase => match Case::of(profile, text[index])? {
                Some(Case::Upper) => Property::ToLower,
                Some(Case::Lower) => Property::ToUpper,
                Some(Case::Title) | None => return Ok(None),
            },
        }))
    }
}

/// Whether a cased character comes before this one and none after it, looking past accents and apostrophes.
fn ends_word(profile: &Profile, text: &[u32], index: usize) -> Result<bool, Refusal> {
    let meets_cased = |chars: &mut dyn Iterator<Item = &u32>| -> Result<bool, Refusal> {
        for &ch in chars {
            if !Property::CaseIgnorable.holds(profile, ch)? {
                return Ok(Case::of(profile, ch)?.is_some());
            }
        }
        Ok(false)
    };
    Ok(meets_cased(&mut text[..index].iter().rev())? && !meets_cased(&mut text[index + 1..].iter())?)
}
