//! Functions, lambdas and classes.

use super::expression::Rule;
use super::lexer::Token;
use super::parser::{Parsed, Parser};
use super::suffix::Arguments;
use super::target::Use;
use super::tree::ParameterKind::{self, *};
use super::tree::{Binding, Expr, ExprKind, Function, Name, Parameter, Statement, StatementKind};
use super::{Mistake, ParseError, Span};
use crate::Reason;

#[derive(Default)]
struct Signature {
    parameters: Vec<Parameter>,
    /// What unpacks each of Python 2's parameters in brackets, before the body runs.
    unpackings: Vec<Statement>,
}

impl<'a> Parser<'a> {
    /// If there are any, the line of what they decorate is begun.
    pub fn decorators(&mut self) -> Parsed<Vec<Expr>> {
        let (first, mut decorators) = (self.line(), Vec::new());
        while let Some(decorator) = self.after("@", Self::decorator)? {
            decorators.push(decorator);
            if !self.at_end() {
                return Err(self.unexpected());
            } else if !self.continues(first, &["@", "def", "class", "async"])? {
                return Err(ParseError::refused(Reason::Unfinished, "", self.line().span()));
            }
        }
        Ok(decorators)
    }

    fn decorator(&mut self) -> Parsed<Expr> {
        if self.profile.has_old_grammar {
            // Python 2 takes only a dotted name, and perhaps one call.
            let start = self.at;
            self.separated(".", Self::plain_name)?;
            self.after("(", |parser| parser.nested(Self::arguments))?;
            self.check_ended()?;
            self.at = start;
        }
        self.named()
    }

    /// The name as it is written, and what is bound to it.
    fn defined_name(&mut self) -> Parsed<(Name, Binding)> {
        self.check_bindable()?;
        let (span, written) = (self.peek().span, self.plain_name()?);
        if self.sees("[") && self.profile.grammar.has_type_parameters {
            return Err(self.not_modelled(&format!("{written}[T]")));
        }
        Ok((written.clone(), Binding { name: self.mangled(written), span }))
    }

    pub fn def(&mut self, decorators: Vec<Expr>) -> Parsed<(Span, StatementKind)> {
        let (written, name) = self.defined_name()?;
        self.report_if(!self.sees("("), Mistake::MissingBracket)?;
        self.expect("(")?;
        let Signature { parameters, unpackings } = self.nested(|parser| parser.signature(")"))?;
        let returns = if self.accept_new("->") { self.uncertain(Self::annotation)? } else { None };
        self.report_if(!self.sees(":"), Mistake::MissingColon)?;
        let (span, mut body) = self.block()?;
        let start = usize::from(body[0].is_string());
        body.splice(start..start, unpackings);
        let function = Box::new(Function { name: written, parameters, returns, body });
        Ok((span, StatementKind::Def { decorators, name, function }))
    }

    pub fn lambda(&mut self, result: Rule<'a>) -> Parsed<Expr> {
        let (keyword, Signature { parameters, unpackings: mut body }) = (self.advance().span, self.signature(":")?);
        let (start, value) = (self.peek().span, result(self)?);
        body.push(self.implied(StatementKind::Return(Some(value)), start));
        let function = Function { name: "<lambda>".into(), parameters, returns: None, body };
        Ok(self.ended(ExprKind::Lambda(Box::new(function)), keyword))
    }

    /// A statement that stands for what has been read since `start`.
    fn implied(&self, kind: StatementKind, start: Span) -> Statement {
        let span = self.since(start);
        Statement { kind, line: self.line().number, starts_line: false, opening: span, span }
    }

    /// Reads one, and gives it unless it is never evaluated.
    pub fn annotation(&mut self) -> Parsed<Option<Expr>> {
        let (start, annotation) = (self.at, self.expression()?);
        match self.tokens[start..self.at].iter().find(|token| token.is("yield") || token.is(":=")) {
            Some(token) => Err(ParseError::refused(Reason::NotModelled, &format!("…: ({})", token.text), token.span)),
            None => Ok((!self.futures.annotations).then_some(annotation)),
        }
    }

    /// The parameters and `closing`, which is a colon for a lambda.
    fn signature(&mut self, closing: &str) -> Parsed<Signature> {
        let (mut signature, mut kind) = (Signature::default(), Ordinary);
        while !self.sees(closing) {
            let parameters = &mut signature.parameters;
            let may_end_positional = kind == Ordinary && parameters.first().is_some_and(|first| first.kind == Ordinary);
            if may_end_positional && self.accept_new("/") {
                parameters.iter_mut().for_each(|parameter| parameter.kind = PositionalOnly);
            } else if kind == Ordinary && self.accept("*") {
                kind = KeywordOnly;
                let is_bare =
                    self.sees(closing) || (self.sees(",") && (self.second().is(closing) || self.second().is("**")));
                self.report_if(is_bare, Mistake::BareStar)?;
                if self.profile.has_old_grammar || !self.sees(",") || !self.is_identifier(self.second()) {
                    self.parameter(Rest, closing, &mut signature)?;
                }
            } else if kind != RestKeywords && self.accept("**") {
                kind = RestKeywords;
                self.parameter(kind, closing, &mut signature)?;
            } else if kind == Ordinary || (kind == KeywordOnly && !self.profile.has_old_grammar) {
                self.parameter(kind, closing, &mut signature)?;
            } else {
                return self.doubtful(|parser| Err(parser.unexpected()));
            }
            if !self.accept(",") {
                break;
            } else if self.profile.has_old_grammar && kind != Ordinary && self.sees(closing) {
                return Err(self.unexpected());
            }
        }
        if self.sees("=") { self.doubtful(|parser| parser.expect(closing)) } else { self.expect(closing) }
            .map(|()| signature)
    }

    fn parameter(&mut self, kind: ParameterKind, closing: &str, signature: &mut Signature) -> Parsed {
        let name = match kind == Ordinary && self.profile.has_old_grammar && self.sees("(") {
            true => self.bracketed_parameter(signature)?,
            false if self.sees("(") || self.sees("/") => self.doubtful(Self::binding)?,
            false => self.binding()?,
        };
        let is_annotated = closing == ")" && self.accept_new(":");
        if is_annotated && kind == Rest && self.sees("*") && self.profile.grammar.unpacks_in_subscripts {
            return Err(self.not_modelled("*…: *…"));
        }
        let annotation = if is_annotated { self.annotation()? } else { None };
        let default = if matches!(kind, Rest | RestKeywords) { None } else { self.after("=", Self::expression)? };
        let follows_default = signature.parameters.last().is_some_and(|last| last.default.is_some());
        if kind == Ordinary && follows_default && default.is_none() {
            self.doubtful(
                |parser| if parser.sees(",") || parser.sees(closing) { Ok(()) } else { Err(parser.unexpected()) },
            )?;
            if signature.parameters.iter().any(|earlier| earlier.kind == PositionalOnly) {
                return Err(ParseError::refused(Reason::Unexpected, &name.name, name.span));
            }
            self.report(Mistake::MissingDefault.at(name.span))?;
        }
        signature.parameters.push(Parameter { name, kind, annotation, default });
        Ok(())
    }

    /// Python 2's `lambda (key, value): …` has one parameter, which is named after its position.
    fn bracketed_parameter(&mut self, signature: &mut Signature) -> Parsed<Binding> {
        let (first, start, written) = (self.at, self.peek().span, self.atom()?);
        let is_pattern = |pair: &[Token]| {
            self.is_identifier(&pair[1])
                || pair[1].is(",")
                || (pair[1].is("(") && !self.is_identifier(&pair[0]))
                || (pair[1].is(")") && !pair[0].is("("))
        };
        if !self.tokens[first..self.at].windows(2).all(is_pattern) {
            return Err(self.unexpected());
        }
        if let ExprKind::Name(name) = written.kind {
            return Ok(Binding { name, span: written.span });
        }
        let name: Name = format!(".{}", signature.parameters.len()).into();
        let (targets, value) =
            (vec![self.target(written, Use::Assign)?], self.ended(ExprKind::Name(name.clone()), start));
        signature.unpackings.push(self.implied(StatementKind::Assign { targets, value }, start));
        Ok(Binding { name, span: self.since(start) })
    }

    fn bases(&mut self) -> Parsed<Arguments> {
        let mut arguments = Arguments::default();
        if !self.profile.has_old_grammar {
            arguments = self.arguments()?;
            return arguments
                .generator
                .map_or(Ok(arguments), |span| Err(ParseError::refused(Reason::Unexpected, "for", span)));
        } else if !self.sees(")") {
            arguments.positional = self.expression().and_then(|first| self.more(first, ")", Self::expression))?;
        }
        self.expect(")").map(|()| arguments)
    }

    pub fn class(&mut self, decorators: Vec<Expr>) -> Parsed<(Span, StatementKind)> {
        let ((written, name), start) = (self.defined_name()?, self.peek().span);
        let arguments = self.after("(", |parser| parser.nested(Self::bases))?.unwrap_or_default();
        let refused = |subject: &str, span| Err(ParseError::refused(Reason::NotModelled, subject, span));
        if written != name.name {
            return refused(&format!("class {written}"), name.span);
        } else if let Some(keyword) = arguments.keywords.first() {
            return refused(&format!("class …({}=…)", keyword.as_deref().unwrap_or("…")), self.since(start));
        } else if arguments.positional.iter().any(Expr::is_starred) {
            return refused("class …(*…)", self.since(start));
        }
        let outer = self.class.replace(written);
        let (span, body) = self.block()?;
        self.class = outer;
        Ok((span, StatementKind::Class { decorators, name, bases: arguments.positional, body }))
    }
}
