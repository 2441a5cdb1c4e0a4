//! Simple statements, and what is assigned to.

use std::collections::BTreeSet;

use super::Generator;
use crate::Span;
use crate::compiler::code::CodeKind;
use crate::compiler::op::Op;
use crate::syntax::tree::{
    Binding, Expr, ExprKind, Import, Link, LinkKind, Name, Operator, Statement, StatementKind, Target,
};

impl Generator<'_> {
    pub(super) fn block(&mut self, statements: &mut [Statement]) {
        statements.iter_mut().for_each(|statement| self.statement(statement, false));
    }

    pub(super) fn statement(&mut self, statement: &mut Statement, is_outermost: bool) {
        let Statement { ref mut kind, line, opening, span, .. } = *statement;
        self.emit(Op::Statement { line, is_outermost }, opening);
        if let StatementKind::Global(names) = kind {
            self.levels[0].assembler.code.globals.extend(names.iter().cloned());
            self.assembler().code.globals.extend(names.iter().cloned());
        }
        match kind {
            StatementKind::Expression(value) => {
                let op = if self.kind() == CodeKind::Module { Op::Show { echoes: self.echoes } } else { Op::Discard };
                self.apply([value], op, span);
            }
            StatementKind::Assign { targets, value } => {
                if self.assign_crosswise(targets, value) {
                    return;
                }
                self.expression(value);
                let last = targets.len() - 1;
                for (index, target) in targets.iter_mut().enumerate() {
                    if index < last {
                        self.emit(Op::Copy(0), span);
                    }
                    self.assign(target, span);
                }
            }
            StatementKind::Augment { target, operator, value } => self.augment(target, *operator, value, span),
            StatementKind::Annotate { target, annotation, value } => {
                match value {
                    Some(value) => {
                        self.expression(value);
                        self.assign(target, span);
                    }
                    None => self.emit(Op::Pass, span),
                }
                if self.kind() != CodeKind::Function {
                    self.annotation(annotation);
                }
            }
            StatementKind::Delete(targets) => targets.iter_mut().for_each(|target| self.delete(target)),
            StatementKind::Import(imports) => imports.iter().for_each(|import| self.import(import)),
            StatementKind::ImportFrom { module, .. } if **module == *"__future__" => self.emit(Op::Pass, span),
            StatementKind::ImportFrom { module, members } => {
                self.emit(Op::Import(module.clone()), span);
                if members.is_empty() {
                    self.emit(Op::ImportAll, span);
                }
                for (member, alias) in members {
                    self.emit(Op::ImportMember(member.clone()), alias.span);
                    self.bind(alias);
                }
                self.plumb([Op::Pop]);
            }
            StatementKind::Global(_) | StatementKind::Nonlocal(_) if !is_outermost => {}
            StatementKind::Global(_) | StatementKind::Nonlocal(_) | StatementKind::Pass => self.emit(Op::Pass, span),
            StatementKind::Print { file, items, ends_line } => {
                let has_file = file.as_mut().map(|file| self.expression(file)).is_some();
                items.iter_mut().for_each(|(item, span)| self.apply([item], Op::PrintItem { has_file }, *span));
                if *ends_line {
                    self.emit(Op::PrintNewline { has_file }, span);
                }
                if has_file {
                    self.plumb([Op::Pop]);
                }
            }
            StatementKind::Break => self.leave_round(Op::Break, span),
            StatementKind::Continue => self.leave_round(Op::Continue, span),
            StatementKind::Return(value) => {
                self.or_none(value.as_mut(), span);
                self.leave_function(line, span);
            }
            StatementKind::Raise { exception: None, .. } => self.emit(Op::RaiseAgain, span),
            StatementKind::Raise { exception: Some(exception), cause } => {
                let op = Op::Raise { has_cause: cause.is_some() };
                self.apply([exception].into_iter().chain(cause), op, span);
            }
            StatementKind::Assert { condition, message } => self.assert(condition, message.as_mut(), span),
            StatementKind::If { branches, otherwise } => self.choice(branches, otherwise),
            StatementKind::While { condition, body, otherwise } => {
                self.while_loop(line, span, condition, body, otherwise);
            }
            StatementKind::For { target, iterable, body, otherwise } => {
                self.iterator(iterable, true, span);
                self.for_loop((line, opening, span), target, body, otherwise);
            }
            StatementKind::Try { body, handlers, otherwise, finally } => {
                self.attempt(body, handlers, otherwise, finally)
            }
            StatementKind::With { items, body } => self.with(line, opening, items, body),
            StatementKind::Def { decorators, name, function } => {
                self.decorated(decorators, name, |generator| generator.function(function, span));
            }
            StatementKind::Class { decorators, name, bases, body } => {
                self.decorated(decorators, name, |generator| generator.class(&name.name, bases, body, span));
            }
        }
    }

    /// A function's `a, b = x, y` needs no tuple, and stores its last value first. Returns whether it is one.
    fn assign_crosswise(&mut self, targets: &[Target], value: &mut Expr) -> bool {
        let ([Target::Several { targets, starred: None, .. }], ExprKind::Tuple(values)) = (targets, &mut value.kind)
        else {
            return false;
        };
        let level = self.level();
        let is_own = |name| level.own.get(name).is_some_and(|local| !level.assembler.code.variables[local.0].is_shared);
        let bindings =
            targets.iter().filter_map(|target| if let Target::Name(binding) = target { Some(binding) } else { None });
        let own: BTreeSet<_> = bindings.clone().map(|binding| &binding.name).filter(|name| is_own(*name)).collect();
        let applies = matches!(values.len(), 2 | 3)
            && [own.len(), targets.len()] == [values.len(); 2]
            && !values.iter().any(Expr::is_starred)
            && self.profile.stores_crosswise
            && self.kind() == CodeKind::Function;
        if applies {
            values.iter_mut().for_each(|value| self.expression(value));
            bindings.rev().for_each(|binding| self.bind(binding));
        }
        applies
    }

    pub(super) fn or_none(&mut self, value: Option<&mut Expr>, span: Span) {
        match value {
            Some(value) => self.expression(value),
            None => self.emit(Op::None, span),
        }
    }

    fn import(&mut self, Import { module, is_whole, span, alias }: &Import) {
        self.emit(Op::Import(module.clone()), *span);
        if let Some((package, _)) = module.split_once('.').filter(|_| !is_whole) {
            self.plumb([Op::Pop, Op::Import(package.into())]);
        }
        self.bind(alias);
    }

    fn assert(&mut self, condition: &mut Expr, message: Option<&mut Expr>, span: Span) {
        let (fails, after) = (self.label(), self.label());
        self.test(condition);
        self.emit(Op::JumpUnless { target: fails, is_told: true }, span);
        self.plumb([Op::Jump(after)]);
        self.place(fails);
        self.plumb([Op::AssertionError]);
        let call = Op::call(message.is_some().into());
        self.apply(message, call, span);
        self.emit(Op::Raise { has_cause: false }, span);
        self.place(after);
    }

    pub(super) fn bind(&mut self, binding: &Binding) {
        let place = self.resolve(&binding.name);
        self.emit(Op::Store(place), binding.span);
    }

    pub(super) fn assign(&mut self, target: &mut Target, statement: Span) {
        match target {
            Target::Name(binding) => self.bind(binding),
            Target::Attribute { owner, name, .. } => {
                let op = Op::StoreAttribute { owner: spelling(owner), name: name.clone() };
                self.apply([owner], op, statement);
            }
            Target::Item { owner, index, .. } => {
                let op = Op::StoreItem { owner: spelling(owner) };
                self.apply([owner, index], op, statement);
            }
            Target::Several { targets, starred, span } => {
                let start = if let Some(Target::Name(first)) = targets.first() { first.span } else { *span };
                self.emit(Op::Unpack { count: targets.len(), starred: *starred }, start.to(statement));
                targets.iter_mut().for_each(|target| self.assign(target, statement));
            }
        }
    }

    fn augment(&mut self, target: &mut Target, operator: Operator, value: &mut Expr, statement: Span) {
        let (parts, store) = match target {
            Target::Name(binding) => {
                let place = self.resolve(&binding.name);
                self.emit(Op::Load(place.clone()), binding.span);
                (0, Op::Store(place))
            }
            Target::Attribute { owner, name, span } => {
                self.apply([&mut *owner], Op::Copy(0), *span);
                self.emit(Op::Attribute(name.clone()), *span);
                (1, Op::StoreAttribute { owner: spelling(owner), name: name.clone() })
            }
            Target::Item { owner, index, span } => {
                self.apply([&mut *owner, index], Op::Copy(1), *span);
                self.plumb([Op::Copy(1), Op::Operate(Operator::Index)]);
                (2, Op::StoreItem { owner: spelling(owner) })
            }
            Target::Several { .. } => unreachable!("the parser rejects it"),
        };
        self.apply([value], Op::Augment(operator), statement);
        if parts > 0 {
            self.plumb([Op::Bury(parts)]);
        }
        self.emit(store, statement);
    }

    fn delete(&mut self, target: &mut Target) {
        match target {
            Target::Name(binding) => {
                let place = self.resolve(&binding.name);
                self.emit(Op::Delete(place), binding.span);
            }
            Target::Attribute { owner, name, span } => {
                let op = Op::DeleteAttribute { owner: spelling(owner), name: name.clone() };
                self.apply([owner], op, *span);
            }
            Target::Item { owner, index, span } => {
                let op = Op::DeleteItem { owner: spelling(owner) };
                self.apply([owner, index], op, *span);
            }
            Target::Several { targets, .. } => targets.iter_mut().for_each(|target| self.delete(target)),
        }
    }
}

/// How a caption names the object that is changed.
fn spelling(owner: &Expr) -> Name {
    match &owner.kind {
        ExprKind::Name(name) => name.clone(),
        ExprKind::Chain { first, links } if let [Link { kind: LinkKind::Attribute(name), .. }] = &links[..] => {
            format!("{}.{name}", spelling(first)).into()
        }
        _ => "…".into(),
    }
}
