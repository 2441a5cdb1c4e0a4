//! What a C function's own variables are worked out from.

use super::Frame;
use crate::Finding;

impl Frame<'_> {
    /// Those that the step has: how far the input has been read, the character in hand, and the slots written.
    pub fn local_values(&self) -> Vec<(&'static str, String)> {
        let Some(input) = &self.step().input else { return Vec::new() };
        let mut values = vec![("read", input.cursor.to_string())];
        if let Finding::Decoded(ch) | Finding::Encoded(ch) = input.finding {
            values.push(("ch", format!("0x{ch:X}")));
        }
        let written = self.transfers().next_back().and_then(|transfer| {
            let life = self.playback.history.by_id(transfer.to.0)?;
            let slots = self.trace().build.layout_of(life.shape, life.extent(self.index).size).slots?;
            Some(transfer.to.1.end.checked_sub(slots.offset)? / slots.width)
        });
        values.extend(written.map(|count| ("written", count.to_string())));
        values
    }
}
