//! Expressions and their operators, by recursive descent.

use super::lexer::Kind;
use super::number::Number;
use super::parser::{Parsed, Parser};
use super::tree::Operator::{self, *};
use super::tree::{Expr, ExprKind, Link, LinkKind};
use super::{Mistake, Span};

/// Operators that group from the left, with the loosest first.
const LEVELS: [&[Operator]; 6] = [
    &[BitOr],
    &[BitXor],
    &[BitAnd],
    &[ShiftLeft, ShiftRight],
    &[Add, Subtract],
    &[Multiply, Divide, FloorDivide, Remainder, MatrixMultiply],
];
const COMPARISONS: [Operator; 8] = [Equal, NotEqual, Less, LessOrEqual, Greater, GreaterOrEqual, In, Is];

pub(super) type Rule<'a> = fn(&mut Parser<'a>) -> Parsed<Expr>;

impl<'a> Parser<'a> {
    /// What may be assigned, or stand as a statement.
    pub fn value(&mut self) -> Parsed<Expr> {
        if self.sees("yield") { self.yielded() } else { self.expressions() }
    }

    pub fn yielded(&mut self) -> Parsed<Expr> {
        let start = self.advance().span;
        let kind = match self.accept_new("from") {
            true => ExprKind::YieldFrom(Box::new(self.expression()?)),
            false => ExprKind::Yield(self.optional_expressions()?.map(Box::new)),
        };
        Ok(self.ended(kind, start))
    }

    /// One expression, or a tuple without brackets.
    pub fn expressions(&mut self) -> Parsed<Expr> {
        self.bare_tuple(|parser| parser.starred_or(Self::expression))
    }

    pub fn optional_expressions(&mut self) -> Parsed<Option<Expr>> {
        self.sees_item().then(|| self.expressions()).transpose()
    }

    fn sees_item(&self) -> bool {
        self.sees_expression() || self.sees("*")
    }

    pub fn bare_tuple(&mut self, item: Rule<'a>) -> Parsed<Expr> {
        let (start, first) = (self.peek().span, item(self)?);
        if !self.sees(",") {
            return Ok(first);
        }
        let mut items = vec![first];
        while self.accept(",") && self.sees_item() {
            items.push(item(self)?);
        }
        Ok(self.ended(ExprKind::Tuple(items), start))
    }

    pub fn starred_or(&mut self, plain: Rule<'a>) -> Parsed<Expr> {
        let start = self.peek().span;
        if self.accept_new("*") { self.starred(start, Self::arithmetic) } else { plain(self) }
    }

    /// The star, which is at `start`, has been read.
    pub fn starred(&mut self, start: Span, operand: Rule<'a>) -> Parsed<Expr> {
        operand(self).map(|value| self.ended(ExprKind::Starred(Box::new(value)), start))
    }

    pub fn sees_assignment(&self) -> bool {
        !self.profile.has_old_grammar && self.second().is(":=") && self.is_identifier(self.peek())
    }

    /// An expression, where `:=` needs no brackets.
    pub fn named(&mut self) -> Parsed<Expr> {
        if !self.sees_assignment() {
            let (start, value) = (self.at, self.expression()?);
            return if self.sees("=") { self.check_assignment(start).map(|()| value) } else { Ok(value) };
        }
        let name = self.binding()?;
        self.advance();
        let (start, value) = (name.span, self.expression()?);
        Ok(self.ended(ExprKind::Named(name, Box::new(value)), start))
    }

    pub fn expression(&mut self) -> Parsed<Expr> {
        if self.sees("lambda") {
            return self.nested(|parser| parser.doubtful(|parser| parser.lambda(Self::expression)));
        }
        let (first, start, then) = (self.at, self.peek().span, self.disjunction()?);
        if !self.accept("if") {
            return self.check_neighbour(first).map(|()| then);
        }
        let condition = Box::new(self.doubtful(Self::disjunction)?);
        self.report_if(self.at_end() || [")", "]", "}", ","].iter().any(|end| self.sees(end)), Mistake::MissingElse)?;
        let otherwise =
            Box::new(self.doubtful(|parser| parser.expect("else").and_then(|()| parser.nested(Self::expression)))?);
        Ok(self.ended(ExprKind::Conditional { condition, then: Box::new(then), otherwise }, start))
    }

    pub fn disjunction(&mut self) -> Parsed<Expr> {
        self.joined("or", |parser| parser.joined("and", Self::inversion, ExprKind::And), ExprKind::Or)
    }

    fn joined(&mut self, word: &str, operand: Rule<'a>, kind: fn(Vec<Expr>) -> ExprKind) -> Parsed<Expr> {
        let (start, mut operands) = (self.peek().span, self.separated(word, operand)?);
        Ok(if operands.len() == 1 { operands.remove(0) } else { self.ended(kind(operands), start) })
    }

    fn inversion(&mut self) -> Parsed<Expr> {
        if self.sees("not") { self.unary(Not, Self::inversion) } else { self.comparisons() }
    }

    fn unary(&mut self, operator: Operator, operand: Rule<'a>) -> Parsed<Expr> {
        let (start, operand) = (self.advance().span, self.nested(operand)?);
        Ok(self.ended(ExprKind::Unary(operator, Box::new(operand)), start))
    }

    fn comparisons(&mut self) -> Parsed<Expr> {
        let (start, first) = (self.peek().span, self.arithmetic()?);
        let (mut operators, mut operands) = (Vec::new(), Vec::new());
        while let Some(operator) = self.comparison()? {
            operators.push(operator);
            operands.push(self.arithmetic()?);
        }
        Ok(match operators[..] {
            [] => first,
            [operator] => Expr::chain(first, vec![self.link(LinkKind::Operate(operator), operands, start)]),
            _ => {
                operands.insert(0, first);
                self.ended(ExprKind::Comparisons { operands, operators }, start)
            }
        })
    }

    fn comparison(&mut self) -> Parsed<Option<Operator>> {
        if self.accept("not") {
            return self.doubtful(|parser| parser.expect("in")).map(|()| Some(NotIn));
        } else if self.accept_old("<>") {
            return Ok(Some(NotEqual));
        }
        let operator = self.operator(&COMPARISONS, Operator::symbol);
        Ok(if operator == Some(Is) && self.accept("not") { Some(IsNot) } else { operator })
    }

    pub fn link(&self, kind: LinkKind, operands: Vec<Expr>, start: Span) -> Link {
        Link { kind, operands, span: self.since(start) }
    }

    fn operator(&mut self, choices: &[Operator], spelling: fn(Operator) -> &'static str) -> Option<Operator> {
        let is_old = self.profile.has_old_grammar;
        let mut known = choices.iter().copied().filter(|&operator| operator != MatrixMultiply || !is_old);
        let found = known.find(|&operator| self.accept(spelling(operator)))?;
        Some(if found == Divide && is_old && !self.futures.division { ClassicDivide } else { found })
    }

    /// The operator of `+=` or its kin.
    pub fn augmentation(&mut self) -> Option<Operator> {
        LEVELS.into_iter().chain([&[Power][..]]).find_map(|level| self.operator(level, Operator::augmented_symbol))
    }

    /// An expression that binds more tightly than a comparison.
    pub fn arithmetic(&mut self) -> Parsed<Expr> {
        self.binary(0)
    }

    /// An expression whose operators are of `loosest` or a later level. Each level makes a chain of its own.
    fn binary(&mut self, loosest: usize) -> Parsed<Expr> {
        let (start, mut left) = (self.peek().span, self.signed()?);
        for level in (loosest..LEVELS.len()).rev() {
            let mut links = Vec::new();
            while let Some(operator) = self.operator(LEVELS[level], Operator::symbol) {
                let right = self.binary(level + 1)?;
                links.push(self.link(LinkKind::Operate(operator), vec![right], start));
            }
            left = Expr::chain(left, links);
        }
        Ok(left)
    }

    fn signed(&mut self) -> Parsed<Expr> {
        let start = self.peek().span;
        if self.sees_least_int() {
            self.at += 2;
            return Ok(self.ended(ExprKind::Int(i64::MIN), start));
        } else if let Some(sign) = [Negate, Plus, Invert].into_iter().find(|sign| self.sees(sign.symbol())) {
            return self.unary(sign, Self::signed);
        }
        let base = self.suffixed()?;
        let Some(exponent) = self.after("**", |parser| parser.nested(Self::signed))? else { return Ok(base) };
        Ok(Expr::chain(base, vec![self.link(LinkKind::Operate(Power), vec![exponent], start)]))
    }

    /// Python 2 reads a sign with its number, so the least `int` is not the negation of a `long`.
    fn sees_least_int(&self) -> bool {
        let [sign, number, next, ..] = self.ahead() else { return false };
        let Kind::Number(Number::Long { digits, radix }) = &number.kind else { return false };
        self.profile.has_old_grammar
            && sign.is("-")
            && !number.text.ends_with(['l', 'L'])
            && u64::from_str_radix(digits, *radix) == Ok(i64::MIN.unsigned_abs())
            && !["**", ".", "(", "["].iter().any(|suffix| next.is(suffix))
    }
}
