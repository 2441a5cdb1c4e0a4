//! Two strings, one above the other: where they first differ, or where one is found in the other.

use std::ops::Range;
use std::rc::Rc;

use crate::heap::{Addr, Machine};
use crate::trace::choices::{Lineup, Title, Topic};
use crate::trace::lines::Marking;
use crate::trace::narration::legible;
use crate::trace::{Event, Exhibit, Item, Rank, Row, State, Tone};

/// How many characters a row has, and how many of them come before the place that matters.
const SHOWN: usize = 8;
const LEAD: usize = 4;

fn items(vm: &Machine, text: Addr, first: usize, marked: &Range<usize>, tone: Tone) -> Vec<Item> {
    let input = vm.as_input(text);
    let item = |index: usize| {
        let unit = vm.unit_at(&input, index);
        let (code, glyph) = match vm.is_bytes(text) {
            true => (format!("{unit:02X}"), if unit < 0x80 { legible([unit], 1) } else { format!("\\x{unit:02x}") }),
            false => (format!("U+{unit:04X}"), legible([unit], 1)),
        };
        Item::noted(if marked.contains(&index) { tone } else { Tone::Plain }, &code, &glyph)
    };
    let end = input.len.min(first + SHOWN);
    let gap = |is_cut: bool| is_cut.then(|| Item::sign("…"));
    gap(first > 0).into_iter().chain((first..end).map(item)).chain(gap(end < input.len)).collect()
}

/// Story can spare a test of one character, which is mostly one of many in a loop.
fn show(vm: &mut Machine, rows: [(Topic, Vec<Item>); 2], event: Event) {
    let rank = if rows.iter().all(|(_, items)| items.len() > 1) { event.rank() } else { Rank::Aside };
    let rows = rows.map(|(topic, items)| Row::new(topic, "", State::Done, items)).into();
    let before = vm.recorder.exhibit.replace(Rc::new(Exhibit { title: Title::LinedUp, rows, current: None }));
    vm.step_ranked(rank, event);
    vm.recorder.exhibit = before;
}

/// A step for `==`, `<` and their kin, on two strings of one type.
pub fn compared(vm: &mut Machine, left: Addr, right: Addr) {
    if !vm.recorder.is_showing() {
        return;
    }
    let index = vm.units(left).zip(vm.units(right)).take_while(|(one, other)| one == other).count();
    let verdict = match [left, right].map(|side| vm.as_input(side).len == index) {
        [true, true] => Lineup::Same,
        [false, false] => Lineup::Differ,
        _ => Lineup::Prefix,
    };
    let (mark, marking) = match verdict {
        Lineup::Same => (0..0, Marking::Same),
        Lineup::Differ => (index..index + 1, Marking::Differs),
        Lineup::Prefix => (index..index + 1, Marking::Outlasts),
    };
    vm.mark_in_lines(&[(left, mark.clone()), (right, mark)], marking);
    let first = if verdict == Lineup::Same { 0 } else { index.saturating_sub(LEAD) };
    let [upper, lower] = [left, right].map(|side| items(vm, side, first, &(index..index + 1), Tone::Changed));
    let event = Event::LinedUp { left: vm.id(left), right: vm.id(right), index, verdict };
    show(vm, [(Topic::Left, upper), (Topic::Right, lower)], event);
}

/// A step for `in` and `find`, which have found `part` at `start`, if at all.
pub fn searched(vm: &mut Machine, whole: Addr, part: Addr, start: Option<usize>) {
    if !vm.recorder.is_showing() {
        return;
    }
    let (len, index) = (start.map_or(0, |_| vm.as_input(part).len), start.unwrap_or(0));
    let marking = if start.is_some() { Marking::Found } else { Marking::NotFound };
    vm.mark_in_lines(&[(whole, index..index + len), (part, index..index)], marking);
    let upper = items(vm, whole, index.saturating_sub(LEAD / 2), &(index..index + len), Tone::Chosen);
    let lower = items(vm, part, 0, &(0..len), Tone::Chosen);
    let (block, part) = (vm.id(whole), vm.id(part));
    let event = if start.is_some() { Event::FoundAt { block, part, index } } else { Event::NotFound { block, part } };
    show(vm, [(Topic::Whole, upper), (Topic::Wanted, lower)], event);
}
