//! Names, constants, and what stands in brackets of its own: displays and comprehensions.

use super::Mistake;
use super::lexer::Kind;
use super::number::Number;
use super::parser::{Parsed, Parser};
use super::target::Use;
use super::tree::{Comprehension, ComprehensionKind, Expr, ExprKind, Loop};

impl Parser<'_> {
    pub fn atom(&mut self) -> Parsed<Expr> {
        let start = self.peek().span;
        let kind = match &self.peek().kind {
            Kind::Literal(_) | Kind::Formatted(_) => return self.literals(),
            Kind::Number(number) => {
                self.advance();
                match number.clone() {
                    Number::Int(value) => ExprKind::Int(value),
                    Number::Long { digits, radix } => ExprKind::Long { digits, radix },
                    Number::Float(value) => ExprKind::Float(value),
                }
            }
            _ if self.accept("True") => ExprKind::Bool(true),
            _ if self.accept("False") => ExprKind::Bool(false),
            _ if self.accept("None") => ExprKind::None,
            _ if self.is_identifier(self.peek()) => ExprKind::Name(self.name()?),
            _ if self.accept_new("...") => ExprKind::Ellipsis,
            _ if self.accept("[") => self.nested(Self::list)?,
            _ if self.accept("{") => self.nested(Self::set_or_dict)?,
            _ if self.accept("(") => return self.nested(Self::parenthesised),
            _ if self.accept_old("`") => self.nested(Self::backquoted)?,
            _ if self.sees("await") => return Err(self.not_modelled("await")),
            _ => return Err(self.unexpected()),
        };
        Ok(self.ended(kind, start))
    }

    /// Python 2's `` `x` `` is `repr(x)`, whatever that name means by now.
    fn backquoted(&mut self) -> Parsed<ExprKind> {
        let value = Box::new(self.expressions()?);
        self.expect("`").map(|()| ExprKind::Field { value, conversion: Some('r'), spec: None })
    }

    fn item(&mut self) -> Parsed<Expr> {
        let (start, item) = (self.at, self.starred_or(Self::named)?);
        if item.is_starred() {
            let is_first = self.tokens[start - 1].bracket_step() > 0;
            if is_first && self.sees("for") {
                self.probe(self.at, |parser| parser.loops(ComprehensionKind::List))?;
                self.report(Mistake::StarInComprehension.at(item.span))?;
            }
            self.refuse_unpacking_loop()?;
        }
        Ok(item)
    }

    /// For the place after `*value` or `**value`, where only the newest grammar has a comprehension.
    pub fn refuse_unpacking_loop(&self) -> Parsed {
        match self.sees_loop() {
            true if self.profile.grammar.unpacks_in_comprehensions => Err(self.not_modelled("*… for …")),
            true => Err(self.unexpected()),
            false => Ok(()),
        }
    }

    /// Brackets leave no node of their own, and are not in the span of what they hold.
    fn parenthesised(&mut self) -> Parsed<Expr> {
        let (bracket, start) = (self.tokens[self.at - 1].span, self.peek().span);
        if self.accept(")") {
            return Ok(self.ended(ExprKind::Tuple(Vec::new()), bracket));
        } else if self.sees("yield") {
            return self.yielded().and_then(|value| self.expect(")").map(|()| value));
        }
        let mut inner = self.item()?;
        if self.sees_loop() {
            let kind = self.comprehension(ComprehensionKind::Generator, vec![inner])?;
            return self.expect(")").map(|()| self.ended(kind, bracket));
        } else if self.sees(",") {
            let items = self.more(inner, ")", Self::item)?;
            inner = self.ended(ExprKind::Tuple(items), start);
        } else if inner.is_starred() {
            self.report_if(self.sees(")"), Mistake::StarInBrackets)?;
            return Err(self.unreadable());
        }
        self.expect(")").map(|()| inner)
    }

    /// `first` and the items after it, up to `closing`.
    pub fn more<T>(&mut self, first: T, closing: &str, item: fn(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        let mut items = vec![first];
        while self.accept(",") && !self.sees(closing) {
            items.push(item(self)?);
        }
        Ok(items)
    }

    fn list(&mut self) -> Parsed<ExprKind> {
        if self.accept("]") {
            return Ok(ExprKind::List(Vec::new()));
        }
        let first = self.item()?;
        let kind = match self.sees_loop() {
            true => self.comprehension(ComprehensionKind::List, vec![first])?,
            false => ExprKind::List(self.more(first, "]", Self::item)?),
        };
        self.expect("]").map(|()| kind)
    }

    fn set_or_dict(&mut self) -> Parsed<ExprKind> {
        let kind = if self.sees("}") {
            ExprKind::Dict(Vec::new())
        } else if self.sees("**") {
            let first = self.entry()?;
            self.refuse_unpacking_loop()?;
            ExprKind::Dict(self.more(first, "}", Self::entry)?)
        } else {
            let may_be_key = !self.sees("*") && !self.second().is(":=");
            let first = self.item()?;
            let value = if may_be_key { self.after(":", Self::entry_value)? } else { None };
            match (value, self.sees_loop()) {
                (Some(value), true) => self.comprehension(ComprehensionKind::Dict, vec![first, value])?,
                (Some(value), false) => ExprKind::Dict(self.more((Some(first), value), "}", Self::entry)?),
                (None, true) => self.comprehension(ComprehensionKind::Set, vec![first])?,
                (None, false) => ExprKind::Set(self.more(first, "}", Self::item)?),
            }
        };
        self.expect("}").map(|()| kind)
    }

    fn entry(&mut self) -> Parsed<(Option<Expr>, Expr)> {
        if self.accept_new("**") {
            return Ok((None, self.arithmetic()?));
        }
        let key = self.doubtful(|parser| {
            let key = parser.uncertain(Self::expression)?;
            parser.report_if(parser.sees(",") || parser.sees("}"), Mistake::MissingKeyColon)?;
            parser.expect(":").map(|()| key)
        })?;
        Ok((Some(key), self.entry_value()?))
    }

    fn entry_value(&mut self) -> Parsed<Expr> {
        self.report_if(self.sees(",") || self.sees("}"), Mistake::MissingValue)?;
        self.expression()
    }

    pub fn sees_loop(&self) -> bool {
        self.sees("for") || (self.sees("async") && self.second().is("for") && !self.profile.has_old_grammar)
    }

    /// From the first `for` up to the closing bracket.
    pub fn comprehension(&mut self, kind: ComprehensionKind, items: Vec<Expr>) -> Parsed<ExprKind> {
        let loops = self.loops(kind)?;
        Ok(ExprKind::Comprehension(Box::new(Comprehension { kind, items, loops })))
    }

    pub fn loops(&mut self, kind: ComprehensionKind) -> Parsed<Vec<Loop>> {
        let mut loops = Vec::new();
        while self.sees_loop() {
            if self.sees("async") {
                return Err(self.not_modelled("async"));
            }
            let (keyword, target) = (self.advance().span, self.targets(Use::Assign, &["in"])?);
            self.expect("in")?;
            let iterable = match self.profile.has_old_grammar && kind == ComprehensionKind::List {
                true => self.old_iterable()?,
                false => self.disjunction()?,
            };
            let (header, mut conditions) = (self.since(keyword), Vec::new());
            while let Some(condition) = self.after("if", Self::clause)? {
                conditions.push((condition, self.since(keyword)));
            }
            loops.push(Loop { target, iterable, conditions, header });
            self.check_nesting(loops.len())?;
        }
        Ok(loops)
    }

    /// In Python 2 this may be a tuple without brackets, of two or more items.
    fn old_iterable(&mut self) -> Parsed<Expr> {
        let iterable = self.bare_tuple(Self::clause)?;
        let is_single = matches!(&iterable.kind, ExprKind::Tuple(items) if items.len() == 1);
        if is_single && self.tokens[self.at - 1].is(",") { Err(self.unexpected()) } else { Ok(iterable) }
    }

    /// An expression that an `if` may follow.
    fn clause(&mut self) -> Parsed<Expr> {
        match self.profile.has_old_grammar && self.sees("lambda") {
            true => self.nested(|parser| parser.lambda(Self::clause)),
            false => self.disjunction(),
        }
    }
}
