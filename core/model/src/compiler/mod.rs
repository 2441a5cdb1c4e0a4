//! From a syntax tree to code objects: literals become objects, constant expressions are folded, code is generated,
//! and equal constants are shared.
//!
//! The parser's and compiler's own temporaries (token texts, names, bytecode) are left out.

mod assembler;
pub(crate) mod code;
mod constants;
mod docstring;
mod foldable;
mod folding;
mod generate;
mod link;
pub(crate) mod literal;
mod old_literal;
pub(crate) mod op;
mod scopes;
mod shell;
mod tree;
mod unused;
mod warnings;

use crate::Mode;
use crate::heap::{Machine, Outcome};
use crate::syntax::tree::{Expr, ExprKind, Operator};
use crate::trace::{Function, Phase};
use crate::value::{Owned, Value};
pub(crate) use old_literal::SourceEncoding;
pub(crate) use tree::Tree;

/// A part of an f-string that the compiler makes.
pub(crate) enum Piece {
    Text(Owned),
    Field { conversion: char, spec: Option<Owned> },
}

impl Piece {
    pub fn into_constant(self) -> Option<Owned> {
        match self {
            Self::Text(text) => Some(text),
            Self::Field { spec, .. } => spec,
        }
    }
}

/// What the compiler needs of the library, to work out at once what would otherwise wait until the code runs.
pub(crate) trait Arithmetic {
    fn apply(&self, vm: &mut Machine, operator: Operator, operands: &[Value]) -> Outcome<Owned>;

    fn long(&self, vm: &mut Machine, digits: &str, radix: u32) -> Outcome<Owned>;

    /// `int.bit_length`, if it is an integer.
    fn bits(&self, vm: &mut Machine, value: &Value) -> Option<u64>;

    fn expand_tabs(&self, vm: &mut Machine, text: &Value) -> Outcome<Owned>;

    /// A step for work whose inside is not traced.
    fn announce(&self, vm: &mut Machine, what: &'static str, value: &Value);

    /// The f-string that can stand for `template % (…)` with so many values, if any.
    fn as_f_string(&self, vm: &mut Machine, template: &Value, values: usize) -> Outcome<Option<Vec<Piece>>>;
}

#[derive(Clone, Copy)]
pub(crate) struct Compiler {
    pub arithmetic: &'static dyn Arithmetic,
    pub mode: Mode,
    /// Whether the program can see a reference count at all.
    pub may_ask_counts: bool,
}

pub(crate) struct Compiled {
    /// The code object of the whole.
    pub module: Owned,
    /// What the syntax tree holds. CPython frees that only once the code has run.
    pub arena: Vec<Owned>,
}

impl Compiler {
    pub fn compile(self, vm: &mut Machine, mut tree: Tree) -> Outcome<Compiled> {
        vm.recorder.phase = Phase::Compile;
        vm.call(Function::Compile, |vm| {
            docstring::clean_all(vm, self.arithmetic, &mut tree)?;
            let Tree { mut statements, echoes, literals: mut arena, mut repeated, docstrings } = tree;
            let early = (!warnings::follow_folding(vm)).then(|| warnings::find(vm, &mut statements, &arena));
            let written = folding::fold(vm, self.arithmetic, &mut statements, &mut arena)?;
            let found = early.unwrap_or_else(|| warnings::find(vm, &mut statements, &arena))?;
            warnings::give(vm, found);
            let made = generate::generate(vm.profile, &mut statements, echoes, &docstrings);
            (vm.recorder.line, vm.recorder.span) = (made.line, made.span);
            let (constants, places) = constants::keep(vm, &made.sites, &mut arena, &written)?;
            let mut merged = vec![Value::None; arena.len()];
            made.sites.iter().zip(&places).for_each(|(site, place)| merged[site.index] = *constants[*place].1);
            // The newer shell's tree is a copy, made of Python objects before anything was folded.
            if vm.profile.is_new_shell(self.mode) || vm.profile.folds_late || vm.profile.has_peephole_folding {
                vm.quietly(|vm| arena.drain(written.literals..).for_each(|result| vm.release(result)));
            }
            arena.append(&mut repeated);
            if self.may_ask_counts {
                let survey = unused::Survey::new(&merged, echoes);
                survey.sites(vm, &made.sites);
                survey.block(vm, &mut statements)?;
            }
            Ok(Compiled { module: link::link(vm, made, constants, &places)?, arena })
        })
    }
}

/// Its value, if it is a constant. `in_arena` looks up those that are objects.
fn constant_of(expr: &Expr, in_arena: impl FnOnce(usize) -> Value) -> Option<Value> {
    Some(match expr.kind {
        ExprKind::Constant(index) => in_arena(index),
        ExprKind::Int(number) => Value::Int(number),
        ExprKind::Float(number) => Value::Float(number),
        ExprKind::Bool(truth) => Value::Bool(truth),
        ExprKind::None => Value::None,
        ExprKind::Ellipsis => Value::Ellipsis,
        _ => return None,
    })
}
