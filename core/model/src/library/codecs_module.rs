//! The functions of the `codecs` module, and the objects that they return.

use std::cell::RefCell;
use std::rc::Rc;

use super::{python2, reprs};
use crate::codecs::incremental::Decoder;
use crate::codecs::registry::{self, CodecInfo, Direction, calls};
use crate::codecs::{Codec, Stream, UTF8_BOM, utf8_encode};
use crate::heap::{Machine, Outcome};
use crate::objects::holdings::Holdings;
use crate::objects::singletons;
use crate::target::{ALL, PYTHON2, PYTHON3};
use crate::trace::{Event, Function};
use crate::value::table::{Row, function, method};
use crate::value::{Arguments, Module, Object, Owned, Type, Value};

const UTF16_LE: &[u8] = b"\xFF\xFE";
const UTF16_BE: &[u8] = b"\xFE\xFF";
const UTF32_LE: &[u8] = b"\xFF\xFE\0\0";
const UTF32_BE: &[u8] = b"\0\0\xFE\xFF";

pub(super) static CODECS: Module = Module {
    name: "codecs",
    functions: &[
        function("codecs.lookup", ALL, lookup),
        function("codecs.encode", PYTHON3, encode),
        function("codecs.encode", PYTHON2, |vm, arguments| {
            python2::codecs::convert(vm, arguments, Direction::Encoding)
        }),
        function("codecs.decode", PYTHON3, decode),
        function("codecs.decode", PYTHON2, |vm, arguments| {
            python2::codecs::convert(vm, arguments, Direction::Decoding)
        }),
        function("codecs.getincrementaldecoder", ALL, get_incremental_decoder),
        function("codecs.utf_8_decode", ALL, utf_8_decode),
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

static INFO: Type = Type {
    attributes: &[
        Row::new("name", ALL, |vm, info| Ok(Owned::existing(vm, "codecs", info.own::<CodecInfo>(vm).name))),
        Row::new("incrementaldecoder", ALL, |vm, info| vm.create(&DECODER_CLASS, *info.own::<CodecInfo>(vm))),
    ],
    repr: Some(|vm, info, out| {
        let info = info.own::<CodecInfo>(vm);
        reprs::append(out, &format!("<codecs.CodecInfo object for encoding {} at {:#x}>", info.name, info.address()))
    }),
    ..Type::plain("CodecInfo")
};

static DECODER_CLASS: Type = Type {
    methods: &[&[method("__call__", ALL, |vm, class, arguments| new_decoder(vm, *class.own(vm), arguments))]],
    repr: Some(|vm, class, out| {
        reprs::append(out, &format!("<class 'encodings.{}.IncrementalDecoder'>", class.own::<CodecInfo>(vm).module))
    }),
    ..Type::plain("type")
};

static DECODER: Type = Type {
    methods: &[&[method("IncrementalDecoder.decode", ALL, |vm, decoder, arguments| {
        decode_chunk(vm, &Rc::clone(decoder.own(vm)), arguments)
    })]],
    ..Type::plain("IncrementalDecoder")
};

struct DecoderObject {
    decoder: RefCell<Decoder>,
    holdings: Holdings,
}

impl Object for CodecInfo {}

impl Object for Rc<DecoderObject> {
    fn release(self: Box<Self>, vm: &mut Machine) {
        self.holdings.release(vm);
    }
}

fn find(vm: &mut Machine, arguments: &Arguments) -> Outcome<CodecInfo> {
    let [name] = arguments.unnamed()? else { return Err(arguments.refused()) };
    let name = arguments.c_name(vm, Some(name))?.unwrap_or_default();
    vm.calls(&[Function::CodecsLookup, Function::CodecsLookupImpl], |vm| registry::resolve(vm, &name))
}

fn lookup(vm: &mut Machine, arguments: &Arguments) -> Outcome<Owned> {
    find(vm, arguments).and_then(|info| vm.create(&INFO, info))
}

fn get_incremental_decoder(vm: &mut Machine, arguments: &Arguments) -> Outcome<Owned> {
    let class = find(vm, arguments).and_then(|info| vm.create(&DECODER_CLASS, info));
    // It is Python code, so its frame has the name.
    match arguments.values.first().and_then(Value::object) {
        Some(name) => vm.keep_if_raised(name, class),
        None => class,
    }
}

fn new_decoder(vm: &mut Machine, info: CodecInfo, arguments: &Arguments) -> Outcome<Owned> {
    let [given] = arguments.bind(["errors"])?;
    let errors = arguments.c_name(vm, given)?.unwrap_or_else(|| "strict".to_owned());
    vm.step(Event::NewDecoder { name: info.name });
    let decoder = Decoder::new(info.codec()?, errors);
    let holdings = Holdings::new(vm, given.and_then(Value::object).filter(|_| decoder.is_python()));
    vm.create(&DECODER, Rc::new(DecoderObject { decoder: RefCell::new(decoder), holdings }))
}

fn decode_chunk(vm: &mut Machine, object: &DecoderObject, arguments: &Arguments) -> Outcome<Owned> {
    let [Some(&Value::Bytes(chunk)), is_final] = arguments.bind(["input", "final"])? else {
        return Err(arguments.refused());
    };
    let mut decoder = object.decoder.borrow_mut();
    let before = decoder.pending_len();
    let decoded = decoder.decode(vm, chunk, arguments.flag(is_final)?);
    if decoded.is_err() && decoder.is_python() {
        // The traceback keeps one frame or several, which have the chunk and the decoder under several names.
        object.holdings.objects().into_iter().chain([chunk.0]).for_each(|held| vm.lose_count_of(held));
    } else if decoder.is_python() && (chunk.len(vm) > 0 || decoder.pending_len() != before) {
        // It keeps `(buffer + chunk)[consumed:]`, and that is the chunk itself if it adds and cuts nothing.
        let mut buffer = object.holdings.buffer.borrow_mut();
        buffer.flush(vm);
        if before == 0 && decoder.pending_len() == chunk.len(vm) {
            buffer.hold(vm, chunk.0);
        }
    }
    decoded.map(Owned::str)
}

/// The object, the encoding's name, and the handler's.
pub(super) fn conversion<'a>(
    vm: &mut Machine,
    arguments: &Arguments<'a>,
    default: &str,
) -> Outcome<(&'a Value, String, Option<String>)> {
    let [Some(object), encoding, errors] = arguments.bind(["obj", "encoding", "errors"])? else {
        return Err(arguments.refused());
    };
    Ok((object, arguments.c_name(vm, encoding)?.unwrap_or_else(|| default.to_owned()), arguments.c_name(vm, errors)?))
}

fn encode(vm: &mut Machine, arguments: &Arguments) -> Outcome<Owned> {
    let (object, name, errors) = conversion(vm, arguments, "utf-8")?;
    vm.call(Function::CodecEncode, |vm| {
        let info = registry::resolve(vm, &name)?;
        let (Value::Str(text), _) = (object, info.codec()?) else { return Err(arguments.refused()) };
        calls::encode(vm, info, &name, *text, errors.as_deref()).map(Owned::bytes)
    })
}

fn decode(vm: &mut Machine, arguments: &Arguments) -> Outcome<Owned> {
    let (object, name, errors) = conversion(vm, arguments, "utf-8")?;
    vm.call(Function::CodecDecode, |vm| {
        let info = registry::resolve(vm, &name)?;
        let (start, len) = match (object, info.codec()?) {
            (Value::Bytes(bytes), _) => (bytes.data(vm), bytes.len(vm)),
            // These two also take a string, and read its UTF-8.
            (Value::Str(text), Codec::Escapes(_)) if text.text(vm).is_some() => utf8_encode::cached(vm, *text)?,
            _ => return Err(arguments.refused()),
        };
        let decoded = calls::decode(vm, info, &name, start, len, errors.as_deref()).map(Owned::str);
        match object {
            Value::Bytes(bytes) => info.codec()?.keep_input(vm, Direction::Decoding, bytes.0, decoded),
            _ => decoded,
        }
    })
}

fn utf_8_decode(vm: &mut Machine, arguments: &Arguments) -> Outcome<Owned> {
    let ([Value::Bytes(bytes), options @ ..], ..=3) = (arguments.unnamed()?, arguments.values.len()) else {
        return Err(arguments.refused());
    };
    let errors = arguments.c_name(vm, options.first().filter(|errors| !matches!(errors, Value::None)))?;
    let mut stream = Stream::new(!arguments.flag(options.get(1))?);
    let text = vm.calls(&[Function::CodecsUtf8Decode, Function::CodecsUtf8DecodeImpl], |vm| {
        Codec::Utf8.decode(vm, bytes.data(vm), bytes.len(vm), errors.as_deref(), &mut stream)
    })?;
    Owned::tuple(vm, vec![Owned::str(text), Owned::number(stream.consumed as i64)])
}

fn bom(vm: &mut Machine, bytes: &'static [u8]) -> Outcome<Owned> {
    Ok(Owned::bytes(singletons::existing_bytes(vm, "codecs", bytes)))
}
