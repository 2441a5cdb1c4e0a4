//! `translate` and `maketrans`.

use std::collections::BTreeMap;

use super::bytearray;
use super::kind::{Kind, as_it_is, bytes_like, reserve, traced, traced_bytes, units};
use super::operands::{not_a_string, with_one_type, wrong_type};
use super::trimming::byte_set;
use crate::heap::{ExceptionClass, Machine, Outcome, error};
use crate::library::parameters::whole_number;
use crate::library::{containers, operators};
use crate::limits;
use crate::objects::python2::unicode;
use crate::objects::{Bytes, remaking};
use crate::trace::Function;
use crate::trace::choices::ImplicitCause;
use crate::value::{Arguments, Owned, Value};

pub(super) fn translate_text(vm: &mut Machine, whole: &Value, arguments: &Arguments) -> Outcome<Owned> {
    let [table] = arguments.unnamed()? else { return Err(arguments.refused()) };
    let (len, mut translated, mut ends) = (units(vm, whole).len(), Vec::new(), Vec::new());
    // While ASCII text stays ASCII, Python 3 asks the table only once for each character.
    let is_ascii = matches!(whole, Value::Str(text) if text.is_ascii(vm));
    let mut known: Option<BTreeMap<u32, Vec<u32>>> = is_ascii.then(BTreeMap::new);
    for index in 0..len {
        let ch = units(vm, whole).at(index);
        let mut becomes = match known.as_ref().and_then(|known| known.get(&ch)) {
            Some(becomes) => becomes.clone(),
            None => look_up(vm, table, ch, &mut known)?,
        };
        reserve(vm, becomes.len())?;
        vm.afford(translated.len())?;
        translated.append(&mut becomes);
        ends.push(translated.len());
    }
    match traced(vm, whole) {
        Some(_) if len == 0 => as_it_is(vm, "translate()", whole),
        Some(text) => remaking::translate(vm, text, &translated, &ends).map(Owned::str),
        None => vm.untraced("translate()", |vm| cut_down(vm, Kind::Text, &translated, len)),
    }
}

/// Python 2 cuts its result down in place from the length of the input, so even an empty one is an object of its own.
fn cut_down(vm: &mut Machine, kind: Kind, translated: &[u32], len: usize) -> Outcome<Owned> {
    match kind {
        _ if len == 0 || !translated.is_empty() || !vm.profile.str_is_bytes => kind.fresh(vm, translated),
        Kind::Text => unicode::new(vm, len).and_then(|text| unicode::resize(vm, text, 0)).map(Owned::str),
        _ => Bytes::blank(vm, len)?.resize(vm, 0).map(Owned::bytes),
    }
}

/// What `ch` becomes. The first answer that is not one ASCII character, or `None`, ends the short-cut, and is asked again.
fn look_up(vm: &mut Machine, table: &Value, ch: u32, known: &mut Option<BTreeMap<u32, Vec<u32>>>) -> Outcome<Vec<u32>> {
    vm.spend(limits::LOOK_UP_COST)?;
    let (becomes, is_deleted) = match entry_for(vm, table, &Value::Int(ch.into()))? {
        Some(entry) => {
            vm.using(entry, |vm, entry| meaning(vm, entry).map(|becomes| (becomes, matches!(entry, Value::None))))?
        }
        None => (vec![ch], false),
    };
    match known {
        Some(known) if is_deleted || matches!(becomes[..], [..0x80]) => drop(known.insert(ch, becomes.clone())),
        Some(_) => {
            *known = None;
            return look_up(vm, table, ch, known);
        }
        None => {}
    }
    Ok(becomes)
}

fn entry_for(vm: &mut Machine, table: &Value, code: &Value) -> Outcome<Option<Owned>> {
    if table.is_a(&containers::DICT) {
        return containers::dict_get(vm, table, code);
    }
    // Only the program's own `__getitem__` has steps worth showing.
    let ask = |vm: &mut Machine| operators::item(vm, table, code);
    let found = if table.object().is_some() { vm.unseen(ask) } else { ask(vm) };
    vm.catching(ExceptionClass::LookupError, found)
}

fn meaning(vm: &mut Machine, entry: &Value) -> Outcome<Vec<u32>> {
    let number = match entry {
        Value::None | Value::Str(_) => return Ok(units(vm, entry).iter().collect()),
        _ if matches!(vm.class_of(entry), "int" | "bool") => whole_number(vm, entry)?,
        _ => None,
    };
    match number.map(u32::try_from) {
        Some(Ok(ch)) if ch <= vm.profile.max_unicode() => Ok(vec![ch]),
        Some(_) if vm.profile.str_is_bytes => Err(wrong_type(vm, entry, "character mapping must be in range(0x%lx)")),
        Some(_) => Err(error(ExceptionClass::ValueError, "character mapping must be in range(0x110000)")),
        None => {
            let message = format!("character mapping must return integer, None or {}", vm.profile.class_name("str"));
            Err(wrong_type(vm, entry, &message))
        }
    }
}

fn content(vm: &mut Machine, kind: Kind, value: &Value) -> Outcome<Vec<u8>> {
    vm.spend(units(vm, value).len())?;
    bytes_like(vm, value).map(<[u8]>::to_vec).ok_or_else(|| not_a_string(vm, kind, value))
}

pub(super) fn translate_bytes(vm: &mut Machine, whole: &Value, arguments: &Arguments) -> Outcome<Owned> {
    let [Some(table), unwanted] = arguments.bind_if_named(vm, ["", "delete"])? else { return Err(arguments.refused()) };
    let (kind, len) = (Kind::own(whole), units(vm, whole).len());
    let is_old_str = kind == Kind::Bytes && vm.profile.coerces_text;
    let for_unicode = "deletions are implemented differently for unicode";
    let table = match table {
        Value::None => (0..=u8::MAX).collect(),
        Value::Str(_) if is_old_str && unwanted.is_some() => return Err(wrong_type(vm, table, for_unicode)),
        Value::Str(_) if is_old_str => {
            let body = &mut |vm: &mut Machine, pair: &[Value]| translate_text(vm, &pair[0], arguments);
            return with_one_type(vm, &[*whole, *table], ImplicitCause::Method, body);
        }
        _ => content(vm, kind, table)?,
    };
    if table.len() != 256 {
        return Err(error(ExceptionClass::ValueError, "translation table must be 256 characters long"));
    }
    let goes = match unwanted {
        Some(text @ Value::Str(_)) if is_old_str => return Err(wrong_type(vm, text, for_unicode)),
        Some(bytes) if bytes_like(vm, bytes).is_none() => return Err(not_a_string(vm, kind, bytes)),
        Some(bytes) => byte_set(vm, bytes)?,
        None => [false; 256],
    };
    reserve(vm, len)?;
    let kept = units(vm, whole).iter().filter(|byte| !goes[*byte as usize]);
    let translated: Vec<u32> = kept.map(|byte| table[byte as usize].into()).collect();
    let is_same = units(vm, whole).iter().eq(translated.iter().copied());
    if let Some(bytes) = traced_bytes(vm, whole) {
        let made = remaking::of_bytes(vm, Function::BytesTranslate, bytes, &vm.memory.pack(&translated, 1), len)?;
        if !is_same {
            return Ok(Owned::bytes(made));
        }
        vm.decref(made.0);
        return as_it_is(vm, "translate()", whole);
    }
    vm.untraced("translate()", |vm| match kind {
        Kind::Array => bytearray::trimmed(vm, &translated, len),
        _ if is_same => Ok(vm.share(whole)),
        _ => cut_down(vm, kind, &translated, len),
    })
}

pub(super) fn make_byte_table(vm: &mut Machine, arguments: &Arguments) -> Outcome<Owned> {
    let [from, to] = arguments.unnamed()? else { return Err(arguments.refused()) };
    let (from, to) = (content(vm, Kind::Bytes, from)?, content(vm, Kind::Bytes, to)?);
    if from.len() != to.len() {
        return Err(error(ExceptionClass::ValueError, "maketrans arguments must have same length"));
    }
    let mut table: Vec<u32> = (0..256).collect();
    from.into_iter().zip(to).for_each(|(old, new)| table[usize::from(old)] = new.into());
    vm.untraced("maketrans()", |vm| Kind::Bytes.fresh(vm, &table))
}

pub(super) fn make_text_table(vm: &mut Machine, arguments: &Arguments) -> Outcome<Owned> {
    let [Some(from), to, unwanted] = arguments.by_position()? else { return Err(arguments.refused()) };
    for (parameter, value) in [(1, to), (2, unwanted)] {
        if let Some(value) = value.filter(|value| !matches!(value, Value::Str(_))) {
            return Err(arguments.mistyped(vm, parameter, value));
        }
    }
    let table = containers::new_dict(vm, 0)?;
    let table = vm.filling(table, |vm, table| match to {
        Some(to) => store_pairs(vm, table, from, to, unwanted.unwrap_or(&Value::None)),
        None => {
            let entries = containers::dict_entries(vm, from)?.ok_or_else(|| arguments.mistyped(vm, 0, from))?;
            vm.using_all(entries, |vm, entries| {
                entries.chunks(2).try_for_each(|entry| store_entry(vm, table, &entry[0], &entry[1]))
            })
        }
    })?;
    vm.computed("maketrans()", table)
}

fn store_pairs(vm: &mut Machine, table: &Value, from: &Value, to: &Value, unwanted: &Value) -> Outcome<()> {
    if !matches!(from, Value::Str(_)) {
        return Err(wrong_type(vm, from, "first maketrans argument must be a string if there is a second argument"));
    } else if from.len(vm) != to.len(vm) {
        return Err(error(ExceptionClass::ValueError, "the first two maketrans arguments must have equal length"));
    }
    let code = |vm: &Machine, text, index| Value::Int(units(vm, text).at(index).into());
    for index in 0..units(vm, from).len() {
        containers::dict_store(vm, table, &code(vm, from, index), &code(vm, to, index))?;
    }
    (0..units(vm, unwanted).len())
        .try_for_each(|index| containers::dict_store(vm, table, &code(vm, unwanted, index), &Value::None))
}

fn store_entry(vm: &mut Machine, table: &Value, key: &Value, value: &Value) -> Outcome<()> {
    let gap = vm.profile.strings.gap_in_table_complaints;
    match key {
        Value::Str(text) if text.len(vm) == 1 => {
            containers::dict_store(vm, table, &Value::Int(text.char_at(vm, 0).into()), value)
        }
        Value::Str(_) => {
            Err(error(ExceptionClass::ValueError, &format!("string keys in translate{gap}table must be of length 1")))
        }
        _ if matches!(vm.class_of(key), "int" | "bool") => containers::dict_store(vm, table, key, value),
        _ => Err(wrong_type(vm, key, &format!("keys in translate table must{gap}be strings or integers"))),
    }
}
