//! The pictures of a strip: the method table, the whitespace, and the bloom mask. They decide nothing.

use std::rc::Rc;

use super::Ends;
use crate::heap::{Addr, Machine};
use crate::narration::glyph;
use crate::objects::{Bytes, Str};
use crate::trace::choices::{Blanks, Remark, Title, Topic};
use crate::trace::{Exhibit, Item, Mask, Row, State, Tone};

/// The most characters of an argument that a row has room for.
const MOST: usize = 12;
/// The last whitespace character.
const IDEOGRAPHIC_SPACE: u32 = 0x3000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Verdict {
    Absent,
    /// The bit is set, and the search has not run.
    Open,
    /// At this index of the argument.
    Present(usize),
    FalsePositive,
}

fn show(vm: &mut Machine, title: Title, current: usize, rows: impl FnOnce(&Machine) -> Vec<Row>) {
    if vm.recorder.is_showing() {
        vm.recorder.exhibit = Some(Rc::new(Exhibit { title, rows: rows(vm), current: Some(current) }));
    }
}

pub(super) fn show_methods(vm: &mut Machine, chosen: Ends, is_bytes: bool) {
    show(vm, Title::Methods, 0, |vm| {
        let entry = |ends: Ends| {
            Item::noted(Tone::chosen_if(ends == chosen), ends.method(), vm.profile.name_of(ends.functions(is_bytes)[0]))
        };
        let items = [Item::sign("…")].into_iter().chain(Ends::ALL.map(entry)).chain([Item::sign("…")]);
        vec![Row::new(
            Topic::Methods,
            if !is_bytes {
                "unicode_methods"
            } else if vm.profile.str_is_bytes {
                "string_methods"
            } else {
                "bytes_methods"
            },
            State::Found,
            items.collect(),
        )]
    });
}

pub(super) fn show_blanks(vm: &mut Machine, table: Blanks, is_space: fn(u32) -> bool, ch: u32) {
    show(vm, Title::Blanks, 0, |_| {
        let (code, last) = match table {
            Blanks::Ascii => ("_Py_ascii_whitespace", 0x7F),
            Blanks::Unicode | Blanks::Older => ("Py_UNICODE_ISSPACE", IDEOGRAPHIC_SPACE),
            Blanks::Bytes => ("Py_ISSPACE", 0x7F),
        };
        let mut items: Vec<Item> = Vec::new();
        // One that is not on the list stands apart, after it.
        let listed = (0..=last).filter(|candidate| is_space(*candidate));
        for candidate in listed.chain(Some(ch).filter(|ch| !is_space(*ch))) {
            items.extend((!is_space(candidate)).then(|| Item::sign("≠")));
            let tone = if is_space(candidate) { Tone::chosen_if(candidate == ch) } else { Tone::Missing };
            let (number, name) = (format!("{candidate:02X}"), glyph(candidate).text);
            items.push(if name == number { Item::new(tone, &number) } else { Item::noted(tone, &name, &number) });
        }
        vec![Row::new(Topic::Whitespace, code, State::of(is_space(ch)), items)]
    });
}

/// The argument's characters around `center`, each made by `item`.
fn characters(vm: &Machine, chars: Addr, center: usize, item: &dyn Fn(usize, u32) -> Item) -> Vec<Item> {
    let input = vm.as_input(chars);
    let start = if center < MOST { 0 } else { center + 1 - MOST };
    let shown = (start..input.len.min(start + MOST)).map(|index| item(index, vm.unit_at(&input, index)));
    let more = |is_there: bool| is_there.then(|| Item::sign("…"));
    more(start > 0).into_iter().chain(shown).chain(more(start + MOST < input.len)).collect()
}

fn search_row(vm: &Machine, chars: Addr, code: &'static str, ch: u32, found: Option<usize>) -> Row {
    let item = |index, candidate| Item::new(Tone::chosen_if(found == Some(index)), &glyph(candidate).text);
    let mut items = characters(vm, chars, found.unwrap_or(0), &item);
    items.extend(found.is_none().then(|| Item::new(Tone::Missing, &format!("{} ?", glyph(ch).text))));
    Row::new(Topic::Search, code, State::of(found.is_some()), items)
}

pub(super) fn show_byte_search(vm: &mut Machine, set: Bytes, byte: u32, found: Option<usize>) {
    show(vm, Title::ByteSearch, 0, |vm| vec![search_row(vm, set.0, "memchr", byte, found)]);
}

/// From a character to its bit.
fn arithmetic(ch: u32) -> Vec<Item> {
    let steps = [
        Item::new(Tone::Plain, &glyph(ch).text),
        Item::noted(Tone::Plain, &format!("0x{ch:X}"), &ch.to_string()),
        Item::noted(Tone::Changed, "% 64", &Mask::bit(ch).to_string()),
    ];
    steps.into_iter().flat_map(|item| [Item::sign("→"), item]).skip(1).collect()
}

fn mask_row(mask: &Mask, probe: Option<u32>, state: State) -> Row {
    Row { mask: Some(Box::new(Mask { probe, ..mask.clone() })), ..Row::new(Topic::Mask, "", state, Vec::new()) }
}

/// While the mask is being made. `ch` has just lit its bit.
pub(super) fn show_mask(vm: &mut Machine, chars: Str, mask: &Mask, ch: Option<u32>) {
    show(vm, Title::Bloom, 1, |vm| {
        let each = |_, ch| Item::noted(Tone::Changed, &glyph(ch).text, &Mask::bit(ch).to_string());
        let items = ch.map_or_else(|| characters(vm, chars.0, 0, &each), arithmetic);
        vec![Row::new(Topic::Bit, "ord(c) % 64", State::Done, items), mask_row(mask, ch, State::Done)]
    });
}

pub(super) fn show_probe(vm: &mut Machine, chars: Str, mask: &Mask, ch: u32, verdict: Verdict) {
    show(vm, Title::Bloom, if verdict == Verdict::Open { 1 } else { 3 }, |vm| {
        let (code, unreached) =
            ("PyUnicode_FindChar", if verdict == Verdict::Open { State::Waiting } else { State::Skipped });
        let search = match verdict {
            Verdict::Present(index) => search_row(vm, chars.0, code, ch, Some(index)),
            Verdict::FalsePositive => search_row(vm, chars.0, code, ch, None),
            _ => Row::new(Topic::Search, code, unreached, Vec::new()),
        };
        let outcomes = [
            (Remark::Absent, verdict == Verdict::Absent),
            (Remark::Present, matches!(verdict, Verdict::Present(_))),
            (Remark::FalsePositive, verdict == Verdict::FalsePositive),
        ];
        let outcomes = outcomes.map(|(word, applies)| Item::worded(Tone::chosen_if(applies), word));
        vec![
            Row::new(Topic::Bit, "ord(c) % 64", State::Done, arithmetic(ch)),
            mask_row(mask, Some(ch), State::of(verdict != Verdict::Absent)),
            search,
            Row::new(
                Topic::Verdict,
                "",
                if verdict == Verdict::Open { State::Waiting } else { State::Done },
                outcomes.to_vec(),
            ),
        ]
    });
}
