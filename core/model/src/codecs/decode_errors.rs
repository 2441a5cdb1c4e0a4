//! What a decoder does about bytes that it cannot read.
//!
//! Models `unicode_decode_call_errorhandler_writer` in `Objects/unicodeobject.c`, and the short-cuts that decoders
//! take around it. After a handler, CPython reads on from the exception's copy of the input; the model keeps to the
//! original, which holds the same bytes.

use super::cjk::Cjk;
use super::decode_handlers;
use super::exception::{self, CodecError, Subject};
use super::handlers::{self, Errors, Handler};
use super::own_handlers::Slot;
use crate::heap::{Addr, Exception, ExceptionClass, Machine, Outcome, Stop};
use crate::limits::ERROR_COST;
use crate::objects::Str;
use crate::objects::writer::{Widest, Writer};
use crate::trace::choices::Flaw;
use crate::trace::{Event, Finding, Function};

pub(super) const REPLACEMENT: u32 = 0xFFFD;
const FREE_WRITER_FIRST: [&str; 6] = ["ascii", "utf7", "utf-16", "utf-32", "unicodeescape", "rawunicodeescape"];

/// A decoder's input: C's `starts`, `end` and `s`.
pub(crate) struct Source {
    pub start: Addr,
    pub len: usize,
    pub cursor: usize,
}

/// Why a decoder cannot go on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Fault {
    /// For the catalogues.
    pub flaw: Flaw,
    /// For the exception.
    pub reason: &'static str,
}

impl Fault {
    pub const fn new(flaw: Flaw, reason: &'static str) -> Self {
        Self { flaw, reason }
    }
}

impl Source {
    pub fn here(&self) -> Addr {
        self.start + self.cursor
    }

    pub fn rest<'a>(&self, vm: &'a Machine) -> &'a [u8] {
        vm.memory.read(self.here(), self.len - self.cursor)
    }

    pub fn skip(&mut self, vm: &mut Machine, len: usize, finding: Finding) {
        vm.consume(self.cursor..self.cursor + len, finding);
        self.cursor += len;
    }

    pub fn take(&mut self, vm: &mut Machine, len: usize, finding: Finding) -> Vec<u8> {
        let bytes = self.rest(vm)[..len].to_vec();
        self.skip(vm, len, finding);
        bytes
    }

    pub(super) fn report(&self, vm: &mut Machine, fault: Fault, len: usize) {
        vm.work += ERROR_COST as u64;
        vm.advance_to(self.cursor);
        vm.mark(self.cursor..self.cursor + len, Finding::Invalid);
        vm.step(Event::Invalid { bytes: self.rest(vm)[..len].to_vec(), index: self.cursor, fault: fault.flaw });
    }

    /// Leaves the rest for the next chunk.
    pub fn hold_back(&self, vm: &mut Machine) {
        vm.advance_to(self.cursor);
        vm.mark(self.cursor..self.len, Finding::Plain);
        vm.step(Event::HeldBack { bytes: self.rest(vm).to_vec(), index: self.cursor });
    }

    pub fn ignore(&mut self, vm: &mut Machine, len: usize) {
        let bytes = self.take(vm, len, Finding::Invalid);
        vm.step(Event::Ignore { bytes });
    }

    /// Moves past bytes that U+FFFD stands in for.
    pub fn replace(&mut self, vm: &mut Machine, len: usize) {
        let bytes = self.take(vm, len, Finding::Invalid);
        vm.step(Event::Replace { bytes });
    }

    /// `surrogateescape`: each bad byte becomes the lone surrogate U+DC00 + byte.
    pub fn smuggle(&mut self, vm: &mut Machine, writer: Writer, len: usize) -> Outcome<()> {
        writer.prepare_two_bytes(vm)?;
        let (from, bytes) = (self.here(), self.take(vm, len, Finding::Invalid));
        let chars: Vec<u32> = bytes.iter().map(|byte| 0xDC00 + u32::from(*byte)).collect();
        writer.append(vm, &chars, from, len);
        vm.step(Event::Smuggle { bytes, ch: chars[0] });
        Ok(())
    }
}

/// The state that a decoder keeps for the handlers that it really calls.
pub(super) struct Recovery<'a> {
    encoding: &'static str,
    pub errors: Errors<'a>,
    handler: Handler,
    exception: Option<CodecError>,
    /// Whether the exception is about a cut character.
    is_cut: bool,
    own: Slot,
}

impl<'a> Recovery<'a> {
    pub fn during<T>(
        vm: &mut Machine,
        encoding: &'static str,
        errors: Errors<'a>,
        body: impl FnOnce(&mut Machine, &mut Self) -> Outcome<T>,
    ) -> Outcome<T> {
        let mut recovery = Self {
            encoding,
            errors,
            handler: Handler::named(vm.profile, errors),
            exception: None,
            is_cut: false,
            own: Slot::default(),
        };
        let mut outcome = body(vm, &mut recovery);
        recovery.own.release(vm);
        // A handler that fails in its own way leaves the exception to be freed, which some decoders do last of all.
        if let Err(stop) = &mut outcome
            && let Stop::Raised(raised @ Exception { kind: ExceptionClass::TypeError, .. }) = &mut **stop
            && vm.profile.decodes_with_writer
            && FREE_WRITER_FIRST.iter().any(|family| encoding.starts_with(family))
        {
            raised.after_writer = recovery.exception.take().map_or_else(Vec::new, |unused| unused.holds());
        }
        exception::settle(vm, recovery.exception, outcome)
    }

    pub fn handler(&self) -> Handler {
        self.handler
    }

    /// Asks the handler about the next `len` bytes, writes its answer, and moves to where it says.
    pub fn call_handler(
        &mut self,
        vm: &mut Machine,
        writer: Writer,
        source: &mut Source,
        fault: Fault,
        len: usize,
    ) -> Outcome<()> {
        vm.call(Function::CallDecodeHandler, |vm| {
            let end = source.cursor + len;
            let replacement = self.ask(vm, source, fault, len)?;

            // One slot was reserved for these bytes. Those that the handler leaves need their own.
            let length = replacement.len(vm);
            let extra = length.saturating_sub(1) + end.saturating_sub(source.cursor);
            if extra > 0 {
                let needed = writer.min_length(vm) + extra;
                writer.set_min_length(vm, needed);
                writer.set_overallocate(vm, true);
                vm.step(Event::Overallocate { length, needed });
                writer.prepare(vm, needed - writer.pos(vm), Widest::UpTo(replacement.max_char(vm)))?;
            }
            writer.write_str(vm, replacement)?;
            vm.discard(replacement.0);
            Ok(())
        })
    }

    /// Asks the registered handler about the next `len` bytes, and moves past those that it used.
    pub fn ask(&mut self, vm: &mut Machine, source: &mut Source, fault: Fault, len: usize) -> Outcome<Str> {
        if self.exception.is_none() {
            self.look_up(vm)?;
        }
        self.describe(vm, &[Function::MakeDecodeException], source, fault)?;
        self.answer(vm, source, len)
    }

    pub fn look_up(&mut self, vm: &mut Machine) -> Outcome<()> {
        handlers::look_up(vm, self.errors, &mut self.own)
    }

    /// Creates or updates the exception, inside `frames`.
    pub fn describe(&mut self, vm: &mut Machine, frames: &[Function], source: &Source, fault: Fault) -> Outcome<()> {
        let subject = Subject::Bytes { start: source.start, len: source.len };
        self.is_cut = fault.flaw == Flaw::Cut;
        CodecError::make(vm, frames, &mut self.exception, self.encoding, subject, fault.reason).map(drop)
    }

    /// Calls the handler, once the exception describes the next `len` bytes, and moves past those that it used.
    pub fn answer(&mut self, vm: &mut Machine, source: &mut Source, len: usize) -> Outcome<Str> {
        if let Some(exception) = self.exception.as_ref().filter(|_| self.own.is_filled()) {
            let at = source.cursor..source.cursor + len;
            let question = exception.question(at, Cjk::of_module(self.encoding).is_some());
            let text;
            (text, source.cursor) = self.own.ask(vm, &question)?;
            vm.advance_to(source.cursor);
            return Ok(Str(text));
        }
        let Some((text, used)) = decode_handlers::call(vm, self.handler(), self.encoding, source, len)? else {
            let exception = self.exception.as_ref().expect("a handler is called only with an exception");
            return Err(handlers::give_up(
                vm,
                self.handler(),
                exception.raise(vm, source.cursor..source.cursor + len, self.is_cut),
            ));
        };
        source.skip(vm, used, Finding::Invalid);
        Ok(text)
    }
}
