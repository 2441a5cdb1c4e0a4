//! The string that is being filled in.

use std::ops::Range;

use super::output::unshown;
use crate::heap::{Machine, Outcome};
use crate::objects::{Bytes, substring};
use crate::trace::{Event, Finding};
use crate::value::{Owned, Value};

/// A string, and its units. A *part* is a slice of those very units.
#[derive(Clone, Copy)]
pub(super) struct Template<'a> {
    pub value: Value,
    pub units: &'a [u32],
}

impl Template<'_> {
    pub fn range_of(self, part: &[u32]) -> Range<usize> {
        let offset = part.as_ptr().addr().wrapping_sub(self.units.as_ptr().addr()) / size_of::<u32>();
        if part.is_empty() { 0..0 } else { offset..offset + part.len() }
    }

    /// Shows the template beside `body`'s steps, with `part` marked.
    pub fn showing<T>(self, vm: &mut Machine, part: &[u32], body: impl FnOnce(&mut Machine) -> T) -> T {
        let Some(object) = self.value.object() else { return body(vm) };
        vm.reading(vm.as_input(object), |vm| {
            vm.consume(self.range_of(part), Finding::Plain);
            body(vm)
        })
    }

    /// Says which value the field that is written as `part` takes.
    pub fn announce(self, vm: &mut Machine, part: &[u32], value: &Value) {
        self.showing(vm, part, |vm| vm.step_with(|vm| Event::FormatField { class: vm.class_of(value).into() }));
    }

    /// A part as a string of its own, such as a key to look up.
    pub fn cut(self, vm: &mut Machine, part: &[u32]) -> Outcome<Owned> {
        match self.value {
            Value::Str(text) if vm.profile.formats_with_writer => self
                .showing(vm, part, |vm| vm.quietly(|vm| substring::of_str(vm, text, self.range_of(part))))
                .map(Owned::str),
            Value::Bytes(bytes) if !vm.profile.str_is_bytes => {
                let start = bytes.data(vm) + self.range_of(part).start;
                vm.quietly(|vm| Bytes::copied(vm, start, part.len())).map(Owned::bytes)
            }
            other => vm.silently(|vm| unshown(vm, !matches!(other, Value::Str(_)), part)),
        }
    }

    pub fn with_part<T>(
        self,
        vm: &mut Machine,
        part: &[u32],
        body: impl FnOnce(&mut Machine, &Value) -> Outcome<T>,
    ) -> Outcome<T> {
        let text = self.cut(vm, part)?;
        let outcome = body(vm, &text);
        vm.quietly(|vm| vm.release(text));
        outcome
    }
}
