//! Where formatted text goes.
//!
//! Python 3's `str` is built in a writer. Take `'{} and {}'.format('hello', 'é我')` in 3.13:
//!
//! | Written | The buffer afterwards |
//! |---|---|
//! | `hello` | the template's 9 slots and 100 more, as ASCII: 150 bytes |
//! | ` and ` | the same |
//! | `é我` | 109 slots of two bytes: 276 bytes |
//! | | cut to the 12 that are written: 82 bytes |
//!
//! Before its last write the writer stops over-allocating. If that write is also its first, and is a whole string, the
//! writer borrows it and allocates nothing: `'%s' % s` is `s`.
//!
//! `bytes` has a writer of its own. `bytearray` and Python 2 only gather their units, and make the result in one step.

use super::percent::bytes;
use super::template::Template;
use crate::heap::{Machine, Outcome};
use crate::library::text::Kind;
use crate::limits::ROUNDS_SHOWN;
use crate::objects::bytes_writer::BytesWriter;
use crate::objects::writer::{Widest, Writer};
use crate::objects::{Bytes, Str, numerals};
use crate::trace::{Event, Function};
use crate::value::{Owned, Value};

/// The writer's first guess is the length of the template, and this much more.
const SLACK: usize = 100;

pub(super) enum Output {
    Written(Writer),
    Bytes(BytesWriter),
    Gathered(Vec<u32>),
}

type Filling<'a> = &'a mut dyn FnMut(&mut Machine, &mut Output) -> Outcome<()>;

impl Output {
    /// The `str` that `fill` makes of a template.
    pub fn build(vm: &mut Machine, template: Template, fill: Filling) -> Outcome<Str> {
        let count = template.units.len();
        Writer::build(vm, None, |vm, writer| {
            writer.set_min_length(vm, count + SLACK);
            writer.set_overallocate(vm, true);
            vm.step(Event::FormatStart { count, length: count + SLACK });
            fill(vm, &mut Self::Written(writer))
        })
    }

    pub fn build_bytes(vm: &mut Machine, template: Template, fill: Filling) -> Outcome<Bytes> {
        BytesWriter::with(vm, |vm, writer| {
            writer.start(vm, template.units.len())?;
            writer.set_overallocate(vm, true);
            let mut out = Self::Bytes(*writer);
            fill(vm, &mut out)?;
            let filled = if let Self::Bytes(filled) = out { filled } else { *writer };
            vm.call(Function::BytesWriterFinishAt, |vm| filled.finish(vm))
        })
    }

    /// Only the units that `fill` writes.
    pub fn gather(vm: &mut Machine, fill: Filling) -> Outcome<Vec<u32>> {
        let mut out = Self::Gathered(Vec::new());
        fill(vm, &mut out).map(|()| out.into_units())
    }

    pub fn into_units(self) -> Vec<u32> {
        if let Self::Gathered(units) = self { units } else { Vec::new() }
    }

    pub fn writer(&self) -> Option<Writer> {
        if let Self::Written(writer) = self { Some(*writer) } else { None }
    }

    pub fn is_traced(&self) -> bool {
        !matches!(self, Self::Gathered(_))
    }

    /// Says whether the next write is the last, which needs no room to spare.
    pub fn end_if(&self, vm: &mut Machine, is_last: bool) {
        match self {
            Self::Written(writer) if is_last => writer.set_overallocate(vm, false),
            Self::Bytes(writer) if is_last => writer.set_overallocate(vm, false),
            _ => {}
        }
    }

    /// Runs `round` until it says that the template is done, and folds the steps of the later rounds.
    pub fn rounds(
        &mut self,
        vm: &mut Machine,
        round: &mut dyn FnMut(&mut Machine, &mut Self) -> Outcome<bool>,
    ) -> Outcome<()> {
        let shown = if self.is_traced() { ROUNDS_SHOWN } else { usize::MAX };
        let (mut count, mut is_done) = (0, false);
        while !is_done {
            is_done = if count < shown { round(vm, self) } else { vm.unseen(|vm| round(vm, self)) }?;
            count += 1;
        }
        if count > shown {
            vm.step(Event::FormatRest { count: count - shown });
        }
        Ok(())
    }

    /// Writes a field whose padding is in `units` already.
    pub fn write(&mut self, vm: &mut Machine, units: &[u32]) -> Outcome<()> {
        match self {
            Self::Written(writer) => write_laid_out(vm, *writer, units),
            Self::Bytes(writer) => bytes::field(vm, writer, units),
            Self::Gathered(gathered) => vm.afford(gathered.len() + units.len()).map(|()| gathered.extend(units)),
        }
    }

    /// Writes a part of the template itself. Models `_PyUnicodeWriter_WriteSubstring`.
    pub fn copy(&mut self, vm: &mut Machine, template: Template, part: &[u32]) -> Outcome<()> {
        let (writer, text) = match (&mut *self, template.value) {
            _ if part.is_empty() => return Ok(()),
            (Self::Written(writer), Value::Str(text)) => (*writer, text),
            (Self::Bytes(writer), _) => return vm.spend(0).map(|()| bytes::literal(vm, writer, template, part)),
            _ => return self.write(vm, part),
        };
        template.showing(vm, part, |vm| {
            vm.call(Function::WriterWriteSubstring, |vm| {
                if part.len() == template.units.len() {
                    return write_whole(vm, writer, text);
                }
                let (index, count) = (writer.pos(vm), part.len());
                writer.prepare(vm, count, widest(vm, writer, part.iter().copied()))?;
                writer.buffer(vm).fill(vm, index, text.slot(vm, template.range_of(part).start), text.kind(vm), count);
                writer.set_pos(vm, index + count);
                vm.step(Event::FormatLiteral { count, index });
                Ok(())
            })
        })
    }
}

/// A buffer that must widen names the character that makes it.
fn widest(vm: &Machine, writer: Writer, chars: impl Iterator<Item = u32>) -> Widest {
    let ch = chars.max().unwrap_or_default();
    if writer.has_buffer(vm) { Widest::Char(ch) } else { Widest::UpTo(ch) }
}

pub(super) fn write_whole(vm: &mut Machine, writer: Writer, text: Str) -> Outcome<()> {
    vm.spend(text.raw(vm).len())?;
    let widest = match writer.has_buffer(vm) && text.max_char(vm) > writer.max_char(vm) {
        true => widest(vm, writer, text.chars(vm)),
        false => Widest::UpTo(text.max_char(vm)),
    };
    writer.write_str_as(vm, text, widest)
}

/// Returns where they start.
pub(super) fn store(vm: &mut Machine, writer: Writer, units: &[u32]) -> Outcome<usize> {
    let index = writer.pos(vm);
    writer.prepare(vm, units.len(), widest(vm, writer, units.iter().copied()))?;
    writer.buffer(vm).write(vm, index, units);
    writer.set_pos(vm, index + units.len());
    Ok(index)
}

pub(super) fn write_laid_out(vm: &mut Machine, writer: Writer, units: &[u32]) -> Outcome<()> {
    if !units.is_empty() {
        let index = store(vm, writer, units)?;
        vm.step(Event::FormatPadded { count: units.len(), index });
    }
    Ok(())
}

fn write_number(vm: &mut Machine, writer: Writer, text: &[u32]) -> Outcome<()> {
    store(vm, writer, text).map(|index| vm.step(Event::FormatNumber { count: text.len(), index }))
}

/// Models `_PyLong_FormatWriter`.
pub(super) fn write_integer(vm: &mut Machine, writer: Writer, base: u32, text: &[u32]) -> Outcome<()> {
    vm.calls(&[Function::LongFormatWriter, numerals::speller(base)], |vm| write_number(vm, writer, text))
}

/// Models `_PyUnicodeWriter_WriteASCIIString`.
pub(super) fn write_ascii(vm: &mut Machine, writer: Writer, text: &[u32]) -> Outcome<()> {
    vm.call(Function::WriterWriteAscii, |vm| match writer.may_borrow(vm) {
        true => numerals::from_ascii(vm, text).map(|text| writer.borrow(vm, text)),
        false => write_number(vm, writer, text),
    })
}

/// Lends `body` a string that has just been made, and then lets go of it.
pub(super) fn with_text<T>(
    vm: &mut Machine,
    text: Str,
    body: impl FnOnce(&mut Machine, Str) -> Outcome<T>,
) -> Outcome<T> {
    vm.using(Owned::str(text), |vm, _| body(vm, text))
}

/// A new string, which is never the singleton for one unit.
pub(super) fn fresh(vm: &mut Machine, is_bytes: bool, units: &[u32]) -> Outcome<Owned> {
    if is_bytes { Kind::Bytes } else { Kind::Text }.fresh(vm, units)
}

/// Gives `body` a string that the trace does not dwell on.
pub(super) fn with_temporary<T>(
    vm: &mut Machine,
    is_bytes: bool,
    units: &[u32],
    body: impl FnOnce(&mut Machine, &Value) -> Outcome<T>,
) -> Outcome<T> {
    let temporary = vm.silently(|vm| unshown(vm, is_bytes, units))?;
    let outcome = body(vm, &temporary);
    vm.quietly(|vm| vm.release(temporary));
    outcome
}

pub(super) fn unshown(vm: &mut Machine, is_bytes: bool, units: &[u32]) -> Outcome<Owned> {
    match is_bytes || vm.profile.str_is_bytes {
        true => fresh(vm, is_bytes, units),
        false => Str::from_chars(vm, units).map(Owned::str),
    }
}
