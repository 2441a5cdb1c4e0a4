//! The evaluation loop: which instruction of which frame comes next, when to pause, and where an exception goes.
//!
//! A call from Python to Python adds a [`Frame`] to a list. Only a call that goes through the library, as that of a
//! `key=` function does, starts another evaluator inside this one, and those are limited.

use super::frame::Frame;
use super::handling::Handling;
use super::instructions::Flow;
use super::stack::Held;
use super::{calls, complaints, function, lines, restraint};
use crate::compiler::code::Instruction;
use crate::compiler::op::Op;
use crate::heap::{Addr, Machine, Outcome, Stop, refusal};
use crate::syntax::tree::Name;
use crate::trace::lines::News;
use crate::trace::{Event, Function, Phase};
use crate::value::{Owned, Value};
use crate::{Reason, Refusal, limits};

/// At how many statements, or how much work, the run should pause.
#[derive(Clone, Copy)]
pub(crate) struct Pace {
    pub pause_at: usize,
    pub most_work: u64,
}

/// What all the evaluators of a run share.
#[derive(Default)]
pub(super) struct Runtime {
    statements: usize,
    /// Frames that are running, with the module's.
    pub depth: usize,
    /// Those that the shell has below the module's.
    pub shell_depth: usize,
    /// Evaluators inside the first.
    nested: usize,
    /// The strings that the library has passed to those.
    lent: Vec<Addr>,
    /// What was met where nothing could be returned: in a generator that was closed because it was freed.
    pub refused: Option<Refusal>,
}

impl Runtime {
    /// How many more frames CPython's default limit allows.
    pub fn room(&self) -> usize {
        limits::RECURSION.saturating_sub(self.depth + self.shell_depth)
    }
}

pub(crate) fn statements_begun(vm: &Machine) -> usize {
    vm.state::<Runtime>().statements
}

/// How an evaluator's first frame has stopped running.
pub(super) enum Exit {
    Paused,
    Returned(Owned),
    Yielded(Owned, Box<Frame>),
}

#[derive(Default)]
pub(super) struct Evaluator {
    /// Outermost first.
    frames: Vec<Frame>,
}

/// Calls one of the program's functions for the library.
pub(crate) fn call(vm: &mut Machine, callee: &Value, values: &[Value], keywords: &[Name]) -> Outcome<Owned> {
    calls::note_keywords(vm, keywords, false);
    let held = vm.share_all(values).into_iter().map(Held::Owned).collect();
    let frame = match function::begin(vm, callee, held, keywords)? {
        function::Begun::Generator(generator) => return Ok(generator),
        function::Begun::Frame(frame) => frame,
    };
    let lent = &mut vm.state_mut::<Runtime>().lent;
    let earlier = lent.len();
    lent.extend(values.iter().filter_map(Value::object));
    let exit = run_inside(vm, *frame, None);
    vm.state_mut::<Runtime>().lent.truncate(earlier);
    match exit? {
        Exit::Returned(value) => Ok(value),
        Exit::Paused | Exit::Yielded(..) => unreachable!("only the module pauses, and only a generator yields"),
    }
}

/// Whether C code is passing the string to a function now, and so has references to it that are not counted.
pub(crate) fn is_lent(vm: &Machine, text: Addr) -> bool {
    vm.state::<Runtime>().lent.contains(&text)
}

/// Runs a frame in an evaluator of its own, starting with an exception if one is `thrown` into it.
pub(super) fn run_inside(vm: &mut Machine, frame: Frame, thrown: Option<Box<Stop>>) -> Outcome<Exit> {
    if vm.state::<Runtime>().nested == limits::CALLBACK_DEPTH {
        return Err(refusal(Reason::NestingLimit, ""));
    }
    vm.state_mut::<Runtime>().nested += 1;
    let exit = vm.in_program_code(|vm| {
        vm.call(Function::EvalFrame, |vm| {
            let mut evaluator = Evaluator::default();
            evaluator.push(vm, frame)?;
            thrown.map_or(Ok(()), |stop| evaluator.unwind(vm, stop))?;
            evaluator.run(vm, None)
        })
    });
    vm.state_mut::<Runtime>().nested -= 1;
    exit
}

impl Evaluator {
    pub fn is_running(&self) -> bool {
        !self.frames.is_empty()
    }

    pub fn push(&mut self, vm: &mut Machine, mut frame: Frame) -> Outcome<()> {
        vm.allow(|_| restraint::only_reads(&frame.code))?;
        vm.spend(limits::FRAME_COST)?;
        let runtime = vm.state_mut::<Runtime>();
        if runtime.room() == 0 {
            frame.release(vm);
            return Err(complaints::too_deep(vm, ""));
        }
        runtime.depth += 1;
        let depth = runtime.depth - 1;
        frame.handled_outside = if depth == 0 { None } else { vm.state::<Handling>().current };
        frame.enter(vm, depth);
        let is_told = frame.is_told();
        self.frames.push(frame);
        if is_told {
            lines::end_line(vm, self.frames.iter());
        }
        Ok(())
    }

    fn pop(&mut self, vm: &mut Machine) -> Frame {
        let frame = self.frames.pop().expect("a frame is running");
        Handling::clear(vm);
        vm.state_mut::<Handling>().current = frame.handled_outside;
        vm.state_mut::<Runtime>().depth -= 1;
        frame
    }

    /// Runs until its first frame ends or yields, or `pace` asks for a pause.
    pub fn run(&mut self, vm: &mut Machine, pace: Option<Pace>) -> Outcome<Exit> {
        loop {
            let frame = self.frames.last().expect("a frame is running");
            let code = frame.code.clone();
            let instruction @ Instruction { op, span, .. } = &code.instructions[frame.next];
            if let Op::Statement { is_outermost, .. } = *op {
                if pace.is_some_and(|pace| statements_begun(vm) >= pace.pause_at || vm.work > pace.most_work) {
                    return Ok(Exit::Paused);
                }
                begin_statement(vm).map_err(|refusal| refusal.at(span.unwrap_or_default()))?;
                if is_outermost && frame.next > 0 {
                    vm.recorder.end_statement(&mut vm.memory);
                }
            }
            if matches!(op, Op::Statement { .. }) || matches!(op, Op::Line(line) if *line != vm.recorder.line) {
                match op {
                    _ if !vm.recorder.lines.has_begun => {}
                    Op::Statement { is_outermost: true, .. } => lines::stop(vm, frame.library),
                    _ => lines::end_line(vm, self.frames.iter()),
                }
                vm.recorder.lines.has_begun = true;
            }
            let frame = self.frames.last_mut().expect("a frame is running");
            if let Some(span) = *span {
                (vm.recorder.phase, vm.recorder.span) = (Phase::Run, span);
            }
            frame.next += 1;
            vm.state_mut::<Handling>().current = frame.handled();
            let flow = frame.apply(vm, instruction);
            if matches!(flow, Ok(Flow::On)) && vm.is_noting_lines() {
                frame.notice(vm, op);
            }
            match flow.and_then(|flow| self.follow(vm, flow)) {
                Ok(Some(exit)) => return Ok(exit),
                Ok(None) => {}
                Err(stop) => self.unwind(vm, stop)?,
            }
            // Even a loop that makes no strings meets the limit.
            vm.spend(limits::INSTRUCTION_COST)?;
        }
    }

    fn follow(&mut self, vm: &mut Machine, flow: Flow) -> Outcome<Option<Exit>> {
        match flow {
            Flow::On => {}
            Flow::Call(callee) => self.push(vm, *callee)?,
            Flow::Yield(value) => {
                let mut frame = self.pop(vm);
                frame.leave(vm, Some((&value, |name, value| Event::Yield { name, value })));
                self.hand_back(vm, &frame);
                return Ok(Some(Exit::Yielded(value, Box::new(frame))));
            }
            Flow::Return(value) => {
                let mut frame = self.pop(vm);
                frame.leave(vm, Some((&value, |name, value| Event::Return { name, value })));
                self.hand_back(vm, &frame);
                frame.release(vm);
                if let Some(refusal) = vm.state_mut::<Runtime>().refused.take() {
                    return Err(refusal.into());
                }
                let Some(caller) = self.frames.last_mut() else { return Ok(Some(Exit::Returned(value))) };
                caller.take_result(vm, value);
            }
        }
        Ok(None)
    }

    /// Lines stops once more in a frame that has ended or paused, and then goes on with the caller's line.
    fn hand_back(&self, vm: &mut Machine, left: &Frame) {
        if left.is_told() {
            lines::end_line(vm, self.frames.iter().chain([left]));
            vm.recorder.lines.has_begun = true;
        }
    }

    /// Goes to the innermost handler, and ends each frame that has none. Nothing handles a refusal.
    fn unwind(&mut self, vm: &mut Machine, stop: Box<Stop>) -> Outcome<()> {
        let Stop::Raised(exception) = *stop else { return Err(stop) };
        vm.spend(limits::FRAME_COST)?;
        let library = self.frames[0].library;
        lines::note_failure(vm, &exception);
        let exception = library.exception_object(vm, exception)?;
        if vm.is_noting_lines() {
            let (class, message) = (exception.class().to_owned(), library.message(vm, &exception));
            vm.recorder.lines.news = News::Raised { class, message };
        }
        library.attach(vm, &exception, self.frames.last().and_then(Frame::handled).as_ref(), Vec::new());
        while let Some(frame) = self.frames.last_mut() {
            if let Some(handler) = frame.handler() {
                vm.state_mut::<Handling>().current = frame.handled_outside;
                frame.stack.unwind_to(vm, handler.depth);
                frame.stack.push_handled(exception);
                (frame.next, frame.lent) = (frame.code.position(handler.target), 0);
                return Ok(());
            }
            let held = self.pop(vm).abandon(vm);
            library.attach(vm, &exception, None, held);
        }
        Err(vm.using(exception, |vm, exception| library.throw(vm, exception, None)))
    }
}

fn begin_statement(vm: &mut Machine) -> Result<(), Refusal> {
    let runtime = vm.state_mut::<Runtime>();
    runtime.statements += 1;
    match runtime.refused.take() {
        None if runtime.statements > limits::STATEMENTS => Err(Reason::StatementLimit.about("")),
        refused => refused.map_or(Ok(()), Err),
    }
}
