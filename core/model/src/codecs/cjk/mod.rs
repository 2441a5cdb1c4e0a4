//! The CJK codecs' common driver: buffers and errors around each codec's own loop.
//!
//! Models `Modules/cjkcodecs/multibytecodec.c`.

mod chinese;
mod entries;
mod japanese;
mod korean;
mod map;

use super::decode_errors::{self, Fault, REPLACEMENT, Source};
use super::encode_errors::{self, Replacement};
use super::handlers::{self, Errors, Handler};
use super::mapping::{Decoding, Encoder, Lookahead, Rounds, decode_run};
use super::working::Working;
use super::{Descriptor, Stream};
use crate::codecs::from_c_string;
use crate::heap::{Addr, Machine, Outcome};
use crate::objects::sink::Sink;
use crate::objects::writer::Writer;
use crate::objects::{Bytes, Str, singletons};
use crate::target::Table;
use crate::trace::choices::{Flaw, Obstacle, OutputGuess};
use crate::trace::{Event, Function::*};
use entries::{CODECS, Entry};

const ILLEGAL: &str = "illegal multibyte sequence";
/// Only the first byte is blamed, so an ASCII byte after it survives.
const BAD: Lookahead = Lookahead::Bad { fault: Fault::new(Flaw::Multibyte, ILLEGAL), len: 1 };
const CUT: Lookahead = Lookahead::Cut(Fault::new(Flaw::Cut, "incomplete multibyte sequence"));

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Cjk(usize);

impl Descriptor for Cjk {
    fn encode_text(&self, vm: &mut Machine, text: Str, errors: Errors) -> Outcome<Bytes> {
        encode(vm, *self, text, errors)
    }

    fn decode_bytes(&self, vm: &mut Machine, source: Source, errors: Errors, stream: &mut Stream) -> Outcome<Str> {
        decode(vm, *self, source.start, source.len, errors, stream)
    }

    fn decoding_tables(&self) -> &'static [Table] {
        CODECS[self.0].decoding_tables
    }

    fn is_plain(&self, _: &Machine) -> Outcome<bool> {
        Ok(!self.is_stateful())
    }
}

impl Cjk {
    pub(super) fn of_module(module: &str) -> Option<Self> {
        CODECS.iter().position(|entry| entry.name == module).map(Self)
    }

    pub(super) fn entry(self) -> &'static Entry {
        &CODECS[self.0]
    }

    pub fn is_stateful(self) -> bool {
        self.entry().is_stateful
    }
}

/// Three handlers are built in. Any other's name is made into a `str`, to be looked up at each error.
pub(super) fn handler_name(vm: &mut Machine, errors: Errors) -> Outcome<Option<Addr>> {
    let is_built_in =
        matches!(Handler::named(vm.profile, errors), Handler::Strict | Handler::Ignore | Handler::Replace);
    let make = || vm.quietly(|vm| vm.call(InternalErrorCallback, |vm| from_c_string(vm, handlers::name(errors))));
    (!is_built_in).then(make).transpose()
}

pub(super) fn release(vm: &mut Machine, name: &mut Option<Addr>) {
    name.take().into_iter().for_each(|name| vm.discard(name));
}

fn encode(vm: &mut Machine, codec: Cjk, text: Str, errors: Errors) -> Outcome<Bytes> {
    vm.calls(&[MultibyteEncodeMethod, MultibyteEncodeImpl], |vm| {
        let mut name = handler_name(vm, errors)?;
        let encoded = encode_text(vm, &CODECS[codec.0], text, errors, &mut false, true);
        release(vm, &mut name);
        encoded
    })
}

/// Half as much again, however little is missing.
fn growth(room: usize, _needed: usize) -> usize {
    room + ((room / 2) | 1)
}

fn encode_text(
    vm: &mut Machine,
    codec: &Entry,
    text: Str,
    errors: Errors,
    shift: &mut bool,
    is_whole: bool,
) -> Outcome<Bytes> {
    vm.call(MultibyteEncode, |vm| {
        let length = text.len(vm);
        Sink::with(vm, false, length * 2 + 16, OutputGuess::TwoEach, &mut |vm, sink| {
            let recovery = encode_errors::Recovery::new(vm, text, errors, codec.name, ILLEGAL);
            recovery.until_finished(vm, sink, |vm, sink, recovery| {
                let (mut index, mut rounds) = (0, Rounds::default());
                while index < length {
                    let mut spell = |ch: u32, working: &mut Working| (codec.encode.1)(ch, shift, working);
                    let mut encoder = Encoder { text, spell: &mut spell, growth, rounds };
                    index = vm.call(codec.encode.0, |vm| encoder.run(vm, sink, index))?;
                    if index < length && text.char_at(vm, index) <= 0xFFFF && codec.asks_for_room_first {
                        encoder.make_room(vm, sink, 2)?;
                    }
                    rounds = encoder.rounds;
                    if index < length {
                        vm.call(MultibyteEncodeError, |vm| recover_encoding(vm, codec, sink, recovery, shift, index))?;
                        index = recovery.resume;
                    }
                }
                if is_whole && std::mem::take(shift) {
                    make_room(vm, sink, 2, 0)?;
                    sink.append(vm, b"~}", text.data(vm), 0);
                    vm.step(Event::Unshift);
                }
                Ok(())
            })
        })
    })
}

/// Grows by half, or by `least` if that is more, until `count` bytes fit.
fn make_room(vm: &mut Machine, sink: &mut Sink, count: usize, least: usize) -> Outcome<()> {
    while sink.len() + count > sink.room(vm) {
        let room = sink.room(vm);
        sink.grow_to(vm, if least < room / 2 { growth(room, 0) } else { room + least })?;
    }
    Ok(())
}

fn recover_encoding(
    vm: &mut Machine,
    codec: &Entry,
    sink: &mut Sink,
    recovery: &mut encode_errors::Recovery,
    shift: &mut bool,
    index: usize,
) -> Outcome<()> {
    let at = index..index + 1;
    recovery.report(vm, at.clone(), Obstacle::Absent);
    if let handler @ (Handler::Ignore | Handler::Replace) = recovery.handler() {
        let mark = (codec.encode.1)('?'.into(), &mut shift.clone(), &mut Working::new(false))?;
        let bytes = mark.filter(|_| handler == Handler::Replace).unwrap_or_default();
        *shift &= bytes.is_empty();
        make_room(vm, sink, bytes.len(), 0)?;
        recovery.substitute(vm, sink, at, bytes);
        return Ok(());
    }
    recovery.describe(vm, &[])?;
    let answer = match recovery.handler() {
        Handler::Strict => recovery.answer(vm, at.clone()),
        _ => vm.call(CallErrorCallback, |vm| recovery.look_up(vm).and_then(|()| recovery.answer(vm, at.clone()))),
    }?;
    let encoded = match answer {
        Replacement::Text(text) => vm
            .quietly(|vm| vm.reading(text.as_input(vm), |vm| encode_text(vm, codec, text, None, shift, false)))
            .inspect_err(|_| answer.release(vm))?,
        Replacement::Bytes(bytes) => {
            vm.incref(bytes.0);
            bytes
        }
    };
    let count = encoded.len(vm);
    make_room(vm, sink, count, count)?;
    recovery.substitute(vm, sink, at, encoded.read(vm).to_vec());
    answer.release(vm);
    vm.discard(encoded.0);
    Ok(())
}

fn decode(vm: &mut Machine, codec: Cjk, start: Addr, len: usize, errors: Errors, stream: &mut Stream) -> Outcome<Str> {
    let codec = &CODECS[codec.0];
    let frames: &[_] =
        if stream.is_incremental { &[FeedBuffer] } else { &[MultibyteDecodeMethod, MultibyteDecodeImpl] };
    vm.calls(frames, |vm| {
        let (mut name, mut source) = (handler_name(vm, errors)?, Source { start, len, cursor: 0 });
        if len == 0 {
            release(vm, &mut name);
            return Ok(singletons::empty_str(vm));
        }
        // Unlike the other decoders, this one finishes its string before it lets go of the exception.
        let text = decode_errors::Recovery::during(vm, codec.name, errors, |vm, recovery| {
            Writer::build(vm, None, |vm, writer| {
                writer.set_min_length(vm, len);
                decode_all(vm, codec, writer, &mut source, recovery, stream).inspect_err(|_| release(vm, &mut name))
            })
        });
        release(vm, &mut name);
        stream.consumed = source.cursor;
        text
    })
}

fn decode_all(
    vm: &mut Machine,
    codec: &Entry,
    writer: Writer,
    source: &mut Source,
    recovery: &mut decode_errors::Recovery,
    stream: &mut Stream,
) -> Outcome<()> {
    let mut decoding = Decoding {
        more_may_follow: stream.more_may_follow,
        writes_through: &[WriterWriteCharPublic],
        ..Decoding::default()
    };
    let mut read = |bytes: &[u8], working: &mut Working| (codec.decode.1)(bytes, &mut stream.is_shifted, working);
    while let Some((fault, len)) =
        vm.call(codec.decode.0, |vm| decode_run(vm, &writer, source, &mut decoding, &mut read))?
    {
        vm.call(MultibyteDecodeError, |vm| recover_decoding(vm, writer, source, recovery, fault, len))?;
    }
    Ok(())
}

fn recover_decoding(
    vm: &mut Machine,
    writer: Writer,
    source: &mut Source,
    recovery: &mut decode_errors::Recovery,
    fault: Fault,
    len: usize,
) -> Outcome<()> {
    let from = source.here();
    match recovery.handler() {
        Handler::Ignore => source.ignore(vm, len),
        Handler::Replace => {
            source.replace(vm, len);
            vm.call(WriterWriteCharPublic, |vm| writer.write_char(vm, REPLACEMENT, from, len))?;
        }
        _ => {
            let answer = ask_about_bytes(vm, source, recovery, fault, len)?;
            writer.write_str(vm, answer)?;
            vm.discard(answer.0);
        }
    }
    Ok(())
}

pub(super) fn ask_about_bytes(
    vm: &mut Machine,
    source: &mut Source,
    recovery: &mut decode_errors::Recovery,
    fault: Fault,
    len: usize,
) -> Outcome<Str> {
    recovery.describe(vm, &[], source, fault)?;
    match recovery.handler() {
        Handler::Strict => recovery.answer(vm, source, len),
        _ => vm.call(CallErrorCallback, |vm| recovery.look_up(vm).and_then(|()| recovery.answer(vm, source, len))),
    }
}

/// ASCII stands for itself in all these codecs.
fn ascii(ch: u32) -> Option<Vec<u8>> {
    (ch < 0x80).then(|| vec![ch as u8])
}

/// An ASCII byte, or else two bytes for `look_up`.
fn pair(bytes: &[u8], look_up: impl FnOnce(u8, u8) -> Outcome<Option<u32>>) -> Outcome<Lookahead> {
    Ok(match *bytes {
        [byte @ ..0x80, ..] => Lookahead::Char { ch: byte.into(), len: 1 },
        [high, low, ..] => look_up(high, low)?.map_or(BAD, |ch| Lookahead::Char { ch, len: 2 }),
        _ => CUT,
    })
}
