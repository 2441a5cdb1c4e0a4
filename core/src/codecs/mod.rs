//! Codecs, and the two ways to one: a short-cut for a few common names, and the registry for all the rest.
//!
//! Models `PyUnicode_FromEncodedObject`, `PyUnicode_Decode` and `PyUnicode_AsEncodedString` in
//! `Objects/unicodeobject.c`.

mod ascii;
mod charmap;
mod cjk;
mod codec;
mod converter;
mod decode_errors;
mod decode_handlers;
mod encode_errors;
mod encode_handlers;
mod escape_encode;
pub(crate) mod escapes;
mod exception;
mod handlers;
pub(crate) mod incremental;
mod latin1_encode;
mod mapping;
pub(crate) mod registry;
pub(crate) mod terminal;
pub(crate) mod utf8_decode;
pub(crate) mod utf8_encode;
pub(crate) mod utf8_scan;
mod utf8_slots;
mod wide;
mod working;

pub(crate) use codec::{Codec, Stream};
pub use converter::Converter;
pub(crate) use handlers::Errors;

use crate::further;
use crate::machine::{Machine, Outcome};
use crate::objects::{Bytes, Str, singletons};
use crate::trace::Function;
use registry::{Direction, calls, shortcuts};

/// The size of the word that the ASCII fast paths test at once.
const WORD: usize = 8;

pub fn decode(vm: &mut Machine, bytes: Bytes, encoding: Option<&str>, errors: Errors) -> Outcome<Str> {
    vm.call(Function::FromEncodedObject, |vm| {
        let (start, len) = (bytes.data(), bytes.len(vm));
        if len == 0 {
            return Ok(singletons::empty_str(vm));
        }
        vm.call(Function::Decode, |vm| match shortcuts::find(vm, encoding) {
            Ok(codec) => codec.decode(vm, start, len, errors, &mut Stream::default()),
            Err(name) => further::run(|| {
                vm.call(Function::DecodeText, |vm| {
                    let info = calls::text_codec(vm, name, Direction::Decoding)?;
                    calls::decode(vm, info, name, start, len, errors)
                })
            }),
        })
    })
}

pub fn encode(vm: &mut Machine, text: Str, encoding: Option<&str>, errors: Errors) -> Outcome<Bytes> {
    vm.call(Function::AsEncodedString, |vm| match shortcuts::find(vm, encoding) {
        Ok(codec) => codec.encode(vm, text, errors),
        Err(name) => further::run(|| {
            vm.call(Function::EncodeText, |vm| {
                let info = calls::text_codec(vm, name, Direction::Encoding)?;
                calls::encode(vm, info, name, text, errors)
            })
        }),
    })
}
