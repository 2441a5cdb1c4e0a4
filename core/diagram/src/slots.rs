//! A block's slots and its terminator, with a window onto them when they are too many.

use std::ops::Range;

use strscope_trace::frame::{BlockView, Cell, Change};
use strscope_trace::layout::Slots;
use strscope_trace::narration::hex;

use super::Painter;
use super::lens::CELL_HEIGHT;
use super::scene::{Canvas, Flow, Meaning, Spot};
use super::text::{Font, cell_width, gap_width};

const GAP: i32 = 2;

impl Painter<'_> {
    /// Fills the rest of the row, and returns which slots that has. If one more row would hold all, it may take that.
    pub(super) fn slots(&self, body: &mut Canvas, flow: &mut Flow, block: &BlockView, slots: Slots) -> Range<usize> {
        let mut canvas = Canvas::default();
        let numbers = [("count", slots.count), ("width", slots.width), ("written", block.written)];
        let label = self.say(if slots.terminated { "slots-label" } else { "small-buffer-label" }, &numbers);
        if self.fit.is_roomy {
            canvas.text((flow.x, flow.y - 5), Font::Small, "muted", &Font::Small.fit(&label, flow.remaining()));
        }
        canvas.meaning = Meaning::Picture(self.spoken_slots(block, &label));

        let width = cell_width(slots.width);
        let room = ((flow.remaining() + GAP) / (width + GAP)) as usize;
        let takes_two_rows = self.fit.is_roomy && !self.is_wide() && flow.x == 0 && slots.count < 2 * room;
        let window = if takes_two_rows { 0..slots.count } else { window(block, slots, flow.remaining(), width) };
        skipped(&mut canvas, flow, "before", window.start);
        for (index, cell) in window.clone().zip(self.frame.cells(block, window.clone())) {
            let start = slots.offset + index * slots.width;
            let mut slot = slot(&cell, width, false);
            slot.spots.push(Spot {
                block: block.id,
                bytes: start..start + slots.width,
                at: (0, 0),
                size: (width, CELL_HEIGHT),
                hex: hex(&cell.bytes),
            });
            self.offer(&mut slot, (0, 0), (width, CELL_HEIGHT), |tell| tell.slot(block, slots, index, &cell));
            canvas.add(&index.to_string(), flow.place(width, GAP), slot);
        }
        skipped(&mut canvas, flow, "after", slots.count - window.end);
        if let Change::Resized { before, .. } = block.change {
            let given_back = before.saturating_sub(block.size) / slots.width;
            vanishing(
                &mut canvas,
                *flow,
                width,
                window.end..window.end + given_back.min(room.saturating_sub(window.len() + 1)),
            );
        }
        if slots.terminated
            && let Some(cell) = self.frame.cells(block, slots.count..slots.count + 1).first()
        {
            let mut slot = slot(cell, width, true);
            self.offer(&mut slot, (0, 0), (width, CELL_HEIGHT), |tell| tell.slot(block, slots, slots.count, cell));
            canvas.add("terminator", flow.place(width, GAP), slot);
        }
        body.add("slots", (0, 0), canvas);
        window
    }
}

/// Every slot if they all fit in `room` pixels, and otherwise the page on which the writing happens.
fn window(block: &BlockView, slots: Slots, room: i32, width: i32) -> Range<usize> {
    // The terminator and the two counts of what is left out take room too.
    let room = room + GAP - if slots.terminated { width + GAP } else { 0 };
    if slots.count <= (room / (width + GAP)).max(0) as usize {
        return 0..slots.count;
    }
    let page = ((room - 2 * (gap_width(slots.count) + GAP)) / (width + GAP)).max(1) as usize;
    let latest = block.written.saturating_sub(1);
    let is_long_run = block.first_changed.is_some_and(|first| first + page < latest);
    let focus = match block.first_changed {
        _ if block.written < slots.count && is_long_run => latest,
        Some(first) => first,
        None if block.written < slots.count => latest,
        None => 0,
    };
    let end = (focus - focus % page + page).min(slots.count);
    end.saturating_sub(page)..end
}

fn slot(cell: &Cell, width: i32, is_terminator: bool) -> Canvas {
    let mut slot = Canvas::styled(match cell {
        _ if cell.bytes.is_empty() => "slot unwritten",
        _ if is_terminator => "slot terminator",
        Cell { changed: true, .. } => "slot changed",
        _ => "slot",
    });
    slot.backdrop((width, CELL_HEIGHT), "");
    if let Some(ch) = cell.ch {
        slot.glyph((width / 2, 18), width, ch);
    }
    if !cell.bytes.is_empty() {
        slot.centred((width / 2, 36), Font::Code, "hex", &hex(&cell.bytes));
    }
    slot
}

fn skipped(canvas: &mut Canvas, flow: &mut Flow, key: &str, count: usize) {
    if count > 0 {
        let (mut gap, label) = (Canvas::default(), format!("+{count}"));
        let width = gap_width(count);
        gap.centred((width / 2, 25), Font::Note, "muted", &label);
        canvas.add(key, flow.place(width, GAP), gap);
    }
}

/// The slots that a realloc has just given back, which fade where they stood.
fn vanishing(canvas: &mut Canvas, mut flow: Flow, width: i32, indexes: Range<usize>) {
    for index in indexes {
        let mut slot = Canvas::styled("slot unwritten vanishing");
        slot.backdrop((width, CELL_HEIGHT), "");
        canvas.add(&index.to_string(), flow.place(width, GAP), slot);
    }
}
