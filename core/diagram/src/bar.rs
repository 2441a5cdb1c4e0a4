//! A block as a bar, whose width is its size. All the bars in view share one scale.

use std::ops::Range;

use strscope_trace::frame::BlockView;
use strscope_trace::narration::hex;

use super::Painter;
use super::scene::{Canvas, Port, Side, Spot};
use super::text::{Font, cell_width};

pub(super) const HEIGHT: i32 = 20;
const MOST_PIXELS_PER_BYTE: i32 = 7;
/// A block that would need more is drawn with a break.
const MOST_BYTES_PER_PIXEL: i32 = 2;
/// Bytes for which the scale must have room, so that the largest header leaves some for the slots.
const ENDS_OF_A_BROKEN_BAR: usize = 110;
/// How many slots of a bar can be seen to fly.
const MOST_SPOTS: usize = 12;

#[derive(Clone, Copy)]
pub(super) struct Scale {
    pub width: i32,
    /// So many bytes take so many pixels.
    bytes: usize,
    pixels: i32,
}

fn occupied(block: &BlockView) -> usize {
    block.given.unwrap_or(block.size)
}

impl Scale {
    /// It also leaves room for blocks of the sizes `to_come`.
    pub fn new<'a>(
        width: i32,
        blocks: impl Iterator<Item = &'a BlockView>,
        to_come: impl Iterator<Item = usize>,
    ) -> Self {
        let most = (width * MOST_BYTES_PER_PIXEL) as usize;
        let sizes: Vec<_> = blocks.map(occupied).collect();
        let largest = sizes.iter().copied().filter(|size| *size <= most).max().unwrap_or(0);
        // One that is far larger would make specks of these.
        let largest = to_come.filter(|size| *size <= most.min(2 * largest)).fold(largest, usize::max);
        let (pixels, largest) = if sizes.iter().any(|size| *size > most) {
            (width * 3 / 4, largest.max(ENDS_OF_A_BROKEN_BAR))
        } else {
            (width, largest)
        };
        Self { width, bytes: largest.max((pixels / MOST_PIXELS_PER_BYTE) as usize), pixels }
    }

    fn of(self, bytes: usize) -> i32 {
        (bytes as i64 * i64::from(self.pixels) / self.bytes as i64) as i32
    }

    pub fn is_broken(self, block: &BlockView) -> bool {
        occupied(block) > self.bytes
    }

    /// Where an offset into the block is. A broken bar has its two ends to scale, and its slots squeezed between.
    pub fn x(self, block: &BlockView, offset: usize) -> i32 {
        let slots = slot_bytes(block);
        let from_end = |offset: usize| self.width - self.of(occupied(block) - offset);
        match offset {
            _ if !self.is_broken(block) || offset <= slots.start => self.of(offset),
            _ if offset >= slots.end => from_end(offset),
            _ => {
                let (left, right) = (self.of(slots.start), from_end(slots.end));
                left + ((offset - slots.start) as i64 * i64::from(right - left) / slots.len() as i64) as i32
            }
        }
    }
}

/// A block with no slots is all header.
fn slot_bytes(block: &BlockView) -> Range<usize> {
    block.layout.slots.map_or(block.size..block.size, |slots| slots.offset..slots.offset + slots.count * slots.width)
}

impl Painter<'_> {
    pub(super) fn bar(&self, block: &BlockView, scale: Scale) -> Canvas {
        let mut bar =
            Canvas { class: if scale.is_broken(block) { "extent broken" } else { "extent" }, ..Canvas::sized(HEIGHT) };
        let (slots, width) = (slot_bytes(block), block.layout.slots.map_or(1, |slots| slots.width));
        let written = slots.start + block.written * width;
        let changed = block.first_changed.map_or(written, |first| written.min(slots.start + first * width));
        let unwritten = self.say("bar-unwritten", &[("count", (slots.end - written) / width)]);
        let parts = [
            ("part header", 0..slots.start, self.say("bar-header", &[("size", slots.start)])),
            ("part written", slots.start..changed, self.preview(block, ((changed - slots.start) / width).min(24))),
            ("part changed", changed..written, String::new()),
            ("part blank", written..slots.end, unwritten),
            ("part ending", slots.end..block.size, String::new()),
            ("part rounding", block.size..occupied(block), String::new()),
        ];
        let break_at = scale.is_broken(block).then_some(scale.width * 7 / 8);
        for (class, bytes, label) in parts {
            let (left, right) = (scale.x(block, bytes.start), scale.x(block, bytes.end));
            bar.keyed_rect(class, (left, 0), (right - left, HEIGHT), class);
            if !bytes.is_empty() {
                self.offer(&mut bar, (left, 0), ((right - left).max(1), HEIGHT), |tell| {
                    tell.part(block, class, &bytes)
                });
            }
            let right = right.min(break_at.map_or(right, |x| x - 8));
            let (font, style) = if class == "part written" { (Font::Code, "stored") } else { (Font::Small, "") };
            let label = if font == Font::Code { font.fit(&label, right - left - 8) } else { label };
            let is_stump = label.ends_with('…') && label.chars().count() < 4;
            if !label.is_empty() && !is_stump && font.width(&label) + 8 <= right - left {
                bar.centred(((left + right) / 2, 14), font, style, &label);
            }
        }
        bar.keyed_rect("outline", (0, 0), (scale.x(block, block.size), HEIGHT), "outline");
        if let Some(x) = break_at {
            bar.path("break", "break", format!("M{x} -2l-4 8 6 8-4 8h7l4-8-6-8 4-8z"));
        }
        bar.ports.push(Port { target: (block.id, 0), at: (0, HEIGHT / 2), side: Side::InLeft });
        if slots.start > 0 {
            let at = (scale.x(block, slots.start), HEIGHT);
            bar.ports.push(Port { target: (block.id, slots.start), at, side: Side::InBelow(-4) });
        }
        bar
    }

    /// Places on the bar for the slots that the step copies, so that their bytes can fly though they have no cells.
    pub(super) fn bar_spots(&self, block: &BlockView, scale: Scale) -> Vec<Spot> {
        let Some(slots) = block.layout.slots else { return Vec::new() };
        let ends = self.transfers.iter().flat_map(|transfer| [&transfer.from, &transfer.to]);
        let own = ends.filter(|(id, bytes)| *id == block.id && bytes.start >= slots.offset);
        let indexes = own.flat_map(|(_, bytes)| {
            (bytes.start - slots.offset) / slots.width..(bytes.end - slots.offset) / slots.width
        });
        let spot = |index: usize| {
            let (start, width) = (slots.offset + index * slots.width, cell_width(slots.width));
            let middle = (scale.x(block, start) + scale.x(block, start + slots.width)) / 2;
            let hex = hex(&self.frame.cells(block, index..index + 1).pop()?.bytes);
            Some(Spot {
                block: block.id,
                bytes: start..start + slots.width,
                at: (middle - width / 2, 0),
                size: (width, HEIGHT),
                hex,
            })
        };
        indexes.take(MOST_SPOTS).filter(|index| *index < slots.count).filter_map(spot).collect()
    }
}
