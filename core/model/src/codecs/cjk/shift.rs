//! What a CJK codec remembers from one character to the next. Models `MultibyteCodec_State`.

/// The last byte of the escape sequence that names a character set, with its top bit set if a code takes two bytes.
pub(super) type Mark = u8;
pub(super) const ASCII: Mark = b'B';

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Shift {
    /// The character set that ISO 2022 has in each of G0, G1 and G2.
    pub(super) sets: [Mark; 3],
    /// G1 is in use, or HZ is between `~{` and `~}`.
    pub(super) is_shifted: bool,
    /// Inside an escape sequence that is not ISO 2022's, such as a terminal's colour code.
    pub(super) is_passing: bool,
}

impl Default for Shift {
    fn default() -> Self {
        Self { sets: [ASCII; 3], is_shifted: false, is_passing: false }
    }
}

impl Shift {
    /// What `setstate(0)` leaves. Since no set is known, ISO 2022 names even ASCII before it writes any.
    pub const ZEROED: Self = Self { sets: [0; 3], is_shifted: false, is_passing: false };

    /// Back to ASCII. What is in G1 and G2 stays.
    pub fn reset(self) -> Self {
        Self { sets: [ASCII, self.sets[1], self.sets[2]], is_shifted: false, ..self }
    }
}
