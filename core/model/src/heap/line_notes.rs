//! Gathers what Lines shows of the line that is running. It only reads memory, and makes no step.

use super::Machine;
use crate::limits;
use crate::trace::lines::{LineStop, Lines, News, Opened, Scope};

/// How many strings one line may pass before the rest go unnoticed, as in a comprehension.
const MOST_NOTICED: usize = 100;

/// The stops that each later statement of the module may have, once a long loop has used up the rest.
const AFTER_A_CUT: usize = 12;

#[derive(Default)]
pub(crate) struct LineNotes {
    pub lines: Lines,
    /// How many count towards the limit.
    stops: usize,
    /// How many steps all the stops have.
    steps: usize,
    /// A line has begun since the last stop.
    pub has_begun: bool,
    /// One has ended without a stop.
    is_abridged: bool,
    pub news: News,
    /// What the line starts from, and whether a variable has that.
    source: Option<(Opened, bool)>,
    made: Option<Opened>,
    /// Strings that are compared or at fault, which matter more than those two.
    marked: Vec<Opened>,
    noticed: usize,
}

impl LineNotes {
    pub fn can_notice(&mut self) -> bool {
        self.noticed += 1;
        self.noticed <= MOST_NOTICED
    }

    /// A variable is a better source than a literal, which may be only an argument such as `'NFC'`.
    pub fn wants_source(&self, is_named: bool) -> bool {
        self.source.as_ref().is_none_or(|(_, has_name)| is_named && !has_name)
    }

    pub fn set_source(&mut self, source: Opened, is_named: bool) {
        self.source = Some((source, is_named));
    }

    pub fn set_made(&mut self, made: Opened) {
        self.made = Some(made);
    }

    pub fn mark(&mut self, marked: Vec<Opened>) {
        self.marked = marked;
    }
}

impl Machine {
    /// Whether the line that is running will get a stop of its own.
    pub fn is_noting_lines(&self) -> bool {
        self.recorder.lines.stops < limits::LINE_STOPS && self.recorder.is_showing()
    }

    pub fn skip_line_stop(&mut self) {
        self.recorder.lines.is_abridged = true;
    }

    /// Whether there are steps for another stop.
    pub fn can_stop_line(&self) -> bool {
        self.recorder.steps.len() > self.recorder.lines.steps
    }

    pub fn stop_line(&mut self, scopes: Vec<Scope>) {
        let (line, steps) = (self.recorder.line, self.recorder.steps.len());
        let is_cut_short = !self.is_noting_lines();
        let LineNotes { mut lines, stops, is_abridged, news, source, made, marked, .. } =
            std::mem::take(&mut self.recorder.lines);
        let mut opened =
            if marked.is_empty() { source.map(|(source, _)| source).into_iter().chain(made).collect() } else { marked };
        opened.dedup_by_key(|opened| opened.block);
        // What was noted before the limit is not what the line ended with.
        let (news, opened) = if is_cut_short { Default::default() } else { (news, opened) };
        lines.push(&LineStop { line, step: steps - 1, is_abridged, news, opened, scopes });
        let stops = if is_cut_short { limits::LINE_STOPS - AFTER_A_CUT } else { stops + 1 };
        self.recorder.lines = LineNotes { lines, stops, steps, ..LineNotes::default() };
    }
}
