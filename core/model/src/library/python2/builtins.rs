//! Python 2's own builtins, and its default encoding.

use crate::codecs::registry;
use crate::heap::{ExceptionClass, Machine, Outcome, error};
use crate::library::files::standard::{self, Standard};
use crate::trace::{Event, Function};
use crate::value::{Arguments, Builtin, Module, Owned, Value};

/// Whether `reload(sys)` has brought back what start-up deleted.
#[derive(Default)]
struct HasReloadedSys(bool);

pub fn reload(vm: &mut Machine, arguments: &Arguments) -> Outcome<Owned> {
    let [sys @ Value::Module(Module { name: "sys", .. })] = arguments.unnamed()? else {
        return Err(arguments.refused());
    };
    vm.state_mut::<HasReloadedSys>().0 = true;
    // It puts back all that the module had at first.
    let original = Standard::Output.original(vm)?;
    vm.using(original, standard::redirect);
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
