//! Parsed code: instructions for a stack machine, in the order in which CPython evaluates their parts.
//!
//! The list is flat, so no program can make the evaluator recurse, and a run can pause at any statement.

use std::rc::Rc;

use super::{Span, SyntaxError};

/// What CPython compiles in one go: a statement at the prompt, or a whole script.
#[derive(Debug, Default)]
pub(crate) struct Unit {
    pub code: Vec<Instruction>,
    /// Raised once the literals in `code` are made. Nothing runs.
    pub error: Option<SyntaxError>,
}

#[derive(Debug)]
pub(crate) struct Instruction {
    pub op: Op,
    pub span: Span,
}

#[derive(Debug)]
pub(crate) enum Op {
    Statement {
        line: u32,
        is_outermost: bool,
    },
    /// A loop is back on the line of its header.
    Line(u32),
    /// Adjacent literals. Compiling replaces them with a `Constant`.
    Literals(Vec<Literal>),
    Constant(usize),
    /// Left behind by constant folding, so that jumps keep their targets.
    Nothing,
    Int(i64),
    Bool(bool),
    None,
    Tuple(usize),
    List(usize),
    Load(Rc<str>),
    Store(Rc<str>),
    Duplicate,
    Unpack(usize),
    Attribute(Rc<str>),
    /// The last arguments are named by `keywords`.
    Call {
        arguments: usize,
        keywords: Vec<Rc<str>>,
    },
    Operate(Operator),
    Import(Rc<str>),
    /// Ends an expression statement: the prompt echoes the value, and a script drops it.
    Show,
    Pass,
    /// With an iterable and an index on the stack: pushes the next item, or pops both and goes to `exit`.
    Next {
        exit: usize,
    },
    Jump(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Operator {
    Add,
    AddInPlace,
    Subtract,
    Multiply,
    Negate,
    Equal,
    NotEqual,
    Index,
    /// Takes start, stop and step.
    Slice,
}

impl Operator {
    pub fn operands(self) -> usize {
        match self {
            Self::Negate => 1,
            Self::Slice => 4,
            _ => 2,
        }
    }

    pub fn symbol(self) -> &'static str {
        match self {
            Self::Add => "+",
            Self::AddInPlace => "+=",
            Self::Subtract | Self::Negate => "-",
            Self::Multiply => "*",
            Self::Equal => "==",
            Self::NotEqual => "!=",
            Self::Index => "[i]",
            Self::Slice => "[i:j]",
        }
    }
}

/// One string or bytes token.
#[derive(Clone, Debug)]
pub(crate) struct Literal {
    /// With its prefix and quotes.
    pub token: String,
    /// What is between the quotes.
    pub body: std::ops::Range<usize>,
    pub is_bytes: bool,
    pub is_raw: bool,
    pub span: Span,
}
