//! The compile phase: literals become objects, constant expressions are folded, and equal constants are shared.
//!
//! The parser's and compiler's own temporaries (token texts, names, bytecode) are left out.

use super::value::Value;
use super::{literal, operators};
use crate::machine::{Exception, Machine, Outcome, Stop};
use crate::memory::Addr;
use crate::objects::interning;
use crate::source::code::{Instruction, Op, Operator, Unit};
use crate::trace::{Event, Function, Phase};

/// CPython does not fold a repetition into more characters than this.
const LONGEST_FOLDED: i64 = 4096;

pub(super) struct Code {
    pub instructions: Vec<Instruction>,
    /// One reference to each.
    pub constants: Vec<Value>,
}

pub(super) fn compile(vm: &mut Machine, unit: Unit) -> Outcome<Code> {
    vm.recorder.phase = Phase::Compile;
    // Holds every object that compiling makes, until it ends.
    let (mut instructions, mut arena) = (unit.code, Vec::new());
    let parsed = vm.call(Function::RunParser, |vm| -> Outcome<()> {
        let made = make_literals(vm, &mut instructions, &mut arena);
        made.map_err(|stop| if unit.error.is_some() { literal::one_of_several(stop) } else { stop })?;
        unit.error.map_or(Ok(()), |error| {
            vm.recorder.span = error.span;
            Err(Exception::new(error.class, &error.message).into())
        })
    });
    vm.call(Function::Compile, |vm| {
        let constants =
            parsed.and_then(|()| fold(vm, &mut instructions, &mut arena)).map(|()| keep(vm, &mut instructions, &arena));
        vm.quietly(|vm| arena.iter().for_each(|value| vm.release(value)));
        Ok(Code { constants: constants?, instructions })
    })
}

/// Attributes the coming steps to this instruction.
pub(super) fn locate(vm: &mut Machine, instruction: &Instruction) {
    if let Op::Statement { line, .. } | Op::Line(line) = instruction.op {
        vm.recorder.line = line;
    }
    vm.recorder.span = instruction.span;
}

fn make_literals(vm: &mut Machine, instructions: &mut [Instruction], arena: &mut Vec<Value>) -> Outcome<()> {
    for instruction in instructions {
        locate(vm, instruction);
        if let Op::Literals(literals) = &instruction.op {
            arena.push(literal::make(vm, literals)?);
            instruction.op = Op::Constant(arena.len() - 1);
        }
    }
    Ok(())
}

/// An operator whose operands were all just pushed by constants is replaced by its result.
fn fold(vm: &mut Machine, instructions: &mut [Instruction], arena: &mut Vec<Value>) -> Outcome<()> {
    let (mut positions, mut pushed) = (Vec::new(), Vec::new());
    for at in 0..instructions.len() {
        locate(vm, &instructions[at]);
        let constant = match instructions[at].op {
            Op::Constant(index) => Some(arena[index].clone()),
            Op::Int(value) => Some(Value::Int(value)),
            Op::Bool(value) => Some(Value::Bool(value)),
            Op::None => Some(Value::None),
            Op::Operate(operator) if pushed.len() >= operator.operands() => {
                let first = pushed.len() - operator.operands();
                let folded = evaluate(vm, operator, &pushed.split_off(first))?;
                if let Some(value) = &folded {
                    positions.drain(first..).for_each(|operand: usize| instructions[operand].op = Op::Nothing);
                    instructions[at].op = Op::Constant(arena.len());
                    arena.push(value.clone());
                }
                folded
            }
            _ => None,
        };
        match constant {
            Some(value) => {
                positions.push(at);
                pushed.push(value);
            }
            None => (positions, pushed) = (Vec::new(), Vec::new()),
        }
    }
    Ok(())
}

fn evaluate(vm: &mut Machine, operator: Operator, operands: &[Value]) -> Outcome<Option<Value>> {
    let is_foldable = match (operator, operands) {
        (Operator::Equal | Operator::NotEqual | Operator::AddInPlace, _) => false,
        (Operator::Slice, _) => vm.profile.folds_slices,
        (Operator::Multiply, [left, right]) => match (left.len(vm).or(right.len(vm)), left.int().or(right.int())) {
            (Some(len @ 1..), Some(times)) => (0..=LONGEST_FOLDED / len as i64).contains(&times),
            _ => true,
        },
        _ => true,
    };
    if !is_foldable {
        return Ok(None);
    }
    match operators::apply(vm, operator, operands) {
        Ok(value) => {
            if let Some(object) = value.object() {
                vm.step(Event::Fold { block: vm.id(object), size: vm.size_of(object) });
            }
            Ok(Some(value))
        }
        // The error is left to happen when the code runs.
        Err(stop) if matches!(*stop, Stop::Raised(_)) => Ok(None),
        Err(stop) => Err(stop),
    }
}

/// The constants that the code uses, with equal ones merged and name-like ones interned.
fn keep(vm: &mut Machine, instructions: &mut [Instruction], arena: &[Value]) -> Vec<Value> {
    let mut constants = Vec::new();
    let mut kept: Vec<(u64, Addr, usize)> = Vec::new();
    for instruction in instructions {
        locate(vm, instruction);
        let Op::Constant(index) = &mut instruction.op else { continue };
        let mut value = arena[*index].clone();
        *index = constants.len();
        if let Some(object) = value.object() {
            let hash = interning::hash(vm, object);
            vm.step(Event::Hash { block: vm.id(object) });
            let twin =
                kept.iter().find(|(other_hash, other, _)| *other_hash == hash && interning::equal(vm, *other, object));
            if let Some(&(_, twin, position)) = twin {
                *index = position;
                announce_reuse(vm, object, twin);
                continue;
            }
            if let Value::Str(text) = &mut value
                && interning::looks_like_a_name(vm, *text)
            {
                *text = interning::intern(vm, *text, "name");
                announce_reuse(vm, object, text.0);
            }
            kept.extend(value.object().map(|object| (hash, object, *index)));
        }
        constants.push(vm.share(&value));
    }
    constants
}

fn announce_reuse(vm: &mut Machine, made: Addr, used: Addr) {
    if made != used {
        vm.step(Event::Reuse { block: vm.id(used) });
    }
}
