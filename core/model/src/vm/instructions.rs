//! What each instruction does to its frame.

use super::Library;
use super::evaluator::Environment;
use super::frame::Frame;
use super::names::Names;
use super::stack::Stack;
use crate::compiler::Compiled;
use crate::compiler::code::{CodeId, Label, Op};
use crate::heap::{ExceptionClass, Machine, Outcome, Stop, error, refusal};
use crate::objects::python2::building;
use crate::objects::{Bytes, Str, concat};
use crate::syntax::tree::Operator;
use crate::trace::choices::Truth;
use crate::trace::{Effect, Event, Function, Kind, Phase, Rank};
use crate::value::{Owned, Value};
use crate::{Reason, limits};

/// Where to go after an instruction.
pub(super) enum Flow {
    On,
    Jump(Label),
    Call(CodeId),
    Return,
}

impl Frame {
    /// There is no arm for the rest, so a new instruction does not compile until it is handled.
    #[deny(clippy::wildcard_enum_match_arm)]
    pub fn apply(&mut self, vm: &mut Machine, compiled: &Compiled, around: &mut Environment, op: &Op) -> Outcome<Flow> {
        let (stack, profile, library) = (&mut self.stack, vm.profile, around.library);
        match *op {
            Op::Statement { line, .. } | Op::Line(line) => vm.recorder.line = line,
            Op::Constant(index) => stack.push_lasting(vm, &compiled.constants[index], profile.borrows_constants),
            Op::Int(number) => stack.push(Owned::number(number)),
            Op::Bool(truth) => stack.push(Owned::bool(truth)),
            Op::None => stack.push(Owned::NONE),
            Op::Tuple(count) | Op::List(count) => {
                let items = stack.take(vm, count);
                stack.push(if let Op::List(_) = op { Owned::list(vm, items) } else { Owned::tuple(vm, items) }?);
            }
            Op::ListOf => stack.reduce(vm, 1, false, &mut |vm, tuple| {
                library.collect(vm, &tuple[0]).and_then(|items| Owned::list(vm, items))
            })?,
            Op::Load(ref name) => stack.push(match around.names.find(name) {
                Some(value) => vm.share(value),
                None => library.builtin(vm, name)?,
            }),
            // It decides which warnings are shown.
            Op::Store(ref name) if **name == *"__name__" => return Err(refusal(Reason::NotModelled, "__name__ = …")),
            Op::Store(ref name) => {
                let value = stack.pop(vm);
                around.names.store(vm, name, value);
            }
            Op::LoadLocal(local) => {
                let value = self.locals[local.0].as_ref().expect("a comprehension stores its variable first");
                stack.push_lasting(vm, value, profile.borrows_locals);
            }
            Op::StoreLocal(local) => {
                let earlier = self.locals[local.0].replace(stack.pop(vm));
                vm.release_all(earlier);
            }
            Op::StoreItem(count) => return Err(store_item(vm, &stack.top(count)[0])),
            Op::Import(ref name) => stack.push(library.import(vm, name)?),
            Op::Duplicate => stack.push(vm.share(&stack.top(1)[0])),
            Op::Unpack(count) => unpack(vm, library, stack, count)?,
            Op::Attribute(ref name) => {
                stack.reduce(vm, 1, false, &mut |vm, owner| library.attribute(vm, &owner[0], name))?
            }
            Op::Call { arguments, ref keywords } => {
                let is_backwards = profile.drops_arguments_backwards;
                stack.reduce(vm, arguments + 1, is_backwards, &mut |vm, values| {
                    library.call(vm, &values[0], &values[1..], keywords)
                })?
            }
            Op::Operate(Operator::Add) | Op::Augment(Operator::Add) if may_append(vm, stack.top(2)) => {
                let next = compiled.codes[self.code.0].instructions.get(self.next);
                concatenate(vm, stack, around.names, next.map(|next| &next.op))?;
            }
            Op::Operate(operator) | Op::Augment(operator) => {
                stack.reduce(vm, operator.operands(), profile.drops_operands_backwards, &mut |vm, operands| {
                    library.operate(vm, operator, operands, matches!(op, Op::Augment(_)))
                })?
            }
            Op::Format { conversion, has_spec } => {
                stack.reduce(vm, 1 + usize::from(has_spec), false, &mut |vm, field| {
                    library.format(vm, &field[0], conversion, field.get(1))
                })?
            }
            Op::Pieces(count) => stack.reduce(vm, count, true, &mut |vm, pieces| library.join_pieces(vm, pieces))?,
            Op::Show { echoes } => {
                show(vm, around, echoes, &stack.top(1)[0])?;
                stack.discard(vm, 1, false);
            }
            Op::PrintItem => {
                library.print_item(vm, &stack.top(1)[0])?;
                stack.discard(vm, 1, false);
            }
            Op::PrintNewline => library.print_newline(vm)?,
            Op::Pass => vm.step(Event::Pass),
            Op::Enter => enter(vm, library, stack)?,
            Op::Leave | Op::AbandonWith => {
                let answer = library.special(vm, &stack.top(1)[0], "__exit__", &[Value::None; 3])?;
                vm.release_all(answer);
                stack.discard(vm, 1, false);
            }
            Op::Reraise => return Err(self.handling.take().expect("only a handler raises again").into()),
            Op::Iterate => {
                let iterable = stack.pop(vm);
                stack.push(library.iterate(vm, iterable)?);
                stack.push(Owned::number(0))
            }
            Op::Next { exit } => {
                return Ok(if push_next_item(vm, library, stack)? { Flow::On } else { Flow::Jump(exit) });
            }
            Op::Jump(target) => return Ok(Flow::Jump(target)),
            Op::JumpUnless { target, is_told } => {
                let holds = library.truth(vm, &stack.top(1)[0])?;
                stack.discard(vm, 1, false);
                if is_told {
                    vm.step(Event::Condition { verdict: if holds { Truth::True } else { Truth::False } });
                }
                return Ok(if holds { Flow::On } else { Flow::Jump(target) });
            }
            Op::CallCode(code) => return Ok(Flow::Call(code)),
            Op::Return => return Ok(Flow::Return),
            Op::BeginComprehension => {
                if stack.top(2)[0].len(vm) > Some(limits::ITEMS) {
                    return Err(refusal(Reason::ItemLimit, ""));
                }
            }
            Op::Collect => self.collected.push(stack.pop(vm)),
            Op::EndComprehension(variable) => {
                self.clear(vm, variable);
                let list = Owned::list(vm, std::mem::take(&mut self.collected))?;
                library.announce(vm, "[… for …]", &list);
                self.stack.push(list);
            }
            Op::AbandonComprehension(variable) => {
                vm.release_all(self.collected.drain(..));
                self.clear(vm, variable);
            }
        }
        Ok(Flow::On)
    }
}

/// Returns whether there was one.
fn push_next_item(vm: &mut Machine, library: &dyn Library, stack: &mut Stack) -> Outcome<bool> {
    let index = stack.pop(vm).int().unwrap_or(0);
    let Some(item) = library.next(vm, &stack.top(1)[0])? else {
        stack.discard(vm, 1, false);
        if index == 0 {
            vm.step(Event::Pass);
        }
        return Ok(false);
    };
    stack.push(Owned::number(index + 1));
    stack.push(item);
    Ok(true)
}

fn enter(vm: &mut Machine, library: &dyn Library, stack: &mut Stack) -> Outcome<()> {
    let entered = library.special(vm, &stack.top(1)[0], "__enter__", &[])?;
    stack.push(entered.ok_or_else(|| refusal(Reason::Arguments, "with"))?);
    Ok(())
}

fn store_item(vm: &Machine, owner: &Value) -> Box<Stop> {
    match vm.class_of(owner) {
        class @ ("str" | "bytes" | "unicode" | "tuple") => {
            error(ExceptionClass::TypeError, &format!("'{class}' object does not support item assignment"))
        }
        _ => refusal(Reason::Target, ""),
    }
}

fn unpack(vm: &mut Machine, library: &dyn Library, stack: &mut Stack, count: usize) -> Outcome<()> {
    let whole = stack.pop(vm);
    if whole.len(vm) != Some(count) {
        return Err(refusal(Reason::Arguments, "a, b = …"));
    }
    library.collect(vm, &whole)?.into_iter().rev().for_each(|item| stack.push(item));
    vm.release(whole);
    Ok(())
}

fn may_append(vm: &Machine, operands: &[Value]) -> bool {
    let is_native = |operand: &Value| vm.class_of(operand) == "str" && !matches!(operand, Value::Unready(_));
    vm.profile.appends_in_place && operands.iter().all(is_native)
}

/// `+` of two strings in the older releases, which look ahead to see whether the left one is about to be replaced.
fn concatenate(vm: &mut Machine, stack: &mut Stack, names: &mut Names, next: Option<&Op>) -> Outcome<()> {
    let [right, left] = [stack.pop(vm), stack.pop(vm)].map(|operand| operand.hand_over().object());
    let (Some(left), Some(right)) = (left, right) else { return Ok(()) };
    let whole = vm.call(if vm.is_bytes(left) { Function::StringConcatenate } else { Function::Concatenate }, |vm| {
        let is_replaced = matches!(next, Some(Op::Store(name)) if names.let_go_early(vm, name, left));
        let rank = if is_replaced { Rank::Key } else { Rank::Detail };
        match vm.is_bytes(left) {
            true => building::append(vm, Bytes(left), Bytes(right), rank).map(Owned::bytes),
            false => concat::append(vm, Str(left), Str(right), rank).map(Owned::str),
        }
    })?;
    vm.decref(right);
    stack.push(whole);
    Ok(())
}

fn show(vm: &mut Machine, around: &mut Environment, echoes: bool, value: &Value) -> Outcome<()> {
    if let (Some(addr), Some(length)) = (value.object(), value.len(vm)) {
        vm.recorder.effect(Effect::Result { addr });
        vm.step(Event::Value { block: vm.id(addr), class: vm.string_type(value), length, size: vm.footprint(addr) });
    }
    if echoes && !matches!(value, Value::None) {
        vm.recorder.phase = Phase::Echo;
        return around.library.echo(vm, around.names, value);
    }
    let mut told = vm.recorder.steps.iter().rev().filter(|step| step.rank > Rank::Aside);
    let has_printed = told.next().is_some_and(|step| step.line == vm.recorder.line && step.kind == Kind::Output);
    if !has_printed {
        vm.step(Event::Discard { class: vm.class_of(value).into() });
    }
    Ok(())
}
