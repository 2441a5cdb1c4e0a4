//! A procedure shown as rows, one for each of its stages: a name's way through the registry, or a table look-up.

use serde::{Deserialize, Serialize};

use crate::Word;
use crate::choices::{Idea, Remark, Rule, Title, Topic};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Exhibit {
    /// `exhibit-<title>` in the catalogues.
    pub title: Title,
    pub rows: Vec<Row>,
    /// The row that the step is about.
    pub current: Option<usize>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Row {
    pub label: RowLabel,
    /// What CPython calls the thing, if it has a name.
    #[serde(deserialize_with = "crate::word::unpack")]
    pub code: Word,
    pub state: State,
    pub items: Vec<Item>,
    pub mask: Option<Box<Mask>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum RowLabel {
    Topic(Topic),
    Rule(Rule),
    Idea(Idea),
}

impl RowLabel {
    /// `row-<word>` in the catalogues.
    pub fn word(self) -> Word {
        match self {
            Self::Topic(topic) => topic.word(),
            Self::Rule(rule) => rule.word(),
            Self::Idea(idea) => idea.word(),
        }
    }
}

/// A bloom mask.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Mask {
    /// For each bit that is set, the first character that set it.
    pub lit_by: Vec<Option<u32>>,
    /// The character that is landing on its bit.
    pub probe: Option<u32>,
}

impl Mask {
    pub const WIDTH: usize = 64;

    pub fn bit(ch: u32) -> usize {
        ch as usize % Self::WIDTH
    }
}

impl Default for Mask {
    fn default() -> Self {
        Self { lit_by: vec![None; Self::WIDTH], probe: None }
    }
}

impl Row {
    pub fn new(topic: Topic, code: Word, state: State, items: Vec<Item>) -> Self {
        Self { label: RowLabel::Topic(topic), code, state, items, mask: None }
    }

    pub fn worked_out(label: RowLabel, items: Vec<Item>) -> Self {
        Self { label, code: "", state: State::Done, items, mask: None }
    }

    /// The same row before it is reached.
    pub fn waiting(&self) -> Self {
        Self { state: State::Waiting, items: Vec::new(), mask: None, ..*self }
    }
}

impl Tone {
    pub fn chosen_if(is_chosen: bool) -> Self {
        if is_chosen { Self::Chosen } else { Self::Plain }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum State {
    Waiting,
    /// An earlier row made it needless.
    Skipped,
    Done,
    Found,
    Missed,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Item {
    pub text: String,
    /// Shown small above the text: its key, or what it was before.
    pub note: String,
    pub tone: Tone,
    /// `item-<word>` in the catalogues, in place of the text.
    pub remark: Option<Remark>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Tone {
    Plain,
    Chosen,
    Changed,
    Missing,
    /// A sign between items, such as an arrow.
    Sign,
}

impl Item {
    pub fn new(tone: Tone, text: &str) -> Self {
        Self::noted(tone, "", text)
    }

    pub fn noted(tone: Tone, note: &str, text: &str) -> Self {
        Self { text: text.to_owned(), note: note.to_owned(), tone, remark: None }
    }

    pub fn worded(tone: Tone, remark: Remark) -> Self {
        Self { remark: Some(remark), ..Self::new(tone, "") }
    }

    pub fn sign(text: &str) -> Self {
        Self::new(Tone::Sign, text)
    }
}

impl Exhibit {
    /// It explains the input units in hand, instead of standing by itself.
    pub fn is_about_input(&self) -> bool {
        !matches!(
            self.title,
            Title::Lookup | Title::Startup | Title::Stream | Title::Methods | Title::Route | Title::LinedUp
        )
    }
}

impl State {
    /// `state-<name>` in the catalogues.
    pub fn name(self) -> &'static str {
        ["waiting", "skipped", "done", "found", "missed"][self as usize]
    }

    pub fn of(is_found: bool) -> Self {
        if is_found { Self::Found } else { Self::Missed }
    }
}

#[cfg(all(test, feature = "built-in"))]
mod tests {
    use super::*;
    use crate::choices::Field;
    use crate::narration::Language;

    #[test]
    fn every_title_label_and_remark_has_words() {
        let kinds = [
            ("exhibit", Title::WORDS),
            ("row", Topic::WORDS),
            ("row", Rule::WORDS),
            ("row", Idea::WORDS),
            ("item", Remark::WORDS),
        ];
        for key in kinds.into_iter().flat_map(|(kind, words)| words.iter().map(move |word| format!("{kind}-{word}"))) {
            assert!(Language::ALL.iter().all(|language| !language.text(&key).contains(&key)), "{key}");
        }
    }
}
