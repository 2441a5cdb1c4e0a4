//! `TextIOWrapper`, which puts a codec on a stream of bytes: making one, and writing. Models `Modules/_io/textio.c`.

use super::binary::{self, Binary};
use super::common::{self, CLOSED_STOP, IN_ALL, unsupported};
use super::lines::{CR, LF, Newline};
use super::standard;
use super::store::Place;
use super::text_reading::{self, Reading};
use crate::Reason;
use crate::codecs::stream_encoder::StreamEncoder;
use crate::codecs::{Codec, registry, windows};
use crate::heap::{ExceptionClass, Machine, ObjectId, Outcome, error, refusal};
use crate::library::modules::making::{self, given, no_arguments, only, type_error, value_error};
use crate::library::{printing, protocol, reprs};
use crate::objects::Str;
use crate::objects::holdings::Buffer;
use crate::target::{ALL, PYTHON3};
use crate::trace::choices::FileEncoding;
use crate::trace::{Event, Function};
use crate::value::table::{Row, Rows, method};
use crate::value::{Arguments, Method, Object, Owned, Type, Value};

/// As an encoding, it means the locale's, even in UTF-8 mode.
const LOCALE: &str = "locale";

pub(in crate::library) static TEXT: Type = Type {
    new: Some(new),
    methods: &[IN_ALL, text_reading::METHODS, METHODS],
    attributes: &[
        Row::new("closed", ALL, |vm, this| Ok(Owned::bool(buffer(vm, this)?.own::<Binary>(vm).is_closed))),
        Row::new("name", ALL, |vm, this| binary::name(vm, &buffer(vm, this)?)),
        Row::new("buffer", ALL, |vm, this| {
            text_reading::check_chunks(vm, this, "buffer")?;
            Ok(vm.share(&buffer(vm, this).unwrap_or(Value::None)))
        }),
        Row::new("encoding", ALL, |vm, this| match this.own::<Text>(vm) {
            own if own.is_terminals => Ok(Owned::existing(vm, "stdout", own.encoding.name)),
            own => making::attribute(vm, &own.encoding.spelling.clone()),
        }),
        Row::new("errors", ALL, |vm, this| making::attribute(vm, &this.own::<Text>(vm).errors.clone())),
        Row::new("mode", PYTHON3, |vm, this| match this.own::<Text>(vm).mode.clone() {
            Some(mode) => making::attribute(vm, &mode),
            None => Err(making::no_attribute(vm, this, "mode")),
        }),
    ],
    repr: Some(spell),
    next: Some(text_reading::next),
    ..Type::plain("_io.TextIOWrapper")
};

static METHODS: Rows<Method> = &[
    method("write", ALL, write),
    method("flush", ALL, |vm, this, arguments| {
        no_arguments(arguments).and_then(|()| open_buffer(vm, this)).and_then(|_| flush(vm, this))?;
        vm.computed("flush()", Owned::NONE)
    }),
    method("close", ALL, |vm, this, arguments| {
        no_arguments(arguments).and_then(|()| flush(vm, this))?;
        binary::close(vm, &buffer(vm, this)?);
        vm.step(Event::Close);
        Ok(Owned::NONE)
    }),
    method("detach", ALL, |vm, this, arguments| {
        no_arguments(arguments).and_then(|()| open_buffer(vm, this)).and_then(|_| flush(vm, this))?;
        text_reading::check_chunks(vm, this, "detach()")?;
        let own = this.own_mut::<Text>(vm);
        own.is_terminals = false;
        let buffer = own.buffer.take().unwrap_or(Owned::NONE);
        vm.computed("detach()", buffer)
    }),
    method("reconfigure", PYTHON3, reconfigure),
    method("readable", ALL, ask_buffer),
    method("writable", ALL, ask_buffer),
    method("seekable", ALL, ask_buffer),
    method("isatty", ALL, ask_buffer),
];

#[derive(Clone)]
pub(super) struct Encoding {
    pub spelling: String,
    pub name: &'static str,
    pub codec: Codec,
}

pub(super) struct Text {
    /// Until it is detached.
    buffer: Option<Owned>,
    id: Option<ObjectId>,
    pub encoding: Encoding,
    pub errors: String,
    pub newline: Newline,
    /// What `open` was given.
    pub mode: Option<String>,
    pub encoder: StreamEncoder,
    pub reading: Reading,
    pub flushes_lines: bool,
    pub writes_through: bool,
    /// It is standard output as start-up left it, whose writes are those of `print`.
    pub is_terminals: bool,
    held: Buffer,
}

impl Object for Text {
    fn release(mut self: Box<Self>, vm: &mut Machine) {
        self.held.flush(vm);
        if let Some(buffer) = self.buffer {
            binary::cursor(vm, &buffer).place.flush(vm, self.id);
            vm.using(buffer, binary::close);
        }
    }
}

impl Encoding {
    /// The name to look up, and where it came from.
    pub fn choose(vm: &Machine, given: Option<String>) -> Outcome<(FileEncoding, String)> {
        let locale = vm.locale();
        Ok(match given {
            Some(given) if given != LOCALE => (FileEncoding::Given, given),
            Some(_) if !vm.profile.names_locale_encoding => return Err(refusal(Reason::Codec, LOCALE)),
            None if locale.is_utf8_mode => (FileEncoding::Utf8Mode, locale.preferred(vm.profile).to_owned()),
            _ => (FileEncoding::Locale, locale.encoding.clone()),
        })
    }

    pub fn look_up(vm: &mut Machine, spelling: &str) -> Outcome<Self> {
        let info = registry::resolve(vm, spelling)?;
        if !info.is_text && vm.profile.insists_on_text_codecs {
            let advice = vm.profile.modules.advice_on_binary_codec;
            return Err(error(ExceptionClass::LookupError, &format!("'{spelling}' is not a text encoding{advice}")));
        }
        Ok(Self { spelling: spelling.to_owned(), name: info.name, codec: info.codec()? })
    }
}

/// A text stream on `buffer`, which must be a [`Binary`].
pub(super) fn wrap(
    vm: &mut Machine,
    buffer: &Value,
    encoding: Encoding,
    errors: Option<String>,
    newline: Newline,
) -> Outcome<Owned> {
    let (errors, codec) = (errors.unwrap_or_else(|| "strict".to_owned()), encoding.codec);
    let own = Text {
        encoder: StreamEncoder::at(vm.profile, codec, binary::cursor(vm, buffer).position),
        buffer: Some(vm.share(buffer)),
        id: None,
        reading: Reading::new(codec, &errors),
        encoding,
        errors,
        newline,
        mode: None,
        flushes_lines: false,
        writes_through: false,
        is_terminals: false,
        held: Buffer::default(),
    };
    vm.create(&TEXT, own).inspect(|made| made.own_mut::<Text>(vm).id = made.id())
}

fn new(vm: &mut Machine, arguments: &Arguments) -> Outcome<Owned> {
    let parameters = ["buffer", "encoding", "errors", "newline", "line_buffering", "write_through"];
    let [Some(buffer), encoding, errors, newline, by_line, through] = arguments.bind(parameters)? else {
        return Err(arguments.refused());
    };
    let is_open = buffer.get::<Binary>(vm).is_some_and(|buffer| !buffer.is_closed);
    if !is_open || !common::is_io(vm, buffer) || (through.is_some() && vm.profile.str_is_bytes) {
        return Err(arguments.refused());
    }
    let (flushes_lines, writes_through) = (arguments.flag(by_line)?, arguments.flag(through)?);
    let (encoding, errors) = (arguments.c_name(vm, given(encoding))?, arguments.c_name(vm, given(errors))?);
    let newline = Newline::of(vm, arguments, newline)?;
    let (_, name) = Encoding::choose(vm, encoding)?;
    let encoding = Encoding::look_up(vm, &name)?;
    check_signature(vm, buffer, &encoding)?;
    let made = wrap(vm, buffer, encoding, errors, newline)?;
    let own = made.own_mut::<Text>(vm);
    (own.flushes_lines, own.writes_through) = (flushes_lines, writes_through);
    vm.skip_temporaries();
    vm.computed("TextIOWrapper()", made)
}

/// Whether a stream that cannot seek gets a BOM depends on the codec's way of writing one.
fn check_signature(vm: &Machine, buffer: &Value, encoding: &Encoding) -> Outcome<()> {
    match binary::cursor(vm, buffer).place.is_standard() && encoding.codec != encoding.codec.unsigned() {
        true => Err(refusal(Reason::Terminal, &encoding.spelling)),
        false => Ok(()),
    }
}

fn reconfigure(vm: &mut Machine, this: &Value, arguments: &Arguments) -> Outcome<Owned> {
    let [encoding, errors, newline, by_line] = arguments.bind(["encoding", "errors", "newline", "line_buffering"])?;
    let buffer = open_buffer(vm, this)?;
    let cursor = binary::cursor(vm, &buffer);
    if !arguments.positional().is_empty() || this.own::<Text>(vm).reading.has_begun() {
        return Err(arguments.refused());
    }
    let (encoding, errors) = (arguments.c_name(vm, given(encoding))?, arguments.c_name(vm, given(errors))?);
    let newline = newline.map(|newline| Newline::of(vm, arguments, Some(newline))).transpose()?;
    let by_line = given(by_line).map(|flag| arguments.flag(Some(flag))).transpose()?;
    flush(vm, this)?;
    let look_up = |name| Encoding::choose(vm, Some(name)).and_then(|(_, name)| Encoding::look_up(vm, &name));
    let encoding = encoding.map(look_up).transpose()?;
    encoding.iter().try_for_each(|encoding| check_signature(vm, &buffer, encoding))?;
    let (profile, own) = (vm.profile, this.own_mut::<Text>(vm));
    let is_recoded = encoding.is_some() || errors.is_some() || newline.is_some();
    own.errors = errors.or(encoding.as_ref().map(|_| "strict".to_owned())).unwrap_or_else(|| own.errors.clone());
    own.encoding = encoding.unwrap_or_else(|| own.encoding.clone());
    if is_recoded {
        own.encoder = StreamEncoder::at(profile, own.encoding.codec, cursor.position);
    }
    own.reading = Reading::new(own.encoding.codec, &own.errors);
    (own.newline, own.flushes_lines) = (newline.unwrap_or(own.newline), by_line.unwrap_or(own.flushes_lines));
    own.is_terminals = false;
    vm.computed("reconfigure()", Owned::NONE)
}

pub(super) fn buffer(vm: &Machine, this: &Value) -> Outcome<Value> {
    this.own::<Text>(vm).buffer.as_deref().copied().ok_or_else(|| value_error("underlying buffer has been detached"))
}

pub(super) fn open_buffer(vm: &Machine, this: &Value) -> Outcome<Value> {
    let buffer = buffer(vm, this)?;
    if buffer.own::<Binary>(vm).is_closed { Err(value_error(CLOSED_STOP)) } else { Ok(buffer) }
}

/// The same, if it is open that way.
pub(super) fn buffer_for(vm: &Machine, this: &Value, is_writing: bool) -> Outcome<Value> {
    let buffer = open_buffer(vm, this)?;
    let mode = binary::cursor(vm, &buffer).mode;
    let (is_able, message) = if is_writing { (mode.writes(), "not writable") } else { (mode.reads(), "not readable") };
    match is_able {
        true => Ok(buffer),
        false if vm.profile.str_is_bytes => Err(error(ExceptionClass::IOError, message)),
        false => Err(unsupported(message)),
    }
}

fn ask_buffer(vm: &mut Machine, this: &Value, arguments: &Arguments) -> Outcome<Owned> {
    no_arguments(arguments)?;
    protocol::call_method(vm, &buffer(vm, this)?, arguments.name, &[])
}

fn spell(vm: &mut Machine, this: &Value, out: &mut Vec<u32>) -> Outcome<()> {
    reprs::append(out, "<_io.TextIOWrapper")?;
    if let Some(buffer) = buffer(vm, this).ok().filter(|buffer| binary::has_name(vm, buffer)) {
        binary::spell_name(vm, &buffer, out)?;
    }
    let own = this.own::<Text>(vm);
    if !own.encoding.spelling.bytes().all(|byte| byte.is_ascii_graphic() && !b"'\\".contains(&byte)) {
        return Err(reprs::unspellable(this));
    }
    let mode = own.mode.as_ref().filter(|_| !vm.profile.str_is_bytes).map(|mode| format!(" mode='{mode}'"));
    reprs::append(out, &format!("{} encoding='{}'>", mode.unwrap_or_default(), own.encoding.spelling))
}

pub(super) fn flush(vm: &mut Machine, this: &Value) -> Outcome<()> {
    let buffer = buffer(vm, this)?;
    let place = binary::cursor(vm, &buffer).place;
    [this.id(), buffer.id()].into_iter().for_each(|user| place.flush(vm, user));
    let own = this.own_mut::<Text>(vm);
    own.reading.is_iterating = false;
    if own.is_terminals {
        printing::flush(vm)
    } else {
        std::mem::take(&mut own.held).flush(vm)
    }
    Ok(())
}

fn write(vm: &mut Machine, this: &Value, arguments: &Arguments) -> Outcome<Owned> {
    let string = match *only(arguments)? {
        Value::Str(string) => string,
        Value::Unready(_) => return Err(arguments.refused()),
        ref other => {
            let wanted = if vm.profile.str_is_bytes { "1 must be unicode" } else { "must be str" };
            let class = if let Value::None = other { "None" } else { vm.class_of(other) };
            return Err(type_error(&format!("write() argument {wanted}, not {class}")));
        }
    };
    let buffer = buffer_for(vm, this, true)?;
    if this.own::<Text>(vm).is_terminals {
        standard::check_flushed(vm)?;
        printing::write_text(vm, string)?;
        return common::count(vm, this, string.len(vm));
    }
    text_reading::check_chunks(vm, this, "write()")?;
    // Python 2 would go on to give what it had decoded before.
    if vm.profile.str_is_bytes && this.own::<Text>(vm).reading.has_begun() {
        return Err(arguments.refused());
    }
    let bytes = vm.call(Function::TextWrite, |vm| encode(vm, this, string))?;
    // An error handler of the program's may have closed it.
    open_buffer(vm, this)?;
    let (place, own) = (binary::cursor(vm, &buffer).place, this.own_mut::<Text>(vm));
    own.reading = Reading::new(own.encoding.codec, &own.errors);
    let (flushes_lines, is_buffered) = (own.flushes_lines, !own.writes_through || matches!(place, Place::Disk(_)));
    binary::moving(vm, &buffer, |vm, cursor| cursor.write(vm, this.id(), &bytes, is_buffered))?;
    if (flushes_lines && string.chars(vm).any(|ch| ch == LF || ch == CR)) || !is_buffered {
        flush(vm, this)?;
    }
    common::count(vm, this, string.len(vm))
}

fn encode(vm: &mut Machine, this: &Value, string: Str) -> Outcome<Vec<u8>> {
    let own = this.own_mut::<Text>(vm);
    let (mut encoder, errors, newline) = (own.encoder.clone(), own.errors.clone(), own.newline);
    let string = match newline.written(string.chars(vm)) {
        Some(chars) => vm.silently(|vm| Str::from_chars(vm, &chars))?,
        None if newline == Newline::Unified => windows::text_with_line_ends(vm, string)?,
        None => {
            vm.incref(string.0);
            string
        }
    };
    // The text layer takes an ASCII string's own bytes for the codecs that it knows.
    let is_own_bytes = !vm.profile.splits_text && string.is_ascii(vm) && encoder.next_codec().passes_ascii();
    let content = match is_own_bytes {
        true => Ok(string.raw(vm).to_vec()),
        false => encoder.encode(vm, string, Some(&errors), false).map(|encoded| making::taken(vm, encoded)),
    };
    this.own_mut::<Text>(vm).encoder = encoder;
    if let Ok(content) = &content {
        let mut held = std::mem::take(&mut this.own_mut::<Text>(vm).held);
        held.write(vm, is_own_bytes.then_some(string.0), content.len());
        this.own_mut::<Text>(vm).held = held;
    }
    vm.discard(string.0);
    content
}
