//! What a list or a tuple holds.

use std::ops::Range;

use super::{Object, Owned, Type, Value};
use crate::heap::{Machine, ObjectId, Outcome, refusal};
use crate::{Reason, limits};

/// CPython keeps no more values than this on its stack for one display.
pub(crate) const LONGEST_WHOLE_DISPLAY: usize = 30;

pub(crate) const POINTER: usize = 8;
const LIST_HEADER: usize = 40;

static STORAGE: Type = Type::plain("sequence");

/// A list or tuple, by its place in the arena.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Sequence(pub ObjectId);

#[derive(Default)]
struct Storage {
    /// It has a reference to each.
    items: Vec<Value>,
    header: usize,
    /// How many items CPython has room for, if the model has followed that.
    room: Option<usize>,
    /// The items have come from a set whose order is unknown.
    is_shuffled: bool,
}

impl Object for Storage {
    fn release(self: Box<Self>, vm: &mut Machine) {
        vm.release_all(self.items.into_iter().map(Owned::adopt));
    }
}

impl Sequence {
    fn new(vm: &mut Machine, items: Vec<Owned>, header: usize, room: Option<usize>) -> Outcome<Self> {
        let items: Vec<_> = items.into_iter().map(Owned::hand_over).collect();
        Self::afford(vm, items.len(), items.len())?;
        let sequence = Self(vm.insert(&STORAGE, Box::new(Storage { items, header, ..Storage::default() }))?);
        sequence.set_room(vm, room);
        Ok(sequence)
    }

    fn bare(vm: &mut Machine) -> Outcome<Self> {
        Self::new(vm, Vec::new(), LIST_HEADER, Some(0))
    }

    /// What `sys.getsizeof` says of it. If its room is unknown, that is at least this.
    pub fn size(self, vm: &Machine) -> usize {
        let storage = self.stored(vm);
        vm.profile.containers.collector_header + storage.header + storage.room.unwrap_or(storage.items.len()) * POINTER
    }

    /// Refuses a container of `len` items, and charges for writing `written` of them.
    pub fn afford(vm: &mut Machine, len: usize, written: usize) -> Outcome<()> {
        if len > limits::ITEMS { Err(refusal(Reason::ItemLimit, "")) } else { vm.spend(written * size_of::<u64>()) }
    }

    /// Borrowed, so whatever runs the program's own code while it uses one must share it first.
    pub fn items(self, vm: &Machine) -> &[Value] {
        let storage = self.stored(vm);
        vm.has_read_disorder.update(|has| has || storage.is_shuffled);
        &storage.items
    }

    fn stored(self, vm: &Machine) -> &Storage {
        vm.content(self.0).expect("it is a sequence")
    }

    pub fn is_shuffled(self, vm: &Machine) -> bool {
        self.stored(vm).is_shuffled
    }

    /// While it is, reading or moving any item ends the run in a refusal.
    pub fn set_shuffled(self, vm: &mut Machine, is_shuffled: bool) {
        self.storage(vm).is_shuffled = is_shuffled;
    }

    /// New references to the items, for work that does not depend on their order.
    pub fn in_any_order(self, vm: &mut Machine) -> Outcome<Vec<Owned>> {
        let items = self.stored(vm).items.clone();
        Self::afford(vm, 0, items.len()).map(|()| vm.share_all(&items))
    }

    /// For rearranging them. To add or remove any, use [`Self::splice`].
    pub fn items_mut(self, vm: &mut Machine) -> &mut [Value] {
        self.items(vm);
        &mut self.storage(vm).items
    }

    fn storage(self, vm: &mut Machine) -> &mut Storage {
        vm.content_mut(self.0).expect("it is a sequence")
    }

    pub fn len(self, vm: &Machine) -> usize {
        self.stored(vm).items.len()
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
        self.make_room(vm, len - 1, len);
        Self::afford(vm, len, 1)
    }

    /// Adds items whose number CPython knows beforehand.
    pub fn extend(self, vm: &mut Machine, items: Vec<Owned>) -> Outcome<()> {
        let (before, len) = (self.len(vm), self.len(vm) + items.len());
        Self::afford(vm, len, items.len())?;
        let has_had_items = self.stored(vm).items.capacity() > 0;
        self.storage(vm).items.extend(items.into_iter().map(Owned::hand_over));
        match self.room(vm) {
            // Whether it still has a buffer depends on how it was emptied.
            Some(0) if vm.profile.containers.presizes_extension && has_had_items => self.set_room(vm, None),
            Some(0) if vm.profile.containers.presizes_extension => self.set_room(vm, Some(len.next_multiple_of(2))),
            _ => self.make_room(vm, before, len),
        }
        Ok(())
    }

    /// Puts `items` in place of those in `range`, and returns these.
    pub fn splice(self, vm: &mut Machine, range: Range<usize>, items: Vec<Owned>) -> Outcome<Vec<Owned>> {
        let (len, added) = (self.items(vm).len(), items.len());
        // Moving items along is quick enough to count a byte for each.
        vm.spend(if added == range.len() { 0 } else { len - range.end })?;
        Self::afford(vm, len - range.len() + added, added)?;
        let old =
            self.storage(vm).items.splice(range, items.into_iter().map(Owned::hand_over)).map(Owned::adopt).collect();
        self.make_room(vm, len, self.len(vm));
        Ok(old)
    }

    /// Takes the items out while `work` runs. If the list has been added to meanwhile, also returns what it then held.
    pub fn lend<T>(
        self,
        vm: &mut Machine,
        work: impl FnOnce(&mut Machine, &mut Vec<Value>) -> T,
    ) -> (T, Option<Vec<Owned>>) {
        let mut own = std::mem::take(self.storage(vm));
        let outcome = work(vm, &mut own.items);
        let intruders = std::mem::replace(self.storage(vm), own).items;
        vm.weigh(self.0, self.size(vm));
        (outcome, (intruders.capacity() > 0).then(|| intruders.into_iter().map(Owned::adopt).collect()))
    }

    pub fn room(self, vm: &Machine) -> Option<usize> {
        self.stored(vm).room
    }

    pub fn set_room(self, vm: &mut Machine, room: Option<usize>) {
        self.storage(vm).room = room;
        vm.weigh(self.0, self.size(vm));
    }

    /// Models `list_resize`, which adds about an eighth so that appending takes linear time.
    fn make_room(self, vm: &mut Machine, before: usize, len: usize) {
        let rules = &vm.profile.containers;
        let generous = (len + len / 8 + 6) & !3;
        let room = match self.room(vm) {
            _ if len == 0 && before > 0 => Some(0),
            Some(room) if len == before || (room / 2..=room).contains(&len) => Some(room),
            Some(room) if len < room && !rules.shrinks_list_at_half => None,
            Some(_) if !rules.rounds_list_room => Some(len + len / 8 + if len < 9 { 3 } else { 6 }),
            Some(_) if len.saturating_sub(before) > generous - len => Some(len.next_multiple_of(4)),
            Some(_) => Some(generous),
            None => None,
        };
        self.set_room(vm, room);
    }
}

impl Owned {
    pub fn list(vm: &mut Machine, items: Vec<Self>) -> Outcome<Self> {
        Sequence::new(vm, items, LIST_HEADER, None).map(|list| Self::adopt(Value::List(list)))
    }

    /// A list for which CPython makes just enough room.
    pub fn snug_list(vm: &mut Machine, items: Vec<Self>) -> Outcome<Self> {
        let room = Some(items.len());
        Sequence::new(vm, items, LIST_HEADER, room).map(|list| Self::adopt(Value::List(list)))
    }

    pub fn list_display(vm: &mut Machine, items: Vec<Self>) -> Outcome<Self> {
        let is_appended = items.len() > LONGEST_WHOLE_DISPLAY && vm.profile.containers.appends_long_displays;
        if is_appended { Self::appended_list(vm, items) } else { Self::snug_list(vm, items) }
    }

    /// The list of a display whose items the compiler has made a tuple of.
    pub fn constant_list(vm: &mut Machine, items: Vec<Self>) -> Outcome<Self> {
        if items.len() > LONGEST_WHOLE_DISPLAY && vm.profile.containers.appends_long_constants {
            return Self::appended_list(vm, items);
        }
        let list = Sequence::bare(vm)?;
        list.extend(vm, items).map(|()| Self::adopt(Value::List(list)))
    }

    fn appended_list(vm: &mut Machine, items: Vec<Self>) -> Outcome<Self> {
        let list = Sequence::bare(vm)?;
        items.into_iter().try_for_each(|item| list.push(vm, item)).map(|()| Self::adopt(Value::List(list)))
    }

    /// One of the compiler's, which the totals leave out as they do its code.
    pub fn constant_tuple(vm: &mut Machine, items: Vec<Self>) -> Outcome<Self> {
        Self::tuple(vm, items).inspect(|tuple| tuple.id().into_iter().for_each(|id| vm.weigh(id, 0)))
    }

    pub fn tuple(vm: &mut Machine, items: Vec<Self>) -> Outcome<Self> {
        let room = Some(items.len());
        Sequence::new(vm, items, vm.profile.containers.tuple_header, room).map(|tuple| Self::adopt(Value::Tuple(tuple)))
    }
}
