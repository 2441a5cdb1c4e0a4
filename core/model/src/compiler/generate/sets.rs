//! Set displays. Python 3 keeps one of constants as a frozenset, which can put its items in another order.

use std::cell::Cell;
use std::collections::BTreeSet;
use std::rc::Rc;

use super::Generator;
use crate::Span;
use crate::compiler::op::{Op, SetConstant};
use crate::syntax::tree::{Expr, ExprKind};
use crate::value::LONGEST_WHOLE_DISPLAY;

/// A shorter display is built from its items one by one, unless it is only looped over.
const SHORTEST_CONSTANT: usize = 3;

/// A display of constants that has been met.
pub(super) struct Met {
    /// Its integers, and `None` for each other item.
    items: Vec<Option<i64>>,
    has_rival: Rc<Cell<bool>>,
}

pub(super) fn is_constant(expr: &Expr) -> bool {
    use ExprKind::*;
    matches!(expr.kind, None | Ellipsis | Bool(_) | Int(_) | Float(_) | Constant(_))
}

impl Generator<'_> {
    /// Pushes an iterator. With `is_read`, CPython loops over a constant itself, and not over a copy.
    pub(super) fn iterator(&mut self, iterable: &mut Expr, is_read: bool, span: Span) {
        match &mut iterable.kind {
            ExprKind::Set(items) if items.iter().all(is_constant) => self.set(items, is_read, iterable.span),
            _ => self.expression(iterable),
        }
        self.emit(Op::Iterate, span);
    }

    pub(super) fn set(&mut self, items: &mut [Expr], is_read: bool, span: Span) {
        let is_too_long = items.len() > LONGEST_WHOLE_DISPLAY && self.profile.containers.appends_long_constants;
        let is_constant = !self.profile.has_peephole_folding && !is_too_long && items.iter().all(is_constant);
        let constant = is_constant.then(|| SetConstant { is_copied: !is_read, has_rival: self.meet(items) });
        let op =
            Op::Set { items: items.len(), constant: constant.filter(|_| is_read || items.len() >= SHORTEST_CONSTANT) };
        self.apply(items, op, span);
    }

    fn meet(&mut self, items: &[Expr]) -> Rc<Cell<bool>> {
        let number = |item: &Expr| if let ExprKind::Int(number) = item.kind { Some(number) } else { None };
        let items: Vec<_> = items.iter().map(number).collect();
        let others = items.iter().filter(|item| item.is_none()).count();
        let likeness: (BTreeSet<i64>, _) = (items.iter().flatten().copied().collect(), others);
        if let Some(earlier) = self.sets.get(&likeness) {
            earlier.has_rival.update(|has| has || others > 0 || earlier.items != items);
        }
        self.sets.entry(likeness).or_insert(Met { items, has_rival: Rc::default() }).has_rival.clone()
    }
}
