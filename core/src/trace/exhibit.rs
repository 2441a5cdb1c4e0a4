//! A procedure shown as rows, one for each of its stages: a name's way through the registry, or a table look-up.

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Exhibit {
    /// `exhibit-<title>` in the catalogues.
    pub title: &'static str,
    pub rows: Vec<Row>,
    /// The row that the step is about.
    pub current: Option<usize>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Row {
    /// `row-<label>` in the catalogues.
    pub label: &'static str,
    /// What CPython calls the thing, if it has a name.
    pub code: &'static str,
    pub state: State,
    pub items: Vec<Item>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum State {
    Waiting,
    /// An earlier row made it needless.
    Skipped,
    Done,
    Found,
    Missed,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Item {
    pub text: String,
    /// Shown small above the text: its key, or what it was before.
    pub note: String,
    pub tone: Tone,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Plain,
    Chosen,
    Changed,
    Missing,
    /// A sign between items, such as an arrow.
    Sign,
}

impl Item {
    pub(crate) fn new(tone: Tone, text: &str) -> Self {
        Self::noted(tone, "", text)
    }

    pub(crate) fn noted(tone: Tone, note: &str, text: &str) -> Self {
        Self { text: text.to_owned(), note: note.to_owned(), tone }
    }

    pub(crate) fn sign(text: &str) -> Self {
        Self::new(Tone::Sign, text)
    }
}

impl Exhibit {
    /// It explains the input units in hand, instead of standing by itself.
    pub fn is_about_input(&self) -> bool {
        self.title == "working"
    }
}

impl State {
    /// `state-<name>` in the catalogues.
    pub fn name(self) -> &'static str {
        ["waiting", "skipped", "done", "found", "missed"][self as usize]
    }

    pub(crate) fn of(is_found: bool) -> Self {
        if is_found { Self::Found } else { Self::Missed }
    }
}
