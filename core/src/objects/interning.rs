//! Hashes, and the table that makes equal name-like constants one object.
//!
//! Real hashes change with every start of the interpreter, so any hash function will do here. The table starts
//! empty, whereas CPython's already holds its own identifiers.

use super::{Bytes, Str};
use crate::machine::Machine;
use crate::memory::layout::{object, string};
use crate::memory::{Addr, Shape};
use crate::trace::Event;

pub(super) const MORTAL: u64 = 1;
pub(super) const IMMORTAL_STATIC: u64 = 3;

fn contents(vm: &Machine, object: Addr) -> &[u8] {
    if vm.memory.block(object).shape == Shape::Bytes { Bytes(object).read(vm) } else { Str(object).raw(vm) }
}

/// Stores and returns the hash of a `str` or `bytes`.
pub fn hash(vm: &mut Machine, object: Addr) -> u64 {
    let mix =
        |hash: u64, byte: &u8| (hash ^ u64::from(*byte) ^ 0x9E37).wrapping_mul(0x9E37_79B9_7F4A_7C15).rotate_left(29);
    let hash = contents(vm, object).iter().fold(0, mix);
    vm.set(object, &object::HASH, hash);
    hash
}

/// Whether two objects hold the same value. Equal strings always have the same shape.
pub fn equal(vm: &Machine, left: Addr, right: Addr) -> bool {
    vm.memory.block(left).shape == vm.memory.block(right).shape && contents(vm, left) == contents(vm, right)
}

pub fn looks_like_a_name(vm: &Machine, text: Str) -> bool {
    text.is_ascii(vm) && text.raw(vm).iter().all(|byte| byte.is_ascii_alphanumeric() || *byte == b'_')
}

/// The interned string equal to a hashed `text`: an earlier one, or `text` itself from now on. Takes no reference.
pub fn intern(vm: &mut Machine, text: Str, cause: &'static str) -> Str {
    if vm.get(text.0, &string::INTERNED) != 0 {
        return text;
    }
    let hash = vm.get(text.0, &object::HASH);
    let twin = vm.shared.interned.iter().find(|(other_hash, other)| *other_hash == hash && equal(vm, other.0, text.0));
    if let Some(&(_, twin)) = twin {
        return twin;
    }
    vm.shared.interned.push((hash, text));
    vm.set(text.0, &string::INTERNED, MORTAL);
    vm.step(Event::Intern { block: vm.id(text.0), cause });
    text
}
