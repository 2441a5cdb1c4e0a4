//! The `builtins` module.

use super::modules::sys;
use super::{files, identity, printing, protocol, python2, reprs};
use crate::heap::{Machine, Outcome};
use crate::target::{ALL, PYTHON2, PYTHON3};
use crate::value::table::{Rows, function};
use crate::value::{Arguments, Builtin, Owned};

pub(super) static FUNCTIONS: Rows<Builtin> = &[
    function("print", PYTHON3, printing::print),
    function("print", PYTHON2, python2::printing::print),
    function("repr", ALL, reprs::repr),
    function("ascii", PYTHON3, reprs::ascii),
    function("len", ALL, len),
    function("open", PYTHON3, files::opening::open),
    function("open", PYTHON2, files::opening::open_old),
    function("exit", ALL, sys::quit),
    function("quit", ALL, sys::quit),
    function("id", ALL, identity::id),
    function("intern", PYTHON2, identity::intern),
    function("reload", PYTHON2, python2::builtins::reload),
];

fn len(vm: &mut Machine, arguments: &Arguments) -> Outcome<Owned> {
    let [value] = arguments.unnamed()? else { return Err(arguments.refused()) };
    let len = protocol::len(vm, value)?;
    vm.computed("len()", Owned::number(len as i64))
}
