//! Constant folding: what can be worked out from constants alone is worked out while compiling.
//!
//! Models `Python/ast_opt.c`, whose work moved to `Python/flowgraph.c` in 3.14, and Python 2's `Python/peephole.c`.

use super::constants::Written;
use super::foldable::attempt;
use super::{Arithmetic, Piece};
use crate::Span;
use crate::heap::{Machine, Outcome};
use crate::syntax::tree::{
    Comprehension, ComprehensionKind, Expr, ExprKind, Function, Link, LinkKind, Operator, Statement, StatementKind,
    Target,
};
use crate::syntax::walk::Child;
use crate::value::{Owned, Value};

/// A shorter list is built from its items one by one.
const SHORTEST_LIST: usize = 3;

/// What is done with a value, as far as that bears on folding it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Purpose {
    Any,
    /// It is only looped over or searched, so a list may as well be a tuple.
    Read,
    Unpacked,
}

/// What is known of an expression once it has been folded.
#[derive(Clone, Copy, Default)]
struct Known {
    value: Option<Value>,
    /// Where that is in the arena.
    index: Option<usize>,
    /// Python 2 forgets the constants that came before a result, so this can only be an operation's first operand.
    hides_earlier: bool,
}

struct Folding<'a> {
    arithmetic: &'a dyn Arithmetic,
    arena: &'a mut Vec<Owned>,
    written: Written,
    /// In the code object that this place belongs to.
    has_met_constant: bool,
}

/// Replaces each operation on constants with its result, which goes into the arena after the literals.
pub(super) fn fold(
    vm: &mut Machine,
    arithmetic: &dyn Arithmetic,
    statements: &mut [Statement],
    arena: &mut Vec<Owned>,
) -> Outcome<Written> {
    let written = Written { literals: arena.len(), ..Written::default() };
    let mut folding = Folding { arithmetic, arena, written, has_met_constant: false };
    folding.block(vm, statements).map(|()| folding.written)
}

impl Folding<'_> {
    fn block(&mut self, vm: &mut Machine, block: &mut [Statement]) -> Outcome<()> {
        block.iter_mut().try_for_each(|statement| self.statement(vm, statement))
    }

    fn statement(&mut self, vm: &mut Machine, statement: &mut Statement) -> Outcome<()> {
        vm.recorder.line = statement.line;
        let purpose = match &mut statement.kind {
            StatementKind::For { .. } if !vm.profile.has_peephole_folding => Purpose::Read,
            StatementKind::Assign { targets, .. } if let [Target::Several { starred: None, .. }] = targets[..] => {
                Purpose::Unpacked
            }
            StatementKind::Def { decorators, function, .. } => {
                return self.each(vm, decorators).and_then(|_| self.function(vm, function));
            }
            // These have constants of their own: a class's name, or an import's level and the names that it asks for.
            StatementKind::Class { .. } | StatementKind::Import(_) | StatementKind::ImportFrom { .. } => {
                self.has_met_constant = true;
                Purpose::Any
            }
            _ => Purpose::Any,
        };
        for (line, child) in statement.children_by_line() {
            vm.recorder.line = line;
            self.child(vm, child, purpose)?;
        }
        Ok(())
    }

    fn child(&mut self, vm: &mut Machine, child: Child, purpose: Purpose) -> Outcome<()> {
        match child {
            Child::Expr(expr) => self.expression(vm, expr, purpose).map(drop),
            Child::Block(block) => self.block(vm, block),
            Child::Target(_) => self.children(vm, child.children()),
        }
    }

    fn children(&mut self, vm: &mut Machine, children: Vec<Child>) -> Outcome<()> {
        children.into_iter().try_for_each(|child| self.child(vm, child, Purpose::Any))
    }

    /// Folds what has a code object of its own, which is a constant of the code around it.
    fn inner_code(&mut self, inside: impl FnOnce(&mut Self) -> Outcome<()>) -> Outcome<()> {
        self.has_met_constant = false;
        inside(self).map(|()| self.has_met_constant = true)
    }

    fn function(&mut self, vm: &mut Machine, function: &mut Function) -> Outcome<()> {
        function.children().into_iter().try_for_each(|child| match child {
            Child::Block(body) => self.inner_code(|folding| folding.block(vm, body)),
            _ => self.child(vm, child, Purpose::Any),
        })
    }

    fn comprehension(&mut self, vm: &mut Machine, own: &mut Comprehension) -> Outcome<()> {
        let is_read = !vm.profile.has_peephole_folding && !vm.profile.builds_comprehension_list;
        let (purpose, is_generator) =
            (if is_read { Purpose::Read } else { Purpose::Any }, own.kind == ComprehensionKind::Generator);
        self.expression(vm, &mut own.loops[0].iterable, purpose)?;
        let mut rest = |folding: &mut Self| {
            for (index, round) in own.loops.iter_mut().enumerate() {
                if index > 0 {
                    folding.expression(vm, &mut round.iterable, purpose)?;
                }
                folding.child(vm, Child::Target(&mut round.target), Purpose::Any)?;
                folding.each(vm, round.conditions.iter_mut().map(|(condition, _)| condition))?;
            }
            folding.each(vm, &mut own.items).map(drop)
        };
        if is_generator { self.inner_code(rest) } else { rest(self) }
    }

    fn each<'e>(
        &mut self,
        vm: &mut Machine,
        expressions: impl IntoIterator<Item = &'e mut Expr>,
    ) -> Outcome<Vec<Known>> {
        expressions.into_iter().map(|expr| self.expression(vm, expr, Purpose::Any)).collect()
    }

    fn expression(&mut self, vm: &mut Machine, expr: &mut Expr, purpose: Purpose) -> Outcome<Known> {
        match &mut expr.kind {
            ExprKind::Constant(index) => return Ok(self.as_written(*self.arena[*index], Some(*index))),
            ExprKind::Int(number) => return Ok(self.as_written(Value::Int(*number), None)),
            ExprKind::Float(number) => return Ok(self.as_written(Value::Float(*number), None)),
            ExprKind::None => return Ok(self.as_written(Value::None, None)),
            // In Python 2 these are names.
            ExprKind::Bool(_) | ExprKind::Ellipsis if vm.profile.has_peephole_folding => {}
            ExprKind::Bool(truth) => return Ok(self.as_written(Value::Bool(*truth), None)),
            ExprKind::Ellipsis => return Ok(self.as_written(Value::Ellipsis, None)),
            ExprKind::Long { digits, radix } => {
                vm.recorder.span = expr.span;
                let number = self.arithmetic.long(vm, digits, *radix)?;
                self.has_met_constant = true;
                return Ok(Known { hides_earlier: false, ..self.replace(vm, expr, number, &[]) });
            }
            ExprKind::List(items) if purpose == Purpose::Read => {
                expr.kind = ExprKind::Tuple(std::mem::take(items));
                return self.expression(vm, expr, Purpose::Any);
            }
            ExprKind::List(items) => {
                let known = self.each(vm, &mut *items)?;
                if !vm.profile.has_peephole_folding && items.len() >= SHORTEST_LIST {
                    let mut constant = Expr { kind: ExprKind::None, span: expr.span };
                    if self.tuple(vm, &mut constant, &known)?.value.is_some() {
                        expr.kind = ExprKind::ListOf(Box::new(Expr { span: items[0].span, ..constant }));
                    }
                }
            }
            ExprKind::Tuple(items) => {
                let known = self.each(vm, &mut *items)?;
                let is_swapped = purpose == Purpose::Unpacked && vm.profile.folds_late && matches!(items.len(), 1..=3);
                if !is_swapped {
                    return self.tuple(vm, expr, &known);
                }
            }
            ExprKind::Unary(operator, operand) => {
                let (operator, known) = (*operator, self.expression(vm, operand, Purpose::Any)?);
                if let Some(result) = self.operate(vm, operator, &[known], expr.span)? {
                    let result = self.replace(vm, expr, result, &[known]);
                    // Python 2 reads a minus sign as part of its number.
                    return Ok(if operator == Operator::Negate {
                        Known { hides_earlier: known.hides_earlier, ..result }
                    } else {
                        result
                    });
                }
            }
            ExprKind::Chain { first, links } => {
                let (known, folded) = self.chain(vm, first, links)?;
                links.drain(..folded);
                if links.is_empty() {
                    expr.kind = std::mem::replace(&mut first.kind, ExprKind::None);
                }
                return Ok(known);
            }
            ExprKind::Comparisons { operands, operators } => {
                let is_searched = matches!(operators.last(), Some(Operator::In | Operator::NotIn));
                for (index, operand) in operands.iter_mut().enumerate() {
                    let is_read = is_searched && index == operators.len();
                    self.expression(vm, operand, if is_read { Purpose::Read } else { Purpose::Any })?;
                }
            }
            ExprKind::Comprehension(own) => self.comprehension(vm, own)?,
            ExprKind::Lambda(function) => self.function(vm, function)?,
            _ => self.children(vm, expr.children())?,
        }
        Ok(Known::default())
    }

    fn as_written(&mut self, value: Value, index: Option<usize>) -> Known {
        if !std::mem::replace(&mut self.has_met_constant, true) {
            self.written.firsts.extend(index);
        }
        Known { value: Some(value), index, hides_earlier: false }
    }

    /// Puts what has been made of `operands` in the place of `expr`.
    fn replace(&mut self, vm: &Machine, expr: &mut Expr, result: Owned, operands: &[Known]) -> Known {
        let (value, index) = (Some(*result), self.arena.len());
        self.arena.push(result);
        self.written.used_up.extend(operands.iter().filter_map(|operand| Some((operand.index?, index))));
        expr.kind = ExprKind::Constant(index);
        Known { value, index: Some(index), hides_earlier: vm.profile.has_peephole_folding }
    }

    /// A tuple whose items have been folded.
    fn tuple(&mut self, vm: &mut Machine, expr: &mut Expr, items: &[Known]) -> Outcome<Known> {
        let Some(values) = constants(items) else { return Ok(Known::default()) };
        vm.recorder.span = expr.span;
        let values = vm.share_all(&values);
        Owned::constant_tuple(vm, values).map(|tuple| self.replace(vm, expr, tuple, items))
    }

    /// Also returns how many links `first` now stands for.
    fn chain(&mut self, vm: &mut Machine, first: &mut Expr, links: &mut [Link]) -> Outcome<(Known, usize)> {
        let (mut left, mut folded) = (self.expression(vm, first, Purpose::Any)?, 0);
        for link in links {
            let (operands, pieces) = self.operands(vm, left, link)?;
            if let Some(pieces) = pieces {
                (first.span, folded) = (link.span, folded + 1);
                left = self.f_string(vm, first, pieces, link);
                continue;
            }
            let operands = [vec![left], operands].concat();
            left = Known::default();
            if let LinkKind::Operate(operator) = link.kind
                && let Some(result) = self.operate(vm, operator, &operands, link.span)?
            {
                (first.span, folded) = (link.span, folded + 1);
                left = self.replace(vm, first, result, &operands);
            }
        }
        Ok((left, folded))
    }

    /// Folds the link's operands. If the link is a `%` that becomes an f-string, also gives the pieces of that.
    fn operands(
        &mut self,
        vm: &mut Machine,
        left: Known,
        link: &mut Link,
    ) -> Outcome<(Vec<Known>, Option<Vec<Piece>>)> {
        let known = match (&mut link.kind, &mut link.operands[..]) {
            (LinkKind::Operate(Operator::In | Operator::NotIn), [whole]) => {
                vec![self.expression(vm, whole, Purpose::Read)?]
            }
            (LinkKind::Operate(Operator::Remainder), [values @ Expr { kind: ExprKind::Tuple(_), .. }]) => {
                let has_star = matches!(&values.kind, ExprKind::Tuple(items) if items.iter().any(Expr::is_starred));
                let written = values.children().into_iter().filter_map(Child::into_expr);
                let items = self.each(vm, written)?;
                vm.recorder.span = link.span;
                if !has_star && let Some(pieces) = self.rewritten(vm, left, &items)? {
                    return Ok((items, Some(pieces)));
                }
                vec![self.tuple(vm, values, &items)?]
            }
            // A slice is a constant only if its bounds are written as constants, and `-1` is not.
            (LinkKind::Operate(Operator::Slice), bounds) => {
                let known = self.each(vm, bounds)?.into_iter();
                known.map(|bound| if bound.index.is_some() { Known::default() } else { bound }).collect()
            }
            (kind, operands) => {
                let known = self.each(vm, operands)?;
                // A call's keywords are a constant too.
                self.has_met_constant |= matches!(kind, LinkKind::Call { keywords } if !keywords.is_empty());
                known
            }
        };
        Ok((known, None))
    }

    /// Puts an f-string in the place of `template`, with the values of the link's tuple in its fields.
    fn f_string(&mut self, vm: &Machine, template: &mut Expr, pieces: Vec<Piece>, link: &mut Link) -> Known {
        let (span, mut known) = (link.span, Known::default());
        let mut values = match std::mem::replace(&mut link.operands[0].kind, ExprKind::None) {
            ExprKind::Tuple(values) => values.into_iter(),
            _ => Vec::new().into_iter(),
        };
        let is_plain = values.len() == 0;
        let mut constant = |text| {
            let mut expr = Expr { kind: ExprKind::None, span };
            known = self.replace(vm, &mut expr, text, &[]);
            expr
        };
        let made = pieces.into_iter().filter_map(|piece| match piece {
            Piece::Text(text) => Some(constant(text)),
            Piece::Field { conversion, spec } => {
                let spec = spec.map(&mut constant).map(Box::new);
                let kind = ExprKind::Field { value: Box::new(values.next()?), conversion: Some(conversion), spec };
                Some(Expr { kind, span })
            }
        });
        let mut made: Vec<_> = made.collect();
        template.kind = if made.len() == 1 { made.remove(0).kind } else { ExprKind::Pieces(made) };
        if is_plain { known } else { Known::default() }
    }

    /// What the compiler rewrites `template % (…)` as. It does that in the syntax tree, where an early folding has
    /// already replaced any constant tuple, and a late one has not yet made any template.
    fn rewritten(&self, vm: &mut Machine, template: Known, items: &[Known]) -> Outcome<Option<Vec<Piece>>> {
        let (Some(text @ Value::Str(_)), Some(index)) = (template.value, template.index) else { return Ok(None) };
        let is_in_tree = match vm.profile.folds_late {
            true => index < self.written.literals,
            false => items.iter().any(|item| item.value.is_none()),
        };
        if vm.profile.rewrites_percent && is_in_tree {
            self.arithmetic.as_f_string(vm, &text, items.len())
        } else {
            Ok(None)
        }
    }

    fn operate(&self, vm: &mut Machine, operator: Operator, operands: &[Known], span: Span) -> Outcome<Option<Owned>> {
        vm.recorder.span = span;
        constants(operands).map_or(Ok(None), |operands| attempt(vm, self.arithmetic, operator, &operands))
    }
}

/// Their values, if all are constants that the compiler still knows of.
fn constants(operands: &[Known]) -> Option<Vec<Value>> {
    let is_hidden = operands.iter().skip(1).any(|operand| operand.hides_earlier);
    operands.iter().map(|operand| operand.value.filter(|_| !is_hidden)).collect()
}
