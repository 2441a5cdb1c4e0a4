//! Code objects: instructions for a stack machine, in the order in which CPython evaluates their parts.
//!
//! The list is flat, so no program can make the evaluator recurse, and a run can pause at any statement.

use std::ops::Range;

use crate::Span;
use crate::syntax::tree::{Name, Operator};

/// What one frame runs.
#[derive(Default)]
pub(crate) struct Code {
    pub instructions: Vec<Instruction>,
    /// Where each label is.
    pub(super) labels: Vec<usize>,
    /// The exception table, innermost first.
    pub handlers: Vec<Handler>,
    pub locals: usize,
    /// Whether its frame starts with a value on the stack.
    pub takes_argument: bool,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Label(pub(super) usize);

/// A code object, by its place among those that were compiled together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct CodeId(pub usize);

impl CodeId {
    pub const MODULE: Self = Self(0);
}

/// A variable of a frame.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Local(pub usize);

/// An exception in `instructions` cuts the stack down to `depth` values, and goes to `target`.
pub(crate) struct Handler {
    pub instructions: Range<usize>,
    pub depth: usize,
    pub target: Label,
}

pub(crate) struct Instruction {
    pub op: Op,
    /// `None` for the compiler's own plumbing, whose steps belong to what ran before it.
    pub span: Option<Span>,
}

#[derive(Debug)]
pub(crate) enum Op {
    Statement {
        line: u32,
        is_outermost: bool,
    },
    /// A block is back on the line of its header.
    Line(u32),
    Constant(usize),
    Int(i64),
    Bool(bool),
    None,
    Tuple(usize),
    List(usize),
    /// Makes a list of a constant tuple.
    ListOf,
    Load(Name),
    Store(Name),
    LoadLocal(Local),
    StoreLocal(Local),
    /// `x[…] = value`, with this many values on top of that one. Nothing in the subset allows it.
    StoreItem(usize),
    /// Starts the list of a comprehension, whose iterable and index are on the stack.
    BeginComprehension,
    /// Adds an item to that list.
    Collect,
    /// Drops the comprehension's variable, and pushes its list.
    EndComprehension(Option<Local>),
    /// Drops both.
    AbandonComprehension(Option<Local>),
    /// Moves the top value to a new frame, which runs that code.
    CallCode(CodeId),
    /// Ends the frame, and moves its top value to the one below.
    Return,
    /// An f-string's field. Any format specification is on top of the value.
    Format {
        conversion: Option<char>,
        has_spec: bool,
    },
    /// Joins the pieces of an f-string.
    Pieces(usize),
    Duplicate,
    Unpack(usize),
    Attribute(Name),
    /// The last arguments are named by `keywords`.
    Call {
        arguments: usize,
        keywords: Vec<Name>,
    },
    Operate(Operator),
    Augment(Operator),
    Import(Name),
    /// Ends an expression statement.
    Show {
        echoes: bool,
    },
    /// The two parts of Python 2's `print` statement.
    PrintItem,
    PrintNewline,
    Pass,
    /// The start and end of a `with`, which keeps a value on the stack in between.
    Enter,
    Leave,
    /// Its end on the way out with an exception.
    AbandonWith,
    /// Ends a handler: the exception goes on.
    Reraise,
    /// Puts the index 0 on top of an iterable.
    Iterate,
    /// With an iterable and an index on the stack: pushes the next item, or pops both and goes to `exit`.
    Next {
        exit: Label,
    },
    Jump(Label),
    /// A statement's condition is told in a step, and a comprehension's is not.
    JumpUnless {
        target: Label,
        is_told: bool,
    },
}

impl Op {
    /// How many values it takes from the stack, and how many it leaves there, if it does not jump.
    pub(super) fn stack_effect(&self) -> (usize, usize) {
        match *self {
            Self::Statement { .. } | Self::Line(_) | Self::Pass | Self::PrintNewline | Self::Jump(_) => (0, 0),
            Self::BeginComprehension | Self::AbandonComprehension(_) | Self::Reraise => (0, 0),
            Self::Constant(_) | Self::Int(_) | Self::Bool(_) | Self::None | Self::Import(_) => (0, 1),
            Self::Load(_) | Self::LoadLocal(_) | Self::EndComprehension(_) => (0, 1),
            Self::Store(_) | Self::StoreLocal(_) | Self::Collect | Self::Show { .. } | Self::PrintItem => (1, 0),
            Self::Leave | Self::AbandonWith | Self::Return | Self::JumpUnless { .. } => (1, 0),
            Self::ListOf | Self::Attribute(_) | Self::CallCode(_) => (1, 1),
            Self::Duplicate | Self::Enter | Self::Iterate => (1, 2),
            Self::Next { .. } => (2, 3),
            Self::Tuple(count) | Self::List(count) | Self::Pieces(count) => (count, 1),
            Self::StoreItem(count) => (count + 1, 0),
            Self::Unpack(count) => (1, count),
            Self::Format { has_spec, .. } => (1 + usize::from(has_spec), 1),
            Self::Call { arguments, .. } => (arguments + 1, 1),
            Self::Operate(operator) | Self::Augment(operator) => (operator.operands(), 1),
        }
    }
}

impl Code {
    pub fn position(&self, label: Label) -> usize {
        self.labels[label.0]
    }

    /// What handles an exception in the instruction `at`.
    pub fn handler(&self, at: usize) -> Option<&Handler> {
        self.handlers.iter().find(|handler| handler.instructions.contains(&at))
    }
}
