//! Streams of bytes: `io`'s buffered files and `BytesIO`, and Python 2's `file` and `cStringIO`.

use super::common::{self, CLOSED, CLOSED_STOP, IN_ALL, WITHOUT_WITH, is_io, unsupported};
use super::opening::{self, Mode};
use super::standard;
use super::store::{Cursor, Place};
use crate::Reason;
use crate::codecs::python2::coercion;
use crate::codecs::windows;
use crate::heap::{Machine, ObjectId, Outcome, error, refusal};
use crate::library::modules::making::{self, given, no_arguments, only, type_error, value_error};
use crate::library::{exceptions, reprs};
use crate::target::ALL;
use crate::trace::Event;
use crate::trace::choices::ImplicitCause;
use crate::value::table::{Attribute, Row, Rows, method};
use crate::value::{Arguments, Method, Object, Owned, Type, Value};

/// Ctrl+Z, at which the C library of Windows stops reading text.
const END_OF_FILE: u8 = 0x1A;

const fn stream(name: &'static str, methods: &'static [Rows<Method>], attributes: Rows<Attribute>) -> Type {
    Type { methods, attributes, next: Some(next), ..Type::plain(name) }
}

const fn buffered(name: &'static str) -> Type {
    Type { repr: Some(spell), ..stream(name, OF_BUFFERED, NAMED) }
}

static OF_BUFFERED: &[Rows<Method>] = &[IN_ALL, READING, WRITING, ABILITIES];

pub(in crate::library) static READER: Type = buffered("_io.BufferedReader");
pub(in crate::library) static WRITER: Type = buffered("_io.BufferedWriter");
pub(in crate::library) static RANDOM: Type = buffered("_io.BufferedRandom");
pub(in crate::library) static BYTES_IO: Type = Type {
    new: Some(new_in_memory),
    ..stream("_io.BytesIO", &[ITERATOR_EVEN_IF_CLOSED, IN_ALL, READING, WRITING, ABILITIES, VALUE], NAMELESS)
};
pub(in crate::library) static OLD_FILE: Type =
    Type { new: Some(opening::open_old), ..stream("file", &[IN_ALL, READING, WRITING], NAMED) };
static OLD_INPUT: Type = stream("cStringIO.StringI", &[WITHOUT_WITH, IN_ALL, READING, VALUE], NAMELESS);
static OLD_OUTPUT: Type = stream("cStringIO.StringO", &[WITHOUT_WITH, IN_ALL, READING, WRITING, VALUE], NAMELESS);

static READING: Rows<Method> = &[
    method("read", ALL, |vm, this, arguments| read(vm, this, arguments, false)),
    method("readline", ALL, |vm, this, arguments| read(vm, this, arguments, true)),
    method("seek", ALL, seek),
    method("tell", ALL, tell),
    method("flush", ALL, flush),
    method("close", ALL, |vm, this, arguments| {
        no_arguments(arguments).map(|()| close(vm, this))?;
        vm.step(Event::Close);
        Ok(Owned::NONE)
    }),
    method("isatty", ALL, |vm, this, arguments| {
        ability(vm, this, arguments, |vm, cursor| cursor.place == Place::Output && !vm.terminal().is_pipe)
    }),
];

static WRITING: Rows<Method> = &[method("write", ALL, write), method("truncate", ALL, truncate)];
static VALUE: Rows<Method> = &[method("getvalue", ALL, value)];
static ITERATOR_EVEN_IF_CLOSED: Rows<Method> =
    &[method("__iter__", ALL, |vm, this, arguments| no_arguments(arguments).map(|()| vm.share(this)))];

static ABILITIES: Rows<Method> = &[
    method("readable", ALL, |vm, this, arguments| ability(vm, this, arguments, |_, cursor| cursor.mode.reads())),
    method("writable", ALL, |vm, this, arguments| ability(vm, this, arguments, |_, cursor| cursor.mode.writes())),
    method("seekable", ALL, |vm, this, arguments| {
        ability(vm, this, arguments, |_, cursor| !cursor.place.is_standard())
    }),
];

static NAMELESS: Rows<Attribute> = &[Row::new("closed", ALL, closed)];

static NAMED: Rows<Attribute> = &[
    Row::new("closed", ALL, closed),
    Row::new("name", ALL, name),
    Row::new("mode", ALL, |vm, this| match this.own::<Binary>(vm).mode.clone() {
        _ if vm.profile.str_is_bytes && is_io(vm, this) => Err(refusal(Reason::NotModelled, "mode")),
        mode => making::attribute(vm, &mode),
    }),
    Row::new("encoding", ALL, |vm, this| match cursor(vm, this).place {
        _ if is_io(vm, this) => Err(making::no_attribute(vm, this, "encoding")),
        Place::Output => Ok(vm.terminal_spelling().map_or(Owned::NONE, |name| Owned::existing(vm, "stdout", &name))),
        Place::Errors => Err(refusal(Reason::NotModelled, "sys.stderr.encoding")),
        _ => Ok(Owned::NONE),
    }),
];

pub(super) struct Binary {
    pub cursor: Cursor,
    pub is_closed: bool,
    id: Option<ObjectId>,
    name: Option<Owned>,
    mode: String,
    /// Python 2's iteration has a buffer of its own, which the other methods know nothing of.
    has_read_ahead: bool,
}

impl Object for Binary {
    fn release(self: Box<Self>, vm: &mut Machine) {
        self.cursor.place.flush(vm, self.id);
        self.cursor.place.leave(vm);
        vm.release_all(self.name);
    }
}

pub(super) fn new(
    vm: &mut Machine,
    class: &'static Type,
    place: Place,
    mode: Mode,
    spelled_mode: String,
) -> Outcome<Owned> {
    let cursor = Cursor::new(vm, place, mode);
    let own = Binary { cursor, is_closed: false, id: None, name: None, mode: spelled_mode, has_read_ahead: false };
    vm.create(class, own).inspect(|made| made.own_mut::<Binary>(vm).id = made.id())
}

/// A file keeps the object that it was asked for by.
pub(super) fn set_name(vm: &mut Machine, this: &Value, name: &Value) {
    this.own_mut::<Binary>(vm).name = Some(vm.share(name));
}

fn in_memory(vm: &mut Machine, class: &'static Type, name: &'static str, bytes: Vec<u8>) -> Outcome<Owned> {
    let place = Place::in_memory(vm, name, bytes);
    vm.untraced(name, |vm| new(vm, class, place, Mode::BOTH_WAYS, String::new()))
}

fn new_in_memory(vm: &mut Machine, arguments: &Arguments) -> Outcome<Owned> {
    let initial = given(arguments.bind(["initial_bytes"])?[0]);
    let bytes = initial.map(|initial| bytes_of(vm, &BYTES_IO, arguments, initial)).transpose()?;
    // It shares the object until it is written to.
    initial
        .and_then(Value::object)
        .filter(|_| !vm.profile.str_is_bytes)
        .into_iter()
        .for_each(|bytes| vm.lose_count_of(bytes));
    in_memory(vm, &BYTES_IO, "BytesIO", bytes.unwrap_or_default())
}

/// `cStringIO.StringIO`, which can be written to only if it starts empty.
pub(in crate::library) fn new_old(vm: &mut Machine, arguments: &Arguments) -> Outcome<Owned> {
    match arguments.by_position()? {
        [None] => in_memory(vm, &OLD_OUTPUT, "StringIO", Vec::new()),
        [Some(&Value::Bytes(bytes))] => {
            vm.lose_count_of(bytes.0);
            in_memory(vm, &OLD_INPUT, "StringIO", bytes.read(vm).to_vec())
        }
        _ => Err(arguments.refused()),
    }
}

pub(super) fn cursor(vm: &Machine, this: &Value) -> Cursor {
    this.own::<Binary>(vm).cursor
}

/// Lets `work` move the stream.
pub(super) fn moving<T>(vm: &mut Machine, this: &Value, work: impl FnOnce(&mut Machine, &mut Cursor) -> T) -> T {
    let mut cursor = cursor(vm, this);
    let outcome = work(vm, &mut cursor);
    this.own_mut::<Binary>(vm).cursor = cursor;
    outcome
}

fn closed(vm: &mut Machine, this: &Value) -> Outcome<Owned> {
    Ok(Owned::bool(this.own::<Binary>(vm).is_closed))
}

pub(super) fn has_name(vm: &Machine, this: &Value) -> bool {
    !matches!(cursor(vm, this).place, Place::Memory(_))
}

pub(super) fn name(vm: &mut Machine, this: &Value) -> Outcome<Owned> {
    match this.own::<Binary>(vm).name.as_deref().copied() {
        Some(name) => Ok(vm.share(&name)),
        None if has_name(vm, this) => {
            let name = cursor(vm, this).place.contents(vm).name.clone();
            Ok(Owned::existing(vm, "stream", &name))
        }
        None => Err(making::no_attribute(vm, this, "name")),
    }
}

/// ` name='a.txt'`
pub(super) fn spell_name(vm: &mut Machine, this: &Value, out: &mut Vec<u32>) -> Outcome<()> {
    match this.own::<Binary>(vm).name.as_deref().copied() {
        Some(name) => reprs::append(out, " name=").and_then(|()| reprs::append_quoted(vm, &name, out)),
        None => reprs::append(out, &format!(" name='{}'", cursor(vm, this).place.contents(vm).name)),
    }
}

fn spell(vm: &mut Machine, this: &Value, out: &mut Vec<u32>) -> Outcome<()> {
    reprs::append(out, &format!("<{}", vm.class_of(this)))?;
    spell_name(vm, this, out).and_then(|()| reprs::append(out, ">"))
}

/// A buffered file says what it was asked to do, as in `read of`.
fn check_open(vm: &Machine, this: &Value, action: &str) -> Outcome<()> {
    match this.own::<Binary>(vm).is_closed {
        false => Ok(()),
        true if this.is_a(&BYTES_IO) => Err(value_error(CLOSED_STOP)),
        true if action.is_empty() || !is_io(vm, this) => Err(value_error(CLOSED)),
        true => Err(value_error(&format!("{action} closed file"))),
    }
}

fn check_way(vm: &Machine, this: &Value, is_writing: bool, action: &str) -> Outcome<()> {
    let mode = cursor(vm, this).mode;
    let (is_able, [verb, noun]) =
        if is_writing { (mode.writes(), ["write", "writing"]) } else { (mode.reads(), ["read", "reading"]) };
    if !is_able && is_io(vm, this) {
        return Err(unsupported(verb));
    }
    check_open(vm, this, action)?;
    if is_able { Ok(()) } else { Err(error(common::system_error(vm), &format!("File not open for {noun}"))) }
}

/// For what needs the true position.
fn check_position(vm: &Machine, this: &Value, arguments: &Arguments) -> Outcome<()> {
    let own = this.own::<Binary>(vm);
    let is_guessed = is_translated(vm, this) && own.cursor.mode.reads();
    if own.has_read_ahead || own.cursor.place.is_standard() || is_guessed { Err(arguments.refused()) } else { Ok(()) }
}

fn take(vm: &mut Machine, this: &Value, most: usize, by_line: bool) -> Outcome<Vec<u8>> {
    check_way(vm, this, false, if by_line { "readline of" } else { "read of" })?;
    let bytes = moving(vm, this, |vm, cursor| cursor.read(vm, this.id(), most, by_line))?;
    if !is_translated(vm, this) {
        return Ok(bytes);
    } else if bytes.contains(&END_OF_FILE) || (most != usize::MAX && bytes.contains(&b'\r')) {
        return Err(refusal(Reason::Arguments, "read()"));
    }
    Ok((0..bytes.len()).filter(|at| !bytes[*at..].starts_with(b"\r\n")).map(|at| bytes[at]).collect())
}

/// Python 2 leaves line ends to the C library, which on Windows changes them unless the mode has a `b`.
fn is_translated(vm: &Machine, this: &Value) -> bool {
    vm.profile.writes_crlf && this.is_a(&OLD_FILE) && !this.own::<Binary>(vm).mode.contains('b')
}

/// All that a `BytesIO` has may be the very object that it was made from.
fn result(vm: &mut Machine, this: &Value, what: &'static str, bytes: &[u8]) -> Outcome<Owned> {
    let made = making::bytes_result(vm, what, bytes)?;
    let is_whole = bytes.len() == cursor(vm, this).place.contents(vm).bytes.len();
    Ok(if is_whole && this.is_a(&BYTES_IO) { making::doubted(vm, made) } else { made })
}

fn read(vm: &mut Machine, this: &Value, arguments: &Arguments, by_line: bool) -> Outcome<Owned> {
    let most = common::most(vm, this, arguments)?;
    if this.own::<Binary>(vm).has_read_ahead || (most == 0 && !cursor(vm, this).mode.reads()) {
        return Err(arguments.refused());
    }
    let bytes = take(vm, this, most, by_line)?;
    result(vm, this, if by_line { "readline()" } else { "read()" }, &bytes)
}

fn next(vm: &mut Machine, this: &Value) -> Outcome<Option<Owned>> {
    let line = take(vm, this, usize::MAX, true)?;
    this.own_mut::<Binary>(vm).has_read_ahead = this.is_a(&OLD_FILE) && !line.is_empty();
    (!line.is_empty()).then(|| result(vm, this, "readline()", &line)).transpose()
}

fn value(vm: &mut Machine, this: &Value, arguments: &Arguments) -> Outcome<Owned> {
    no_arguments(arguments).and_then(|()| check_open(vm, this, ""))?;
    let mut from_start = cursor(vm, this);
    from_start.position = 0;
    let bytes = from_start.read(vm, this.id(), usize::MAX, false)?;
    result(vm, this, "getvalue()", &bytes)
}

fn bytes_of(vm: &mut Machine, class: &Type, arguments: &Arguments, value: &Value) -> Outcome<Vec<u8>> {
    match value {
        Value::Str(_) if vm.profile.coerces_text && *class == BYTES_IO => {
            Err(type_error("'unicode' does not have the buffer interface"))
        }
        _ => making::bytes_argument(vm, arguments, value),
    }
}

fn write(vm: &mut Machine, this: &Value, arguments: &Arguments) -> Outcome<Owned> {
    let (value, &Value::Object(class, _)) = (only(arguments)?, this) else { return Err(arguments.refused()) };
    let (place, is_old) = (cursor(vm, this).place, *class == OLD_FILE);
    // A buffered file looks at its argument first.
    if [&READER, &BYTES_IO].contains(&class) || !is_io(vm, this) {
        check_way(vm, this, true, "")?;
    }
    let bytes = match *value {
        Value::Str(text) if is_old => {
            let encoded = match vm.terminal_spelling().filter(|_| place == Place::Output) {
                Some(encoding) => crate::codecs::encode(vm, text, Some(&encoding), Some("strict")),
                None if place == Place::Errors && text.chars(vm).any(|ch| ch >= 0x80) => Err(arguments.refused()),
                None => coercion::to_str(vm, text, ImplicitCause::Str),
            };
            making::taken(vm, encoded?)
        }
        Value::Int(_) | Value::None | Value::List(_) if is_old && !this.own::<Binary>(vm).mode.contains('b') => {
            return Err(type_error("expected a string or other character buffer object"));
        }
        _ => bytes_of(vm, class, arguments, value)?,
    };
    check_way(vm, this, true, "write to")?;
    // An empty write makes Python 2's buffer lose its place.
    let is_harmful = bytes.is_empty() && *class == RANDOM && vm.profile.str_is_bytes;
    if this.own::<Binary>(vm).has_read_ahead || is_harmful {
        return Err(arguments.refused());
    } else if is_old {
        standard::set_soft_space(vm, this, false);
    }
    let bytes = if is_translated(vm, this) { windows::with_line_ends(vm, &bytes) } else { bytes };
    moving(vm, this, |vm, cursor| cursor.write(vm, this.id(), &bytes, matches!(place, Place::Disk(_))))?;
    if is_io(vm, this) { common::count(vm, this, bytes.len()) } else { Ok(Owned::NONE) }
}

fn seek(vm: &mut Machine, this: &Value, arguments: &Arguments) -> Outcome<Owned> {
    let (offset, whence) = common::offset(vm, arguments)?;
    check_open(vm, this, "seek of")?;
    let cursor = cursor(vm, this);
    if whence == 1 || cursor.place.is_standard() {
        check_position(vm, this, arguments)?;
    }
    let target = [0, cursor.position, cursor.len(vm, this.id())?][whence as usize] as i64 + offset;
    let position = match (usize::try_from(target), cursor.place) {
        (Ok(position), _) => vm.afford(position).map(|()| position)?,
        (_, Place::Disk(_)) => {
            return Err(exceptions::os_error(vm, common::system_error(vm), 22, "Invalid argument", None));
        }
        _ if whence == 0 && is_io(vm, this) => return Err(value_error(&format!("negative seek value {offset}"))),
        _ => 0,
    };
    let own = this.own_mut::<Binary>(vm);
    (own.cursor.position, own.has_read_ahead) = (position, false);
    let answer = if is_io(vm, this) { common::count(vm, this, position)? } else { Owned::NONE };
    vm.computed("seek()", answer)
}

fn tell(vm: &mut Machine, this: &Value, arguments: &Arguments) -> Outcome<Owned> {
    no_arguments(arguments).and_then(|()| check_open(vm, this, ""))?;
    check_position(vm, this, arguments)?;
    let cursor = cursor(vm, this);
    cursor.len(vm, this.id())?;
    vm.untraced("tell()", |vm| common::count(vm, this, cursor.position))
}

fn truncate(vm: &mut Machine, this: &Value, arguments: &Arguments) -> Outcome<Owned> {
    let (size, own) = (common::new_size(vm, arguments)?, this.own::<Binary>(vm));
    if own.is_closed || !own.cursor.mode.writes() || this.is_a(&OLD_OUTPUT) {
        return Err(arguments.refused());
    }
    let size = size.unwrap_or(own.cursor.position);
    check_position(vm, this, arguments)?;
    moving(vm, this, |vm, cursor| cursor.truncate(vm, this.id(), size))?;
    let answer = if is_io(vm, this) { common::count(vm, this, size)? } else { Owned::NONE };
    vm.computed("truncate()", answer)
}

fn flush(vm: &mut Machine, this: &Value, arguments: &Arguments) -> Outcome<Owned> {
    no_arguments(arguments)?;
    if this.own::<Binary>(vm).is_closed && this.is_a(&READER) {
        return Err(value_error(CLOSED_STOP));
    }
    check_open(vm, this, "flush of")?;
    cursor(vm, this).place.flush(vm, this.id());
    vm.computed("flush()", Owned::NONE)
}

pub(super) fn close(vm: &mut Machine, this: &Value) {
    cursor(vm, this).place.flush(vm, this.id());
    let own = this.own_mut::<Binary>(vm);
    (own.is_closed, own.has_read_ahead) = (true, false);
}

/// Which of these raise for a closed stream differs with the type and the release.
fn ability(vm: &mut Machine, this: &Value, arguments: &Arguments, has: fn(&Machine, Cursor) -> bool) -> Outcome<Owned> {
    let own = this.own::<Binary>(vm);
    if own.is_closed || own.cursor.place == Place::Errors || !arguments.values.is_empty() {
        return Err(arguments.refused());
    }
    let answer = has(vm, own.cursor);
    vm.computed(arguments.name, Owned::bool(answer))
}
