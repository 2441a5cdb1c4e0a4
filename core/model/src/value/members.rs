//! The attributes that a program has given an object, a class or a function.

use std::rc::Rc;

use super::{Owned, Value};
use crate::heap::Machine;

/// In the order in which they were first set. There are only as many as the program has names.
#[derive(Default)]
pub(crate) struct Members(Vec<(Rc<str>, Owned)>);

impl Members {
    fn position(&self, name: &str) -> Option<usize> {
        self.0.iter().position(|(own, _)| **own == *name)
    }

    pub fn get(&self, name: &str) -> Option<Value> {
        self.position(name).map(|index| *self.0[index].1)
    }

    /// With no value, it is removed. Returns the one that it had.
    #[must_use]
    pub fn set(&mut self, name: &str, value: Option<Owned>) -> Option<Owned> {
        match (self.position(name), value) {
            (Some(index), Some(value)) => Some(std::mem::replace(&mut self.0[index].1, value)),
            (Some(index), None) => Some(self.0.remove(index).1),
            (None, value) => {
                self.0.extend(value.map(|value| (name.into(), value)));
                None
            }
        }
    }

    pub fn all(&self) -> impl Iterator<Item = (&Rc<str>, Value)> {
        self.0.iter().map(|(name, value)| (name, **value))
    }

    pub fn release(self, vm: &mut Machine) {
        self.0.into_iter().for_each(|(_, value)| vm.release(value));
    }
}
