//! Which type each value has, and the types that have no file of their own.

use super::classes::Instance;
use super::{containers, numbers, reprs, text};
use crate::heap::{Machine, Outcome};
use crate::value::table::last_part;
use crate::value::{Arguments, Owned, Type, Value};

pub(super) static TYPE: Type = Type { new: Some(type_of), repr: Some(spell_type), ..Type::plain("type") };
static NONE: Type = Type { repr: Some(|_, _, out| reprs::append(out, "None")), ..Type::plain("NoneType") };
static NOT_IMPLEMENTED: Type =
    Type { repr: Some(|_, _, out| reprs::append(out, "NotImplemented")), ..Type::plain("NotImplementedType") };
static ELLIPSIS: Type = Type { repr: Some(|_, _, out| reprs::append(out, "Ellipsis")), ..Type::plain("ellipsis") };
static MODULE: Type = Type { repr: Some(spell_module), ..Type::plain("module") };
/// What `type()` says of any object of an old-style class.
pub(super) static OLD_INSTANCE: Type = Type::plain("instance");
pub(super) static BUILTIN: Type = Type { repr: Some(spell_builtin), ..Type::plain("builtin_function_or_method") };

/// The table for a value. For what `type()` gives, see [`class`].
pub(super) fn of(vm: &Machine, value: &Value) -> &'static Type {
    match value {
        Value::None => &NONE,
        Value::NotImplemented => &NOT_IMPLEMENTED,
        Value::Ellipsis => &ELLIPSIS,
        Value::Bool(_) => &numbers::BOOL,
        Value::Int(_) => &numbers::INT,
        Value::Float(_) => &numbers::FLOAT,
        Value::Str(_) | Value::Unready(_) if vm.profile.str_is_bytes => &text::UNICODE,
        Value::Bytes(_) if vm.profile.str_is_bytes => &text::OLD_STR,
        Value::Str(_) | Value::Unready(_) => &text::STR,
        Value::Bytes(_) => &text::BYTES,
        Value::Tuple(_) => &containers::TUPLE,
        Value::List(_) => &containers::LIST,
        Value::Module(_) => &MODULE,
        Value::Builtin(_) => &BUILTIN,
        Value::Type(_) | Value::ExceptionClass(_) => &TYPE,
        Value::Object(class, _) => class,
    }
}

/// `type(value)`, borrowed.
pub(super) fn class(vm: &Machine, value: &Value) -> Value {
    match value.get::<Instance>(vm) {
        Some(instance) => *instance.class,
        None if value.class() == "type" => Value::Type(&TYPE),
        None if value.class() == BUILTIN.name => Value::Type(&BUILTIN),
        None => Value::Type(of(vm, value)),
    }
}

fn type_of(vm: &mut Machine, arguments: &Arguments) -> Outcome<Owned> {
    let [value] = arguments.unnamed()? else { return Err(arguments.refused()) };
    let class =
        vm.share(&if value.class() == OLD_INSTANCE.name { Value::Type(&OLD_INSTANCE) } else { class(vm, value) });
    vm.computed("type()", class)
}

fn spell_type(vm: &mut Machine, class: &Value, out: &mut Vec<u32>) -> Outcome<()> {
    let name = match class {
        Value::Type(class) if class.is_placed => class.name.to_owned(),
        Value::ExceptionClass(kind) => match kind.module().or(vm.profile.has_old_classes.then_some("exceptions")) {
            Some(module) => format!("{module}.{}", kind.name()),
            None => kind.name().to_owned(),
        },
        _ => return Err(reprs::unspellable(class)),
    };
    let is_in_python = matches!(class, Value::ExceptionClass(kind) if kind.module().is_some());
    reprs::append(
        out,
        &format!("<{} '{name}'>", if vm.profile.has_old_classes && !is_in_python { "type" } else { "class" }),
    )
}

/// Only the builtins and the error handlers are known to be written in C. A function in Python would show an address.
fn spell_builtin(_: &mut Machine, function: &Value, out: &mut Vec<u32>) -> Outcome<()> {
    let is_handler = |name: &str| name.ends_with("_errors") || name.starts_with("surrogate");
    let is_builtin = |name: &str| !name.contains(['.', '_']) && !["open", "exit", "quit"].contains(&name);
    match function {
        Value::Builtin(own) if is_handler(own.name) || is_builtin(own.name) => {
            reprs::append(out, &format!("<built-in function {}>", last_part(own.name)))
        }
        _ => Err(reprs::unspellable(function)),
    }
}

/// Any other would show a path.
fn spell_module(_: &mut Machine, module: &Value, out: &mut Vec<u32>) -> Outcome<()> {
    match module {
        Value::Module(own) if own.name == "sys" => reprs::append(out, "<module 'sys' (built-in)>"),
        _ => Err(reprs::unspellable(module)),
    }
}
