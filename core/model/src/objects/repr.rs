//! `repr` of `str` and `bytes`: measure, allocate once, then write quotes and escapes.
//!
//! Models `unicode_repr` in `Objects/unicodeobject.c` and `PyBytes_Repr` in `Objects/bytesobject.c`.
//! Each of their two passes is one step.

use super::{Bytes, Str};
use crate::heap::{Machine, Outcome};
use crate::limits;
use crate::target::unicode;
use crate::trace::{Event, Finding, Function, Input};

/// The characters between a repr's quotes, and how many of the original ones had to be escaped.
pub(crate) struct Quoted {
    prefix: &'static str,
    quote: u32,
    body: Vec<u32>,
    escaped: usize,
}

pub fn quote_for(units: &mut dyn Iterator<Item = u32>) -> char {
    let seen = units.fold([false; 2], |[single, double], unit| [single || unit == 0x27, double || unit == 0x22]);
    if seen == [true, false] { '"' } else { '\'' }
}

/// `None` for a character that stands for itself.
pub fn escape(ch: u32, quote: char, is_printable: &dyn Fn(u32) -> bool) -> Option<String> {
    Some(match char::from_u32(ch) {
        Some(special) if special == quote || special == '\\' => format!("\\{special}"),
        Some(control @ ('\t' | '\n' | '\r')) => (control as u8).escape_ascii().to_string(),
        _ if (0x20..0x7F).contains(&ch) || (ch > 0x7F && is_printable(ch)) => return None,
        _ => unicode::escape(ch),
    })
}

impl Quoted {
    pub fn of_str(vm: &mut Machine, text: Str) -> Outcome<Self> {
        let profile = vm.profile;
        let joined = profile.is_narrow.then(|| vm.memory.pack(&unicode::join_pairs(text.chars(vm)), 4));
        let (raw, kind) = joined.as_deref().map_or((text.raw(vm), text.kind(vm)), |joined| (joined, 4));
        let quoted = Self::new(vm, profile.text_prefix(), raw, kind, &|ch| {
            profile.repr_keeps_printable && unicode::is_printable(profile, ch)
        });
        quoted.afforded(vm)
    }

    pub fn of_bytes(vm: &mut Machine, bytes: Bytes) -> Outcome<Self> {
        Self::new(vm, vm.profile.bytes_prefix(), bytes.read(vm), 1, &|_| false).afforded(vm)
    }

    fn new(vm: &Machine, prefix: &'static str, raw: &[u8], kind: usize, is_printable: &dyn Fn(u32) -> bool) -> Self {
        let (quote, mut body, mut escaped) = (quote_for(&mut vm.memory.unpack(raw, kind)), Vec::new(), 0);
        for ch in vm.memory.unpack(raw, kind) {
            let Some(escape) = escape(ch, quote, is_printable) else {
                body.push(ch);
                continue;
            };
            escaped += 1;
            body.extend(escape.bytes().map(u32::from));
            if body.len() > limits::BLOCK_BYTES {
                break;
            }
        }
        Self { prefix, quote: quote.into(), body, escaped }
    }

    fn afforded(self, vm: &mut Machine) -> Outcome<Self> {
        vm.afford(self.body.len()).map(|()| self)
    }

    pub fn chars(&self) -> impl Iterator<Item = u32> {
        self.prefix.bytes().map(u32::from).chain([self.quote]).chain(self.body.iter().copied()).chain([self.quote])
    }

    fn allocate(&self, vm: &mut Machine, input: Input) -> Outcome<Str> {
        let (from, units, len) = (input.start, input.len, input.len * input.reading.unit());
        vm.reading(input, |vm| {
            let (start, escaped) = (self.prefix.len() + 1, self.escaped);
            let length = start + self.body.len() + 1;
            vm.consume(0..units, Finding::Plain);
            vm.step(Event::Measure { length, escaped });
            let text = Str::new(vm, length, self.body.iter().copied().max().unwrap_or(0))?;
            text.write(vm, 0, &self.chars().take(start).collect::<Vec<_>>());
            text.write_from(vm, start, &self.body, from, len);
            text.write(vm, length - 1, &[self.quote]);
            vm.step(Event::Repr { block: vm.id(text.0), size: vm.size_of(text.0), escaped });
            Ok(text)
        })
    }
}

pub fn of_str(vm: &mut Machine, text: Str) -> Outcome<Str> {
    vm.call(Function::StrRepr, |vm| Quoted::of_str(vm, text)?.allocate(vm, text.as_input(vm)))
}

pub fn of_bytes(vm: &mut Machine, bytes: Bytes) -> Outcome<Str> {
    let input = bytes.as_input(vm);
    vm.call(Function::BytesRepr, |vm| Quoted::of_bytes(vm, bytes)?.allocate(vm, input))
}
