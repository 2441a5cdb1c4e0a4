//! The compiler's `SyntaxWarning`s.
//!
//! Models the `check_` functions of the code generator, and the check of `finally` blocks in `Python/ast_preprocess.c`.
//! They come in the order in which code is generated, which is not always the one in which it is written or run.

use crate::heap::{ExceptionClass, Machine, Outcome};
use crate::syntax::tree::{
    ComprehensionKind, Expr, ExprKind, Function, Link, LinkKind, Operator, ParameterKind, Statement, StatementKind,
    Target,
};
use crate::syntax::walk::Child;
use crate::value::{Owned, Value};
use crate::{Reason, Span};

const MISSED_COMMA: &str = "perhaps you missed a comma?";

#[derive(Clone)]
pub(super) struct Warning {
    message: String,
    line: u32,
    span: Span,
}

struct Search<'a> {
    vm: &'a Machine,
    arena: &'a [Owned],
    line: u32,
    /// A `finally` is nearer than any loop or function.
    is_in_finally: bool,
    is_in_function: bool,
    /// Those about `finally`, which come before the others.
    early: Vec<Warning>,
    found: Vec<Warning>,
    /// Those in annotations that are compiled at the end of their class or module.
    deferred: Vec<Warning>,
}

/// Whether the code generator sees the tree after it has been folded.
pub(super) fn follow_folding(vm: &Machine) -> bool {
    !vm.profile.folds_late && !vm.profile.has_peephole_folding
}

pub(super) fn find(vm: &Machine, statements: &mut [Statement], arena: &[Owned]) -> Outcome<Vec<Warning>> {
    let (early, found, deferred) = Default::default();
    let mut search = Search { vm, arena, line: 0, is_in_finally: false, is_in_function: false, early, found, deferred };
    search.visit([Child::Block(statements)]).map(|()| [search.early, search.found, search.deferred].concat())
}

pub(super) fn give(vm: &mut Machine, warnings: Vec<Warning>) {
    for Warning { message, line, span } in warnings {
        (vm.recorder.line, vm.recorder.span) = (line, span);
        vm.warn(ExceptionClass::SyntaxWarning, message);
    }
}

impl Search<'_> {
    fn warn(&mut self, message: String, span: Span) {
        self.found.push(Warning { message, line: self.line, span });
    }

    fn visit<'c>(&mut self, children: impl IntoIterator<Item = Child<'c>>) -> Outcome<()> {
        children.into_iter().try_for_each(|child| match child {
            Child::Expr(expr) => self.expression(expr, false),
            Child::Block(block) => block.iter_mut().try_for_each(|statement| self.statement(statement)),
            Child::Target(_) => self.visit(child.children()),
        })
    }

    fn within(&mut self, is_in_finally: bool, block: &mut [Statement]) -> Outcome<()> {
        let before = std::mem::replace(&mut self.is_in_finally, is_in_finally);
        self.visit([Child::Block(block)]).map(|()| self.is_in_finally = before)
    }

    fn scope(&mut self, is_function: bool, is_in_finally: bool, body: &mut [Statement]) -> Outcome<()> {
        let before = std::mem::replace(&mut self.is_in_function, is_function);
        self.within(is_in_finally, body).map(|()| self.is_in_function = before)
    }

    /// What `search` finds, kept out of the rest.
    fn apart(&mut self, search: impl FnOnce(&mut Self) -> Outcome<()>) -> Outcome<Vec<Warning>> {
        let start = self.found.len();
        search(self).map(|()| self.found.split_off(start))
    }

    fn function(&mut self, Function { parameters, returns, body, .. }: &mut Function) -> Outcome<()> {
        self.visit(parameters.iter_mut().flat_map(|own| &mut own.default).map(Child::Expr))?;
        let mut annotated = Vec::from_iter(parameters);
        if !self.vm.profile.annotates_in_order {
            annotated.sort_by_key(|own| own.kind != ParameterKind::Ordinary);
        }
        self.visit(annotated.into_iter().flat_map(|own| &mut own.annotation).chain(returns).map(Child::Expr))?;
        self.scope(true, false, body)
    }

    fn statement(&mut self, statement: &mut Statement) -> Outcome<()> {
        use StatementKind::*;
        let (profile, span, start) = (self.vm.profile, statement.span, self.found.len());
        self.line = statement.line;
        match &mut statement.kind {
            Return(_) => self.check_exit("return", span),
            Break => self.check_exit("break", span),
            Continue => self.check_exit("continue", span),
            Assert { condition, .. } if self.is_full_tuple(condition) => {
                self.warn("assertion is always true, perhaps remove parentheses?".into(), span);
            }
            // A local variable's annotation is not compiled.
            Annotate { target, value, .. } if self.is_in_function => {
                return self.visit(value.iter_mut().map(Child::Expr).chain([Child::Target(target)]));
            }
            Annotate { target, annotation, value } if profile.defers_annotations => {
                let is_kept = matches!(target, Target::Name(_));
                self.visit(value.iter_mut().map(Child::Expr).chain([Child::Target(target)]))?;
                let found = self.apart(|search| search.expression(annotation, false))?;
                self.deferred.extend(found.into_iter().filter(|_| is_kept));
                return Ok(());
            }
            Def { decorators, function, .. } => {
                self.visit(decorators.iter_mut().map(Child::Expr))?;
                return self.function(function);
            }
            Class { decorators, bases, body, .. } => {
                self.visit(decorators.iter_mut().map(Child::Expr))?;
                let outer = std::mem::take(&mut self.deferred);
                self.scope(false, self.is_in_finally, body)?;
                self.found.extend(std::mem::replace(&mut self.deferred, outer));
                self.line = statement.line;
                return self.visit(bases.iter_mut().map(Child::Expr));
            }
            While { condition, body, otherwise } => {
                self.expression(condition, false)?;
                let again = if profile.repeats_loop_condition { self.found[start..].to_vec() } else { Vec::new() };
                self.within(false, body)?;
                self.found.extend(again);
                return self.visit([Child::Block(otherwise)]);
            }
            For { target, iterable, body, otherwise } => {
                self.visit([Child::Expr(iterable), Child::Target(target)])?;
                return self.within(false, body).and_then(|()| self.visit([Child::Block(otherwise)]));
            }
            _ => {}
        }
        self.parts(statement)
    }

    fn parts(&mut self, statement: &mut Statement) -> Outcome<()> {
        let is_try = matches!(statement.kind, StatementKind::Try { .. });
        let mut children = statement.children_by_line();
        let last = children.pop_if(|_| is_try);
        if is_try && self.vm.profile.compiles_else_first {
            children[1..].rotate_right(1);
        }
        for (line, child) in children {
            self.line = line;
            self.visit([child])?;
        }
        let Some((_, Child::Block(block))) = last else { return Ok(()) };
        let start = self.found.len();
        self.within(true, block)?;
        match self.found.get(start).filter(|_| !self.vm.profile.has_peephole_folding) {
            // The block is compiled once for each way into it, and releases differ in how often they warn.
            Some(warning) => Err(Reason::NotModelled.about("SyntaxWarning").at(warning.span).into()),
            None => Ok(()),
        }
    }

    fn check_exit(&mut self, word: &str, span: Span) {
        if self.is_in_finally && self.vm.profile.warns_of_leaving_finally {
            self.early.push(Warning { message: format!("'{word}' in a 'finally' block"), line: self.line, span });
        }
    }

    fn is_full_tuple(&self, condition: &Expr) -> bool {
        match (&condition.kind, self.constant(condition)) {
            (ExprKind::Tuple(items), _) => !items.is_empty(),
            (_, Some(Value::Tuple(items))) => self.vm.profile.warns_of_constant_assertion && items.len(self.vm) > 0,
            _ => false,
        }
    }

    fn constant(&self, expr: &Expr) -> Option<Value> {
        super::constant_of(expr, |index| *self.arena[index])
    }

    /// Its type, if that is plain to see.
    fn class(&self, expr: &Expr) -> Option<&'static str> {
        Some(match &expr.kind {
            _ if let Some(value) = self.constant(expr) => value.class(),
            ExprKind::Long { .. } => "int",
            ExprKind::Tuple(_) => "tuple",
            ExprKind::List(_) | ExprKind::ListOf(_) => "list",
            ExprKind::Set(_) => "set",
            ExprKind::Dict(_) => "dict",
            ExprKind::Lambda(_) => "function",
            ExprKind::Field { .. } | ExprKind::Pieces(_) => "str",
            ExprKind::Comprehension(own) => match own.kind {
                ComprehensionKind::List => "list",
                ComprehensionKind::Set => "set",
                ComprehensionKind::Dict => "dict",
                ComprehensionKind::Generator => "generator",
            },
            _ => return None,
        })
    }

    fn is_constant(&self, expr: &Expr) -> bool {
        match &expr.kind {
            ExprKind::Tuple(items) => self.vm.profile.folds_late && items.iter().all(|item| self.is_constant(item)),
            ExprKind::Long { .. } => true,
            _ => self.constant(expr).is_some(),
        }
    }

    /// It `is_inverted` if folding has made `a is not b` of `not a is b`.
    fn expression(&mut self, expr: &mut Expr, is_inverted: bool) -> Outcome<()> {
        match &mut expr.kind {
            _ if self.vm.profile.has_peephole_folding => return Ok(()),
            ExprKind::Unary(Operator::Not, operand) => {
                return self.expression(operand, follow_folding(self.vm) && !is_inverted);
            }
            ExprKind::Comprehension(own)
                if own.kind == ComprehensionKind::Generator || !self.vm.profile.inlines_comprehensions =>
            {
                let mut children = own.children();
                children.rotate_left(1);
                return self.visit(children);
            }
            ExprKind::Chain { first, links } if self.is_unrolled(first, &links[0]) => {
                self.expression(&mut links[0].operands[0], false)?;
            }
            ExprKind::Chain { first, links } => self.check_link(first, &links[0], is_inverted),
            ExprKind::Comparisons { operands, operators } => {
                let mut pairs = operands.windows(2).zip(operators);
                let message =
                    pairs.find_map(|(pair, operator)| self.about_identity(*operator, [&pair[0], &pair[1]], false));
                message.into_iter().for_each(|message| self.warn(message, expr.span));
            }
            ExprKind::Lambda(function) => {
                let before = std::mem::take(&mut self.is_in_finally);
                return self.visit(function.children()).map(|()| self.is_in_finally = before);
            }
            _ => {}
        }
        self.visit(expr.children())
    }

    fn is_unrolled(&self, callee: &Expr, link: &Link) -> bool {
        let is_generator = |operand: &Expr| matches!(&operand.kind, ExprKind::Comprehension(own) if own.kind == ComprehensionKind::Generator);
        matches!(&callee.kind, ExprKind::Name(name) if self.vm.profile.unrolled_calls.contains(&&**name))
            && matches!(&link.kind, LinkKind::Call { keywords } if keywords.is_empty())
            && matches!(&link.operands[..], [only] if is_generator(only))
    }

    fn check_link(&mut self, first: &Expr, link: &Link, is_inverted: bool) {
        let message = match (&link.kind, self.class(first)) {
            (LinkKind::Call { .. }, Some(class)) if class != "function" => {
                Some(format!("'{class}' object is not callable; {MISSED_COMMA}"))
            }
            (LinkKind::Operate(Operator::Index), Some(class @ ("str" | "bytes" | "tuple" | "list"))) => self
                .class(&link.operands[0])
                .filter(|index| !matches!(*index, "int" | "bool"))
                .map(|index| format!("{class} indices must be integers or slices, not {index}; {MISSED_COMMA}")),
            (LinkKind::Operate(Operator::Index | Operator::Slice), Some(class)) => {
                let has_items = matches!(class, "str" | "bytes" | "tuple" | "list" | "dict");
                (!has_items).then(|| format!("'{class}' object is not subscriptable; {MISSED_COMMA}"))
            }
            (LinkKind::Operate(operator), _) => self.about_identity(*operator, [first, &link.operands[0]], is_inverted),
            _ => None,
        };
        message.into_iter().for_each(|message| self.warn(message, link.span));
    }

    fn about_identity(&self, operator: Operator, operands: [&Expr; 2], is_inverted: bool) -> Option<String> {
        let mut classes =
            operands.into_iter().filter(|operand| self.is_constant(operand)).filter_map(|operand| self.class(operand));
        let class = classes.find(|class| !matches!(*class, "NoneType" | "bool" | "ellipsis"))?;
        let kind = if self.vm.profile.names_literal_type { format!("'{class}'") } else { "a".to_owned() };
        let (written, meant) = if (operator == Operator::Is) != is_inverted { ("is", "==") } else { ("is not", "!=") };
        matches!(operator, Operator::Is | Operator::IsNot)
            .then(|| format!("\"{written}\" with {kind} literal. Did you mean \"{meant}\"?"))
    }
}
