//! The library's tables: a type or a module is a list of rows. One name may have several, for different releases.

use std::rc::Rc;

use super::{Arguments, Owned, Value};
use crate::heap::{Machine, Outcome};
use crate::target::{Profile, Releases};

pub(crate) type FunctionBody = fn(&mut Machine, &Arguments) -> Outcome<Owned>;
pub(crate) type MethodBody = fn(&mut Machine, &Value, &Arguments) -> Outcome<Owned>;
/// Gets an attribute of a module that is not a function.
pub(crate) type Getter = fn(&mut Machine) -> Outcome<Owned>;
/// Gets an attribute of an object that is not a method.
pub(crate) type Attribute = fn(&mut Machine, &Value) -> Outcome<Owned>;
/// Appends the characters of a value's `repr` or `str`. It makes no object.
pub(crate) type Spelling = fn(&mut Machine, &Value, &mut Vec<u32>) -> Outcome<()>;
pub(crate) type Slot<T> = Option<fn(&mut Machine, &Value) -> Outcome<T>>;

pub(crate) struct Row<T> {
    /// After its type's or module's name and a dot, if a refusal spells it so.
    pub name: &'static str,
    releases: Releases,
    pub entry: T,
}

pub(crate) type Rows<T> = &'static [Row<T>];

pub(crate) struct Builtin {
    /// As a refusal spells it: `sys.intern`.
    pub name: &'static str,
    pub body: FunctionBody,
}

pub(crate) struct Method {
    pub name: &'static str,
    pub body: MethodBody,
}

pub(crate) struct Module {
    pub name: &'static str,
    pub functions: Rows<Builtin>,
    pub attributes: Rows<Getter>,
}

/// A type that is written in C. Its other special methods, such as `__getitem__`, `__eq__`, `__iter__`, `__call__`,
/// `__bool__` and `__enter__`, are rows among its methods. An operator's row may give [`Value::NotImplemented`].
pub(crate) struct Type {
    /// `tp_name`, which is what messages call it: `_io.StringIO`.
    pub name: &'static str,
    /// It has that type's rows too, but not its slots.
    pub base: Option<&'static Type>,
    pub new: Option<FunctionBody>,
    /// Several tables, so that types can share some.
    pub methods: &'static [Rows<Method>],
    pub attributes: Rows<Attribute>,
    /// Those that need no instance.
    pub functions: Rows<Builtin>,
    /// With none, it would show an address, and is refused.
    pub repr: Option<Spelling>,
    pub str: Option<Spelling>,
    /// With none, a type that has `__eq__` is unhashable, and any other is hashed by identity.
    pub hash: Slot<i64>,
    pub len: Slot<usize>,
    /// Makes it an iterator. Gives `None` at the end.
    pub next: Slot<Option<Owned>>,
    /// Whether its name is all that its own `repr` shows.
    pub is_placed: bool,
}

impl Type {
    /// To be filled in: `Type { len: Some(…), ..Type::plain("name") }`.
    pub const fn plain(name: &'static str) -> Self {
        let (repr, str, hash, len, next) = (None, None, None, None, None);
        Self {
            name,
            base: None,
            new: None,
            methods: &[],
            attributes: &[],
            functions: &[],
            repr,
            str,
            hash,
            len,
            next,
            is_placed: true,
        }
    }

    /// One that stands for a class in Python, or for several, so that the class itself cannot be shown or changed.
    pub const fn unplaced(name: &'static str) -> Self {
        Self { is_placed: false, ..Self::plain(name) }
    }

    /// Itself, and then its bases.
    pub fn lineage(&'static self) -> impl Iterator<Item = &'static Self> {
        std::iter::successors(Some(self), |class| class.base)
    }

    pub fn method(&'static self, profile: &Profile, name: &str) -> Option<&'static Method> {
        self.lineage().flat_map(|class| class.methods).find_map(|rows| find(rows, profile, name))
    }
}

impl Builtin {
    pub fn call(&self, vm: &mut Machine, values: &[Value], keywords: &[Rc<str>]) -> Outcome<Owned> {
        let arguments = Arguments { owner: "", name: self.name, values, keywords };
        let outcome = (self.body)(vm, &arguments);
        arguments.explained(vm, outcome)
    }
}

impl Method {
    pub fn call(&self, vm: &mut Machine, own: &Value, values: &[Value], keywords: &[Rc<str>]) -> Outcome<Owned> {
        let arguments = Arguments { owner: vm.class_of(own), name: self.name, values, keywords };
        let outcome = (self.body)(vm, own, &arguments);
        arguments.explained(vm, outcome)
    }
}

impl PartialEq for Type {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl<T> Row<T> {
    pub const fn new(name: &'static str, releases: Releases, entry: T) -> Self {
        Self { name, releases, entry }
    }

    pub fn is_in(&self, profile: &Profile) -> bool {
        self.releases.contains(profile)
    }
}

pub(crate) const fn function(name: &'static str, releases: Releases, body: FunctionBody) -> Row<Builtin> {
    Row { name, releases, entry: Builtin { name, body } }
}

pub(crate) const fn method(name: &'static str, releases: Releases, body: MethodBody) -> Row<Method> {
    Row { name, releases, entry: Method { name, body } }
}

/// What follows the last dot, or else the whole name.
pub(crate) fn last_part(name: &str) -> &str {
    name.rsplit_once('.').map_or(name, |(_, last)| last)
}

/// What this release has under `name`.
pub(crate) fn find<T>(rows: Rows<T>, profile: &Profile, name: &str) -> Option<&'static T> {
    let is_named =
        |row: &Row<T>| row.name.strip_suffix(name).is_some_and(|start| start.is_empty() || start.ends_with('.'));
    rows.iter().find(|row| is_named(row) && row.is_in(profile)).map(|row| &row.entry)
}
