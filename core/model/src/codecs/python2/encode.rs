//! Python 2's UTF-8, Latin-1 and ASCII encoders.
//!
//! Models `PyUnicode_EncodeUTF8` and `unicode_encode_ucs1` in `Objects/unicodeobject.c`.

use crate::codecs::encode_errors::Recovery;
use crate::codecs::handlers::Handler;
use crate::codecs::mapping::Encoder;
use crate::codecs::utf8_encode::encode_run;
use crate::codecs::working::Working;
use crate::codecs::{Codec, Errors};
use crate::heap::{Machine, Outcome, Region, Shape};
use crate::objects::sink::Sink;
use crate::objects::{Bytes, Str, singletons};
use crate::target::unicode;
use crate::trace::choices::{Obstacle, OutputGuess};
use crate::trace::{Event, Finding, Function};

/// Up to this many characters are encoded on the C stack.
const SHORT: usize = 300;
const LONGEST: usize = 4;

/// It cannot fail: a pair of surrogates becomes the character that it stands for, and a lone one three bytes.
pub fn utf8(vm: &mut Machine, text: Str) -> Outcome<Bytes> {
    vm.call(Function::OldEncodeUtf8, |vm| {
        let length = text.len(vm);
        let mut fill = |vm: &mut Machine, sink: &mut Sink| {
            let mut index = encode_run(vm, sink, text, 0);
            while index < length {
                let mut units = (index..length).map(|index| text.char_at(vm, index));
                let (ch, taken) = match (units.next().unwrap_or(0), units.next()) {
                    (high @ ..0xDC00, Some(low @ 0xDC00..0xE000)) => {
                        (0x1_0000 + ((high - 0xD800) << 10 | (low - 0xDC00)), 2)
                    }
                    (lone, _) => (lone, 1),
                };
                drop(units);
                let (bytes, count) = unicode::utf8(ch);
                sink.append(vm, &bytes[..count], text.slot(vm, index), taken * text.kind(vm));
                vm.consume(index..index + taken, Finding::Encoded(ch));
                vm.step(Event::EncodeChar { ch, bytes: bytes[..count].to_vec(), count, index });
                index = encode_run(vm, sink, text, index + taken);
            }
            vm.consume(0..length, Finding::Plain);
            vm.step(Event::Encoded { length, count: sink.len() });
            sink.finish(vm)
        };
        if length > SHORT {
            return Sink::with(vm, false, length * LONGEST, OutputGuess::FourEach, &mut fill);
        }
        let array = vm.place(Region::Stack, Shape::StackBuffer, SHORT * LONGEST);
        vm.step(Event::SmallBuffer { count: SHORT * LONGEST, guess: OutputGuess::FourEach });
        let encoded = fill(vm, &mut Sink::Stack(array, 0));
        vm.free(array);
        encoded
    })
}

pub fn one_byte(vm: &mut Machine, codec: Codec, text: Str, errors: Errors) -> Outcome<Bytes> {
    let (limit, obstacle, name, reason) = match codec {
        Codec::Ascii => (0x80, Obstacle::Ascii, "ascii", "ordinal not in range(128)"),
        _ => (0x100, Obstacle::Latin1, "latin-1", "ordinal not in range(256)"),
    };
    vm.call(Function::OldEncodeUcs1, |vm| {
        let length = text.len(vm);
        if length == 0 {
            return Ok(singletons::empty_bytes(vm));
        }
        Sink::with(vm, false, length, OutputGuess::OneEach, &mut |vm, sink| {
            let mut spell = |ch: u32, _: &mut Working| Ok((ch < limit).then(|| vec![ch as u8]));
            let growth = |room: usize, needed: usize| needed.max(2 * room);
            let mut encoder = Encoder::new(text, &mut spell, growth);
            Recovery::new(vm, text, errors, name, reason).until_finished(vm, sink, |vm, sink, recovery| {
                let mut index = encoder.run(vm, sink, 0)?;
                while index < length {
                    let at = index..(index..length).find(|index| text.char_at(vm, *index) < limit).unwrap_or(length);
                    recovery.report(vm, at.clone(), obstacle);
                    let (answer, bytes) = match recovery.handler() {
                        Handler::Strict => return Err(recovery.raise(vm, at)),
                        Handler::Ignore | Handler::Replace | Handler::XmlCharRefReplace => {
                            (None, recovery.spelling(vm, at.clone())?)
                        }
                        _ => {
                            let answer = recovery.ask(vm, at.clone())?;
                            (Some(answer), recovery.bytes_of(vm, answer, limit, at.start..at.start + 1)?)
                        }
                    };
                    encoder.make_room(vm, sink, bytes.len() + length - recovery.resume)?;
                    recovery.substitute(vm, sink, at.clone(), bytes);
                    answer.into_iter().for_each(|answer| answer.release(vm));
                    index = encoder.run(vm, sink, recovery.resume)?;
                }
                Ok(())
            })
        })
    })
}
