//! Which of a passage's mistakes CPython reports, if that is certain.

use super::checks::Findings;
use super::error::Flaw;
use super::lexer::{Line, Token};
use super::mistake::Finder;
use super::parser::Parser;
use super::{Cleaned, Mistake, ParseError, Span, SyntaxError};
use crate::target::Profile;
use crate::{Mode, Reason, Refusal, Request};

#[derive(Clone, Copy)]
pub(super) struct Judge<'a> {
    pub request: &'a Request,
    pub profile: &'static Profile,
    source: &'a Cleaned,
    pub lines: &'a [Line<'a>],
}

impl Flaw {
    /// Whether more text could mend it.
    pub fn is_left_open(&self) -> bool {
        use Mistake::*;
        matches!(self.mistake, NeverClosed | EndOfFileInString | UnterminatedTriple | MissingBlock | MissingHandler)
    }
}

fn several(span: Span) -> Refusal {
    Reason::Mistakes.about("").at(span)
}

impl<'a> Judge<'a> {
    pub fn new(request: &'a Request, source: &'a Cleaned, lines: &'a [Line<'a>]) -> Self {
        Self { request, profile: Profile::of(request.target), source, lines }
    }

    /// Whether the parser gets each line only when it asks for it, as at the basic prompt.
    pub fn reads_by_lines(&self) -> bool {
        self.request.mode == Mode::Prompt && !self.profile.has_new_shell
    }

    fn worded(&self, flaw: &Flaw) -> Result<SyntaxError, Refusal> {
        let lines_before = if self.request.mode == Mode::Prompt { self.lines[0].number - 1 } else { 0 };
        flaw.worded(self.profile, lines_before).ok_or_else(|| flaw.refusal(&self.request.program))
    }

    /// The earliest pass's mistake. A pass does not always go from top to bottom, so it must have found just one kind.
    pub fn after_parsing(&self, findings: Findings, statements: usize) -> Result<Option<SyntaxError>, Refusal> {
        let Findings { flaws, refusal, may_warn } = findings;
        let finder = |flaw: &Flaw| flaw.mistake.finder(self.profile);
        let Some(first) = flaws.iter().min_by_key(|flaw| finder(flaw)) else { return refusal.map_or(Ok(None), Err) };
        let is_rival = |other: &Flaw| {
            finder(other) == finder(first) && (other.mistake, &other.subject) != (first.mistake, &first.subject)
        };
        match refusal {
            Some(refusal) if first.mistake != Mistake::TooManyBlocks => Err(refusal),
            _ if flaws.iter().any(is_rival) || (may_warn && finder(first) == Finder::Code) => Err(several(first.span)),
            // That shell would run the statements before it.
            _ if self.profile.is_new_shell(self.request.mode) && statements > 1 => {
                Err(first.refusal(&self.request.program))
            }
            _ => self.worded(first).map(Some),
        }
    }

    pub fn while_parsing(&self, error: ParseError, parser: &Parser) -> Result<SyntaxError, Refusal> {
        let flaw = self.outranking(error, parser)?;
        let may_go_on = self.request.mode == Mode::Prompt || self.source.is_cut_short;
        let after = self.request.program.get(flaw.span.end..parser.line().span().end).unwrap_or_default();
        if (may_go_on && flaw.is_left_open()) || (self.reads_by_lines() && after.contains('\n')) {
            // The prompt would wait for more, or take the rest of the brackets for a statement.
            Err(flaw.refusal(&self.request.program))
        } else {
            self.worded(&flaw)
        }
    }

    /// CPython may read on after a mistake, and report a bad token further down instead.
    fn outranking(&self, error: ParseError, parser: &Parser) -> Result<Flaw, Refusal> {
        let end = if self.reads_by_lines() { parser.begun } else { self.lines.len() };
        let bad = (parser.begun - 1..end).find_map(|index| Some((index, self.lines[index].bad_token()?)));
        let (flaw, span) = match &error {
            ParseError::Python(flaw) => (Some(flaw), flaw.span),
            ParseError::Refused(Refusal {
                reason: Reason::Unexpected | Reason::Unfinished, span: Some(span), ..
            }) => (None, *span),
            ParseError::Refused(refusal) => return Err(refusal.clone()),
        };
        let (is_terse, program) = (self.profile.terse_syntax_errors, &self.request.program);
        let reads_on = flaw.is_none_or(|flaw| flaw.mistake.finder(self.profile) == Finder::Grammar);
        let is_plain = self.is_read_plainly(parser, flaw);
        match (bad, flaw) {
            (Some((index, ParseError::Python(open))), _) if reads_on && open.mistake == Mistake::NeverClosed => {
                let between = program.get(open.span.start..span.start);
                let is_read_past = between.is_some_and(|text| text.contains('\n')) && self.is_aligned_up_to(index);
                match flaw.filter(|_| is_plain && self.request.mode == Mode::Script) {
                    Some(flaw) if is_terse => Ok(Flaw { span: between.map_or(span, |_| open.span), ..flaw.clone() }),
                    _ if !is_terse && is_read_past && !parser.is_after_literal() => Ok(open.clone()),
                    _ => Err(open.refusal(program)),
                }
            }
            (Some((index, later)), _) if reads_on && !self.profile.has_old_grammar => match later {
                ParseError::Python(later) if self.tokenizes_to(index, later) => Ok(later.clone()),
                ParseError::Refused(refusal) if refusal.span == Some(span) => Err(refusal.clone()),
                _ => Err(several(span)),
            },
            _ => match error {
                ParseError::Python(flaw) if is_plain => Ok(flaw),
                ParseError::Python(flaw) => Err(flaw.refusal(program)),
                ParseError::Refused(refusal) => Err(refusal),
            },
        }
    }

    /// Whether the tokenizer is sure to go on to the `flaw` in the line at `index`, and to report it.
    fn tokenizes_to(&self, index: usize, flaw: &Flaw) -> bool {
        !self.profile.terse_syntax_errors
            && !self.reads_by_lines()
            && flaw.mistake.finder(self.profile) == Finder::Tokenizer
            && self.is_aligned_up_to(index)
    }

    /// Whether each line's indent either extends the one before, or returns to an earlier one.
    fn is_aligned_up_to(&self, last: usize) -> bool {
        let mut open = vec![""];
        self.lines[..=last].iter().all(|line| {
            let kept = open.iter().take_while(|indent| line.indent.starts_with(**indent)).count();
            let (is_same, is_deeper) = (open[kept - 1] == line.indent, kept == open.len());
            open.truncate(kept);
            open.extend((!is_same).then_some(line.indent));
            is_same || is_deeper
        })
    }

    /// Whether nothing that has been read looks like Python 2 to Python 3, which might blame that instead.
    fn is_read_plainly(&self, parser: &Parser, flaw: Option<&Flaw>) -> bool {
        let is_legacy = |pair: &[Token]| {
            (pair[0].is("print") || pair[0].is("exec")) && ["+", "-", "*", "["].iter().any(|mark| pair[1].is(mark))
        };
        match flaw {
            _ if self.profile.has_old_grammar => true,
            Some(flaw) if self.profile.terse_syntax_errors => !self.may_blame_print(flaw),
            Some(flaw) if flaw.mistake.finder(self.profile) == Finder::Grammar && parser.is_after_literal() => false,
            _ => {
                let mut pairs = self.lines[..parser.begun].iter().flat_map(|line| line.tokens.windows(2));
                !pairs.any(|pair| is_legacy(pair) || pair[0].is("<>"))
            }
        }
    }

    /// The oldest Python 3 words any error as missing parentheses, if its line merely looks like Python 2.
    fn may_blame_print(&self, flaw: &Flaw) -> bool {
        let program = &self.request.program;
        let start = program.get(..flaw.span.start).and_then(|before| before.rfind('\n')).map_or(0, |at| at + 1);
        let line = program[start..].lines().next().unwrap_or_default();
        flaw.mistake != Mistake::PrintStatement
            && !line.contains('(')
            && line
                .splitn(2, ':')
                .any(|clause| ["print ", "exec "].iter().any(|word| clause.trim_start().starts_with(word)))
    }
}
