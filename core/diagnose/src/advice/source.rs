//! Advice on a `SyntaxError` that comes from how a source file was saved, or from a character in it.

use super::{Adviser, guess, lookup};
use crate::snippet::{Edit, Literal, Snippet};
use crate::traceback::{Complaint, hex_after};
use strscope_trace::narration::Language;
use strscope_trace::{Reason, Release, Request, unicode};

impl Adviser<'_> {
    pub(super) fn source_file(&mut self, kind: &str) {
        // UTF-16 starts with one of these, and no coding comment makes Python read it.
        let is_wide = kind != "backslash" && matches!(self.report.source_byte(), Some(0xFF | 0xFE));
        let kind = if is_wide { "nul" } else { kind };
        self.conclude(&format!("source-{kind}"), &[]);
        match kind {
            "backslash" => self.mend_line(raw_paths, Some("path = r'C:\\Users\\me\\data.txt'")),
            "bytes-literal" => self.mend_line(encoded_literals, Some("data = 'é'.encode('utf-8')")),
            "character" => {
                let blamed = hex_after(&self.report.message, "u+");
                self.mend_line(|code| retyped(code, blamed), None);
            }
            "nul" => {}
            "bom" => self.declare("utf-8"),
            _ => {
                let guess = self.source_encoding(kind);
                self.declare(guess);
                self.doubt("unidentified", &[("guess", guess)]);
            }
        }
    }

    fn declare(&mut self, encoding: &str) {
        self.offer(format!("# -*- coding: {encoding} -*-"));
    }

    fn source_encoding(&self, kind: &str) -> &'static str {
        let (report, byte) = (self.report, self.report.source_byte());
        let legacy = |failed| guess::legacy(report, self.words, byte.map(|byte| (byte, usize::MAX)), failed);
        if kind == "undeclared" {
            // In UTF-8, Chinese text starts with none of the bytes that the commonest characters do in GBK.
            let is_chinese = self.words.0 == Language::Chinese || guess::by_letters(report) == Some("gbk");
            let is_utf8 = |byte| guess::starts_utf8(byte) && !(is_chinese && matches!(byte, 0xC4..=0xD7));
            return if byte.is_none_or(is_utf8) { "utf-8" } else { legacy("utf-8") };
        }
        let complaint = Complaint::parse(&report.message);
        let failed = complaint
            .as_ref()
            .map(|complaint| complaint.codec.as_str())
            .or(report.declared_encoding())
            .unwrap_or("utf-8");
        match lookup::module(report.release, failed) {
            Some("utf_8") => legacy(failed),
            Some(module) => guess::superset(module).unwrap_or("utf-8"),
            None => lookup::meant(report.release, failed).first().unwrap_or(&"utf-8"),
        }
    }

    fn mend_line(&mut self, mend: impl Fn(&Snippet) -> Vec<Edit>, example: Option<&str>) {
        let code = self.report.frames.last().map(|frame| &frame.code);
        match code.map(|code| (code, mend(code))).filter(|(_, edits)| !edits.is_empty()) {
            Some((code, edits)) => self.offer_edited(code, edits),
            None => example.into_iter().for_each(|example| self.offer_example(example)),
        }
    }
}

/// Whether some `\U`, `\u`, `\x` or `\N` lacks what must follow it.
fn has_bad_escape(body: &str) -> bool {
    let is_bad = |escape: &str| {
        let lacks_digits = |count| {
            escape.get(1..=count).is_none_or(|digits: &str| !digits.bytes().all(|digit| digit.is_ascii_hexdigit()))
        };
        match escape.chars().next() {
            Some('U') => lacks_digits(8),
            Some('u') => lacks_digits(4),
            Some('x') => lacks_digits(2),
            Some('N') => !escape.starts_with("N{"),
            _ => false,
        }
    };
    body.split("\\\\").any(|part| part.split('\\').skip(1).any(is_bad))
}

fn raw_paths(code: &Snippet) -> Vec<Edit> {
    let mend = |literal: Literal| {
        let spelling = &code.text[literal.span.clone()];
        // An `r` would double the backslashes that are right already, and cannot go with a `u`.
        let mended = if literal.body.contains("\\\\") || literal.has_prefix('u') {
            spelling.replace("\\\\", "\\").replace('\\', "\\\\")
        } else {
            format!("r{spelling}")
        };
        (literal.span, mended)
    };
    code.literals().filter(|literal| !literal.has_prefix('r') && has_bad_escape(literal.body)).map(mend).collect()
}

fn encoded_literals(code: &Snippet) -> Vec<Edit> {
    let mend = |literal: Literal| {
        let spelling = &code.text[literal.span.clone()];
        // As text, an escape such as `\xff` would become a character, and then two bytes.
        let mended = if literal.body.contains('\\') && !literal.has_prefix('r') {
            let escaped = |ch: char| {
                if ch.is_ascii() { ch.to_string() } else { ch.to_string().as_bytes().escape_ascii().to_string() }
            };
            spelling.chars().map(escaped).collect()
        } else {
            format!("{}.encode('utf-8')", spelling.replacen(['b', 'B'], "", 1))
        };
        (literal.span, mended)
    };
    code.literals().filter(|literal| literal.has_prefix('b') && !literal.body.is_ascii()).map(mend).collect()
}

/// The line as the player would offer to mend it, or else without the invisible character.
fn retyped(code: &Snippet, blamed: Option<u32>) -> Vec<Edit> {
    let request = Request::prompt(Release::NEWEST, &code.text);
    // After this refusal, the line is known to be code, and is never offered in quotes as text.
    if let Some(offer) = strscope_model::offer_after(&request, Err(&Reason::Arguments.about(""))) {
        return vec![(0..code.text.len(), offer.program)];
    }
    let invisible = blamed.filter(|ch| !unicode::is_printable(u8::MAX, *ch)).and_then(char::from_u32);
    let replacement = if invisible.is_some_and(char::is_whitespace) { " " } else { "" };
    let strays = code.marks().filter(|span| code.text[span.clone()].chars().next() == invisible);
    strays.map(|span| (span, replacement.to_owned())).collect()
}
