//! The recorder's view of Python's frames. A frame joins the trace only once a step is kept inside it.

use std::rc::Rc;

use crate::trace::{CallId, PythonCall};

#[derive(Default)]
pub(crate) struct PythonStack {
    /// Those that steps refer to.
    pub listed: Vec<PythonCall>,
    /// The outer frames that are running, which are listed.
    outer: Vec<CallId>,
    /// The rest, each with the number of C functions outside it.
    inner: Vec<(Rc<str>, usize)>,
}

impl PythonStack {
    pub fn push(&mut self, name: Rc<str>, outer_functions: usize) {
        self.inner.push((name, outer_functions));
    }

    pub fn pop(&mut self) {
        if self.inner.pop().is_none() {
            self.outer.pop();
        }
    }

    /// Lists all that are running, for a step to refer to the innermost.
    pub fn list(&mut self) -> Option<CallId> {
        for (name, outer_functions) in self.inner.drain(..) {
            let caller = self.outer.last().copied();
            self.outer.push(self.listed.len() as CallId);
            self.listed.push(PythonCall { name, caller, outer_functions });
        }
        self.outer.last().copied()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_frame_is_listed_once_and_only_if_it_has_a_step() {
        let mut stack = PythonStack::default();
        stack.push("unseen".into(), 1);
        stack.pop();
        assert_eq!(stack.list(), None);
        (0..1000).for_each(|_| stack.push("deep".into(), 1));
        assert_eq!((stack.list(), stack.list()), (Some(999), Some(999)));
        stack.pop();
        stack.push("other".into(), 2);
        assert_eq!(stack.list(), Some(1000));
        assert_eq!(stack.listed[1000], PythonCall { name: "other".into(), caller: Some(998), outer_functions: 2 });
    }
}
