//! The stops of Lines, and what each comes down to.

use super::{Detail, Frame, Playback};
use crate::lines::{LineStop, News, Thing};
use crate::{Effect, Kind, Phase, Step, Trace};

// The steps whose own captions Lines may borrow, the most telling first.
const HANDING_OVER: &[Kind] = &[Kind::Call, Kind::Resume, Kind::Return, Kind::Yield, Kind::Stopped, Kind::Unrun];
const DECIDING: &[Kind] = &[Kind::Catch, Kind::Condition];
const ACTING: &[Kind] = &[
    Kind::Define,
    Kind::Import,
    Kind::Store,
    Kind::Delete,
    Kind::Break,
    Kind::Continue,
    Kind::FileWrite,
    Kind::Summary,
];

impl Trace {
    /// The steps whose captions a reader may come to see at this detail.
    pub(crate) fn captioned(&self, detail: Detail) -> impl Iterator<Item = &Step> {
        let is_borrowed = |kind| [HANDING_OVER, DECIDING, ACTING].iter().any(|kinds| kinds.contains(&kind));
        self.steps.iter().filter(move |step| detail != Detail::Lines || is_borrowed(step.kind))
    }
}

pub(super) struct Unpacked {
    stops: Vec<LineStop>,
    /// The last step of each.
    pub steps: Vec<usize>,
}

/// The one thing to say of a line.
pub enum Gist<'a> {
    Raised {
        class: &'a str,
        message: &'a str,
    },
    Printed(String),
    Bound(&'a str, &'a Thing),
    Value(&'a Thing),
    /// A step whose caption is about Python, and not about C.
    Told(&'a Step),
    Ran,
    /// Many lines have run, with no stops of their own.
    Abridged,
}

impl Playback {
    pub(super) fn lines(&self) -> &Unpacked {
        self.lines.get_or_init(|| {
            let stops = self.trace.lines.stops(self.trace.steps.len());
            Unpacked { steps: stops.iter().map(|stop| stop.step).collect(), stops }
        })
    }

    pub fn line_stops(&self) -> &[LineStop] {
        &self.lines().stops
    }

    pub(super) fn first_stop_on(&self, line: u32) -> Option<usize> {
        let own = self.line_stops().iter().filter(|stop| stop.line >= line).min_by_key(|stop| stop.line);
        own.or(self.line_stops().last()).map(|stop| stop.step)
    }

    /// The last stop of each line. If the run went on past the stops, a line that had several may have had more.
    pub fn last_visits(&self) -> Vec<Frame<'_>> {
        let stops = self.line_stops();
        let is_cut = stops.iter().any(|stop| stop.is_abridged);
        let is_last = |index: &usize| {
            let mut visits = (0..stops.len()).filter(|other| stops[*other].line == stops[*index].line);
            visits.next_back() == Some(*index) && !stops[*index].is_abridged && !(is_cut && visits.next().is_some())
        };
        (0..stops.len()).filter(is_last).filter_map(|stop| self.frame(Detail::Lines, stop)).collect()
    }
}

impl<'a> Frame<'a> {
    /// The stop of Lines that the step is part of, and the one before that.
    pub fn line_stop(&self) -> Option<(&'a LineStop, Option<&'a LineStop>)> {
        let (stops, index) = (self.playback.line_stops(), self.playback.stop_for(Detail::Lines, self.index));
        Some((stops.get(index)?, stops[..index].last()))
    }

    /// The line at work.
    pub fn line(&self) -> u32 {
        let stop = (self.detail == Detail::Lines).then(|| self.line_stop()).flatten();
        stop.map_or(self.step().line, |(stop, _)| stop.line)
    }

    /// The first step of Story that is about this frame's line.
    pub fn inside(&self) -> usize {
        let (steps, line) = (&self.trace().steps, self.line());
        let told = self.playback.story.iter().find(|step| self.is_recent(**step) && steps[**step].line == line);
        told.copied().unwrap_or(self.since)
    }

    pub fn gist(&self) -> Gist<'a> {
        let steps = &self.trace().steps[self.since..=self.index];
        let last_of = |kinds: &[Kind]| steps.iter().rfind(|step| kinds.contains(&step.kind)).map(Gist::Told);
        let uncaught = steps.iter().flat_map(|step| &step.effects).rev().find_map(|effect| match effect {
            Effect::Raise { class, message, .. } => Some(Gist::Raised { class, message }),
            _ => None,
        });
        let running = steps.iter().filter(|step| step.phase == Phase::Run);
        let printed: String = running.flat_map(|step| &step.effects).filter_map(Effect::displayed).collect();
        let is_handing_over = HANDING_OVER.contains(&self.step().kind);
        let is_abridged = self.line_stop().is_some_and(|(stop, _)| stop.is_abridged);
        match self.line_stop().map_or(&News::None, |(stop, _)| &stop.news) {
            _ if let Some(uncaught) = uncaught => uncaught,
            News::Raised { class, message } => Gist::Raised { class, message },
            _ if is_abridged && !is_handing_over => Gist::Abridged,
            _ if is_handing_over => Gist::Told(self.step()),
            _ if !printed.is_empty() => Gist::Printed(printed),
            _ if let Some(told) = last_of(DECIDING) => told,
            News::Bound(name, thing) => Gist::Bound(name, thing),
            News::Value(thing) => Gist::Value(thing),
            News::None => last_of(ACTING).unwrap_or(Gist::Ran),
        }
    }
}
