//! A stop of Lines: the strings that the line is about, laid open, and below them the names and what they mean.

mod names;
mod opened;

use super::scene::Canvas;
use super::text::Font;
use super::{HEADING_HEIGHT, Painter, SECTION_GAP};
use strscope_trace::frame::Detail;
use strscope_trace::lines::{Identity, Marking};

/// The height at which a string and a container both fit.
const ROOM_FOR_BOTH: i32 = 330;

impl Painter<'_> {
    pub(super) fn line(&self) -> Canvas {
        let mut canvas = Canvas::styled("lines");
        let Some((stop, before)) = self.frame.line_stop() else { return canvas };
        let is_marked = stop.opened.iter().any(|text| text.marking != Marking::None);
        // A frame, or a container that has just changed, needs the room more than a string that only passed by.
        let most = match names::has_news(stop, before) {
            _ if self.frame.detail != Detail::Lines => 0,
            true if !is_marked => usize::from(stop.scopes.len() > 1 || self.height >= ROOM_FOR_BOTH),
            _ => 1 + usize::from(self.fit.blocks > 0),
        };
        let opened = &stop.opened[stop.opened.len().saturating_sub(most)..];
        for text in opened {
            canvas.height +=
                canvas.add(&text.block.to_string(), (0, canvas.height), self.opened(text, stop)) + SECTION_GAP;
        }
        let drawn: Vec<_> = opened.iter().map(|text| Identity::Block(text.block)).collect();
        let names = self.names(stop, before, &drawn, self.height - canvas.height);
        canvas.height += canvas.add("names", (0, canvas.height), names);
        if canvas.height == 0 {
            canvas.text((0, 16), Font::Note, "muted", &self.language.text("lines-nothing"));
            canvas.height = HEADING_HEIGHT + SECTION_GAP;
        }
        Canvas { height: canvas.height - SECTION_GAP, ..canvas }
    }
}
