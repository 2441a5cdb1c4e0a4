//! Taking an iterable apart: `a, *b = value`, and `*value` and `**value` in a display.

use super::complaints;
use super::frame::Frame;
use crate::Reason;
use crate::heap::ExceptionClass::{TypeError, ValueError};
use crate::heap::{Machine, Outcome, Stop, error, refusal};
use crate::syntax::tree::ComprehensionKind;
use crate::target::{ALL, PYTHON3, since};
use crate::value::{Owned, Value};

impl Frame {
    /// Replaces the top value with its `count` items, the first on top.
    pub fn unpack(&mut self, vm: &mut Machine, count: usize, starred: Option<usize>) -> Outcome<()> {
        let (whole, library) = (self.stack.peek(0), self.library);
        if !library.is_iterable(vm, &whole) && PYTHON3.contains(vm.profile) {
            return Err(error(TypeError, &format!("cannot unpack non-iterable {} object", vm.class_of(&whole))));
        }
        let mut items = match starred.is_some() || whole.sequence().is_some() {
            true => library.collect(vm, &whole)?,
            false => self.first_items(vm, &whole, count + 1)?,
        };
        let (found, wanted) = (items.len(), count - usize::from(starred.is_some()));
        if found < wanted || (found > wanted && starred.is_none()) {
            vm.release_all(items);
            return Err(self.wrong_count(vm, &whole, found, wanted, starred.is_some()));
        }
        if let Some(position) = starred {
            let rest = items.drain(position..position + found - wanted).collect();
            items.insert(position, Owned::list(vm, rest)?);
        }
        let whole = self.stack.pop_held();
        items.into_iter().rev().for_each(|item| self.stack.push(item));
        whole.release(vm);
        Ok(())
    }

    fn first_items(&self, vm: &mut Machine, whole: &Value, most: usize) -> Outcome<Vec<Owned>> {
        let whole = vm.share(whole);
        let iterator = self.library.iterate(vm, whole)?;
        vm.using(iterator, |vm, iterator| {
            vm.gather(|vm, items| {
                while items.len() < most
                    && let Some(item) = self.library.next(vm, iterator)?
                {
                    items.push(item);
                }
                Ok(())
            })
        })
    }

    fn wrong_count(&self, vm: &mut Machine, whole: &Value, found: usize, wanted: usize, is_least: bool) -> Box<Stop> {
        if found < wanted {
            let older = format!("need more than {found} value{} to unpack", if found == 1 { "" } else { "s" });
            let least = if is_least { "at least " } else { "" };
            let newer = format!("not enough values to unpack (expected {least}{wanted}, got {found})");
            return vm.complain(ValueError, &[(ALL, &older), (PYTHON3, &newer)]);
        }
        let entries = self.library.entries(vm, whole).ok().flatten();
        let len = entries.map(|entries| vm.using_all(entries, |_, entries| entries.len() / 2));
        let got =
            len.or(whole.sequence().map(|items| items.len(vm))).map_or(String::new(), |len| format!(", got {len}"));
        let [plain, counted] = ["", &got].map(|got| format!("too many values to unpack (expected {wanted}{got})"));
        vm.complain(ValueError, &[(ALL, "too many values to unpack"), (PYTHON3, &plain), (since(3, 14), &counted)])
    }

    /// Adds the top one or two values to the container that is under `under` others.
    pub fn add(&mut self, vm: &mut Machine, kind: ComprehensionKind, under: usize) -> Outcome<()> {
        let parts = 1 + usize::from(kind == ComprehensionKind::Dict);
        match self.stack.peek(under + parts) {
            Value::List(list) => {
                let item = self.stack.pop(vm);
                list.push(vm, item)
            }
            container => {
                self.library.add(vm, kind, &container, self.stack.top(parts))?;
                self.stack.discard(vm, parts, true);
                Ok(())
            }
        }
    }

    /// Adds all that the top value has to the container under it.
    pub fn spread(&mut self, vm: &mut Machine, kind: ComprehensionKind, names_callee: bool) -> Outcome<()> {
        let (container, source, library) = (self.stack.peek(1), self.stack.peek(0), self.library);
        let class = vm.class_of(&source);
        match container {
            Value::List(_) if names_callee && !library.is_iterable(vm, &source) => {
                let complaint = format!("argument after * must be an iterable, not {class}");
                return Err(complaints::about_call(vm, &self.stack.peek(2), &complaint));
            }
            Value::List(_) if !library.is_iterable(vm, &source) => {
                return Err(error(TypeError, &format!("Value after * must be an iterable, not {class}")));
            }
            Value::List(list) => {
                list.set_room(vm, None);
                library.collect(vm, &source)?.into_iter().try_for_each(|item| list.push(vm, item))?;
            }
            _ if kind == ComprehensionKind::Dict => match source {
                _ if library.merge(vm, &container, &source)? => {}
                Value::Object(..) => return Err(refusal(Reason::Arguments, "{**…}")),
                _ => return Err(error(TypeError, &format!("'{class}' object is not a mapping"))),
            },
            _ => {
                let update = library.attribute(vm, &container, "update")?;
                let done = vm.using(update, |vm, update| library.call(vm, update, &[source], &[]))?;
                vm.release(done);
            }
        }
        self.stack.discard(vm, 1, false);
        Ok(())
    }
}
