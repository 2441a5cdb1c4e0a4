//! The judgement on a token that does not belong where it is.
//!
//! After a failure CPython parses again, with further rules that match common mistakes: the `invalid_` rules in
//! `Grammar/python.gram`. It says only "invalid syntax" if none of them applies. The commonest are modelled, each where
//! the parser would fail. Where one of the others might apply, the answer is a refusal.

use super::error::Flaw;
use super::lexer::{Kind, Token};
use super::mistake::Finder;
use super::parser::{Parsed, Parser};
use super::tree::{ComprehensionKind, Expr, ExprKind};
use super::{Mistake, ParseError, Span};
use crate::Reason;

const SOFT_KEYWORDS: [&str; 5] = ["match", "case", "type", "lazy", "_"];

fn is_literal(token: &Token) -> bool {
    matches!(token.kind, Kind::Literal(_) | Kind::Formatted(_))
}

impl Parser<'_> {
    /// Fails, or keeps the flaw for later if CPython would parse on. Does nothing if the release has no words for it.
    pub fn report(&mut self, flaw: Flaw) -> Parsed {
        match flaw.mistake.finder(self.profile) {
            _ if flaw.mistake.words(self.profile).is_none() => {}
            finder if finder > Finder::Grammar => self.flaws.push(flaw),
            _ => return Err(self.bad_token().unwrap_or(flaw.into())),
        }
        Ok(())
    }

    /// Reports a mistake at the next token, if `is_made`.
    pub fn report_if(&mut self, is_made: bool, mistake: Mistake) -> Parsed {
        if is_made { self.report(mistake.at(self.blamed())) } else { Ok(()) }
    }

    fn bad_token(&self) -> Option<ParseError> {
        if let Kind::Bad(error) = &self.peek().kind { Some(error.clone()) } else { None }
    }

    /// The next token, or the last if the line has ended.
    fn blamed(&self) -> Span {
        self.tokens[self.at.saturating_sub(usize::from(self.at_end()))].span
    }

    pub fn unexpected(&self) -> ParseError {
        match self.bad_token() {
            None if self.profile.has_old_grammar || self.is_plainly_invalid() => {
                Mistake::Invalid.at(self.blamed()).into()
            }
            _ => self.unreadable(),
        }
    }

    /// For a mistake at the next token whose wording is not certain.
    pub fn unreadable(&self) -> ParseError {
        let reason = if self.at_end() { Reason::Unfinished } else { Reason::Unexpected };
        self.bad_token().unwrap_or_else(|| ParseError::refused(reason, self.peek().text, self.blamed()))
    }

    /// Parses a part in which a failure may set off a rule that is not modelled.
    pub fn doubtful<T>(&mut self, rule: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        rule(self).map_err(|error| match &error {
            ParseError::Python(flaw) if !self.profile.has_old_grammar && flaw.mistake == Mistake::Invalid => {
                self.unreadable()
            }
            ParseError::Python(flaw) if flaw.mistake == Mistake::NeverClosed && self.is_terse_peg() => {
                ParseError::Refused(flaw.refusal(""))
            }
            _ => error,
        })
    }

    fn is_terse_peg(&self) -> bool {
        self.profile.terse_syntax_errors && !self.profile.has_old_grammar
    }

    /// Parses a part in which CPython may find some other mistake than the one that is met.
    pub fn uncertain<T>(&mut self, rule: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        rule(self).map_err(|error| match error {
            ParseError::Python(_) if !self.profile.has_old_grammar => self.unreadable(),
            _ => error,
        })
    }

    /// Whether the rule about stray quotes has read this place first, as part of what follows a literal. CPython
    /// remembers that it failed, and tries no other rule here.
    pub fn is_after_literal(&self) -> bool {
        let mut depth = 0;
        let before = self.tokens[..self.at].windows(2).rev();
        let mut around = before.map(|pair| {
            depth += pair[1].bracket_step();
            (depth > 0, pair)
        });
        self.profile.grammar.guesses_at_typos
            && around.any(|(is_open, pair)| {
                is_open && is_literal(&pair[0]) && ["+", "-", "(", "["].iter().any(|mark| pair[1].is(mark))
            })
    }

    fn is_plainly_invalid(&self) -> bool {
        let (before, next) = (&self.tokens[..self.at], self.peek());
        let is_any = |token: &Token, words: &[&str]| words.iter().any(|word| token.is(word));
        let is_legacy = |pair: &[Token]| is_any(&pair[0], &["print", "exec"]) && !pair[1].is("(");
        let follows = |marks: &[&str]| before.last().is_some_and(|last| is_any(last, marks));
        let has_had = |marks: &[&str]| before.iter().any(|token| is_any(token, marks));
        let has_rule = is_any(next, &["*", "**", ":=", "not", "for", "async", "yield", "lambda", "except"])
            || follows(&["*", "**"]) && (self.depth > 0 || self.at == 1)
            || follows(&["="]) && self.depth > 0
            || next.is(":") && (follows(&[","]) || self.depth > 0 && has_had(&["*", "**"]))
            // After a comma, the rule about annotations reads on over operands.
            || self.sees_expression() && has_had(&[","]) && (!self.profile.terse_syntax_errors || self.ahead().iter().any(|token| token.is(":")))
            || follows(&["["]) && next.is("]")
            || is_any(&self.tokens[0], &SOFT_KEYWORDS)
            || self.tokens.windows(2).take(self.at).any(is_legacy) && !self.profile.terse_syntax_errors;
        !has_rule
    }

    /// Whether `rule` can read on from the token at `start`. The place stays as it was.
    pub fn probe<T>(&mut self, start: usize, rule: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        let (at, strings) = (std::mem::replace(&mut self.at, start), self.strings.len());
        let read = self.nested(rule).and_then(|read| self.bad_token().map_or(Ok(read), Err));
        let is_bad_token = self.bad_token().is_some();
        self.at = at;
        self.strings.truncate(strings);
        read.map_err(|error| if is_bad_token { error } else { self.unreadable() })
    }

    /// For an expression that began with the token at `start`, and that another follows at once.
    pub fn check_neighbour(&mut self, start: usize) -> Parsed {
        if self.profile.has_old_grammar || !self.sees_expression() || self.sees("`") {
            return Ok(());
        }
        let (first, is_lone) = (&self.tokens[start], self.at == start + 1);
        // The oldest release does not look for the word in a line with a bracket.
        if self.is_terse_peg() && self.line().text.contains('(') {
            return Ok(());
        } else if is_lone && (first.is("print") || first.is("exec")) {
            return Err(self.legacy_statement(start));
        } else if self.profile.terse_syntax_errors {
            return Ok(());
        }
        let is_prefixed = matches!(first.kind, Kind::Name) && is_literal(&self.tokens[start + 1]);
        let is_soft = SOFT_KEYWORDS.iter().any(|word| word.starts_with(first.text));
        let is_in_quotes = self.tokens[start..self.at].iter().any(is_literal) && self.ahead().iter().any(is_literal);
        self.probe(self.at, if self.brackets() == 0 || is_prefixed { Self::expressions } else { Self::disjunction })?;
        let is_keyword_typo = self.profile.grammar.guesses_at_typos && self.may_be_keyword();
        match self.brackets() {
            _ if is_in_quotes && self.profile.grammar.guesses_at_typos => Err(self.unreadable()),
            0 => Ok(()),
            _ if is_prefixed
                && is_lone
                && self.is_identifier(first)
                && matches!(self.peek().kind, Kind::Literal(_)) =>
            {
                Ok(())
            }
            _ if is_prefixed || is_soft || is_keyword_typo => Err(self.unreadable()),
            _ => self.report_if(true, Mistake::MissingComma),
        }
    }

    fn brackets(&self) -> i32 {
        self.tokens[..self.at].iter().map(Token::bracket_step).sum()
    }

    /// Whether a keyword in place of the last token, or of the next, might mend the line.
    fn may_be_keyword(&self) -> bool {
        let ends_item = [",", ")", "]", "}", ":", "."].iter().any(|mark| self.second().is(mark));
        self.is_identifier(&self.tokens[self.at - 1]) || (self.is_identifier(self.peek()) && !ends_item)
    }

    /// Python 2's `print x`, as Python 3 sees it.
    fn legacy_statement(&mut self, start: usize) -> ParseError {
        let (word, before) = (&self.tokens[start], self.at);
        // The oldest release looks for the word only at the start of a line.
        let is_sure = start == 0 || !self.profile.terse_syntax_errors;
        match self.nested(Self::expressions) {
            Ok(_) if is_sure && self.bad_token().is_none() => {
                Mistake::PrintStatement.about(word.text, self.since(word.span)).into()
            }
            _ if self.bad_token().is_some() && self.depth == 0 && !self.profile.terse_syntax_errors => {
                self.unreadable()
            }
            _ => ParseError::refused(Reason::Unexpected, self.tokens[before].text, self.tokens[before].span),
        }
    }

    /// For an `=` after the expression that begins with the token at `start`, where `==` would fit.
    pub fn check_assignment(&mut self, start: usize) -> Parsed {
        if self.profile.terse_syntax_errors
            || ["=", "*", "not", "lambda", "yield"].iter().any(|word| self.tokens[start].is(word))
        {
            return Ok(());
        }
        let flaw = self.probe(start, |parser| {
            let is_exempt = parser.starts_with_exempt_atom()?;
            let (left, sign) = (parser.arithmetic()?, parser.peek().span);
            let is_name = parser.at == start + 1 && matches!(left.kind, ExprKind::Name(_));
            if is_exempt
                || !parser.accept("=")
                || !parser.sees_expression()
                || parser.sees("not")
                || parser.sees("lambda")
            {
                return Ok(None);
            }
            parser.arithmetic()?;
            let mistake = if is_name { Mistake::AssignsName } else { Mistake::AssignsHere };
            Ok((!parser.sees("=") && !parser.sees(":=")).then(|| mistake.about(parser.describe(&left), sign)))
        })?;
        flaw.map_or(Ok(()), |flaw| Err(flaw.into()))
    }

    /// CPython does not think of `==` after a list, a tuple, a generator or a named constant.
    fn starts_with_exempt_atom(&mut self) -> Parsed<bool> {
        if self.sees("(") && self.second().is("(") {
            return Err(self.unreadable());
        } else if !["(", "[", "None", "True", "False"].iter().any(|word| self.sees(word)) {
            return Ok(false);
        }
        let (is_group, Expr { kind, .. }) = (self.sees("("), self.probe(self.at, Self::atom)?);
        Ok(match kind {
            ExprKind::Comprehension(own) => own.kind == ComprehensionKind::Generator,
            ExprKind::Tuple(_) => true,
            _ => !is_group,
        })
    }
}
