//! Runs a request, one passage at a time: compile, execute, show the outcome.

pub mod file;
mod script;
mod stopping;
mod typed;

use crate::codecs::locale::Locale;
use crate::codecs::registry::startup;
use crate::codecs::terminal::Terminal;
use crate::compiler::{Compiler, Tree};
use crate::heap::{Exception, Machine, Outcome, Stop, Tally};
use crate::library::{self, Folder, Past, Printed, Report, Standard};
use crate::syntax::tree::Passage;
use crate::syntax::{self, Cleaned, Runnable};
use crate::target::Profile;
use crate::trace::choices::Ending;
use crate::trace::{Effect, Event, Function, Phase};
use crate::value::{Owned, audited};
use crate::vm::{Execution, Globals, Pace, statements_begun, stop_line};
use crate::{Mode, Reason, Refusal, Request, Span, Trace, limits};
use script::Script;

/// The newer shell's one command that is not also a builtin. It is obeyed, unless the program has such a name.
const SHELL_COMMAND: &str = "clear";

/// The lines of a pasted transcript that are taken for its output, and so are not run.
pub fn unrun_lines(request: &Request) -> Vec<Span> {
    if request.mode == Mode::Prompt { Cleaned::new(&request.program) } else { file::saving::shown(request) }.output
}

/// A run that has not finished. It works only when asked to, so that its host can report progress or give it up.
pub struct Run {
    vm: Machine,
    request: Request,
    stage: Stage,
    compiler: Compiler,
    waiting: std::vec::IntoIter<Passage>,
    /// Why the parser has refused what comes after them.
    unparsed: Option<Refusal>,
    current: Option<Execution>,
    /// How many there were when the current passage began.
    earlier_allocations: u64,
    /// What `sys.last_value` and `sys.last_traceback` keep alive until the next error.
    last_error: Vec<Owned>,
}

#[derive(PartialEq, Eq)]
enum Stage {
    New,
    Started,
    /// A script's file has been read, so there is something to show even if the rest is refused.
    Read,
}

#[allow(clippy::large_enum_variant, reason = "there is only ever one, and it is taken apart at once")]
pub enum Progress {
    Done(Trace),
    /// Stopped between two statements.
    Paused(Box<Run>),
}

impl Run {
    pub fn new(request: &Request) -> Result<Self, Refusal> {
        let runnable = match (request.mode, &request.file) {
            (Mode::Script, Some(file)) if file.len() > limits::FILE_BYTES => return Err(Reason::FileLimit.about("")),
            (Mode::Script, Some(_)) => Runnable::default(),
            _ if request.program.len() > limits::PROGRAM_BYTES => return Err(Reason::ProgramLimit.about("")),
            (Mode::Script, None) => Runnable::default(),
            (Mode::Prompt, _) => syntax::runnable(request, &Cleaned::new(&request.program))
                .map_err(|refusal| stopping::with_others(request, refusal))?,
        };
        if request.files.iter().any(|(_, content)| content.len() > limits::FILE_BYTES) {
            return Err(Reason::FileLimit.about(""));
        }
        let mut vm = Machine::new(Profile::of(request.target));
        *vm.state_mut() = Folder::of(request);
        vm.warn_about(&request.program);
        let mut run = Self {
            compiler: Compiler { arithmetic: &Standard, mode: request.mode, may_ask_counts: false },
            earlier_allocations: 0,
            vm,
            request: request.clone(),
            stage: Stage::New,
            waiting: Vec::new().into_iter(),
            unparsed: None,
            current: None,
            last_error: Vec::new(),
        };
        run.queue(runnable);
        Ok(run)
    }

    /// Keeps only each statement's net effect, and gives up after writing `work` bytes.
    pub(crate) fn in_brief(mut self, work: u64) -> Self {
        (self.vm.recorder.most_steps, self.vm.work) = (0, limits::WORK_BYTES - work);
        self
    }

    fn queue(&mut self, Runnable { passages, refusal }: Runnable) {
        let past =
            Past::before(self.request.mode, passages.iter().flat_map(|passage| &passage.names).cloned().collect());
        self.compiler.may_ask_counts = past.may_ask_counts();
        *self.vm.state_mut() = past;
        (self.waiting, self.unparsed) = (passages.into_iter(), refusal);
    }

    /// How many statements have begun.
    pub fn statements(&self) -> usize {
        statements_begun(&self.vm)
    }

    /// What it has done towards [`limits::WORK_BYTES`].
    pub fn work(&self) -> u64 {
        self.vm.work
    }

    /// Runs at most `statements` more statements, and fewer if they are heavy.
    pub fn advance(mut self, statements: usize) -> Result<Progress, Refusal> {
        let refusal = match audited(|| self.proceed(statements)) {
            Ok(false) => return Ok(Progress::Paused(Box::new(self))),
            Ok(true) if let Some(refusal) = self.unparsed.clone() => refusal,
            Ok(true) => return Ok(Progress::Done(self.into_trace(None))),
            Err(refusal) if refusal.reason == Reason::Needs => return Err(refusal),
            Err(refusal) => refusal,
        };
        let refusal = stopping::with_others(&self.request, refusal);
        self.stop(refusal).map(Progress::Done)
    }

    /// The trace of all that came before a refusal, if anything did.
    fn stop(mut self, refusal: Refusal) -> Result<Trace, Refusal> {
        if stopping::has_begun(&self.vm) {
            let is_unread = self.request.mode == Mode::Script && self.unparsed.is_some();
            stopping::end_trace(&mut self.vm, &self.request, &refusal, is_unread);
            Ok(self.into_trace(Some(refusal)))
        } else if self.stage == Stage::Read {
            let is_accepted = self.only_read()?;
            Ok(self.into_trace(is_accepted.then_some(refusal)))
        } else {
            Err(refusal)
        }
    }

    fn into_trace(mut self, unrun: Option<Refusal>) -> Trace {
        // A run that was refused may have let go of what its names mean.
        if self.vm.can_stop_line() {
            self.vm.stop_line(Vec::new());
        }
        let terminal = self.vm.terminal();
        let Machine { profile, recorder, .. } = self.vm;
        let (mut steps, mut shapes) = (recorder.steps, Vec::new());
        for effect in steps.iter_mut().flat_map(|step| &mut step.effects) {
            match effect {
                Effect::Create { shape, .. } if !shapes.contains(shape) => shapes.push(*shape),
                Effect::Output { bytes, recoded } => *recoded = terminal.recoded(profile, bytes),
                _ => {}
            }
        }
        let (calls, lines) = (recorder.python.listed, recorder.lines.lines);
        Trace { build: profile.build(shapes), steps, calls, lines, character_names: String::new(), unrun }
    }

    fn start(&mut self) -> Outcome<()> {
        self.stage = Stage::Started;
        if self.request.prologue {
            (self.vm.recorder.line, self.vm.recorder.phase) = (0, Phase::Startup);
            startup::show_prologue(&mut self.vm)?;
            self.vm.recorder.end_statement(&mut self.vm.memory);
            (self.vm.recorder.line, self.vm.recorder.phase) = (1, Phase::Compile);
        }
        Locale::settle(&mut self.vm, &self.request)?;
        let terminal = Terminal::open(&mut self.vm, self.request.terminal.as_deref())?;
        self.vm.set_terminal(terminal);
        Ok(())
    }

    fn load_script(&mut self) -> Outcome<()> {
        let script = Script::read(&mut self.vm, &self.request)?;
        self.stage = Stage::Read;
        self.queue(script.parse(&self.request)?);
        Ok(())
    }

    /// Starts again, and goes no further than the file's verdict. Returns whether its bytes are accepted.
    fn only_read(&mut self) -> Result<bool, Refusal> {
        let most_steps = self.vm.recorder.most_steps;
        *self = Self::new(&self.request)?;
        self.vm.recorder.most_steps = most_steps;
        let verdict =
            self.start().and_then(|()| Script::read(&mut self.vm, &self.request)?.judge(&mut self.vm, &self.request));
        let is_accepted = verdict.is_ok();
        self.finish_passage(verdict, None).map(|()| is_accepted)
    }

    /// Returns whether the run has finished.
    fn proceed(&mut self, statements: usize) -> Result<bool, Refusal> {
        if self.stage == Stage::New {
            let is_script = self.request.mode == Mode::Script;
            match self.start().and_then(|()| if is_script { self.load_script() } else { Ok(()) }).map_err(|stop| *stop)
            {
                Err(Stop::Refused(refusal)) => return Err(refusal),
                Err(Stop::Raised(exception)) => self.finish_passage(Err(exception.into()), None)?,
                Ok(()) => {}
            }
        }
        let pause_at = self.statements().saturating_add(statements);
        let most_work = self.vm.work.saturating_add((statements as u64).saturating_mul(limits::STATEMENT_SHARE));
        loop {
            if let Some(mut execution) = self.current.take() {
                let finished = execution.resume(&mut self.vm, Pace { pause_at, most_work });
                if let Ok(false) = finished {
                    self.current = Some(execution);
                    return Ok(false);
                }
                self.finish_passage(finished.map(drop), Some(execution))?;
            } else if let Some(passage) = self.waiting.next() {
                match self.parse(passage) {
                    Ok(trees) => self.current = Some(Execution::new(&Standard, self.compiler, trees)),
                    Err(stop) => self.finish_passage(Err(stop), None)?,
                }
            } else {
                return Ok(true);
            }
        }
    }

    fn parse(&mut self, Passage { body, line, span, typed, .. }: Passage) -> Outcome<Vec<Tree>> {
        let vm = &mut self.vm;
        let is_command = vm.profile.has_new_shell && typed.as_deref().map(str::trim) == Some(SHELL_COMMAND);
        if is_command && Globals::find(vm, SHELL_COMMAND).is_none() {
            return Err(Reason::NotModelled.about(SHELL_COMMAND).at(span).into());
        }
        vm.memory.start_tally();
        self.earlier_allocations = vm.recorder.totals.allocations;
        vm.number_lines_from(span.start);
        if let Some(typed) = typed.filter(|_| vm.profile.has_old_grammar) {
            (vm.recorder.phase, vm.recorder.line, vm.recorder.span) = (Phase::Compile, line, span);
            vm.call(Function::RunParser, |vm| typed::read(vm, &typed))?;
        }
        self.compiler.trees(vm, body)
    }

    fn finish_passage(&mut self, outcome: Outcome<()>, execution: Option<Execution>) -> Result<(), Refusal> {
        self.vm.recorder.phase = Phase::Echo;
        let ending = match self.request.mode {
            _ if outcome.is_err() => Ending::Error,
            Mode::Prompt => Ending::Prompt,
            Mode::Script => Ending::Script,
        };
        let flushed = library::flush_line(&mut self.vm);
        let reported = flushed.and(outcome).or_else(|stop| match *stop {
            Stop::Raised(exception) => self.report(exception, execution.as_ref()),
            _ => Err(stop),
        });
        if let Err(Stop::Refused(refusal)) = reported.map_err(|stop| *stop) {
            return Err(refusal.at(self.vm.recorder.span));
        }
        let earlier = self.earlier_allocations;
        self.vm.call(Function::RunModule, |vm| {
            let Some(execution) = execution else { return };
            library::flush(vm);
            execution.release(vm);
            if let Some(Tally { blocks, size }) = vm.memory.tally() {
                vm.step(Event::Done {
                    ending,
                    allocations: (vm.recorder.totals.allocations - earlier) as usize,
                    blocks,
                    size,
                });
            }
        });
        self.vm.recorder.end_statement(&mut self.vm.memory);
        stop_line(&mut self.vm, &Standard);
        Ok(())
    }

    fn report(&mut self, exception: Exception, execution: Option<&Execution>) -> Outcome<()> {
        let Report { printed, exception } = library::report(&mut self.vm, exception)?;
        let mut kept = execution.map_or_else(Vec::new, |failed| failed.held_by_traceback(&mut self.vm));
        kept.push(exception);
        let earlier = std::mem::replace(&mut self.last_error, kept);
        let Some(last) =
            printed.last().map(|last| Event::Raise { class: last.class.clone(), message: last.message.clone() })
        else {
            self.waiting = Vec::new().into_iter();
            self.vm.release_all(earlier);
            return Ok(());
        };
        self.vm.call(Function::PrintError, |vm| {
            vm.release_all(earlier);
            vm.skip_temporaries();
            let (terminal, profile) = (vm.terminal(), vm.profile);
            for Printed { class, message, note } in printed {
                vm.recorder.effect(Effect::Raise { class, message: terminal.escaped(profile, message)?, note });
            }
            vm.step(last);
            Ok(())
        })
    }
}
