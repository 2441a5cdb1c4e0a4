//! The syntax tree.
//!
//! It is only as deep as the program's brackets and blocks, which have limits, so a pass may recurse over it. What
//! merely goes on to the right, as `a + b + c` and `s.strip().encode()` do, is one [`ExprKind::Chain`].

use std::ops::Range;
use std::rc::Rc;

use super::SyntaxError;
pub(crate) use super::operator::Operator;
use crate::Span;

pub(crate) type Name = Rc<str>;

/// What CPython parses in one go: a statement at the prompt, or a whole script.
pub(crate) struct Passage {
    pub body: Result<Vec<Statement>, Broken>,
    /// Its first line's number and extent.
    pub line: u32,
    pub span: Span,
    /// Every name, attribute and keyword in it.
    pub names: Vec<Name>,
    /// At the prompt, its lines as they were typed.
    pub typed: Option<String>,
}

/// What is left of a passage that has a mistake. Nothing of it runs.
pub(crate) struct Broken {
    pub error: SyntaxError,
    /// Where the statement with the mistake begins.
    pub line: u32,
    /// The literals that came before the mistake, of which CPython has made objects by then.
    pub strings: Vec<Rc<Strings>>,
}

pub(crate) struct Statement {
    pub kind: StatementKind,
    pub line: u32,
    /// Whether it has its line from the start, and does not follow a `;` or a `:`.
    pub starts_line: bool,
    /// What is pointed at as it begins: the whole line, if it starts one.
    pub opening: Span,
    /// The statement itself, or only the header of one that has a block.
    pub span: Span,
}

pub(crate) enum StatementKind {
    Expression(Expr),
    Assign {
        targets: Vec<Target>,
        value: Expr,
    },
    /// `x[…] = value`. The operands are `x` and those of its subscript.
    AssignItem {
        operands: Vec<Expr>,
        value: Expr,
    },
    AddAssign {
        target: Binding,
        value: Expr,
    },
    Import(Vec<Import>),
    /// Python 2's `print`, with each item's extent.
    Print {
        items: Vec<(Expr, Span)>,
        ends_line: bool,
    },
    Pass,
    For {
        target: Target,
        iterable: Expr,
        body: Vec<Statement>,
    },
    If {
        condition: Expr,
        body: Vec<Statement>,
    },
    With {
        items: Vec<WithItem>,
        body: Vec<Statement>,
    },
}

/// A name that is assigned to.
pub(crate) struct Binding {
    pub name: Name,
    pub span: Span,
}

/// Names to assign to. With a comma, the value is unpacked.
pub(crate) struct Target {
    pub names: Vec<Binding>,
    pub unpacks: bool,
}

/// `import module as alias`, or `from module import member as alias`.
pub(crate) struct Import {
    pub module: Name,
    pub member: Option<Name>,
    pub span: Span,
    pub alias: Binding,
}

pub(crate) struct WithItem {
    pub manager: Expr,
    /// The header, as far as the manager's end.
    pub span: Span,
    pub alias: Binding,
}

pub(crate) struct Expr {
    pub kind: ExprKind,
    pub span: Span,
}

pub(crate) enum ExprKind {
    None,
    Bool(bool),
    Int(i64),
    Strings(Rc<Strings>),
    Name(Name),
    Tuple(Vec<Expr>),
    List(Vec<Expr>),
    Comprehension(Box<Comprehension>),
    /// An f-string's field.
    Field {
        value: Box<Expr>,
        conversion: Option<char>,
        spec: Option<Box<Expr>>,
    },
    /// An f-string, unless it has just one piece.
    Pieces(Vec<Expr>),
    Negate(Box<Expr>),
    /// A value, and what is done to it from left to right. There is at least one link.
    Chain {
        first: Box<Expr>,
        links: Vec<Link>,
    },
    /// An object, by its place in the tree's arena. The compiler puts these in place of what it can work out.
    Constant(usize),
    /// What the compiler makes of a list of constants: a copy of one constant tuple.
    ListOf(Box<Expr>),
}

pub(crate) struct Link {
    pub kind: LinkKind,
    /// A call's arguments, or an operator's operands after the first.
    pub operands: Vec<Expr>,
    pub span: Span,
}

pub(crate) enum LinkKind {
    Attribute(Name),
    /// The last arguments are named by `keywords`.
    Call {
        keywords: Vec<Name>,
    },
    Operate(Operator),
}

/// `[item for variable in iterable if condition]`
pub(crate) struct Comprehension {
    pub item: Expr,
    pub variable: Name,
    pub iterable: Expr,
    /// With the extent from `for` to its end.
    pub condition: Option<(Expr, Span)>,
    /// From `for` to the iterable's end.
    pub header: Span,
}

/// Adjacent literals, which make one object.
pub(crate) struct Strings {
    pub parts: Vec<Literal>,
    /// Where their statement begins.
    pub line: u32,
    pub span: Span,
}

/// One string or bytes token.
#[derive(Clone, Debug)]
pub(crate) struct Literal {
    /// With its prefix and quotes. A file that is read raw may have bytes here that are not UTF-8.
    pub token: Vec<u8>,
    /// What is between the quotes.
    pub body: Range<usize>,
    pub is_bytes: bool,
    pub is_raw: bool,
    /// Text between the fields of an f-string, which has no quotes of its own.
    pub is_piece: bool,
    pub span: Span,
}

impl Expr {
    pub fn chain(first: Self, links: Vec<Link>) -> Self {
        match links.last() {
            Some(last) => Self { span: last.span, kind: ExprKind::Chain { first: Box::new(first), links } },
            None => first,
        }
    }

    /// The expressions directly inside it, in the order in which they are evaluated.
    pub fn children(&mut self) -> Vec<&mut Self> {
        match &mut self.kind {
            ExprKind::None
            | ExprKind::Bool(_)
            | ExprKind::Int(_)
            | ExprKind::Strings(_)
            | ExprKind::Name(_)
            | ExprKind::Constant(_) => Vec::new(),
            ExprKind::Tuple(items) | ExprKind::List(items) | ExprKind::Pieces(items) => items.iter_mut().collect(),
            ExprKind::Comprehension(comprehension) => {
                let Comprehension { item, iterable, condition, .. } = &mut **comprehension;
                let condition = condition.as_mut().map(|(condition, _)| condition);
                [iterable].into_iter().chain(condition).chain([item]).collect()
            }
            ExprKind::Field { value, spec, .. } => [&mut **value].into_iter().chain(spec.as_deref_mut()).collect(),
            ExprKind::Negate(inner) | ExprKind::ListOf(inner) => vec![inner],
            ExprKind::Chain { first, links } => {
                [&mut **first].into_iter().chain(links.iter_mut().flat_map(|link| &mut link.operands)).collect()
            }
        }
    }
}

impl Statement {
    /// Its own expressions, in the order in which they are evaluated, and its block.
    pub fn children(&mut self) -> (Vec<&mut Expr>, &mut [Self]) {
        match &mut self.kind {
            StatementKind::Import(_) | StatementKind::Pass => (Vec::new(), &mut []),
            StatementKind::Expression(value)
            | StatementKind::Assign { value, .. }
            | StatementKind::AddAssign { value, .. } => (vec![value], &mut []),
            StatementKind::AssignItem { operands, value } => ([value].into_iter().chain(operands).collect(), &mut []),
            StatementKind::Print { items, .. } => (items.iter_mut().map(|(item, _)| item).collect(), &mut []),
            StatementKind::For { iterable: value, body, .. } | StatementKind::If { condition: value, body } => {
                (vec![value], body)
            }
            StatementKind::With { items, body } => (items.iter_mut().map(|item| &mut item.manager).collect(), body),
        }
    }
}
