//! What an encoder does about characters for which it has no bytes.
//!
//! Models `unicode_encode_call_errorhandler` and `raise_encode_exception` in `Objects/unicodeobject.c`, and the
//! short-cuts that the UTF-8, Latin-1 and ASCII encoders take around them.

use std::ops::Range;

use super::cjk::Cjk;
pub(super) use super::encode_handlers::Replacement;
use super::encode_handlers::{self, SMUGGLED};
use super::exception::{self, CodecError, Subject};
use super::handlers::{self, Errors, Handler};
use super::own_handlers::Slot;
use crate::heap::{Machine, Outcome, Stop};
use crate::limits::{ERROR_COST, LOOK_UP_COST};
use crate::objects::bytes_writer::BytesWriter;
use crate::objects::sink::Sink;
use crate::objects::{Bytes, Str};
use crate::target::unicode;
use crate::trace::choices::Obstacle;
use crate::trace::{Event, Finding, Function, Rank};

pub(super) struct Recovery<'a> {
    text: Str,
    pub errors: Errors<'a>,
    handler: Handler,
    encoding: &'static str,
    reason: &'static str,
    exception: Option<CodecError>,
    has_handler: bool,
    own: Slot,
    /// Where the encoder goes on after the last error.
    pub resume: usize,
}

impl<'a> Recovery<'a> {
    pub fn new(vm: &Machine, text: Str, errors: Errors<'a>, encoding: &'static str, reason: &'static str) -> Self {
        Self {
            text,
            errors,
            handler: Handler::named(vm.profile, errors),
            encoding,
            reason,
            exception: None,
            has_handler: false,
            own: Slot::default(),
            resume: 0,
        }
    }

    /// Runs an encoder's loop, and then lets go of the exception.
    pub fn during<T>(
        mut self,
        vm: &mut Machine,
        body: impl FnOnce(&mut Machine, &mut Self) -> Outcome<T>,
    ) -> Outcome<T> {
        let outcome = body(vm, &mut self);
        self.own.release(vm);
        exception::settle(vm, self.exception, outcome)
    }

    /// The same, and finishes the sink: an object before the exception goes, but a writer after.
    pub fn until_finished(
        self,
        vm: &mut Machine,
        sink: &mut Sink,
        body: impl FnOnce(&mut Machine, &mut Sink, &mut Self) -> Outcome<()>,
    ) -> Outcome<Bytes> {
        let early = self.during(vm, |vm, recovery| {
            body(vm, sink, recovery)?;
            matches!(sink, Sink::Object(..)).then(|| sink.finish(vm)).transpose()
        })?;
        early.map_or_else(|| sink.finish(vm), Ok)
    }

    pub fn handler(&self) -> Handler {
        self.handler
    }

    fn chars(&self, vm: &Machine, at: Range<usize>) -> Vec<u32> {
        let kind = self.text.kind(vm);
        vm.memory.unpack(&self.text.raw(vm)[at.start * kind..at.end * kind], kind).collect()
    }

    pub fn report(&mut self, vm: &mut Machine, at: Range<usize>, fault: Obstacle) {
        self.resume = at.end;
        let (ch, index) = (self.text.char_at(vm, at.start), at.start);
        vm.work += (ERROR_COST + LOOK_UP_COST * at.len()) as u64;
        vm.advance_to(index);
        vm.mark(at, Finding::Invalid);
        vm.step(Event::Unencodable {
            ch,
            index,
            fault: if unicode::is_surrogate(ch) && !vm.profile.encodes_surrogates {
                Obstacle::Surrogate
            } else {
                fault
            },
        });
        vm.recorder.exhibit = None;
    }

    /// The ASCII that `ignore`, `replace`, `backslashreplace` or `xmlcharrefreplace` puts for these characters.
    pub fn spelling(&self, vm: &mut Machine, at: Range<usize>) -> Outcome<Vec<u8>> {
        encode_handlers::spelling(vm, self.handler(), &self.chars(vm, at))
    }

    /// Writes what stands in for these characters. There is room for it.
    pub fn substitute(&self, vm: &mut Machine, sink: &mut Sink, at: Range<usize>, bytes: Vec<u8>) {
        sink.append(vm, &bytes, self.text.slot(vm, at.start), at.len() * self.text.kind(vm));
        vm.advance_to(at.end);
        if self.own.is_filled() {
            return vm.step_ranked(Rank::Main, Event::Emitted { length: at.len(), count: bytes.len() });
        }
        let text = self.chars(vm, at.start..at.start + 1);
        let text = encode_handlers::spelling(vm, self.handler(), &text)
            .map(|ascii| ascii.into_iter().map(char::from).collect())
            .unwrap_or_default();
        vm.step(Event::Substitute { name: self.handler.name(), count: bytes.len(), bytes, text });
    }

    /// Creates or updates the exception, inside `frames`.
    pub fn describe(&mut self, vm: &mut Machine, frames: &[Function]) -> Outcome<&CodecError> {
        CodecError::make(vm, frames, &mut self.exception, self.encoding, Subject::Text(self.text), self.reason)
    }

    /// Raises with no handler's help.
    pub fn raise(&mut self, vm: &mut Machine, at: Range<usize>) -> Box<Stop> {
        vm.call(Function::RaiseEncodeException, |vm| match self.describe(vm, &[Function::MakeEncodeException]) {
            Ok(exception) => handlers::give_up(vm, Handler::Strict, exception.raise(vm, at, false)),
            Err(stop) => stop,
        })
    }

    /// Asks the registered handler about these characters.
    pub fn ask(&mut self, vm: &mut Machine, at: Range<usize>) -> Outcome<Replacement> {
        vm.call(Function::CallEncodeHandler, |vm| {
            if !std::mem::replace(&mut self.has_handler, true) {
                self.look_up(vm)?;
            }
            self.describe(vm, &[Function::MakeEncodeException])?;
            self.answer(vm, at)
        })
    }

    pub fn look_up(&mut self, vm: &mut Machine) -> Outcome<()> {
        handlers::look_up(vm, self.errors, &mut self.own)
    }

    /// The answer's bytes. It raises the exception if the answer has a character from `limit` on.
    pub fn bytes_of(
        &mut self,
        vm: &mut Machine,
        answer: Replacement,
        limit: u32,
        at: Range<usize>,
    ) -> Outcome<Vec<u8>> {
        answer.content(vm, limit).ok_or_else(|| self.reject(vm, answer, at))
    }

    /// Raises the exception after all, since the answer cannot be encoded either.
    pub fn reject(&mut self, vm: &mut Machine, answer: Replacement, at: Range<usize>) -> Box<Stop> {
        let raised = self.raise(vm, at);
        answer.release(vm);
        raised
    }

    /// Calls the handler, once the exception describes these characters.
    pub fn answer(&mut self, vm: &mut Machine, at: Range<usize>) -> Outcome<Replacement> {
        self.resume = at.end;
        if let Some(exception) = self.exception.as_ref().filter(|_| self.own.is_filled()) {
            let answer;
            (answer, self.resume) =
                self.own.ask(vm, &exception.question(at, Cjk::of_module(self.encoding).is_some()))?;
            return Ok(if vm.is_bytes(answer) {
                Replacement::Bytes(Bytes(answer))
            } else {
                Replacement::Text(Str(answer))
            });
        }
        let answer = encode_handlers::call(vm, self.handler(), self.encoding, &self.chars(vm, at.clone()))?;
        match (answer, &self.exception) {
            (Some(answer), _) => Ok(answer),
            (None, exception) => {
                let exception = exception.as_ref().expect("a handler is called only with an exception");
                Err(handlers::give_up(vm, self.handler(), exception.raise(vm, at, false)))
            }
        }
    }

    /// Deals with the run at `start` as the encoders do that have the common handlers built in, and says where to go on.
    ///
    /// They reserved `reserved` bytes for each character.
    pub fn inline(
        &mut self,
        vm: &mut Machine,
        writer: &mut BytesWriter,
        start: usize,
        reserved: usize,
        obstacle: Obstacle,
        is_bad: impl Fn(u32) -> bool,
    ) -> Outcome<usize> {
        let (kind, is_utf8) = (self.text.kind(vm), obstacle == Obstacle::Surrogate);
        let run: Vec<u32> =
            vm.memory.unpack(&self.text.raw(vm)[start * kind..], kind).take_while(|ch| is_bad(*ch)).collect();
        let at = start..start + run.len();
        self.report(vm, at.clone(), obstacle);
        writer.set_overallocate(vm, at.end < self.text.len(vm));
        let smuggled = run.iter().take_while(|ch| SMUGGLED.contains(ch)).count();
        let bytes = match self.handler() {
            Handler::Strict if !is_utf8 => return Err(self.raise(vm, at)),
            Handler::Ignore | Handler::Replace => self.spelling(vm, at.clone())?,
            Handler::BackslashReplace | Handler::XmlCharRefReplace => {
                let spelled = self.spelling(vm, at.clone())?;
                writer.re_reserve(vm, run.len() * reserved, spelled.len())?;
                spelled
            }
            Handler::SurrogatePass if is_utf8 => {
                run.iter().flat_map(|ch| unicode::utf8(*ch).0.into_iter().take(3)).collect()
            }
            Handler::SurrogateEscape if smuggled == run.len() => run.iter().map(|ch| *ch as u8).collect(),
            handler => {
                let skipped = if handler == Handler::SurrogateEscape { smuggled } else { 0 };
                vm.mark(start + skipped..at.end, Finding::Invalid);
                let answer = self.ask(vm, start + skipped..at.end)?;
                let limit = if obstacle == Obstacle::Latin1 { 0x100 } else { 0x80 };
                let bytes = self.bytes_of(vm, answer, limit, at.clone())?;
                // Characters that the handler sends the encoder back over need their room again.
                let (passed, repeated) = (self.resume.saturating_sub(start), start.saturating_sub(self.resume));
                let written = writer.re_reserve(vm, passed * reserved, bytes.len() + repeated * reserved);
                let written = written.map(|()| self.substitute(vm, &mut Sink::BytesWriter(writer), at.clone(), bytes));
                answer.release(vm);
                return written.map(|()| self.resume);
            }
        };
        self.substitute(vm, &mut Sink::BytesWriter(writer), at.clone(), bytes);
        Ok(at.end)
    }
}
