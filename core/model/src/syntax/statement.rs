//! Statements that have no block.

use super::lexer::Kind;
use super::parser::{Parsed, Parser};
use super::target::Use;
use super::tree::{Expr, ExprKind, LinkKind, Name, Operator, Statement, StatementKind, Target};
use super::{ParseError, Span};
use crate::Reason;

impl Parser<'_> {
    /// Statements with `;` between them, to the end of the line.
    pub fn simple_statements(&mut self, mut opening: Span) -> Parsed<Vec<Statement>> {
        let (line, mut statements) = (self.line().number, Vec::new());
        loop {
            let (starts_line, start) = (self.at == 0, self.peek().span);
            let kind = self.simple_statement()?;
            statements.push(Statement { kind, line, starts_line, opening, span: self.since(start) });
            let has_more = self.accept(";");
            if self.at_end() {
                return Ok(statements);
            } else if !has_more {
                return Err(self.unexpected());
            }
            opening = self.since(self.peek().span);
        }
    }

    fn simple_statement(&mut self) -> Parsed<StatementKind> {
        if self.is_identifier(self.peek()) {
            return self.check_soft_keyword().and_then(|()| self.assignment_or_expression());
        }
        Ok(match () {
            _ if self.accept("pass") => StatementKind::Pass,
            _ if self.accept("break") => StatementKind::Break,
            _ if self.accept("continue") => StatementKind::Continue,
            _ if self.accept("return") => StatementKind::Return(self.optional_expressions()?),
            _ if self.accept("raise") => self.raise()?,
            _ if self.accept("assert") => {
                StatementKind::Assert { condition: self.expression()?, message: self.after(",", Self::expression)? }
            }
            _ if self.accept("del") => StatementKind::Delete(match self.targets(Use::Delete)? {
                Target::Several { targets, .. } => targets,
                target => vec![target],
            }),
            _ if self.accept("global") => StatementKind::Global(self.declared()?),
            _ if self.accept("nonlocal") => StatementKind::Nonlocal(self.declared()?),
            _ if self.accept("import") => StatementKind::Import(self.separated(",", Self::import)?),
            _ if self.accept("from") => self.import_from()?,
            _ if self.accept("print") => self.print()?,
            _ if self.sees("exec") => return Err(self.not_modelled("exec")),
            _ => self.assignment_or_expression()?,
        })
    }

    fn declared(&mut self) -> Parsed<Vec<Name>> {
        self.separated(",", Self::name)
    }

    /// Stops at a name that starts a statement of its own, in this release or in Python 2.
    fn check_soft_keyword(&mut self) -> Parsed {
        let (grammar, second) = (&self.profile.grammar, self.second());
        match self.peek().text {
            "type" if grammar.has_type_parameters && self.is_identifier(second) => Err(self.not_modelled("type … = …")),
            "lazy" if grammar.has_lazy_imports && (second.is("import") || second.is("from")) => {
                Err(self.not_modelled("lazy"))
            }
            "print" if self.profile.has_old_grammar => Ok(()),
            "print" if self.is_operand(second) || matches!(second.kind, Kind::Bad(_)) => Err(self.print_statement()),
            _ => Ok(()),
        }
    }

    fn raise(&mut self) -> Parsed<StatementKind> {
        if !self.sees_expression() {
            return Ok(StatementKind::Raise { exception: None, cause: None });
        }
        let (start, mut exception) = (self.peek().span, self.expression()?);
        if self.accept_old(",") {
            let message = self.expression()?;
            // A tuple, `None` or an instance would not be the class's one argument.
            if !is_surely_text(&message) || self.sees(",") {
                return Err(ParseError::refused(Reason::NotModelled, "raise …, …", self.since(start)));
            }
            let call = self.link(LinkKind::Call { keywords: Vec::new() }, vec![message], start);
            exception = Expr::chain(exception, vec![call]);
        }
        let cause = self.accept_new("from").then(|| self.expression()).transpose()?;
        Ok(StatementKind::Raise { exception: Some(exception), cause })
    }

    fn print(&mut self) -> Parsed<StatementKind> {
        let (file, mut items, mut ends_line) = (self.after(">>", Self::expression)?, Vec::new(), true);
        let mut has_more = if file.is_some() { self.accept(",") } else { self.sees_expression() };
        while has_more {
            let start = self.peek().span;
            items.push((self.expression()?, self.since(start)));
            ends_line = !self.accept(",");
            has_more = !ends_line && self.sees_expression();
        }
        Ok(StatementKind::Print { file, items, ends_line })
    }

    fn assignment_or_expression(&mut self) -> Parsed<StatementKind> {
        let (mut value, mut targets) = (self.value()?, Vec::new());
        if let Some(operator) = self.augmentation() {
            let target = self.target(value, Use::Augment)?;
            return Ok(StatementKind::Augment { target, operator, value: self.value()? });
        } else if self.accept_new(":") {
            let (start, annotation) = (self.peek().span, self.annotation()?);
            // What is left still makes its target a local variable.
            let annotation = annotation.unwrap_or_else(|| self.ended(ExprKind::None, start));
            let target = self.target(value, Use::Annotate)?;
            return Ok(StatementKind::Annotate { target, annotation, value: self.after("=", Self::value)? });
        }
        while self.accept("=") {
            targets.push(self.target(value, Use::Assign)?);
            value = self.value()?;
        }
        Ok(if targets.is_empty() { StatementKind::Expression(value) } else { StatementKind::Assign { targets, value } })
    }
}

fn is_surely_text(expr: &Expr) -> bool {
    let keeps_text = |kind: &LinkKind| match kind {
        LinkKind::Attribute(name) => matches!(&**name, "format" | "join"),
        LinkKind::Call { .. } => true,
        LinkKind::Operate(operator) => matches!(operator, Operator::Add | Operator::Remainder),
    };
    match &expr.kind {
        ExprKind::Chain { first, links } => is_surely_text(first) && links.iter().all(|link| keeps_text(&link.kind)),
        kind => matches!(kind, ExprKind::Strings(_)),
    }
}
