//! `+` on two strings, where the interpreter looks ahead to see whether the left one is about to be replaced.
//!
//! Models `unicode_concatenate` up to 3.10, and `BINARY_OP_INPLACE_ADD_UNICODE` from 3.11. That is only for a
//! function's own variable, and only while it has taken the place of the general instruction: see `specialising.rs`.

use super::frame::Frame;
use super::stack::Held;
use super::variables::Variable;
use crate::compiler::code::{Adaptation, CodeKind, Form, Instruction, Local, Place};
use crate::compiler::op::Op;
use crate::heap::layout::object;
use crate::heap::{Addr, Machine, Outcome, Region};
use crate::objects::python2::building;
use crate::objects::{Bytes, Str, concat};
use crate::syntax::tree::Operator;
use crate::trace::choices::CopyCause;
use crate::trace::{Event, Function, Rank};
use crate::value::{Owned, Value};

/// An instruction that stores one variable and loads another has four bits for each.
const FUSED_VARIABLES: usize = 16;

impl Frame {
    /// Where the result goes, if that has the left operand now.
    fn replaced(&self, vm: &Machine, left: Addr) -> Option<Place> {
        let Op::Store(place) = &self.code.instructions[self.next].op else { return None };
        (self.value_at(vm, place)?.object() == Some(left)).then(|| place.clone())
    }

    /// The left operand, if both are of the type that the release calls `str`.
    fn left_string(&self, vm: &Machine) -> Option<Addr> {
        let is_native = |operand: &Value| vm.class_of(operand) == "str" && !matches!(operand, Value::Unready(_));
        self.stack.peek(1).object().filter(|_| self.stack.top(2).iter().all(is_native))
    }

    /// Why the interpreter cannot take the string away from that variable.
    fn out_of_reach(&self, vm: &Machine, place: &Place) -> Option<CopyCause> {
        let is_in_function = matches!(self.code.kind, CodeKind::Function | CodeKind::Comprehension);
        match place {
            Place::Global(name)
                if is_in_function || self.code.kind == CodeKind::Class || self.code.globals.contains(name) =>
            {
                Some(CopyCause::Declared)
            }
            _ if vm.profile.appends_in_place => None,
            Place::Local(local) if self.code.variables[local.0].is_shared => Some(CopyCause::Captured),
            Place::Local(local) if is_in_function => self.is_fused(vm, *local).then_some(CopyCause::Fused),
            _ => Some(CopyCause::Outside),
        }
    }

    /// Whether the compiler has made one instruction of the store and of a load after it on the same line.
    fn is_fused(&self, vm: &Machine, stored: Local) -> bool {
        let [_, Instruction { op: Op::Statement { line, .. }, .. }, load, ..] = &self.code.instructions[self.next..]
        else {
            return false;
        };
        let Op::Load(Place::Local(loaded)) = load.op else { return false };
        vm.profile.fuses_store_and_load
            && *line == vm.recorder.line
            && stored.0.max(loaded.0) < FUSED_VARIABLES
            && !self.code.variables[loaded.0].is_shared
    }

    /// Whether this `+` takes the way of [`Self::append`]. If it might have and does not, a step says why.
    pub fn may_append(&self, vm: &mut Machine, instruction: &Instruction) -> bool {
        let left = self.left_string(vm);
        let place = left.and_then(|left| self.replaced(vm, left));
        let obstacle = place.as_ref().and_then(|place| self.out_of_reach(vm, place));
        let suits = place.is_some() && obstacle.is_none();
        self.adapt_sum(vm, instruction, suits);
        let Adaptation { form, has_looked, .. } = instruction.adaptation.get();
        let cause = match form {
            _ if place.is_none() => matches!(self.code.instructions[self.next].op, Op::Bury(_))
                .then_some(CopyCause::Member)
                .filter(|_| matches!(instruction.op, Op::Augment(_))),
            _ if vm.profile.appends_in_place || !suits => obstacle,
            Some(Form::Appending) => None,
            _ if has_looked => Some(CopyCause::General),
            _ => Some(CopyCause::Cold),
        };
        if let (Some(left), Some(cause)) = (left, cause)
            && self.stack.top(2).iter().all(|operand| operand.len(vm) > Some(0))
        {
            vm.step(Event::MustCopy { block: vm.id(left), cause });
        }
        if vm.profile.appends_in_place { left.is_some() } else { suits && form == Some(Form::Appending) }
    }

    /// Whether an operator releases its right operand first. In one release that depends on the instruction's form.
    pub fn drops_backwards(&self, vm: &Machine, instruction: &Instruction, operator: Operator) -> bool {
        let is_for_strings =
            || instruction.adaptation.get().form == Some(Form::Strings) && self.left_string(vm).is_some();
        match operator {
            _ if !vm.profile.drops_compared_backwards || vm.profile.drops_operands_backwards => {
                vm.profile.drops_operands_backwards
            }
            Operator::Add => is_for_strings(),
            Operator::Equal | Operator::NotEqual => {
                self.adapt_comparison(vm, instruction);
                !is_for_strings()
            }
            Operator::Is | Operator::IsNot | Operator::In | Operator::NotIn => true,
            _ => operator.is_comparison(),
        }
    }

    pub fn append(&mut self, vm: &mut Machine) -> Outcome<()> {
        let [right, left] = [self.stack.pop(vm), self.stack.pop(vm)].map(|operand| operand.hand_over().object());
        let (Some(left), Some(right)) = (left, right) else { return Ok(()) };
        let older = if vm.is_bytes(left) { Function::StringConcatenate } else { Function::Concatenate };
        let frames = if vm.profile.appends_in_place { &[older][..] } else { &[] };
        let whole = vm.calls(frames, |vm| {
            let place = self.replaced(vm, left).filter(|place| self.out_of_reach(vm, place).is_none());
            let rank = if place.is_some() { Rank::Key } else { Rank::Detail };
            place.map_or(Ok(()), |place| self.let_go_early(vm, &place, left))?;
            match vm.is_bytes(left) {
                true => building::append(vm, Bytes(left), Bytes(right), rank).map(Owned::bytes),
                false => concat::append(vm, Str(left), Str(right), rank).map(Owned::str),
            }
        })?;
        vm.decref(right);
        self.stack.push(whole);
        Ok(())
    }

    /// Unbinds the variable if only it and the stack refer to `text`.
    fn let_go_early(&mut self, vm: &mut Machine, place: &Place, text: Addr) -> Outcome<()> {
        let is_lent = matches!(place, Place::Local(local) if matches!(self.variables[local.0], Variable::Direct(Held::Borrowed(_))));
        if vm.get(text, &object::REFCNT) == 2 && Region::of(text) == Region::Heap && !is_lent {
            self.replace(vm, place, None)?.into_iter().for_each(|earlier| earlier.release(vm));
            vm.step(Event::Unbind { name: self.name_of(place).to_string(), block: vm.id(text) });
        }
        Ok(())
    }
}
