//! One code object while it is written: its labels, the depth of its stack, and its exception table.

use super::code::{Code, CodeId, Handler, Instruction, Label, Local, Role, Variable};
use super::op::Op;
use crate::Span;
use crate::syntax::tree::Name;

pub(super) struct Assembler {
    pub id: CodeId,
    pub code: Code,
    /// Values on the stack after the last instruction.
    pub depth: usize,
    /// That of the next instruction.
    pub handler: Option<Handler>,
}

impl Assembler {
    pub fn new(id: CodeId, code: Code) -> Self {
        Self { id, code, depth: 0, handler: None }
    }

    pub fn push(&mut self, op: Op, span: Option<Span>) {
        let (taken, left) = op.stack_effect();
        self.depth = self.depth - taken + left;
        self.code.instructions.push(Instruction { op, span, handler: self.handler, adaptation: Default::default() });
    }

    pub fn variable(&mut self, name: &Name, role: Role) -> Local {
        self.code.variables.push(Variable { name: name.clone(), role, is_shared: matches!(role, Role::Free(_)) });
        Local(self.code.variables.len() - 1)
    }

    /// A label that has yet to be placed.
    pub fn label(&mut self) -> Label {
        self.code.labels.push(usize::MAX);
        Label(self.code.labels.len() - 1)
    }

    pub fn place(&mut self, label: Label) {
        self.code.labels[label.0] = self.code.instructions.len();
    }

    /// Places one that is only jumped to, with so many values on the stack.
    pub fn place_at(&mut self, label: Label, depth: usize) {
        self.place(label);
        self.depth = depth;
    }

    /// A handler that leaves the stack as it is now, but for its top `dropped` values.
    pub fn new_handler(&mut self, dropped: usize) -> Handler {
        Handler { depth: self.depth - dropped, target: self.label() }
    }

    pub fn begin_handler(&mut self, handler: Handler) {
        self.place_at(handler.target, handler.depth + 1);
    }

    pub fn finish(self) -> Code {
        debug_assert!(self.depth == 0 && !self.code.labels.contains(&usize::MAX));
        self.code
    }
}
