//! Python 2's quoted forms, in which everything outside printable ASCII is an escape.
//!
//! Models `PyString_Repr` in `Objects/stringobject.c` and `unicodeescape_string` in `Objects/unicodeobject.c`.
//! `string_print` spells in the same way.

use std::rc::Rc;

use crate::heap::{Addr, Machine, Outcome};
use crate::limits::{LOOK_UP_COST, ROUNDS_SHOWN};
use crate::narration::glyph;
use crate::objects::Bytes;
use crate::objects::repr::{escape, quote_for};
use crate::objects::sink::Sink;
use crate::target::unicode;
use crate::trace::choices::{Spelling, Title, Topic};
use crate::trace::{Event, Exhibit, Finding, Function, Item, Rank, Row, State, Tone};

/// Story follows this many escapes.
const TOLD: usize = 3;

/// Takes some of the spelling, which comes from so many bytes at an address.
pub type Put<'a> = dyn FnMut(&mut Machine, &[u8], Addr, usize) -> Outcome<()> + 'a;

pub fn of(vm: &mut Machine, object: Addr) -> Outcome<Bytes> {
    let is_unicode = !vm.is_bytes(object);
    // The longest escape for a slot: `\xba`, `\u6c49` or `\U0001f600`.
    let (length, each) = (vm.as_input(object).len, 2 + 2 * vm.as_input(object).reading.unit());
    let count = length.saturating_mul(each).saturating_add(2 + usize::from(is_unicode));
    let frames: &[_] =
        if is_unicode { &[Function::OldUnicodeRepr, Function::EscapeString] } else { &[Function::StringRepr] };
    vm.reading(vm.as_input(object), |vm| {
        vm.calls(frames, |vm| {
            let room = Bytes::blank(vm, count)?;
            vm.step(Event::ReprRoom { block: vm.id(room.0), count, each, length });
            let mut sink = Sink::Object(Some(room), 0);
            spell_out(vm, object, &mut |vm, bytes, from, len| {
                sink.append(vm, bytes, from, len);
                Ok(())
            })?;
            sink.finish(vm)
        })
    })
}

fn show(vm: &mut Machine, unit: &str, note: &str, text: &str) {
    let spelled =
        text.chars().map(|ch| Item::noted(Tone::Chosen, &format!("{:02X}", u32::from(ch)), &glyph(ch.into()).text));
    let items = [Item::noted(Tone::Plain, note, unit), Item::sign("→")].into_iter().chain(spelled).collect();
    let rows = vec![Row::new(Topic::Spelling, "", State::Done, items)];
    vm.recorder.exhibit = Some(Rc::new(Exhibit { title: Title::Spelling, rows, current: Some(0) }));
}

/// Spells the object that is being read, quotes and all, a unit at a time.
pub fn spell_out(vm: &mut Machine, object: Addr, put: &mut Put) -> Outcome<()> {
    let (input, is_bytes) = (vm.as_input(object), vm.is_bytes(object));
    let (width, quote) = (input.reading.unit(), quote_for(&mut vm.units(object)));
    let opening = format!("{}{quote}", if is_bytes { "" } else { "u" });
    let (mut count, mut escaped, mut folded) = (opening.len() + 1, 0, String::new());
    put(vm, opening.as_bytes(), input.start, 0)?;
    vm.step(Event::Quote { text: opening });
    vm.spend(input.len * LOOK_UP_COST)?;
    let pair_at = |vm: &Machine, index: usize| {
        let has_pairs = vm.profile.is_narrow && index + 1 < input.len;
        has_pairs.then(|| unicode::paired(vm.unit_at(&input, index), vm.unit_at(&input, index + 1))).flatten()
    };
    for index in 0..input.len {
        if index > 0 && pair_at(vm, index - 1).is_some() {
            continue;
        }
        let unit = pair_at(vm, index).unwrap_or(vm.unit_at(&input, index));
        let escape = escape(unit, quote, &|_| false);
        let (verdict, text) = escape
            .map_or_else(|| (Spelling::Plain, char::from(unit as u8).to_string()), |text| (Spelling::Escape, text));
        (count, escaped) = (count + text.len(), escaped + usize::from(verdict == Spelling::Escape));
        if index >= ROUNDS_SHOWN {
            folded += &text;
            continue;
        }
        put(vm, text.as_bytes(), input.start + index * width, width)?;
        let (unit, note) =
            if is_bytes { (format!("{unit:02X}"), String::new()) } else { (format!("U+{unit:04X}"), glyph(unit).text) };
        vm.consume(index..index + 1, Finding::Plain);
        show(vm, &unit, &note, &text);
        let rank = if verdict == Spelling::Escape && escaped <= TOLD { Rank::Main } else { Rank::Detail };
        vm.step_ranked(rank, Event::Spell { unit, text, index, verdict });
    }
    vm.recorder.exhibit = None;
    vm.consume(0..input.len, Finding::Plain);
    if let Some(rest @ 1..) = input.len.checked_sub(ROUNDS_SHOWN) {
        put(vm, folded.as_bytes(), input.start + ROUNDS_SHOWN * width, rest * width)?;
        vm.step(Event::SpellRest { count: rest });
    }
    put(vm, &[quote as u8], input.start, 0)?;
    vm.step(Event::Spelled { count, escaped });
    Ok(())
}
