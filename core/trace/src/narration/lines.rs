//! Lines in words. None of them is C's.

use super::{Caption, Language, Rich, legible};
use crate::frame::Gist;
use crate::lines::{Identity, Marking, Opened, Thing};
use crate::{Argument, Frame, Kind, unicode};

/// The most characters of output that a caption quotes, and that stand beside a line.
const QUOTED: usize = 70;
const BESIDE: usize = 40;

fn number(count: usize) -> Argument<'static> {
    Argument::Number(count as u64)
}

fn start_of(text: &str, most: usize) -> String {
    legible(text.trim_end_matches(['\r', '\n']).chars().map(u32::from), most)
}

/// Whether the line's result is something else than this string, as the length is in `len(s.encode())`.
fn is_aside(gist: &Gist, opened: &Opened) -> bool {
    opened.marking == Marking::None
        && match gist {
            Gist::Bound(_, thing) | Gist::Value(thing) => thing.identity != Identity::Block(opened.block),
            Gist::Printed(text) => !opened.units.iter().zip(text.chars()).all(|(unit, ch)| *unit == u32::from(ch)),
            _ => false,
        }
}

impl Language {
    pub(super) fn line_caption(self, frame: Frame) -> Caption {
        let opened = frame.line_stop().and_then(|(stop, _)| stop.opened.last());
        let about = |key: &str, name: &str, text: &str| {
            self.rich(key, &[("name", Argument::Text(name)), ("text", Argument::Text(text))])
        };
        let gist = frame.gist();
        let what = match &gist {
            Gist::Raised { class, message } => about("lines-raised", class, message),
            Gist::Printed(text) if start_of(text, 1).is_empty() => self.rich("lines-blank", &[]),
            Gist::Printed(text) => about("lines-printed", "", &start_of(text, QUOTED)),
            Gist::Bound(name, thing) => about("lines-bound", name, &thing.spelled),
            Gist::Value(thing) => about("lines-value", "", &thing.spelled),
            Gist::Told(step) if step.kind != Kind::Condition || opened.is_none() => return self.caption(step),
            Gist::Told(step) => self.caption(step).what,
            Gist::Abridged => {
                return Caption { what: self.rich("lines-abridged", &[]), why: self.rich("lines-abridged.why", &[]) };
            }
            Gist::Ran => self.rich("lines-ran", &[("line", Argument::Number(frame.line().into()))]),
        };
        let why = match (gist, opened) {
            (Gist::Bound(_, thing) | Gist::Value(thing), _) if !thing.items.is_empty() => self.about_container(thing),
            (gist, Some(opened)) if is_aside(&gist, opened) => {
                let number = opened.block.to_string();
                let pointer = self.rich(
                    "lines-aside",
                    &[("class", Argument::Text(&opened.class)), ("number", Argument::Text(&number))],
                );
                Rich([pointer.0, self.about_string(opened).0].concat())
            }
            (_, Some(opened)) => self.about_string(opened),
            _ => self.rich("lines-plain", &[]),
        };
        Caption { what, why }
    }

    fn about_container(self, thing: &Thing) -> Rich {
        let count = thing.len.unwrap_or(thing.items.len());
        let has_strings = thing.items.iter().any(|(_, item)| matches!(item.identity, Identity::Block(..)));
        let key = if has_strings { "lines-container" } else { "lines-container.plain" };
        self.rich(key, &[("class", Argument::Text(&thing.class)), ("count", number(count))])
    }

    fn about_string(self, opened: &Opened) -> Rich {
        let seen = opened.graphemes().len();
        let bytes: usize = opened.units.iter().map(|ch| unicode::utf8(*ch).1).sum();
        let key = match opened.marking {
            Marking::Error => "lines-error",
            Marking::Same => "lines-same",
            Marking::Differs => "lines-differs",
            Marking::Outlasts => "lines-outlasts",
            Marking::Found => "lines-found",
            Marking::NotFound => "lines-not-found",
            Marking::None if opened.is_bytes => "lines-bytes",
            Marking::None if !opened.is_whole() => "lines-long",
            Marking::None if opened.len == 0 => "lines-empty",
            Marking::None if opened.units.iter().any(|ch| unicode::is_surrogate(*ch)) => "lines-surrogate",
            Marking::None if seen < opened.len => "lines-joined",
            Marking::None if bytes > opened.len => "lines-wide",
            Marking::None => "lines-ascii",
        };
        let arguments = [
            ("unit", Argument::Text(if opened.is_bytes { "byte" } else { "character" })),
            ("count", number(opened.len)),
            ("seen", number(seen)),
            ("bytes", number(bytes)),
            ("start", number(opened.mark.start)),
            ("end", number(opened.mark.end)),
        ];
        self.rich(key, &arguments)
    }
}

impl Frame<'_> {
    /// What stands beside the line in the editor, and whether that is an error.
    pub fn result(&self) -> Option<(String, bool)> {
        let shown = match self.gist() {
            Gist::Raised { class, .. } => return Some((class.to_owned(), true)),
            Gist::Printed(text) => text,
            Gist::Bound(_, thing) | Gist::Value(thing) => thing.spelled.clone(),
            Gist::Told(step) if matches!(step.kind, Kind::Return | Kind::Yield) => step.text("value")?.to_owned(),
            Gist::Told(_) | Gist::Ran | Gist::Abridged => return None,
        };
        Some((start_of(&shown, BESIDE), false))
    }
}
