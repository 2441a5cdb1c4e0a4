//! Getting an attribute of any value.
//!
//! A name that real Python has and the model lacks is refused. Only a name that no release has is a Python error.

use super::protocol::{Bound, Unbound};
use super::{names, types};
use crate::Reason;
use crate::heap::{ExceptionClass, Machine, Outcome, error, refusal};
use crate::value::table::{find, last_part};
use crate::value::{Owned, Type, Value};

pub(super) fn get(vm: &mut Machine, owner: &Value, name: &str) -> Outcome<Owned> {
    let profile = vm.profile;
    let (scope, found) = match *owner {
        Value::Unready(_) => return Err(refusal(Reason::Unready, "")),
        Value::Module(module) => match find(module.attributes, profile, name) {
            Some(get) => return get(vm),
            None => (module.name, find(module.functions, profile, name).map(Value::Builtin)),
        },
        Value::Type(class) if name == "__name__" => return Ok(Owned::existing(vm, "type", last_part(class.name))),
        Value::Type(class) => match class.method(profile, name) {
            Some(method) => return Unbound::make(vm, method, class),
            None => (class.name, function_of(vm, class, name)),
        },
        _ => {
            let class = types::of(vm, owner);
            if let Some(method) = class.method(profile, name) {
                return Bound::make(vm, method, owner);
            } else if let Some(get) = class.lineage().find_map(|class| find(class.attributes, profile, name)) {
                return get(vm, owner);
            }
            (class.name, function_of(vm, class, name))
        }
    };
    match found {
        Some(found) => Ok(vm.share(&found)),
        None if name == "__class__" => Ok(vm.share(&types::class(vm, owner))),
        None if names::may_exist(vm, scope, name) => Err(refusal(Reason::NotModelled, &format!("{scope}.{name}"))),
        None => missing(vm, owner, scope, name),
    }
}

fn function_of(vm: &Machine, class: &'static Type, name: &str) -> Option<Value> {
    class.lineage().find_map(|class| find(class.functions, vm.profile, name)).map(Value::Builtin)
}

fn missing(vm: &mut Machine, owner: &Value, scope: &str, name: &str) -> Outcome<Owned> {
    let message = match owner {
        Value::Type(_) => format!("type object '{scope}' has no attribute '{name}'"),
        Value::Module(_) if !vm.profile.str_is_bytes => format!("module '{scope}' has no attribute '{name}'"),
        _ => format!("'{}' object has no attribute '{name}'", vm.class_of(owner)),
    };
    let missing = Err(error(ExceptionClass::AttributeError, &message));
    match owner.object().filter(|_| vm.profile.attribute_error_keeps_object) {
        Some(object) => vm.keep_if_raised(object, missing),
        None => missing,
    }
}
