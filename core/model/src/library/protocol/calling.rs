//! Calls, and methods as values.

use super::lacking;
use crate::Reason;
use crate::heap::{ExceptionClass, Machine, Outcome, error, refusal};
use crate::library::classes::{self, instance};
use crate::library::containers::unordered;
use crate::library::{attributes, names, types};
use crate::syntax::tree::Name;
use crate::value::signatures::Route;
use crate::value::table::last_part;
use crate::value::{Arguments, Builtin, Method, Object, Owned, Type, Value};
use crate::vm::{BoundFunction, Function};

static BOUND: Type = Type::plain("builtin_function_or_method");
static UNBOUND: Type = Type::plain("method_descriptor");

/// A method of a library type, with its object: `s.upper`.
pub(in crate::library) struct Bound {
    method: &'static Method,
    owner: Owned,
}

/// The same without one: `str.upper`.
pub(in crate::library) struct Unbound {
    method: &'static Method,
    class: &'static Type,
}

impl Object for Bound {
    fn release(self: Box<Self>, vm: &mut Machine) {
        vm.release(self.owner);
    }
}

impl Object for Unbound {}

impl Bound {
    pub fn make(vm: &mut Machine, method: &'static Method, owner: &Value) -> Outcome<Owned> {
        let owner = vm.share(owner);
        vm.create(&BOUND, Self { method, owner })
    }
}

impl Unbound {
    pub fn make(vm: &mut Machine, method: &'static Method, class: &'static Type) -> Outcome<Owned> {
        vm.create(&UNBOUND, Self { method, class })
    }
}

pub(in crate::library) fn call(vm: &mut Machine, callee: &Value, values: &[Value]) -> Outcome<Owned> {
    call_with(vm, callee, values, &[])
}

/// The last values are named by `keywords`.
pub(in crate::library) fn call_with(
    vm: &mut Machine,
    callee: &Value,
    values: &[Value],
    keywords: &[Name],
) -> Outcome<Owned> {
    vm.allow(|vm| unordered::is_harmless(vm, callee))?;
    vm.deeper(|vm| match *callee {
        Value::Builtin(builtin) => builtin.call(vm, values, keywords),
        Value::Type(class) => match class.new {
            Some(body) => Builtin { name: class.name, body }.call(vm, values, keywords),
            None => Err(refusal(Reason::NotModelled, &format!("{}()", class.name))),
        },
        _ if Function::is_called_by(vm, callee) => crate::vm::call(vm, callee, values, keywords),
        _ if let Some(BoundFunction { function, owner }) = callee.get(vm) => {
            let (function, values) = (**function, [&[**owner], values].concat());
            call_with(vm, &function, &values, keywords)
        }
        _ if classes::name(vm, callee).is_some() => {
            instance::construct(vm, callee, &Arguments { keywords, ..Arguments::of(values) })
        }
        _ if let Some(result) = instance::call_special(vm, callee, "__call__", values, keywords)? => Ok(result),
        _ if let Some(Bound { method, owner }) = callee.get(vm) => {
            let (method, owner) = (*method, **owner);
            method.call(vm, &owner, values, keywords)
        }
        _ if let Some(&Unbound { method, class }) = callee.get(vm) => {
            call_unbound(vm, method, class, &Arguments { keywords, ..Arguments::of(values) })
        }
        Value::Object(class, _) if let Some(method) = class.method(vm.profile, "__call__") => {
            method.call(vm, callee, values, keywords)
        }
        _ => Err(lacking(callee, &format!("'{}' object is not callable", vm.class_of(callee)))),
    })
}

fn call_unbound(vm: &mut Machine, method: &Method, class: &'static Type, arguments: &Arguments) -> Outcome<Owned> {
    let (name, wanted) = (last_part(method.name), class.name);
    let is_own = |first: &Value| types::of(vm, first).lineage().any(|own| own == class);
    // A module's class may be written in Python, whose functions check nothing.
    if !arguments.positional().first().is_some_and(is_own) && names::listed(vm, class.name).is_none() {
        return Err(refusal(Reason::Arguments, method.name));
    }
    let Some(owner) = arguments.positional().first() else {
        let message = match vm.profile.str_is_bytes {
            // A special method may be a slot or a method, which are worded differently.
            false if name.starts_with("__") => return Err(refusal(Reason::Arguments, method.name)),
            false => format!("unbound method {}.{name}() needs an argument", last_part(wanted)),
            true => format!("descriptor '{name}' of '{wanted}' object needs an argument"),
        };
        return Err(error(ExceptionClass::TypeError, &message));
    };
    if is_own(owner) {
        *vm.state_mut() = Route::Unbound;
        return method.call(vm, owner, &arguments.values[1..], arguments.keywords);
    }
    let given = vm.class_of(owner);
    let message = match vm.profile.str_is_bytes {
        true => format!("descriptor '{name}' requires a '{wanted}' object but received a '{given}'"),
        false => format!("descriptor '{name}' for '{wanted}' objects doesn't apply to a '{given}' object"),
    };
    Err(error(ExceptionClass::TypeError, &message))
}

pub(in crate::library) fn is_callable(vm: &Machine, value: &Value) -> bool {
    match value {
        Value::Builtin(_) | Value::Type(_) | Value::ExceptionClass(_) => true,
        Value::Object(class, _) => {
            let is_programs = value.get::<Function>(vm).is_some()
                || value.get::<BoundFunction>(vm).is_some()
                || classes::is_class(value);
            is_programs || [&BOUND, &UNBOUND].contains(class) || has_special(vm, value, "__call__")
        }
        _ => false,
    }
}

/// The name of the library's function, type or method that it is. A string's method goes by the name of its type.
pub(in crate::library) fn library_name(vm: &Machine, callee: &Value) -> Option<&'static str> {
    let (class, method) = match callee {
        Value::Builtin(builtin) => return Some(builtin.name),
        Value::Type(class) => return Some(class.name),
        _ if let Some(Bound { method, owner }) = callee.get(vm) => (vm.class_of(owner), method),
        _ => callee.get(vm).map(|Unbound { method, class }| (class.name, method))?,
    };
    Some(if matches!(class, "str" | "bytes" | "unicode") { class } else { method.name })
}

pub(in crate::library) fn has_special(vm: &Machine, owner: &Value, name: &str) -> bool {
    instance::own_special(vm, owner, name).is_some() || types::of(vm, owner).method(vm.profile, name).is_some()
}

/// `owner.name(*values)`
pub(in crate::library) fn call_method(vm: &mut Machine, owner: &Value, name: &str, values: &[Value]) -> Outcome<Owned> {
    let method = attributes::get(vm, owner, name)?;
    vm.using(method, |vm, method| call(vm, method, values))
}

/// Calls a special method, if the value's type has it.
pub(in crate::library) fn special(
    vm: &mut Machine,
    owner: &Value,
    name: &str,
    values: &[Value],
) -> Outcome<Option<Owned>> {
    if classes::is_instance(owner) {
        return instance::call_special(vm, owner, name, values, &[]);
    }
    let Some(method) = types::of(vm, owner).method(vm.profile, name) else { return Ok(None) };
    vm.deeper(|vm| method.call(vm, owner, values, &[])).map(Some)
}
