//! The judgement on a token that does not belong where it is.

use super::lexer::{Kind, Token};
use super::parser::Parser;
use super::{Mistake, ParseError};
use crate::{Reason, Refusal};

/// Names that start a statement of their own in some release, or that CPython's errors treat specially.
const SOFT_KEYWORDS: [&str; 7] = ["match", "case", "type", "lazy", "exec", "print", "_"];

impl Parser<'_> {
    pub fn unexpected(&self) -> ParseError {
        let Token { kind, text, span } = self.peek();
        match (kind, self.tokens.last().map(|last| &last.kind)) {
            (Kind::Bad(error), _) => error.clone(),
            _ if self.profile.has_old_grammar => ParseError::python(Mistake::Invalid, self.blamed()),
            (_, Some(Kind::Bad(error @ ParseError::Refused(Refusal { reason: Reason::Unclosed, .. })))) => {
                error.clone()
            }
            _ if self.is_plainly_invalid() => ParseError::python(Mistake::Invalid, self.blamed()),
            (Kind::End, _) => ParseError::refused(Reason::Unfinished, "", self.blamed()),
            _ => ParseError::refused(Reason::Unexpected, text, *span),
        }
    }

    fn blamed(&self) -> super::Span {
        self.tokens[self.at.saturating_sub(usize::from(self.at_end()))].span
    }

    /// Whether an operand is missing, or one too many, outside all brackets.
    ///
    /// CPython has dozens of tailored messages. It uses the plain one only if none applies, so anything on the line
    /// that might set one off makes this a refusal instead.
    fn is_plainly_invalid(&self) -> bool {
        let is_special = |token: &Token| {
            matches!(token.kind, Kind::Name) && (!self.is_identifier(token) || SOFT_KEYWORDS.contains(&token.text))
        };
        let is_telling = |token: &Token| matches!(token.kind, Kind::Literal(_) | Kind::Formatted(_) | Kind::Bad(_));
        self.depth == 0
            && self.at > 0
            && (self.at_end() || self.is_operand(self.peek()))
            && !self.tokens.iter().any(is_special)
            && !self.ahead().iter().any(is_telling)
    }

    /// Python 2's `print x`, as Python 3 sees it.
    pub fn print_statement(&mut self) -> ParseError {
        // Older releases look for the word only at the start of a line.
        let is_first = self.at == 0;
        let (start, first) = (self.advance().span, self.peek());
        if let Kind::Bad(error) = &first.kind
            && !self.profile.terse_syntax_errors
        {
            return error.clone();
        }
        match is_first && self.expressions().is_ok() && self.at_end() {
            true => ParseError::python(Mistake::PrintStatement, self.since(start)),
            false => ParseError::refused(Reason::Unexpected, first.text, first.span),
        }
    }
}
