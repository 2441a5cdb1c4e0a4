//! The pieces of a file that tell its encoding, gathered from all of it.
//!
//! A file may have one accent in its first line and the telling ones in its last. So a word is taken wherever it is,
//! if it has a byte that has hardly been seen. A word that comes again says nothing new, and is taken once.

use std::ops::Range;

use rustc_hash::FxHashSet;

use crate::text::is_parting;

/// So many words are taken whatever their bytes, and then those with a byte that has been taken less often than this.
const FIRST_WORDS: usize = 60;
const ENOUGH_TIMES: u8 = 5;
const MOST_BYTES: usize = 12 << 10;
/// The most of one word that is taken, and of the ASCII on each side, which tells the language.
const LONGEST_WORD: usize = 120;
const CONTEXT: usize = 10;

/// The stretch around `at` that starts and ends between characters, within its line and about `reach` bytes each way.
pub fn around(bytes: &[u8], at: Range<usize>, reach: usize, is_wanted: impl Fn(u8) -> bool) -> Range<usize> {
    let is_in = |byte: &&u8| !matches!(byte, b'\n' | b'\r') && is_wanted(**byte);
    let mut start = at.start - bytes[..at.start].iter().rev().take(reach).take_while(is_in).count();
    let mut end = at.end + bytes[at.end..].iter().take(reach).take_while(is_in).count();
    while start < at.start && start > 0 && !is_parting(bytes[start - 1]) {
        start += 1;
    }
    while end > at.end && end < bytes.len() && !is_parting(bytes[end]) {
        end -= 1;
    }
    start..end
}

/// The word that has the byte at `at`, however far back it starts.
pub fn word_at(bytes: &[u8], at: usize) -> Range<usize> {
    let start = bytes[..at].iter().rposition(|byte| is_parting(*byte)).map_or(0, |before| before + 1);
    start..at + bytes[at..].iter().position(|byte| is_parting(*byte)).unwrap_or(bytes.len() - at).max(1)
}

/// As much of a word as is weighed. ASCII at its start may be left out, since that ends between characters.
pub fn shortened(bytes: &[u8], word: Range<usize>) -> Range<usize> {
    let plain = bytes[word.clone()].iter().position(|byte| !byte.is_ascii()).unwrap_or(0);
    let start = word.start + plain.saturating_sub(LONGEST_WORD / 4);
    let end = word.end.min(start + LONGEST_WORD);
    // At least UTF-8 is cut between characters.
    let is_edge = |end: &usize| *end == word.end || bytes[*end] & 0xC0 != 0x80;
    start..(end.saturating_sub(3).max(start + 1)..=end).rev().find(is_edge).unwrap_or(end)
}

/// In the order of the file.
pub fn telling_words(bytes: &[u8]) -> Vec<Range<usize>> {
    let (mut words, mut met, mut times) = (Vec::new(), FxHashSet::default(), [0u8; 256]);
    let (mut at, mut total) = (0, 0);
    while let Some(offset) = bytes[at..].iter().position(|byte| !byte.is_ascii()).filter(|_| total < MOST_BYTES) {
        let whole = word_at(bytes, at + offset);
        at = whole.end;
        let word = shortened(bytes, whole);
        let high = || bytes[word.clone()].iter().filter(|byte| !byte.is_ascii()).map(|byte| usize::from(*byte));
        let is_news = words.len() < FIRST_WORDS || high().any(|byte| times[byte] < ENOUGH_TIMES);
        if is_news && met.insert(&bytes[word.clone()]) {
            high().for_each(|byte| times[byte] = times[byte].saturating_add(1));
            total += word.len();
            words.push(word);
        }
    }
    words
}

/// The words with a little around each, one to a line.
pub fn joined(bytes: &[u8], words: &[Range<usize>]) -> Vec<u8> {
    let mut pieces: Vec<_> =
        words.iter().map(|word| around(bytes, word.clone(), CONTEXT, |byte| byte.is_ascii())).collect();
    pieces.sort_by_key(|piece| piece.start);
    pieces.dedup_by(|next, kept| {
        let touches = next.start <= kept.end;
        kept.end = if touches { kept.end.max(next.end) } else { kept.end };
        touches
    });
    pieces.into_iter().map(|piece| &bytes[piece]).collect::<Vec<_>>().join(&b'\n')
}
