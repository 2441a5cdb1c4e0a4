//! F-strings: split into text and fields by the lexer, and then into a tree by the parser.
//!
//! Releases word the mistakes in an f-string very differently, so each is a refusal.

use std::rc::Rc;

use super::lexer::{Kind, Lexer, Token};
use super::parser::{Parsed, Parser};
use super::tree::{Expr, ExprKind, Literal, Strings};
use super::{ParseError, Span};
use crate::{Reason, limits};

#[derive(Clone, Debug)]
pub(super) enum Part<'a> {
    Text(Literal),
    Field(Field<'a>),
}

#[derive(Clone, Debug)]
pub(super) struct Field<'a> {
    tokens: Vec<Token<'a>>,
    conversion: Option<char>,
    spec: Option<Vec<Part<'a>>>,
}

impl<'a> Lexer<'a> {
    /// The opening `quote` has been read.
    pub(super) fn f_string(&mut self, quote: &str, is_raw: bool) -> Parsed<Vec<Part<'a>>> {
        let parts = self.parts(quote, is_raw, 0)?;
        self.at += quote.len();
        Ok(parts)
    }

    fn mistake(&self, reason: Reason, subject: &str) -> ParseError {
        ParseError::refused(
            reason,
            subject,
            self.source.span(self.at, self.source.text.ceil_char_boundary(self.at + 1)),
        )
    }

    fn text_part(&self, start: usize, token: String, is_raw: bool) -> Option<Part<'a>> {
        let token = self.source.bytes_of(&token);
        let (body, span) = (0..token.len(), self.span_from(start));
        (!token.is_empty()).then_some(Part::Text(Literal {
            token,
            body,
            is_bytes: false,
            is_raw,
            is_piece: true,
            span,
        }))
    }

    /// Up to the closing quote, or inside `depth` format specifications, up to the closing brace.
    fn parts(&mut self, quote: &str, is_raw: bool, depth: usize) -> Parsed<Vec<Part<'a>>> {
        let (mut parts, mut text, mut start) = (Vec::new(), String::new(), self.at);
        while !self.rest().starts_with(if depth == 0 { quote } else { "}" }) {
            let mut chars = self.rest().chars();
            let (kept, read) = match (chars.next(), chars.next()) {
                _ if self.rest().starts_with(quote) => return Err(self.mistake(Reason::Unclosed, "{")),
                (None, _) => return Err(self.mistake(Reason::Unclosed, quote)),
                (Some('\n'), _) if quote.len() == 1 => return Err(self.mistake(Reason::Unclosed, quote)),
                (Some('{'), Some('{')) | (Some('}'), Some('}')) if depth == 0 => (1, 2),
                (Some('{'), _) if depth < self.profile.grammar.field_nesting => {
                    parts.extend(self.text_part(start, std::mem::take(&mut text), is_raw));
                    self.field(quote, is_raw, depth, &mut parts)?;
                    start = self.at;
                    continue;
                }
                (Some('\\'), Some('{' | '}')) if is_raw => (1, 1),
                (Some('\\'), Some('N')) if !is_raw => self.named_escape(quote).map(|len| (len, len))?,
                (Some('\\'), Some('{' | '}')) => return Err(self.mistake(Reason::NotModelled, &self.rest()[..2])),
                (Some('{' | '}' | '\0'), _) | (Some('\\'), Some('\0')) => {
                    return Err(self.mistake(Reason::Unexpected, &self.rest()[..1]));
                }
                (Some('\\'), Some(escaped)) => (1 + escaped.len_utf8(), 1 + escaped.len_utf8()),
                (Some(ch), _) => (ch.len_utf8(), ch.len_utf8()),
            };
            text.push_str(&self.rest()[..kept]);
            self.at += read;
        }
        parts.extend(self.text_part(start, text, is_raw));
        Ok(parts)
    }

    /// The length of `\N{…}`, whose braces are not a field's.
    fn named_escape(&self, quote: &str) -> Parsed<usize> {
        let name = self.rest().strip_prefix("\\N{").unwrap_or_default();
        match name.find(|ch| matches!(ch, '}' | '\n' | '\\') || quote.starts_with(ch)) {
            Some(len) if name[len..].starts_with('}') => Ok(len + "\\N{}".len()),
            _ => Err(self.mistake(Reason::Unexpected, "\\N")),
        }
    }

    /// From `{` to `}`.
    fn field(&mut self, quote: &str, is_raw: bool, depth: usize, parts: &mut Vec<Part<'a>>) -> Parsed {
        if self.open.len() == limits::NESTING {
            return Err(self.mistake(Reason::NestingLimit, ""));
        }
        self.open.push(self.at);
        self.at += 1;
        let (start, tokens) = (self.at, self.field_tokens()?);
        let is_debug = self.rest().starts_with('=');
        if is_debug {
            self.at += 1;
            self.skip_blanks();
            parts.extend(self.text_part(start, self.source.text[start..self.at].to_owned(), true));
        }
        let written = &self.source.text[start..self.at];
        let is_newer =
            written.contains(quote) || written.contains('\\') || (quote.len() == 1 && written.contains('\n'));
        let may_have_comment = written.contains('#') && written.contains('\n');
        if if self.profile.nests_f_strings { may_have_comment && is_debug } else { is_newer || may_have_comment } {
            return Err(ParseError::refused(Reason::NewerFString, "", self.span_from(start)));
        }
        let mut conversion = None;
        if let [b'!', letter @ (b'r' | b's' | b'a'), ..] = *self.rest().as_bytes() {
            (conversion, self.at) = (Some(letter.into()), self.at + 2);
            if self.profile.nests_f_strings {
                self.skip_blanks();
            }
        }
        if self.rest().starts_with(['!', ' ']) || tokens.len() == 1 {
            return Err(self.mistake(Reason::Field, ""));
        }
        let mut spec = None;
        if self.rest().starts_with(':') {
            self.at += 1;
            spec = Some(self.parts(quote, is_raw, depth + 1)?);
        } else if !self.rest().starts_with('}') {
            return Err(self.mistake(Reason::Unclosed, "{"));
        }
        self.at += 1;
        self.open.pop();
        let conversion = conversion.or((is_debug && spec.is_none()).then_some('r'));
        parts.push(Part::Field(Field { tokens, conversion, spec }));
        Ok(())
    }

    fn field_tokens(&mut self) -> Parsed<Vec<Token<'a>>> {
        let (outside, mut tokens) = (self.open.len(), Vec::new());
        loop {
            self.skip_blanks();
            let start = self.at;
            let is_last = self.open.len() == outside
                && matches!(self.rest().as_bytes(), [b'}' | b':', ..] | [b'!' | b'=', ..=b'<' | b'>'..=0xFF, ..]);
            let kind = if is_last { Kind::End } else { self.token().map_err(ParseError::into_refusal)? };
            tokens.push(Token { kind, text: &self.source.text[start..self.at], span: self.span_from(start) });
            if is_last {
                return Ok(tokens);
            }
        }
    }
}

/// A part of a literal, or of one of several that are adjacent.
#[derive(Clone, Copy)]
enum Piece<'a> {
    Text(&'a Literal),
    Field(&'a Field<'a>),
}

impl<'a> Piece<'a> {
    fn of(part: &'a Part<'a>) -> Self {
        match part {
            Part::Text(literal) => Self::Text(literal),
            Part::Field(field) => Self::Field(field),
        }
    }

    fn text(self) -> Option<&'a Literal> {
        if let Self::Text(literal) = self { Some(literal) } else { None }
    }
}

impl<'a> Parser<'a> {
    /// Adjacent literals, of which some may be f-strings.
    pub(super) fn literals(&mut self) -> Parsed<Expr> {
        let (start, mut pieces, mut is_formatted) = (self.peek().span, Vec::new(), false);
        loop {
            match &self.peek().kind {
                Kind::Literal(literal) => pieces.push(Piece::Text(literal)),
                Kind::Formatted(parts) => {
                    pieces.extend(parts.iter().map(Piece::of));
                    is_formatted = true;
                }
                _ => break,
            }
            self.advance();
        }
        if is_formatted && pieces.iter().any(|piece| piece.text().is_some_and(|text| text.is_bytes)) {
            return Err(ParseError::refused(Reason::Unexpected, "b'…'", self.since(start)));
        }
        pieces.retain(|piece| !is_formatted || piece.text().is_none_or(|text| !text.body.is_empty()));
        self.pieces(&pieces, start)
    }

    fn pieces(&mut self, pieces: &[Piece<'a>], start: Span) -> Parsed<Expr> {
        let mut made = Vec::new();
        for run in pieces.chunk_by(|left, right| left.text().and(right.text()).is_some()) {
            let kind = match run[0] {
                Piece::Text(_) => self.strings(run, start),
                Piece::Field(Field { tokens, conversion, spec }) => {
                    let value = Box::new(self.field_value(tokens).map_err(ParseError::into_refusal)?);
                    let spec = spec.as_ref().map(|spec| spec.iter().map(Piece::of).collect::<Vec<_>>());
                    let spec = spec.map(|spec| self.nested(|parser| parser.pieces(&spec, start))).transpose()?;
                    ExprKind::Field { value, conversion: *conversion, spec: spec.map(Box::new) }
                }
            };
            made.push(self.ended(kind, start));
        }
        Ok(if made.len() == 1 { made.remove(0) } else { self.ended(ExprKind::Pieces(made), start) })
    }

    fn strings(&mut self, texts: &[Piece], start: Span) -> ExprKind {
        let mut parts: Vec<_> = texts.iter().filter_map(|piece| piece.text().cloned()).collect();
        if self.futures.unicode_literals {
            parts.iter_mut().for_each(|part| part.is_bytes = matches!(part.token[0], b'b' | b'B'));
        }
        let strings = Rc::new(Strings { parts, line: self.line().number, span: self.since(start) });
        self.strings.push(strings.clone());
        ExprKind::Strings(strings)
    }

    fn field_value(&mut self, tokens: &'a [Token<'a>]) -> Parsed<Expr> {
        let outer = (self.tokens, self.at);
        (self.tokens, self.at) = (tokens, 0);
        let value =
            self.nested(Self::value).and_then(|value| self.at_end().then_some(value).ok_or_else(|| self.unexpected()));
        (self.tokens, self.at) = outer;
        value
    }
}
