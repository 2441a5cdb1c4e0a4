//! Lays a frame out as a scene: plain shapes at whole-pixel positions. Nothing here needs a browser.
//!
//! The drawing never grows with the data. Long buffers are windows, and what does not fit the stage is left out.

mod arrows;
mod bar;
mod bits;
mod card;
mod exhibit;
mod fields;
mod fit;
pub mod flights;
mod input;
mod lens;
mod lines;
mod mask;
mod memory;
pub mod picture;
pub mod runs;
pub mod scene;
mod sharing;
mod slots;
#[cfg(test)]
mod tests;
mod text;
pub mod timeline;
pub mod topics;
mod writer;

use strscope_trace::frame::{BlockView, Detail, Transfer};
use strscope_trace::narration::Language;
use strscope_trace::{Argument, BlockId, Exhibit, Frame};

use fit::{FITS, Fit, Rows};
use flights::Flight;
use scene::{Canvas, Point, Scene};
use text::Font;
use topics::Topic;

/// The least width for which a layout is made.
pub const NARROWEST: i32 = 270;
/// Below this width, parts stack instead of standing side by side.
const WIDE: i32 = 620;
const MOST_BLOCKS: usize = 10;
const HEADING_HEIGHT: i32 = 20;
const SECTION_GAP: i32 = 8;
/// Room for arrows to the left of the blocks.
const GUTTER: i32 = 16;

/// Where frames are drawn, and how.
#[derive(Clone, Copy)]
pub struct Stage<'a> {
    pub language: Language,
    pub width: i32,
    /// Only an unfolded header, or a stage that is too low for any one thing, makes a scene taller.
    pub height: i32,
    pub unfolded: &'a [BlockId],
    /// The only blocks to draw, as a framing names them. With none, it is those that matter most.
    pub only: &'a [String],
    /// Leave the blocks out wherever there is something else to show.
    pub is_brief: bool,
}

impl Stage<'_> {
    pub fn scene(self, frame: Frame) -> Scene {
        self.lay_out(frame, false)
    }

    /// What can be asked about in the frame's scene, in the order in which it is drawn.
    pub fn topics(self, frame: Frame) -> Vec<Topic> {
        topics::among(self.lay_out(frame, true).nodes, (0, 0))
    }

    fn lay_out(self, frame: Frame, is_asked: bool) -> Scene {
        let Self { language, width, height, unfolded, only, is_brief } = self;
        let transfers = &drawn_transfers(frame);
        let is_picked = !only.is_empty();
        let painter =
            |fit| Painter { frame, transfers, language, width, height, unfolded, is_brief, is_picked, is_asked, fit };
        let (blocks, left_out) = match only {
            _ if frame.detail == Detail::Lines => Default::default(),
            [] => frame.blocks(MOST_BLOCKS),
            _ => (frame.blocks_called(only).into_iter().take(MOST_BLOCKS).collect(), 0),
        };
        let mut scene = Canvas::default();
        // The rows of an exhibit give way before the block that the caption speaks of does.
        let is_bound = frame.detail == Detail::Lines || frame.focus().is_some();
        let is_unfolded = blocks.iter().any(|block| unfolded.contains(&block.id));
        let is_allowed = |fit: &Fit| match is_unfolded {
            true => fit.lenses > 0,
            false => fit.blocks > 0 || fit.rows == Rows::None || !is_bound,
        };
        for fit in FITS.into_iter().filter(is_allowed) {
            scene = match frame.detail {
                Detail::Lines => painter(fit).line(),
                _ => painter(fit).step(&blocks, left_out),
            };
            if scene.height <= height {
                break;
            }
        }
        arrows::draw(&mut scene);
        let height = scene.height;
        scene.into_scene(width, height)
    }

    /// The bytes that fly on the way from a neighbouring frame to this one, whose scene is given. The neighbour's is
    /// laid out again unless it has been `kept`.
    pub fn flights(self, frame: Frame, neighbour: Frame, scene: &Scene, kept: Option<&Scene>) -> Vec<Flight> {
        let is_backwards = frame.index < neighbour.index;
        let transfers = drawn_transfers(if is_backwards { neighbour } else { frame });
        if transfers.is_empty() {
            return Vec::new();
        }
        let other = match kept {
            Some(kept) => kept,
            None => &self.scene(neighbour),
        };
        let (earlier, later) = if is_backwards { (scene, other) } else { (other, scene) };
        flights::between(earlier, later, &transfers, is_backwards)
    }
}

/// Lines shows no copying.
fn drawn_transfers(frame: Frame) -> Vec<Transfer> {
    if frame.detail == Detail::Lines { Vec::new() } else { frame.transfers().collect() }
}

/// What every part of a diagram is drawn from.
#[derive(Clone, Copy)]
struct Painter<'a> {
    frame: Frame<'a>,
    /// The frame's, which may be thousands, and so are found only once.
    transfers: &'a [Transfer],
    language: Language,
    width: i32,
    height: i32,
    unfolded: &'a [BlockId],
    is_brief: bool,
    /// An author has chosen the blocks, so there may be others.
    is_picked: bool,
    /// It is the topics that are wanted.
    is_asked: bool,
    fit: Fit,
}

impl Painter<'_> {
    fn step(&self, blocks: &[BlockView], left_out: usize) -> Canvas {
        let (mut canvas, step) = (Canvas::default(), self.frame.step());
        // The names' words come with those of Lines.
        if self.frame.is_about_names() && self.language.lines().is_installed() && blocks.is_empty() {
            return self.line();
        }
        // A header that the reader has unfolded may take the whole stage.
        if self.fit.rows > Rows::Whole
            && let Some(own) = blocks.iter().find(|block| self.unfolded.contains(&block.id))
        {
            let height = self.memory(&mut canvas, 0, std::slice::from_ref(own), 0, false) - SECTION_GAP;
            return Canvas { height, ..canvas };
        }
        let shared = if self.frame.is_about_sharing() && !self.is_picked { self.shared(blocks) } else { Vec::new() };
        let top = match shared.is_empty() {
            true => self.upper_part(&mut canvas, !blocks.is_empty()),
            false => canvas.add("sharing", (0, 0), self.sharing(&shared)) + SECTION_GAP,
        };
        let is_enough = match self.frame.focus() {
            _ if top == 0 => false,
            _ if self.is_brief && (step.input.is_some() || step.exhibit.is_some()) => true,
            None => self.fit.blocks == 0 || self.fit.rows > Rows::Whole,
            Some(focus) => self.fit.blocks == 0 || (!self.fit.is_roomy && shared.iter().any(|block| block.id == focus)),
        };
        let has_company = step.exhibit.is_some() || !shared.is_empty();
        canvas.height = if is_enough { top } else { self.memory(&mut canvas, top, blocks, left_out, has_company) };
        if canvas.height == 0 {
            let note = if self.is_picked { String::new() } else { self.language.text("no-blocks") };
            canvas.text((0, 16), Font::Note, "muted", &Font::Note.fit(&note, self.width));
            canvas.height = HEADING_HEIGHT + SECTION_GAP;
        }
        Canvas { height: canvas.height - SECTION_GAP, ..canvas }
    }

    fn standing_exhibit(&self) -> Option<&Exhibit> {
        self.frame.step().exhibit.as_deref().filter(|exhibit| !exhibit.is_about_input())
    }

    /// Draws what is being read and what is made of it, and returns where that ends.
    fn upper_part(&self, canvas: &mut Canvas, has_blocks: bool) -> i32 {
        let mut y = 0;
        if let Some(exhibit) = self.standing_exhibit() {
            y += canvas.add("exhibit", (0, y), self.exhibit(exhibit)) + SECTION_GAP;
        }
        let is_wanted = |is_active| match y {
            0 => is_active || self.fit.is_roomy || !has_blocks,
            _ => is_active && self.fit.rows == Rows::Whole,
        };
        if let Some(view) = self.frame.input().filter(|view| is_wanted(view.is_active)) {
            y += canvas.add("input", (0, y), self.input(&view));
            y += match self.frame.step().exhibit.as_deref().filter(|exhibit| exhibit.is_about_input()) {
                Some(working) => 4 + canvas.add("working", (0, y + 4), self.exhibit(working)),
                None => canvas.add("bits", (0, y), self.bits(&view)),
            } + SECTION_GAP;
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
}
