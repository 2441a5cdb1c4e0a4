//! Single-byte code pages: a table of 256 characters, read forwards to decode and backwards to encode.
//!
//! Models `PyUnicode_DecodeCharmap`, `_PyUnicode_EncodeCharmap` and `charmap_encoding_error` in
//! `Objects/unicodeobject.c`. CPython reads the table backwards through a trie or a dict built from it; the model
//! shows only the entry that either would find.

use super::decode_errors::{Fault, Recovery, Source};
use super::encode_errors::{self, Replacement};
use super::handlers::{Errors, Handler};
use super::mapping::{Decoding, Encoder, Lookahead, decode_run};
use super::registry::Direction;
use super::working::{Working, around};
use super::{Descriptor, Family, Stream};
use crate::heap::{Addr, Machine, Outcome};
use crate::narration::glyph;
use crate::objects::sink::Sink;
use crate::objects::string::MAX_ASCII;
use crate::objects::writer::{Widest, Writer};
use crate::objects::{Bytes, Str, singletons};
use crate::target::Table;
use crate::target::table::hex_at;
use crate::trace::choices::{Flaw, Obstacle, OutputGuess, PageResult, Topic};
use crate::trace::{Event, Function, Item, Row, State, Tone};

const UNDEFINED: u32 = 0xFFFE;
const REASON: &str = "character maps to <undefined>";

/// A code page, by its module's name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct CodePage(pub(super) &'static str);

impl Descriptor for CodePage {
    fn encode_text(&self, vm: &mut Machine, text: Str, errors: Errors) -> Outcome<Bytes> {
        encode(vm, self.0, text, errors)
    }

    fn decode_bytes(&self, vm: &mut Machine, source: Source, errors: Errors, _: &mut Stream) -> Outcome<Str> {
        decode(vm, self.0, source.start, source.len, errors)
    }

    fn family(&self) -> Family {
        Family::CodePage
    }

    fn is_plain(&self, vm: &Machine) -> Outcome<bool> {
        Ok(Page::load(vm, self.0)?.chars[usize::from(b'A')] == 'A'.into())
    }

    fn has_python_frame(&self, _: Direction) -> bool {
        true
    }
}

/// Its table.
pub(super) struct Page {
    module: &'static str,
    pub chars: Vec<u32>,
}

impl Page {
    pub fn load(vm: &Machine, module: &'static str) -> Outcome<Self> {
        let mut rows = Table::Pages.rows_for(vm.profile)?;
        let row = rows.find_map(|row| row.strip_prefix(module)?.strip_prefix(' ')).unwrap_or_default();
        Ok(Self { module, chars: (0..256).map(|byte| hex_at(row, byte * 4, 4).unwrap_or(UNDEFINED)).collect() })
    }

    /// The entries around `byte`, or none if the search found nothing.
    fn note(&self, working: &mut Working, direction: PageResult, byte: Option<u8>, ch: u32) {
        working.note(|| {
            let entry = |index: u32| {
                let (entry, is_chosen) = (self.chars[index as usize], Some(index as u8) == byte);
                let tone = if !is_chosen {
                    Tone::Plain
                } else if entry == UNDEFINED {
                    Tone::Missing
                } else {
                    Tone::Chosen
                };
                Item::noted(
                    tone,
                    &format!("{index:02X}"),
                    &if entry == UNDEFINED { "—".to_owned() } else { glyph(entry).text },
                )
            };
            let items = match byte {
                Some(byte) => around(byte.into(), 0, 0xFF).map(entry).collect(),
                None => vec![Item::noted(Tone::Missing, "?", &glyph(ch).text)],
            };
            let is_found = byte.is_some() && ch != UNDEFINED;
            let row = Row::new(Topic::Page, self.module, State::of(is_found), items);
            let verdict = if is_found {
                direction
            } else if byte.is_some() {
                PageResult::Undefined
            } else {
                PageResult::Absent
            };
            (row, Event::Page { name: self.module, byte: byte.unwrap_or(0), ch, verdict })
        });
    }

    pub fn read(&self, byte: u8, working: &mut Working) -> Lookahead {
        let ch = self.chars[usize::from(byte)];
        if !byte.is_ascii() || ch != byte.into() {
            self.note(working, PageResult::Decoding, Some(byte), ch);
        }
        if ch == UNDEFINED {
            Lookahead::Bad { fault: Fault::new(Flaw::Undefined, REASON), len: 1 }
        } else {
            Lookahead::Char { ch, len: 1 }
        }
    }

    fn spell(&self, ch: u32, working: &mut Working) -> Option<Vec<u8>> {
        let byte = (ch < UNDEFINED)
            .then(|| self.chars.iter().rposition(|entry| *entry == ch))
            .flatten()
            .map(|byte| byte as u8);
        if ch > MAX_ASCII || byte != Some(ch as u8) {
            self.note(working, PageResult::Encoding, byte, ch);
        }
        byte.map(|byte| vec![byte])
    }
}

fn decode(vm: &mut Machine, module: &'static str, start: Addr, len: usize, errors: Errors) -> Outcome<Str> {
    let page = Page::load(vm, module)?;
    vm.calls(
        &[Function::PageDecodeMethod, Function::CharmapDecode, Function::CharmapDecodeImpl, Function::DecodeCharmap],
        |vm| {
            if len == 0 {
                return Ok(singletons::empty_str(vm));
            }
            Writer::build(vm, None, |vm, writer| {
                writer.set_min_length(vm, len);
                writer.prepare(vm, len, Widest::UpTo(MAX_ASCII))?;
                vm.call(Function::CharmapDecodeString, |vm| {
                    Recovery::during(vm, "charmap", errors, |vm, recovery| {
                        let (mut source, mut decoding) = (Source { start, len, cursor: 0 }, Decoding::default());
                        let mut read = |bytes: &[u8], working: &mut Working| Ok(page.read(bytes[0], working));
                        while let Some((fault, len)) = decode_run(vm, &writer, &mut source, &mut decoding, &mut read)? {
                            recovery.call_handler(vm, writer, &mut source, fault, len)?;
                        }
                        Ok(())
                    })
                })
            })
        },
    )
}

fn encode(vm: &mut Machine, module: &'static str, text: Str, errors: Errors) -> Outcome<Bytes> {
    let page = Page::load(vm, module)?;
    vm.calls(
        &[Function::PageEncodeMethod, Function::CharmapEncode, Function::CharmapEncodeImpl, Function::EncodeCharmap],
        |vm| {
            let length = text.len(vm);
            if length == 0 {
                return Ok(singletons::empty_bytes(vm));
            }
            Sink::with(vm, vm.profile.public_bytes_writer, length, OutputGuess::OneEach, &mut |vm, sink| {
                let mut spell = |ch: u32, working: &mut Working| Ok(page.spell(ch, working));
                let growth = |room: usize, needed: usize| needed.max(2 * room);
                let mut encoder = Encoder::new(text, &mut spell, growth);
                encode_errors::Recovery::new(vm, text, errors, "charmap", REASON).until_finished(
                    vm,
                    sink,
                    |vm, sink, recovery| {
                        let mut index = encoder.run(vm, sink, 0)?;
                        while index < length {
                            let end = recover(vm, sink, &mut encoder, recovery, index)?;
                            index = encoder.run(vm, sink, end)?;
                        }
                        Ok(())
                    },
                )
            })
        },
    )
}

/// Deals with the run of characters at `start` that the page lacks, and returns where to go on.
fn recover(
    vm: &mut Machine,
    sink: &mut Sink,
    encoder: &mut Encoder,
    recovery: &mut encode_errors::Recovery,
    start: usize,
) -> Outcome<usize> {
    let mut end = start + 1;
    while end < encoder.text.len(vm) && !encoder.can_encode(vm, end)? {
        end += 1;
    }
    vm.call(Function::CharmapError, |vm| {
        recovery.report(vm, start..end, Obstacle::Absent);
        let (answer, spelled) = match recovery.handler() {
            Handler::Strict => return Err(recovery.raise(vm, start..end)),
            Handler::Ignore | Handler::Replace | Handler::XmlCharRefReplace => {
                (None, recovery.spelling(vm, start..end)?.into_iter().map(u32::from).collect())
            }
            _ => recovery.ask(vm, start..end).map(|answer| (Some(answer), answer.units(vm)))?,
        };
        let mut bytes = Vec::new();
        if let Some(Replacement::Bytes(_)) = answer {
            encoder.make_room(vm, sink, spelled.len())?;
            bytes = spelled.into_iter().map(|byte| byte as u8).collect();
        } else {
            // Text goes through the page too, a character at a time.
            for ch in spelled {
                let Some(byte) = (encoder.spell)(ch, &mut Working::new(false))? else {
                    answer.into_iter().for_each(|answer| answer.release(vm));
                    return Err(recovery.raise(vm, start..end));
                };
                bytes.extend(byte);
                encoder.make_room(vm, sink, bytes.len())?;
            }
        }
        recovery.substitute(vm, sink, start..end, bytes);
        answer.into_iter().for_each(|answer| answer.release(vm));
        Ok(recovery.resume)
    })
}
