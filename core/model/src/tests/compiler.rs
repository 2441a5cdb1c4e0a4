//! Programs and their code objects.

use crate::Request;
use crate::compiler::Compiler;
use crate::compiler::code::{Code, CodeObject};
use crate::compiler::op::Op;
use crate::heap::Machine;
use crate::library::Standard;
use crate::syntax::tree::Passage;
use crate::target::Profile;
use crate::value::Value;

fn constant(vm: &Machine, value: &Value) -> String {
    match value {
        Value::Tuple(items) => format!("({})", constants(vm, items.items(vm).iter())),
        Value::Int(number) => number.to_string(),
        Value::Float(number) => format!("{number:?}"),
        _ if let Some(text) = value.object() => format!("'{}'", vm.text_of(text).unwrap().escape_debug()),
        _ => format!("<{}>", value.class()),
    }
}

fn constants<'a>(vm: &Machine, values: impl Iterator<Item = &'a Value>) -> String {
    values.map(|value| constant(vm, value)).collect::<Vec<_>>().join(", ")
}

fn instructions(vm: &Machine, code: &Code) -> String {
    let mut shown = String::new();
    for (at, instruction) in code.instructions.iter().enumerate() {
        let note = match instruction.op {
            Op::Constant(index) => format!(" = {}", constant(vm, &code.constants[index])),
            Op::Jump(label)
            | Op::Retest(label)
            | Op::Next { exit: label, .. }
            | Op::JumpUnless { target: label, .. } => {
                format!(" -> {}", code.position(label))
            }
            _ => String::new(),
        };
        let handler = instruction
            .handler
            .map(|own| format!(", on error -> {} at depth {}", code.position(own.target), own.depth));
        shown += &format!("{at:4} {:?}{note}{}\n", instruction.op, handler.unwrap_or_default());
    }
    shown
}

/// A code object, and those inside it.
fn listing(vm: &Machine, object: &Value) -> String {
    let CodeObject { code, held } = object.own(vm);
    let own = held.iter().map(|value| &**value).filter(|value| value.get::<CodeObject>(vm).is_none());
    let head = format!("{:?} {:?} holds [{}]\n{}", code.kind, code.path, constants(vm, own), instructions(vm, code));
    code.inner.iter().fold(head, |shown, inner| shown + &listing(vm, inner))
}

fn show(request: &Request, passage: Passage) -> String {
    let vm = &mut Machine::unrecorded(Profile::of(request.target));
    let compiler = Compiler { arithmetic: &Standard, mode: request.mode, may_ask_counts: false };
    let mut shown = String::new();
    for tree in compiler.trees(vm, passage.body).ok().unwrap() {
        let module = compiler.compile(vm, tree).ok().unwrap().module;
        shown += &listing(vm, &module);
    }
    shown
}

#[test]
fn code() {
    insta::assert_snapshot!(super::report(include_str!("cases/code.txt"), show));
}

#[test]
fn folding() {
    insta::assert_snapshot!(super::report(include_str!("cases/folding.txt"), show));
}
