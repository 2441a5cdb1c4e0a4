//! Statements that have no block.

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
            _ if self.accept("raise") => self.doubtful(Self::raise)?,
            _ if self.accept("assert") => self.assertion()?,
            _ if self.accept("del") => StatementKind::Delete(match self.targets(Use::Delete, &[";"])? {
                Target::Several { targets, .. } => targets,
                target => vec![target],
            }),
            _ if self.accept("global") => StatementKind::Global(self.declared()?),
            _ if self.accept("nonlocal") => StatementKind::Nonlocal(self.declared()?),
            _ if self.accept("import") => self.doubtful(Self::imports)?,
            _ if self.accept("from") => self.doubtful(Self::import_from)?,
            _ if self.accept("print") => self.print()?,
            _ if self.sees("exec") => return Err(self.not_modelled("exec")),
            _ => self.assignment_or_expression()?,
        })
    }

    fn assertion(&mut self) -> Parsed<StatementKind> {
        let (condition, message) = (self.expression()?, self.after(",", Self::expression)?);
        self.doubtful(Self::check_ended).map(|()| StatementKind::Assert { condition, message })
    }

    /// Fails unless the statement ends here.
    pub fn check_ended(&mut self) -> Parsed {
        if self.at_end() || self.sees(";") { Ok(()) } else { Err(self.unexpected()) }
    }

    fn declared(&mut self) -> Parsed<Vec<Name>> {
        self.separated(",", Self::name)
    }

    /// Stops at a name that starts a statement of its own, in this release.
    fn check_soft_keyword(&self) -> Parsed {
        let (grammar, second) = (&self.profile.grammar, self.second());
        match self.peek().text {
            "type"
                if grammar.has_type_parameters
                    && self.is_identifier(second)
                    && ["=", "["].iter().any(|mark| self.ahead()[2].is(mark)) =>
            {
                Err(self.not_modelled("type … = …"))
            }
            "lazy" if grammar.has_lazy_imports && (second.is("import") || second.is("from")) => {
                Err(self.not_modelled("lazy"))
            }
            _ => Ok(()),
        }
    }

    fn raise(&mut self) -> Parsed<StatementKind> {
        if !self.sees_expression() {
            return self.check_ended().map(|()| StatementKind::Raise { exception: None, cause: None });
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
        let (first, mut value, mut targets) = (self.at, self.value()?, Vec::new());
        let (sign, is_bare_yield) = (self.at, self.tokens[first].is("yield"));
        if is_bare_yield {
            self.doubtful(Self::check_ended)?;
        } else if let Some(operator) = self.augmentation() {
            let right = self.doubtful(Self::value)?;
            return Ok(StatementKind::Augment { target: self.target(value, Use::Augment)?, operator, value: right });
        } else if self.accept_new(":") {
            return self.doubtful(|parser| parser.annotated(value));
        }
        while self.sees("=") {
            let target = self.target(value, Use::Assign);
            if target.is_err() {
                self.check_assignment(self.last_item(first, sign))?;
            }
            targets.push(target?);
            self.advance();
            let is_yield = self.sees("yield");
            value = if targets.len() > 1 { self.doubtful(Self::value) } else { self.value() }?;
            if is_yield && self.check_ended().is_err() {
                return Err(self.unreadable());
            }
        }
        Ok(if targets.is_empty() { StatementKind::Expression(value) } else { StatementKind::Assign { targets, value } })
    }

    /// Where the last item of the tokens from `start` to `end` begins.
    fn last_item(&self, start: usize, end: usize) -> usize {
        let mut depth = 0;
        let comma = self.tokens[start..end].iter().rposition(|token| {
            depth += token.bracket_step();
            depth == 0 && token.is(",")
        });
        start + comma.map_or(0, |comma| comma + 1)
    }

    /// The colon has been read.
    fn annotated(&mut self, written: Expr) -> Parsed<StatementKind> {
        if written.is_starred() || self.tokens[self.at - 2].is(",") {
            return Err(self.unreadable());
        }
        let (start, annotation) = (self.peek().span, self.annotation()?);
        // What is left still makes its target a local variable.
        let annotation = annotation.unwrap_or_else(|| self.ended(ExprKind::None, start));
        let target = self.target(written, Use::Annotate)?;
        Ok(StatementKind::Annotate { target, annotation, value: self.after("=", Self::value)? })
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
