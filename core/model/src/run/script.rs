//! A script on its way from a file to the parser, and the verdict on one that cannot be run.

use super::file::quotes::{self, Quoted};
use super::file::{self, Unread};
use crate::codecs::escapes::{Flavour, has_broken_escape};
use crate::compiler::{SourceEncoding, literal};
use crate::heap::{Exception, ExceptionClass, Machine, Outcome, Stop, refusal};
use crate::library::Standard;
use crate::syntax::tree::Literal;
use crate::syntax::{self, Cleaned, Runnable};
use crate::target::Profile;
use crate::trace::choices::UnrunVerdict;
use crate::trace::{Event, Function};
use crate::{Reason, Refusal, Request, limits};

pub(super) struct Script {
    /// The program as the user sees it.
    shown: Cleaned,
    /// The bytes that the tokenizer gets.
    text: Vec<u8>,
    is_cut_short: bool,
}

impl Script {
    pub fn read(vm: &mut Machine, request: &Request) -> Outcome<Self> {
        let shown = file::saving::shown(request);
        let bytes = file::saving::bytes(request, &shown)?;
        let mut text = Vec::new();
        let read = vm.call(Function::RunParser, |vm| file::read(vm, &bytes, &shown, &mut text));
        let script = Self { shown, text, is_cut_short: read.is_err() };
        let Err(Unread { stop, complaint }) = read else { return Ok(script) };
        let Stop::Raised(fault) = *stop else { return Err(stop) };
        Err(script.weigh(request, fault, complaint)?)
    }

    /// CPython reads a line only when it has parsed those before it, so a mistake there changes what is reported.
    fn weigh(&self, request: &Request, fault: Exception, complaint: Option<String>) -> Outcome<Box<Stop>> {
        let (profile, error) = (
            Profile::of(request.target),
            self.parse(request).ok().and_then(|mut parsed| Some(parsed.passages.pop()?.body.err()?.error)),
        );
        let mut has_bad_literal = false;
        for string in quotes::strings(&self.text).filter(|string| string.is_closed && !profile.has_old_grammar) {
            has_bad_literal |= self.fails(profile, &string, true)?;
        }
        Ok(match (error, complaint) {
            (None, _) if self.has_bad_token(request) => refusal(Reason::Mistakes, ""),
            (None, _) if !has_bad_literal => fault.into(),
            (error, _) if profile.terse_syntax_errors || error.as_ref().is_some_and(|error| !error.is_in_grammar()) => {
                Refusal { span: error.map(|error| error.span), ..Reason::Mistakes.about("") }.into()
            }
            // From 3.10 it reads on after a mistake, and lets a codec's error out as it is.
            (_, Some(message)) => Exception::new(ExceptionClass::UnicodeDecodeError, &message).into(),
            (_, None) => fault.into(),
        })
    }

    /// Whether the literal's bytes are an error. Text may not be decoded as UTF-8 at all.
    fn fails(&self, profile: &Profile, string: &Quoted, is_utf8: bool) -> Outcome<bool> {
        let token = &self.text[string.all.clone()];
        let has_bad_bytes = match string.is_bytes(profile, &self.text) {
            true => !profile.has_old_grammar && !token.is_ascii(),
            false => is_utf8 && str::from_utf8(token).is_err(),
        };
        let body = if string.prefix(&self.text).contains('r') { &[] } else { &self.text[string.body.clone()] };
        let flavour = if string.is_bytes(profile, &self.text) { Flavour::Bytes } else { Flavour::Str };
        Ok(has_bad_bytes || has_broken_escape(profile, body, flavour)?)
    }

    pub fn parse(&self, request: &Request) -> Outcome<Runnable> {
        if request.file.as_ref().is_some_and(|file| file.len() > limits::PROGRAM_BYTES) {
            return Err(refusal(Reason::ProgramLimit, ""));
        }
        Ok(syntax::runnable(request, &self.as_read())?)
    }

    fn as_read(&self) -> Cleaned {
        self.shown.reread(&self.text, self.is_cut_short)
    }

    fn has_bad_token(&self, request: &Request) -> bool {
        self.text.len() <= limits::PROGRAM_BYTES && syntax::has_bad_token(request, &self.as_read())
    }

    /// Whether some other mistake may be reported in place of a bad literal. Only 3.9 always stops at the literal.
    fn may_outrank_literal(&self, request: &Request) -> bool {
        (Profile::of(request.target).has_old_grammar || !Profile::of(request.target).decodes_literals_while_parsing)
            && self.has_bad_token(request)
    }

    /// Makes the one literal that says most about the encoding: the first that fails, or else the first past ASCII.
    pub fn judge(&self, vm: &mut Machine, request: &Request) -> Outcome<()> {
        let mut is_doubtful = false;
        let is_decoded = vm.state::<SourceEncoding>().0.as_deref() != Some("iso-8859-1");
        let mut chosen: Option<(usize, Literal)> = None;
        for string in quotes::strings(&self.text) {
            let (prefix, token) = (string.prefix(&self.text), &self.text[string.all.clone()]);
            let (is_bytes, fails) =
                (string.is_bytes(vm.profile, &self.text), self.fails(vm.profile, &string, is_decoded)?);
            if !string.is_closed || prefix.contains(['f', 't']) {
                is_doubtful |= !string.is_closed || fails;
            } else if (fails || (chosen.is_none() && !token.is_ascii()))
                && !is_doubtful
                && token.len() <= limits::PROGRAM_BYTES
            {
                let body = string.body.start - string.all.start..string.body.end - string.all.start;
                let (is_raw, span) = (prefix.contains('r'), Default::default());
                chosen = Some((
                    string.all.start,
                    Literal { token: token.to_vec(), body, is_bytes, is_raw, is_piece: false, span },
                ));
                if fails {
                    break;
                }
            }
        }
        if let Some((at, literal)) = chosen {
            let line = 1 + self.text[..at].iter().filter(|byte| **byte == b'\n').count();
            (vm.recorder.line, vm.recorder.span) = (line as u32, self.shown.line_span(line));
            let made = vm.call(Function::RunParser, |vm| {
                literal::make(vm, &Standard, &[Literal { span: vm.recorder.span, ..literal }])
            });
            match made {
                Ok(value) => vm.call(Function::RunParser, |vm| vm.quietly(|vm| vm.release(value))),
                Err(stop) if self.may_outrank_literal(request) => return Err(literal::one_of_several(stop)),
                Err(stop) => return Err(stop),
            }
        }
        vm.call(Function::RunModule, |vm| {
            vm.step(Event::Unrun { verdict: if is_doubtful { UnrunVerdict::Doubtful } else { UnrunVerdict::Accepted } })
        });
        Ok(())
    }
}
