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
mod descriptor;
mod encode_errors;
mod encode_handlers;
mod escape_encode;
pub(crate) mod escapes;
pub(crate) mod exception;
pub(crate) mod format;
pub(crate) mod handlers;
mod idna;
pub(crate) mod incremental;
mod latin1;
pub(crate) mod locale;
mod mapping;
mod nameprep;
mod oddities;
pub(crate) mod own_handlers;
mod punycode;
pub(crate) mod python2;
mod quoted;
pub(crate) mod radix;
pub(crate) mod registry;
pub(crate) mod stream_encoder;
pub(crate) mod terminal;
pub(crate) mod transforms;
pub(crate) mod untraced;
mod utf7;
mod utf8;
pub(crate) mod utf8_decode;
pub(crate) mod utf8_encode;
mod utf8_slots;
pub(crate) mod wide;
pub(crate) mod windows;
mod working;

pub(crate) use codec::Codec;
pub use converter::{CodecName, Converter, DecodeFailure, Family};
pub(crate) use descriptor::{Descriptor, Stream};
pub(crate) use handlers::Errors;
pub(crate) use utf8::UTF8_BOM;

use crate::heap::{Addr, Machine, Outcome, Shape};
use crate::objects::{Bytes, Str, singletons};
use crate::trace::Function;
use registry::{Direction, calls, shortcuts};

/// The size of the word that the ASCII fast paths test at once.
const WORD: usize = 8;

/// Python 3's default needs no name.
fn or_default(vm: &Machine, encoding: Option<&str>) -> Option<String> {
    encoding.map(str::to_owned).or_else(|| vm.profile.coerces_text.then(|| vm.default_encoding()))
}

/// What `ascii` does to a `repr` that is not ASCII yet. It takes over the reference.
pub fn escape_to_ascii(vm: &mut Machine, repr: Str) -> Outcome<Str> {
    let bytes = latin1::encode_ascii(vm, repr, Some("backslashreplace"))?;
    vm.decref(repr.0);
    let text = ascii::decode(vm, bytes.data(vm), bytes.len(vm), None)?;
    vm.decref(bytes.0);
    Ok(text)
}

/// A string from a C string that CPython has to hand, such as a handler's name.
pub fn from_c_string(vm: &mut Machine, text: &str) -> Outcome<Addr> {
    vm.quietly(|vm| {
        vm.borrowing(Shape::CString, &[text.as_bytes(), &[0]].concat(), |vm, start| match vm.profile.str_is_bytes {
            true => Bytes::copied(vm, start, text.len()).map(|bytes| bytes.0),
            false => utf8_decode::decode(vm, start, text.len(), None).map(|text| text.0),
        })
    })
}

pub fn decode(vm: &mut Machine, bytes: Bytes, encoding: Option<&str>, errors: Errors) -> Outcome<Str> {
    vm.call(Function::FromEncodedObject, |vm| match bytes.len(vm) {
        0 => Ok(singletons::empty_str(vm)),
        len => decode_buffer(vm, bytes.data(vm), len, encoding, errors),
    })
}

pub fn decode_buffer(
    vm: &mut Machine,
    start: Addr,
    len: usize,
    encoding: Option<&str>,
    errors: Errors,
) -> Outcome<Str> {
    let encoding = or_default(vm, encoding);
    vm.call(Function::Decode, |vm| match shortcuts::find(vm, encoding.as_deref(), true) {
        Ok(codec) => codec.decode(vm, start, len, errors, &mut Stream::default()),
        Err(name) => vm.call(Function::DecodeText, |vm| {
            let info = calls::text_codec(vm, name, Direction::Decoding)?;
            calls::decode(vm, info, name, start, len, errors)
        }),
    })
}

pub fn encode(vm: &mut Machine, text: Str, encoding: Option<&str>, errors: Errors) -> Outcome<Bytes> {
    let (encoding, may_skip) = (or_default(vm, encoding), vm.profile.shortcuts_take_handlers || errors.is_none());
    vm.call(Function::AsEncodedString, |vm| match shortcuts::find(vm, encoding.as_deref(), may_skip) {
        Ok(codec) => codec.encode(vm, text, errors),
        Err(name) => vm.call(Function::EncodeText, |vm| {
            let info = calls::text_codec(vm, name, Direction::Encoding)?;
            calls::encode(vm, info, name, text, errors)
        }),
    })
}
