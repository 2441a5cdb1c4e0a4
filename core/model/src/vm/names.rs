//! The program's global variables.

use crate::heap::layout::object;
use crate::heap::{Addr, Machine, Region};
use crate::syntax::tree::Name;
use crate::trace::{Effect, Event};
use crate::value::{Owned, Value};

#[derive(Default)]
pub(crate) struct Names {
    /// Sorted by name.
    globals: Vec<(Name, Owned)>,
    /// `builtins._`, the last value that the prompt echoed.
    echoed: Option<Owned>,
}

impl Names {
    fn position(&self, name: &str) -> Result<usize, usize> {
        self.globals.binary_search_by(|(known, _)| (**known).cmp(name))
    }

    pub fn find(&self, name: &str) -> Option<&Value> {
        // Releases differ in how they indent a docstring.
        let own = self.position(name).ok().filter(|_| name != "__doc__").map(|index| &*self.globals[index].1);
        own.or(self.echoed.as_deref().filter(|_| name == "_"))
    }

    pub fn store(&mut self, vm: &mut Machine, name: &Name, value: Owned) {
        vm.recorder.effect(Effect::Bind { name: name.clone(), addr: value.object() });
        vm.step(match (value.object(), &*value) {
            (Some(object), _) => Event::Bind { name: name.to_string(), block: vm.id(object) },
            (_, Value::Module(module)) => Event::Import { name: name.to_string(), module: module.name },
            _ => Event::BindOther { name: name.to_string(), class: value.class().into() },
        });
        match self.position(name) {
            Ok(index) => vm.release(std::mem::replace(&mut self.globals[index].1, value)),
            Err(index) => self.globals.insert(index, (name.clone(), value)),
        }
    }

    /// Unbinds `name` if only it and the stack refer to `text`. Returns whether `name` meant `text`.
    pub fn let_go_early(&mut self, vm: &mut Machine, name: &Name, text: Addr) -> bool {
        let Some(index) = self.position(name).ok().filter(|index| self.globals[*index].1.object() == Some(text)) else {
            return false;
        };
        if vm.get(text, &object::REFCNT) == 2 && Region::of(text) == Region::Heap {
            vm.release(self.globals.remove(index).1);
            vm.recorder.effect(Effect::Bind { name: name.clone(), addr: None });
            vm.step(Event::Unbind { name: name.to_string(), block: vm.id(text) });
        }
        true
    }

    pub fn set_echoed(&mut self, vm: &mut Machine, value: Owned) {
        if self.position("_").is_err() {
            vm.recorder.effect(Effect::Bind { name: "_".into(), addr: value.object() });
        }
        if let Some(earlier) = self.echoed.replace(value) {
            vm.release(earlier);
        }
    }
}
