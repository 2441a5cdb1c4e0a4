//! Error handlers by name.
//!
//! Models `_Py_GetErrorHandler` in `Objects/unicodeobject.c` and `PyCodec_LookupError` in `Python/codecs.c`.

use super::decode_errors::Source;
use super::own_handlers::{Question, Slot};
use super::{decode_handlers, encode_handlers, format, from_c_string};
use crate::heap::{Addr, ExceptionClass, Machine, Outcome, Stop};
use crate::objects::Bytes;
use crate::target::{ALL, PYTHON3, Profile, Releases};
use crate::trace::choices::HandlerName;
use crate::trace::{Event, Function};

/// The `errors` argument. `None` is C's `NULL`, which means strict but is not always treated like `"strict"`.
pub(crate) type Errors<'a> = Option<&'a str>;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Handler {
    Strict,
    Ignore,
    Replace,
    SurrogateEscape,
    SurrogatePass,
    BackslashReplace,
    XmlCharRefReplace,
    NameReplace,
    Unknown,
}

const HANDLERS: [(Handler, HandlerName, Function, Releases); 8] = [
    (Handler::Strict, HandlerName::Strict, Function::StrictErrors, ALL),
    (Handler::Ignore, HandlerName::Ignore, Function::IgnoreErrors, ALL),
    (Handler::Replace, HandlerName::Replace, Function::ReplaceErrors, ALL),
    (Handler::SurrogateEscape, HandlerName::SurrogateEscape, Function::SurrogateEscapeErrors, PYTHON3),
    (Handler::SurrogatePass, HandlerName::SurrogatePass, Function::SurrogatePassErrors, PYTHON3),
    (Handler::BackslashReplace, HandlerName::BackslashReplace, Function::BackslashErrors, ALL),
    (Handler::XmlCharRefReplace, HandlerName::XmlCharRefReplace, Function::XmlCharRefErrors, ALL),
    (Handler::NameReplace, HandlerName::NameReplace, Function::NameReplaceErrors, PYTHON3),
];

impl Handler {
    pub fn named(profile: &Profile, errors: Errors) -> Self {
        let found =
            HANDLERS.iter().find(|(_, known, _, releases)| known.word() == name(errors) && releases.contains(profile));
        found.map_or(Self::Unknown, |(handler, ..)| *handler)
    }

    fn entry(self) -> (Self, HandlerName, Function, Releases) {
        HANDLERS.into_iter().find(|(handler, ..)| *handler == self).unwrap_or(HANDLERS[0])
    }

    pub fn name(self) -> HandlerName {
        self.entry().1
    }

    pub fn function(self) -> Function {
        self.entry().2
    }
}

pub(super) fn name(errors: Errors<'_>) -> &str {
    errors.unwrap_or("strict")
}

/// Finds the handler in its registry, a dict, which takes a string of its name as the key.
pub(super) fn look_up(vm: &mut Machine, errors: Errors, own: &mut Slot) -> Outcome<()> {
    vm.call(Function::LookupError, |vm| {
        let key = from_c_string(vm, name(errors))?;
        vm.discard(key);
        own.fill(vm, name(errors));
        if Handler::named(vm.profile, errors) == Handler::Unknown && !own.is_filled() {
            return Err(format::error(
                vm,
                ExceptionClass::LookupError,
                "unknown error handler name '%.400s'",
                &[name(errors)],
            ));
        }
        vm.step(Event::Handler { name: name(errors).to_owned() });
        Ok(())
    })
}

pub(crate) fn is_built_in(profile: &Profile, name: &str) -> bool {
    Handler::named(profile, Some(name)) != Handler::Unknown
}

/// Calls a built-in handler for the program. `None` if it raises the exception that it was given.
pub(crate) fn call_by_name(vm: &mut Machine, name: &str, question: &Question) -> Outcome<Option<(Addr, usize)>> {
    let (handler, at) = (Handler::named(vm.profile, Some(name)), &question.at);
    let given = vm.text_of(question.encoding).unwrap_or_default().to_ascii_lowercase().replace('_', "-");
    // `surrogatepass` knows a UTF with or without its hyphens.
    let encoding = match given.strip_prefix("utf").map(|rest| rest.strip_prefix('-').unwrap_or(rest)) {
        Some(rest @ ("16le" | "16be" | "32le" | "32be")) => format!("utf-{}-{}", &rest[..2], &rest[2..]),
        Some(rest) => format!("utf-{rest}"),
        None => given.replace("cp65001", "utf-8"),
    };
    if question.is_decoding {
        let input = Bytes(question.object);
        let source = Source { start: input.data(vm), len: input.len(vm), cursor: at.start };
        let answer = decode_handlers::call(vm, handler, &encoding, &source, at.len())?;
        return Ok(answer.map(|(text, used)| (text.0, at.start + used)));
    }
    let chars: Vec<u32> = vm.units(question.object).take(at.end).skip(at.start).collect();
    Ok(encode_handlers::call(vm, handler, &encoding, &chars)?.map(|answer| (answer.object(), at.end)))
}

/// A handler that cannot help raises the exception that it was given.
pub(super) fn give_up(vm: &mut Machine, handler: Handler, raised: Box<Stop>) -> Box<Stop> {
    vm.call(handler.function(), |vm| vm.step(Event::GiveUp { name: handler.name() }));
    raised
}
