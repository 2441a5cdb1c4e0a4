//! Python 2's own builtins, and its default encoding.

use crate::codecs::python2::coercion;
use crate::codecs::{self, registry};
use crate::heap::{ExceptionClass, Machine, Outcome, error};
use crate::library::reprs;
use crate::objects::string::MAX_UNICODE;
use crate::objects::{Str, singletons, units};
use crate::trace::choices::ImplicitCause;
use crate::trace::{Event, Function};
use crate::value::{Arguments, Builtin, Module, Owned, Value};

/// Whether `reload(sys)` has brought back what start-up deleted.
#[derive(Default)]
struct HasReloadedSys(bool);

pub fn new_str(vm: &mut Machine, arguments: &Arguments) -> Outcome<Owned> {
    match arguments.bind(["object"])? {
        [None] => vm.untraced("str()", |vm| Owned::from_text(vm, "")),
        [Some(Value::Str(text))] => coercion::to_str(vm, *text, ImplicitCause::Str).map(Owned::bytes),
        [Some(value)] => vm.untraced("str()", |vm| reprs::to_str(vm, value).map(|text| Owned::of(vm, text))),
    }
}

pub fn new_unicode(vm: &mut Machine, arguments: &Arguments) -> Outcome<Owned> {
    let [value, encoding, errors] = arguments.bind(["string", "encoding", "errors"])?;
    let (encoding, errors) = (arguments.c_name(vm, encoding)?, arguments.c_name(vm, errors)?);
    match (value, encoding.is_some() || errors.is_some()) {
        (Some(Value::Bytes(bytes)), is_told) => vm.call(Function::OldUnicodeConstructor, |vm| {
            match is_told {
                true => codecs::decode(vm, *bytes, encoding.as_deref(), errors.as_deref()),
                false => coercion::to_unicode(vm, bytes.0, ImplicitCause::Unicode),
            }
            .map(Owned::str)
        }),
        (Some(Value::Str(_)), true) => Err(error(ExceptionClass::TypeError, "decoding Unicode is not supported")),
        (Some(value @ Value::Str(_)), false) => vm.untraced("unicode()", |vm| Ok(vm.share(value))),
        (value, false) => vm.untraced("unicode()", |vm| {
            let chars = value.map_or(Ok(Vec::new()), |value| reprs::converted(vm, value, 's'))?;
            Str::from_chars(vm, &chars).map(Owned::str)
        }),
        _ => Err(arguments.refused()),
    }
}

fn code(arguments: &Arguments, limit: u32, complaint: &str) -> Outcome<u32> {
    let [Value::Int(value)] = *arguments.unnamed()? else { return Err(arguments.refused()) };
    let value = i32::try_from(value).map_err(|_| arguments.refused())?;
    u32::try_from(value).ok().filter(|code| *code <= limit).ok_or_else(|| error(ExceptionClass::ValueError, complaint))
}

pub fn chr(vm: &mut Machine, arguments: &Arguments) -> Outcome<Owned> {
    let byte = code(arguments, 0xFF, "chr() arg not in range(256)")? as u8;
    Ok(Owned::bytes(vm.calls(&[Function::Chr, Function::BytesFromStringAndSize], |vm| singletons::one_byte(vm, byte))))
}

pub fn unichr(vm: &mut Machine, arguments: &Arguments) -> Outcome<Owned> {
    let ch = code(arguments, MAX_UNICODE, "unichr() arg not in range(0x110000) (wide Python build)")?;
    vm.calls(&[Function::Unichr, Function::FromOrdinal], |vm| units::from_ordinal(vm, ch)).map(Owned::str)
}

pub fn reload(vm: &mut Machine, arguments: &Arguments) -> Outcome<Owned> {
    let [sys @ Value::Module(Module { name: "sys", .. })] = arguments.unnamed()? else {
        return Err(arguments.refused());
    };
    vm.state_mut::<HasReloadedSys>().0 = true;
    vm.call(Function::Reload, |vm| vm.step(Event::Reload));
    Ok(vm.share(sys))
}

pub fn default_encoding_setter(vm: &mut Machine) -> Outcome<Owned> {
    static SETTER: Builtin = Builtin { name: "sys.setdefaultencoding", body: set_default_encoding };
    match vm.state::<HasReloadedSys>().0 {
        true => Ok(Owned::adopt(Value::Builtin(&SETTER))),
        false => Err(error(ExceptionClass::AttributeError, "'module' object has no attribute 'setdefaultencoding'")),
    }
}

fn set_default_encoding(vm: &mut Machine, arguments: &Arguments) -> Outcome<Owned> {
    let [name] = arguments.unnamed()? else { return Err(arguments.refused()) };
    let name = arguments.c_name(vm, Some(name))?.unwrap_or_default();
    vm.call(Function::SetDefaultEncoding, |vm| {
        registry::resolve(vm, &name)?.codec()?;
        vm.set_default_encoding(name.clone());
        vm.step(Event::DefaultEncoding { name });
        Ok(Owned::NONE)
    })
}
