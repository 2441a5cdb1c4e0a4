//! The buffer being read, as a frame shows it.

use std::ops::Range;

use super::Frame;
use super::addresses::Moment;
use crate::utf8::{Sequence, is_continuation, sequence};
use crate::{BlockId, Shape, little_endian};
use crate::{Finding, Input, Phase, Rank, Reading};

/// The longest UTF-8 sequence.
const LONGEST: usize = 4;

#[derive(Clone, Debug)]
pub struct InputView {
    pub id: BlockId,
    pub shape: Shape,
    /// Where in its block the input starts.
    pub offset: usize,
    pub input: Input,
    /// If not, this is what the line read last. It stays in view so that the picture keeps still.
    pub is_active: bool,
}

impl InputView {
    /// Bytes that are read as Latin-1 are still bytes, though each is a code point too.
    pub fn is_of_characters(&self) -> bool {
        matches!(self.input.reading, Reading::CodePoints(width) if width > 1 || self.shape.holds_characters())
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct InputCell {
    pub bytes: Vec<u8>,
    /// The character that starts here, and how many cells it takes.
    pub starts: Option<(u32, usize)>,
    /// Part of the character that started in an earlier cell.
    pub continues: bool,
    pub is_marked: bool,
}

impl Frame<'_> {
    pub fn input(&self) -> Option<InputView> {
        let (line, is_compiling) = (self.step().line, self.step().phase == Phase::Compile);
        let mut earlier = (self.trace().steps[..self.index].iter().enumerate().rev())
            .take_while(|(_, step)| step.line == line && (step.phase == Phase::Compile) == is_compiling);
        let (index, input) = match &self.step().input {
            Some(input) => (self.index, input.clone()),
            None => {
                let (index, step) = earlier.find(|(_, step)| step.input.is_some() && step.rank > Rank::Detail)?;
                (index, Input { mark: 0..0, finding: Finding::Plain, ..step.input.clone()? })
            }
        };
        let (life, offset) = self.playback.history.locate(input.start, Moment::after(index))?;
        Some(InputView { id: life.id, shape: life.shape, offset, input, is_active: self.step().input.is_some() })
    }

    pub(super) fn input_bytes(&self, view: &InputView, units: Range<usize>) -> Vec<u8> {
        let unit = view.input.reading.unit();
        let window = view.offset + units.start * unit..view.offset + units.end.min(view.input.len) * unit;
        self.read(view.id, self.index, window).into_iter().map(|byte| byte.value.unwrap_or(0)).collect()
    }

    /// The characters that the codec has so far been seen to make of its input.
    fn mapped(&self, view: &InputView) -> Vec<(Range<usize>, u32)> {
        let history = &self.playback.history;
        let found = |index: usize| {
            let seen = self.trace().steps[index].input.as_ref()?;
            let Finding::Mapped(ch) = seen.finding else { return None };
            let (life, offset) = history.locate(seen.start, Moment::after(index))?;
            ((life.id, offset) == (view.id, view.offset) && !seen.mark.is_empty()).then(|| (seen.mark.clone(), ch))
        };
        (history.episodes[self.index]..=self.index).filter_map(found).collect()
    }

    pub fn input_cells(&self, view: &InputView, units: Range<usize>) -> Vec<InputCell> {
        let Input { reading, ref mark, finding, .. } = view.input;
        // A character may begin before the window, or end after it.
        let first = units.start.saturating_sub(LONGEST - 1);
        let bytes = self.input_bytes(view, first..units.end + LONGEST - 1);
        let mapped = if reading == Reading::Bytes { self.mapped(view) } else { Vec::new() };
        let (mut cells, mut character_end) = (Vec::new(), 0);
        for (index, unit) in bytes.chunks(reading.unit()).enumerate().take(units.end - first) {
            let starts = match (reading, sequence(&bytes[index..])) {
                (Reading::CodePoints(_), _) => Some((little_endian(unit) as u32, 1)),
                (Reading::Bytes, _) => {
                    mapped.iter().find(|(at, _)| at.start == first + index).map(|(at, ch)| (*ch, at.len()))
                }
                (_, Sequence::Char { ch, len }) if reading == Reading::Utf8 || len == 1 => Some((ch, len)),
                _ => None,
            };
            let is_marked = mark.contains(&(first + index)) && !(finding == Finding::Leads && is_continuation(unit[0]));
            cells.push(InputCell { bytes: unit.to_vec(), starts, continues: index < character_end, is_marked });
            character_end = starts.map_or(character_end, |(_, len)| index + len);
        }
        cells.split_off(cells.len().min(units.start - first))
    }
}
