//! The characters that a few others may stand for, if they are UTF-8 that was misread in a code page and then damaged.
//!
//! `”` is E2 80 9D. `cp1252` reads the first two as `â€` and has nothing for 9D, which is dropped or becomes `?`. So
//! `â€` may be any character that starts with E2 80 and ends with a byte that the page lacks.

use crate::encoding::{Encoding, Page};
use crate::plausibility::{BIT, Cost, LOST};

const NO_BREAK_SPACE: u8 = 0xA0;
const SOFT_HYPHEN: u8 = 0xAD;
/// What each kind of damage costs.
const REPLACED: Cost = 2 * BIT;
const DROPPED: Cost = 9;
const RETYPED: Cost = 6 * BIT;
const CUT: Cost = 8 * BIT;
/// With more ways than this, a character is lost.
const MOST_WAYS: usize = 70;
/// What a program that straightens quotes makes of Western Windows' punctuation.
const STRAIGHTENED: [(char, [u8; 2]); 3] = [('\'', [0x91, 0x92]), ('"', [0x93, 0x94]), ('-', [0x96, 0x97])];

#[derive(Clone, Copy, Debug)]
pub struct Way {
    pub ch: char,
    /// How many characters of the text it takes.
    pub len: usize,
    pub damage: Cost,
}

#[derive(Clone, Copy)]
struct Partial {
    code: u32,
    len: usize,
    damage: Cost,
}

pub struct Misreading {
    encoding: &'static Encoding,
    page: &'static Page,
    /// The bytes within a character that the page has nothing to show for.
    gaps: Vec<u8>,
    /// The text may have been put in capitals or in lower case.
    pub has_one_case: bool,
}

/// The bits of a first byte, and how many bytes follow it.
fn opening(byte: u8) -> Option<(u32, usize)> {
    let more = byte.leading_ones().checked_sub(1).filter(|_| matches!(byte, 0xC2..=0xF4))?;
    Some((u32::from(byte & (0x3F >> more)), more as usize))
}

fn is_inner(byte: &u8) -> bool {
    byte & 0xC0 == 0x80
}

/// The character, unless it has a shorter spelling.
fn finished(code: u32, more: usize) -> Option<char> {
    char::from_u32(code).filter(|ch| ch.len_utf8() == more + 1)
}

pub fn has_one_case(text: &str) -> bool {
    !text.contains(char::is_uppercase) || !text.contains(|ch: char| ch.is_lowercase() && !"ßªº".contains(ch))
}

impl Misreading {
    pub fn new(encoding: &'static Encoding, text: &str) -> Option<Self> {
        let page = encoding.page.as_ref()?;
        let gaps = (0x80..0xC0).filter(|byte| page.char(*byte).is_none_or(char::is_control)).collect();
        Some(Self { encoding, page, gaps, has_one_case: encoding.is_western() && has_one_case(text) })
    }

    fn byte(&self, ch: char) -> Option<u8> {
        // Text that has been through both Latin-1 and cp1252 has each one's spelling of these.
        let is_control = self.encoding.is_western() && matches!(ch, '\u{80}'..='\u{9F}');
        if is_control { Some(ch as u8) } else { self.page.byte(ch).or_else(|| self.encoding.gap(ch)) }
    }

    /// The bytes that a character stands for, as it is and in the other case.
    fn bytes(&self, ch: char) -> impl Iterator<Item = (u8, Cost)> {
        let other = match ch {
            'Μ' => Some('µ'),
            _ if ch.is_lowercase() => ch.to_uppercase().next(),
            _ => ch.to_lowercase().next(),
        };
        let other = other.filter(|other| self.encoding.is_western() && *other != ch).and_then(|other| self.byte(other));
        self.byte(ch)
            .map(|byte| (byte, 0))
            .into_iter()
            .chain(other.map(|byte| (byte, if self.has_one_case { REPLACED } else { CUT })))
    }

    /// The code that the text starts with, if all its bytes are there, and how many they are.
    fn code(&self, text: &[char]) -> Option<(u32, usize)> {
        let (bits, more) = opening(self.byte(*text.first().filter(|ch| !ch.is_ascii())?)?)?;
        let add = |code: u32, ch: &char| Some(code << 6 | u32::from(self.byte(*ch).filter(is_inner)? & 0x3F));
        Some((text.get(1..=more)?.iter().try_fold(bits, add)?, more + 1))
    }

    /// The character that the text starts with, if nothing has happened to its bytes.
    pub fn whole(&self, text: &[char]) -> Option<Way> {
        let (code, len) = self.code(text)?;
        // Java and some databases write the halves of a UTF-16 pair one by one.
        let pair = || {
            let units = [u16::try_from(code).ok()?, u16::try_from(self.code(&text[len..])?.0).ok()?];
            let ch = char::decode_utf16(units).next()?.ok().filter(|ch| ch.len_utf16() == 2)?;
            Some(Way { ch, len: 6, damage: 1 })
        };
        finished(code, len - 1).map(|ch| Way { ch, len, damage: 0 }).or_else(pair)
    }

    /// How many characters at the start are the first bytes of one, with the rest missing.
    pub fn stump(&self, text: &[char]) -> Option<usize> {
        let (_, more) = opening(self.byte(*text.first()?)?)?;
        let is_part = |ch: &&char| matches!(ch, &&LOST | '?') || self.byte(**ch).is_some_and(|byte| is_inner(&byte));
        Some(1 + text[1..].iter().take(more).take_while(is_part).count())
    }

    /// Each byte that may come next, how many characters that takes, and at what cost.
    fn next_bytes(&self, next: Option<char>) -> Vec<(u8, usize, Cost)> {
        let mut found = Vec::new();
        let gaps = |len, cost| self.gaps.iter().map(move |byte| (*byte, len, cost));
        found.extend(next.into_iter().flat_map(|ch| self.bytes(ch)).map(|(byte, cost)| (byte, 1, cost)));
        found.retain(|(byte, ..)| is_inner(byte));
        if self.page.char(NO_BREAK_SPACE) == Some('\u{A0}') && next.is_none_or(|ch| ch.is_ascii_whitespace()) {
            found.push((NO_BREAK_SPACE, 0, REPLACED + if next.is_some() { BIT } else { 0 }));
            found.extend((next == Some(' ')).then_some((NO_BREAK_SPACE, 1, REPLACED)));
        }
        match next {
            Some('?' | LOST | '\x1A') => found.extend(gaps(1, REPLACED)),
            _ => found.extend(gaps(0, DROPPED)),
        }
        if self.encoding.is_western() {
            found.push((SOFT_HYPHEN, 0, DROPPED));
            let straightened = STRAIGHTENED.iter().filter(|(ch, _)| Some(*ch) == next);
            found.extend(straightened.flat_map(|(_, bytes)| bytes.map(|byte| (byte, 1, RETYPED))));
        }
        found
    }

    /// What the start of the text may have been before it was damaged.
    pub fn damaged(&self, text: &[char]) -> Vec<Way> {
        let mut ways = Vec::new();
        for (first, damage) in text.first().into_iter().filter(|ch| !ch.is_ascii()).flat_map(|ch| self.bytes(*ch)) {
            let Some((code, more)) = opening(first) else { continue };
            let mut partials = vec![Partial { code, len: 1, damage }];
            for place in 0..more {
                let extend = |Partial { code, len, damage }| {
                    let bytes = self.next_bytes(text.get(len).copied()).into_iter();
                    // Of what starts with E2, everyday text has little but the quotes and dashes.
                    let is_usual = move |(byte, _, cost): &(u8, usize, Cost)| {
                        (first, place) != (0xE2, 0) || *cost == 0 || *byte == 0x80
                    };
                    bytes.filter(is_usual).map(move |(byte, more, cost)| Partial {
                        code: code << 6 | u32::from(byte & 0x3F),
                        len: len + more,
                        damage: damage + cost,
                    })
                };
                partials = partials.into_iter().flat_map(extend).collect();
                // Each byte that is made up must be paid for by the text, and one character cannot pay for many.
                partials.retain(|partial| partial.damage <= damage + 2 * DROPPED);
            }
            let least = partials.iter().map(|partial| partial.damage).min().unwrap_or_default();
            partials.retain(|partial| partial.damage <= least + DROPPED && (partial.len > 1 || damage == 0));
            if partials.len() > MOST_WAYS {
                partials.retain(|partial| partial.damage == least);
            }
            if partials.len() <= MOST_WAYS {
                let way = |Partial { code, len, damage }| {
                    let ch = finished(code, more)?;
                    // A lone `Ã` or `â` is a well-known sign, and a lone `Ø` is a letter. Nor is the invisible guessed at.
                    let is_bare = text[1..len].iter().all(char::is_ascii) && !matches!(first, 0xC2 | 0xC3 | 0xE2);
                    let is_invisible = damage > 0 && matches!(ch, '\u{2000}'..='\u{200F}');
                    Some(Way { ch, len, damage: damage + if is_bare || is_invisible { DROPPED } else { 0 } })
                };
                ways.extend(partials.into_iter().filter_map(way));
            }
        }
        let damage = |len| match (len == text.len(), len > 1 || text[0] == 'Ã') {
            (true, true) => DROPPED,
            (false, false) => CUT + DROPPED,
            _ => CUT,
        };
        ways.extend(self.stump(text).map(|len| Way { ch: LOST, len, damage: damage(len) }));
        ways
    }
}
