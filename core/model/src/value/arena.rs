//! Where every object lives that is not drawn: containers, functions, iterators, files.
//!
//! Each has a reference count, as in CPython, so that the strings which it holds are freed when the real ones are.

use std::any::Any;

use super::{Owned, Type, Value};
use crate::heap::{Machine, ObjectId, Outcome, refusal};
use crate::{Reason, limits};

/// Past this many objects that are being freed inside each other, the next waits its turn, as in CPython's trashcan.
const DEEPEST_FREE: usize = 50;
const ONLY_LIVE: &str = "the model uses only live objects";

/// What one object holds.
pub(crate) trait Object: Any {
    /// Its last reference has gone, and it lets go of its own.
    fn release(self: Box<Self>, _: &mut Machine) {}
}

struct Entry {
    class: &'static Type,
    references: usize,
    /// Which object of the run it is. Unlike its place, that is never used again.
    serial: u64,
    /// What it adds to the live bytes of containers.
    size: u64,
    content: Box<dyn Object>,
}

#[derive(Default)]
struct Arena {
    entries: Vec<Option<Entry>>,
    vacant: Vec<ObjectId>,
    made: u64,
    depth: usize,
    waiting: Vec<Box<dyn Object>>,
}

impl Arena {
    fn entry(&self, id: ObjectId) -> &Entry {
        self.entries[id.0 as usize].as_ref().expect(ONLY_LIVE)
    }

    fn entry_mut(&mut self, id: ObjectId) -> &mut Entry {
        self.entries[id.0 as usize].as_mut().expect(ONLY_LIVE)
    }
}

impl Machine {
    /// A new object of `class`.
    pub(crate) fn create(&mut self, class: &'static Type, content: impl Object) -> Outcome<Owned> {
        self.insert(class, Box::new(content)).map(|id| Owned::adopt(Value::Object(class, id)))
    }

    pub(super) fn insert(&mut self, class: &'static Type, content: Box<dyn Object>) -> Outcome<ObjectId> {
        self.spend(limits::CALL_COST)?;
        let arena = self.state_mut::<Arena>();
        if arena.vacant.is_empty() && arena.entries.len() == limits::OBJECTS {
            return Err(refusal(Reason::ItemLimit, ""));
        }
        let id = arena.vacant.pop().unwrap_or_else(|| {
            arena.entries.push(None);
            ObjectId(arena.entries.len() as u32 - 1)
        });
        arena.made += 1;
        arena.entries[id.0 as usize] = Some(Entry { class, references: 1, serial: arena.made, size: 0, content });
        Ok(id)
    }

    /// The object that an exception carries by its id.
    pub(crate) fn object(&self, id: ObjectId) -> Value {
        Value::Object(self.state::<Arena>().entry(id).class, id)
    }

    pub(crate) fn references_to(&self, id: ObjectId) -> usize {
        self.state::<Arena>().entry(id).references
    }

    pub(crate) fn serial_of(&self, id: ObjectId) -> u64 {
        self.state::<Arena>().entry(id).serial
    }

    /// Notes the size that a container now has.
    pub(crate) fn weigh(&mut self, id: ObjectId, size: usize) {
        let before = std::mem::replace(&mut self.state_mut::<Arena>().entry_mut(id).size, size as u64);
        let total = &mut self.recorder.totals.live.containers;
        *total = *total + size as u64 - before;
    }

    pub(crate) fn is_alive(&self, id: ObjectId, serial: u64) -> bool {
        self.state::<Arena>().entries[id.0 as usize].as_ref().is_some_and(|entry| entry.serial == serial)
    }

    pub(super) fn content<T: Object>(&self, id: ObjectId) -> Option<&T> {
        (&*self.state::<Arena>().entry(id).content as &dyn Any).downcast_ref()
    }

    pub(super) fn content_mut<T: Object>(&mut self, id: ObjectId) -> Option<&mut T> {
        (&mut *self.state_mut::<Arena>().entry_mut(id).content as &mut dyn Any).downcast_mut()
    }

    pub(super) fn add_reference(&mut self, id: ObjectId) {
        self.state_mut::<Arena>().entry_mut(id).references += 1;
    }

    pub(super) fn drop_reference(&mut self, id: ObjectId) {
        let entry = self.state_mut::<Arena>().entry_mut(id);
        entry.references -= 1;
        if entry.references > 0 {
            return;
        }
        self.weigh(id, 0);
        let arena = self.state_mut::<Arena>();
        arena.vacant.push(id);
        let content = arena.entries[id.0 as usize].take().expect(ONLY_LIVE).content;
        if arena.depth == DEEPEST_FREE {
            return arena.waiting.push(content);
        }
        arena.depth += 1;
        content.release(self);
        while let Some(content) = self.next_waiting() {
            content.release(self);
        }
        self.state_mut::<Arena>().depth -= 1;
    }

    fn next_waiting(&mut self) -> Option<Box<dyn Object>> {
        let arena = self.state_mut::<Arena>();
        if arena.depth == 1 { arena.waiting.pop() } else { None }
    }
}
