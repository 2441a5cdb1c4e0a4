//! Statements that have blocks, and the ways out of those.
//!
//! `break`, `continue` and `return` undo each block that they leave, innermost first. A `finally` block is written
//! once, and called from every way out.

use super::Generator;
use super::sets::is_constant;
use crate::Span;
use crate::compiler::code::{Handler, Label, Place};
use crate::compiler::op::Op;
use crate::syntax::tree::{Branch, Except, Expr, Statement, Target, WithItem};

#[derive(Clone)]
pub(super) struct Block {
    kind: Kind,
    /// The handler of the code around it.
    outer: Option<Handler>,
}

#[derive(Clone)]
enum Kind {
    Loop {
        next: Label,
        end: Label,
        has_iterator: bool,
    },
    /// It keeps so many values on the stack.
    Holding(usize),
    /// The variable of `except … as`.
    Naming(Place),
    BeforeFinally(Label),
    With {
        line: u32,
        span: Span,
    },
}

impl Generator<'_> {
    /// Writes `body` inside a block. With a handler, that gets its exceptions.
    fn within(&mut self, kind: Kind, handler: Option<Handler>, body: impl FnOnce(&mut Self)) {
        let outer = self.assembler().handler;
        self.level().blocks.push(Block { kind, outer });
        self.assembler().handler = handler.or(outer);
        body(self);
        self.assembler().handler = outer;
        self.level().blocks.pop();
    }

    /// Writes `body`, and then `cleanup`, which also runs if an exception leaves it.
    pub(super) fn cleaning_up(&mut self, dropped: usize, body: impl FnOnce(&mut Self), cleanup: impl Fn(&mut Self)) {
        self.guarded(Kind::Holding(0), dropped, body, cleanup);
    }

    fn guarded(&mut self, kind: Kind, dropped: usize, body: impl FnOnce(&mut Self), cleanup: impl Fn(&mut Self)) {
        let (handler, after) = (self.assembler().new_handler(dropped), self.label());
        self.within(kind, Some(handler), body);
        let depth = self.assembler().depth;
        self.plumb([Op::Jump(after)]);
        self.assembler().begin_handler(handler);
        cleanup(self);
        self.plumb([Op::Reraise]);
        self.assembler().place_at(after, depth);
        cleanup(self);
    }

    /// Undoes the blocks from `first` on, and then does `last`. Only a `return` has a value on top of theirs.
    fn leave(&mut self, first: usize, has_value: bool, last: impl FnOnce(&mut Self)) {
        let (depth, handler) = (self.assembler().depth, self.assembler().handler);
        let surface = |generator: &mut Self| has_value.then(|| generator.plumb([Op::Bury(1)]));
        for index in (first..self.level().blocks.len()).rev() {
            let Block { kind, outer } = self.level().blocks[index].clone();
            self.assembler().handler = outer;
            let held = match kind {
                Kind::Loop { has_iterator, .. } => has_iterator.into(),
                Kind::Holding(count) => count,
                Kind::Naming(place) => {
                    self.plumb([Op::Unbind(place)]);
                    0
                }
                Kind::BeforeFinally(label) if has_value => {
                    self.plumb([Op::Finally(label)]);
                    0
                }
                Kind::BeforeFinally(label) => {
                    self.plumb([Op::None, Op::Finally(label), Op::Pop]);
                    0
                }
                Kind::With { line, span } => {
                    surface(self);
                    self.leave_with(line, span);
                    0
                }
            };
            for _ in 0..held {
                surface(self);
                self.plumb([Op::Pop]);
            }
        }
        last(self);
        (self.assembler().depth, self.assembler().handler) = (depth - usize::from(has_value), handler);
    }

    pub(super) fn leave_function(&mut self, line: u32, span: Span) {
        self.leave(0, true, |generator| {
            generator.emit(Op::Line(line), span);
            generator.emit(Op::Return, span);
        });
    }

    /// `break` or `continue`.
    pub(super) fn leave_round(&mut self, op: Op, span: Span) {
        let innermost = self.level().blocks.iter().enumerate().rev().find_map(|(index, block)| match block.kind {
            Kind::Loop { end, .. } if matches!(op, Op::Break) => Some((index, end)),
            Kind::Loop { next, .. } => Some((index + 1, next)),
            _ => None,
        });
        self.emit(op, span);
        if let Some((first, target)) = innermost {
            self.leave(first, false, |generator| generator.plumb([Op::Jump(target)]));
        }
    }

    pub(super) fn choice(&mut self, branches: &mut [Branch], otherwise: &mut [Statement]) {
        let after = self.label();
        for (index, Branch { condition, body, line, span }) in branches.iter_mut().enumerate() {
            let next = self.label();
            if index > 0 {
                self.emit(Op::Line(*line), *span);
            }
            self.test(condition);
            self.emit(Op::JumpUnless { target: next, is_told: true }, *span);
            self.block(body);
            self.plumb([Op::Jump(after)]);
            self.place(next);
        }
        self.block(otherwise);
        self.place(after);
    }

    pub(super) fn while_loop(
        &mut self,
        line: u32,
        span: Span,
        condition: &mut Expr,
        body: &mut [Statement],
        otherwise: &mut [Statement],
    ) {
        let (next, exit, end) = (self.label(), self.label(), self.label());
        self.place(next);
        self.emit(Op::Line(line), span);
        self.test(condition);
        self.emit(Op::JumpUnless { target: exit, is_told: true }, span);
        self.within(Kind::Loop { next, end, has_iterator: false }, None, |generator| generator.block(body));
        self.plumb([if is_constant(condition) { Op::Jump(next) } else { Op::Retest(next) }]);
        self.place(exit);
        self.block(otherwise);
        self.place(end);
    }

    /// Its iterator is on the stack.
    pub(super) fn for_loop(
        &mut self,
        (line, whole, header): (u32, Span, Span),
        target: &mut Target,
        body: &mut [Statement],
        otherwise: &mut [Statement],
    ) {
        let end = self.label();
        self.repeat(header, whole, |generator, next| {
            generator.emit(Op::Line(line), header);
            generator.assign(target, header);
            generator.within(Kind::Loop { next, end, has_iterator: true }, None, |generator| generator.block(body));
        });
        self.block(otherwise);
        self.place(end);
    }

    /// Runs `round` for each item, which it finds on the stack. It is given the label that starts the next one.
    pub(super) fn repeat(&mut self, header: Span, whole: Span, round: impl FnOnce(&mut Self, Label)) {
        let (next, start, exit, depth) = (self.label(), self.label(), self.label(), self.assembler().depth);
        self.emit(Op::Next { exit, is_first: true }, header);
        self.plumb([Op::Jump(start)]);
        self.assembler().place_at(next, depth);
        self.emit(Op::Next { exit, is_first: false }, header);
        self.place(start);
        round(self, next);
        self.emit(Op::Jump(next), whole);
        self.assembler().place_at(exit, depth - 1);
    }

    pub(super) fn attempt(
        &mut self,
        body: &mut [Statement],
        handlers: &mut [Except],
        otherwise: &mut [Statement],
        finally: &mut [Statement],
    ) {
        if finally.is_empty() {
            return self.catching(body, handlers, otherwise);
        }
        let (handler, cleanup, after) = (self.assembler().new_handler(0), self.label(), self.label());
        self.within(Kind::BeforeFinally(cleanup), Some(handler), |generator| {
            generator.catching(body, handlers, otherwise)
        });
        self.plumb([Op::None, Op::Finally(cleanup), Op::Pop, Op::Jump(after)]);
        self.assembler().begin_handler(handler);
        self.plumb([Op::Finally(cleanup), Op::Reraise]);
        // Under the way back is the exception, the value to return, or `None`.
        self.assembler().place_at(cleanup, handler.depth + 2);
        self.within(Kind::Holding(2), None, |generator| generator.block(finally));
        self.plumb([Op::EndFinally]);
        self.assembler().place_at(after, handler.depth);
    }

    fn catching(&mut self, body: &mut [Statement], clauses: &mut [Except], otherwise: &mut [Statement]) {
        if clauses.is_empty() {
            return self.block(body);
        }
        let (handler, after) = (self.assembler().new_handler(0), self.label());
        self.within(Kind::Holding(0), Some(handler), |generator| generator.block(body));
        self.block(otherwise);
        self.plumb([Op::Jump(after)]);
        self.assembler().begin_handler(handler);
        for clause in clauses {
            let next = self.label();
            self.emit(Op::Line(clause.line), clause.span);
            if let Some(class) = &mut clause.class {
                self.apply([class], Op::Matches, clause.span);
                self.plumb([Op::JumpUnless { target: next, is_told: false }]);
            }
            self.emit(Op::Catch, clause.span);
            self.within(Kind::Holding(1), None, |generator| generator.clause(clause));
            self.plumb([Op::Pop, Op::Jump(after)]);
            self.assembler().place_at(next, handler.depth + 1);
        }
        self.plumb([Op::Reraise]);
        self.place(after);
    }

    fn clause(&mut self, Except { alias, body, .. }: &mut Except) {
        let Some(alias) = alias else { return self.block(body) };
        self.plumb([Op::Copy(0)]);
        self.bind(alias);
        if self.profile.keeps_caught_exception {
            return self.block(body);
        }
        let place = self.resolve(&alias.name);
        let unbind = |generator: &mut Self| generator.plumb([Op::Unbind(place.clone())]);
        self.guarded(Kind::Naming(place.clone()), 0, |generator| generator.block(body), unbind);
    }

    /// Each item's `with` encloses those after it.
    pub(super) fn with(&mut self, line: u32, span: Span, items: &mut [WithItem], body: &mut [Statement]) {
        let Some((item, inner)) = items.split_first_mut() else { return self.block(body) };
        self.apply([&mut item.manager], Op::Enter, item.span);
        let (handler, goes_on, after) = (self.assembler().new_handler(1), self.label(), self.label());
        self.within(Kind::With { line, span }, Some(handler), |generator| {
            match &mut item.alias {
                Some(alias) => generator.assign(alias, item.span),
                None => generator.plumb([Op::Pop]),
            }
            generator.with(line, span, inner, body);
        });
        self.leave_with(line, span);
        self.plumb([Op::Jump(after)]);
        self.assembler().begin_handler(handler);
        self.plumb([Op::LeaveRaising, Op::JumpUnless { target: goes_on, is_told: false }]);
        self.plumb([Op::Pop, Op::Pop, Op::Jump(after)]);
        self.assembler().place_at(goes_on, handler.depth + 1);
        self.plumb([Op::Reraise]);
        self.assembler().place_at(after, handler.depth - 1);
    }

    fn leave_with(&mut self, line: u32, span: Span) {
        self.emit(Op::Line(line), span);
        self.emit(Op::Leave, span);
    }
}
