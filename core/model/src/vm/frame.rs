//! What one running code object holds on to, and the steps of its beginning and end.

use std::rc::Rc;

use super::Library;
use super::stack::Stack;
use super::variables::Variable;
use crate::compiler::code::{Code, CodeKind, Handler};
use crate::heap::Machine;
use crate::trace::Event;
use crate::value::{Owned, Value};

/// Makes a step of a function's name and a value's spelling.
type Telling = fn(String, String) -> Event;

pub(super) struct Frame {
    pub library: &'static dyn Library,
    pub code: Rc<Code>,
    /// The function or code object, which keeps the constants alive.
    pub source: Owned,
    /// The instruction after the one that is running.
    pub next: usize,
    pub line: u32,
    pub stack: Stack,
    pub variables: Vec<Variable>,
    /// The values on its stack that a call which it has made is still using.
    pub lent: usize,
    /// What its variables' names start with in the diagram, while they are there.
    pub title: Option<String>,
    /// The exception that its caller is handling.
    pub handled_outside: Option<Value>,
    /// Python 2's second references to the arguments that closures have captured.
    pub captured: Vec<Owned>,
}

impl Frame {
    pub fn new(library: &'static dyn Library, code: Rc<Code>, source: Owned) -> Self {
        let variables = code.variables.iter().map(|_| Variable::Unbound).collect();
        Self {
            library,
            code,
            source,
            next: 0,
            line: 0,
            stack: Stack::default(),
            variables,
            lent: 0,
            title: None,
            handled_outside: None,
            captured: Vec::new(),
        }
    }

    /// That of the instruction which ran last.
    pub fn handler(&self) -> Option<Handler> {
        self.code.instructions[self.next.checked_sub(1)?].handler
    }

    /// Whether the reader would call it a frame. The others are the compiler's way of making a scope.
    pub fn is_told(&self) -> bool {
        self.code.kind == CodeKind::Function || self.code.is_generator
    }

    /// It begins to run, or a generator's goes on. `depth` counts the frames that it is called from.
    pub fn enter(&mut self, vm: &mut Machine, depth: usize) {
        let (code, name) = (&self.code, &self.code.name);
        code.running.update(|count| count + 1);
        code.warmth.update(|warmth| warmth.saturating_add(1));
        self.title = vm.recorder.is_showing().then(|| match code.running.get() {
            1 => name.to_string(),
            nth => format!("{name}#{nth}"),
        });
        if self.next > 0 {
            vm.recorder.line = self.line;
        }
        if self.is_told() {
            vm.recorder.enter_python(name.clone());
            self.show_variables(vm, true);
            let name = self.code.name.to_string();
            vm.step(if self.code.is_generator { Event::Resume { name } } else { Event::Call { name, depth } });
        }
    }

    /// It ends or pauses, and `tell` makes the step for the value that it hands over.
    pub fn leave(&mut self, vm: &mut Machine, result: Option<(&Value, Telling)>) {
        self.code.running.update(|count| count - 1);
        if let Some((value, tell)) = result.filter(|_| self.is_told()) {
            let value = self.library.summary(vm, value);
            vm.step(tell(self.code.name.to_string(), value));
        }
        self.show_variables(vm, false);
        self.title = None;
        if self.is_told() {
            vm.recorder.leave_python();
        }
    }

    pub fn release(mut self, vm: &mut Machine) {
        self.stack.unwind_to(vm, 0);
        if vm.profile.clears_variables_backwards {
            self.variables.reverse();
        }
        self.variables.into_iter().for_each(|variable| variable.release(vm));
        vm.release_all(self.captured);
        vm.release(self.source);
    }

    /// Ends it for an exception. Returns its code and variables, which the traceback keeps alive.
    pub fn abandon(mut self, vm: &mut Machine) -> Vec<Owned> {
        self.stack.unwind_to(vm, 0);
        self.leave(vm, None);
        // Its holder releases these from the last to the first.
        if !vm.profile.clears_variables_backwards {
            self.variables.reverse();
        }
        [self.source]
            .into_iter()
            .chain(self.captured)
            .chain(self.variables.into_iter().filter_map(|variable| variable.into_owned(vm)))
            .collect()
    }
}
