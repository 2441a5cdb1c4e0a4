//! One block: what it is called, its size as a sum and as a bar, and perhaps a lens.

use strscope_trace::Argument;
use strscope_trace::frame::{BlockView, Change, FieldValue, Interest};
use strscope_trace::layout::Slots;
use strscope_trace::narration::legible;

use super::bar::{self, Scale};
use super::scene::{Canvas, Meaning};
use super::text::Font;
use super::{Painter, SECTION_GAP};

const TITLE_HEIGHT: i32 = 19;
const BASELINE: i32 = 13;
const GAP: i32 = 6;
/// Below a bar, for the arrows that point into it.
const LANE: i32 = 10;

impl Painter<'_> {
    pub(super) fn card(&self, block: &BlockView, scale: Scale, has_lens: bool) -> Canvas {
        let mut card = Canvas::styled(match (block.change, block.interest) {
            (Change::Allocated | Change::Recycled, _) => "card allocated",
            (Change::Resized { .. }, _) => "card resized",
            (Change::Freed, _) => "card freed",
            (_, Interest::Idle) if !has_lens => "card idle",
            _ => "card",
        });
        let mut y = 0;
        for (key, part) in [("own", block)].into_iter().chain(block.buffer.as_deref().map(|buffer| ("buffer", buffer)))
        {
            y += card.add(&format!("{key}-title"), (0, y), self.title(part, scale));
            let mut bar = self.bar(part, scale);
            if !has_lens {
                bar.spots = self.bar_spots(part, scale);
            }
            bar.meaning = Meaning::Picture(self.quoted(part, 40));
            card.add(key, (0, y), bar);
            y += bar::HEIGHT + LANE;
        }
        card.height = if has_lens {
            y - LANE + card.add("lens", (0, y - LANE), self.lens(block, scale)) + SECTION_GAP
        } else {
            y
        };
        if [block.id, block.contents().id].map(Some).contains(&self.frame.focus()) {
            card.meaning = Meaning::Focus;
        }
        card
    }

    /// Whether a field of the block needs an arrow to another block.
    pub(super) fn points_elsewhere(&self, block: &BlockView) -> bool {
        self.frame
            .fields(block)
            .iter()
            .any(|field| matches!(field.value, FieldValue::Pointer(target, _) if target != block.id))
    }

    /// The most important words come first, and the rest are there if they fit.
    fn title(&self, block: &BlockView, scale: Scale) -> Canvas {
        let (mut title, mut x, mut right) = (Canvas::sized(TITLE_HEIGHT), 0, scale.width);
        let role = self.language.rich("role", &[("role", Argument::Text(self.frame.role_of(block)))]).to_string();
        let (name, font, class) = match block.names.join(", ") {
            names if names.is_empty() => (role, Font::Note, "label"),
            names => (names, Font::Code, "pointing emphasis"),
        };
        let (size, sum, badge) = (self.say("size", &[("size", block.size)]), self.size_sum(block), self.badge(block));
        let given = block.given.filter(|given| *given > block.size);
        let given =
            given.map_or_else(String::new, |given| format!(" · {}", self.say("size-given", &[("given", given)])));
        let id = if block.id.is_labelled() { block.id.to_string() } else { String::new() };
        if !id.is_empty() {
            x += title.text((0, BASELINE), Font::Code, "emphasis", &id) + GAP;
        }

        let badge_width = badge.as_ref().map_or(0, |badge| Font::Small.width(badge) + 2 * GAP);
        let spare = right - x - font.width(&name) - badge_width - 2 * GAP;
        let fullest = [format!("{sum}{given}"), format!("{size}{given}")];
        let measure = fullest.iter().find(|text| Font::Note.width(text) <= spare).unwrap_or(&size);
        right -= title.right_aligned((right, BASELINE), Font::Note, "muted size", measure) + GAP;
        if let Some(badge) = badge.as_ref().filter(|_| right - x - badge_width > Font::Code.width("name")) {
            let mut pill = Canvas::styled("badge");
            pill.backdrop((badge_width, 16), "");
            pill.centred((badge_width / 2, 12), Font::Small, "", badge);
            title.add("badge", (right - badge_width, 1), pill);
            right -= badge_width + GAP;
        }
        x += title.text((x, BASELINE), font, class, &font.fit(&name, right - x)) + 2 * GAP;
        if Font::Tiny.width(block.layout.c_type) <= right - x {
            title.text((x, BASELINE), Font::Tiny, "muted", block.layout.c_type);
        }
        let spoken = [&id, &name, block.layout.c_type, &fullest[0], badge.as_deref().unwrap_or_default()];
        title.meaning = Meaning::Picture(spoken.join(" ").trim().to_owned());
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
