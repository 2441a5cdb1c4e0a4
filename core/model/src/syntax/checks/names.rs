//! What each scope does with its names, as far as that can be a mistake.

use std::collections::BTreeMap;

use super::{Checker, Place};
use crate::Span;
use crate::syntax::Mistake;
use crate::syntax::tree::{Binding, ComprehensionKind, Name};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum ScopeKind {
    Module,
    Class,
    Function,
    Comprehension(ComprehensionKind),
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Role {
    Used,
    Assigned,
    Deleted,
    Annotated,
    Imported,
    Parameter,
    /// That of a comprehension's loop.
    Variable,
    Global,
    Nonlocal,
    /// Used, or declared `nonlocal`, by a scope inside that does not bind it.
    UsedInside,
    NonlocalInside,
}

use Role::*;

const BINDINGS: [Role; 6] = [Assigned, Deleted, Annotated, Imported, Parameter, Variable];

pub(super) struct Scope {
    pub kind: ScopeKind,
    /// Where each name first has each role.
    roles: BTreeMap<(Name, Role), Span>,
    pub yields: bool,
    pub returns_value: Option<Span>,
}

impl Scope {
    pub fn new(kind: ScopeKind) -> Self {
        Self { kind, roles: BTreeMap::new(), yields: false, returns_value: None }
    }

    pub fn note(&mut self, name: &Name, role: Role, span: Span) {
        self.roles.entry((name.clone(), role)).or_insert(span);
    }

    fn has(&self, name: &Name, roles: &[Role]) -> bool {
        roles.iter().any(|role| self.roles.contains_key(&(name.clone(), *role)))
    }

    /// Whether the scopes inside it see its own variable of that name.
    fn provides(&self, name: &Name) -> bool {
        match self.kind {
            ScopeKind::Class => **name == *"__class__",
            _ => self.has(name, &BINDINGS) && !self.has(name, &[Global, Nonlocal]),
        }
    }

    fn is_comprehension(&self) -> bool {
        matches!(self.kind, ScopeKind::Comprehension(_))
    }
}

impl Checker<'_> {
    pub(super) fn bind(&mut self, Binding { name, span }: &Binding, role: Role) {
        match role {
            Parameter if self.scope.has(name, &[Parameter]) => {
                self.report(Mistake::RepeatedParameter.about(name, *span))
            }
            Variable if self.scope.has(name, &[Assigned]) => self.report(Mistake::LoopRebinds.about(name, *span)),
            Annotated if self.scope.kind != ScopeKind::Module && self.scope.has(name, &[Global, Nonlocal]) => {
                let word = if self.scope.has(name, &[Global]) { "global" } else { "nonlocal" };
                self.report(Mistake::DeclaredLate.about(&format!("annotated name '{name}' can't be {word}"), *span));
            }
            _ => {}
        }
        self.scope.note(name, role, *span);
    }

    /// `global name` or `nonlocal name`.
    pub(super) fn declare(&mut self, name: &Name, role: Role, span: Span) {
        let word = if role == Global { "global" } else { "nonlocal" };
        let earlier =
            [Parameter, Used, Annotated, Assigned, Deleted].into_iter().find(|role| self.scope.has(name, &[*role]));
        self.scope.note(name, role, span);
        let words = match earlier {
            None => return,
            Some(Parameter) if self.profile.has_old_grammar => {
                return self.report(Mistake::GlobalParameter.about(name, span));
            }
            Some(Parameter) => format!("name '{name}' is parameter and {word}"),
            Some(Used) => format!("name '{name}' is used prior to {word} declaration"),
            Some(Annotated) => format!("annotated name '{name}' can't be {word}"),
            Some(_) => format!("name '{name}' is assigned to before {word} declaration"),
        };
        self.report_or_refuse(Mistake::DeclaredLate.about(&words, span), &format!("{name} … global {name}"));
    }

    /// `:=` binds in the nearest scope that is not a comprehension's.
    pub(super) fn assign_in_expression(&mut self, binding: &Binding) {
        let Binding { name, span } = binding;
        let around = [&self.scope].into_iter().chain(self.outer.iter().rev());
        let rebinds = around.take_while(|scope| scope.is_comprehension()).any(|scope| scope.has(name, &[Variable]));
        let home =
            self.outer.iter_mut().rfind(|scope| !scope.is_comprehension()).filter(|_| self.scope.is_comprehension());
        match home {
            _ if self.is_in_iterable => self.report(Mistake::AssignsInIterable.at(*span)),
            _ if rebinds => self.report(Mistake::RebindsVariable.about(name, *span)),
            Some(home) if home.kind == ScopeKind::Class => self.report(Mistake::AssignsInClass.at(*span)),
            Some(home) if home.kind == ScopeKind::Function => home.note(name, Assigned, *span),
            _ => {}
        }
        self.bind(binding, Assigned);
    }

    pub(super) fn scoped(&mut self, kind: ScopeKind, inside: impl FnOnce(&mut Self)) {
        let place = Place { may_be_dropped: self.place.may_be_dropped, ..Place::default() };
        let place = std::mem::replace(&mut self.place, place);
        self.outer.push(std::mem::replace(&mut self.scope, Scope::new(kind)));
        inside(self);
        self.place = place;
        let Some(outer) = self.outer.pop() else { return };
        let inner = std::mem::replace(&mut self.scope, outer);
        for ((name, role), &span) in &inner.roles {
            let is_global = inner.has(name, &[Global]);
            match role {
                // The module learns of it, too.
                Global => self.outer.first_mut().unwrap_or(&mut self.scope).note(name, Global, span),
                Nonlocal if is_global => self.report(Mistake::NonlocalAndGlobal.about(name, span)),
                Nonlocal => self.scope.note(name, NonlocalInside, span),
                NonlocalInside if is_global && kind != ScopeKind::Class => {
                    self.report(Mistake::UnboundNonlocal.about(name, span))
                }
                NonlocalInside if !inner.provides(name) => self.scope.note(name, NonlocalInside, span),
                Used if !is_global && !inner.has(name, &BINDINGS) => self.scope.note(name, UsedInside, span),
                UsedInside if !is_global && !inner.provides(name) => self.scope.note(name, UsedInside, span),
                Deleted if inner.provides(name) && inner.has(name, &[UsedInside]) => {
                    self.report(Mistake::DeletesCell.about(name, span))
                }
                _ => {}
            }
        }
    }

    pub(super) fn close_module(&mut self) {
        let module = std::mem::replace(&mut self.scope, Scope::new(ScopeKind::Module));
        for ((name, role), &span) in &module.roles {
            match role {
                Nonlocal if module.has(name, &[Global]) => self.report(Mistake::NonlocalAndGlobal.about(name, span)),
                Nonlocal => self.report(Mistake::NonlocalInModule.at(span)),
                NonlocalInside => self.report(Mistake::UnboundNonlocal.about(name, span)),
                _ => {}
            }
        }
    }
}
