//! The `_PyUnicodeWriter` on the C stack.

use strscope_trace::frame::{BlockView, FieldValue, FieldView};

use super::scene::{Canvas, Meaning, Port, Side};
use super::text::Font;
use super::{GUTTER, Painter};

/// Beside the heap.
pub(super) const WIDTH: i32 = 168;
const PADDING: i32 = 10;
const TITLE: i32 = 24;
const COLUMN_GAP: i32 = 8;
const LINE: i32 = 18;
/// How many of the struct's prominent fields say where it has got to. They come first.
const MAIN_FIELDS: usize = 6;

impl Painter<'_> {
    pub(super) fn writer(&self, block: &BlockView) -> Canvas {
        let mut fields = self.frame.fields(block);
        fields.retain(|field| field.field.prominent);
        if !self.fit.is_roomy && !fields.iter().skip(MAIN_FIELDS).any(|field| field.changed) {
            fields.truncate(MAIN_FIELDS);
        }
        let (width, columns) = if self.is_wide() { (WIDTH, 1) } else { (self.width - GUTTER, 2) };
        let rows = (fields.len() as i32 + columns - 1) / columns;
        let height = TITLE + rows * LINE + 3;
        let mut canvas = Canvas { class: "writer", ..Canvas::sized(height) };
        canvas.backdrop((width, height), "");
        canvas.text((PADDING, 17), Font::Title, "", block.layout.c_type);
        let column_width = (width - PADDING - (columns - 1) * COLUMN_GAP) / columns;
        for (index, field) in (0..).zip(&fields) {
            let at = (PADDING / 2 + index / rows * (column_width + COLUMN_GAP), TITLE + index % rows * LINE);
            canvas.add(field.field.name, at, self.writer_field(field, column_width));
            self.offer(&mut canvas, at, (column_width, LINE), |tell| tell.field(block, field));
            if let FieldValue::Pointer(target, offset) = field.value {
                let (x, side) = match self.is_wide() {
                    true => (width, Side::OutRight(field.field.name)),
                    false => (0, Side::OutLeft(field.field.name, if offset == 0 { -9 } else { -14 })),
                };
                canvas.ports.push(Port { target: (target, offset), at: (x, at.1 + LINE / 2), side });
            }
        }
        canvas.meaning = Meaning::Picture(format!("{}: {}", block.layout.c_type, self.spoken_fields(fields.iter())));
        canvas
    }

    fn writer_field(&self, field: &FieldView, width: i32) -> Canvas {
        let mut line = Canvas::styled(if field.changed { "line changed" } else { "line" });
        if field.changed {
            line.backdrop((width, LINE - 1), "");
        }
        let room = width - 12 - line.text((5, 13), Font::Code, "muted", field.field.name);
        let value = self.value(field.value);
        let font = if Font::Code.width(&value) <= room { Font::Code } else { Font::Tiny };
        line.right_aligned(
            (width - 5, 13),
            font,
            if let FieldValue::Pointer(..) = field.value { "pointing" } else { "" },
            &value,
        );
        line
    }
}
