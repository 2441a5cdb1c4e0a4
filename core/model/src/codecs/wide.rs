//! UTF-16 and UTF-32: units of two or four bytes, in either order, which a BOM may announce.
//!
//! Models `PyUnicode_DecodeUTF16Stateful`, `_PyUnicode_EncodeUTF16` and their UTF-32 twins in
//! `Objects/unicodeobject.c`, on a little-endian machine. Their inner loops are not frames of their own.

use super::decode_errors::{Fault, Recovery, Source};
use super::encode_errors::{self, Replacement};
use super::handlers::Errors;
use super::mapping::{Decoding, Encoder, Lookahead, Reach, decode_run};
use super::registry::Direction;
use super::working::{Working, code_point};
use super::{Descriptor, Family, Stream};
use crate::heap::{Addr, Machine, Outcome};
use crate::narration::hex;
use crate::objects::sink::Sink;
use crate::objects::string::{MAX_ASCII, MAX_UNICODE};
use crate::objects::writer::{Widest, Writer};
use crate::objects::{Bytes, Str, singletons};
use crate::target::unicode::is_surrogate;
use crate::trace::choices::{Bom, Flaw, Obstacle, OutputGuess, Rule};
use crate::trace::{Event, Finding, Function};

const BOM: u32 = 0xFEFF;
const FIRST_ASTRAL: u32 = 0x1_0000;
const HIGH: u32 = 0xD800;
const LOW: u32 = 0xDC00;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Order {
    Little,
    Big,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Wide {
    /// Bytes in a unit.
    pub unit: usize,
    /// `None` writes a BOM, and reads one if it is there.
    pub order: Option<Order>,
}

const NAMES: [(&str, Wide); 6] = [
    ("utf-16", Wide { unit: 2, order: None }),
    ("utf-16-le", Wide { unit: 2, order: Some(Order::Little) }),
    ("utf-16-be", Wide { unit: 2, order: Some(Order::Big) }),
    ("utf-32", Wide { unit: 4, order: None }),
    ("utf-32-le", Wide { unit: 4, order: Some(Order::Little) }),
    ("utf-32-be", Wide { unit: 4, order: Some(Order::Big) }),
];

impl Descriptor for Wide {
    fn encode_text(&self, vm: &mut Machine, text: Str, errors: Errors) -> Outcome<Bytes> {
        encode(vm, *self, text, errors)
    }

    fn decode_bytes(&self, vm: &mut Machine, source: Source, errors: Errors, stream: &mut Stream) -> Outcome<Str> {
        decode(vm, *self, source.start, source.len, errors, stream)
    }

    fn family(&self) -> Family {
        Family::Wide
    }

    fn has_python_frame(&self, direction: Direction) -> bool {
        direction == Direction::Decoding
    }
}

impl Wide {
    pub(super) fn named(name: &str) -> Option<Self> {
        NAMES.iter().find(|(known, _)| *known == name).map(|(_, wide)| *wide)
    }

    pub(super) fn of_module(module: &str) -> Option<Self> {
        Self::named(&module.replace('_', "-"))
    }

    pub(super) fn name(self) -> &'static str {
        NAMES.iter().find(|(_, wide)| *wide == self).map_or("", |(name, _)| name)
    }

    pub(super) fn pack(self, unit: u32) -> Vec<u8> {
        let mut bytes = unit.to_le_bytes()[..self.unit].to_vec();
        if self.order == Some(Order::Big) {
            bytes.reverse();
        }
        bytes
    }

    /// The unit at the start of `bytes`, if it is all there.
    pub(super) fn unpack(self, bytes: &[u8]) -> Option<u32> {
        let (bytes, join) = (bytes.get(..self.unit)?.iter(), |unit: u32, byte: &u8| unit << 8 | u32::from(*byte));
        Some(if self.order == Some(Order::Big) { bytes.fold(0, join) } else { bytes.rev().fold(0, join) })
    }

    fn order_rule(self) -> Rule {
        if self.order == Some(Order::Big) { Rule::BigEndian } else { Rule::LittleEndian }
    }

    fn digits(self, units: &[u32]) -> String {
        units.iter().map(|unit| format!("{unit:0width$X}", width = self.unit * 2)).collect::<Vec<_>>().join(" ")
    }

    fn spell(self, ch: u32, working: &mut Working) -> Option<Vec<u8>> {
        let mut units = vec![ch];
        if self.unit == 2 && ch >= FIRST_ASTRAL {
            let offset = ch - FIRST_ASTRAL;
            units = vec![HIGH + (offset >> 10), LOW + (offset & 0x3FF)];
            working.rule(Rule::Pair, || vec![code_point(ch), halves(offset), self.digits(&units)]);
        }
        working.spell(
            self.order_rule(),
            || self.digits(&units),
            &units.iter().flat_map(|unit| self.pack(*unit)).collect::<Vec<_>>(),
        )
    }

    pub(super) fn read(self, bytes: &[u8], working: &mut Working) -> Lookahead {
        let bad = |flaw, reason| Lookahead::Bad { fault: Fault::new(flaw, reason), len: self.unit };
        let Some(first) = self.unpack(bytes) else { return Lookahead::Cut(Fault::new(Flaw::Cut, "truncated data")) };
        let second = self.unpack(&bytes[self.unit..]).filter(|_| self.unit == 2 && (HIGH..LOW).contains(&first));
        let units: Vec<u32> = [first].into_iter().chain(second).collect();
        working.rule(self.order_rule(), || vec![hex(&bytes[..units.len() * self.unit]), self.digits(&units)]);
        match second {
            _ if first > MAX_UNICODE => bad(Flaw::Range, "code point not in range(0x110000)"),
            _ if !is_surrogate(first) => Lookahead::Char { ch: first, len: self.unit },
            _ if self.unit == 4 => bad(Flaw::Surrogate, "code point in surrogate code point range(0xd800, 0xe000)"),
            _ if first >= LOW => bad(Flaw::Surrogate, "illegal encoding"),
            None => Lookahead::Cut(Fault::new(Flaw::Cut, "unexpected end of data")),
            Some(second @ LOW..0xE000) => {
                let offset = (first - HIGH) << 10 | (second - LOW);
                working.rule(Rule::Unpair, || {
                    vec![self.digits(&units), halves(offset), code_point(FIRST_ASTRAL + offset)]
                });
                Lookahead::Char { ch: FIRST_ASTRAL + offset, len: 4 }
            }
            Some(_) => bad(Flaw::Surrogate, "illegal UTF-16 surrogate"),
        }
    }
}

/// Twenty bits, as the ten that each surrogate carries.
fn halves(offset: u32) -> String {
    format!("{:010b} {:010b}", offset >> 10, offset & 0x3FF)
}

fn decode(vm: &mut Machine, wide: Wide, start: Addr, len: usize, errors: Errors, stream: &mut Stream) -> Outcome<Str> {
    vm.call(if wide.unit == 2 { Function::DecodeUtf16 } else { Function::DecodeUtf32 }, |vm| {
        let mut source = Source { start, len, cursor: 0 };
        let wide = settle_order(vm, wide, &mut source, stream);
        if source.cursor == len {
            return Ok(singletons::empty_str(vm));
        }
        let text = Writer::build(vm, None, |vm, writer| {
            let length = (len - source.cursor).div_ceil(wide.unit);
            writer.set_min_length(vm, length);
            writer.prepare(vm, length, Widest::UpTo(MAX_ASCII))?;
            Recovery::during(vm, wide.name(), errors, |vm, recovery| {
                let mut decoding = Decoding { more_may_follow: stream.more_may_follow, ..Decoding::default() };
                let mut read = |bytes: &[u8], working: &mut Working| Ok(wide.read(bytes, working));
                while let Some((fault, len)) = decode_run(vm, &writer, &mut source, &mut decoding, &mut read)? {
                    recovery.call_handler(vm, writer, &mut source, fault, len)?;
                }
                Ok(())
            })
        })?;
        stream.consumed = source.cursor;
        Ok(text)
    })
}

/// The codec with the order that it is to read in.
pub(super) fn settle_order(vm: &mut Machine, wide: Wide, source: &mut Source, stream: &mut Stream) -> Wide {
    if wide.order.or(stream.order).is_none() {
        stream.order = read_bom(vm, wide, source);
    }
    Wide { order: wide.order.or(stream.order).or(Some(Order::Little)), ..wide }
}

fn read_bom(vm: &mut Machine, wide: Wide, source: &mut Source) -> Option<Order> {
    let is_bom = |order: &Order| Wide { order: Some(*order), ..wide }.unpack(source.rest(vm)) == Some(BOM);
    let order = [Order::Little, Order::Big].into_iter().find(is_bom);
    source.skip(vm, if order.is_some() { wide.unit } else { 0 }, Finding::Mapped(BOM));
    vm.step(Event::Bom {
        verdict: match order {
            Some(Order::Little) => Bom::LittleEndian,
            Some(Order::Big) => Bom::BigEndian,
            None => Bom::Missing,
        },
    });
    order
}

fn encode(vm: &mut Machine, wide: Wide, text: Str, errors: Errors) -> Outcome<Bytes> {
    vm.call(if wide.unit == 2 { Function::EncodeUtf16 } else { Function::EncodeUtf32 }, |vm| {
        let length = text.len(vm);
        let pairs = text.chars(vm).filter(|ch| wide.unit == 2 && *ch >= FIRST_ASTRAL).count();
        let count = (length + pairs + usize::from(wide.order.is_none())) * wide.unit;
        // With one-byte slots nothing can fail, so even 3.15 writes straight into the result.
        Sink::with(
            vm,
            vm.profile.public_bytes_writer && text.kind(vm) > 1,
            count,
            OutputGuess::Exact,
            &mut |vm, sink| {
                if wide.order.is_none() {
                    sink.append(vm, &wide.pack(BOM), text.data(vm), 0);
                    vm.step(Event::Bom { verdict: Bom::Written });
                }
                let passes_surrogates = vm.profile.encodes_surrogates;
                let mut spell = |ch: u32, working: &mut Working| {
                    Ok(if passes_surrogates || !is_surrogate(ch) { wide.spell(ch, working) } else { None })
                };
                let mut encoder =
                    Encoder { reach: Reach::Character, ..Encoder::new(text, &mut spell, |_, needed| needed) };
                let recovery = encode_errors::Recovery::new(vm, text, errors, wide.name(), "surrogates not allowed");
                recovery.until_finished(vm, sink, |vm, sink, recovery| {
                    let mut index = encoder.run(vm, sink, 0)?;
                    while index < length {
                        recover(vm, wide, sink, recovery, index)?;
                        index = encoder.run(vm, sink, recovery.resume)?;
                    }
                    Ok(())
                })
            },
        )
    })
}

fn recover(
    vm: &mut Machine,
    wide: Wide,
    sink: &mut Sink,
    recovery: &mut encode_errors::Recovery,
    index: usize,
) -> Outcome<()> {
    let at = index..index + 1;
    recovery.report(vm, at.clone(), Obstacle::Surrogate);
    let answer = recovery.ask(vm, at.clone())?;
    let bytes = match (answer, recovery.bytes_of(vm, answer, 0x80, at.clone())?) {
        (Replacement::Text(_), ascii) => ascii.into_iter().flat_map(|ch| wide.pack(ch.into())).collect(),
        (_, bytes) if bytes.len().is_multiple_of(wide.unit) => bytes,
        _ => return Err(recovery.reject(vm, answer, at)),
    };
    // One unit was reserved for the surrogate.
    if bytes.len() > wide.unit {
        sink.grow_to(vm, sink.room(vm) + bytes.len() - wide.unit)?;
    }
    // That may have been used up, if the handler has sent the encoder back.
    if sink.len() + bytes.len() > sink.room(vm) {
        sink.grow_to(vm, sink.len() + bytes.len())?;
    }
    recovery.substitute(vm, sink, at, bytes);
    answer.release(vm);
    Ok(())
}
