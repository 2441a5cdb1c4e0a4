//! What a program asks of Python by name. It goes by tokens, so it sees into statements that the parser refuses.

use std::collections::{BTreeMap, BTreeSet};

use super::lexer::{self, Kind, Token};
use super::partial::statements;
use super::paste::Cleaned;
use super::program::parse_lines;
use crate::target::Profile;
use crate::{Reason, Request};

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Mention {
    /// Something that the parser does not model.
    Syntax(String),
    Module(String),
    /// A module, and a name in it.
    Member(String, String),
    /// A name that is only ever called, so the program cannot have bound it.
    Function(String),
    /// The same, after a dot.
    Method(String),
}

#[derive(Default)]
struct Scan<'a> {
    /// Each with the first line that has it.
    found: BTreeMap<Mention, u32>,
    /// The module that each imported name stands for.
    modules: BTreeMap<&'a str, String>,
    /// Names that appear other than in a call, each with whether it follows a dot.
    own: BTreeSet<(&'a str, bool)>,
    line: u32,
}

/// In the order of their lines.
pub(crate) fn mentions(request: &Request, source: &Cleaned) -> Vec<(Mention, u32)> {
    let (lines, mut scan) = (lexer::lines(source, Profile::of(request.target)), Scan::default());
    for own in statements(source, &lines) {
        if let Err(refusal) = parse_lines(request, source, own)
            && let (Reason::NotModelled, Some(span)) = (refusal.reason, refusal.span)
        {
            scan.line = own.iter().rfind(|line| line.span().start <= span.start).unwrap_or(&own[0]).number;
            scan.note(Mention::Syntax(refusal.subject));
        }
    }
    for line in &lines {
        scan.line = line.number;
        line.tokens.split(|token| token.is(";")).for_each(|tokens| scan.statement(tokens));
    }
    let Scan { found, own, .. } = scan;
    let is_pythons = |(mention, _): &(Mention, u32)| match mention {
        Mention::Function(name) => !own.contains(&(name, false)),
        Mention::Method(name) => !own.contains(&(name, false)) && !own.contains(&(name, true)),
        _ => true,
    };
    let mut found: Vec<_> = found.into_iter().filter(is_pythons).collect();
    found.sort_by_key(|(_, line)| *line);
    found
}

/// The name that `tokens` start with, dots and all.
fn dotted(tokens: &[Token]) -> String {
    let is_part = |token: &&Token| !token.is("as") && (token.is(".") || matches!(token.kind, Kind::Name));
    tokens.iter().skip_while(|token| token.is("(")).take_while(is_part).map(|token| token.text).collect()
}

impl<'a> Scan<'a> {
    fn note(&mut self, mention: Mention) {
        self.found.entry(mention).or_insert(self.line);
    }

    fn statement(&mut self, tokens: &[Token<'a>]) {
        if let Some(at) = tokens.iter().position(|token| token.is("import")) {
            let from = tokens[..at].iter().position(|token| token.is("from")).map(|from| dotted(&tokens[from + 1..at]));
            tokens[at + 1..].split(|token| token.is(",")).for_each(|item| self.import(from.as_deref(), item));
            return self.own.extend(tokens.iter().map(|token| (token.text, false)));
        }
        let text = |at: usize| tokens.get(at).map_or("", |token| token.text);
        for (at, token) in tokens.iter().enumerate().filter(|(_, token)| matches!(token.kind, Kind::Name)) {
            let (name, before, owner) = (token.text, text(at.wrapping_sub(1)), text(at.wrapping_sub(2)));
            match self.modules.get(owner).filter(|_| before == "." && text(at.wrapping_sub(3)) != ".") {
                Some(_) if text(at + 1) == "=" => {}
                Some(module) => self.note(Mention::Member(module.clone(), name.into())),
                None if text(at + 1) != "(" || ["def", "class"].contains(&before) => {
                    self.own.insert((name, before == "."));
                }
                None if before == "." => self.note(Mention::Method(name.into())),
                None => self.note(Mention::Function(name.into())),
            }
        }
    }

    fn import(&mut self, from: Option<&str>, item: &[Token<'a>]) {
        let name = dotted(item);
        let alias = item.iter().skip_while(|token| !token.is("as")).nth(1);
        match (from, alias, item.first()) {
            (Some("__future__"), ..) => return,
            (Some(module), ..) if !name.is_empty() => self.note(Mention::Member(module.into(), name.clone())),
            (None, Some(alias), _) => drop(self.modules.insert(alias.text, name.clone())),
            (None, None, Some(first)) => drop(self.modules.insert(first.text, first.text.into())),
            _ => {}
        }
        self.note(Mention::Module(from.map_or(name, str::to_owned)));
    }
}
