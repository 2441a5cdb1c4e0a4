//! What a list or a tuple holds.

use std::ops::Range;

use super::{Object, Owned, Type, Value};
use crate::heap::{Machine, ObjectId, Outcome, refusal};
use crate::{Reason, limits};

static STORAGE: Type = Type::plain("sequence");

/// A list or tuple, by its place in the arena.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Sequence(pub ObjectId);

struct Storage {
    /// It has a reference to each.
    items: Vec<Value>,
}

impl Object for Storage {
    fn release(self: Box<Self>, vm: &mut Machine) {
        vm.release_all(self.items.into_iter().map(Owned::adopt));
    }
}

impl Sequence {
    fn new(vm: &mut Machine, items: Vec<Owned>) -> Outcome<Self> {
        let items: Vec<_> = items.into_iter().map(Owned::hand_over).collect();
        Self::afford(vm, items.len(), items.len())?;
        vm.insert(&STORAGE, Box::new(Storage { items })).map(Self)
    }

    /// Refuses a container of `len` items, and charges for writing `written` of them.
    pub fn afford(vm: &mut Machine, len: usize, written: usize) -> Outcome<()> {
        if len > limits::ITEMS { Err(refusal(Reason::ItemLimit, "")) } else { vm.spend(written * size_of::<u64>()) }
    }

    /// Borrowed, so whatever runs the program's own code while it uses one must share it first.
    pub fn items(self, vm: &Machine) -> &[Value] {
        &vm.content::<Storage>(self.0).expect("it is a sequence").items
    }

    /// For rearranging them. To add or remove any, use [`Self::splice`].
    pub fn items_mut(self, vm: &mut Machine) -> &mut [Value] {
        &mut self.storage(vm).items
    }

    fn storage(self, vm: &mut Machine) -> &mut Storage {
        vm.content_mut(self.0).expect("it is a sequence")
    }

    pub fn len(self, vm: &Machine) -> usize {
        self.items(vm).len()
    }

    /// A new reference to an item, if there is one.
    pub fn item(self, vm: &mut Machine, index: usize) -> Option<Owned> {
        self.items(vm).get(index).copied().map(|item| vm.share(&item))
    }

    /// New references to all of them.
    pub fn shared(self, vm: &mut Machine) -> Vec<Owned> {
        (0..self.len(vm)).filter_map(|index| self.item(vm, index)).collect()
    }

    pub fn push(self, vm: &mut Machine, item: Owned) -> Outcome<()> {
        let items = &mut self.storage(vm).items;
        items.push(item.hand_over());
        let len = items.len();
        Self::afford(vm, len, 1)
    }

    /// Puts `items` in place of those in `range`, and returns these.
    pub fn splice(self, vm: &mut Machine, range: Range<usize>, items: Vec<Owned>) -> Outcome<Vec<Owned>> {
        let (len, added) = (self.len(vm), items.len());
        // Moving items along is quick enough to count a byte for each.
        vm.spend(if added == range.len() { 0 } else { len - range.end })?;
        Self::afford(vm, len - range.len() + added, added)?;
        Ok(self.storage(vm).items.splice(range, items.into_iter().map(Owned::hand_over)).map(Owned::adopt).collect())
    }
}

impl Owned {
    pub fn list(vm: &mut Machine, items: Vec<Self>) -> Outcome<Self> {
        Sequence::new(vm, items).map(|list| Self::adopt(Value::List(list)))
    }

    pub fn tuple(vm: &mut Machine, items: Vec<Self>) -> Outcome<Self> {
        Sequence::new(vm, items).map(|tuple| Self::adopt(Value::Tuple(tuple)))
    }
}
