//! The fixed names in a trace, such as a C field's or an exception class's.

use std::cell::RefCell;
use std::sync::OnceLock;

use serde::{Deserialize, Deserializer};

/// A name that is written in the model's source, so that there are only so many.
pub type Word = &'static str;

/// A long list of words, written one to a line. In a download, a pointer to each would weigh as much as the words.
pub(crate) struct WordList {
    lines: &'static str,
    words: OnceLock<Vec<Word>>,
}

impl WordList {
    pub const fn new(lines: &'static str) -> Self {
        Self { lines, words: OnceLock::new() }
    }

    pub fn words(&self) -> &[Word] {
        self.words.get_or_init(|| self.lines.lines().collect())
    }
}

/// A word that has come from another wasm module, or from a program. Each is kept for good, but only once.
pub fn kept(text: &str) -> Word {
    thread_local! {
        static WORDS: RefCell<Vec<Word>> = const { RefCell::new(Vec::new()) };
    }
    WORDS.with_borrow_mut(|words| {
        let place = words.binary_search(&text).unwrap_or_else(|place| {
            words.insert(place, text.to_owned().leak());
            place
        });
        words[place]
    })
}

pub(crate) fn unpack<'de, D: Deserializer<'de>>(packed: D) -> Result<Word, D::Error> {
    <&str>::deserialize(packed).map(kept)
}
