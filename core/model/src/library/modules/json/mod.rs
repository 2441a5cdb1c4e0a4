//! The `json` module. `Modules/_json.c` and the Python code that stands in for it agree, except where noted.

mod reading;
mod strings;
mod writing;

use super::making::{given, type_error};
use crate::heap::{ExceptionClass, Machine, Outcome};
use crate::target::{ALL, PYTHON3};
use crate::value::table::{Row, function};
use crate::value::{Arguments, Module, Owned, Value};

pub(super) static JSON: Module = Module {
    name: "json",
    functions: &[
        function("json.dumps", ALL, writing::dumps),
        function("json.dump", ALL, writing::dump),
        function("json.loads", ALL, reading::loads),
        function("json.load", ALL, reading::load),
    ],
    attributes: &[
        Row::new("JSONDecodeError", PYTHON3, decode_error),
        Row::new("decoder", ALL, |_| Ok(Owned::adopt(Value::Module(&DECODER)))),
    ],
};

pub(super) static DECODER: Module =
    Module { name: "json.decoder", functions: &[], attributes: &[Row::new("JSONDecodeError", PYTHON3, decode_error)] };

fn decode_error(_: &mut Machine) -> Outcome<Owned> {
    Ok(Owned::adopt(Value::ExceptionClass(ExceptionClass::JSONDecodeError)))
}

/// Deals with `encoding=`, which only Python 2 has, and `class` is given.
fn check_encoding(vm: &mut Machine, arguments: &Arguments, encoding: Option<&Value>, class: &str) -> Outcome<()> {
    if encoding.is_some() && !vm.profile.str_is_bytes {
        let owner = if vm.profile.modules.qualifies_functions { format!("{class}.") } else { String::new() };
        return Err(type_error(&format!("{owner}__init__() got an unexpected keyword argument 'encoding'")));
    }
    match arguments.c_name(vm, given(encoding))?.as_deref() {
        Some("utf-8") => Ok(()),
        None if encoding.is_none() => Ok(()),
        _ => Err(arguments.refused()),
    }
}
