//! Python's own frames. A trace lists each once, with its caller, so a step deep in a recursion costs no more.

use std::iter::successors;
use std::rc::Rc;

use serde::{Deserialize, Serialize};

use crate::{Step, Trace};

/// An index into [`Trace::calls`].
pub type CallId = u32;

/// A function, a generator or a class body, from when it starts or resumes until it stops.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PythonCall {
    pub name: Rc<str>,
    /// None if it is the module. A caller is always listed first.
    pub caller: Option<CallId>,
    /// How many of [`Step::stack`] are outside it.
    pub outer_functions: usize,
}

/// One line of a call stack.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StackEntry<'a> {
    pub name: &'a str,
    /// It is the program's own, and not CPython's.
    pub is_python: bool,
    /// A recursion is folded into one entry.
    pub times: usize,
}

impl Trace {
    /// Innermost first.
    fn calls_at(&self, step: &Step) -> impl Iterator<Item = &PythonCall> {
        let find = |id: Option<CallId>| self.calls.get(id? as usize);
        successors(find(step.call), move |call| find(call.caller))
    }

    /// CPython's functions with the program's own among them, outermost first.
    pub fn call_stack(&self, step: &Step) -> Vec<StackEntry<'_>> {
        let (mut entries, mut calls) = (Vec::<StackEntry>::new(), self.calls_at(step).peekable());
        for (outer, function) in step.stack.iter().enumerate().rev() {
            while let Some(PythonCall { name, .. }) = calls.next_if(|call| call.outer_functions > outer) {
                match entries.last_mut() {
                    Some(callee) if callee.is_python && callee.name == &**name => callee.times += 1,
                    _ => entries.push(StackEntry { name, is_python: true, times: 1 }),
                }
            }
            entries.push(StackEntry { name: self.build.name_of(*function), is_python: false, times: 1 });
        }
        entries.reverse();
        entries
    }
}

impl StackEntry<'_> {
    pub fn label(&self) -> String {
        match self.times {
            _ if !self.is_python => self.name.to_owned(),
            1 => format!("{}()", self.name),
            times => format!("{}() × {times}", self.name),
        }
    }
}
