//! The evaluation loop. Like CPython's, it keeps temporaries on a stack, so they die when the real ones do.

use std::rc::Rc;

use super::arguments::Arguments;
use super::compile::{Code, locate};
use super::names::{self, Names};
use super::value::Value;
use super::{operators, printing};
use crate::machine::{Machine, Outcome, refusal};
use crate::source::code::Op;
use crate::trace::{Effect, Event, Function, Phase};
use crate::{Mode, Reason, limits};

pub(super) struct Execution {
    code: Code,
    next: usize,
    stack: Stack,
}

/// How many statements the run has begun, and at how many it should pause.
pub(super) struct Pace<'a> {
    pub done: &'a mut usize,
    pub pause_at: usize,
}

impl Execution {
    pub fn new(code: Code) -> Self {
        Self { code, next: 0, stack: Stack(Vec::new()) }
    }

    /// Returns whether the code has finished.
    pub fn resume(&mut self, vm: &mut Machine, names: &mut Names, mode: Mode, pace: Pace) -> Outcome<bool> {
        vm.call(Function::EvalFrame, |vm| {
            let finished = self.run(vm, names, mode, pace);
            if finished.is_err() {
                self.stack.0.drain(..).rev().for_each(|value| vm.release(&value));
            }
            finished
        })
    }

    fn run(&mut self, vm: &mut Machine, names: &mut Names, mode: Mode, pace: Pace) -> Outcome<bool> {
        while let Some(instruction) = self.code.instructions.get(self.next) {
            if let Op::Statement { is_outermost, .. } = instruction.op {
                if *pace.done == pace.pause_at {
                    return Ok(false);
                } else if *pace.done == limits::STATEMENTS {
                    return Err(Reason::StatementLimit.about("").at(instruction.span).into());
                } else if is_outermost && self.next > 0 {
                    vm.recorder.end_statement(&mut vm.memory);
                }
                *pace.done += 1;
            }
            vm.recorder.phase = Phase::Run;
            locate(vm, instruction);
            self.next =
                self.stack.apply(vm, names, mode, &instruction.op, &self.code.constants)?.unwrap_or(self.next + 1);
            // An instruction writes about one pointer, so even a loop that makes no strings meets the limit.
            vm.spend(size_of::<u64>())?;
        }
        Ok(true)
    }

    /// Drops the code object, and with it the constants.
    pub fn release(self, vm: &mut Machine) {
        self.code.constants.iter().rev().for_each(|constant| vm.release(constant));
    }
}

/// Holds one reference to each of its values.
struct Stack(Vec<Value>);

impl Stack {
    fn pop(&mut self) -> Value {
        self.0.pop().unwrap_or(Value::None)
    }

    /// Replaces the top `count` values with what `make` makes of them. On an error they stay, for unwinding to drop.
    fn reduce(
        &mut self,
        vm: &mut Machine,
        count: usize,
        make: impl FnOnce(&mut Machine, &[Value]) -> Outcome<Value>,
    ) -> Outcome<Value> {
        let first = self.0.len() - count;
        let result = make(vm, &self.0[first..])?;
        self.0.drain(first..).for_each(|operand| vm.release(&operand));
        Ok(result)
    }

    /// Returns where to jump, if anywhere.
    fn apply(
        &mut self,
        vm: &mut Machine,
        names: &mut Names,
        mode: Mode,
        op: &Op,
        constants: &[Value],
    ) -> Outcome<Option<usize>> {
        let pushed = match op {
            Op::Constant(index) => vm.share(&constants[*index]),
            Op::Int(value) => Value::Int(*value),
            Op::Bool(value) => Value::Bool(*value),
            Op::None => Value::None,
            Op::Tuple(count) | Op::List(count) => {
                Value::sequence(vm, matches!(op, Op::List(_)), self.0.split_off(self.0.len() - count))?
            }
            Op::Load(name) => names.load(vm, name)?,
            Op::Import(name) => names::import(name)?,
            Op::Duplicate => vm.share(&self.0[self.0.len() - 1]),
            Op::Attribute(name) => self.reduce(vm, 1, |vm, owner| names::attribute(vm, &owner[0], name))?,
            Op::Call { arguments, keywords } => {
                let first = self.0.len() - arguments - 1;
                let result = call(vm, &self.0[first..], keywords)?;
                if vm.profile.drops_arguments_backwards {
                    self.0[first..].reverse();
                }
                self.0.drain(first..).for_each(|value| vm.release(&value));
                result
            }
            Op::Operate(operator) => self.reduce(vm, operator.operands(), |vm, operands| {
                let value = operators::apply(vm, *operator, operands)?;
                vm.announce(operator.symbol(), &value);
                Ok(value)
            })?,
            Op::Next { exit } => match self.next_item(vm)? {
                Some(item) => item,
                None => return Ok(Some(*exit)),
            },
            Op::Jump(target) => return Ok(Some(*target)),
            _ => return self.perform(vm, names, mode, op).map(|()| None),
        };
        self.0.push(pushed);
        Ok(None)
    }

    /// The instructions that push no single value.
    fn perform(&mut self, vm: &mut Machine, names: &mut Names, mode: Mode, op: &Op) -> Outcome<()> {
        match op {
            Op::Store(name) => names.store(vm, name, self.pop()),
            Op::Pass => vm.step(Event::Pass),
            Op::Unpack(count) => {
                let whole = self.pop();
                if whole.len(vm) != Some(*count) {
                    return Err(refusal(Reason::Arguments, "a, b = …"));
                }
                self.0.extend(whole.items(vm, "a, b = …")?.into_iter().rev());
                vm.release(&whole);
            }
            Op::Show => {
                self.reduce(vm, 1, |vm, value| show(vm, names, mode, &value[0]).map(|()| Value::None)).map(drop)?
            }
            _ => {}
        }
        Ok(())
    }

    fn next_item(&mut self, vm: &mut Machine) -> Outcome<Option<Value>> {
        let index = self.pop().int().unwrap_or(0);
        let iterable = &self.0[self.0.len() - 1];
        if index as usize >= iterable.len(vm).ok_or_else(|| refusal(Reason::Arguments, "for"))? {
            vm.release(&self.pop());
            if index == 0 {
                vm.step(Event::Pass);
            }
            return Ok(None);
        }
        let item = iterable.item(vm, index as usize)?;
        self.0.push(Value::Int(index + 1));
        Ok(Some(item))
    }
}

fn call(vm: &mut Machine, values: &[Value], keywords: &[Rc<str>]) -> Outcome<Value> {
    let arguments = |name| Arguments { name, values: &values[1..], keywords };
    match values[0] {
        Value::Builtin(builtin) => builtin.call(vm, &arguments(builtin.name())),
        Value::Method(method, object) => method.call(vm, object, &arguments(method.name())),
        Value::Codec(ref object) if object.is_callable() => object.call(vm, &arguments(object.name())),
        // Besides a TypeError, CPython's compiler may warn here, depending on how the value is written.
        ref other => Err(refusal(Reason::NotCallable, other.class())),
    }
}

fn show(vm: &mut Machine, names: &mut Names, mode: Mode, value: &Value) -> Outcome<()> {
    if let (Some(addr), Some(length)) = (value.object(), value.len(vm)) {
        vm.recorder.effect(Effect::Result { addr });
        vm.step(Event::Value { block: vm.id(addr), class: value.class(), length, size: vm.size_of(addr) });
    }
    if mode == Mode::Prompt && !matches!(value, Value::None) {
        vm.recorder.phase = Phase::Echo;
        return printing::echo(vm, names, value);
    }
    let has_printed = vm
        .recorder
        .steps
        .last()
        .is_some_and(|step| step.line == vm.recorder.line && matches!(step.event, Event::Output { .. }));
    if !has_printed {
        vm.step(Event::Discard { class: value.class() });
    }
    Ok(())
}
