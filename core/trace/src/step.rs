//! One step of a run: a typed event, and its effects on memory and on the terminal.

use std::borrow::Cow;
use std::ops::Range;
use std::rc::Rc;

use serde::{Deserialize, Serialize};

use crate::{Addr, Argument, BlockId, CallId, Exhibit, Function, Kind, Rank, Shape, Span, Value, Word, limits};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Phase {
    /// The prologue, on line 0.
    Startup,
    /// Reading source, making literals, folding constants.
    Compile,
    Run,
    /// The prompt showing a value or an error, and tidying up.
    Echo,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Step {
    /// The statement's first line, counted from 1.
    pub line: u32,
    /// The part of the program at work.
    pub span: Span,
    pub phase: Phase,
    /// Outermost first, and never empty.
    pub stack: Rc<[Function]>,
    /// The innermost of the program's own functions, if one is running.
    pub call: Option<CallId>,
    pub kind: Kind,
    /// The fields of its [`crate::Event`], in order.
    pub values: Vec<Value>,
    pub rank: Rank,
    /// It works on a C function's own temporaries.
    pub is_quiet: bool,
    pub input: Option<Input>,
    pub exhibit: Option<Rc<Exhibit>>,
    pub effects: Vec<Effect>,
    /// The whole run's, up to and including this step.
    pub totals: Totals,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Totals {
    pub allocations: u64,
    pub resizes: u64,
    /// Bytes copied from one buffer to another, and by pymalloc when it moves a block.
    pub copied: u64,
    /// Places where CPython makes temporaries that the model leaves out.
    pub gaps: u64,
    pub live: Live,
}

/// Where the bytes are that the program's objects have on the heap.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Live {
    pub headers: u64,
    /// All slots, written or not.
    pub text: u64,
    pub terminators: u64,
    /// What pymalloc has given beyond what was asked for.
    pub rounding: u64,
    /// What `sys.getsizeof` says of lists, tuples, dicts and sets. Where that is refused, it is the model's estimate.
    pub containers: u64,
}

impl Live {
    /// All but the rounding, as `sys.getsizeof` would sum it.
    pub fn asked(self) -> u64 {
        self.headers + self.text + self.terminators + self.containers
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Effect {
    /// A `malloc` if the block is on the heap, and otherwise a block that comes into view.
    Create {
        id: BlockId,
        addr: Addr,
        size: usize,
        shape: Shape,
        /// Its size class, if pymalloc has it.
        given: Option<usize>,
        /// It comes off a free list, so the allocator is not asked.
        is_recycled: bool,
    },
    Realloc {
        addr: Addr,
        to: Addr,
        size: usize,
        given: Option<usize>,
    },
    Free {
        addr: Addr,
    },
    Store {
        addr: Addr,
        #[serde(with = "serde_bytes")]
        bytes: Box<[u8]>,
        origin: Option<Origin>,
    },
    /// A name now means this `str` or `bytes`, or something that the diagram does not draw.
    Bind {
        name: Rc<str>,
        addr: Option<Addr>,
    },
    Result {
        addr: Addr,
    },
    Output {
        #[serde(with = "serde_bytes")]
        bytes: Vec<u8>,
        /// What they display as, on a terminal that is not in UTF-8.
        recoded: Option<String>,
    },
    Raise {
        class: String,
        message: String,
        note: Option<String>,
    },
    Warn {
        #[serde(deserialize_with = "crate::word::unpack")]
        class: Word,
        message: String,
    },
    /// What the program writes to standard error, as the terminal shows it.
    Report {
        text: String,
    },
    /// A name that is new to `encodings.search_function`.
    Search {
        name: String,
    },
    Import {
        module: String,
    },
}

/// The bytes from which a store was copied or worked out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Origin {
    pub addr: Addr,
    pub len: usize,
    pub unchanged: bool,
}

/// The buffer that the current function reads, and how far it has got. Positions count units.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Input {
    pub start: Addr,
    pub len: usize,
    pub reading: Reading,
    pub cursor: usize,
    /// A second cursor, if there is one. Only what lies between the two is kept.
    pub end: Option<usize>,
    pub mark: Range<usize>,
    pub finding: Finding,
}

/// How the reader takes its input.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Reading {
    Utf8,
    /// One byte at a time, with only ASCII standing for itself.
    Ascii,
    /// Bytes whose meaning is for the codec to say.
    Bytes,
    /// One code point in each unit of this many bytes.
    CodePoints(u8),
}

/// What the marked units turned out to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Finding {
    Plain,
    /// Tested for their top bits.
    TopBits,
    /// The bytes among them that start a character were counted.
    Leads,
    Decoded(u32),
    Encoded(u32),
    /// A codec other than UTF-8 read them as this character.
    Mapped(u32),
    Invalid,
}

impl Input {
    pub fn new(start: Addr, len: usize, reading: Reading) -> Self {
        Self { start, len, reading, cursor: 0, end: None, mark: 0..0, finding: Finding::Plain }
    }
}

impl Reading {
    pub fn unit(self) -> usize {
        if let Self::CodePoints(width) = self { width.into() } else { 1 }
    }
}

impl Phase {
    pub fn name(self) -> &'static str {
        match self {
            Self::Startup => "startup",
            Self::Compile => "compile",
            Self::Run => "run",
            Self::Echo => "echo",
        }
    }
}

impl Step {
    /// Its values, each with its name.
    pub fn arguments(&self) -> Vec<(&'static str, Argument<'_>)> {
        let mut arguments: Vec<_> = self.kind.fields().zip(self.values.iter().map(Value::as_argument)).collect();
        if self.kind == Kind::CallC {
            for ((_, name), function) in arguments.iter_mut().zip(self.stack.iter().rev()) {
                if *name == Argument::Text("") {
                    *name = Argument::Text(Function::shown(function.usual_name()));
                }
            }
        }
        arguments
    }

    /// The value of that name, if it is a text.
    pub fn text(&self, name: &str) -> Option<&str> {
        // Most steps that are asked have no such value, and a call's arguments bring in every function's name.
        let index = self.kind.fields().position(|own| own == name)?;
        if let (_, Argument::Text(text)) = self.arguments().swap_remove(index) { Some(text) } else { None }
    }

    /// Whether it is part of reading a source file.
    pub fn is_reading(&self) -> bool {
        self.stack.contains(&Function::ReadLine)
    }

    pub fn function(&self) -> Function {
        self.stack[self.stack.len() - 1]
    }
}

impl Effect {
    /// Whether it shows in the diagram, and not on the terminal or in the registry.
    pub fn is_in_memory(&self) -> bool {
        use Effect::*;
        matches!(self, Create { .. } | Realloc { .. } | Free { .. } | Store { .. } | Bind { .. } | Result { .. })
    }

    /// What the terminal displays for an output, or for its start if it is very long.
    pub fn displayed(&self) -> Option<Cow<'_, str>> {
        let Self::Output { bytes, recoded } = self else { return None };
        let as_utf8 = || String::from_utf8_lossy(&bytes[..bytes.len().min(limits::DISPLAYED_BYTES)]);
        Some(recoded.as_deref().map_or_else(as_utf8, Cow::from))
    }
}
