//! Reference counts, and what happens when one reaches zero.
//!
//! Models `Py_INCREF`, `Py_DECREF`, `unicode_dealloc` and `object_dealloc`.

use super::{Str, interning, python2, wide_chars};
use crate::heap::layout::{object, string, unicode};
use crate::heap::{Addr, BlockId, Exception, ExceptionClass, Machine, Outcome, Shape, Stop, error};
use crate::target::Singletons;
use crate::trace::{Event, Function};

/// Objects to which the interpreter may have references that the model does not count, in order.
#[derive(Default)]
struct Uncounted(Vec<BlockId>);

/// Objects that may be the same as an equal one in CPython, or may not.
#[derive(Default)]
struct Doubted(std::collections::BTreeSet<BlockId>);

impl Machine {
    pub fn is_immortal(&self, object: Addr) -> bool {
        self.profile.singletons == Singletons::Immortal(self.get(object, &object::REFCNT))
    }

    /// Whether the caller's reference is the only one.
    pub fn is_unshared(&self, object: Addr) -> bool {
        self.get(object, &object::REFCNT) == 1
    }

    pub fn incref(&mut self, object: Addr) {
        if !self.is_immortal(object) {
            self.set(object, &object::REFCNT, self.get(object, &object::REFCNT) + 1);
        }
    }

    pub fn decref(&mut self, object: Addr) {
        if self.is_immortal(object) {
            return;
        }
        let left = self.get(object, &object::REFCNT) - 1;
        self.set(object, &object::REFCNT, left);
        if left == 0 {
            self.dealloc(object);
        }
    }

    /// Drops a reference to one of a C function's own temporaries, which Story need not mention.
    pub fn discard(&mut self, object: Addr) {
        self.quietly(|vm| vm.decref(object));
    }

    /// If `outcome` is an exception, that keeps `object` alive: as an attribute, or in a frame of its traceback.
    pub fn keep_if_raised<T>(&mut self, object: Addr, mut outcome: Outcome<T>) -> Outcome<T> {
        if let Err(stop) = &mut outcome
            && let Stop::Raised(exception) = &mut **stop
        {
            self.incref(object);
            exception.holds.push(object);
        }
        outcome
    }

    /// Swaps an exception for a `SyntaxError` with its message behind `prefix`.
    pub fn as_syntax_error(&mut self, stop: Box<Stop>, prefix: &str) -> Box<Stop> {
        let Stop::Raised(Exception { message, holds, .. }) = &*stop else { return stop };
        holds.iter().for_each(|object| self.discard(*object));
        error(ExceptionClass::SyntaxError, &[prefix, message].concat())
    }

    /// Notes that the interpreter may have references to `object` that the model does not count.
    pub fn lose_count_of(&mut self, object: Addr) {
        let id = self.id(object);
        let Uncounted(ids) = self.state_mut();
        if let Err(index) = ids.binary_search(&id) {
            ids.insert(index, id);
        }
    }

    /// Notes that CPython may have given another object with the same content, by a way that is not modelled.
    pub fn doubt(&mut self, object: Addr) {
        let id = self.id(object);
        self.state_mut::<Doubted>().0.insert(id);
        self.lose_count_of(object);
    }

    /// Whether a result of one character is the shared one differs with each function and release.
    pub fn doubt_if_single(&mut self, object: Addr) {
        if self.as_input(object).len == 1 {
            self.doubt(object);
        }
    }

    pub fn is_doubted(&self, object: Addr) -> bool {
        self.state::<Doubted>().0.contains(&self.id(object))
    }

    pub fn has_lost_count_of(&self, object: Addr) -> bool {
        self.state::<Uncounted>().0.binary_search(&self.id(object)).is_ok()
    }

    fn dealloc(&mut self, object: Addr) {
        let shape = self.memory.block(object).shape;
        if shape == Shape::Unicode {
            return python2::unicode::dealloc(self, Str(object));
        }
        let function = if shape == Shape::Bytes { Function::ObjectDealloc } else { Function::UnicodeDealloc };
        self.call(function, |vm| {
            if interning::is_interned(vm, object) {
                interning::remove(vm, object);
            }
            for block in wide_chars::kept(vm, object).into_iter().chain(vm.side_buffer(object)).chain([object]) {
                let event = Event::Free { block: vm.id(block), size: vm.size_of(block) };
                vm.free(block);
                vm.step(event);
            }
        });
    }

    /// The second block that a string may own: its UTF-8 cache, or the characters of an older layout.
    pub fn side_buffer(&self, object: Addr) -> Option<Addr> {
        match self.memory.block(object).shape {
            Shape::Str { ascii: false, .. } => self.pointer(object, &string::utf8(self.profile)),
            Shape::LegacyStr => self.pointer(object, &string::WSTR),
            Shape::Unicode => self.pointer(object, &unicode::BUFFER),
            _ => None,
        }
    }

    /// Fills in the fields that every new object has.
    pub(super) fn init_object(&mut self, object: Addr, type_address: u64) {
        self.set(object, &object::REFCNT, 1);
        self.set(object, &object::TYPE, type_address);
        self.set(object, &object::HASH, object::NO_HASH);
    }
}
