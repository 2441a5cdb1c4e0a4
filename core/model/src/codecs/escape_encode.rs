//! The `unicode_escape` and `raw_unicode_escape` encoders, which cannot fail.
//!
//! Models `PyUnicode_AsUnicodeEscapeString` and `PyUnicode_AsRawUnicodeEscapeString` in `Objects/unicodeobject.c`.

use super::escapes::Flavour;
use super::latin1::copy_slots;
use super::mapping::{Encoder, Reach};
use super::working::{Working, code_point};
use crate::heap::{Machine, Outcome};
use crate::objects::sink::Sink;
use crate::objects::{Bytes, Str, singletons};
use crate::target::unicode;
use crate::trace::Function;
use crate::trace::choices::{OutputGuess, Rule};

fn spell(flavour: Flavour, ch: u32, working: &mut Working) -> Vec<u8> {
    let escape = match u8::try_from(ch) {
        Ok(byte) if flavour == Flavour::Raw || (matches!(byte, b' '..=b'~') && byte != b'\\') => return vec![byte],
        Ok(byte @ (b'\\' | b'\t' | b'\n' | b'\r')) => byte.escape_ascii().to_string(),
        _ => unicode::escape(ch),
    };
    working.rule(Rule::Escape, || vec![code_point(ch), escape.clone()]);
    escape.into_bytes()
}

pub(super) fn encode(vm: &mut Machine, flavour: Flavour, text: Str) -> Outcome<Bytes> {
    vm.call(if flavour == Flavour::Raw { Function::AsRawEscapes } else { Function::AsEscapes }, |vm| {
        let (length, kind) = (text.len(vm), text.kind(vm));
        let count = match vm.profile.escapes_through_repr {
            // The repr's function does the work, and has room for its quotes.
            true => length * (2 + 2 * kind) + if flavour == Flavour::Raw { 0 } else { 3 },
            false => length * (2 + 2 * kind),
        };
        if count == 0 {
            return Ok(singletons::empty_bytes(vm));
        } else if flavour == Flavour::Raw && kind == 1 {
            return copy_slots(vm, text);
        }
        Sink::with(vm, vm.profile.public_bytes_writer, count, OutputGuess::Longest, &mut |vm, sink| {
            let mut spell = |ch: u32, working: &mut Working| Ok(Some(spell(flavour, ch, working)));
            Encoder { reach: Reach::Character, ..Encoder::new(text, &mut spell, |_, needed| needed) }
                .run(vm, sink, 0)?;
            sink.finish(vm)
        })
    })
}
