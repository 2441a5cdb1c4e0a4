//! What one word costs in each language, a letter at a time.

use super::Cost;
use super::statistics::{Gram, Statistics, number};

/// More than the table has. A fixed length lets the compiler work on many at once.
const MOST_LANGUAGES: usize = 48;
const EDGE: char = ' ';

pub type ByLanguage = [Cost; MOST_LANGUAGES];

pub struct Word {
    pub costs: ByLanguage,
    pub is_ascii: bool,
    /// The last letter and the last two, each with its gram.
    last: (char, Gram),
    pair: Option<(char, Gram)>,
}

fn entries(list: &[[u8; 2]]) -> impl Iterator<Item = (usize, Cost)> {
    list.iter().map(|&[language, cost]| (number(language) as usize, number(cost)))
}

impl Word {
    pub fn new(statistics: &Statistics) -> Self {
        Self { costs: [0; _], is_ascii: true, last: (EDGE, statistics.gram(&[EDGE])), pair: None }
    }

    /// The longest gram that a language lists gives the letter's cost, and each longer one that it lacks adds to that.
    pub fn add(&mut self, statistics: &Statistics, letter: char, unseen: Cost) {
        let (single, pair) = (statistics.gram(&[letter]), statistics.gram(&[self.last.0, letter]));
        let mut own: ByLanguage = [unseen; _];
        let mut lengthen = |before: Gram, gram: Gram| {
            entries(before.onward).for_each(|(language, cost)| own[language] += cost);
            entries(gram.listed).for_each(|(language, cost)| own[language] = cost);
        };
        lengthen(Gram::default(), single);
        lengthen(self.last.1, pair);
        self.is_ascii &= letter.is_ascii();
        if let Some((first, before)) = self.pair.filter(|_| !self.is_ascii) {
            lengthen(before, statistics.gram(&[first, self.last.0, letter]));
        }
        self.costs.iter_mut().zip(own).for_each(|(total, cost)| *total += cost);
        (self.pair, self.last) = (Some((self.last.0, pair)), (letter, single));
    }

    pub fn end(&mut self, statistics: &Statistics) {
        self.add(statistics, EDGE, 0);
    }

    /// Goes on after a letter that is not known, which may have been anything.
    pub fn skip(&mut self) {
        (self.pair, self.last) = (None, (char::REPLACEMENT_CHARACTER, Gram::default()));
    }
}
