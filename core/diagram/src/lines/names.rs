//! Each frame's names, with arrows to their values, and from a container's cells to its strings.

use strscope_trace::Argument;
use strscope_trace::lines::{Identity, LineStop, Scope, Thing};

use crate::scene::{Canvas, Meaning};
use crate::sharing::name_box;
use crate::text::Font;
use crate::{HEADING_HEIGHT, Painter, SECTION_GAP};

const BOX: i32 = 24;
const ARROW: i32 = 22;
const PADDING: i32 = 7;
const GAP: i32 = 4;
const BETWEEN_ENTRIES: i32 = 20;
/// Below a container's cells, down to their strings.
const DROP: i32 = 16;
const ITEM: i32 = 2 * BOX + DROP;
const WIDEST_ITEM: i32 = 150;

/// The names that mean one value.
struct Entry<'a> {
    names: Vec<&'a str>,
    thing: &'a Thing,
    is_new: bool,
}

fn entries<'a>(scope: &'a Scope, before: Option<&Scope>, drawn: &[Identity]) -> Vec<Entry<'a>> {
    let mut entries: Vec<Entry> = Vec::new();
    for variable @ (name, thing) in scope.variables.iter().filter(|(_, thing)| !drawn.contains(&thing.identity)) {
        let is_new = before.is_none_or(|before| !before.variables.contains(variable));
        let is_same = |entry: &&mut Entry| thing.identity != Identity::None && entry.thing.identity == thing.identity;
        match entries.iter_mut().find(is_same) {
            Some(entry) => {
                entry.is_new |= is_new;
                entry.names.push(name);
            }
            None => entries.push(Entry { names: vec![name], thing, is_new }),
        }
    }
    entries
}

/// Whether a function is running, or a container is not as it was.
pub(super) fn has_news(stop: &LineStop, before: Option<&LineStop>) -> bool {
    let earlier = before.and_then(|before| before.scopes.first());
    let has_changed =
        |scope| entries(scope, earlier, &[]).iter().any(|entry| entry.is_new && !entry.thing.items.is_empty());
    stop.scopes.len() > 1 || stop.scopes.iter().any(has_changed)
}

/// A value's box, and its width. A string has its block's number, by which two arrows can be seen to meet.
fn value_box(thing: &Thing, class: &'static str, room: i32) -> (Canvas, i32) {
    let (mut part, mut x) = (Canvas::styled(class), PADDING);
    if let Identity::Block(id) = thing.identity {
        x += part.text((x, 16), Font::Tiny, "muted", &id.to_string()) + GAP;
    }
    x += part.text((x, 16), Font::Code, "stored", &Font::Code.fit(&thing.spelled, room - x - PADDING)) + PADDING;
    part.backdrop((x, BOX), "");
    (part, x)
}

impl Painter<'_> {
    /// As much as fits in `room`, starting with the innermost frame. What is `drawn` already is left out.
    pub(super) fn names(&self, stop: &LineStop, before: Option<&LineStop>, drawn: &[Identity], room: i32) -> Canvas {
        let mut canvas = Canvas::default();
        for (index, scope) in stop.scopes.iter().enumerate().rev() {
            let earlier =
                before.and_then(|before| before.scopes.get(index)).filter(|own| own.function == scope.function);
            let entries = entries(scope, earlier, if stop.scopes.len() > 1 { &[] } else { drawn });
            let room = room - canvas.height;
            if (!entries.is_empty() || scope.function.is_some()) && room >= HEADING_HEIGHT + BOX {
                canvas.height +=
                    canvas.add(&index.to_string(), (0, canvas.height), self.scope(scope, entries, room)) + SECTION_GAP;
            }
        }
        canvas
    }

    fn scope(&self, scope: &Scope, mut entries: Vec<Entry>, room: i32) -> Canvas {
        let (mut canvas, mut left_out) = (Canvas::default(), scope.left_out);
        loop {
            let (part, fitted) = self.flowed(&entries, room - HEADING_HEIGHT);
            if fitted == entries.len() {
                canvas.height = HEADING_HEIGHT + canvas.add("entries", (0, HEADING_HEIGHT), part);
                break;
            }
            // What has just changed is the last to go.
            let spared = entries.iter().rposition(|entry| !entry.is_new).unwrap_or(entries.len() - 1);
            left_out += entries.remove(spared).names.len();
        }
        let more = if left_out > 0 { self.say("lines-more", &[("count", left_out)]) } else { String::new() };
        let taken = if left_out > 0 { canvas.right_aligned((self.width, 13), Font::Small, "muted", &more) } else { 0 };
        let heading = match &scope.function {
            Some(name) => self.language.rich("lines-function", &[("name", Argument::Text(name))]).to_string(),
            None => self.language.text("lines-module"),
        };
        canvas.text((0, 13), Font::Heading, "muted", &Font::Heading.fit(&heading, self.width - taken - GAP));
        canvas
    }

    /// Puts entries side by side and then below each other. Returns how many fit in `room`.
    fn flowed(&self, entries: &[Entry], room: i32) -> (Canvas, usize) {
        let (mut canvas, mut x, mut y) = (Canvas::default(), 0, 0);
        for (count, entry) in entries.iter().enumerate() {
            let (part, width) = self.entry(entry, room - y);
            if x > 0 && x + width > self.width {
                (x, y) = (0, canvas.height + SECTION_GAP);
            }
            if y + part.height > room {
                return (canvas, count);
            }
            canvas.height = canvas.height.max(y + canvas.add(entry.names[0], (x, y), part));
            x += width + BETWEEN_ENTRIES;
        }
        (canvas, entries.len())
    }

    /// Draws names and the arrow from them, in at most `room` pixels, and returns where it points.
    pub(super) fn pointing_names(&self, canvas: &mut Canvas, names: &[&str], room: i32) -> i32 {
        if names.is_empty() {
            return 0;
        }
        let (part, width) = name_box(&names.join(", "), room - ARROW);
        canvas.add("names", (0, 0), part);
        canvas.path("arrow", "pointer", format!("M{width} {}h{}", BOX / 2, ARROW - 2));
        width + ARROW
    }

    fn entry(&self, Entry { names, thing, is_new }: &Entry, room: i32) -> (Canvas, i32) {
        let mut canvas = Canvas::sized(BOX);
        let mut x = self.pointing_names(&mut canvas, names, self.width / 3);
        let class = if *is_new { "object subject" } else { "object" };
        canvas.meaning = Meaning::Picture(format!("{} = {}", names.join(", "), thing.spelled));
        if thing.items.is_empty() {
            let (part, width) = value_box(thing, class, self.width - x);
            canvas.add("value", (x, 0), part);
            return (canvas, x + width);
        }
        let label = Thing { spelled: thing.class.clone(), ..Thing::default() };
        let (part, width) = value_box(&label, class, self.width / 4);
        canvas.add("class", (x, 0), part);
        x += width + GAP;
        let len = thing.len.unwrap_or(thing.items.len());
        let (mut shown, reserved) = (0, Font::Note.width(&format!("+{len}")));
        let items: Vec<_> = thing.items.iter().map(|(key, item)| self.item(key, item)).collect();
        // On a phone the names take half the row, so the cells get one of their own.
        let is_crowded = !self.is_wide() && x + items.iter().map(|(_, width)| width + GAP).sum::<i32>() > self.width;
        let y = if is_crowded && room >= BOX + GAP + ITEM { BOX + GAP } else { 0 };
        x = if y > 0 { 0 } else { x };
        for (part, width) in items {
            if x + width + if shown + 1 < len { reserved + GAP } else { 0 } > self.width {
                break;
            }
            canvas.height = canvas.height.max(y + canvas.add(&format!("item-{shown}"), (x, y), part));
            (x, shown) = (x + width + GAP, shown + 1);
        }
        if shown < len && x + reserved <= self.width {
            x += canvas.text((x, y + 16), Font::Note, "muted", &format!("+{}", len - shown));
        }
        (canvas, if y > 0 { self.width } else { x })
    }

    /// A cell with its index or key, and the arrow down to what it holds.
    fn item(&self, key: &str, item: &Thing) -> (Canvas, i32) {
        let mut canvas = Canvas::sized(ITEM);
        let most = WIDEST_ITEM.min(self.width / 3);
        let (key, (value, value_width)) = (Font::Tiny.fit(key, most), value_box(item, "object", most));
        let width = value_width.max(Font::Tiny.width(&key) + 2 * PADDING);
        let mut cell = Canvas::styled("field");
        cell.backdrop((width, BOX), "");
        cell.centred((width / 2, 15), Font::Tiny, "muted stored", &key);
        canvas.add("cell", (0, 0), cell);
        canvas.path("arrow", "pointer", format!("M{} {BOX}v{}", width / 2, DROP - 2));
        canvas.add("value", ((width - value_width) / 2, BOX + DROP), value);
        (canvas, width)
    }
}
