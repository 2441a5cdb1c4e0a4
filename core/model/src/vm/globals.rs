//! The program's global variables, and the steps that tell of binding any variable.

use std::collections::BTreeMap;

use crate::heap::Machine;
use crate::syntax::tree::Name;
use crate::trace::{Effect, Event};
use crate::value::{Owned, Value};

#[derive(Default)]
pub(crate) struct Globals {
    values: BTreeMap<Name, Owned>,
    /// `builtins._`, the last value that the prompt echoed.
    echoed: Option<Owned>,
}

impl Globals {
    pub fn find(vm: &Machine, name: &str) -> Option<Value> {
        let globals = vm.state::<Self>();
        let own = globals.values.get(name);
        own.or(globals.echoed.as_ref().filter(|_| name == "_")).map(|value| **value)
    }

    pub(super) fn all(vm: &Machine) -> Vec<(String, Value)> {
        let own = vm.state::<Self>().values.iter().filter(|(name, _)| !name.starts_with("__"));
        own.map(|(name, value)| (name.to_string(), **value)).collect()
    }

    pub(super) fn get(vm: &Machine, name: &str) -> Option<Value> {
        vm.state::<Self>().values.get(name).map(|value| **value)
    }

    /// With no value, the name is unbound. Returns what it had.
    pub(super) fn replace(vm: &mut Machine, name: &Name, value: Option<Owned>) -> Option<Owned> {
        let values = &mut vm.state_mut::<Self>().values;
        match value {
            Some(value) => values.insert(name.clone(), value),
            None => values.remove(name),
        }
    }

    pub fn set_echoed(vm: &mut Machine, value: Owned) {
        if Self::get(vm, "_").is_none() {
            show_binding(vm, &"_".into(), Some(&value));
        }
        let earlier = vm.state_mut::<Self>().echoed.replace(value);
        vm.release_all(earlier);
    }
}

/// The diagram has a name only while that means a string.
pub(super) fn show_binding(vm: &mut Machine, label: &Name, value: Option<&Value>) {
    vm.recorder.effect(Effect::Bind { name: label.clone(), addr: value.and_then(Value::object) });
}

pub(super) fn bound(vm: &Machine, name: &str, value: &Value) -> Event {
    let name = name.to_owned();
    match (value.object(), value) {
        (Some(object), _) => Event::Bind { name, block: vm.id(object) },
        (_, Value::Module(module)) => Event::Import { name, module: module.name },
        _ => Event::BindOther { name, class: value.class().into() },
    }
}
