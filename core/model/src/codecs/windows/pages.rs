//! The code pages as Windows itself converts them, which is not quite as Python's codecs of the same names do.
//!
//! Windows gives the gaps of cp1252 control characters, and has a euro sign in cp936. It also has a *best fit* for some
//! characters that a page lacks: `A` for `Ā`, and `8` for `∞`.

use crate::Reason;
use crate::codecs::Codec;
use crate::codecs::cjk::{Cjk, Shift};
use crate::codecs::mapping::Lookahead;
use crate::codecs::working::Working;
use crate::heap::{Outcome, refusal};
use crate::target::Table;
use crate::target::table::hex_at;

/// In a list, the value for a key that has none.
const NOTHING: u32 = 0xFFFF;
/// Four hex digits for a key, and four for its value.
const ENTRY: usize = 8;

/// Its lists are whole if it has one byte for each character, and else say only where it departs from Python's codec.
pub(super) struct Page {
    base: Option<Cjk>,
    decoding: &'static str,
    encoding: &'static str,
    fits: &'static str,
}

fn listed(list: &str, key: u32) -> Option<u32> {
    let (entries, key) = (list.as_bytes().as_chunks::<ENTRY>().0, format!("{key:04X}"));
    let index = entries.binary_search_by(|entry| entry[..ENTRY / 2].cmp(key.as_bytes())).ok()?;
    hex_at(list, index * ENTRY + ENTRY / 2, ENTRY / 2)
}

fn bytes_of(code: u32) -> Vec<u8> {
    code.to_be_bytes()[if code > 0xFF { 2 } else { 3 }..].to_vec()
}

impl Page {
    pub fn load(name: &str) -> Outcome<Self> {
        let rows = Table::WindowsPages.rows()?;
        let mut lists = rows.iter().map(|row| row.split(' '));
        let mut lists = lists.find_map(|mut row| (row.next() == Some(name)).then_some(row));
        let mut next = || lists.as_mut().and_then(Iterator::next).ok_or_else(|| refusal(Reason::Codec, name));
        let base = match Codec::named(if name == "cp936" { "gbk" } else { name }) {
            Some(Codec::Cjk(codec)) => Some(codec),
            _ => None,
        };
        Ok(Self { base, decoding: next()?, encoding: next()?, fits: next()? })
    }

    /// The bytes that come back as the same character.
    pub fn spell(&self, ch: u32) -> Outcome<Option<Vec<u8>>> {
        match (ch <= 0xFFFF).then(|| listed(self.encoding, ch)).flatten() {
            Some(code) => Ok((code != NOTHING).then(|| bytes_of(code))),
            None => self
                .base
                .map_or(Ok(None), |base| (base.entry().encode.1)(ch, &mut Shift::default(), &mut Working::new(false))),
        }
    }

    pub fn best_fit(&self, ch: u32) -> Option<Vec<u8>> {
        (ch <= 0xFFFF).then(|| listed(self.fits, ch)).flatten().map(bytes_of)
    }

    /// The character that `bytes` start with, and its length.
    pub fn read(&self, bytes: &[u8]) -> Outcome<Option<(u32, usize)>> {
        for len in 1..=bytes.len().min(if self.base.is_some() { 2 } else { 1 }) {
            let code = bytes[..len].iter().fold(0, |code, byte| code << 8 | u32::from(*byte));
            let found = match (listed(self.decoding, code), self.base) {
                (None, Some(base)) => {
                    match (base.entry().decode.1)(&bytes[..len], &mut Shift::default(), &mut Working::new(false))? {
                        Lookahead::Char { ch, len: own } if own == len => Some(ch),
                        _ => None,
                    }
                }
                (ch, _) => ch.filter(|ch| *ch != NOTHING),
            };
            if let Some(ch) = found {
                return Ok(Some((ch, len)));
            }
        }
        Ok(None)
    }
}
