//! Backslash escapes: in literals, and in the `unicode_escape` and `raw_unicode_escape` codecs.
//!
//! Models `_PyUnicode_DecodeUnicodeEscapeInternal2` and its raw twin in `Objects/unicodeobject.c`, and
//! `_PyBytes_DecodeEscape2` in `Objects/bytesobject.c`.

use super::ascii::append_plain;
use super::decode_errors::{Fault, Recovery, Source};
use super::{Descriptor, Errors, Stream, escape_encode};
use crate::heap::{Addr, ExceptionClass, Machine, Outcome, Stop, error};
use crate::objects::bytes_writer::BytesWriter;
use crate::objects::sink::Sink;
use crate::objects::string::{MAX_ASCII, MAX_UNICODE};
use crate::objects::writer::{Widest, Writer};
use crate::objects::{Bytes, Str, singletons};
use crate::target::Profile;
use crate::target::unicode::names;
use crate::trace::choices::Flaw;
use crate::trace::{Event, Finding, Function, Input, Reading};

/// The first escape that Python accepts only with a warning, without its backslash.
pub(crate) type Doubtful = Option<String>;

/// Which escapes there are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Flavour {
    Str,
    Bytes,
    /// Only `\u` and `\U`.
    Raw,
}

impl Descriptor for Flavour {
    fn encode_text(&self, vm: &mut Machine, text: Str, _: Errors) -> Outcome<Bytes> {
        escape_encode::encode(vm, *self, text)
    }

    fn decode_bytes(&self, vm: &mut Machine, source: Source, errors: Errors, stream: &mut Stream) -> Outcome<Str> {
        decode_codec(vm, *self, source.start, source.len, errors, stream)
    }

    fn reading(&self) -> Reading {
        Reading::Ascii
    }
}

pub(crate) enum Escape {
    Char(u32),
    /// A backslash at the end of a line.
    Nothing,
    /// Not an escape at all: both characters stay.
    Unknown,
    Broken(&'static str),
    /// Broken only because the input ends.
    Cut(&'static str),
}

/// The escape whose backslash starts `bytes`, and its length.
pub(super) fn escape(profile: &Profile, bytes: &[u8], flavour: Flavour) -> Outcome<(Escape, usize)> {
    let in_str = flavour != Flavour::Bytes;
    let broken = |reason, len| (if len == bytes.len() { Escape::Cut(reason) } else { Escape::Broken(reason) }, len);
    let digits = |from: usize, most: usize, radix: u32| {
        let digits = bytes[from..].iter().take(most).map_while(|byte| char::from(*byte).to_digit(radix));
        digits.fold((0, from), |(value, len), digit| (value * radix + digit, len + 1))
    };
    let hex = |count: usize, truncated: &'static str| match digits(2, count, 16) {
        (_, len) if len < count + 2 => broken(truncated, len),
        (ch, len) if ch > MAX_UNICODE && flavour == Flavour::Raw => (Escape::Broken("\\Uxxxxxxxx out of range"), len),
        (ch, len) if ch > MAX_UNICODE => (Escape::Broken("illegal Unicode character"), len),
        (ch, len) => (Escape::Char(ch), len),
    };
    let Some(&letter) = bytes.get(1) else { return Ok(broken("\\ at end of string", 1)) };
    Ok(match letter {
        _ if flavour == Flavour::Raw && !matches!(letter, b'u' | b'U') => (Escape::Unknown, 2),
        b'\n' => (Escape::Nothing, 2),
        b'0'..=b'7' => {
            let (ch, len) = digits(1, 3, 8);
            (Escape::Char(ch), len)
        }
        b'x' => hex(2, "truncated \\xXX escape"),
        b'u' if in_str => hex(4, "truncated \\uXXXX escape"),
        b'U' if in_str => hex(8, "truncated \\UXXXXXXXX escape"),
        b'N' if in_str => named(profile, bytes)?,
        _ => match b"\\'\"abfnrtv".iter().position(|known| *known == letter) {
            Some(index) => (Escape::Char(b"\\'\"\x07\x08\x0c\n\r\t\x0b"[index].into()), 2),
            None => (Escape::Unknown, 2),
        },
    })
}

/// `\N{EM DASH}`. A name runs to the first `}`, however far off that is.
fn named(profile: &Profile, bytes: &[u8]) -> Outcome<(Escape, usize)> {
    const MALFORMED: &str = "malformed \\N character escape";
    const OPENING: &[u8] = b"\\N{";
    let Some(rest) = bytes.strip_prefix(OPENING) else {
        return Ok((if bytes.len() == 2 { Escape::Cut(MALFORMED) } else { Escape::Broken(MALFORMED) }, 2));
    };
    Ok(match rest.iter().position(|byte| *byte == b'}') {
        None => (Escape::Cut(MALFORMED), bytes.len()),
        Some(0) => (Escape::Broken(MALFORMED), OPENING.len()),
        Some(len) => {
            let found = names::escaped(profile, &rest[..len])?;
            (found.map_or(Escape::Broken("unknown Unicode character name"), Escape::Char), OPENING.len() + len + 1)
        }
    })
}

/// Whether a literal's body has an escape that is an error.
pub fn has_broken_escape(profile: &Profile, mut body: &[u8], flavour: Flavour) -> Outcome<bool> {
    while let Some(start) = body.iter().position(|byte| *byte == b'\\') {
        match escape(profile, &body[start..], flavour)? {
            (Escape::Broken(_) | Escape::Cut(_), _) => return Ok(true),
            (_, len) => body = &body[start + len..],
        }
    }
    Ok(false)
}

enum Piece {
    /// ASCII that stands for itself.
    Plain(usize),
    /// A byte from 80 on, which stands for its Latin-1 character.
    High(u8),
    /// With its text, and its length in bytes.
    Escape(Escape, String, usize),
}

fn next_piece(vm: &Machine, source: &Source, flavour: Flavour, doubtful: &mut Doubtful) -> Outcome<Piece> {
    let rest = source.rest(vm);
    let plain = rest.iter().position(|byte| *byte == b'\\' || !byte.is_ascii()).unwrap_or(rest.len());
    if plain > 0 {
        return Ok(Piece::Plain(plain));
    } else if !rest[0].is_ascii() {
        return Ok(Piece::High(rest[0]));
    }
    let (escape, len) = escape(vm.profile, rest, flavour)?;
    let text: String = rest[..len].iter().map(|byte| char::from(*byte)).collect();
    if is_doubtful(vm.profile, &escape, rest) {
        doubtful.get_or_insert_with(|| text[1..].to_owned());
    }
    Ok(match escape {
        Escape::Unknown => Piece::Plain(if rest[1].is_ascii() { 2 } else { 1 }),
        _ => Piece::Escape(escape, text, len),
    })
}

/// Whether Python warns of `escape`, which `bytes` start with.
pub(super) fn is_doubtful(profile: &Profile, escape: &Escape, bytes: &[u8]) -> bool {
    let is_large_octal = matches!(escape, Escape::Char(0x100..) if bytes[1].is_ascii_digit());
    matches!(escape, Escape::Unknown) || (is_large_octal && profile.warns_of_large_octal)
}

/// The error for a broken `\x` in bytes.
pub(super) fn bad_hex(profile: &Profile, at: usize) -> Box<Stop> {
    let place = if profile.places_bad_hex_escape { format!(" at position {at}") } else { String::new() };
    error(ExceptionClass::ValueError, &format!("invalid \\x escape{place}"))
}

/// How the parser words a doubtful escape; with `advises`, as it does from 3.14.
pub fn warning(escape: &str, advises: bool) -> String {
    let kind = if escape.chars().count() > 1 { "octal escape sequence" } else { "escape sequence" };
    match advises {
        true => format!("\"\\{escape}\" is an invalid {kind}. Such sequences will not work in the future. "),
        false => format!("invalid {kind} '\\{escape}'"),
    }
}

/// The decoder of a `str` literal.
pub fn decode_str(vm: &mut Machine, start: Addr, len: usize, doubtful: &mut Doubtful) -> Outcome<Str> {
    let mut decoder = Decoder { flavour: Flavour::Str, more_may_follow: false, doubtful };
    vm.reading(Input::new(start, len, Reading::Ascii), |vm| {
        decoder.run(vm, &mut Source { start, len, cursor: 0 }, None)
    })
}

fn decode_codec(
    vm: &mut Machine,
    flavour: Flavour,
    start: Addr,
    len: usize,
    errors: Errors,
    stream: &mut Stream,
) -> Outcome<Str> {
    vm.calls(if flavour == Flavour::Raw { &[] } else { &[Function::EscapeCodec] }, |vm| {
        let (mut source, mut doubtful) = (Source { start, len, cursor: 0 }, None);
        let mut decoder = Decoder { flavour, more_may_follow: stream.more_may_follow, doubtful: &mut doubtful };
        let text = decoder.run(vm, &mut source, errors)?;
        stream.consumed = source.cursor;
        // Python shows this category only for the program's own calls, which an incremental decoder's are not.
        if let Some(escape) = doubtful.filter(|_| flavour == Flavour::Str && !stream.is_incremental) {
            vm.skip_temporaries();
            vm.warn_once(ExceptionClass::DeprecationWarning, warning(&escape, vm.profile.advises_on_escapes));
        }
        Ok(text)
    })
}

struct Decoder<'a> {
    flavour: Flavour,
    more_may_follow: bool,
    doubtful: &'a mut Doubtful,
}

impl Decoder<'_> {
    fn run(&mut self, vm: &mut Machine, source: &mut Source, errors: Errors) -> Outcome<Str> {
        let (function, encoding) = match self.flavour {
            Flavour::Raw => (Function::RawEscape, "rawunicodeescape"),
            _ => (Function::UnicodeEscape, "unicodeescape"),
        };
        vm.call(function, |vm| {
            if source.len == 0 {
                return Ok(singletons::empty_str(vm));
            }
            Writer::build(vm, None, |vm, writer| {
                writer.set_min_length(vm, source.len);
                writer.prepare(vm, source.len, Widest::UpTo(MAX_ASCII))?;
                Recovery::during(vm, encoding, errors, |vm, recovery| {
                    while source.cursor < source.len && self.piece(vm, writer, source, recovery)? {
                        vm.spend(0)?;
                    }
                    vm.mark(0..source.cursor, Finding::Plain);
                    vm.step(Event::Unescaped { length: writer.pos(vm) });
                    Ok(())
                })
            })
        })
    }

    /// Returns whether to go on.
    fn piece(
        &mut self,
        vm: &mut Machine,
        writer: Writer,
        source: &mut Source,
        recovery: &mut Recovery,
    ) -> Outcome<bool> {
        let (offset, index) = (source.cursor, writer.pos(vm));
        if self.flavour == Flavour::Str && source.rest(vm).starts_with(b"\\N") {
            // The names are in `unicodedata`.
            vm.load_module();
        }
        match next_piece(vm, source, self.flavour, self.doubtful)? {
            Piece::Plain(count) => append_plain(vm, writer, source, count),
            Piece::High(byte) => {
                let ch = byte.into();
                store(vm, writer, source, ch, 1, Event::Mapped { ch, bytes: vec![byte], index })?;
            }
            Piece::Escape(Escape::Char(ch), text, len) => {
                store(vm, writer, source, ch, len, Event::Escape { text, ch, offset })?
            }
            Piece::Escape(Escape::Cut(_), ..) if self.more_may_follow => {
                source.hold_back(vm);
                return Ok(false);
            }
            Piece::Escape(Escape::Cut(_), _, 1) if self.flavour == Flavour::Raw => append_plain(vm, writer, source, 1),
            Piece::Escape(Escape::Broken(reason) | Escape::Cut(reason), _, len) => {
                let fault = Fault::new(Flaw::Escape, reason);
                source.report(vm, fault, len);
                writer.set_min_length(vm, index + source.len - offset - len);
                recovery.call_handler(vm, writer, source, fault, len)?;
            }
            Piece::Escape(_, _, len) => source.skip(vm, len, Finding::Plain),
        }
        Ok(true)
    }
}

/// Stores the character that the next `len` bytes stand for.
fn store(vm: &mut Machine, writer: Writer, source: &mut Source, ch: u32, len: usize, event: Event) -> Outcome<()> {
    let (from, fits) = (source.here(), writer.spare(vm).fits(ch, 0));
    source.skip(vm, len, Finding::Mapped(ch));
    if fits {
        writer.append(vm, &[ch], from, len);
    }
    vm.step(event);
    if fits { Ok(()) } else { writer.write_char(vm, ch, from, len) }
}

pub fn decode_bytes(vm: &mut Machine, start: Addr, len: usize, doubtful: &mut Doubtful) -> Outcome<Bytes> {
    vm.call(Function::BytesEscape, |vm| {
        BytesWriter::with(vm, |vm, writer| {
            writer.start(vm, len)?;
            let mut source = Source { start, len, cursor: 0 };
            while source.cursor < len {
                bytes_piece(vm, &mut Sink::BytesWriter(writer), &mut source, doubtful)?;
            }
            writer.finish(vm)
        })
    })
}

pub(super) fn bytes_piece(
    vm: &mut Machine,
    sink: &mut Sink,
    source: &mut Source,
    doubtful: &mut Doubtful,
) -> Outcome<()> {
    let (from, index) = (source.here(), sink.len());
    match next_piece(vm, source, Flavour::Bytes, doubtful)? {
        Piece::Plain(count) => {
            let plain = source.take(vm, count, Finding::Plain);
            sink.append(vm, &plain, from, count);
            vm.step(Event::Plain { count, index });
        }
        Piece::Escape(Escape::Char(value), text, len) => {
            // An octal escape past 0o377 keeps only its low byte.
            let byte = value as u8;
            source.skip(vm, len, Finding::Plain);
            sink.append(vm, &[byte], from, len);
            vm.step(Event::ByteEscape { text, byte, index });
        }
        Piece::High(_) | Piece::Escape(Escape::Broken(_) | Escape::Cut(_), ..) => {
            vm.skip_temporaries();
            return Err(bad_hex(vm.profile, source.cursor));
        }
        Piece::Escape(_, _, len) => source.skip(vm, len, Finding::Plain),
    }
    Ok(())
}
