//! How a directive's text reaches the writer of a `bytes`. Models `_PyBytes_FormatEx` in `Objects/bytesobject.c`.
//!
//! The writer starts with as many bytes reserved as the template has. So each directive has two already, for its `%`
//! and its code, and asks for what it needs beyond those.

use crate::heap::{Machine, Outcome};
use crate::library::formatting::template::Template;
use crate::objects::bytes_writer::BytesWriter;
use crate::trace::Event;

/// What a directive has reserved from the start.
const RESERVED: usize = 2;

fn append(vm: &mut Machine, writer: &mut BytesWriter, units: &[u32], template: Option<Template>) {
    let (index, bytes) = (writer.len, vm.memory.pack(units, 1));
    match template.and_then(|template| Some((template.value.object()?, template.range_of(units)))) {
        Some((object, part)) => writer.append(vm, &bytes, vm.as_input(object).start + part.start, part.len()),
        None => writer.append_new(vm, &bytes),
    }
    vm.step(Event::BytesFormatted { count: units.len(), index });
}

/// A part of the template itself, for which there is room.
pub(in crate::library::formatting) fn literal(
    vm: &mut Machine,
    writer: &mut BytesWriter,
    template: Template,
    part: &[u32],
) {
    template.showing(vm, part, |vm| append(vm, writer, part, Some(template)));
}

/// All that a directive makes of its value.
pub(in crate::library::formatting) fn field(vm: &mut Machine, writer: &mut BytesWriter, units: &[u32]) -> Outcome<()> {
    writer.re_reserve(vm, RESERVED, units.len().max(RESERVED)).map(|()| append(vm, writer, units, None))
}

/// A number that needs no padding, and so no string of its own.
pub(super) fn number(vm: &mut Machine, writer: &mut BytesWriter, units: &[u32]) -> Outcome<()> {
    let released = if vm.profile.public_bytes_writer { 0 } else { RESERVED };
    writer.re_reserve(vm, released, units.len()).map(|()| append(vm, writer, units, None))
}
