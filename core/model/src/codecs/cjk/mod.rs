//! The CJK codecs' common driver: buffers and errors around each codec's own loop.
//!
//! Models `Modules/cjkcodecs/multibytecodec.c`.

mod charsets;
mod chinese;
mod combinations;
mod entries;
mod hong_kong;
mod iso2022;
mod japanese;
mod jis2004;
mod johab;
mod korean;
mod map;
mod shift;

use super::decode_errors::{self, Fault, REPLACEMENT, Source};
use super::encode_errors::{self, Replacement};
use super::handlers::{self, Errors, Handler};
use super::mapping::{Decoding, Encoder, Lookahead, Reach, Rounds, decode_run};
use super::working::Working;
use super::{Descriptor, Stream};
use crate::codecs::from_c_string;
use crate::heap::{Addr, Machine, Outcome};
use crate::objects::sink::Sink;
use crate::objects::writer::Writer;
use crate::objects::{Bytes, Str, singletons};
use crate::target::Table;
use crate::target::unicode::HIGH_SURROGATES;
use crate::trace::choices::{Flaw, Obstacle, OutputGuess};
use crate::trace::{Event, Finding, Function::*};
use entries::{CODECS, Entry};
pub(crate) use shift::Shift;

/// `None` if the codec has no bytes for the character.
type Spelled = Outcome<Option<Vec<u8>>>;

const ILLEGAL: &str = "illegal multibyte sequence";
/// Only the first byte is blamed, so an ASCII byte after it survives.
const BAD: Lookahead = blamed(1);
const CUT: Lookahead = Lookahead::Cut(Fault::new(Flaw::Cut, "incomplete multibyte sequence"));

const fn blamed(len: usize) -> Lookahead {
    Lookahead::Bad { fault: Fault::new(if len == 1 { Flaw::Multibyte } else { Flaw::Sequence }, ILLEGAL), len }
}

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
        // The encoders that look ahead hold text back, which no terminal would stand.
        Ok(!self.is_stateful() && !matches!(self.entry().reach, Reach::Combination(_)))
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
        self.entry().end.is_some()
    }

    /// Encodes one part of a stream. Unless that `is_final`, a last letter that may yet combine is left, and returned.
    pub(super) fn encode_part(
        self,
        vm: &mut Machine,
        text: Str,
        errors: Errors,
        shift: &mut Shift,
        is_final: bool,
    ) -> Outcome<(Bytes, Option<u32>)> {
        vm.reading(text.as_input(vm), |vm| {
            vm.call(StatefulEncode, |vm| {
                let held = if is_final { None } else { self.undecided(vm, text)? };
                let bytes = encode_text(vm, self.entry(), text, errors, shift, (is_final, held.is_some()))?;
                if let Some(ch) = held {
                    vm.mark(text.len(vm) - 1..text.len(vm), Finding::Plain);
                    vm.step(Event::HeldText { ch });
                }
                Ok((bytes, held))
            })
        })
    }

    fn undecided(self, vm: &Machine, text: Str) -> Outcome<Option<u32>> {
        let (reach, mut index, mut last) = (self.entry().reach_in(vm.profile), 0, (0, 0));
        while index < text.len(vm) && !matches!(reach, Reach::Slot) {
            last = reach.take(vm, text, index)?;
            index += last.1;
        }
        Ok(match (self.entry().reach, last) {
            (_, (ch, 1)) if vm.profile.is_narrow && HIGH_SURROGATES.contains(&ch) => Some(ch),
            (Reach::Combination(combines), (ch @ 0x80.., 1)) if combines(ch, 0)? => Some(ch),
            _ => None,
        })
    }

    /// An encoder's state as the bytes that `getstate` makes its number of.
    pub(super) fn state_bytes(self, shift: Shift) -> [u8; 5] {
        match self.entry().home {
            "_codecs_iso2022" => [shift.sets[0], shift.sets[1], 0, 0, shift.is_shifted.into()],
            _ => [shift.is_shifted.into(), 0, 0, 0, 0],
        }
    }

    pub(super) fn state_of(self, bytes: [u8; 5]) -> Option<Shift> {
        let [g0, g1, ..] = bytes;
        let guesses = [false, true].map(|is_shifted| Shift { sets: [g0, g1, 0], is_shifted, is_passing: false });
        guesses.into_iter().find(|shift| self.state_bytes(*shift) == bytes)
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
        let encoded = encode_text(vm, &CODECS[codec.0], text, errors, &mut Shift::default(), (true, false));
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
    shift: &mut Shift,
    (is_whole, holds_last): (bool, bool),
) -> Outcome<Bytes> {
    vm.call(MultibyteEncode, |vm| {
        let (held, length) = (usize::from(holds_last), text.len(vm) - usize::from(holds_last));
        Sink::with(vm, false, text.len(vm) * 2 + 16, OutputGuess::TwoEach, &mut |vm, sink| {
            let recovery = encode_errors::Recovery::new(vm, text, errors, codec.name, ILLEGAL);
            recovery.until_finished(vm, sink, |vm, sink, recovery| {
                let (mut index, mut rounds) = (0, Rounds::default());
                while index < length {
                    let mut spell = |ch: u32, working: &mut Working| (codec.encode.1)(ch, shift, working);
                    let reach = codec.reach_in(vm.profile);
                    let mut encoder = Encoder { text, spell: &mut spell, growth, rounds, reach, held };
                    index = vm.call(codec.encode.0, |vm| encoder.run(vm, sink, index))?;
                    if index < length && text.char_at(vm, index) <= 0xFFFF && codec.asks_for_room_first {
                        encoder.make_room(vm, sink, 2)?;
                    }
                    rounds = encoder.rounds;
                    if index < length {
                        let slots = if codec.end.is_some() { 1 } else { codec.reach.take(vm, text, index)?.1 };
                        let at = index..index + slots;
                        vm.call(MultibyteEncodeError, |vm| recover_encoding(vm, codec, sink, recovery, shift, at))?;
                        index = recovery.resume;
                    }
                }
                let ending = codec.end.filter(|_| is_whole).map(|end| end(shift));
                if let Some(bytes) = ending.filter(|bytes| !bytes.is_empty()) {
                    make_room(vm, sink, bytes.len(), 0)?;
                    sink.append(vm, &bytes, text.data(vm), 0);
                    vm.step(Event::Unshift { bytes });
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
    shift: &mut Shift,
    at: std::ops::Range<usize>,
) -> Outcome<()> {
    recovery.report(vm, at.clone(), Obstacle::Absent);
    if let handler @ (Handler::Ignore | Handler::Replace) = recovery.handler() {
        let mark = (handler == Handler::Replace).then(|| (codec.encode.1)('?'.into(), shift, &mut Working::new(false)));
        let bytes = mark.transpose()?.flatten().unwrap_or_default();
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
            .quietly(|vm| vm.reading(text.as_input(vm), |vm| encode_text(vm, codec, text, None, shift, (false, false))))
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
    let mut read = |bytes: &[u8], working: &mut Working| (codec.decode.1)(bytes, &mut stream.shift, working);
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
