//! The program's own classes, with single inheritance from `object`, an exception or each other.

pub(super) mod descriptors;
pub(super) mod instance;
pub(super) mod introspection;

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

pub(super) use instance::{Instance, is_instance};

use super::{exceptions, reprs};
use crate::heap::{ExceptionClass, Machine, Outcome, refusal};
use crate::syntax::tree::Name;
use crate::value::table::last_part;
use crate::value::{Members, Object, Owned, Type, Value};
use crate::{Reason, limits};

static CLASS: Type = Type { repr: Some(spell), ..Type::plain("type") };
static OLD_CLASS: Type = Type { str: Some(spell), ..Type::plain("classobj") };

/// Special names that would change how the class itself works, in ways that are not modelled.
const UNMODELLED: &str = "__getattribute__ __setattr__ __delattr__ __del__ __new__ __slots__ __get__ __set__ \
    __delete__ __set_name__ __init_subclass__ __class_getitem__ __metaclass__ __cmp__ __coerce__ __getslice__ \
    __setslice__ __delslice__ __buffer__ __sizeof__ __class__ __qualname__ __module__ __name__";

pub(super) struct Class {
    /// `__qualname__`
    pub path: Name,
    /// A class, an exception class or `object`. One of Python 2's old-style classes may have none.
    pub base: Option<Owned>,
    pub members: Members,
}

impl Object for Class {
    fn release(self: Box<Self>, vm: &mut Machine) {
        self.members.release(vm);
        vm.release_all(self.base);
    }
}

pub(super) fn check_member(name: &str) -> Outcome<()> {
    match name.starts_with("__") && UNMODELLED.split(' ').any(|special| special == name) {
        true => Err(refusal(Reason::NotModelled, name)),
        false => Ok(()),
    }
}

pub(super) fn make(vm: &mut Machine, path: &Name, bases: &[Value], members: Members) -> Outcome<Owned> {
    members.all().try_for_each(|(name, _)| check_member(name))?;
    let base = match *bases {
        [] => (!vm.profile.has_old_classes).then_some(Value::Type(&instance::OBJECT)),
        [base @ Value::ExceptionClass(_)] => Some(base),
        [base] if is_class(&base) || base.is(&Value::Type(&instance::OBJECT)) => Some(base),
        [Value::Type(base)] => return Err(refusal(Reason::NotModelled, &format!("class …({})", base.name))),
        _ => return Err(refusal(Reason::NotModelled, "class …(…, …)")),
    };
    // Looking an attribute up takes as long as the line of bases is.
    vm.spend(base.map_or(0, |base| lineage(vm, base).count()) * limits::ERROR_COST)?;
    let kind = if base.is_none_or(|base| base.is_a(&OLD_CLASS)) { &OLD_CLASS } else { &CLASS };
    let base = base.map(|base| vm.share(&base));
    vm.create(kind, Class { path: path.clone(), base, members })
}

pub(super) fn is_class(value: &Value) -> bool {
    value.is_a(&CLASS) || is_old_class(value)
}

pub(super) fn is_old_class(value: &Value) -> bool {
    value.is_a(&OLD_CLASS)
}

/// The class and then its bases, as far as the first that is built in.
pub(super) fn lineage(vm: &Machine, class: Value) -> impl Iterator<Item = Value> {
    std::iter::successors(Some(class), |class| class.get::<Class>(vm)?.base.as_deref().copied())
}

/// `__mro__`, unless one of the classes is a module's, which may have bases that the model does not.
pub(super) fn resolution_order(vm: &Machine, class: Value) -> Option<Vec<Value>> {
    let mut line: Vec<_> = lineage(vm, class).collect();
    match line.pop()? {
        Value::ExceptionClass(kind) if kind.module().is_none() && !vm.profile.has_old_classes => {
            let bases = std::iter::successors(Some(kind), |kind| kind.base());
            line.extend(
                bases
                    .filter(|kind| exceptions::named(vm, kind.name()).is_some_and(|own| own == *kind))
                    .map(Value::ExceptionClass),
            );
        }
        Value::Type(table) if *table == instance::OBJECT => {}
        Value::Type(table)
            if ["str", "bytes", "unicode", "int", "bool", "float", "list", "tuple", "dict"].contains(&table.name) =>
        {
            line.extend(table.lineage().map(Value::Type));
        }
        _ => return None,
    }
    line.push(Value::Type(&instance::OBJECT));
    Some(line)
}

/// What the class or one of its bases has under `name`.
pub(super) fn find(vm: &Machine, class: Value, name: &str) -> Option<Value> {
    lineage(vm, class).find_map(|class| class.get::<Class>(vm)?.members.get(name))
}

/// The built-in exception that the class is, or derives from.
pub(super) fn exception_class(vm: &Machine, class: Value) -> Option<ExceptionClass> {
    if let Some(Value::ExceptionClass(kind)) = lineage(vm, class).last() { Some(kind) } else { None }
}

/// `__name__`, of any kind of class.
pub(super) fn name<'a>(vm: &'a Machine, class: &Value) -> Option<&'a str> {
    match class {
        Value::Type(class) => Some(last_part(class.name)),
        Value::ExceptionClass(kind) => Some(kind.name()),
        _ => class.get::<Class>(vm).map(|class| last_part(&class.path)),
    }
}

/// A value's type as C's `%T` names it, which is by `__qualname__` for a class of the program's.
pub(super) fn path_of(vm: &Machine, value: &Value) -> String {
    let class = value.get::<Instance>(vm).and_then(|instance| instance.class.get::<Class>(vm));
    class.map_or(vm.class_of(value), |class| &class.path).to_owned()
}

/// The name after its module's, as a `repr` has it.
pub(super) fn full_name(vm: &Machine, class: &Class) -> String {
    format!("__main__.{}", if vm.profile.has_old_classes { last_part(&class.path) } else { &class.path })
}

fn spell(vm: &mut Machine, class: &Value, out: &mut Vec<u32>) -> Outcome<()> {
    let name = full_name(vm, class.own(vm));
    reprs::append(out, &if is_old_class(class) { name } else { format!("<class '{name}'>") })
}

/// The table for a class's instances. It has only their name, so all classes of one name share one, for good.
fn instance_type(vm: &Machine, class: &Value) -> &'static Type {
    static MADE: Mutex<BTreeMap<(&str, bool), &Type>> = Mutex::new(BTreeMap::new());
    let name = if is_old_class(class) { "instance" } else { name(vm, class).unwrap_or_default() };
    let is_exception = exception_class(vm, *class).is_some();
    let mut made = MADE.lock().unwrap_or_else(PoisonError::into_inner);
    let known: &BTreeMap<(&str, bool), &'static Type> = &made;
    known.get(&(name, is_exception)).copied().unwrap_or_else(|| {
        let name: &'static str = name.to_owned().leak();
        let base = if is_exception { &exceptions::EXCEPTION } else { &instance::OBJECT };
        made.entry((name, is_exception)).or_insert(Box::leak(Box::new(instance::table(name, base))))
    })
}
