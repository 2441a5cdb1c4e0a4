//! Operators between Python 2's two string types, and its complaints about other operands.

use crate::codecs::python2::{coercion, mixing};
use crate::heap::{Addr, ExceptionClass, Machine, Outcome, Stop};
use crate::library::{protocol, text_operators};
use crate::objects::interning;
use crate::syntax::tree::Operator::{self, *};
use crate::trace::choices::ImplicitCause;
use crate::trace::{Event, Function};
use crate::value::{Owned, Value};

fn not_a_string(value: &Value) -> String {
    format!("coercing to Unicode: need string or buffer, {} found", value.class())
}

pub fn add(vm: &mut Machine, left: &Value, right: &Value) -> Outcome<Owned> {
    let complaint = match (left, left.object().zip(right.object())) {
        (_, Some((left, right))) => return mixing::add(vm, left, right).map(|whole| Owned::of(vm, whole)),
        (Value::Bytes(_), _) => format!("cannot concatenate 'str' and '{}' objects", right.class()),
        _ => not_a_string(right),
    };
    Err(protocol::lacking(right, &complaint))
}

/// `in`, where the part is not of the whole's type.
pub fn contains(vm: &mut Machine, whole: &Value, part: &Value) -> Outcome<bool> {
    let complaint = match (whole, part.object().zip(whole.object())) {
        (_, Some((part, whole))) => {
            return coercion::with_unicode(vm, &[part, whole], ImplicitCause::In, &mut |vm, texts| {
                text_operators::contains(vm, &Value::of(vm, texts[1]), &Value::of(vm, texts[0]))
            });
        }
        (Value::Bytes(_), _) => format!("'in <string>' requires string as left operand, not {}", part.class()),
        _ => not_a_string(part),
    };
    Err(protocol::lacking(part, &complaint))
}

/// Compares a `str` with a `unicode`. If the `str` cannot be decoded, that is only a warning.
pub fn equal_as_text(vm: &mut Machine, operator: Operator, left: Addr, right: Addr) -> Outcome<bool> {
    vm.call(Function::RichCompare, |vm| {
        let compared = coercion::with_unicode(vm, &[left, right], ImplicitCause::Compare, &mut |vm, texts| {
            Ok(interning::equal(vm, texts[0], texts[1]))
        });
        let Err(Stop::Raised(failure)) = compared.as_ref().map_err(|stop| &**stop) else { return compared };
        failure.holds.iter().for_each(|object| vm.discard(*object));
        vm.step(Event::Unequal { encoding: vm.default_encoding() });
        let kind = if operator == NotEqual { "unequal" } else { "equal" };
        let outcome = "failed to convert both arguments to Unicode - interpreting them as being unequal";
        vm.warn_once(ExceptionClass::UnicodeWarning, format!("Unicode {kind} comparison {outcome}"));
        Ok(false)
    })
}
