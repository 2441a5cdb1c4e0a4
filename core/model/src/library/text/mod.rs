//! `str`, `bytes` and `bytearray`, and Python 2's `str` and `unicode`.
//!
//! Each method is written once for all of them. It checks its arguments, has [`algorithms`] work out the answer, and
//! then makes the object that CPython would: the string itself, a singleton, or a new one.

mod algorithms;
mod bytearray;
mod constructors;
mod converting;
mod finding;
mod hexadecimal;
mod joining;
mod kind;
mod operands;
mod operators;
mod ordinals;
mod padding;
mod replacing;
mod splitting;
mod translating;
mod trimming;
pub(super) mod view;

pub(super) use bytearray::{BYTEARRAY, size_of as size_of_bytearray};
pub(super) use finding::contains;
pub(super) use kind::{Kind, bytes_like, remade, units};
pub(super) use operators::{compare, operate};
pub(super) use ordinals::as_pair;

use super::{characters, formatting, reprs};
use crate::codecs::registry::Direction;
use crate::heap::{ExceptionClass, error};
use crate::objects::strip::Ends;
use crate::objects::substring::Affix;
use crate::syntax::tree::Operator;
use crate::target::{ALL, PYTHON2, PYTHON3, since};
use crate::value::table::{Row, Rows, function, method};
use crate::value::{Builtin, Method, Type};
use algorithms::End::{Left, Right};
use algorithms::layout::Alignment;

pub(super) static TYPES: Rows<&Type> = &[
    Row::new("str", PYTHON3, &STR),
    Row::new("bytes", PYTHON3, &BYTES),
    Row::new("bytearray", ALL, &BYTEARRAY),
    Row::new("str", PYTHON2, &OLD_STR),
    Row::new("bytes", PYTHON2, &OLD_STR),
    Row::new("unicode", PYTHON2, &UNICODE),
    Row::new("basestring", PYTHON2, &BASESTRING),
];

pub(super) static FUNCTIONS: Rows<Builtin> = &[
    function("chr", PYTHON3, ordinals::chr),
    function("chr", PYTHON2, ordinals::old_chr),
    function("unichr", PYTHON2, ordinals::unichr),
    function("ord", ALL, ordinals::ord),
];

const fn immutable(name: &'static str) -> Type {
    Type { repr: Some(reprs::append_quoted), hash: Some(super::containers::hashing::number), ..Type::plain(name) }
}

pub(super) static STR: Type = Type {
    new: Some(constructors::new_str),
    methods: &[OF_ALL, characters::OF_ALL, OF_TEXT, characters::OF_TEXT, OF_IMMUTABLE, operators::SPECIAL],
    functions: &[function("str.maketrans", ALL, translating::make_text_table)],
    ..immutable("str")
};

pub(super) static BYTES: Type = Type {
    new: Some(constructors::new_bytes),
    methods: &[OF_ALL, characters::OF_ALL, OF_BYTES_LIKE, OF_BYTES, OF_IMMUTABLE, operators::SPECIAL],
    functions: &[
        function("bytes.fromhex", ALL, |vm, arguments| hexadecimal::from_hex(vm, arguments, Kind::Bytes)),
        function("bytes.maketrans", ALL, translating::make_byte_table),
    ],
    ..immutable("bytes")
};

static BASESTRING: Type = Type {
    new: Some(|_, _| Err(error(ExceptionClass::TypeError, "The basestring type cannot be instantiated"))),
    ..Type::plain("basestring")
};

pub(super) static OLD_STR: Type =
    Type { base: Some(&BASESTRING), new: Some(constructors::new_old_str), methods: BYTES.methods, ..immutable("str") };

pub(super) static UNICODE: Type = Type {
    base: Some(&BASESTRING),
    new: Some(constructors::new_unicode),
    methods: STR.methods,
    ..immutable("unicode")
};

/// A row whose function takes one more argument, such as the end at which it starts.
macro_rules! variant {
    ($name:literal, $releases:expr, $body:path, $choice:expr) => {
        method($name, $releases, |vm, whole, arguments| $body(vm, whole, arguments, $choice))
    };
}

static OF_ALL: Rows<Method> = &[
    variant!("split", ALL, splitting::split, Left),
    variant!("rsplit", ALL, splitting::split, Right),
    method("splitlines", ALL, splitting::split_lines),
    variant!("partition", ALL, splitting::partition, Left),
    variant!("rpartition", ALL, splitting::partition, Right),
    variant!("strip", ALL, trimming::strip, Ends::Both),
    variant!("lstrip", ALL, trimming::strip, Ends::Left),
    variant!("rstrip", ALL, trimming::strip, Ends::Right),
    variant!("removeprefix", PYTHON3, trimming::remove, Affix::Prefix),
    variant!("removesuffix", PYTHON3, trimming::remove, Affix::Suffix),
    method("replace", PYTHON3, replacing::replace),
    method("replace", PYTHON2, replacing::replace_mixed),
    variant!("find", ALL, finding::find, Left),
    variant!("rfind", ALL, finding::find, Right),
    variant!("index", ALL, finding::index, Left),
    variant!("rindex", ALL, finding::index, Right),
    method("count", ALL, finding::count),
    variant!("startswith", ALL, finding::has_affix, Left),
    variant!("endswith", ALL, finding::has_affix, Right),
    variant!("ljust", ALL, padding::pad, Alignment::Left),
    variant!("rjust", ALL, padding::pad, Alignment::Right),
    variant!("center", ALL, padding::pad, Alignment::Center),
    variant!("zfill", ALL, padding::pad, Alignment::AfterSign),
    method("expandtabs", ALL, padding::expand_tabs),
];

static OF_TEXT: Rows<Method> = &[
    method("encode", PYTHON3, converting::convert),
    method("translate", ALL, translating::translate_text),
    method("str.format", PYTHON3, formatting::format_fields),
    method("format_map", PYTHON3, formatting::format_map),
    formatting::OWN_FORMAT,
];

static OF_BYTES_LIKE: Rows<Method> = &[
    method("decode", PYTHON3, converting::convert),
    method("translate", ALL, translating::translate_bytes),
    method("hex", PYTHON3, hexadecimal::hex),
];

static OF_BYTES: Rows<Method> = &[method("__bytes__", since(3, 11), |vm, whole, arguments| {
    if arguments.values.is_empty() { Ok(vm.share(whole)) } else { Err(arguments.refused()) }
})];

static OF_IMMUTABLE: Rows<Method> = &[
    variant!("join", PYTHON3, joining::join, joining::alike),
    variant!("join", PYTHON2, joining::join, joining::mixed),
    variant!("encode", PYTHON2, converting::convert_either_way, Direction::Encoding),
    variant!("decode", PYTHON2, converting::convert_either_way, Direction::Decoding),
    method("__mod__", PYTHON2, |vm, whole, arguments| operators::with_other(vm, whole, arguments, Operator::Remainder)),
    method("__rmod__", PYTHON2, operators::format_reflected),
    method("__getslice__", PYTHON2, operators::simple_slice),
    method("format", PYTHON2, formatting::old_format_fields),
];
