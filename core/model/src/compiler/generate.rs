//! From a folded tree to code objects.

use super::assembler::Assembler;
use super::code::{Code, CodeId, Label, Local, Op};
use super::scopes::Scopes;
use crate::Span;
use crate::syntax::tree::{
    Binding, Comprehension, Expr, ExprKind, LinkKind, Operator, Statement, StatementKind, Target, WithItem,
};
use crate::target::Profile;

/// A place where code loads a constant.
pub(super) struct Site {
    /// Where the constant is in the arena.
    pub index: usize,
    pub code: CodeId,
    pub line: u32,
    pub span: Span,
}

/// Until the constants are merged, each [`Op::Constant`] has the number of its site.
#[derive(Default)]
pub(super) struct Generated {
    pub codes: Vec<Code>,
    pub sites: Vec<Site>,
    /// Where the last instruction is.
    pub line: u32,
    pub span: Span,
}

struct Generator<'a> {
    profile: &'a Profile,
    echoes: bool,
    scopes: Scopes,
    assembler: Assembler,
    made: Generated,
}

pub(super) fn generate(profile: &Profile, statements: &[Statement], echoes: bool) -> Generated {
    let made = Generated { codes: vec![Code::default()], ..Generated::default() };
    let assembler = Assembler::new(CodeId::MODULE, false);
    let mut generator = Generator { profile, echoes, scopes: Scopes::default(), assembler, made };
    statements.iter().for_each(|statement| generator.statement(statement, statement.starts_line));
    generator.made.codes[CodeId::MODULE.0] = generator.assembler.finish();
    generator.made
}

impl Generator<'_> {
    fn emit(&mut self, op: Op, span: Span) {
        if let Op::Statement { line, .. } | Op::Line(line) = op {
            self.made.line = line;
        }
        self.made.span = span;
        self.assembler.push(op, Some(span));
    }

    fn block(&mut self, statements: &[Statement]) {
        statements.iter().for_each(|statement| self.statement(statement, false));
    }

    fn statement(&mut self, statement: &Statement, is_outermost: bool) {
        let Statement { ref kind, line, opening, span, .. } = *statement;
        self.emit(Op::Statement { line, is_outermost }, opening);
        match kind {
            StatementKind::Expression(value) => self.apply([value], Op::Show { echoes: self.echoes }, span),
            StatementKind::Assign { targets, value } => {
                self.expression(value);
                for (index, target) in targets.iter().enumerate() {
                    if index + 1 < targets.len() {
                        self.emit(Op::Duplicate, span);
                    }
                    self.assign(target, span);
                }
            }
            StatementKind::AssignItem { operands, value } => {
                self.apply([value].into_iter().chain(operands), Op::StoreItem(operands.len()), span)
            }
            StatementKind::AddAssign { target, value } => {
                self.emit(self.scopes.load(&target.name), target.span);
                self.apply([value], Op::Augment(Operator::Add), span);
                self.emit(self.scopes.store(&target.name), span);
            }
            StatementKind::Import(imports) => {
                for import in imports {
                    self.emit(Op::Import(import.module.clone()), import.span);
                    import.member.iter().for_each(|member| self.emit(Op::Attribute(member.clone()), import.span));
                    self.bind(&import.alias);
                }
            }
            StatementKind::Print { items, ends_line } => {
                items.iter().for_each(|(item, span)| self.apply([item], Op::PrintItem, *span));
                if *ends_line {
                    self.emit(Op::PrintNewline, span);
                }
            }
            StatementKind::Pass => self.emit(Op::Pass, span),
            StatementKind::For { target, iterable, body } => {
                self.apply([iterable], Op::Iterate, span);
                self.repeat(span, opening, |generator, _| {
                    generator.emit(Op::Line(line), span);
                    generator.assign(target, span);
                    generator.block(body);
                });
            }
            StatementKind::If { condition, body } => {
                let after = self.assembler.label();
                self.apply([condition], Op::JumpUnless { target: after, is_told: true }, span);
                self.block(body);
                self.assembler.place(after);
            }
            StatementKind::With { items, body } => self.with(statement, items, body),
        }
    }

    /// Runs `round` for each item, which it finds on the stack. It is given the label that starts the next one.
    fn repeat(&mut self, header: Span, whole: Span, round: impl FnOnce(&mut Self, Label)) {
        let (next, exit) = (self.assembler.label(), self.assembler.label());
        self.assembler.place(next);
        self.emit(Op::Next { exit }, header);
        round(self, next);
        self.emit(Op::Jump(next), whole);
        self.assembler.place_exit(exit);
    }

    /// Each item's `with` encloses those after it.
    fn with(&mut self, statement: &Statement, items: &[WithItem], body: &[Statement]) {
        let Some((item, inner)) = items.split_first() else { return self.block(body) };
        self.apply([&item.manager], Op::Enter, item.span);
        let protection = self.assembler.protect(1);
        self.bind(&item.alias);
        self.with(statement, inner, body);
        self.assembler.clean_up(protection, Op::AbandonWith);
        self.emit(Op::Line(statement.line), statement.opening);
        self.emit(Op::Leave, statement.opening);
    }

    fn assign(&mut self, target: &Target, statement: Span) {
        if target.unpacks {
            self.emit(Op::Unpack(target.names.len()), target.names[0].span.to(statement));
        }
        target.names.iter().for_each(|binding| self.bind(binding));
    }

    fn bind(&mut self, binding: &Binding) {
        self.emit(self.scopes.store(&binding.name), binding.span);
    }

    /// Pushes the operands, and then does `op`.
    fn apply<'e>(&mut self, operands: impl IntoIterator<Item = &'e Expr>, op: Op, span: Span) {
        operands.into_iter().for_each(|operand| self.expression(operand));
        self.emit(op, span);
    }

    fn expression(&mut self, &Expr { ref kind, span }: &Expr) {
        match kind {
            ExprKind::None => self.emit(Op::None, span),
            ExprKind::Bool(truth) => self.emit(Op::Bool(*truth), span),
            ExprKind::Int(number) => self.emit(Op::Int(*number), span),
            ExprKind::Strings(_) => unreachable!("literals become constants while they are parsed"),
            ExprKind::Constant(index) => {
                self.emit(Op::Constant(self.made.sites.len()), span);
                self.made.sites.push(Site { index: *index, code: self.assembler.id, line: self.made.line, span });
            }
            ExprKind::Name(name) => self.emit(self.scopes.load(name), span),
            ExprKind::Tuple(items) => self.apply(items, Op::Tuple(items.len()), span),
            ExprKind::List(items) => self.apply(items, Op::List(items.len()), span),
            ExprKind::ListOf(tuple) => self.apply([&**tuple], Op::ListOf, span),
            ExprKind::Comprehension(comprehension) => self.comprehension(comprehension, span),
            ExprKind::Field { value, conversion, spec } => {
                let format = Op::Format { conversion: *conversion, has_spec: spec.is_some() };
                self.apply([&**value].into_iter().chain(spec.as_deref()), format, span);
            }
            ExprKind::Pieces(pieces) => self.apply(pieces, Op::Pieces(pieces.len()), span),
            ExprKind::Negate(operand) => self.apply([&**operand], Op::Operate(Operator::Negate), span),
            ExprKind::Chain { first, links } => {
                self.expression(first);
                for link in links {
                    let op = match &link.kind {
                        LinkKind::Attribute(name) => Op::Attribute(name.clone()),
                        LinkKind::Call { keywords } => {
                            Op::Call { arguments: link.operands.len(), keywords: keywords.clone() }
                        }
                        LinkKind::Operate(operator) => Op::Operate(*operator),
                    };
                    self.apply(&link.operands, op, link.span);
                }
            }
        }
    }

    /// Where CPython makes a function of a comprehension, it gets a code object and a frame of its own.
    fn comprehension(&mut self, comprehension: &Comprehension, span: Span) {
        self.expression(&comprehension.iterable);
        if self.profile.inlines_comprehensions {
            let protection = self.assembler.protect(1);
            let variable = self.collect(comprehension, span);
            self.assembler.clean_up(protection, Op::AbandonComprehension(variable));
            return self.emit(Op::EndComprehension(variable), span);
        }
        let id = CodeId(self.made.codes.len());
        self.made.codes.push(Code::default());
        let outer = std::mem::replace(&mut self.assembler, Assembler::new(id, true));
        let variable = self.collect(comprehension, span);
        self.emit(Op::EndComprehension(variable), span);
        self.assembler.push(Op::Return, None);
        self.made.codes[id.0] = std::mem::replace(&mut self.assembler, outer).finish();
        self.assembler.push(Op::CallCode(id), None);
    }

    /// The loop of a comprehension whose iterable is on the stack. Returns its variable, if that is local.
    fn collect(&mut self, comprehension: &Comprehension, span: Span) -> Option<Local> {
        let Comprehension { item, variable, condition, header, .. } = comprehension;
        // Python 2's variable is an ordinary one, and outlives the loop.
        let local = (!self.profile.leaks_comprehension_variable).then(|| self.assembler.local());
        local.inspect(|local| self.scopes.open(variable, *local));
        self.emit(Op::Iterate, *header);
        self.emit(Op::BeginComprehension, *header);
        self.repeat(*header, span, |generator, next| {
            generator.emit(generator.scopes.store(variable), *header);
            if let Some((condition, span)) = condition {
                generator.apply([condition], Op::JumpUnless { target: next, is_told: false }, *span);
            }
            generator.apply([item], Op::Collect, span);
        });
        local.inspect(|_| self.scopes.close())
    }
}
