//! The UTF-8 encoder, and the cache that a string keeps for C callers.
//!
//! Models `unicode_encode_utf8`, `unicode_fill_utf8` and `PyUnicode_AsUTF8AndSize` in `Objects/unicodeobject.c`, and
//! `STRINGLIB(utf8_encoder)` in `Objects/stringlib/codecs.h`.

use super::encode_errors::Recovery;
use super::handlers::Errors;
use crate::heap::{Addr, Machine, Outcome, Region, Shape};
use crate::limits::ROUNDS_SHOWN;
use crate::objects::bytes_writer::BytesWriter;
use crate::objects::sink::Sink;
use crate::objects::{Bytes, Str};
use crate::target::unicode;
use crate::trace::choices::{CachedCause, Obstacle};
use crate::trace::{Event, Finding, Function, Rank};

pub fn encode(vm: &mut Machine, text: Str, errors: Errors) -> Outcome<Bytes> {
    vm.reading(text.as_input(vm), |vm| {
        vm.calls(&[Function::AsUtf8String, Function::EncodeUtf8], |vm| {
            if let Some((utf8, len)) = existing(vm, text) {
                return Bytes::copied(vm, utf8, len);
            }
            BytesWriter::with(vm, |vm, writer| {
                encode_into(vm, writer, text, errors)?;
                writer.finish(vm)
            })
        })
    })
}

/// The string's UTF-8 as a C string, made and kept if this is the first request.
pub fn cached(vm: &mut Machine, text: Str) -> Outcome<(Addr, usize)> {
    vm.reading(text.as_input(vm), |vm| {
        vm.calls(&[Function::AsUtf8, Function::AsUtf8AndSize], |vm| match existing(vm, text) {
            Some(found) => Ok(found),
            None => vm.call(Function::FillUtf8, |vm| BytesWriter::with(vm, |vm, writer| fill_cache(vm, writer, text))),
        })
    })
}

fn existing(vm: &mut Machine, text: Str) -> Option<(Addr, usize)> {
    let found = text.utf8(vm)?;
    vm.consume(0..text.len(vm), Finding::Plain);
    let cause = match Region::of(text.0) {
        _ if text.is_ascii(vm) => CachedCause::Ascii,
        Region::Shared if Region::of(found.0) == Region::Shared => CachedCause::Shared,
        _ => CachedCause::Cache,
    };
    vm.step(Event::Cached { owner: vm.id(text.0), cause });
    Some(found)
}

fn fill_cache(vm: &mut Machine, writer: &mut BytesWriter, text: Str) -> Outcome<(Addr, usize)> {
    encode_into(vm, writer, text, None)?;
    let (len, cache) = (writer.len, vm.malloc(Shape::Utf8Cache, writer.len + 1)?);
    vm.copy(cache, writer.data(vm), len);
    vm.write(cache + len, &[0]);
    text.set_utf8(vm, cache, len);
    vm.step(Event::Cache { owner: vm.id(text.0), block: vm.id(cache), size: len + 1 });
    Ok((cache, len))
}

fn encode_into(vm: &mut Machine, writer: &mut BytesWriter, text: Str, errors: Errors) -> Outcome<()> {
    let (function, each) = match text.kind(vm) {
        1 => (Function::Ucs1LibEncode, 2),
        2 => (Function::Ucs2LibEncode, 3),
        _ => (Function::Ucs4LibEncode, 4),
    };
    vm.call(function, |vm| {
        let (length, room) = (text.len(vm), writer.small_room());
        let count = length * each;
        writer.start(vm, count)?;
        vm.step(match writer.object(vm) {
            Some(object) => Event::ReserveHeap { block: vm.id(object.0), length, each, count, room },
            None => Event::Reserve { length, each, count, room },
        });
        Recovery::new(vm, text, errors, "utf-8", "surrogates not allowed").during(vm, |vm, recovery| {
            let mut index = encode_run(vm, &mut Sink::BytesWriter(writer), text, 0);
            while index < length {
                vm.spend(0)?;
                index = recovery.inline(vm, writer, index, each, Obstacle::Surrogate, unicode::is_surrogate)?;
                index = encode_run(vm, &mut Sink::BytesWriter(writer), text, index);
            }
            Ok(())
        })?;
        vm.consume(0..length, Finding::Plain);
        vm.step(Event::Encoded { length, count: writer.len });
        Ok(())
    })
}

/// Encodes from `start` up to the next surrogate, and returns where that is.
pub(super) fn encode_run(vm: &mut Machine, sink: &mut Sink, text: Str, start: usize) -> usize {
    let kind = text.kind(vm);
    let end = start
        + vm.memory.unpack(&text.raw(vm)[start * kind..], kind).take_while(|ch| !unicode::is_surrogate(*ch)).count();
    let shown = end.min(start + ROUNDS_SHOWN);
    for index in start..shown {
        let ch = text.char_at(vm, index);
        let (bytes, len) = unicode::utf8(ch);
        sink.append(vm, &bytes[..len], text.slot(vm, index), kind);
        vm.consume(index..index + 1, Finding::Encoded(ch));
        let event = Event::EncodeChar { ch, bytes: bytes[..len].to_vec(), count: len, index };
        vm.step_ranked(if len > 1 { Rank::Aside } else { Rank::Detail }, event);
    }
    if shown < end {
        let mut encoded = Vec::new();
        for (bytes, len) in vm.memory.unpack(&text.raw(vm)[shown * kind..end * kind], kind).map(unicode::utf8) {
            encoded.extend_from_slice(&bytes[..len]);
        }
        sink.append(vm, &encoded, text.slot(vm, shown), (end - shown) * kind);
        vm.consume(shown..end, Finding::Plain);
        vm.step(Event::EncodeChars { length: end - shown, count: encoded.len() });
    }
    end
}
