//! The `io` module, and Python 2's `StringIO` and `cStringIO`. The streams themselves are in `files`.

use crate::heap::ExceptionClass;
use crate::library::files::{binary, memory_text, opening, string_io, text};
use crate::target::{ALL, PYTHON2, PYTHON3};
use crate::value::table::{Row, function};
use crate::value::{Module, Owned, Value};

pub(super) static IO: Module = Module {
    name: "io",
    functions: &[function("io.open", PYTHON2, opening::open)],
    attributes: &[
        Row::new("open", PYTHON3, |vm| Ok(crate::library::names::builtin(vm, "open")?.unwrap_or(Owned::NONE))),
        Row::new("StringIO", PYTHON3, |_| Ok(Owned::adopt(Value::Type(&string_io::STRING_IO)))),
        Row::new("StringIO", PYTHON2, |_| Ok(Owned::adopt(Value::Type(&memory_text::STRING_IO)))),
        Row::new("BytesIO", ALL, |_| Ok(Owned::adopt(Value::Type(&binary::BYTES_IO)))),
        Row::new("TextIOWrapper", ALL, |_| Ok(Owned::adopt(Value::Type(&text::TEXT)))),
        Row::new("BufferedReader", ALL, |_| Ok(Owned::adopt(Value::Type(&binary::READER)))),
        Row::new("BufferedWriter", ALL, |_| Ok(Owned::adopt(Value::Type(&binary::WRITER)))),
        Row::new("BufferedRandom", ALL, |_| Ok(Owned::adopt(Value::Type(&binary::RANDOM)))),
        Row::new("UnsupportedOperation", ALL, |_| {
            Ok(Owned::adopt(Value::ExceptionClass(ExceptionClass::UnsupportedOperation)))
        }),
        Row::new("SEEK_SET", ALL, |_| Ok(Owned::number(0))),
        Row::new("SEEK_CUR", ALL, |_| Ok(Owned::number(1))),
        Row::new("SEEK_END", ALL, |_| Ok(Owned::number(2))),
    ],
};

pub(super) static STRING_IO: Module = Module {
    name: "StringIO",
    functions: &[function("StringIO.StringIO", PYTHON2, memory_text::new_old)],
    attributes: &[],
};

pub(super) static C_STRING_IO: Module = Module {
    name: "cStringIO",
    functions: &[function("cStringIO.StringIO", PYTHON2, binary::new_old)],
    attributes: &[],
};
