//! Removes what a copy and paste adds to a program: a BOM, CRLF, and a transcript's prompts and output.
//!
//! Every line keeps its number, and every remaining byte can be traced back to where the user sees it.

use super::Span;

pub(super) struct Cleaned {
    pub text: String,
    /// For each line, where it starts in `text` and in the original.
    starts: Vec<(usize, usize)>,
}

impl Cleaned {
    pub fn new(program: &str) -> Self {
        let body = program.trim_start_matches('\u{FEFF}');
        let is_transcript = is_transcript(body);
        let mut cleaned = Self { text: String::new(), starts: Vec::new() };
        let mut offset = program.len() - body.len();
        for raw in body.split_inclusive('\n') {
            let ends_in_crlf = raw.ends_with("\r\n");
            for line in raw[..raw.len() - if ends_in_crlf { 2 } else { raw.ends_with('\n').into() }].split('\r') {
                let code = if is_transcript { after_prompt(line) } else { line };
                cleaned.starts.push((cleaned.text.len(), offset + line.len() - code.len()));
                cleaned.text.push_str(code);
                cleaned.text.push('\n');
                offset += line.len() + 1;
            }
            offset += usize::from(ends_in_crlf);
        }
        cleaned
    }

    /// The line, counted from 1, that holds this offset of `text`.
    pub fn line(&self, offset: usize) -> usize {
        self.starts.partition_point(|(start, _)| *start <= offset)
    }

    pub fn span(&self, start: usize, end: usize) -> Span {
        let original = |offset: usize| {
            // The last line may have been given a line end that the original lacks.
            let offset = offset.min(self.text.len().saturating_sub(1));
            self.starts[..self.line(offset)].last().map_or(0, |(clean, original)| original + offset - clean)
        };
        Span { start: original(start), end: original(end) }
    }
}

/// A transcript starts with a prompt, or with the interpreter's banner.
fn is_transcript(text: &str) -> bool {
    let text = text.trim_start();
    let has_banner = text.strip_prefix("Python ").is_some_and(|rest| rest.starts_with(|ch: char| ch.is_ascii_digit()));
    text.starts_with(">>>") || (has_banner && text.contains("\n>>>"))
}

/// What was typed on one line of a transcript. A line with no prompt is output.
fn after_prompt(line: &str) -> &str {
    let line = line.trim_start();
    let typed = line.strip_prefix(">>>").or_else(|| line.strip_prefix("...")).unwrap_or_default();
    typed.strip_prefix([' ', '\u{A0}']).unwrap_or(typed)
}
