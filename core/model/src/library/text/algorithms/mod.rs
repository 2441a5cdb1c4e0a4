//! What the methods work out, once for every type of string. Nothing here makes an object or knows a release.

pub mod hex;
pub mod layout;
pub mod search;
pub mod split;

use std::ops::Range;

/// Code points or bytes, read where they lie.
#[derive(Clone, Copy)]
pub struct Units<'a> {
    raw: &'a [u8],
    /// Of one unit, in bytes.
    width: usize,
}

impl<'a> Units<'a> {
    pub fn new(raw: &'a [u8], width: usize) -> Self {
        Self { raw, width }
    }

    pub fn len(self) -> usize {
        self.raw.len() / self.width
    }

    pub fn is_empty(self) -> bool {
        self.raw.is_empty()
    }

    pub fn at(self, index: usize) -> u32 {
        let (raw, at) = (self.raw, index * self.width);
        match self.width {
            1 => raw[at].into(),
            2 => u16::from_le_bytes([raw[at], raw[at + 1]]).into(),
            _ => u32::from_le_bytes([raw[at], raw[at + 1], raw[at + 2], raw[at + 3]]),
        }
    }

    pub fn part(self, part: Range<usize>) -> Self {
        Self { raw: &self.raw[part.start * self.width..part.end * self.width], ..self }
    }

    pub fn iter(self) -> impl DoubleEndedIterator<Item = u32> + ExactSizeIterator + Clone + 'a {
        (0..self.len()).map(move |index| self.at(index))
    }
}

/// The end from which a search or a split starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    Left,
    Right,
}

impl End {
    pub fn pick<T>(self, left: T, right: T) -> T {
        if self == Self::Left { left } else { right }
    }

    /// The unit that is `steps` in from this end.
    fn unit(self, units: Units, steps: usize) -> u32 {
        units.at(if self == Self::Left { steps } else { units.len() - 1 - steps })
    }

    /// Where a run of steps from this end lies among `len` units.
    fn place(self, steps: Range<usize>, len: usize) -> Range<usize> {
        if self == Self::Left { steps } else { len - steps.end..len - steps.start }
    }
}

#[cfg(test)]
fn ascii(text: &str) -> Units<'_> {
    Units::new(text.as_bytes(), 1)
}
