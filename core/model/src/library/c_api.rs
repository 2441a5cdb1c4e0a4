//! The C API's string constructors, called the way `ctypes.pythonapi` calls them.
//!
//! Models the `PyUnicode_From*` functions and `PyUnicode_AsUTF8` in `Objects/unicodeobject.c`. A `bytes` stands for
//! `const char *`, a `str` for `const wchar_t *`, and `None` for `NULL`. Undefined behaviour is refused.

use crate::Reason;
use crate::codecs::{utf8_decode, utf8_encode};
use crate::heap::{Addr, ExceptionClass, Machine, Outcome, Shape, error, refusal};
use crate::objects::{Bytes, Str, legacy, singletons, units, wide_chars};
use crate::target::PYTHON3;
use crate::trace::{Event, Finding, Function, Input, Reading};
use crate::value::table::{Rows, function};
use crate::value::{Arguments, Builtin, Owned, Value};

pub(super) static FUNCTIONS: Rows<Builtin> = &[
    function("PyUnicode_FromString", PYTHON3, from_string),
    function("PyUnicode_FromStringAndSize", PYTHON3, from_string_and_size),
    function("PyUnicode_FromUnicode", PYTHON3.before(3, 12), from_unicode),
    function("PyUnicode_FromWideChar", PYTHON3, from_wide_char),
    function("PyUnicode_FromKindAndData", PYTHON3, from_kind_and_data),
    function("PyUnicode_AsUTF8", PYTHON3, as_utf8),
];

/// `size`, if that many units of `width` bytes lie within `available` bytes.
fn within(arguments: &Arguments, size: i64, width: usize, available: usize) -> Outcome<usize> {
    let size = usize::try_from(size).ok().filter(|size| *size <= available / width);
    size.ok_or_else(|| refusal(Reason::UndefinedBehaviour, arguments.name))
}

fn strlen(vm: &Machine, start: Addr, len: usize) -> usize {
    vm.memory.read(start, len).iter().position(|byte| *byte == 0).unwrap_or(len)
}

fn from_string(vm: &mut Machine, arguments: &Arguments) -> Outcome<Owned> {
    let bytes = match *arguments.unnamed()? {
        [Value::Bytes(bytes)] => bytes,
        [Value::None] => return Err(refusal(Reason::UndefinedBehaviour, arguments.name)),
        _ => return Err(arguments.refused()),
    };
    vm.call(Function::FromString, |vm| {
        let count = strlen(vm, bytes.data(vm), bytes.len(vm));
        vm.reading(Input::new(bytes.data(vm), count + 1, Reading::Utf8), |vm| {
            vm.mark(count..count + 1, Finding::Plain);
            vm.step(Event::Strlen { count });
        });
        utf8_decode::decode(vm, bytes.data(vm), count, None).map(Owned::str)
    })
}

fn from_string_and_size(vm: &mut Machine, arguments: &Arguments) -> Outcome<Owned> {
    let [ref buffer @ (Value::Bytes(_) | Value::None), Value::Int(size)] = *arguments.unnamed()? else {
        return Err(arguments.refused());
    };
    vm.call(Function::FromStringAndSize, |vm| match *buffer {
        _ if size < 0 => Err(error(ExceptionClass::SystemError, "Negative size passed to PyUnicode_FromStringAndSize")),
        Value::Bytes(bytes) => {
            let len = within(arguments, size, 1, bytes.len(vm))?;
            utf8_decode::decode(vm, bytes.data(vm), len, None).map(Owned::str)
        }
        _ if size > 0 && !vm.profile.has_legacy_strings => Err(error(
            ExceptionClass::SystemError,
            "NULL string with positive size with NULL passed to PyUnicode_FromStringAndSize",
        )),
        _ => reserve(vm, arguments.name, size),
    })
}

/// A `NULL` buffer asks for room that the caller will fill.
fn reserve(vm: &mut Machine, function: &str, size: i64) -> Outcome<Owned> {
    match size {
        ..0 => return Err(error(ExceptionClass::SystemError, "Negative size passed to _PyUnicode_New")),
        0 => return Ok(Owned::str(singletons::empty_str(vm))),
        _ if vm.profile.warns_of_null_buffer => {
            vm.skip_temporaries();
            vm.warn_once(
                ExceptionClass::DeprecationWarning,
                format!("{function}(NULL, size) is deprecated; use PyUnicode_New() instead"),
            );
        }
        _ => {}
    }
    legacy::new(vm, size.try_into().unwrap_or(usize::MAX)).map(|object| Owned::of(vm, object))
}

fn from_unicode(vm: &mut Machine, arguments: &Arguments) -> Outcome<Owned> {
    match *arguments.unnamed()? {
        [Value::None, Value::Int(size)] => vm.call(Function::FromUnicode, |vm| reserve(vm, arguments.name, size)),
        [Value::Str(text), Value::Int(size @ 0..)] => {
            let len = within(arguments, size, 1, wide_chars::units_of(vm.profile, text.chars(vm)).len())?;
            with_wide_chars(vm, text, |vm, units| {
                vm.call(Function::FromUnicode, |vm| units::from_wide_chars(vm, units, len))
            })
        }
        _ => Err(arguments.refused()),
    }
}

fn from_wide_char(vm: &mut Machine, arguments: &Arguments) -> Outcome<Owned> {
    let [Value::Str(text), Value::Int(size)] = *arguments.unnamed()? else { return Err(arguments.refused()) };
    let len = match size {
        ..-1 => return Err(error(ExceptionClass::SystemError, "Negative size passed to PyUnicode_New")),
        -1 => wide_chars::units_of(vm.profile, text.chars(vm).take_while(|ch| *ch != 0)).len(),
        _ => within(arguments, size, 1, wide_chars::units_of(vm.profile, text.chars(vm)).len())?,
    };
    with_wide_chars(vm, text, |vm, units| units::from_wide_chars(vm, units, len))
}

/// Gives `body` the array of `wchar_t` that `ctypes` makes of a string.
fn with_wide_chars(
    vm: &mut Machine,
    text: Str,
    body: impl FnOnce(&mut Machine, Addr) -> Outcome<Str>,
) -> Outcome<Owned> {
    vm.afford(text.len(vm) * size_of::<u32>())?;
    let (all, width) = (wide_chars::units_of(vm.profile, text.chars(vm).chain([0])), vm.profile.wide_unit);
    let (wide, count) = (vm.memory.pack(&all, width), all.len() - 1);
    vm.borrowing(Shape::WideChars, &wide, |vm, units| {
        vm.reading(Input::new(units, count, Reading::CodePoints(width as u8)), |vm| {
            vm.step(Event::WideChars { count })
        });
        body(vm, units).map(Owned::str)
    })
}

fn from_kind_and_data(vm: &mut Machine, arguments: &Arguments) -> Outcome<Owned> {
    let [Value::Int(kind @ -0x8000_0000..0x8000_0000), Value::Bytes(bytes), Value::Int(size)] = *arguments.unnamed()?
    else {
        return Err(arguments.refused());
    };
    vm.call(Function::FromKindAndData, |vm| match kind {
        _ if size < 0 => Err(error(ExceptionClass::ValueError, "size must be positive")),
        1 | 2 | 4 => {
            let len = within(arguments, size, kind as usize, bytes.len(vm))?;
            units::from_ucs(vm, bytes.data(vm), kind as usize, len).map(Owned::str)
        }
        _ => Err(error(ExceptionClass::SystemError, "invalid kind")),
    })
}

fn as_utf8(vm: &mut Machine, arguments: &Arguments) -> Outcome<Owned> {
    let [Value::Str(text)] = *arguments.unnamed()? else { return Err(arguments.refused()) };
    let (utf8, len) = utf8_encode::cached(vm, text)?;
    let bytes = vm.silently(|vm| Bytes::copied(vm, utf8, strlen(vm, utf8, len)))?;
    vm.step(Event::CResult { block: vm.id(bytes.0) });
    Ok(Owned::bytes(bytes))
}
