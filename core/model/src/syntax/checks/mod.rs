//! The mistakes that CPython finds once it has a tree. The compiler relies on there being none.
//!
//! Models the checks in `Python/future.c`, `Python/symtable.c` and the code generator.

mod names;

use super::error::Flaw;
use super::import::{FUTURE, Futures};
use super::tree::{
    Comprehension, ComprehensionKind, Expr, ExprKind, Function, LinkKind, Operator, Statement, StatementKind, Target,
};
use super::walk::Child;
use super::{Mistake, Span};
use crate::target::Profile;
use crate::{Reason, Refusal, limits};
use names::{Role, Scope, ScopeKind};

pub(super) struct Findings {
    pub flaws: Vec<Flaw>,
    pub refusal: Option<Refusal>,
    /// The code generator may warn of an `is` before it meets a mistake.
    pub may_warn: bool,
}

/// Where a statement is within its function, class or module.
#[derive(Clone, Copy, Default)]
struct Place {
    loops: usize,
    /// No release counts more open blocks here than this.
    most_blocks: usize,
    /// A `finally` is nearer than any loop.
    is_in_finally: bool,
    /// A constant condition may keep Python 2 from compiling it.
    may_be_dropped: bool,
}

struct Checker<'a> {
    profile: &'a Profile,
    findings: Findings,
    scope: Scope,
    /// Outermost first.
    outer: Vec<Scope>,
    place: Place,
    is_in_iterable: bool,
}

/// Adds to the `flaws` that the parser has kept.
pub(super) fn check(profile: &Profile, body: &mut [Statement], flaws: Vec<Flaw>) -> Findings {
    let (findings, scope) = (Findings { flaws, refusal: None, may_warn: false }, Scope::new(ScopeKind::Module));
    let mut checker =
        Checker { profile, findings, scope, outer: Vec::new(), place: Place::default(), is_in_iterable: false };
    let start = usize::from(body[0].is_string());
    let end = start + body[start..].iter().take_while(|statement| checker.accepts_future(statement)).count();
    checker.block(&mut body[end..]);
    checker.close_module();
    checker.findings
}

impl Checker<'_> {
    fn report(&mut self, flaw: Flaw) {
        if self.place.may_be_dropped {
            self.refuse(Reason::NotModelled, "if 0", flaw.span);
        }
        self.findings.flaws.extend(flaw.mistake.words(self.profile).map(|_| flaw));
    }

    fn refuse(&mut self, reason: Reason, subject: &str, span: Span) {
        self.findings.refusal.get_or_insert_with(|| reason.about(subject).at(span));
    }

    /// Whether it imports from `__future__`.
    fn accepts_future(&mut self, statement: &Statement) -> bool {
        let StatementKind::ImportFrom { module, members } = &statement.kind else { return false };
        let features = members.iter().map(|(feature, _)| &**feature).chain(members.is_empty().then_some("*"));
        for feature in features.filter(|_| **module == *FUTURE) {
            match feature {
                _ if Futures::default().enable(self.profile, feature) => {}
                "barry_as_FLUFL" if !self.profile.has_old_grammar => {
                    self.refuse(Reason::NotModelled, feature, statement.span)
                }
                "braces" => self.report(Mistake::Braces.at(statement.span)),
                _ => self.report(Mistake::UnknownFuture.about(feature, statement.span)),
            }
        }
        **module == *FUTURE
    }

    fn visit<'c>(&mut self, children: impl IntoIterator<Item = Child<'c>>) {
        for child in children {
            match child {
                Child::Expr(expr) => self.expression(expr),
                Child::Target(target) => self.target(target, Role::Assigned),
                Child::Block(block) => self.block(block),
            }
        }
    }

    fn block(&mut self, block: &mut [Statement]) {
        block.iter_mut().for_each(|statement| self.statement(statement));
    }

    fn block_at(&mut self, place: Place, block: &mut [Statement]) {
        let before = std::mem::replace(&mut self.place, place);
        match block.first().map(|first| first.span) {
            Some(span) if place.loops > self.profile.grammar.most_blocks => {
                self.report(Mistake::TooManyBlocks.at(span))
            }
            Some(span) if place.most_blocks > limits::LOOP_NESTING => self.refuse(Reason::NestingLimit, "", span),
            _ => {}
        }
        self.block(block);
        self.place = before;
    }

    fn deeper(&self, blocks: usize) -> Place {
        Place { most_blocks: self.place.most_blocks + blocks, ..self.place }
    }

    fn repeated(&mut self, body: &mut [Statement], otherwise: &mut [Statement]) {
        self.block_at(Place { loops: self.place.loops + 1, is_in_finally: false, ..self.deeper(1) }, body);
        self.block(otherwise);
    }

    fn note_condition(&mut self, condition: &mut Expr, may_skip_else: bool) {
        self.expression(condition);
        self.place.may_be_dropped |= self.profile.has_old_grammar
            && match condition.kind {
                ExprKind::Int(number) => number == 0 || may_skip_else,
                ExprKind::Long { .. } | ExprKind::Float(_) | ExprKind::Strings(_) => true,
                _ => false,
            };
    }

    fn statement(&mut self, statement: &mut Statement) {
        use StatementKind::*;
        let (span, place) = (statement.span, self.place);
        match &mut statement.kind {
            Break if place.loops == 0 => self.report(Mistake::BreakOutside.at(span)),
            Continue if place.is_in_finally && self.profile.has_old_grammar => {
                self.report(Mistake::ContinueInFinally.at(span))
            }
            Continue if place.loops == 0 => self.report(Mistake::ContinueOutside.at(span)),
            Return(value) => {
                if self.scope.kind != ScopeKind::Function {
                    self.report(Mistake::OutsideFunction.about("return", span));
                }
                self.scope.returns_value = self.scope.returns_value.or(value.as_ref().map(|_| span));
                self.visit(value.as_mut().map(Child::Expr));
            }
            Global(names) => names.iter().for_each(|name| self.declare(name, Role::Global, span)),
            Nonlocal(names) => names.iter().for_each(|name| self.declare(name, Role::Nonlocal, span)),
            Import(imports) => imports.iter().for_each(|import| self.bind(&import.alias, Role::Imported)),
            ImportFrom { module, .. } if **module == *FUTURE => self.report(Mistake::LateFuture.at(span)),
            ImportFrom { members, .. } if members.is_empty() && self.scope.kind != ScopeKind::Module => {
                self.report_or_refuse(Mistake::InnerStarImport.at(span), "import *");
            }
            ImportFrom { members, .. } => members.iter().for_each(|(_, alias)| self.bind(alias, Role::Imported)),
            Delete(targets) => targets.iter_mut().for_each(|target| self.target(target, Role::Deleted)),
            Annotate { target, annotation, value } => {
                self.target(target, Role::Annotated);
                self.visit(value.iter_mut().chain([annotation]).map(Child::Expr));
            }
            If { branches, otherwise } => {
                for branch in branches {
                    self.note_condition(&mut branch.condition, true);
                    self.block(&mut branch.body);
                }
                self.block(otherwise);
            }
            While { condition, body, otherwise } => {
                self.note_condition(condition, false);
                self.repeated(body, otherwise);
            }
            For { target, iterable, body, otherwise } => {
                self.visit([Child::Target(target), Child::Expr(iterable)]);
                self.repeated(body, otherwise);
            }
            Try { body, handlers, otherwise, finally } => {
                let (guards, count) = (usize::from(!finally.is_empty()), handlers.len());
                self.block_at(self.deeper(guards + count.min(1)), body);
                for (index, handler) in handlers.iter_mut().enumerate() {
                    if handler.class.is_none() && index + 1 < count {
                        self.report(Mistake::BareExceptFirst.at(handler.span));
                    }
                    self.visit(handler.class.as_mut().map(Child::Expr));
                    handler.alias.iter().for_each(|alias| self.bind(alias, Role::Assigned));
                    self.block_at(self.deeper(guards + 2), &mut handler.body);
                }
                self.block_at(self.deeper(guards), otherwise);
                self.block_at(Place { is_in_finally: true, ..self.deeper(1) }, finally);
            }
            With { items, body } => {
                for item in &mut *items {
                    self.expression(&mut item.manager);
                    self.visit(item.alias.as_mut().map(Child::Target));
                }
                self.block_at(self.deeper(items.len()), body);
            }
            Def { decorators, name, function } => {
                self.bind(name, Role::Assigned);
                self.visit(decorators.iter_mut().map(Child::Expr));
                self.function(function);
            }
            Class { decorators, name, bases, body } => {
                self.bind(name, Role::Assigned);
                self.visit(decorators.iter_mut().chain(bases).map(Child::Expr));
                self.scoped(ScopeKind::Class, |checker| checker.block(body));
            }
            _ => self.visit(statement.children()),
        }
        self.place = place;
    }

    /// For a mistake that Python 2 allows, or only warns of.
    fn report_or_refuse(&mut self, flaw: Flaw, subject: &str) {
        match self.profile.has_old_grammar {
            true => self.refuse(Reason::NotModelled, subject, flaw.span),
            false => self.report(flaw),
        }
    }

    fn function(&mut self, function: &mut Function) {
        self.visit(function.children().into_iter().filter(|child| !matches!(child, Child::Block(_))));
        self.scoped(ScopeKind::Function, |checker| {
            function.parameters.iter().for_each(|parameter| checker.bind(&parameter.name, Role::Parameter));
            checker.block(&mut function.body);
            if let Some(span) =
                checker.scope.returns_value.filter(|_| checker.scope.yields && *function.name != *"<lambda>")
            {
                checker.report(Mistake::GeneratorReturnsValue.at(span));
            }
        });
    }

    fn target(&mut self, target: &mut Target, role: Role) {
        match target {
            Target::Name(binding) => self.bind(binding, role),
            Target::Several { targets, .. } => targets.iter_mut().for_each(|target| self.target(target, role)),
            _ => self.visit(Child::Target(target).children()),
        }
    }

    fn expression(&mut self, expr: &mut Expr) {
        let span = expr.span;
        match &mut expr.kind {
            ExprKind::Name(name) => self.scope.note(name, Role::Used, span),
            ExprKind::Lambda(function) => return self.function(function),
            ExprKind::Comprehension(own) => return self.comprehension(own),
            ExprKind::Named(binding, _) => self.assign_in_expression(binding),
            ExprKind::Chain { links, .. } if let LinkKind::Operate(Operator::Is | Operator::IsNot) = links[0].kind => {
                let is_plain =
                    matches!(links[0].operands[0].kind, ExprKind::None | ExprKind::Bool(_) | ExprKind::Name(_));
                self.findings.may_warn |= !is_plain && !self.profile.has_old_grammar;
            }
            ExprKind::Starred(_) => self.report(Mistake::LoneStar.at(span)),
            ExprKind::Yield(_) => self.note_yield(Mistake::OutsideFunction.about("yield", span)),
            ExprKind::YieldFrom(_) => self.note_yield(Mistake::YieldFromOutside.at(span)),
            _ => {}
        }
        let unpacks =
            matches!(expr.kind, ExprKind::Tuple(_) | ExprKind::List(_) | ExprKind::Set(_) | ExprKind::Chain { .. });
        for child in expr.children() {
            match child {
                Child::Expr(Expr { kind: ExprKind::Starred(inner), .. }) if unpacks => self.expression(inner),
                child => self.visit([child]),
            }
        }
    }

    fn note_yield(&mut self, outside: Flaw) {
        match self.scope.kind {
            ScopeKind::Function => self.scope.yields = true,
            ScopeKind::Comprehension(kind) => {
                self.report_or_refuse(
                    Mistake::YieldInComprehension.about(kind.description(), outside.span),
                    "(yield) for …",
                );
            }
            ScopeKind::Module | ScopeKind::Class => self.report(outside),
        }
    }

    fn comprehension(&mut self, own: &mut Comprehension) {
        if own.kind == ComprehensionKind::List && self.profile.leaks_comprehension_variable {
            return self.visit(own.children());
        }
        self.iterable(&mut own.loops[0].iterable);
        self.scoped(ScopeKind::Comprehension(own.kind), |checker| {
            for (index, round) in own.loops.iter_mut().enumerate() {
                checker.target(&mut round.target, Role::Variable);
                if index > 0 {
                    checker.iterable(&mut round.iterable);
                }
                checker.visit(round.conditions.iter_mut().map(|(condition, _)| Child::Expr(condition)));
            }
            checker.visit(own.items.iter_mut().map(Child::Expr));
        });
    }

    fn iterable(&mut self, iterable: &mut Expr) {
        let before = std::mem::replace(&mut self.is_in_iterable, true);
        self.expression(iterable);
        self.is_in_iterable = before;
    }
}
