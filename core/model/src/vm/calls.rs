//! The instructions that call.

use std::collections::BTreeSet;

use super::complaints;
use super::frame::Frame;
use super::function::{self, Begun, Function};
use super::instructions::Flow;
use super::stack::Held;
use crate::Reason;
use crate::compiler::op::Op;
use crate::heap::ExceptionClass::TypeError;
use crate::heap::{Machine, Outcome, Stop, error, refusal};
use crate::syntax::tree::{ComprehensionKind, Name};
use crate::target::PYTHON3;
use crate::value::signatures::Route;
use crate::value::{Owned, Value};

/// Whether the keywords of the latest call that has any may reach CPython's callee in another order than the model's.
#[derive(Default)]
struct HaveKeywordsMoved(bool);

/// Python 2 passes keywords through a dict, unless the call is a plain one.
pub(super) fn note_keywords(vm: &mut Machine, keywords: &[Name], are_in_order: bool) {
    if vm.profile.containers.has_old_tables && !keywords.is_empty() {
        vm.state_mut::<HaveKeywordsMoved>().0 = !are_in_order;
    }
}

pub(crate) fn have_keywords_moved(vm: &Machine) -> bool {
    vm.state::<HaveKeywordsMoved>().0
}

impl Frame {
    pub fn call(
        &mut self,
        vm: &mut Machine,
        arguments: usize,
        keywords: &[Name],
        are_in_order: bool,
        is_of_attribute: bool,
    ) -> Outcome<Flow> {
        note_keywords(vm, keywords, are_in_order);
        let (callee, library) = (self.stack.peek(arguments), self.library);
        if !Function::is_called_by(vm, &callee) {
            if !keywords.is_empty() {
                // An attribute may also hold a method that was taken from its owner earlier.
                let is_direct = is_of_attribute && matches!(callee, Value::Object(_, id) if vm.references_to(id) == 1);
                *vm.state_mut() = if is_direct { Route::Direct } else { Route::Stored };
            }
            complaints::check_room_for_c(vm, &callee)?;
            let call = &mut |vm: &mut Machine, values: &[Value]| library.call(vm, &values[0], &values[1..], keywords);
            return self.stack.reduce(vm, arguments + 1, vm.profile.drops_arguments_backwards, call).map(|()| Flow::On);
        }
        let begun = if vm.profile.moves_arguments {
            let values = self.stack.drain(arguments).collect();
            let begun = function::begin(vm, &callee, values, keywords)?;
            self.stack.discard(vm, 1, false);
            begun
        } else {
            self.lent += arguments + 1;
            let values = vm.share_all(self.stack.top(arguments)).into_iter().map(Held::Owned).collect();
            function::begin(vm, &callee, values, keywords)?
        };
        Ok(match begun {
            Begun::Frame(frame) => Flow::Call(frame),
            Begun::Generator(generator) => {
                let generator = self.announced(vm, "generator", generator);
                self.take_result(vm, generator);
                Flow::On
            }
        })
    }

    fn announced(&self, vm: &mut Machine, what: &'static str, value: Owned) -> Owned {
        // A generator expression has a step of its own.
        if !matches!(self.code.instructions[self.next].op, Op::Announce(_)) {
            self.library.announce(vm, what, &value);
        }
        value
    }

    /// The function that it called has returned.
    pub fn take_result(&mut self, vm: &mut Machine, result: Owned) {
        vm.recorder.line = self.line;
        self.stack.discard(vm, std::mem::take(&mut self.lent), vm.profile.drops_arguments_backwards);
        self.stack.push(result);
    }

    /// Lays out what `*` and `**` stand for as ordinary arguments, and calls.
    pub fn call_spread(&mut self, vm: &mut Machine, written: &[Option<Name>]) -> Outcome<Flow> {
        let mut keywords = Vec::new();
        let values = vm.gather(|vm, values| {
            values.extend(self.library.collect(vm, &self.stack.peek(written.len()))?);
            let first = values.len();
            self.lay_out_keywords(vm, written, &mut keywords, values)?;
            let named = written.iter().flatten().count();
            if vm.profile.spreads_keywords_by_hash && named > 0 {
                let order = self.hash_order(vm, &keywords, named)?;
                let mut given: Vec<_> = keywords.drain(..).zip(values.drain(first..)).map(Some).collect();
                for (keyword, value) in order.into_iter().filter_map(|index| given[index].take()) {
                    keywords.push(keyword);
                    values.push(value);
                }
            }
            Ok(())
        })?;
        self.stack.discard(vm, written.len(), true);
        if vm.profile.keeps_spread_arguments && Function::is_called_by(vm, &self.stack.peek(1)) {
            self.stack.bury(1);
            self.lent = 1;
        } else {
            self.stack.discard(vm, 1, true);
        }
        let count = values.len();
        values.into_iter().for_each(|value| self.stack.push(value));
        let is_passed_on = matches!(written, [None]) && Function::is_called_by(vm, &self.stack.peek(count));
        self.call(vm, count, &keywords, is_passed_on, false)
    }

    /// The order of a dict that is given those of `**`, and then the first `named` from last to first.
    fn hash_order(&self, vm: &mut Machine, keywords: &[Name], named: usize) -> Outcome<Vec<usize>> {
        let (library, dict) = (self.library, self.library.keyword_dict(vm)?);
        vm.unseen(|vm| {
            vm.using(dict, |vm, dict| {
                for index in (named..keywords.len()).chain((0..named).rev()) {
                    let entry = vec![Owned::name(vm, &keywords[index])?, Owned::number(index as i64)];
                    vm.using_all(entry, |vm, entry| library.add(vm, ComprehensionKind::Dict, dict, entry))?;
                }
                let entries = library.entries(vm, dict)?.unwrap_or_default();
                vm.using_all(entries, |_, entries| {
                    Ok(entries.chunks(2).filter_map(|entry| Some(entry[1].int()? as usize)).collect())
                })
            })
        })
    }

    fn lay_out_keywords(
        &self,
        vm: &mut Machine,
        written: &[Option<Name>],
        names: &mut Vec<Name>,
        values: &mut Vec<Owned>,
    ) -> Outcome<()> {
        let (callee, mut seen) = (self.stack.peek(written.len() + 1), BTreeSet::new());
        let mut add = |vm: &mut Machine, name: Name, value: &Value| {
            if !seen.insert(name.clone()) {
                return Err(complaints::about_call(
                    vm,
                    &callee,
                    &format!("got multiple values for keyword argument '{name}'"),
                ));
            }
            names.push(name);
            values.push(vm.share(value));
            Ok(())
        };
        for (keyword, value) in written.iter().zip(self.stack.top(written.len())) {
            if let Some(keyword) = keyword {
                add(vm, keyword.clone(), value)?;
                continue;
            }
            let entries = self.library.entries(vm, value)?.ok_or_else(|| not_a_mapping(vm, &callee, value))?;
            vm.using_all(entries, |vm, entries| {
                entries
                    .chunks(2)
                    .try_for_each(|entry| keyword_of(vm, &entry[0]).and_then(|name| add(vm, name, &entry[1])))
            })?;
        }
        Ok(())
    }
}

fn not_a_mapping(vm: &Machine, callee: &Value, value: &Value) -> Box<Stop> {
    let complaint = format!("after ** must be a mapping, not {}", vm.class_of(value));
    match value {
        // It may have `keys` and `__getitem__`.
        Value::Object(..) => refusal(Reason::Arguments, "f(**…)"),
        _ if vm.profile.names_callee_of_star => complaints::about_call(vm, callee, &format!("argument {complaint}")),
        _ => error(TypeError, &format!("Value {complaint}")),
    }
}

fn keyword_of(vm: &mut Machine, key: &Value) -> Outcome<Name> {
    let Some(text) = key.object().filter(|key| vm.profile.coerces_text || vm.is_native(*key)) else {
        return Err(vm.complain(TypeError, &[(PYTHON3, "keywords must be strings")]));
    };
    vm.spend(vm.as_input(text).len)?;
    vm.text_of(text).map(Name::from).ok_or_else(|| refusal(Reason::Arguments, "f(**…)"))
}
