//! What is assigned to or deleted. It is read as an expression first, since only what follows tells the two apart.

use super::parser::{Parsed, Parser};
use super::tree::{Binding, Expr, ExprKind, Link, LinkKind, Operator, Target};
use super::{ParseError, Span};
use crate::Reason;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Use {
    Assign,
    Augment,
    Annotate,
    Loop,
    With,
    Delete,
}

impl Parser<'_> {
    /// Targets that an `in` may follow.
    pub fn targets(&mut self, purpose: Use) -> Parsed<Target> {
        let written = self.bare_tuple(|parser| parser.starred_or(Self::arithmetic))?;
        self.target(written, purpose)
    }

    pub fn target(&self, Expr { kind, span }: Expr, purpose: Use) -> Parsed<Target> {
        let refused = || Err(ParseError::refused(Reason::Target, "", span));
        match kind {
            ExprKind::Name(name) => Ok(Target::Name(Binding { name, span })),
            ExprKind::Tuple(items) | ExprKind::List(items) if !matches!(purpose, Use::Augment | Use::Annotate) => {
                self.several(items, purpose, span)
            }
            ExprKind::Chain { first, mut links } => {
                let Some(Link { kind, mut operands, span }) = links.pop() else { return refused() };
                let owner = Expr::chain(*first, links);
                match kind {
                    LinkKind::Attribute(name) => Ok(Target::Attribute { owner, name, span }),
                    LinkKind::Operate(Operator::Index) => Ok(Target::Item { owner, index: operands.remove(0), span }),
                    LinkKind::Operate(Operator::Slice) => {
                        Ok(Target::Item { owner, index: Expr { kind: ExprKind::Slice(operands), span }, span })
                    }
                    _ => refused(),
                }
            }
            ExprKind::Bool(value) if self.profile.has_old_grammar => {
                Err(ParseError::refused(Reason::NotModelled, if value { "True = …" } else { "False = …" }, span))
            }
            _ => refused(),
        }
    }

    fn several(&self, items: Vec<Expr>, purpose: Use, span: Span) -> Parsed<Target> {
        let (mut targets, mut starred) = (Vec::new(), None);
        for mut item in items {
            if purpose != Use::Delete
                && starred.is_none()
                && let ExprKind::Starred(inner) = item.kind
            {
                (starred, item) = (Some(targets.len()), *inner);
            }
            targets.push(self.target(item, purpose)?);
        }
        Ok(Target::Several { targets, starred, span })
    }
}
