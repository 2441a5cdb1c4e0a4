//! The picture of a lookup: one row for each place where a name may be tried. It decides nothing.

use std::rc::Rc;

use super::CodecInfo;
use super::names::Letters;
use crate::heap::Machine;
use crate::narration::{glyph, legible};
use crate::trace::choices::{Title, Topic};
use crate::trace::{Exhibit, Item, Row, State, Tone};

/// The most entries of a cache, and letters of a name, that a row shows.
const MOST_ENTRIES: usize = 4;
const MOST_LETTERS: usize = 20;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Station {
    Name,
    Shortcuts,
    Key,
    Cache,
    SearchPath,
    SearchCache,
    SearchName,
    Aliases,
    Import,
    Info,
}

const ROWS: [(Topic, &str); 10] = [
    (Topic::Name, ""),
    (Topic::Shortcuts, ""),
    (Topic::Key, "normalizestring"),
    (Topic::Cache, "codec_search_cache"),
    (Topic::SearchPath, "codec_search_path"),
    (Topic::SearchCache, "encodings._cache"),
    (Topic::SearchName, "normalize_encoding"),
    (Topic::Aliases, "encodings.aliases"),
    (Topic::Import, ""),
    (Topic::Info, "CodecInfo"),
];

fn short(text: &str) -> String {
    legible(text.chars().map(u32::from), MOST_LETTERS)
}

fn edit(vm: &mut Machine, change: impl FnOnce(&mut Exhibit)) {
    vm.recorder.exhibit.iter_mut().next().map(Rc::make_mut).map(change);
}

fn set(vm: &mut Machine, station: Station, state: State, items: Vec<Item>) {
    edit(vm, |board| {
        let row = &mut board.rows[station as usize];
        (row.state, row.items, board.current) = (state, items, Some(station as usize));
    });
}

pub(super) fn blank(vm: &mut Machine, title: Title) {
    let rows = ROWS.iter().map(|(topic, code)| Row::new(*topic, code, State::Waiting, Vec::new()));
    vm.recorder.exhibit =
        vm.recorder.is_showing().then(|| Rc::new(Exhibit { title, rows: rows.collect(), current: None }));
}

pub(super) fn open(vm: &mut Machine, name: &str, has_shortcuts: bool) {
    blank(vm, Title::Lookup);
    if !has_shortcuts {
        set(vm, Station::Shortcuts, State::Skipped, Vec::new());
    }
    set(vm, Station::Name, State::Done, vec![Item::new(Tone::Plain, &format!("'{}'", short(name)))]);
}

/// Marks the rows after `station` that were never reached.
pub(super) fn skip_after(vm: &mut Machine, station: Station) {
    edit(vm, |board| {
        let unreached = board.rows[station as usize..].iter_mut().filter(|row| row.state == State::Waiting);
        unreached.for_each(|row| row.state = State::Skipped);
    });
}

pub(super) fn show_shortcuts(vm: &mut Machine, names: &[&str], found: Option<usize>) {
    let items = names.iter().enumerate().map(|(index, name)| Item::new(Tone::chosen_if(found == Some(index)), name));
    set(vm, Station::Shortcuts, State::of(found.is_some()), items.collect());
}

/// The first `done` letters show what they have become.
pub(super) fn show_letters(vm: &mut Machine, station: Station, letters: &Letters, done: usize) {
    let item = |(index, &(before, after)): (usize, &(char, Option<char>))| {
        let tone = if index >= done || after == Some(before) { Tone::Plain } else { Tone::Changed };
        let after = after.filter(|_| index < done).map(|after| glyph(after.into()).text);
        Item::noted(tone, &glyph(before.into()).text, &after.unwrap_or_default())
    };
    let items = letters
        .iter()
        .enumerate()
        .take(MOST_LETTERS)
        .map(item)
        .chain((letters.len() > MOST_LETTERS).then(|| Item::sign("…")));
    set(vm, station, State::Done, items.collect());
}

/// `Done` means that `key` has just been added.
pub(super) fn show_cache(vm: &mut Machine, station: Station, key: &str, state: State) {
    if vm.recorder.exhibit.is_none() {
        return;
    }
    let entries: Vec<(&str, &str)> = match station {
        Station::Cache => vm.registry().cache.iter().map(|(key, info)| (key.as_str(), info.name)).collect(),
        _ => vm
            .registry()
            .search_cache
            .iter()
            .map(|(key, info)| (key.as_str(), info.map_or("None", |info| info.name)))
            .collect(),
    };
    let end = entries
        .iter()
        .position(|(known, _)| *known == key)
        .map_or(entries.len(), |index| entries.len().min(MOST_ENTRIES.max(index + 1)));
    let start = end.saturating_sub(MOST_ENTRIES);
    let tone = |known: &str| {
        if known != key {
            Tone::Plain
        } else if state == State::Done {
            Tone::Changed
        } else {
            Tone::Chosen
        }
    };
    let shown = entries[start..end].iter().map(|(known, value)| {
        Item::noted(
            tone(known),
            &(if tone(known) == Tone::Changed { "+ " } else { "" }.to_owned() + &short(known)),
            value,
        )
    });
    let missing = (state == State::Missed).then(|| Item::noted(Tone::Missing, &short(key), "?"));
    let items = (start > 0).then(|| Item::sign("…")).into_iter().chain(shown).chain(missing).collect();
    set(vm, station, state, items);
}

pub(super) fn show_search_path(vm: &mut Machine, current: usize) {
    let path = super::own::search_path(vm).into_iter().enumerate().skip((current + 1).saturating_sub(MOST_ENTRIES));
    let item = |(index, name): (usize, String)| {
        let tone = if index < current { Tone::Missing } else { Tone::chosen_if(index == current) };
        Item::noted(tone, &format!("[{index}]"), &name)
    };
    set(vm, Station::SearchPath, State::Done, path.take(MOST_ENTRIES).map(item).collect());
}

/// The entries around the one found, or around where it would be.
pub(super) fn show_aliases(vm: &mut Machine, aliases: &[(&str, &str)], name: &str, found: Option<usize>) {
    let at = found.unwrap_or_else(|| aliases.partition_point(|(alias, _)| *alias < name));
    let entry = |index: usize| {
        aliases.get(index).map(|(alias, module)| Item::noted(Tone::chosen_if(found == Some(index)), alias, module))
    };
    let middle = found.map_or_else(|| Some(Item::noted(Tone::Missing, &short(name), "?")), entry);
    let items = [
        Some(Item::sign("…")),
        at.checked_sub(1).and_then(entry),
        middle,
        entry(at + usize::from(found.is_some())),
        Some(Item::sign("…")),
    ];
    set(vm, Station::Aliases, State::of(found.is_some()), items.into_iter().flatten().collect());
}

/// All but the last of `tried` have failed.
pub(super) fn show_imports(vm: &mut Machine, tried: &[&str], is_found: bool) {
    let tone = |index: usize| if is_found && index + 1 == tried.len() { Tone::Chosen } else { Tone::Missing };
    let items = tried
        .iter()
        .enumerate()
        .map(|(index, name)| Item::noted(tone(index), "encodings/", &format!("{}.py", short(name))));
    set(vm, Station::Import, State::of(is_found), items.collect());
}

pub(super) fn show_cjk(vm: &mut Machine, home: &str, name: &str, is_wrapped: bool) {
    show_imports(vm, &[name], true);
    edit(vm, |board| {
        let items = &mut board.rows[Station::Import as usize].items;
        items.extend([
            Item::sign("→"),
            Item::noted(Tone::Plain, home, "getcodec"),
            Item::sign("→"),
            Item::noted(Tone::Changed, "PyCapsule", name),
        ]);
        items.extend(
            is_wrapped
                .then(|| [Item::sign("→"), Item::noted(Tone::Changed, "_multibytecodec", "MultibyteCodec")])
                .into_iter()
                .flatten(),
        );
    });
}

/// The result, which was found at `station`.
pub(super) fn show_info(vm: &mut Machine, info: CodecInfo, station: Station) {
    let items = vec![
        Item::noted(Tone::Chosen, "name", info.name),
        Item::noted(Tone::Plain, "encode", "ƒ"),
        Item::noted(Tone::Plain, "decode", "ƒ"),
    ];
    set(vm, Station::Info, State::Found, items);
    skip_after(vm, station);
    edit(vm, |board| board.current = Some(station as usize));
}

pub(super) fn show_text_check(vm: &mut Machine, is_text: bool) {
    edit(vm, |board| {
        let (tone, value) = if is_text { (Tone::Chosen, "True") } else { (Tone::Missing, "False") };
        board.rows[Station::Info as usize].items.push(Item::noted(tone, "_is_text_encoding", value));
        board.current = Some(Station::Info as usize);
    });
}

pub(super) fn show_suggestions(vm: &mut Machine, near: &[&str]) {
    let items = near.iter().map(|name| Item::new(Tone::Changed, &format!("{name} ?")));
    set(vm, Station::Info, State::Missed, [Item::new(Tone::Missing, "None")].into_iter().chain(items).collect());
    skip_after(vm, Station::Name);
}

/// For the prologue: a part of the registry that exists, and is empty.
pub(super) fn show_empty(vm: &mut Machine, station: Station) {
    set(vm, station, State::Done, vec![Item::sign("∅")]);
}
