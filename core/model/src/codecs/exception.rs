//! The strings and bytes inside a `UnicodeDecodeError` or `UnicodeEncodeError`.
//!
//! Models `make_decode_exception` and `make_encode_exception` in `Objects/unicodeobject.c`. The exception object
//! itself and its `args` tuple are not drawn, but the references that they hold are counted.

use std::ops::Range;

use super::from_c_string;
use super::own_handlers::Question;
use crate::heap::{Addr, CodecFailure, Exception, ExceptionClass, Machine, Outcome, Stop};
use crate::objects::{Bytes, Str, python2};
use crate::target::unicode;
use crate::trace::{Event, Function};

/// What a codec was reading.
#[derive(Clone, Copy)]
pub(super) enum Subject {
    Bytes { start: Addr, len: usize },
    Text(Str),
}

/// One exception serves all the errors of a call.
pub(super) struct CodecError {
    is_decoding: bool,
    encoding: Addr,
    /// The string being encoded, or a copy of the bytes being decoded.
    object: Addr,
    reason: Addr,
    /// The reason that `args` keeps.
    first_reason: Addr,
}

impl CodecError {
    /// Creates the exception for a first error, or updates it for a later one.
    pub fn make<'a>(
        vm: &mut Machine,
        frames: &[Function],
        slot: &'a mut Option<Self>,
        encoding: &str,
        subject: Subject,
        reason: &str,
    ) -> Outcome<&'a Self> {
        vm.calls(frames, |vm| {
            let exception = match slot.take() {
                Some(exception) => exception.with_reason(vm, reason)?,
                None => Self::create(vm, encoding, subject, reason)?,
            };
            Ok(&*slot.insert(exception))
        })
    }

    fn create(vm: &mut Machine, encoding: &str, subject: Subject, reason: &str) -> Outcome<Self> {
        let is_decoding = matches!(subject, Subject::Bytes { .. });
        let exception =
            vm.calls(if is_decoding { &[Function::CreateDecodeError] } else { &[] }, |vm| -> Outcome<Self> {
                let encoding = from_c_string(vm, encoding)?;
                let object = match subject {
                    Subject::Bytes { start, len } => vm.quietly(|vm| Bytes::copied(vm, start, len))?.0,
                    Subject::Text(text) if vm.profile.copies_unencodable_text => {
                        vm.quietly(|vm| python2::unicode::copied(vm, text.data(vm), text.len(vm)))?.0
                    }
                    Subject::Text(text) => {
                        vm.incref(text.0);
                        text.0
                    }
                };
                let reason = from_c_string(vm, reason)?;
                // Each is both an attribute and an item of `args`.
                [encoding, object, reason].into_iter().for_each(|part| vm.incref(part));
                Ok(Self { is_decoding, encoding, object, reason, first_reason: reason })
            })?;
        let [encoding, object, reason] =
            [exception.encoding, exception.object, exception.reason].map(|part| vm.id(part));
        vm.step(Event::Exception { encoding, object, reason });
        Ok(exception)
    }

    fn with_reason(self, vm: &mut Machine, reason: &str) -> Outcome<Self> {
        let reason =
            vm.calls(if self.is_decoding { &[Function::SetReason] } else { &[] }, |vm| from_c_string(vm, reason))?;
        vm.discard(self.reason);
        vm.step(Event::ExceptionReused { reason: vm.id(reason) });
        Ok(Self { reason, ..self })
    }

    pub fn question(&self, at: Range<usize>, is_multibyte: bool) -> Question {
        let Self { is_decoding, encoding, object, reason, .. } = *self;
        Question { is_decoding, is_multibyte, encoding, object, at, reason }
    }

    /// Its references, in the order in which it drops them: attributes, then `args` from the end.
    pub fn holds(&self) -> Vec<Addr> {
        vec![self.encoding, self.object, self.reason, self.first_reason, self.object, self.encoding]
    }

    fn release(self, vm: &mut Machine) {
        self.holds().into_iter().for_each(|part| vm.discard(part));
    }

    /// The exception as the user will see it. [`settle`] then leaves its references to it.
    pub fn raise(&self, vm: &Machine, at: Range<usize>, is_cut: bool) -> Box<Stop> {
        let [encoding, reason] = [self.encoding, self.reason].map(|part| vm.text_of(part).unwrap_or_default());
        let failure = CodecFailure { at, reason, is_cut };
        let exception = match self.is_decoding {
            true => decode_error(&encoding, Bytes(self.object).read(vm), failure),
            false => encode_error(vm, &encoding, Str(self.object), failure),
        };
        Exception { holds: self.holds(), ..exception }.into()
    }
}

pub(super) fn decode_error(encoding: &str, input: &[u8], failure: CodecFailure) -> Exception {
    let first = input.get(failure.at.start).map(|byte| format!("byte 0x{byte:02x}"));
    let message = message(encoding, "decode", (first, "bytes"), &failure);
    Exception { failure: Some(failure), ..Exception::new(ExceptionClass::UnicodeDecodeError, &message) }
}

fn encode_error(vm: &Machine, encoding: &str, text: Str, failure: CodecFailure) -> Exception {
    let first = (failure.at.start < text.len(vm)).then(|| unicode::escape(text.char_at(vm, failure.at.start)));
    let first = first.map(|escape| format!("character {}'{escape}'", vm.profile.text_prefix()));
    let message = message(encoding, "encode", (first, "characters"), &failure);
    Exception { failure: Some(failure), ..Exception::new(ExceptionClass::UnicodeEncodeError, &message) }
}

fn message(encoding: &str, verb: &str, (one, many): (Option<String>, &str), failure: &CodecFailure) -> String {
    format!("'{encoding}' codec {}", describe(verb, (one.as_deref(), many), &failure.at, &failure.reason))
}

/// The message of a Unicode error, after the codec's name. There is no `one` if it starts past the end.
pub(crate) fn describe(verb: &str, (one, many): (Option<&str>, &str), at: &Range<usize>, reason: &str) -> String {
    let (culprit, last) = match one.filter(|_| at.len() == 1) {
        Some(one) => (one, String::new()),
        None => (many, format!("-{}", at.end as i64 - 1)),
    };
    format!("can't {verb} {culprit} in position {}{last}: {reason}", at.start)
}

/// Raises a new exception about `subject`, as a codec does that is written in Python.
pub(super) fn raise_about(
    vm: &mut Machine,
    encoding: &str,
    subject: Subject,
    at: Range<usize>,
    reason: &str,
) -> Box<Stop> {
    match vm.silently(|vm| CodecError::create(vm, encoding, subject, reason)) {
        Ok(exception) => exception.raise(vm, at, false),
        Err(stop) => stop,
    }
}

/// Ends a codec's use of its exception: it is freed, unless it is the one now being raised.
pub(super) fn settle<T>(vm: &mut Machine, exception: Option<CodecError>, outcome: Outcome<T>) -> Outcome<T> {
    let held = match outcome.as_ref().map_err(|stop| &**stop) {
        Err(Stop::Raised(raised)) => &raised.holds[..],
        _ => &[],
    };
    if let Some(exception) = exception.filter(|exception| !held.contains(&exception.encoding)) {
        exception.release(vm);
    }
    outcome
}
