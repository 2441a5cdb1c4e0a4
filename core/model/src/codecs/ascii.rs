//! The guess that input is all ASCII, and the ASCII codec, which has nothing else to offer.
//!
//! Models `ascii_decode` and `PyUnicode_DecodeASCII` in `Objects/unicodeobject.c`.

use super::decode_errors::{Fault, REPLACEMENT, Recovery, Source};
use super::handlers::{Errors, Handler};
use super::{Descriptor, Stream, WORD, latin1};
use crate::heap::{Addr, Machine, Outcome};
use crate::limits::ROUNDS_SHOWN;
use crate::objects::string::MAX_ASCII;
use crate::objects::writer::Writer;
use crate::objects::{Bytes, Str, singletons};
use crate::trace::choices::Flaw;
use crate::trace::utf8::ascii_prefix;
use crate::trace::{Event, Finding, Function, Input, Reading};

const NOT_ASCII: Fault = Fault::new(Flaw::Ascii, "ordinal not in range(128)");

pub(super) struct Ascii;

impl Descriptor for Ascii {
    fn encode_text(&self, vm: &mut Machine, text: Str, errors: Errors) -> Outcome<Bytes> {
        latin1::encode_ascii(vm, text, errors)
    }

    fn decode_bytes(&self, vm: &mut Machine, source: Source, errors: Errors, _: &mut Stream) -> Outcome<Str> {
        decode(vm, source.start, source.len, errors)
    }

    fn passes_ascii(&self) -> bool {
        true
    }
}

/// How far a decoder gets before it needs a writer.
pub(super) enum Opening {
    Finished(Str),
    /// A buffer that holds one character for each byte read so far.
    Begun(Str),
}

/// The singleton for no bytes, or for one ASCII byte.
pub(super) fn trivial(vm: &mut Machine, source: &Source) -> Option<Str> {
    match *source.rest(vm) {
        [] => Some(singletons::empty_str(vm)),
        [byte] if byte.is_ascii() => Some(singletons::latin1_char(vm, byte)),
        _ => None,
    }
}

/// Allocates one ASCII slot for each byte, and copies for as long as that holds.
pub(super) fn guess(vm: &mut Machine, source: &mut Source) -> Outcome<Opening> {
    let length = source.len;
    vm.step(Event::Decode { count: length });
    let text = Str::new(vm, length, MAX_ASCII)?;
    vm.step(Event::Guess { block: vm.id(text.0), length, size: vm.size_of(text.0) });
    vm.call(Function::AsciiDecode, |vm| copy_ascii(vm, text, source));
    let index = source.cursor;
    let Some(&byte) = source.rest(vm).first() else {
        vm.mark(0..length, Finding::Plain);
        vm.step(Event::AllAscii { block: vm.id(text.0), count: length });
        return Ok(Opening::Finished(text));
    };
    vm.mark(index..index + 1, Finding::TopBits);
    vm.step(Event::NotAscii { index, byte });
    Ok(Opening::Begun(text))
}

fn copy_ascii(vm: &mut Machine, text: Str, source: &mut Source) {
    let count = ascii_prefix(source.rest(vm));
    let copy = |vm: &mut Machine, source: &mut Source, len: usize| {
        let start = source.cursor;
        text.fill(vm, start, source.here(), 1, len);
        source.skip(vm, len, Finding::TopBits);
        start
    };
    if !source.start.is_word_aligned() {
        // A literal's text starts just after its quote, so words cannot be copied as they are tested.
        if count > 0 {
            copy(vm, source, count);
            vm.step(Event::AsciiScan { count });
        }
        return;
    }
    let in_words = count - count % WORD;
    while source.cursor < in_words {
        let len = if source.cursor < ROUNDS_SHOWN * WORD { WORD } else { in_words - source.cursor };
        let start = copy(vm, source, len);
        vm.step(Event::AsciiWords { start, count: len });
    }
    if in_words + WORD <= source.len {
        vm.mark(in_words..in_words + WORD, Finding::TopBits);
        vm.step(Event::AsciiWordFails { start: in_words });
    }
    while source.cursor < count {
        let index = copy(vm, source, 1);
        vm.step(Event::AsciiByte { ch: text.char_at(vm, index), index });
    }
}

/// Hands a begun buffer, with `index` characters in it, to a writer.
pub(super) fn continue_in_writer(
    vm: &mut Machine,
    buffer: Str,
    index: usize,
    body: impl FnOnce(&mut Machine, Writer) -> Outcome<()>,
) -> Outcome<Str> {
    Writer::build(vm, Some(buffer), |vm, writer| {
        writer.set_pos(vm, index);
        vm.mark(0..0, Finding::Plain);
        vm.step(Event::HandOver { block: vm.id(buffer.0), index });
        body(vm, writer)
    })
}

pub(super) fn decode(vm: &mut Machine, start: Addr, len: usize, errors: Errors) -> Outcome<Str> {
    vm.reading(Input::new(start, len, Reading::Ascii), |vm| {
        vm.call(Function::DecodeAscii, |vm| {
            let mut source = Source { start, len, cursor: 0 };
            if let Some(text) = trivial(vm, &source) {
                return Ok(text);
            }
            match guess(vm, &mut source)? {
                Opening::Finished(text) => Ok(text),
                Opening::Begun(buffer) => continue_in_writer(vm, buffer, source.cursor, |vm, writer| {
                    Recovery::during(vm, "ascii", errors, |vm, recovery| decode_rest(vm, writer, &mut source, recovery))
                }),
            }
        })
    })
}

fn decode_rest(vm: &mut Machine, writer: Writer, source: &mut Source, recovery: &mut Recovery) -> Outcome<()> {
    while source.cursor < source.len {
        vm.spend(0)?;
        let count = ascii_prefix(source.rest(vm));
        if count > 0 {
            append_plain(vm, writer, source, count);
            continue;
        }
        source.report(vm, NOT_ASCII, 1);
        match recovery.handler() {
            Handler::Ignore => source.ignore(vm, 1),
            Handler::Replace => {
                writer.prepare_two_bytes(vm)?;
                writer.append(vm, &[REPLACEMENT], source.here(), 1);
                source.replace(vm, 1);
            }
            Handler::SurrogateEscape => source.smuggle(vm, writer, 1)?,
            _ => recovery.call_handler(vm, writer, source, NOT_ASCII, 1)?,
        }
    }
    Ok(())
}

/// Appends the next `count` bytes, each of which stands for itself.
pub(super) fn append_plain(vm: &mut Machine, writer: Writer, source: &mut Source, count: usize) {
    let chars: Vec<u32> = vm.memory.unpack(&source.rest(vm)[..count], 1).collect();
    let index = writer.append(vm, &chars, source.here(), count);
    source.skip(vm, count, Finding::Plain);
    vm.step(Event::Plain { count, index });
}
