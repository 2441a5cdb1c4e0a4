//! What each instruction does to its frame.

use super::complaints;
use super::frame::Frame;
use super::handling::Handling;
use super::variables::Variable;
use crate::compiler::code::{Instruction, Label};
use crate::compiler::op::Op;
use crate::heap::{ExceptionClass, Machine, Outcome};
use crate::syntax::tree::Operator;
use crate::trace::Event;
use crate::trace::choices::Truth;
use crate::value::{Owned, Value};

/// What the evaluator must do after an instruction.
pub(super) enum Flow {
    On,
    Call(Box<Frame>),
    Return(Owned),
    Yield(Owned),
}

impl Frame {
    /// There is no arm for the rest, so a new instruction does not compile until it is handled.
    #[deny(clippy::wildcard_enum_match_arm)]
    pub fn apply(&mut self, vm: &mut Machine, instruction: &Instruction) -> Outcome<Flow> {
        let (stack, profile, library, op) = (&mut self.stack, vm.profile, self.library, &instruction.op);
        match *op {
            Op::Statement { line, .. } | Op::Line(line) => (vm.recorder.line, self.line) = (line, line),

            Op::Constant(index) => stack.push_lasting(vm, &self.code.constants[index], profile.borrows_constants),
            Op::Int(number) => stack.push(Owned::number(number)),
            Op::Float(number) => stack.push(Owned::float(number)),
            Op::Bool(truth) => stack.push(Owned::bool(truth)),
            Op::None => stack.push(Owned::NONE),
            Op::Ellipsis => stack.push(Owned::adopt(Value::Ellipsis)),
            Op::Tuple(count) | Op::List(count) => {
                let (items, make) =
                    (stack.take(vm, count), if let Op::List(_) = op { Owned::list_display } else { Owned::tuple });
                stack.push(make(vm, items)?);
            }
            Op::Set { items, ref constant } => {
                stack.reduce(vm, items, false, &mut |vm, items| library.set(vm, items, constant.as_ref()))?;
            }
            Op::Dict(entries) => stack.push(library.dict(vm, entries)?),
            Op::Slice => stack.reduce(vm, 3, false, &mut |vm, bounds| library.slice(vm, bounds))?,
            Op::ListOf | Op::TupleOf => {
                let make = if let Op::ListOf = op { Owned::constant_list } else { Owned::tuple };
                stack.reduce(vm, 1, false, &mut |vm, other| {
                    library.collect(vm, &other[0]).and_then(|items| make(vm, items))
                })?;
            }
            Op::Add { kind, under } => self.add(vm, kind, under)?,
            Op::Spread { kind, names_callee } => self.spread(vm, kind, names_callee)?,
            Op::Announce(what) => library.announce(vm, what, &stack.peek(0)),
            Op::Format { conversion, has_spec } => {
                stack.reduce(vm, 1 + usize::from(has_spec), vm.profile.drops_spec_first, &mut |vm, field| {
                    library.format(vm, &field[0], conversion, field.get(1))
                })?;
            }
            Op::Pieces(count) => stack.reduce(vm, count, true, &mut |vm, pieces| library.join_pieces(vm, pieces))?,

            Op::Pop => stack.discard(vm, 1, false),
            Op::Copy(under) => stack.push(vm.share(&stack.peek(under))),
            Op::Bury(under) => stack.bury(under),
            Op::Unpack { count, starred } => self.unpack(vm, count, starred)?,

            Op::Load(ref place) => self.load(vm, place)?,
            Op::Store(ref place) => self.store(vm, place, false)?,
            Op::Define(ref place) => self.store(vm, place, true)?,
            Op::Delete(ref place) => self.delete(vm, place)?,
            Op::Unbind(ref place) => self.replace(vm, place, None)?.into_iter().for_each(|earlier| earlier.release(vm)),
            Op::Drop(local) => self.swap(vm, local, Variable::Unbound).release(vm),
            Op::Attribute(ref name) => {
                stack.reduce(vm, 1, false, &mut |vm, owner| library.attribute(vm, &owner[0], name))?
            }
            Op::StoreAttribute { ref owner, ref name } => self.change(vm, owner, Some(name), true)?,
            Op::DeleteAttribute { ref owner, ref name } => self.change(vm, owner, Some(name), false)?,
            Op::StoreItem { ref owner } => self.change(vm, owner, None, true)?,
            Op::DeleteItem { ref owner } => self.change(vm, owner, None, false)?,
            Op::Import(ref name) => stack.push(library.import(vm, name)?),
            Op::ImportMember(ref name) => self.import_member(vm, name)?,
            Op::ImportAll => self.import_all(vm)?,
            Op::Operate(operator) => self.operate(vm, instruction, operator, false)?,
            Op::Augment(operator) => self.operate(vm, instruction, operator, true)?,
            Op::Truth => stack.reduce(vm, 1, false, &mut |vm, value| library.truth(vm, &value[0]).map(Owned::bool))?,

            Op::Function { code, ref defaults } => {
                let function = self.make_function(vm, code, defaults)?;
                self.stack.push(function);
            }
            Op::Class { bases, own } => {
                let class = self.make_class(vm, bases, own)?;
                self.stack.push(class);
            }
            Op::Call { arguments, ref keywords, is_of_attribute } => {
                return self.call(vm, arguments, keywords, true, is_of_attribute);
            }
            Op::CallSpread { ref keywords } => return self.call_spread(vm, keywords),
            Op::Return => return Ok(Flow::Return(stack.pop(vm))),
            Op::Yield => return Ok(Flow::Yield(stack.pop(vm))),
            Op::YieldFrom => return self.yield_from(vm),

            Op::Show { echoes } => self.show(vm, echoes)?,
            Op::Discard => self.discard(vm),
            Op::PrintItem { has_file } => {
                library.print_item(vm, has_file.then(|| stack.peek(1)).as_ref(), &stack.peek(0))?;
                stack.discard(vm, 1, false);
            }
            Op::PrintNewline { has_file } => library.print_newline(vm, has_file.then(|| stack.peek(0)).as_ref())?,
            Op::Pass => vm.step(Event::Pass),
            Op::Break => vm.step(Event::Break),
            Op::Continue => vm.step(Event::Continue),

            Op::Jump(target) => self.jump(target),
            Op::Retest(target) => self.next = self.code.position(target),
            Op::JumpUnless { target, is_told } => {
                let holds = library.truth(vm, &stack.peek(0))?;
                stack.discard(vm, 1, false);
                if is_told {
                    vm.step(Event::Condition { verdict: if holds { Truth::True } else { Truth::False } });
                }
                if !holds {
                    self.jump(target);
                }
            }
            Op::JumpKeeping { target, truth } => match library.truth(vm, &stack.peek(0))? == truth {
                true => self.jump(target),
                false => stack.discard(vm, 1, false),
            },
            Op::Iterate => {
                let iterable = stack.pop(vm);
                stack.push(library.iterate(vm, iterable)?);
            }
            Op::Next { exit, is_first } => self.next_round(vm, exit, is_first)?,
            Op::Finally(block) => {
                stack.push(Owned::number(self.next as i64));
                self.next = self.code.position(block);
            }
            Op::EndFinally => self.next = stack.pop(vm).int().unwrap_or_default() as usize,

            Op::Raise { has_cause } => {
                let operands = self.stack.top(1 + usize::from(has_cause));
                return Err(self.raise(vm, &operands[0], operands.get(1)));
            }
            Op::RaiseAgain => {
                let exception =
                    Handling::exception(vm).or(self.handled()).ok_or_else(|| complaints::nothing_to_raise(vm))?;
                return Err(self.raise(vm, &exception, None));
            }
            Op::Reraise => return Err(library.throw(vm, &stack.peek(0), None)),
            Op::AssertionError => stack.push(Owned::adopt(Value::ExceptionClass(ExceptionClass::AssertionError))),
            Op::Matches => {
                let exception = stack.peek(1);
                stack.reduce(vm, 1, false, &mut |vm, class| {
                    library.matches(vm, &exception, &class[0]).map(Owned::bool)
                })?;
            }
            Op::Catch => self.catch(vm),
            Op::Enter => self.enter_with(vm)?,
            Op::Leave => {
                let answer = library.special(vm, &stack.peek(0), "__exit__", &[Value::None; 3])?;
                vm.release_all(answer);
                stack.discard(vm, 1, false);
            }
            Op::LeaveRaising => stack.push(library.exit_raising(vm, &stack.peek(1), &stack.peek(0))?),
        }
        Ok(Flow::On)
    }

    fn jump(&mut self, target: Label) {
        let position = self.code.position(target);
        if position < self.next {
            self.code.warmth.update(|warmth| warmth.saturating_add(1));
        }
        self.next = position;
    }

    fn operate(
        &mut self,
        vm: &mut Machine,
        instruction: &Instruction,
        operator: Operator,
        is_in_place: bool,
    ) -> Outcome<()> {
        if operator == Operator::Add && self.may_append(vm, instruction) {
            return self.append(vm);
        }
        let is_modulus_first = operator == Operator::Remainder && !is_in_place && vm.profile.drops_modulus_first;
        let (library, is_backwards) =
            (self.library, is_modulus_first || self.drops_backwards(vm, instruction, operator));
        self.stack.reduce(vm, operator.operands(), is_backwards, &mut |vm, operands| {
            complaints::check_room_to_compare(vm, operator, operands)?;
            library.operate(vm, operator, operands, is_in_place)
        })
    }

    fn next_round(&mut self, vm: &mut Machine, exit: Label, is_first: bool) -> Outcome<()> {
        match self.library.next(vm, &self.stack.peek(0))? {
            Some(item) => self.stack.push(item),
            None => {
                self.stack.discard(vm, 1, false);
                if is_first {
                    vm.step(Event::Pass);
                }
                self.jump(exit);
            }
        }
        Ok(())
    }
}
