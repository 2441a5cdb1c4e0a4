//! UTF-7: ASCII as itself, and anything else as UTF-16 in base64, between `+` and `-`. So `é!` is `+AOk!`.
//!
//! Models `PyUnicode_DecodeUTF7Stateful` and `_PyUnicode_EncodeUTF7` in `Objects/unicodeobject.c`.

use data_encoding::BASE64_NOPAD;

use super::decode_errors::{Fault, Recovery, Source};
use super::mapping::Slots;
use super::radix::BASE64_DIGITS as DIGITS;
use super::registry::Direction;
use super::working::{Stretches, Working, brief, brief_hex};
use super::{Descriptor, Errors, Stream, untraced};
use crate::heap::{Machine, Outcome};
use crate::limits::LOOK_UP_COST;
use crate::objects::sink::Sink;
use crate::objects::writer::Writer;
use crate::objects::{Bytes, Str, singletons};
use crate::target::unicode::{self, HIGH_SURROGATES};
use crate::trace::choices::{Flaw, Idea, OutputGuess};
use crate::trace::{Event, Finding, Function};

/// A character past U+FFFF, with the `+` and the `-` around it.
const LONGEST: usize = 8;

pub(super) struct Utf7;

impl Descriptor for Utf7 {
    fn encode_text(&self, vm: &mut Machine, text: Str, _: Errors) -> Outcome<Bytes> {
        vm.call(Function::EncodeUtf7, |vm| {
            let (length, uses_writer) = (text.len(vm), vm.profile.public_bytes_writer);
            if length == 0 {
                return Ok(singletons::empty_bytes(vm));
            }
            vm.spend(LOOK_UP_COST * length)?;
            Sink::with(vm, uses_writer, length * LONGEST, OutputGuess::Longest, &mut |vm, sink| {
                encode(vm, text, sink);
                sink.finish(vm)
            })
        })
    }

    fn decode_bytes(&self, vm: &mut Machine, mut source: Source, errors: Errors, stream: &mut Stream) -> Outcome<Str> {
        let text = vm.call(Function::DecodeUtf7, |vm| match vm.profile.decodes_with_writer {
            _ if source.len == 0 => Ok(singletons::empty_str(vm)),
            true => Writer::build(vm, None, |vm, writer| {
                writer.set_min_length(vm, source.len);
                decode(vm, &mut source, errors, stream, &mut Target::Written(writer))
            }),
            false => {
                let mut chars = Vec::new();
                decode(vm, &mut source, errors, stream, &mut Target::Gathered(&mut chars))?;
                untraced::text(vm, "utf-7", &chars)
            }
        });
        stream.consumed = source.cursor;
        text
    }

    fn decodes_alike(&self) -> bool {
        true
    }

    fn has_python_frame(&self, direction: Direction) -> bool {
        direction == Direction::Decoding
    }
}

fn is_direct(ch: u32) -> bool {
    matches!(u8::try_from(ch), Ok(b'\t' | b'\n' | b'\r' | b' '..=b'*' | b','..=b'[' | b']'..=b'}'))
}

fn utf16(chars: &[u32]) -> Vec<u8> {
    chars.iter().flat_map(|ch| unicode::utf16(*ch)).flat_map(u16::to_be_bytes).collect()
}

fn encode(vm: &mut Machine, text: Str, sink: &mut Sink) {
    let (chars, mut start, mut stretches) = (text.chars(vm).collect::<Vec<_>>(), 0, Stretches::default());
    while let rest @ [first, ..] = &chars[start..] {
        let run = &rest[..rest.iter().take_while(|ch| is_direct(**ch) == is_direct(*first)).count()];
        let (len, bytes) = if *first == '+'.into() {
            (1, b"+-".to_vec())
        } else if is_direct(*first) {
            (run.len(), vm.memory.pack(run, 1))
        } else {
            // Any other character ends the digits by itself.
            let is_closed =
                rest.get(run.len()).is_none_or(|next| *next == '-'.into() || DIGITS.contains(&(*next as u8)));
            let (units, ending) = (utf16(run), if is_closed { "-" } else { "" });
            let bytes = ["+", &BASE64_NOPAD.encode(&units), ending].concat().into_bytes();
            stretches.show(vm, start..start + run.len(), |working| {
                working.rule(Idea::Units, || vec![brief(run), brief_hex(&units)]);
                working.rule(Idea::SixBits, || vec![brief_hex(&units), brief(&bytes)]);
            });
            (run.len(), bytes)
        };
        sink.append(vm, &bytes, text.slot(vm, start), len * text.kind(vm));
        start += len;
    }
    vm.consume(0..start, Finding::Plain);
    vm.step(Event::Emitted { length: start, count: sink.len() });
}

/// Python 2's decoder is shown in one step.
enum Target<'a> {
    Written(Writer),
    Gathered(&'a mut Vec<u32>),
}

fn decode(vm: &mut Machine, source: &mut Source, errors: Errors, stream: &Stream, target: &mut Target) -> Outcome<()> {
    let mut stretches = Stretches::default();
    Recovery::during(vm, "utf7", errors, |vm, recovery| {
        while source.cursor < source.len {
            let (start, mut chars) = (source.cursor, Vec::new());
            let (len, ending) = read(source.rest(vm), vm.profile.modules.checks_utf7_shift, &mut chars);
            vm.spend(LOOK_UP_COST * len)?;
            let reason = match ending {
                Ending::Open { .. } if stream.more_may_follow => {
                    source.hold_back(vm);
                    break;
                }
                Ending::Closed | Ending::Open { is_whole: true } => None,
                Ending::Open { .. } => Some("unterminated shift sequence"),
                Ending::Bad(reason) => Some(reason),
            };
            let bytes = source.rest(vm)[..len].to_vec();
            stretches.show(vm, start..start + len, |working| explain(&bytes, &chars, working));
            match target {
                Target::Written(writer) => {
                    for ch in chars {
                        match writer.room(vm).fits(ch, 0) {
                            true => _ = writer.put(vm, &[ch], source.here(), len),
                            false => writer.force(vm, ch, source.here(), len)?,
                        }
                    }
                }
                Target::Gathered(all) => all.extend(chars),
            }
            match (reason, &mut *target) {
                (None, _) => source.cursor += len,
                (Some(reason), Target::Written(writer)) => {
                    let fault = Fault::new(Flaw::Sequence, reason);
                    source.report(vm, fault, len);
                    recovery.call_handler(vm, *writer, source, fault, len)?;
                }
                (Some(reason), Target::Gathered(all)) => {
                    untraced::recover(vm, recovery, source, start..start + len, reason, all)?;
                }
            }
        }
        Ok(())
    })
}

fn explain(bytes: &[u8], chars: &[u32], working: &mut Working) {
    if bytes.len() > 2 && !chars.is_empty() {
        working.rule(Idea::SixBits, || vec![brief(bytes), brief_hex(&utf16(chars))]);
        working.rule(Idea::Units, || vec![brief_hex(&utf16(chars)), brief(chars)]);
    }
}

enum Ending {
    Closed,
    /// The input ends inside a shift. It is whole if that is between two characters.
    Open {
        is_whole: bool,
    },
    Bad(&'static str),
}

/// Reads one byte, or one shift, and returns its length.
fn read(bytes: &[u8], checks_shift: bool, chars: &mut Vec<u32>) -> (usize, Ending) {
    match *bytes {
        [b'+', b'-', ..] => {
            chars.push(b'+'.into());
            (2, Ending::Closed)
        }
        [b'+', next, ..] if checks_shift && !DIGITS.contains(&next) => (2, Ending::Bad("ill-formed sequence")),
        [b'+', ..] => read_shift(bytes, chars),
        [byte @ ..0x80, ..] => {
            chars.push(byte.into());
            (1, Ending::Closed)
        }
        _ => (1, Ending::Bad("unexpected special character")),
    }
}

fn read_shift(bytes: &[u8], chars: &mut Vec<u32>) -> (usize, Ending) {
    let (mut len, mut bits, mut count, mut high) = (1, 0, 0, None);
    for digit in bytes[1..].iter().map_while(|byte| DIGITS.iter().position(|digit| digit == byte)) {
        (len, bits, count) = (len + 1, bits << 6 | digit as u32, count + 6);
        if count >= 16 {
            count -= 16;
            let unit = bits >> count;
            bits &= (1 << count) - 1;
            if let Some(ch) = high.and_then(|high| unicode::paired(high, unit)) {
                chars.push(ch);
                high = None;
                continue;
            }
            chars.extend(high.take());
            if HIGH_SURROGATES.contains(&unit) { high = Some(unit) } else { chars.push(unit) }
        }
    }
    match bytes.get(len) {
        None => (len, Ending::Open { is_whole: high.is_none() && count < 6 && bits == 0 }),
        Some(_) if count >= 6 => (len + 1, Ending::Bad("partial character in shift sequence")),
        Some(_) if bits != 0 => (len + 1, Ending::Bad("non-zero padding bits in shift sequence")),
        Some(&next) => {
            chars.extend(high.filter(|_| next.is_ascii() && next != b'+'));
            (len + usize::from(next == b'-'), Ending::Closed)
        }
    }
}
