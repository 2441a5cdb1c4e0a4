//! The few lines of a file that are shown in each reading: those on which the likeliest readings differ.

use std::ops::Range;

use super::ranking::{HEAD, Ranking};
use super::reading::Reading;
use super::{damage, excerpt};

/// A file this short is shown whole.
const WHOLE: usize = 400;
/// How much of a line is shown on each side of the word that matters.
const REACH: usize = 40;
const MOST_LINES: usize = 4;

pub struct Preview<'a> {
    bytes: &'a [u8],
    pub pieces: Vec<Range<usize>>,
}

impl<'a> Preview<'a> {
    pub fn of(bytes: &'a [u8], ranking: &Ranking) -> Self {
        let Ranking { readings, words } = ranking;
        let Some(best) = readings.first().filter(|_| bytes.len() > WHOLE && !words.is_empty()) else {
            return Self { bytes, pieces: Vec::from_iter(std::iter::once(0..bytes.len().min(HEAD))) };
        };
        let differences = |word: &Range<usize>, rival: Reading| {
            let [own, other] = [best.reading, rival].map(|reading| reading.text(&bytes[word.clone()]));
            own.chars().zip(other.chars()).filter(|(a, b)| a != b).count().min(MOST_LINES)
        };
        let mut rivals: Vec<_> = readings.iter().filter(|rival| rival.text != best.text).collect();
        rivals.dedup_by_key(|rival| &rival.text);
        let telling = rivals
            .iter()
            .take(MOST_LINES)
            .filter_map(|rival| words.iter().rev().max_by_key(|word| differences(word, rival.reading)));
        let damaged = damage::places(best.reading, bytes)
            .into_iter()
            .take(2)
            .map(|at| excerpt::shortened(bytes, excerpt::word_at(bytes, at)));
        let mut pieces: Vec<Range<usize>> = Vec::new();
        for word in damaged.chain(telling.cloned()).chain(words.iter().take(1).cloned()) {
            let piece = excerpt::around(bytes, word, REACH, |_| true);
            if pieces.len() < MOST_LINES
                && pieces.iter().all(|other| other.end <= piece.start || piece.end <= other.start)
            {
                pieces.push(piece);
            }
        }
        pieces.sort_by_key(|piece| piece.start);
        Self { bytes, pieces }
    }

    pub fn is_whole(&self) -> bool {
        self.pieces.first().is_some_and(|first| first.len() == self.bytes.len())
    }

    /// An ellipsis marks where a line goes on.
    pub fn read(&self, reading: Reading) -> String {
        let goes_on = |at: Option<usize>| {
            if at.and_then(|at| self.bytes.get(at)).is_some_and(|byte| !b"\r\n".contains(byte)) { "…" } else { "" }
        };
        let line = |piece: &Range<usize>| {
            let (bytes, is_cut) = (&self.bytes[piece.clone()], piece.end < self.bytes.len());
            let text = reading.encoding.try_decode(bytes, is_cut).unwrap_or_else(|| reading.text(bytes));
            [goes_on(piece.start.checked_sub(1)), &text, goes_on(Some(piece.end))].concat()
        };
        self.pieces.iter().map(line).collect::<Vec<_>>().join("\n")
    }
}
