//! The two ways in which modelled work stops early: Python raises an exception, or the model refuses.

use std::ops::Range;

use super::{Addr, ExceptionClass};
use crate::{Reason, Refusal};

/// An object that is not drawn, by its place in the value layer's arena.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct ObjectId(pub u32);

/// A Python exception on its way up.
pub(crate) struct Exception {
    pub kind: ExceptionClass,
    pub message: String,
    /// The objects that it keeps alive, in the order in which it lets go of them.
    pub holds: Vec<Addr>,
    /// References that the decoder which it is leaving drops once its writer has gone.
    pub after_writer: Vec<Addr>,
    /// Printed below the message.
    pub note: Option<String>,
    /// The exceptions that are printed before it, oldest first: those that it wraps, or that were being handled.
    pub earlier: Vec<(ExceptionClass, String)>,
    /// Its message is the `repr` of several arguments, which the model has not kept.
    pub is_compound: bool,
    pub failure: Option<CodecFailure>,
    /// Its reference to the Python object, once there is one. From then on, that has the message.
    pub object: Option<ObjectId>,
}

/// What a `UnicodeDecodeError` or `UnicodeEncodeError` knows besides its message.
pub(crate) struct CodecFailure {
    /// Its `start` and `end`.
    pub at: Range<usize>,
    pub reason: String,
    /// The input ended inside a character, so more of it might have helped.
    pub is_cut: bool,
}

impl Exception {
    /// A codec error's `object`, which it holds between its encoding and its reason.
    pub fn input(&self) -> Option<Addr> {
        if let (Some(_), [_, object, _, ..]) = (&self.failure, &self.holds[..]) { Some(*object) } else { None }
    }

    pub fn new(kind: ExceptionClass, message: &str) -> Self {
        Self {
            kind,
            failure: None,
            message: message.to_owned(),
            holds: Vec::new(),
            after_writer: Vec::new(),
            note: None,
            earlier: Vec::new(),
            is_compound: false,
            object: None,
        }
    }

    pub fn is_instance_of(&self, class: ExceptionClass) -> bool {
        self.kind.is_subclass_of(class)
    }

    /// Where a codec failed in its input, or 0 if no codec did.
    pub fn start(&self) -> usize {
        self.failure.as_ref().map_or(0, |failure| failure.at.start)
    }
}

pub(crate) enum Stop {
    Raised(Exception),
    Refused(Refusal),
}

pub(crate) type Outcome<T> = Result<T, Box<Stop>>;

impl From<Refusal> for Box<Stop> {
    fn from(refusal: Refusal) -> Self {
        Box::new(Stop::Refused(refusal))
    }
}

impl From<Exception> for Box<Stop> {
    fn from(exception: Exception) -> Self {
        Box::new(Stop::Raised(exception))
    }
}

pub(crate) fn error(class: ExceptionClass, message: &str) -> Box<Stop> {
    Exception::new(class, message).into()
}

pub(crate) fn refusal(reason: Reason, subject: &str) -> Box<Stop> {
    reason.about(subject).into()
}
