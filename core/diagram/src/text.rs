//! The diagram's fonts, and how much room text in them needs.
//!
//! Widths are upper bounds for the widest common system fonts, so a layout is the same on every machine.

use strscope_trace::narration::glyph;

use super::scene::{Canvas, Point};

/// Each has a class of the same name in `diagram.css`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Font {
    Heading,
    Note,
    Small,
    Title,
    Code,
    Tiny,
    Digits,
    Glyph,
    /// For one character as a reader sees it, however many code points that has.
    Large,
}

impl Font {
    pub fn class(self) -> &'static str {
        ["heading", "note", "small", "title", "code", "tiny", "digits", "glyph", "large"][self as usize]
    }

    pub fn size(self) -> i32 {
        [11, 12, 11, 13, 12, 11, 14, 15, 22][self as usize]
    }

    pub fn is_monospace(self) -> bool {
        matches!(self, Self::Title | Self::Code | Self::Tiny | Self::Digits)
    }

    /// The middle of each character but spaces, in tenths of a pixel from the text's own. It is one, or monospaced.
    pub fn centres(self, text: &str) -> impl Iterator<Item = (char, i32)> {
        let advance = move |ch| self.size() * 6 - if ch == ' ' { 30 } else { 0 };
        let mut end = -text.chars().map(advance).sum::<i32>() / 2;
        let placed = text.chars().map(move |ch| {
            end += advance(ch);
            (ch, end - advance(ch) / 2)
        });
        placed.filter(|(ch, _)| *ch != ' ')
    }

    pub fn width(self, text: &str) -> i32 {
        if self == Self::Large {
            return self.size() * 3 / 2;
        }
        let is_monospace = self.is_monospace();
        let hundredths = |ch: char| match ch {
            '←' | '→' | '×' | '…' | '≥' | '·' | '∞' | '−' | ' '..='~' if is_monospace => 61,
            _ if self == Self::Heading && ch.is_ascii() => 84,
            ' ' | ',' | '.' | ':' | '\'' | 'i' | 'j' | 'l' => 34,
            'f' | 'r' | 't' | '(' | ')' | '-' => 42,
            'm' | 'w' | 'M' | 'W' => 100,
            '0'..='9' | 'a'..='z' | '_' => 64,
            ' '..='~' | '×' => 84,
            '\u{3000}'..='\u{D7FF}' | '\u{FF00}'..='\u{FFEF}' if self != Self::Heading => 102,
            _ => 128,
        };
        (text.chars().map(hundredths).sum::<i32>() * self.size() + 99) / 100
    }

    /// As much of the start of `text` as fits, with an ellipsis if that is not all.
    pub fn fit(self, text: &str, width: i32) -> String {
        let mut kept = text.to_owned();
        if self.width(text) > width {
            while !kept.is_empty() && self.width(&kept) + self.width("…") > width {
                kept.pop();
            }
            kept.push('…');
        }
        kept
    }
}

impl Canvas {
    /// Draws one character, or its name, centred on `at` in a space `width` wide.
    pub fn glyph(&mut self, at: Point, width: i32, ch: u32) {
        let glyph = glyph(ch);
        if glyph.is_name {
            self.centred(at, Font::Tiny, "muted", &Font::Tiny.fit(&glyph.text, width));
        } else {
            self.centred(at, Font::Glyph, "", &glyph.text);
        }
    }
}

/// The width of a cell that shows this many bytes in hex.
pub fn cell_width(bytes: usize) -> i32 {
    Font::Code.width(&"0".repeat(bytes * 3 - 1)).max(Font::Tiny.width("NBSP") - 1) + 2 + i32::from(bytes > 1)
}

/// The width of the count that stands for so many cells.
pub fn gap_width(count: usize) -> i32 {
    Font::Note.width(&format!("+{count}")) + 4
}
