//! Removes what a copy and paste adds to a program: a BOM, CRLF, a code fence, and a transcript's prompts and output.
//!
//! Every line keeps its number, and every remaining byte can be traced back to where the user sees it.

use super::Span;

const FENCE: &str = "```";
/// A web page may have a no-break space after a prompt.
const SPACES: [char; 2] = [' ', '\u{A0}'];

pub(super) struct Cleaned {
    pub text: String,
    /// For each line, where it starts in `text` and in the original.
    starts: Vec<(usize, usize)>,
}

impl Cleaned {
    pub fn new(program: &str) -> Self {
        let body = program.trim_start_matches('\u{FEFF}');
        let (is_transcript, is_fenced) = (is_transcript(body), body.trim_start().starts_with(FENCE));
        let mut cleaned = Self { text: String::new(), starts: Vec::new() };
        let mut offset = program.len() - body.len();
        for raw in body.split_inclusive('\n') {
            let ends_in_crlf = raw.ends_with("\r\n");
            for line in raw[..raw.len() - if ends_in_crlf { 2 } else { raw.ends_with('\n').into() }].split('\r') {
                let is_fence = is_fenced && line.trim_start().starts_with(FENCE);
                let code = if is_transcript || is_fence { after_prompt(line) } else { line };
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

/// A transcript starts with a prompt, or with what a terminal or a web page shows before the first one.
fn is_transcript(text: &str) -> bool {
    let preamble = ["#", "$ ", "% ", FENCE, "Python 2", "Python 3", "[GCC", "[Clang", "Type \""];
    let mut lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
    lines.find(|line| !preamble.iter().any(|start| line.starts_with(start))).is_some_and(|line| line.starts_with(">>>"))
}

/// What was typed on one line of a transcript. A line with no prompt is output.
fn after_prompt(line: &str) -> &str {
    let line = line.trim_start();
    match line.strip_prefix(">>>") {
        Some(typed) => typed.strip_prefix(SPACES).unwrap_or(typed),
        None => line.strip_prefix("...").and_then(|typed| typed.strip_prefix(SPACES)).unwrap_or_default(),
    }
}
