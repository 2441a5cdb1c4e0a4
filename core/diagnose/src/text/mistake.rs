//! One thing that has happened to a text, and how it is undone.

use super::mending::{self, Mended, PARTLY};
use super::wrappers::Wrapper;
use crate::Words;
use crate::encoding::Encoding;
use crate::plausibility::{BIT, Cost, LOST};
use crate::python::{Python, str_literal};
use strscope_trace::narration::Rich;

/// What each mistake costs, beyond the rarity of its encodings. Most garbled text was UTF-8.
const FROM_UTF8: Cost = 3 * BIT;
const FROM_OTHER: Cost = 6 * BIT;
/// A fix names no more runs than this.
const MOST_REPLACEMENTS: usize = 12;

/// Text in `source` was read as `assumed`.
#[derive(Clone, Copy, Debug)]
pub struct Round {
    pub source: &'static Encoding,
    pub assumed: &'static Encoding,
}

#[derive(Clone, Copy, Debug)]
pub enum Mistake {
    Wrapped(Wrapper),
    /// All of the text, with nothing lost.
    Misread(Round),
    /// Only some of it, or with damage.
    Mangled(Round),
}

/// A text with some mistakes undone.
#[derive(Clone, Debug)]
pub struct Repair {
    pub text: String,
    /// The last that was made comes first.
    pub mistakes: Vec<Mistake>,
    /// What gives this from `text`, if a line of Python can.
    pub python: Option<Python>,
    pub guesses: Vec<char>,
    pub is_partial: bool,
    /// A piece of the text as it was before a mistake that damaged it.
    pub example: Option<String>,
}

impl Round {
    pub fn names(self) -> [&'static str; 2] {
        [self.source.name, self.assumed.name]
    }

    pub fn rarity(self) -> Cost {
        // A label says Latin-1 far more often than it is true.
        if self.names() == ["cp1252", "latin-1"] {
            return FROM_UTF8;
        }
        (if self.source.is_utf8() { FROM_UTF8 } else { FROM_OTHER }) + self.source.as_source + self.assumed.as_mistake
    }

    fn undo(self, text: &str) -> Option<String> {
        self.source.try_decode(&self.assumed.encode(text)?, false)
    }

    /// The text before this mistake, and the calls that get it back.
    fn undo_exactly(self, text: &str) -> Option<(String, String)> {
        let origin = self.undo(text)?;
        let gaps = ('\u{80}'..='\u{9F}').chain(['€']).filter_map(|ch| Some((ch, self.assumed.gap(ch)?)));
        let smuggle = |(ch, byte): (char, u8)| format!(".replace({}, '\\udc{byte:x}')", str_literal(&ch.to_string()));
        let smuggled: String = gaps.filter(|(ch, _)| text.contains(*ch)).map(smuggle).collect();
        let handler = if smuggled.is_empty() { "" } else { ", 'surrogateescape'" };
        let (origin, source) = match origin.strip_prefix('\u{FEFF}') {
            Some(rest) if self.source.is_utf8() => (rest.to_owned(), "utf-8-sig"),
            Some(rest) if self.source.is_wide() => (rest.to_owned(), &self.source.name[..6]),
            _ => (origin, self.source.name),
        };
        Some((origin, format!("{smuggled}.encode('{}'{handler}).decode('{source}')", self.assumed.name)))
    }

    pub fn mend(self, text: &str) -> Option<Mended> {
        let mended = if self.source.is_utf8() { mending::mend(text, self.assumed) } else { self.word_by_word(text) }?;
        Some(Mended { damage: mended.damage + if mended.is_partial { PARTLY } else { 0 }, ..mended })
    }

    /// An older encoding has no pattern to go by, so each word that can be undone is.
    fn word_by_word(self, text: &str) -> Option<Mended> {
        let mut mended = Mended::default();
        for piece in text.split_inclusive(|ch: char| ch.is_ascii_whitespace() || ch == LOST) {
            let word = piece.trim_end_matches(LOST);
            match self.undo(word).filter(|origin| origin != word) {
                Some(origin) => {
                    mended.text.extend([&origin, &piece[word.len()..]]);
                    mended.changes.push((word.trim_ascii_end().to_owned(), origin.trim_ascii_end().to_owned()));
                }
                None => {
                    mended.text += piece;
                    mended.is_partial |= !word.is_ascii();
                }
            }
        }
        mended.changes.sort_unstable();
        mended.changes.dedup();
        Some(mended).filter(|mended| !mended.changes.is_empty())
    }
}

/// Calls of `replace` that give the mended text, if a few do.
fn replacing(text: &str, mended: &Mended) -> Option<String> {
    let mut changes: Vec<_> = mended.changes.iter().collect();
    changes.sort_by_key(|(old, _)| std::cmp::Reverse(old.len()));
    let is_enough = changes.len() <= MOST_REPLACEMENTS
        && changes.iter().fold(text.to_owned(), |text, (old, new)| text.replace(old, new)) == mended.text;
    let call = |(old, new): &&(String, String)| format!(".replace({}, {})", str_literal(old), str_literal(new));
    is_enough.then(|| changes.iter().map(call).collect())
}

impl Mistake {
    pub fn round(self) -> Option<Round> {
        if let Self::Misread(round) | Self::Mangled(round) = self { Some(round) } else { None }
    }

    pub fn label(self, words: Words) -> Rich {
        match self {
            Self::Wrapped(wrapper) => wrapper.label(words),
            Self::Misread(round) | Self::Mangled(round) => {
                words.say("misread", &[("source", round.source.name), ("assumed", round.assumed.name)])
            }
        }
    }
}

impl Repair {
    pub fn nothing(text: &str) -> Self {
        let (text, python) = (text.to_owned(), Some(Python::of("text")));
        Self { text, mistakes: Vec::new(), python, guesses: Vec::new(), is_partial: false, example: None }
    }

    /// A misreading that was exact in a sample is mended if the whole text needs that.
    pub fn undoing(mut self, mistake: Mistake) -> Option<Self> {
        match mistake {
            Mistake::Wrapped(wrapper) => {
                let unwrapped = wrapper.unwrap(&self.text)?;
                self.python = self.python.and_then(|python| wrapper.python(python, &self.text));
                self.text = unwrapped;
            }
            Mistake::Misread(round) => {
                let Some((text, calls)) = round.undo_exactly(&self.text) else {
                    return self.undoing(Mistake::Mangled(round));
                };
                (self.text, self.python) = (text, self.python.map(|python| python.then(&calls)));
            }
            Mistake::Mangled(round) => {
                let mended = round.mend(&self.text)?;
                self.python =
                    self.python.zip(replacing(&self.text, &mended)).map(|(python, calls)| python.then(&calls));
                let pieces = mended.changes.into_iter().map(|(_, new)| new).filter(|new| !new.contains(LOST));
                self.example = pieces.min_by_key(|new| !new.contains(&mended.guesses[..]));
                self.guesses.extend(mended.guesses);
                self.is_partial |= mended.is_partial;
                self.text = mended.text;
            }
        }
        self.mistakes.push(mistake);
        Some(self)
    }

    pub fn undoing_all(self, mistakes: &[Mistake]) -> Option<Self> {
        mistakes.iter().try_fold(self, |repair, mistake| repair.undoing(*mistake))
    }

    pub fn is_exact(&self) -> bool {
        !self.mistakes.iter().any(|mistake| matches!(mistake, Mistake::Mangled(_)))
    }
}
