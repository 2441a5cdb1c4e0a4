//! Whether something that a program mentions would be refused. The tables are asked just as a run asks them.

use super::{attributes, names};
use crate::Reason;
use crate::heap::{Machine, Outcome, Stop};
use crate::syntax::Mention;
use crate::value::{Owned, Value};

/// The name by which it would be refused. `vm` must be one whose state does not matter.
pub(crate) fn lack(vm: &mut Machine, mention: Mention) -> Option<String> {
    let outcome = match mention {
        Mention::Syntax(subject) => return Some(subject),
        Mention::Module(name) => names::import(vm, &name),
        Mention::Member(package, name) if let Ok(module) = names::import(vm, &format!("{package}.{name}")) => {
            Ok(module)
        }
        Mention::Member(module, name) => {
            let module = names::import(vm, &module).ok()?;
            vm.using(module, |vm, module| attributes::get(vm, module, &name))
        }
        Mention::Function(name) => names::builtin(vm, &name).transpose()?,
        Mention::Method(name) => return method(vm, &name),
    };
    refused(vm, outcome)
}

fn refused(vm: &mut Machine, outcome: Outcome<Owned>) -> Option<String> {
    match outcome.map(|value| vm.release(value)).map_err(|stop| *stop) {
        Err(Stop::Refused(refusal)) if refusal.reason == Reason::NotModelled => Some(refusal.subject),
        _ => None,
    }
}

/// The name alone tells only if every builtin type that has such a method lacks it here.
fn method(vm: &mut Machine, name: &str) -> Option<String> {
    let owners = names::types_with(vm, name);
    let verdict = |class| {
        let outcome = attributes::get(vm, &Value::Type(class), name);
        refused(vm, outcome)
    };
    owners.into_iter().map(verdict).collect::<Option<Vec<_>>>()?.into_iter().next()
}
