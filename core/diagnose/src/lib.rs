//! From a traceback, garbled text or raw bytes to the cause, a fix, and a program whose trace shows it.

mod advice;
mod confidence;
mod encoding;
mod file;
mod plausibility;
mod python;
mod reproduction;
mod snippet;
mod spelling;
mod text;
mod traceback;

pub use confidence::Confidence;
use file::Origin;
use python::{bytes_literal, str_literal};
use strscope_trace::Argument;
use strscope_trace::frame::Place;
use strscope_trace::link::Link;
use strscope_trace::narration::{Language, Rich};
use strscope_trace::{Release, limits};
use text::{Mistake, Repair};

#[derive(Debug, serde::Serialize)]
pub struct Diagnosis {
    pub kind: Kind,
    pub confidence: Confidence,
    pub headline: Rich,
    pub notes: Vec<Rich>,
    /// Python to copy, or a line for the shell.
    pub fix: Option<String>,
    /// The user's own statement, if the fix has an edited copy of it.
    pub replaces: Option<String>,
    /// The likeliest first.
    pub findings: Vec<Finding>,
    /// The bytes that the findings read.
    #[serde(skip)]
    content: Vec<u8>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Error,
    Garbled,
    Lost,
    Healthy,
    Bytes,
    Refused,
}

#[derive(Debug, Default, serde::Serialize)]
pub struct Finding {
    pub label: Rich,
    /// The text that this reading gives.
    pub text: Option<String>,
    /// That is only some lines. [`Diagnosis::whole_text`] has the rest.
    pub is_excerpt: bool,
    /// The Python that gives this reading.
    pub fix: Option<String>,
    pub is_failure: bool,
    /// The trace that shows it.
    pub link: Option<Link>,
    #[serde(skip)]
    reading: Option<file::Reading>,
    #[serde(skip)]
    mistakes: Vec<Mistake>,
}

/// Anything that can be pasted.
pub fn paste(text: &str, language: Language) -> Diagnosis {
    let words = Words(language);
    if text.len() > limits::PROGRAM_BYTES {
        return words.diagnosis(Kind::Refused, "too-long", &[]);
    }
    let text = tidied(text);
    if text.is_empty() {
        return words.diagnosis(Kind::Refused, "empty", &[]);
    } else if let Some(diagnosis) = error(&text, words) {
        return diagnosis;
    }
    let unwrapped = text::unwrapped(&text);
    match spelling::bytes_in(&text).filter(|_| unwrapped.mistakes.is_empty()) {
        Some(Ok(content)) if text.contains('%') && !text.contains('\\') => bytes(content, Origin::Address, words),
        Some(Ok(content)) => bytes(content, Origin::Spelling, words),
        Some(Err(piece)) => words.diagnosis(Kind::Refused, "odd-hex", &[("piece", &piece)]),
        None => text::diagnose(&text, unwrapped, words),
    }
}

/// A file's bytes, and then its text, which may be a traceback or garbled.
pub fn file(content: &[u8], language: Language) -> Diagnosis {
    if content.len() > limits::FILE_BYTES {
        return Diagnosis::new(Kind::Refused, language.rich("refusal-file-limit", &[]));
    }
    let text = str::from_utf8(content).ok().filter(|text| text.len() <= limits::PROGRAM_BYTES);
    let spelled = text.and_then(|text| spelling::unmistakable_bytes_in(&tidied(text)));
    let (content, origin) = spelled.map_or_else(|| (content.to_vec(), Origin::File), |bytes| (bytes, Origin::Spelling));
    bytes(content, origin, Words(language))
}

/// Whether a paste is a codec's own error, whose words are all in [`Language::diagnosis`].
pub fn is_codec_error(text: &str) -> bool {
    text.len() <= limits::PROGRAM_BYTES
        && traceback::Report::find(&tidied(text)).is_some_and(|report| report.is_from_a_codec())
}

fn error(text: &str, words: Words) -> Option<Diagnosis> {
    let other =
        || traceback::other_error(text).map(|class| words.diagnosis(Kind::Refused, "other-error", &[("class", class)]));
    traceback::Report::find(text).map(|report| advice::on(&report, words)).or_else(other)
}

fn bytes(content: Vec<u8>, origin: Origin, words: Words) -> Diagnosis {
    let diagnosis = file::look_inside(file::survey(&content, origin, words), &content, origin, words);
    Diagnosis { content, ..diagnosis }
}

/// Takes off what copying adds. A no-break space may be part of the damage, so it stays.
fn tidied(text: &str) -> String {
    let text = text.trim_start_matches('\u{FEFF}').replace("\r\n", "\n");
    let text = text.trim_ascii();
    let fenced = text.strip_prefix("```").and_then(|rest| rest.split_once('\n')?.1.strip_suffix("```"));
    fenced.unwrap_or(text).trim_ascii().to_owned()
}

impl Diagnosis {
    fn new(kind: Kind, headline: Rich) -> Self {
        let (notes, findings, content) = Default::default();
        Self { kind, confidence: Confidence::Sure, headline, notes, fix: None, replaces: None, findings, content }
    }

    /// All the text of one finding, if it has any.
    pub fn whole_text(&self, index: usize) -> Option<String> {
        let Finding { text, reading, mistakes, .. } = self.findings.get(index)?;
        let Some(read) = reading.map(|reading| reading.text(&self.content)) else { return text.clone() };
        if mistakes.is_empty() {
            Some(read)
        } else {
            Repair::nothing(&read).undoing_all(mistakes).map(|repair| repair.text)
        }
    }
}

#[derive(Clone, Copy)]
struct Words(Language);

impl Words {
    fn say(self, key: &str, values: &[(&str, &str)]) -> Rich {
        let arguments: Vec<_> = values.iter().map(|(name, value)| (*name, Argument::Text(value))).collect();
        self.0.rich(&format!("diagnosis-{key}"), &arguments)
    }

    fn diagnosis(self, kind: Kind, key: &str, values: &[(&str, &str)]) -> Diagnosis {
        Diagnosis::new(kind, self.say(key, values))
    }

    /// With a headline that claims no more than that.
    fn judged(self, kind: Kind, confidence: Confidence, key: &str, values: &[(&str, &str)]) -> Diagnosis {
        Diagnosis { confidence, ..self.diagnosis(kind, key, &[values, &[("confidence", confidence.word())]].concat()) }
    }
}

fn link(release: Release, program: String, place: &str) -> Link {
    Link { release: Some(release), program: Some(program), place: Place::parse(place), ..Link::default() }
}
