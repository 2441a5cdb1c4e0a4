//! ISO 2022, in which the same seven-bit bytes mean whatever the last escape sequence has said.
//!
//! Models `Modules/cjkcodecs/_codecs_iso2022.c`. Take `'a語!'` in `iso2022_jp`:
//!
//! | Bytes | Meaning |
//! |---|---|
//! | `a` | Text starts in ASCII. |
//! | `ESC $ B` | *Designates* JIS X 0208, in which each character takes two bytes. |
//! | `8l` | `語`, which has the code 38 6C there. |
//! | `ESC ( B` | Back to ASCII. |
//! | `!` | |
//!
//! That replaces the set in the register G0. Korean puts its set in G1 once, and goes to it and back with SO and SI.

use super::charsets::Charset;
use super::shift::{ASCII, Mark, Shift};
use super::{CUT, Spelled, blamed};
use crate::codecs::mapping::Lookahead;
use crate::codecs::working::Working;
use crate::heap::{ExceptionClass, Outcome, error};
use crate::narration::hex;
use crate::trace::choices::Idea;

const ESCAPE: u8 = 0x1B;
const SHIFT_OUT: u8 = 0x0E;
const SHIFT_IN: u8 = 0x0F;
/// An escape sequence that has not ended within this many bytes is not one.
const LONGEST_SEQUENCE: usize = 16;

/// One of the codecs.
pub(super) struct Variant {
    /// Its sets besides ASCII, in the order in which the encoder tries them.
    pub sets: &'static [Charset],
    /// It keeps its sets in G1, and not in G0.
    pub locks: bool,
}

fn spelled(sequence: &[u8]) -> String {
    let name = |byte: &u8| if *byte == ESCAPE { "ESC".to_owned() } else { char::from(*byte).to_string() };
    sequence.iter().map(name).collect::<Vec<_>>().join(" ")
}

fn ends_sequence(byte: u8) -> bool {
    matches!(byte, b'@'..=b'Z')
}

/// The bytes that put a set into a register, unless it is there.
fn designate(shift: &mut Shift, register: usize, (mark, name): (Mark, &str), working: &mut Working) -> Vec<u8> {
    if std::mem::replace(&mut shift.sets[register], mark) == mark {
        return Vec::new();
    }
    let (place, last) = (b"()"[register], mark & 0x7F);
    let sequence = match mark {
        ..0x80 => vec![ESCAPE, place, last],
        // JIS X 0208 is older than the longer form.
        _ if mark == Charset::Jis0208.mark() => vec![ESCAPE, b'$', last],
        _ => vec![ESCAPE, b'$', place, last],
    };
    working.rule(Idea::Designate, || vec![name.to_owned(), spelled(&sequence)]);
    sequence
}

/// The byte that goes to G1 or back, unless the text is there.
fn lock(shift: &mut Shift, is_wanted: bool, working: &mut Working) -> Option<u8> {
    let byte = if is_wanted { SHIFT_OUT } else { SHIFT_IN };
    (std::mem::replace(&mut shift.is_shifted, is_wanted) != is_wanted).then(|| {
        working.rule(Idea::Lock, || vec![if is_wanted { "G1" } else { "G0" }.to_owned(), hex(&[byte])]);
        byte
    })
}

/// What takes the text back to ASCII at its end.
pub(super) fn end(shift: &mut Shift) -> Vec<u8> {
    let unseen = &mut Working::new(false);
    lock(shift, false, unseen).into_iter().chain(designate(shift, 0, (ASCII, ""), unseen)).collect()
}

impl Variant {
    pub fn spell(&self, ch: u32, shift: &mut Shift, working: &mut Working) -> Spelled {
        if let Ok(byte @ ..0x80) = u8::try_from(ch) {
            let sequence = designate(shift, 0, (ASCII, "ASCII"), working);
            return Ok(Some(sequence.into_iter().chain(lock(shift, false, working)).chain([byte]).collect()));
        }
        for set in self.sets {
            // Only the set that has the character is worth showing.
            if set.code(ch, &mut Working::new(false))?.is_none() {
                continue;
            }
            let code = set.code(ch, working)?.unwrap_or(0).to_be_bytes();
            let sequence = designate(shift, self.locks.into(), (set.mark(), set.name()), working);
            let locking = lock(shift, self.locks, working);
            return Ok(Some([&sequence, locking.as_slice(), &code[code.len() - set.width()..]].concat()));
        }
        Ok(None)
    }

    fn set(&self, mark: Mark) -> Option<Charset> {
        self.sets.iter().copied().find(|set| set.mark() == mark)
    }

    fn has_g2(&self) -> bool {
        self.sets.contains(&Charset::Latin1)
    }

    pub fn read(&self, bytes: &[u8], shift: &mut Shift, working: &mut Working) -> Outcome<Lookahead> {
        let itself = Lookahead::Char { ch: bytes[0].into(), len: 1 };
        Ok(match *bytes {
            _ if shift.is_passing => {
                shift.is_passing = !ends_sequence(bytes[0]);
                itself
            }
            [ESCAPE] => CUT,
            [ESCAPE, b'(' | b')' | b'$' | b'.' | b'&', ..] => self.read_sequence(bytes, shift, working),
            [ESCAPE, b'N'] if self.has_g2() => CUT,
            [ESCAPE, b'N', byte, ..] if self.has_g2() => self.read_single(byte, shift, working)?,
            [ESCAPE, ..] => {
                shift.is_passing = true;
                itself
            }
            [byte @ (SHIFT_OUT | SHIFT_IN), ..] if self.locks => {
                shift.is_shifted = byte == SHIFT_OUT;
                let register = if shift.is_shifted { "G1" } else { "G0" };
                working.rule(Idea::Lock, || vec![hex(&[byte]), register.to_owned()]);
                Lookahead::Shift { len: 1 }
            }
            [byte @ ..b' ', ..] => {
                shift.is_shifted &= byte != b'\n';
                itself
            }
            [0x80..=0xFF, ..] => blamed(1),
            _ => match self.set(shift.sets[usize::from(shift.is_shifted)]) {
                None => itself,
                Some(set) if bytes.len() < set.width() => CUT,
                Some(set) => set.read(bytes, working)?.unwrap_or(blamed(set.width())),
            },
        })
    }

    fn read_sequence(&self, bytes: &[u8], shift: &mut Shift, working: &mut Working) -> Lookahead {
        let mut last = 1;
        loop {
            match bytes.get(last..) {
                _ if last >= LONGEST_SEQUENCE => return blamed(1),
                None | Some([]) => return CUT,
                Some([byte, ..]) if ends_sequence(*byte) => break,
                // `ESC & @` says that the designation which follows is of the edition of 1990.
                Some([b'&', b'@', ..]) if !self.locks => last += 3,
                _ => last += 1,
            }
        }
        let sequence = &bytes[..=last];
        let (register, mark) = match sequence[1..] {
            [b'$', mark] | [b'$', b'(', mark] => (0, mark | 0x80),
            [b'$', b')', mark] => (1, mark | 0x80),
            [b'(', mark] => (0, mark),
            [b')', mark] => (1, mark),
            [b'.', mark] if self.has_g2() => (2, mark),
            [_, _, ESCAPE, b'$', b'B'] if !self.locks => (0, Charset::Jis0208.mark()),
            _ => return blamed(sequence.len()),
        };
        let Some(name) = self.set(mark).map(Charset::name).or((mark == ASCII).then_some("ASCII")) else {
            return blamed(sequence.len());
        };
        shift.sets[register] = mark;
        working.rule(Idea::Designate, || vec![spelled(sequence), name.to_owned()]);
        Lookahead::Shift { len: sequence.len() }
    }

    /// `ESC N` takes one character from G2.
    fn read_single(&self, byte: u8, shift: &Shift, working: &mut Working) -> Outcome<Lookahead> {
        let ch = match self.set(shift.sets[2]) {
            None => byte.is_ascii().then_some(byte.into()),
            Some(Charset::Latin1) => byte.is_ascii().then_some(u32::from(byte) + 0x80),
            Some(Charset::Greek) => super::charsets::greek(byte ^ 0x80),
            Some(_) => return Err(error(ExceptionClass::RuntimeError, "internal codec error")),
        };
        working.rule(Idea::Single, || vec![format!("ESC N {byte:02X}"), hex(&[byte ^ 0x80])]);
        Ok(ch.map_or(blamed(3), |ch| Lookahead::Char { ch, len: 3 }))
    }
}
