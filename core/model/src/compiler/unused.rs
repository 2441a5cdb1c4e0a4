//! Constants that the compiler may drop or replace. Releases differ in which, so the model keeps them all, and gives up
//! counting their references.

use super::shell::DOCSTRING;
use crate::heap::{Machine, Outcome};
use crate::syntax::tree::{Expr, ExprKind, Statement, StatementKind, Target};
use crate::syntax::walk::Child;
use crate::value::Value;

pub(super) struct Survey<'a> {
    /// What the code has for each constant of the tree.
    pub merged: &'a [Value],
    pub echoes: bool,
}

impl Survey<'_> {
    /// A block `is_dead` if a constant condition keeps it from running.
    pub fn block(&self, vm: &mut Machine, block: &mut [Statement], is_dead: bool) -> Outcome<()> {
        for statement in block {
            let is_doubtful = is_dead || self.may_be_replaced(vm, &statement.kind);
            let is_skipped = match &statement.kind {
                StatementKind::If { branches, .. } if let Some(value) = self.constant(&branches[0].condition) => {
                    value.plain_truth(vm) == Some(false)
                }
                _ => false,
            };
            for child in statement.children() {
                match child {
                    Child::Block(inner) => self.block(vm, inner, is_dead || is_skipped)?,
                    _ if is_doubtful => self.lose_count_in(vm, child)?,
                    _ => {}
                }
            }
        }
        Ok(())
    }

    fn constant(&self, expr: &Expr) -> Option<Value> {
        match expr.kind {
            ExprKind::Constant(index) => Some(self.merged[index]),
            ExprKind::Int(number) => Some(Value::Int(number)),
            ExprKind::Bool(truth) => Some(Value::Bool(truth)),
            ExprKind::None => Some(Value::None),
            _ => None,
        }
    }

    fn may_be_replaced(&self, vm: &Machine, statement: &StatementKind) -> bool {
        match statement {
            StatementKind::Expression(value) => !self.echoes && matches!(self.constant(value), Some(Value::Tuple(_))),
            // A docstring may be stored with its indent taken off.
            StatementKind::Assign { targets, value }
                if let [Target::Name(binding)] = &targets[..]
                    && *binding.name == *DOCSTRING
                    && let Some(text) = self.constant(value).as_ref().and_then(Value::object) =>
            {
                vm.units(text).next() == Some(' '.into()) || vm.units(text).any(|ch| ch < ' '.into())
            }
            _ => false,
        }
    }

    fn lose_count_in(&self, vm: &mut Machine, node: Child) -> Outcome<()> {
        if let Child::Expr(expr) = &node {
            self.constant(expr).map_or(Ok(()), |value| lose_count_within(vm, &value))?;
        }
        node.children().into_iter().try_for_each(|child| self.lose_count_in(vm, child))
    }
}

fn lose_count_within(vm: &mut Machine, value: &Value) -> Outcome<()> {
    value.object().into_iter().for_each(|object| vm.lose_count_of(object));
    let Value::Tuple(tuple) = value else { return Ok(()) };
    vm.spend(tuple.len(vm) * size_of::<u64>())?;
    tuple.items(vm).to_vec().iter().try_for_each(|item| lose_count_within(vm, item))
}
