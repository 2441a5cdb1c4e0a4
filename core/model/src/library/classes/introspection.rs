//! The builtins that ask about classes and attributes.

use super::{descriptors, instance, is_class, is_old_class, lineage};
use crate::heap::ExceptionClass::{self, AttributeError, TypeError};
use crate::heap::{Machine, Outcome, Stop, refusal};
use crate::library::modules::record;
use crate::library::{attributes, protocol, types};
use crate::target::{ALL, PYTHON2, PYTHON3, since};
use crate::value::arguments::check_name_length;
use crate::value::table::{Row, Rows, function};
use crate::value::{Arguments, Builtin, Owned, Type, Value};
use crate::{Reason, limits};

pub(in crate::library) static FUNCTIONS: Rows<Builtin> = &[
    function("isinstance", ALL, is_instance_of),
    function("issubclass", ALL, is_subclass_of),
    function("callable", ALL, callable),
    function("getattr", ALL, get),
    function("hasattr", ALL, has),
    function("setattr", ALL, |vm, arguments| change(vm, arguments, 3)),
    function("delattr", ALL, |vm, arguments| change(vm, arguments, 2)),
];

pub(in crate::library) static TYPES: Rows<&Type> = &[
    Row::new("object", ALL, &instance::OBJECT),
    Row::new("super", ALL, &descriptors::SUPER),
    Row::new("property", ALL, &descriptors::PROPERTY),
    Row::new("staticmethod", ALL, &descriptors::STATIC_METHOD),
    Row::new("classmethod", ALL, &descriptors::CLASS_METHOD),
];

fn is_any_class(value: &Value) -> bool {
    matches!(value, Value::Type(_) | Value::ExceptionClass(_)) || is_class(value)
}

/// `issubclass`, for one ancestor.
pub(in crate::library) fn derives(vm: &Machine, class: Value, ancestor: &Value) -> bool {
    lineage(vm, class).any(|class| match (class, ancestor) {
        (Value::ExceptionClass(kind), Value::ExceptionClass(ancestor)) if PYTHON2.contains(vm.profile) => {
            kind.is_old_subclass_of(*ancestor)
        }
        (Value::ExceptionClass(kind), Value::ExceptionClass(ancestor)) => kind.is_subclass_of(*ancestor),
        (_, Value::Type(ancestor)) if **ancestor == instance::OBJECT => !is_old_class(&class),
        (Value::Type(class), Value::Type(ancestor)) => class.lineage().any(|base| base == *ancestor),
        _ => class.is(ancestor),
    })
}

/// `isinstance`, for one class.
pub(in crate::library) fn has_class(vm: &Machine, value: &Value, class: &Value) -> bool {
    let is_as = |value: &Value| derives(vm, types::class(vm, value), class);
    class.is(&Value::Type(&instance::OBJECT)) || is_as(value) || is_as(&record::as_tuple(vm, value))
}

/// Whether its class derives from the other value's, and is not that. Then it has the first turn at an operator.
pub(in crate::library) fn is_of_subclass(vm: &Machine, value: &Value, other: &Value) -> bool {
    let (own, others) = (types::class(vm, value), types::class(vm, other));
    !own.is(&others) && derives(vm, own, &others)
}

/// Whether `test` holds for a class, or for any in a tuple. `None` if it meets something that is not a class first.
fn any_of(vm: &mut Machine, classes: &Value, test: &dyn Fn(&Machine, &Value) -> bool) -> Outcome<Option<bool>> {
    let Value::Tuple(all) = classes else { return Ok(is_any_class(classes).then(|| test(vm, classes))) };
    for index in 0..all.len(vm) {
        vm.spend(limits::CALL_COST)?;
        let class = all.items(vm)[index];
        match vm.deeper(|vm| any_of(vm, &class, test))? {
            Some(false) => {}
            answer => return Ok(answer),
        }
    }
    Ok(Some(false))
}

fn not_classes(vm: &Machine, arguments: &Arguments, wordings: [&str; 3]) -> Box<Stop> {
    // These may be unions, or have a say of their own.
    if arguments.values[1].id().is_some() && !matches!(arguments.values[1], Value::List(_)) {
        return refusal(Reason::Arguments, arguments.name);
    }
    let [oldest, older, newer] = wordings.map(|wanted| format!("{}() arg 2 must be {wanted}", arguments.name));
    vm.complain(TypeError, &[(PYTHON2, &oldest), (PYTHON3, &older), (since(3, 10), &newer)])
}

fn is_instance_of(vm: &mut Machine, arguments: &Arguments) -> Outcome<Owned> {
    let [value, classes] = arguments.unnamed()? else { return Err(arguments.refused()) };
    let wordings = [
        "a class, type, or tuple of classes and types",
        "a type or tuple of types",
        "a type, a tuple of types, or a union",
    ];
    let answer = any_of(vm, classes, &|vm, class| has_class(vm, value, class))?;
    vm.computed("isinstance()", Owned::bool(answer.ok_or_else(|| not_classes(vm, arguments, wordings))?))
}

fn is_subclass_of(vm: &mut Machine, arguments: &Arguments) -> Outcome<Owned> {
    let [class, ancestors] = arguments.unnamed()? else { return Err(arguments.refused()) };
    if !is_any_class(class) {
        return Err(vm.complain(TypeError, &[(ALL, "issubclass() arg 1 must be a class")]));
    }
    let wordings =
        ["a class or tuple of classes", "a class or tuple of classes", "a class, a tuple of classes, or a union"];
    let answer = any_of(vm, ancestors, &|vm, ancestor| derives(vm, *class, ancestor))?;
    vm.computed("issubclass()", Owned::bool(answer.ok_or_else(|| not_classes(vm, arguments, wordings))?))
}

fn callable(vm: &mut Machine, arguments: &Arguments) -> Outcome<Owned> {
    let [value] = arguments.unnamed()? else { return Err(arguments.refused()) };
    vm.computed("callable()", Owned::bool(protocol::is_callable(vm, value)))
}

fn name_in(vm: &Machine, arguments: &Arguments) -> Outcome<String> {
    let name = &arguments.values[1];
    check_name_length(vm, name)?;
    let text = name.object().filter(|object| vm.is_native(*object)).and_then(|object| vm.text_of(object));
    text.ok_or_else(|| match name.object() {
        None => {
            vm.complain(TypeError, &[(since(3, 11), &format!("attribute name must be string, not '{}'", name.class()))])
        }
        Some(_) => refusal(Reason::Arguments, arguments.name),
    })
}

fn get(vm: &mut Machine, arguments: &Arguments) -> Outcome<Owned> {
    let ([owner, _, default @ ..], ..=3) = (arguments.unnamed()?, arguments.values.len()) else {
        return Err(arguments.refused());
    };
    let found = attributes::get(vm, owner, &name_in(vm, arguments)?);
    let found = match default {
        [default] => vm.catching(AttributeError, found)?.unwrap_or_else(|| vm.share(default)),
        _ => found?,
    };
    vm.computed("getattr()", found)
}

fn has(vm: &mut Machine, arguments: &Arguments) -> Outcome<Owned> {
    let [owner, _] = arguments.unnamed()? else { return Err(arguments.refused()) };
    let found = attributes::get(vm, owner, &name_in(vm, arguments)?);
    let found =
        vm.catching(if PYTHON2.contains(vm.profile) { ExceptionClass::Exception } else { AttributeError }, found)?;
    let answer = Owned::bool(found.is_some());
    vm.release_all(found);
    vm.computed("hasattr()", answer)
}

fn change(vm: &mut Machine, arguments: &Arguments, count: usize) -> Outcome<Owned> {
    if arguments.unnamed()?.len() != count {
        return Err(arguments.refused());
    }
    attributes::change(vm, &arguments.values[0], &name_in(vm, arguments)?, arguments.values.get(2))
        .map(|()| Owned::NONE)
}
