//! The instructions that end a statement, with the steps that tell what it did.

use super::frame::Frame;
use super::stack::Held;
use super::{complaints, globals};
use crate::Reason;
use crate::compiler::code::{CodeKind, Local, Place, Role};
use crate::heap::{ExceptionClass, Machine, Outcome, Stop, refusal};
use crate::syntax::tree::Name;
use crate::trace::{Effect, Event, Kind, Phase, Rank};
use crate::value::{Members, Owned, Value};

impl Frame {
    pub fn store(&mut self, vm: &mut Machine, place: &Place, is_definition: bool) -> Outcome<()> {
        let value = self.stack.pop_held();
        self.bind(vm, place, value, is_definition)
    }

    fn bind(&mut self, vm: &mut Machine, place: &Place, held: Held, is_definition: bool) -> Outcome<()> {
        let value = held.value();
        let earlier = self.replace(vm, place, Some(held))?;
        let name = self.name_of(place);
        if is_definition {
            vm.step(Event::Define { name: name.to_string() });
        } else if !self.is_hidden(place) {
            vm.step_with(|vm| globals::bound(vm, name, &value));
            self.note_outcome(vm, Some(name), &value);
        }
        earlier.into_iter().for_each(|earlier| earlier.release(vm));
        Ok(())
    }

    pub fn delete(&mut self, vm: &mut Machine, place: &Place) -> Outcome<()> {
        let earlier = self.replace(vm, place, None)?.ok_or_else(|| complaints::unbound(vm, &self.code, place))?;
        vm.step(Event::Delete { name: self.name_of(place).to_string() });
        earlier.release(vm);
        Ok(())
    }

    /// Stores or deletes an attribute, or with no name an item. Its operands are on top of any value.
    pub fn change(&mut self, vm: &mut Machine, spelled: &str, name: Option<&Name>, has_value: bool) -> Outcome<()> {
        let (library, parts) = (self.library, if name.is_some() { 1 } else { 2 });
        let (owner, key, value) =
            (self.stack.peek(parts - 1), self.stack.peek(0), has_value.then(|| self.stack.peek(parts)));
        match name {
            Some(name) => library.change_attribute(vm, &owner, name, value.as_ref()),
            None => library.change_item(vm, &owner, &key, value.as_ref()),
        }?;
        vm.step_with(|vm| {
            let place = match name {
                Some(name) => format!("{spelled}.{name}"),
                None => format!("{spelled}[{}]", library.summary(vm, &key)),
            };
            match value {
                Some(value) => Event::Store { place, value: library.summary(vm, &value) },
                None => Event::Delete { name: place },
            }
        });
        self.stack.discard(vm, parts + usize::from(has_value), false);
        Ok(())
    }

    pub fn import_member(&mut self, vm: &mut Machine, name: &str) -> Outcome<()> {
        let package = self.stack.peek(0);
        // It may be a module of the package, which is then imported.
        if let Value::Module(package) = package
            && let Ok(module) = self.library.import(vm, &format!("{}.{name}", package.name))
        {
            vm.release(module);
        }
        let member = self.library.attribute(vm, &package, name);
        // CPython's `ImportError` gives the module's path.
        let member = vm.catching(ExceptionClass::AttributeError, member)?;
        self.stack.push(member.ok_or_else(|| refusal(Reason::NotModelled, name))?);
        Ok(())
    }

    pub fn import_all(&mut self, vm: &mut Machine) -> Outcome<()> {
        let module = self.stack.peek(0);
        if self.code.kind != CodeKind::Module {
            return Err(refusal(Reason::NotModelled, "import *"));
        }
        vm.unseen(|vm| {
            let exports = self.library.exports(vm, &module)?;
            exports
                .into_iter()
                .try_for_each(|(name, value)| self.bind(vm, &Place::Global(name), Held::Owned(value), false))
        })?;
        vm.step(globals::bound(vm, "*", &module));
        Ok(())
    }

    pub fn make_class(&mut self, vm: &mut Machine, bases: Local, own: Local) -> Outcome<Owned> {
        let mut members = Members::default();
        for (variable, value) in self.code.variables.iter().zip(&self.variables) {
            if let Some(value) = value.value(vm).filter(|_| variable.role == Role::Own) {
                let earlier = members.set(&variable.name, Some(vm.share(&value)));
                vm.release_all(earlier);
            }
        }
        let bases = self.variables[bases.0].value(vm).and_then(|bases| Some(bases.sequence()?.items(vm).to_vec()));
        let class = self.library.class(vm, &self.code.path, &bases.unwrap_or_default(), members)?;
        let shared = Held::Owned(vm.share(&class));
        self.bind(vm, &Place::Local(own), shared, false).map(|()| class)
    }

    pub fn raise(&self, vm: &mut Machine, exception: &Value, cause: Option<&Value>) -> Box<Stop> {
        let stop = self.library.throw(vm, exception, cause);
        if let Stop::Raised(raised) = &*stop
            && let Some(exception) = raised.object.map(|id| vm.object(id))
        {
            let class = exception.class().to_owned();
            vm.step_with(|vm| Event::Throw { class, message: self.library.message(vm, &exception) });
        }
        stop
    }

    pub fn enter_with(&mut self, vm: &mut Machine) -> Outcome<()> {
        let manager = self.stack.peek(0);
        let [has_enter, has_exit] = ["__enter__", "__exit__"].map(|name| self.library.has_special(vm, &manager, name));
        let entered = if has_exit { self.library.special(vm, &manager, "__enter__", &[])? } else { None };
        self.stack.push(entered.ok_or_else(|| complaints::not_a_manager(vm, &manager, has_enter, has_exit))?);
        Ok(())
    }

    /// Ends an expression statement of the module.
    pub fn show(&mut self, vm: &mut Machine, echoes: bool) -> Outcome<()> {
        let value = self.stack.peek(0);
        self.note_outcome(vm, None, &value);
        if let (Some(addr), Some(length)) = (value.object(), value.len(vm)) {
            vm.recorder.effect(Effect::Result { addr });
            vm.step(Event::Value {
                block: vm.id(addr),
                class: vm.string_type(&value),
                length,
                size: vm.footprint(addr),
            });
        }
        if echoes && !matches!(value, Value::None) {
            vm.recorder.phase = Phase::Echo;
            self.library.echo(vm, &value)?;
            self.stack.discard(vm, 1, false);
        } else {
            self.discard(vm);
        }
        Ok(())
    }

    /// A statement that was there to print or to call needs no word about its value.
    pub fn discard(&mut self, vm: &mut Machine) {
        let value = self.stack.peek(0);
        let last = vm.recorder.steps.iter().rev().find(|step| step.rank > Rank::Aside);
        let has_printed = last
            .is_some_and(|step| step.line == vm.recorder.line && matches!(step.kind, Kind::Output | Kind::ToConsole));
        let has_returned = last.is_some_and(|step| matches!(step.kind, Kind::Return | Kind::Resume));
        if !(has_printed || (has_returned && matches!(value, Value::None))) {
            vm.step_with(|vm| Event::Discard { class: vm.class_of(&value).into() });
        }
        self.stack.discard(vm, 1, false);
    }
}
