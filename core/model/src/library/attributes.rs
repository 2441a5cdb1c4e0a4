//! Getting, setting and deleting an attribute of any value.
//!
//! A name that real Python has and the model lacks is refused. Only a name that no release has is a Python error.

use super::classes::{self, Class, Instance, descriptors, instance};
use super::modules::sys;
use super::protocol::{Bound, Unbound};
use super::{exceptions, names, special_names, types};
use crate::Reason;
use crate::heap::ExceptionClass::{AttributeError, TypeError};
use crate::heap::{Machine, Outcome, Stop, error, refusal};
use crate::target::{ALL, PYTHON2, PYTHON3, since};
use crate::value::table::{find, last_part};
use crate::value::{Members, Owned, Type, Value};
use crate::vm::{BoundFunction, Function};

pub(super) fn get(vm: &mut Machine, owner: &Value, name: &str) -> Outcome<Owned> {
    let found = match *owner {
        Value::Unready(_) => return Err(refusal(Reason::Unready, "")),
        Value::Module(module) => match find(module.attributes, vm.profile, name) {
            Some(get) => return get(vm),
            None => find(module.functions, vm.profile, name).map(|function| Owned::adopt(Value::Builtin(function))),
        },
        _ if owner.is_a(&descriptors::SUPER) => return descriptors::inherited(vm, owner, name),
        _ if classes::is_instance(owner) => of_instance(vm, owner, name)?,
        _ if classes::name(vm, owner).is_some() => of_class(vm, owner, name)?,
        _ => match of_table(vm, owner, name)? {
            None => of_function(vm, owner, name)?,
            found => found,
        },
    };
    match found {
        Some(found) => Ok(found),
        None if name == "__class__" => Ok(vm.share(&types::class(vm, owner))),
        None => Err(missing(vm, owner, name)),
    }
}

fn of_table(vm: &mut Machine, owner: &Value, name: &str) -> Outcome<Option<Owned>> {
    let class = types::of(vm, owner);
    if let Some(method) = class.method(vm.profile, name).or_else(|| special_names::named(vm, owner, name)) {
        Bound::make(vm, method, owner).map(Some)
    } else if let Some(get) = class.lineage().find_map(|class| find(class.attributes, vm.profile, name)) {
        get(vm, owner).map(Some)
    } else {
        Ok(function_of(vm, class, name))
    }
}

fn function_of(vm: &Machine, class: &'static Type, name: &str) -> Option<Owned> {
    class
        .lineage()
        .find_map(|class| find(class.functions, vm.profile, name))
        .map(|found| Owned::adopt(Value::Builtin(found)))
}

fn of_instance(vm: &mut Machine, owner: &Value, name: &str) -> Outcome<Option<Owned>> {
    let Instance { class, members, .. } = owner.own(vm);
    let (class, own) = (**class, members.get(name));
    let member = classes::find(vm, class, name).filter(|member| own.is_none() || descriptors::is_property(member));
    let mut found = match (member, own) {
        (Some(member), _) => return descriptors::bind(vm, &member, Some(owner), &class).map(Some),
        (_, Some(own)) => return Ok(Some(vm.share(&own))),
        _ if classes::is_old_class(&class) => None,
        _ => of_table(vm, owner, name)?,
    };
    if found.is_none() && exceptions::class_of(vm, owner).is_some() {
        found = exceptions::field(vm, owner, name)?;
    }
    if found.is_none() && !name.starts_with("__") && instance::own_special(vm, owner, "__getattr__").is_some() {
        let name = Owned::name(vm, name)?;
        found = vm.using(name, |vm, name| instance::call_special(vm, owner, "__getattr__", &[*name], &[]))?;
    }
    Ok(found)
}

fn of_class(vm: &mut Machine, class: &Value, name: &str) -> Outcome<Option<Owned>> {
    if name == "__name__" {
        let own = classes::name(vm, class).unwrap_or_default().to_owned();
        return vm.unseen(|vm| Owned::name(vm, &own)).map(Some);
    } else if name == "__doc__" {
        let own = class.get::<Class>(vm).map(|class| class.members.get(name).unwrap_or(Value::None));
        return Ok(own.map(|own| vm.share(&own)));
    } else if matches!(name, "__mro__" | "__bases__")
        && let Some(line) = classes::resolution_order(vm, *class)
    {
        let line = vm.share_all(if name == "__mro__" { &line } else { &line[1..line.len().min(2)] });
        return Owned::tuple(vm, line).map(Some);
    } else if let Some(member) = classes::find(vm, *class, name) {
        return descriptors::bind(vm, &member, None, class).map(Some);
    }
    let table = match classes::lineage(vm, *class).last() {
        Some(Value::Type(table)) => table,
        Some(Value::ExceptionClass(_)) => &exceptions::EXCEPTION,
        _ => return Ok(None),
    };
    match table.method(vm.profile, name) {
        Some(method) => Unbound::make(vm, method, table).map(Some),
        None => Ok(function_of(vm, table, name)),
    }
}

fn of_function(vm: &mut Machine, owner: &Value, name: &str) -> Outcome<Option<Owned>> {
    let owner = owner.get::<BoundFunction>(vm).map_or(*owner, |bound| *bound.function);
    let text = match (owner.get::<Function>(vm), owner, name) {
        (Some(function), ..) if let Some(own) = function.members.get(name) => return Ok(Some(vm.share(&own))),
        (Some(Function { code, .. }), _, "__doc__") => {
            return Ok(Some(vm.share(&code.docstring.map_or(Value::None, |index| code.constants[index]))));
        }
        (Some(function), _, "__name__") => function.code.name.clone(),
        (Some(function), _, "__qualname__") if PYTHON3.contains(vm.profile) => function.code.path.clone(),
        (_, Value::Builtin(builtin), "__name__") => last_part(builtin.name).into(),
        _ => return Ok(None),
    };
    vm.unseen(|vm| Owned::name(vm, &text)).map(Some)
}

fn missing(vm: &mut Machine, owner: &Value, name: &str) -> Box<Stop> {
    let class = types::class(vm, owner);
    let (scope, is_programs) = match owner {
        Value::Module(module) => (module.name, false),
        _ if let Some(own) = classes::name(vm, owner) => (own, classes::is_class(owner) && name != "mro"),
        _ if classes::is_instance(owner) => (classes::name(vm, &class).unwrap_or_default(), true),
        _ => (types::of(vm, owner).name, owner.get::<Function>(vm).is_some() && !name.starts_with("func_")),
    };
    if name.starts_with("__") && name.ends_with("__") || (!is_programs && names::may_exist(vm, scope, name)) {
        return refusal(Reason::NotModelled, &format!("{scope}.{name}"));
    }
    let subject = match owner {
        _ if classes::is_old_class(owner) => format!("class {scope}"),
        _ if classes::is_old_class(&class) => format!("{scope} instance"),
        _ if classes::name(vm, owner).is_some() => format!("type object '{scope}'"),
        Value::Module(_) if PYTHON3.contains(vm.profile) => format!("module '{scope}'"),
        _ if PYTHON2.contains(vm.profile) && matches!(class, Value::ExceptionClass(_)) => {
            format!("'exceptions.{scope}' object")
        }
        _ => format!("'{}' object", vm.class_of(owner)),
    };
    let missing = Err(error(AttributeError, &format!("{subject} has no attribute '{name}'")));
    let Err(stop): Outcome<std::convert::Infallible> =
        match owner.object().filter(|_| vm.profile.attribute_error_keeps_object) {
            Some(object) => vm.keep_if_raised(object, missing),
            None => missing,
        };
    stop
}

fn members<'a>(vm: &'a mut Machine, owner: &Value) -> Option<&'a mut Members> {
    match owner {
        _ if classes::is_instance(owner) => Some(&mut owner.own_mut::<Instance>(vm).members),
        _ if classes::is_class(owner) => Some(&mut owner.own_mut::<Class>(vm).members),
        _ => owner.get_mut::<Function>(vm).map(|function| &mut function.members),
    }
}

/// Sets it, or with no value deletes it.
pub(super) fn change(vm: &mut Machine, owner: &Value, name: &str, value: Option<&Value>) -> Outcome<()> {
    let refused = || refusal(Reason::NotModelled, &format!("{}.{name} = …", owner.class()));
    if let (Value::Module(module), Some(value)) = (owner, value)
        && sys::set(vm, module, name, value)
    {
        return Ok(());
    } else if members(vm, owner).is_none() {
        return Err(if value.is_some() { unchangeable(vm, owner, name).unwrap_or_else(refused) } else { refused() });
    } else if owner.get::<Function>(vm).is_none() {
        classes::check_member(name)?;
    } else if name.starts_with("__") && !matches!(name, "__name__" | "__doc__" | "__wrapped__") {
        return Err(refused());
    }
    let class = types::class(vm, owner);
    if let Some(property) = classes::find(vm, class, name).filter(descriptors::is_property) {
        return if classes::is_old_class(&class) {
            Err(refused())
        } else {
            descriptors::change_property(vm, &property, owner, name, value)
        };
    } else if exceptions::class_of(vm, owner).is_some()
        && let Some(earlier) = exceptions::field(vm, owner, name)?
    {
        vm.release(earlier);
        let value = value.filter(|value| name != "args" || matches!(value, Value::Tuple(_))).ok_or_else(refused)?;
        let value = vm.share(value);
        exceptions::set_field(vm, owner, name, value);
        return Ok(());
    }
    let value = value.map(|value| vm.share(value));
    let is_deleting = value.is_none();
    match members(vm, owner).and_then(|members| members.set(name, value)) {
        None if is_deleting && classes::is_instance(owner) => {
            let message = format!("'{}' object has no attribute '{name}'", owner.class());
            Err(vm.complain(AttributeError, &[(PYTHON3, name), (since(3, 11), &message)]))
        }
        None if is_deleting => Err(refused()),
        earlier => {
            vm.release_all(earlier);
            Ok(())
        }
    }
}

/// The error for setting an attribute of a built-in value, if that is sure.
fn unchangeable(vm: &Machine, owner: &Value, name: &str) -> Option<Box<Stop>> {
    if let Value::Type(class) = owner {
        if !class.is_placed {
            return None;
        }
        let older = format!("can't set attributes of built-in/extension type '{}'", class.name);
        let newer = format!("cannot set '{name}' attribute of immutable type '{}'", class.name);
        return Some(vm.complain(TypeError, &[(ALL, &older), (since(3, 10), &newer)]));
    }
    let class = types::of(vm, owner);
    let start = format!("'{}' object", class.name);
    if matches!(owner, Value::Module(_)) || names::listed(vm, class.name).is_none() {
        None
    } else if class.method(vm.profile, name).is_some() {
        Some(error(AttributeError, &format!("{start} attribute '{name}' is read-only")))
    } else {
        let older = format!("{start} has no attribute '{name}'");
        let newer = format!("{older} and no __dict__ for setting new attributes");
        (!names::may_exist(vm, class.name, name))
            .then(|| vm.complain(AttributeError, &[(ALL, &older), (since(3, 13), &newer)]))
    }
}
