//! Reading and writing variables, and showing a frame's own in the diagram.
//!
//! A variable moves into a [`Cell`] when a closure first captures it.

use super::complaints;
use super::frame::Frame;
use super::globals::{Globals, show_binding};
use super::stack::Held;
use crate::Reason;
use crate::compiler::code::{CodeKind, Local, Place, Role};
use crate::heap::{Machine, Outcome, refusal};
use crate::syntax::tree::Name;
use crate::value::{Object, Owned, Type, Value};

static CELL: Type = Type::plain("cell");

#[derive(Default)]
pub(super) enum Variable {
    #[default]
    Unbound,
    Direct(Held),
    InCell(Owned),
}

struct Cell {
    value: Option<Owned>,
    /// What the diagram calls it, while the frame that it belongs to is shown.
    label: Option<Name>,
}

impl Object for Cell {
    fn release(self: Box<Self>, vm: &mut Machine) {
        vm.release_all(self.value);
    }
}

impl Variable {
    pub fn value(&self, vm: &Machine) -> Option<Value> {
        match self {
            Self::Unbound => None,
            Self::Direct(held) => Some(held.value()),
            Self::InCell(cell) => cell.own::<Cell>(vm).value.as_deref().copied(),
        }
    }

    /// The reference that it has, or a new one if it only borrows.
    pub fn into_owned(self, vm: &mut Machine) -> Option<Owned> {
        match self {
            Self::Unbound => None,
            Self::Direct(held) => Some(held.into_owned(vm)),
            Self::InCell(cell) => Some(cell),
        }
    }

    pub fn release(self, vm: &mut Machine) {
        match self {
            Self::Unbound => {}
            Self::Direct(held) => held.release(vm),
            Self::InCell(cell) => vm.release(cell),
        }
    }
}

impl Frame {
    pub fn name_of<'a>(&'a self, place: &'a Place) -> &'a Name {
        match place {
            Place::Global(name) => name,
            Place::Local(local) => &self.code.variables[local.0].name,
        }
    }

    pub fn is_hidden(&self, place: &Place) -> bool {
        matches!(place, Place::Local(local) if self.code.variables[local.0].role == Role::Hidden)
    }

    pub fn value_at(&self, vm: &Machine, place: &Place) -> Option<Value> {
        match place {
            Place::Global(name) => Globals::get(vm, name),
            Place::Local(local) => self.variables[local.0].value(vm),
        }
    }

    pub fn load(&mut self, vm: &mut Machine, place: &Place) -> Outcome<()> {
        if let Place::Local(local) = place {
            let variable = &self.variables[local.0];
            if let Some(value) = variable.value(vm) {
                let borrows = vm.profile.borrows_locals && !self.code.variables[local.0].is_shared;
                self.stack.push_lasting(vm, &value, borrows && self.code.kind != CodeKind::Class);
                return Ok(());
            } else if self.code.kind != CodeKind::Class || self.code.variables[local.0].role != Role::Own {
                return Err(complaints::unbound(vm, &self.code, place));
            }
        }
        // A class's body looks among the globals for what it has yet to bind.
        let name = self.name_of(place);
        let value = match Globals::find(vm, name) {
            Some(value) => Some(vm.share(&value)),
            None => self.library.builtin(vm, name)?,
        };
        let value = value.ok_or_else(|| complaints::undefined(vm, &self.code, name))?;
        self.stack.push(value);
        Ok(())
    }

    /// Binds or unbinds it, with no step. Returns what it had, which the caller releases after its own step.
    pub fn replace(&mut self, vm: &mut Machine, place: &Place, value: Option<Held>) -> Outcome<Option<Held>> {
        let shown = value.as_ref().map(Held::value);
        let earlier = self.exchange(vm, place, value)?;
        if let Some(label) = self.label(vm, place) {
            show_binding(vm, &label, shown.as_ref());
        }
        Ok(earlier)
    }

    fn exchange(&mut self, vm: &mut Machine, place: &Place, value: Option<Held>) -> Outcome<Option<Held>> {
        let own = |vm: &mut Machine, value: Option<Held>| value.map(|value| value.into_owned(vm));
        Ok(match place {
            // It decides which warnings are shown.
            Place::Global(name) if **name == *"__name__" => return Err(refusal(Reason::NotModelled, "__name__ = …")),
            Place::Global(name) => {
                let value = own(vm, value);
                Globals::replace(vm, name, value).map(Held::Owned)
            }
            Place::Local(local) if let Variable::InCell(cell) = &self.variables[local.0] => {
                let value = own(vm, value);
                std::mem::replace(&mut cell.own_mut::<Cell>(vm).value, value).map(Held::Owned)
            }
            Place::Local(local) => {
                // A constant outlives the frame, but another variable's value may not.
                let is_constant = |value: &Value| self.code.constants.iter().any(|constant| constant.is(value));
                let new = match value {
                    Some(Held::Borrowed(value)) if vm.profile.borrows_constants && is_constant(&value) => {
                        Some(Held::Borrowed(value))
                    }
                    other => own(vm, other).map(Held::Owned),
                };
                match self.swap(vm, *local, new.map_or(Variable::Unbound, Variable::Direct)) {
                    Variable::Direct(earlier) => Some(earlier),
                    _ => None,
                }
            }
        })
    }

    pub fn swap(&mut self, vm: &mut Machine, local: Local, new: Variable) -> Variable {
        let earlier = std::mem::replace(&mut self.variables[local.0], new);
        if let Variable::Direct(Held::Owned(value)) = &earlier {
            self.stack.secure(vm, value);
        }
        earlier
    }

    /// A new reference to the variable's cell.
    pub fn capture(&mut self, vm: &mut Machine, local: Local) -> Outcome<Owned> {
        if let Variable::InCell(cell) = &self.variables[local.0] {
            return Ok(vm.share(cell));
        }
        let label = self.own_label(local);
        let value = self.swap(vm, local, Variable::Unbound).into_owned(vm);
        if vm.profile.copies_captured_arguments && local.0 < self.code.parameters.len() {
            self.captured.extend(value.as_deref().map(|value| vm.share(value)));
        }
        let cell = vm.create(&CELL, Cell { value, label })?;
        self.variables[local.0] = Variable::InCell(vm.share(&cell));
        Ok(cell)
    }

    fn label(&self, vm: &Machine, place: &Place) -> Option<Name> {
        match place {
            Place::Global(name) => Some(name.clone()),
            Place::Local(local) if let Variable::InCell(cell) = &self.variables[local.0] => {
                cell.own::<Cell>(vm).label.clone()
            }
            Place::Local(local) => self.own_label(*local),
        }
    }

    /// `greet.name`, for the variable `name` of the function `greet`.
    fn own_label(&self, local: Local) -> Option<Name> {
        let variable = &self.code.variables[local.0];
        self.title
            .as_ref()
            .filter(|_| variable.role == Role::Own)
            .map(|title| format!("{title}.{}", variable.name).into())
    }

    /// Puts its variables into the diagram, or takes them out.
    pub fn show_variables(&mut self, vm: &mut Machine, are_shown: bool) {
        for (index, variable) in self.variables.iter().enumerate() {
            let Some(label) = self.own_label(Local(index)) else { continue };
            if let Some(value) = variable.value(vm).filter(|value| value.object().is_some()) {
                show_binding(vm, &label, are_shown.then_some(&value));
            }
            if let Variable::InCell(cell) = variable {
                cell.own_mut::<Cell>(vm).label = are_shown.then_some(label);
            }
        }
    }
}
