//! What is assigned to or deleted. It is read as an expression first, since only what follows tells the two apart.

use super::parser::{Parsed, Parser};
use super::tree::{Binding, ComprehensionKind, Expr, ExprKind, LinkKind, Operator, Target};
use super::{Mistake, ParseError, Span};
use crate::Reason;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Use {
    Assign,
    Augment,
    Annotate,
    Delete,
}

impl ComprehensionKind {
    pub(super) fn description(self) -> &'static str {
        match self {
            Self::List => "list comprehension",
            Self::Set => "set comprehension",
            Self::Dict => "dict comprehension",
            Self::Generator => "generator expression",
        }
    }
}

impl Parser<'_> {
    /// Targets, which one of `ends` or the line's end must follow.
    pub fn targets(&mut self, purpose: Use, ends: &[&str]) -> Parsed<Target> {
        let start = self.at;
        let written = self.doubtful(|parser| {
            let written = parser.bare_tuple(|parser| parser.starred_or(Self::arithmetic))?;
            let has_ended = (parser.at_end() && purpose == Use::Delete) || ends.iter().any(|end| parser.sees(end));
            if has_ended { Ok(written) } else { Err(parser.unexpected()) }
        })?;
        // CPython blames a loop's target only once it has read the whole header as an expression.
        match self.target(written, purpose) {
            Err(error @ ParseError::Python(_)) => self.probe(start, Self::expressions).and(Err(error)),
            target => target,
        }
    }

    pub fn target(&mut self, written: Expr, purpose: Use) -> Parsed<Target> {
        let (description, Expr { kind, span }) = (self.describe(&written), written);
        let (is_old, unpacks) = (self.profile.has_old_grammar, matches!(purpose, Use::Assign | Use::Delete));
        let is_several = matches!(kind, ExprKind::Tuple(_) | ExprKind::List(_)) && description != "()";
        let mistake = match kind {
            ExprKind::Name(name) => return Ok(Target::Name(Binding { name, span })),
            ExprKind::Tuple(items) | ExprKind::List(items) if unpacks && is_several => {
                return self.several(items, purpose, span);
            }
            ExprKind::Tuple(items) | ExprKind::List(items) if is_old && is_several => {
                self.several(items, Use::Assign, span)?;
                Mistake::Unaugmentable
            }
            ExprKind::Chain { first, mut links } if matches!(description, "attribute" | "subscript") => {
                let mut last = links.remove(links.len() - 1);
                let (owner, span) = (Expr::chain(*first, links), last.span);
                let index = match last.kind {
                    LinkKind::Attribute(name) => {
                        self.report_if(is_old && *name == *"None" && purpose != Use::Delete, Mistake::AssignsNone)?;
                        return Ok(Target::Attribute { owner, name, span });
                    }
                    LinkKind::Operate(Operator::Index) => last.operands.remove(0),
                    _ => Expr { kind: ExprKind::Slice(last.operands), span },
                };
                return Ok(Target::Item { owner, index, span });
            }
            ExprKind::Starred(inner) if purpose == Use::Assign => {
                self.report(Mistake::LoneStarredTarget.at(span))?;
                return self.target(*inner, purpose);
            }
            ExprKind::None if is_old && purpose != Use::Delete => Mistake::AssignsNone,
            ExprKind::None | ExprKind::Bool(_) if is_old => {
                return Err(ParseError::refused(Reason::NotModelled, &format!("{description} = …"), span));
            }
            _ => match purpose {
                Use::Delete => Mistake::Undeletable,
                Use::Annotate if is_several => Mistake::AnnotatesSeveral,
                Use::Annotate => Mistake::Unannotatable,
                Use::Augment if !is_old => Mistake::Unaugmentable,
                Use::Assign | Use::Augment => Mistake::Unassignable,
            },
        };
        self.report(mistake.about(description, span))?;
        // Python 2 parses on, though nothing will run.
        Ok(Target::Several { targets: Vec::new(), starred: None, span })
    }

    fn several(&mut self, items: Vec<Expr>, purpose: Use, span: Span) -> Parsed<Target> {
        let (mut targets, mut starred) = (Vec::new(), None);
        for mut item in items {
            if purpose == Use::Assign
                && let ExprKind::Starred(inner) = item.kind
            {
                if starred.replace(targets.len()).is_some() {
                    self.report(Mistake::SeveralStarredTargets.at(item.span))?;
                }
                item = *inner;
            }
            targets.push(self.target(item, purpose)?);
        }
        Ok(Target::Several { targets, starred, span })
    }

    /// What CPython's errors call it.
    pub fn describe(&self, expr: &Expr) -> &'static str {
        use ExprKind::*;
        use Operator::{In, Index, Is, IsNot, Negate, NotIn};
        let (is_old, is_terse) = (self.profile.has_old_grammar, self.profile.terse_syntax_errors);
        let operation = if is_terse { "operator" } else { "expression" };
        match &expr.kind {
            None => "None",
            Bool(true) => "True",
            Bool(false) => "False",
            Ellipsis if is_terse => "Ellipsis",
            Ellipsis => "ellipsis",
            Name(_) => "name",
            Field { .. } if is_old => "repr",
            Dict(_) | Set(_) if is_old => "literal",
            Tuple(items) if is_old && items.is_empty() => "()",
            Unary(Negate, number) if is_old && matches!(number.kind, Int(_) | Long { .. } | Float(_)) => "literal",
            Strings(strings) if strings.parts.iter().any(|part| part.is_piece) => "f-string expression",
            Field { .. } | Pieces(_) => "f-string expression",
            Int(_) | Long { .. } | Float(_) | Strings(_) | Constant(_) | Slice(_) => "literal",
            Tuple(_) => "tuple",
            List(_) | ListOf(_) => "list",
            Set(_) => "set display",
            Dict(_) if is_terse => "dict display",
            Dict(_) => "dict literal",
            Starred(_) => "starred",
            Comprehension(own) => own.kind.description(),
            Unary(..) | And(_) | Or(_) => operation,
            Comparisons { .. } => "comparison",
            Conditional { .. } => "conditional expression",
            Named(..) => "named expression",
            Lambda(_) => "lambda",
            Yield(_) | YieldFrom(_) => "yield expression",
            Chain { links, .. } => match links[links.len() - 1].kind {
                LinkKind::Attribute(_) => "attribute",
                LinkKind::Call { .. } => "function call",
                LinkKind::Operate(Index | Operator::Slice) => "subscript",
                LinkKind::Operate(Is | IsNot | In | NotIn) => "comparison",
                LinkKind::Operate(operator) if operator.is_comparison() => "comparison",
                LinkKind::Operate(_) => operation,
            },
        }
    }
}
