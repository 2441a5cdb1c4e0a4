//! What stands to the right of `%`, and the errors that say which part of it is wrong.

use crate::Reason;
use crate::heap::ExceptionClass::{self, TypeError};
use crate::heap::{Machine, Outcome, error, refusal};
use crate::library::formatting::cursor::Cursor;
use crate::library::formatting::output::with_temporary;
use crate::library::formatting::template::Template;
use crate::library::formatting::{invalid, mistyped, text_of};
use crate::library::{classes, operators, protocol, reprs};
use crate::value::{Owned, Sequence, Value};

pub(super) struct Operands {
    whole: Value,
    /// A tuple's items, or else the whole.
    values: Vec<Value>,
    pub taken: usize,
    /// The last `%(key)`. From then on, only keys give values.
    key: Option<Vec<u32>>,
    /// What that key stands for, until it is taken.
    item: Option<Value>,
    /// It is kept alive until the next key.
    held: Option<Owned>,
    /// Where an error may name the key, that lives to the end of its directive.
    named: Option<Owned>,
    /// The type of the template.
    pub is_bytes: bool,
}

/// A `ValueError` about the directive at `start`, in the older words or the newer.
pub(super) fn malformed<T>(vm: &Machine, start: usize, older: &str, newer: &str) -> Outcome<T> {
    if vm.profile.formats.places_percent_errors {
        invalid(&format!("{newer} at position {start}"))
    } else {
        invalid(older)
    }
}

impl Operands {
    pub fn new(vm: &mut Machine, whole: &Value, is_bytes: bool) -> Outcome<Self> {
        let whole = &crate::library::modules::record::as_tuple(vm, whole);
        let values = if let Value::Tuple(tuple) = whole { tuple.items(vm).to_vec() } else { vec![*whole] };
        Sequence::afford(vm, 0, values.len())?;
        Ok(Self { whole: *whole, values, taken: 0, key: None, item: None, held: None, named: None, is_bytes })
    }

    pub fn is_keyed(&self) -> bool {
        self.key.is_some()
    }

    pub fn is_tuple(&self) -> bool {
        matches!(self.whole, Value::Tuple(_))
    }

    /// Anything that can be subscripted counts, but for tuples and the template's own kin.
    fn is_mapping(&self, vm: &Machine) -> bool {
        let is_old = vm.profile.formats.has_old_percent;
        match (self.whole, vm.class_of(&self.whole)) {
            (Value::List(_), _) | (_, "instance") => true,
            (Value::Bytes(_), _) => !self.is_bytes && !is_old,
            (Value::Object(..), "bytearray") => !self.is_bytes || is_old,
            (Value::Object(..), class) => class != "xrange" && protocol::has_special(vm, &self.whole, "__getitem__"),
            _ => false,
        }
    }

    /// Reads a `(key)`, if there is one. Says whether there is.
    pub fn look_up(
        &mut self,
        vm: &mut Machine,
        template: Template,
        cursor: &mut Cursor,
        start: usize,
    ) -> Outcome<bool> {
        let is_placed = vm.profile.formats.places_percent_errors;
        if !cursor.skip("(") {
            return match self.is_keyed() && is_placed {
                true => malformed(vm, start, "", "format requires a parenthesised mapping key"),
                false => Ok(false),
            };
        } else if !self.is_mapping(vm) {
            let given = if is_placed { format!(", not {}", classes::path_of(vm, &self.whole)) } else { String::new() };
            return mistyped(&format!("format requires a mapping{given}"));
        }
        let Some(key) = cursor.enclosed(b'(', b')') else {
            return malformed(vm, start, "incomplete format key", "stray % or incomplete format key");
        };
        let item = template.with_part(vm, key, |vm, key| {
            self.let_go(vm);
            operators::item(vm, &self.whole, key).inspect(|_| self.named = is_placed.then(|| vm.share(key)))
        })?;
        (self.key, self.item) = (Some(key.to_vec()), Some(*item));
        self.held = Some(item);
        Ok(true)
    }

    pub fn let_go(&mut self, vm: &mut Machine) {
        self.end_directive(vm);
        vm.quietly(|vm| vm.release_all(self.held.take()));
    }

    pub fn end_directive(&mut self, vm: &mut Machine) {
        vm.quietly(|vm| vm.release_all(self.named.take()));
    }

    pub fn next(&mut self, vm: &Machine) -> Outcome<Value> {
        let next = if self.is_keyed() { self.item.take() } else { self.values.get(self.taken).copied() };
        self.taken += 1;
        next.map_or_else(|| self.too_few(vm), Ok)
    }

    pub fn too_few<T>(&self, vm: &Machine) -> Outcome<T> {
        match vm.profile.formats.places_percent_errors {
            true => mistyped(&format!("not enough arguments for format string (got {})", self.values.len())),
            false => mistyped("not enough arguments for format string"),
        }
    }

    /// For starting again in the middle of the template, at which only a tuple keeps its place.
    pub fn rewind(&mut self, taken: usize) {
        (self.taken, self.key, self.item) = (if self.is_tuple() { taken } else { 0 }, None, None);
    }

    /// The template has ended.
    pub fn finish(&self, vm: &Machine) -> Outcome<()> {
        if self.taken >= self.values.len() || self.is_mapping(vm) {
            return Ok(());
        }
        let (formats, counts) = (&vm.profile.formats, format!(" (required {}, got {})", self.taken, self.values.len()));
        let class = if self.is_bytes && !formats.has_old_percent { "bytes" } else { "string" };
        let counts = if formats.places_percent_errors { &counts } else { "" };
        mistyped(&format!("not all arguments converted during {class} formatting{counts}"))
    }

    /// An error about the value that was taken last, in the older words or the newer.
    pub fn unsuited<T>(&self, vm: &mut Machine, class: ExceptionClass, older: &str, newer: &str) -> Outcome<T> {
        let which = match &self.key {
            _ if !vm.profile.formats.places_percent_errors => return Err(error(class, older)),
            Some(key) => {
                let key = with_temporary(vm, self.is_bytes, key, |vm, key| reprs::converted(vm, key, 'r'))?;
                format!(" {}", text_of(&key)?)
            }
            None if self.is_tuple() => format!(" {}", self.taken),
            None => String::new(),
        };
        Err(error(class, &format!("format argument{which}: {newer}")))
    }

    /// The same for a value of the wrong type, which the newer words name at their end.
    pub fn wrong_type<T>(&self, vm: &mut Machine, value: &Value, older: &str, newer: &str) -> Outcome<T> {
        if let Value::Unready(_) = value {
            return Err(refusal(Reason::Unready, ""));
        }
        self.unsuited(vm, TypeError, older, &format!("{newer}, not {}", classes::path_of(vm, value)))
    }
}
