//! Tells what was typed in a pasted transcript from what Python answered.
//!
//! A line with a prompt was typed. A line with none is output if the statement before it could have printed it:
//!
//! ```text
//! >>> s = 'é'
//! >>> len(s)
//! 1              output: `len(s)` owes one value
//! s.encode()     run: nothing is owed, and no value looks like this
//! ```

mod prompts;
mod shape;
mod tokens;

use std::ops::Range;

use crate::Span;
use prompts::{Prompt, indent_of, uncoloured, without_reset};
use shape::Shape;
use tokens::{Token, Tokenizer};

/// What a terminal or a web page shows before the first prompt.
const PREAMBLES: [&str; 12] =
    ["#", "$ ", "% ", "Python 2", "Python 3", "[GCC", "[Clang", "Type \"", "Type '", "IPython ", "Tip: ", "```"];
/// A statement with one of these may print any text.
const PRINTERS: [&str; 5] = ["print", "write", "help", "pprint", "dis"];

pub(super) fn starts_as_transcript(text: &str) -> bool {
    let mut lines = text.lines().map(|line| uncoloured(line).trim()).filter(|line| !line.is_empty());
    let first = lines.find(|line| !PREAMBLES.iter().chain(&["~~~"]).any(|start| line.starts_with(start)));
    matches!(first.and_then(Prompt::of), Some((Prompt::First, _)))
}

/// If the program is a transcript, narrows each of its lines to what was typed, and gives those that are output.
pub(super) fn keep_typed(program: &str, lines: &mut [Range<usize>]) -> Vec<Span> {
    let (mut reader, mut output) = (Reader::default(), Vec::new());
    if !is_transcript(&program[lines.first().map_or(0, |line| line.start)..]) {
        return output;
    }
    for line in lines {
        let shown = without_reset(&program[line.clone()]);
        let (typed, end) = (reader.typed(shown), line.start + shown.len());
        output.extend(typed.is_none().then_some(Span { start: line.start, end: line.end }));
        *line = end - typed.map_or(0, str::len)..end;
    }
    output
}

/// A selection often misses the first prompt, so one further down counts too, unless it is inside a literal.
fn is_transcript(text: &str) -> bool {
    let mut tokenizer = Tokenizer::default();
    let mut has_prompt = |line: &str| {
        let is_prompt = !tokenizer.is_open() && line.trim_start().starts_with(">>>");
        tokenizer.read(line);
        is_prompt
    };
    starts_as_transcript(text) || (text.contains(">>>") && text.lines().any(&mut has_prompt))
}

/// What the last statement may still print.
#[derive(Clone, Copy, Default, PartialEq)]
enum Owed {
    #[default]
    Nothing,
    Value,
    Line,
    Lines,
}

#[derive(Default)]
struct Reader<'a> {
    tokenizer: Tokenizer,
    /// The last statement's, so far.
    tokens: Vec<Token<'a>>,
    /// Every word that has been typed.
    words: std::collections::BTreeSet<&'a str>,
    /// The functions and classes that have been defined.
    defined: std::collections::BTreeSet<&'a str>,
    owed: Owed,
    /// How far in the last statement's prompt stands, or the statement itself if it has none.
    indent: usize,
    is_prompted: bool,
    /// Indented lines still belong to the last statement.
    is_in_block: bool,
}

impl<'a> Reader<'a> {
    /// The end of the line that was typed, or `None` if it is output.
    fn typed(&mut self, line: &'a str) -> Option<&'a str> {
        let is_verbatim = self.tokenizer.is_open() && !self.is_prompted;
        let code = match Prompt::of(line).filter(|_| !is_verbatim) {
            Some((Prompt::First, code)) => {
                self.begin(line, true);
                code
            }
            Some((Prompt::Further, code)) => {
                // The shell has a prompt for each line of a block, so one without is its output.
                self.is_in_block = false;
                code
            }
            None if self.continues(line) => prompts::without_indent(line, self.indent),
            None if line.trim().is_empty() => {
                self.is_in_block &= !self.is_prompted;
                return Some(&line[line.len()..]);
            }
            None if self.is_output(line) => {
                self.is_in_block = false;
                return None;
            }
            None => {
                self.begin(line, false);
                line.trim_start()
            }
        };
        self.take(code);
        Some(code)
    }

    fn begin(&mut self, line: &str, is_prompted: bool) {
        self.tokenizer.close();
        self.tokens.clear();
        (self.indent, self.is_prompted, self.is_in_block) = (indent_of(line), is_prompted, true);
    }

    /// IDLE has no prompt for a statement's further lines, and neither has a statement that the user adds.
    fn continues(&self, line: &str) -> bool {
        let is_error = ["Traceback", "File \"", "SyntaxError"].iter().any(|start| line.trim_start().starts_with(start));
        let is_inside = !line.trim().is_empty() && indent_of(line) > self.indent;
        let is_in_block = self.is_in_block && shape::opens_block(&self.tokens) && is_inside;
        (self.tokenizer.is_open() || is_in_block) && !(is_error && self.is_prompted)
    }

    fn take(&mut self, code: &'a str) {
        let tokens = self.tokenizer.read(code);
        self.words.extend(tokens.iter().filter_map(Token::word));
        if let [Token::Word("def" | "class"), Token::Word(name), ..] = tokens[..] {
            self.defined.insert(name);
        }
        if self.tokens.len() < tokens::MOST_KEPT {
            self.tokens.extend(tokens);
        }
        let prints = self.tokens.iter().filter_map(Token::word).filter(|word| PRINTERS.contains(word)).count();
        let may_call_printer = PRINTERS.iter().any(|printer| self.words.contains(printer))
            && self.tokens.iter().filter_map(Token::word).any(|word| self.defined.contains(word));
        let is_several = shape::opens_block(&self.tokens) || self.tokens.contains(&Token::Mark(';'));
        self.owed = match self.tokens.first() {
            // Whoever adds a statement does not add its output.
            _ if !self.is_prompted => Owed::Nothing,
            _ if is_several || may_call_printer => Owed::Lines,
            Some(Token::Word("print")) if prints == 1 && !self.tokenizer.has_seen('\n') => Owed::Line,
            _ if prints > 0 => Owed::Lines,
            _ if shape::is_silent(&self.tokens) => Owed::Nothing,
            _ => Owed::Value,
        };
    }

    fn is_output(&mut self, line: &str) -> bool {
        // A traceback and a warning indent the source that they quote.
        if indent_of(line) > self.indent && self.is_prompted || line.contains("Warning: ") {
            return true;
        }
        let tokens = Tokenizer::default().read(line);
        let is_output = match (Shape::of(&tokens, |word| self.words.contains(word)), self.owed) {
            (Shape::Prose, _) => true,
            (_, Owed::Nothing) => false,
            (Shape::Value, _) => true,
            (Shape::Code, Owed::Value) => false,
            (Shape::Code, Owed::Line | Owed::Lines) => self.may_have_printed(&tokens),
        };
        if is_output && (self.owed != Owed::Lines || line.contains("Error: ")) {
            self.owed = Owed::Nothing;
        }
        is_output
    }

    /// Printed text gets its punctuation from literals: `i = 0` needs one with a `=` in it.
    fn may_have_printed(&self, tokens: &[Token]) -> bool {
        let has_words = tokens.iter().any(|token| token.word().is_some());
        match tokens.iter().find_map(Token::mark) {
            Some(mark) => !has_words || self.tokenizer.has_seen(mark),
            None => tokens.first() != Some(&Token::Word("import")),
        }
    }
}
