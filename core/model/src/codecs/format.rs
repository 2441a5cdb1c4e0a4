//! How C code builds a message, such as the text of an exception.
//!
//! Models `PyUnicode_FromFormatV` in `Objects/unicodeobject.c`, for `%s`, `%.400s` and `%T`, a type's name.

use super::from_c_string;
use crate::heap::{Exception, ExceptionClass, Machine, Outcome, Stop};
use crate::objects::Str;
use crate::objects::string::MAX_ASCII;
use crate::objects::writer::{Widest, Writer};
use crate::trace::Function;

/// The writer's first guess is the length of the format, and this much more.
const SLACK: usize = 100;
const PRECISION: usize = 400;

pub fn message(vm: &mut Machine, format: &str, arguments: &[&str]) -> Outcome<Str> {
    let mut arguments = arguments.iter();
    build(vm, format, &mut |vm, writer, specifier| {
        let argument = arguments.next().copied().unwrap_or_default();
        let longest = if specifier.starts_with('.') { PRECISION } else { usize::MAX };
        let is_in_place = vm.profile.formats_in_place && specifier != "T";
        write_c_string(vm, writer, &argument[..argument.floor_char_boundary(longest)], is_in_place)
    })
}

/// `write_argument` is given each specifier, without its `%`.
pub fn build(
    vm: &mut Machine,
    format: &str,
    write_argument: &mut dyn FnMut(&mut Machine, Writer, &str) -> Outcome<()>,
) -> Outcome<Str> {
    vm.quietly(|vm| {
        vm.call(Function::FromFormat, |vm| {
            Writer::build(vm, None, |vm, writer| {
                writer.set_min_length(vm, format.len() + SLACK);
                let mut pieces = format.split('%').peekable();
                let mut text = pieces.next().unwrap_or_default();
                loop {
                    writer.set_overallocate(vm, pieces.peek().is_some());
                    write_ascii(vm, writer, text)?;
                    let Some(piece) = pieces.next() else { return Ok(()) };
                    text = after_specifier(piece);
                    writer.set_overallocate(vm, !text.is_empty() || pieces.peek().is_some());
                    write_argument(vm, writer, &piece[..piece.len() - text.len()])?;
                }
            })
        })
    })
}

fn after_specifier(piece: &str) -> &str {
    &piece[piece.bytes().position(|byte| byte.is_ascii_alphabetic()).map_or(0, |at| at + 1)..]
}

pub fn write_ascii(vm: &mut Machine, writer: Writer, text: &str) -> Outcome<()> {
    if !text.is_empty() {
        writer.prepare(vm, text.len(), Widest::UpTo(MAX_ASCII))?;
        let index = writer.pos(vm);
        writer.buffer(vm).write(vm, index, &text.bytes().map(u32::from).collect::<Vec<_>>());
        writer.set_pos(vm, index + text.len());
    }
    Ok(())
}

pub fn write_c_string(vm: &mut Machine, writer: Writer, argument: &str, is_in_place: bool) -> Outcome<()> {
    if is_in_place && argument.is_ascii() {
        return write_ascii(vm, writer, argument);
    }
    let text = Str(from_c_string(vm, argument)?);
    writer.write_str(vm, text)?;
    vm.discard(text.0);
    Ok(())
}

/// An exception that holds a formatted message.
pub fn error(vm: &mut Machine, class: ExceptionClass, format: &str, arguments: &[&str]) -> Box<Stop> {
    if !vm.profile.formats_with_writer {
        vm.skip_temporaries();
        let mut pieces = format.split('%');
        let mut text = pieces.next().unwrap_or_default().to_owned();
        for (piece, argument) in pieces.zip(arguments) {
            text = [&text, *argument, after_specifier(piece)].concat();
        }
        return Exception::new(class, &text).into();
    }
    match message(vm, format, arguments) {
        Ok(text) => {
            Exception { holds: vec![text.0], ..Exception::new(class, &text.text(vm).unwrap_or_default()) }.into()
        }
        Err(stop) => stop,
    }
}
