//! Who refers to what: names on the left, the interned table on the right, and arrows to the objects between.

use strscope_trace::Argument;
use strscope_trace::frame::{BlockView, Change, Interest};

use super::scene::{Canvas, Meaning, Point};
use super::text::Font;
use super::{HEADING_HEIGHT, Painter};

const MOST_NAMES: usize = 3;
const NAME_HEIGHT: i32 = 24;
const NAME_LINE: i32 = NAME_HEIGHT + 4;
const OBJECT_HEIGHT: i32 = 42;
const GAP: i32 = 8;
const WIDEST_OBJECT: i32 = 340;

impl Painter<'_> {
    /// The objects that the picture has room for: named ones, and those that the step is about.
    pub(super) fn shared<'b>(&self, blocks: &'b [BlockView]) -> Vec<&'b BlockView> {
        let is_drawn = |block: &&BlockView| {
            let is_known = |is_interned| is_interned || !block.names.is_empty() || block.interest == Interest::Subject;
            block.change != Change::Freed
                && self.frame.sharing(block).is_some_and(|(_, is_interned)| is_known(is_interned))
        };
        let mut drawn: Vec<_> = blocks.iter().filter(is_drawn).collect();
        while drawn.len() > self.fit.blocks + 1 {
            let weight =
                |index: &usize| (drawn[*index].interest, !drawn[*index].names.is_empty(), drawn[*index].touched);
            drawn.remove((0..drawn.len()).min_by_key(weight).unwrap_or(0));
        }
        drawn
    }

    pub(super) fn sharing(&self, objects: &[&BlockView]) -> Canvas {
        let (names_width, reach, table_width) = if self.is_wide() { (130, 64, 80) } else { (54, 22, 14) };
        let left = names_width + reach;
        let width = (self.width - left - reach - table_width).min(WIDEST_OBJECT);
        let table = left + width + reach;
        let (mut canvas, mut y, mut has_interned) = (Canvas::styled("sharing"), HEADING_HEIGHT, false);
        for object in objects {
            let height = OBJECT_HEIGHT.max(object.names.len().min(MOST_NAMES) as i32 * NAME_LINE - 4);
            let (middle, (part, is_interned)) = (y + height / 2, self.object_box(object, width));
            let mut holder = Canvas::default();
            holder.add("box", (0, 0), part);
            if self.frame.focus() == Some(object.id) {
                holder.meaning = Meaning::Focus;
            }
            canvas.add(&object.id.to_string(), (left, middle - OBJECT_HEIGHT / 2), holder);
            let count = object.names.len().min(MOST_NAMES) as i32;
            for (index, name) in (0..count).zip(&object.names) {
                let others = object.names.len() - index as usize;
                let label = if index + 1 == count && others > 1 { format!("+{others}") } else { name.to_string() };
                let from = (names_width, middle + (2 * index + 1 - count) * NAME_LINE / 2);
                let (part, width) = name_box(own_name(&label, names_width), names_width);
                canvas.add(&format!("name-{name}"), (names_width - width, from.1 - NAME_HEIGHT / 2), part);
                arrow(&mut canvas, &format!("from-{name}"), from, (left, middle + (2 * index + 1 - count) * 5));
            }
            if is_interned {
                has_interned = true;
                arrow(
                    &mut canvas,
                    &format!("to-{}", object.id),
                    (table + table_width / 2, middle),
                    (left + width, middle),
                );
            }
            y += height + GAP;
        }
        let names_left = names_width - Font::Heading.width(&self.language.text("heading-names"));
        self.heading(&mut canvas, "heading-names", (names_left.max(0), 0));
        self.heading(&mut canvas, "heading-objects", (left, 0));
        if has_interned {
            let mut column = Canvas::styled("interned");
            column.backdrop((table_width, y - GAP - HEADING_HEIGHT), "");
            column.right_aligned((table_width, -9), Font::Heading, "muted", &self.language.text("heading-interned"));
            canvas.add("interned", (table, HEADING_HEIGHT), column);
            canvas.nodes.rotate_right(1);
        }
        Canvas { height: y - GAP, ..canvas }
    }

    fn object_box(&self, object: &BlockView, width: i32) -> (Canvas, bool) {
        let mut part = Canvas::styled(if object.interest == Interest::Subject { "object subject" } else { "object" });
        let Some((count, is_interned)) = self.frame.sharing(object) else { return (part, false) };
        part.backdrop((width, OBJECT_HEIGHT), "");
        let (x, text) =
            (GAP + part.text((GAP, 17), Font::Code, "emphasis", &object.id.to_string()) + 6, self.quoted(object, 32));
        part.text((x, 17), Font::Code, "stored", &Font::Code.fit(&text, width - x - GAP));
        let references = self.value(count.value);
        part.text(
            (GAP, 34),
            Font::Code,
            if count.changed { "pointing emphasis" } else { "muted" },
            &Font::Code.fit(&format!("refcnt {references}"), width - 2 * GAP),
        );
        let (names, interned) = (object.names.join(", "), if is_interned { "1" } else { "0" });
        let texts = [("text", text.as_str()), ("names", &names), ("count", &references), ("interned", interned)];
        let arguments: Vec<_> = texts
            .iter()
            .map(|(name, text)| (*name, Argument::Text(text)))
            .chain([("block", Argument::Block(object.id))])
            .collect();
        part.meaning = Meaning::Picture(self.language.rich("sharing-spoken", &arguments).to_string());
        (part, is_interned)
    }
}

/// Cut short, `spell.s` and `spell.c` would read alike, so a name that does not fit drops its function's.
fn own_name(name: &str, room: i32) -> &str {
    if Font::Code.width(name) <= room - 2 * GAP { name } else { name.rsplit('.').next().unwrap_or(name) }
}

pub(super) fn name_box(name: &str, room: i32) -> (Canvas, i32) {
    let (mut part, name) = (Canvas::styled("name"), Font::Code.fit(name, room - 2 * GAP));
    let width = Font::Code.width(&name) + 2 * GAP + 2;
    part.backdrop((width.min(room), NAME_HEIGHT), "");
    part.text((GAP - 1, 16), Font::Code, "emphasis", &name);
    (part, width.min(room))
}

fn arrow(canvas: &mut Canvas, key: &str, (x, y): Point, (to_x, to_y): Point) {
    let bend = (x + to_x) / 2;
    canvas.path(key, "arrow", format!("M{x} {y}C{bend} {y} {bend} {to_y} {to_x} {to_y}"));
}
