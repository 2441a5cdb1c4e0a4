//! What a player asks of the engine, and what it hears back.
//!
//! Both ends are always built together, so the packed form is no promise and has no version.

mod grid;
mod pieces;
mod unpacker;

use std::hash::{DefaultHasher, Hasher};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

pub use grid::{Cell, Grid, Guess, Verdict};
use unpacker::Unpacker;

use crate::file::{Contents, Opened, Saved};
use crate::narration::{Excerpt, Language};
use crate::{Mode, Refusal, Request, Span, Trace};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Question {
    pub request: Request,
    /// What the user has asked for since the last answer, in order.
    pub changes: Vec<Change>,
    /// The trace is to have its characters' names, which takes a large table.
    pub wants_names: bool,
}

/// A change to a script that takes the model's codecs to make.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Change {
    SaveAs(Saved),
    /// Changes, adds or removes the coding line.
    Declare(Option<String>),
}

/// A question gets one `Prepared`, any number of `Running`, and one `Done`.
#[derive(Debug, Serialize, Deserialize)]
pub enum Reply {
    /// Only replies that are made at build time open with their captions.
    Captions(Excerpt),
    Prepared(Script, Notes),
    Running(Progress),
    Done(Result<Trace, Refusal>, Option<Offer>),
}

/// The part of a request that reading its file, and the question's changes, may alter.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Script {
    pub program: String,
    pub mode: Mode,
    pub saved: Saved,
    pub file: Option<Contents>,
    pub opened: Opened,
}

/// What is shown beside the program.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Notes {
    /// The name in the coding line that counts.
    pub declared: Option<String>,
    /// The lines of a pasted transcript that are its output.
    pub unrun_lines: Vec<Span>,
    pub grid: Option<Grid>,
    /// How the user has asked to save a file whose encoding must be known first.
    pub conversion: Option<Saved>,
    pub locale: LocaleUse,
}

/// What `open` makes of the locale.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum LocaleUse {
    #[default]
    Asked,
    /// It assumes UTF-8.
    Ignored,
    /// It does not decode at all.
    Needless,
}

/// How far a long run has come towards its limits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Progress {
    pub statements: usize,
    pub work: u64,
}

/// What to offer in place of a program that has failed because of how it was typed or pasted.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Offer {
    pub slip: Slip,
    pub program: String,
}

/// In order of how much it says about the cause.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Slip {
    /// Text with no quotes around it.
    Text,
    Punctuation,
    Quotes,
    Python2,
}

impl Slip {
    /// `offer-<name>` in the catalogues.
    pub fn name(self) -> &'static str {
        ["text", "punctuation", "quotes", "python2"][self as usize]
    }
}

impl Script {
    pub fn of(request: &Request) -> Self {
        let Request { program, mode, saved, file, opened, .. } = request.clone();
        Self { program, mode, saved, file, opened }
    }

    pub fn put_in(self, request: &mut Request) {
        Self {
            program: request.program,
            mode: request.mode,
            saved: request.saved,
            file: request.file,
            opened: request.opened,
        } = self;
    }
}

pub(crate) fn packed(message: &impl Serialize) -> Vec<u8> {
    postcard::to_allocvec(message).expect("every length is known")
}

/// Messages that were packed end to end.
pub(crate) fn unpacked<T: DeserializeOwned>(bytes: &[u8]) -> Vec<T> {
    let (mut packed, mut messages) = (Unpacker(bytes), Vec::new());
    while !packed.0.is_empty() {
        messages.push(packed.read());
    }
    messages
}

impl Question {
    pub fn pack(&self) -> Vec<u8> {
        packed(self)
    }

    pub fn unpack(bytes: &[u8]) -> Option<Self> {
        postcard::from_bytes(bytes).ok()
    }

    /// The file in which the site has the replies to a packed question, if its build has made them.
    pub fn file_name(packed: &[u8], language: Language) -> String {
        let mut hasher = DefaultHasher::new();
        hasher.write(packed);
        format!("trace-{:x}-{}.bin", hasher.finish(), language.tag())
    }
}

impl Reply {
    /// Packed replies can be joined end to end.
    pub fn pack(&self) -> Vec<u8> {
        packed(self)
    }

    /// # Panics
    ///
    /// If this build did not pack them.
    pub fn unpack(bytes: &[u8]) -> Vec<Self> {
        unpacked(bytes)
    }
}
