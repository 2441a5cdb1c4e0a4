//! The Latin-1 and ASCII encoders, in which a character's byte is its code point.
//!
//! Models `_PyUnicode_AsLatin1String`, `_PyUnicode_AsASCIIString` and `unicode_encode_ucs1` in
//! `Objects/unicodeobject.c`.

use super::decode_errors::Source;
use super::encode_errors::Recovery;
use super::handlers::Errors;
use super::mapping::Encoder;
use super::working::Working;
use super::{Descriptor, Family, Stream};
use crate::heap::{Machine, Outcome};
use crate::objects::bytes_writer::BytesWriter;
use crate::objects::sink::Sink;
use crate::objects::{Bytes, Str, units};
use crate::trace::choices::{CachedCause, Obstacle, OutputGuess};
use crate::trace::{Event, Finding, Function};

pub(super) struct Latin1;

impl Descriptor for Latin1 {
    fn encode_text(&self, vm: &mut Machine, text: Str, errors: Errors) -> Outcome<Bytes> {
        encode_latin1(vm, text, errors)
    }

    fn decode_bytes(&self, vm: &mut Machine, source: Source, _: Errors, _: &mut Stream) -> Outcome<Str> {
        vm.call(Function::DecodeLatin1, |vm| units::from_ucs(vm, source.start, 1, source.len))
    }

    fn family(&self) -> Family {
        Family::Latin1
    }

    fn passes_ascii(&self) -> bool {
        true
    }
}

pub(super) fn encode_ascii(vm: &mut Machine, text: Str, errors: Errors) -> Outcome<Bytes> {
    vm.call(Function::AsAsciiString, |vm| {
        let recovery = Recovery::new(vm, text, errors, "ascii", "ordinal not in range(128)");
        encode(vm, text, 0x80, Obstacle::Ascii, recovery)
    })
}

fn encode_latin1(vm: &mut Machine, text: Str, errors: Errors) -> Outcome<Bytes> {
    vm.call(Function::AsLatin1String, |vm| {
        let recovery = Recovery::new(vm, text, errors, "latin-1", "ordinal not in range(256)");
        encode(vm, text, 0x100, Obstacle::Latin1, recovery)
    })
}

/// Copies a string whose slots already hold the bytes that are wanted.
pub(super) fn copy_slots(vm: &mut Machine, text: Str) -> Outcome<Bytes> {
    vm.consume(0..text.len(vm), Finding::Plain);
    vm.step(Event::Cached { owner: vm.id(text.0), cause: CachedCause::Slots });
    Bytes::copied(vm, text.data(vm), text.len(vm))
}

fn encode(vm: &mut Machine, text: Str, limit: u32, obstacle: Obstacle, recovery: Recovery) -> Outcome<Bytes> {
    if text.max_char(vm) < limit {
        return copy_slots(vm, text);
    }
    vm.call(Function::EncodeUcs1, |vm| {
        BytesWriter::with(vm, |vm, writer| {
            let length = text.len(vm);
            writer.start(vm, length)?;
            Sink::BytesWriter(writer).announce(vm, length, OutputGuess::OneEach);
            let mut spell = |ch: u32, _: &mut Working| Ok((ch < limit).then(|| vec![ch as u8]));
            let mut encoder = Encoder::new(text, &mut spell, |_, needed| needed);
            recovery.during(vm, |vm, recovery| {
                let mut index = encoder.run(vm, &mut Sink::BytesWriter(writer), 0)?;
                while index < length {
                    let end = recovery.inline(vm, writer, index, 1, obstacle, |ch| ch >= limit)?;
                    index = encoder.run(vm, &mut Sink::BytesWriter(writer), end)?;
                }
                Ok(())
            })?;
            writer.finish(vm)
        })
    })
}
