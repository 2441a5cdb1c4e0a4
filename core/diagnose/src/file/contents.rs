//! A file's text may have a problem of its own: it is a traceback, or it was garbled before it was saved.

use strscope_trace::limits;

use super::{Origin, Reading, Survey};
use crate::plausibility::LOST;
use crate::text::{self, Mistake, Repair};
use crate::{Confidence, Diagnosis, Finding, Kind, Words, tidied};

/// A file this short is taken for a saved paste, so that even one garbled word in it is the news.
const PASTE: usize = 2 << 10;
/// So many characters of a repaired file are shown.
const SHOWN: usize = 600;

/// The fix for a file's text: how to read it, and then the repair.
fn fix(reading: Reading, origin: Origin, whole: &str, mistakes: &[Mistake]) -> Option<String> {
    let is_exact = !mistakes.iter().any(|mistake| matches!(mistake, Mistake::Mangled(_)));
    // Mending all of a large file takes a while, and would need too many replacements.
    let repair =
        (is_exact || whole.len() <= limits::PROGRAM_BYTES).then(|| Repair::nothing(whole).undoing_all(mistakes))??;
    Some(repair.python?.after(&reading.statement(origin)))
}

pub(crate) fn look_inside(
    Survey { mut diagnosis, excerpt }: Survey,
    bytes: &[u8],
    origin: Origin,
    words: Words,
) -> Diagnosis {
    let is_known = diagnosis.confidence == Confidence::Sure || str::from_utf8(bytes).is_ok();
    let Some(reading) = diagnosis.findings.first().and_then(|first| first.reading) else { return diagnosis };
    let whole = reading.text(bytes);
    let start = tidied(&whole[..whole.floor_char_boundary(limits::PROGRAM_BYTES)]);
    if let Some(error) = crate::error(&start, words).filter(|error| error.kind == Kind::Error) {
        return error;
    } else if !is_known || reading.error.is_some() {
        return diagnosis;
    }
    // Escapes and entities are at home in a file. They matter only if what they hide is garbled.
    let unwrapped =
        Some(text::unwrapped(&start)).filter(|unwrapped| !unwrapped.mistakes.is_empty() && start.is_ascii());
    let judged = if unwrapped.is_some() || excerpt.is_empty() || whole.len() <= limits::PROGRAM_BYTES {
        &start
    } else {
        &excerpt
    };
    let mut inner = text::diagnose(judged, unwrapped.unwrap_or_else(|| Repair::nothing(judged)), words);
    let Some(mistakes) = inner.findings.first().map(|first| first.mistakes.clone()).filter(|own| !own.is_empty())
    else {
        let is_loss = inner.kind == Kind::Lost
            && (judged.contains(LOST) || !judged.is_ascii() || inner.confidence == Confidence::Sure);
        return if is_loss && bytes.len() <= PASTE { inner } else { diagnosis };
    };
    if inner.kind == Kind::Healthy || inner.confidence < Confidence::Likely {
        return diagnosis;
    }
    for finding in &mut inner.findings {
        let text = finding.text.take().unwrap_or_default();
        let shown: String = text.chars().take(SHOWN).collect();
        let is_excerpt = shown.len() < text.len() || whole.len() > limits::PROGRAM_BYTES;
        let fix = fix(reading, origin, &whole, &finding.mistakes);
        *finding = Finding { text: Some(shown), is_excerpt, fix, reading: Some(reading), ..std::mem::take(finding) };
    }
    let is_misread = mistakes.iter().any(|mistake| mistake.round().is_some());
    let is_throughout = Repair::nothing(judged).undoing_all(&mistakes).is_some_and(|repair| !repair.is_partial);
    if (is_misread && is_throughout)
        || (bytes.len() <= PASTE
            && (is_misread || matches!(mistakes[0], Mistake::Wrapped(wrapper) if wrapper.is_a_code())))
    {
        inner.notes.insert(0, words.say("saved-so", &[("name", reading.encoding.name)]));
        return Diagnosis { fix: inner.findings[0].fix.clone(), ..inner };
    }
    diagnosis.notes.push(words.say(if is_misread { "saved-so.partly" } else { "saved-so.wrapped" }, &[]));
    diagnosis.findings.insert(1, inner.findings.swap_remove(0));
    diagnosis
}
