//! What a decoder does about bytes that it cannot read.
//!
//! Models `unicode_decode_call_errorhandler_writer` in `Objects/unicodeobject.c`, the short-cuts that decoders take
//! around it, and the decoding halves of the handlers in `Python/codecs.c`. After a handler, CPython reads on from the
//! exception's copy of the input; the model keeps to the original, which holds the same bytes.

use super::exception::{self, CodecError, Subject};
use super::handlers::{self, Errors, Handler};
use super::utf8_scan::is_continuation;
use crate::machine::{Machine, Outcome, error};
use crate::memory::Addr;
use crate::objects::string::MAX_ASCII;
use crate::objects::writer::{Need, Writer};
use crate::objects::{Str, units};
use crate::trace::{Event, Finding, Function};
use crate::unicode;

pub(super) const REPLACEMENT: u32 = 0xFFFD;

/// A decoder's input: C's `starts`, `end` and `s`.
pub(super) struct Source {
    pub start: Addr,
    pub len: usize,
    pub cursor: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Fault {
    Start,
    Continuation,
    /// The next byte has the form of a continuation, but the two would begin a forbidden code point or spelling.
    Forbidden,
    Cut,
    NotAscii,
    /// A backslash escape, with CPython's reason.
    Escape(&'static str),
}

impl Fault {
    /// For a sequence that is valid for `len` bytes.
    pub fn continuation(bytes: &[u8], len: usize) -> Self {
        if is_continuation(bytes[len]) { Self::Forbidden } else { Self::Continuation }
    }

    /// Its word in the catalogues, and its reason in the exception.
    fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Start => ("start", "invalid start byte"),
            Self::Continuation => ("continuation", "invalid continuation byte"),
            Self::Forbidden => ("forbidden", "invalid continuation byte"),
            Self::Cut => ("cut", "unexpected end of data"),
            Self::NotAscii => ("ascii", "ordinal not in range(128)"),
            Self::Escape(reason) => ("escape", reason),
        }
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

    pub fn report(&self, vm: &mut Machine, fault: Fault, len: usize) {
        vm.advance_to(self.cursor);
        vm.mark(self.cursor..self.cursor + len, Finding::Invalid);
        vm.step(Event::Invalid { bytes: self.rest(vm)[..len].to_vec(), index: self.cursor, fault: fault.words().0 });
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
    errors: Errors<'a>,
    exception: Option<CodecError>,
}

impl<'a> Recovery<'a> {
    pub fn during(
        vm: &mut Machine,
        encoding: &'static str,
        errors: Errors<'a>,
        body: impl FnOnce(&mut Machine, &mut Self) -> Outcome<()>,
    ) -> Outcome<()> {
        let mut recovery = Self { encoding, errors, exception: None };
        let outcome = body(vm, &mut recovery);
        exception::settle(vm, recovery.exception, outcome)
    }

    pub fn handler(&self) -> Handler {
        Handler::named(self.errors)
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
            let (handler, is_utf8) = (self.handler(), self.encoding == "utf-8");
            if self.exception.is_none() {
                handlers::look_up(vm, self.errors)?;
            }
            let subject = Subject::Bytes { start: source.start, len: source.len };
            let exception = CodecError::make(vm, &mut self.exception, self.encoding, subject, fault.words().1)?;

            let (replacement, used) = match (handler, surrogate(source.rest(vm))) {
                (Handler::BackslashReplace, _) => (backslash_replace(vm, source, len)?, len),
                (Handler::SurrogatePass, Some(ch)) if is_utf8 => (surrogate_pass(vm, ch)?, 3),
                (Handler::XmlCharRefReplace | Handler::NameReplace, _) => {
                    vm.skip_temporaries();
                    return Err(error("TypeError", "don't know how to handle UnicodeDecodeError in error callback"));
                }
                _ => {
                    return Err(handlers::give_up(
                        vm,
                        handler,
                        exception.raise(vm, source.cursor..source.cursor + len),
                    ));
                }
            };
            source.skip(vm, used, Finding::Invalid);

            let length = replacement.len(vm);
            if length > 1 {
                let needed = writer.min_length(vm) + length - 1;
                writer.set_min_length(vm, needed);
                writer.overallocate(vm);
                vm.step(Event::Overallocate { length, needed });
                writer.prepare(vm, needed - writer.pos(vm), Need::UpTo(replacement.max_char(vm)))?;
            }
            writer.write_str(vm, replacement)?;
            vm.discard(replacement.0);
            Ok(())
        })
    }
}

/// The surrogate that the first three bytes would spell, if UTF-8 allowed it.
fn surrogate(bytes: &[u8]) -> Option<u32> {
    match *bytes {
        [0xED, second @ 0xA0..=0xBF, third @ 0x80..=0xBF, ..] => {
            Some(0xD000 | u32::from(second & 0x3F) << 6 | u32::from(third & 0x3F))
        }
        _ => None,
    }
}

fn surrogate_pass(vm: &mut Machine, ch: u32) -> Outcome<Str> {
    vm.call(Function::SurrogatePassErrors, |vm| {
        let text = vm.quietly(|vm| vm.call(Function::FromOrdinal, |vm| units::from_ordinal(vm, ch)))?;
        vm.step(Event::Replacement { block: vm.id(text.0), name: "surrogatepass", text: unicode::escape(ch) });
        Ok(text)
    })
}

fn backslash_replace(vm: &mut Machine, source: &Source, len: usize) -> Outcome<Str> {
    vm.calls(&[Function::BackslashErrors, Function::BackslashDecodeError], |vm| {
        let escapes: String = source.rest(vm)[..len].iter().map(|byte| unicode::escape((*byte).into())).collect();
        let text = Str::new(vm, escapes.len(), MAX_ASCII)?;
        vm.write_from(text.data(vm), escapes.as_bytes(), source.here(), len);
        vm.step(Event::Replacement { block: vm.id(text.0), name: "backslashreplace", text: escapes });
        Ok(text)
    })
}
