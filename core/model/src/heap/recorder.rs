//! Collects steps. Past [`limits::STEPS`] it keeps only each statement's net effect, so its memory stays bounded.

use std::ops::Range;
use std::rc::Rc;

use super::layout::unicode;
use super::line_notes::LineNotes;
use super::memory::{Block, Memory};
use super::python_stack::PythonStack;
use super::{Addr, BlockId, Shape, little_endian};
use crate::target::Profile;
use crate::trace::choices::StopCause;
use crate::trace::{Effect, Event, Exhibit, Function, Input, Kind, Origin, Phase, Rank, Step, Totals};
use crate::{Span, limits};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Volume {
    /// Effects are recorded, but no steps.
    Silent,
    /// Steps are kept out of Story.
    Quiet,
    Full,
}

pub(crate) struct Recorder {
    pub steps: Vec<Step>,
    pub line: u32,
    pub span: Span,
    pub phase: Phase,
    pub input: Option<Input>,
    pub exhibit: Option<Rc<Exhibit>>,
    pub volume: Volume,
    pub most_steps: usize,
    pub totals: Totals,
    pub python: PythonStack,
    pub lines: LineNotes,
    stack: Vec<Function>,
    /// Effects that belong to the next step.
    pending: Vec<Effect>,
    /// Effects in the steps so far.
    recorded_effects: usize,
    /// What the next summary must say besides changes to memory.
    summed: Vec<Effect>,
    /// Steps left out since the last summary.
    skipped: usize,
    /// Blocks that the next summary must report, if they are still alive. One that moves is listed again.
    touched: Vec<(BlockId, Addr)>,
    /// How long that list may get before the blocks that have gone are taken off it.
    tidy_at: usize,
    /// The blocks that only summaries have brought into the trace.
    summarised: usize,
}

impl Recorder {
    pub fn new() -> Self {
        Self {
            steps: Vec::new(),
            line: 1,
            span: Span::default(),
            phase: Phase::Compile,
            input: None,
            exhibit: None,
            volume: Volume::Full,
            most_steps: limits::STEPS,
            totals: Totals::default(),
            python: PythonStack::default(),
            lines: LineNotes::default(),
            stack: Vec::new(),
            pending: Vec::new(),
            recorded_effects: 0,
            summed: Vec::new(),
            skipped: 0,
            touched: Vec::new(),
            tidy_at: 0,
            summarised: 0,
        }
    }

    fn is_summarising(&self) -> bool {
        self.steps.len() >= self.most_steps || self.recorded_effects + self.pending.len() >= limits::EFFECTS
    }

    /// Whether a step taken now would be kept. If not, there is no need to prepare its picture.
    pub fn is_showing(&self) -> bool {
        self.volume != Volume::Silent && !self.is_summarising()
    }

    /// Pushes frames, and returns the depth to which [`Self::leave`] goes back.
    pub fn enter(&mut self, profile: &Profile, functions: &[Function]) -> usize {
        let depth = self.stack.len();
        for function in functions.iter().filter_map(|function| profile.counterpart(*function)) {
            let caller = self.stack.last().copied();
            self.stack.push(function);
            if caller.is_some() && !self.is_showing() {
                self.skipped += usize::from(self.is_summarising());
            } else if let Some(caller) = caller {
                let [function, caller] = [function, caller].map(|own| profile.own_name_of(own).unwrap_or_default());
                self.step(Rank::Detail, Event::CallC { function, caller });
            }
        }
        depth
    }

    /// The innermost one.
    pub fn function(&self) -> Option<Function> {
        self.stack.last().copied()
    }

    pub fn leave(&mut self, depth: usize) {
        self.stack.truncate(depth);
    }

    /// Puts one of the program's own frames on the stack, inside the C functions that are there.
    pub fn enter_python(&mut self, name: Rc<str>) {
        self.python.push(name, self.stack.len());
    }

    pub fn leave_python(&mut self) {
        self.python.pop();
    }

    pub fn step(&mut self, rank: Rank, event: Event) {
        if self.is_summarising() {
            self.skipped += 1;
        } else if self.volume != Volume::Silent {
            self.push(if self.volume == Volume::Quiet { Rank::Detail } else { rank }, event);
        }
    }

    fn push(&mut self, rank: Rank, event: Event) {
        let unchanged = self.steps.last().map(|step| &step.stack).filter(|stack| stack[..] == self.stack[..]);
        let stack = unchanged.cloned().unwrap_or_else(|| Rc::from(&self.stack[..]));
        let Self { line, span, phase, totals, .. } = *self;
        let (input, effects) = (self.input.clone(), std::mem::take(&mut self.pending));
        let (exhibit, is_quiet) = (self.exhibit.clone(), self.volume == Volume::Quiet);
        self.recorded_effects += effects.len();
        let (kind, values) = event.into_parts();
        self.steps.push(Step {
            line,
            span,
            phase,
            stack,
            call: self.python.list(),
            kind,
            values,
            rank,
            is_quiet,
            input,
            exhibit,
            effects,
            totals,
        });
    }

    pub fn effect(&mut self, effect: Effect) {
        if !self.is_summarising() || matches!(effect, Effect::Free { .. }) {
            self.pending.push(effect);
        } else if !self.absorb(&effect) {
            self.summed.push(effect);
        }
    }

    /// Merges a loop's repeated effects into one.
    fn absorb(&mut self, effect: &Effect) -> bool {
        let mut earlier = self.summed.iter_mut().rev();
        match effect {
            Effect::Result { .. } => true,
            Effect::Bind { name, addr } => earlier.any(|earlier| match earlier {
                Effect::Bind { name: same, addr: old } if same == name => {
                    *old = *addr;
                    true
                }
                _ => false,
            }),
            Effect::Output { bytes, .. } => earlier.any(|earlier| match earlier {
                Effect::Output { bytes: sent, .. } => {
                    sent.extend_from_slice(bytes);
                    true
                }
                _ => false,
            }),
            _ => false,
        }
    }

    pub fn created(&mut self, block: &mut Block) {
        if self.is_summarising() { self.touched.push((block.id, block.addr)) } else { self.announce(block) }
    }

    fn announce(&mut self, block: &mut Block) {
        block.announced = Some((block.addr, block.bytes.len()));
        self.pending.push(Effect::Create {
            id: block.id,
            addr: block.addr,
            size: block.bytes.len(),
            shape: block.shape,
            given: block.given,
            is_recycled: block.is_recycled,
        });
    }

    pub fn resized(&mut self, block: &mut Block) {
        if self.is_summarising() { self.touched.push((block.id, block.addr)) } else { self.report_place(block) }
    }

    fn report_place(&mut self, block: &mut Block) {
        let (to, size) = (block.addr, block.bytes.len());
        if let Some((addr, _)) = block.announced.replace((to, size)) {
            self.pending.push(Effect::Realloc { addr, to, size, given: block.given });
        }
    }

    pub fn tidy(&mut self, memory: &mut Memory) {
        if self.touched.len() > self.tidy_at {
            self.touched.dedup();
            self.touched.retain(|(id, addr)| memory.still_at(*id, *addr).is_some());
            self.tidy_at = 2 * self.touched.len() + limits::SUMMARISED_BLOCKS;
        }
    }

    pub fn stored(&mut self, block: &mut Block, range: Range<usize>, origin: Option<Origin>) {
        if !self.is_summarising() {
            self.report(block, range, origin);
        } else if block.unreported.is_empty() {
            block.unreported = range;
            self.touched.push((block.id, block.addr));
        } else {
            block.unreported = block.unreported.start.min(range.start)..block.unreported.end.max(range.end);
        }
    }

    fn report(&mut self, block: &Block, range: Range<usize>, origin: Option<Origin>) {
        self.pending.push(Effect::Store { addr: block.addr + range.start, bytes: block.bytes[range].into(), origin });
    }

    /// Ends the trace of a run that is refused. What the model has freed on its way out, CPython would not have.
    pub fn stop(&mut self, memory: &mut Memory, cause: StopCause) {
        let line = self.line;
        if !self.is_summarising() {
            let is_tidying = |step: &mut Step| {
                let is_release = matches!(step.kind, Kind::CallC | Kind::Free | Kind::Shelve | Kind::Abandon);
                is_release && step.phase != Phase::Echo && step.effects.iter().all(Effect::is_in_memory)
            };
            while self.steps.pop_if(is_tidying).is_some() {}
        } else if cause != StopCause::Limit {
            self.end_statement(memory);
        }
        // A summary of all that leads up to a limit could be as large as the limit.
        self.pending.retain(|effect| !effect.is_in_memory());
        self.totals = self.steps.last().map_or_else(Totals::default, |last| last.totals);
        (self.line, self.phase, self.input, self.exhibit) = (line, Phase::Run, None, None);
        self.stack = vec![Function::RunModule];
        self.push(Rank::Key, Event::Stopped { cause });
    }

    /// Tells the trace how a block is now, and a Python 2 `unicode`'s buffer with it.
    fn catch_up(&mut self, memory: &mut Memory, addr: Addr) {
        let block = memory.block_mut(addr);
        let (size, changed) = (block.bytes.len(), std::mem::take(&mut block.unreported));
        let changed = if block.announced.is_some() { changed.start..changed.end.min(size) } else { 0..size };
        match block.announced {
            None => self.announce(block),
            Some(known) if known != (block.addr, size) => self.report_place(block),
            Some(_) => {}
        }
        if !changed.is_empty() {
            self.report(block, changed, None);
        }
        if block.shape == Shape::Unicode {
            let buffer = Addr(little_endian(&block.bytes[unicode::BUFFER.offset..][..unicode::BUFFER.size]));
            memory.is_live(buffer).then(|| self.catch_up(memory, buffer));
        }
    }

    /// Leaves nothing pending: a summary step takes what was skipped, or else the last step takes the rest.
    ///
    /// Of the new blocks, it has those with names and the first few others. The totals count them all.
    pub fn end_statement(&mut self, memory: &mut Memory) {
        for (id, addr) in std::mem::take(&mut self.touched) {
            let Some(block) = memory.still_at(id, addr) else { continue };
            let is_new = block.announced.is_none();
            if !is_new || self.summarised < limits::SUMMARISED_BLOCKS {
                self.summarised += usize::from(is_new);
                self.catch_up(memory, addr);
            }
        }
        let named =
            self.summed.iter().filter_map(|effect| if let Effect::Bind { addr, .. } = effect { *addr } else { None });
        for addr in named.filter(|addr| memory.is_live(*addr)).collect::<Vec<_>>() {
            self.catch_up(memory, addr);
        }
        self.pending.append(&mut self.summed);
        if self.skipped > 0 {
            let steps = std::mem::take(&mut self.skipped);
            self.phase = Phase::Run;
            self.stack.push(Function::RunModule);
            self.push(Rank::Key, Event::Summary { line: self.line as usize, steps });
            self.stack.pop();
        } else if let Some(last) = self.steps.last_mut() {
            self.recorded_effects += self.pending.len();
            last.effects.append(&mut self.pending);
            last.totals.live = self.totals.live;
        }
    }
}
