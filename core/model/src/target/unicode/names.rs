//! The names of characters.
//!
//! Models `_getucname` and `_getcode` in `Modules/unicodedata.c`. A name to look for is bytes: UTF-8, or whatever was
//! between the braces of `\N{…}`.

use super::database::{Part, PerRelease, Property, Stretch, code_points};
use super::hangul;
use crate::Refusal;
use crate::target::Profile;

const SYLLABLE: &str = "HANGUL SYLLABLE ";
const IDEOGRAPH: &str = "CJK UNIFIED IDEOGRAPH-";

/// `unicodedata.name`. Control characters, among others, have none.
pub fn name(profile: &Profile, ch: u32) -> Result<Option<String>, Refusal> {
    Ok(match hangul::spelling(ch) {
        Some(spelling) => Some(format!("{SYLLABLE}{spelling}")),
        None => Property::Name.of(profile, ch)?.map(|name| name.replace('#', &format!("{ch:04X}"))),
    })
}

/// The name that `namereplace` writes. It also gives away the aliases that are kept under private code points.
pub fn replacement_name(profile: &Profile, ch: u32) -> Result<Option<String>, Refusal> {
    match name(profile, ch)? {
        None => Ok(Property::PrivateName.of(profile, ch)?.map(str::to_owned)),
        name => Ok(name),
    }
}

/// `unicodedata.lookup`: one character for a name or an alias, and several for a named sequence.
pub fn lookup(profile: &Profile, name: &[u8]) -> Result<Option<Vec<u32>>, Refusal> {
    let Some(ch) = code_of(profile, name)? else { return Ok(None) };
    let meaning = if hangul::letters(ch).is_some() { None } else { Property::Meaning.of(profile, ch)? };
    Ok(Some(meaning.map_or_else(|| vec![ch], |meaning| code_points(meaning).collect())))
}

/// What `\N{name}` stands for. It cannot be a sequence.
pub fn escaped(profile: &Profile, name: &[u8]) -> Result<Option<u32>, Refusal> {
    Ok(lookup(profile, name)?.filter(|chars| chars.len() == 1).map(|chars| chars[0]))
}

fn code_of(profile: &Profile, name: &[u8]) -> Result<Option<u32>, Refusal> {
    let Ok(given) = str::from_utf8(name) else { return Ok(None) };
    let name = given.to_ascii_uppercase();
    let is_computed = name.starts_with(SYLLABLE) || name.starts_with(IDEOGRAPH);
    if name.contains('#') || (is_computed && name != given && !profile.computes_names_in_any_case) {
        return Ok(None);
    } else if let Some(spelling) = name.strip_prefix(SYLLABLE) {
        return Ok(hangul::spelled(spelling));
    }
    for part in [Part::Ascii, Part::Rest] {
        if let Some(stretch) = with_name(profile, part, &name)?.next() {
            return Ok(Some(stretch.codes.start));
        }
    }
    numbered(profile, &name)
}

/// The character whose name ends with its own code point.
fn numbered(profile: &Profile, name: &str) -> Result<Option<u32>, Refusal> {
    let Some((prefix, digits)) = name.rsplit_once('-') else { return Ok(None) };
    let Ok(ch) = u32::from_str_radix(digits, 16) else { return Ok(None) };
    let may_be_padded = profile.pads_ideograph_names && name.starts_with(IDEOGRAPH);
    let is_well_written = digits == format!("{ch:04X}") || (may_be_padded && digits == format!("{ch:05X}"));
    let is_known = with_name(profile, Part::Rest, &format!("{prefix}-#"))?.any(|stretch| stretch.codes.contains(&ch));
    Ok((is_well_written && is_known).then_some(ch))
}

fn with_name(profile: &Profile, part: Part, name: &str) -> Result<impl Iterator<Item = &'static Stretch>, Refusal> {
    static BY_NAME: [PerRelease<Vec<&Stretch>>; 2] = [const { PerRelease::new() }; _];
    let sorted = BY_NAME[part as usize].get(profile, || {
        let mut all = Vec::new();
        for property in [Property::Name, Property::Unlisted, Property::PrivateName] {
            all.extend(property.stretches(profile, part)?);
        }
        all.sort_unstable_by_key(|stretch| stretch.value);
        Ok(all)
    })?;
    let first = sorted.partition_point(|stretch| stretch.value < name);
    Ok(sorted[first..].iter().copied().take_while(move |stretch| stretch.value == name))
}
