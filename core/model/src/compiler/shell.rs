//! How a passage is divided before it is compiled, and which of its strings becomes a docstring.
//!
//! Models `runsource` in `Lib/_pyrepl/console.py`, the default shell of 3.13 and later, which gives the compiler one
//! statement at a time. For `a = 'hi!'; a; 1` that is three pieces of code. Only the last is compiled to echo, and
//! the others as small scripts.

use super::Tree;
use super::docstring::{DOCSTRING, is_docstring};
use crate::Mode;
use crate::syntax::tree::{Binding, Statement, StatementKind, Target};
use crate::target::Profile;

pub(super) fn trees(profile: &Profile, mode: Mode, mut statements: Vec<Statement>) -> Vec<Tree> {
    if mode == Mode::Script {
        return vec![script(profile, statements)];
    }
    let alone = if profile.has_new_shell { statements.len() - 1 } else { 0 };
    let mut trees: Vec<_> = statements.drain(..alone).map(|statement| script(profile, vec![statement])).collect();
    trees.push(Tree { statements, echoes: true, ..Tree::default() });
    trees
}

/// A module's first string is its docstring.
fn script(profile: &Profile, mut statements: Vec<Statement>) -> Tree {
    let first = &mut statements[0];
    let mut tree = Tree::default();
    let has_docstring = is_docstring(profile, first);
    tree.docstrings.extend(has_docstring.then_some((0, (first.line, first.span))));
    first.kind = match std::mem::replace(&mut first.kind, StatementKind::Pass) {
        StatementKind::Expression(value) if has_docstring => StatementKind::Assign {
            targets: vec![Target::Name(Binding { name: DOCSTRING.into(), span: first.span })],
            value,
        },
        other => other,
    };
    Tree { statements, ..tree }
}
