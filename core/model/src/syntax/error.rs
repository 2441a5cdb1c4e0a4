//! Why a statement cannot be parsed: a mistake that CPython names, or something that the model refuses.

use super::mistake::{Finder, Mistake};
use crate::heap::ExceptionClass;
use crate::target::Profile;
use crate::{Reason, Refusal, Span};

/// A mistake that the chosen release is sure to report.
#[derive(Clone, Debug)]
pub(crate) struct SyntaxError {
    /// In CPython's own words.
    pub mistake: String,
    pub span: Span,
    class: ExceptionClass,
    finder: Finder,
}

impl SyntaxError {
    pub fn class(&self) -> ExceptionClass {
        self.class
    }

    /// Whether the tokens were sound, and only their order is wrong.
    pub fn is_in_grammar(&self) -> bool {
        self.finder >= Finder::Grammar
    }

    /// Whether the tokenizer finds it alone, with no help from the parser.
    pub fn is_in_token(&self) -> bool {
        self.finder == Finder::Tokenizer
    }

    /// Whether the parser had got to the end before it was found.
    pub fn follows_parsing(&self) -> bool {
        self.finder > Finder::Grammar
    }
}

/// A mistake in its place. CPython may yet report another instead.
#[derive(Clone, Debug)]
pub(super) struct Flaw {
    pub mistake: Mistake,
    pub subject: String,
    /// The line that its wording names, if any.
    pub line: u32,
    pub span: Span,
}

impl Mistake {
    pub(super) fn at(self, span: Span) -> Flaw {
        self.about("", span)
    }

    pub(super) fn about(self, subject: &str, span: Span) -> Flaw {
        Flaw { mistake: self, subject: subject.to_owned(), line: 0, span }
    }
}

impl Flaw {
    pub fn naming_line(self, line: usize) -> Self {
        Self { line: line as u32, ..self }
    }

    /// Lines are counted from the one after `lines_before`.
    pub fn worded(&self, profile: &Profile, lines_before: u32) -> Option<SyntaxError> {
        let words = self.mistake.words(profile)?.replace("{line}", &self.line.saturating_sub(lines_before).to_string());
        let (class, finder) = (self.mistake.class(), self.mistake.finder(profile));
        Some(SyntaxError { mistake: words.replace("{}", &self.subject), span: self.span, class, finder })
    }

    /// For when CPython's wording is not certain.
    pub fn refusal(&self, program: &str) -> Refusal {
        use Mistake::*;
        let written = program.get(self.span.start..self.span.end).unwrap_or_default();
        match self.mistake {
            NeverClosed | EndOfFileInString | UnterminatedTriple => Reason::Unclosed.about(&self.subject),
            UnexpectedIndent | UnmatchedDedent | MixedTabs => Reason::Indentation.about(""),
            MissingBlock => Reason::MissingBlock.about(""),
            MissingHandler => Reason::Unfinished.about(""),
            _ => Reason::Unexpected.about(written),
        }
        .at(self.span)
    }
}

#[derive(Clone, Debug)]
pub(super) enum ParseError {
    Python(Flaw),
    Refused(Refusal),
}

impl From<Flaw> for ParseError {
    fn from(flaw: Flaw) -> Self {
        Self::Python(flaw)
    }
}

impl ParseError {
    pub fn refused(reason: Reason, subject: &str, span: Span) -> Self {
        Self::Refused(reason.about(subject).at(span))
    }

    /// For a place inside an f-string, where CPython's wording is no longer certain.
    pub fn into_refusal(self) -> Self {
        match self {
            Self::Python(flaw) if flaw.mistake == Mistake::NeverClosed => Self::Refused(flaw.refusal("")),
            Self::Python(flaw) => Self::refused(Reason::Unexpected, "f'…'", flaw.span),
            refused => refused,
        }
    }
}
