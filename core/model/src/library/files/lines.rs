//! What the `newline` argument does to text on its way in and out.

use crate::heap::{Machine, Outcome};
use crate::library::modules::making::{given, value_error};
use crate::value::{Arguments, Value};

pub(super) const CR: u32 = '\r' as u32;
pub(super) const LF: u32 = '\n' as u32;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Newline {
    /// `None`: any line end is read as `\n`.
    Unified,
    /// `''`: any line end is one, and stays as it is.
    Any,
    /// Only this ends a line, and `\n` is written as it.
    Only(&'static [u32]),
}

impl Newline {
    pub fn of(vm: &mut Machine, arguments: &Arguments, value: Option<&Value>) -> Outcome<Self> {
        let word = arguments.c_name(vm, given(value))?;
        Self::named(word.as_deref()).ok_or_else(|| match arguments.name.ends_with("StringIO") {
            true => arguments.refused(),
            false => value_error(&format!("illegal newline value: {}", word.unwrap_or_default())),
        })
    }

    fn named(word: Option<&str>) -> Option<Self> {
        Some(match word {
            None => Self::Unified,
            Some("") => Self::Any,
            Some("\n") => Self::Only(&[LF]),
            Some("\r") => Self::Only(&[CR]),
            Some("\r\n") => Self::Only(&[CR, LF]),
            Some(_) => return None,
        })
    }

    /// The text as it is written, if that is different.
    pub fn written(self, chars: impl Iterator<Item = u32>) -> Option<Vec<u32>> {
        let Self::Only(end @ [CR, ..]) = self else { return None };
        let (mut written, mut has_changed) = (Vec::new(), false);
        for ch in chars {
            if ch == LF {
                written.extend(end)
            } else {
                written.push(ch)
            }
            has_changed |= ch == LF;
        }
        has_changed.then_some(written)
    }

    /// The text as a `StringIO` keeps it, if that is different.
    pub fn stored(self, chars: impl Iterator<Item = u32>) -> Option<Vec<u32>> {
        if self != Self::Unified {
            return self.written(chars);
        }
        let (raw, mut unified) = (chars.collect::<Vec<_>>(), Vec::new());
        self.read(&raw, &mut unified, usize::MAX, false);
        raw.contains(&CR).then_some(unified)
    }

    /// The length of the first line of such a text.
    pub fn line_len(self, chars: impl Iterator<Item = u32>) -> usize {
        let (mut chars, mut last, mut len) = (chars.peekable(), 0, 0);
        while let Some(ch) = chars.next() {
            len += 1;
            if self.ends_line(&[std::mem::replace(&mut last, ch), ch], chars.peek() == Some(&LF)) {
                break;
            }
        }
        len
    }

    fn ends_line(self, line: &[u32], is_before_feed: bool) -> bool {
        match self {
            Self::Only(end) => line.ends_with(end),
            _ => line.ends_with(&[LF]) || (line.ends_with(&[CR]) && !is_before_feed),
        }
    }

    /// Whether a `\r` at the end of what has come so far must wait for what follows.
    pub fn waits(self) -> bool {
        !matches!(self, Self::Only(_))
    }

    /// Moves text from `raw` to `out`, until that has `most` characters or, if `by_line`, a whole line. Returns how
    /// much of `raw` it used, and whether that was enough.
    pub fn read(self, raw: &[u32], out: &mut Vec<u32>, most: usize, by_line: bool) -> (usize, bool) {
        let mut used = 0;
        while let Some(&ch) = raw.get(used).filter(|_| out.len() < most) {
            let is_pair = raw[used..].starts_with(&[CR, LF]);
            used += 1 + usize::from(is_pair && self == Self::Unified);
            out.push(if ch == CR && self == Self::Unified { LF } else { ch });
            if by_line && self.ends_line(out, is_pair) {
                return (used, true);
            }
        }
        (used, out.len() == most)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lines(word: Option<&str>) -> Vec<String> {
        let (newline, raw) = (Newline::named(word).unwrap(), "a\r\nb\rc\nd".chars().map(u32::from).collect::<Vec<_>>());
        let mut rest = &raw[..];
        let next = || {
            let mut line = Vec::new();
            rest = &rest[newline.read(rest, &mut line, usize::MAX, true).0..];
            (!line.is_empty()).then(|| line.into_iter().filter_map(char::from_u32).collect())
        };
        std::iter::from_fn(next).collect()
    }

    #[test]
    fn each_setting_has_its_own_lines() {
        assert_eq!(lines(None), ["a\n", "b\n", "c\n", "d"]);
        assert_eq!(lines(Some("")), ["a\r\n", "b\r", "c\n", "d"]);
        assert_eq!(lines(Some("\r")), ["a\r", "\nb\r", "c\nd"]);
        assert_eq!(lines(Some("\r\n")), ["a\r\n", "b\rc\nd"]);
    }
}
