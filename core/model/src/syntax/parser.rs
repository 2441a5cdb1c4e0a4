//! A cursor over a passage's logical lines, and over the tokens of one of them.

use std::rc::Rc;

use super::error::Flaw;
use super::import::Futures;
use super::lexer::{Kind, Line, Token};
use super::tree::{Binding, Expr, ExprKind, Name, Strings};
use super::{ParseError, Span};
use crate::target::Profile;
use crate::target::unicode::forms::Form;
use crate::{Reason, limits};

pub(super) type Parsed<T = ()> = Result<T, ParseError>;

const CONSTANTS: [&str; 3] = ["None", "True", "False"];
/// Names that the compiler or the interpreter gives a meaning of its own.
const RESERVED: [&str; 4] = ["__debug__", "__peg_parser__", "__builtins__", "__warningregistry__"];

pub(super) struct Parser<'a> {
    pub profile: &'a Profile,
    pub lines: &'a [Line<'a>],
    /// How many of the lines have been begun.
    pub begun: usize,
    /// Those of the latest line, or of a field of an f-string in it.
    pub tokens: &'a [Token<'a>],
    pub at: usize,
    /// Brackets and operators that are open here.
    pub depth: usize,
    /// Those of the open blocks.
    pub indents: Vec<&'a str>,
    /// The innermost class around this place.
    pub class: Option<Name>,
    pub futures: Futures,
    /// What has been met so far. It outlasts a mistake, which the tree does not.
    pub names: Vec<Name>,
    pub strings: Vec<Rc<Strings>>,
    /// Mistakes that CPython finds only after parsing.
    pub flaws: Vec<Flaw>,
}

impl<'a> Parser<'a> {
    pub fn new(profile: &'a Profile, lines: &'a [Line<'a>], futures: Futures) -> Self {
        let (tokens, names, strings, flaws) = (&lines[0].tokens, Vec::new(), Vec::new(), Vec::new());
        Self {
            profile,
            lines,
            begun: 0,
            tokens,
            at: 0,
            depth: 0,
            indents: Vec::new(),
            class: None,
            futures,
            names,
            strings,
            flaws,
        }
    }

    pub fn line(&self) -> &'a Line<'a> {
        &self.lines[self.begun.saturating_sub(1)]
    }

    pub fn next_line(&self) -> Option<&'a Line<'a>> {
        self.lines.get(self.begun)
    }

    /// There must be a next line.
    pub fn begin_line(&mut self) {
        (self.tokens, self.at) = (&self.lines[self.begun].tokens, 0);
        self.begun += 1;
    }

    /// The tokens still to come, of which there is always one.
    pub fn ahead(&self) -> &'a [Token<'a>] {
        &self.tokens[self.at..]
    }

    pub fn peek(&self) -> &'a Token<'a> {
        &self.tokens[self.at]
    }

    /// The token after the next, or else the last.
    pub fn second(&self) -> &'a Token<'a> {
        self.ahead().get(1).unwrap_or(self.peek())
    }

    pub fn at_end(&self) -> bool {
        matches!(self.peek().kind, Kind::End)
    }

    pub fn advance(&mut self) -> &'a Token<'a> {
        let token = self.peek();
        self.at = (self.at + 1).min(self.tokens.len() - 1);
        token
    }

    pub fn sees(&self, text: &str) -> bool {
        self.peek().is(text)
    }

    pub fn accept(&mut self, text: &str) -> bool {
        let found = self.sees(text);
        self.at += usize::from(found);
        found
    }

    /// Accepts what Python 2 lacks.
    pub fn accept_new(&mut self, text: &str) -> bool {
        !self.profile.has_old_grammar && self.accept(text)
    }

    /// Accepts what only Python 2 has.
    pub fn accept_old(&mut self, text: &str) -> bool {
        self.profile.has_old_grammar && self.accept(text)
    }

    pub fn expect(&mut self, text: &str) -> Parsed {
        if self.accept(text) { Ok(()) } else { Err(self.unexpected()) }
    }

    /// What `rule` reads, if `text` comes first.
    pub fn after<T>(&mut self, text: &str, rule: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<Option<T>> {
        self.accept(text).then(|| rule(self)).transpose()
    }

    /// One or more of what `rule` reads, with `separator` between them.
    pub fn separated<T>(&mut self, separator: &str, rule: fn(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        let mut items = vec![rule(self)?];
        while self.accept(separator) {
            items.push(rule(self)?);
        }
        Ok(items)
    }

    pub fn is_identifier(&self, token: &Token) -> bool {
        let is_old = self.profile.has_old_grammar;
        matches!(token.kind, Kind::Name)
            && match token.text {
                "and" | "as" | "assert" | "break" | "class" | "continue" | "def" | "del" | "elif" | "else"
                | "except" | "finally" | "for" | "from" | "global" | "if" | "import" | "in" | "is" | "lambda"
                | "not" | "or" | "pass" | "raise" | "return" | "try" | "while" | "with" | "yield" => false,
                "False" | "None" | "True" | "async" | "await" | "nonlocal" => is_old,
                "exec" => !is_old,
                "print" => !is_old || self.futures.print_function,
                _ => true,
            }
    }

    pub fn is_operand(&self, token: &Token) -> bool {
        self.is_identifier(token) || matches!(token.kind, Kind::Number(_) | Kind::Literal(_) | Kind::Formatted(_))
    }

    pub fn sees_expression(&self) -> bool {
        let openers = ["(", "[", "{", "-", "+", "~", "`", "...", "not", "lambda", "await", "None", "True", "False"];
        self.is_operand(self.peek()) || openers.iter().any(|opener| self.sees(opener))
    }

    /// A name that no class changes, such as a keyword argument's.
    pub fn plain_name(&mut self) -> Parsed<Name> {
        if !self.is_identifier(self.peek()) {
            return Err(self.unexpected());
        }
        let written = self.peek().text;
        let name = self.normalized(written)?;
        if RESERVED.contains(&&*name) || (*name != *written && CONSTANTS.contains(&&*name)) {
            return Err(self.not_modelled(written));
        }
        self.advance();
        self.names.push(name.clone());
        Ok(name)
    }

    fn normalized(&self, written: &str) -> Parsed<Name> {
        if written.is_ascii() {
            return Ok(written.into());
        }
        let codes: Vec<_> = written.chars().map(u32::from).collect();
        let codes = Form::NFKC.normalize(self.profile, &codes).map_err(ParseError::Refused)?;
        Ok(codes.into_iter().filter_map(char::from_u32).collect::<String>().into())
    }

    pub fn name(&mut self) -> Parsed<Name> {
        self.plain_name().map(|name| self.mangled(name))
    }

    /// In a class `A`, `__x` means `_A__x`.
    pub fn mangled(&mut self, name: Name) -> Name {
        let class = self.class.as_deref().unwrap_or_default().trim_start_matches('_');
        if class.is_empty() || !name.starts_with("__") || name.ends_with("__") {
            return name;
        }
        let name: Name = format!("_{class}{name}").into();
        self.names.push(name.clone());
        name
    }

    pub fn binding(&mut self) -> Parsed<Binding> {
        self.check_bindable()?;
        Ok(Binding { span: self.peek().span, name: self.name()? })
    }

    /// Python 2's constants are names, but the tree has them as constants.
    pub fn check_bindable(&self) -> Parsed {
        match CONSTANTS.iter().any(|constant| self.sees(constant)) && self.profile.has_old_grammar {
            true => Err(self.not_modelled(&format!("{} = …", self.peek().text))),
            false => Ok(()),
        }
    }

    /// From `start` to the last token read.
    pub fn since(&self, start: Span) -> Span {
        start.to(self.tokens[self.at.saturating_sub(1)].span)
    }

    /// An expression that began at `start` and has just ended.
    pub fn ended(&self, kind: ExprKind, start: Span) -> Expr {
        Expr { kind, span: self.since(start) }
    }

    pub fn nested<T>(&mut self, inside: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        self.check_nesting(self.depth + 1)?;
        self.depth += 1;
        let parsed = inside(self);
        self.depth -= 1;
        parsed
    }

    pub fn check_nesting(&self, levels: usize) -> Parsed {
        match levels > limits::NESTING {
            true => Err(ParseError::refused(Reason::NestingLimit, "", self.peek().span)),
            false => Ok(()),
        }
    }

    /// Refuses valid Python, at the next token.
    pub fn not_modelled(&self, subject: &str) -> ParseError {
        ParseError::refused(Reason::NotModelled, subject, self.peek().span)
    }
}
