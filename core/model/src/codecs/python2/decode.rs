//! Python 2's decoders. Each allocates a slot for every byte, fills what it can, and shrinks the buffer.
//!
//! Models the `PyUnicode_Decode…` functions and `unicode_decode_call_errorhandler` in `Objects/unicodeobject.c`, and
//! `MultibyteCodec_Decode` in `Modules/cjkcodecs/multibytecodec.c`.

use std::cell::Cell;

use super::readers;
use crate::codecs::charmap::Page;
use crate::codecs::cjk::{self, Cjk};
use crate::codecs::decode_errors::{Fault, REPLACEMENT, Recovery, Source};
use crate::codecs::escapes::Flavour;
use crate::codecs::handlers::Handler;
use crate::codecs::mapping::{Decoding, Lookahead, Slots, Telling, decode_run};
use crate::codecs::wide::{self, Order, Wide};
use crate::codecs::working::Working;
use crate::codecs::{Codec, Errors, Stream};
use crate::heap::{Addr, Machine, Outcome};
use crate::objects::python2::unicode;
use crate::objects::writer::Spare;
use crate::objects::{Str, singletons};
use crate::trace::choices::{Flaw, RoomGuess};
use crate::trace::{Event, Finding, Function, Function::*, Input, Reading};

/// The string so far, and the next free slot.
struct Filling(Cell<Str>, Cell<usize>);

impl Slots for Filling {
    fn text(&self, _: &Machine) -> Str {
        self.0.get()
    }

    fn filled(&self, _: &Machine) -> usize {
        self.1.get()
    }

    /// No character takes less than a byte, so there is always a slot.
    fn room(&self, _: &Machine) -> Spare {
        Spare { max_char: u32::MAX, slots: usize::MAX }
    }

    fn put(&self, vm: &mut Machine, chars: &[u32], from: Addr, len: usize) -> usize {
        let chars = &*unicode::as_units(vm.profile, chars);
        self.0.get().write_from(vm, self.1.get(), chars, from, len);
        self.1.replace(self.1.get() + chars.len())
    }

    fn force(&self, vm: &mut Machine, ch: u32, from: Addr, len: usize) -> Outcome<()> {
        self.put(vm, &[ch], from, len);
        Ok(())
    }

    fn reserve(&self, _: &mut Machine, _: &[u32]) -> Outcome<()> {
        Ok(())
    }
}

impl Filling {
    fn resize(&self, vm: &mut Machine, length: usize) -> Outcome<Str> {
        self.0.set(unicode::resize(vm, self.0.get(), length)?);
        Ok(self.0.get())
    }

    /// Copies in a handler's answer, and drops it. What is left of `source` keeps its room.
    fn take(&self, vm: &mut Machine, answer: Str, source: &Source) -> Outcome<()> {
        let (needed, room) = (self.1.get() + answer.len(vm) + source.len - source.cursor, self.0.get().len(vm));
        if needed > room {
            self.resize(vm, needed.max(2 * room))?;
        }
        let chars: Vec<u32> = answer.chars(vm).collect();
        let index = self.put(vm, &chars, answer.data(vm), answer.raw(vm).len());
        if !chars.is_empty() {
            vm.step(Event::StoreStr { from: vm.id(answer.0), count: chars.len(), index });
        }
        vm.discard(answer.0);
        Ok(())
    }
}

/// A codec's functions, and the name that its errors give it.
fn identify(codec: Codec, stream: &Stream) -> (&'static [Function], &'static str) {
    match codec {
        Codec::Ascii => (&[OldDecodeAscii], "ascii"),
        Codec::Latin1 => (&[OldDecodeLatin1], "latin-1"),
        Codec::Wide(Wide { unit: 2, .. }) => (&[OldDecodeUtf16], "utf16"),
        Codec::Wide(_) => (&[OldDecodeUtf32], "utf32"),
        Codec::Escapes(Flavour::Raw) => (&[OldDecodeRawEscapes], "rawunicodeescape"),
        Codec::Escapes(_) => (&[OldDecodeEscapes], "unicodeescape"),
        Codec::Page(_) => (&[PageDecodeMethod, CharmapDecode, OldDecodeCharmap], "charmap"),
        Codec::Cjk(codec) => {
            (if stream.is_incremental { &[OldFeedBuffer] } else { &[OldMultibyteDecode] }, codec.entry().name)
        }
        _ => (&[OldDecodeUtf8], "utf8"),
    }
}

pub fn decode(
    vm: &mut Machine,
    codec: Codec,
    start: Addr,
    len: usize,
    errors: Errors,
    stream: &mut Stream,
) -> Outcome<Str> {
    let (frames, name) = identify(codec, stream);
    let reading = match codec {
        Codec::Utf8 => Reading::Utf8,
        Codec::Ascii | Codec::Escapes(_) => Reading::Ascii,
        _ => Reading::Bytes,
    };
    vm.reading(Input::new(start, len, reading), |vm| {
        vm.calls(frames, |vm| {
            let mut source = Source { start, len, cursor: 0 };
            let (slots, guess) = match (codec, source.rest(vm)) {
                (_, []) => return Ok(singletons::empty_str(vm)),
                (Codec::Ascii, &[ch @ ..0x80]) | (Codec::Latin1, &[ch]) => return Ok(singletons::one_char(vm, ch)),
                (Codec::Wide(Wide { unit: 4, order }), bytes) => {
                    let is_big =
                        order.or(stream.order).map_or(bytes.starts_with(b"\0\0\xFE\xFF"), |order| order == Order::Big);
                    let is_astral = |unit: &&[u8]| unit[if is_big { 0..2 } else { 2..4 }] != [0, 0];
                    let pairs = if vm.profile.is_narrow { bytes.chunks_exact(4).filter(is_astral).count() } else { 0 };
                    (len.div_ceil(4) + pairs, RoomGuess::PerUnit)
                }
                _ => (len, RoomGuess::PerByte),
            };
            let mut callback = if let Codec::Cjk(_) = codec { cjk::handler_name(vm, errors)? } else { None };
            let filling = Filling(Cell::new(unicode::new(vm, slots)?), Cell::new(0));
            unicode::announce(vm, filling.0.get(), guess);
            let text = Recovery::during(vm, name, errors, |vm, recovery| {
                fill(vm, codec, &filling, &mut source, recovery, stream)?;
                vm.mark(0..0, Finding::Plain);
                filling.resize(vm, filling.1.get())
            });
            cjk::release(vm, &mut callback);
            stream.consumed = source.cursor;
            text.inspect_err(|_| vm.discard(filling.0.get().0))
        })
    })
}

fn fill(
    vm: &mut Machine,
    codec: Codec,
    filling: &Filling,
    source: &mut Source,
    recovery: &mut Recovery,
    stream: &mut Stream,
) -> Outcome<()> {
    let codec =
        if let Codec::Wide(wide) = codec { Codec::Wide(wide::settle_order(vm, wide, source, stream)) } else { codec };
    let page = if let Codec::Page(page) = codec { Some(Page::load(vm, page.0)?) } else { None };
    let (telling, own_loop) = match codec {
        Codec::Utf8 => (Telling::Utf8, None),
        Codec::Escapes(_) => (Telling::Escapes, None),
        Codec::Cjk(codec) => (Telling::Mapped, Some(codec.entry().decode.0)),
        _ => (Telling::Mapped, None),
    };
    if codec == Codec::Escapes(Flavour::Str) && source.rest(vm).windows(2).any(|pair| pair == b"\\N") {
        // The names are in `unicodedata`.
        vm.load_module();
    }
    let (profile, more_may_follow) = (vm.profile, stream.more_may_follow);
    let (mut decoding, mut is_plain) = (Decoding { more_may_follow, telling, ..Decoding::default() }, false);
    let mut read = |bytes: &[u8], working: &mut Working| {
        Ok(match (codec, &page) {
            (_, Some(page)) => page.read(bytes[0], working),
            (Codec::Utf8, _) => readers::utf8(bytes, more_may_follow),
            (Codec::Wide(wide), _) => readers::wide(wide, bytes, working),
            (Codec::Escapes(flavour), _) => readers::escapes(profile, flavour, bytes, &mut is_plain)?,
            (Codec::Cjk(codec), _) => match codec.entry().decode.1(bytes, &mut stream.shift, working)? {
                Lookahead::Bad { fault, len } => Lookahead::Bad {
                    fault: Fault::new(Flaw::Sequence, fault.reason),
                    len: (codec.entry().python2_blames)(bytes, len).min(bytes.len()),
                },
                unit => unit,
            },
            _ => readers::one_byte(bytes[0], codec == Codec::Ascii),
        })
    };
    while let Some((fault, len)) =
        vm.calls(own_loop.as_slice(), |vm| decode_run(vm, filling, source, &mut decoding, &mut read))?
    {
        match codec {
            Codec::Cjk(codec) => {
                vm.call(MultibyteDecodeError, |vm| recover_cjk(vm, codec, filling, source, recovery, fault, len))
            }
            // It blames the whole run of backslashes, though it has already stored all but the last.
            Codec::Escapes(Flavour::Raw) => {
                let before = vm.memory.read(source.start, source.cursor);
                let run = before.iter().rev().take_while(|byte| **byte == b'\\').count();
                source.cursor -= run;
                vm.call(OldCallDecodeHandler, |vm| recover(vm, filling, source, recovery, fault, run + len))
            }
            _ => vm.call(OldCallDecodeHandler, |vm| recover(vm, filling, source, recovery, fault, len)),
        }?;
    }
    Ok(())
}

/// Even `ignore` and `replace` are called as handlers, with an exception.
fn recover(
    vm: &mut Machine,
    filling: &Filling,
    source: &mut Source,
    recovery: &mut Recovery,
    fault: Fault,
    len: usize,
) -> Outcome<()> {
    let answer = recovery.ask(vm, source, fault, len)?;
    filling.take(vm, answer, source)
}

fn recover_cjk(
    vm: &mut Machine,
    codec: Cjk,
    filling: &Filling,
    source: &mut Source,
    recovery: &mut Recovery,
    fault: Fault,
    len: usize,
) -> Outcome<()> {
    match recovery.handler() {
        Handler::Ignore => source.ignore(vm, len),
        Handler::Replace => {
            filling.put(vm, &[REPLACEMENT], source.here(), len);
            source.replace(vm, len);
        }
        _ => {
            let len =
                if fault.flaw == Flaw::Sequence { (codec.entry().python2_blames)(source.rest(vm), len) } else { len };
            let answer = cjk::ask_about_bytes(vm, source, recovery, fault, len)?;
            filling.take(vm, answer, source)?;
        }
    }
    Ok(())
}
