//! `encode` and `decode`.

use super::kind::{Kind, bytes_like};
use crate::codecs;
use crate::codecs::registry::{Direction, calls};
use crate::heap::{Addr, Machine, Outcome, Shape};
use crate::objects::{Bytes, singletons};
use crate::trace::Function::*;
use crate::value::{Arguments, Owned, Value};

/// A codec and an error handler, as a call names them.
pub(super) struct Names {
    pub encoding: Option<String>,
    pub errors: Option<String>,
}

impl Names {
    /// `first` is the number of the parameter `encoding`.
    pub fn of(
        vm: &mut Machine,
        arguments: &Arguments,
        first: usize,
        [encoding, errors]: [Option<&Value>; 2],
    ) -> Outcome<Self> {
        Ok(Self {
            encoding: arguments.c_name_at(vm, first, encoding)?,
            errors: arguments.c_name_at(vm, first + 1, errors)?,
        })
    }

    /// Encodes text, or decodes what is like bytes.
    pub fn convert(&self, vm: &mut Machine, value: &Value) -> Outcome<Owned> {
        let (encoding, errors) = (self.encoding.as_deref(), self.errors.as_deref());
        match *value {
            Value::Str(text) => codecs::encode(vm, text, encoding, errors).map(Owned::bytes),
            Value::Bytes(bytes) => codecs::decode(vm, bytes, encoding, errors).map(Owned::str),
            _ => {
                let content = bytes_like(vm, value).unwrap_or_default().to_vec();
                let decode = |vm: &mut Machine| match content.len() {
                    0 => Ok(singletons::empty_str(vm)),
                    len => vm.borrowing(Shape::CString, &content, |vm, start| {
                        codecs::decode_buffer(vm, start, len, encoding, errors)
                    }),
                };
                vm.call(FromEncodedObject, decode).map(Owned::str)
            }
        }
    }

    /// Python 2's methods have no short-cuts, and their result may be of either type.
    pub fn convert_by_registry(&self, vm: &mut Machine, object: Addr, direction: Direction) -> Outcome<Owned> {
        let name = self.encoding.clone().unwrap_or_else(|| vm.default_encoding());
        let info = calls::without_shortcuts(vm, &name, direction)?;
        calls::convert(vm, info, direction, object, self.errors.as_deref()).map(|made| Owned::of(vm, made))
    }
}

/// Whichever of the two the type has.
pub(super) fn convert(vm: &mut Machine, whole: &Value, arguments: &Arguments) -> Outcome<Owned> {
    let given = arguments.bind(["encoding", "errors"])?;
    let functions: &[_] = match Kind::own(whole) {
        Kind::Text => &[StrEncode, StrEncodeImpl],
        Kind::Bytes => &[BytesDecode, BytesDecodeImpl],
        Kind::Array => &[],
    };
    vm.calls(functions, |vm| Names::of(vm, arguments, 0, given)?.convert(vm, whole))
}

pub(super) fn convert_either_way(
    vm: &mut Machine,
    whole: &Value,
    arguments: &Arguments,
    direction: Direction,
) -> Outcome<Owned> {
    let names = Names::of(vm, arguments, 0, arguments.bind(["encoding", "errors"])?)?;
    let Some(object) = whole.object() else {
        // The codecs read only what is in the simulated memory.
        let content = bytes_like(vm, whole).unwrap_or_default().to_vec();
        let copy = vm.silently(|vm| Bytes::from_slice(vm, &content))?;
        return vm.using(Owned::bytes(copy), |vm, _| {
            vm.call(DecodeText, |vm| names.convert_by_registry(vm, copy.0, direction))
        });
    };
    let functions = match (direction, vm.is_bytes(object)) {
        (Direction::Encoding, true) => [StringEncode, StringAsEncoded, EncodeText],
        (Direction::Encoding, false) => [StrEncode, UnicodeAsEncoded, EncodeText],
        (Direction::Decoding, true) => [StringDecode, StringAsDecoded, DecodeText],
        (Direction::Decoding, false) => [UnicodeDecode, UnicodeAsDecoded, DecodeText],
    };
    vm.calls(&functions, |vm| names.convert_by_registry(vm, object, direction))
}
