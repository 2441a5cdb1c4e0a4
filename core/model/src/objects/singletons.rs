//! The empty and one-character objects that the whole interpreter shares.
//!
//! Models `get_latin1_char` and the tables behind it. Up to 3.10 CPython fills those tables on first use; here they
//! are always full, and an entry comes into view when the program first meets it.

use super::{Bytes, Str, bytes, interning, python2, string};
use crate::heap::layout::{self, object};
use crate::heap::{Addr, Machine, Region, Shape};
use crate::target::{Singletons, unicode};
use crate::trace::{Event, Function};

#[derive(PartialEq, Eq)]
enum Singleton {
    /// ASCII text that the interpreter or a module made long ago, after a word for its owner.
    Existing(&'static str, String),
    ExistingBytes(&'static str, Vec<u8>),
    Str(Option<u8>),
    Bytes(Option<u8>),
}

/// Those that have come into view.
#[derive(Default)]
struct Revealed(Vec<(Singleton, Addr)>);

pub fn empty_str(vm: &mut Machine) -> Str {
    Str(announce_empty(vm, Singleton::Str(None)))
}

pub fn empty_bytes(vm: &mut Machine) -> Bytes {
    Bytes(announce_empty(vm, Singleton::Bytes(None)))
}

fn announce_empty(vm: &mut Machine, which: Singleton) -> Addr {
    let object = share(vm, which);
    vm.step(Event::Empty { block: vm.id(object) });
    object
}

/// Two owners' strings are two objects, even if they are equal.
pub(super) fn existing(vm: &mut Machine, owner: &'static str, text: &str) -> Str {
    Str(share(vm, Singleton::Existing(owner, text.to_owned())))
}

pub fn existing_bytes(vm: &mut Machine, owner: &'static str, content: &[u8]) -> Bytes {
    Bytes(share(vm, Singleton::ExistingBytes(owner, content.to_vec())))
}

pub fn is_existing(vm: &Machine, object: Addr) -> bool {
    let mut known = vm.state::<Revealed>().0.iter().filter(|(_, other)| *other == object);
    Region::of(object) == Region::Shared
        && known.any(|(which, _)| matches!(which, Singleton::Existing(..) | Singleton::ExistingBytes(..)))
}

pub fn latin1_char(vm: &mut Machine, ch: u8) -> Str {
    vm.call(Function::Latin1Char, |vm| one_char(vm, ch))
}

pub fn one_char(vm: &mut Machine, ch: u8) -> Str {
    let object = share(vm, Singleton::Str(Some(ch)));
    vm.step(Event::OneChar { block: vm.id(object), ch: ch.into() });
    Str(object)
}

pub fn one_byte(vm: &mut Machine, byte: u8) -> Bytes {
    let object = share(vm, Singleton::Bytes(Some(byte)));
    vm.step(Event::OneByte { block: vm.id(object), byte });
    Bytes(object)
}

/// A new reference to a singleton.
fn share(vm: &mut Machine, which: Singleton) -> Addr {
    let known = vm.state::<Revealed>().0.iter().find(|(singleton, _)| *singleton == which).map(|(_, object)| *object);
    let object = known.unwrap_or_else(|| {
        let object = reveal(vm, &which);
        vm.state_mut::<Revealed>().0.push((which, object));
        object
    });
    vm.incref(object);
    object
}

fn reveal(vm: &mut Machine, which: &Singleton) -> Addr {
    let object = match which {
        Singleton::Existing(_, text) => return place_str(vm, text.as_bytes()).0,
        Singleton::Str(ch) if vm.profile.splits_text => python2::unicode::place(vm, *ch),
        Singleton::Str(ch) => reveal_str(vm, *ch),
        Singleton::ExistingBytes(_, content) => return place_bytes(vm, content),
        Singleton::Bytes(byte) => place_bytes(vm, byte.as_slice()),
    };
    let (Singletons::Counted(count) | Singletons::Immortal(count)) = vm.profile.singletons;
    vm.set(object, &object::REFCNT, count);
    if vm.profile.interns_bytes && vm.is_bytes(object) {
        interning::insert(vm, object);
    } else if matches!(which, Singleton::Str(None) | Singleton::Bytes(None)) {
        interning::hash(vm, object);
    }
    object
}

fn place_bytes(vm: &mut Machine, content: &[u8]) -> Addr {
    let object = Bytes(vm.place(Region::Shared, Shape::Bytes, bytes::size_for(vm, content.len())));
    object.init(vm, content.len());
    vm.write(object.data(vm), content);
    object.0
}

fn place_str(vm: &mut Machine, latin1: &[u8]) -> Str {
    let max_char = latin1.iter().copied().max().unwrap_or(0).into();
    let (shape, size) = string::shape_and_size(vm.profile, latin1.len(), max_char);
    let object = Str(vm.place(Region::Shared, shape, size));
    object.init(vm, latin1.len(), max_char);
    vm.write(object.data(vm), latin1);
    object
}

fn reveal_str(vm: &mut Machine, ch: Option<u8>) -> Addr {
    let (object, max_char) = (place_str(vm, ch.as_slice()), u32::from(ch.unwrap_or(0)));
    if let Singletons::Immortal(_) = vm.profile.singletons {
        vm.set(object.0, &layout::string::STATIC, 1);
        vm.set(object.0, &layout::string::INTERNED, interning::IMMORTAL_STATIC);
        interning::hash(vm, object.0);
        if max_char > string::MAX_ASCII {
            let (utf8, len) = unicode::utf8(max_char);
            let cache = vm.place(Region::Shared, Shape::Utf8Cache, len + 1);
            vm.write(cache, &utf8[..=len]);
            object.set_utf8(vm, cache, len);
        }
    } else if ch.is_none() {
        vm.set(object.0, &interning::flag(vm), interning::MORTAL);
    }
    object.0
}
