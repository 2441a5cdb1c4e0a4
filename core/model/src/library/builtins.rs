//! The `builtins` module.

use super::{files, identity, printing, protocol, python2, reprs};
use crate::heap::{ExceptionClass, Machine, Outcome, error};
use crate::objects::string::MAX_UNICODE;
use crate::objects::{Bytes, Str, units};
use crate::target::{ALL, PYTHON2, PYTHON3};
use crate::trace::Function;
use crate::value::table::{Rows, function};
use crate::value::{Arguments, Builtin, Owned, Value};

pub(super) static FUNCTIONS: Rows<Builtin> = &[
    function("print", PYTHON3, printing::print),
    function("repr", ALL, reprs::repr),
    function("ascii", PYTHON3, reprs::ascii),
    function("len", ALL, len),
    function("chr", PYTHON3, chr),
    function("chr", PYTHON2, python2::builtins::chr),
    function("unichr", PYTHON2, python2::builtins::unichr),
    function("ord", ALL, ord),
    function("open", PYTHON3, files::opening::open),
    function("open", PYTHON2, python2::files::open),
    function("id", ALL, identity::id),
    function("intern", PYTHON2, identity::intern),
    function("reload", PYTHON2, python2::builtins::reload),
];

fn len(vm: &mut Machine, arguments: &Arguments) -> Outcome<Owned> {
    let [value] = arguments.unnamed()? else { return Err(arguments.refused()) };
    let len = protocol::len(vm, value)?;
    vm.computed("len()", Owned::number(len as i64))
}

fn chr(vm: &mut Machine, arguments: &Arguments) -> Outcome<Owned> {
    let [Value::Int(value)] = *arguments.unnamed()? else { return Err(arguments.refused()) };
    let value = i32::try_from(value).map_err(|_| arguments.refused())?;
    let ch = u32::try_from(value).ok().filter(|ch| *ch <= MAX_UNICODE);
    let ch = ch.ok_or_else(|| error(ExceptionClass::ValueError, "chr() arg not in range(0x110000)"))?;
    vm.calls(&[Function::Chr, Function::ChrImpl, Function::FromOrdinal], |vm| units::from_ordinal(vm, ch))
        .map(Owned::str)
}

fn ord(vm: &mut Machine, arguments: &Arguments) -> Outcome<Owned> {
    let [Value::Str(Str(object)) | Value::Bytes(Bytes(object))] = *arguments.unnamed()? else {
        return Err(arguments.refused());
    };
    let input = vm.as_input(object);
    let code = match input.len {
        1 => Owned::number(vm.unit_at(&input, 0).into()),
        len => {
            return Err(error(
                ExceptionClass::TypeError,
                &format!("ord() expected a character, but string of length {len} found"),
            ));
        }
    };
    vm.computed("ord()", code)
}
