//! Removes what a copy and paste adds to a program: a BOM, CRLF, a code fence, and a transcript's prompts and output.
//!
//! Every line keeps its number, and every remaining byte can be traced back to where the user sees it.

use super::Span;

const FENCES: [&str; 2] = ["```", "~~~"];
/// A web page may have a no-break space after a prompt.
const SPACES: [char; 2] = [' ', '\u{A0}'];
/// How a terminal's colour code begins, and the one that ends any colour.
const COLOUR: &str = "\x1B[";
const RESET: &str = "\x1B[0m";

/// In a file's text, a byte that is not UTF-8 stands as this code point plus its value.
const STRAY_BYTE: u32 = 0x10_FF00;

pub(crate) struct Cleaned {
    pub text: String,
    /// Nothing was removed, so nothing is forgiven.
    pub is_verbatim: bool,
    /// Reading stopped at a fault, so what is open at the end may be closed further down.
    pub is_cut_short: bool,
    has_stray_bytes: bool,
    lines: Vec<Line>,
}

/// Where a line is.
#[derive(Clone, Copy)]
struct Line {
    clean: usize,
    original: usize,
    /// A stretch that the tokenizer sees otherwise than the user: its start, and its end in each text.
    differing: Option<[usize; 3]>,
}

impl Cleaned {
    pub fn new(program: &str) -> Self {
        Self::split(program, false)
    }

    pub fn verbatim(program: &str) -> Self {
        Self::split(program, true)
    }

    /// Whether there is more to remove than a BOM and line ends.
    pub fn is_paste(program: &str) -> bool {
        Self::new(program).text != Self::verbatim(program).text
    }

    fn split(program: &str, is_verbatim: bool) -> Self {
        let body = program.trim_start_matches('\u{FEFF}');
        let (is_transcript, is_fenced) = (is_transcript(body), is_fence(body));
        let mut cleaned =
            Self { text: String::new(), is_verbatim, is_cut_short: false, has_stray_bytes: false, lines: Vec::new() };
        let mut offset = program.len() - body.len();
        for raw in body.split_inclusive('\n') {
            let ends_in_crlf = raw.ends_with("\r\n");
            for line in raw[..raw.len() - if ends_in_crlf { 2 } else { raw.ends_with('\n').into() }].split('\r') {
                // Between a fence's two ends, such a line belongs to a literal.
                let at = offset - (program.len() - body.len());
                let is_outer = || body[..at].trim().is_empty() || body[at + line.len()..].trim().is_empty();
                let is_dropped = is_fenced && is_fence(line) && is_outer();
                let is_pasted = (is_transcript || is_dropped) && !is_verbatim;
                let shown = line.strip_suffix(RESET).filter(|_| is_pasted && line.starts_with(COLOUR)).unwrap_or(line);
                let code = if is_pasted { after_prompt(shown) } else { line };
                cleaned.lines.push(Line {
                    clean: cleaned.text.len(),
                    original: offset + shown.len() - code.len(),
                    differing: None,
                });
                cleaned.text.push_str(code);
                cleaned.text.push('\n');
                offset += line.len() + 1;
            }
            offset += usize::from(ends_in_crlf);
        }
        cleaned
    }

    /// The same program as the tokenizer has read it back from a file, which may be in the wrong encoding.
    pub fn reread(&self, bytes: &[u8], is_cut_short: bool) -> Self {
        let mut text = String::new();
        let stray = |byte: &u8| char::from_u32(STRAY_BYTE + u32::from(*byte));
        for chunk in bytes.utf8_chunks() {
            for ch in chunk.valid().chars() {
                match u32::from(ch) < STRAY_BYTE {
                    true => text.push(ch),
                    false => text.extend(ch.to_string().as_bytes().iter().filter_map(stray)),
                }
            }
            text.extend(chunk.invalid().iter().filter_map(stray));
        }
        let (mut lines, mut clean, mut shown) = (Vec::new(), 0, self.text.split_terminator('\n').zip(&self.lines));
        for read in text.split_terminator('\n') {
            let end = self.span(self.text.len(), self.text.len()).end;
            let (typed, original) = shown.next().map_or(("", end), |(typed, line)| (typed, line.original));
            let common = |pairs: &mut dyn Iterator<Item = (char, char)>| {
                pairs.take_while(|(a, b)| a == b).map(|(ch, _)| ch.len_utf8()).sum()
            };
            let before: usize = common(&mut read.chars().zip(typed.chars()));
            let after: usize = common(&mut read[before..].chars().rev().zip(typed[before..].chars().rev()));
            let differing = (read != typed).then_some([before, read.len() - after, typed.len() - after]);
            lines.push(Line { clean, original, differing });
            clean += read.len() + 1;
        }
        Self { text, is_verbatim: self.is_verbatim, is_cut_short, has_stray_bytes: true, lines }
    }

    /// The bytes that a piece of `text` stands for.
    pub fn bytes_of(&self, piece: &str) -> Vec<u8> {
        let mut bytes = Vec::new();
        for ch in piece.chars() {
            match u32::from(ch).checked_sub(STRAY_BYTE).filter(|_| self.has_stray_bytes) {
                Some(byte) => bytes.push(byte as u8),
                None => bytes.extend(ch.encode_utf8(&mut [0; 4]).bytes()),
            }
        }
        bytes
    }

    /// The line, counted from 1, that holds this offset of `text`.
    pub fn line(&self, offset: usize) -> usize {
        self.lines.partition_point(|line| line.clean <= offset)
    }

    /// All of a line, if there is one with that number.
    pub fn line_span(&self, number: usize) -> Span {
        let start = |index: usize| self.lines.get(index).map_or(self.text.len(), |line| line.clean);
        self.span(start(number - 1), (start(number).saturating_sub(1)).max(start(number - 1)))
    }

    pub fn span(&self, start: usize, end: usize) -> Span {
        let original = |offset: usize, is_end: bool| {
            // The last line may have been given a line end that the original lacks.
            let offset = offset.min(self.text.len().saturating_sub(1));
            let Some(line) = self.lines[..self.line(offset)].last() else { return 0 };
            let column = offset - line.clean;
            line.original
                + match line.differing {
                    Some([_, read_end, typed_end]) if column >= read_end => typed_end + column - read_end,
                    Some([first, _, typed_end]) if column > first => {
                        if is_end {
                            typed_end
                        } else {
                            first
                        }
                    }
                    _ => column,
                }
        };
        Span { start: original(start, false), end: original(end, true) }
    }
}

fn is_fence(line: &str) -> bool {
    FENCES.iter().any(|fence| line.trim_start().starts_with(fence))
}

/// A transcript starts with a prompt, or with what a terminal or a web page shows before the first one.
fn is_transcript(text: &str) -> bool {
    let preamble =
        ["#", "$ ", "% ", "Python 2", "Python 3", "[GCC", "[Clang", "Type \"", "Type '", "IPython ", "Tip: "];
    let mut lines = text.lines().map(|line| uncoloured(line).trim()).filter(|line| !line.is_empty() && !is_fence(line));
    lines.find(|line| !preamble.iter().any(|start| line.starts_with(start))).and_then(after_first_prompt).is_some()
}

/// After `>>>`, or IPython's `In [1]:`.
fn after_first_prompt(line: &str) -> Option<&str> {
    let numbered = || {
        let (number, typed) =
            line.strip_prefix("In")?.trim_start_matches(SPACES).strip_prefix('[')?.split_once("]:")?;
        number.chars().all(|ch| ch.is_ascii_digit() || ch == '*' || SPACES.contains(&ch)).then_some(typed)
    };
    line.strip_prefix(">>>").or_else(numbered).map(|typed| typed.strip_prefix(SPACES).unwrap_or(typed))
}

/// What was typed on one line of a transcript. A line with no prompt is output.
fn after_prompt(line: &str) -> &str {
    let prompted = uncoloured(line).trim_start();
    let continued = || prompted.strip_prefix("...:").or(prompted.strip_prefix("..."))?.strip_prefix(SPACES);
    let typed = after_first_prompt(prompted).or_else(continued).unwrap_or_default();
    if line.starts_with(COLOUR) { uncoloured(typed) } else { typed }
}

/// Without the colour codes at its start, which a terminal's log has on both sides of a prompt.
fn uncoloured(mut text: &str) -> &str {
    let is_parameter = |ch: char| ch.is_ascii_digit() || ch == ';';
    while let Some(rest) =
        text.strip_prefix(COLOUR).and_then(|rest| rest.trim_start_matches(is_parameter).strip_prefix('m'))
    {
        text = rest;
    }
    text
}
