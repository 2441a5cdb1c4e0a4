//! Constants that the compiler may drop, or hold in another way. Releases differ in which, so the model keeps them
//! all, and gives up counting their references.

use super::code::CodeId;
use super::generate::Site;
use crate::heap::{Machine, Outcome};
use crate::syntax::tree::{Expr, ExprKind, Function, LinkKind, Operator, Statement, StatementKind};
use crate::syntax::walk::Child;
use crate::value::Value;

#[derive(Clone, Copy)]
pub(super) struct Survey<'a> {
    /// What the code has for each constant of the tree.
    merged: &'a [Value],
    echoes: bool,
    is_in_module: bool,
    /// That goes for every constant here.
    is_doubtful: bool,
}

impl<'a> Survey<'a> {
    pub fn new(merged: &'a [Value], echoes: bool) -> Self {
        Self { merged, echoes, is_in_module: true, is_doubtful: false }
    }

    /// Two functions with equal tables of constants share one table.
    pub fn sites(self, vm: &mut Machine, sites: &[Site]) {
        let inner = sites.iter().filter(|site| site.code != CodeId::MODULE && !vm.profile.has_peephole_folding);
        let mut uses: Vec<_> = inner.filter_map(|site| Some((self.merged[site.index].object()?, site.code))).collect();
        uses.sort_by_key(|(object, _)| object.0);
        let shared = uses.windows(2).filter(|pair| pair[0].0 == pair[1].0 && pair[0].1 != pair[1].1);
        shared.for_each(|pair| vm.lose_count_of(pair[0].0));
    }

    fn doubting(self, is_doubtful: bool) -> Self {
        Self { is_doubtful: self.is_doubtful || is_doubtful, ..self }
    }

    fn constant(self, expr: &Expr) -> Option<Value> {
        super::constant_of(expr, |index| self.merged[index])
    }

    /// Whether the compiler may know which way it goes, or some part of it.
    fn may_be_settled(self, condition: &Expr) -> bool {
        match &condition.kind {
            ExprKind::And(operands) | ExprKind::Or(operands) => {
                operands.iter().any(|operand| self.may_be_settled(operand))
            }
            ExprKind::Unary(Operator::Not, operand) => self.may_be_settled(operand),
            _ => self.constant(condition).is_some(),
        }
    }

    /// Whether what runs when it has that truth may be dropped.
    fn may_rule_out(self, vm: &Machine, condition: &Expr, truth: bool) -> bool {
        self.may_be_settled(condition)
            && self.constant(condition).and_then(|value| value.plain_truth(vm)) != Some(truth)
    }

    pub fn block(mut self, vm: &mut Machine, block: &mut [Statement]) -> Outcome<()> {
        use StatementKind::*;
        for statement in block {
            self.statement(vm, statement)?;
            self = self.doubting(matches!(statement.kind, Return(_) | Raise { .. } | Break | Continue));
        }
        Ok(())
    }

    fn statement(mut self, vm: &mut Machine, statement: &mut Statement) -> Outcome<()> {
        use StatementKind::*;
        let inner = Self { is_in_module: false, ..self };
        match &mut statement.kind {
            Expression(value) if let Some(constant) = self.constant(value) => {
                let is_dropped = !self.is_in_module || (!self.echoes && matches!(constant, Value::Tuple(_)));
                self.doubting(is_dropped).expression(vm, value)
            }
            If { branches, otherwise } => {
                for branch in branches {
                    self.doubting(!self.is_in_module && self.may_be_settled(&branch.condition))
                        .expression(vm, &mut branch.condition)?;
                    self.doubting(self.may_rule_out(vm, &branch.condition, true)).block(vm, &mut branch.body)?;
                    self = self.doubting(self.may_rule_out(vm, &branch.condition, false));
                }
                self.block(vm, otherwise)
            }
            While { condition, body, otherwise } => {
                self.doubting(self.may_be_settled(condition)).expression(vm, condition)?;
                self.doubting(self.may_rule_out(vm, condition, true)).block(vm, body)?;
                self.doubting(self.may_rule_out(vm, condition, false)).block(vm, otherwise)
            }
            Assert { condition, .. } => {
                self.doubting(self.may_be_settled(condition)).children(vm, statement.children())
            }
            Annotate { target, annotation, value } => {
                self.doubting(true).expression(vm, annotation)?;
                self.children(vm, value.iter_mut().map(Child::Expr).chain([Child::Target(target)]))
            }
            Def { decorators, function, .. } => {
                self.children(vm, decorators.iter_mut().map(Child::Expr)).and_then(|()| self.function(vm, function))
            }
            Class { .. } => inner.children(vm, statement.children()),
            _ => self.children(vm, statement.children()),
        }
    }

    /// Its defaults and annotations may be one constant tuple.
    fn function(self, vm: &mut Machine, function: &mut Function) -> Outcome<()> {
        function.children().into_iter().try_for_each(|child| match child {
            Child::Block(body) => Self { is_in_module: false, ..self }.block(vm, body),
            _ => self.doubting(true).children(vm, [child]),
        })
    }

    fn children<'c>(self, vm: &mut Machine, children: impl IntoIterator<Item = Child<'c>>) -> Outcome<()> {
        children.into_iter().try_for_each(|child| match child {
            Child::Expr(expr) => self.expression(vm, expr),
            Child::Block(block) => self.block(vm, block),
            Child::Target(_) => self.children(vm, child.children()),
        })
    }

    fn expression(self, vm: &mut Machine, expr: &mut Expr) -> Outcome<()> {
        if let Some(value) = self.constant(expr).filter(|_| self.is_doubtful) {
            return lose_count_within(vm, value);
        }
        let is_doubtful = match &mut expr.kind {
            ExprKind::Lambda(function) => return self.function(vm, function),
            ExprKind::And(operands) | ExprKind::Or(operands) => {
                operands.iter().rev().skip(1).any(|operand| self.may_be_settled(operand))
            }
            ExprKind::Conditional { condition, .. } => self.may_be_settled(condition),
            // Their constants may be in a `frozenset`, or in a tuple of keys or of arguments.
            ExprKind::Set(_) => true,
            ExprKind::Dict(entries) => {
                let keys = entries.iter_mut().filter_map(|(key, _)| key.as_mut());
                self.doubting(true).children(vm, keys.map(Child::Expr))?;
                return self.children(vm, entries.iter_mut().map(|(_, value)| Child::Expr(value)));
            }
            ExprKind::Chain { links, .. } => links.iter().any(|link| {
                link.operands.iter().any(Expr::is_starred)
                    || matches!(&link.kind, LinkKind::Call { keywords } if keywords.contains(&None))
            }),
            ExprKind::Tuple(items) | ExprKind::List(items) => items.iter().any(Expr::is_starred),
            _ => false,
        };
        self.doubting(is_doubtful).children(vm, expr.children())
    }
}

fn lose_count_within(vm: &mut Machine, value: Value) -> Outcome<()> {
    value.object().into_iter().for_each(|object| vm.lose_count_of(object));
    let Value::Tuple(tuple) = value else { return Ok(()) };
    vm.spend(tuple.len(vm) * size_of::<u64>())?;
    tuple.items(vm).to_vec().into_iter().try_for_each(|item| lose_count_within(vm, item))
}
