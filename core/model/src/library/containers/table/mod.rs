//! The hash table of a dict or a set, with each key in the slot that CPython gives it.
//!
//! Take `{8, 0, 3}`, added one by one to eight slots. 8 goes to slot 0. 0 wants that too, and jumps to slot 1. 3 goes to
//! slot 3. Read by slots, the set is `{8, 0, 3}`, though `{0, 8, 3}` is equal to it.
//!
//! Comparing keys can run the program's code, so that is left to [`super::keyed`].

mod probe;

use probe::Probe;

use super::hashing::Hash;
use crate::heap::Machine;
use crate::target::Profile;
use crate::value::{Object, Owned, Value};

pub(super) const FEWEST_SLOTS: usize = 8;
const NEVER_USED: u32 = u32::MAX;
const REMOVED: u32 = u32::MAX - 1;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Scheme {
    /// A dict or a set of Python 2.
    Old,
    Set {
        reuses_slots: bool,
    },
    /// A dict that is read in the order in which it was filled.
    Ordered,
}

#[derive(Clone, Copy)]
pub(super) struct Key {
    pub value: Value,
    pub hash: Hash,
}

/// A set's values are all `None`.
#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub key: Key,
    pub value: Value,
}

/// Where a search has come to.
pub(super) enum Place {
    Taken(usize),
    Vacant(usize),
}

#[derive(Clone)]
pub(super) struct Table {
    pub scheme: Scheme,
    /// Each points into `entries`.
    slots: Vec<u32>,
    /// It has a reference to each key and value.
    entries: Vec<Option<Entry>>,
    /// The holes in `entries`, if their order does not matter.
    holes: Vec<u32>,
    len: usize,
    /// Slots that are or have been in use, since the table was last rebuilt.
    fill: usize,
    /// Where `pop` starts to look. Python 2 keeps that in place of the first slot's hash.
    finger: i64,
    /// How many times a key has come, gone or moved.
    pub changes: u64,
    pub is_order_real: bool,
    pub is_size_real: bool,
    /// CPython may get the keys in another order, which matters once two of them want the same slot.
    pub doubts_collisions: bool,
    /// An ordered dict gets its table with its first key.
    pub is_allocated: bool,
    pub has_only_held_text: bool,
}

impl Object for Table {
    fn release(self: Box<Self>, vm: &mut Machine) {
        self.entries().flat_map(|entry| [entry.key.value, entry.value]).for_each(|held| vm.release(Owned::adopt(held)));
    }
}

impl Table {
    pub fn new(scheme: Scheme) -> Self {
        Self {
            scheme,
            slots: vec![NEVER_USED; FEWEST_SLOTS],
            entries: Vec::new(),
            holes: Vec::new(),
            len: 0,
            fill: 0,
            finger: 0,
            changes: 0,
            is_order_real: true,
            is_size_real: true,
            doubts_collisions: false,
            is_allocated: false,
            has_only_held_text: true,
        }
    }

    pub fn len(&self) -> usize {
        self.len
    }

    pub fn slots(&self) -> usize {
        self.slots.len()
    }

    /// How many slots still bear the mark of a removed key.
    pub fn removed(&self) -> usize {
        self.fill - self.len
    }

    pub fn has_known_order(&self) -> bool {
        self.is_order_real || self.len <= 1
    }

    /// How many positions there are to read.
    pub fn extent(&self) -> usize {
        if self.scheme == Scheme::Ordered { self.entries.len() } else { self.slots.len() }
    }

    pub fn at(&self, position: usize) -> Option<Entry> {
        let index = if self.scheme == Scheme::Ordered { position } else { *self.slots.get(position)? as usize };
        *self.entries.get(index)?
    }

    pub fn entries(&self) -> impl Iterator<Item = Entry> {
        (0..self.extent()).filter_map(|position| self.at(position))
    }

    pub fn in_slot(&self, slot: usize) -> Entry {
        self.entries[self.slots[slot] as usize].expect("the slot is taken")
    }

    pub fn replace_value(&mut self, slot: usize, value: Value) -> Value {
        let entry = self.in_slot(slot);
        self.entries[self.slots[slot] as usize] = Some(Entry { value, ..entry });
        entry.value
    }

    pub fn probe(&self, hash: Hash) -> Probe {
        Probe::new(self.scheme, self.slots.len(), hash.number)
    }

    /// Goes on to the next key with that hash, or else to the slot that a new key would get.
    pub fn scan(&self, probe: &mut Probe, hash: Hash) -> Place {
        loop {
            let slot = probe.next();
            match self.slots[slot] {
                NEVER_USED => return Place::Vacant(probe.reusable.unwrap_or(slot)),
                REMOVED => probe.pass_removed(slot),
                _ if self.in_slot(slot).key.hash.number == hash.number => return Place::Taken(slot),
                _ => {}
            }
        }
    }

    /// The first slot on the way for `hash` that holds `index`.
    fn slot_with(&self, hash: Hash, index: u32) -> usize {
        let mut probe = self.probe(hash);
        std::iter::repeat_with(|| probe.next()).find(|slot| self.slots[*slot] == index).unwrap_or_default()
    }

    /// Adds a key, and grows as CPython does.
    pub fn add(&mut self, profile: &Profile, mut slot: usize, entry: Entry) {
        if self.scheme == Scheme::Ordered && self.fill >= self.slots.len() * 2 / 3 {
            let wanted = self.len * 3;
            self.rebuild(if profile.containers.overshoots_dict_size { wanted | FEWEST_SLOTS } else { wanted });
            slot = self.slot_with(entry.key.hash, NEVER_USED);
        }
        let is_fresh = self.slots[slot] == NEVER_USED;
        self.place(slot, entry);
        if (is_fresh || self.scheme == Scheme::Old) && self.is_crowded_by(0) {
            self.tidy();
        }
    }

    /// Adds a key for which room has been made.
    pub fn place(&mut self, slot: usize, entry: Entry) {
        if self.scheme == Scheme::Ordered {
            // CPython rebuilds the table for the first key that is not text.
            let is_text = matches!(entry.key.value, Value::Str(_));
            self.is_size_real &= is_text || !self.has_only_held_text || self.fill == 0;
            self.has_only_held_text &= is_text;
        } else {
            let is_at_home = self.probe(entry.key.hash).next() == slot;
            self.is_order_real &= entry.key.hash.is_real && (is_at_home || !self.doubts_collisions);
            self.is_size_real &= self.is_order_real || self.removed() == 0;
        }
        if self.scheme == Scheme::Old && slot == 0 {
            self.finger = entry.key.hash.number;
        }
        self.fill += usize::from(self.scheme == Scheme::Ordered || self.slots[slot] == NEVER_USED);
        (self.len, self.changes, self.is_allocated) = (self.len + 1, self.changes + 1, true);
        self.slots[slot] = self.holes.pop().unwrap_or_else(|| {
            self.entries.push(None);
            self.entries.len() as u32 - 1
        });
        self.entries[self.slots[slot] as usize] = Some(entry);
    }

    pub fn take(&mut self, slot: usize) -> Entry {
        let (entry, index) = (self.in_slot(slot), std::mem::replace(&mut self.slots[slot], REMOVED));
        self.entries[index as usize] = None;
        self.holes.extend((self.scheme != Scheme::Ordered).then_some(index));
        (self.len, self.changes) = (self.len - 1, self.changes + 1);
        entry
    }

    /// What `set.pop` or `dict.popitem` takes, and how many slots it has passed.
    pub fn pop(&mut self) -> Option<(Entry, usize)> {
        if self.scheme == Scheme::Ordered {
            let last = self.entries.iter().rposition(Option::is_some)?;
            let entry = self.take(self.slot_with(self.entries[last]?.key.hash, last as u32));
            self.entries.truncate(last);
            return Some((entry, 0));
        }
        let slots = self.slots.len();
        let start = match self.scheme {
            Scheme::Old if self.at(0).is_some() || !(1..slots as i64).contains(&self.finger) => 0,
            _ => self.finger as usize % slots,
        };
        let (passed, slot) = (start..slots).chain(0..start).enumerate().find(|(_, slot)| self.at(*slot).is_some())?;
        self.finger = slot as i64 + 1;
        Some((self.take(slot), passed))
    }

    fn is_crowded_by(&self, more: usize) -> bool {
        match self.scheme {
            Scheme::Old => (self.fill + more) * 3 >= self.slots.len() * 2,
            Scheme::Set { .. } => (self.fill + more) * 5 >= (self.slots.len() - 1) * 3,
            Scheme::Ordered => false,
        }
    }

    /// Makes room at once for the keys of another table.
    pub fn reserve(&mut self, more: usize) {
        if self.is_crowded_by(more) {
            self.rebuild((self.len + more) * 2 + 1);
        }
    }

    /// Rebuilds the table at the size that suits its keys.
    pub fn tidy(&mut self) {
        self.rebuild(self.len * if self.len > 50_000 { 2 } else { 4 } + 1);
    }

    /// Moves the keys, in their order, to a table with at least so many slots.
    pub fn rebuild(&mut self, least: usize) {
        let slots = least.next_power_of_two().max(FEWEST_SLOTS);
        if slots == FEWEST_SLOTS && self.slots.len() == slots && self.removed() == 0 {
            return;
        }
        let entries: Vec<Entry> = self.entries().collect();
        self.empty(slots);
        for entry in entries {
            self.place(self.slot_with(entry.key.hash, NEVER_USED), entry);
        }
    }

    fn empty(&mut self, slots: usize) {
        (self.slots, self.entries, self.holes) = (vec![NEVER_USED; slots], Vec::new(), Vec::new());
        (self.len, self.fill, self.changes) = (0, 0, self.changes + 1);
        if self.scheme == Scheme::Old {
            self.finger = 0;
        }
    }

    /// Takes on the slots and keys of `other`, and returns its own.
    pub fn exchange(&mut self, mut other: Self) -> Self {
        other.changes = self.changes + 1;
        if matches!(self.scheme, Scheme::Set { .. }) {
            other.finger = self.finger;
            other.is_order_real &= self.is_order_real || self.finger == 0;
        }
        std::mem::replace(self, other)
    }
}
