//! EUC-KR and cp949, from `Modules/cjkcodecs/_codecs_kr.c`.

use super::map::{character_of, code_of, first_found, is_extension, read_euc, spell_euc, spell_extended};
use super::{BAD, CUT, Shift, Spelled, ascii, pair};
use crate::codecs::mapping::Lookahead;
use crate::codecs::working::{Working, code_point};
use crate::heap::Outcome;
use crate::narration::hex;
use crate::target::Table;
use crate::trace::choices::Rule;

pub(super) const FIRST_SYLLABLE: u32 = 0xAC00;
/// KS X 1001 has Unicode's compatibility letters, from U+3131 on, as A4 A1 onwards.
const LETTER_LEAD: u8 = 0xA4;
const FILLER: char = '\u{3164}';
/// The letters that can begin, carry and end a syllable, in Unicode's order of syllables.
pub(super) const LETTERS: [&str; 3] = [
    "ㄱㄲㄴㄷㄸㄹㅁㅂㅃㅅㅆㅇㅈㅉㅊㅋㅌㅍㅎ",
    "ㅏㅐㅑㅒㅓㅔㅕㅖㅗㅘㅙㅚㅛㅜㅝㅞㅟㅠㅡㅢㅣ",
    "\u{3164}ㄱㄲㄳㄴㄵㄶㄷㄹㄺㄻㄼㄽㄾㄿㅀㅁㅂㅄㅅㅆㅇㅈㅊㅋㅌㅍㅎ",
];

fn letter_bytes(letter: char) -> [u8; 2] {
    [LETTER_LEAD, (u32::from(letter) - 0x3131 + 0xA1) as u8]
}

pub(super) fn spell_euc_kr(ch: u32, _: &mut Shift, working: &mut Working) -> Spelled {
    if ch < 0x80 {
        return Ok(ascii(ch));
    }
    Ok(code_of(Table::KoreanEncode, ch, working)?.and_then(|code| {
        if !is_extension(code) {
            return spell_euc(code, working);
        }
        // A syllable that KS X 1001 lacks is spelled out as a filler and its three letters.
        let number = (ch - FIRST_SYLLABLE) as usize;
        let letters = LETTERS
            .iter()
            .zip([number / (21 * 28), number / 28 % 21, number % 28])
            .filter_map(|(set, index)| set.chars().nth(index));
        working.spell(
            Rule::Letters,
            || code_point(ch),
            &[FILLER].into_iter().chain(letters).flat_map(letter_bytes).collect::<Vec<_>>(),
        )
    }))
}

pub(super) fn read_euc_kr(bytes: &[u8], _: &mut Shift, working: &mut Working) -> Outcome<Lookahead> {
    if !bytes.starts_with(&letter_bytes(FILLER)) {
        return pair(bytes, |high, low| read_euc(Table::Ksx1001Decode, high, low, working));
    }
    let Some(eight) = bytes.first_chunk::<8>() else { return Ok(CUT) };
    let number = LETTERS.iter().zip(eight[2..].chunks(2)).try_fold(0, |number, (set, bytes)| {
        Some(number * set.chars().count() + set.chars().position(|letter| letter_bytes(letter) == bytes)?)
    });
    let ch = number.map(|number| FIRST_SYLLABLE + number as u32);
    working.rule(Rule::Letters, || vec![hex(eight), ch.map_or("✗".to_owned(), code_point)]);
    Ok(ch.map_or(BAD, |ch| Lookahead::Char { ch, len: 8 }))
}

pub(super) fn spell_cp949(ch: u32, _: &mut Shift, working: &mut Working) -> Spelled {
    Ok(first_found!(
        ascii(ch),
        code_of(Table::KoreanEncode, ch, working)?.and_then(|code| spell_extended(code, working))
    ))
}

pub(super) fn read_cp949(bytes: &[u8], _: &mut Shift, working: &mut Working) -> Outcome<Lookahead> {
    pair(bytes, |high, low| {
        Ok(first_found!(
            read_euc(Table::Ksx1001Decode, high, low, working)?,
            character_of(Table::Cp949Decode, high, low, working)?
        ))
    })
}
