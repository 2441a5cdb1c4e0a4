//! The iterators of dicts, their views and sets.

use super::table::{Entry, Scheme, Table};
use super::{dict, keyed, unordered};
use crate::Reason;
use crate::heap::{ExceptionClass, Machine, Outcome, error, refusal};
use crate::library::iteration::{iterator, recycled};
use crate::value::{Object, Owned, Type, Value};

/// What of each entry is wanted.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Part {
    Keys,
    Values,
    Items,
}

const fn three([keys, values, items]: [&'static str; 3]) -> [Type; 3] {
    [iterator(keys, next), iterator(values, next), iterator(items, next)]
}

static FORWARDS: [Type; 3] = three(["dict_keyiterator", "dict_valueiterator", "dict_itemiterator"]);
static BACKWARDS: [Type; 3] =
    three(["dict_reversekeyiterator", "dict_reversevalueiterator", "dict_reverseitemiterator"]);
static OLD: [Type; 3] = three(["dictionary-keyiterator", "dictionary-valueiterator", "dictionary-itemiterator"]);
static OF_SET: [Type; 2] = [iterator("set_iterator", next), iterator("setiterator", next)];

struct Reader {
    /// It lets go of this at the end.
    owner: Option<Owned>,
    /// The tuple in which it hands out items.
    pair: Owned,
    progress: Progress,
}

#[derive(Clone, Copy)]
struct Progress {
    part: Part,
    is_backwards: bool,
    /// The boundary between the positions that have been read and the rest.
    position: usize,
    given: usize,
    /// The table's, at the start. Once that has been seen to change, no length will do.
    len: Option<usize>,
    changes: u64,
}

impl Object for Reader {
    fn release(self: Box<Self>, vm: &mut Machine) {
        vm.release_all(self.owner);
        vm.release(self.pair);
    }
}

impl Part {
    pub fn of(self, vm: &mut Machine, entry: Entry) -> Outcome<Owned> {
        match self {
            Self::Keys => Ok(vm.share(&entry.key.value)),
            Self::Values => Ok(vm.share(&entry.value)),
            Self::Items => {
                let pair = vm.share_all(&[entry.key.value, entry.value]);
                Owned::tuple(vm, pair)
            }
        }
    }

    /// Of every entry, whether or not the order is CPython's.
    pub fn of_all(self, vm: &mut Machine, owner: &Value) -> Outcome<Vec<Owned>> {
        vm.gather(|vm, parts| keyed::each(vm, owner, &mut |vm, entry| self.of(vm, entry).map(|part| parts.push(part))))
    }
}

pub(super) fn start(vm: &mut Machine, owner: &Value, part: Part, is_backwards: bool) -> Outcome<Owned> {
    let table = owner.own::<Table>(vm);
    let class = match (owner.is_a(&dict::DICT), table.scheme == Scheme::Old) {
        (false, is_old) => &OF_SET[usize::from(is_old)],
        (true, true) => &OLD[part as usize],
        (true, false) if is_backwards => &BACKWARDS[part as usize],
        (true, false) => &FORWARDS[part as usize],
    };
    let position = if is_backwards { table.extent() } else { 0 };
    let progress = Progress { part, is_backwards, position, given: 0, len: Some(table.len()), changes: table.changes };
    let pair = if part == Part::Items { Owned::tuple(vm, vec![Owned::NONE, Owned::NONE])? } else { Owned::NONE };
    let owner = Some(vm.share(owner));
    vm.create(class, Reader { owner, pair, progress })
}

fn next(vm: &mut Machine, iterator: &Value) -> Outcome<Option<Owned>> {
    let reader = iterator.own::<Reader>(vm);
    let (Some(&owner), pair, mut progress) = (reader.owner.as_deref(), *reader.pair, reader.progress) else {
        return Ok(None);
    };
    let entry = progress.advance(vm, &owner);
    let reader = iterator.own_mut::<Reader>(vm);
    reader.progress = progress;
    match entry? {
        Some(entry) if progress.part == Part::Items => {
            let items = vm.share_all(&[entry.key.value, entry.value]);
            recycled(vm, &pair, items).map(Some)
        }
        Some(entry) => progress.part.of(vm, entry).map(Some),
        None => {
            let owner = reader.owner.take();
            vm.release_all(owner);
            Ok(None)
        }
    }
}

impl Progress {
    fn advance(&mut self, vm: &mut Machine, owner: &Value) -> Outcome<Option<Entry>> {
        let table = owner.own::<Table>(vm);
        if self.len != Some(table.len()) {
            self.len = None;
            let subject = if owner.is_a(&dict::DICT) { "dictionary" } else { "Set" };
            return Err(error(ExceptionClass::RuntimeError, &format!("{subject} changed size during iteration")));
        }
        unordered::check(vm, owner)?;
        // What comes after a swap of keys depends on where they all lie.
        let is_followed = table.is_order_real && table.is_size_real && !self.is_backwards;
        if table.changes != self.changes && !is_followed {
            return Err(refusal(Reason::Unordered, owner.class()));
        }
        let read = |position| table.at(position).map(|entry| (position, entry));
        let found = match self.is_backwards {
            true => (0..self.position).rev().find_map(read),
            false => (self.position..table.extent()).find_map(read),
        };
        let Some((position, entry)) = found else { return vm.spend(table.extent() / 8).map(|()| None) };
        if table.scheme == Scheme::Ordered && self.given == table.len() {
            return Err(error(ExceptionClass::RuntimeError, "dictionary keys changed during iteration"));
        }
        vm.spend(position.abs_diff(self.position))?;
        (self.position, self.given) = (position + usize::from(!self.is_backwards), self.given + 1);
        Ok(Some(entry))
    }
}
