//! Which blocks are on the stage, and where they and the writer stand.

use strscope_trace::frame::{BlockView, Change, Interest};
use strscope_trace::{Kind, Region, Shape};

use super::bar::Scale;
use super::scene::Canvas;
use super::text::Font;
use super::{GUTTER, Painter, SECTION_GAP, writer};

/// Room for the arrows between the writer and the blocks.
const BESIDE_WRITER: i32 = 36;

impl Painter<'_> {
    /// Draws from `top` down, and returns where it ends. In `company`, blocks that the step has no use for stay away.
    pub(super) fn memory(
        &self,
        canvas: &mut Canvas,
        top: i32,
        blocks: &[BlockView],
        left_out: usize,
        has_company: bool,
    ) -> i32 {
        let is_writer = |block: &&BlockView| block.shape == Shape::UnicodeWriter;
        let writer = blocks.iter().rfind(is_writer).filter(|_| self.fit.lenses > 0);
        let others: Vec<_> = blocks.iter().filter(|block| !is_writer(block)).collect();
        let ranked = self.ranked(&others, has_company);
        let shown: Vec<_> =
            others.iter().copied().filter(|block| ranked.iter().any(|own| own.id == block.id)).collect();
        let has_bytes_writer = shown.iter().any(|block| block.shape == Shape::BytesWriter);
        // The blocks need not move when a writer comes.
        let keeps_room = writer.is_some() || (self.fit.lenses > 0 && self.frame.awaits_writer() && !has_bytes_writer);
        let left = match (keeps_room, self.is_wide()) {
            (true, true) => writer::WIDTH + BESIDE_WRITER,
            _ if keeps_room || shown.iter().any(|block| self.points_elsewhere(block)) => GUTTER,
            _ => 0,
        };

        let mut y = top;
        if self.fit.is_roomy && !shown.is_empty() {
            let unshown = others.iter().filter(|block| block.change != Change::Freed).count() + left_out
                - shown.iter().filter(|block| block.change != Change::Freed).count();
            if unshown > 0 {
                canvas.right_aligned(
                    (self.width, y + 13),
                    Font::Small,
                    "muted",
                    &self.say("more-blocks", &[("count", unshown)]),
                );
            }
            y += self.heading(canvas, "heading-memory", (left, y));
        }
        let parts = shown.iter().flat_map(|block| [*block].into_iter().chain(block.buffer.as_deref()));
        let scale = Scale::new(self.width - left, parts, self.frame.sizes_of_line());
        let named = self.frame.step().blocks();
        for block in &shown {
            let has_lens = match ranked.iter().position(|own| own.id == block.id) {
                Some(0) => self.fit.lenses > 0 && !self.trades_lens_for_block(),
                Some(1) => self.fit.lenses > 1 && named.contains(&block.id),
                _ => false,
            };
            y += canvas.add(&block.id.to_string(), (left, y), self.card(block, scale, has_lens));
        }
        let Some(writer) = writer else { return y };

        // On a phone the writer goes last, which keeps the strings close to the input that fills them.
        let (x, mut below) = if self.is_wide() { (0, top) } else { (GUTTER, y) };
        if self.fit.is_roomy {
            let key = if writer.id.region == Region::Borrowed { "heading-stream" } else { "heading-stack" };
            below += self.heading(canvas, key, (x, below));
        }
        y.max(below + canvas.add("writer", (x, below), self.writer(writer)) + SECTION_GAP)
    }

    /// With room for only one open block, a change of buffers shows the old and the new, both closed.
    fn trades_lens_for_block(&self) -> bool {
        self.frame.step().kind == Kind::Switch
            && (self.fit.blocks, self.fit.lenses) == (1, 1)
            && self.unfolded.is_empty()
    }

    /// As many as there is room for, with the one that matters most first.
    fn ranked<'b>(&self, blocks: &[&'b BlockView], has_company: bool) -> Vec<&'b BlockView> {
        let (focus, named) = (self.frame.focus(), self.frame.step().blocks());
        let is_among = |block: &BlockView, ids: &[_]| ids.contains(&block.id) || ids.contains(&block.contents().id);
        let rank = |block: &BlockView| {
            let is_news = block.change != Change::None;
            let is_asked_for = self.unfolded.contains(&block.id);
            let is_focus = is_among(block, focus.as_slice());
            (is_asked_for, is_focus, is_among(block, &named), block.interest, is_news, block.touched, block.id.number)
        };
        let mut waiting: Vec<_> =
            blocks.iter().copied().filter(|block| !has_company || block.interest > Interest::Idle).collect();
        let mut ranked = Vec::new();
        while ranked.len() < self.fit.blocks.max(1) + usize::from(self.trades_lens_for_block())
            && let Some(best) = (0..waiting.len()).max_by_key(|index| rank(waiting[*index]))
        {
            ranked.push(waiting.swap_remove(best));
        }
        ranked
    }
}
