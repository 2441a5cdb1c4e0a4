//! The evaluator's own errors, in each release's words.

use super::evaluator::Runtime;
use super::function::{BoundFunction, Function};
use crate::Reason;
use crate::compiler::code::{Code, CodeKind, Place, Role};
use crate::heap::ExceptionClass::{self, *};
use crate::heap::{Machine, Outcome, Stop, error, refusal};
use crate::syntax::tree::Operator;
use crate::target::{ALL, PYTHON2, PYTHON3, since};
use crate::value::Value;

pub(super) fn undefined(vm: &Machine, code: &Code, name: &str) -> Box<Stop> {
    let shown = &name[..name.floor_char_boundary(200)];
    let is_global = matches!(code.kind, CodeKind::Function | CodeKind::Comprehension) || code.globals.contains(name);
    let noun = if is_global && PYTHON2.contains(vm.profile) { "global name" } else { "name" };
    error(NameError, &format!("{noun} '{shown}' is not defined"))
}

pub(super) fn unbound(vm: &Machine, code: &Code, place: &Place) -> Box<Stop> {
    let variable = match place {
        Place::Global(name) => return undefined(vm, code, name),
        Place::Local(local) => &code.variables[local.0],
    };
    let (name, (class, adjective, end)) = match variable.role {
        Role::Own if code.kind == CodeKind::Class => return undefined(vm, code, &variable.name),
        Role::Own | Role::Hidden => (&variable.name, (UnboundLocalError, "local", "")),
        Role::Free(_) => (&variable.name, (NameError, "free", " in enclosing scope")),
    };
    let older = format!("{adjective} variable '{name}' referenced before assignment{end}");
    let newer = format!("cannot access {adjective} variable '{name}' where it is not associated with a value{end}");
    vm.complain(class, &[(ALL, &older), (since(3, 11), &newer)])
}

/// A `TypeError` that starts with the name of what is called.
pub(super) fn about_call(vm: &Machine, callee: &Value, complaint: &str) -> Box<Stop> {
    let callee = callee.get::<BoundFunction>(vm).map_or(*callee, |bound| *bound.function);
    let name = match (callee, callee.get::<Function>(vm)) {
        (_, Some(function)) if PYTHON2.contains(vm.profile) => function.code.name.to_string(),
        (_, Some(function)) => format!("__main__.{}", function.code.path),
        (Value::Builtin(builtin), _) if !builtin.name.contains('.') => builtin.name.to_owned(),
        _ => return refusal(Reason::Wording, "TypeError"),
    };
    error(TypeError, &format!("{name}() {complaint}"))
}

pub(super) fn nothing_to_raise(vm: &Machine) -> Box<Stop> {
    vm.complain(RuntimeError, &[(PYTHON3, "No active exception to reraise")])
}

pub(super) fn too_deep(vm: &Machine, doing: &str) -> Box<Stop> {
    let class = if PYTHON2.contains(vm.profile) { RuntimeError } else { RecursionError };
    error(class, &format!("maximum recursion depth exceeded{doing}"))
}

/// Whether C functions count towards the recursion limit, and it is so near that they may meet it first.
fn is_near_limit(vm: &Machine, room: usize) -> bool {
    vm.profile.counts_c_calls && vm.state::<Runtime>().room() <= room
}

/// How deep a builtin goes is not modelled, so neither is which of them would meet the limit.
pub(super) fn check_room_for_c(vm: &Machine, callee: &Value) -> Outcome<()> {
    if is_near_limit(vm, 0) { Err(refusal(Reason::TooDeep, vm.class_of(callee))) } else { Ok(()) }
}

pub(super) fn check_room_to_compare(vm: &Machine, operator: Operator, operands: &[Value]) -> Outcome<()> {
    if !operator.is_comparison() || !is_near_limit(vm, 0) {
        return Ok(());
    }
    let are_integers = operands.iter().all(|operand| matches!(operand, Value::Int(_)));
    match vm.profile.pick(&[(ALL, None), (PYTHON3.before(3, 11), Some(" in comparison"))]).flatten() {
        Some(doing) => Err(too_deep(vm, doing)),
        None if are_integers => Ok(()),
        None => Err(refusal(Reason::TooDeep, operator.symbol())),
    }
}

/// For a `with` whose manager lacks one of the two methods, or both.
pub(super) fn not_a_manager(vm: &Machine, manager: &Value, has_enter: bool, has_exit: bool) -> Box<Stop> {
    let start = format!("'{}' object does not support the context manager protocol", vm.class_of(manager));
    let missed = |method| format!("{start} (missed {method} method)");
    let is_exit_first = PYTHON2.contains(vm.profile) || since(3, 14).contains(vm.profile);
    let method = if has_enter || (is_exit_first && !has_exit) { "__exit__" } else { "__enter__" };
    let (class, message): (ExceptionClass, _) = match vm.class_of(manager) {
        "instance" => return refusal(Reason::Arguments, "with"),
        _ if !since(3, 11).contains(vm.profile) => (AttributeError, method.to_owned()),
        _ if has_enter || is_exit_first => (TypeError, missed(method)),
        _ => (TypeError, start.clone()),
    };
    error(class, &message)
}
