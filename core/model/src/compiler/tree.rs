//! The parser's work on the heap: each literal of a passage becomes an object, which its tree then holds.

use std::collections::BTreeMap;

use super::docstring::is_docstring;
use super::{Compiler, literal, shell};
use crate::heap::{Exception, Machine, Outcome, Stop};
use crate::syntax::tree::{Broken, Expr, ExprKind, Literal, Statement, StatementKind, Strings};
use crate::syntax::walk::Child;
use crate::target::{KeptTwice, Profile};
use crate::trace::{Function, Phase};
use crate::value::Owned;
use crate::{Mode, Span};

/// The line and extent of each, by its place among the literals.
pub(super) type Docstrings = BTreeMap<usize, (u32, Span)>;

/// What is compiled in one go, with its literals made.
#[derive(Default)]
pub(crate) struct Tree {
    pub(super) statements: Vec<Statement>,
    /// Whether the value of an expression statement is shown.
    pub(super) echoes: bool,
    pub literals: Vec<Owned>,
    /// Those to which the parser has kept a second reference.
    pub(super) repeated: Vec<Owned>,
    pub(super) docstrings: Docstrings,
}

impl Compiler {
    /// One tree, or one for each statement of the line if the shell compiles them alone.
    pub fn trees(self, vm: &mut Machine, body: Result<Vec<Statement>, Broken>) -> Outcome<Vec<Tree>> {
        vm.recorder.phase = Phase::Compile;
        let (mut trees, broken) = match body {
            Ok(statements) => (shell::trees(vm.profile, self.mode, statements), None),
            Err(broken) => (vec![Tree::default()], Some(broken)),
        };
        let made = vm.call(Function::RunParser, |vm| match &broken {
            Some(broken) => Err(self.first_mistake(vm, broken, &mut trees[0])),
            None => trees.iter_mut().try_for_each(|tree| {
                let mut statements = std::mem::take(&mut tree.statements);
                self.make_in(vm, Child::Block(&mut statements), tree).map(|()| tree.statements = statements)
            }),
        });
        let Err(stop) = made else { return Ok(trees) };
        vm.call(Function::Compile, |vm| {
            for tree in trees {
                vm.quietly(|vm| [tree.repeated, tree.literals].map(|references| vm.release_all(references)));
            }
        });
        Err(stop)
    }

    /// The syntax error, unless a literal before it is bad too.
    fn first_mistake(self, vm: &mut Machine, broken: &Broken, tree: &mut Tree) -> Box<Stop> {
        let Broken { error, line, strings } = broken;
        // Python 2 parses everything before it makes a literal.
        let made_first = if vm.profile.has_old_grammar && !error.follows_parsing() { &[] } else { &strings[..] };
        // From 3.10 the rest of a script is tokenized after a bad literal, and a bad token there is reported.
        let is_found_anyway = self.mode == Mode::Script && !vm.profile.terse_syntax_errors && error.is_in_token();
        match made_first.iter().try_for_each(|strings| self.make(vm, strings, tree)) {
            Ok(()) => {}
            Err(stop) if is_found_anyway && matches!(*stop, Stop::Raised(_)) => {}
            Err(stop) if error.follows_parsing() && !vm.profile.has_old_grammar => return stop,
            Err(stop) if error.follows_parsing() => return literal::one_of_several(stop),
            Err(stop) if !error.is_in_grammar() || vm.recorder.line == *line => return literal::one_of_several(stop),
            Err(stop) => return stop,
        }
        (vm.recorder.line, vm.recorder.span) = (*line, error.span);
        Exception::new(error.class(), &error.mistake).into()
    }

    fn make_in(self, vm: &mut Machine, mut node: Child, tree: &mut Tree) -> Outcome<()> {
        if let Child::Block(block) = node {
            return block.iter_mut().try_for_each(|statement| self.make_in_statement(vm, statement, tree));
        } else if let Child::Expr(Expr { kind, .. }) = &mut node
            && let ExprKind::Strings(strings) = kind
        {
            self.make(vm, strings, tree)?;
            *kind = ExprKind::Constant(tree.literals.len() - 1);
        }
        node.children().into_iter().try_for_each(|child| self.make_in(vm, child, tree))
    }

    fn make_in_statement(self, vm: &mut Machine, statement: &mut Statement, tree: &mut Tree) -> Outcome<()> {
        let is_definition = matches!(statement.kind, StatementKind::Def { .. } | StatementKind::Class { .. });
        statement.children().into_iter().try_for_each(|child| {
            if let Child::Block([first, ..]) = &child
                && is_definition
                && is_docstring(vm.profile, first)
            {
                tree.docstrings.insert(tree.literals.len(), (first.line, first.span));
            }
            self.make_in(vm, child, tree)
        })
    }

    fn make(self, vm: &mut Machine, strings: &Strings, tree: &mut Tree) -> Outcome<()> {
        (vm.recorder.line, vm.recorder.span) = (strings.line, strings.span);
        let value = literal::make(vm, self.arithmetic, &strings.parts)?;
        if is_kept_twice(vm.profile, &strings.parts) && !vm.profile.is_new_shell(self.mode) {
            tree.repeated.push(vm.share(&value));
        }
        tree.literals.push(value);
        Ok(())
    }
}

fn is_kept_twice(profile: &Profile, parts: &[Literal]) -> bool {
    let (is_bytes, is_joined) = (parts[0].is_bytes, parts.len() > 1);
    parts.iter().filter(|part| !part.body.is_empty()).count() == 1
        && match profile.kept_twice {
            KeptTwice::Nothing => false,
            KeptTwice::BytesAndJoined => is_bytes || is_joined,
            KeptTwice::JoinedBytes => is_bytes && is_joined,
        }
}
