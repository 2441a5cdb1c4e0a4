//! Programs and their trees.

use crate::syntax::tree::{Broken, Expr, ExprKind, Function, LinkKind, Passage, Statement, StatementKind, Target};
use crate::syntax::walk::Child;
use crate::{Request, Span};

fn quoted(program: &str, span: Span) -> String {
    format!("`{}`", &program[span.start..span.end])
}

fn signature(function: &Function) -> String {
    let parameters = function.parameters.iter().map(|own| format!("{} {:?}", own.name.name, own.kind));
    format!("{}({})", function.name, parameters.collect::<Vec<_>>().join(", "))
}

fn expression_label(expr: &Expr) -> String {
    use ExprKind::*;
    match &expr.kind {
        None => "None".into(),
        Ellipsis => "Ellipsis".into(),
        Bool(_) => "Bool".into(),
        Int(number) => format!("Int {number}"),
        Long { digits, radix } => format!("Long {digits} base {radix}"),
        Float(number) => format!("Float {number}"),
        Strings(strings) => format!("Strings {}", strings.parts.len()),
        Name(name) => format!("Name {name}"),
        Tuple(_) => "Tuple".into(),
        List(_) => "List".into(),
        Set(_) => "Set".into(),
        Dict(entries) => format!("Dict {:?}", entries.iter().map(|(key, _)| key.is_some()).collect::<Vec<_>>()),
        Starred(_) => "Starred".into(),
        Slice(_) => "Slice".into(),
        Comprehension(own) => format!("Comprehension {:?}", own.kind),
        Field { conversion, .. } => format!("Field {conversion:?}"),
        Pieces(_) => "Pieces".into(),
        Unary(operator, _) => format!("{operator:?}"),
        Chain { links, .. } => links.iter().fold("Chain".to_owned(), |label, link| match &link.kind {
            LinkKind::Attribute(name) => format!("{label} .{name}"),
            LinkKind::Call { keywords } => format!("{label} call/{}{keywords:?}", link.operands.len()),
            LinkKind::Operate(operator) => format!("{label} {operator:?}"),
        }),
        Comparisons { operators, .. } => format!("Comparisons {operators:?}"),
        And(_) => "And".into(),
        Or(_) => "Or".into(),
        Conditional { .. } => "Conditional".into(),
        Named(binding, _) => format!("Named {}", binding.name),
        Lambda(function) => signature(function),
        Yield(_) => "Yield".into(),
        YieldFrom(_) => "YieldFrom".into(),
        Constant(_) | ListOf(_) => panic!("only the compiler makes this"),
    }
}

fn statement_label(statement: &Statement) -> String {
    use StatementKind::*;
    match &statement.kind {
        Expression(_) => "Expression".into(),
        Assign { .. } => "Assign".into(),
        Augment { operator, .. } => format!("Augment {operator:?}"),
        Annotate { .. } => "Annotate".into(),
        Delete(_) => "Delete".into(),
        Import(imports) => {
            format!(
                "Import {:?}",
                imports.iter().map(|one| (&one.module, one.is_whole, &one.alias.name)).collect::<Vec<_>>()
            )
        }
        ImportFrom { module, members } => {
            format!(
                "From {module} {:?}",
                members.iter().map(|(member, alias)| (member, &alias.name)).collect::<Vec<_>>()
            )
        }
        Global(names) => format!("Global {names:?}"),
        Nonlocal(names) => format!("Nonlocal {names:?}"),
        Print { ends_line, .. } => format!("Print ends_line={ends_line}"),
        Pass => "Pass".into(),
        Break => "Break".into(),
        Continue => "Continue".into(),
        Return(_) => "Return".into(),
        Raise { .. } => "Raise".into(),
        Assert { .. } => "Assert".into(),
        If { branches, .. } => format!("If, of {}", branches.len()),
        While { .. } => "While".into(),
        For { .. } => "For".into(),
        Try { handlers, .. } => format!("Try, of {}", handlers.len()),
        With { .. } => "With".into(),
        Def { name, function, .. } => format!("Def {} = {}", name.name, signature(function)),
        Class { name, .. } => format!("Class {}", name.name),
    }
}

fn outline(program: &str, node: Child, indent: usize) -> String {
    let line = |label: String, span| format!("{:indent$}{label} {}\n", "", quoted(program, span));
    let inside = |head: String, children: Vec<Child>| {
        children.into_iter().fold(head, |shown, child| shown + &outline(program, child, indent + 2))
    };
    let head = match node {
        Child::Block(block) => {
            let statement = |own: &mut Statement| {
                inside(line(format!("{}: {}", own.line, statement_label(own)), own.span), own.children())
            };
            return block.iter_mut().map(statement).collect();
        }
        Child::Expr(ref expr) => line(expression_label(expr), expr.span),
        Child::Target(ref target) => match target {
            Target::Name(binding) => line(format!("to {}", binding.name), binding.span),
            Target::Attribute { name, span, .. } => line(format!("to .{name}"), *span),
            Target::Item { span, .. } => line("to an item".into(), *span),
            Target::Several { starred, span, .. } => line(format!("to several, starred {starred:?}"), *span),
        },
    };
    inside(head, node.children())
}

fn show(Request { program, .. }: &Request, passage: Passage) -> String {
    match passage.body {
        Ok(mut statements) => outline(program, Child::Block(&mut statements), 0),
        Err(Broken { error, line, strings }) => {
            let before: Vec<_> = strings.iter().map(|strings| quoted(program, strings.span)).collect();
            let (place, class) = (quoted(program, error.span), error.class().name());
            format!("{line}: {place} after [{}]\n  {class}: {}\n", before.join(" "), error.mistake)
        }
    }
}

#[test]
fn trees() {
    insta::assert_snapshot!(super::report(include_str!("cases/trees.txt"), show));
}

#[test]
fn mistakes() {
    insta::assert_snapshot!(super::report(include_str!("cases/mistakes.txt"), show));
}
