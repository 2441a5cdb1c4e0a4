//! How a `TextIOWrapper` reads, and moves.
//!
//! It decodes a chunk at a time. So a bad byte raises before the good lines ahead of it in its chunk are given, and
//! the position in the error counts from the chunk's start.

use super::binary;
use super::common::{self, unsupported};
use super::lines::{CR, Newline};
use super::text::{self, Text, buffer_for, open_buffer};
use crate::Reason;
use crate::codecs::incremental::Decoder;
use crate::codecs::stream_encoder::StreamEncoder;
use crate::codecs::{Codec, Converter};
use crate::heap::{Machine, Outcome, error, refusal};
use crate::library::modules::making::{self, no_arguments, value_error};
use crate::objects::{Bytes, Str};
use crate::target::ALL;
use crate::trace::{Event, Function};
use crate::value::table::{Rows, method};
use crate::value::{Arguments, Method, Owned, Value};

const CHUNK: usize = 8192;
/// No chunk is smaller, whatever the release and the file system.
const LEAST_CHUNK: usize = 4096;
const MOST_BYTES_IN_CHARACTER: usize = 4;

pub(super) static METHODS: Rows<Method> = &[
    method("read", ALL, read),
    method("readline", ALL, |vm, this, arguments| {
        let most = common::most(vm, this, arguments)?;
        let line = take(vm, this, most, true)?;
        vm.untraced("readline()", |vm| making::string(vm, &line, true))
    }),
    method("tell", ALL, |vm, this, arguments| {
        let position = no_arguments(arguments).and_then(|()| tell(vm, this, arguments))?;
        vm.untraced("tell()", |vm| common::count(vm, this, position))
    }),
    method("seek", ALL, seek),
    method("truncate", ALL, truncate),
];

pub(super) struct Reading {
    decoder: Decoder,
    /// What has been decoded, with its line ends as they are, and how much of it has been given.
    decoded: Vec<u32>,
    used: usize,
    has_begun: bool,
    pub is_iterating: bool,
    /// CPython may have cut its chunks elsewhere.
    is_uneven: bool,
}

impl Reading {
    pub fn new(codec: Codec, errors: &str) -> Self {
        let decoder = Decoder::new(codec, errors.to_owned());
        Self { decoder, decoded: Vec::new(), used: 0, has_begun: false, is_iterating: false, is_uneven: false }
    }

    pub fn has_begun(&self) -> bool {
        self.has_begun
    }
}

fn reading<'a>(vm: &'a mut Machine, this: &Value) -> &'a mut Reading {
    &mut this.own_mut::<Text>(vm).reading
}

/// Refuses `what` if it would show where the chunks were cut, and that is not known.
pub(super) fn check_chunks(vm: &Machine, this: &Value, what: &str) -> Outcome<()> {
    if this.own::<Text>(vm).reading.is_uneven { Err(refusal(Reason::Arguments, what)) } else { Ok(()) }
}

/// Reads and decodes up to `most` bytes, inside the caller's frame. Also says whether there were any.
fn decode(vm: &mut Machine, this: &Value, most: usize) -> Outcome<(Str, bool)> {
    let buffer = buffer_for(vm, this, false)?;
    let content = binary::moving(vm, &buffer, |vm, cursor| cursor.read(vm, this.id(), most, false))?;
    let bytes = vm.silently(|vm| Bytes::from_slice(vm, &content))?;
    let own = this.own::<Text>(vm);
    let (encoding, mut decoder) = (own.encoding.name, own.reading.decoder.clone());
    vm.step(Event::FileBytes { block: vm.id(bytes.0), count: content.len(), encoding });
    let text = decoder.feed(vm, bytes, most == usize::MAX || content.is_empty());
    vm.discard(bytes.0);
    let reading = reading(vm, this);
    (reading.decoder, reading.has_begun) = (decoder, true);
    if text.is_err() {
        check_chunks(vm, this, "read()")?;
    }
    Ok((text?, !content.is_empty()))
}

/// Adds a chunk to what has been decoded, and says whether there was one.
fn fill(vm: &mut Machine, this: &Value, most: usize, wanted: usize) -> Outcome<bool> {
    let cursor = binary::cursor(vm, &buffer_for(vm, this, false)?);
    // What a chunk has that comes straight after a write differs from one release to the next.
    cursor.len(vm, this.id().filter(|_| most != CHUNK))?;
    let (left, is_old) = (cursor.len(vm, this.id())?.saturating_sub(cursor.position), vm.profile.str_is_bytes);
    let reading = reading(vm, this);
    if left == 0 && reading.decoder.pending().is_empty() {
        return Ok(false);
    }
    reading.is_uneven |= most == CHUNK && left > LEAST_CHUNK && (is_old || wanted > CHUNK / MOST_BYTES_IN_CHARACTER);
    let (text, has_read) = vm.call(Function::TextRead, |vm| decode(vm, this, most))?;
    let chars = making::units(vm, &Value::Str(text))?;
    vm.discard(text.0);
    let reading = self::reading(vm, this);
    reading.decoded.drain(..std::mem::take(&mut reading.used));
    reading.decoded.extend(chars);
    Ok(has_read && most == CHUNK)
}

fn take(vm: &mut Machine, this: &Value, most: usize, by_line: bool) -> Outcome<Vec<u32>> {
    buffer_for(vm, this, false)?;
    let (mut taken, mut may_go_on) = (Vec::new(), true);
    if most == usize::MAX && !by_line {
        may_go_on = fill(vm, this, most, 0)?;
    }
    loop {
        let Text { newline, reading, .. } = this.own_mut(vm);
        let raw = &reading.decoded[reading.used..];
        let waiting = usize::from(may_go_on && newline.waits() && raw.last() == Some(&CR));
        // A `\r` before that one is known not to begin a pair.
        let (used, is_enough) = newline.read(&raw[..raw.len() - waiting], &mut taken, most, by_line);
        reading.used += used;
        vm.afford(taken.len())?;
        if is_enough || !may_go_on {
            return Ok(taken);
        }
        may_go_on = fill(vm, this, CHUNK, if by_line { 0 } else { most - taken.len() })?;
    }
}

fn read(vm: &mut Machine, this: &Value, arguments: &Arguments) -> Outcome<Owned> {
    let most = common::most(vm, this, arguments)?;
    buffer_for(vm, this, false)?;
    let Text { newline, reading, .. } = this.own(vm);
    if most != usize::MAX || reading.used < reading.decoded.len() {
        let chars = take(vm, this, most, false)?;
        return vm.untraced("read()", |vm| making::string(vm, &chars, true));
    }
    let newline = *newline;
    vm.call(Function::TextRead, |vm| {
        let (decoded, _) = decode(vm, this, most)?;
        if newline != Newline::Unified || decoded.chars(vm).all(|ch| ch != CR) {
            return Ok(Owned::str(decoded));
        }
        let mut chars = Vec::new();
        newline.read(&decoded.chars(vm).collect::<Vec<_>>(), &mut chars, most, false);
        let unified = vm.silently(|vm| Str::from_chars(vm, &chars))?;
        vm.step(Event::Newlines { block: vm.id(unified.0) });
        vm.discard(decoded.0);
        Ok(Owned::str(unified))
    })
}

pub(super) fn next(vm: &mut Machine, this: &Value) -> Outcome<Option<Owned>> {
    reading(vm, this).is_iterating = true;
    let line = take(vm, this, usize::MAX, true)?;
    reading(vm, this).is_iterating = !line.is_empty();
    (!line.is_empty()).then(|| vm.untraced("readline()", |vm| making::string(vm, &line, true))).transpose()
}

fn is_stateful(codec: Codec) -> bool {
    match codec {
        Codec::Cjk(codec) => codec.is_stateful(),
        _ => matches!(codec, Codec::Utf7 | Codec::Escapes(_) | Codec::Idna | Codec::Punycode),
    }
}

/// A place where the decoder has a state is a number of CPython's own making, and is refused.
fn tell(vm: &mut Machine, this: &Value, arguments: &Arguments) -> Outcome<usize> {
    let cursor = binary::cursor(vm, &open_buffer(vm, this)?);
    let Text { reading, encoding, errors, newline, .. } = this.own(vm);
    let (rest, codec) = (reading.decoded[reading.used..].to_vec(), encoding.codec);
    let is_by_return =
        newline.waits() && (rest.first() == Some(&CR) || reading.decoded[..reading.used].last() == Some(&CR));
    let is_plain = reading.decoder.flags() == 0
        && !is_by_return
        && !is_stateful(codec)
        && (errors == "strict" || reading.decoded.is_empty());
    let (pending, is_at_start) = (reading.decoder.pending().len(), reading.used == 0 && !reading.decoded.is_empty());
    if cursor.place.is_standard() || (reading.has_begun && (!is_plain || is_at_start)) && !reading.is_iterating {
        return Err(arguments.refused());
    } else if reading.is_iterating {
        return Err(error(common::system_error(vm), "telling position disabled by next() call"));
    }
    text::flush(vm, this)?;
    vm.spend(rest.len() * MOST_BYTES_IN_CHARACTER)?;
    let unread =
        Converter::new(vm.profile, codec.unsigned()).encoded(&rest, "strict").map_err(|_| arguments.refused())?;
    cursor.position.checked_sub(pending + unread.len()).ok_or_else(|| arguments.refused())
}

fn seek(vm: &mut Machine, this: &Value, arguments: &Arguments) -> Outcome<Owned> {
    let ((offset, whence), buffer) = (common::offset(vm, arguments)?, open_buffer(vm, this)?);
    let cursor = binary::cursor(vm, &buffer);
    let position = match (offset, whence) {
        _ if cursor.place.is_standard() => return Err(arguments.refused()),
        (0, 1) => tell(vm, this, arguments)?,
        (0, 2) => text::flush(vm, this).and_then(|()| cursor.len(vm, this.id()))?,
        (0.., 0) => offset as usize,
        (_, 0) if !vm.profile.str_is_bytes => return Err(value_error(&format!("negative seek position {offset}"))),
        (_, 0) => return Err(arguments.refused()),
        _ => {
            let message = format!("can't do nonzero {}-relative seeks", if whence == 1 { "cur" } else { "end" });
            return Err(if vm.profile.str_is_bytes {
                error(common::system_error(vm), &message)
            } else {
                unsupported(&message)
            });
        }
    };
    vm.afford(position).and_then(|()| text::flush(vm, this))?;
    let (profile, own) = (vm.profile, this.own_mut::<Text>(vm));
    let codec = own.encoding.codec;
    if position > 0 && ((profile.str_is_bytes && codec != codec.unsigned()) || (is_stateful(codec) && whence != 2)) {
        return Err(arguments.refused());
    } else if position > 0 {
        own.encoder = StreamEncoder::at(profile, codec, position);
    } else {
        own.encoder.reset();
    }
    own.reading = Reading::new(codec, &own.errors);
    if position > 0 && whence != 2 {
        own.reading.decoder.restore(Vec::new(), 0);
    }
    binary::moving(vm, &buffer, |_, cursor| cursor.position = position);
    vm.untraced("seek()", |vm| {
        if whence == 0 { Ok(vm.share(&arguments.values[0])) } else { common::count(vm, this, position) }
    })
}

/// With no size it cuts where the bytes are, which is past all that has been decoded.
fn truncate(vm: &mut Machine, this: &Value, arguments: &Arguments) -> Outcome<Owned> {
    let (size, buffer) = (common::new_size(vm, arguments)?, open_buffer(vm, this)?);
    let cursor = binary::cursor(vm, &buffer);
    if !cursor.mode.writes() || cursor.place.is_standard() {
        return Err(arguments.refused());
    }
    check_chunks(vm, this, "truncate()").and_then(|()| text::flush(vm, this))?;
    let size = size.unwrap_or(cursor.position);
    binary::moving(vm, &buffer, |vm, cursor| cursor.truncate(vm, this.id(), size))?;
    vm.untraced("truncate()", |vm| common::count(vm, this, size))
}
