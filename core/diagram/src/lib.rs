//! Lays a frame out as a scene: plain shapes at whole-pixel positions. Nothing here needs a browser.
//!
//! The drawing never grows with the data. Long buffers are windows, and few blocks are drawn in full.

mod arrows;
mod bits;
mod card;
mod chips;
mod exhibit;
mod fields;
pub mod flights;
mod input;
mod mask;
pub mod runs;
pub mod scene;
mod sharing;
mod slots;
#[cfg(test)]
mod tests;
mod text;
pub mod timeline;
mod writer;

use strscope_trace::Frame;
use strscope_trace::frame::{BlockView, Change, Interest};
use strscope_trace::narration::Language;
use strscope_trace::{Argument, Exhibit};
use strscope_trace::{BlockId, Region, Shape};

use scene::{Canvas, Point, Scene};
use text::Font;

/// The least width for which a layout is made.
pub const NARROWEST: i32 = 270;
/// Below this width, parts stack instead of standing side by side.
const WIDE: i32 = 680;
const MOST_CARDS: usize = 3;
const MOST_BLOCKS: usize = 10;
const HEADING_HEIGHT: i32 = 22;
const SECTION_GAP: i32 = 10;
/// Between a header and the buffer that belongs to it.
const BUFFER_GAP: i32 = 3;
/// Room for arrows to the left of the cards: beside the writer, and without it.
const BESIDE_WRITER: i32 = 40;
const GUTTER: i32 = 16;

/// What every part of a diagram is drawn from.
#[derive(Clone, Copy)]
pub struct Painter<'a> {
    pub frame: Frame<'a>,
    pub language: Language,
    pub width: i32,
    pub unfolded: &'a [BlockId],
    /// Leave the blocks out wherever there is something else to show.
    pub is_brief: bool,
}

impl Painter<'_> {
    pub fn scene(&self) -> Scene {
        let mut canvas = Canvas::default();
        let (blocks, left_out) = self.frame.blocks(MOST_BLOCKS);
        let shared = if self.frame.is_about_sharing() { self.shared(&blocks) } else { Vec::new() };
        let mut y = match shared.is_empty() {
            true => self.upper_part(&mut canvas),
            false => canvas.add("sharing", (0, 0), self.sharing(&shared)) + SECTION_GAP,
        };
        if !shared.is_empty() {
            canvas.focus = 0..y;
        }
        if self.is_brief && y > 0 && (self.frame.step().input.is_some() || self.frame.step().exhibit.is_some()) {
            return canvas.into_scene(self.width, y);
        }
        let shared: Vec<BlockId> = shared.iter().map(|block| block.id).collect();
        let (writers, blocks): (Vec<_>, Vec<_>) =
            blocks.into_iter().partition(|block| block.shape == Shape::UnicodeWriter);
        let (cards, mut chips) = split_cards(blocks, self.frame.step().exhibit.is_some());
        chips.retain(|chip| !shared.contains(&chip.id));
        if !cards.is_empty() || !writers.is_empty() || (self.frame.step().exhibit.is_none() && shared.is_empty()) {
            y = self.memory(&mut canvas, y, writers.last(), &cards);
        }
        if !chips.is_empty() {
            y += canvas.add("chips", (0, y), self.chips(&chips, left_out));
        }
        arrows::draw(&mut canvas);
        canvas.into_scene(self.width, y)
    }

    fn standing_exhibit(&self) -> Option<&Exhibit> {
        self.frame.step().exhibit.as_deref().filter(|exhibit| !exhibit.is_about_input())
    }

    /// Draws what is being read and what is made of it, and returns where that ends.
    fn upper_part(&self, canvas: &mut Canvas) -> i32 {
        let mut y = 0;
        if let Some(exhibit) = self.standing_exhibit() {
            let part = self.exhibit(exhibit);
            canvas.focus = part.focus.clone();
            y += canvas.add("exhibit", (0, y), part) + SECTION_GAP;
        }
        if let Some(view) = self.frame.input().filter(|view| view.is_active || y == 0) {
            let top = y;
            y += canvas.add("input", (0, y), self.input(&view));
            y += match self.frame.step().exhibit.as_deref().filter(|exhibit| exhibit.is_about_input()) {
                Some(working) => SECTION_GAP + canvas.add("working", (0, y + SECTION_GAP), self.exhibit(working)),
                None => canvas.add("bits", (0, y), self.bits(&view)),
            } + SECTION_GAP;
            canvas.focus = top..y;
        }
        y
    }

    /// Draws the writer and the cards from `top` down, and returns where they end.
    fn memory(&self, canvas: &mut Canvas, top: i32, writer: Option<&BlockView>, cards: &[BlockView]) -> i32 {
        let has_bytes_writer = cards.iter().any(|card| card.shape == Shape::BytesWriter);
        let keeps_room = writer.is_some() || (self.frame.involves_writer() && !has_bytes_writer);
        let left = match (keeps_room, self.is_wide()) {
            (true, true) => writer::WIDTH + BESIDE_WRITER,
            _ if keeps_room || cards.iter().any(|card| self.points_elsewhere(card)) => GUTTER,
            _ => 0,
        };
        let bottom = self.cards(canvas, (left, top), cards);
        // On a phone the writer goes last, which keeps the strings close to the input that fills them.
        let (x, y) = match self.is_wide() {
            true if keeps_room => (0, top),
            false if writer.is_some() => (GUTTER, bottom),
            _ => return bottom,
        };
        let is_kept = writer.is_some_and(|writer| writer.id.region == Region::Borrowed);
        let y = y + self.heading(canvas, if is_kept { "heading-stream" } else { "heading-stack" }, (x, y));
        bottom.max(y + canvas.add("writer", (x, y), self.writer(writer)) + SECTION_GAP)
    }

    fn cards(&self, canvas: &mut Canvas, (left, mut y): Point, cards: &[BlockView]) -> i32 {
        let sections = [
            (Region::Stack, "heading-small-buffer"),
            (Region::Borrowed, "heading-free-list"),
            (Region::Heap, "heading-heap"),
            (Region::Shared, "heading-shared"),
        ];
        for (region, heading) in sections {
            let mut section = cards.iter().filter(|card| card.id.region == region).peekable();
            if section.peek().is_some() {
                y += self.heading(canvas, heading, (left, y));
            } else if region == Region::Heap && cards.is_empty() {
                y += self.heading(canvas, heading, (left, y));
                y += canvas.add("vacancy", (left, y), self.vacancy(self.width - left, 64)) + SECTION_GAP;
            }
            for card in section {
                let top = y;
                for part in [card].into_iter().chain(card.buffer.as_deref()) {
                    y += canvas.add(&part.id.to_string(), (left, y), self.card(part, self.width - left)) + BUFFER_GAP;
                }
                let is_focus = [card.id, card.contents().id].map(Some).contains(&self.frame.focus());
                if is_focus && !self.frame.is_about_sharing() {
                    canvas.focus = top..y - BUFFER_GAP;
                }
                y += SECTION_GAP - BUFFER_GAP;
            }
        }
        y
    }

    fn is_wide(&self) -> bool {
        self.width >= WIDE
    }

    fn say(&self, key: &str, numbers: &[(&str, usize)]) -> String {
        let arguments: Vec<_> =
            numbers.iter().map(|(name, number)| (*name, Argument::Number(*number as u64))).collect();
        self.language.rich(key, &arguments).to_string()
    }

    fn heading(&self, canvas: &mut Canvas, key: &str, at: Point) -> i32 {
        let mut heading = Canvas::sized(HEADING_HEIGHT);
        heading.text((0, 13), Font::Heading, "muted", &self.language.text(key));
        canvas.add(key, at, heading)
    }

    /// A dashed outline where something will be.
    fn vacancy(&self, width: i32, height: i32) -> Canvas {
        let mut vacancy = Canvas::sized(height);
        vacancy.rect((0, 0), (width, height), "vacancy");
        vacancy.centred((width / 2, height / 2 + 4), Font::Note, "muted", &self.language.text("vacancy"));
        vacancy
    }
}

/// Divides blocks into those drawn in full and those only listed. Beside an exhibit, only the step's own count.
fn split_cards(blocks: Vec<BlockView>, has_exhibit: bool) -> (Vec<BlockView>, Vec<BlockView>) {
    let is_alive = |block: &BlockView| block.change != Change::Freed;
    let is_quiet = !blocks.iter().any(|block| block.interest > Interest::Idle && is_alive(block));
    let is_finished = is_quiet && !has_exhibit && blocks.iter().any(|block| block.is_of_this_line && is_alive(block));
    // Once a line's work is over, what it leaves behind takes the stage.
    let is_candidate = |block: &BlockView| {
        block.interest > Interest::Idle || (is_finished && block.is_of_this_line && is_alive(block))
    };
    let rank = |block: &BlockView| (block.interest, block.touched, block.id.number);
    let is_card: Vec<bool> = blocks
        .iter()
        .map(|block| {
            let ahead = blocks.iter().filter(|other| is_candidate(other) && rank(other) > rank(block));
            let ahead: usize = ahead.map(|other| 1 + usize::from(other.buffer.is_some())).sum();
            block.interest == Interest::Subject || (is_candidate(block) && ahead < MOST_CARDS)
        })
        .collect();
    let mut is_card = is_card.into_iter();
    blocks.into_iter().partition(|_| is_card.next().unwrap_or(false))
}
