//! `+` on two strings, where the interpreter looks ahead to see whether the left one is about to be replaced.
//!
//! Models `unicode_concatenate` up to 3.10, and `BINARY_OP_INPLACE_ADD_UNICODE` from 3.11. That is only for a
//! function's own variable, and only once the instruction has been specialised.

use super::frame::Frame;
use super::stack::Held;
use super::variables::Variable;
use crate::compiler::code::{CodeKind, Instruction, Place};
use crate::compiler::op::Op;
use crate::heap::layout::object;
use crate::heap::{Addr, Machine, Outcome, Region};
use crate::objects::python2::building;
use crate::objects::{Bytes, Str, concat};
use crate::trace::{Event, Function, Rank};
use crate::value::{Owned, Value};

impl Frame {
    /// Where the result goes, if that has the left operand now.
    fn replaced(&self, vm: &Machine, left: Addr) -> Option<Place> {
        let Op::Store(place) = &self.code.instructions[self.next].op else { return None };
        (self.value_at(vm, place)?.object() == Some(left)).then(|| place.clone())
    }

    pub fn may_append(&self, vm: &Machine, instruction: &Instruction) -> bool {
        let is_native = |operand: &Value| vm.class_of(operand) == "str" && !matches!(operand, Value::Unready(_));
        let Some(left) = self.stack.peek(1).object().filter(|_| self.stack.top(2).iter().all(is_native)) else {
            return false;
        };
        if vm.profile.appends_in_place {
            return true;
        }
        let is_warm = match vm.profile.code_warm_up {
            Some(rounds) => self.code.warmth.get() >= rounds,
            None => instruction.has_run.replace(true),
        };
        let is_own = |local: usize| matches!(self.variables[local], Variable::Direct(_));
        is_warm && matches!(self.replaced(vm, left), Some(Place::Local(local)) if is_own(local.0))
    }

    pub fn append(&mut self, vm: &mut Machine) -> Outcome<()> {
        let [right, left] = [self.stack.pop(vm), self.stack.pop(vm)].map(|operand| operand.hand_over().object());
        let (Some(left), Some(right)) = (left, right) else { return Ok(()) };
        let older = if vm.is_bytes(left) { Function::StringConcatenate } else { Function::Concatenate };
        let frames = if vm.profile.appends_in_place { &[older][..] } else { &[] };
        let whole = vm.calls(frames, |vm| {
            let place = self.replaced(vm, left);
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
        let is_out_of_reach = matches!(place, Place::Global(_)) && self.code.kind != CodeKind::Module;
        let is_lent = matches!(place, Place::Local(local) if matches!(self.variables[local.0], Variable::Direct(Held::Borrowed(_))));
        if vm.get(text, &object::REFCNT) == 2 && Region::of(text) == Region::Heap && !is_out_of_reach && !is_lent {
            self.replace(vm, place, None)?.into_iter().for_each(|earlier| earlier.release(vm));
            vm.step(Event::Unbind { name: self.name_of(place).to_string(), block: vm.id(text) });
        }
        Ok(())
    }
}
