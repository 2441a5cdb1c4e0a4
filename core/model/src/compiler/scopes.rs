//! Which names a function or a class has for its own. Models the first pass of `Python/symtable.c`.

use crate::syntax::tree::{ComprehensionKind, ExprKind, Name, Statement, StatementKind, Target};
use crate::syntax::walk::Child;
use crate::target::Profile;

#[derive(Default)]
pub(super) struct Declarations {
    /// In the order in which they are first bound.
    pub own: Vec<Name>,
    pub global: Vec<Name>,
    nonlocal: Vec<Name>,
    leaks_loop_variables: bool,
    pub has_yield: bool,
}

impl Declarations {
    pub fn in_block(profile: &Profile, block: &mut [Statement]) -> Self {
        let mut found = Self { leaks_loop_variables: profile.leaks_comprehension_variable, ..Self::default() };
        found.visit(Child::Block(block));
        found.own.retain(|name| !found.global.contains(name) && !found.nonlocal.contains(name));
        found
    }

    fn bind(&mut self, name: &Name) {
        if !self.own.contains(name) {
            self.own.push(name.clone());
        }
    }

    fn visit(&mut self, node: Child) {
        let children = match node {
            Child::Block(block) => return block.iter_mut().for_each(|statement| self.statement(statement)),
            Child::Target(Target::Name(binding)) => return self.bind(&binding.name),
            Child::Target(_) => node.children(),
            Child::Expr(expr) => {
                let mut is_inner = false;
                match &expr.kind {
                    ExprKind::Named(binding, _) => self.bind(&binding.name),
                    ExprKind::Yield(_) | ExprKind::YieldFrom(_) => self.has_yield = true,
                    ExprKind::Lambda(_) => is_inner = true,
                    ExprKind::Comprehension(comprehension) => {
                        is_inner = !(self.leaks_loop_variables && comprehension.kind == ComprehensionKind::List);
                    }
                    _ => {}
                }
                outer_parts(expr.children(), is_inner)
            }
        };
        children.into_iter().for_each(|child| self.visit(child));
    }

    fn statement(&mut self, statement: &mut Statement) {
        let mut is_inner = false;
        match &statement.kind {
            StatementKind::Global(names) => self.global.extend_from_slice(names),
            StatementKind::Nonlocal(names) => self.nonlocal.extend_from_slice(names),
            StatementKind::Import(imports) => imports.iter().for_each(|import| self.bind(&import.alias.name)),
            StatementKind::ImportFrom { members, .. } => members.iter().for_each(|(_, alias)| self.bind(&alias.name)),
            StatementKind::Try { handlers, .. } => {
                handlers.iter().flat_map(|handler| &handler.alias).for_each(|alias| self.bind(&alias.name));
            }
            StatementKind::Def { name, .. } | StatementKind::Class { name, .. } => {
                self.bind(&name.name);
                is_inner = true;
            }
            _ => {}
        }
        outer_parts(statement.children(), is_inner).into_iter().for_each(|child| self.visit(child));
    }
}

/// What has a scope of its own keeps its block and its targets to itself.
fn outer_parts(mut children: Vec<Child>, has_own_scope: bool) -> Vec<Child> {
    children.retain(|child| !has_own_scope || matches!(child, Child::Expr(_)));
    children
}

pub(super) fn names_in(target: &Target, names: &mut Vec<Name>) {
    match target {
        Target::Name(binding) => names.push(binding.name.clone()),
        Target::Several { targets, .. } => targets.iter().for_each(|target| names_in(target, names)),
        Target::Attribute { .. } | Target::Item { .. } => {}
    }
}
