//! The state after a step, as data for a diagram. Everything here is a pure function of the trace.

mod addresses;
mod bits;
mod block;
mod facts;
mod history;
mod input;
mod lines;
mod locals;
mod place;
mod purpose;
mod story;
mod terminal;

use std::cell::OnceCell;
use std::ops::Range;

pub use bits::{Bits, Piece, Role};
pub use block::{BlockView, Cell, Change, FieldValue, FieldView, Interest};
pub use input::{InputCell, InputView};
pub use lines::Gist;
pub use place::Place;
pub use terminal::{Printed, Screen};

use crate::Trace;
use crate::{BlockId, Region, Shape};
use crate::{Effect, Live, Step, Totals};
use addresses::Moment;
use history::History;

/// How many of the steps a reader stops at.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Detail {
    Lines,
    #[default]
    Story,
    Every,
}

impl Detail {
    pub const ALL: [Self; 3] = [Self::Lines, Self::Story, Self::Every];

    pub fn name(self) -> &'static str {
        match self {
            Self::Lines => "lines",
            Self::Story => "story",
            Self::Every => "every",
        }
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|detail| detail.name().eq_ignore_ascii_case(name.trim()))
    }
}

/// A trace with the indexes that make any frame cheap, however large its buffers are.
pub struct Playback {
    pub trace: Trace,
    history: History,
    story: Vec<usize>,
    every: Vec<usize>,
    lines: OnceCell<lines::Unpacked>,
}

/// A heap block's time at one size.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Lifetime {
    pub id: BlockId,
    pub shape: Shape,
    pub size: usize,
    pub from: usize,
    /// The step that frees or resizes it.
    pub until: Option<usize>,
}

impl Playback {
    pub fn new(trace: Trace) -> Self {
        Self {
            history: History::new(&trace),
            story: story::tell(&trace.steps),
            every: (0..trace.steps.len()).collect(),
            lines: OnceCell::new(),
            trace,
        }
    }

    /// The steps that a reader stops at, in order. All levels end with the last step.
    pub fn stops(&self, detail: Detail) -> &[usize] {
        match detail {
            Detail::Lines => &self.lines().steps,
            Detail::Story => &self.story,
            Detail::Every => &self.every,
        }
    }

    /// The first stop at or after `step`.
    pub fn stop_for(&self, detail: Detail, step: usize) -> usize {
        let stops = self.stops(detail);
        stops.partition_point(|stop| *stop < step).min(stops.len().saturating_sub(1))
    }

    /// The state at a stop, with all that happened since the one before it marked as changed.
    pub fn frame(&self, detail: Detail, stop: usize) -> Option<Frame<'_>> {
        let stops = self.stops(detail);
        let index = *stops.get(stop)?;
        Some(Frame { playback: self, detail, index, since: stop.checked_sub(1).map_or(0, |before| stops[before] + 1) })
    }

    /// In order of allocation.
    pub fn lifetimes(&self) -> impl Iterator<Item = Lifetime> {
        self.history.heap().flat_map(|life| {
            life.extents.iter().enumerate().map(|(index, extent)| Lifetime {
                id: life.id,
                shape: life.shape,
                size: extent.size,
                from: extent.step,
                until: life.extents.get(index + 1).map(|next| next.step).or(life.freed.map(|freed| freed.step)),
            })
        })
    }

    /// The first step after `step` that allocates or resizes a block.
    pub fn next_allocation(&self, step: usize) -> Option<usize> {
        self.lifetimes().map(|lifetime| lifetime.from).filter(|from| *from > step).min()
    }
}

#[derive(Clone, Copy)]
pub struct Frame<'a> {
    playback: &'a Playback,
    pub detail: Detail,
    /// The last step that has happened.
    pub index: usize,
    /// The first step whose effects count as changes.
    pub since: usize,
}

/// What the current line has done so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counters {
    pub totals: Totals,
    /// Bytes in the line's blocks that are still alive.
    pub live: usize,
}

/// Bytes that travelled. Ranges are offsets into their blocks.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Transfer {
    pub from: (BlockId, Range<usize>),
    pub to: (BlockId, Range<usize>),
}

impl<'a> Frame<'a> {
    pub fn trace(&self) -> &'a Trace {
        &self.playback.trace
    }

    pub fn step(&self) -> &'a Step {
        &self.trace().steps[self.index]
    }

    fn is_recent(&self, step: usize) -> bool {
        (self.since..=self.index).contains(&step)
    }

    /// Whether the current call is yet to use a `_PyUnicodeWriter`, so that a diagram can keep room for it.
    pub fn awaits_writer(&self) -> bool {
        let history = &self.playback.history;
        let mut writers = history.all().filter(|life| life.shape == Shape::UnicodeWriter);
        writers.any(|life| life.born() > self.index && history.episodes[life.born()] == history.episodes[self.index])
    }

    /// The block that the step is chiefly about: the first that it names, or else the last that it writes to.
    pub fn focus(&self) -> Option<BlockId> {
        self.step().blocks().first().copied().or_else(|| Some(self.transfers().next_back()?.to.0))
    }

    pub fn live(&self) -> Live {
        self.step().totals.live
    }

    pub fn counters(&self) -> Counters {
        let (steps, line) = (&self.trace().steps, self.step().line);
        let (mut totals, mut before) = (Totals::default(), Totals::default());
        for step in &steps[..=self.index] {
            if step.line == line {
                totals.allocations += step.totals.allocations - before.allocations;
                totals.resizes += step.totals.resizes - before.resizes;
                totals.copied += step.totals.copied - before.copied;
                totals.gaps += step.totals.gaps - before.gaps;
            }
            before = step.totals;
        }
        let own =
            self.playback.history.heap().filter(|life| steps[life.born()].line == line && life.is_alive(self.index));
        Counters { totals, live: own.map(|life| life.extent(self.index).size).sum() }
    }

    pub fn transfers(&self) -> impl DoubleEndedIterator<Item = Transfer> {
        let transfer = |(moment, effect): (Moment, &Effect)| {
            let Effect::Store { addr, bytes, origin: Some(origin) } = effect else { return None };
            let locate = |addr, len| {
                self.playback.history.locate(addr, moment).map(|(life, offset)| (life.id, offset..offset + len))
            };
            Some(Transfer { from: locate(origin.addr, origin.len)?, to: locate(*addr, bytes.len())? })
        };
        self.effects_from(self.since).filter_map(transfer)
    }

    /// The effects of that step and of those after it, as far as this one.
    fn effects_from(&self, first: usize) -> impl DoubleEndedIterator<Item = (Moment, &'a Effect)> {
        let steps = &self.trace().steps;
        (first..self.index + 1).flat_map(|step| {
            steps[step].effects.iter().enumerate().map(move |(effect, what)| (Moment { step, effect }, what))
        })
    }
}

impl BlockId {
    /// Whether captions and diagrams call the block by its id. Writers and borrowed buffers go by what they are.
    pub fn is_labelled(self) -> bool {
        matches!(self.region, Region::Heap | Region::Shared)
    }
}
