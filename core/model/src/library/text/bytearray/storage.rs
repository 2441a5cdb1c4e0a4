//! A `bytearray`'s bytes, and how much room CPython has set aside for them.
//!
//! Models `PyByteArray_Resize` and `bytearray_setslice_linear` in `Objects/bytearrayobject.c`. Appending to an empty
//! one takes room for 2, 5, 8, 12 and then 19 bytes: a small step asks for an eighth more, and a leap for just enough.

use std::ops::Range;

use crate::target::Profile;
use crate::value::Object;

/// Of the `bytes` object that holds the content in later releases, with its terminator.
const BYTES_HEADER: usize = 33;

#[derive(Default)]
pub(crate) struct Storage {
    /// The content is what follows the first `dropped`.
    buffer: Vec<u8>,
    /// Deleting from the front moves nothing, but leaves this much room unused.
    dropped: usize,
    /// `ob_alloc`.
    room: usize,
}

impl Object for Storage {}

/// How much of the room the terminator takes.
fn terminator(profile: &Profile) -> usize {
    usize::from(!profile.strings.bytearray_wraps_bytes)
}

impl Storage {
    /// With no room to spare.
    pub fn exact(profile: &Profile, buffer: Vec<u8>) -> Self {
        let room = if buffer.is_empty() { 0 } else { buffer.len() + terminator(profile) };
        Self { buffer, dropped: 0, room }
    }

    pub fn bytes(&self) -> &[u8] {
        &self.buffer[self.dropped..]
    }

    pub fn bytes_mut(&mut self) -> &mut [u8] {
        &mut self.buffer[self.dropped..]
    }

    /// `__alloc__`.
    pub fn allocated(&self, profile: &Profile) -> usize {
        self.room + if profile.strings.bytearray_wraps_bytes && self.room > 0 { BYTES_HEADER } else { 0 }
    }

    /// New bytes are zero.
    pub fn resize(&mut self, profile: &Profile, len: usize) {
        if len != self.bytes().len() {
            self.make_room(profile, len);
            self.buffer.resize(self.dropped + len, 0);
        }
    }

    fn make_room(&mut self, profile: &Profile, len: usize) {
        let exact = len + terminator(profile);
        self.room = match exact + self.dropped <= self.room {
            _ if exact == 0 => 0,
            true if len >= self.room / 2 => return,
            false if len <= self.room + self.room / 8 => len + len / 8 + if len < 9 { 3 } else { 6 },
            _ => exact,
        };
        self.buffer.drain(..std::mem::take(&mut self.dropped));
    }

    /// Changes its length within the room that it has, however little of that is then used.
    pub fn resize_if_it_fits(&mut self, len: usize) {
        if self.dropped + len < self.room {
            self.buffer.resize(self.dropped + len, 0);
        }
    }

    pub fn drop_front(&mut self, count: usize) {
        self.dropped += count;
    }

    /// Puts `new` in place of `range`, and says how many bytes that has moved.
    pub fn splice(&mut self, profile: &Profile, range: Range<usize>, new: &[u8]) -> usize {
        let (old, is_same_size) = (self.bytes().len(), new.len() == range.len());
        let drops_front = range.start == 0 && new.len() < range.len() && profile.strings.bytearray_drops_front;
        if drops_front {
            self.drop_front(range.len() - new.len());
            self.bytes_mut()[..new.len()].copy_from_slice(new);
        } else {
            self.buffer.splice(self.dropped + range.start..self.dropped + range.end, new.iter().copied());
        }
        if !is_same_size {
            self.make_room(profile, self.bytes().len());
        }
        new.len() + if drops_front || is_same_size { 0 } else { old - range.end }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_queue_does_not_keep_what_has_left_it() {
        let (profile, mut queue) = (Profile::newest(), Storage::default());
        queue.splice(profile, 0..0, &[0; 100]);
        for round in 0..10_000_u32 {
            queue.splice(profile, 100..100, &[round as u8]);
            assert_eq!(queue.splice(profile, 0..1, &[]), 0);
        }
        assert_eq!(queue.bytes()[99], 9_999_u32 as u8);
        assert!(queue.buffer.len() < 200);
    }
}
