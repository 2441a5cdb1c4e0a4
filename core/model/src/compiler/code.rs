//! Code objects: instructions for a stack machine, in the order in which CPython evaluates their parts.
//!
//! The list is flat, so a run can pause at any statement.

use std::cell::Cell;
use std::collections::BTreeSet;
use std::rc::Rc;

use super::op::Op;
use crate::Span;
use crate::heap::Machine;
use crate::syntax::tree::{Name, ParameterKind};
use crate::value::{Object, Owned, Type, Value};

pub(super) static CODE: Type = Type::plain("code");

/// What one frame runs.
#[derive(Default)]
pub(crate) struct Code {
    pub kind: CodeKind,
    pub name: Name,
    /// `__qualname__`
    pub path: Name,
    pub instructions: Vec<Instruction>,
    /// Where each label is.
    pub(super) labels: Vec<usize>,
    /// These are its first variables.
    pub parameters: Vec<ParameterKind>,
    pub variables: Vec<Variable>,
    /// Borrowed from its [`CodeObject`], as are the code objects of the functions inside it.
    pub constants: Vec<Value>,
    pub inner: Vec<Value>,
    /// Which of the constants it is.
    pub docstring: Option<usize>,
    pub is_generator: bool,
    /// The names that it declares `global`. A module has those of all the code in it.
    pub globals: BTreeSet<Name>,
    /// How often it has been called or has jumped back, and how many of its frames are running.
    pub warmth: Cell<u32>,
    pub running: Cell<usize>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum CodeKind {
    #[default]
    Module,
    Function,
    Class,
    Comprehension,
}

/// Code as a Python object, which keeps its constants alive.
pub(crate) struct CodeObject {
    pub code: Rc<Code>,
    pub held: Vec<Owned>,
}

impl Object for CodeObject {
    fn release(self: Box<Self>, vm: &mut Machine) {
        vm.release_all(self.held);
    }
}

pub(crate) struct Variable {
    pub name: Name,
    pub role: Role,
    /// An inner function uses it, or it is an outer one's. CPython keeps it in a cell from the start.
    pub is_shared: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Own,
    /// A comprehension's, or the compiler's. Storing it is not a step.
    Hidden,
    /// It shares that variable of the code around it.
    Free(Local),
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
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Local(pub usize);

/// What a name means.
#[derive(Clone, Debug)]
pub(crate) enum Place {
    Global(Name),
    Local(Local),
}

/// An exception cuts the stack down to `depth` values, goes on top of them, and jumps to `target`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Handler {
    pub depth: usize,
    pub target: Label,
}

pub(crate) struct Instruction {
    pub op: Op,
    /// `None` for the compiler's own plumbing, whose steps belong to what ran before it.
    pub span: Option<Span>,
    /// Its row of the exception table.
    pub handler: Option<Handler>,
    /// Only those of `+`, `==` and `!=` matter.
    pub adaptation: Cell<Adaptation>,
}

/// How far the interpreter has specialised an instruction.
#[derive(Clone, Copy, Default)]
pub(crate) struct Adaptation {
    pub form: Option<Form>,
    /// How many runs that its form does not suit are left until it looks for another. It is zero before the first.
    pub wait: u16,
    /// How often in a row it has found none.
    pub failures: u8,
    pub has_looked: bool,
}

/// The operands that an instruction has been specialised for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Form {
    /// Two strings, of which the left is in the variable that gets the result.
    Appending,
    Strings,
    Integers,
    Floats,
    FloatAndInteger,
    IntegerAndFloat,
    Bytes,
    Tuples,
    Lists,
}

impl Code {
    pub fn position(&self, label: Label) -> usize {
        self.labels[label.0]
    }
}
