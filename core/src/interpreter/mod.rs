//! Runs the Python subset, one unit at a time: compile, execute, show the outcome.

mod arguments;
mod builtins;
mod c_api;
mod codecs_module;
mod compile;
mod constants;
mod execute;
mod folding;
mod formatting;
mod identity;
mod literal;
mod methods;
mod names;
mod operators;
mod percent;
mod printing;
mod reprs;
mod slicing;
mod stack;
mod text_methods;
mod value;

use crate::codecs::registry::startup;
use crate::codecs::terminal::Terminal;
use crate::machine::{Exception, Machine, Outcome, Stop};
use crate::memory::Addr;
use crate::source::code::Unit;
use crate::trace::{Effect, Event, Function, Phase};
use crate::{Mode, Need, Reason, Refusal, Request, Trace, further, source};
use execute::{Execution, Pace};
use names::Names;

/// A run that has not finished. It shares the page's thread, so it works only when asked to.
pub struct Run {
    vm: Machine,
    mode: Mode,
    /// The terminal, and whether to show the prologue, until the run has started.
    startup: Option<(Option<String>, bool)>,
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
    /// Install that, and start the run again.
    Needs(Need),
}

impl Run {
    pub fn new(request: &Request) -> Result<Self, Refusal> {
        let (mut vm, waiting) = (Machine::new(request.profile), source::parse(request)?.into_iter());
        vm.shared.identifiers = source::identifiers(waiting.as_slice());
        let floor = (vm.memory.heap_top(), 0);
        Ok(Self {
            vm,
            mode: request.mode,
            startup: Some((request.terminal.clone(), request.prologue)),
            names: Names::default(),
            waiting,
            current: None,
            floor,
            statements: 0,
            last_error: Vec::new(),
        })
    }

    /// Runs at most `statements` more statements.
    pub fn advance(self, statements: usize) -> Result<Progress, Refusal> {
        match self.work(statements) {
            Err(Refusal { reason: Reason::Needs(need), .. }) => Ok(Progress::Needs(need)),
            progress => progress,
        }
    }

    fn start(&mut self, terminal: Option<&str>, prologue: bool) -> Outcome<()> {
        if prologue {
            (self.vm.recorder.line, self.vm.recorder.phase) = (0, Phase::Startup);
            further::run(|| startup::show_prologue(&mut self.vm))?;
            self.vm.recorder.end_statement(&mut self.vm.memory);
            self.vm.recorder.line = 1;
        }
        self.vm.terminal = Terminal::open(&mut self.vm, terminal)?;
        Ok(())
    }

    fn work(mut self, statements: usize) -> Result<Progress, Refusal> {
        if let Some((terminal, prologue)) = self.startup.take()
            && let Err(Stop::Refused(refusal)) = self.start(terminal.as_deref(), prologue).map_err(|stop| *stop)
        {
            return Err(refusal);
        }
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
                let Machine { profile, recorder, terminal, .. } = self.vm;
                return Ok(Progress::Done(Trace { profile, steps: recorder.steps, terminal }));
            }
        }
    }

    fn finish_unit(&mut self, outcome: Outcome<()>, execution: Option<Execution>) -> Result<(), Refusal> {
        self.vm.recorder.phase = Phase::Echo;
        let ending = if outcome.is_ok() { self.mode.name() } else { "error" };
        let reported = outcome
            .or_else(|stop| if let Stop::Raised(exception) = *stop { self.report(exception) } else { Err(stop) });
        if let Err(Stop::Refused(refusal)) = reported.map_err(|stop| *stop) {
            return Err(refusal.at(self.vm.recorder.span));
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

    fn report(&mut self, Exception { class, message, holds, note, cause }: Exception) -> Outcome<()> {
        let earlier = std::mem::replace(&mut self.last_error, holds);
        self.vm.call(Function::PrintError, |vm| {
            earlier.into_iter().for_each(|object| vm.discard(object));
            vm.skip_temporaries();
            let (terminal, profile) = (vm.terminal, vm.profile);
            if let Some(cause) = cause {
                vm.recorder.effect(Effect::Raise { class, message: terminal.escaped(profile, cause)?, note: None });
            }
            vm.recorder.effect(Effect::Raise { class, message: terminal.escaped(profile, message.clone())?, note });
            vm.step(Event::Raise { class, message });
            Ok(())
        })
    }
}
