//! The counts of letters and marks. `tests/garbling/train.py` writes the table, and says what its rows are.

use std::sync::OnceLock;

use rustc_hash::FxHashMap;
use strscope_model::Table;

use super::Cost;

/// A kind of mark, or a script.
pub type Class = usize;
pub const EDGE: Class = 0;

/// Two lists of a language and a cost.
#[derive(Clone, Copy, Default)]
pub struct Gram {
    /// For its last letter, after the others.
    pub listed: &'static [[u8; 2]],
    /// For going on from it with a letter that is not listed.
    pub onward: &'static [[u8; 2]],
}

pub struct Statistics {
    /// Where each run of code points starts, and its class.
    classes: Vec<(u32, Class)>,
    mark_classes: usize,
    /// For each class, a character that has not been seen.
    unseen: Vec<Cost>,
    steps: Vec<Cost>,
    marks: FxHashMap<char, Cost>,
    pub rarities: Vec<Cost>,
    grams: FxHashMap<u64, Gram>,
}

pub fn number(digit: u8) -> Cost {
    Cost::from(digit - b'0')
}

fn key(letters: impl Iterator<Item = char>) -> u64 {
    letters.fold(0, |key, ch| key << 21 | u64::from(ch))
}

impl Statistics {
    /// Nothing until the table is installed.
    pub fn get() -> Option<&'static Self> {
        static STATISTICS: OnceLock<Option<Statistics>> = OnceLock::new();
        let rows = Table::Letters.installed_rows()?;
        STATISTICS.get_or_init(|| Self::parse(rows)).as_ref()
    }

    fn parse(rows: &[&'static str]) -> Option<Self> {
        let [classes, unseen, steps, marks, rarities, grams @ ..] = rows else { return None };
        let numbers = |row: &str| row.bytes().filter(|digit| *digit != b'\t').map(number).collect();
        let class = |run: &str| {
            let (start, class) = run.split_once(':')?;
            u32::from_str_radix(start, 16).ok().zip(class.parse().ok())
        };
        let gram = |row: &&'static str| {
            let mut columns = row.split('\t');
            let mut next = || columns.next().unwrap_or_default();
            (
                key(next().chars()),
                Gram { listed: next().as_bytes().as_chunks().0, onward: next().as_bytes().as_chunks().0 },
            )
        };
        let marks: Vec<char> = marks.chars().collect();
        Some(Self {
            classes: classes.split(' ').filter_map(class).collect(),
            mark_classes: unseen.find('\t')?,
            unseen: numbers(unseen),
            steps: numbers(steps),
            marks: marks.as_chunks().0.iter().map(|&[ch, cost]| (ch, number(cost as u8))).collect(),
            rarities: numbers(rarities),
            grams: grams.iter().map(gram).collect(),
        })
    }

    pub fn class(&self, ch: char) -> Class {
        self.classes[self.classes.partition_point(|(start, _)| *start <= u32::from(ch)) - 1].1
    }

    pub fn is_script(&self, class: Class) -> bool {
        class >= self.mark_classes
    }

    /// The last of the marks: controls, and code points with no character.
    pub fn is_control(&self, class: Class) -> bool {
        class == self.mark_classes - 1
    }

    /// The last class: accents that stand apart, and U+FFFD. They go on with a word in any script.
    pub fn is_joining(&self, class: Class) -> bool {
        class == self.unseen.len() - 1
    }

    /// The class before that: the letters of all the scripts that have no counts.
    pub fn is_uncounted(&self, class: Class) -> bool {
        class == self.unseen.len() - 2
    }

    pub fn unseen(&self, class: Class) -> Cost {
        self.unseen[class]
    }

    pub fn step(&self, from: Class, to: Class) -> Cost {
        self.steps[from * self.unseen.len() + to]
    }

    /// A mark, once its class is known.
    pub fn mark(&self, ch: char, class: Class) -> Cost {
        let ch = if ch.is_ascii_whitespace() { ' ' } else { ch };
        self.marks.get(&ch).copied().unwrap_or(self.unseen[class])
    }

    pub fn gram(&self, letters: &[char]) -> Gram {
        self.grams.get(&key(letters.iter().copied())).copied().unwrap_or_default()
    }
}
