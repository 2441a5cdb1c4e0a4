//! What an author makes of a trace for a figure: which steps, lines and blocks it has, and captions of their own.
//!
//! What every player calls is never inlined, so that one with no framing need not load it.

use std::ops::Range;

use crate::frame::{BlockView, Detail, Place};
use crate::narration::{Caption, Language, Phrase, Rich, Style};
use crate::{Frame, Playback, Shape};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Framing {
    pub from: Option<Place>,
    /// A line alone means its end.
    pub to: Option<Place>,
    /// So many lines at the start are run, but not shown.
    pub setup: u32,
    /// The only blocks to draw, each by its number, by a Python name, or as `writer`.
    pub blocks: Vec<String>,
    pub captions: Vec<(Place, String)>,
    pub loops: bool,
}

impl BlockView {
    /// What [`Framing::blocks`] may call it.
    pub fn handles(&self) -> impl Iterator<Item = String> {
        let own =
            if self.shape == Shape::UnicodeWriter { "writer".to_owned() } else { self.id.to_string().replace('#', "") };
        [own].into_iter().chain(self.names.iter().map(|name| name.to_string()))
    }
}

/// The first sentence says what happens, and the rest says why. None of it is markup.
fn as_caption(text: &str) -> Caption {
    let ends = [". ", "! ", "? ", "。", "！", "？"].into_iter().filter_map(|end| Some(text.find(end)? + end.len()));
    let (what, why) = text.split_at(ends.min().unwrap_or(text.len()));
    let rich = |text: &str, strong| {
        Rich(vec![Phrase { text: text.trim().to_owned(), style: Style { strong, code: false }, is_value: true }])
    };
    Caption { what: rich(what, true), why: rich(why, false) }
}

impl Framing {
    /// The names of its fields in a link.
    pub const FIELDS: [&str; 6] = ["from", "to", "setup", "blocks", "caption", "loop"];

    /// Takes a field as a link has it. Nothing if its value is not one.
    pub fn set(&mut self, name: &str, value: &str) -> Option<()> {
        match name {
            "from" => self.from = Some(Place::parse(value)?),
            "to" => self.to = Some(Place::parse(value)?),
            "setup" => self.setup = value.trim().parse().ok()?,
            "blocks" => {
                self.blocks = value.split([' ', ',', '#']).filter(|one| !one.is_empty()).map(str::to_owned).collect()
            }
            "loop" => self.loops = ["0", "1"].iter().position(|flag| *flag == value)? == 1,
            _ => {
                let (place, text) = value.trim().split_once(char::is_whitespace)?;
                self.captions.push((Place::parse(place)?, text.split_whitespace().collect::<Vec<_>>().join(" ")));
            }
        }
        Some(())
    }

    pub fn fields(&self) -> Vec<(&'static str, String)> {
        let fields = [
            ("from", self.from.as_ref().map(Place::to_string)),
            ("to", self.to.as_ref().map(Place::to_string)),
            ("setup", (self.setup > 0).then(|| self.setup.to_string())),
            ("blocks", (!self.blocks.is_empty()).then(|| self.blocks.join(" "))),
            ("loop", self.loops.then(|| "1".to_owned())),
        ];
        let captions = self.captions.iter().map(|(place, text)| ("caption", format!("{place} {text}")));
        fields.into_iter().filter_map(|(name, value)| Some((name, value?))).chain(captions).collect()
    }

    /// Which of a trace's stops it has. There is at least one, unless the trace has none.
    #[inline(never)]
    pub fn stops(&self, playback: &Playback, detail: Detail) -> Range<usize> {
        let count = playback.stops(detail).len();
        let after_setup = (self.setup > 0).then(|| Place::from(self.setup.saturating_add(1)));
        let stop = |step| playback.stop_for(detail, step);
        let first =
            self.from.as_ref().or(after_setup.as_ref()).map_or(0, |place| stop(playback.find_in(detail, place)));
        let last = self.to.as_ref().and_then(|place| playback.find_end(place)).map_or(count, stop);
        first..count.min(last.max(first) + 1)
    }

    /// The author's own, or else the usual one.
    #[inline(never)]
    pub fn caption(&self, frame: Frame, playback: &Playback, language: Language) -> Caption {
        let is_here = |place: &Place| {
            playback.locate(place).is_some()
                && (frame.since..=frame.index).contains(&playback.find_in(frame.detail, place))
        };
        let own = self.captions.iter().rfind(|(place, _)| is_here(place));
        own.map_or_else(|| language.caption_of(frame), |(_, text)| as_caption(text))
    }

    /// Where the shown part of a program starts.
    #[inline(never)]
    pub fn listing_start(&self, program: &str) -> usize {
        program.split_inclusive('\n').take(self.setup as usize).map(str::len).sum()
    }

    fn frames<'a>(&self, playback: &'a Playback, detail: Detail) -> impl Iterator<Item = Frame<'a>> {
        /// No figure has more, and a whole run may have too many to look through.
        const MOST_STOPS: usize = 200;
        self.stops(playback, detail).take(MOST_STOPS).filter_map(move |stop| playback.frame(detail, stop))
    }

    /// Each distinct block of its steps, as a frame last shows it.
    pub fn blocks_in(&self, playback: &Playback, detail: Detail) -> Vec<BlockView> {
        let mut blocks: Vec<_> = self.frames(playback, detail).flat_map(|frame| frame.blocks(usize::MAX).0).collect();
        blocks.reverse();
        blocks.sort_by_key(|block| (block.id.region as u8, block.id.number));
        blocks.dedup_by_key(|block| block.id);
        blocks
    }

    /// What the author has named that the trace lacks, as `from=9:widen:1`. `at` is the place that it opens at.
    pub fn misplaced(&self, at: Option<&Place>, playback: &Playback, detail: Detail) -> Vec<String> {
        let stops = self.stops(playback, detail);
        let stop =
            |place: &Place| playback.locate(place).map(|_| playback.stop_for(detail, playback.find_in(detail, place)));
        let is_backwards = self
            .to
            .as_ref()
            .and_then(|to| playback.find_end(to))
            .is_some_and(|end| playback.stop_for(detail, end) < stops.start);
        let bounds = [("from", &self.from), ("to", &self.to)]
            .into_iter()
            .filter_map(|(name, place)| Some((name, place.as_ref()?)));
        let bounds = bounds.filter(|(name, place)| stop(place).is_none() || (*name == "to" && is_backwards));
        let within =
            at.map(|place| ("at", place)).into_iter().chain(self.captions.iter().map(|(place, _)| ("caption", place)));
        let within = within.filter(|(_, place)| !stop(place).is_some_and(|stop| stops.contains(&stop)));
        let is_drawn = |name: &String| {
            self.frames(playback, detail).any(|frame| !frame.blocks_called(std::slice::from_ref(name)).is_empty())
        };
        let unknown = self.blocks.iter().filter(|name| !is_drawn(name));
        let places = bounds.chain(within).map(|(name, place)| format!("{name}={place}"));
        places.chain(unknown.map(|name| format!("blocks={name}"))).collect()
    }
}
