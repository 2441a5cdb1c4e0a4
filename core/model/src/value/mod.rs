//! Python values. Only `str` and `bytes` live in the simulated memory; the rest are here to hold and pass them.
//!
//! A [`Value`] is a borrowed pointer, which may be copied freely, as in C. Whoever has a reference has an [`Owned`].

mod arena;
pub(crate) mod arguments;
mod members;
mod owned;
mod sequence;
pub(crate) mod signatures;
pub(crate) mod table;

pub(crate) use arena::Object;
pub(crate) use arguments::Arguments;
pub(crate) use members::Members;
pub(crate) use owned::{Owned, audited};
pub(crate) use sequence::{LONGEST_WHOLE_DISPLAY, POINTER, Sequence};
pub(crate) use table::{Builtin, Method, Module, Type};

use crate::heap::{Addr, ExceptionClass, Machine, ObjectId, Shape};
use crate::objects::{Bytes, Str};
use crate::trace::choices::StringType;

#[derive(Clone, Copy)]
pub(crate) enum Value {
    None,
    NotImplemented,
    Ellipsis,
    Bool(bool),
    Int(i64),
    Float(f64),
    Str(Str),
    Bytes(Bytes),
    /// A legacy string whose characters were never filled in.
    Unready(Addr),
    Tuple(Sequence),
    List(Sequence),
    Module(&'static Module),
    Builtin(&'static Builtin),
    Type(&'static Type),
    ExceptionClass(ExceptionClass),
    /// Anything else, with its type.
    Object(&'static Type, ObjectId),
}

impl Value {
    /// Its type, by Python 3's name. A message wants [`Machine::class_of`].
    pub fn class(&self) -> &'static str {
        match self {
            Self::None => "NoneType",
            Self::NotImplemented => "NotImplementedType",
            Self::Ellipsis => "ellipsis",
            Self::Bool(_) => "bool",
            Self::Int(_) => "int",
            Self::Float(_) => "float",
            Self::Str(_) | Self::Unready(_) => "str",
            Self::Bytes(_) => "bytes",
            Self::Tuple(_) => "tuple",
            Self::List(_) => "list",
            Self::Module(_) => "module",
            Self::Builtin(_) => "builtin_function_or_method",
            Self::Type(_) | Self::ExceptionClass(_) => "type",
            Self::Object(class, _) => class.name,
        }
    }

    /// The `str` or `bytes` at an address.
    pub fn of(vm: &Machine, object: Addr) -> Self {
        match vm.memory.block(object).shape {
            Shape::Bytes => Self::Bytes(Bytes(object)),
            Shape::LegacyStr => Self::Unready(object),
            _ => Self::Str(Str(object)),
        }
    }

    /// Whether it is an object of exactly that type.
    pub fn is_a(&self, class: &Type) -> bool {
        matches!(self, Self::Object(own, _) if *own == class)
    }

    /// What it holds, if it is an object that holds a `T`.
    pub fn get<'a, T: Object>(&self, vm: &'a Machine) -> Option<&'a T> {
        if let Self::Object(_, id) = *self { vm.content(id) } else { None }
    }

    pub fn get_mut<'a, T: Object>(&self, vm: &'a mut Machine) -> Option<&'a mut T> {
        if let Self::Object(_, id) = *self { vm.content_mut(id) } else { None }
    }

    /// What a method's own object holds. The tables see to it that this is a `T`.
    pub fn own<'a, T: Object>(&self, vm: &'a Machine) -> &'a T {
        self.get(vm).expect("a method gets an object of its own type")
    }

    pub fn own_mut<'a, T: Object>(&self, vm: &'a mut Machine) -> &'a mut T {
        self.get_mut(vm).expect("a method gets an object of its own type")
    }

    /// Its place in the arena, if it is there.
    pub fn id(&self) -> Option<ObjectId> {
        match *self {
            Self::Tuple(Sequence(id)) | Self::List(Sequence(id)) | Self::Object(_, id) => Some(id),
            _ => None,
        }
    }

    /// The block that the value is, if it is in the simulated memory.
    pub fn object(&self) -> Option<Addr> {
        match *self {
            Self::Str(Str(object)) | Self::Bytes(Bytes(object)) | Self::Unready(object) => Some(object),
            _ => None,
        }
    }

    pub fn sequence(&self) -> Option<Sequence> {
        if let Self::Tuple(sequence) | Self::List(sequence) = *self { Some(sequence) } else { None }
    }

    /// A `bool`, or an `int` of 64 bits.
    pub fn int(&self) -> Option<i64> {
        match *self {
            Self::Bool(value) => Some(value.into()),
            Self::Int(value) => Some(value),
            _ => None,
        }
    }

    /// That of a string, a list or a tuple.
    pub fn len(&self, vm: &Machine) -> Option<usize> {
        match self {
            Self::Str(text) => Some(text.len(vm)),
            Self::Bytes(bytes) => Some(bytes.len(vm)),
            _ => self.sequence().map(|sequence| sequence.len(vm)),
        }
    }

    /// Its truth, unless that is for its type to say.
    pub fn plain_truth(&self, vm: &Machine) -> Option<bool> {
        match *self {
            Self::Object(..) | Self::Unready(_) | Self::NotImplemented => None,
            Self::None => Some(false),
            Self::Float(number) => Some(number != 0.0),
            _ => Some(self.int() != Some(0) && self.len(vm) != Some(0)),
        }
    }

    /// Whether they are one object. Numbers have no identity here, so equal ones count as one.
    pub fn is(&self, other: &Self) -> bool {
        match (*self, *other) {
            (Self::None, Self::None) | (Self::NotImplemented, Self::NotImplemented) => true,
            (Self::Ellipsis, Self::Ellipsis) => true,
            (Self::Bool(left), Self::Bool(right)) => left == right,
            (Self::Int(left), Self::Int(right)) => left == right,
            (Self::Float(left), Self::Float(right)) => left.to_bits() == right.to_bits(),
            (Self::Module(left), Self::Module(right)) => std::ptr::eq(left, right),
            (Self::Builtin(left), Self::Builtin(right)) => std::ptr::eq(left, right),
            (Self::Type(left), Self::Type(right)) => left == right,
            (Self::ExceptionClass(left), Self::ExceptionClass(right)) => left == right,
            _ => (self.object(), self.id()) == (other.object(), other.id()) && self.is_counted(),
        }
    }

    /// Whether references to it are counted.
    fn is_counted(&self) -> bool {
        self.object().is_some() || self.id().is_some()
    }
}

impl Machine {
    /// The value's type, as this release calls it.
    pub(crate) fn class_of(&self, value: &Value) -> &'static str {
        if let Value::Object(class, _) = value { class.name } else { self.profile.class_name(value.class()) }
    }

    /// The same for a caption, which must tell Python 2's `str` from Python 3's.
    pub(crate) fn string_type(&self, value: &Value) -> StringType {
        match (matches!(value, Value::Bytes(_)), self.profile.str_is_bytes) {
            (true, true) => StringType::OldStr,
            (true, false) => StringType::Bytes,
            (false, true) => StringType::Unicode,
            (false, false) => StringType::Str,
        }
    }
}
