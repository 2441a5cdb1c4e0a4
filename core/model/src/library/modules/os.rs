//! The part of `os` that is about encodings: file names as text and as bytes.

use super::making::{native, type_error};
use super::pathlib;
use crate::Reason;
use crate::codecs;
use crate::heap::{Machine, Outcome, refusal};
use crate::target::{ALL, PYTHON3, WINDOWS};
use crate::value::table::{Row, function};
use crate::value::{Arguments, Module, Owned, Value};

pub(super) static OS: Module = Module {
    name: "os",
    functions: &[
        function("os.fsencode", PYTHON3, |vm, arguments| match file_name(vm, arguments)? {
            Value::Str(text) => {
                codecs::encode(vm, text, Some("utf-8"), Some(vm.profile.file_name_errors)).map(Owned::bytes)
            }
            bytes => Ok(vm.share(&bytes)),
        }),
        function("os.fsdecode", PYTHON3, |vm, arguments| match file_name(vm, arguments)? {
            Value::Bytes(bytes) => {
                codecs::decode(vm, bytes, Some("utf-8"), Some(vm.profile.file_name_errors)).map(Owned::str)
            }
            text => Ok(vm.share(&text)),
        }),
    ],
    attributes: &[
        Row::new("linesep", WINDOWS, |vm| native(vm, b"\r\n")),
        Row::new("linesep", ALL, |vm| native(vm, b"\n")),
        Row::new("name", WINDOWS, |vm| Ok(Owned::existing(vm, "os", "nt"))),
        Row::new("name", ALL, |vm| Ok(Owned::existing(vm, "os", "posix"))),
        Row::new("sep", WINDOWS, |vm| native(vm, b"\\")),
        Row::new("sep", ALL, |vm| native(vm, b"/")),
    ],
};

/// File names are in UTF-8 unless the locale says otherwise, and that is not modelled.
pub(super) fn check_locale(vm: &Machine, arguments: &Arguments) -> Outcome<()> {
    if vm.locale().has_utf8_names(vm.profile) { Ok(()) } else { Err(refusal(Reason::NotModelled, arguments.name)) }
}

fn file_name(vm: &mut Machine, arguments: &Arguments) -> Outcome<Value> {
    let [Some(path)] = arguments.bind(["filename"])? else { return Err(arguments.refused()) };
    check_locale(vm, arguments)?;
    vm.skip_temporaries();
    match pathlib::as_string(vm, path) {
        name @ (Value::Str(_) | Value::Bytes(_)) => Ok(name),
        Value::Object(..) | Value::Unready(_) => Err(arguments.refused()),
        other => Err(type_error(&format!("expected str, bytes or os.PathLike object, not {}", vm.class_of(&other)))),
    }
}
