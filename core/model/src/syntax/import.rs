//! `import` statements, and the features of `__future__` that change how a program is read.

use super::ParseError;
use super::parser::{Parsed, Parser};
use super::tree::{Binding, Import, Name, StatementKind};
use crate::Reason;

pub(super) const FUTURE: &str = "__future__";

/// At the prompt these last from one passage to the next.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Futures {
    pub print_function: bool,
    pub unicode_literals: bool,
    pub division: bool,
    pub annotations: bool,
}

impl Parser<'_> {
    pub fn import(&mut self) -> Parsed<Import> {
        self.check_bindable()?;
        let (start, parts) = (self.peek().span, self.separated(".", Self::plain_name)?);
        let (span, alias) = (self.since(start), self.after("as", Self::binding)?);
        let is_whole = alias.is_some() || parts.len() == 1;
        let name = alias.map_or_else(|| self.mangled(parts[0].clone()), |alias| alias.name);
        Ok(Import { module: parts.join(".").into(), is_whole, span, alias: Binding { name, span: self.since(start) } })
    }

    pub fn import_from(&mut self) -> Parsed<StatementKind> {
        if self.sees(".") || self.sees("...") {
            return Err(self.not_modelled("from . import"));
        }
        let module: Name = self.separated(".", Self::plain_name)?.join(".").into();
        self.expect("import")?;
        let members = if self.accept("*") { Vec::new() } else { self.members()? };
        if *module == *FUTURE {
            members.iter().try_for_each(|(feature, alias)| self.enable(feature, alias))?;
        }
        Ok(StatementKind::ImportFrom { module, members })
    }

    fn members(&mut self) -> Parsed<Vec<(Name, Binding)>> {
        if !self.accept("(") {
            return self.separated(",", Self::member);
        }
        let first = self.member()?;
        let members = self.more(first, ")", Self::member)?;
        self.expect(")").map(|()| members)
    }

    fn member(&mut self) -> Parsed<(Name, Binding)> {
        let member = self.binding()?;
        let name = self.after("as", Self::binding)?.map_or_else(|| member.name.clone(), |alias| alias.name);
        Ok((member.name, Binding { name, span: self.since(member.span) }))
    }

    fn enable(&mut self, feature: &str, alias: &Binding) -> Parsed {
        let is_old = self.profile.has_old_grammar;
        match feature {
            "print_function" => self.futures.print_function = true,
            "unicode_literals" => self.futures.unicode_literals = is_old,
            "division" => self.futures.division = true,
            "annotations" if !is_old => self.futures.annotations = true,
            "generator_stop" if !is_old => {}
            "nested_scopes" | "generators" | "absolute_import" | "with_statement" => {}
            _ => return Err(ParseError::refused(Reason::NotModelled, feature, alias.span)),
        }
        Ok(())
    }
}
