//! The evaluation stack. Like CPython's, it keeps temporaries, so they die when the real ones do.

use crate::heap::{Machine, Outcome};
use crate::value::{Owned, Value};

#[derive(Default)]
pub(super) struct Stack {
    values: Vec<Value>,
    /// The stack's reference to each, unless it only borrows one.
    references: Vec<Option<Owned>>,
}

impl Stack {
    pub fn push(&mut self, value: Owned) {
        self.values.push(*value);
        self.references.push(Some(value));
    }

    /// Pushes a value that outlives its time here. It takes no reference if the release `borrows`.
    pub fn push_lasting(&mut self, vm: &mut Machine, value: &Value, borrows: bool) {
        self.values.push(*value);
        self.references.push((!borrows).then(|| vm.share(value)));
    }

    pub fn top(&self, count: usize) -> &[Value] {
        &self.values[self.values.len() - count..]
    }

    pub fn bottom(&self) -> Option<&Value> {
        self.values.first()
    }

    pub fn pop(&mut self, vm: &mut Machine) -> Owned {
        let value = self.values.pop().unwrap_or(Value::None);
        self.references.pop().flatten().unwrap_or_else(|| vm.share(&value))
    }

    /// Moves the top value, which stays borrowed if it was.
    pub fn pass_to(&mut self, other: &mut Self) {
        other.values.extend(self.values.pop());
        other.references.extend(self.references.pop());
    }

    pub fn take(&mut self, vm: &mut Machine, count: usize) -> Vec<Owned> {
        let mut taken: Vec<_> = (0..count).map(|_| self.pop(vm)).collect();
        taken.reverse();
        taken
    }

    pub fn discard(&mut self, vm: &mut Machine, count: usize, is_backwards: bool) {
        let first = self.values.len() - count;
        self.values.truncate(first);
        let dropped = self.references.drain(first..).flatten();
        if is_backwards { vm.release_all(dropped) } else { dropped.for_each(|reference| vm.release(reference)) }
    }

    /// Replaces the top `count` values with what `make` makes of them. On an error they stay, for unwinding to drop.
    pub fn reduce(
        &mut self,
        vm: &mut Machine,
        count: usize,
        is_backwards: bool,
        make: &mut dyn FnMut(&mut Machine, &[Value]) -> Outcome<Owned>,
    ) -> Outcome<()> {
        let result = make(vm, self.top(count))?;
        self.discard(vm, count, is_backwards);
        self.push(result);
        Ok(())
    }

    pub fn unwind_to(&mut self, vm: &mut Machine, depth: usize) {
        self.discard(vm, self.values.len() - depth, true);
    }
}
