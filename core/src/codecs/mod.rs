//! Codecs, and the short-cuts that reach the common ones without the registry.
//!
//! Models `PyUnicode_FromEncodedObject`, `PyUnicode_Decode` and `PyUnicode_AsEncodedString` in
//! `Objects/unicodeobject.c`. A name that would go to the registry is refused.

mod ascii;
mod decode_errors;
mod encode_errors;
pub(crate) mod escapes;
mod exception;
mod handlers;
pub(crate) mod utf8_decode;
pub(crate) mod utf8_encode;
pub(crate) mod utf8_scan;
mod utf8_slots;

pub(crate) use handlers::Errors;

use crate::Reason;
use crate::machine::{Machine, Outcome, refusal};
use crate::objects::{Bytes, Str, singletons, units};
use crate::trace::{Event, Function};

/// The size of the word that the ASCII fast paths test at once.
const WORD: usize = 8;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Shortcut {
    Utf8,
    Ascii,
    Latin1,
}

/// `_Py_normalize_encoding`: lower case, with each inner run of punctuation as one underscore.
fn normalise(name: &str) -> String {
    let words = name.split(|ch: char| !ch.is_ascii_alphanumeric() && ch != '.').filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join("_").to_ascii_lowercase()
}

fn shortcut(vm: &mut Machine, encoding: Option<&str>) -> Outcome<Shortcut> {
    let Some(name) = encoding else { return Ok(Shortcut::Utf8) };
    let (shortcut, codec) = match normalise(name).as_str() {
        "utf8" | "utf_8" => (Shortcut::Utf8, "UTF-8"),
        "ascii" | "us_ascii" => (Shortcut::Ascii, "ASCII"),
        "latin1" | "latin_1" | "iso_8859_1" | "iso8859_1" => (Shortcut::Latin1, "Latin-1"),
        _ => return Err(refusal(Reason::Codec, name)),
    };
    vm.step(Event::Shortcut { name: name.to_owned(), codec });
    Ok(shortcut)
}

pub fn decode(vm: &mut Machine, bytes: Bytes, encoding: Option<&str>, errors: Errors) -> Outcome<Str> {
    vm.call(Function::FromEncodedObject, |vm| {
        let (start, len) = (bytes.data(), bytes.len(vm));
        if len == 0 {
            return Ok(singletons::empty_str(vm));
        }
        vm.call(Function::Decode, |vm| match shortcut(vm, encoding)? {
            Shortcut::Utf8 => utf8_decode::decode(vm, start, len, errors),
            Shortcut::Ascii => ascii::decode(vm, start, len, errors),
            Shortcut::Latin1 => vm.call(Function::DecodeLatin1, |vm| units::from_ucs(vm, start, 1, len)),
        })
    })
}

pub fn encode(vm: &mut Machine, text: Str, encoding: Option<&str>, errors: Errors) -> Outcome<Bytes> {
    vm.call(Function::AsEncodedString, |vm| match shortcut(vm, encoding)? {
        Shortcut::Utf8 => utf8_encode::encode(vm, text, errors),
        Shortcut::Ascii | Shortcut::Latin1 => Err(refusal(Reason::Codec, encoding.unwrap_or_default())),
    })
}
