//! Steps for work whose inside is not traced, and how they spell a value.

use super::reprs;
use crate::heap::{Machine, Outcome};
use crate::trace::Event;
use crate::value::{Owned, Value};

impl Machine {
    /// Gets a value from `make` in one step, which says that the inner work of `what` is not shown.
    pub(super) fn untraced(
        &mut self,
        what: &'static str,
        make: impl FnOnce(&mut Self) -> Outcome<Owned>,
    ) -> Outcome<Owned> {
        let value = self.silently(make)?;
        self.computed(what, value)
    }

    /// Announces a value, and hands it on.
    pub(super) fn computed(&mut self, what: &'static str, value: Owned) -> Outcome<Owned> {
        self.announce(what, &value);
        Ok(value)
    }

    pub(super) fn announce(&mut self, what: &'static str, value: &Value) {
        let event = match value.object() {
            Some(object) => Event::Untraced { what, block: self.id(object), size: self.footprint(object) },
            None => Event::Computed { what, value: summary(self, value) },
        };
        self.step(event);
    }
}

/// The repr of a short value, or else its type in angle brackets. It runs none of the program's code.
pub(super) fn summary(vm: &mut Machine, value: &Value) -> String {
    if !vm.recorder.is_showing() {
        return String::new();
    }
    reprs::glance(vm, value).unwrap_or_else(|| format!("<{}>", vm.class_of(value)))
}
