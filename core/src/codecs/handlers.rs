//! Error handlers by name.
//!
//! Models `_Py_GetErrorHandler` in `Objects/unicodeobject.c` and `PyCodec_LookupError` in `Python/codecs.c`.

use super::utf8_decode::from_c_string;
use crate::machine::{Machine, Outcome, Stop, error};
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

impl Handler {
    pub fn named(errors: Errors) -> Self {
        match name(errors) {
            "strict" => Self::Strict,
            "ignore" => Self::Ignore,
            "replace" => Self::Replace,
            "surrogateescape" => Self::SurrogateEscape,
            "surrogatepass" => Self::SurrogatePass,
            "backslashreplace" => Self::BackslashReplace,
            "xmlcharrefreplace" => Self::XmlCharRefReplace,
            "namereplace" => Self::NameReplace,
            _ => Self::Unknown,
        }
    }
}

pub(super) fn name(errors: Errors<'_>) -> &str {
    errors.unwrap_or("strict")
}

/// Finds the handler in its registry, a dict, which takes a string of its name as the key.
pub(super) fn look_up(vm: &mut Machine, errors: Errors) -> Outcome<()> {
    vm.call(Function::LookupError, |vm| {
        let key = from_c_string(vm, name(errors))?;
        vm.discard(key.0);
        if Handler::named(errors) == Handler::Unknown {
            vm.skip_temporaries();
            let shown = &name(errors)[..name(errors).floor_char_boundary(400)];
            return Err(error("LookupError", &format!("unknown error handler name '{shown}'")));
        }
        vm.step(Event::Handler { name: name(errors).to_owned() });
        Ok(())
    })
}

/// A handler that cannot help raises the exception that it was given.
pub(super) fn give_up(vm: &mut Machine, handler: Handler, raised: Box<Stop>) -> Box<Stop> {
    let (function, name) = match handler {
        Handler::SurrogatePass => (Function::SurrogatePassErrors, "surrogatepass"),
        Handler::SurrogateEscape => (Function::SurrogateEscapeErrors, "surrogateescape"),
        _ => (Function::StrictErrors, "strict"),
    };
    vm.call(function, |vm| vm.step(Event::GiveUp { name }));
    raised
}
