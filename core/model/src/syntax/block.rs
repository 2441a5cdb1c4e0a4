//! Indentation, and the statements that steer what runs.

use super::error::Flaw;
use super::lexer::{Kind, Line};
use super::parser::{Parsed, Parser};
use super::target::Use;
use super::tree::{Branch, Except, Expr, ExprKind, Statement, StatementKind, WithItem};
use super::{Mistake, ParseError, Span};

const TAB_STOP: usize = 8;

impl Line<'_> {
    /// How far it is indented, with a tab stop at every `tab` columns.
    fn width(&self, tab: usize) -> usize {
        self.indent.bytes().fold(0, |column, byte| match byte {
            b'\t' => (column / tab + 1) * tab,
            b' ' => column + 1,
            _ => 0,
        })
    }

    pub fn column(&self) -> usize {
        self.width(TAB_STOP)
    }

    /// From its first token to its last.
    pub fn span(&self) -> Span {
        self.tokens[0].span.to(self.tokens[self.tokens.len().saturating_sub(2)].span)
    }

    pub fn starts_with(&self, words: &[&str]) -> bool {
        words.iter().any(|word| self.tokens[0].is(word))
    }

    /// What is wrong with its last token, if anything.
    pub fn bad_token(&self) -> Option<&ParseError> {
        if let Kind::Bad(error) = &self.tokens.last()?.kind { Some(error) } else { None }
    }

    pub fn ends_with_colon(&self) -> bool {
        matches!(&self.tokens[..], [.., colon, end] if colon.is(":") && matches!(end.kind, Kind::End))
    }
}

impl<'a> Parser<'a> {
    /// All the lines. Those at the top have no indent, or the `margin` by which a paste is indented as a whole.
    pub fn module(&mut self, margin: usize) -> Parsed<Vec<Statement>> {
        let mut statements = Vec::new();
        while let Some(line) = self.next_line() {
            if line.column() != 0 && line.column() != margin {
                return Err(self.stray_indent());
            }
            self.begin_line();
            statements.extend(self.statement()?);
        }
        Ok(statements)
    }

    /// For a next line whose indent is that of no open block.
    fn stray_indent(&mut self) -> ParseError {
        let before = if self.begun == 0 { 0 } else { self.line().column() };
        self.begin_line();
        if let Kind::Bad(refused @ ParseError::Refused(_)) = &self.peek().kind {
            return refused.clone();
        }
        let is_deeper = self.line().column() > before;
        match is_deeper && self.begun > 1 && self.has_mixed_tabs(&self.lines[self.begun - 2]) {
            true => Mistake::MixedTabs,
            false if is_deeper => Mistake::UnexpectedIndent,
            false => Mistake::UnmatchedDedent,
        }
        .at(self.peek().span)
        .into()
    }

    /// Whether how this line's indent compares with that of `other` depends on what a tab is worth.
    fn has_mixed_tabs(&self, other: &Line) -> bool {
        let order = |tab| self.line().width(tab).cmp(&other.width(tab));
        !self.profile.has_old_grammar && order(1) != order(TAB_STOP)
    }

    fn begin_beside(&mut self, other: &Line) -> Parsed {
        self.begin_line();
        if self.has_mixed_tabs(other) { Err(Mistake::MixedTabs.at(self.peek().span).into()) } else { Ok(()) }
    }

    /// For a mistake that CPython sees only once it has the next line's first token, which may be bad itself.
    fn at_next_line(&self, flaw: Flaw) -> ParseError {
        let is_sound = |next: &Line| {
            let is_aligned = next.column() == 0 || self.indents.contains(&next.indent);
            is_aligned && !matches!(next.tokens[0].kind, Kind::Bad(_))
        };
        if self.next_line().is_none_or(is_sound) { flaw.into() } else { ParseError::Refused(flaw.refusal("")) }
    }

    /// Begins the next line if it is indented as `header` is, and starts with one of `words`.
    pub fn continues(&mut self, header: &Line, words: &[&str]) -> Parsed<bool> {
        let found = self.next_line().is_some_and(|line| line.column() == header.column() && line.starts_with(words));
        if found { self.begin_beside(header).map(|()| true) } else { Ok(false) }
    }

    /// A header's colon and its block. Gives the header's span too.
    pub fn block(&mut self) -> Parsed<(Span, Vec<Statement>)> {
        let is_lone_word = self.at == 1 && !self.tokens[0].is("except");
        self.report_if(self.at_end() || (is_lone_word && !self.sees(":")), Mistake::MissingColon)?;
        self.expect(":")?;
        let (header, span) = (self.line(), self.since(self.tokens[0].span));
        if !self.at_end() {
            return Ok((span, self.simple_statements(span)?));
        }
        let Some(first) = self.next_line().filter(|line| line.column() > header.column()) else {
            let subject = match self.tokens[0].text {
                "def" => "function definition".to_owned(),
                "class" => "class definition".to_owned(),
                word => format!("'{word}' statement"),
            };
            return Err(
                self.at_next_line(Mistake::MissingBlock.about(&subject, span).naming_line(header.number as usize))
            );
        };
        self.begin_beside(header)?;
        self.indents.push(first.indent);
        self.check_nesting(self.indents.len())?;
        let mut statements = self.statement()?;
        while let Some(line) = self.next_line().filter(|line| line.column() > header.column()) {
            if line.column() != first.column() {
                return Err(self.stray_indent());
            }
            self.begin_beside(first)?;
            statements.extend(self.statement()?);
        }
        self.indents.pop();
        Ok((span, statements))
    }

    /// The statements that start on the line just begun.
    fn statement(&mut self) -> Parsed<Vec<Statement>> {
        let decorators = self.decorators()?;
        let line = self.line();
        let (span, kind) = match () {
            _ if self.accept("if") => self.if_statement(line)?,
            _ if self.accept("while") => {
                let (condition, (span, body)) = (self.named()?, self.block()?);
                (span, StatementKind::While { condition, body, otherwise: self.clause_block(line, "else")? })
            }
            _ if self.accept("for") => self.for_statement(line)?,
            _ if self.accept("try") => self.try_statement(line)?,
            _ if self.accept("with") => self.with_statement()?,
            _ if self.accept("def") => self.def(decorators)?,
            _ if self.accept("class") => self.class(decorators)?,
            _ if self.sees_async() => return Err(self.not_modelled("async")),
            _ if self.sees("match") && self.profile.grammar.has_match && line.ends_with_colon() => {
                return Err(self.not_modelled("match"));
            }
            _ => return self.simple_statements(line.span()),
        };
        Ok(vec![Statement { kind, line: line.number, starts_line: true, opening: line.span(), span }])
    }

    fn sees_async(&self) -> bool {
        let is_header = ["def", "for", "with"].iter().any(|word| self.second().is(word));
        self.sees("async") && is_header && !self.profile.has_old_grammar
    }

    /// The block of `else` or `finally`, which is empty if there is none.
    fn clause_block(&mut self, header: &Line, word: &str) -> Parsed<Vec<Statement>> {
        if self.continues(header, &[word])? && self.accept(word) { Ok(self.block()?.1) } else { Ok(Vec::new()) }
    }

    fn if_statement(&mut self, header: &Line) -> Parsed<(Span, StatementKind)> {
        let mut branches = Vec::new();
        while branches.is_empty() || (self.continues(header, &["elif"])? && self.accept("elif")) {
            let (line, condition, (span, body)) = (self.line().number, self.named()?, self.block()?);
            branches.push(Branch { condition, body, line, span });
        }
        let otherwise = self.clause_block(header, "else")?;
        if self.continues(header, &["elif"])? {
            self.report_if(true, Mistake::ElifAfterElse)?;
            return Err(self.unexpected());
        }
        Ok((branches[0].span, StatementKind::If { branches, otherwise }))
    }

    fn for_statement(&mut self, header: &Line) -> Parsed<(Span, StatementKind)> {
        let target = self.targets(Use::Assign, &["in"])?;
        self.expect("in")?;
        let (iterable, (span, body)) = (self.expressions()?, self.block()?);
        Ok((span, StatementKind::For { target, iterable, body, otherwise: self.clause_block(header, "else")? }))
    }

    fn try_statement(&mut self, header: &Line) -> Parsed<(Span, StatementKind)> {
        let ((span, body), mut handlers) = (self.block()?, Vec::new());
        while self.continues(header, &["except"])? {
            handlers.push(self.handler()?);
        }
        let otherwise = if handlers.is_empty() { Vec::new() } else { self.clause_block(header, "else")? };
        let finally = self.clause_block(header, "finally")?;
        if handlers.is_empty() && finally.is_empty() {
            let next =
                self.next_line().filter(|next| self.profile.terse_syntax_errors && next.column() == header.column());
            let flaw = next.map_or(Mistake::MissingHandler.at(span), |next| Mistake::Invalid.at(next.tokens[0].span));
            return Err(self.at_next_line(flaw));
        }
        Ok((span, StatementKind::Try { body, handlers, otherwise, finally }))
    }

    fn handler(&mut self) -> Parsed<Except> {
        self.advance();
        if self.sees("*") && self.profile.grammar.has_exception_groups {
            return Err(self.not_modelled("except*"));
        }
        let (start, line) = (self.peek().span, self.line().number);
        let (mut class, mut alias) = (self.sees_expression().then(|| self.expression()).transpose()?, None);
        if class.is_some() && (self.accept("as") || self.accept_old(",")) {
            let is_target = |mark: &&str| self.sees(mark) || self.second().is(mark);
            if self.profile.has_old_grammar
                && (!self.is_identifier(self.peek()) || [".", "[", "("].iter().any(is_target))
            {
                return Err(self.not_modelled("except …, (…)"));
            }
            alias = Some(self.doubtful(Self::binding)?);
            if !self.sees(":") && !self.at_end() {
                return Err(self.unreadable());
            }
        } else if let Some(first) = class.take_if(|_| self.sees(",") && !self.profile.terse_syntax_errors) {
            let classes = self.doubtful(|parser| parser.more(first, ":", Self::expression))?;
            let is_allowed = self.profile.grammar.lists_exceptions_bare;
            if !self.sees(":") || (classes.len() == 1 && !is_allowed) {
                return Err(self.unreadable());
            } else if !is_allowed {
                self.report(Mistake::BareClasses.at(self.since(start)))?;
                return Err(self.unexpected());
            }
            class = Some(self.ended(ExprKind::Tuple(classes), start));
        }
        let (span, body) = self.block()?;
        Ok(Except { class, alias, body, line, span })
    }

    fn with_statement(&mut self) -> Parsed<(Span, StatementKind)> {
        let items = match self.sees_bracketed_items() && self.accept_new("(") {
            true => self.nested(|parser| {
                let first = parser.with_item()?;
                let items = parser.more(first, ")", Self::with_item)?;
                parser.expect(")").map(|()| items)
            })?,
            false => self.separated(",", Self::with_item)?,
        };
        self.check_nesting(self.indents.len() + items.len())?;
        let (span, body) = self.block()?;
        Ok((span, StatementKind::With { items, body }))
    }

    /// Whether brackets enclose all the items of a `with`, and are not part of its first expression.
    fn sees_bracketed_items(&self) -> bool {
        let mut depth = 0;
        for (index, pair) in self.ahead().windows(2).enumerate() {
            depth += pair[0].bracket_step();
            let starts_item = index == 0 || pair[0].is(",");
            if depth == 0 {
                return index > 1 && pair[1].is(":");
            } else if depth == 1
                && (["for", "yield", ":="].iter().any(|word| pair[1].is(word)) || (starts_item && pair[1].is("*")))
            {
                return false;
            }
        }
        false
    }

    fn with_item(&mut self) -> Parsed<WithItem> {
        let (manager, span) = (self.expression()?, self.since(self.tokens[0].span));
        let alias = self.after("as", |parser| parser.doubtful(Self::arithmetic))?;
        if alias.is_some() && !self.profile.has_old_grammar && ![",", ")", ":"].iter().any(|end| self.sees(end)) {
            let is_name = matches!(alias, Some(Expr { kind: ExprKind::Name(_), .. }));
            if !is_name || !self.at_end() {
                return Err(self.unreadable());
            }
        }
        Ok(WithItem { manager, span, alias: alias.map(|alias| self.target(alias, Use::Assign)).transpose()? })
    }
}
