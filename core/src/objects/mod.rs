//! `str` and `bytes` objects, and the writers that build them.
//!
//! A handle such as [`Str`] is a bare pointer. As in C, copying one takes no reference: [`Machine::incref`] does.
//!
//! [`Machine::incref`]: crate::machine::Machine::incref

pub(crate) mod bytes;
pub(crate) mod bytes_writer;
pub(crate) mod format;
pub(crate) mod interning;
pub(crate) mod legacy;
mod references;
pub(crate) mod repr;
pub(crate) mod singletons;
pub(crate) mod sink;
pub(crate) mod string;
pub(crate) mod units;
pub(crate) mod writer;

pub(crate) use bytes::Bytes;
pub(crate) use string::Str;

use crate::memory::Addr;

/// The interpreter's tables of objects that anyone may be handed.
#[derive(Default)]
pub(crate) struct SharedObjects {
    singletons: Vec<(singletons::Singleton, Addr)>,
    /// Hashes and their strings. The table's own references are not counted, as in CPython.
    interned: Vec<(u64, Str)>,
}
