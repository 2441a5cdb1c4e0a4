//! The few names that `str.encode` and `bytes.decode` know without asking the registry.

use super::board::{self, Station};
use super::names;
use crate::codecs::Codec;
use crate::codecs::wide::Wide;
use crate::codecs::windows::SystemPage;
use crate::heap::Machine;
use crate::trace::{Event, Rank};

const SHORTCUTS: [(&str, Codec, &[&str]); 5] = [
    ("UTF-8", Codec::Utf8, &["utf_8", "utf8"]),
    ("UTF-16", Codec::Wide(Wide { unit: 2, order: None }), &["utf_16", "utf16"]),
    ("UTF-32", Codec::Wide(Wide { unit: 4, order: None }), &["utf_32", "utf32"]),
    ("ASCII", Codec::Ascii, &["ascii", "us_ascii"]),
    ("Latin-1", Codec::Latin1, &["latin_1", "latin1", "iso_8859_1", "iso8859_1"]),
];

/// Python 2 does not tidy a name before it compares.
const EXACT: [(&str, Codec, &[&str]); 3] =
    [("UTF-8", Codec::Utf8, &["utf-8"]), ("Latin-1", Codec::Latin1, &["latin-1"]), ("ASCII", Codec::Ascii, &["ascii"])];

const SYSTEM: (&str, Codec, &[&str]) = ("mbcs", Codec::System(SystemPage::Ansi), &["mbcs"]);

/// The codec if the caller `may_skip` the registry, or else the name, with the picture of its lookup left open.
pub(crate) fn find<'a>(vm: &mut Machine, encoding: Option<&'a str>, may_skip: bool) -> Result<Codec, &'a str> {
    let Some(name) = encoding else { return Ok(Codec::Utf8) };
    board::open(vm, name, may_skip);
    if !may_skip {
        return Err(name);
    }
    let (shortcuts, tidied) = match vm.profile.tidies_shortcuts {
        true => (&SHORTCUTS[..], names::joined(&names::collapse(name, true))),
        false => (&EXACT[..], name.to_owned()),
    };
    let shortcuts: Vec<_> = shortcuts.iter().copied().chain(vm.profile.has_code_pages.then_some(SYSTEM)).collect();
    let found = shortcuts.iter().position(|(_, _, spellings)| spellings.contains(&tidied.as_str()));
    board::show_shortcuts(vm, &shortcuts.iter().map(|(_, _, spellings)| spellings[0]).collect::<Vec<_>>(), found);
    let Some((label, codec, _)) = found.map(|index| shortcuts[index]) else {
        vm.step_ranked(Rank::Main, Event::NoShortcut { name: name.to_owned() });
        return Err(name);
    };
    board::skip_after(vm, Station::Shortcuts);
    vm.step(Event::Shortcut { name: name.to_owned(), codec: label });
    vm.recorder.exhibit = None;
    Ok(codec)
}
