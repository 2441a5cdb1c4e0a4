//! Matches a call's arguments to parameters.
//!
//! CPython words its complaints about wrong arguments differently in each release, so such a call is refused.

use std::rc::Rc;

use super::Value;
use crate::codecs::python2::coercion;
use crate::codecs::utf8_encode;
use crate::heap::{ExceptionClass, Machine, Outcome, Stop, error, refusal};
use crate::{Reason, limits};

pub(crate) struct Arguments<'a> {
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
        Self { name: "", values, keywords: &[] }
    }

    pub fn refused(&self) -> Box<Stop> {
        let is_unready = self.values.iter().any(|value| matches!(value, Value::Unready(_)));
        refusal(if is_unready { Reason::Unready } else { Reason::Arguments }, &format!("{}()", self.name))
    }

    pub fn positional(&self) -> &'a [Value] {
        &self.values[..self.values.len() - self.keywords.len()]
    }

    /// All the values, of a function that takes no keywords.
    pub fn unnamed(&self) -> Outcome<&'a [Value]> {
        if self.keywords.is_empty() { Ok(self.values) } else { Err(self.refused()) }
    }

    pub fn bind<const N: usize>(&self, parameters: [&str; N]) -> Outcome<[Option<&'a Value>; N]> {
        let mut bound = [None; N];
        self.bind_after(0, &parameters, &mut bound).map(|()| bound)
    }

    /// Binds all but the first `skipped` values.
    pub fn bind_after(&self, skipped: usize, parameters: &[&str], bound: &mut [Option<&'a Value>]) -> Outcome<()> {
        let by_position = self.positional().len() - skipped;
        for (index, value) in self.values[skipped..].iter().enumerate() {
            let position = match index.checked_sub(by_position) {
                Some(keyword) => parameters.iter().position(|parameter| **parameter == *self.keywords[keyword]),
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

    /// A name that C receives as `const char *`, such as an encoding.
    pub fn c_name(&self, vm: &mut Machine, value: Option<&Value>) -> Outcome<Option<String>> {
        let Some(value) = value else { return Ok(None) };
        check_name_length(vm, value)?;
        if vm.profile.coerces_text {
            let object = value.object().ok_or_else(|| self.refused())?;
            let name = vm
                .text_of(object)
                .filter(|name| name.is_ascii() && !name.contains('\0'))
                .ok_or_else(|| self.refused())?;
            if let Value::Str(text) = *value {
                vm.quietly(|vm| coercion::default_encoded(vm, text))?;
            }
            return vm.spend(name.len()).map(|()| Some(name));
        }
        let Value::Str(text) = *value else { return Err(self.refused()) };
        let name = text.text(vm).ok_or_else(|| self.refused())?;
        if !name.is_ascii() {
            vm.quietly(|vm| utf8_encode::cached(vm, text))?;
        }
        vm.spend(name.len())?;
        if name.contains('\0') {
            Err(error(ExceptionClass::ValueError, "embedded null character"))
        } else {
            Ok(Some(name))
        }
    }
}
