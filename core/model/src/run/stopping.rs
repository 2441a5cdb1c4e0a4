//! A run that is refused part of the way: the end of its trace, and all else that its program lacks.

use super::file;
use crate::heap::Machine;
use crate::library;
use crate::syntax::{self, Cleaned};
use crate::target::Profile;
use crate::trace::choices::StopCause;
use crate::trace::{Lack, Phase};
use crate::{Mode, Reason, Refusal, Request, limits};

/// Whether any of the program has run, so that there is something to show.
pub(super) fn has_begun(vm: &Machine) -> bool {
    vm.recorder.steps.iter().any(|step| matches!(step.phase, Phase::Run | Phase::Echo))
}

/// `is_unread` if the rest of a script could not be parsed.
pub(super) fn end_trace(vm: &mut Machine, request: &Request, refusal: &Refusal, is_unread: bool) {
    if let Some(span) = refusal.span {
        (vm.recorder.line, vm.recorder.span) = (span.position(&request.program).0 as u32, span);
    }
    let cause = match is_unread {
        true => StopCause::Unread,
        false if refusal.reason.is_exhaustion() => StopCause::Limit,
        false => StopCause::Reached,
    };
    vm.recorder.stop(&mut vm.memory, cause);
}

/// Adds the other things that the program would be refused for, so that the user can mend them all at once.
pub(super) fn with_others(request: &Request, refusal: Refusal) -> Refusal {
    if refusal.span.is_none() || refusal.reason == Reason::Needs || request.program.len() > limits::PROGRAM_BYTES {
        return refusal;
    }
    let source =
        if request.mode == Mode::Prompt { Cleaned::new(&request.program) } else { file::saving::shown(request) };
    let (mut scratch, mut others) = (Machine::unrecorded(Profile::of(request.target)), Vec::<Lack>::new());
    for (mention, line) in syntax::mentions(request, &source) {
        let is_new =
            |subject: &String| *subject != refusal.subject && others.iter().all(|lack| lack.subject != *subject);
        if let Some(subject) = library::lack(&mut scratch, mention).filter(is_new) {
            others.push(Lack { subject, line });
        }
        if others.len() == limits::LACKS {
            break;
        }
    }
    Refusal { others, ..refusal }
}
