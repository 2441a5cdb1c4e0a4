//! What the evaluator tells Lines: the strings that pass through a line, and the variables when it ends.

use super::frame::Frame;
use super::{Globals, Library};
use crate::compiler::code::Role;
use crate::compiler::op::Op;
use crate::heap::{Exception, Machine};
use crate::trace::lines::{Marking, News, Scope};
use crate::value::Value;

const MOST_VARIABLES: usize = 16;
/// Of a deep recursion, the innermost.
const MOST_FRAMES: usize = 3;

fn scope(vm: &mut Machine, library: &dyn Library, function: Option<String>, all: Vec<(String, Value)>) -> Scope {
    let (mut variables, mut left_out) = (Vec::new(), 0);
    for (name, value) in all {
        match variables.len() {
            MOST_VARIABLES => left_out += 1,
            _ => variables.extend(library.thing(vm, &value).map(|thing| (name, thing))),
        }
    }
    Scope { function, variables, left_out }
}

/// Ends a stop, whatever the limit, if there have been steps since the last.
pub(crate) fn stop(vm: &mut Machine, library: &dyn Library) {
    stop_in(vm, library, &[]);
}

fn stop_in(vm: &mut Machine, library: &dyn Library, frames: &[&Frame]) {
    if !vm.can_stop_line() {
        return;
    }
    let globals = Globals::all(vm);
    let mut scopes = vec![scope(vm, library, None, globals)];
    for frame in frames {
        let own = frame.code.variables.iter().zip(&frame.variables).filter(|(variable, _)| variable.role == Role::Own);
        let bound = own.filter_map(|(variable, held)| Some((variable.name.to_string(), held.value(vm)?))).collect();
        scopes.push(scope(vm, library, Some(frame.code.name.to_string()), bound));
    }
    vm.stop_line(scopes);
}

/// A line, or the part of it before a call, has ended. `frames` has the outermost first.
pub(super) fn end_line<'a>(vm: &mut Machine, frames: impl DoubleEndedIterator<Item = &'a Frame> + Clone) {
    let Some(innermost) = frames.clone().next_back().filter(|_| vm.is_noting_lines()) else {
        return vm.skip_line_stop();
    };
    let mut shown: Vec<_> = frames.rev().filter(|frame| frame.is_told()).take(MOST_FRAMES).collect();
    shown.reverse();
    stop_in(vm, innermost.library, &shown);
}

/// Notes where a codec's error is in its input.
pub(super) fn note_failure(vm: &mut Machine, exception: &Exception) {
    if let Some((failure, input)) = exception.failure.as_ref().zip(exception.input()) {
        vm.mark_in_lines(&[(input, failure.at.clone())], Marking::Error);
    }
}

impl Frame {
    /// Notes any string that the instruction has left on the stack.
    pub(super) fn notice(&self, vm: &mut Machine, op: &Op) {
        let is_source = matches!(op, Op::Load(_) | Op::Constant(_));
        let is_work =
            matches!(op, Op::Call { .. } | Op::Operate(_) | Op::Augment(_) | Op::Pieces(_) | Op::Format { .. });
        let Some(top @ (Value::Str(_) | Value::Bytes(_))) = self.stack.last().filter(|_| is_source || is_work) else {
            return;
        };
        let (is_named, notes) = (matches!(op, Op::Load(_)), &mut vm.recorder.lines);
        if let Some(text) = top.object().filter(|_| (is_work || notes.wants_source(is_named)) && notes.can_notice()) {
            let opened = vm.opened(text, 0..0, Marking::None);
            if is_work { vm.recorder.lines.set_made(opened) } else { vm.recorder.lines.set_source(opened, is_named) }
        }
    }

    /// Notes the value that a statement has come to, and the name that it gives that, if any.
    pub(super) fn note_outcome(&self, vm: &mut Machine, name: Option<&str>, value: &Value) {
        let is_wanted = vm.is_noting_lines() && (name.is_some() || !matches!(value, Value::None));
        let Some(thing) = is_wanted.then(|| self.library.thing(vm, value)).flatten() else { return };
        if let (Value::Str(_) | Value::Bytes(_), Some(text)) = (value, value.object()) {
            let opened = vm.opened(text, 0..0, Marking::None);
            vm.recorder.lines.set_made(opened);
        }
        vm.recorder.lines.news = match name {
            Some(name) => News::Bound(name.to_owned(), thing),
            None => News::Value(thing),
        };
    }
}
