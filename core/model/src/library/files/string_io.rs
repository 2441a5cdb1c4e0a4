//! Python 3's `io.StringIO`, whose text is in the simulated memory.

use super::common::{self, CLOSED, IN_ALL};
use super::lines::{CR, LF, Newline};
use super::memory_text;
use crate::codecs;
use crate::heap::{Machine, Outcome};
use crate::library::modules::making::{no_arguments, only, value_error};
use crate::objects::string_io::StringIo;
use crate::objects::{Str, remaking, singletons};
use crate::target::ALL;
use crate::trace::Function::{self, *};
use crate::value::table::{Row, method};
use crate::value::{Arguments, Object, Owned, Type, Value};

pub(in crate::library) static STRING_IO: Type = Type {
    new: Some(new),
    methods: &[
        IN_ALL,
        &[
            method("write", ALL, write),
            method("getvalue", ALL, |vm, this, arguments| {
                no_arguments(arguments)?;
                inside(vm, this, StringIoValue, |vm, stream| stream.text.whole(vm)).map(Owned::str)
            }),
            method("read", ALL, read),
            method("readline", ALL, |vm, this, arguments| {
                common::most(vm, this, arguments).and_then(|most| line(vm, this, most)).map(Owned::str)
            }),
            method("seek", ALL, seek),
            method("tell", ALL, |vm, this, arguments| {
                let position = no_arguments(arguments).and_then(|()| open(vm, this))?.position;
                vm.computed("tell()", Owned::number(position as i64))
            }),
            method("truncate", ALL, truncate),
            method("flush", ALL, |_, _, arguments| no_arguments(arguments).map(|()| Owned::NONE)),
            method("close", ALL, close),
            method("readable", ALL, able),
            method("writable", ALL, able),
            method("seekable", ALL, able),
        ],
    ],
    attributes: &[
        Row::new("closed", ALL, |vm, this| Ok(Owned::bool(open(vm, this).is_err()))),
        Row::new("encoding", ALL, |_, _| Ok(Owned::NONE)),
    ],
    next: Some(|vm, this| {
        let line = Owned::str(line(vm, this, usize::MAX)?);
        if line.len(vm) > Some(0) {
            return Ok(Some(line));
        }
        vm.release(line);
        Ok(None)
    }),
    ..Type::plain("_io.StringIO")
};

struct Stream {
    text: StringIo,
    position: usize,
    newline: Newline,
    /// What it writes for `\n`, if that is something else.
    line_end: Option<Str>,
    /// Until then, unifying line ends takes no copy.
    has_seen_return: bool,
    is_closed: bool,
}

/// It is empty only while the stream is at work, when none of the program's code runs.
struct Held(Option<Stream>);

impl Object for Held {
    fn release(self: Box<Self>, vm: &mut Machine) {
        if let Some(stream) = self.0 {
            stream.text.release(vm);
            stream.line_end.into_iter().for_each(|end| vm.discard(end.0));
        }
    }
}

fn open<'a>(vm: &'a mut Machine, this: &Value) -> Outcome<&'a mut Stream> {
    this.own_mut::<Held>(vm).0.as_mut().filter(|stream| !stream.is_closed).ok_or_else(|| value_error(CLOSED))
}

/// Does `work` on the open stream, as `function`.
fn inside<T>(
    vm: &mut Machine,
    this: &Value,
    function: Function,
    work: impl FnOnce(&mut Machine, &mut Stream) -> Outcome<T>,
) -> Outcome<T> {
    let taken = this.own_mut::<Held>(vm).0.take_if(|stream| !stream.is_closed);
    let mut stream = taken.ok_or_else(|| value_error(CLOSED))?;
    let outcome = vm.call(function, |vm| work(vm, &mut stream));
    this.own_mut::<Held>(vm).0 = Some(stream);
    outcome
}

impl Stream {
    /// The text with its line ends as the stream keeps them.
    fn translated(&mut self, vm: &mut Machine, text: Str) -> Outcome<Owned> {
        let changed = self.newline.stored(text.chars(vm));
        if let Some((chars, end)) = changed.as_deref().zip(self.line_end) {
            let feed = vm.quietly(|vm| singletons::latin1_char(vm, b'\n'));
            let count = text.chars(vm).filter(|ch| *ch == LF).count();
            let made = remaking::replace(vm, [text, feed, end], count, chars);
            vm.discard(feed.0);
            return made.map(Owned::str);
        } else if self.newline != Newline::Unified || !(self.has_seen_return || text.raw(vm).contains(&b'\r')) {
            return Ok(vm.share(&Value::Str(text)));
        }
        self.has_seen_return |= changed.is_some();
        let chars = changed.unwrap_or_else(|| text.chars(vm).collect());
        remaking::unify_line_ends(vm, text, &chars).map(Owned::str)
    }

    fn put(&mut self, vm: &mut Machine, text: Str) -> Outcome<()> {
        if text.len(vm) == 0 {
            return Ok(());
        }
        let text = self.translated(vm, text)?;
        vm.using(text, |vm, text| {
            let Value::Str(text) = *text else { return Ok(()) };
            vm.spend(size_of::<u64>()).and_then(|()| self.text.write(vm, self.position, text))?;
            self.position += text.len(vm);
            Ok(())
        })
    }
}

fn new(vm: &mut Machine, arguments: &Arguments) -> Outcome<Owned> {
    let (initial, newline) = memory_text::parameters(vm, arguments)?;
    let initial = initial.filter(|initial| initial.len(vm) > 0);
    let stream = vm.call(StringIoInit, |vm| {
        let line_end = match newline {
            Newline::Only(end @ [CR, ..]) => Some(Str(codecs::from_c_string(vm, &"\r\n"[..end.len()])?)),
            _ => None,
        };
        let text = StringIo::new(vm, initial.is_none())?;
        let mut stream = Stream { text, position: 0, newline, line_end, has_seen_return: false, is_closed: false };
        initial.map_or(Ok(()), |initial| stream.put(vm, initial)).map(|()| Stream { position: 0, ..stream })
    })?;
    vm.create(&STRING_IO, Held(Some(stream)))
}

fn write(vm: &mut Machine, this: &Value, arguments: &Arguments) -> Outcome<Owned> {
    let text = memory_text::text_argument(vm, only(arguments)?)?;
    inside(vm, this, StringIoWriteMethod, |vm, stream| vm.call(StringIoWrite, |vm| stream.put(vm, text)))?;
    Ok(Owned::number(text.len(vm) as i64))
}

fn read(vm: &mut Machine, this: &Value, arguments: &Arguments) -> Outcome<Owned> {
    let most = common::most(vm, this, arguments)?;
    let text = inside(vm, this, StringIoRead, |vm, Stream { text, position, .. }| {
        let part = *position..*position + text.len().saturating_sub(*position).min(most);
        *position = part.end;
        if part == (0..text.len()) { text.whole(vm) } else { text.part(vm, part) }
    });
    text.map(Owned::str)
}

fn line(vm: &mut Machine, this: &Value, most: usize) -> Outcome<Str> {
    inside(vm, this, StringIoLine, |vm, Stream { text, position, newline, .. }| {
        text.realize(vm)?;
        let part = *position..*position + newline.line_len(text.chars(vm, *position).take(most));
        *position = part.end;
        text.part(vm, part)
    })
}

fn seek(vm: &mut Machine, this: &Value, arguments: &Arguments) -> Outcome<Owned> {
    let offset = common::offset(vm, arguments)?;
    let Stream { text, position, .. } = open(vm, this)?;
    let places = [*position, text.len()];
    let position = memory_text::sought(vm, this, offset, places)?;
    open(vm, this)?.position = position;
    vm.computed("seek()", Owned::number(position as i64))
}

fn truncate(vm: &mut Machine, this: &Value, arguments: &Arguments) -> Outcome<Owned> {
    let len = common::new_size(vm, arguments)?.unwrap_or(open(vm, this)?.position);
    inside(vm, this, StringIoTruncate, |vm, stream| stream.text.truncate(vm, len))?;
    vm.computed("truncate()", Owned::number(len as i64))
}

fn close(vm: &mut Machine, this: &Value, arguments: &Arguments) -> Outcome<Owned> {
    no_arguments(arguments)?;
    if open(vm, this).is_ok() {
        inside(vm, this, StringIoClose, |vm, stream| stream.text.close(vm).map(|()| stream.is_closed = true))?;
    }
    vm.computed("close()", Owned::NONE)
}

fn able(vm: &mut Machine, this: &Value, arguments: &Arguments) -> Outcome<Owned> {
    no_arguments(arguments).and_then(|()| open(vm, this)).map(|_| Owned::bool(true))
}
