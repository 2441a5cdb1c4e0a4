//! Matches a call's arguments to parameters.
//!
//! A function only refuses a wrong count or keyword. Whoever has called it asks [`Arguments::explained`] for the real error.

use std::rc::Rc;

use super::Value;
use super::signatures::Signature;
use super::table::last_part;
use crate::codecs::python2::coercion;
use crate::codecs::utf8_encode;
use crate::heap::{ExceptionClass, Machine, Outcome, Stop, error, refusal};
use crate::{Reason, limits};

pub(crate) struct Arguments<'a> {
    /// The name of a method's type. A function has none.
    pub owner: &'static str,
    /// Of what is called.
    pub name: &'static str,
    pub values: &'a [Value],
    /// The names of the last values.
    pub keywords: &'a [Rc<str>],
}

/// Refuses a string that is far too long for a name or a format specification, before anything copies it.
pub(crate) fn check_name_length(vm: &Machine, value: &Value) -> Outcome<()> {
    match value.object().is_some() && value.len(vm) > Some(limits::NAME_LENGTH) {
        true => Err(refusal(Reason::NameLimit, "")),
        false => Ok(()),
    }
}

impl<'a> Arguments<'a> {
    /// For a call that the model makes itself.
    pub fn of(values: &'a [Value]) -> Self {
        Self { owner: "", name: "", values, keywords: &[] }
    }

    pub fn refused(&self) -> Box<Stop> {
        let is_unready = self.values.iter().any(|value| matches!(value, Value::Unready(_)));
        refusal(if is_unready { Reason::Unready } else { Reason::Arguments }, &format!("{}()", self.name))
    }

    fn signature(&self, vm: &mut Machine) -> Outcome<Signature> {
        vm.spend(limits::ERROR_COST)?;
        match self.owner {
            "" => Signature::of(vm.profile, self.name.trim_start_matches('_')),
            owner => Signature::of(vm.profile, &[last_part(owner), last_part(self.name)].join(".")),
        }
    }

    /// How the call ended, with CPython's `TypeError` in place of a refusal if it would not take so many, or such keywords.
    pub fn explained<T>(&self, vm: &mut Machine, outcome: Outcome<T>) -> Outcome<T> {
        let Err(Stop::Refused(refused)) = outcome.as_ref().map_err(|stop| &**stop) else { return outcome };
        if refused.reason != Reason::Arguments || refused.subject.strip_suffix("()") != Some(self.name) {
            return outcome;
        }
        let Some(message) = self.signature(vm)?.about_call(self.positional().len(), self.keywords, *vm.state()) else {
            return outcome;
        };
        Err(error(ExceptionClass::TypeError, &message))
    }

    /// CPython's `TypeError` for a value of the wrong type, given for the parameter with that number, from 0.
    pub fn mistyped(&self, vm: &mut Machine, parameter: usize, value: &Value) -> Box<Stop> {
        match value {
            Value::Unready(_) => refusal(Reason::Unready, ""),
            _ => self.mistyped_as(vm, parameter, vm.class_of(value)),
        }
    }

    pub fn mistyped_as(&self, vm: &mut Machine, parameter: usize, class: &str) -> Box<Stop> {
        vm.skip_temporaries();
        // An instance of an old-style class is asked for all sorts of methods, and its complaints are its own.
        match self.signature(vm).map(|signature| signature.about_type(parameter, class).filter(|_| class != "instance"))
        {
            Ok(Some(message)) => error(ExceptionClass::TypeError, &message),
            Ok(None) => self.refused(),
            Err(stop) => stop,
        }
    }

    pub fn positional(&self) -> &'a [Value] {
        &self.values[..self.values.len() - self.keywords.len()]
    }

    /// All the values, of a function that takes no keywords.
    pub fn unnamed(&self) -> Outcome<&'a [Value]> {
        if self.keywords.is_empty() { Ok(self.values) } else { Err(self.refused()) }
    }

    /// Up to `N` values, of a function that takes no keywords.
    pub fn by_position<const N: usize>(&self) -> Outcome<[Option<&'a Value>; N]> {
        self.bind([""; N])
    }

    /// A parameter with an empty name can be given only by position.
    pub fn bind<const N: usize>(&self, parameters: [&str; N]) -> Outcome<[Option<&'a Value>; N]> {
        let mut bound = [None; N];
        self.bind_after(0, &parameters, &mut bound).map(|()| bound)
    }

    /// Binds all but the first `skipped` values.
    pub fn bind_after(&self, skipped: usize, parameters: &[&str], bound: &mut [Option<&'a Value>]) -> Outcome<()> {
        let by_position = self.positional().len() - skipped;
        for (index, value) in self.values[skipped..].iter().enumerate() {
            let position = match index.checked_sub(by_position) {
                Some(keyword) => {
                    parameters.iter().position(|name| !name.is_empty() && **name == *self.keywords[keyword])
                }
                None => Some(index),
            };
            match position.and_then(|position| bound.get_mut(position)) {
                Some(slot @ None) => *slot = Some(value),
                _ => return Err(self.refused()),
            }
        }
        Ok(())
    }

    /// An optional switch, given as a `bool` or a small integer.
    pub fn flag(&self, value: Option<&Value>) -> Outcome<bool> {
        let number = value.map_or(Some(0), Value::int).filter(|flag| i32::try_from(*flag).is_ok());
        number.map(|number| number != 0).ok_or_else(|| self.refused())
    }

    /// The same as [`Self::c_name`], for the parameter with that number, and so with the real error for a wrong type.
    pub fn c_name_at(&self, vm: &mut Machine, parameter: usize, value: Option<&Value>) -> Outcome<Option<String>> {
        match value {
            Some(name)
                if vm.profile.coerces_text
                    && name.object().is_some_and(|name| vm.units(name).any(|unit| unit == 0)) =>
            {
                let (function, class) = (last_part(self.name), vm.class_of(name));
                let message =
                    format!("{function}() argument {} must be string without null bytes, not {class}", parameter + 1);
                Err(error(ExceptionClass::TypeError, &message))
            }
            None | Some(Value::Str(_)) => self.c_name(vm, value),
            Some(Value::Bytes(_)) if vm.profile.coerces_text => self.c_name(vm, value),
            Some(other) => Err(self.mistyped(vm, parameter, other)),
        }
    }

    /// A name that C receives as `const char *`, such as an encoding.
    pub fn c_name(&self, vm: &mut Machine, value: Option<&Value>) -> Outcome<Option<String>> {
        let Some(value) = value else { return Ok(None) };
        check_name_length(vm, value)?;
        if vm.profile.coerces_text {
            let object = value.object().ok_or_else(|| self.refused())?;
            if let Value::Str(text) = *value {
                vm.quietly(|vm| coercion::default_encoded(vm, text))?;
            }
            let name = vm.text_of(object).filter(|name| name.is_ascii() && !name.contains('\0'));
            let name = name.ok_or_else(|| self.refused())?;
            return vm.spend(name.len()).map(|()| Some(name));
        }
        let Value::Str(text) = *value else { return Err(self.refused()) };
        if !text.is_ascii(vm) {
            vm.quietly(|vm| utf8_encode::cached(vm, text))?;
        }
        let name = text.text(vm).ok_or_else(|| self.refused())?;
        vm.spend(name.len())?;
        if name.contains('\0') {
            Err(error(ExceptionClass::ValueError, "embedded null character"))
        } else {
            Ok(Some(name))
        }
    }
}
