//! Which exception is being handled: what `sys.exc_info` gives, and a bare `raise` raises again.
//!
//! In Python 3 that ends with its `except` clause. In Python 2 it lasts until the function that caught it returns.

use super::evaluator::Runtime;
use super::frame::Frame;
use crate::heap::Machine;
use crate::trace::Event;
use crate::value::{Owned, Value};

#[derive(Default)]
pub(crate) struct Handling {
    /// Borrowed from the stack of a frame that is running.
    pub(super) current: Option<Value>,
    /// Python 2's, outermost first.
    caught: Vec<Caught>,
}

struct Caught {
    /// That of the frame which caught it.
    depth: usize,
    exception: Owned,
    traceback: Vec<Owned>,
}

impl Handling {
    pub fn exception(vm: &Machine) -> Option<Value> {
        let handling = vm.state::<Self>();
        if vm.profile.keeps_caught_exception {
            handling.caught.last().map(|caught| *caught.exception)
        } else {
            handling.current
        }
    }

    /// Forgets what the innermost frame has caught.
    pub fn clear(vm: &mut Machine) {
        let depth = vm.state::<Runtime>().depth;
        Self::forget_from(vm, depth);
    }

    pub(super) fn forget_from(vm: &mut Machine, depth: usize) {
        while let Some(caught) = vm.state_mut::<Self>().caught.pop_if(|caught| caught.depth >= depth) {
            vm.release(caught.exception);
            vm.release_all(caught.traceback);
        }
    }
}

impl Frame {
    /// An `except` clause takes the exception that is on top of the stack.
    pub fn catch(&mut self, vm: &mut Machine) {
        let (exception, library) = (self.stack.peek(0), self.library);
        vm.step_with(|vm| Event::Catch { class: exception.class().into(), message: library.message(vm, &exception) });
        if vm.profile.keeps_caught_exception {
            Handling::clear(vm);
            let (depth, traceback) = (vm.state::<Runtime>().depth, library.take_traceback(vm, &exception));
            let caught = Caught { depth, exception: vm.share(&exception), traceback };
            vm.state_mut::<Handling>().caught.push(caught);
        }
    }

    /// Its own, or else that of the code which called it.
    pub fn handled(&self) -> Option<Value> {
        self.stack.handled().or(self.handled_outside)
    }
}
