//! The part of `os` that is about encodings: file names as text and as bytes.

use super::making::type_error;
use super::pathlib;
use crate::Reason;
use crate::codecs;
use crate::heap::{Machine, Outcome, refusal};
use crate::library::Folder;
use crate::target::{ALL, PYTHON3};
use crate::value::table::{Row, function};
use crate::value::{Arguments, Module, Owned, Value};

pub(super) const ERRORS: &str = "surrogateescape";

pub(super) static OS: Module = Module {
    name: "os",
    functions: &[
        function("os.fsencode", PYTHON3, |vm, arguments| match file_name(vm, arguments)? {
            Value::Str(text) => codecs::encode(vm, text, Some("utf-8"), Some(ERRORS)).map(Owned::bytes),
            bytes => Ok(vm.share(&bytes)),
        }),
        function("os.fsdecode", PYTHON3, |vm, arguments| match file_name(vm, arguments)? {
            Value::Bytes(bytes) => codecs::decode(vm, bytes, Some("utf-8"), Some(ERRORS)).map(Owned::str),
            text => Ok(vm.share(&text)),
        }),
    ],
    attributes: &[Row::new("linesep", ALL, |vm| super::making::native(vm, b"\n"))],
};

/// File names are in UTF-8 unless the locale says otherwise, and that is not modelled.
pub(super) fn check_locale(vm: &Machine, arguments: &Arguments) -> Outcome<()> {
    match vm.state::<Folder>().locale.is_some() && !vm.profile.opens_as_utf8 {
        true => Err(refusal(Reason::NotModelled, arguments.name)),
        false => Ok(()),
    }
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
