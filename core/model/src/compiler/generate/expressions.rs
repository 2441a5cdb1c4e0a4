//! Expressions.

use super::{Generator, OWN_CLASS};
use crate::Span;
use crate::compiler::code::{CodeKind, Local, Place};
use crate::compiler::op::Op;
use crate::syntax::tree::{ComprehensionKind, Expr, ExprKind, Link, LinkKind, Operator};

fn has_star(items: &[Expr]) -> bool {
    items.iter().any(Expr::is_starred)
}

impl Generator<'_> {
    pub(super) fn expression(&mut self, expr: &mut Expr) {
        let span = expr.span;
        match &mut expr.kind {
            ExprKind::None => self.emit(Op::None, span),
            ExprKind::Ellipsis => self.emit(Op::Ellipsis, span),
            ExprKind::Bool(truth) => self.emit(Op::Bool(*truth), span),
            ExprKind::Int(number) => self.emit(Op::Int(*number), span),
            ExprKind::Long { .. } => unreachable!("folding makes a constant of it"),
            ExprKind::Float(number) => self.emit(Op::Float(*number), span),
            ExprKind::Strings(_) => unreachable!("literals become constants while they are parsed"),
            ExprKind::Starred(_) => unreachable!("the parser allows a star only among items"),
            ExprKind::Constant(index) => {
                let constant = self.constant(*index, span);
                self.emit(Op::Constant(constant), span);
            }
            ExprKind::Name(name) => {
                let place = self.resolve(name);
                self.emit(Op::Load(place), span);
            }
            ExprKind::Tuple(items) if has_star(items) => {
                self.spread(ComprehensionKind::List, items, false, span);
                self.emit(Op::TupleOf, span);
            }
            ExprKind::List(items) if has_star(items) => self.spread(ComprehensionKind::List, items, false, span),
            ExprKind::Set(items) if has_star(items) => self.spread(ComprehensionKind::Set, items, false, span),
            ExprKind::Tuple(items) => self.gather(items, Op::Tuple, span),
            ExprKind::List(items) => self.gather(items, Op::List, span),
            ExprKind::Set(items) => self.set(items, false, span),
            ExprKind::Dict(entries) => self.dict(entries, span),
            ExprKind::Slice(bounds) => self.apply(bounds, Op::Slice, span),
            ExprKind::ListOf(tuple) => self.apply([&mut **tuple], Op::ListOf, span),
            ExprKind::Comprehension(comprehension) => self.comprehension(comprehension, span),
            ExprKind::Field { value, conversion: conversion @ Some(_), spec: Some(spec) } => {
                let convert = Op::Format { conversion: *conversion, has_spec: false };
                if self.profile.converts_before_spec {
                    self.apply([&mut **value], convert, span);
                    self.expression(spec);
                } else {
                    self.expression(value);
                    self.expression(spec);
                    self.plumb([Op::Bury(1)]);
                    self.emit(convert, span);
                    self.plumb([Op::Bury(1)]);
                }
                self.emit(Op::Format { conversion: None, has_spec: true }, span);
            }
            ExprKind::Field { value, conversion, spec } => {
                let format = Op::Format { conversion: *conversion, has_spec: spec.is_some() };
                self.apply([&mut **value].into_iter().chain(spec.as_deref_mut()), format, span);
            }
            ExprKind::Pieces(pieces) => self.gather(pieces, Op::Pieces, span),
            ExprKind::Unary(operator, operand) => self.apply([&mut **operand], Op::Operate(*operator), span),
            ExprKind::Chain { first, links } => {
                self.expression(first);
                let rest = usize::from(self.call_super(first, &links[0]));
                for index in rest..links.len() {
                    let is_of_attribute = matches!(links[..index], [.., Link { kind: LinkKind::Attribute(_), .. }]);
                    self.link(&mut links[index], is_of_attribute);
                }
            }
            ExprKind::Comparisons { operands, operators } => self.comparisons(operands, operators),
            ExprKind::And(operands) => self.short_circuit(operands, false, Self::expression),
            ExprKind::Or(operands) => self.short_circuit(operands, true, Self::expression),
            ExprKind::Conditional { condition, then, otherwise } => {
                let (other, after, depth) = (self.label(), self.label(), self.assembler().depth);
                self.test(condition);
                self.emit(Op::JumpUnless { target: other, is_told: false }, condition.span);
                self.expression(then);
                self.plumb([Op::Jump(after)]);
                self.assembler().place_at(other, depth);
                self.expression(otherwise);
                self.place(after);
            }
            ExprKind::Named(binding, value) => {
                self.apply([&mut **value], Op::Copy(0), span);
                self.bind(binding);
            }
            ExprKind::Lambda(function) => self.function(function, span),
            ExprKind::Yield(value) => {
                self.or_none(value.as_deref_mut(), span);
                self.emit(Op::Yield, span);
            }
            ExprKind::YieldFrom(iterable) => {
                self.apply([&mut **iterable], Op::Iterate, span);
                self.plumb([Op::None]);
                self.emit(Op::YieldFrom, span);
            }
        }
    }

    /// A value of which only the truth matters. No operand of `and` or `or` is asked for that twice.
    pub(super) fn test(&mut self, condition: &mut Expr) {
        let operand = |generator: &mut Self, operand: &mut Expr| {
            generator.test(operand);
            generator.plumb([Op::Truth]);
        };
        match &mut condition.kind {
            ExprKind::And(operands) => self.short_circuit(operands, false, operand),
            ExprKind::Or(operands) => self.short_circuit(operands, true, operand),
            ExprKind::Unary(Operator::Not, inner) => {
                self.test(inner);
                self.emit(Op::Operate(Operator::Not), condition.span);
            }
            _ => self.expression(condition),
        }
    }

    /// The first operand whose truth is `truth`, or else the last.
    fn short_circuit(&mut self, operands: &mut [Expr], truth: bool, push: fn(&mut Self, &mut Expr)) {
        let target = self.label();
        for (index, operand) in operands.iter_mut().enumerate() {
            if index > 0 {
                self.plumb([Op::JumpKeeping { target, truth }]);
            }
            push(self, operand);
        }
        self.place(target);
    }

    fn comparisons(&mut self, operands: &mut [Expr], operators: &[Operator]) {
        let (fails, after, depth) = (self.label(), self.label(), self.assembler().depth);
        self.expression(&mut operands[0]);
        for (index, operator) in operators.iter().enumerate() {
            let (span, is_last) = (operands[index].span.to(operands[index + 1].span), index + 1 == operators.len());
            self.expression(&mut operands[index + 1]);
            if !is_last {
                self.plumb([Op::Copy(0), Op::Bury(2)]);
            }
            self.emit(Op::Operate(*operator), span);
            self.plumb([if is_last { Op::Jump(after) } else { Op::JumpKeeping { target: fails, truth: false } }]);
        }
        self.assembler().place_at(fails, depth + 2);
        self.plumb([Op::Bury(1), Op::Pop]);
        self.place(after);
    }

    fn gather(&mut self, items: &mut [Expr], op: impl FnOnce(usize) -> Op, span: Span) {
        let op = op(items.len());
        self.apply(items, op, span);
    }

    /// A list or set, of items some of which have stars.
    fn spread(&mut self, kind: ComprehensionKind, items: &mut [Expr], names_callee: bool, span: Span) {
        self.empty(kind, span);
        for item in items {
            match &mut item.kind {
                ExprKind::Starred(inner) => self.apply([&mut **inner], Op::Spread { kind, names_callee }, item.span),
                _ => self.apply([item], Op::Add { kind, under: 0 }, span),
            }
        }
    }

    pub(super) fn empty(&mut self, kind: ComprehensionKind, span: Span) {
        let op = match kind {
            ComprehensionKind::Set => Op::Set { items: 0, constant: None },
            ComprehensionKind::Dict => Op::Dict(0),
            ComprehensionKind::List | ComprehensionKind::Generator => Op::List(0),
        };
        self.emit(op, span);
    }

    fn dict(&mut self, entries: &mut [(Option<Expr>, Expr)], span: Span) {
        let kind = ComprehensionKind::Dict;
        self.emit(Op::Dict(entries.len()), span);
        for (key, value) in entries {
            match key {
                Some(key) => {
                    self.pair(key, value);
                    self.emit(Op::Add { kind, under: 0 }, span);
                }
                None => self.apply([value], Op::Spread { kind, names_callee: false }, span),
            }
        }
    }

    /// Pushes a key and its value.
    pub(super) fn pair(&mut self, key: &mut Expr, value: &mut Expr) {
        if self.profile.evaluates_value_before_key {
            [value, key].into_iter().for_each(|part| self.expression(part));
            self.plumb([Op::Bury(1)]);
        } else {
            [key, value].into_iter().for_each(|part| self.expression(part));
        }
    }

    fn link(&mut self, Link { kind, operands, span }: &mut Link, is_of_attribute: bool) {
        let op = match kind {
            LinkKind::Attribute(name) => Op::Attribute(name.clone()),
            LinkKind::Operate(operator) => Op::Operate(*operator),
            LinkKind::Call { keywords } => match keywords.iter().cloned().collect::<Option<_>>() {
                Some(keywords) if !has_star(operands) => {
                    Op::Call { arguments: operands.len(), keywords, is_of_attribute }
                }
                _ => {
                    let first_named = operands.len() - keywords.len();
                    let (positional, named) = operands.split_at_mut(first_named);
                    let names_callee =
                        self.profile.names_callee_of_star && (positional.len() == 1 || self.profile.has_old_grammar);
                    self.spread(ComprehensionKind::List, positional, names_callee, *span);
                    return self.apply(named, Op::CallSpread { keywords: keywords.clone() }, *span);
                }
            },
        };
        self.apply(operands, op, *span);
    }

    /// Gives a method's `super()` the class and the object that CPython finds in the frame. Returns whether it is one.
    fn call_super(&mut self, callee: &Expr, link: &Link) -> bool {
        let is_bare = matches!(&callee.kind, ExprKind::Name(name) if **name == *"super")
            && matches!(link.kind, LinkKind::Call { .. })
            && link.operands.is_empty();
        if !is_bare || self.profile.has_old_classes {
            return false;
        }
        let code = &self.assembler().code;
        let has_object = code.kind == CodeKind::Function && !code.parameters.is_empty();
        let class @ Place::Local(_) = self.resolve(&OWN_CLASS.into()) else { return false };
        if has_object {
            self.plumb([Op::Load(class), Op::Load(Place::Local(Local(0)))]);
            self.emit(Op::call(2), link.span);
        }
        has_object
    }
}
