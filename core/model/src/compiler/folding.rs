//! Constant folding: what can be worked out from constants alone is worked out while compiling.
//!
//! Models `Python/ast_opt.c`, whose work moved to `Python/flowgraph.c` in 3.14, and Python 2's `Python/peephole.c`.

use super::Arithmetic;
use super::constants::Written;
use crate::Span;
use crate::codecs::python2::coercion;
use crate::heap::{ExceptionClass, Machine, Outcome, Stop};
use crate::syntax::tree::{Expr, ExprKind, Link, LinkKind, Operator, Statement, StatementKind, Target};
use crate::syntax::walk::Child;
use crate::trace::Event;
use crate::value::{Owned, Value};

/// CPython does not fold a repetition into more characters, or a tuple of more items, than these.
const LONGEST_TEXT: usize = 4096;
const LONGEST_TUPLE: usize = 256;
/// Python 2 works out any result, and keeps it only if it is no longer than this.
const LONGEST_KEPT: usize = 20;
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
#[derive(Default)]
struct Known {
    value: Option<Value>,
    /// Python 2 forgets the constants that came before a result, so this can only be an operation's first operand.
    hides_earlier: bool,
    /// Its type, if the compiler would call it a literal.
    literal: Option<&'static str>,
}

struct Folding<'a> {
    arithmetic: &'a dyn Arithmetic,
    arena: &'a mut Vec<Owned>,
    written: Written,
    has_met_constant: bool,
}

/// Replaces each operation on constants with its result, which goes into the arena after the literals.
pub(super) fn fold(
    vm: &mut Machine,
    arithmetic: &dyn Arithmetic,
    statements: &mut [Statement],
    arena: &mut Vec<Owned>,
) -> Outcome<Written> {
    let written = Written { literals: arena.len(), first: None };
    let mut folding = Folding { arithmetic, arena, written, has_met_constant: false };
    folding.block(vm, statements).map(|()| folding.written)
}

impl Folding<'_> {
    fn block(&mut self, vm: &mut Machine, block: &mut [Statement]) -> Outcome<()> {
        for statement in block {
            vm.recorder.line = statement.line;
            let purpose = match &statement.kind {
                StatementKind::For { .. } if !vm.profile.has_peephole_folding => Purpose::Read,
                StatementKind::Assign { targets, .. } if let [Target::Several { .. }] = targets[..] => {
                    Purpose::Unpacked
                }
                _ => Purpose::Any,
            };
            // An import has constants of its own: its level, and the names that it asks for.
            self.has_met_constant |=
                matches!(statement.kind, StatementKind::Import(_) | StatementKind::ImportFrom { .. });
            self.children(vm, statement.children(), purpose)?;
        }
        Ok(())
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
            ExprKind::Constant(index) => Ok(self.as_written(*self.arena[*index], Some(*index))),
            ExprKind::Int(number) => Ok(self.as_written(Value::Int(*number), None)),
            ExprKind::None => Ok(self.as_written(Value::None, None)),
            // In Python 2 these are names.
            ExprKind::Bool(_) if vm.profile.has_peephole_folding => Ok(Known::default()),
            ExprKind::Bool(truth) => Ok(self.as_written(Value::Bool(*truth), None)),
            ExprKind::List(items) if purpose == Purpose::Read => {
                expr.kind = ExprKind::Tuple(std::mem::take(items));
                self.expression(vm, expr, Purpose::Any)
            }
            ExprKind::List(items) => {
                let known = self.each(vm, &mut *items)?;
                if !vm.profile.has_peephole_folding
                    && items.len() >= SHORTEST_LIST
                    && let Some(tuple) = pack(vm, &known, expr.span)?
                {
                    let constant = Expr { kind: self.keep(tuple), span: items[0].span };
                    expr.kind = ExprKind::ListOf(Box::new(constant));
                }
                Ok(Known::default())
            }
            ExprKind::Tuple(items) => {
                let known = self.each(vm, &mut *items)?;
                let is_swapped = purpose == Purpose::Unpacked && vm.profile.folds_late && matches!(items.len(), 1..=3);
                self.tuple(vm, expr, &known, !is_swapped)
            }
            ExprKind::Unary(Operator::Negate, operand) => {
                let known = self.expression(vm, operand, Purpose::Any)?;
                let hides_earlier = known.hides_earlier;
                let result = self.operate(vm, Operator::Negate, &[known], expr.span)?;
                Ok(result
                    .map_or_else(Known::default, |result| Known { hides_earlier, ..self.replace(vm, expr, result) }))
            }
            ExprKind::Chain { first, links } => {
                let (known, folded) = self.chain(vm, first, links)?;
                links.drain(..folded);
                if links.is_empty() {
                    expr.kind = std::mem::replace(&mut first.kind, ExprKind::None);
                }
                Ok(known)
            }
            ExprKind::Comprehension(_) => {
                let is_read = !vm.profile.has_peephole_folding && !vm.profile.builds_comprehension_list;
                self.inside(vm, expr, if is_read { Purpose::Read } else { Purpose::Any })
            }
            ExprKind::Float(number) => Ok(self.as_written(Value::Float(*number), None)),
            _ => self.inside(vm, expr, Purpose::Any),
        }
    }

    /// Folds the parts of something that is never a constant itself.
    fn inside(&mut self, vm: &mut Machine, expr: &mut Expr, first: Purpose) -> Outcome<Known> {
        self.children(vm, expr.children(), first).map(|()| Known::default())
    }

    fn children(&mut self, vm: &mut Machine, children: Vec<Child>, first: Purpose) -> Outcome<()> {
        children.into_iter().enumerate().try_for_each(|(index, child)| match child {
            Child::Expr(expr) => self.expression(vm, expr, if index == 0 { first } else { Purpose::Any }).map(drop),
            Child::Target(_) => self.children(vm, child.children(), Purpose::Any),
            Child::Block(block) => self.block(vm, block),
        })
    }

    fn as_written(&mut self, value: Value, index: Option<usize>) -> Known {
        if !std::mem::replace(&mut self.has_met_constant, true) {
            self.written.first = index;
        }
        let literal = (!matches!(value, Value::None | Value::Bool(_))).then(|| value.class());
        Known { value: Some(value), hides_earlier: false, literal }
    }

    fn keep(&mut self, result: Owned) -> ExprKind {
        self.arena.push(result);
        ExprKind::Constant(self.arena.len() - 1)
    }

    fn replace(&mut self, vm: &Machine, expr: &mut Expr, result: Owned) -> Known {
        // Where folding comes late, the warning about literals has been given by then.
        let is_literal = !vm.profile.folds_late && !matches!(*result, Value::None | Value::Bool(_));
        let (value, literal) = (Some(*result), is_literal.then(|| result.class()));
        expr.kind = self.keep(result);
        Known { value, hides_earlier: vm.profile.has_peephole_folding, literal }
    }

    /// A tuple whose items have been folded.
    fn tuple(&mut self, vm: &mut Machine, expr: &mut Expr, items: &[Known], may_fold: bool) -> Outcome<Known> {
        let packed = if may_fold { pack(vm, items, expr.span)? } else { None };
        let known = packed.map_or_else(Known::default, |tuple| self.replace(vm, expr, tuple));
        Ok(Known { literal: known.literal.or(vm.profile.folds_late.then_some("tuple")), ..known })
    }

    /// Also returns how many links `first` now stands for.
    fn chain(&mut self, vm: &mut Machine, first: &mut Expr, links: &mut [Link]) -> Outcome<(Known, usize)> {
        let (mut left, mut folded) = (self.expression(vm, first, Purpose::Any)?, 0);
        for link in links {
            left = match self.link(vm, first, left, link)? {
                Some(result) => {
                    (first.span, folded) = (link.span, folded + 1);
                    self.replace(vm, first, result)
                }
                None => Known::default(),
            };
        }
        Ok((left, folded))
    }

    /// The link's result, if it can be worked out. As long as `left` is a constant, `first` is that constant.
    fn link(&mut self, vm: &mut Machine, first: &Expr, left: Known, link: &mut Link) -> Outcome<Option<Owned>> {
        let LinkKind::Operate(operator) = &mut link.kind else {
            self.each(vm, &mut link.operands)?;
            // A call's keywords are a constant too.
            self.has_met_constant |= matches!(&link.kind, LinkKind::Call { keywords } if !keywords.is_empty());
            return Ok(None);
        };
        let mut operands = match (*operator, &mut link.operands[..]) {
            (Operator::In | Operator::NotIn, [whole]) => vec![self.expression(vm, whole, Purpose::Read)?],
            (Operator::Remainder, [values @ Expr { kind: ExprKind::Tuple(_), .. }]) => {
                let items = self.each(
                    vm,
                    values
                        .children()
                        .into_iter()
                        .filter_map(|child| if let Child::Expr(item) = child { Some(item) } else { None }),
                )?;
                let is_rewritten = left.value.is_some() && self.becomes_f_string(vm, first, &items);
                if is_rewritten {
                    *operator = Operator::Interpolate;
                }
                vec![self.tuple(vm, values, &items, !is_rewritten || items.is_empty())?]
            }
            (_, operands) => self.each(vm, operands)?,
        };
        if matches!(operator, Operator::Is | Operator::IsNot) && !vm.profile.has_peephole_folding {
            vm.recorder.span = link.span;
            warn_of_is(vm, *operator, left.literal.or(operands[0].literal));
        }
        // A slice is a constant only if its bounds are written as constants, and `-1` is not.
        if *operator == Operator::Slice && link.operands.iter().any(|bound| matches!(bound.kind, ExprKind::Constant(_)))
        {
            return Ok(None);
        }
        operands.insert(0, left);
        self.operate(vm, *operator, &operands, link.span)
    }

    /// Whether the compiler rewrites `template % (…)`. It does that in the syntax tree, where an early folding has
    /// already replaced any constant tuple, and a late one has not yet made any template.
    fn becomes_f_string(&self, vm: &Machine, template: &Expr, items: &[Known]) -> bool {
        let ExprKind::Constant(index) = template.kind else { return false };
        let is_in_tree = match vm.profile.folds_late {
            true => index < self.written.literals,
            false => items.iter().any(|item| item.value.is_none()),
        };
        vm.profile.rewrites_percent
            && is_in_tree
            && matches!(*self.arena[index], Value::Str(_))
            && self.arithmetic.suits_f_string(vm, &self.arena[index], items.len())
    }

    fn operate(&self, vm: &mut Machine, operator: Operator, operands: &[Known], span: Span) -> Outcome<Option<Owned>> {
        vm.recorder.span = span;
        let Some(operands) = constants(operands).filter(|operands| is_foldable(vm, operator, operands)) else {
            return Ok(None);
        };
        let is_quiet = is_unpromising(vm, operator, &operands);
        match vm.quietly_if(is_quiet, |vm| self.arithmetic.apply(vm, operator, &operands)) {
            Ok(result) if vm.profile.has_peephole_folding && result.len(vm) > Some(LONGEST_KEPT) => {
                vm.quietly(|vm| vm.release(result));
                vm.step(Event::Unfolded { limit: LONGEST_KEPT });
                Ok(None)
            }
            Ok(result) => {
                if let Some(object) = result.object() {
                    vm.step(Event::Fold { block: vm.id(object), size: vm.footprint(object) });
                }
                Ok(Some(result))
            }
            // The error is left to happen when the code runs.
            Err(ref stop) if let Stop::Raised(exception) = &**stop => {
                exception.holds.iter().for_each(|object| vm.discard(*object));
                Ok(None)
            }
            Err(stop) => Err(stop),
        }
    }
}

/// Their values, if all are constants that the compiler still knows of.
fn constants(operands: &[Known]) -> Option<Vec<Value>> {
    let is_hidden = operands.iter().skip(1).any(|operand| operand.hides_earlier);
    operands.iter().map(|operand| operand.value.filter(|_| !is_hidden)).collect()
}

/// A tuple of the items, if they are constants.
fn pack(vm: &mut Machine, items: &[Known], span: Span) -> Outcome<Option<Owned>> {
    let Some(items) = constants(items) else { return Ok(None) };
    vm.recorder.span = span;
    let items = items.iter().map(|item| vm.share(item)).collect();
    Owned::tuple(vm, items).map(Some)
}

fn warn_of_is(vm: &mut Machine, operator: Operator, literal: Option<&str>) {
    let Some(class) = literal else { return };
    let kind = if vm.profile.names_literal_type { format!("'{class}'") } else { "a".to_owned() };
    let meant = if operator == Operator::Is { "==" } else { "!=" };
    vm.warn(
        ExceptionClass::SyntaxWarning,
        format!("\"{}\" with {kind} literal. Did you mean \"{meant}\"?", operator.symbol()),
    );
}

/// Whether Python 2 will probably do this for nothing, and then again when the line runs. Story tells it only then.
fn is_unpromising(vm: &Machine, operator: Operator, operands: &[Value]) -> bool {
    let objects: Vec<_> = operands.iter().filter_map(Value::object).collect();
    let length: usize = operands.iter().filter_map(|operand| operand.len(vm)).sum();
    let times = operands.iter().find_map(Value::int).filter(|_| operator == Operator::Multiply).unwrap_or(1);
    let is_doomed = coercion::are_mixed(vm, &objects)
        && objects.iter().any(|object| vm.is_bytes(*object) && vm.units(*object).any(|byte| byte > 0x7F));
    let is_long = operator != Operator::Index && (length as i64).saturating_mul(times) > LONGEST_KEPT as i64;
    vm.profile.has_peephole_folding && (is_doomed || is_long || operator == Operator::Remainder)
}

fn is_foldable(vm: &mut Machine, operator: Operator, operands: &[Value]) -> bool {
    match (operator, operands) {
        (Operator::Index, [Value::Str(_), _]) if vm.profile.has_peephole_folding => false,
        (Operator::Multiply | Operator::Remainder, _) if vm.profile.has_peephole_folding => true,
        (Operator::Add | Operator::Subtract | Operator::Negate | Operator::Index | Operator::Interpolate, _) => true,
        (Operator::Slice, _) => vm.profile.folds_late,
        (Operator::Remainder, [left, _]) => left.int().is_some(),
        (Operator::Multiply, [left, right]) => {
            let (Some(len @ 1..), Some(times)) = (left.len(vm).or(right.len(vm)), left.int().or(right.int())) else {
                return true;
            };
            let limit = if left.object().or(right.object()).is_some() { LONGEST_TEXT } else { LONGEST_TUPLE };
            if times > (limit / len) as i64 && limit == LONGEST_TEXT {
                vm.step(Event::Unfolded { limit });
            }
            (0..=(limit / len) as i64).contains(&times)
        }
        _ => false,
    }
}
