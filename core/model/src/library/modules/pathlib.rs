//! `pathlib.Path`, for a file in the program's own folder: reading it and writing it.

use super::making::{self, no_arguments, type_error};
use crate::heap::{Machine, Outcome};
use crate::library::files::opening::{self, open_builtin};
use crate::library::protocol::call_method;
use crate::library::{reprs, text};
use crate::target::{PYTHON3, before, since};
use crate::value::table::{Row, function, method};
use crate::value::{Arguments, Module, Object, Owned, Type, Value};

/// `Path` is a class, but never that of what it makes, so here it is only called.
pub(super) static PATHLIB: Module =
    Module { name: "pathlib", functions: &[function("pathlib.Path", PYTHON3, new)], attributes: &[] };

const WITH_NEWLINE: [&str; 4] = ["data", "encoding", "errors", "newline"];

static PATH: Type = Type {
    methods: &[&[
        method("Path.read_text", before(3, 13), |vm, this, call| read_text(vm, this, call, &WITH_NEWLINE[1..3])),
        method("Path.read_text", since(3, 13), |vm, this, call| read_text(vm, this, call, &WITH_NEWLINE[1..])),
        method("Path.write_text", before(3, 10), |vm, this, call| write_text(vm, this, call, &WITH_NEWLINE[..3])),
        method("Path.write_text", since(3, 10), |vm, this, call| write_text(vm, this, call, &WITH_NEWLINE)),
        method("Path.read_bytes", PYTHON3, |vm, this, call| {
            no_arguments(call).and_then(|()| transfer(vm, this, "rb", &[], None))
        }),
        method("Path.write_bytes", PYTHON3, write_bytes),
        method("Path.open", PYTHON3, |vm, this, call| {
            let values = [&[*this], call.values].concat();
            opening::open(vm, &Arguments { values: &values, ..*call })
        }),
        method("Path.exists", PYTHON3, |vm, this, call| {
            let exists = no_arguments(call).and_then(|()| opening::exists(vm, &as_string(vm, this)))?;
            vm.computed("exists()", Owned::bool(exists))
        }),
        method("__eq__", PYTHON3, making::refused),
        method("__lt__", PYTHON3, making::refused),
        method("__le__", PYTHON3, making::refused),
        method("__gt__", PYTHON3, making::refused),
        method("__ge__", PYTHON3, making::refused),
        method("__truediv__", PYTHON3, making::refused),
        method("__rtruediv__", PYTHON3, making::refused),
        method("__enter__", PYTHON3, making::refused),
        method("__exit__", PYTHON3, making::refused),
    ]],
    attributes: &[Row::new("name", PYTHON3, |vm, this| Ok(vm.share(&as_string(vm, this))))],
    repr: Some(|vm, this, out| {
        reprs::append(out, &format!("{}(", this.class()))?;
        reprs::append_quoted(vm, &as_string(vm, this), out).and_then(|()| reprs::append(out, ")"))
    }),
    str: Some(|vm, this, out| making::units(vm, &as_string(vm, this)).map(|name| out.extend(name))),
    hash: Some(|_, this| Err(reprs::unspellable(this))),
    ..Type::unplaced("PosixPath")
};

static WINDOWS_PATH: Type = Type { name: "WindowsPath", ..PATH };

struct Path(Owned);

impl Object for Path {
    fn release(self: Box<Self>, vm: &mut Machine) {
        vm.release(self.0);
    }
}

/// The string that a path stands for, borrowed. Any other value is itself.
pub(in crate::library) fn as_string(vm: &Machine, value: &Value) -> Value {
    value.get::<Path>(vm).map_or(*value, |path| *path.0)
}

fn new(vm: &mut Machine, arguments: &Arguments) -> Outcome<Owned> {
    let name = as_string(vm, making::only(arguments)?);
    opening::file_name(vm, &name)?;
    let name = vm.share(&name);
    let name = making::doubted(vm, name);
    vm.untraced("Path()", |vm| vm.create(if vm.profile.has_windows_names { &WINDOWS_PATH } else { &PATH }, Path(name)))
}

/// Opens the file, writes `data` or else reads it all, and closes it.
fn transfer(
    vm: &mut Machine,
    this: &Value,
    mode: &str,
    options: &[Option<&Value>],
    data: Option<&Value>,
) -> Outcome<Owned> {
    let options = options.iter().map(|option| option.copied().unwrap_or(Value::None));
    let file = open_builtin(vm, this, mode, &[Value::Int(-1)].into_iter().chain(options).collect::<Vec<_>>())?;
    vm.using(file, |vm, file| {
        call_method(vm, file, if data.is_some() { "write" } else { "read" }, data.copied().as_slice())
    })
}

fn read_text(vm: &mut Machine, this: &Value, arguments: &Arguments, parameters: &[&str]) -> Outcome<Owned> {
    let options = &mut [None; 3][..parameters.len()];
    arguments.bind_after(0, parameters, options)?;
    transfer(vm, this, "r", options, None)
}

fn write_text(vm: &mut Machine, this: &Value, arguments: &Arguments, parameters: &[&str]) -> Outcome<Owned> {
    let bound = &mut [None; 4][..parameters.len()];
    arguments.bind_after(0, parameters, bound)?;
    match bound[0] {
        data @ Some(Value::Str(_)) => transfer(vm, this, "w", &bound[1..], data),
        Some(Value::Object(..) | Value::Unready(_)) | None => Err(arguments.refused()),
        Some(other) => Err(type_error(&format!("data must be str, not {}", vm.class_of(other)))),
    }
}

fn write_bytes(vm: &mut Machine, this: &Value, arguments: &Arguments) -> Outcome<Owned> {
    match arguments.bind(["data"])? {
        [Some(data)] if text::bytes_like(vm, data).is_some() => transfer(vm, this, "wb", &[], Some(data)),
        [Some(other)] => {
            Err(type_error(&format!("memoryview: a bytes-like object is required, not '{}'", vm.class_of(other))))
        }
        [None] => Err(arguments.refused()),
    }
}
