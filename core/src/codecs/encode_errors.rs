//! What the UTF-8 encoder does about surrogates, the only code points that it cannot encode.
//!
//! Models the error branch of `STRINGLIB(utf8_encoder)` and `unicode_encode_call_errorhandler`.

use std::ops::Range;

use super::exception::{self, CodecError, Subject};
use super::handlers::{self, Errors, Handler};
use crate::Reason;
use crate::machine::{Machine, Outcome, Stop, refusal};
use crate::memory::unpack;
use crate::objects::bytes_writer::BytesWriter;
use crate::objects::{Bytes, Str};
use crate::trace::{Event, Finding, Function};
use crate::unicode;

/// The surrogates that `surrogateescape` makes of bytes.
const SMUGGLED: Range<u32> = 0xDC80..0xDD00;

pub(super) struct Recovery<'a> {
    text: Str,
    errors: Errors<'a>,
    /// Bytes reserved for each character.
    reserved: usize,
    exception: Option<CodecError>,
}

impl<'a> Recovery<'a> {
    pub fn during(
        vm: &mut Machine,
        text: Str,
        errors: Errors<'a>,
        reserved: usize,
        body: impl FnOnce(&mut Machine, &mut Self) -> Outcome<()>,
    ) -> Outcome<()> {
        let mut recovery = Self { text, errors, reserved, exception: None };
        let outcome = body(vm, &mut recovery);
        exception::settle(vm, recovery.exception, outcome)
    }

    /// Deals with the run of surrogates at `start`, and returns where it ends.
    pub fn surrogates(&mut self, vm: &mut Machine, writer: &mut BytesWriter, start: usize) -> Outcome<usize> {
        let (text, handler, kind) = (self.text, Handler::named(self.errors), self.text.kind(vm));
        let run: Vec<u32> =
            unpack(&text.raw(vm)[start * kind..], kind).take_while(|ch| unicode::is_surrogate(*ch)).collect();
        let end = start + run.len();
        vm.mark(start..end, Finding::Invalid);
        vm.step(Event::Surrogate { ch: run[0], index: start });
        writer.set_overallocate(vm, end < text.len(vm));

        let mut bytes = Vec::new();
        for (offset, &ch) in run.iter().enumerate() {
            match handler {
                Handler::Ignore => {}
                Handler::Replace => bytes.push(b'?'),
                Handler::SurrogatePass => bytes.extend_from_slice(&unicode::utf8(ch).0[..3]),
                Handler::SurrogateEscape if SMUGGLED.contains(&ch) => bytes.push(ch as u8),
                Handler::BackslashReplace => bytes.extend(unicode::escape(ch).bytes()),
                Handler::XmlCharRefReplace => bytes.extend(format!("&#{ch};").bytes()),
                Handler::NameReplace => return Err(refusal(Reason::NotModelled, "namereplace")),
                _ => return Err(self.call_handler(vm, start + offset..end).unwrap_or_else(|stop| stop)),
            }
        }
        if matches!(handler, Handler::BackslashReplace | Handler::XmlCharRefReplace) {
            writer.re_reserve(vm, run.len() * self.reserved, bytes.len())?;
        }
        writer.append(vm, &bytes, text.slot(vm, start), run.len() * kind);
        vm.advance_to(end);
        vm.step(Event::Substitute { name: handlers::name(self.errors).to_owned(), count: bytes.len(), bytes });
        Ok(end)
    }

    /// Every handler that gets this far raises.
    fn call_handler(&mut self, vm: &mut Machine, at: Range<usize>) -> Outcome<Box<Stop>> {
        vm.call(Function::CallEncodeHandler, |vm| {
            vm.mark(at.clone(), Finding::Invalid);
            handlers::look_up(vm, self.errors)?;
            let exception =
                CodecError::make(vm, &mut self.exception, "utf-8", Subject::Text(self.text), "surrogates not allowed")?;
            let (handler, len) = (Handler::named(self.errors), at.len());
            if handler == Handler::SurrogateEscape {
                // The handler allocates its answer before it looks at the first character.
                vm.call(Function::SurrogateEscapeErrors, |vm| {
                    Bytes::blank(vm, len).map(|answer| vm.discard(answer.0))
                })?;
            }
            Ok(handlers::give_up(vm, handler, exception.raise(vm, at)))
        })
    }
}
