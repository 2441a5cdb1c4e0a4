//! The state that every modelled C function works on, and the few calls with which it records itself.

use std::cell::Cell;

use super::states::States;
use super::{ExceptionClass, LayerState, Memory, Outcome, Recorder, Stop, Volume, error, refusal};
use crate::target::{Profile, Releases};
use crate::trace::{Event, Finding, Function, Input, Rank};
use crate::{Reason, limits};

/// Each layer above adds methods to it, and keeps what it must remember in [`Machine::state`].
pub(crate) struct Machine {
    pub profile: &'static Profile,
    pub memory: Memory,
    pub recorder: Recorder,
    states: States,
    /// Bytes written or compared so far.
    pub work: u64,
    /// The items of a list have been read whose order is unknown. The next charge for work refuses the run.
    pub has_read_disorder: Cell<bool>,
    /// How many calls of [`Self::deeper`] are under way.
    depth: usize,
}

#[derive(Default)]
struct Modules {
    is_any_loaded: bool,
}

impl Machine {
    pub fn new(profile: &'static Profile) -> Self {
        Self {
            profile,
            memory: Memory::new(profile.size_class_step),
            recorder: Recorder::new(),
            states: States::default(),
            work: 0,
            has_read_disorder: Cell::new(false),
            depth: 0,
        }
    }

    /// A machine that keeps no steps.
    pub fn unrecorded(profile: &'static Profile) -> Self {
        let mut vm = Self::new(profile);
        vm.recorder.most_steps = 0;
        vm
    }

    pub fn state<T: LayerState>(&self) -> &T {
        self.states.get(self.profile)
    }

    pub fn state_mut<T: LayerState>(&mut self) -> &mut T {
        self.states.get_mut(self.profile)
    }

    /// Ends a step: the effects since the last one belong to it.
    pub fn step(&mut self, event: Event) {
        self.recorder.step(event.rank(), event);
    }

    /// The same for an event that takes work to make, which is spared if no step would be kept.
    pub fn step_with(&mut self, event: impl FnOnce(&mut Self) -> Event) {
        let event = if self.recorder.is_showing() { event(self) } else { Event::Pass };
        self.step(event);
    }

    /// A step that matters more, or less, than its kind usually does.
    pub fn step_ranked(&mut self, rank: Rank, event: Event) {
        self.recorder.step(rank, event);
    }

    pub fn call<T>(&mut self, function: Function, body: impl FnOnce(&mut Self) -> T) -> T {
        self.calls(&[function], body)
    }

    /// Runs `body` at the end of a chain of calls, outermost first.
    pub fn calls<T>(&mut self, functions: &[Function], body: impl FnOnce(&mut Self) -> T) -> T {
        let depth = self.recorder.enter(self.profile, functions);
        let result = body(self);
        self.recorder.leave(depth);
        result
    }

    /// Keeps `body`'s steps out of Story, for work that its caller sums up.
    pub fn quietly<T>(&mut self, body: impl FnOnce(&mut Self) -> T) -> T {
        self.at_volume(Volume::Quiet, body)
    }

    /// Keeps them out only if `is_quiet`.
    pub fn quietly_if<T>(&mut self, is_quiet: bool, body: impl FnOnce(&mut Self) -> T) -> T {
        self.at_volume(if is_quiet { Volume::Quiet } else { Volume::Full }, body)
    }

    /// Gives all of `body`'s effects to the next step, for work whose C functions are not modelled.
    pub fn silently<T>(&mut self, body: impl FnOnce(&mut Self) -> T) -> T {
        self.skip_temporaries();
        self.at_volume(Volume::Silent, body)
    }

    /// Gives all of `body`'s effects to the next step, for more of what has been shown already.
    pub fn unseen<T>(&mut self, body: impl FnOnce(&mut Self) -> T) -> T {
        self.at_volume(Volume::Silent, body)
    }

    fn at_volume<T>(&mut self, volume: Volume, body: impl FnOnce(&mut Self) -> T) -> T {
        let before = self.recorder.volume;
        self.recorder.volume = before.min(volume);
        let result = body(self);
        self.recorder.volume = before;
        result
    }

    /// Runs the program's own code for a C function. It is traced in full, whatever that function is showing.
    pub fn in_program_code<T>(&mut self, body: impl FnOnce(&mut Self) -> T) -> T {
        let recorder = &mut self.recorder;
        let volume = std::mem::replace(&mut recorder.volume, Volume::Full);
        let before =
            (volume, recorder.input.take(), recorder.exhibit.take(), recorder.line, recorder.span, recorder.phase);
        let result = body(self);
        let recorder = &mut self.recorder;
        (recorder.volume, recorder.input, recorder.exhibit, recorder.line, recorder.span, recorder.phase) = before;
        result
    }

    /// An exception in the words of the last row that has this release. With none, they are not known.
    pub fn complain(&self, class: ExceptionClass, wordings: &[(Releases, &str)]) -> Box<Stop> {
        self.profile
            .pick(wordings)
            .map_or_else(|| refusal(Reason::Wording, class.name()), |message| error(class, message))
    }

    /// Shows `input` beside `body`'s steps.
    pub fn reading<T>(&mut self, input: Input, body: impl FnOnce(&mut Self) -> T) -> T {
        let before = self.recorder.input.replace(input);
        let result = body(self);
        self.recorder.input = before;
        result
    }

    /// Marks the input units in hand, and what they turned out to be.
    pub fn mark(&mut self, units: std::ops::Range<usize>, finding: Finding) {
        if let Some(input) = &mut self.recorder.input {
            (input.mark, input.finding) = (units, finding);
        }
    }

    pub fn advance_to(&mut self, cursor: usize) {
        if let Some(input) = &mut self.recorder.input {
            input.cursor = cursor;
        }
    }

    /// Puts a cursor at each end of the units that are kept.
    pub fn close_in(&mut self, kept: std::ops::Range<usize>) {
        if let Some(input) = &mut self.recorder.input {
            (input.cursor, input.end) = (kept.start, Some(kept.end));
        }
    }

    /// Marks `units` and moves the cursor past them.
    pub fn consume(&mut self, units: std::ops::Range<usize>, finding: Finding) {
        self.advance_to(units.end);
        self.mark(units, finding);
    }

    /// CPython makes temporaries here that the model does not, so the line's count is only a floor.
    pub fn skip_temporaries(&mut self) {
        self.recorder.totals.gaps += 1;
    }

    /// For work that may come back to itself, so that no program can overflow the model's own stack.
    pub fn deeper<T>(&mut self, body: impl FnOnce(&mut Self) -> Outcome<T>) -> Outcome<T> {
        if self.depth == limits::INNER_DEPTH {
            return Err(refusal(Reason::NestingLimit, ""));
        }
        self.depth += 1;
        let outcome = body(self);
        self.depth -= 1;
        outcome
    }

    /// CPython loads a module here, unless it has already. That makes temporaries, and interns the module's names.
    pub fn load_module(&mut self) {
        self.skip_temporaries();
        self.state_mut::<Modules>().is_any_loaded = true;
    }

    pub fn has_loaded_module(&self) -> bool {
        self.state::<Modules>().is_any_loaded
    }

    /// Charges `bytes` of work to the run, and refuses once it has done too much.
    pub fn spend(&mut self, bytes: usize) -> Outcome<()> {
        self.work += bytes as u64;
        if self.has_read_disorder.get() {
            return Err(refusal(Reason::Unordered, "list"));
        }
        if self.work > limits::WORK_BYTES { Err(refusal(Reason::WorkLimit, "")) } else { Ok(()) }
    }
}
