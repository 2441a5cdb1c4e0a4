//! Text that is not garbled, but is not what it looks like: accents that stand apart, and characters that do not show.

use strscope_trace::Release;
use strscope_trace::unicode::is_mark;

use super::LONGEST_TRACED;
use crate::python::{Python, str_literal};
use crate::{Diagnosis, Finding, Words, link};

/// Each with its name, and what a reader takes it for.
const INVISIBLE: [(char, &str, &str); 23] = [
    ('\0', "NULL", ""),
    ('\u{A0}', "NO-BREAK SPACE", " "),
    ('\u{AD}', "SOFT HYPHEN", ""),
    ('\u{2002}', "EN SPACE", " "),
    ('\u{2003}', "EM SPACE", " "),
    ('\u{2009}', "THIN SPACE", " "),
    ('\u{200B}', "ZERO WIDTH SPACE", ""),
    ('\u{200C}', "ZERO WIDTH NON-JOINER", ""),
    ('\u{200D}', "ZERO WIDTH JOINER", ""),
    ('\u{200E}', "LEFT-TO-RIGHT MARK", ""),
    ('\u{200F}', "RIGHT-TO-LEFT MARK", ""),
    ('\u{2028}', "LINE SEPARATOR", "\n"),
    ('\u{2029}', "PARAGRAPH SEPARATOR", "\n"),
    ('\u{202A}', "LEFT-TO-RIGHT EMBEDDING", ""),
    ('\u{202B}', "RIGHT-TO-LEFT EMBEDDING", ""),
    ('\u{202C}', "POP DIRECTIONAL FORMATTING", ""),
    ('\u{202D}', "LEFT-TO-RIGHT OVERRIDE", ""),
    ('\u{202E}', "RIGHT-TO-LEFT OVERRIDE", ""),
    ('\u{202F}', "NARROW NO-BREAK SPACE", " "),
    ('\u{2060}', "WORD JOINER", ""),
    ('\u{2066}', "LEFT-TO-RIGHT ISOLATE", ""),
    ('\u{2069}', "POP DIRECTIONAL ISOLATE", ""),
    ('\u{FEFF}', "ZERO WIDTH NO-BREAK SPACE", ""),
];

/// Emoji, Persian and the scripts of India are spelled with the two joiners.
fn is_stray(text: &str, ch: char) -> bool {
    let is_spelling = |at: usize| text[..at].chars().next_back().is_some_and(|before| before >= '\u{600}');
    text.contains(ch)
        && !(matches!(ch, '\u{200C}' | '\u{200D}') && text.match_indices(ch).any(|(at, _)| is_spelling(at)))
}

fn composed(text: &str) -> Option<String> {
    let may_compose = |ch: char| is_mark(ch.into()) || matches!(ch, '\u{1160}'..='\u{11FF}');
    let composed = text.contains(may_compose).then(|| strscope_model::composed(text)).flatten()?;
    (composed.chars().count() < text.chars().count()).then_some(composed)
}

/// Gives a healthy text's diagnosis what is odd about the text, if anything is.
pub fn explain(text: &str, diagnosis: &mut Diagnosis, words: Words) {
    let (mut plain, mut python, mut messages) = (text.to_owned(), Python::of("text"), Vec::new());
    let strays: Vec<_> = INVISIBLE.iter().filter(|(ch, ..)| is_stray(text, *ch)).collect();
    for (ch, _, look) in &strays {
        plain = plain.replace(*ch, look);
        python = python.then(&format!(".replace({}, {})", str_literal(&ch.to_string()), str_literal(look)));
    }
    if !strays.is_empty() {
        let names: Vec<_> = strays.iter().map(|(ch, name, _)| format!("U+{:04X} {name}", u32::from(*ch))).collect();
        messages.extend([words.say("invisible", &[("names", &names.join(", "))]), words.say("invisible.why", &[])]);
    }
    if let Some(composed) = composed(&plain) {
        let [count, fewer] = [&plain, &composed].map(|text| text.chars().count().to_string());
        messages.push(words.say("decomposed", &[]));
        messages.push(words.say("decomposed.why", &[("count", &count), ("fewer", &fewer)]));
        (plain, python) = (composed, python.inside("unicodedata.normalize('NFC', …)", "unicodedata"));
    }
    if messages.is_empty() {
        return;
    }
    let program = python.after(&format!("text = {}\nplain = ", str_literal(text))) + "\ntext == plain";
    let place = program.lines().count().to_string();
    let link = (text.len() <= LONGEST_TRACED).then(|| link(Release::NEWEST, program, &place));
    diagnosis.headline = messages.remove(0);
    diagnosis.notes = messages;
    diagnosis.fix = Some(python.after(""));
    let (label, fix) = (words.say("as-it-looks", &[]), diagnosis.fix.clone());
    diagnosis.findings.insert(0, Finding { label, text: Some(plain), fix, link, ..Finding::default() });
}
