//! Type hints: `list[str]`, `str | None` and the names of `typing`. They can be written, and nothing more.

use super::classes;
use crate::Reason;
use crate::heap::{Machine, Outcome, refusal};
use crate::target::{ALL, PYTHON3, since};
use crate::value::table::{Getter, Row, method};
use crate::value::{Arguments, Module, Object, Owned, Type, Value};

static HINT: Type = Type {
    methods: &[&[
        method("__getitem__", ALL, |vm, _, _| hint(vm)),
        method("__or__", since(3, 10), |vm, _, _| hint(vm)),
        method("__ror__", since(3, 10), |vm, _, _| hint(vm)),
        method("__call__", ALL, refuse),
        method("__eq__", ALL, refuse),
        method("__iter__", ALL, refuse),
    ]],
    hash: Some(|_, _| Err(refusal(Reason::NotModelled, HINT.name))),
    ..Type::plain("types.GenericAlias")
};

const fn row(name: &'static str) -> Row<Getter> {
    Row::new(name, PYTHON3, hint)
}

pub(super) static TYPING: Module = Module {
    name: "typing",
    functions: &[],
    attributes: &[
        row("Any"),
        row("AnyStr"),
        row("BinaryIO"),
        row("Callable"),
        row("Dict"),
        row("Final"),
        row("Generator"),
        row("Iterable"),
        row("Iterator"),
        row("List"),
        row("Literal"),
        row("Mapping"),
        row("Optional"),
        row("Sequence"),
        row("Set"),
        row("Text"),
        row("TextIO"),
        row("Tuple"),
        row("Union"),
    ],
};

struct Hint;

impl Object for Hint {}

fn hint(vm: &mut Machine) -> Outcome<Owned> {
    vm.create(&HINT, Hint)
}

fn refuse(_: &mut Machine, _: &Value, _: &Arguments) -> Outcome<Owned> {
    Err(refusal(Reason::NotModelled, HINT.name))
}

/// `class[…]`, if that is a hint.
pub(super) fn subscript(vm: &mut Machine, class: &Value) -> Outcome<Option<Owned>> {
    let is_generic =
        matches!(class, Value::Type(Type { name: "list" | "tuple" | "dict" | "set" | "frozenset" | "type", .. }));
    (is_generic && PYTHON3.contains(vm.profile)).then(|| hint(vm)).transpose()
}

/// `left | right`, if that is a hint.
pub(super) fn union(vm: &mut Machine, left: &Value, right: &Value) -> Outcome<Option<Owned>> {
    let is_class = |side: &Value| classes::name(vm, side).is_some();
    let are_classes = [(left, right), (right, left)]
        .iter()
        .any(|(one, other)| is_class(one) && (is_class(other) || matches!(other, Value::None)));
    (are_classes && since(3, 10).contains(vm.profile)).then(|| hint(vm)).transpose()
}
