//! The `codecs` module.

mod functions;
mod handlers;
mod incremental;
mod info;
mod own;
mod streams;
mod transformer;

use crate::codecs::UTF8_BOM;
use crate::codecs::registry::Direction::{Decoding, Encoding};
use crate::heap::{Machine, Outcome};
use crate::objects::singletons;
use crate::target::{ALL, PYTHON3, WINDOWS, since};
use crate::value::table::{Row, function};
use crate::value::{Module, Owned};
use info::Role;

const UTF16_LE: &[u8] = b"\xFF\xFE";
const UTF16_BE: &[u8] = b"\xFE\xFF";
const UTF32_LE: &[u8] = b"\xFF\xFE\0\0";
const UTF32_BE: &[u8] = b"\0\0\xFE\xFF";

pub(super) static CODECS: Module = Module {
    name: "codecs",
    functions: &[
        function("codecs.lookup", ALL, info::lookup),
        function("codecs.encode", ALL, |vm, arguments| functions::convert(vm, arguments, Encoding)),
        function("codecs.decode", ALL, |vm, arguments| functions::convert(vm, arguments, Decoding)),
        function("codecs.getencoder", ALL, |vm, arguments| info::get(vm, arguments, Role::Encode)),
        function("codecs.getdecoder", ALL, |vm, arguments| info::get(vm, arguments, Role::Decode)),
        function("codecs.getincrementalencoder", ALL, |vm, arguments| {
            info::get(vm, arguments, Role::IncrementalEncoder)
        }),
        function("codecs.getincrementaldecoder", ALL, |vm, arguments| {
            info::get(vm, arguments, Role::IncrementalDecoder)
        }),
        function("codecs.getreader", ALL, |vm, arguments| info::get(vm, arguments, Role::StreamReader)),
        function("codecs.getwriter", ALL, |vm, arguments| info::get(vm, arguments, Role::StreamWriter)),
        function("codecs.iterencode", ALL, |vm, arguments| incremental::iterate(vm, arguments, Encoding)),
        function("codecs.iterdecode", ALL, |vm, arguments| incremental::iterate(vm, arguments, Decoding)),
        function("codecs.open", ALL, streams::open),
        function("codecs.register", ALL, own::register),
        function("codecs.unregister", since(3, 10), own::unregister),
        function("codecs.CodecInfo", ALL, info::new),
        function("codecs.register_error", ALL, handlers::register),
        function("codecs.lookup_error", ALL, handlers::look_up),
        function("codecs.strict_errors", ALL, handlers::built_in),
        function("codecs.ignore_errors", ALL, handlers::built_in),
        function("codecs.replace_errors", ALL, handlers::built_in),
        function("codecs.backslashreplace_errors", ALL, handlers::built_in),
        function("codecs.xmlcharrefreplace_errors", ALL, handlers::built_in),
        function("codecs.namereplace_errors", PYTHON3, handlers::built_in),
        function("codecs.ascii_encode", ALL, functions::encode),
        function("codecs.ascii_decode", ALL, functions::decode),
        function("codecs.latin_1_encode", ALL, functions::encode),
        function("codecs.latin_1_decode", ALL, functions::decode),
        function("codecs.utf_7_encode", ALL, functions::encode),
        function("codecs.utf_7_decode", ALL, functions::decode),
        function("codecs.utf_8_encode", ALL, functions::encode),
        function("codecs.utf_8_decode", ALL, functions::decode),
        function("codecs.utf_16_encode", ALL, functions::encode),
        function("codecs.utf_16_decode", ALL, functions::decode),
        function("codecs.utf_16_le_encode", ALL, functions::encode),
        function("codecs.utf_16_le_decode", ALL, functions::decode),
        function("codecs.utf_16_be_encode", ALL, functions::encode),
        function("codecs.utf_16_be_decode", ALL, functions::decode),
        function("codecs.utf_32_encode", ALL, functions::encode),
        function("codecs.utf_32_decode", ALL, functions::decode),
        function("codecs.utf_32_le_encode", ALL, functions::encode),
        function("codecs.utf_32_le_decode", ALL, functions::decode),
        function("codecs.utf_32_be_encode", ALL, functions::encode),
        function("codecs.utf_32_be_decode", ALL, functions::decode),
        function("codecs.unicode_escape_encode", ALL, functions::encode),
        function("codecs.unicode_escape_decode", ALL, functions::decode),
        function("codecs.raw_unicode_escape_encode", ALL, functions::encode),
        function("codecs.raw_unicode_escape_decode", ALL, functions::decode),
        function("codecs.mbcs_encode", WINDOWS, functions::encode),
        function("codecs.mbcs_decode", WINDOWS, functions::decode),
        function("codecs.oem_encode", PYTHON3.on_windows(), functions::encode),
        function("codecs.oem_decode", PYTHON3.on_windows(), functions::decode),
        function("codecs.utf_16_ex_decode", ALL, functions::decode_with_order),
        function("codecs.utf_32_ex_decode", ALL, functions::decode_with_order),
        function("codecs.charmap_encode", ALL, functions::charmap_encode),
        function("codecs.charmap_decode", ALL, functions::charmap_decode),
        function("codecs.escape_encode", ALL, functions::escape_encode),
        function("codecs.escape_decode", ALL, functions::escape_decode),
    ],
    // The machine is little-endian.
    attributes: &[
        Row::new("BOM_UTF8", ALL, |vm| bom(vm, UTF8_BOM)),
        Row::new("BOM", ALL, |vm| bom(vm, UTF16_LE)),
        Row::new("BOM_LE", ALL, |vm| bom(vm, UTF16_LE)),
        Row::new("BOM_UTF16", ALL, |vm| bom(vm, UTF16_LE)),
        Row::new("BOM_UTF16_LE", ALL, |vm| bom(vm, UTF16_LE)),
        Row::new("BOM_BE", ALL, |vm| bom(vm, UTF16_BE)),
        Row::new("BOM_UTF16_BE", ALL, |vm| bom(vm, UTF16_BE)),
        Row::new("BOM_UTF32", ALL, |vm| bom(vm, UTF32_LE)),
        Row::new("BOM_UTF32_LE", ALL, |vm| bom(vm, UTF32_LE)),
        Row::new("BOM_UTF32_BE", ALL, |vm| bom(vm, UTF32_BE)),
    ],
};

fn bom(vm: &mut Machine, bytes: &'static [u8]) -> Outcome<Owned> {
    Ok(Owned::bytes(singletons::existing_bytes(vm, "codecs", bytes)))
}
