//! Runs the Python subset, one unit at a time: compile, execute, show the outcome.

mod arguments;
mod builtins;
mod c_api;
mod compile;
mod execute;
mod literal;
mod methods;
mod names;
mod operators;
mod printing;
mod slicing;
mod value;

use crate::machine::{Exception, Machine, Outcome, Stop};
use crate::memory::Addr;
use crate::source::code::Unit;
use crate::trace::{Effect, Event, Function, Phase};
use crate::{Mode, Refusal, Request, Trace, source};
use execute::{Execution, Pace};
use names::Names;

/// A run that has not finished. It shares the page's thread, so it works only when asked to.
pub struct Run {
    vm: Machine,
    mode: Mode,
    names: Names,
    waiting: std::vec::IntoIter<Unit>,
    current: Option<Execution>,
    /// The heap's top, and the count of allocations, when the current unit began.
    floor: (Addr, u64),
    statements: usize,
    /// What `sys.last_value` keeps alive until the next error.
    last_error: Vec<Addr>,
}

pub enum Progress {
    Done(Trace),
    /// Stopped between two statements.
    Paused(Box<Run>),
}

impl Run {
    pub fn new(request: &Request) -> Result<Self, Refusal> {
        let (vm, waiting) = (Machine::new(request.profile), source::parse(request)?.into_iter());
        let floor = (vm.memory.heap_top(), 0);
        Ok(Self {
            vm,
            mode: request.mode,
            names: Names::default(),
            waiting,
            current: None,
            floor,
            statements: 0,
            last_error: Vec::new(),
        })
    }

    /// Runs at most `statements` more statements.
    pub fn advance(mut self, statements: usize) -> Result<Progress, Refusal> {
        let pause_at = self.statements.saturating_add(statements);
        loop {
            if let Some(mut execution) = self.current.take() {
                let pace = Pace { done: &mut self.statements, pause_at };
                let finished = execution.resume(&mut self.vm, &mut self.names, self.mode, pace);
                if let Ok(false) = finished {
                    self.current = Some(execution);
                    return Ok(Progress::Paused(Box::new(self)));
                }
                self.finish_unit(finished.map(drop), Some(execution))?;
            } else if let Some(unit) = self.waiting.next() {
                self.floor = (self.vm.memory.heap_top(), self.vm.recorder.totals.allocations);
                match compile::compile(&mut self.vm, unit) {
                    Ok(code) => self.current = Some(Execution::new(code)),
                    Err(stop) => self.finish_unit(Err(stop), None)?,
                }
            } else {
                return Ok(Progress::Done(Trace { profile: self.vm.profile, steps: self.vm.recorder.steps }));
            }
        }
    }

    fn finish_unit(&mut self, outcome: Outcome<()>, execution: Option<Execution>) -> Result<(), Refusal> {
        self.vm.recorder.phase = Phase::Echo;
        let ending = if outcome.is_ok() { self.mode.name() } else { "error" };
        match outcome.map_err(|stop| *stop) {
            Ok(()) => {}
            Err(Stop::Raised(exception)) => self.report(exception),
            Err(Stop::Refused(refusal)) => return Err(refusal.at(self.vm.recorder.span)),
        }
        let (floor, earlier) = self.floor;
        self.vm.call(Function::RunModule, |vm| {
            let Some(execution) = execution else { return };
            execution.release(vm);
            if vm.memory.heap_top() > floor {
                let (blocks, size) = vm.memory.heap_above(floor);
                vm.step(Event::Done {
                    ending,
                    allocations: (vm.recorder.totals.allocations - earlier) as usize,
                    blocks,
                    size,
                });
            }
        });
        self.vm.recorder.end_statement(&mut self.vm.memory);
        Ok(())
    }

    fn report(&mut self, Exception { class, message, holds }: Exception) {
        let earlier = std::mem::replace(&mut self.last_error, holds);
        self.vm.call(Function::PrintError, |vm| {
            earlier.into_iter().for_each(|object| vm.discard(object));
            vm.skip_temporaries();
            vm.recorder.effect(Effect::Raise { class, message: message.clone() });
            vm.step(Event::Raise { class, message });
        });
    }
}
