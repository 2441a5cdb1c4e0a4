//! Generators: frames that are kept between one item and the next. Models `Objects/genobject.c`.

use super::Library;
use super::evaluator::{Exit, Runtime, run_inside};
use super::frame::Frame;
use super::instructions::Flow;
use crate::Reason;
use crate::compiler::op::Op;
use crate::heap::ExceptionClass::{GeneratorExit, RuntimeError, StopIteration, TypeError, ValueError};
use crate::heap::{Exception, Machine, Outcome, Stop, error, refusal};
use crate::target::{ALL, PYTHON2, PYTHON3};
use crate::value::table::method;
use crate::value::{Arguments, Object, Owned, Type, Value};

static GENERATOR: Type = Type {
    methods: &[&[
        method("generator.send", ALL, send),
        method("generator.throw", ALL, throw),
        method("generator.close", ALL, close),
        method("generator.__next__", PYTHON3, next),
        method("generator.next", PYTHON2, next),
    ]],
    next: Some(|vm, generator| {
        Ok(match resume(vm, generator, Ok(Owned::NONE))? {
            Resumed::Yielded(item) => Some(item),
            Resumed::Returned(result) => vm.using(result, |_, _| None),
        })
    }),
    ..Type::plain("generator")
};

struct Generator {
    library: &'static dyn Library,
    state: State,
}

enum State {
    Suspended(Box<Frame>),
    Running,
    Finished,
}

enum Resumed {
    Yielded(Owned),
    Returned(Owned),
}

impl Object for Generator {
    /// One that is freed inside a `try` or a `with` is closed, so that these end properly.
    fn release(self: Box<Self>, vm: &mut Machine) {
        let State::Suspended(frame) = self.state else { return };
        if frame.handler().is_none() {
            return frame.release(vm);
        }
        let exit = run_inside(vm, *frame, Some(error(GeneratorExit, "")));
        let refusal = match vm.catching(GeneratorExit, exit).map_err(|stop| *stop) {
            Ok(None) => return,
            Ok(Some(Exit::Returned(result))) => return vm.release(result),
            Err(Stop::Refused(refusal)) => refusal,
            // CPython would only print these, with an address.
            _ => Reason::Arguments.about("generator.close()"),
        };
        vm.state_mut::<Runtime>().refused.get_or_insert(refusal);
    }
}

pub(super) fn new(vm: &mut Machine, frame: Frame) -> Outcome<Owned> {
    vm.create(&GENERATOR, Generator { library: frame.library, state: State::Suspended(Box::new(frame)) })
}

/// Makes its `yield` give a value, or raise an exception.
fn resume(vm: &mut Machine, generator: &Value, sent: Outcome<Owned>) -> Outcome<Resumed> {
    let state = &mut generator.own_mut::<Generator>(vm).state;
    let complaint = match (&*state, &sent) {
        (State::Running, _) => error(ValueError, "generator already executing"),
        (State::Finished, _) => return sent.map(|sent| vm.using(sent, |_, _| Resumed::Returned(Owned::NONE))),
        (State::Suspended(frame), Ok(value)) if frame.next == 0 && !matches!(**value, Value::None) => {
            error(TypeError, "can't send non-None value to a just-started generator")
        }
        (State::Suspended(frame), Err(_)) if matches!(frame.code.instructions[frame.next].op, Op::YieldFrom) => {
            refusal(Reason::NotModelled, "generator.throw() into yield from")
        }
        _ => {
            let State::Suspended(frame) = std::mem::replace(state, State::Running) else {
                unreachable!("it is suspended")
            };
            return run(vm, generator, *frame, sent);
        }
    };
    match sent.map_err(|stop| *stop) {
        Ok(value) => vm.release(value),
        Err(Stop::Raised(exception)) => vm.forget(exception),
        Err(refused) => return Err(Box::new(refused)),
    }
    Err(complaint)
}

fn run(vm: &mut Machine, generator: &Value, mut frame: Frame, sent: Outcome<Owned>) -> Outcome<Resumed> {
    let thrown = sent
        .map(|value| {
            if frame.next > 0 {
                frame.stack.push(value)
            }
        })
        .err();
    // Its own code may drop the last other reference to it.
    let generator = vm.share(generator);
    let (state, resumed) = match run_inside(vm, frame, thrown) {
        Ok(Exit::Yielded(item, frame)) => (State::Suspended(frame), Ok(Resumed::Yielded(item))),
        Ok(Exit::Returned(result)) => (State::Finished, Ok(Resumed::Returned(result))),
        Ok(Exit::Paused) => unreachable!("only the module pauses"),
        Err(stop) => (State::Finished, failed(vm, generator.own::<Generator>(vm).library, *stop)),
    };
    generator.own_mut::<Generator>(vm).state = state;
    vm.release(generator);
    resumed
}

/// An exception has left a generator's own code. A `StopIteration` must not pass for its end.
fn failed(vm: &mut Machine, library: &dyn Library, stop: Stop) -> Outcome<Resumed> {
    match stop {
        Stop::Raised(raised) if raised.is_instance_of(StopIteration) && PYTHON2.contains(vm.profile) => {
            vm.forget(raised);
            Ok(Resumed::Returned(Owned::NONE))
        }
        Stop::Raised(raised) if raised.is_instance_of(StopIteration) => {
            let error = Exception::new(RuntimeError, "generator raised StopIteration");
            let both = vec![library.exception_object(vm, error)?, library.exception_object(vm, raised)?];
            Err(vm.using_all(both, |vm, both| library.throw(vm, &both[0], Some(&both[1]))))
        }
        other => Err(Box::new(other)),
    }
}

fn item(vm: &mut Machine, generator: &Value, sent: Outcome<Owned>) -> Outcome<Owned> {
    match resume(vm, generator, sent)? {
        Resumed::Yielded(item) => Ok(item),
        Resumed::Returned(result) => Err(generator.own::<Generator>(vm).library.stop_iteration(vm, result)),
    }
}

fn next(vm: &mut Machine, generator: &Value, arguments: &Arguments) -> Outcome<Owned> {
    let [] = arguments.unnamed()? else { return Err(arguments.refused()) };
    item(vm, generator, Ok(Owned::NONE))
}

fn send(vm: &mut Machine, generator: &Value, arguments: &Arguments) -> Outcome<Owned> {
    let [value] = arguments.unnamed()? else { return Err(arguments.refused()) };
    let value = vm.share(value);
    item(vm, generator, Ok(value))
}

fn throw(vm: &mut Machine, generator: &Value, arguments: &Arguments) -> Outcome<Owned> {
    let [exception @ (Value::ExceptionClass(_) | Value::Object(..))] = arguments.unnamed()? else {
        return Err(arguments.refused());
    };
    let stop = generator.own::<Generator>(vm).library.throw(vm, exception, None);
    item(vm, generator, Err(stop))
}

fn close(vm: &mut Machine, generator: &Value, arguments: &Arguments) -> Outcome<Owned> {
    let [] = arguments.unnamed()? else { return Err(arguments.refused()) };
    let resumed = resume(vm, generator, Err(error(GeneratorExit, "")));
    match vm.catching(GeneratorExit, resumed)? {
        Some(Resumed::Yielded(item)) => {
            vm.using(item, |_, _| Err(error(RuntimeError, "generator ignored GeneratorExit")))
        }
        Some(Resumed::Returned(result)) if vm.profile.close_gives_result => Ok(result),
        Some(Resumed::Returned(result)) => vm.using(result, |_, _| Ok(Owned::NONE)),
        None => Ok(Owned::NONE),
    }
}

impl Frame {
    /// It runs again for each item, with what was sent on top of the iterator.
    pub fn yield_from(&mut self, vm: &mut Machine) -> Outcome<Flow> {
        let (sent, iterator) = (self.stack.pop(vm), self.stack.peek(0));
        let resumed = match *sent {
            _ if iterator.is_a(&GENERATOR) => resume(vm, &iterator, Ok(sent))?,
            Value::None => self.library.next(vm, &iterator)?.map_or(Resumed::Returned(Owned::NONE), Resumed::Yielded),
            _ => return Err(refusal(Reason::Arguments, "generator.send()")),
        };
        Ok(match resumed {
            Resumed::Yielded(item) => {
                self.next -= 1;
                Flow::Yield(item)
            }
            Resumed::Returned(result) => {
                self.stack.discard(vm, 1, false);
                self.stack.push(result);
                Flow::On
            }
        })
    }
}
