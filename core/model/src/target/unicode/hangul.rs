//! Korean syllables, which need no table: they are numbered by their first consonant, their vowel and their ending.
//!
//! `한` is U+D55C, 10588 after the first, and 10588 = (18 × 21 + 0) × 28 + 4: consonant 18 is `H`, vowel 0 is `A`, and
//! ending 4 is `N`. Its name is `HANGUL SYLLABLE HAN`, and its letters are U+1112, U+1161 and U+11AB.

use crate::target::Profile;

const FIRST_SYLLABLE: u32 = 0xAC00;
const FIRST_CONSONANT: u32 = 0x1100;
const FIRST_VOWEL: u32 = 0x1161;
/// Ending 0 is none at all, so this is one before the first letter that is an ending.
const NO_ENDING: u32 = 0x11A7;
const CONSONANTS: u32 = 19;
const VOWELS: u32 = 21;
const ENDINGS: u32 = 28;

/// How names spell the consonants, the vowels and the endings.
const SPELLINGS: [&str; 3] = [
    "G,GG,N,D,DD,R,M,B,BB,S,SS,,J,JJ,C,K,T,P,H",
    "A,AE,YA,YAE,EO,E,YEO,YE,O,WA,WAE,OE,YO,U,WEO,WE,WI,YU,EU,YI,I",
    ",G,GG,GS,N,NJ,NH,D,L,LG,LM,LB,LS,LT,LP,LH,M,B,BS,S,SS,NG,J,C,K,T,P,H",
];

fn offset(ch: u32, first: u32, count: u32) -> Option<u32> {
    ch.checked_sub(first).filter(|offset| *offset < count)
}

fn split(ch: u32) -> Option<[u32; 3]> {
    let number = offset(ch, FIRST_SYLLABLE, CONSONANTS * VOWELS * ENDINGS)?;
    Some([number / ENDINGS / VOWELS, number / ENDINGS % VOWELS, number % ENDINGS])
}

fn join([consonant, vowel, ending]: [u32; 3]) -> u32 {
    FIRST_SYLLABLE + (consonant * VOWELS + vowel) * ENDINGS + ending
}

/// A syllable's two or three letters.
pub fn letters(ch: u32) -> Option<impl Iterator<Item = u32>> {
    let [consonant, vowel, ending] = split(ch)?;
    let letters = [FIRST_CONSONANT + consonant, FIRST_VOWEL + vowel, NO_ENDING + ending];
    Some(letters.into_iter().filter(|letter| *letter != NO_ENDING))
}

/// Whether it is a vowel or an ending, and so may join what is before it.
pub fn may_join(ch: u32) -> bool {
    offset(ch, FIRST_VOWEL, VOWELS).or(offset(ch, NO_ENDING + 1, ENDINGS - 1)).is_some()
}

/// The syllable that the first letters make, and how many they are.
pub fn compose(profile: &Profile, letters: &[u32]) -> Option<(u32, usize)> {
    let slack = u32::from(profile.composes_hangul_loosely);
    let consonant = offset(*letters.first()?, FIRST_CONSONANT, CONSONANTS)?;
    let vowel = offset(*letters.get(1)?, FIRST_VOWEL, VOWELS + slack)?;
    let ending = letters.get(2).and_then(|letter| offset(*letter, NO_ENDING, ENDINGS + slack));
    Some(match ending.filter(|ending| ending + slack > 0) {
        Some(ending) => (join([consonant, vowel, ending]), 3),
        None => (join([consonant, vowel, 0]), 2),
    })
}

/// `HAN`.
pub fn spelling(ch: u32) -> Option<String> {
    SPELLINGS.iter().zip(split(ch)?).map(|(spellings, number)| spellings.split(',').nth(number as usize)).collect()
}

/// The syllable with that spelling. Each of its parts is the longest that fits.
pub fn spelled(mut spelling: &str) -> Option<u32> {
    let mut numbers = [0; 3];
    for (number, spellings) in numbers.iter_mut().zip(SPELLINGS) {
        let fitting = (0..).zip(spellings.split(',')).filter(|(_, part)| spelling.starts_with(part));
        let longest = fitting.max_by_key(|(_, part)| part.len())?;
        (*number, spelling) = (longest.0, &spelling[longest.1.len()..]);
    }
    spelling.is_empty().then(|| join(numbers))
}
