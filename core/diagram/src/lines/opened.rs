//! One string in three rows: what a reader sees, the code points that make that, and their bytes in UTF-8.
//!
//! In ASCII the three say the same, so such a string gives up its code points before it gives up its end.

use std::ops::Range;

use strscope_trace::lines::{Identity, LineStop, Marking, Opened};
use strscope_trace::narration::{glyph, hex, legible};
use strscope_trace::unicode;

use crate::Painter;
use crate::fit::Rows;
use crate::scene::{Canvas, Flow, Meaning, Point};
use crate::text::{Font, gap_width};

const TITLE: i32 = 28;
const SEEN: i32 = 32;
const POINT: i32 = 36;
const SLIM_POINT: Point = (21, 24);
const NAME_LINE: i32 = 13;
const BYTES: i32 = 20;
const GAP: i32 = 3;
/// For the rows' labels, where they stand at the side.
const LABELS: i32 = 86;
/// A name is broken into lines of at most so many letters, and cut after so many lines.
const NAME_LETTERS: usize = 20;
const NAME_LINES: usize = 2;

/// One code point or byte.
struct Column {
    unit: u32,
    name: Vec<String>,
    width: i32,
    is_marked: bool,
}

/// Which rows a string has above its bytes.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Upper {
    SeenAndPoints,
    Points,
    Letters,
}

fn name_lines(name: &str) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    // Two lines of about one length make the narrowest column.
    let most = (name.len() / 2 + 3).clamp(8, NAME_LETTERS);
    for word in name.split(' ') {
        match (lines.len(), lines.last_mut()) {
            (count, Some(line)) if count == NAME_LINES || line.len() + 1 + word.len() <= most => {
                *line += &format!(" {word}")
            }
            _ => lines.push(word.to_owned()),
        }
    }
    lines.iter().map(|line| Font::Tiny.fit(line, Font::Tiny.width("M") * NAME_LETTERS as i32)).collect()
}

fn in_utf8(ch: u32) -> String {
    let (bytes, len) = unicode::utf8(ch);
    if unicode::is_surrogate(ch) { "–".to_owned() } else { hex(&bytes[..len]) }
}

impl Painter<'_> {
    fn columns(&self, text: &Opened, is_named: &dyn Fn(usize) -> bool) -> Vec<Column> {
        let column = |(index, &unit): (usize, &u32)| {
            let name = self.frame.trace().name_of(unit).filter(|_| !text.is_bytes && is_named(index));
            let name = name.map(name_lines).unwrap_or_default();
            let labels = if text.is_bytes {
                ["\\x00".to_owned(), String::new()]
            } else {
                [format!("U+{unit:04X}"), in_utf8(unit)]
            };
            let width = labels.iter().chain(&name).map(|label| Font::Tiny.width(label)).max().unwrap_or(0) + 6;
            Column { unit, name, width, is_marked: text.mark.contains(&(text.first + index)) }
        };
        text.units.iter().enumerate().map(column).collect()
    }

    /// With every name if they all fit in `room`, and otherwise with those that explain something.
    fn named_columns(&self, text: &Opened, graphemes: &[Range<usize>], room: i32) -> Vec<Column> {
        let is_telling = |index: usize| {
            text.mark.contains(&(text.first + index))
                || graphemes.iter().any(|grapheme| grapheme.len() > 1 && grapheme.contains(&index))
                || glyph(text.units[index]).is_name
        };
        let has_names = self.fit.rows == Rows::Whole;
        let all = self.columns(text, &|_| has_names);
        if span(&all) <= room { all } else { self.columns(text, &|index| has_names && is_telling(index)) }
    }

    pub(super) fn opened(&self, text: &Opened, stop: &LineStop) -> Canvas {
        let mut canvas = Canvas { meaning: Meaning::Focus, ..Canvas::styled("opened") };
        canvas.add("title", (0, 0), self.opened_title(text, stop));
        let left = if self.is_wide() { LABELS } else { 0 };
        let (room, mut rows) = (self.width - left, if self.fit.is_roomy && !text.is_bytes { 2 } else { 1 });
        let graphemes = text.graphemes();
        let mut columns = self.named_columns(text, &graphemes, rows * room);
        let is_ascii = !text.is_bytes && text.units.len() == text.len && text.units.iter().all(|unit| *unit < 0x80);
        // Two strings are easier to compare if neither wraps.
        let upper = if is_ascii && !fit_in(&columns, if stop.opened.len() > 1 { 1 } else { rows }, room) {
            columns.iter_mut().for_each(|column| (column.name, column.width) = (Vec::new(), SLIM_POINT.0));
            rows = if self.fit.rows == Rows::Whole { 2 } else { 1 };
            Upper::Letters
        } else if self.fit.rows <= Rows::Folded || graphemes.len() < columns.len() {
            Upper::SeenAndPoints
        } else {
            Upper::Points
        };
        let (mut y, mut start) = (TITLE, first_column(text, &columns, &graphemes, rows * room));
        for row in 0..rows {
            let skipped = if row == 0 { text.first + start } else { 0 };
            let before = if skipped > 0 { gap_width(skipped) + GAP } else { 0 };
            let fits = |end: &usize| {
                let rest = text.len - text.first - end;
                before + span(&columns[start..*end]) + if rest > 0 && row + 1 == rows { gap_width(rest) } else { 0 }
                    <= room
            };
            // A row ends between two of the reader's characters, unless one is too wide for it.
            let between = graphemes.iter().map(|grapheme| grapheme.end).rfind(|end| *end > start && fits(end));
            let Some(end) = between.or((start + 1..=columns.len()).rfind(fits)) else { break };
            let (mut part, labels) = self.opened_row(text, &columns, &graphemes, start..end, upper);
            let (middle, rest) = (part.height / 2 + 4, text.len - text.first - end);
            if skipped > 0 {
                part.right_aligned((-GAP, middle), Font::Note, "muted", &format!("+{skipped}"));
            }
            if rest > 0 && (row + 1 == rows || end == columns.len()) {
                part.text(
                    (span(&columns[start..end]), middle),
                    Font::Note,
                    "muted",
                    &Font::Note.fit(&format!("+{rest}"), room - before - span(&columns[start..end])),
                );
            }
            for (key, baseline) in labels.into_iter().filter(|_| row == 0 && left > 0) {
                canvas.text((1, y + baseline), Font::Small, "muted", &self.language.text(key));
            }
            y += canvas.add(&row.to_string(), (left + before, y), part) + GAP * 2;
            start = end;
        }
        if left == 0 && self.fit.is_roomy && upper != Upper::Letters && !text.is_bytes && text.len > 0 {
            canvas.text((0, y + 9), Font::Small, "muted", &Font::Small.fit(&self.language.text("lines-rows"), room));
            y += 16;
        }
        Canvas { height: y - GAP, ..canvas }
    }

    fn opened_title(&self, text: &Opened, stop: &LineStop) -> Canvas {
        let variables = stop.scopes.iter().flat_map(|scope| &scope.variables);
        let names: Vec<_> = variables
            .filter(|(_, thing)| thing.identity == Identity::Block(text.block))
            .map(|(name, _)| name.as_str())
            .collect();
        let mut title = Canvas::default();
        let x = self.pointing_names(&mut title, &names, self.width / 3);
        let count =
            self.say(if text.is_bytes { "lines-bytes-size" } else { "lines-text-size" }, &[("count", text.len)]);
        let short = format!("{} {} · {count}", text.block, text.class);
        let full = format!("{short} · {}", self.say("lines-in-memory", &[("size", text.size)]));
        let fitting = if Font::Note.width(&full) <= self.width - x { &full } else { &short };
        title.text((x, 16), Font::Note, "label", &Font::Note.fit(fitting, self.width - x));
        title.meaning = Meaning::Picture(format!("{} {full}", names.join(", ")).trim().to_owned());
        title
    }

    /// The columns in `range`. It gives the key and the baseline of each row's label too.
    fn opened_row(
        &self,
        text: &Opened,
        columns: &[Column],
        graphemes: &[Range<usize>],
        range: Range<usize>,
        upper: Upper,
    ) -> (Canvas, Vec<(&'static str, i32)>) {
        let (mut canvas, mut labels, mut y) = (Canvas::default(), Vec::new(), 0);
        let x = |index: usize| span(&columns[range.start..index.clamp(range.start, range.end)]);
        let seen_height = if text.is_bytes { BYTES } else { SEEN };
        let seen_size = |grapheme: &Range<usize>| (x(grapheme.end) - x(grapheme.start) - GAP, seen_height);
        if upper == Upper::SeenAndPoints {
            for grapheme in graphemes.iter().filter(|grapheme| grapheme.end > range.start && grapheme.start < range.end)
            {
                let cell = seen(text, &text.units[grapheme.clone()], seen_size(grapheme));
                canvas.add(&format!("seen-{}", grapheme.start), (x(grapheme.start), 0), cell);
            }
            labels.push((if text.is_bytes { "lines-row-spelled" } else { "lines-row-seen" }, seen_height / 2 + 4));
            y += seen_height + GAP;
        }
        let names = columns[range.clone()].iter().map(|column| column.name.len()).max().unwrap_or(0) as i32;
        let (height, label) = match upper {
            _ if text.is_bytes => (SEEN, "lines-row-bytes"),
            Upper::Letters => (SLIM_POINT.1, "lines-row-seen"),
            _ => (POINT + names * NAME_LINE, "lines-row-points"),
        };
        let bottom = y + height + if text.is_bytes { 0 } else { GAP + BYTES };
        for index in range.clone() {
            let column = &columns[index];
            let joined = graphemes.iter().find(|grapheme| y > 0 && grapheme.len() > 1 && grapheme.contains(&index));
            if let Some(grapheme) = joined.filter(|grapheme| index == grapheme.start.max(range.start)) {
                self.offer(&mut canvas, (x(index), 0), seen_size(grapheme), |tell| tell.grapheme(text, grapheme));
            }
            let top = if joined.is_some() { y } else { 0 };
            self.offer(&mut canvas, (x(index), top), (column.width, bottom - top), |tell| tell.unit(text, index));
            canvas.add(&format!("point-{index}"), (x(index), y), point(text, column, height, upper));
            if !text.is_bytes {
                let mut bytes = Canvas::styled("utf8");
                bytes.backdrop((column.width, BYTES), "");
                bytes.centred((column.width / 2, 14), Font::Tiny, "", &in_utf8(column.unit));
                canvas.add(&format!("bytes-{index}"), (x(index), y + height + GAP), bytes);
            }
        }
        labels.push((label, y + height / 2 + 4));
        labels.extend((!text.is_bytes).then_some(("lines-row-utf8", y + height + GAP + 14)));
        let spoken = columns[range].iter().map(|column| match text.is_bytes {
            true => format!("{:02X}", column.unit),
            false => format!("{} U+{:04X} {}", legible([column.unit], 1), column.unit, column.name.join(" ")),
        });
        canvas.meaning = Meaning::Picture(spoken.collect::<Vec<_>>().join(", "));
        (Canvas { height: bottom, ..canvas }, labels)
    }
}

fn span(columns: &[Column]) -> i32 {
    columns.iter().map(|column| column.width + GAP).sum()
}

fn fit_in(columns: &[Column], rows: i32, room: i32) -> bool {
    let mut flow = Flow::new(room - GAP, 0, 1);
    columns.iter().all(|column| flow.place(column.width, GAP).1 < rows)
}

/// The first, unless that would leave the mark out of the `room`.
fn first_column(text: &Opened, columns: &[Column], graphemes: &[Range<usize>], room: i32) -> usize {
    let marked = columns.iter().position(|column| column.is_marked);
    let wanted = marked.map_or(0, |first| graphemes.iter().find(|own| own.contains(&first)).map_or(0, |own| own.end));
    let room = room - 2 * (gap_width(text.len) + GAP) - if wanted > 0 { columns[wanted - 1].width } else { 0 };
    let mut starts = graphemes.iter().map(|grapheme| grapheme.start).filter(|start| *start < wanted);
    starts.clone().find(|start| span(&columns[*start..wanted]) <= room).or(starts.next_back()).unwrap_or(0)
}

fn seen(text: &Opened, units: &[u32], (width, height): (i32, i32)) -> Canvas {
    let mut cell = Canvas::styled("seen");
    cell.backdrop((width, height), "");
    match *units {
        [byte @ 0x7F..=0xFF] if text.is_bytes => {
            cell.centred((width / 2, 14), Font::Tiny, "", &format!("\\x{byte:02x}"))
        }
        [byte] if text.is_bytes => cell.centred((width / 2, 14), Font::Tiny, "", &legible([byte], 1)),
        [first, ..] if !glyph(first).is_name => {
            let whole: String = units.iter().copied().filter_map(char::from_u32).collect();
            cell.centred((width / 2, 24), Font::Large, "", &whole);
        }
        _ => {}
    }
    cell
}

fn point(text: &Opened, column: &Column, height: i32, upper: Upper) -> Canvas {
    let mut cell = Canvas::styled(match (column.is_marked, text.marking) {
        (true, Marking::Error) => "point invalid",
        (true, _) => "point marked",
        _ => "point",
    });
    let middle = column.width / 2;
    cell.backdrop((column.width, height), "");
    if text.is_bytes {
        cell.centred((middle, 21), Font::Digits, "", &format!("{:02X}", column.unit));
        return cell;
    }
    cell.glyph((middle, 16), column.width, column.unit);
    if upper != Upper::Letters {
        cell.centred((middle, 31), Font::Tiny, "", &format!("U+{:04X}", column.unit));
    }
    for (line, words) in (1..).zip(&column.name) {
        cell.centred((middle, 31 + line * NAME_LINE), Font::Tiny, "muted", words);
    }
    cell
}
