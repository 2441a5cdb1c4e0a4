//! What a file says of itself: a signature, a BOM, the escapes of ISO 2022, or a declaration.

use strscope_model::CodecName;
use strscope_trace::Release;

use crate::encoding::Encoding;

const MARKS: [(&[u8], &str); 5] = [
    (b"\xEF\xBB\xBF", "utf-8-sig"),
    (b"\xFF\xFE\0\0", "utf-32"),
    (b"\0\0\xFE\xFF", "utf-32"),
    (b"\xFF\xFE", "utf-16"),
    (b"\xFE\xFF", "utf-16"),
];
const BINARY: [(&[u8], &str); 10] = [
    (b"\x89PNG", "PNG"),
    (b"\xFF\xD8\xFF", "JPEG"),
    (b"GIF89a", "GIF"),
    (b"\x1F\x8B", "gzip"),
    (b"PK\x03\x04", "zip, xlsx, docx"),
    (b"%PDF-", "PDF"),
    (b"\xD0\xCF\x11\xE0", "xls, doc"),
    (b"SQLite format 3\0", "SQLite"),
    (b"\x93NUMPY", "NumPy"),
    (b"\x7FELF", "ELF"),
];
const SHIFTING: [&str; 5] = ["iso2022_jp", "iso2022_jp_ext", "iso2022_jp_2", "iso2022_kr", "hz"];
/// A declaration comes within so many bytes.
const HEAD: usize = 2048;
/// A codec that is not tried, and the one that has all its characters.
const LARGER: [(&str, &str); 4] =
    [("gb2312", "gbk"), ("euc_kr", "cp949"), ("tis_620", "cp874"), ("iso8859_11", "cp874")];

pub fn binary_format(bytes: &[u8]) -> Option<&'static str> {
    BINARY.iter().find(|(mark, _)| bytes.starts_with(mark)).map(|(_, format)| *format)
}

pub fn by_mark(bytes: &[u8]) -> Option<&'static Encoding> {
    Encoding::named(MARKS.iter().find(|(mark, _)| bytes.starts_with(mark))?.1)
}

/// The codec whose shifts some ASCII has.
pub fn by_shifts(bytes: &[u8]) -> Option<&'static Encoding> {
    let has = |shift: &[u8; 2]| bytes.array_windows().any(|pair| pair == shift);
    let names = SHIFTING
        .into_iter()
        .filter(|name| if *name == "hz" { has(b"~{") && has(b"~}") } else { has(b"\x1B$") || has(b"\x1B(") });
    let reads = |encoding: &&Encoding| encoding.try_decode(bytes, false).is_some_and(|text| !text.is_ascii());
    names.filter_map(Encoding::named).find(reads)
}

/// What XML, HTML, a mail or a coding comment claims. It is often wrong.
pub fn declared(bytes: &[u8]) -> Option<&'static Encoding> {
    let head = String::from_utf8_lossy(&bytes[..bytes.len().min(HEAD)]).to_lowercase();
    let rest = ["coding=", "charset=", "coding:"].into_iter().find_map(|word| Some(head.split_once(word)?.1))?;
    let name = rest
        .trim_start_matches([' ', '"', '\''])
        .split(|ch: char| !ch.is_ascii_alphanumeric() && !"-_".contains(ch))
        .next()?;
    let module = |name: &str| CodecName::look_up(Release::NEWEST, name).map(|info| info.module);
    let named = module(name).or_else(|| module(&name.replace("windows-", "cp").replace("x-", "")))?;
    let named = LARGER.iter().find(|(small, _)| *small == named).map_or(named, |(_, large)| large);
    Encoding::sources().find(|encoding| module(encoding.name) == Some(named))
}
