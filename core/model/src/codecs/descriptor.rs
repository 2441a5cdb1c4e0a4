//! What a codec must say of itself. Each codec's file implements this once, next to its loops and tables.

use super::cjk::Shift;
use super::decode_errors::Source;
use super::registry::Direction;
use super::wide::Order;
use super::{Errors, Family};
use crate::heap::{Machine, Outcome};
use crate::objects::{Bytes, Str};
use crate::target::Table;
use crate::trace::Reading;

pub(crate) trait Descriptor {
    fn encode_text(&self, vm: &mut Machine, text: Str, errors: Errors) -> Outcome<Bytes>;

    /// If it leaves bytes for the next chunk, it lowers `stream.consumed`.
    fn decode_bytes(&self, vm: &mut Machine, source: Source, errors: Errors, stream: &mut Stream) -> Outcome<Str>;

    fn family(&self) -> Family {
        Family::Other
    }

    /// How its input is drawn.
    fn reading(&self) -> Reading {
        Reading::Bytes
    }

    /// The tables that decoding needs, if they are loaded only when a byte calls for them.
    fn decoding_tables(&self) -> &'static [Table] {
        &[]
    }

    /// The text layer sends an ASCII string's own bytes for the codecs that it knows.
    fn passes_ascii(&self) -> bool {
        false
    }

    /// Whether it has no state, and a line of ASCII is itself.
    fn is_plain(&self, _: &Machine) -> Outcome<bool> {
        Ok(self.passes_ascii())
    }

    /// Whether `decode_bytes` suits Python 2 too, whose usual decoders are of another build.
    fn decodes_alike(&self) -> bool {
        false
    }

    /// Whether its module does this with Python code, whose frame a traceback keeps alive with its arguments.
    fn has_python_frame(&self, _: Direction) -> bool {
        false
    }
}

/// What a decoder knows beyond the bytes in hand. The default is for input that is all there.
#[derive(Clone, Debug, Default)]
pub(crate) struct Stream {
    pub(super) more_may_follow: bool,
    /// How many of the bytes the last call used.
    pub consumed: usize,
    /// As a BOM gave it.
    pub order: Option<Order>,
    pub(super) is_past_signature: bool,
    pub(super) shift: Shift,
    /// The call comes from an incremental decoder.
    pub(super) is_incremental: bool,
}

impl Stream {
    pub fn new(more_may_follow: bool) -> Self {
        Self { more_may_follow, ..Self::default() }
    }
}
