//! `codecs.encode` and `codecs.decode`, and each codec's own two functions, which also say how much they used.

use crate::codecs::python2::coercion;
use crate::codecs::registry::{self, Direction, calls};
use crate::codecs::transforms::{self, Transform};
use crate::codecs::wide::{Order, Wide};
use crate::codecs::{Codec, Errors, Stream, escapes, untraced, utf8_encode};
use crate::heap::{Addr, ExceptionClass, Machine, Outcome};
use crate::library::modules::making::{self, given, pair, type_error};
use crate::library::{containers, numbers, text};
use crate::objects::Str;
use crate::trace::Function;
use crate::trace::choices::ImplicitCause;
use crate::value::table::last_part;
use crate::value::{Arguments, Owned, Value};

/// Gives `work` the text that the codec in `module` is to encode.
pub(super) fn with_text<T>(
    vm: &mut Machine,
    arguments: &Arguments,
    module: &str,
    value: &Value,
    work: &mut dyn FnMut(&mut Machine, Str) -> Outcome<T>,
) -> Outcome<T> {
    let function = match (*value, Codec::named(module)) {
        (Value::Str(text), _) => return work(vm, text),
        (Value::Bytes(bytes), _) if vm.profile.coerces_text => {
            return coercion::with_unicode(vm, &[bytes.0], ImplicitCause::Encode, &mut |vm, text| {
                work(vm, Str(text[0]))
            });
        }
        (Value::Unready(_), _) | (_, Some(Codec::Cjk(_) | Codec::Idna | Codec::Punycode | Codec::Undefined)) => {
            return Err(arguments.refused());
        }
        _ if vm.profile.coerces_text => return Err(arguments.refused()),
        (_, Some(Codec::Utf8Sig)) => "utf_8",
        (_, Some(_)) => module,
        (_, None) => "charmap",
    };
    let class = if let Value::None = value { "None" } else { vm.class_of(value) };
    Err(type_error(&format!("{function}_encode() argument 1 must be str, not {class}")))
}

/// Gives `work` the place and the length of the bytes that `codec` is to decode.
pub(super) fn with_bytes<T>(
    vm: &mut Machine,
    arguments: &Arguments,
    codec: Codec,
    value: &Value,
    work: &mut dyn FnMut(&mut Machine, Addr, usize) -> Outcome<T>,
) -> Outcome<T> {
    match (*value, codec) {
        (Value::Bytes(bytes), _) => work(vm, bytes.data(vm), bytes.len(vm)),
        // These two also take a string, and read its UTF-8.
        (Value::Str(text), Codec::Escapes(_)) if !vm.profile.coerces_text => {
            let (start, len) = utf8_encode::cached(vm, text)?;
            work(vm, start, len)
        }
        // Its Python code slices the value first.
        (_, Codec::Utf8Sig | Codec::Idna | Codec::Punycode | Codec::Undefined)
            if text::bytes_like(vm, value).is_none() =>
        {
            Err(arguments.refused())
        }
        _ => {
            let content = making::bytes_argument(vm, arguments, value)?;
            let copy = making::bytes(vm, &content)?;
            vm.using(copy, |vm, copy| with_bytes(vm, arguments, codec, copy, work))
        }
    }
}

pub(super) fn convert(vm: &mut Machine, arguments: &Arguments, direction: Direction) -> Outcome<Owned> {
    let [Some(value), encoding, errors] = arguments.bind(["obj", "encoding", "errors"])? else {
        return Err(arguments.refused());
    };
    let default = if vm.profile.coerces_text { vm.default_encoding() } else { "utf-8".to_owned() };
    let name = arguments.c_name_at(vm, 1, encoding)?.unwrap_or(default);
    let errors = arguments.c_name_at(vm, 2, errors)?;
    let errors = errors.as_deref();
    vm.call(if direction == Direction::Encoding { Function::CodecEncode } else { Function::CodecDecode }, |vm| {
        let info = registry::resolve(vm, &name)?;
        if info.is_own() {
            return super::own::call(vm, info, (direction, &name), value, errors);
        }
        let transform = Transform::of_module(info.module);
        if vm.profile.coerces_text || transform.is_some() {
            let object = value.object().ok_or_else(|| arguments.refused())?;
            let made = match transform.filter(|_| !vm.profile.coerces_text) {
                Some(transform) => calls::call(vm, direction, &name, errors, true, |vm, errors| {
                    transform.apply(vm, info.name, direction, object, errors)
                }),
                None => calls::convert(vm, info, direction, object, errors),
            };
            return made.map(|made| Owned::of(vm, made));
        }
        let (codec, mut is_fit) = (info.codec()?, false);
        let made = match direction {
            Direction::Encoding => with_text(vm, arguments, info.module, value, &mut |vm, text| {
                is_fit = true;
                calls::encode(vm, info, &name, text, errors).map(Owned::bytes)
            }),
            Direction::Decoding => with_bytes(vm, arguments, codec, value, &mut |vm, start, len| {
                is_fit = true;
                calls::decode(vm, info, &name, start, len, errors).map(Owned::str)
            }),
        };
        match *value {
            // It is the codec that finds fault with a type.
            _ if !is_fit => calls::call(vm, direction, &name, None, false, |_, _| made),
            Value::Bytes(bytes) => codec.keep_input(vm, direction, bytes.0, made),
            _ => made,
        }
    })
}

pub(super) fn errors_of(vm: &mut Machine, arguments: &Arguments, errors: Option<&Value>) -> Outcome<Option<String>> {
    arguments.c_name(vm, given(errors))
}

/// The module of the codec that the called function belongs to: `utf_8` for `codecs.utf_8_encode`.
fn own_codec(arguments: &Arguments) -> Outcome<(&'static str, Codec)> {
    let module = last_part(arguments.name).rsplit_once('_').map_or("", |(module, _)| module.trim_end_matches("_ex"));
    Codec::named(module).map(|codec| (module, codec)).ok_or_else(|| arguments.refused())
}

/// The codec with a byte order that is given as a number, if it can take one.
fn ordered(arguments: &Arguments, codec: Codec, order: Option<&Value>) -> Outcome<Codec> {
    match (codec, order.map(Value::int)) {
        (_, None) | (Codec::Wide(Wide { order: None, .. }), Some(Some(0))) => Ok(codec),
        (Codec::Wide(Wide { order: None, unit }), Some(Some(order @ (-1 | 1)))) => {
            Ok(Codec::Wide(Wide { unit, order: Some(if order < 0 { Order::Little } else { Order::Big }) }))
        }
        _ => Err(arguments.refused()),
    }
}

pub(super) fn encode(vm: &mut Machine, arguments: &Arguments) -> Outcome<Owned> {
    let [Some(value), errors, order] = arguments.by_position()? else { return Err(arguments.refused()) };
    let (module, codec) = own_codec(arguments)?;
    let (codec, errors) = (ordered(arguments, codec, order)?, errors_of(vm, arguments, errors)?);
    encode_with(vm, arguments, (module, codec), value, errors.as_deref())
}

pub(super) fn encode_with(
    vm: &mut Machine,
    arguments: &Arguments,
    (module, codec): (&str, Codec),
    value: &Value,
    errors: Errors,
) -> Outcome<Owned> {
    with_text(vm, arguments, module, value, &mut |vm, text| {
        let bytes = codec.encode(vm, text, errors)?;
        pair(vm, Owned::bytes(bytes), text.len(vm))
    })
}

pub(super) fn decode(vm: &mut Machine, arguments: &Arguments) -> Outcome<Owned> {
    let [Some(value), errors, is_final] = arguments.by_position()? else { return Err(arguments.refused()) };
    let (_, codec) = own_codec(arguments)?;
    let is_final = match (codec, is_final) {
        (Codec::Ascii | Codec::Latin1 | Codec::Escapes(_), None) => true,
        (Codec::Ascii | Codec::Latin1, _) => return Err(arguments.refused()),
        (Codec::Escapes(_), _) if !vm.profile.escapes_can_wait => return Err(arguments.refused()),
        _ => arguments.flag(is_final)?,
    };
    let errors = errors_of(vm, arguments, errors)?;
    let frames: &[_] =
        if codec == Codec::Utf8 { &[Function::CodecsUtf8Decode, Function::CodecsUtf8DecodeImpl] } else { &[] };
    let mut stream = Stream::new(!is_final);
    let text = vm.calls(frames, |vm| decode_with(vm, arguments, codec, value, errors.as_deref(), &mut stream))?;
    pair(vm, text, stream.consumed)
}

pub(super) fn decode_with(
    vm: &mut Machine,
    arguments: &Arguments,
    codec: Codec,
    value: &Value,
    errors: Errors,
    stream: &mut Stream,
) -> Outcome<Owned> {
    with_bytes(vm, arguments, codec, value, &mut |vm, start, len| codec.decode(vm, start, len, errors, stream))
        .map(Owned::str)
}

/// It also gives the byte order: -1, 1, or 0 if nothing has told it.
pub(super) fn decode_with_order(vm: &mut Machine, arguments: &Arguments) -> Outcome<Owned> {
    let [Some(value), errors, order, is_final] = arguments.by_position()? else { return Err(arguments.refused()) };
    let (codec, errors) = (ordered(arguments, own_codec(arguments)?.1, order)?, errors_of(vm, arguments, errors)?);
    let mut stream = Stream::new(!arguments.flag(is_final)?);
    let text = decode_with(vm, arguments, codec, value, errors.as_deref(), &mut stream)?;
    let found = stream.order.map(|order| if order == Order::Little { -1 } else { 1 });
    let order = found.or(order.and_then(Value::int)).unwrap_or(0);
    Owned::tuple(vm, vec![text, Owned::number(stream.consumed as i64), Owned::number(order)])
}

/// What a dict maps a number to, for `read` to make sense of.
fn mapped<T>(
    vm: &mut Machine,
    arguments: &Arguments,
    mapping: &Value,
    key: u32,
    read: impl FnOnce(&mut Machine, &Value) -> Outcome<Option<Vec<T>>>,
) -> Outcome<Option<Vec<T>>> {
    if vm.class_of(mapping) != "dict" {
        return Err(arguments.refused());
    }
    let found = containers::dict_get(vm, mapping, &Value::Int(key.into()))?.unwrap_or(Owned::NONE);
    vm.using(found, |vm, found| if let Value::None = found { Ok(None) } else { read(vm, found) })
}

pub(super) fn charmap_decode(vm: &mut Machine, arguments: &Arguments) -> Outcome<Owned> {
    const UNDEFINED: u32 = 0xFFFE;
    let [Some(value @ &Value::Bytes(bytes)), errors, mapping] = arguments.by_position()? else {
        return Err(arguments.refused());
    };
    let errors = errors_of(vm, arguments, errors)?;
    let Some(mapping) = given(mapping) else {
        let text = decode_with(vm, arguments, Codec::Latin1, value, errors.as_deref(), &mut Stream::default())?;
        return pair(vm, text, bytes.len(vm));
    };
    let read = |vm: &mut Machine, found: &Value| match (found, found.int()) {
        (Value::Str(_), _) => making::units(vm, found).map(Some),
        (_, Some(ch @ 0..0x11_0000)) => Ok(Some(vec![ch as u32])),
        (_, Some(_)) => Err(type_error("character mapping must be in range(0x110000)")),
        _ if numbers::is_integer(found) => Err(arguments.refused()),
        _ => {
            Err(type_error(&format!("character mapping must return integer, None or {}", vm.profile.class_name("str"))))
        }
    };
    let text = untraced::decode_by(vm, "charmap_decode()", bytes, errors.as_deref(), &mut |vm, byte| {
        let chars = match *mapping {
            Value::Str(table) => ((byte as usize) < table.len(vm)).then(|| vec![table.char_at(vm, byte as usize)]),
            _ => mapped(vm, arguments, mapping, byte, read)?,
        };
        Ok(chars.filter(|chars| *chars != [UNDEFINED]))
    })?;
    vm.doubt_if_single(text.0);
    pair(vm, Owned::str(text), bytes.len(vm))
}

pub(super) fn charmap_encode(vm: &mut Machine, arguments: &Arguments) -> Outcome<Owned> {
    let [Some(value), errors, mapping] = arguments.by_position()? else { return Err(arguments.refused()) };
    let errors = errors_of(vm, arguments, errors)?;
    let Some(mapping) = given(mapping) else {
        return encode_with(vm, arguments, ("charmap", Codec::Latin1), value, errors.as_deref());
    };
    let read = |vm: &mut Machine, found: &Value| match (found, found.int().map(u8::try_from)) {
        (Value::Bytes(bytes), _) => Ok(Some(bytes.read(vm).to_vec())),
        (_, Some(Ok(byte))) => Ok(Some(vec![byte])),
        (_, Some(_)) => Err(type_error("character mapping must be in range(256)")),
        _ if numbers::is_integer(found) => Err(arguments.refused()),
        _ if vm.profile.str_is_bytes => Err(type_error("character mapping must return integer, None or str")),
        _ => Err(type_error(&format!(
            "character mapping must return integer, bytes or None, not {}",
            vm.class_of(found)
        ))),
    };
    with_text(vm, arguments, "charmap", value, &mut |vm, text| {
        let mut look_up = |vm: &mut Machine, ch| mapped(vm, arguments, mapping, ch, read);
        let bytes = untraced::encode_by(vm, "charmap_encode()", text, errors.as_deref(), &mut look_up)?;
        vm.doubt_if_single(bytes.0);
        pair(vm, Owned::bytes(bytes), text.len(vm))
    })
}

pub(super) fn escape_encode(vm: &mut Machine, arguments: &Arguments) -> Outcome<Owned> {
    let [Some(value), errors] = arguments.by_position()? else { return Err(arguments.refused()) };
    let &Value::Bytes(bytes) = value else { return Err(arguments.mistyped(vm, 0, value)) };
    errors_of(vm, arguments, errors)?;
    let escaped = making::bytes_result(vm, "escape_encode()", &transforms::escape(bytes.read(vm)))?;
    pair(vm, escaped, bytes.len(vm))
}

pub(super) fn escape_decode(vm: &mut Machine, arguments: &Arguments) -> Outcome<Owned> {
    let [Some(value), errors] = arguments.by_position()? else { return Err(arguments.refused()) };
    let codec = Codec::Escapes(escapes::Flavour::Bytes);
    with_bytes(vm, arguments, codec, value, &mut |vm, start, len| {
        let errors = errors_of(vm, arguments, errors)?;
        vm.spend(len)?;
        let (content, doubtful) = transforms::unescape(vm, vm.memory.read(start, len), errors.as_deref())?;
        if let Some(escape) = doubtful.filter(|_| !vm.profile.str_is_bytes) {
            let advises = vm.profile.advises_on_escapes;
            let warning = [if advises { "b" } else { "" }, &escapes::warning(&escape, advises)].concat();
            vm.warn_once(ExceptionClass::DeprecationWarning, warning);
        }
        let bytes = making::bytes_result(vm, "escape_decode()", &content)?;
        pair(vm, bytes, len)
    })
}
