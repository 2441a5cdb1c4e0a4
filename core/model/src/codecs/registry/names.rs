//! Codec names: how each layer tidies one, which ones a release knows, and which are near a wrong one.

use super::CodecInfo;
use super::board::{self, Station};
use crate::codecs::Codec;
use crate::heap::{Machine, Outcome};
use crate::limits::ROUNDS_SHOWN;
use crate::target::{PYTHON3, Profile, Table, WINDOWS};
use crate::trace::choices::{LetterChange, NameChange, TidyRule};
use crate::trace::{Event, Function, Rank};

/// As many as fit in one row of the picture.
const MOST_SUGGESTIONS: usize = 3;
/// A name that is more slips away than this is another name, and not a mistyping.
const MOST_SLIPS: usize = 2;

/// Each character of a name, and what it becomes.
pub(super) type Letters = Vec<(char, Option<char>)>;

/// Letters, digits and dots stay; each run of anything else between them becomes one underscore.
pub(super) fn collapse(name: &str, lowers: bool) -> Letters {
    let is_kept = |ch: char| ch.is_ascii_alphanumeric() || ch == '.';
    let (last_kept, mut follows_kept) = (name.rfind(is_kept).unwrap_or(0), false);
    let letter = |(at, ch): (usize, char)| {
        let starts_run = std::mem::replace(&mut follows_kept, is_kept(ch)) && at < last_kept;
        (
            ch,
            if is_kept(ch) {
                Some(if lowers { ch.to_ascii_lowercase() } else { ch })
            } else {
                starts_run.then_some('_')
            },
        )
    };
    name.char_indices().map(letter).collect()
}

pub(super) fn joined(letters: &Letters) -> String {
    letters.iter().filter_map(|(_, after)| *after).collect()
}

fn key_letters(profile: &Profile, name: &str) -> Letters {
    match profile.collapses_keys {
        true => collapse(name, true),
        false => name.chars().map(|ch| (ch, Some(if ch == ' ' { '-' } else { ch.to_ascii_lowercase() }))).collect(),
    }
}

/// The name as the caches and the search functions get it.
pub(crate) fn key(profile: &Profile, name: &str) -> String {
    joined(&key_letters(profile, name))
}

pub(super) fn show_key(vm: &mut Machine, name: &str) {
    let (frames, rule): (&[_], _) = if vm.profile.collapses_keys {
        (&[Function::NormalizeEncoding], TidyRule::Collapse)
    } else {
        (&[], TidyRule::Lower)
    };
    vm.calls(frames, |vm| show(vm, Station::Key, &key_letters(vm.profile, name), rule));
}

/// Tidies a name letter by letter.
pub(super) fn show(vm: &mut Machine, station: Station, letters: &Letters, rule: TidyRule) {
    for (index, &(before, after)) in
        letters.iter().enumerate().take(if vm.recorder.is_showing() { ROUNDS_SHOWN } else { 0 })
    {
        board::show_letters(vm, station, letters, index + 1);
        let verdict = after.map_or(LetterChange::Dropped, |after| {
            if after == before { LetterChange::Kept } else { LetterChange::Changed }
        });
        vm.step(Event::Letter { before: before.to_string(), after: after.into_iter().collect(), index, verdict });
    }
    board::show_letters(vm, station, letters, letters.len());
    let (before, after) = (letters.iter().map(|(before, _)| *before).collect::<String>(), joined(letters));
    let event = Event::Tidied {
        rule,
        verdict: if before == after { NameChange::Same } else { NameChange::Changed },
        before: before.clone(),
        after: after.clone(),
    };
    vm.step_ranked(if before == after { Rank::Aside } else { Rank::Main }, event);
}

/// `encodings.aliases.aliases`, in order of the aliases.
pub(super) fn aliases(profile: &Profile) -> Outcome<Vec<(&'static str, &'static str)>> {
    Ok(Table::Names.rows_for(profile)?.filter_map(|row| row.split_once('=')).collect())
}

/// What each module of the package that holds a codec would register.
fn modules(profile: &Profile) -> Outcome<impl Iterator<Item = CodecInfo> + use<>> {
    // Elsewhere these two cannot be imported.
    let own = [(WINDOWS, "mbcs mbcs text"), (PYTHON3.on_windows(), "oem oem text")];
    let own = own.map(|(releases, row)| releases.contains(profile).then_some(row));
    Ok(Table::Names.rows_for(profile)?.chain(own.into_iter().flatten()).filter_map(|row| {
        let mut words = row.split(' ');
        let (module, name, kind) = (words.next()?, words.next()?, words.next()?);
        let codec = Codec::of_module(module, kind == "page");
        Some(CodecInfo { module, name, is_text: kind != "binary", codec, given: None })
    }))
}

pub(super) fn module(profile: &Profile, name: &str) -> Outcome<Option<CodecInfo>> {
    Ok(modules(profile)?.find(|info| info.module == name))
}

/// The codecs with a name or alias that is a slip or two away from `name`, or that `name` begins with.
pub(crate) fn near(profile: &Profile, name: &str) -> Outcome<Vec<&'static str>> {
    let bare = |name: &str| {
        name.chars().filter(char::is_ascii_alphanumeric).take(ROUNDS_SHOWN).collect::<String>().to_ascii_lowercase()
    };
    let (wanted, infos) = (bare(name), modules(profile)?.collect::<Vec<_>>());
    let spellings = infos.iter().map(|info| (info.module, info.module)).chain(aliases(profile)?);
    let distance = |spelling: String| match strsim::osa_distance(&wanted, &spelling) {
        0 => 0,
        // A very short spelling would begin or end many names by chance.
        _ if spelling.len() > 3 && wanted.starts_with(&spelling) => 1,
        _ if spelling.len() > 2 && wanted.ends_with(&spelling) => 1,
        distance => distance,
    };
    let scored: Vec<_> = spellings.map(|(spelling, module)| (distance(bare(spelling)), module)).collect();
    let best = scored
        .iter()
        .map(|(distance, _)| *distance)
        .min()
        .filter(|best| *best <= MOST_SLIPS && *best * 2 < wanted.len());
    let is_near =
        |info: &&CodecInfo| scored.iter().any(|(distance, module)| Some(*distance) == best && *module == info.module);
    Ok(infos.iter().filter(is_near).map(|info| info.name).take(MOST_SUGGESTIONS).collect())
}
