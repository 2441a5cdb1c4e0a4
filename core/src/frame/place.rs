//! Places in a trace, named by meaning so that links outlive changes to the model.
//!
//! `2` is the start of line 2, `2:alloc:2` its second allocation, and `2:widen:1` its first `widen` step.

use super::{Frame, Playback};

const ALLOCATION: &str = "alloc";

impl Playback {
    /// The steps of `line` that are of this kind. A step that allocates twice is there twice.
    fn occurrences(&self, line: u32, kind: &str) -> Vec<usize> {
        let steps = &self.trace.steps;
        let mut found: Vec<usize> = match kind {
            ALLOCATION => self.history.heap().map(|life| life.born()).collect(),
            _ => (0..steps.len()).filter(|index| steps[*index].event.key() == kind).collect(),
        };
        found.retain(|index| steps[*index].line == line);
        found
    }

    /// The step that a place names, or the start of its line if there is none. `None` means that it is no place.
    pub fn find(&self, place: &str) -> Option<usize> {
        let mut parts = place.trim().split(':');
        let line: u32 = parts.next()?.parse().ok()?;
        let kind = parts.next().unwrap_or_default().to_ascii_lowercase();
        let ordinal: usize = parts.next().map_or(Some(1), |ordinal| ordinal.parse().ok())?;
        let exact = ordinal.checked_sub(1).and_then(|index| self.occurrences(line, &kind).get(index).copied());
        let start = || self.trace.steps.iter().position(|step| step.line >= line);
        parts.next().is_none().then(|| exact.or_else(start).unwrap_or(0))
    }
}

impl Frame<'_> {
    /// A place that [`Playback::find`] takes back to this frame.
    pub fn place(&self) -> String {
        let (line, key) = (self.step().line, self.step().event.key());
        let last_of = |kind| self.playback.occurrences(line, kind).iter().rposition(|step| self.is_recent(*step));
        let (kind, index) =
            last_of(ALLOCATION).map_or_else(|| (key, last_of(key).unwrap_or(0)), |index| (ALLOCATION, index));
        format!("{line}:{kind}:{}", index + 1)
    }
}
