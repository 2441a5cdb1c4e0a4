//! `codecs.open`, and the `StreamReader` and `StreamWriter` that a codec puts on any stream of bytes.
//!
//! Unlike `open`'s, their lines end wherever `str.splitlines` says, and they never say that the last character was cut.

use std::collections::VecDeque;

use super::incremental::{Encoder, errors_or_strict};
use super::info::Role;
use crate::codecs::Codec;
use crate::codecs::incremental::Decoder;
use crate::codecs::registry::{self, CodecInfo};
use crate::heap::{ExceptionClass, Machine, Outcome, Stop};
use crate::library::files::opening::open_builtin;
use crate::library::modules::making::{self, given, no_arguments, only};
use crate::library::protocol::{self, call_method};
use crate::library::{attributes, iteration};
use crate::target::unicode::classes::is_line_break;
use crate::target::{ALL, PYTHON2, PYTHON3};
use crate::value::table::{Attribute, Row, Rows, method};
use crate::value::{Arguments, Method, Object, Owned, Type, Value};

const CR: u32 = '\r' as u32;
const LF: u32 = '\n' as u32;
/// `readline` asks for this many bytes, and then for twice as many until that is past the second.
const FIRST_GUESS: usize = 72;
const LAST_DOUBLED: usize = 8000;

static READER: Type = Type { next: Some(next), ..class("StreamReader", &[READING, ALL_HAVE]) };
static WRITER: Type = class("StreamWriter", &[WRITING, ALL_HAVE]);
static BOTH: Type = Type { next: Some(next), ..class("StreamReaderWriter", &[READING, WRITING, ALL_HAVE]) };

const fn class(name: &'static str, methods: &'static [Rows<Method>]) -> Type {
    Type { methods, attributes: ATTRIBUTES, ..Type::unplaced(name) }
}

static READING: Rows<Method> = &[
    method("read", ALL, read),
    method("readline", ALL, |vm, this, arguments| {
        let line = check_by_line(vm, this, arguments).and_then(|()| reading(vm, this, arguments, &Reader::line))?;
        vm.untraced("readline()", |vm| making::string(vm, &line, true))
    }),
    method("readlines", ALL, |vm, this, arguments| {
        let all = check_by_line(vm, this, arguments).and_then(|()| read(vm, this, arguments))?;
        vm.using(all, |vm, all| call_method(vm, all, "splitlines", &[Value::Bool(true)]))
    }),
    method("__next__", PYTHON3, iteration::advance),
    method("next", PYTHON2, iteration::advance),
    method("__iter__", ALL, |vm, this, _| Ok(vm.share(this))),
];

static WRITING: Rows<Method> = &[method("write", ALL, write), method("writelines", ALL, write_lines)];

static ALL_HAVE: Rows<Method> = &[
    method("seek", ALL, seek),
    method("reset", ALL, |vm, this, arguments| no_arguments(arguments).and_then(|()| reset(vm, this, arguments, true))),
    method("__enter__", ALL, |vm, this, _| Ok(vm.share(this))),
    method("__exit__", ALL, |vm, this, _| {
        call_method(vm, &stream(vm, this), "close", &[]).map(|answer| vm.release(answer)).map(|()| Owned::NONE)
    }),
];

static ATTRIBUTES: Rows<Attribute> = &[
    Row::new("stream", ALL, |vm, this| Ok(vm.share(&stream(vm, this)))),
    Row::new("errors", ALL, |vm, this| making::attribute(vm, &this.own::<Recoder>(vm).encoder.errors.clone())),
    Row::new("encoding", ALL, |vm, this| match this.own::<Recoder>(vm).encoding.as_deref().copied() {
        Some(encoding) => Ok(vm.share(&encoding)),
        None => attributes::get(vm, &stream(vm, this), "encoding"),
    }),
    Row::new("close", ALL, |vm, this| attributes::get(vm, &stream(vm, this), "close")),
    Row::new("closed", ALL, |vm, this| attributes::get(vm, &stream(vm, this), "closed")),
    Row::new("flush", ALL, |vm, this| attributes::get(vm, &stream(vm, this), "flush")),
    Row::new("getvalue", ALL, |vm, this| attributes::get(vm, &stream(vm, this), "getvalue")),
    Row::new("mode", ALL, |vm, this| attributes::get(vm, &stream(vm, this), "mode")),
    Row::new("name", ALL, |vm, this| attributes::get(vm, &stream(vm, this), "name")),
    Row::new("tell", ALL, |vm, this| attributes::get(vm, &stream(vm, this), "tell")),
];

struct Recoder {
    stream: Owned,
    /// As `codecs.open` was given it.
    encoding: Option<Owned>,
    encoder: Encoder,
    /// Unless it is at work.
    reader: Option<Reader>,
}

impl Object for Recoder {
    fn release(self: Box<Self>, vm: &mut Machine) {
        vm.release_all(self.encoding.into_iter().chain([self.stream]));
    }
}

struct Reader {
    stream: Value,
    decoder: Decoder,
    /// What has been decoded and not given: whole lines that have been split already, and then the rest.
    lines: VecDeque<Vec<u32>>,
    rest: VecDeque<u32>,
}

fn make(vm: &mut Machine, class: &'static Type, info: CodecInfo, stream: &Value, errors: String) -> Outcome<Owned> {
    let (encoder, decoder) = (Encoder::new(info, errors.clone())?, Decoder::new(info.codec()?, errors));
    let reader = Some(Reader { stream: *stream, decoder, lines: VecDeque::new(), rest: VecDeque::new() });
    let own = Recoder { stream: vm.share(stream), encoding: None, encoder, reader };
    vm.untraced(class.name, |vm| vm.create(class, own))
}

pub(super) fn new(vm: &mut Machine, info: CodecInfo, role: Role, arguments: &Arguments) -> Outcome<Owned> {
    let [Some(stream), errors] = arguments.bind(["stream", "errors"])? else { return Err(arguments.refused()) };
    let errors = errors_or_strict(vm, arguments, errors)?;
    make(vm, if role == Role::StreamReader { &READER } else { &WRITER }, info, stream, errors)
}

pub(super) fn open(vm: &mut Machine, arguments: &Arguments) -> Outcome<Owned> {
    let [Some(path), mode, encoding, errors] = arguments.bind(["filename", "mode", "encoding", "errors"])? else {
        return Err(arguments.refused());
    };
    let mut mode =
        arguments.c_name(vm, mode)?.unwrap_or_else(|| if vm.profile.str_is_bytes { "rb" } else { "r" }.to_owned());
    let (name, errors) = (arguments.c_name(vm, given(encoding))?, errors_or_strict(vm, arguments, errors)?);
    if !mode.is_ascii() {
        return Err(arguments.refused());
    } else if vm.profile.modules.deprecates_codecs_open {
        vm.warn_once(ExceptionClass::DeprecationWarning, "codecs.open() is deprecated. Use open() instead.".to_owned());
    }
    mode.extend((name.is_some() && !mode.contains('b')).then_some('b'));
    let file = open_builtin(vm, path, &mode, &[])?;
    let Some(name) = name else { return Ok(file) };
    vm.using(file, |vm, file| {
        let made = registry::resolve(vm, &name).and_then(|info| make(vm, &BOTH, info, file, errors))?;
        made.own_mut::<Recoder>(vm).encoding = encoding.map(|encoding| vm.share(encoding));
        Ok(made)
    })
}

fn stream(vm: &Machine, this: &Value) -> Value {
    *this.own::<Recoder>(vm).stream
}

fn write(vm: &mut Machine, this: &Value, arguments: &Arguments) -> Outcome<Owned> {
    let mut encoder = this.own::<Recoder>(vm).encoder.clone();
    let bytes = encoder.encode(vm, arguments, only(arguments)?, encoder.stream.codec == Codec::Idna);
    this.own_mut::<Recoder>(vm).encoder = encoder;
    let count = vm.using(bytes?, |vm, bytes| call_method(vm, &stream(vm, this), "write", &[*bytes]))?;
    vm.release(count);
    Ok(Owned::NONE)
}

fn write_lines(vm: &mut Machine, this: &Value, arguments: &Arguments) -> Outcome<Owned> {
    let lines = only(arguments)?;
    if this.own::<Recoder>(vm).reader.as_ref().is_none_or(|reader| !reader.decoder.is_python()) {
        return Err(arguments.refused());
    }
    let nothing = making::native(vm, b"")?;
    let all = vm.using(nothing, |vm, nothing| call_method(vm, nothing, "join", &[*lines]))?;
    vm.using(all, |vm, all| write(vm, this, &Arguments { values: &[*all], ..*arguments }))
}

fn reset(vm: &mut Machine, this: &Value, arguments: &Arguments, is_at_start: bool) -> Outcome<Owned> {
    let own = this.own_mut::<Recoder>(vm);
    // Whether it then writes the end of its shift differs from one release to the next.
    if own.encoder.stream.is_midway() {
        return Err(arguments.refused());
    } else if is_at_start {
        own.encoder.stream.reset();
    }
    if let Some(reader) = &mut own.reader {
        reader.decoder.reset();
        (reader.lines, reader.rest) = Default::default();
    }
    Ok(Owned::NONE)
}

fn seek(vm: &mut Machine, this: &Value, arguments: &Arguments) -> Outcome<Owned> {
    let [Some(&Value::Int(offset)), whence] = arguments.bind(["offset", "whence"])? else {
        return Err(arguments.refused());
    };
    let whence = whence.map_or(Some(0), Value::int).ok_or_else(|| arguments.refused())?;
    let position = call_method(vm, &stream(vm, this), "seek", &[offset, whence].map(Value::Int))?;
    vm.release(position);
    reset(vm, this, arguments, (offset, whence) == (0, 0))
}

fn check_by_line(vm: &Machine, this: &Value, arguments: &Arguments) -> Outcome<()> {
    no_arguments(arguments)?;
    let is_in_c = this.own::<Recoder>(vm).reader.as_ref().is_some_and(|reader| !reader.decoder.is_python());
    match is_in_c && this.is_a(&BOTH) && vm.profile.modules.passes_keepends {
        true => Err(making::type_error(&format!("{} expected at most 1 argument, got 2", arguments.name))),
        false => Ok(()),
    }
}

type Work<'a> = &'a dyn Fn(&mut Reader, &mut Machine, &Arguments) -> Outcome<Vec<u32>>;

fn reading(vm: &mut Machine, this: &Value, arguments: &Arguments, work: Work) -> Outcome<Vec<u32>> {
    let mut reader = this.own_mut::<Recoder>(vm).reader.take().ok_or_else(|| arguments.refused())?;
    let chars = work(&mut reader, vm, arguments);
    this.own_mut::<Recoder>(vm).reader = Some(reader);
    chars
}

fn read(vm: &mut Machine, this: &Value, arguments: &Arguments) -> Outcome<Owned> {
    let size = match arguments.bind(["size"])? {
        [None | Some(Value::Int(-1))] => None,
        [Some(&Value::Int(size @ 1..0x7FFF_FFFF))] => Some(size as usize),
        _ => return Err(arguments.refused()),
    };
    let chars = reading(vm, this, arguments, &|reader, vm, arguments| reader.read(vm, arguments, size, false))?;
    vm.untraced("read()", |vm| making::string(vm, &chars, true))
}

fn next(vm: &mut Machine, this: &Value) -> Outcome<Option<Owned>> {
    let line = reading(vm, this, &Arguments { name: "readline", ..Arguments::of(&[]) }, &Reader::line)?;
    (!line.is_empty()).then(|| vm.untraced("readline()", |vm| making::string(vm, &line, true))).transpose()
}

/// The lines, each with its end.
fn split(chars: &[u32]) -> VecDeque<Vec<u32>> {
    chars.chunk_by(|last, next| !is_line_break(*last) || (*last, *next) == (CR, LF)).map(<[u32]>::to_vec).collect()
}

impl Reader {
    /// Calls a method of the stream, and gives the bytes.
    fn fetch(&self, vm: &mut Machine, arguments: &Arguments, method: &str, size: Option<usize>) -> Outcome<Vec<u8>> {
        let size = size.map(|size| Value::Int(size as i64));
        let bytes = protocol::call_method(vm, &self.stream, method, size.as_slice())?;
        vm.using(bytes, |vm, bytes| match bytes {
            Value::Bytes(bytes) => Ok(bytes.read(vm).to_vec()),
            _ => Err(arguments.refused()),
        })
    }

    /// A CJK or IDNA reader takes each read to end with a character.
    fn decode(&mut self, vm: &mut Machine, bytes: &[u8]) -> Outcome<Vec<u32>> {
        let chunk = vm.silently(|vm| crate::objects::Bytes::from_slice(vm, bytes))?;
        let is_final = !self.decoder.is_python() || self.decoder.codec() == Codec::Idna;
        let text = self.decoder.feed(vm, chunk, is_final);
        vm.discard(chunk.0);
        vm.using(Owned::str(text?), making::units)
    }

    /// For a line, it is content with what comes before a bad byte if that has the line's end.
    fn read(
        &mut self,
        vm: &mut Machine,
        arguments: &Arguments,
        size: Option<usize>,
        for_line: bool,
    ) -> Outcome<Vec<u32>> {
        if !self.decoder.is_python() {
            let bytes =
                if size.is_none() { self.fetch(vm, arguments, "read", None)? } else { return Err(arguments.refused()) };
            return self.decode(vm, &bytes);
        }
        std::mem::take(&mut self.lines)
            .into_iter()
            .rev()
            .flat_map(|line| line.into_iter().rev())
            .for_each(|ch| self.rest.push_front(ch));
        while size.is_none_or(|size| self.rest.len() < size) {
            let bytes = self.fetch(vm, arguments, "read", size)?;
            if bytes.is_empty() && self.decoder.pending().is_empty() {
                break;
            }
            let chars = match self.decode(vm, &bytes) {
                Err(stop) if for_line => self.before_error(vm, arguments, &bytes, stop)?,
                other => other?,
            };
            self.rest.extend(chars);
            vm.afford(self.rest.len())?;
            if bytes.is_empty() {
                break;
            }
        }
        Ok(self.rest.drain(..size.unwrap_or(usize::MAX).min(self.rest.len())).collect())
    }

    /// The reader would decode again up to the bad byte, and raise only if no line ends before it.
    fn before_error(
        &mut self,
        vm: &mut Machine,
        arguments: &Arguments,
        bytes: &[u8],
        stop: Box<Stop>,
    ) -> Outcome<Vec<u32>> {
        let has_break = self
            .decoder
            .pending()
            .iter()
            .chain(bytes)
            .any(|byte| matches!(byte, 0x0A..=0x0D | 0x1C..=0x1E | 0x28 | 0x29 | 0x85 | 0xA8 | 0xA9));
        let Stop::Raised(raised) = &*stop else { return Err(stop) };
        if !raised.is_instance_of(ExceptionClass::UnicodeDecodeError) || !has_break {
            return Err(stop);
        } else if !self.decoder.is_stateless() || self.decoder.errors() != "strict" {
            return Err(arguments.refused());
        }
        let data = [self.decoder.pending(), bytes].concat();
        let (good, bad) = data.split_at(raised.start().min(data.len()));
        let mut again = Self { decoder: self.decoder.clone(), lines: VecDeque::new(), rest: VecDeque::new(), ..*self };
        again.decoder.reset();
        let chars = again.decode(vm, good)?;
        if split(&chars).len() <= 1 {
            return Err(stop);
        }
        self.decoder.restore(bad.to_vec(), 0);
        vm.catching::<()>(ExceptionClass::UnicodeDecodeError, Err(stop)).map(|_| chars)
    }

    fn line(&mut self, vm: &mut Machine, arguments: &Arguments) -> Outcome<Vec<u32>> {
        if !self.decoder.is_python() {
            let bytes = self.fetch(vm, arguments, "readline", None)?;
            return self.decode(vm, &bytes);
        } else if let Some(line) = self.lines.pop_front() {
            return Ok(line);
        }
        let (mut size, mut line) = (FIRST_GUESS, Vec::new());
        loop {
            let mut chars = self.read(vm, arguments, Some(size), true)?;
            if chars.last() == Some(&CR) {
                chars.extend(self.read(vm, arguments, Some(1), false)?);
            }
            let mut lines = split(&chars);
            let Some(first) = lines.pop_front() else { return Ok(line) };
            line.extend(first);
            vm.afford(line.len())?;
            if line.last().is_some_and(|last| is_line_break(*last)) {
                lines.pop_back().into_iter().flatten().rev().for_each(|ch| self.rest.push_front(ch));
                self.lines = lines;
                return Ok(line);
            }
            size *= if size < LAST_DOUBLED { 2 } else { 1 };
        }
    }
}
