//! What may follow an atom: attributes, calls and subscripts.

use super::parser::{Parsed, Parser};
use super::tree::{ComprehensionKind, Expr, ExprKind, LinkKind, Name, Operator};
use super::{Mistake, Span};

/// Python 2 takes no more than this in one call.
const MOST_ARGUMENTS: usize = 255;

#[derive(Default)]
pub(super) struct Arguments {
    pub positional: Vec<Expr>,
    /// One with no name is `**value`.
    pub keywords: Vec<Option<Name>>,
    pub values: Vec<Expr>,
    has_star: bool,
    has_stars: bool,
    /// A generator expression with no brackets of its own.
    pub generator: Option<Span>,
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
                let Arguments { mut positional, keywords, values, .. } = self.nested(Self::arguments)?;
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
        while !self.sees(")") {
            self.argument(&mut arguments)?;
            let is_last = self.profile.has_old_grammar && arguments.has_stars;
            if is_last || !self.accept(",") {
                break;
            } else if self.profile.has_old_grammar && arguments.has_star && self.sees(")") {
                return Err(self.unexpected());
            }
        }
        let count = arguments.positional.len() + arguments.values.len();
        let count = count
            - if self.profile.has_old_grammar {
                usize::from(arguments.has_star) + usize::from(arguments.has_stars)
            } else {
                0
            };
        self.report_if(count > MOST_ARGUMENTS, Mistake::TooManyArguments)?;
        if let Some(span) = arguments.generator {
            self.doubtful(|parser| if parser.sees(")") { Ok(()) } else { Err(parser.unexpected()) })?;
            if count > 1 || (self.tokens[self.at - 1].is(",") && !self.profile.has_old_grammar) {
                self.report(Mistake::BareGenerator.at(span))?;
            }
        }
        self.expect(")").map(|()| arguments)
    }

    fn argument(&mut self, arguments: &mut Arguments) -> Parsed {
        let start = self.peek().span;
        if arguments.generator.is_some() && !self.profile.has_old_grammar {
            // Whatever comes next, the generator is not alone.
            self.probe(self.at, Self::expression)?;
            self.report_if(arguments.keywords.is_empty(), Mistake::BareGenerator)?;
        }
        if self.accept("**") {
            arguments.keywords.push(None);
            arguments.values.push(self.doubtful(Self::expression)?);
            arguments.has_stars = true;
        } else if !(self.profile.has_old_grammar && arguments.has_star) && self.accept("*") {
            arguments.positional.push(self.doubtful(|parser| parser.starred(start, Self::expression))?);
            arguments.has_star = true;
            self.refuse_unpacking_loop()?;
            if arguments.has_stars {
                self.doubtful(
                    |parser| if parser.sees(")") || parser.sees(",") { Ok(()) } else { Err(parser.unexpected()) },
                )?;
                self.report(Mistake::StarAfterStars.at(start))?;
            }
        } else if self.is_identifier(self.peek()) && self.second().is("=") {
            self.keyword_argument(arguments)?;
        } else if arguments.keywords.is_empty() {
            self.positional_argument(arguments)?;
        } else {
            self.doubtful(|parser| parser.positional_argument(arguments))?;
        }
        if self.sees("=") && !self.profile.has_old_grammar { Err(self.unreadable()) } else { Ok(()) }
    }

    fn keyword_argument(&mut self, arguments: &mut Arguments) -> Parsed {
        self.report_if(self.sees("None"), Mistake::AssignsNone)?;
        let (span, keyword) = (self.peek().span, self.plain_name()?);
        if arguments.keywords.iter().flatten().any(|earlier| *earlier == keyword) {
            self.report(Mistake::RepeatedKeyword.about(&keyword, span))?;
            self.report(Mistake::OldRepeatedKeyword.at(span))?;
        }
        self.advance();
        arguments.keywords.push(Some(keyword));
        arguments.values.push(if self.sees_expression() {
            self.expression()
        } else {
            self.doubtful(Self::expression)
        }?);
        Ok(())
    }

    fn positional_argument(&mut self, arguments: &mut Arguments) -> Parsed {
        let (start, is_old) = (self.peek().span, self.profile.has_old_grammar);
        let mut value = if self.sees_assignment() { self.named()? } else { self.expression()? };
        if self.sees("=") {
            if matches!(
                value.kind,
                ExprKind::None | ExprKind::Bool(_) | ExprKind::Lambda(_) | ExprKind::Named(..) | ExprKind::Name(_)
            ) {
                return Err(self.unreadable());
            }
            self.report(Mistake::KeywordExpression.at(self.since(start)))?;
            self.advance();
            return self.expression().map(drop);
        } else if self.sees_loop() {
            let kind = self.comprehension(ComprehensionKind::Generator, vec![value])?;
            value = self.ended(kind, start);
            arguments.generator = Some(value.span);
        } else if !arguments.keywords.is_empty() {
            if !is_old && !self.sees(")") {
                // CPython reads the other arguments first.
                self.probe(self.at, |parser| parser.expect(",").and_then(|()| parser.arguments()))?;
            }
            let mistake =
                if arguments.has_stars { Mistake::PositionalAfterStars } else { Mistake::PositionalAfterKeyword };
            self.report(mistake.at(self.since(start)))?;
        } else {
            self.report_if(arguments.has_star, Mistake::PositionalAfterStar)?;
        }
        arguments.positional.push(value);
        Ok(())
    }

    /// The opening bracket has been read.
    fn subscripts(&mut self) -> Parsed<Expr> {
        let (start, mut index) = (self.peek().span, self.subscript()?);
        if self.sees(",") || index.is_starred() {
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
        } else if self.profile.grammar.assigns_in_subscripts && self.sees_assignment() {
            return self.named();
        }
        let (at, first) = (self.at, if self.sees(":") { self.omitted() } else { self.expression()? });
        if self.sees("=") {
            self.check_assignment(at)?;
        }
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
