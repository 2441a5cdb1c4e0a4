//! Lines: the run as a Python programmer sees it. Each of its stops folds the steps of one line or call.

use std::ops::Range;

use serde::{Deserialize, Serialize};
use unicode_segmentation::UnicodeSegmentation;

use crate::{BlockId, exchange};

/// The stops, packed, so that a player which never shows them needs no code to read them.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Lines(#[serde(with = "serde_bytes")] Vec<u8>);

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LineStop {
    pub line: u32,
    /// The last of its steps.
    pub step: usize,
    /// It stands for lines that have no stops of their own.
    pub is_abridged: bool,
    pub news: News,
    /// The strings that the line is about.
    pub opened: Vec<Opened>,
    /// The module's first, and the innermost function's last.
    pub scopes: Vec<Scope>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum News {
    /// Its steps say all that there is to say.
    #[default]
    None,
    Bound(String, Thing),
    Value(Thing),
    Raised {
        class: String,
        message: String,
    },
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Scope {
    /// The module has none.
    pub function: Option<String>,
    pub variables: Vec<(String, Thing)>,
    /// How many more it has.
    pub left_out: usize,
}

/// A value, at a glance.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Thing {
    pub class: String,
    /// Its `repr`, or the start of that.
    pub spelled: String,
    pub identity: Identity,
    pub len: Option<usize>,
    /// A container's first items, each with its index, key or attribute.
    pub items: Vec<(String, Thing)>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Identity {
    /// A number, or the like.
    #[default]
    None,
    Block(BlockId),
    Object(u64),
}

/// A window onto a string's code points or bytes.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Opened {
    pub block: BlockId,
    pub class: String,
    pub is_bytes: bool,
    pub len: usize,
    /// In memory.
    pub size: usize,
    /// The index of the first of `units`.
    pub first: usize,
    pub units: Vec<u32>,
    pub mark: Range<usize>,
    pub marking: Marking,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Marking {
    None,
    /// From `e.start` to `e.end`.
    Error,
    Same,
    /// Where it first differs from the other string.
    Differs,
    /// Where the shorter of the two has ended.
    Outlasts,
    Found,
    NotFound,
}

impl Lines {
    pub fn push(&mut self, stop: &LineStop) {
        self.0.extend(exchange::packed(stop));
    }

    /// The stops of a trace that has so many steps. The last one ends where that does.
    pub fn stops(&self, steps: usize) -> Vec<LineStop> {
        let mut stops: Vec<LineStop> = exchange::unpacked(&self.0);
        // A refusal takes back the last few steps.
        stops.iter_mut().for_each(|stop| stop.step = stop.step.min(steps.saturating_sub(1)));
        stops.reverse();
        stops.dedup_by_key(|stop| stop.step);
        stops.first_mut().into_iter().for_each(|last| last.step = steps.saturating_sub(1));
        stops.reverse();
        stops.truncate(steps);
        stops
    }
}

impl Opened {
    pub fn is_whole(&self) -> bool {
        self.units.len() == self.len
    }

    /// What a reader takes for one character each, as ranges of `units`.
    pub fn graphemes(&self) -> Vec<Range<usize>> {
        if self.is_bytes {
            return (0..self.units.len()).map(|index| index..index + 1).collect();
        }
        let text: String = self.units.iter().map(|ch| char::from_u32(*ch).unwrap_or('\u{FFFD}')).collect();
        let mut end = 0;
        let place = |grapheme: &str| {
            let start = end;
            end += grapheme.chars().count();
            start..end
        };
        text.graphemes(true).map(place).collect()
    }
}

impl LineStop {
    /// The characters whose Unicode names are worth showing.
    pub fn unusual_characters(&self) -> impl Iterator<Item = u32> {
        let texts = self.opened.iter().filter(|opened| !opened.is_bytes);
        texts.flat_map(|text| &text.units).copied().filter(|ch| *ch >= 0x80)
    }
}
