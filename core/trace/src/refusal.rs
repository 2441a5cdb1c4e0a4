//! Why a request has no trace, or only the start of one. A refusal is ours; a Python exception is part of a trace.

use serde::{Deserialize, Serialize};

use crate::{Span, limits};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Reason {
    /// A keyword, operator, builtin, method or module outside the subset.
    NotModelled,
    /// A modelled function or operator, given values that the model does not cover.
    Arguments,
    /// A value whose `repr` has an address or a path in it.
    Uncalled,
    /// A codec that resolves, but whose work is not modelled.
    Codec,
    /// An encoding in which no terminal works.
    Terminal,
    /// A character that the terminal's encoding lacks, typed at Python 2's prompt.
    Untypable,
    /// A character that a script's encoding lacks.
    Unsavable,
    /// An encoding in which no file can be saved.
    FileEncoding,
    /// An encoding that no locale has.
    Locale,
    /// Anything but the name of a file in the program's own folder.
    Path,
    /// A file whose contents depend on another file object's buffer.
    OpenFile,
    /// The user has stopped the run.
    Cancelled,
    /// The host has had to start the model again.
    Crashed,
    /// A table that the host has yet to install.
    Needs,
    Version,
    /// A request field whose value is not modelled.
    Setting,
    /// Invalid Python for which we cannot be sure of CPython's own words.
    Unexpected,
    Unfinished,
    Unclosed,
    Indentation,
    MissingBlock,
    /// Several errors, of which releases report different ones.
    Mistakes,
    /// A character outside quotes that may or may not be part of a name.
    NameCharacter,
    /// A C API call that would read past its buffer or break a string's invariants.
    UndefinedBehaviour,
    /// A string whose characters have never been written.
    Unready,
    /// A string that the interpreter holds references to, in numbers that depend on its past.
    Held,
    /// An object to which the interpreter has references that the model does not follow.
    Uncounted,
    /// An f-string that only a later release could read.
    NewerFString,
    /// A field of an f-string with no expression, or a bad conversion.
    Field,
    /// A comparison with the address of an object that has been freed.
    Reused,
    /// Something that shows the order of a set or a dict, where that depends on a random hash or an address.
    Unordered,
    /// `hash` of a value for which it changes from run to run.
    RandomHash,
    /// An integer past 64 bits, where only smaller ones are modelled.
    BigInteger,
    /// A result of the C library that lies too near half-way between two floats.
    LastDigit,
    IntegerLimit,
    /// An error that Python raises here, in words that the model does not know.
    Wording,
    /// A builtin or a comparison at the recursion limit, where it may meet that in its own way.
    TooDeep,
    ProgramLimit,
    FileLimit,
    /// The host could not read a file.
    Unreadable,
    NestingLimit,
    NameLimit,
    BlockLimit,
    StatementLimit,
    WorkLimit,
    ItemLimit,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Refusal {
    pub reason: Reason,
    /// The name, token or value that is refused.
    pub subject: String,
    /// Where in the program, if the cause has a place.
    pub span: Option<Span>,
    /// What else the program's text shows that it would be refused for.
    pub others: Vec<Lack>,
}

/// A module, builtin, method or keyword that is not modelled.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Lack {
    pub subject: String,
    /// Where it is first used.
    pub line: u32,
}

impl Reason {
    pub fn about(self, subject: &str) -> Refusal {
        let (start, rest) = subject.split_at(subject.floor_char_boundary(limits::SUBJECT_BYTES));
        let subject = [start, if rest.is_empty() { "" } else { "…" }].concat();
        Refusal { reason: self, subject, span: None, others: Vec::new() }
    }

    /// Whether it ends a run that has done a great deal.
    pub fn is_exhaustion(self) -> bool {
        matches!(self, Self::BlockLimit | Self::StatementLimit | Self::WorkLimit | Self::ItemLimit)
    }

    pub fn key(self) -> &'static str {
        match self {
            Self::NotModelled => "not-modelled",
            Self::Arguments => "arguments",
            Self::Uncalled => "uncalled",
            Self::Codec => "codec",
            Self::Terminal => "terminal",
            Self::Locale => "locale",
            Self::Path => "path",
            Self::OpenFile => "open-file",
            Self::Cancelled => "cancelled",
            Self::Crashed => "crashed",
            Self::Needs => "needs",
            Self::Untypable => "untypable",
            Self::Unsavable => "unsavable",
            Self::FileEncoding => "file-encoding",
            Self::FileLimit => "file-limit",
            Self::Unreadable => "unreadable",
            Self::Version => "version",
            Self::Setting => "setting",
            Self::Unexpected => "unexpected",
            Self::Unfinished => "unfinished",
            Self::Unclosed => "unclosed",
            Self::Indentation => "indentation",
            Self::MissingBlock => "missing-block",
            Self::Mistakes => "mistakes",
            Self::NameCharacter => "name-character",
            Self::UndefinedBehaviour => "undefined-behaviour",
            Self::Unready => "unready",
            Self::Held => "held",
            Self::Uncounted => "uncounted",
            Self::NewerFString => "newer-f-string",
            Self::Field => "field",
            Self::Reused => "reused",
            Self::Unordered => "unordered",
            Self::RandomHash => "random-hash",
            Self::BigInteger => "big-integer",
            Self::LastDigit => "last-digit",
            Self::IntegerLimit => "integer-limit",
            Self::Wording => "wording",
            Self::TooDeep => "too-deep",
            Self::ProgramLimit => "program-limit",
            Self::NestingLimit => "nesting-limit",
            Self::NameLimit => "name-limit",
            Self::BlockLimit => "block-limit",
            Self::StatementLimit => "statement-limit",
            Self::WorkLimit => "work-limit",
            Self::ItemLimit => "item-limit",
        }
    }
}

impl Refusal {
    /// Their words are not among a language's basics.
    pub fn may_have_rewrites(&self) -> bool {
        self.reason == Reason::NotModelled || !self.others.is_empty()
    }

    pub fn at(self, span: Span) -> Self {
        Self { span: self.span.or(Some(span)), ..self }
    }
}
