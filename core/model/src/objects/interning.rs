//! Hashes, and the table that makes equal name-like constants one object.
//!
//! Python 3's hashes change with every start of the interpreter, so any function will do for them. The table starts
//! empty. The strings that CPython's already holds are in a generated table, which only `sys` consults.

use super::interned_table::InternedTable;
use super::{Bytes, Str, singletons};
use crate::heap::layout::{Field, bytes, object, string, unicode};
use crate::heap::{Addr, Machine, Shape};
use crate::target::Singletons;
use crate::trace::Event;
use crate::trace::choices::InternCause;

/// The owner of the interpreter's own interned strings, for [`singletons::existing`].
pub const TABLE: &str = "interned";
pub(super) const MORTAL: u64 = 1;
pub(super) const IMMORTAL_STATIC: u64 = 3;

fn contents(vm: &Machine, object: Addr) -> &[u8] {
    if vm.memory.block(object).shape == Shape::Bytes { Bytes(object).read(vm) } else { Str(object).raw(vm) }
}

/// Stores and returns the hash of a `str` or `bytes`.
pub fn hash(vm: &mut Machine, object: Addr) -> u64 {
    let mix =
        |hash: u64, byte: &u8| (hash ^ u64::from(*byte) ^ 0x9E37).wrapping_mul(0x9E37_79B9_7F4A_7C15).rotate_left(29);
    let hash = match vm.profile.containers.randomizes_string_hashes {
        true => contents(vm, object).iter().fold(0, mix),
        false => unsalted(vm.units(object)),
    };
    vm.set(object, &hash_field(vm, object), hash);
    stored_hash(vm, object)
}

fn hash_field(vm: &Machine, object: Addr) -> Field {
    if vm.memory.block(object).shape == Shape::Unicode { unicode::hash(vm.profile) } else { bytes::hash(vm.profile) }
}

/// What its header has, which is `NO_HASH` until one is worked out.
pub fn stored_hash(vm: &Machine, object: Addr) -> u64 {
    let stored = vm.get(object, &hash_field(vm, object));
    if vm.profile.has_short_int { stored as i32 as u64 } else { stored }
}

/// Python 2's hash, which is the same for both of its string types.
fn unsalted(units: impl Iterator<Item = u32>) -> u64 {
    let mut units = units.map(u64::from).peekable();
    let start = units.peek().map_or(0, |first| first << 7);
    let (hash, len) = units.fold((start, 0), |(hash, len), unit| (hash.wrapping_mul(1_000_003) ^ unit, len + 1));
    (hash ^ len).min(object::NO_HASH - 1)
}

/// Whether two objects hold the same value. Equal strings always have the same shape.
pub fn equal(vm: &Machine, left: Addr, right: Addr) -> bool {
    vm.memory.block(left).shape == vm.memory.block(right).shape && contents(vm, left) == contents(vm, right)
}

/// The first character that keeps a constant from being interned.
pub fn unlike_a_name(vm: &Machine, text: Addr) -> Option<u32> {
    vm.units(text).find(|ch| !u8::try_from(*ch).is_ok_and(|byte| byte.is_ascii_alphanumeric() || byte == b'_'))
}

pub fn is_interned(vm: &Machine, text: Addr) -> bool {
    vm.is_native(text) && vm.get(text, &flag(vm)) != 0
}

/// The field that says whether a native string is interned.
pub(super) fn flag(vm: &Machine) -> Field {
    if vm.profile.str_is_bytes { bytes::state(vm.profile) } else { string::INTERNED }
}

/// The interned string equal to a hashed `text`, if there is one yet. Takes no reference.
pub fn find(vm: &mut Machine, text: Addr) -> Option<Addr> {
    if is_interned(vm, text) {
        return Some(text);
    } else if let (Singletons::Immortal(_), &[ch]) = (vm.profile.singletons, contents(vm, text)) {
        return Some(vm.unseen(|vm| singletons::one_char(vm, ch)).0);
    } else if vm.profile.interns_bytes && contents(vm, text).len() <= 1 {
        let short = contents(vm, text).to_vec();
        let singleton = vm.unseen(|vm| Bytes::from_slice(vm, &short)).ok()?.0;
        vm.decref(singleton);
        return Some(singleton);
    }
    let copies = vm.profile.interned_copies;
    if let Some(at) = copies.bytes().position(|ch| contents(vm, text) == [ch]) {
        let copy = singletons::existing(vm, TABLE, &copies[at..=at]).0;
        vm.decref(copy);
        if !is_interned(vm, copy) {
            insert(vm, copy);
        }
    }
    vm.state::<InternedTable>().with_hash(stored_hash(vm, text)).find(|other| equal(vm, *other, text))
}

pub(super) fn remove(vm: &mut Machine, text: Addr) {
    let hash = stored_hash(vm, text);
    vm.state_mut::<InternedTable>().remove(hash, text);
}

pub fn insert(vm: &mut Machine, text: Addr) {
    let hash = hash(vm, text);
    vm.state_mut::<InternedTable>().insert(hash, text);
    vm.set(text, &flag(vm), MORTAL);
}

/// The interned string equal to a hashed `text`: an earlier one, or `text` itself from now on. Takes no reference.
pub fn intern(vm: &mut Machine, text: Addr, cause: InternCause) -> Addr {
    find(vm, text).unwrap_or_else(|| {
        insert(vm, text);
        vm.step(Event::Intern { block: vm.id(text), cause });
        text
    })
}
