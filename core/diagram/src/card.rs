//! One block drawn in full: its title, its size as a sum, its header and its slots.

use strscope_trace::Argument;
use strscope_trace::frame::{BlockView, Change, FieldValue, Interest};
use strscope_trace::layout::Slots;
use strscope_trace::narration::legible;

use super::Painter;
use super::scene::{Canvas, Flow, Meaning, Port, Side};
use super::text::Font;

pub(super) const PADDING: i32 = 10;
pub(super) const CELL_HEIGHT: i32 = 42;
/// A row of cells, and the lane below it along which pointers run.
pub(super) const ROW: i32 = CELL_HEIGHT + 10;
/// The line above a row that says what its cells are.
pub(super) const LABEL_HEIGHT: i32 = 17;
const TITLE_LINE: i32 = 22;
/// From this width on, the title and the size share a line.
const ONE_LINE_TITLE: i32 = 700;
/// The least room for which slots start on the header's row.
const ROOM_FOR_SLOTS: i32 = 280;

impl Painter<'_> {
    pub(super) fn card(&self, block: &BlockView, width: i32) -> Canvas {
        let inner = width - 2 * PADDING;
        let mut card = Canvas::styled(match (block.change, block.interest) {
            (Change::Allocated | Change::Recycled, _) => "card allocated",
            (Change::Resized { .. }, _) => "card resized",
            (Change::Freed, _) => "card freed",
            (_, Interest::Subject) => "card subject",
            _ => "card",
        });
        let top = 6 + card.add("title", (PADDING, 6), self.title(block, inner));
        card.ports.push(Port { target: (block.id, 0), at: (0, 18), side: Side::InLeft });

        let (mut body, fields) = (Canvas::default(), self.frame.fields(block));
        let mut flow = Flow::new(inner, LABEL_HEIGHT, ROW);
        if !fields.is_empty() {
            self.folded_header(&mut body, &mut flow, block, &fields);
        }
        if let Some(slots) = block.layout.slots {
            if flow.x > 0 && (flow.remaining() < ROOM_FOR_SLOTS || flow.y > LABEL_HEIGHT) {
                flow.new_row();
                flow.y += LABEL_HEIGHT - 4;
            }
            self.slots(&mut body, &mut flow, block, slots);
        }
        body.height = flow.bottom();
        card.height = top + card.add("body", (PADDING, top), body);
        if self.unfolded.contains(&block.id) {
            card.height += card.add("fields", (PADDING, card.height), self.field_table(block, &fields, inner));
        }
        card.height += 2;
        card.backdrop((width, card.height), "outline");
        card
    }

    /// Whether a field of the block needs an arrow to another block.
    pub(super) fn points_elsewhere(&self, block: &BlockView) -> bool {
        self.frame
            .fields(block)
            .iter()
            .any(|field| matches!(field.value, FieldValue::Pointer(target, _) if target != block.id))
    }

    fn title(&self, block: &BlockView, width: i32) -> Canvas {
        let is_one_line = width >= ONE_LINE_TITLE;
        let mut title = Canvas::sized(if is_one_line { TITLE_LINE + 2 } else { 2 * TITLE_LINE });
        let name = if block.id.is_labelled() {
            format!("{} {}", block.id, block.layout.c_type)
        } else {
            block.layout.c_type.to_owned()
        };
        let (sum, badge) = (self.size_sum(block), self.badge(block));
        let given = block.given.filter(|given| *given > block.size);
        let given = given.map(|given| format!("· {}", self.say("size-given", &[("given", given)])));
        let given_width = given.as_ref().map_or(0, |given| Font::Note.width(given) + 6);
        let badge_width = badge.as_ref().map_or(0, |badge| Font::Small.width(badge) + 16);
        let mut x = title.text((0, 16), Font::Title, "", &Font::Title.fit(&name, width)) + 10;
        let mut room =
            width - x - if is_one_line { Font::Note.width(&sum) + given_width + badge_width + 20 } else { 0 };
        if !block.names.is_empty() && room > Font::Code.width("← …") {
            room = title.text(
                (x, 16),
                Font::Code,
                "pointing",
                &Font::Code.fit(&format!("← {}", block.names.join(", ")), room),
            );
            x += room + 10;
        }
        let badge_at = if is_one_line {
            title.right_aligned((width - given_width, 16), Font::Note, "muted", &sum);
            given.iter().for_each(|given| _ = title.right_aligned((width, 16), Font::Note, "muted", given));
            (x, 2)
        } else {
            let total = self.say("size", &[("size", block.size)]);
            let sum = if Font::Small.width(&sum) + badge_width + 4 <= width { &sum } else { &total };
            let end = title.text((0, TITLE_LINE + 13), Font::Small, "muted", sum) + 4;
            if let Some(given) =
                given.as_ref().filter(|given| end + Font::Small.width(given) + badge_width + 4 <= width)
            {
                title.text((end, TITLE_LINE + 13), Font::Small, "muted", given);
            }
            (width - badge_width, TITLE_LINE)
        };
        if let Some(badge) = &badge {
            let mut pill = Canvas::styled("badge");
            pill.backdrop((badge_width, 19), "");
            pill.centred((badge_width / 2, 14), Font::Small, "", badge);
            title.add("badge", badge_at, pill);
        }
        title.meaning = Meaning::Picture(
            [
                name,
                [Some(sum), given].into_iter().flatten().collect::<Vec<_>>().join(" "),
                badge.unwrap_or_default(),
                block.names.join(", "),
            ]
            .join(" ")
            .trim_end()
            .to_owned(),
        );
        title
    }

    fn size_sum(&self, block: &BlockView) -> String {
        let total = self.say("size", &[("size", block.size)]);
        match block.layout.slots {
            Some(Slots { offset: 0, width, count, terminated: true }) => {
                format!("{total} = {count} × {width} + {width}")
            }
            Some(Slots { offset, width, count, terminated: true }) => {
                format!("{total} = {offset} + {count} × {width} + {width}")
            }
            _ => total,
        }
    }

    fn badge(&self, block: &BlockView) -> Option<String> {
        match block.change {
            Change::None => None,
            Change::Allocated => Some(self.language.text("badge-allocated")),
            Change::Recycled => Some(self.language.text("badge-recycled")),
            Change::Resized { before, has_moved } => {
                Some(self.say(if has_moved { "badge-moved" } else { "badge-resized" }, &[("before", before)]))
            }
            Change::Freed => Some(self.language.text("badge-freed")),
        }
    }

    /// The start of what the block holds, as text.
    pub(super) fn preview(&self, block: &BlockView, most: usize) -> String {
        let block = block.contents();
        let cells = self.frame.cells(block, 0..block.written.min(most + 1));
        let escaped = |byte: &u8| format!("\\x{byte:02x}").into_bytes().into_iter().map(u32::from).collect();
        let chars = cells
            .iter()
            .flat_map(|cell| cell.ch.map_or_else(|| cell.bytes.first().map_or_else(Vec::new, escaped), |ch| vec![ch]));
        legible(chars, most)
    }

    /// The same, between quotes.
    pub(super) fn quoted(&self, block: &BlockView, most: usize) -> String {
        let (prefix, preview) = (block.layout.prefix, self.preview(block, most));
        let quote = if preview.contains('\'') { '"' } else { '\'' };
        format!("{prefix}{quote}{preview}{quote}")
    }

    pub(super) fn spoken_slots(&self, block: &BlockView, label: &str) -> String {
        let preview = self.preview(block, 40);
        self.language
            .rich("slots-spoken", &[("label", Argument::Text(label)), ("text", Argument::Text(&preview))])
            .to_string()
    }
}
