//! From a folded tree to code objects.

mod blocks;
mod comprehensions;
mod definitions;
mod expressions;
mod sets;
mod statements;

use std::collections::{BTreeMap, BTreeSet};

use super::assembler::Assembler;
use super::code::{Code, CodeId, CodeKind, Label, Local, Place, Role};
use super::op::Op;
use super::tree::Docstrings;
use crate::Span;
use crate::syntax::tree::{Expr, Name, Statement};
use crate::target::Profile;
use blocks::Block;

/// The variable through which a method finds its class.
const OWN_CLASS: &str = "__class__";

/// A place where code loads a constant.
pub(super) struct Site {
    /// Where the constant is in the arena.
    pub index: usize,
    pub code: CodeId,
    pub line: u32,
    pub span: Span,
}

/// The codes have no constants yet. Each will have one for each of its sites, in order.
#[derive(Default)]
pub(super) struct Generated {
    /// The module's first, and each before those inside it.
    pub codes: Vec<Code>,
    /// The code that each is inside.
    pub outer: Vec<CodeId>,
    pub sites: Vec<Site>,
    /// Where the last instruction is.
    pub line: u32,
    pub span: Span,
}

/// A code object that is being written.
struct Level {
    assembler: Assembler,
    own: BTreeMap<Name, Local>,
    global: Vec<Name>,
    free: BTreeMap<Name, Local>,
    /// The variables of the inlined comprehensions that are open, outermost first.
    inlined: Vec<(Name, Local)>,
    blocks: Vec<Block>,
    constants: usize,
    inner: usize,
}

struct Generator<'a> {
    profile: &'a Profile,
    echoes: bool,
    docstrings: &'a Docstrings,
    /// The innermost last.
    levels: Vec<Level>,
    made: Generated,
    /// By their integers, and how many other items they have.
    sets: BTreeMap<(BTreeSet<i64>, usize), sets::Met>,
}

pub(super) fn generate(
    profile: &Profile,
    statements: &mut [Statement],
    echoes: bool,
    docstrings: &Docstrings,
) -> Generated {
    let mut generator = Generator {
        profile,
        echoes,
        docstrings,
        levels: Vec::new(),
        made: Generated::default(),
        sets: BTreeMap::new(),
    };
    generator.open(Code::default());
    statements.iter_mut().for_each(|statement| generator.statement(statement, statement.starts_line));
    generator.plumb([Op::None, Op::Return]);
    generator.close();
    generator.made
}

impl Generator<'_> {
    fn level(&mut self) -> &mut Level {
        self.levels.last_mut().expect("the module is open")
    }

    fn assembler(&mut self) -> &mut Assembler {
        &mut self.level().assembler
    }

    fn kind(&mut self) -> CodeKind {
        self.assembler().code.kind
    }

    fn open(&mut self, code: Code) {
        let assembler = Assembler::new(CodeId(self.made.codes.len()), code);
        self.made.codes.push(Code::default());
        self.made.outer.push(self.levels.last().map_or(CodeId::MODULE, |level| level.assembler.id));
        let (own, global, free, inlined, blocks) = Default::default();
        self.levels.push(Level { assembler, own, global, free, inlined, blocks, constants: 0, inner: 0 });
    }

    fn close(&mut self) {
        if let Some(Level { assembler, .. }) = self.levels.pop() {
            let id = assembler.id;
            self.made.codes[id.0] = assembler.finish();
        }
    }

    fn emit(&mut self, op: Op, span: Span) {
        if let Op::Statement { line, .. } | Op::Line(line) = op {
            self.made.line = line;
        }
        self.made.span = span;
        self.assembler().push(op, Some(span));
    }

    /// Instructions that stand for nothing in the program's text.
    fn plumb<const N: usize>(&mut self, ops: [Op; N]) {
        ops.into_iter().for_each(|op| self.assembler().push(op, None));
    }

    /// Pushes the operands, and then does `op`.
    fn apply<'e>(&mut self, operands: impl IntoIterator<Item = &'e mut Expr>, op: Op, span: Span) {
        operands.into_iter().for_each(|operand| self.expression(operand));
        self.emit(op, span);
    }

    fn label(&mut self) -> Label {
        self.assembler().label()
    }

    fn place(&mut self, label: Label) {
        self.assembler().place(label);
    }

    /// Which of the code's constants the arena's value becomes.
    fn constant(&mut self, index: usize, span: Span) -> usize {
        let (code, line) = (self.assembler().id, self.made.line);
        self.made.sites.push(Site { index, code, line, span });
        self.level().constants += 1;
        self.level().constants - 1
    }

    fn declare(&mut self, name: &Name, role: Role) -> Local {
        let local = self.assembler().variable(name, role);
        self.level().own.insert(name.clone(), local);
        local
    }

    fn resolve(&mut self, name: &Name) -> Place {
        self.find(self.levels.len() - 1, name).map_or_else(|| Place::Global(name.clone()), Place::Local)
    }

    /// The variable that `name` means at that level, which from now on shares it with the levels around it.
    fn find(&mut self, depth: usize, name: &Name) -> Option<Local> {
        let level = &self.levels[depth];
        // What is inside a class does not see the class's own names.
        let is_visible =
            level.assembler.code.kind != CodeKind::Class || depth + 1 == self.levels.len() || **name == *OWN_CLASS;
        let inlined = level.inlined.iter().rfind(|(own, _)| own == name).map(|(_, local)| local);
        if let Some(local) = inlined.or(level.own.get(name).filter(|_| is_visible)) {
            return Some(*local);
        } else if depth == 0 || (is_visible && level.global.contains(name)) {
            return None;
        } else if let Some(local) = level.free.get(name) {
            return Some(*local);
        }
        let outer = self.find(depth - 1, name)?;
        self.levels[depth - 1].assembler.code.variables[outer.0].is_shared = true;
        let level = &mut self.levels[depth];
        let local = level.assembler.variable(name, Role::Free(outer));
        level.free.insert(name.clone(), local);
        Some(local)
    }
}
