//! What each cell, field and part of a bar says of itself when the reader asks.
//!
//! Drawing a step pays nothing for this: a scene is laid out again, with its topics, at the first question about it.

#[cfg(test)]
mod tests;

use std::ops::Range;

use strscope_trace::frame::{BlockView, Cell, FieldValue, FieldView, InputCell, InputView};
use strscope_trace::layout::{Format, Slots};
use strscope_trace::lines::Opened;
use strscope_trace::narration::{Language, glyph, hex, legible};
use strscope_trace::{Argument, BlockId, unicode};

use super::Painter;
use super::scene::{Canvas, Figure, Meaning, Node, Point};

/// The most code points that are listed for one of the reader's characters.
const MOST_POINTS: usize = 8;

/// A part of the picture that can be asked about.
#[derive(Clone, Debug)]
pub struct Topic {
    pub at: Point,
    pub size: Point,
    pub answer: Answer,
}

#[derive(Clone, Debug, Default)]
pub struct Answer {
    pub title: String,
    pub facts: Vec<(String, Fact)>,
    /// Why it is so, where that needs saying.
    pub note: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fact {
    Text(String),
    /// The name of this character, which the trace does not have.
    NameOf(u32),
}

/// An answer in the making.
pub(super) struct Draft<'a> {
    painter: &'a Painter<'a>,
    answer: Answer,
}

impl Painter<'_> {
    /// Makes a box of the canvas a topic, if this scene is being laid out for its topics.
    pub(super) fn offer(&self, canvas: &mut Canvas, at: Point, size: Point, tell: impl FnOnce(&mut Draft)) {
        if self.is_asked {
            self.add_topic(canvas, at, size, tell);
        }
    }

    /// Not inlined, so that the first diagram need not download it.
    #[inline(never)]
    fn add_topic(&self, canvas: &mut Canvas, at: Point, size: Point, tell: impl FnOnce(&mut Draft)) {
        let mut draft = Draft { painter: self, answer: Answer::default() };
        tell(&mut draft);
        let meaning = Meaning::Topic(Box::new(Topic { at, size, answer: draft.answer }));
        canvas.add("topic", (0, 0), Canvas { meaning, ..Canvas::default() });
    }
}

/// The topics of some nodes whose group is at that place in the scene.
pub(super) fn among(nodes: Vec<Node>, (x, y): Point) -> Vec<Topic> {
    let found = nodes.into_iter().flat_map(|node| match node.figure {
        Figure::Group { meaning: Meaning::Topic(topic), .. } => {
            vec![Topic { at: (x + topic.at.0, y + topic.at.1), ..*topic }]
        }
        Figure::Group { nodes, .. } => among(nodes, (x + node.at.0, y + node.at.1)),
        _ => Vec::new(),
    });
    found.collect()
}

/// What cannot be seen by itself is written as in a literal.
fn shown(ch: u32) -> String {
    if glyph(ch).is_name { format!("'{}'", legible([ch], 1)) } else { glyph(ch).text }
}

fn number(number: usize) -> Argument<'static> {
    Argument::Number(number as u64)
}

impl Draft<'_> {
    /// The terminator is the slot after the last.
    pub fn slot(&mut self, block: &BlockView, slots: Slots, index: usize, cell: &Cell) {
        let is_terminator = index == slots.count;
        self.title(if is_terminator { "topic-terminator" } else { "topic-slot" }, block.id, index);
        match cell.ch {
            Some(_) if is_terminator => self.fact("topic-bytes", hex(&cell.bytes)),
            Some(ch) if block.shape.holds_characters() => self.character(ch, &cell.bytes),
            _ => cell.bytes.iter().for_each(|byte| self.byte(*byte, cell.ch)),
        }
        self.offset(slots.offset, index, slots.width);
        if cell.bytes.is_empty() {
            self.note("topic-unwritten-note", &[]);
        } else if is_terminator {
            self.note("topic-terminator-note", &[]);
        }
    }

    /// The cell at `position` among those in view, which start at `first`.
    pub fn input(&mut self, view: &InputView, first: usize, cells: &[InputCell], position: usize) {
        let (cell, index) = (&cells[position], first + position);
        if let Some((ch, _)) = cell.starts.filter(|_| view.is_of_characters()) {
            self.title("topic-input-character", view.id, index);
            self.character(ch, &cell.bytes);
        } else {
            self.title("topic-input-byte", view.id, index);
            self.byte(cell.bytes[0], None);
            let start = cells[..=position].iter().rposition(|cell| cell.starts.is_some());
            let spelled = start.and_then(|start| Some((position - start, cells[start].starts?)));
            if let Some((nth, (ch, len))) = spelled.filter(|(nth, (_, len))| nth < len) {
                self.code_point(ch);
                self.note("topic-spells-note", &[("nth", number(nth + 1)), ("count", number(len))]);
            }
        }
        self.offset(view.offset, index, cell.bytes.len());
    }

    pub fn field(&mut self, block: &BlockView, view: &FieldView) {
        let name = view.field.name;
        if view.field.format == Format::Padding {
            self.answer.title = self.language().text("field-padding");
            self.note("topic-padding-note", &[]);
        } else {
            self.answer.title = format!("{}.{name}", block.layout.c_type);
            self.fact("topic-value", self.painter.full_value(view.value));
            self.note(&format!("topic-field-{name}"), &[]);
        }
        // A real interpreter has other addresses, hashes and counts of what it shares.
        use FieldValue::{AtLeast, Hashed, Pointer, Type};
        if !matches!(view.value, Pointer(..) | Type(_) | Hashed | AtLeast(_)) {
            let is_bits = matches!(view.field.format, Format::Bits(_));
            self.fact(if is_bits { "topic-bits" } else { "topic-bytes" }, super::fields::raw(view));
        }
        self.fact("topic-offset", view.field.offset.to_string());
    }

    /// A stretch of a bar, by its class there.
    pub fn part(&mut self, block: &BlockView, class: &str, bytes: &Range<usize>) {
        let part = match class.trim_start_matches("part ") {
            "ending" if block.layout.slots.is_some_and(|slots| slots.terminated) => "terminator",
            "ending" => "header",
            "blank" => "unwritten",
            part => part,
        };
        self.title(&format!("topic-{part}"), block.id, 0);
        self.fact("topic-size", self.painter.say("size", &[("size", bytes.len())]));
        if let Some(slots) = block.layout.slots.filter(|_| matches!(part, "written" | "changed" | "unwritten")) {
            self.fact("topic-slots", format!("{} × {}", bytes.len() / slots.width, slots.width));
        }
        self.fact("topic-offset", bytes.start.to_string());
        self.note(&format!("topic-{part}-note"), &[("size", number(block.size)), ("given", number(bytes.end))]);
    }

    /// One code point or byte of a string that Lines has laid open.
    pub fn unit(&mut self, text: &Opened, position: usize) {
        let unit = text.units[position];
        self.title("topic-index", text.block, text.first + position);
        if text.is_bytes {
            return self.byte(unit as u8, Some(unit).filter(|unit| *unit < 0x80));
        }
        self.character(unit, &[]);
        // Where the string's start is out of the window, the trace does not say how many bytes that takes.
        let so_far = &text.units[..=position];
        if text.first == 0 && !so_far.iter().copied().any(unicode::is_surrogate) {
            let offset: usize = so_far[..position].iter().map(|ch| unicode::utf8(*ch).1).sum();
            self.fact("topic-utf8-offset", offset.to_string());
        }
    }

    /// Several code points that a reader takes for one character.
    pub fn grapheme(&mut self, text: &Opened, positions: &Range<usize>) {
        let units = &text.units[positions.clone()];
        let mut points: Vec<_> = units.iter().take(MOST_POINTS).map(|unit| format!("U+{unit:04X}")).collect();
        points.extend((units.len() > MOST_POINTS).then(|| "…".to_owned()));
        self.title("topic-grapheme", text.block, 0);
        self.fact("topic-code-points", points.join(" "));
        self.fact("topic-slice", format!("[{}:{}]", text.first + positions.start, text.first + positions.end));
        self.note("topic-grapheme-note", &[("count", number(units.len()))]);
    }

    fn code_point(&mut self, ch: u32) {
        self.fact("topic-character", shown(ch));
        self.fact("topic-code-point", format!("U+{ch:04X} = {ch}"));
        let name = self.painter.frame.trace().name_of(ch).map_or(Fact::NameOf(ch), |name| Fact::Text(name.to_owned()));
        self.answer.facts.push((self.language().text("topic-name"), name));
    }

    /// With the bytes that hold it, unless they are not in view.
    fn character(&mut self, ch: u32, stored: &[u8]) {
        self.code_point(ch);
        if !stored.is_empty() {
            self.fact("topic-bytes", hex(stored));
        }
        if unicode::is_surrogate(ch) {
            return self.note("topic-surrogate-note", &[]);
        }
        let (bytes, len) = unicode::utf8(ch);
        self.fact("topic-utf8", hex(&bytes[..len]));
        if stored.len() > 1 {
            let value = format!("0x{ch:00$X}", 2 * stored.len());
            self.note("topic-low-first-note", &[("bytes", Argument::Bytes(stored)), ("value", Argument::Text(&value))]);
        }
    }

    /// With the character that Python shows for it, if any.
    fn byte(&mut self, byte: u8, in_ascii: Option<u32>) {
        self.fact("topic-byte", format!("0x{byte:02X} = {byte}"));
        self.fact("topic-bits", format!("{byte:08b}"));
        if let Some(ch) = in_ascii {
            self.fact("topic-ascii", shown(ch));
        }
        self.note("topic-byte-note", &[]);
    }

    fn offset(&mut self, start: usize, index: usize, width: usize) {
        let offset = start + index * width;
        let sum = match (start, width) {
            (0, 1) => String::new(),
            (0, _) => format!(" = {index} × {width}"),
            (_, 1) => format!(" = {start} + {index}"),
            _ => format!(" = {start} + {index} × {width}"),
        };
        self.fact("topic-offset", format!("{offset}{sum}"));
    }

    fn title(&mut self, key: &str, block: BlockId, index: usize) {
        let title = self.language().rich(key, &[("index", number(index))]);
        self.answer.title = if block.is_labelled() { format!("{block} · {title}") } else { title.to_string() };
    }

    fn fact(&mut self, key: &str, value: String) {
        self.answer.facts.push((self.language().text(key), Fact::Text(value)));
    }

    fn note(&mut self, key: &str, arguments: &[(&str, Argument)]) {
        self.answer.note = self.language().rich(key, arguments).to_string();
    }

    fn language(&self) -> Language {
        self.painter.language
    }
}
