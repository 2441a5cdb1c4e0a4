//! Objects of the program's own classes, and exceptions.

use super::{descriptors, exception_class, find, instance_type, is_old_class, lineage};
use crate::Reason;
use crate::heap::ExceptionClass::{StopIteration, TypeError, ValueError};
use crate::heap::{Machine, Outcome, error, refusal};
use crate::library::exceptions::{self, Raised};
use crate::library::{protocol, reprs};
use crate::syntax::tree::Name;
use crate::target::{ALL, PYTHON2, PYTHON3, since};
use crate::value::table::method;
use crate::value::{Arguments, Members, Object, Owned, Type, Value};

pub(in crate::library) static OBJECT: Type = Type {
    new: Some(|vm, arguments| match arguments.values {
        [] => vm.create(&OBJECT, Plain),
        _ => Err(arguments.refused()),
    }),
    methods: &[&[method("object.__init__", ALL, init), crate::library::formatting::PLAIN_FORMAT]],
    ..Type::plain("object")
};

/// What `object()` gives.
struct Plain;

impl Object for Plain {}

pub(in crate::library) struct Instance {
    pub class: Owned,
    pub members: Members,
    pub raised: Option<Box<Raised>>,
}

impl Object for Instance {
    fn release(self: Box<Self>, vm: &mut Machine) {
        self.members.release(vm);
        self.raised.into_iter().for_each(|raised| raised.release(vm));
        vm.release(self.class);
    }
}

pub(super) const fn table(name: &'static str, base: &'static Type) -> Type {
    Type {
        base: Some(base),
        repr: Some(|vm, instance, out| spell(vm, instance, 'r', out)),
        str: Some(|vm, instance, out| spell(vm, instance, 's', out)),
        ..Type::plain(name)
    }
}

pub(in crate::library) fn is_instance(value: &Value) -> bool {
    matches!(value, Value::Object(Type { base: Some(base), .. }, _) if [&OBJECT, &exceptions::EXCEPTION].contains(base))
}

/// A new one, on which no `__init__` has run.
pub(in crate::library) fn bare(vm: &mut Machine, class: &Value) -> Outcome<Owned> {
    let raised = exception_class(vm, *class).map(|kind| Box::new(Raised::new(kind)));
    let instance = Instance { class: vm.share(class), members: Members::default(), raised };
    vm.create(instance_type(vm, class), instance)
}

/// Calls a class.
pub(in crate::library) fn construct(vm: &mut Machine, class: &Value, arguments: &Arguments) -> Outcome<Owned> {
    let class = &exceptions::chosen_class(vm, class, arguments.positional())?;
    let instance = bare(vm, class)?;
    vm.filling(instance, |vm, instance| {
        let is_exception = exceptions::class_of(vm, instance).is_some();
        let Some(init) = find(vm, *class, "__init__") else {
            return match arguments.values {
                _ if is_exception => exceptions::initialise(vm, instance, arguments),
                [] => Ok(()),
                _ if is_old_class(class) => Err(error(TypeError, "this constructor takes no arguments")),
                _ => {
                    let newer = format!("{}() takes no arguments", instance.class());
                    Err(vm.complain(TypeError, &[(PYTHON2, "object() takes no parameters"), (PYTHON3, &newer)]))
                }
            };
        };
        if is_exception && PYTHON3.contains(vm.profile) {
            exceptions::set_arguments(vm, instance, arguments.positional())?;
        }
        let result = call_bound(vm, &init, instance, arguments.values, arguments.keywords)?;
        vm.using(result, |vm, result| match result {
            Value::None => Ok(()),
            _ if is_old_class(class) => Err(error(TypeError, "__init__() should return None")),
            _ => Err(error(TypeError, &format!("__init__() should return None, not '{}'", vm.class_of(result)))),
        })
    })
}

fn init(vm: &mut Machine, _: &Value, arguments: &Arguments) -> Outcome<Owned> {
    let newer = "object.__init__() takes exactly one argument (the instance to initialize)";
    if arguments.values.is_empty() { Ok(Owned::NONE) } else { Err(vm.complain(TypeError, &[(PYTHON3, newer)])) }
}

fn call_bound(
    vm: &mut Machine,
    member: &Value,
    instance: &Value,
    values: &[Value],
    keywords: &[Name],
) -> Outcome<Owned> {
    let class = *instance.own::<Instance>(vm).class;
    let bound = descriptors::bind(vm, member, Some(instance), &class)?;
    vm.using(bound, |vm, bound| protocol::call_with(vm, bound, values, keywords))
}

/// The special method that its class has, by Python 3's name.
pub(in crate::library) fn own_special(vm: &Machine, value: &Value, name: &str) -> Option<Value> {
    let name = match name {
        "__bool__" if vm.profile.has_old_classes => "__nonzero__",
        "__next__" if vm.profile.has_old_classes => "next",
        _ => name,
    };
    if is_instance(value) { find(vm, *value.own::<Instance>(vm).class, name) } else { None }
}

pub(in crate::library) fn call_special(
    vm: &mut Machine,
    value: &Value,
    name: &str,
    values: &[Value],
    keywords: &[Name],
) -> Outcome<Option<Owned>> {
    own_special(vm, value, name).map(|method| call_bound(vm, &method, value, values, keywords)).transpose()
}

/// The string that its own `__repr__` or `__str__` gives, by the method's first letter.
pub(in crate::library) fn own_text(vm: &mut Machine, value: &Value, conversion: char) -> Outcome<Option<Owned>> {
    let Some(text) = unencoded_text(vm, value, conversion)? else { return Ok(None) };
    match *text {
        Value::Str(_) if vm.profile.coerces_text => vm.using(text, reprs::to_str).map(|text| Some(Owned::of(vm, text))),
        _ => Ok(Some(text)),
    }
}

/// What `unicode(value)` starts from in Python 2, which may be either type of string.
pub(in crate::library) fn own_unicode(vm: &mut Machine, value: &Value) -> Outcome<Option<Owned>> {
    let is_plain_exception = exceptions::class_of(vm, value).is_some() && own_special(vm, value, "__str__").is_none();
    match call_special(vm, value, "__unicode__", &[], &[])? {
        None if is_plain_exception => Ok(exceptions::only_text(vm, value, false)),
        None => unencoded_text(vm, value, 's'),
        text => Ok(text),
    }
}

/// As [`own_text`], but in Python 2 it may be `unicode`.
pub(in crate::library) fn unencoded_text(vm: &mut Machine, value: &Value, conversion: char) -> Outcome<Option<Owned>> {
    let name = match own_special(vm, value, "__str__") {
        Some(_) if conversion == 's' => "__str__",
        _ if conversion == 's' && exceptions::class_of(vm, value).is_some() => {
            return Ok(exceptions::only_text(vm, value, vm.profile.str_is_bytes));
        }
        _ => "__repr__",
    };
    if reprs::is_for_caption(vm) && own_special(vm, value, name).is_some() {
        return Err(reprs::unspellable(value));
    }
    let Some(text) = call_special(vm, value, name, &[], &[])? else { return Ok(None) };
    if text.object().is_some_and(|object| vm.is_native(object) || vm.profile.coerces_text) {
        return Ok(Some(text));
    }
    let (own, class) = (value.class(), vm.using(text, |vm, text| vm.class_of(text)));
    let older = format!("{} returned non-string (type {class})", if conversion == 's' { "__str__" } else { name });
    let newer = format!("{own}.{}() must return a str, not {class}", if conversion == 's' { "__str__" } else { name });
    Err(vm.complain(TypeError, &[(PYTHON3, &older), (since(3, 15), &newer)]))
}

fn spell(vm: &mut Machine, value: &Value, conversion: char, out: &mut Vec<u32>) -> Outcome<()> {
    match own_text(vm, value, conversion)? {
        Some(text) => vm.using(text, |vm, text| reprs::converted(vm, text, 's').map(|chars| out.extend(chars))),
        None if exceptions::class_of(vm, value).is_some() => exceptions::spell(vm, value, conversion, out),
        None => Err(reprs::unspellable(value)),
    }
}

pub(in crate::library) fn len(vm: &mut Machine, value: &Value) -> Outcome<Option<usize>> {
    let Some(len) = call_special(vm, value, "__len__", &[], &[])? else { return Ok(None) };
    match vm.using(len, |_, len| len.int()) {
        Some(..0) => Err(error(ValueError, "__len__() should return >= 0")),
        len => len
            .and_then(|len| u32::try_from(len).ok())
            .map(|len| Some(len as usize))
            .ok_or_else(|| refusal(Reason::Arguments, "__len__")),
    }
}

/// `None` at the end.
pub(in crate::library) fn next(vm: &mut Machine, value: &Value) -> Outcome<Option<Owned>> {
    let item = call_special(vm, value, "__next__", &[], &[]);
    vm.catching(StopIteration, item).map(Option::flatten)
}

/// Whether a class that defines `__eq__` has left it without a hash.
pub(in crate::library) fn is_unhashable(vm: &Machine, value: &Value) -> bool {
    let class = *value.own::<Instance>(vm).class;
    let mut own = lineage(vm, class).filter_map(|class| class.get::<super::Class>(vm));
    let nearest = own.find_map(|own| own.members.get("__hash__").or(own.members.get("__eq__").map(|_| Value::None)));
    match vm.profile.has_old_classes && !is_old_class(&class) {
        true => matches!(find(vm, class, "__hash__"), Some(Value::None)),
        false => matches!(nearest, Some(Value::None)),
    }
}
