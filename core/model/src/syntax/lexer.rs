//! Splits a program into logical lines of tokens.
//!
//! A bad token ends its line, and reading starts afresh on the next one, as it does at the prompt.

use super::f_string::Part;
use super::number::Number;
use super::paste::Cleaned;
use super::tree::Literal;
use super::{Mistake, ParseError, Span};
use crate::target::Profile;
use crate::target::unicode::classes;
use crate::{Reason, limits};

#[derive(Clone, Debug)]
pub(super) enum Kind<'a> {
    Name,
    Number(Number),
    Literal(Literal),
    Formatted(Vec<Part<'a>>),
    Symbol,
    End,
    Bad(ParseError),
}

#[derive(Clone, Debug)]
pub(super) struct Token<'a> {
    pub kind: Kind<'a>,
    pub text: &'a str,
    pub span: Span,
}

impl Token<'_> {
    /// Whether it is this word or mark.
    pub fn is(&self, text: &str) -> bool {
        self.text == text && matches!(self.kind, Kind::Name | Kind::Symbol)
    }

    /// What it adds to the number of open brackets.
    pub fn bracket_step(&self) -> i32 {
        let is_any = |marks: [&str; 3]| i32::from(marks.iter().any(|mark| self.is(mark)));
        is_any(["(", "[", "{"]) - is_any([")", "]", "}"])
    }
}

pub(super) struct Line<'a> {
    pub number: u32,
    pub indent: &'a str,
    pub text: &'a str,
    /// The last is `End` or `Bad`.
    pub tokens: Vec<Token<'a>>,
}

/// Longest first.
const SYMBOLS: &str = "**= //= >>= <<= ... == != <> <= >= += -= *= /= %= &= |= ^= @= := -> ** // << >> \
                       ( ) [ ] { } , : ; . = + - * / % & | ^ ~ @ < > ` ! $ ?";

pub(super) struct Lexer<'a> {
    pub source: &'a Cleaned,
    pub profile: &'static Profile,
    pub at: usize,
    /// Where each open bracket is.
    pub open: Vec<usize>,
}

pub(super) fn lines<'a>(source: &'a Cleaned, profile: &'static Profile) -> Vec<Line<'a>> {
    let mut lexer = Lexer { source, profile, at: 0, open: Vec::new() };
    let mut lines = Vec::new();
    while !lexer.rest().is_empty() {
        let line = lexer.line();
        if !matches!(line.tokens[0].kind, Kind::End) {
            lines.push(line);
        }
    }
    lines
}

pub(super) fn is_ascii_in_name(ch: char) -> bool {
    ch.is_ascii_alphanumeric() || ch == '_'
}

impl<'a> Lexer<'a> {
    pub fn rest(&self) -> &'a str {
        &self.source.text[self.at..]
    }

    pub fn take_while(&mut self, accept: fn(char) -> bool) -> &'a str {
        let rest = self.rest();
        let len = rest.find(|ch| !accept(ch)).unwrap_or(rest.len());
        self.at += len;
        &rest[..len]
    }

    pub fn span_from(&self, start: usize) -> Span {
        self.source.span(start, self.at)
    }

    fn line(&mut self) -> Line<'a> {
        let line_start = self.at;
        self.open.clear();
        let number = self.source.line(self.at) as u32;
        let indent = self.take_while(|ch| matches!(ch, ' ' | '\t' | '\x0C'));
        let mut tokens = Vec::new();
        loop {
            // Releases differ in what a backslash there does to the indent.
            let is_in_indent = tokens.is_empty() && self.rest().starts_with('\\');
            self.skip_blanks();
            let start = self.at;
            let kind = match self.token() {
                Ok(Kind::End) | Err(_) if is_in_indent => {
                    Kind::Bad(ParseError::refused(Reason::Unexpected, "\\", self.span_from(start)))
                }
                _ if is_in_indent && !indent.is_empty() => {
                    Kind::Bad(ParseError::refused(Reason::NotModelled, "\\", self.span_from(start)))
                }
                token => token.unwrap_or_else(Kind::Bad),
            };
            let is_last = matches!(kind, Kind::End | Kind::Bad(_));
            tokens.push(Token { kind, text: &self.source.text[start..self.at], span: self.span_from(start) });
            if is_last {
                self.take_while(|ch| ch != '\n');
                self.at = self.source.text.len().min(self.at + 1);
                return Line { number, indent, text: &self.source.text[line_start..self.at], tokens };
            }
        }
    }

    pub fn skip_blanks(&mut self) {
        loop {
            match self.rest().as_bytes() {
                [b' ' | b'\t' | b'\x0C', ..] => self.at += 1,
                [b'\n', ..] if !self.open.is_empty() => self.at += 1,
                [b'\\', b'\n', _, ..] => self.at += 2,
                [b'\\', b'\n'] if self.profile.has_old_grammar => self.at += 2,
                [b'#', ..] => drop(self.take_while(|ch| ch != '\n' && ch != '\0')),
                _ => return,
            }
        }
    }

    pub fn token(&mut self) -> Result<Kind<'a>, ParseError> {
        let start = self.at;
        let in_name =
            if self.profile.has_old_grammar { is_ascii_in_name } else { |ch| is_ascii_in_name(ch) || !ch.is_ascii() };
        match self.rest().chars().next() {
            None | Some('\n') => match self.open.last() {
                Some(&at) => {
                    Err(Mistake::NeverClosed.about(&self.source.text[at..=at], self.source.span(at, at + 1)).into())
                }
                None => Ok(Kind::End),
            },
            Some('0'..='9') => self.number().map(Kind::Number),
            Some('.') if self.rest()[1..].starts_with(|ch: char| ch.is_ascii_digit()) => {
                self.number().map(Kind::Number)
            }
            Some('\'' | '"') => self.literal(start),
            Some(ch) if in_name(ch) => {
                let name = self.take_while(in_name).to_ascii_lowercase();
                let is_prefix = self.profile.grammar.prefixes.split(' ').any(|prefix| prefix == name);
                match self.rest().starts_with(['\'', '"']) {
                    true if is_prefix => self.literal(start),
                    // The newest releases say which of the letters do not go together.
                    true if self.profile.grammar.guesses_at_typos && name.chars().all(|ch| "bfrtu".contains(ch)) => {
                        Err(ParseError::refused(Reason::Unexpected, &name, self.span_from(start)))
                    }
                    _ => self.name(start),
                }
            }
            Some(ch) => match SYMBOLS.split(' ').find(|symbol| self.rest().starts_with(symbol)) {
                Some(symbol) => self.symbol(symbol),
                None => Err(self.stray(ch)),
            },
        }
    }

    /// A name has been read, with everything beyond ASCII that touches it.
    fn name(&self, start: usize) -> Result<Kind<'a>, ParseError> {
        for (offset, ch) in self.source.text[start..self.at].char_indices().filter(|(_, ch)| !ch.is_ascii()) {
            let fits = if offset == 0 { classes::starts_identifier } else { classes::continues_identifier };
            if !fits(self.profile, ch.into()).map_err(ParseError::Refused)? {
                return Err(self.bad_character(start + offset, ch));
            }
        }
        Ok(Kind::Name)
    }

    fn stray(&mut self, ch: char) -> ParseError {
        self.at += ch.len_utf8();
        self.bad_character(self.at - ch.len_utf8(), ch)
    }

    fn bad_character(&self, at: usize, ch: char) -> ParseError {
        let (text, span) = (&self.source.text[at..at + ch.len_utf8()], self.source.span(at, at + ch.len_utf8()));
        let bytes = self.source.bytes_of(text);
        let code = format!("U+{:04X}", u32::from(ch));
        if self.profile.has_old_grammar && (!ch.is_ascii() || ch == '\r') {
            Mistake::InvalidCharacter.at(span).into()
        } else if bytes != text.as_bytes() {
            ParseError::refused(Reason::NameCharacter, &bytes.escape_ascii().to_string(), span)
        } else if ch == '\\' && !self.rest().starts_with(['\n', '\r', '\0']) {
            Mistake::AfterBackslash.at(span).into()
        } else if ch.is_ascii() {
            ParseError::refused(Reason::Unexpected, text, span)
        } else if classes::is_printable(self.profile, ch.into()) {
            Mistake::InvalidCharacter.about(&format!("'{ch}' ({code})"), span).into()
        } else {
            Mistake::NonPrintable.about(&code, span).into()
        }
    }

    fn symbol(&mut self, symbol: &str) -> Result<Kind<'a>, ParseError> {
        let start = self.at;
        self.at += symbol.len();
        let span = self.span_from(start);
        if let "(" | "[" | "{" = symbol {
            self.open.push(start);
            if self.open.len() > limits::NESTING {
                return Err(ParseError::refused(Reason::NestingLimit, "", span));
            }
        } else if let ")" | "]" | "}" = symbol {
            let bracket_at = |at: usize| char::from(self.source.text.as_bytes()[at]);
            let closing = bracket_at(start);
            let Some(at) = self.open.pop() else { return Err(Mistake::Unmatched.about(symbol, span).into()) };
            let opening = bracket_at(at);
            if !is_pair(opening, closing) {
                let line = self.source.line(at);
                let mistake =
                    if line == self.source.line(start) { Mistake::Mismatched } else { Mistake::MismatchedAbove };
                let subject = format!("'{closing}' does not match opening parenthesis '{opening}'");
                return Err(mistake.about(&subject, span).naming_line(line).into());
            }
        }
        Ok(Kind::Symbol)
    }

    /// The prefix, which starts at `start`, has been read.
    fn literal(&mut self, start: usize) -> Result<Kind<'a>, ParseError> {
        let prefix = self.source.text[start..self.at].to_ascii_lowercase();
        let is_triple = self.rest().starts_with("'''") || self.rest().starts_with("\"\"\"");
        let quote = &self.rest()[..if is_triple { 3 } else { 1 }];
        self.at += quote.len();
        if prefix.contains('t') {
            return Err(ParseError::refused(Reason::NotModelled, "t'…'", self.span_from(start)));
        } else if prefix.contains('f') {
            return self.f_string(quote, prefix.contains('r')).map(Kind::Formatted);
        }
        let (body, mut escapes_quote) = (self.at, false);
        while !self.rest().starts_with(quote) {
            let mut chars = self.rest().chars();
            match (chars.next(), chars.next()) {
                (Some('\0'), _) | (Some('\\'), Some('\0')) => {
                    return Err(ParseError::refused(Reason::Unexpected, "\0", self.span_from(start)));
                }
                (Some('\\'), Some(escaped)) => {
                    escapes_quote |= quote.starts_with(escaped);
                    self.at += 1 + escaped.len_utf8();
                }
                (Some('\n'), _) if !is_triple => return Err(self.unterminated(start, escapes_quote)),
                (Some(ch), _) => self.at += ch.len_utf8(),
                (None, _) if is_triple => {
                    let is_terse = self.profile.terse_syntax_errors;
                    let mistake = if is_terse { Mistake::EndOfFileInString } else { Mistake::UnterminatedTriple };
                    let flaw = mistake.about(quote, self.source.span(start, body));
                    return Err(flaw.naming_line(self.source.line(self.at)).into());
                }
                (None, _) => return Err(ParseError::refused(Reason::Unclosed, quote, self.source.span(start, body))),
            }
        }
        self.at += quote.len();
        let (token, span) = (self.source.bytes_of(&self.source.text[start..self.at]), self.span_from(start));
        let body = body - start..token.len() - quote.len();
        Ok(Kind::Literal(Literal {
            token,
            body,
            is_bytes: if self.profile.str_is_bytes { !prefix.contains('u') } else { prefix.contains('b') },
            is_raw: prefix.contains('r'),
            is_piece: false,
            span,
        }))
    }

    fn unterminated(&self, start: usize, escapes_quote: bool) -> ParseError {
        let mistake = match Mistake::EscapedQuote {
            hint if escapes_quote && hint.words(self.profile).is_some() => hint,
            _ if self.profile.terse_syntax_errors => Mistake::EndOfLineInString,
            _ => Mistake::UnterminatedString,
        };
        mistake.at(self.span_from(start)).naming_line(self.source.line(self.at)).into()
    }
}

fn is_pair(opening: char, closing: char) -> bool {
    matches!((opening, closing), ('(', ')') | ('[', ']') | ('{', '}'))
}
