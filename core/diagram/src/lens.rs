//! The lens under a bar, which opens a part of the block into cells.

use strscope_trace::frame::{BlockView, Change};
use strscope_trace::layout::Format;

use super::Painter;
use super::bar::Scale;
use super::scene::{Canvas, Flow};
use super::text::cell_width;

pub(super) const PADDING: i32 = 6;
pub(super) const CELL_HEIGHT: i32 = 42;
/// A row of cells, and the lane below it along which pointers run.
const ROW: i32 = CELL_HEIGHT + PADDING;
/// The line above a row that says what its cells are.
const LABEL_HEIGHT: i32 = 14;
/// From the bar down to the lens.
pub(super) const FUNNEL: i32 = 12;
/// The least room for which slots start on the header's row.
const ROOM_FOR_SLOTS: i32 = 300;

impl Painter<'_> {
    /// Its top is the bar's bottom.
    pub(super) fn lens(&self, block: &BlockView, scale: Scale) -> Canvas {
        let (contents, fields, inner) = (block.contents(), self.frame.fields(block), scale.width - 2 * PADDING);
        let label_height = if self.fit.is_roomy { LABEL_HEIGHT } else { 0 };
        let (mut body, mut flow) = (Canvas::default(), Flow::new(inner, label_height, ROW));
        let slots = contents.layout.slots;
        let has_new_fields = match block.change {
            // A new block's caption speaks of its slots, so they come first where only one row fits.
            Change::Allocated => self.fit.is_roomy || self.is_wide(),
            _ => fields.iter().any(|own| own.changed && own.field.prominent && own.field.format != Format::References),
        };
        let is_about_header =
            slots.is_none() || self.frame.is_about_header() || (contents.first_changed.is_none() && has_new_fields);
        let all_slots = slots.map_or(0, |slots| (slots.count.min(1000) as i32 + 1) * (cell_width(slots.width) + 2));
        let shows_fields = is_about_header || self.header_width(&fields) + all_slots <= inner;
        if !fields.is_empty() {
            self.folded_header(&mut body, &mut flow, block, &fields, shows_fields);
        }
        let is_cramped = flow.y > label_height || (shows_fields && flow.remaining() < ROOM_FOR_SLOTS.min(all_slots));
        let mut shown = (0, slots.map_or(contents.size, |slots| slots.offset));
        let mut cells = (0, flow.x.min(inner));
        if let Some(slots) = slots.filter(|_| !is_cramped || self.fit.is_roomy) {
            if is_cramped {
                flow.new_row();
                flow.y += label_height;
            }
            cells.0 = flow.x;
            let top = flow.y;
            let window = self.slots(&mut body, &mut flow, contents, slots);
            let end = window.end + usize::from(slots.terminated && window.end == slots.count);
            shown = (slots.offset + window.start * slots.width, slots.offset + end * slots.width);
            cells.1 = if flow.y > top { inner } else { flow.x.min(inner) };
        }
        if shows_fields && contents.id == block.id {
            (shown.0, cells.0) = (0, 0);
        }
        body.height = flow.bottom();

        let table = self.unfolded.contains(&block.id).then(|| self.field_table(block, &fields, inner));
        let below = FUNNEL + PADDING + body.height;
        let mut lens =
            Canvas { class: "lens", ..Canvas::sized(below + table.as_ref().map_or(0, |table| table.height)) };
        let (from, to) = (scale.x(contents, shown.0), scale.x(contents, shown.1));
        lens.path("funnel", "funnel", format!("M{from} 1H{to}L{} {FUNNEL}H{}z", cells.1 + PADDING, cells.0 + PADDING));
        lens.keyed_rect("glass", (0, FUNNEL), (scale.width, lens.height - FUNNEL), "glass");
        lens.add("body", (PADDING, FUNNEL + PADDING), body);
        table.into_iter().for_each(|table| _ = lens.add("fields", (PADDING, below), table));
        lens
    }
}
