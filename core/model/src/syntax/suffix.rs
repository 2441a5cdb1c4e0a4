//! What may follow an atom: attributes, calls and subscripts.

use super::lexer::Token;
use super::parser::{Parsed, Parser};
use super::tree::{ComprehensionKind, Expr, ExprKind, LinkKind, Name, Operator};
use super::{ParseError, Span};
use crate::Reason;

#[derive(Default)]
pub(super) struct Arguments {
    pub positional: Vec<Expr>,
    /// One with no name is `**value`.
    pub keywords: Vec<Option<Name>>,
    pub values: Vec<Expr>,
}

impl Parser<'_> {
    pub fn suffixed(&mut self) -> Parsed<Expr> {
        // A call's span starts at the name of what is called, so each call in a chain has its own.
        let (mut callee, first, mut links) = (self.peek().span, self.atom()?, Vec::new());
        loop {
            let start = self.peek().span;
            if self.accept(".") {
                callee = self.peek().span;
                let name = self.name()?;
                links.push(self.link(LinkKind::Attribute(name), Vec::new(), callee));
            } else if self.accept("(") {
                let Arguments { mut positional, keywords, values } = self.nested(Self::arguments)?;
                positional.extend(values);
                links.push(self.link(LinkKind::Call { keywords }, positional, callee));
            } else if self.accept("[") {
                let (operator, operands) = match self.nested(Self::subscripts)? {
                    Expr { kind: ExprKind::Slice(bounds), .. } => (Operator::Slice, bounds),
                    index => (Operator::Index, vec![index]),
                };
                links.push(self.link(LinkKind::Operate(operator), operands, start));
            } else {
                return Ok(Expr::chain(first, links));
            }
        }
    }

    /// The opening bracket has been read.
    pub fn arguments(&mut self) -> Parsed<Arguments> {
        let mut arguments = Arguments::default();
        while !self.accept(")") {
            self.argument(&mut arguments)?;
            if !self.sees(")") {
                self.expect(",")?;
            }
        }
        Ok(arguments)
    }

    fn argument(&mut self, arguments: &mut Arguments) -> Parsed {
        let Token { text, span: start, .. } = *self.peek();
        let misplaced = || Err(ParseError::refused(Reason::Unexpected, text, start));
        if self.accept("**") {
            arguments.keywords.push(None);
            arguments.values.push(self.expression()?);
        } else if self.accept("*") {
            arguments.positional.push(self.starred(start, Self::expression)?);
            self.refuse_unpacking_loop()?;
        } else if self.is_identifier(self.peek()) && self.second().is("=") {
            let keyword = Some(self.plain_name()?);
            if arguments.keywords.contains(&keyword) {
                return misplaced();
            }
            self.advance();
            arguments.keywords.push(keyword);
            arguments.values.push(self.expression()?);
        } else if !arguments.keywords.is_empty() {
            return misplaced();
        } else {
            let value = self.named()?;
            let is_generator = self.sees_loop() && arguments.positional.is_empty();
            arguments.positional.push(if is_generator { self.sole_generator(value, start)? } else { value });
        }
        Ok(())
    }

    /// A generator expression that shares the brackets of its call.
    fn sole_generator(&mut self, item: Expr, start: Span) -> Parsed<Expr> {
        let kind = self.comprehension(ComprehensionKind::Generator, vec![item])?;
        let is_alone = self.sees(")") || (self.profile.has_old_grammar && self.sees(",") && self.second().is(")"));
        if is_alone { Ok(self.ended(kind, start)) } else { Err(self.unexpected()) }
    }

    /// The opening bracket has been read.
    fn subscripts(&mut self) -> Parsed<Expr> {
        let (start, mut index) = (self.peek().span, self.subscript()?);
        if self.sees(",") || matches!(index.kind, ExprKind::Starred(_)) {
            let mut items = vec![index];
            while self.accept(",") && !self.sees("]") {
                items.push(self.subscript()?);
            }
            index = self.ended(ExprKind::Tuple(items), start);
        }
        self.expect("]").map(|()| index)
    }

    fn subscript(&mut self) -> Parsed<Expr> {
        let start = self.peek().span;
        if self.accept_old("...") {
            return Ok(self.ended(ExprKind::Ellipsis, start));
        } else if self.profile.grammar.unpacks_in_subscripts && self.accept("*") {
            return self.starred(start, Self::expression);
        } else if self.profile.grammar.assigns_in_subscripts && self.second().is(":=") {
            return self.named();
        }
        let first = if self.sees(":") { self.omitted() } else { self.expression()? };
        let Some(stop) = self.after(":", Self::bound)? else { return Ok(first) };
        let step = self.after(":", Self::bound)?.unwrap_or_else(|| self.omitted());
        Ok(self.ended(ExprKind::Slice(vec![first, stop, step]), start))
    }

    fn bound(&mut self) -> Parsed<Expr> {
        if self.sees_expression() { self.expression() } else { Ok(self.omitted()) }
    }

    /// A slice's bound that is left out.
    fn omitted(&self) -> Expr {
        self.ended(ExprKind::None, self.peek().span)
    }
}
