//! `import` statements, and the features of `__future__` that change how a program is read.

use super::Mistake;
use super::parser::{Parsed, Parser};
use super::tree::{Binding, Import, Name, StatementKind};
use crate::target::Profile;

pub(super) const FUTURE: &str = "__future__";

/// At the prompt these last from one passage to the next.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Futures {
    pub print_function: bool,
    pub unicode_literals: bool,
    pub division: bool,
    pub annotations: bool,
}

impl Futures {
    /// Returns whether the release has that feature.
    pub fn enable(&mut self, profile: &Profile, feature: &str) -> bool {
        let is_old = profile.has_old_grammar;
        match feature {
            "print_function" => self.print_function = true,
            "unicode_literals" => self.unicode_literals = is_old,
            "division" => self.division = true,
            "annotations" if !is_old => self.annotations = true,
            "generator_stop" if !is_old => {}
            "nested_scopes" | "generators" | "absolute_import" | "with_statement" => {}
            _ => return false,
        }
        true
    }
}

impl Parser<'_> {
    pub fn imports(&mut self) -> Parsed<StatementKind> {
        let imports = self.separated(",", Self::import)?;
        self.check_ended().map(|()| StatementKind::Import(imports))
    }

    fn import(&mut self) -> Parsed<Import> {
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
        for (feature, _) in members.iter().filter(|_| *module == *FUTURE) {
            self.futures.enable(self.profile, feature);
        }
        self.check_ended().map(|()| StatementKind::ImportFrom { module, members })
    }

    fn members(&mut self) -> Parsed<Vec<(Name, Binding)>> {
        let (is_bracketed, mut members) = (self.accept("("), vec![self.member()?]);
        while self.accept(",") && !(is_bracketed && self.sees(")")) {
            if !is_bracketed && (self.at_end() || (self.profile.has_old_grammar && self.sees(";"))) {
                return self.report_if(true, Mistake::TrailingComma).map(|()| members);
            }
            members.push(self.member()?);
        }
        if is_bracketed { self.expect(")").map(|()| members) } else { Ok(members) }
    }

    fn member(&mut self) -> Parsed<(Name, Binding)> {
        let member = self.binding()?;
        let name = self.after("as", Self::binding)?.map_or_else(|| member.name.clone(), |alias| alias.name);
        Ok((member.name, Binding { name, span: self.since(member.span) }))
    }
}
