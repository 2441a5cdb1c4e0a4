//! An encoder that takes its text in parts, and remembers between them: a BOM, a shift state, or text that must wait.
//!
//! Models the `IncrementalEncoder` classes in `Lib/encodings`, and `MultibyteIncrementalEncoder`.

use super::cjk::{Cjk, Shift};
use super::mapping::Reach;
use super::{Codec, Errors, idna};
use crate::heap::{Machine, Outcome};
use crate::objects::{Bytes, Str};
use crate::target::Profile;

#[derive(Clone)]
pub(crate) struct StreamEncoder {
    pub codec: Codec,
    /// So no BOM is due.
    has_begun: bool,
    shift: Shift,
    pending: Vec<u32>,
}

impl StreamEncoder {
    pub fn new(codec: Codec) -> Self {
        Self { codec, has_begun: false, shift: Shift::default(), pending: Vec::new() }
    }

    /// One for a file that is at `position`.
    pub fn at(profile: &Profile, codec: Codec, position: usize) -> Self {
        let shift = if position > 0 && profile.sets_cjk_state { Shift::ZEROED } else { Shift::default() };
        Self { has_begun: position > 0, shift, ..Self::new(codec) }
    }

    /// The codec for the next part.
    pub fn next_codec(&self) -> Codec {
        if self.has_begun { self.codec.unsigned() } else { self.codec }
    }

    /// Whether the text that it has had still bears on what it will write.
    pub fn is_midway(&self) -> bool {
        !self.pending.is_empty() || self.shift != self.shift.reset()
    }

    pub fn reset(&mut self) {
        *self = Self { shift: self.shift.reset(), ..Self::new(self.codec) };
    }

    /// `getstate`, unless that has text in it.
    pub fn state(&self, profile: &Profile) -> Option<i64> {
        self.pending.is_empty().then(|| match self.codec {
            // Its lowest byte is the length of what is pending.
            Codec::Cjk(codec) if profile.sets_cjk_state => {
                codec.state_bytes(self.shift).iter().rev().fold(0, |number, byte| (number + i64::from(*byte)) << 8)
            }
            _ if self.next_codec() == self.codec.unsigned() => 0,
            Codec::Utf8Sig => 1,
            _ => 2,
        })
    }

    /// `setstate`. `None` for a number that `getstate` could not have given.
    pub fn with_state(&self, profile: &Profile, state: i64) -> Option<Self> {
        let fresh = Self::new(self.codec);
        match (self.codec, state.to_le_bytes()) {
            (Codec::Cjk(codec), [0, bytes @ .., 0, 0]) if profile.sets_cjk_state => {
                codec.state_of(bytes).map(|shift| Self { shift, ..fresh })
            }
            (Codec::Cjk(_), _) => None,
            _ if state == 0 => Some(Self { has_begun: true, ..fresh }),
            _ => (fresh.state(profile) == Some(state)).then_some(fresh),
        }
    }

    pub fn encode(&mut self, vm: &mut Machine, text: Str, errors: Errors, is_final: bool) -> Outcome<Bytes> {
        let remembers = |codec: Cjk| codec.is_stateful() || !matches!(codec.entry().reach, Reach::Slot);
        match self.next_codec() {
            Codec::Cjk(codec) if remembers(codec) => self.after_pending(vm, text, |vm, text, shift| {
                let (bytes, held) = codec.encode_part(vm, text, errors, shift, is_final)?;
                Ok((bytes, held.into_iter().collect()))
            }),
            Codec::Idna => self.after_pending(vm, text, |vm, text, _| idna::encode_part(vm, text, errors, is_final)),
            codec => {
                let bytes = codec.encode_in_module(vm, text, errors);
                self.has_begun |= bytes.is_ok() || codec == Codec::Utf8Sig;
                bytes
            }
        }
    }

    /// Gives `encode` what was left last time and then `text`, and keeps what it leaves.
    fn after_pending(
        &mut self,
        vm: &mut Machine,
        text: Str,
        encode: impl FnOnce(&mut Machine, Str, &mut Shift) -> Outcome<(Bytes, Vec<u32>)>,
    ) -> Outcome<Bytes> {
        let whole = if self.pending.is_empty() {
            vm.incref(text.0);
            text
        } else {
            let chars: Vec<u32> = self.pending.iter().copied().chain(text.chars(vm)).collect();
            vm.silently(|vm| Str::from_chars(vm, &chars))?
        };
        let encoded = encode(vm, whole, &mut self.shift);
        vm.discard(whole.0);
        let bytes;
        (bytes, self.pending) = encoded?;
        Ok(bytes)
    }
}
