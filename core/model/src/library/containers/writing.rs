//! The `repr` of a container in Python 3, allocation by allocation.
//!
//! Take `['ab', 'ab']` in 3.13. A writer starts with three slots an item, six in all. Each item's own `repr` is made as
//! a string, copied in and freed. The comma does not fit, so the buffer grows, with a quarter to spare. Later the closing
//! bracket asks for no spare room, and the buffer ends at the 12 slots that are written.
//!
//! Models `list_repr`, `tuple_repr`, `dict_repr`, `set_repr`, `dictview_repr`, `range_repr` and `slice_repr`.

use super::table::Table;
use super::{dict, is_set, keyed, list, range, set, slice, unordered, views};
use crate::codecs::format;
use crate::heap::{Machine, Outcome};
use crate::library::{numbers, reprs};
use crate::limits::ROUNDS_SHOWN;
use crate::objects::string::MAX_ASCII;
use crate::objects::writer::{Widest, Writer};
use crate::objects::{Str, substring};
use crate::trace::Event;
use crate::trace::Function::*;
use crate::value::Value;

/// What CPython expects an item and a dict's entry to take, with their punctuation.
const ITEM_GUESS: usize = 3;
const ENTRY_GUESS: usize = 6;

/// Whether [`repr`] can make this value's.
pub(in crate::library) fn is_written(vm: &Machine, value: &Value) -> bool {
    let is_container = value.sequence().is_some() || views::shown(vm, value).0.get::<Table>(vm).is_some();
    vm.profile.formats_with_writer && (is_container || value.is_a(&range::RANGE) || value.is_a(&slice::SLICE))
}

pub(in crate::library) fn repr(vm: &mut Machine, value: &Value) -> Outcome<Str> {
    unordered::check(vm, value)?;
    vm.deeper(|vm| match *value {
        Value::List(_) => vm.calls(&[ListRepr, ListReprImpl], |vm| bracketed(vm, value, ["[", "]"])),
        Value::Tuple(_) => vm.call(TupleRepr, |vm| bracketed(vm, value, ["(", ")"])),
        _ if value.is_a(&dict::DICT) => vm.calls(&[DictRepr, DictReprLocked], |vm| bracketed(vm, value, ["{", "}"])),
        _ if is_set(value) => vm.calls(&[SetRepr, SetReprLocked], |vm| of_set(vm, value)),
        _ if let Some(parts) = slice::parts(vm, value) => {
            vm.call(SliceRepr, |vm| formatted(vm, "slice(%R, %R, %R)", value, &parts))
        }
        _ if let Some(&range::Range { start, stop, step }) = value.get(vm) => {
            let format = if step == 1 { "range(%R, %R)" } else { "range(%R, %R, %R)" };
            vm.call(RangeRepr, |vm| formatted(vm, format, value, &[start, stop, step].map(Value::Int)))
        }
        _ => vm.call(ViewRepr, |vm| of_view(vm, value)),
    })
}

/// A list, a tuple or a dict.
fn bracketed(vm: &mut Machine, whole: &Value, [open, close]: [&'static str; 2]) -> Outcome<Str> {
    let count = whole.len(vm).unwrap_or_else(|| keyed::len(vm, whole));
    let is_single = count == 1 && matches!(whole, Value::Tuple(_));
    if count == 0 || reprs::is_open(vm, whole) {
        return reprs::fixed(vm, &[open, if count == 0 { "" } else { "..." }, close].concat());
    }
    let guess = count * if whole.is_a(&dict::DICT) { ENTRY_GUESS } else { ITEM_GUESS } + usize::from(is_single);
    let is_public = vm.profile.containers.spells_with_public_writer;
    reprs::opening(vm, whole, |vm| {
        Writer::build(vm, None, |vm, writer| {
            vm.step(Event::ReprGuess { class: whole.class(), count, length: guess });
            match is_public {
                true => vm.call(WriterCreate, |vm| writer.prepare(vm, guess, Widest::UpTo(MAX_ASCII)))?,
                false => writer.set_min_length(vm, guess),
            }
            writer.set_overallocate(vm, true);
            punctuate(vm, writer, open)?;
            let rounds = write_items(vm, writer, whole)?;
            if rounds > ROUNDS_SHOWN {
                vm.step(Event::ReprRest { block: vm.id(writer.buffer(vm).0), count: rounds - ROUNDS_SHOWN });
            }
            // The older code knows that nothing more will follow.
            writer.set_overallocate(vm, is_public);
            punctuate(vm, writer, if is_single { ",)" } else { close })
        })
    })
}

/// Returns how many there were. An item's own `__repr__` may change a list.
fn write_items(vm: &mut Machine, writer: Writer, whole: &Value) -> Outcome<usize> {
    let mut rounds = 0;
    let mut round = |vm: &mut Machine, parts: &[Value]| {
        let write = |vm: &mut Machine| {
            let separators = [if rounds == 0 { "" } else { ", " }, ": "];
            parts.iter().zip(separators).try_for_each(|(part, separator)| {
                punctuate(vm, writer, separator).and_then(|()| write_item(vm, writer, part))
            })
        };
        let written = if rounds < ROUNDS_SHOWN { write(vm) } else { vm.unseen(write) };
        rounds += 1;
        written
    };
    match whole.sequence() {
        Some(sequence) => {
            let mut index = 0;
            while let Some(&item) = sequence.items(vm).get(index) {
                round(vm, &[item])?;
                index += 1;
            }
        }
        None => keyed::each(vm, whole, &mut |vm, entry| round(vm, &[entry.key.value, entry.value]))?,
    }
    Ok(rounds)
}

fn punctuate(vm: &mut Machine, writer: Writer, text: &'static str) -> Outcome<()> {
    if text.is_empty() {
        return Ok(());
    }
    let index = writer.pos(vm);
    match vm.profile.containers.spells_with_public_writer || text.len() == 1 {
        true => (0..text.len()).try_for_each(|at| {
            vm.calls(&[WriterWriteCharPublic, WriterWriteChar], |vm| format::write_ascii(vm, writer, &text[at..=at]))
        })?,
        false => format::write_ascii(vm, writer, text)?,
    }
    vm.step(Event::ReprPunctuation { text: text.trim_end(), index });
    Ok(())
}

fn write_item(vm: &mut Machine, writer: Writer, item: &Value) -> Outcome<()> {
    let index = writer.pos(vm);
    if vm.profile.containers.spells_with_public_writer && numbers::is_integer(item) && !matches!(item, Value::Bool(_)) {
        let digits: String = reprs::converted(vm, item, 'r')?.into_iter().filter_map(char::from_u32).collect();
        vm.call(WriterWriteRepr, |vm| format::write_ascii(vm, writer, &digits))?;
        vm.step(Event::ReprDigits { count: digits.len(), index });
        return Ok(());
    }
    let text = vm.call(WriterWriteRepr, |vm| {
        let text = reprs::of_item(vm, item)?;
        let (count, widest) = (text.len(vm), text.chars(vm).max().unwrap_or_default());
        vm.call(WriterWriteStr, |vm| writer.prepare(vm, count, Widest::Char(widest)))?;
        vm.unseen(|vm| writer.write_str(vm, text)).map(|()| text)
    })?;
    vm.step(Event::ReprItem { from: vm.id(text.0), count: text.len(vm), index });
    vm.discard(text.0);
    Ok(())
}

/// It is spelled as a list, whose brackets are then cut off.
fn of_set(vm: &mut Machine, set: &Value) -> Outcome<Str> {
    if keyed::len(vm, set) == 0 || reprs::is_open(vm, set) {
        return formatted(vm, if keyed::len(vm, set) == 0 { "%s()" } else { "%s(...)" }, set, &[]);
    }
    vm.step(Event::ReprAsList { class: set.class() });
    let items = list::extended(vm, set)?;
    let listed = reprs::opening(vm, set, |vm| vm.using(items, reprs::repr_of)).map(Str)?;
    let bare = vm.quietly(|vm| substring::of_str(vm, listed, 1..listed.len(vm) - 1))?;
    vm.discard(listed.0);
    let text = formatted(vm, if set.is_a(&set::SET) { "{%U}" } else { "%s({%U})" }, set, &[Value::Str(bare)]);
    vm.discard(bare.0);
    text
}

fn of_view(vm: &mut Machine, view: &Value) -> Outcome<Str> {
    if reprs::is_open(vm, view) {
        return reprs::fixed(vm, "...");
    }
    let items = list::extended(vm, view)?;
    reprs::opening(vm, view, |vm| vm.using(items, |vm, items| formatted(vm, "%s(%R)", view, &[*items])))
}

/// In `format`, `%s` is the name of the value's type, `%U` a part that is a string, and `%R` a part's `repr`.
fn formatted(vm: &mut Machine, format: &'static str, value: &Value, parts: &[Value]) -> Outcome<Str> {
    let mut parts = parts.iter();
    let text = format::build(vm, format, &mut |vm, writer, specifier| match (specifier, value.class()) {
        ("s", class) => format::write_c_string(vm, writer, class, vm.profile.formats_in_place),
        _ => match parts.next() {
            Some(Value::Str(text)) if specifier == "U" => writer.write_str(vm, *text),
            part => {
                let text = reprs::of_item(vm, part.unwrap_or(&Value::None))?;
                writer.write_str(vm, text).map(|()| vm.discard(text.0))
            }
        },
    })?;
    vm.step(Event::ReprFormatted { format, block: vm.id(text.0), size: vm.size_of(text.0) });
    Ok(text)
}
