//! The evaluation stack. Like CPython's, it keeps temporaries, so they die when the real ones do.

use crate::heap::{Machine, Outcome};
use crate::value::{Owned, Value};

/// A value in a frame, which from 3.14 may be there without a reference.
pub(super) enum Held {
    Owned(Owned),
    Borrowed(Value),
}

impl Held {
    pub fn value(&self) -> Value {
        match self {
            Self::Owned(value) => **value,
            Self::Borrowed(value) => *value,
        }
    }

    pub fn into_owned(self, vm: &mut Machine) -> Owned {
        match self {
            Self::Owned(value) => value,
            Self::Borrowed(value) => vm.share(&value),
        }
    }

    pub fn release(self, vm: &mut Machine) {
        if let Self::Owned(value) = self {
            vm.release(value);
        }
    }
}

#[derive(Default)]
pub(super) struct Stack {
    values: Vec<Value>,
    held: Vec<Held>,
    /// Where the exceptions are that handlers are running for, outermost first.
    handled: Vec<usize>,
}

impl Stack {
    pub fn push(&mut self, value: Owned) {
        self.push_held(Held::Owned(value));
    }

    pub fn push_held(&mut self, value: Held) {
        self.values.push(value.value());
        self.held.push(value);
    }

    /// Pushes a value that outlives its time here. It takes no reference if the release `borrows`.
    pub fn push_lasting(&mut self, vm: &mut Machine, value: &Value, borrows: bool) {
        self.push_held(if borrows { Held::Borrowed(*value) } else { Held::Owned(vm.share(value)) });
    }

    pub fn push_handled(&mut self, exception: Owned) {
        self.handled.push(self.values.len());
        self.push(exception);
    }

    /// The exception of the innermost handler that is running.
    pub fn handled(&self) -> Option<Value> {
        self.handled.last().map(|index| self.values[*index])
    }

    pub fn top(&self, count: usize) -> &[Value] {
        &self.values[self.values.len() - count..]
    }

    /// The value that is under so many others.
    pub fn last(&self) -> Option<Value> {
        self.values.last().copied()
    }

    pub fn peek(&self, under: usize) -> Value {
        self.top(under + 1)[0]
    }

    pub fn drain(&mut self, count: usize) -> std::vec::Drain<'_, Held> {
        let first = self.values.len() - count;
        self.values.truncate(first);
        while self.handled.pop_if(|index| *index >= first).is_some() {}
        self.held.drain(first..)
    }

    pub fn pop_held(&mut self) -> Held {
        self.drain(1).next().expect("the compiler counts what is on the stack")
    }

    pub fn pop(&mut self, vm: &mut Machine) -> Owned {
        self.pop_held().into_owned(vm)
    }

    pub fn take(&mut self, vm: &mut Machine, count: usize) -> Vec<Owned> {
        let mut taken: Vec<_> = self.drain(count).rev().map(|value| value.into_owned(vm)).collect();
        taken.reverse();
        taken
    }

    /// Moves the top value under so many others.
    pub fn bury(&mut self, under: usize) {
        let first = self.values.len() - 1 - under;
        self.values[first..].rotate_right(1);
        self.held[first..].rotate_right(1);
        self.handled.iter_mut().filter(|index| **index >= first).for_each(|index| *index += 1);
    }

    /// Takes a reference to whatever it has borrowed from a variable that is about to lose `value`.
    pub fn secure(&mut self, vm: &mut Machine, value: &Value) {
        for held in &mut self.held {
            if matches!(held, Held::Borrowed(borrowed) if borrowed.is(value)) {
                *held = Held::Owned(vm.share(value));
            }
        }
    }

    pub fn discard(&mut self, vm: &mut Machine, count: usize, is_backwards: bool) {
        let (dropped, release) = (self.drain(count), |value: Held| value.release(vm));
        if is_backwards { dropped.rev().for_each(release) } else { dropped.for_each(release) }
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
