//! What a class's member becomes when it is fetched: methods, `staticmethod`, `classmethod`, `property` and `super`.

use super::{Class, Instance, find, introspection, is_class, is_instance};
use crate::Reason;
use crate::heap::ExceptionClass::{AttributeError, TypeError};
use crate::heap::{Machine, Outcome, error, refusal};
use crate::library::protocol::{self, Bound};
use crate::target::{ALL, since};
use crate::value::table::method;
use crate::value::{Arguments, Object, Owned, Type, Value};
use crate::vm::{BoundFunction, Function};

pub(super) static STATIC_METHOD: Type =
    Type { new: Some(|vm, arguments| wrap(vm, &STATIC_METHOD, arguments)), ..Type::plain("staticmethod") };
pub(super) static CLASS_METHOD: Type =
    Type { new: Some(|vm, arguments| wrap(vm, &CLASS_METHOD, arguments)), ..Type::plain("classmethod") };
pub(super) static PROPERTY: Type = Type {
    new: Some(new_property),
    methods: &[&[
        method("property.getter", ALL, |vm, property, arguments| with_accessor(vm, property, 0, arguments)),
        method("property.setter", ALL, |vm, property, arguments| with_accessor(vm, property, 1, arguments)),
        method("property.deleter", ALL, |vm, property, arguments| with_accessor(vm, property, 2, arguments)),
    ]],
    ..Type::plain("property")
};
pub(in crate::library) static SUPER: Type = Type { new: Some(new_super), ..Type::plain("super") };
/// Python 2's function as a class gives it, which checks its first argument.
static UNBOUND_METHOD: Type =
    Type { methods: &[&[method("__call__", ALL, call_unbound)]], ..Type::plain("instancemethod") };

/// The one function of a static or class method; a property's three; or a class and a second value.
struct Parts(Vec<Owned>);

impl Object for Parts {
    fn release(self: Box<Self>, vm: &mut Machine) {
        vm.release_all(self.0);
    }
}

fn create(vm: &mut Machine, class: &'static Type, parts: &[Value]) -> Outcome<Owned> {
    let parts = Parts(vm.share_all(parts));
    vm.create(class, parts)
}

fn part(vm: &Machine, whole: &Value, index: usize) -> Value {
    *whole.own::<Parts>(vm).0[index]
}

fn wrap(vm: &mut Machine, class: &'static Type, arguments: &Arguments) -> Outcome<Owned> {
    let [function] = arguments.unnamed()? else { return Err(arguments.refused()) };
    create(vm, class, &[*function])
}

fn new_property(vm: &mut Machine, arguments: &Arguments) -> Outcome<Owned> {
    let [accessors @ .., _] = arguments.bind(["fget", "fset", "fdel", "doc"])?;
    create(vm, &PROPERTY, &accessors.map(|accessor| accessor.copied().unwrap_or(Value::None)))
}

fn with_accessor(vm: &mut Machine, property: &Value, which: usize, arguments: &Arguments) -> Outcome<Owned> {
    let [function] = arguments.unnamed()? else { return Err(arguments.refused()) };
    let accessors = [0, 1, 2].map(|index| if index == which { *function } else { part(vm, property, index) });
    create(vm, &PROPERTY, &accessors)
}

/// A member of `class`, as it comes from one of its instances, or from the class itself.
pub(in crate::library) fn bind(
    vm: &mut Machine,
    member: &Value,
    instance: Option<&Value>,
    class: &Value,
) -> Outcome<Owned> {
    let is_function = member.get::<Function>(vm).is_some();
    match instance {
        _ if member.is_a(&STATIC_METHOD) => Ok(vm.share(&part(vm, member, 0))),
        _ if member.is_a(&CLASS_METHOD) => BoundFunction::make(vm, &part(vm, member, 0), class),
        Some(instance) if is_function => BoundFunction::make(vm, member, instance),
        Some(instance) if member.is_a(&PROPERTY) => match part(vm, member, 0) {
            Value::None => Err(refusal(Reason::Arguments, "property")),
            getter => protocol::call(vm, &getter, &[*instance]),
        },
        Some(_) if member.class() == "method_descriptor" => Err(refusal(Reason::Arguments, member.class())),
        None if is_function && vm.profile.has_old_classes => create(vm, &UNBOUND_METHOD, &[*class, *member]),
        _ => Ok(vm.share(member)),
    }
}

pub(in crate::library) fn is_property(member: &Value) -> bool {
    member.is_a(&PROPERTY)
}

/// Sets it, or with no value deletes it.
pub(in crate::library) fn change_property(
    vm: &mut Machine,
    property: &Value,
    instance: &Value,
    name: &str,
    value: Option<&Value>,
) -> Outcome<()> {
    let (index, verb, noun) = if value.is_some() { (1, "set", "setter") } else { (2, "delete", "deleter") };
    let accessor = part(vm, property, index);
    if let Value::None = accessor {
        let path = &instance.own::<Instance>(vm).class.own::<Class>(vm).path;
        let oldest = format!("can't {verb} attribute");
        let (named, newest) =
            (format!("{oldest} '{name}'"), format!("property '{name}' of '{path}' object has no {noun}"));
        return Err(vm.complain(AttributeError, &[(ALL, &oldest), (since(3, 10), &named), (since(3, 11), &newest)]));
    }
    let values: Vec<_> = [*instance].into_iter().chain(value.copied()).collect();
    protocol::call(vm, &accessor, &values).map(|result| vm.release(result))
}

fn call_unbound(vm: &mut Machine, method: &Value, arguments: &Arguments) -> Outcome<Owned> {
    let (class, function) = (part(vm, method, 0), part(vm, method, 1));
    let first = arguments.positional().first();
    if first.is_some_and(|first| introspection::has_class(vm, first, &class)) {
        return protocol::call_with(vm, &function, arguments.values, arguments.keywords);
    }
    let own_class = |first: &Value| first.get::<Instance>(vm).and_then(|own| super::name(vm, &own.class));
    let got = first
        .map_or("nothing".to_owned(), |first| format!("{} instance", own_class(first).unwrap_or(vm.class_of(first))));
    let (name, wanted) = (&function.own::<Function>(vm).code.name, super::name(vm, &class).unwrap_or_default());
    let message =
        format!("unbound method {name}() must be called with {wanted} instance as first argument (got {got} instead)");
    Err(error(TypeError, &message))
}

/// The compiler supplies both arguments of a bare `super()`.
fn new_super(vm: &mut Machine, arguments: &Arguments) -> Outcome<Owned> {
    match arguments.unnamed()? {
        [class, owner]
            if is_class(class)
                && !super::is_old_class(class)
                && introspection::derives(vm, class_behind(vm, owner), class) =>
        {
            create(vm, &SUPER, &[*class, *owner])
        }
        _ => Err(refusal(Reason::Arguments, "super()")),
    }
}

/// An instance's class, or a class itself.
fn class_behind(vm: &Machine, owner: &Value) -> Value {
    owner.get::<Instance>(vm).map_or(*owner, |instance| *instance.class)
}

/// An attribute of `super()`: what the class's base has.
pub(in crate::library) fn inherited(vm: &mut Machine, proxy: &Value, name: &str) -> Outcome<Owned> {
    let (class, owner) = (part(vm, proxy, 0), part(vm, proxy, 1));
    let base = class.own::<Class>(vm).base.as_deref().copied();
    match (base.and_then(|base| find(vm, base, name)), owner) {
        (Some(member), _) => bind(vm, &member, is_instance(&owner).then_some(&owner), &class_behind(vm, &owner)),
        (_, Value::Object(table, _))
            if is_instance(&owner)
                && let Some(method) = table.method(vm.profile, name) =>
        {
            Bound::make(vm, method, &owner)
        }
        _ if name.starts_with("__") || super::exception_class(vm, class).is_some() => {
            Err(refusal(Reason::NotModelled, &format!("super().{name}")))
        }
        _ => Err(error(AttributeError, &format!("'super' object has no attribute '{name}'"))),
    }
}
