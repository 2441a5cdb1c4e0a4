//! Which older encoding some data is most likely in, when all that is known of it is a traceback.

use super::lookup;
use crate::traceback::Report;
use crate::{Words, file, spelling};
use strscope_model::{Converter, Table};
use strscope_trace::Release;
use strscope_trace::narration::Language;

/// An encoding that has a language's letters and few others, and the Windows code page for that language.
const BY_LETTERS: [(&str, &str); 13] = [
    ("cp1252", "cp1252"),
    ("cp1250", "cp1250"),
    ("cp1254", "cp1254"),
    ("cp1257", "cp1257"),
    ("cp1251", "cp1251"),
    ("cp1253", "cp1253"),
    ("cp1255", "cp1255"),
    ("cp1256", "cp1256"),
    ("cp874", "cp874"),
    ("gb2312", "gbk"),
    ("big5", "cp950"),
    ("cp949", "cp949"),
    ("gbk", "gbk"),
];
const MOST_LETTERS: usize = 40;
/// An encoding, and the larger one whose text is often labelled with its name.
const SUPERSETS: [(&str, &str); 4] =
    [("gb2312", "gb18030"), ("shift_jis", "cp932"), ("euc_kr", "cp949"), ("big5", "cp950")];
/// In `cp1252`: the ellipsis, curly quotes, bullet, dashes and no-break space. Everyday GBK has none of these bytes.
const WESTERN_PUNCTUATION: [u8; 9] = [0x85, 0x91, 0x92, 0x93, 0x94, 0x95, 0x96, 0x97, 0xA0];
/// Of the bytes that start the commonest Chinese characters, those that start a word in `cp1252` too.
const WESTERN_INITIALS: [u8; 10] = [0xBF, 0xC0, 0xC1, 0xC4, 0xC5, 0xC7, 0xC9, 0xCD, 0xD3, 0xD6];

pub fn superset(name: &str) -> Option<&'static str> {
    SUPERSETS.iter().find(|(small, _)| *small == name).map(|(_, large)| *large)
}

pub fn can_encode(name: &str, chars: &[u32]) -> bool {
    Converter::named(Release::NEWEST, name).is_ok_and(|codec| codec.encode(chars, "strict").is_ok())
}

pub fn starts_utf8(byte: u8) -> bool {
    matches!(byte, 0xC2..=0xF4)
}

pub fn is_multibyte(name: &str) -> bool {
    !lookup::is_code_page(Release::NEWEST, name) && name != "latin-1"
}

/// Whether a character can start with this byte.
fn has_byte(name: &str, byte: u8) -> bool {
    if name == "gbk" { starts_gbk(byte) } else { decodes_from(name, byte) || Table::is_any_missed() }
}

/// It is asked for every Chinese reader, and is not worth the download of GBK's tables.
fn starts_gbk(byte: u8) -> bool {
    matches!(byte, 0..=0x7F | 0x81..=0xA8 | 0xB0..=0xF7)
}

fn decodes_from(name: &str, byte: u8) -> bool {
    let Ok(codec) = Converter::named(Release::NEWEST, name) else { return false };
    [&[byte][..], &[byte, 0xA1]].iter().any(|bytes| codec.decode(bytes, "strict").is_ok())
}

/// The code page of the language that the paste's own paths, code and words are in.
pub fn by_letters(report: &Report) -> Option<&'static str> {
    let is_foreign = |ch: &char| !ch.is_ascii() && ch.is_alphabetic();
    let letters: Vec<u32> = report.all.chars().filter(is_foreign).take(MOST_LETTERS).map(u32::from).collect();
    // Chinese and Korean encodings have the kana too.
    if letters.iter().any(|letter| matches!(letter, 0x3041..=0x30FF)) {
        return Some("cp932");
    }
    BY_LETTERS.iter().find(|(name, _)| !letters.is_empty() && can_encode(name, &letters)).map(|(_, page)| *page)
}

/// The data itself, if the failing statement spells it out.
fn by_content(report: &Report) -> Option<&'static str> {
    let code = &report.own_frame().0?.code;
    let literal = code.literals().find(|literal| literal.has_prefix('b') && literal.body.contains("\\x"))?;
    file::clear_encoding(&spelling::bytes_in(&code.text[literal.span])?.ok()?)
}

/// The likeliest that has the byte at which decoding stopped, and that has not failed already.
pub fn legacy(report: &Report, words: Words, stop: Option<(u8, usize)>, failed: &str) -> &'static str {
    let byte = stop.map(|(byte, _)| byte);
    let is_punctuation = byte.is_some_and(|byte| WESTERN_PUNCTUATION.contains(&byte));
    let by_reader = (words.0 == Language::Chinese && !is_punctuation).then_some("gbk");
    let by_first_byte = match stop {
        Some((byte @ 0xB0..=0xD7, 0)) if !WESTERN_INITIALS.contains(&byte) => Some("gbk"),
        Some((0x81..=0x83 | 0x88..=0x90, 0)) => Some("cp932"),
        _ => None,
    };
    let evidence = [by_content(report), by_letters(report), by_reader, by_first_byte];
    let is_possible = |name: &&str| {
        *name != failed
            && !report.tried.iter().any(|tried| tried == name)
            && byte.is_none_or(|byte| has_byte(name, byte))
    };
    evidence.into_iter().flatten().chain(["cp1252", "cp932", "gbk"]).find(is_possible).unwrap_or("latin-1")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_bytes_of_gbk_are_those_of_its_tables() {
        assert_eq!((0..=u8::MAX).find(|byte| starts_gbk(*byte) != decodes_from("gbk", *byte)), None);
    }
}
