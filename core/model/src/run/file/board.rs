//! The picture of a file being read: what the tokenizer has found out so far. It decides nothing.

use crate::narration::{glyph, hex, legible};
use crate::target::Profile;
use crate::trace::choices::{LineCheck, Remark, Title, Topic};
use crate::trace::{Exhibit, Item, Row, RowLabel, State, Tone};

const LONGEST_NAME: usize = 20;

#[derive(Clone, Copy)]
pub(super) enum Station {
    Bom,
    Cookie,
    Way,
    Check,
}

/// An index of the profile's `states`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Way {
    Undecided,
    Raw,
    Codec,
}

pub(super) struct Board(pub Exhibit);

impl Board {
    pub fn new(profile: &Profile) -> Self {
        let labels = [
            (Topic::Bom, "check_bom"),
            (Topic::Cookie, "check_coding_spec"),
            (Topic::Way, "decoding_state"),
            (Topic::Check, ""),
        ];
        let rows = labels.map(|(label, code)| Row::new(label, code, State::Waiting, Vec::new()));
        let mut board = Self(Exhibit { title: Title::Reading, rows: rows.to_vec(), current: None });
        board.way(profile, Way::Undecided, Way::Undecided);
        board.0.current = None;
        board
    }

    pub fn set(&mut self, station: Station, state: State, items: Vec<Item>) {
        let row = &mut self.0.rows[station as usize];
        (row.state, row.items, self.0.current) = (state, items, Some(station as usize));
    }

    pub fn word(&mut self, station: Station, state: State, word: Remark) {
        self.set(station, state, vec![Item::worded(Tone::chosen_if(state == State::Found), word)]);
    }

    pub fn checked(&mut self, check: LineCheck, state: State) {
        let remark = match check {
            LineCheck::Ascii => Remark::Ascii,
            LineCheck::Utf8 => Remark::Utf8,
            LineCheck::Declared => Remark::Declared,
            LineCheck::Unchecked => Remark::Unchecked,
            LineCheck::Null => Remark::NoNull,
        };
        self.word(Station::Check, state, remark);
    }

    /// `state` is the value that the field has, which in some releases says only that the search is over.
    pub fn way(&mut self, profile: &Profile, way: Way, state: Way) {
        let word = [Remark::Undecided, Remark::Raw, Remark::ByCodec][way as usize];
        let items = vec![
            Item::new(Tone::Changed, profile.reader.states[state as usize]),
            Item::sign("→"),
            Item::worded(Tone::Plain, word),
        ];
        self.set(Station::Way, State::Done, items);
    }

    pub fn cookie(&mut self, name: &str, normal: &str, state: State) {
        let item = |name: &str| Item::new(Tone::Chosen, &legible(name.chars().map(u32::from), LONGEST_NAME));
        let renamed = (name != normal).then(|| [Item::sign("→"), item(normal)]);
        self.set(Station::Cookie, state, [item(name)].into_iter().chain(renamed.into_iter().flatten()).collect());
    }

    /// Some characters, each with its bytes in the file.
    pub fn recoded(&mut self, characters: &[(char, &[u8])]) {
        let items = characters.iter().flat_map(|(ch, bytes)| {
            let (shown, utf8) = (glyph(u32::from(*ch)).text, hex(ch.to_string().as_bytes()));
            [Item::noted(Tone::Plain, &shown, &hex(bytes)), Item::sign("→"), Item::noted(Tone::Changed, &shown, &utf8)]
        });
        self.0.rows[Station::Check as usize].label = RowLabel::Topic(Topic::Recoded);
        self.set(Station::Check, State::Done, items.collect());
    }
}
