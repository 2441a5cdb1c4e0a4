//! The `sys` module.

use super::{exceptions, identity, printing, python2};
use crate::heap::{ExceptionClass, Machine, Outcome, error};
use crate::target::{ALL, PYTHON2, PYTHON3};
use crate::value::table::{Attribute, Row, Rows, function};
use crate::value::{Arguments, Module, Object, Owned, Type, Value};

pub(super) static SYS: Module = Module {
    name: "sys",
    functions: &[
        function("sys.intern", PYTHON3, identity::intern),
        function("sys.get_int_max_str_digits", PYTHON3, super::numbers::get_most_digits),
        function("sys.set_int_max_str_digits", PYTHON3, super::numbers::set_most_digits),
        function("sys.getrefcount", ALL, identity::reference_count),
        function("sys.exc_info", ALL, exceptions::info),
        function("sys.exc_clear", PYTHON2, exceptions::clear),
        function("sys.getsizeof", ALL, identity::size_of),
        function("sys.getdefaultencoding", PYTHON3, |vm, arguments| default_encoding(vm, arguments, "utf-8")),
        function("sys.getdefaultencoding", PYTHON2, |vm, arguments| {
            let name = vm.default_encoding();
            default_encoding(vm, arguments, &name)
        }),
    ],
    attributes: &[
        Row::new("stdout", ALL, |vm| vm.create(&STDOUT, Stdout)),
        Row::new("setdefaultencoding", PYTHON2, python2::builtins::default_encoding_setter),
        Row::new("setdefaultencoding", PYTHON3, |_| {
            Err(error(ExceptionClass::AttributeError, "module 'sys' has no attribute 'setdefaultencoding'"))
        }),
    ],
};

struct Stdout;

impl Object for Stdout {}

static STDOUT: Type = Type { attributes: STDOUT_ATTRIBUTES, ..Type::plain("_io.TextIOWrapper") };

static STDOUT_ATTRIBUTES: Rows<Attribute> = &[
    Row::new("encoding", PYTHON3, |vm, _| {
        let name = vm.terminal().name;
        Ok(Owned::existing(vm, "stdout", name))
    }),
    Row::new("encoding", PYTHON2, |vm, _| {
        Ok(vm.terminal_spelling().map_or(Owned::NONE, |name| Owned::existing(vm, "stdout", &name)))
    }),
];

fn default_encoding(vm: &mut Machine, arguments: &Arguments, name: &str) -> Outcome<Owned> {
    let [] = arguments.unnamed()? else { return Err(arguments.refused()) };
    vm.untraced("sys.getdefaultencoding()", |vm| match vm.profile.keeps_default_encoding {
        true => Ok(Owned::existing(vm, "sys", name)),
        false => Owned::from_text(vm, name),
    })
}

/// `sys.displayhook`, with which the prompt echoes a value.
pub(super) fn display_hook(vm: &mut Machine, value: &Value) -> Outcome<()> {
    let echo = if PYTHON2.contains(vm.profile) { python2::printing::echo } else { printing::echo };
    echo(vm, value)
}
