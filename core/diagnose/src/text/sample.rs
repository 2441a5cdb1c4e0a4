//! The part of a text that the search tries its repairs on.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

/// The most characters of a sample, and of one word in it.
const MOST: usize = 260;
const LONGEST_WORD: usize = 100;
/// The commonest misreading starts with one of these. So many words that have one are taken, wherever they are.
const SIGNS: [char; 3] = ['Ã', 'Â', 'â'];
const MOST_SIGNS: usize = 6;
/// Other words are taken until each of their characters has been seen so often.
const ENOUGH_TIMES: usize = 3;

pub struct Sample {
    pub text: String,
    /// It ends within a word, and so maybe within a character's bytes.
    pub is_cut: bool,
}

/// No encoding but the wide ones has these bytes within a character.
pub fn is_parting(byte: u8) -> bool {
    byte < b'0' || matches!(byte, b':'..=b'?')
}

/// Each word, with the marks after it.
fn words(text: &str) -> Vec<Range<usize>> {
    let bytes = text.as_bytes();
    let starts = (1..bytes.len()).filter(|at| is_parting(bytes[at - 1]) && !is_parting(bytes[*at]));
    let edges: Vec<usize> = [0].into_iter().chain(starts).chain([bytes.len()]).collect();
    edges.windows(2).map(|pair| pair[0]..pair[1]).collect()
}

impl Sample {
    pub fn of(text: &str) -> Self {
        let start = |text: &str, count| Self { text: text.chars().take(count).collect(), is_cut: true };
        if text.chars().nth(MOST).is_none() {
            return Self { text: text.to_owned(), is_cut: false };
        } else if text.contains('\0') {
            return start(text, MOST);
        }
        let words = words(text);
        let word = |index: usize| &text[words[index].clone()];
        let is_short = |index: &usize| word(*index).chars().nth(LONGEST_WORD).is_none();
        let mut met = FxHashSet::default();
        let distinct: Vec<_> = (0..words.len()).filter(|at| !word(*at).is_ascii() && met.insert(word(*at))).collect();
        let mut seen = FxHashMap::<char, usize>::default();
        let is_news = |index: &&usize| {
            let times = word(**index).chars().filter(|ch| !ch.is_ascii()).map(|ch| {
                let times = seen.entry(ch).or_default();
                *times += 1;
                *times
            });
            times.min().is_some_and(|least| least <= ENOUGH_TIMES)
        };
        let signs = distinct.iter().filter(|index| word(**index).contains(SIGNS)).take(MOST_SIGNS);
        let (mut taken, mut count) = (Vec::new(), 0);
        for index in signs.chain(distinct.iter().filter(is_news)).copied().filter(is_short) {
            // Its neighbours tell the language, and may hold the rest of a damaged character.
            for index in (index.saturating_sub(1)..words.len().min(index + 2)).filter(is_short) {
                if !taken.contains(&index) {
                    taken.push(index);
                    count += word(index).chars().count();
                }
            }
            if count >= MOST {
                break;
            }
        }
        taken.sort_unstable();
        let is_last = |index: usize| index + 1 == words.len();
        let mut sample: String = taken.iter().map(|index| word(*index)).collect();
        match distinct.iter().find(|index| !is_short(index)).filter(|_| count < MOST) {
            Some(long) => {
                sample += if taken.last().is_some_and(|index| is_last(*index)) { " " } else { "" };
                let first = word(*long).find(|ch: char| !ch.is_ascii()).unwrap_or(0).saturating_sub(LONGEST_WORD / 4);
                start(&(sample + &word(*long)[first..]), MOST.max(count + LONGEST_WORD))
            }
            None => Self { text: sample, is_cut: false },
        }
    }
}
