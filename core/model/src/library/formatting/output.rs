//! What has been formatted so far, and which object that becomes.
//!
//! CPython builds the result in a writer. One whose only write is also its last keeps that very string, and copies
//! nothing: `'%s' % s` is `s`.

use crate::heap::{Machine, Outcome};
use crate::library::text::{self, Kind};
use crate::library::{classes, reprs};
use crate::objects::Str;
use crate::value::{Owned, Value};

/// Pads or cuts some text. `None` if it is to be written as it is.
pub(super) type Shaping<'a> = &'a dyn Fn(&mut Machine, &[u32]) -> Outcome<Option<Vec<u32>>>;

#[derive(Default)]
pub(super) struct Output {
    pub units: Vec<u32>,
    /// Nothing follows the next write, and the writer knows it.
    pub is_last: bool,
    /// The value whose `str` is the whole result.
    kept: Option<Owned>,
}

type Filling<'a> = &'a mut dyn FnMut(&mut Machine, &mut Output) -> Outcome<()>;

impl Output {
    /// The `str` that `fill` writes.
    pub fn build(vm: &mut Machine, what: &'static str, fill: Filling) -> Outcome<Owned> {
        let mut out = Self::default();
        match (fill(vm, &mut out), out.kept) {
            (Err(stop), kept) => {
                vm.release_all(kept);
                Err(stop)
            }
            (Ok(()), Some(text)) if text.object().is_some() => vm.untraced(what, |_| Ok(text)),
            (Ok(()), Some(number)) => {
                vm.untraced(what, |vm| reprs::to_str(vm, &number).map(|text| Owned::of(vm, text)))
            }
            (Ok(()), None) => vm.untraced(what, |vm| Str::from_chars(vm, &out.units).map(Owned::str)),
        }
    }

    /// Only the units that `fill` writes.
    pub fn gather(vm: &mut Machine, fill: Filling) -> Outcome<Vec<u32>> {
        let mut out = Self::default();
        let filled = fill(vm, &mut out);
        vm.release_all(out.kept);
        filled.map(|()| out.units)
    }

    fn is_alone(&self) -> bool {
        self.is_last && self.units.is_empty()
    }

    pub fn write(&mut self, vm: &mut Machine, units: &[u32]) -> Outcome<()> {
        vm.afford(self.units.len() + units.len())?;
        self.units.extend(units);
        Ok(())
    }

    /// Writes the whole of a string, or the `str` of a small integer.
    pub fn write_whole(&mut self, vm: &mut Machine, source: &Value, units: &[u32]) -> Outcome<()> {
        if self.is_alone() && !units.is_empty() {
            self.kept = Some(vm.share(source));
        }
        self.write(vm, units)
    }

    /// Writes `str(value)`, `repr(value)` or `ascii(value)`, by the function's first letter.
    pub fn write_text(&mut self, vm: &mut Machine, value: &Value, conversion: char, shape: Shaping) -> Outcome<()> {
        // The program's own method may answer with a string that exists already.
        if classes::is_instance(value)
            && let Some(text) = classes::instance::own_text(vm, value, conversion)?
        {
            return vm.using(text, |vm, text| {
                if conversion != 'a' || text::units(vm, text).iter().all(|ch| ch < 0x80) {
                    return self.write_text(vm, text, 's', shape);
                }
                let units = super::units(vm, text).and_then(|repr| reprs::escaped(vm, repr))?;
                shape(vm, &units).and_then(|shaped| self.write(vm, &shaped.unwrap_or(units)))
            });
        }
        let units = reprs::converted(vm, value, conversion)?;
        match (shape(vm, &units)?, value, conversion) {
            (Some(shaped), ..) => self.write(vm, &shaped),
            (None, Value::Str(_), 's') | (None, Value::Int(_) | Value::Bool(_), _) => {
                self.write_whole(vm, value, &units)
            }
            _ => self.write(vm, &units),
        }
    }
}

/// A new string, which is never the singleton for one unit.
pub(super) fn fresh(vm: &mut Machine, is_bytes: bool, units: &[u32]) -> Outcome<Owned> {
    if is_bytes { Kind::Bytes } else { Kind::Text }.fresh(vm, units)
}

/// Gives `body` a string that the trace does not dwell on.
pub(super) fn with_temporary<T>(
    vm: &mut Machine,
    is_bytes: bool,
    units: &[u32],
    body: impl FnOnce(&mut Machine, &Value) -> Outcome<T>,
) -> Outcome<T> {
    let temporary = vm.silently(|vm| match is_bytes || vm.profile.str_is_bytes {
        true => fresh(vm, is_bytes, units),
        false => Str::from_chars(vm, units).map(Owned::str),
    })?;
    let outcome = body(vm, &temporary);
    vm.quietly(|vm| vm.release(temporary));
    outcome
}
