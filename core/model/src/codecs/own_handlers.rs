//! The error handlers that a program registers. This layer cannot call Python, so the library lends it a way.

use std::ops::Range;

use crate::Reason;
use crate::heap::{Addr, Machine, Outcome, refusal};

/// What a codec's exception says of one error.
pub(crate) struct Question {
    pub is_decoding: bool,
    /// The CJK codecs read the answer by rules of their own.
    pub is_multibyte: bool,
    pub encoding: Addr,
    pub object: Addr,
    pub at: Range<usize>,
    pub reason: Addr,
}

/// A handler as one call of a codec uses it, with the one exception object that serves all the call's errors.
pub(crate) trait OwnHandler {
    /// A reference to the replacement, and where in the input to go on.
    fn ask(&mut self, vm: &mut Machine, question: &Question) -> Outcome<(Addr, usize)>;

    fn release(self: Box<Self>, vm: &mut Machine);
}

/// Finds the handler of a name that has been registered.
pub(crate) type Finder = fn(&mut Machine, &str) -> Option<Box<dyn OwnHandler>>;

#[derive(Default)]
struct Lent(Option<Finder>);

impl Machine {
    pub fn find_handlers_with(&mut self, finder: Finder) {
        self.state_mut::<Lent>().0 = Some(finder);
    }
}

pub(super) fn find(vm: &mut Machine, name: &str) -> Option<Box<dyn OwnHandler>> {
    vm.state::<Lent>().0?(vm, name)
}

/// Where a codec keeps the handler that it has found, if that is the program's.
#[derive(Default)]
pub(super) struct Slot(Option<Box<dyn OwnHandler>>);

impl Slot {
    pub fn is_filled(&self) -> bool {
        self.0.is_some()
    }

    pub fn fill(&mut self, vm: &mut Machine, name: &str) {
        if self.0.is_none() {
            self.0 = find(vm, name);
        }
    }

    pub fn ask(&mut self, vm: &mut Machine, question: &Question) -> Outcome<(Addr, usize)> {
        let handler = self.0.as_mut().ok_or_else(|| refusal(Reason::NotModelled, "codecs.register_error"))?;
        vm.skip_temporaries();
        // The handler's steps are about its own strings.
        let input = vm.recorder.input.take();
        let answer = handler.ask(vm, question);
        vm.recorder.input = input;
        answer
    }

    pub fn release(&mut self, vm: &mut Machine) {
        self.0.take().into_iter().for_each(|handler| handler.release(vm));
    }
}
