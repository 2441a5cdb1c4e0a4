//! Captions, code and output in a picture, broken into lines with no browser to measure them.

use strscope_trace::narration::{Phrase, Rich, Style};

use super::markup::Markup;
use crate::text::Font;

/// A line of a picture may not start with one of these.
const CLOSING: &str = "，。、；：！？）》」』”’,.;:!?)";

pub type Line = Vec<(String, Style)>;

#[derive(Clone, Copy)]
pub struct Type {
    pub size: i32,
    pub leading: i32,
    /// Its name in `theme.css`.
    pub colour: &'static str,
}

pub fn code(text: &str) -> Rich {
    Rich(vec![Phrase { text: text.to_owned(), style: Style { code: true, strong: false }, is_value: true }])
}

/// Words with the space after each. Chinese may be broken between any two characters.
fn words(text: &str) -> Vec<&str> {
    let is_wide = |ch: char| matches!(ch, '\u{2E80}'..='\u{D7FF}' | '\u{FF00}'..='\u{FFEF}');
    let pairs = text.chars().zip(text.char_indices().skip(1));
    let may_break = |(before, (_, next)): &(char, (usize, char))| {
        (*before == ' ' || is_wide(*before) || is_wide(*next)) && *next != ' ' && !CLOSING.contains(*next)
    };
    let edges: Vec<_> =
        [0].into_iter().chain(pairs.filter(may_break).map(|(_, (at, _))| at)).chain([text.len()]).collect();
    edges.windows(2).map(|pair| &text[pair[0]..pair[1]]).collect()
}

impl Type {
    fn width(self, text: &str, style: Style) -> i32 {
        let font = if style.code { Font::Code } else { Font::Note };
        // Bold letters are wider, but a monospaced or Chinese one is not.
        let bolder =
            if style.strong && !style.code { font.width(&text.replace(|ch: char| !ch.is_ascii(), "")) / 8 } else { 0 };
        (font.width(text) + bolder) * self.size / font.size()
    }

    pub fn lines(self, rich: &Rich, width: i32) -> Vec<Line> {
        let (mut lines, mut used) = (Vec::<Line>::new(), 0);
        for Phrase { text, style, .. } in &rich.0 {
            // A word that is longer than a line is broken anywhere.
            let pieces = words(text).into_iter().flat_map(|word| {
                let is_long = self.width(word, *style) > width;
                word.split_inclusive(move |_| is_long)
            });
            for piece in pieces {
                let is_closing = piece.starts_with(|ch| CLOSING.contains(ch)) && piece.trim_end().chars().count() == 1;
                if lines.is_empty()
                    || (used + self.width(piece.trim_end(), *style) > width && !(is_closing && used <= width))
                {
                    lines.push(Line::new());
                    used = 0;
                }
                used += self.width(piece, *style);
                let last = lines.len() - 1;
                match lines[last].last_mut().filter(|(_, own)| own == style) {
                    Some((text, _)) => *text += piece,
                    None => lines[last].push((piece.to_owned(), *style)),
                }
            }
        }
        lines
    }
}

impl Markup {
    /// Draws lines downwards from `top`, and gives where they end.
    pub(super) fn lines(
        &mut self,
        lines: &[Line],
        (x, mut top): (i32, i32),
        Type { size, leading, colour }: Type,
    ) -> i32 {
        for line in lines {
            let y = top + (leading + size) / 2 - size / 6;
            self.open("text", "", &format!(r#"x="{x}" y="{y}" font-size="{size}""#));
            for (text, style) in line {
                let family =
                    if style.code { format!(r#" font-family="{}""#, self.variable("mono")) } else { String::new() };
                let weight = if style.strong { r#" font-weight="700""# } else { "" };
                self.leaf("tspan", "", &format!(r#"fill="{}"{family}{weight}"#, self.variable(colour)), text);
            }
            self.close();
            top += leading;
        }
        top
    }

    pub(super) fn band(&mut self, top: i32, (width, height): (i32, i32), colour: &str) {
        self.text +=
            &format!(r#"<rect y="{top}" width="{width}" height="{height}" fill="{}"/>"#, self.variable(colour));
    }
}
