//! The input: its bytes, the characters that they spell, and the cursors.

use std::ops::Range;

use strscope_trace::frame::{InputCell, InputView};
use strscope_trace::narration::{hex, legible};
use strscope_trace::{Argument, Finding};

use super::scene::{Canvas, Flow, Meaning, Point, Spot};
use super::text::{Font, cell_width, gap_width};
use super::{HEADING_HEIGHT, Painter};

const CURSOR_LANE: i32 = 14;
const CELL_HEIGHT: i32 = 28;
const GLYPH_LANE: i32 = 22;
const CELL_GAP: i32 = 2;
/// Added between the bytes of different characters.
const CHARACTER_GAP: i32 = 4;
const END_WIDTH: i32 = 26;

impl Painter<'_> {
    pub(super) fn input(&self, view: &InputView) -> Canvas {
        let (input, width) = (&view.input, cell_width(view.input.reading.unit()));
        let mut canvas = Canvas::styled(if view.is_active { "input" } else { "input past" });
        let source = self.describe_input(view);
        let x = canvas.text(
            (0, 13),
            Font::Heading,
            "muted",
            &self.language.text(if view.is_active { "heading-input" } else { "heading-past-input" }),
        ) + 10;
        canvas.text((x, 13), Font::Note, "muted", &Font::Note.fit(&source, self.width - x));

        let (window, cells) = self.whole_characters(view, self.input_window(view, width));
        let mut flow = Flow::new(self.width, HEADING_HEIGHT - 2 + CURSOR_LANE, CELL_HEIGHT + GLYPH_LANE + CURSOR_LANE);
        let mut cursor =
            skipped(&mut canvas, &mut flow, "before", window.start).filter(|_| input.cursor < window.start);
        for (offset, cell) in cells.iter().enumerate() {
            let index = window.start + offset;
            let span = cell.starts.map_or(1, |(_, span)| span) as i32 * (width + CELL_GAP) - CELL_GAP;
            let is_apart = offset > 0 && !cell.continues && (span > cell_width(1) || cells[offset - 1].continues);
            flow.x += if is_apart { CHARACTER_GAP } else { 0 };
            // The end is never alone on a row.
            let is_last = index + cell.starts.map_or(1, |(_, span)| span) == input.len;
            flow.keep_together(span + if is_last { CELL_GAP + CHARACTER_GAP + END_WIDTH } else { 0 });
            let at = flow.place(width, CELL_GAP);
            canvas.add(&index.to_string(), at, input_cell(view, index, cell, width, span));
            let size = (width, CELL_HEIGHT + GLYPH_LANE);
            self.offer(&mut canvas, at, size, |tell| tell.input(view, window.start, &cells, offset));
            if input.end.is_some_and(|end| end == index + 1 && input.cursor < end) && view.is_active {
                canvas.add("end-cursor", (at.0 + width, at.1), closing_mark(-1));
            }
            cursor = cursor.or((index == input.cursor).then_some((at.0 + width / 2, at.1)));
        }
        flow.x += CHARACTER_GAP;
        let after =
            skipped(&mut canvas, &mut flow, "after", input.len - window.end).filter(|_| input.cursor < input.len);
        let end = flow.place(END_WIDTH, 0);
        canvas.rect(end, (END_WIDTH, CELL_HEIGHT), "vacancy");
        canvas.centred((end.0 + END_WIDTH / 2, end.1 + 18), Font::Tiny, "pointing", "end");
        if let Some(at) = cursor.filter(|_| view.is_active && input.end.is_some()) {
            canvas.add("cursor", (at.0 - width / 2, at.1), closing_mark(1));
        } else if view.is_active && input.end.is_none() {
            let at = cursor.or(after).unwrap_or((end.0 + END_WIDTH / 2, end.1));
            let label = self.say("input-cursor", &[("offset", input.cursor)]);
            canvas.add("cursor", at, cursor_mark(&label, self.width - at.0));
        }

        let spelled = legible(cells.iter().filter_map(|cell| Some(cell.starts?.0)), cells.len());
        let arguments = [
            ("source", Argument::Text(&source)),
            ("text", Argument::Text(&spelled)),
            ("cursor", Argument::Number(input.cursor as u64)),
        ];
        canvas.meaning = Meaning::Picture(self.language.rich("input-spoken", &arguments).to_string());
        canvas.height = flow.bottom() - CURSOR_LANE;
        canvas
    }

    fn describe_input(&self, view: &InputView) -> String {
        let unit = if view.is_of_characters() { "input-characters" } else { "input-bytes" };
        let amount = self.say(unit, &[("count", view.input.len)]);
        let arguments = [
            ("amount", Argument::Text(&amount)),
            ("shape", Argument::Text(view.shape.name())),
            ("block", Argument::Block(view.id)),
        ];
        let source = self.language.rich("input-source", &arguments).to_string();
        let Some(end) = view.input.end.filter(|_| view.is_active) else { return source };
        let kept = [
            ("source", Argument::Text(&source)),
            ("start", Argument::Number(view.input.cursor as u64)),
            ("end", Argument::Number(end as u64)),
        ];
        self.language.rich("input-kept", &kept).to_string()
    }

    /// The cells of `window`, less any part of a character that its ends would cut off.
    fn whole_characters(&self, view: &InputView, window: Range<usize>) -> (Range<usize>, Vec<InputCell>) {
        let mut cells = self.frame.input_cells(view, window.clone());
        let is_cut =
            |(index, cell): (usize, &InputCell)| cell.starts.is_some_and(|(_, span)| index + span > window.len());
        cells.truncate(cells.iter().enumerate().position(is_cut).unwrap_or(window.len()));
        let orphans = cells.iter().take_while(|cell| cell.continues && !cell.is_marked).count();
        (window.start + orphans..window.start + cells.len(), cells.split_off(orphans))
    }

    /// All of the input if it fits, and otherwise the page of it that the step is about.
    fn input_window(&self, view: &InputView, width: i32) -> Range<usize> {
        let input = &view.input;
        let (rows, pitch) = (if self.fit.is_roomy && !self.is_wide() { 2 } else { 1 }, width + CELL_GAP + 2);
        if input.len <= (rows * ((self.width - END_WIDTH - CHARACTER_GAP) / pitch) - 2 * (rows - 1)).max(1) as usize {
            return 0..input.len;
        }
        let counts = 2 * (gap_width(input.len) + CELL_GAP) + CHARACTER_GAP;
        let page = ((rows * self.width - END_WIDTH - counts) / pitch - 2 * (rows - 1)).max(1) as usize;
        let focus = (if input.mark.is_empty() { input.cursor } else { input.mark.start }).min(input.len - 1);
        let start = focus - focus % page;
        // A marked character is never cut in two by the page's end.
        let end = (start + page).max(input.mark.end.min(focus + 4)).min(input.len);
        start.min(end.saturating_sub(page))..end
    }
}

fn input_cell(view: &InputView, index: usize, cell: &InputCell, width: i32, span: i32) -> Canvas {
    let input = &view.input;
    let is_dropped = input.end.is_some_and(|end| !(input.cursor..end).contains(&index));
    let mut canvas = Canvas::styled(match (cell.is_marked, input.finding) {
        (true, Finding::Invalid) => "cell invalid",
        (true, _) if is_dropped => "cell marked dropped",
        (true, _) => "cell marked",
        _ if is_dropped => "cell dropped",
        _ if index < input.cursor => "cell read",
        _ => "cell",
    });
    let (hex, start) = (hex(&cell.bytes), view.offset + index * cell.bytes.len());
    canvas.backdrop((width, CELL_HEIGHT), "");
    canvas.centred((width / 2, 18), Font::Code, "", &hex);
    let below = CELL_HEIGHT + 17;
    match cell.starts {
        _ if cell.is_marked && input.finding == Finding::Invalid && cell.bytes.len() == 1 => {
            canvas.centred((width / 2, below), Font::Note, "alarm", "✗")
        }
        Some((ch, _)) => canvas.glyph((span / 2, below), span, ch),
        None => {}
    }
    canvas.spots.push(Spot {
        block: view.id,
        bytes: start..start + cell.bytes.len(),
        at: (0, 0),
        size: (width, CELL_HEIGHT),
        hex,
    });
    canvas
}

/// Stands for `count` cells that are not drawn. Returns where a cursor among them would go.
fn skipped(canvas: &mut Canvas, flow: &mut Flow, key: &str, count: usize) -> Option<Point> {
    let label = format!("+{count}");
    let width = gap_width(count);
    let at = (count > 0).then(|| flow.place(width, CELL_GAP))?;
    let mut gap = Canvas::default();
    gap.centred((width / 2, 18), Font::Note, "muted", &label);
    canvas.add(key, at, gap);
    Some((at.0 + width / 2, at.1))
}

/// A triangle that points down at its origin, labelled on its right if there is `room`.
fn cursor_mark(label: &str, room: i32) -> Canvas {
    let mut mark = Canvas::styled("cursor");
    mark.path("tip", "tip", "M-5 -10h10l-5 8z".to_owned());
    if 7 + Font::Small.width(label) <= room {
        mark.text((7, -3), Font::Small, "pointing", label);
    } else {
        mark.right_aligned((-7, -3), Font::Small, "pointing", label);
    }
    mark
}

/// A bracket at the edge of what is kept, with a triangle that points inwards: right for 1, and left for -1.
fn closing_mark(direction: i32) -> Canvas {
    let mut mark = Canvas::styled("cursor");
    mark.rect((-1 - direction, -13), (2, CELL_HEIGHT + 15), "tip");
    mark.path("tip", "tip", format!("M{} -13l{} 5l{} 5z", -direction, 9 * direction, -9 * direction));
    mark
}
