//! Calling a codec that the registry has found.
//!
//! Models `_PyCodec_LookupTextEncoding`, `_PyCodec_EncodeInternal` and `_PyCodec_DecodeInternal` in
//! `Python/codecs.c`. The one-line wrappers in `Lib/encodings` and `_codecs` are mostly not frames.

use super::{CodecInfo, Direction, board, look_up, own};
use crate::Reason;
use crate::codecs::format;
use crate::codecs::from_c_string;
use crate::codecs::python2::coercion;
use crate::codecs::transforms::Transform;
use crate::codecs::{Codec, Errors, Stream};
use crate::heap::{Addr, Exception, ExceptionClass, Machine, Outcome, Stop, refusal};
use crate::objects::{Bytes, Str};
use crate::target::CodecBlame;
use crate::trace::choices::{CodecSort, ImplicitCause};
use crate::trace::{Event, Function, Rank};

impl Direction {
    fn word(self) -> &'static str {
        if self == Self::Encoding { "encoding" } else { "decoding" }
    }
}

/// The lookup for `str.encode` and `bytes.decode`, which insist on a codec between text and bytes.
pub(crate) fn text_codec(vm: &mut Machine, name: &str, direction: Direction) -> Outcome<CodecInfo> {
    let (getter, alternative) = match direction {
        Direction::Encoding => (Function::TextEncoder, "codecs.encode()"),
        Direction::Decoding => (Function::TextDecoder, "codecs.decode()"),
    };
    let found = vm.calls(&[getter, Function::GetItemChecked, Function::LookupText], |vm| {
        let info = look_up(vm, name)?;
        if !vm.profile.insists_on_text_codecs {
            return Ok(info);
        }
        board::show_text_check(vm, info.is_text);
        let event = Event::TextCheck {
            name: info.name,
            verdict: if info.is_text { CodecSort::Text } else { CodecSort::Binary },
        };
        vm.step_ranked(if info.is_text { Rank::Aside } else { Rank::Key }, event);
        let complaint = "'%.400s' is not a text encoding; use %s to handle arbitrary codecs";
        if info.is_text {
            Ok(info)
        } else {
            Err(format::error(vm, ExceptionClass::LookupError, complaint, &[name, alternative]))
        }
    });
    vm.recorder.exhibit = None;
    found
}

pub(crate) fn encode(vm: &mut Machine, info: CodecInfo, name: &str, text: Str, errors: Errors) -> Outcome<Bytes> {
    if info.is_own() {
        return own::convert(vm, info, name, own::Input::Object(Direction::Encoding, text.0), errors).map(Bytes);
    }
    let codec = info.codec()?;
    let is_python = codec.has_python_frame(Direction::Encoding);
    vm.call(Function::EncodeInternal, |vm| {
        call(vm, Direction::Encoding, name, errors, is_python, |vm, errors| codec.encode_in_module(vm, text, errors))
    })
}

pub(crate) fn decode(
    vm: &mut Machine,
    info: CodecInfo,
    name: &str,
    start: Addr,
    len: usize,
    errors: Errors,
) -> Outcome<Str> {
    if info.is_own() {
        return own::convert(vm, info, name, own::Input::Buffer(start, len), errors).map(Str);
    }
    let codec = info.codec()?;
    let is_python = codec.has_python_frame(Direction::Decoding);
    vm.call(Function::DecodeInternal, |vm| {
        call(vm, Direction::Decoding, name, errors, is_python, |vm, errors| {
            codec.decode(vm, start, len, errors, &mut Stream::default())
        })
    })
}

/// Runs a codec as the Python callable that it is. If `is_python`, its first frame is Python code.
pub(crate) fn call<T>(
    vm: &mut Machine,
    direction: Direction,
    name: &str,
    errors: Errors,
    is_python: bool,
    run: impl FnOnce(&mut Machine, Errors) -> Outcome<T>,
) -> Outcome<T> {
    let argument = errors
        .map(|errors| vm.quietly(|vm| vm.call(Function::ArgsTuple, |vm| from_c_string(vm, errors))))
        .transpose()?;
    let mut outcome = run(vm, errors.or(is_python.then_some("strict")));
    if let Err(stop) = &mut outcome
        && let Stop::Raised(exception) = &mut **stop
    {
        blame(vm, exception, direction, name)?;
    }
    if let Some(argument) = argument.filter(|_| is_python) {
        outcome = vm.keep_if_raised(argument, outcome);
    }
    argument.into_iter().for_each(|argument| vm.discard(argument));
    outcome
}

/// Makes the exception say which codec failed.
fn blame(vm: &mut Machine, exception: &mut Exception, direction: Direction, name: &str) -> Outcome<()> {
    match vm.profile.codec_blame {
        CodecBlame::Note => vm.call(Function::FormatNote, |vm| {
            let note = format::message(vm, "%s with '%s' codec failed", &[direction.word(), name])?;
            exception.holds.push(note.0);
            exception.note = note.text(vm);
            vm.step(Event::Note { block: vm.id(note.0), text: exception.note.clone().unwrap_or_default() });
            Ok(())
        }),
        // Whether one of the program's own is wrapped depends on its class and on all that it holds.
        CodecBlame::Wrapper
            if exception.object.is_some() && exception.kind.base() != Some(ExceptionClass::UnicodeError) =>
        {
            Err(refusal(Reason::Wording, exception.kind.name()))
        }
        // Only an exception that has nothing but a message can be wrapped.
        CodecBlame::Wrapper
            if exception.kind.base() != Some(ExceptionClass::UnicodeError) && !exception.is_compound =>
        {
            vm.skip_temporaries();
            let wrapped = format!(
                "{} with '{name}' codec failed ({}: {})",
                direction.word(),
                exception.kind.name(),
                exception.message
            );
            exception.earlier.push((exception.kind, std::mem::replace(&mut exception.message, wrapped)));
            Ok(())
        }
        CodecBlame::Wrapper | CodecBlame::Nothing => Ok(()),
    }
}

/// Python 2's `encode` and `decode`, which both types have. A codec converts the type that it does not want.
pub(crate) fn convert(
    vm: &mut Machine,
    info: CodecInfo,
    direction: Direction,
    object: Addr,
    errors: Errors,
) -> Outcome<Addr> {
    if let Some(transform) = Transform::of_module(info.module) {
        return transform.apply(vm, info.name, direction, object, errors);
    } else if info.is_own() {
        return own::convert(vm, info, "", own::Input::Object(direction, object), errors);
    }
    let codec = info.codec()?;
    let converted = convert_with(vm, codec, direction, object, errors);
    codec.keep_input(vm, direction, object, converted)
}

fn convert_with(vm: &mut Machine, codec: Codec, direction: Direction, object: Addr, errors: Errors) -> Outcome<Addr> {
    if direction == Direction::Encoding {
        return vm.call(Function::EncodeInternal, |vm| {
            call(vm, direction, "", errors, false, |vm, errors| {
                coercion::with_unicode(vm, &[object], ImplicitCause::Encode, &mut |vm, text| {
                    Ok(codec.encode(vm, Str(text[0]), errors)?.0)
                })
            })
        });
    }
    vm.call(Function::DecodeInternal, |vm| {
        call(vm, direction, "", errors, false, |vm, errors| {
            let bytes = match vm.is_bytes(object) {
                true => Bytes(object),
                // Its Python code would first compare the text with the bytes of a BOM.
                false if codec == Codec::Utf8Sig => return Err(refusal(Reason::Arguments, "unicode.decode()")),
                false => coercion::default_encoded(vm, Str(object))?,
            };
            Ok(codec.decode(vm, bytes.data(vm), bytes.len(vm), errors, &mut Stream::default())?.0)
        })
    })
}

/// For a caller that goes straight to the registry.
pub(crate) fn without_shortcuts(vm: &mut Machine, name: &str, direction: Direction) -> Outcome<CodecInfo> {
    board::open(vm, name, false);
    text_codec(vm, name, direction)
}
