//! `str` and `bytes` objects, and the writers that build them.
//!
//! A handle such as [`Str`] is a bare pointer. As in C, copying one takes no reference: [`Machine::incref`] does.
//!
//! [`Machine::incref`]: crate::heap::Machine::incref

pub(crate) mod byte_buffer;
pub(crate) mod bytes;
pub(crate) mod bytes_writer;
pub(crate) mod concat;
mod find_char;
pub(crate) mod holdings;
mod interned_table;
pub(crate) mod interning;
pub(crate) mod legacy;
pub(crate) mod lining_up;
pub(crate) mod native;
pub(crate) mod normalizing;
pub(crate) mod numerals;
mod opening;
pub(crate) mod python2;
pub(crate) mod recasing;
mod references;
pub(crate) mod remaking;
pub(crate) mod repr;
pub(crate) mod scratch;
pub(crate) mod singletons;
pub(crate) mod sink;
pub(crate) mod string;
pub(crate) mod string_io;
pub(crate) mod strip;
pub(crate) mod substring;
pub(crate) mod units;
pub(crate) mod wide_chars;
pub(crate) mod writer;

pub(crate) use bytes::Bytes;
pub(crate) use string::Str;

use crate::heap::{Addr, Machine, little_endian};
use crate::trace::Input;

impl Machine {
    /// The contents of a `str` or a `bytes`.
    pub fn as_input(&self, object: Addr) -> Input {
        if self.is_bytes(object) { Bytes(object).as_input(self) } else { Str(object).as_input(self) }
    }

    pub fn unit_at(&self, input: &Input, index: usize) -> u32 {
        let width = input.reading.unit();
        little_endian(self.memory.read(input.start + index * width, width)) as u32
    }
}
