//! References that objects outside the diagram hold to strings: a stream to what it has buffered.
//!
//! Models `pending_bytes` in `Modules/_io/textio.c`, which keeps an ASCII string itself in place of its bytes.

use crate::heap::{Addr, Machine};

/// A text stream passes on what it has once that is this many bytes.
const CHUNK_SIZE: usize = 8192;

/// What a stream has been given, and has not yet passed on.
#[derive(Default)]
pub(crate) struct Buffer {
    objects: Vec<Addr>,
    len: usize,
}

impl Buffer {
    pub fn hold(&mut self, vm: &mut Machine, object: Addr) {
        vm.incref(object);
        self.objects.push(object);
    }

    pub fn objects(&self) -> &[Addr] {
        &self.objects
    }

    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    pub fn flush(&mut self, vm: &mut Machine) {
        std::mem::take(self).objects.into_iter().rev().for_each(|object| vm.discard(object));
    }

    /// A write of `len` bytes to a text stream. `text` is the string, if it needed no encoding.
    pub fn write(&mut self, vm: &mut Machine, text: Option<Addr>, len: usize) {
        if vm.profile.flushes_before_overflow && self.len + len > CHUNK_SIZE {
            self.flush(vm);
        }
        self.len += len;
        if self.len >= CHUNK_SIZE {
            self.flush(vm);
        } else if let Some(text) = text {
            self.hold(vm, text);
        }
    }
}
