//! What is directly inside each node of the tree, for the passes that treat most nodes alike.

use std::iter::{repeat, repeat_n};

use super::tree::{Comprehension, Expr, ExprKind, Function, Statement, StatementKind, Target};

pub(crate) enum Child<'a> {
    Expr(&'a mut Expr),
    Target(&'a mut Target),
    Block(&'a mut [Statement]),
}

fn expressions<'a>(all: impl IntoIterator<Item = &'a mut Expr>) -> impl Iterator<Item = Child<'a>> {
    all.into_iter().map(Child::Expr)
}

impl<'a> Child<'a> {
    pub fn into_expr(self) -> Option<&'a mut Expr> {
        if let Self::Expr(expr) = self { Some(expr) } else { None }
    }

    /// In the order in which they are evaluated, except that a function's body comes where it is written.
    pub fn children(self) -> Vec<Child<'a>> {
        match self {
            Self::Expr(expr) => expr.children(),
            Self::Target(Target::Name(_)) => Vec::new(),
            Self::Target(Target::Attribute { owner, .. }) => vec![Child::Expr(owner)],
            Self::Target(Target::Item { owner, index, .. }) => expressions([owner, index]).collect(),
            Self::Target(Target::Several { targets, .. }) => targets.iter_mut().map(Child::Target).collect(),
            Self::Block(block) => block.iter_mut().flat_map(Statement::children).collect(),
        }
    }
}

impl Expr {
    pub fn children(&mut self) -> Vec<Child<'_>> {
        use ExprKind::*;
        match &mut self.kind {
            None | Ellipsis | Bool(_) | Int(_) | Long { .. } | Float(_) | Strings(_) | Name(_) | Constant(_) => {
                Vec::new()
            }
            Tuple(items) | List(items) | Set(items) | Slice(items) | Pieces(items) | And(items) | Or(items) => {
                expressions(items).collect()
            }
            Comparisons { operands, .. } => expressions(operands).collect(),
            Dict(entries) => {
                expressions(entries.iter_mut().flat_map(|(key, value)| key.iter_mut().chain([value]))).collect()
            }
            Comprehension(comprehension) => comprehension.children(),
            Field { value, spec, .. } => expressions([&mut **value].into_iter().chain(spec.as_deref_mut())).collect(),
            Unary(_, inner) | ListOf(inner) | Starred(inner) | Named(_, inner) | YieldFrom(inner) => {
                vec![Child::Expr(inner)]
            }
            Yield(value) => expressions(value.as_deref_mut()).collect(),
            Conditional { condition, then, otherwise } => {
                expressions([condition, then, otherwise].map(|part| &mut **part)).collect()
            }
            Lambda(function) => function.children(),
            Chain { first, links } => {
                expressions([&mut **first].into_iter().chain(links.iter_mut().flat_map(|link| &mut link.operands)))
                    .collect()
            }
        }
    }
}

impl Comprehension {
    /// The first is the outermost iterable, which belongs to the scope around it.
    pub fn children(&mut self) -> Vec<Child<'_>> {
        let mut children = Vec::new();
        for round in &mut self.loops {
            children.extend([Child::Expr(&mut round.iterable), Child::Target(&mut round.target)]);
            children.extend(expressions(round.conditions.iter_mut().map(|(condition, _)| condition)));
        }
        children.extend(expressions(&mut self.items));
        children
    }
}

impl Function {
    /// The last is its body, and the others belong to the scope around it.
    pub fn children(&mut self) -> Vec<Child<'_>> {
        let written = self.parameters.iter_mut().flat_map(|own| own.annotation.iter_mut().chain(&mut own.default));
        expressions(written.chain(&mut self.returns)).chain([Child::Block(&mut self.body)]).collect()
    }
}

impl Statement {
    /// Its children, each with the line of the clause that it is in.
    pub fn children_by_line(&mut self) -> Vec<(u32, Child<'_>)> {
        let own = self.line;
        let lines: Vec<_> = match &self.kind {
            StatementKind::If { branches, .. } => branches.iter().flat_map(|branch| [branch.line; 2]).collect(),
            StatementKind::Try { handlers, .. } => {
                let clauses =
                    handlers.iter().flat_map(|handler| repeat_n(handler.line, 1 + handler.class.iter().len()));
                [own].into_iter().chain(clauses).collect()
            }
            _ => Vec::new(),
        };
        lines.into_iter().chain(repeat(own)).zip(self.children()).collect()
    }

    pub fn children(&mut self) -> Vec<Child<'_>> {
        use StatementKind::*;
        match &mut self.kind {
            Import(_) | ImportFrom { .. } | Global(_) | Nonlocal(_) | Pass | Break | Continue => Vec::new(),
            Expression(value) => vec![Child::Expr(value)],
            Assign { targets, value } => expressions([value]).chain(targets.iter_mut().map(Child::Target)).collect(),
            Augment { target, value, .. } => vec![Child::Target(target), Child::Expr(value)],
            Annotate { target, annotation, value } => {
                expressions(value).chain([Child::Target(target), Child::Expr(annotation)]).collect()
            }
            Delete(targets) => targets.iter_mut().map(Child::Target).collect(),
            Print { file, items, .. } => {
                expressions(file.iter_mut().chain(items.iter_mut().map(|(item, _)| item))).collect()
            }
            Return(value) => expressions(value).collect(),
            Raise { exception, cause } => expressions(exception.iter_mut().chain(cause)).collect(),
            Assert { condition, message } => expressions([condition].into_iter().chain(message)).collect(),
            If { branches, otherwise } => branches
                .iter_mut()
                .flat_map(|branch| [Child::Expr(&mut branch.condition), Child::Block(&mut branch.body)])
                .chain([Child::Block(otherwise)])
                .collect(),
            While { condition, body, otherwise } => {
                vec![Child::Expr(condition), Child::Block(body), Child::Block(otherwise)]
            }
            For { target, iterable, body, otherwise } => {
                vec![Child::Expr(iterable), Child::Target(target), Child::Block(body), Child::Block(otherwise)]
            }
            Try { body, handlers, otherwise, finally } => {
                let handlers = handlers
                    .iter_mut()
                    .flat_map(|handler| expressions(&mut handler.class).chain([Child::Block(&mut handler.body)]));
                let last = [Child::Block(otherwise), Child::Block(finally)];
                [Child::Block(body)].into_iter().chain(handlers).chain(last).collect()
            }
            With { items, body } => items
                .iter_mut()
                .flat_map(|item| expressions([&mut item.manager]).chain(item.alias.iter_mut().map(Child::Target)))
                .chain([Child::Block(body)])
                .collect(),
            Def { decorators, function, .. } => expressions(decorators).chain(function.children()).collect(),
            Class { decorators, bases, body, .. } => {
                expressions(decorators.iter_mut().chain(bases)).chain([Child::Block(body)]).collect()
            }
        }
    }
}
