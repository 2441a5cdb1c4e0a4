//! A bloom mask: 64 bits, each lit one showing the character that lit it, and a probe landing on its bit.

use strscope_trace::Mask;
use strscope_trace::narration::glyph;

use super::scene::{Canvas, Point};
use super::text::Font;

/// Room above a row of bits, for a probe or without one.
const LANE: i32 = 20;
const EMPTY_LANE: i32 = 4;
const BIT_HEIGHT: i32 = 30;
const NARROWEST_BIT: i32 = 15;
const WIDEST_BIT: i32 = 24;

/// A character, or else `fallback` if it has nothing to show.
fn shown(ch: u32, fallback: &str) -> String {
    Some(glyph(ch))
        .filter(|glyph| !glyph.is_name && glyph.text.chars().count() == 1)
        .map_or(fallback.to_owned(), |glyph| glyph.text)
}

/// If it `is_cropped`, only the row that the probe lands on is drawn.
pub(super) fn draw(mask: &Mask, room: i32, is_cropped: bool) -> Canvas {
    let per_row = [32, 22, 16].into_iter().find(|count| room / count >= NARROWEST_BIT).unwrap_or(11);
    let pitch = (room / per_row).min(WIDEST_BIT);
    let row_of = |bit: usize| bit as i32 / per_row;
    let probed = mask.probe.filter(|_| is_cropped).map(|ch| row_of(Mask::bit(ch)));
    let rows = probed.map_or(0..row_of(Mask::WIDTH - 1) + 1, |row| row..row + 1);
    let lane = if mask.probe.is_some() { LANE } else { EMPTY_LANE };
    let place = |bit: usize| -> Point {
        (bit as i32 % per_row * pitch, lane + (row_of(bit) - rows.start) * (lane + BIT_HEIGHT))
    };
    let mut canvas = Canvas::sized((rows.end - rows.start) * (lane + BIT_HEIGHT) + 4);
    // The unlit bits come first, and so make one run.
    let bits = |is_lit| mask.lit_by.iter().enumerate().filter(move |(_, lit_by)| lit_by.is_some() == is_lit);
    for (bit, lit_by) in bits(false).chain(bits(true)).filter(|(bit, _)| rows.contains(&row_of(*bit))) {
        let mut cell = Canvas::styled(if lit_by.is_some() { "bit lit" } else { "bit" });
        cell.backdrop((pitch - 1, BIT_HEIGHT), "");
        cell.centred((pitch / 2, 11), Font::Tiny, "muted", &bit.to_string());
        if let Some(ch) = lit_by {
            cell.centred((pitch / 2, 25), Font::Code, "emphasis", &shown(*ch, "●"));
        }
        canvas.add(&bit.to_string(), place(bit), cell);
    }
    if let Some(ch) = mask.probe {
        let mut probe = Canvas::styled("probe");
        probe.rect((-1, -LANE + 2), (pitch + 1, LANE - 2), "flag");
        probe.rect((-1, -1), (pitch + 1, BIT_HEIGHT + 2), "ring");
        probe.centred((pitch / 2, -5), Font::Code, "emphasis", &shown(ch, "▼"));
        canvas.add("probe", place(Mask::bit(ch)), probe);
    }
    canvas
}
