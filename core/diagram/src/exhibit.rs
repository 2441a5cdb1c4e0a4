//! A procedure as rows on a rail: a name's way through the registry, or a character's through a table.

use strscope_trace::{Exhibit, Item, Row, State, Tone};

use super::fit::Rows;
use super::scene::{Canvas, Flow, Meaning};
use super::text::Font;
use super::{HEADING_HEIGHT, Painter, mask};

/// From the left edge to the labels. The rail runs down its middle.
const RAIL: i32 = 28;
const LABELS: i32 = 176;
const ITEM_HEIGHT: i32 = 30;
const LINE: i32 = ITEM_HEIGHT + 3;
/// A label's own line, where there is no room for it beside the items.
const LABEL_LINE: i32 = 19;
const MARGIN: i32 = 2;
const BETWEEN_PAIRS: i32 = 16;
const PADDING: i32 = 6;

impl Painter<'_> {
    pub(super) fn exhibit(&self, exhibit: &Exhibit) -> Canvas {
        let mut canvas = Canvas::styled("exhibit");
        self.heading(&mut canvas, &format!("exhibit-{}", exhibit.title.word()), (0, 0));
        let mut y = HEADING_HEIGHT;
        // With no current row, all of them are the point.
        let away = |index: usize| exhibit.current.map_or(0, |current| current.abs_diff(index));
        let furthest = match self.fit.rows {
            Rows::Whole | Rows::Folded => usize::MAX,
            Rows::Near => 2,
            Rows::Probed | Rows::None => 0,
        };
        let is_probed = |row: &Row| row.mask.as_ref().is_some_and(|mask| mask.probe.is_some());
        let is_kept = |(index, row): &(usize, &Row)| {
            away(*index) <= furthest || (self.fit.rows == Rows::Probed && is_probed(row))
        };
        let mut rows = exhibit.rows.iter().enumerate().filter(is_kept).peekable();
        while let Some((index, row)) = rows.next() {
            let (is_current, has_content) =
                (exhibit.current == Some(index), !row.items.is_empty() || row.mask.is_some());
            let is_last_word = exhibit.current.is_none() && index + 2 >= exhibit.rows.len();
            let is_open = has_content && (self.fit.rows == Rows::Whole || is_current || is_last_word || is_probed(row));
            let part = self.exhibit_row(row, is_current, is_open, rows.peek().is_none());
            y += canvas.add(&format!("{index}-{}", row.label.word()), (0, y), part);
        }
        Canvas { height: y, ..canvas }
    }

    fn item_text(&self, item: &Item) -> String {
        item.remark.map_or_else(|| item.text.clone(), |remark| self.language.text(&format!("item-{}", remark.word())))
    }

    fn exhibit_row(&self, row: &Row, is_current: bool, is_open: bool, is_last: bool) -> Canvas {
        let mut canvas = Canvas::styled(match (is_current, row.state) {
            (true, _) => "row current",
            (_, State::Waiting | State::Skipped) => "row idle",
            _ => "row",
        });
        let (label, state) = (
            self.language.text(&format!("row-{}", row.label.word())),
            self.language.text(&format!("state-{}", row.state.name())),
        );
        let is_beside = self.is_wide() && is_open;
        let (left, top) = if is_beside { (RAIL + LABELS, MARGIN + 2) } else { (RAIL, MARGIN + LABEL_LINE) };
        let middle = MARGIN + if is_beside { LINE / 2 } else { LABEL_LINE / 2 };
        if is_beside {
            canvas.text((RAIL, middle + if row.code.is_empty() { 4 } else { -2 }), Font::Note, "label", &label);
            canvas.text((RAIL, middle + 11), Font::Tiny, "muted", row.code);
        } else {
            let x = RAIL + canvas.text((RAIL, middle + 4), Font::Note, "label", &label) * 9 / 8 + 8;
            let aside = if row.state == State::Skipped { &state } else { row.code };
            if Font::Tiny.width(aside) <= self.width - x {
                canvas.text((x, middle + 4), Font::Tiny, "muted", aside);
            }
        }

        let room = self.width - left - MARGIN;
        let mut flow = Flow::new(room, top, LINE);
        for (index, item) in row.items.iter().enumerate().filter(|_| is_open) {
            let (part, width) = item_box(item, &self.item_text(item), room);
            let (x, y) = flow.place(width, if ends_a_pair(&row.items, index) { BETWEEN_PAIRS } else { 3 });
            canvas.add(&format!("{index}-{}", item.note), (left + x, y), part);
        }
        canvas.height = if is_open { flow.bottom() } else { top };

        if let Some(bits) = row.mask.as_ref().filter(|_| is_open) {
            canvas.height =
                top + canvas.add("mask", (left, top), mask::draw(bits, room, self.fit.rows >= Rows::Probed));
        }
        canvas.backdrop((self.width, canvas.height), "");
        if !is_last {
            canvas.rect((RAIL / 2 - 1, middle + 8), (2, canvas.height - 16), "rail");
        }
        canvas.add("state", (RAIL / 2, middle), state_mark(row.state));
        let told = row.items.iter().filter(|item| item.remark.is_none() || item.tone == Tone::Chosen);
        let items = told.map(|item| [item.note.clone(), self.item_text(item)].join(" "));
        let lit = row.mask.iter().flat_map(|mask| mask.lit_by.iter().enumerate()).filter(|(_, ch)| ch.is_some());
        let items = items.chain(lit.map(|(bit, _)| bit.to_string()));
        canvas.meaning = Meaning::Picture(format!("{label}, {state}: {}", items.collect::<Vec<_>>().join(", ")));
        canvas
    }
}

/// Whether this item is `b` in `a → b  c → d`.
fn ends_a_pair(items: &[Item], index: usize) -> bool {
    let is_sign = |index: usize| items.get(index).is_some_and(|item| item.tone == Tone::Sign);
    index.checked_sub(1).is_some_and(is_sign) && is_sign(index + 2)
}

/// Each state has a shape of its own, so that colour is not the only signal.
fn state_mark(state: State) -> Canvas {
    let (class, sign) = match state {
        State::Waiting => ("state waiting", ""),
        State::Skipped => ("state waiting", "M-3 0h6"),
        State::Done => ("state done", "M0 -4v8m-3 -3l3 3 3-3"),
        State::Found => ("state found", "M-4 0l3 3 5-6"),
        State::Missed => ("state missed", "M-3 -3l6 6m0-6l-6 6"),
    };
    let mut mark = Canvas::styled(class);
    mark.rect((-8, -8), (16, 16), "");
    if !sign.is_empty() {
        mark.path(class, "sign", sign.to_owned());
    }
    mark
}

fn item_box(item: &Item, text: &str, room: i32) -> (Canvas, i32) {
    let mut part = Canvas::styled(match item.tone {
        Tone::Plain => "item",
        Tone::Chosen => "item chosen",
        Tone::Changed => "item changed",
        Tone::Missing => "item missing",
        Tone::Sign => "",
    });
    let (note, text) = (Font::Tiny.fit(&item.note, room - 2 * PADDING), Font::Code.fit(text, room - 2 * PADDING));
    let width = Font::Tiny.width(&note).max(Font::Code.width(&text)) + 2 * PADDING;
    if item.tone != Tone::Sign {
        part.backdrop((width, ITEM_HEIGHT), "");
    }
    if !note.is_empty() {
        part.centred((width / 2, 11), Font::Tiny, "muted stored", &note);
    }
    part.centred((width / 2, if note.is_empty() { 19 } else { 25 }), Font::Code, "stored", &text);
    (part, width)
}
