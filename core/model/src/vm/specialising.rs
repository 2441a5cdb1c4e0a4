//! How `+`, `==` and `!=` adapt to the operands that they meet, from 3.11.
//!
//! Models `_Py_Specialize_BinaryOp`, `_Py_Specialize_CompareOp` and their counters. Take `a += b` in 3.12. Its second
//! run has two integers, so it becomes an instruction for integers. Strings then miss that, and take the general way.
//! The 53rd miss has it look again, and it becomes the instruction that extends a string. Had that run brought two
//! lists, for which there is none, it would have looked again after 1 more run, then 3, then 7.

use super::frame::Frame;
use crate::compiler::code::{Adaptation, Form, Instruction};
use crate::compiler::op::Op;
use crate::heap::Machine;
use crate::target::SpecialSums;
use crate::value::Value;

/// How many runs that a form does not suit it takes to give that form up.
const MISSES: u16 = 53;
/// Where a form is given up before another is looked for: after so many runs, as if it had failed so often.
const FRESH_START: (u16, u8) = (32, 5);
/// An integer is compact if it has one digit, of 30 bits.
const DIGIT: u64 = 1 << 30;

fn is_compact(value: &Value) -> bool {
    matches!(value, Value::Int(number) if number.unsigned_abs() < DIGIT)
}

/// The form that every release has for two such operands.
fn form_for_like(operands: &[Value]) -> Option<Form> {
    match operands {
        [Value::Str(_), Value::Str(_)] => Some(Form::Strings),
        [Value::Float(_), Value::Float(_)] => Some(Form::Floats),
        _ => operands.iter().all(is_compact).then_some(Form::Integers),
    }
}

fn form_for_sum(sums: SpecialSums, operands: &[Value], is_in_place: bool) -> Option<Form> {
    let (is_many, mixes) = (sums == SpecialSums::Many, sums == SpecialSums::Mixed && !is_in_place);
    let is_mixed = |float: f64, integer| (is_many || mixes) && !float.is_nan() && is_compact(integer);
    match operands {
        [Value::Float(float), integer] if is_mixed(*float, integer) => Some(Form::FloatAndInteger),
        [integer, Value::Float(float)] if is_mixed(*float, integer) => Some(Form::IntegerAndFloat),
        [Value::Bytes(_), Value::Bytes(_)] if is_many => Some(Form::Bytes),
        [Value::Tuple(_), Value::Tuple(_)] if is_many && !is_in_place => Some(Form::Tuples),
        [Value::List(_), Value::List(_)] if is_many && !is_in_place => Some(Form::Lists),
        [left, right] if !is_many && left.class() == "int" && right.class() == "int" => Some(Form::Integers),
        _ => form_for_like(operands),
    }
}

impl Frame {
    /// Counts a run of `+`, whose result `can_append` if it replaces a string that a variable can let go of.
    pub(super) fn adapt_sum(&self, vm: &Machine, instruction: &Instruction, can_append: bool) {
        let operands = [self.stack.peek(1), self.stack.peek(0)];
        let usual = form_for_sum(vm.profile.special_sums, &operands, matches!(instruction.op, Op::Augment(_)));
        // Once it is for any two strings, no string is a miss, and so it never learns to append.
        let is_settled = instruction.adaptation.get().form == Some(Form::Strings);
        self.adapt(vm, instruction, if can_append && !is_settled { Some(Form::Appending) } else { usual });
    }

    pub(super) fn adapt_comparison(&self, vm: &Machine, instruction: &Instruction) {
        self.adapt(vm, instruction, form_for_like(&[self.stack.peek(1), self.stack.peek(0)]));
    }

    /// `wanted` is the form that suits this run, if one does.
    fn adapt(&self, vm: &Machine, instruction: &Instruction, wanted: Option<Form>) {
        let (mut now, warm_up) = (instruction.adaptation.get(), vm.profile.code_warm_up);
        let is_cold = warm_up.is_some_and(|rounds| self.code.warmth.get() < rounds);
        if is_cold || (wanted.is_some() && wanted == now.form) {
            return;
        }
        if now.wait == 0 {
            (now.wait, now.failures) = if warm_up.is_some() { (1, 0) } else { (2, 1) };
        }
        now.wait -= 1;
        instruction.adaptation.set(match wanted {
            _ if now.wait > 0 => now,
            _ if warm_up.is_some() && now.form.is_some() => {
                Adaptation { form: None, wait: FRESH_START.0, failures: FRESH_START.1, has_looked: true }
            }
            Some(_) => Adaptation { form: wanted, wait: MISSES, failures: 0, has_looked: true },
            None => {
                let waits = vm.profile.waits_to_specialise;
                let failures = (now.failures + 1).min(waits.len() as u8 - 1);
                Adaptation { form: None, wait: waits[usize::from(now.failures)], failures, has_looked: true }
            }
        });
    }
}
