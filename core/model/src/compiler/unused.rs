//! Constants that the compiler may drop or replace. Releases differ in which, so the model keeps them all, and gives up
//! counting their references.

use super::shell::DOCSTRING;
use crate::heap::{Machine, Outcome};
use crate::syntax::tree::{Expr, ExprKind, Statement, StatementKind, Target};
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
                StatementKind::If { condition, .. } if let Some(value) = self.constant(condition) => {
                    value.plain_truth(vm) == Some(false)
                }
                _ => false,
            };
            let (expressions, inner) = statement.children();
            expressions.into_iter().filter(|_| is_doubtful).try_for_each(|expr| self.lose_count_in(vm, expr))?;
            self.block(vm, inner, is_dead || is_skipped)?;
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
                if let [Target { names, unpacks: false }] = &targets[..]
                    && *names[0].name == *DOCSTRING
                    && let Some(text) = self.constant(value).as_ref().and_then(Value::object) =>
            {
                vm.units(text).next() == Some(' '.into()) || vm.units(text).any(|ch| ch < ' '.into())
            }
            _ => false,
        }
    }

    fn lose_count_in(&self, vm: &mut Machine, expr: &mut Expr) -> Outcome<()> {
        self.constant(expr).map_or(Ok(()), |value| lose_count_within(vm, &value))?;
        expr.children().into_iter().try_for_each(|child| self.lose_count_in(vm, child))
    }
}

fn lose_count_within(vm: &mut Machine, value: &Value) -> Outcome<()> {
    value.object().into_iter().for_each(|object| vm.lose_count_of(object));
    let Value::Tuple(tuple) = value else { return Ok(()) };
    vm.spend(tuple.len(vm) * size_of::<u64>())?;
    tuple.items(vm).to_vec().iter().try_for_each(|item| lose_count_within(vm, item))
}
