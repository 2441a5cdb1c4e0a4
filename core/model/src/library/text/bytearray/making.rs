//! New `bytearray`s, each with the room that CPython would give it.

use super::{BYTEARRAY, content};
use crate::codecs::registry::Direction;
use crate::heap::{ExceptionClass, Machine, Outcome, error};
use crate::library::parameters::whole_number;
use crate::library::protocol;
use crate::library::text::Kind;
use crate::library::text::constructors::{check_encoding, each_byte, not_an_integer, zeros_or_copy};
use crate::library::text::converting::Names;
use crate::library::text::kind::bytes_like;
use crate::library::text::operands::{not_a_string, wrong_type};
use crate::limits::ROUNDS_SHOWN;
use crate::objects::byte_buffer::ByteBuffer;
use crate::trace::Function;
use crate::value::{Arguments, Owned, Value};

/// With no room to spare.
pub(in crate::library) fn new(vm: &mut Machine, content: &[u8]) -> Outcome<Owned> {
    let buffer = ByteBuffer::holding(vm, content)?;
    vm.create(&BYTEARRAY, buffer)
}

/// One that was given room for `most` bytes before its length was known.
pub(in crate::library::text) fn trimmed(vm: &mut Machine, bytes: &[u32], most: usize) -> Outcome<Owned> {
    let mut buffer = ByteBuffer::blank(vm, most)?;
    buffer.store(vm, 0, &vm.memory.pack(bytes, 1));
    buffer.resize(vm, bytes.len())?;
    vm.create(&BYTEARRAY, buffer)
}

pub(super) fn copy(vm: &mut Machine, array: &Value, arguments: &Arguments) -> Outcome<Owned> {
    let [] = arguments.unnamed()? else { return Err(arguments.refused()) };
    let content = content(vm, array).to_vec();
    new(vm, &content)
}

pub(in crate::library::text) fn in_range(number: i128) -> Outcome<u8> {
    number.try_into().map_err(|_| error(ExceptionClass::ValueError, "byte must be in range(0, 256)"))
}

/// What a value stands for as an item. In Python 2 it may be a `str`.
pub(super) fn byte(vm: &mut Machine, value: &Value) -> Outcome<u8> {
    match (whole_number(vm, value)?, value, vm.profile.str_is_bytes) {
        (Some(number), ..) => in_range(number),
        (_, Value::Bytes(bytes), true) => match *bytes.read(vm) {
            [byte] => Ok(byte),
            _ => Err(error(ExceptionClass::ValueError, "string must be of size 1")),
        },
        (.., true) => Err(wrong_type(vm, value, "an integer or string of size 1 is required")),
        (.., false) => Err(not_an_integer(vm, value)),
    }
}

pub(super) fn construct(vm: &mut Machine, arguments: &Arguments) -> Outcome<Owned> {
    let [source, encoding, errors] = arguments.bind(["source", "encoding", "errors"])?;
    let names = Names::of(vm, arguments, 1, [encoding, errors])?;
    check_encoding(vm, source, &names)?;
    let buffer = match source {
        None => ByteBuffer::default(),
        Some(string) if let Some(object) = string.object().filter(|_| encoding.is_some()) => {
            let encoded = match vm.profile.coerces_text {
                true => {
                    vm.call(Function::EncodeText, |vm| names.convert_by_registry(vm, object, Direction::Encoding))?
                }
                false => names.convert(vm, string)?,
            };
            from_encoded(vm, encoded)?
        }
        Some(source) => filled_from(vm, source)?,
    };
    let array = vm.create(&BYTEARRAY, buffer)?;
    if buffer.len() == 0 { vm.computed("bytearray()", array) } else { Ok(array) }
}

fn from_encoded(vm: &mut Machine, encoded: Owned) -> Outcome<ByteBuffer> {
    match *encoded {
        Value::Bytes(bytes) if vm.profile.strings.bytearray_wraps_bytes && vm.is_unshared(bytes.0) => {
            encoded.hand_over();
            Ok(ByteBuffer::wrapping(vm, bytes))
        }
        _ => vm.using(encoded, |vm, encoded| match bytes_like(vm, encoded).map(<[u8]>::to_vec) {
            Some(bytes) => ByteBuffer::holding(vm, &bytes),
            None => Err(not_a_string(vm, Kind::Array, encoded)),
        }),
    }
}

/// From a count, from something like bytes, or from items.
pub(super) fn filled_from(vm: &mut Machine, source: &Value) -> Outcome<ByteBuffer> {
    if let Some(content) = zeros_or_copy(vm, source)? {
        return ByteBuffer::holding(vm, &content);
    } else if !vm.profile.str_is_bytes && !protocol::is_iterable(vm, source) {
        return Err(wrong_type(vm, source, &format!("cannot convert '{}' object to bytearray", vm.class_of(source))));
    }
    let content = each_byte(vm, source, byte)?;
    let mut buffer = ByteBuffer::default();
    if let Some(items) = source.sequence().filter(|_| vm.profile.strings.bytearray_measures_lists) {
        if items.items(vm).iter().all(|item| matches!(item, Value::Int(_))) {
            return ByteBuffer::holding(vm, &content);
        }
        // It has taken its room before it meets the first item that is not plain, and then starts again.
        buffer.resize(vm, content.len())?;
        buffer.resize(vm, 0)?;
    }
    for (index, byte) in content.into_iter().enumerate() {
        let mut append = |vm: &mut Machine| buffer.splice(vm, index..index, &[byte]);
        if index < ROUNDS_SHOWN { append(vm) } else { vm.unseen(append) }?;
    }
    Ok(buffer)
}
