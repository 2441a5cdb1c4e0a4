//! Backslash escapes in literals.
//!
//! Models `_PyUnicode_DecodeUnicodeEscapeInternal2` in `Objects/unicodeobject.c` and `_PyBytes_DecodeEscape2` in
//! `Objects/bytesobject.c`, for strict errors and ASCII input, which is all that the parser gives them.
//! `\N{…}` needs the table of character names, and is refused.

use super::ascii::append_plain;
use super::decode_errors::{Fault, Recovery, Source};
use crate::Reason;
use crate::machine::{Machine, Outcome, error, refusal};
use crate::memory::Addr;
use crate::objects::bytes_writer::BytesWriter;
use crate::objects::string::{MAX_ASCII, MAX_UNICODE};
use crate::objects::writer::{Need, Writer};
use crate::objects::{Bytes, Str};
use crate::trace::{Event, Finding, Function, Input, Reading};

/// The first escape that Python accepts only with a warning, without its backslash.
pub(crate) type Doubtful = Option<String>;

enum Escape {
    Char(u32),
    /// A backslash at the end of a line.
    Nothing,
    /// Not an escape at all: both characters stay.
    Unknown,
    Broken(&'static str),
    Named,
}

/// The escape whose backslash starts `bytes`, and its length.
fn escape(bytes: &[u8], in_str: bool) -> (Escape, usize) {
    let digits = |from: usize, most: usize, radix: u32| {
        let digits = bytes[from..].iter().take(most).map_while(|byte| char::from(*byte).to_digit(radix));
        digits.fold((0, from), |(value, len), digit| (value * radix + digit, len + 1))
    };
    let hex = |count: usize, truncated: &'static str| match digits(2, count, 16) {
        (_, len) if len < count + 2 => (Escape::Broken(truncated), len),
        (ch, len) if ch > MAX_UNICODE => (Escape::Broken("illegal Unicode character"), len),
        (ch, len) => (Escape::Char(ch), len),
    };
    let Some(&letter) = bytes.get(1) else { return (Escape::Broken("\\ at end of string"), 1) };
    match letter {
        b'\n' => (Escape::Nothing, 2),
        b'0'..=b'7' => {
            let (ch, len) = digits(1, 3, 8);
            (Escape::Char(ch), len)
        }
        b'x' => hex(2, "truncated \\xXX escape"),
        b'u' if in_str => hex(4, "truncated \\uXXXX escape"),
        b'U' if in_str => hex(8, "truncated \\UXXXXXXXX escape"),
        b'N' if in_str && bytes.get(2) == Some(&b'{') => (Escape::Named, 2),
        b'N' if in_str => (Escape::Broken("malformed \\N character escape"), 2),
        _ => match b"\\'\"abfnrtv".iter().position(|known| *known == letter) {
            Some(index) => (Escape::Char(b"\\'\"\x07\x08\x0c\n\r\t\x0b"[index].into()), 2),
            None => (Escape::Unknown, 2),
        },
    }
}

enum Piece {
    Plain(usize),
    Escape(Escape, String),
}

fn next_piece(vm: &Machine, source: &Source, in_str: bool, doubtful: &mut Doubtful) -> Piece {
    let rest = source.rest(vm);
    let plain = rest.iter().position(|byte| *byte == b'\\').unwrap_or(rest.len());
    if plain > 0 {
        return Piece::Plain(plain);
    }
    let (escape, len) = escape(rest, in_str);
    let text: String = rest[..len].iter().map(|byte| char::from(*byte)).collect();
    if matches!(escape, Escape::Unknown) || matches!(escape, Escape::Char(0x100..) if rest[1].is_ascii_digit()) {
        doubtful.get_or_insert_with(|| text[1..].to_owned());
    }
    if matches!(escape, Escape::Unknown) { Piece::Plain(len) } else { Piece::Escape(escape, text) }
}

pub fn decode_str(vm: &mut Machine, start: Addr, len: usize, doubtful: &mut Doubtful) -> Outcome<Str> {
    vm.reading(Input::new(start, len, Reading::Ascii), |vm| {
        vm.call(Function::UnicodeEscape, |vm| {
            Writer::build(vm, None, |vm, writer| {
                writer.set_min_length(vm, len);
                writer.prepare(vm, len, Need::UpTo(MAX_ASCII))?;
                Recovery::during(vm, "unicodeescape", None, |vm, recovery| {
                    let mut source = Source { start, len, cursor: 0 };
                    while source.cursor < len {
                        str_piece(vm, writer, &mut source, recovery, doubtful)?;
                    }
                    vm.mark(0..len, Finding::Plain);
                    vm.step(Event::Unescaped { length: writer.pos(vm) });
                    Ok(())
                })
            })
        })
    })
}

fn str_piece(
    vm: &mut Machine,
    writer: Writer,
    source: &mut Source,
    recovery: &mut Recovery,
    doubtful: &mut Doubtful,
) -> Outcome<()> {
    let from = source.here();
    match next_piece(vm, source, true, doubtful) {
        Piece::Plain(count) => append_plain(vm, writer, source, count),
        Piece::Escape(Escape::Char(ch), text) => {
            let (len, offset) = (text.len(), source.cursor);
            let (fits, event) = (ch <= writer.max_char(vm), Event::Escape { text, ch, offset });
            source.skip(vm, len, Finding::Plain);
            if fits {
                writer.append(vm, &[ch], from, len);
            }
            vm.step(event);
            if !fits {
                writer.write_char(vm, ch, from, len)?;
            }
        }
        Piece::Escape(Escape::Broken(reason), text) => {
            source.report(vm, Fault::Escape(reason), text.len());
            recovery.call_handler(vm, writer, source, Fault::Escape(reason), text.len())?;
        }
        Piece::Escape(Escape::Named, _) => return Err(refusal(Reason::NotModelled, "\\N{…}")),
        Piece::Escape(_, text) => source.skip(vm, text.len(), Finding::Plain),
    }
    Ok(())
}

pub fn decode_bytes(vm: &mut Machine, start: Addr, len: usize, doubtful: &mut Doubtful) -> Outcome<Bytes> {
    vm.call(Function::BytesEscape, |vm| {
        BytesWriter::with(vm, |vm, writer| {
            writer.start(vm, len)?;
            let mut source = Source { start, len, cursor: 0 };
            while source.cursor < len {
                bytes_piece(vm, writer, &mut source, doubtful)?;
            }
            writer.finish(vm)
        })
    })
}

fn bytes_piece(
    vm: &mut Machine,
    writer: &mut BytesWriter,
    source: &mut Source,
    doubtful: &mut Doubtful,
) -> Outcome<()> {
    let (from, index) = (source.here(), writer.len);
    match next_piece(vm, source, false, doubtful) {
        Piece::Plain(count) => {
            let plain = source.take(vm, count, Finding::Plain);
            writer.append(vm, &plain, from, count);
            vm.step(Event::Plain { count, index });
        }
        Piece::Escape(Escape::Char(value), text) => {
            // An octal escape past 0o377 keeps only its low byte.
            let byte = value as u8;
            source.skip(vm, text.len(), Finding::Plain);
            writer.append(vm, &[byte], from, text.len());
            vm.step(Event::ByteEscape { text, byte, index });
        }
        Piece::Escape(Escape::Broken(_), _) => {
            vm.skip_temporaries();
            return Err(error("ValueError", &format!("invalid \\x escape at position {}", source.cursor)));
        }
        Piece::Escape(_, text) => source.skip(vm, text.len(), Finding::Plain),
    }
    Ok(())
}
