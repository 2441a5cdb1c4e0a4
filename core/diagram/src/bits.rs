//! The bits of a UTF-8 sequence, and the code point that they make.

use strscope_trace::Finding;
use strscope_trace::frame::{Bits, InputView, Piece, Role};
use strscope_trace::narration::glyph;

use super::Painter;
use super::scene::{Canvas, Flow, Meaning, Point};
use super::text::Font;

const TOP: i32 = 2;
const ROW: i32 = 24;
const BOX_HEIGHT: i32 = 22;
const PADDING: i32 = 2;
const BYTE_GAP: i32 = 7;

struct Row {
    canvas: Canvas,
    flow: Flow,
    font: Font,
    /// Part of every key, so that bits move when a new character is read, and only then.
    position: usize,
}

impl Painter<'_> {
    /// Where it can be spared, a row is kept even when there are no bits to show, so that nothing below jumps.
    pub(super) fn bits(&self, view: &InputView) -> Canvas {
        let font = if self.is_wide() { Font::Digits } else { Font::Code };
        let mut row = Row {
            canvas: Canvas::styled("bits"),
            flow: Flow::new(self.width, TOP, ROW),
            font,
            position: view.input.mark.start,
        };
        if let Some(bits) = self.frame.bits(view) {
            if self.is_wide() {
                row.flow.x =
                    row.canvas.text((0, TOP + 15), Font::Heading, "muted", &self.language.text("heading-bits")) + 10;
            }
            row.draw(&bits);
            if bits.ch.is_none() && bits.bytes.iter().flatten().any(|piece| piece.role == Role::Culprit) {
                row.note(&self.language.text(if view.input.finding == Finding::Invalid {
                    "bits-invalid"
                } else {
                    "bits-top"
                }));
            }
        }
        let is_needed = !row.canvas.nodes.is_empty() || self.fit.is_roomy || (self.is_wide() && self.fit.blocks > 2);
        Canvas { height: if is_needed { row.flow.bottom() } else { 0 }, ..row.canvas }
    }
}

impl Row {
    fn draw(&mut self, bits: &Bits) {
        let spoken: Vec<String> =
            bits.bytes.iter().map(|[head, tail]| [&*head.digits, &tail.digits].concat()).collect();
        self.canvas.meaning = Meaning::Picture(spoken.join(" "));
        match bits.ch {
            None => drop(self.bytes(bits, &[])),
            Some(ch) if bits.is_encoding => {
                self.character(ch);
                self.words("=");
                let sources = self.payloads(bits, &[]);
                self.flow
                    .keep_together(self.font.width("→") + bits.bytes.len() as i32 * (self.byte_width() + BYTE_GAP));
                self.words("→");
                self.bytes(bits, &sources);
            }
            Some(ch) => {
                let sources = self.bytes(bits, &[]);
                self.flow.keep_together(self.font.width(&"0".repeat(bits.bytes.len() * 6 + 18)));
                self.words("→");
                self.payloads(bits, &sources);
                self.words("=");
                self.character(ch);
            }
        }
    }

    fn byte_width(&self) -> i32 {
        self.font.width("00000000") + 4 * PADDING
    }

    /// Draws whole bytes, and returns where their payloads are. Those slide in from `sources`, if there are any.
    fn bytes(&mut self, bits: &Bits, sources: &[Point]) -> Vec<Point> {
        let byte = |(index, [head, tail]): (usize, &[Piece; 2])| {
            self.flow.keep_together(self.byte_width());
            self.piece(head, None);
            let at = self.piece(tail, sources.get(index));
            self.flow.x += BYTE_GAP;
            at
        };
        bits.bytes.iter().enumerate().map(byte).collect()
    }

    /// Draws the payloads side by side, as the code point, and returns where they are.
    fn payloads(&mut self, bits: &Bits, sources: &[Point]) -> Vec<Point> {
        let places = bits
            .bytes
            .iter()
            .enumerate()
            .map(|(index, [_, payload])| self.piece(payload, sources.get(index)))
            .collect();
        self.flow.x += BYTE_GAP;
        places
    }

    fn piece(&mut self, piece: &Piece, source: Option<&Point>) -> Point {
        let mut part = Canvas::styled(match piece.role {
            Role::Marker => "marker",
            Role::Culprit => "culprit",
            Role::Payload(index) => ["payload first", "payload second", "payload third", "payload fourth"][index % 4],
        });
        let width = self.font.width(&piece.digits) + if piece.role == Role::Marker { PADDING } else { 2 * PADDING };
        let at = self.flow.place(width, 0);
        if piece.role != Role::Marker {
            part.backdrop((width, BOX_HEIGHT), "");
        }
        part.centred((width / 2, 16), self.font, "", &piece.digits);
        part.meaning = source.map_or(Meaning::None, |source| Meaning::ArrivesFrom((source.0 - at.0, source.1 - at.1)));
        self.canvas.add(&format!("{}-{}", self.position, self.canvas.nodes.len()), at, part);
        at
    }

    fn character(&mut self, ch: u32) {
        self.words(&format!("U+{ch:04X}"));
        let glyph = glyph(ch);
        if !glyph.is_name {
            let (x, y) = self.flow.place(Font::Glyph.width(&glyph.text), BYTE_GAP);
            self.canvas.text((x, y + 16), Font::Glyph, "", &glyph.text);
        }
    }

    /// A remark, if there is room left for it on this row.
    fn note(&mut self, text: &str) {
        if Font::Note.width(text) <= self.flow.remaining() {
            self.canvas.text((self.flow.x, self.flow.y + 15), Font::Note, "muted", text);
        }
    }

    fn words(&mut self, text: &str) {
        let (x, y) = self.flow.place(self.font.width(text), BYTE_GAP);
        self.canvas.text((x, y + 16), self.font, "", text);
    }
}
