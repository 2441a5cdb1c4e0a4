//! The character sets that ISO 2022 switches between.

use super::chinese::gb2312_code;
use super::japanese::{KANA_BYTES, ROMAN, jis_code, kana_byte, rare, read_kana, wide_backslash};
use super::jis2004::Edition;
use super::map::{character_of, code_of, is_extension};
use super::shift::Mark;
use crate::codecs::mapping::Lookahead;
use crate::codecs::working::Working;
use crate::heap::Outcome;
use crate::objects::string::MAX_UNICODE;
use crate::target::Table;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Charset {
    Jis0208,
    /// Its first edition, which is only read.
    Jis1978,
    Jis0212,
    Roman,
    Katakana,
    Korean,
    Chinese,
    FirstPlane(Edition),
    SecondPlane(Edition),
    /// These two are only read, a character at a time.
    Latin1,
    Greek,
}

/// The upper half of ISO 8859-7, as it was in 1987. A space is a gap.
const GREEK: &str =
    "\u{A0}‘’£  ¦§¨© «¬\u{AD} ―°±²³΄΅Ά·ΈΉΊ»Ό½ΎΏΐΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡ ΣΤΥΦΧΨΩΪΫάέήίΰαβγδεζηθικλμνξοπρςστυφχψωϊϋόύώ";

pub(super) fn greek(byte: u8) -> Option<u32> {
    let Some(index) = byte.checked_sub(0xA0) else { return Some(byte.into()) };
    GREEK.chars().nth(index.into()).filter(|ch| *ch != ' ').map(u32::from)
}

impl Charset {
    /// The last byte of its escape sequence, its bytes for a character, and its name.
    fn entry(self) -> (u8, usize, &'static str) {
        match self {
            Self::Jis0208 => (b'B', 2, "JIS X 0208"),
            Self::Jis1978 => (b'@', 2, "JIS C 6226"),
            Self::Jis0212 => (b'D', 2, "JIS X 0212"),
            Self::Roman => (b'J', 1, "JIS X 0201"),
            Self::Katakana => (b'I', 1, "JIS X 0201 ｶﾅ"),
            Self::Korean => (b'C', 2, "KS X 1001"),
            Self::Chinese => (b'A', 2, "GB2312"),
            Self::FirstPlane(Edition::Of2000) => (b'O', 2, "JIS X 0213-1"),
            Self::FirstPlane(Edition::Of2004) => (b'Q', 2, "JIS X 0213-1"),
            Self::SecondPlane(_) => (b'P', 2, "JIS X 0213-2"),
            Self::Latin1 => (b'A', 1, "ISO 8859-1"),
            Self::Greek => (b'F', 1, "ISO 8859-7"),
        }
    }

    pub fn mark(self) -> Mark {
        self.entry().0 | if self.width() == 2 { 0x80 } else { 0 }
    }

    pub fn width(self) -> usize {
        self.entry().1
    }

    pub fn name(self) -> &'static str {
        self.entry().2
    }

    pub fn code(self, ch: u32, working: &mut Working) -> Outcome<Option<u32>> {
        let (code, wants_extension) = match self {
            Self::FirstPlane(edition) => (edition.code(ch, false, working)?, false),
            Self::SecondPlane(edition) => (edition.code(ch, false, working)?, true),
            _ if ch > MAX_UNICODE => return Ok(None),
            Self::Jis0208 => (jis_code(ch, working)?, false),
            Self::Jis0212 => (code_of(Table::JisEncode, ch, working)?, true),
            Self::Roman => (rare(&ROMAN, ch, true, working), false),
            Self::Katakana => (kana_byte(ch).map(|byte| (byte & 0x7F).into()), false),
            Self::Korean => (code_of(Table::KoreanEncode, ch, working)?, false),
            Self::Chinese => (gb2312_code(ch, working)?, false),
            Self::Jis1978 | Self::Latin1 | Self::Greek => (None, false),
        };
        Ok(code.filter(|code| is_extension(*code) == wants_extension).map(|code| code & 0x7FFF))
    }

    /// There are enough `bytes` for a character.
    pub fn read(self, bytes: &[u8], working: &mut Working) -> Outcome<Option<Lookahead>> {
        let code @ [row, cell] = [bytes[0], bytes[self.width() - 1]];
        let ch = match self {
            Self::Jis0208 | Self::Jis1978 | Self::FirstPlane(_) if let ch @ Some(_) = wide_backslash(code, working) => {
                ch
            }
            Self::Jis0208 | Self::Jis1978 => character_of(Table::Jis0208Decode, row, cell, working)?,
            Self::Jis0212 => character_of(Table::Jis0212Decode, row, cell, working)?,
            Self::Roman => rare(&ROMAN.map(|(ch, byte)| (byte, ch)), row.into(), false, working).or(Some(row.into())),
            Self::Katakana => return Ok(KANA_BYTES.contains(&(row | 0x80)).then(|| read_kana(&[row | 0x80], working))),
            Self::Korean => character_of(Table::Ksx1001Decode, row, cell, working)?,
            Self::Chinese => character_of(Table::Gb2312Decode, row, cell, working)?,
            Self::FirstPlane(edition) => {
                return Ok(
                    Some(edition.first_plane(code, working)?).filter(|found| !matches!(found, Lookahead::Bad { .. }))
                );
            }
            // In ISO 2022, the table overrules the one code that the older edition reads differently.
            Self::SecondPlane(_) => Edition::Of2004.second_plane(code, working)?,
            Self::Latin1 | Self::Greek => None,
        };
        Ok(ch.map(|ch| Lookahead::Char { ch, len: self.width() }))
    }
}
