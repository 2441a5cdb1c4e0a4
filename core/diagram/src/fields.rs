//! A block's header: a few fields while it is folded, and a table of offsets and raw bytes when it is not.

use strscope_trace::Argument;
use strscope_trace::frame::{BlockView, FieldValue, FieldView};
use strscope_trace::layout::Format;

use super::Painter;
use super::lens::{CELL_HEIGHT, PADDING};
use super::scene::{Canvas, Flow, Meaning, Port, Side};
use super::text::Font;

const TABLE_LINE: i32 = 19;
/// From this width on, a field's raw bytes fit on its line.
const ONE_LINE_TABLE: i32 = 560;

impl Painter<'_> {
    pub(super) fn value(&self, value: FieldValue) -> String {
        match value {
            FieldValue::Unwritten => "?".to_owned(),
            FieldValue::Number(number) => number.to_string(),
            FieldValue::AtLeast(number) => format!("≥{number}"),
            FieldValue::Immortal => "∞".to_owned(),
            FieldValue::CodePoint(ch) => format!("0x{ch:X}"),
            FieldValue::Null => "NULL".to_owned(),
            FieldValue::Pointer(block, 0) => block.to_string(),
            FieldValue::Pointer(block, offset) => format!("{block}+{offset}"),
            FieldValue::Type(name) => name.to_owned(),
            FieldValue::NoHash => "-1".to_owned(),
            FieldValue::Hashed => self.language.text("field-hashed"),
        }
    }

    /// The same, where there is room for a word.
    pub(super) fn full_value(&self, value: FieldValue) -> String {
        if value == FieldValue::Immortal { self.language.text("field-immortal") } else { self.value(value) }
    }

    pub(super) fn spoken_fields<'a>(&self, fields: impl Iterator<Item = &'a FieldView>) -> String {
        fields.map(|field| format!("{} {}", field.field.name, self.value(field.value))).collect::<Vec<_>>().join(", ")
    }

    /// What the prominent fields and the toggle take.
    pub(super) fn header_width(&self, fields: &[FieldView]) -> i32 {
        let width = |field: &FieldView| field_width(short_name(field), &self.value(field.value));
        let toggle = field_width(&self.language.text("fields-more"), "") + 6;
        fields.iter().filter(|field| field.field.prominent).map(|field| width(field) + 2).sum::<i32>() + toggle
    }

    /// Unless it `shows_fields`, only the button that unfolds them all.
    pub(super) fn folded_header(
        &self,
        body: &mut Canvas,
        flow: &mut Flow,
        block: &BlockView,
        fields: &[FieldView],
        shows_fields: bool,
    ) {
        let mut header = Canvas::default();
        let label = match block.layout.slots {
            Some(slots) if slots.terminated => self.say("header-label", &[("size", slots.offset)]),
            _ => self.language.text("fields-label"),
        };
        let is_labelled = shows_fields && self.fit.is_roomy;
        let label_width = if is_labelled { header.text((0, flow.y - 5), Font::Small, "muted", &label) } else { 0 };
        let prominent = || fields.iter().filter(|field| field.field.prominent);
        for field in prominent().filter(|_| shows_fields) {
            let (name, value) = (short_name(field), self.value(field.value));
            let (mut cell, width) = field_cell(name, &value);
            cell.class = match field.value {
                FieldValue::Unwritten => "field unwritten",
                _ if field.changed => "field changed",
                _ => "field",
            };
            let at = flow.place(width, 2);
            if let FieldValue::Pointer(target, offset) = field.value
                && target != block.id
            {
                let side = Side::OutBelow(field.field.name, -PADDING - 13);
                header.ports.push(Port { target: (target, offset), at: (at.0 + width / 2, at.1 + CELL_HEIGHT), side });
            }
            self.offer(&mut header, at, (width, CELL_HEIGHT), |tell| tell.field(block, field));
            header.add(name, at, cell);
        }
        header.meaning = Meaning::Picture(format!("{label}: {}", self.spoken_fields(prominent())));
        if shows_fields {
            body.add("header", (0, 0), header);
        }

        let is_open = self.unfolded.contains(&block.id);
        let (mut toggle, width) = field_cell(
            &self.language.text(if is_open { "fields-less" } else { "fields-more" }),
            if is_open { "−" } else { "…" },
        );
        let name = if block.id.is_labelled() { block.id.to_string() } else { block.layout.c_type.to_owned() };
        let label = self.language.rich("fields-toggle", &[("block", Argument::Text(&name))]).to_string();
        (toggle.class, toggle.meaning) = ("field toggle", Meaning::Toggle { block: block.id, is_open, label });
        body.add("toggle", flow.place(width, 6), toggle);
        flow.x = flow.x.max(label_width + 8);
    }

    pub(super) fn field_table(&self, block: &BlockView, fields: &[FieldView], width: i32) -> Canvas {
        let (mut table, is_one_line) = (Canvas::styled("table"), width >= ONE_LINE_TABLE);
        let address = format!("0x{:X}", block.addr.0);
        let heading = self.language.rich("fields-address", &[("address", Argument::Text(&address))]).to_string();
        table.text((0, 13), Font::Small, "muted", &Font::Small.fit(&heading, width));
        let mut y = TABLE_LINE + 13;
        for view in fields {
            let height = if is_one_line { TABLE_LINE } else { 2 * TABLE_LINE - 3 };
            self.offer(&mut table, (0, y - 14), (width, height), |tell| tell.field(block, view));
            let class = if view.changed { "emphasis" } else { "" };
            table.right_aligned((26, y), Font::Code, "muted", &format!("+{}", view.field.offset));
            if view.field.format == Format::Padding {
                table.text((34, y), Font::Note, "muted", &self.language.text("field-padding"));
            } else {
                table.text((34, y), Font::Code, "", view.field.name);
                let value = self.full_value(view.value);
                match is_one_line {
                    true => table.text((400, y), Font::Code, class, &value),
                    false => table.right_aligned((width, y), Font::Code, class, &value),
                };
            }
            y += height - TABLE_LINE;
            table.text((if is_one_line { 206 } else { 34 }, y), Font::Code, "muted", &raw(view));
            y += TABLE_LINE;
        }
        table.height = y - TABLE_LINE + 10;
        table
    }
}

fn short_name(view: &FieldView) -> &'static str {
    view.field.name.strip_prefix("ob_").unwrap_or(view.field.name)
}

fn field_width(name: &str, value: &str) -> i32 {
    Font::Tiny.width(name).max(Font::Code.width(value)).max(24) + 6
}

fn field_cell(name: &str, value: &str) -> (Canvas, i32) {
    let width = field_width(name, value);
    let mut cell = Canvas::default();
    cell.backdrop((width, CELL_HEIGHT), "");
    cell.centred((width / 2, 15), Font::Tiny, "muted", name);
    cell.centred((width / 2, 33), Font::Code, "", value);
    (cell, width)
}

/// The field's bytes in memory order, or its own bits of the byte that it shares.
pub(super) fn raw(view: &FieldView) -> String {
    match (view.field.format, &view.raw[..]) {
        (Format::Bits(mask), [Some(byte)]) => (0..8)
            .rev()
            .map(|bit| if mask >> bit & 1 == 0 { '·' } else { char::from(b'0' + (byte >> bit & 1)) })
            .collect(),
        (_, raw) => raw
            .iter()
            .map(|byte| byte.map_or("??".to_owned(), |byte| format!("{byte:02X}")))
            .collect::<Vec<_>>()
            .join(" "),
    }
}
