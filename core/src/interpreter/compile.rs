//! The compile phase: literals become objects, constant expressions are folded, and equal constants are shared.
//!
//! The parser's and compiler's own temporaries (token texts, names, bytecode) are left out.

use super::value::Value;
use super::{constants, folding, literal};
use crate::machine::{Exception, Machine, Outcome};
use crate::source::code::{Instruction, Op, Unit};
use crate::trace::{Function, Phase};

pub(super) struct Code {
    pub instructions: Vec<Instruction>,
    /// One reference to each.
    pub constants: Vec<Value>,
    /// What the syntax tree holds. CPython frees that only once the code has run.
    pub arena: Vec<Value>,
}

pub(super) fn compile(vm: &mut Machine, unit: Unit) -> Outcome<Code> {
    vm.recorder.phase = Phase::Compile;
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
        let written = constants::Written::of(&instructions, &arena);
        let folded = parsed.and_then(|()| folding::fold(vm, &mut instructions, &mut arena));
        let constants = folded.and_then(|()| constants::keep(vm, &mut instructions, &mut arena, &written));
        let lasting = match constants {
            Err(_) => 0,
            Ok(_) if vm.profile.folds_late => written.literals,
            Ok(_) => arena.len(),
        };
        vm.quietly(|vm| arena.drain(lasting..).for_each(|value| vm.release(&value)));
        Ok(Code { constants: constants?, instructions, arena })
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
