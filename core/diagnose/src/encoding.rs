//! The encodings that a diagnosis tries, each run by its modelled codec.

use std::sync::OnceLock;

use super::plausibility::{BIT, Cost, LOST};
use strscope_model::{Converter, DecodeFailure, Family, Table};
use strscope_trace::Release;

/// Too rare to be tried.
const NEVER: Cost = 99;
/// Each with how rarely text is written in it, and how rarely it is assumed by mistake, in bits.
const KNOWN: [(&str, Cost, Cost); 61] = [
    ("utf-8", 0, 4),
    ("cp1252", 2, 0),
    ("latin-1", 3, 1),
    ("gbk", 2, 2),
    ("cp932", 2, 3),
    ("shift_jis", 4, 5),
    ("euc_jp", 3, 5),
    ("cp950", 2, 4),
    ("big5", 4, 6),
    ("cp949", 2, 5),
    ("gb18030", 6, 5),
    ("big5hkscs", 8, NEVER),
    ("euc_jis_2004", 9, NEVER),
    ("johab", 10, NEVER),
    ("cp1251", 2, 3),
    ("koi8-r", 4, 5),
    ("koi8-u", 6, 8),
    ("cp866", 4, 4),
    ("iso8859-5", 6, 7),
    ("mac-cyrillic", 8, 8),
    ("cp855", 9, NEVER),
    ("cp1250", 2, 5),
    ("iso8859-2", 3, 6),
    ("cp852", 7, 7),
    ("mac-latin2", 11, NEVER),
    ("iso8859-16", 11, NEVER),
    ("cp437", 7, 3),
    ("cp850", 6, 4),
    ("mac-roman", 6, 4),
    ("iso8859-15", 6, 7),
    ("cp1253", 2, 8),
    ("iso8859-7", 3, 9),
    ("cp737", 8, NEVER),
    ("cp1254", 2, 7),
    ("iso8859-9", 3, 8),
    ("cp857", 9, NEVER),
    ("iso8859-3", 11, NEVER),
    ("cp1257", 3, 8),
    ("iso8859-13", 4, NEVER),
    ("iso8859-4", 8, NEVER),
    ("cp775", 9, NEVER),
    ("cp1255", 2, 8),
    ("iso8859-8", 4, NEVER),
    ("cp862", 8, NEVER),
    ("cp1256", 2, 6),
    ("iso8859-6", 6, NEVER),
    ("cp720", 9, NEVER),
    ("cp874", 2, 7),
    ("cp1258", 5, 9),
    ("utf-16-le", 6, 10),
    ("utf-16-be", 8, 14),
    ("utf-32-le", 10, NEVER),
    ("utf-32-be", 10, NEVER),
    // A mark or an escape tells these.
    ("utf-8-sig", NEVER, NEVER),
    ("utf-16", NEVER, NEVER),
    ("utf-32", NEVER, NEVER),
    ("iso2022_jp", NEVER, NEVER),
    ("iso2022_jp_ext", NEVER, NEVER),
    ("iso2022_jp_2", NEVER, NEVER),
    ("iso2022_kr", NEVER, NEVER),
    ("hz", NEVER, NEVER),
];
/// How many bytes a codec is given at once, when only its errors are wanted.
const STRETCH: usize = 16 << 10;

#[derive(Debug)]
pub(crate) struct Encoding {
    pub name: &'static str,
    pub as_source: Cost,
    pub as_mistake: Cost,
    converter: Converter,
    pub page: Option<Page>,
}

/// A single-byte encoding.
#[derive(Debug)]
pub(crate) struct Page {
    chars: Vec<Option<char>>,
    /// Sorted by character.
    bytes: Vec<(char, u8)>,
}

fn chars(codes: Vec<u32>) -> impl Iterator<Item = char> {
    codes.into_iter().map(|code| char::from_u32(code).unwrap_or(LOST))
}

/// What any of Python's codecs makes of some bytes, if they are valid.
pub(crate) fn decoded(name: &str, bytes: &[u8]) -> Option<String> {
    let codes = Converter::named(Release::NEWEST, name).ok()?.decode(bytes, "strict").ok()?;
    codes.into_iter().map(char::from_u32).collect()
}

impl Page {
    fn of(converter: Converter) -> Option<Self> {
        let codes = converter.decode(&Vec::from_iter(0..=u8::MAX), "surrogateescape").ok()?;
        let chars: Vec<_> = codes.into_iter().map(char::from_u32).collect();
        let mut bytes: Vec<_> = chars.iter().zip(0..=u8::MAX).filter_map(|(ch, byte)| Some(((*ch)?, byte))).collect();
        bytes.sort_unstable();
        Some(Self { chars, bytes })
    }

    pub fn char(&self, byte: u8) -> Option<char> {
        self.chars[usize::from(byte)]
    }

    pub fn byte(&self, ch: char) -> Option<u8> {
        self.bytes.binary_search_by_key(&ch, |(own, _)| *own).ok().map(|index| self.bytes[index].1)
    }
}

impl Encoding {
    fn known() -> &'static [Self] {
        static ALL: OnceLock<Vec<Encoding>> = OnceLock::new();
        // What is worked out here is kept, and so must not lack a table.
        if [Table::Names, Table::Pages].map(Table::installed_rows).contains(&None) {
            return &[];
        }
        ALL.get_or_init(|| KNOWN.into_iter().filter_map(Self::new).collect())
    }

    fn new((name, source, mistake): (&'static str, Cost, Cost)) -> Option<Self> {
        let converter = Converter::named(Release::NEWEST, name).ok()?;
        let is_page = matches!(converter.family(), Family::CodePage | Family::Latin1);
        let page = is_page.then(|| Page::of(converter)).flatten();
        Some(Self { name, as_source: source * BIT, as_mistake: mistake * BIT, converter, page })
    }

    /// Those that text may be written in. UTF-8 is the first.
    pub fn sources() -> impl Iterator<Item = &'static Self> + Clone {
        Self::known().iter().filter(|encoding| encoding.as_source < NEVER * BIT)
    }

    pub fn mistakes() -> impl Iterator<Item = &'static Self> {
        Self::known().iter().filter(|encoding| encoding.as_mistake < NEVER * BIT)
    }

    pub fn named(name: &str) -> Option<&'static Self> {
        Self::known().iter().find(|encoding| encoding.name == name)
    }

    pub fn is_utf8(&self) -> bool {
        self.name.starts_with("utf-8")
    }

    /// Whether it is one of the two that most programs assume.
    pub fn is_western(&self) -> bool {
        matches!(self.name, "cp1252" | "latin-1")
    }

    pub fn is_wide(&self) -> bool {
        self.converter.family() == Family::Wide
    }

    /// The byte that a browser or Windows reads as this character, though Python's codec lacks it.
    pub fn gap(&self, ch: char) -> Option<u8> {
        match (ch, &self.page) {
            ('\u{80}'..='\u{9F}', Some(page)) => Some(ch as u8).filter(|byte| page.char(*byte).is_none()),
            // Chinese Windows has the euro at 80.
            ('€', None) if self.name.starts_with("gb") => Some(0x80),
            _ => None,
        }
    }

    pub fn encode(&self, text: &str) -> Option<Vec<u8>> {
        let code = |ch| self.gap(ch).map_or(ch.into(), |byte| 0xDC00 + u32::from(byte));
        match &self.page {
            _ if self.is_utf8() => Some(text.into()),
            Some(page) => text.chars().map(|ch| page.byte(ch).or_else(|| self.gap(ch))).collect(),
            None => {
                let errors = if text.contains(|ch| self.gap(ch).is_some()) { "surrogateescape" } else { "strict" };
                self.converter.encode(&text.chars().map(code).collect::<Vec<_>>(), errors).ok()
            }
        }
    }

    /// The text, and how many bytes it took. If the bytes are cut from more, the last character may be unfinished.
    pub fn decode(&self, bytes: &[u8], is_cut: bool) -> Result<(String, usize), DecodeFailure> {
        let quickly = match &self.page {
            Some(page) => bytes.iter().map(|byte| page.char(*byte)).collect(),
            None => str::from_utf8(bytes).ok().filter(|_| self.name == "utf-8").map(str::to_owned),
        };
        match quickly {
            Some(text) => Ok((text, bytes.len())),
            None => self.converter.decode_strictly(bytes, is_cut).map(|(codes, len)| (chars(codes).collect(), len)),
        }
    }

    /// The same where nobody asks why it fails.
    pub fn try_decode(&self, bytes: &[u8], is_cut: bool) -> Option<String> {
        match &self.page {
            Some(page) => bytes.iter().map(|byte| page.char(*byte)).collect(),
            None if self.name == "utf-8" && !is_cut => str::from_utf8(bytes).ok().map(str::to_owned),
            None => self.decode(bytes, is_cut).ok().map(|(text, _)| text),
        }
    }

    /// With one of Python's error handlers, so that it cannot fail.
    pub fn decode_with(&self, bytes: &[u8], errors: &str) -> String {
        let quickly = (self.page.is_some() || self.name == "utf-8").then(|| self.try_decode(bytes, false)).flatten();
        quickly.unwrap_or_else(|| chars(self.converter.decode(bytes, errors).unwrap_or_default()).collect())
    }

    /// Where decoding stops, going on from the start of a character.
    pub fn next_error(&self, bytes: &[u8], mut from: usize) -> Option<usize> {
        match &self.page {
            Some(page) if !page.chars.contains(&None) => None,
            Some(page) => bytes[from..].iter().position(|byte| page.char(*byte).is_none()).map(|at| from + at),
            None if self.is_utf8() => str::from_utf8(&bytes[from..]).err().map(|error| from + error.valid_up_to()),
            None => loop {
                // A codec that has a state is given all at once.
                let end = if self.as_source < NEVER * BIT { bytes.len().min(from + STRETCH) } else { bytes.len() };
                match self.converter.decode_strictly(&bytes[from..end], end < bytes.len()) {
                    Ok(_) if end == bytes.len() => return None,
                    Ok((_, len)) => from += len,
                    Err(failure) => return Some((from + failure.position).min(bytes.len() - 1)),
                }
            },
        }
    }
}
