//! Where capitals go. The letters are counted in lower case, and this is the same for all languages.

use super::{BIT, Cost};

#[derive(Clone, Copy, Default)]
pub struct Capitals {
    word: Shape,
    /// The last word of two letters or more was all in capitals.
    is_shouting: bool,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Shape {
    #[default]
    Empty,
    Initial,
    AllCapitals,
    Small,
}

impl Capitals {
    pub fn add(&mut self, letter: char) -> Cost {
        let is_capital = letter.is_uppercase();
        // `ß` is often left as it is among capitals.
        if !is_capital && (!letter.is_lowercase() || (letter == 'ß' && self.word == Shape::AllCapitals)) {
            return 0;
        }
        // `iPhone` and `URLs` are spelled so, and words with accents hardly ever.
        let accent = if letter.is_ascii() { 0 } else { 4 * BIT };
        let (cost, word) = match (self.word, is_capital, self.is_shouting) {
            (Shape::Empty, true, true) => (1, Shape::Initial),
            (Shape::Empty, true, false) => (3, Shape::Initial),
            (Shape::Empty | Shape::Initial, false, true) => (2 * BIT, Shape::Small),
            (Shape::Empty | Shape::Initial, false, false) => (1, Shape::Small),
            (Shape::Initial, true, true) | (Shape::AllCapitals, true, _) => (0, Shape::AllCapitals),
            (Shape::Initial, true, false) => (3 * BIT + accent / 4, Shape::AllCapitals),
            (Shape::AllCapitals, false, _) => (7 * BIT + accent, Shape::Small),
            (Shape::Small, true, _) => (8 * BIT + accent, Shape::Initial),
            (Shape::Small, false, _) => (0, Shape::Small),
        };
        self.word = word;
        cost
    }

    pub fn end_word(&mut self) {
        if matches!(self.word, Shape::AllCapitals | Shape::Small) {
            self.is_shouting = self.word == Shape::AllCapitals;
        }
        self.word = Shape::Empty;
    }
}
