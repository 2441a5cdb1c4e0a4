//! Where the live bytes are. It is kept up with every change, so it is exact even where steps are folded.

use super::layout::{bytes, string};
use super::memory::Block;
use super::{Region, Shape};
use crate::target::Profile;
use crate::trace::Live;

/// The bytes of a block that are its header, and those that end its text.
fn overhead(profile: &Profile, shape: Shape, size: usize) -> (usize, usize) {
    match shape {
        Shape::Str { ascii, kind } => (string::header(profile, ascii), kind.into()),
        Shape::Bytes => (bytes::header(profile), 1),
        Shape::UnicodeBuffer | Shape::WideChars => (0, profile.wide_unit),
        Shape::Utf8Cache | Shape::ByteBuffer | Shape::CString | Shape::SourceText => (0, 1),
        Shape::LegacyStr | Shape::Unicode | Shape::UnicodeWriter | Shape::BytesWriter => (size, 0),
        _ => (0, 0),
    }
}

/// Applies `change`, which adds or subtracts, to each sum and the block's share of it.
pub(super) fn count(live: &mut Live, profile: &Profile, block: &Block, change: fn(u64, u64) -> u64) {
    if block.id.region != Region::Heap {
        return;
    }
    let size = block.bytes.len();
    let (header, terminator) = overhead(profile, block.shape, size);
    let shares = [
        (&mut live.headers, header),
        (&mut live.text, size.saturating_sub(header + terminator)),
        (&mut live.terminators, terminator),
        (&mut live.rounding, block.given.map_or(0, |given| given - size)),
    ];
    shares.into_iter().for_each(|(sum, share)| *sum = change(*sum, share as u64));
}
