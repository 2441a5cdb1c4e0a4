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
    /// `target += value` and its kin. The target is a name, an attribute or an item.
    Augment {
        target: Target,
        operator: Operator,
        value: Expr,
    },
    Annotate {
        target: Target,
        annotation: Expr,
        value: Option<Expr>,
    },
    Delete(Vec<Target>),
    Import(Vec<Import>),
    /// `from module import …`. With no members, it is `*`.
    ImportFrom {
        module: Name,
        members: Vec<(Name, Binding)>,
    },
    Global(Vec<Name>),
    Nonlocal(Vec<Name>),
    /// Python 2's `print`, with each item's extent.
    Print {
        file: Option<Expr>,
        items: Vec<(Expr, Span)>,
        ends_line: bool,
    },
    Pass,
    Break,
    Continue,
    Return(Option<Expr>),
    /// Python 2's `raise Class, value` is parsed as `raise Class(value)`.
    Raise {
        exception: Option<Expr>,
        cause: Option<Expr>,
    },
    Assert {
        condition: Expr,
        message: Option<Expr>,
    },
    /// `if` and each `elif`.
    If {
        branches: Vec<Branch>,
        otherwise: Vec<Statement>,
    },
    While {
        condition: Expr,
        body: Vec<Statement>,
        otherwise: Vec<Statement>,
    },
    For {
        target: Target,
        iterable: Expr,
        body: Vec<Statement>,
        otherwise: Vec<Statement>,
    },
    Try {
        body: Vec<Statement>,
        handlers: Vec<Except>,
        otherwise: Vec<Statement>,
        finally: Vec<Statement>,
    },
    With {
        items: Vec<WithItem>,
        body: Vec<Statement>,
    },
    Def {
        decorators: Vec<Expr>,
        name: Binding,
        function: Box<Function>,
    },
    Class {
        decorators: Vec<Expr>,
        name: Binding,
        bases: Vec<Expr>,
        body: Vec<Statement>,
    },
}

pub(crate) struct Branch {
    pub condition: Expr,
    pub body: Vec<Statement>,
    /// Of its header.
    pub line: u32,
    pub span: Span,
}

/// `except class as alias:`
pub(crate) struct Except {
    pub class: Option<Expr>,
    pub alias: Option<Binding>,
    pub body: Vec<Statement>,
    /// Of its header.
    pub line: u32,
    pub span: Span,
}

/// A `def`, or a `lambda`, whose body is one `return`. Python 2's `(a, b)` as a parameter adds an assignment.
pub(crate) struct Function {
    /// Its `__name__`. In a class, a private name is bound under another.
    pub name: Name,
    pub parameters: Vec<Parameter>,
    pub returns: Option<Expr>,
    pub body: Vec<Statement>,
}

pub(crate) struct Parameter {
    pub name: Binding,
    pub kind: ParameterKind,
    pub annotation: Option<Expr>,
    pub default: Option<Expr>,
}

/// In the order in which they may be written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum ParameterKind {
    PositionalOnly,
    Ordinary,
    /// `*args`
    Rest,
    KeywordOnly,
    /// `**kwargs`
    RestKeywords,
}

/// A name that is assigned to.
pub(crate) struct Binding {
    pub name: Name,
    pub span: Span,
}

/// What is assigned to, or deleted.
pub(crate) enum Target {
    Name(Binding),
    Attribute {
        owner: Expr,
        name: Name,
        span: Span,
    },
    Item {
        owner: Expr,
        index: Expr,
        span: Span,
    },
    /// The value is unpacked. The target at `starred` gets a list of what the others leave.
    Several {
        targets: Vec<Target>,
        starred: Option<usize>,
        span: Span,
    },
}

/// `import module as alias`. A dotted module with no `as` binds its first part, and so `is_whole` is false.
pub(crate) struct Import {
    pub module: Name,
    pub is_whole: bool,
    pub span: Span,
    pub alias: Binding,
}

pub(crate) struct WithItem {
    pub manager: Expr,
    /// The header, as far as the manager's end.
    pub span: Span,
    pub alias: Option<Target>,
}

pub(crate) struct Expr {
    pub kind: ExprKind,
    pub span: Span,
}

pub(crate) enum ExprKind {
    None,
    Ellipsis,
    Bool(bool),
    Int(i64),
    /// An integer past 64 bits, or one with Python 2's `L`. The digits have no prefix and no underscores.
    Long {
        digits: String,
        radix: u32,
    },
    Float(f64),
    Strings(Rc<Strings>),
    Name(Name),
    Tuple(Vec<Expr>),
    List(Vec<Expr>),
    Set(Vec<Expr>),
    /// An entry with no key is `**value`.
    Dict(Vec<(Option<Expr>, Expr)>),
    /// `*value`, in a tuple, a list, a set or a call's positional arguments.
    Starred(Box<Expr>),
    /// Start, stop and step as a `slice` object: in a target, or beside a comma. Otherwise it is [`Operator::Slice`].
    Slice(Vec<Expr>),
    Comprehension(Box<Comprehension>),
    /// An f-string's field, or Python 2's `` `value` ``.
    Field {
        value: Box<Expr>,
        conversion: Option<char>,
        spec: Option<Box<Expr>>,
    },
    /// An f-string, unless it has just one piece.
    Pieces(Vec<Expr>),
    Unary(Operator, Box<Expr>),
    /// A value, and what is done to it from left to right. There is at least one link.
    Chain {
        first: Box<Expr>,
        links: Vec<Link>,
    },
    /// `a < b <= c`, with two or more operators. A single comparison is a link of a chain.
    Comparisons {
        operands: Vec<Expr>,
        operators: Vec<Operator>,
    },
    And(Vec<Expr>),
    Or(Vec<Expr>),
    Conditional {
        condition: Box<Expr>,
        then: Box<Expr>,
        otherwise: Box<Expr>,
    },
    /// `name := value`
    Named(Binding, Box<Expr>),
    Lambda(Box<Function>),
    Yield(Option<Box<Expr>>),
    YieldFrom(Box<Expr>),
    /// An object, by its place in the tree's arena. The compiler puts these in place of what it can work out.
    Constant(usize),
    /// What the compiler makes of a list of constants: a copy of one constant tuple.
    ListOf(Box<Expr>),
}

pub(crate) struct Link {
    pub kind: LinkKind,
    /// A call's arguments, the positional ones first, or an operator's operands after the first.
    pub operands: Vec<Expr>,
    pub span: Span,
}

pub(crate) enum LinkKind {
    Attribute(Name),
    /// The last arguments are named by `keywords`. One with no name is `**value`.
    Call {
        keywords: Vec<Option<Name>>,
    },
    Operate(Operator),
}

/// `[item for … if …]`, or the same in other brackets.
pub(crate) struct Comprehension {
    pub kind: ComprehensionKind,
    /// The item, or a dict's key and value.
    pub items: Vec<Expr>,
    /// Outermost first. There is at least one.
    pub loops: Vec<Loop>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ComprehensionKind {
    List,
    Set,
    Dict,
    Generator,
}

/// `for target in iterable if condition`
pub(crate) struct Loop {
    pub target: Target,
    pub iterable: Expr,
    /// Each with the extent from `for` to its end.
    pub conditions: Vec<(Expr, Span)>,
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

impl Statement {
    /// Whether it is only a literal, and so a docstring if it comes first.
    pub fn is_string(&self) -> bool {
        matches!(&self.kind, StatementKind::Expression(Expr { kind: ExprKind::Strings(strings), .. })
            if strings.parts.iter().all(|part| !part.is_piece))
    }
}

impl Expr {
    pub fn is_starred(&self) -> bool {
        matches!(self.kind, ExprKind::Starred(_))
    }

    pub fn chain(first: Self, links: Vec<Link>) -> Self {
        match links.last() {
            Some(last) => Self { span: last.span, kind: ExprKind::Chain { first: Box::new(first), links } },
            None => first,
        }
    }
}
