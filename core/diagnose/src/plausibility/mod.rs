//! How unlikely a text is.
//!
//! A text is words and the marks between them. In `Café £5`, the word `café` costs something in each language, and
//! little in French. Its capital, the steps from word to space to currency to digit, and the choice of `£` among
//! currencies cost the same in all. The text costs what its cheapest way through the languages does, and changing
//! language between two words has a price.

mod capitals;
mod statistics;
mod word;

use capitals::Capitals;
use statistics::{Class, EDGE, Statistics};
use word::{ByLanguage, Word};

/// A negative logarithm of a probability, so that costs add.
pub(crate) type Cost = i32;
pub(crate) const BIT: Cost = 2;
/// More than any text costs.
pub(crate) const ENDLESS: Cost = Cost::MAX / 4;
pub(crate) const LOST: char = char::REPLACEMENT_CHARACTER;

/// Changing language, beyond the new one's rarity.
const SWITCH: Cost = 6 * BIT;
/// Any language borrows ASCII words, and markup is made of them.
const BORROWED: Cost = 3 * BIT;
/// The first letter of a script that has no counts.
const NEW_SCRIPT: Cost = 14 * BIT;
/// A mark that is the same as the one before costs no more, as in a rule or a row of emoji.
const REPEAT: Cost = 4 * BIT;
/// By how much a text must be dearer than noise of the same length to be called strange.
const STRANGE: Cost = 12 * BIT;

struct Reader {
    statistics: &'static Statistics,
    /// The words so far, if the last was in each language.
    totals: ByLanguage,
    least: Cost,
    /// All that is the same in every language.
    shared: Cost,
    word: Option<Word>,
    capitals: Capitals,
    before: (char, Class),
    /// The block of 128 code points that the last uncounted letter was in.
    block: u32,
}

impl Reader {
    fn new(statistics: &'static Statistics) -> Self {
        let totals = std::array::from_fn(|language| statistics.rarities.get(language).copied().unwrap_or(ENDLESS));
        let capitals = Capitals::default();
        Self { statistics, totals, least: 0, shared: 0, word: None, capitals, before: (' ', EDGE), block: 0 }
    }

    fn add(&mut self, ch: char, next: Option<char>) {
        let (statistics, (previous, before)) = (self.statistics, self.before);
        let class = statistics.class(ch);
        let goes_on = self.word.is_some()
            && statistics.is_script(class)
            && (class == before || statistics.is_joining(class) || statistics.is_joining(before));
        let step = if goes_on { 0 } else { self.end_word(class) };
        if statistics.is_script(class) {
            self.shared += step + self.capitals.add(ch);
            self.add_letter(ch, class, next);
        } else {
            let cost = step + statistics.mark(ch, class);
            self.shared += if ch == previous && !statistics.is_control(class) { cost.min(REPEAT) } else { cost };
        }
        self.before = (ch, if goes_on && ch != LOST && statistics.is_joining(class) { before } else { class });
    }

    fn add_letter(&mut self, ch: char, class: Class, next: Option<char>) {
        let statistics = self.statistics;
        let word = self.word.get_or_insert_with(|| Word::new(statistics));
        if statistics.is_uncounted(class) && std::mem::replace(&mut self.block, u32::from(ch) >> 7) != self.block {
            self.shared += NEW_SCRIPT;
        }
        if ch == LOST || statistics.is_uncounted(class) {
            self.shared += statistics.unseen(class);
            return word.skip();
        }
        let folded = match ch {
            'Σ' if !next.is_some_and(char::is_alphabetic) => 'ς',
            _ => ch.to_lowercase().next().unwrap_or(ch),
        };
        word.add(statistics, folded, statistics.unseen(class));
    }

    /// Gives the cost of the step to the next class.
    fn end_word(&mut self, next: Class) -> Cost {
        if let Some(mut word) = self.word.take() {
            word.end(self.statistics);
            self.capitals.end_word();
            let most = if word.is_ascii { self.cheapest(&word) + BORROWED } else { ENDLESS };
            for ((total, own), rarity) in self.totals.iter_mut().zip(word.costs).zip(&self.statistics.rarities) {
                *total = (self.least + SWITCH + rarity).min(*total) + own.min(most);
            }
            self.least = self.totals.into_iter().min().unwrap_or_default();
        }
        self.statistics.step(self.before.1, next)
    }

    fn cheapest(&self, word: &Word) -> Cost {
        word.costs[..self.statistics.rarities.len()].iter().copied().min().unwrap_or_default()
    }

    /// What the text costs at least, however it goes on.
    fn so_far(&self) -> Cost {
        self.shared + self.least + self.word.as_ref().map_or(0, |word| self.cheapest(word))
    }
}

/// Nothing if it is more than `most`, which is quicker to find out.
pub(crate) fn cost_within(text: &str, most: Cost) -> Option<Cost> {
    let mut reader = Reader::new(Statistics::get()?);
    let mut chars = text.trim_start_matches('\u{FEFF}').chars().enumerate().peekable();
    while let Some((index, ch)) = chars.next() {
        reader.add(ch, chars.peek().map(|(_, next)| *next));
        if index % 4 == 3 && reader.so_far() > most {
            return None;
        }
    }
    Some(reader.end_word(EDGE) + reader.so_far()).filter(|cost| *cost <= most)
}

pub(crate) fn cost(text: &str) -> Cost {
    cost_within(text, ENDLESS).unwrap_or_default()
}

/// Whether characters picked by chance would look as much like language. Punctuation and pictographs are not held against a text.
pub(crate) fn is_strange(text: &str) -> bool {
    let is_spared = |ch: char| {
        ch.is_ascii_graphic() || ch.is_whitespace() || ('‐'..='€').contains(&ch) || (ch >= '☀' && !ch.is_alphabetic())
    };
    let is_judged = |ch: char| !is_spared(ch);
    let noise: String = text.chars().map(|ch| if is_judged(ch) { LOST } else { ch }).collect();
    // There are far more of these to pick from.
    let wide = text.chars().filter(|ch| is_judged(*ch) && *ch >= '\u{3000}').count() as Cost;
    cost(text) > cost(&noise) + wide * 6 * BIT + STRANGE
}
