//! References that must be given back.
//!
//! Letting go of an object is a step in the trace, so it needs the machine and cannot be left to `Drop`. An [`Owned`]
//! that is dropped instead of released is a leak in the model, which [`audited`] catches in debug builds.

use std::cell::Cell;
use std::ops::Deref;

use super::Value;
use crate::heap::{Addr, Exception, ExceptionClass, Machine, Outcome, Stop};
use crate::objects::{Bytes, Str, native};

/// A value with one reference to it. Only [`Machine::share`] makes another, and [`Machine::release`] ends it.
#[must_use = "a reference must be released"]
pub(crate) struct Owned(Value);

thread_local! {
    static FORGOTTEN: Cell<usize> = const { Cell::new(0) };
}

/// Panics in a debug build if `work` succeeds, and yet has forgotten a reference. A refused run is thrown away whole.
pub(crate) fn audited<T, E>(work: impl FnOnce() -> Result<T, E>) -> Result<T, E> {
    let before = FORGOTTEN.get();
    let outcome = work();
    debug_assert!(outcome.is_err() || FORGOTTEN.get() == before, "a reference was dropped and not released");
    outcome
}

impl Drop for Owned {
    fn drop(&mut self) {
        if cfg!(debug_assertions) && self.is_counted() {
            FORGOTTEN.set(FORGOTTEN.get() + 1);
        }
    }
}

impl Deref for Owned {
    type Target = Value;

    fn deref(&self) -> &Value {
        &self.0
    }
}

/// These take over a reference that the caller has: the lower layers return new ones as bare pointers, as C does.
impl Owned {
    pub fn adopt(value: Value) -> Self {
        Self(value)
    }

    pub fn str(text: Str) -> Self {
        Self(Value::Str(text))
    }

    pub fn bytes(bytes: Bytes) -> Self {
        Self(Value::Bytes(bytes))
    }

    pub fn of(vm: &Machine, object: Addr) -> Self {
        Self(Value::of(vm, object))
    }
}

impl Owned {
    pub const NONE: Self = Self(Value::None);
    pub const NOT_IMPLEMENTED: Self = Self(Value::NotImplemented);

    pub fn bool(truth: bool) -> Self {
        Self(Value::Bool(truth))
    }

    pub fn number(number: i64) -> Self {
        Self(Value::Int(number))
    }

    pub fn float(number: f64) -> Self {
        Self(Value::Float(number))
    }

    /// A new string of the type that the release calls `str`, for operations whose inner work is not modelled.
    pub fn from_text(vm: &mut Machine, text: &str) -> Outcome<Self> {
        let chars: Vec<u32> = text.chars().map(u32::from).collect();
        native::fresh(vm, &chars).map(|object| Self::of(vm, object))
    }

    /// A name in the program, as a string. CPython has interned it, and holds it in ways that are not counted.
    pub fn name(vm: &mut Machine, name: &str) -> Outcome<Self> {
        if name.is_ascii() {
            return Ok(Self::existing(vm, "code", name));
        }
        Self::from_text(vm, name).inspect(|text| text.object().into_iter().for_each(|text| vm.lose_count_of(text)))
    }

    /// A string that `owner` has had all along.
    pub fn existing(vm: &mut Machine, owner: &'static str, text: &str) -> Self {
        let object = native::existing(vm, owner, text);
        Self::of(vm, object)
    }

    /// Leaves the reference to a caller that counts it in some other way.
    pub fn hand_over(mut self) -> Value {
        std::mem::replace(&mut self.0, Value::None)
    }
}

impl Machine {
    /// A new reference to `value`.
    pub(crate) fn share(&mut self, value: &Value) -> Owned {
        if let Some(object) = value.object() {
            self.incref(object);
        } else if let Some(id) = value.id() {
            self.add_reference(id);
        }
        Owned(*value)
    }

    pub(crate) fn share_all(&mut self, values: &[Value]) -> Vec<Owned> {
        values.iter().map(|value| self.share(value)).collect()
    }

    pub(crate) fn release(&mut self, reference: Owned) {
        let value = reference.hand_over();
        if let Some(object) = value.object() {
            self.decref(object);
        } else if let Some(id) = value.id() {
            self.drop_reference(id);
        }
    }

    /// From the last to the first, as CPython's containers do.
    pub(crate) fn release_all(&mut self, references: impl IntoIterator<Item = Owned, IntoIter: DoubleEndedIterator>) {
        references.into_iter().rev().for_each(|reference| self.release(reference));
    }

    /// Lends the value to `body`, and releases it however that ends.
    pub(crate) fn using<T>(&mut self, reference: Owned, body: impl FnOnce(&mut Self, &Value) -> T) -> T {
        let outcome = body(self, &reference);
        self.release(reference);
        outcome
    }

    pub(crate) fn using_all<T>(&mut self, references: Vec<Owned>, body: impl FnOnce(&mut Self, &[Value]) -> T) -> T {
        let outcome = body(self, &references.iter().map(|reference| **reference).collect::<Vec<_>>());
        self.release_all(references);
        outcome
    }

    /// Lets `fill` work on a new object, which is released if that fails.
    pub(crate) fn filling(
        &mut self,
        new: Owned,
        fill: impl FnOnce(&mut Self, &Value) -> Outcome<()>,
    ) -> Outcome<Owned> {
        match fill(self, &new) {
            Ok(()) => Ok(new),
            Err(stop) => {
                self.release(new);
                Err(stop)
            }
        }
    }

    /// The references that `fill` adds. They are released if it fails.
    pub(crate) fn gather(
        &mut self,
        fill: impl FnOnce(&mut Self, &mut Vec<Owned>) -> Outcome<()>,
    ) -> Outcome<Vec<Owned>> {
        let mut gathered = Vec::new();
        match fill(self, &mut gathered) {
            Ok(()) => Ok(gathered),
            Err(stop) => {
                self.release_all(gathered);
                Err(stop)
            }
        }
    }

    /// Lets go of an exception that goes no further.
    pub(crate) fn forget(&mut self, exception: Exception) {
        exception.holds.into_iter().for_each(|object| self.discard(object));
        exception.object.into_iter().for_each(|id| self.drop_reference(id));
    }

    /// `None` in place of an exception of that class.
    pub(crate) fn catching<T>(&mut self, class: ExceptionClass, outcome: Outcome<T>) -> Outcome<Option<T>> {
        match outcome.map_err(|stop| *stop) {
            Err(Stop::Raised(exception)) if exception.is_instance_of(class) => {
                self.forget(exception);
                Ok(None)
            }
            other => other.map(Some).map_err(Box::new),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::target::Profile;

    fn with_a_string(finish: fn(&mut Machine, Owned)) -> bool {
        let mut vm = Machine::unrecorded(Profile::newest());
        audited(|| Owned::from_text(&mut vm, "text").map(|text| finish(&mut vm, text))).is_ok()
    }

    #[test]
    fn a_released_reference_passes_the_audit() {
        assert!(with_a_string(Machine::release));
    }

    #[test]
    #[cfg(debug_assertions)]
    #[should_panic(expected = "dropped and not released")]
    fn a_forgotten_reference_fails_it() {
        with_a_string(|_, text| drop(text));
    }
}
