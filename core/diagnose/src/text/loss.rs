//! Text that has lost characters for good.

use strscope_trace::Release;

use crate::encoding::Encoding;
use crate::{Confidence, Diagnosis, Finding, Kind, Words, link};

/// U+FFFD, and what it becomes when it is saved as UTF-8 and misread in turn.
const SCARS: [&str; 6] = ["\u{FFFD}", "锟斤拷", "ï¿½", "пїЅ", "嚙踝蕭", "占쏙옙"];

pub fn scar_in(text: &str) -> Option<&'static str> {
    SCARS.into_iter().find(|scar| text.contains(scar))
}

pub fn of_bytes(scar: &str, words: Words) -> Diagnosis {
    let mut diagnosis =
        words.diagnosis(Kind::Lost, if scar == SCARS[0] { "lost" } else { "lost-twice" }, &[("scar", scar)]);
    diagnosis.notes.push(words.say("lost.why", &[]));
    let shows_so = |one: &&Encoding| {
        let read = one.try_decode("\u{FFFD}\u{FFFD}".as_bytes(), false);
        read.is_some_and(|read| read.starts_with(scar))
    };
    let assumed = Encoding::mistakes().find(shows_so).filter(|one| !one.is_utf8());
    let again = assumed.map(|one| format!(".encode().decode('{}')", one.name)).unwrap_or_default();
    let program = format!("text = b'\\xe9\\xe8'.decode('utf-8', 'replace')\nprint(text{again})");
    diagnosis.findings.push(example(program, "1:replace:1", words));
    diagnosis
}

fn example(program: String, place: &str, words: Words) -> Finding {
    Finding {
        label: words.say("lost-example", &[]),
        link: Some(link(Release::NEWEST, program, place)),
        ..Finding::default()
    }
}

/// How surely a word's question marks stand for other characters, and ask nothing.
fn replaced_in(word: &str) -> Option<Confidence> {
    let is_between_letters = |(at, _): (usize, _)| {
        let after = word[at..].trim_start_matches('?');
        word[..at].ends_with(char::is_alphabetic) && after.starts_with(char::is_alphabetic)
    };
    let marks = word.matches('?').count();
    // An address, a pattern or a line of code has its own use for them.
    if word.contains(['=', '/', '\\', '(', '[', '*', '^', '$', '&']) {
        None
    } else if word.match_indices('?').any(is_between_letters) {
        Some(Confidence::Likely)
    } else {
        let is_alone = !word.trim_end_matches(|ch: char| !ch.is_alphanumeric()).starts_with(char::is_alphabetic);
        (marks > 1 && is_alone).then_some(if marks > 3 { Confidence::Sure } else { Confidence::Choice })
    }
}

/// An encoder with `errors='replace'` writes `?` for each character that it lacks.
pub fn of_characters(text: &str, words: Words) -> Option<Diagnosis> {
    let signs: Vec<_> = text.split_whitespace().filter_map(replaced_in).collect();
    let confidence = match signs[..] {
        [] => return None,
        // Someone who is puzzled writes `??` too.
        [Confidence::Choice] if text.contains(char::is_alphabetic) && !text.contains("???") => return None,
        [_, _, ..] if signs.contains(&Confidence::Sure) => Confidence::Sure,
        _ => Confidence::Likely,
    };
    let mut diagnosis = words.judged(Kind::Lost, confidence, "questions", &[]);
    diagnosis.notes.push(words.say("questions.why", &[]));
    let program = "data = 'Привет'.encode('cp1252', 'replace')\nprint(data.decode('cp1252'))".to_owned();
    diagnosis.findings.push(example(program, "1:unencodable:1", words));
    Some(diagnosis)
}
