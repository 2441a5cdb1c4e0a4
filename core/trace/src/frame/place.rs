//! Places in a trace, named by meaning so that links outlive changes to the model.

use std::fmt;

use super::{Detail, Frame, Playback};

const ALLOCATION: &str = "alloc";

/// `2` is the start of line 2, `2:alloc:2` its second allocation, and `2:widen:1` its first `widen` step.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    line: u32,
    kind: String,
    /// Counted from 1.
    ordinal: usize,
}

impl Place {
    pub fn parse(text: &str) -> Option<Self> {
        let mut parts = text.trim().splitn(3, ':');
        let line = parts.next()?.parse().ok()?;
        let kind = parts.next().unwrap_or_default().to_ascii_lowercase();
        Some(Self { line, kind, ordinal: parts.next().map_or(Some(1), |ordinal| ordinal.parse().ok())? })
    }
}

impl From<u32> for Place {
    fn from(line: u32) -> Self {
        Self { line, kind: String::new(), ordinal: 1 }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        if self.kind.is_empty() {
            return write!(formatter, "{}", self.line);
        }
        write!(formatter, "{}:{}:{}", self.line, self.kind, self.ordinal)
    }
}

impl Playback {
    /// The steps of `line` that are of this kind. A step that allocates twice is there twice.
    fn occurrences(&self, line: u32, kind: &str) -> Vec<usize> {
        let steps = &self.trace.steps;
        let mut found: Vec<usize> = match kind {
            ALLOCATION => self.history.heap().map(|life| life.born()).collect(),
            _ => (0..steps.len()).filter(|index| steps[*index].kind.key() == kind).collect(),
        };
        found.retain(|index| steps[*index].line == line);
        found
    }

    /// The step at a place, if there is one.
    pub fn locate(&self, Place { line, kind, ordinal }: &Place) -> Option<usize> {
        if kind.is_empty() {
            // A block is compiled as a whole, so a line's first step may be one that Story tells on another line.
            let (steps, mut own) =
                (&self.trace.steps, (0..self.trace.steps.len()).filter(|step| self.trace.steps[*step].line == *line));
            let is_told_there = |step: &usize| steps[self.story[self.stop_for(Detail::Story, *step)]].line == *line;
            return own.clone().find(is_told_there).or(own.next());
        }
        self.occurrences(*line, kind).get(ordinal.checked_sub(1)?).copied()
    }

    /// Where a reader at that level of detail is taken. A script's lines are all compiled before Lines gets to any.
    pub fn find_in(&self, detail: Detail, place: &Place) -> usize {
        let own = (detail == Detail::Lines && place.kind.is_empty()).then(|| self.first_stop_on(place.line));
        own.flatten().unwrap_or_else(|| self.find(place))
    }

    /// The step at a place, or the last step of a line.
    pub fn find_end(&self, place: &Place) -> Option<usize> {
        let last = || self.trace.steps.iter().rposition(|step| step.line == place.line);
        self.locate(place).filter(|_| !place.kind.is_empty()).or_else(last)
    }

    /// The step at a place, or else the start of its line, or else of the trace.
    pub fn find(&self, place: &Place) -> usize {
        self.locate(place).or_else(|| self.trace.steps.iter().position(|step| step.line >= place.line)).unwrap_or(0)
    }
}

impl Frame<'_> {
    /// A place that [`Playback::find`] takes back to this frame.
    pub fn place(&self) -> Place {
        let (line, key) = (self.step().line, self.step().kind.key());
        let last_of = |kind| self.playback.occurrences(line, kind).iter().rposition(|step| self.is_recent(*step));
        let (kind, index) =
            last_of(ALLOCATION).map_or_else(|| (key, last_of(key).unwrap_or(0)), |index| (ALLOCATION, index));
        Place { line, kind: kind.to_owned(), ordinal: index + 1 }
    }
}
