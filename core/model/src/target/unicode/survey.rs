//! Asks these modules questions with no program and no trace, so that every code point can be compared with CPython.

use super::case::Recasing;
use super::classes::{Predicate, is_line_break};
use super::forms::Form;
use super::{names, properties};
use crate::target::Profile;
use crate::trace::Release;
use crate::{Reason, Refusal};

/// What Python would print. A question is the name of a method of text or of a function of `unicodedata`; or a normal
/// form, alone or after `is_` or `quick_`; or `namereplace`, for the name that it writes; or `breaks_line`.
pub fn character_survey(release: Release, question: &str, text: &[u32]) -> Result<Vec<u32>, Refusal> {
    let profile = Profile::of(release.into());
    let form_after = |prefix| Form::named(question.strip_prefix(prefix)?);
    let verdict = |holds| printed(if holds { "True" } else { "False" });
    Ok(if let Some(recasing) = Recasing::named(question) {
        recasing.apply(profile, text)?
    } else if let Some(predicate) = Predicate::named(question) {
        verdict(predicate.holds(profile, text)?)
    } else if let Some(form) = Form::named(question) {
        form.normalize(profile, text)?
    } else if let Some(form) = form_after("is_") {
        verdict(form.is_normalized(profile, text)?)
    } else if let Some(form) = form_after("quick_") {
        verdict(form.passes_quick_check(profile, text)?)
    } else if question == "breaks_line" {
        verdict(text.iter().copied().any(is_line_break))
    } else if question == "lookup" {
        let name: String = text.iter().copied().filter_map(char::from_u32).collect();
        names::lookup(profile, name.as_bytes())?.unwrap_or_else(|| printed("None"))
    } else {
        printed(property(profile, question, text.first().copied().unwrap_or(0))?.as_deref().unwrap_or("None"))
    })
}

fn property(profile: &Profile, question: &str, ch: u32) -> Result<Option<String>, Refusal> {
    Ok(match question {
        "bidirectional" => Some(properties::bidirectional(profile, ch)?.into()),
        "category" => Some(properties::category(profile, ch)?.into()),
        "combining" => Some(properties::combining(profile, ch)?.to_string()),
        "decimal" => properties::decimal(profile, ch)?.map(|value| value.to_string()),
        "decomposition" => Some(properties::decomposition(profile, ch)?),
        "digit" => properties::digit(profile, ch)?.map(|value| value.to_string()),
        "east_asian_width" => Some(properties::east_asian_width(profile, ch)?.into()),
        "mirrored" => Some(u8::from(properties::mirrored(profile, ch)?).to_string()),
        "name" => names::name(profile, ch)?,
        "namereplace" => names::replacement_name(profile, ch)?,
        // Enough places to tell any two of these values apart.
        "numeric" => properties::numeric(profile, ch)?.map(|value| format!("{value:.25}")),
        "unidata_version" => Some(properties::unidata_version(profile).into()),
        _ => return Err(Reason::NotModelled.about(question)),
    })
}

fn printed(ascii: &str) -> Vec<u32> {
    ascii.bytes().map(u32::from).collect()
}

#[cfg(all(test, not(feature = "built-in")))]
mod tests {
    use super::*;
    use crate::target::Table;

    fn tables_for(question: &str, text: &str) -> Vec<Table> {
        _ = character_survey(Release::NEWEST, question, &text.chars().map(u32::from).collect::<Vec<_>>());
        Table::take_missed()
    }

    #[test]
    fn ascii_needs_no_table_and_other_text_only_its_own() {
        for question in ["title", "casefold", "isalnum", "isidentifier", "NFKC", "category", "name", "lookup"] {
            assert_eq!(tables_for(question, "Space"), [], "{question}");
        }
        assert_eq!(tables_for("title", "é"), [Table::UnicodeCase]);
        assert_eq!(tables_for("NFD", "é"), [Table::UnicodeForms]);
    }
}
