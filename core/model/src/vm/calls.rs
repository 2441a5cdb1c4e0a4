//! The instructions that call.

use std::collections::BTreeSet;

use super::complaints;
use super::frame::Frame;
use super::function::{self, Begun, Function};
use super::instructions::Flow;
use super::stack::Held;
use crate::Reason;
use crate::compiler::op::Op;
use crate::heap::{Machine, Outcome, refusal};
use crate::syntax::tree::Name;
use crate::value::{Owned, Value};

impl Frame {
    pub fn call(&mut self, vm: &mut Machine, arguments: usize, keywords: &[Name]) -> Outcome<Flow> {
        let (callee, library) = (self.stack.peek(arguments), self.library);
        if !Function::is_called_by(vm, &callee) {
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
            self.lent = arguments + 1;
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
        let refused = || refusal(Reason::Arguments, "f(**…)");
        let mut values = self.library.collect(vm, &self.stack.peek(written.len()))?;
        let mut keywords: Vec<Name> = Vec::new();
        for (keyword, value) in written.iter().zip(self.stack.top(written.len())) {
            if let Some(keyword) = keyword {
                keywords.push(keyword.clone());
                values.push(vm.share(value));
                continue;
            }
            let mut entries = self.library.entries(vm, value)?.ok_or_else(refused)?.into_iter();
            while let Some((key, value)) = entries.next().zip(entries.next()) {
                let text = key.object().filter(|key| vm.profile.coerces_text || vm.is_native(*key));
                keywords.push(text.and_then(|text| vm.text_of(text)).ok_or_else(refused)?.into());
                values.push(value);
                vm.release(key);
            }
        }
        if keywords.iter().collect::<BTreeSet<_>>().len() < keywords.len() {
            return Err(refused());
        }
        self.stack.discard(vm, written.len() + 1, true);
        let count = values.len();
        values.into_iter().for_each(|value| self.stack.push(value));
        self.call(vm, count, &keywords)
    }
}
