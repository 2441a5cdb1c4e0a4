//! Python 2's text in memory, each call of which is one step: `io.StringIO`, and `StringIO.StringIO`, which holds either
//! type of string. It also reads the arguments for Python 3's.

use super::common::{self, CLOSED, IN_ALL, WITHOUT_WITH, is_io};
use super::lines::{LF, Newline};
use crate::heap::{Machine, Outcome, error};
use crate::library::modules::making::{self, given, no_arguments, only, type_error, value_error};
use crate::library::{protocol, reprs};
use crate::objects::Str;
use crate::target::ALL;
use crate::value::table::{Row, Rows, method};
use crate::value::{Arguments, Method, Object, Owned, Type, Value};

pub(in crate::library) static STRING_IO: Type = Type {
    new: Some(new),
    methods: &[IN_ALL, METHODS, ABILITIES],
    attributes: &[Row::new("closed", ALL, closed), Row::new("encoding", ALL, |_, _| Ok(Owned::NONE))],
    next: Some(next),
    ..Type::plain("_io.StringIO")
};

static OLD_STRING_IO: Type = Type {
    methods: &[WITHOUT_WITH, IN_ALL, METHODS],
    attributes: &[Row::new("closed", ALL, closed)],
    next: Some(next),
    ..Type::plain("instance")
};

static METHODS: Rows<Method> = &[
    method("read", ALL, |vm, this, arguments| read(vm, this, arguments, false)),
    method("readline", ALL, |vm, this, arguments| read(vm, this, arguments, true)),
    method("write", ALL, write),
    method("getvalue", ALL, value),
    method("seek", ALL, seek),
    method("tell", ALL, |vm, this, arguments| {
        let position = no_arguments(arguments).and_then(|()| open(vm, this))?.position;
        vm.untraced("tell()", |vm| common::count(vm, this, position))
    }),
    method("truncate", ALL, truncate),
    method("flush", ALL, |vm, this, arguments| {
        no_arguments(arguments)?;
        if is_io(vm, this) { Ok(Owned::NONE) } else { open(vm, this).map(|_| Owned::NONE) }
    }),
    method("close", ALL, |vm, this, arguments| {
        no_arguments(arguments)?;
        this.own_mut::<MemoryText>(vm).is_closed = true;
        vm.computed("close()", Owned::NONE)
    }),
];

static ABILITIES: Rows<Method> =
    &[method("readable", ALL, able), method("writable", ALL, able), method("seekable", ALL, able)];

struct MemoryText {
    units: Vec<u32>,
    position: usize,
    newline: Newline,
    is_text: bool,
    /// It has bytes that Python 2 could not join to text.
    has_high_bytes: bool,
    is_closed: bool,
}

impl Object for MemoryText {}

fn make(vm: &mut Machine, class: &'static Type, newline: Newline, initial: Option<&Value>) -> Outcome<Owned> {
    let is_text = *class == STRING_IO || matches!(initial, Some(Value::Str(_)));
    let own = MemoryText { units: Vec::new(), position: 0, newline, is_text, has_high_bytes: false, is_closed: false };
    let made = vm.create(class, own)?;
    initial.map(|initial| put(vm, &made, initial)).transpose()?;
    made.own_mut::<MemoryText>(vm).position = 0;
    vm.computed("StringIO()", made)
}

/// The first text, and the line ends.
pub(super) fn parameters(vm: &mut Machine, arguments: &Arguments) -> Outcome<(Option<Str>, Newline)> {
    let [initial, newline] = arguments.bind(["initial_value", "newline"])?;
    let newline = if newline.is_some() { Newline::of(vm, arguments, newline)? } else { Newline::Only(&[LF]) };
    match given(initial) {
        None => Ok((None, newline)),
        Some(Value::Str(text)) => Ok((Some(*text), newline)),
        Some(Value::Unready(_)) => Err(arguments.refused()),
        Some(wrong) => {
            let (text, class) = (vm.profile.class_name("str"), vm.class_of(wrong));
            Err(type_error(&format!("initial_value must be {text} or None, not {class}")))
        }
    }
}

/// The argument of `io.StringIO.write`.
pub(super) fn text_argument(vm: &Machine, value: &Value) -> Outcome<Str> {
    let wanted = if vm.profile.str_is_bytes { "unicode" } else { "string" };
    match value {
        Value::Str(text) => Ok(*text),
        _ => Err(protocol::lacking(value, &format!("{wanted} argument expected, got '{}'", vm.class_of(value)))),
    }
}

/// Where a `seek` leads, from a position in a text of some length.
pub(super) fn sought(
    vm: &mut Machine,
    this: &Value,
    (offset, whence): (i64, i64),
    [position, len]: [usize; 2],
) -> Outcome<usize> {
    let position = ([0, position, len][whence as usize] as i64 + offset).max(0) as usize;
    match (offset, whence) {
        (..0, 0) if is_io(vm, this) => Err(value_error(&format!("Negative seek position {offset}"))),
        (_, 1..) if is_io(vm, this) && offset != 0 => {
            Err(error(common::system_error(vm), "Can't do nonzero cur-relative seeks"))
        }
        _ => vm.afford(position).map(|()| position),
    }
}

fn new(vm: &mut Machine, arguments: &Arguments) -> Outcome<Owned> {
    let (initial, newline) = parameters(vm, arguments)?;
    make(vm, &STRING_IO, newline, initial.map(Value::Str).as_ref())
}

pub(in crate::library) fn new_old(vm: &mut Machine, arguments: &Arguments) -> Outcome<Owned> {
    match arguments.bind(["buf"])? {
        [Some(initial)] if initial.object().is_none() => Err(arguments.refused()),
        [initial] => make(vm, &OLD_STRING_IO, Newline::Only(&[LF]), initial),
    }
}

fn open<'a>(vm: &'a mut Machine, this: &Value) -> Outcome<&'a mut MemoryText> {
    Some(this.own_mut::<MemoryText>(vm)).filter(|own| !own.is_closed).ok_or_else(|| value_error(CLOSED))
}

fn closed(vm: &mut Machine, this: &Value) -> Outcome<Owned> {
    Ok(Owned::bool(this.own::<MemoryText>(vm).is_closed))
}

fn able(vm: &mut Machine, this: &Value, arguments: &Arguments) -> Outcome<Owned> {
    no_arguments(arguments).and_then(|()| open(vm, this)).map(|_| Owned::bool(true))
}

fn put(vm: &mut Machine, this: &Value, text: &Value) -> Outcome<()> {
    let (units, newline) = (making::units(vm, text)?, open(vm, this)?.newline);
    let written = newline.stored(units.iter().copied()).unwrap_or_else(|| units.clone());
    // The older type keeps the pieces themselves until it is asked for the whole.
    text.object().into_iter().for_each(|text| vm.lose_count_of(text));
    let own = open(vm, this)?;
    let (start, end, len) = (own.position, own.position + written.len(), own.units.len());
    if written.is_empty() {
        return Ok(());
    }
    own.is_text |= matches!(text, Value::Str(_));
    own.has_high_bytes |= matches!(text, Value::Bytes(_)) && units.iter().any(|unit| *unit >= 0x80);
    vm.afford(end.saturating_mul(size_of::<u32>())).and_then(|()| vm.spend(end.saturating_sub(len)))?;
    let own = open(vm, this)?;
    own.units.resize(len.max(end), 0);
    own.units[start..end].copy_from_slice(&written);
    own.position = end;
    Ok(())
}

fn write(vm: &mut Machine, this: &Value, arguments: &Arguments) -> Outcome<Owned> {
    let text = only(arguments)?;
    let answer = match text {
        _ if is_io(vm, this) => {
            let len = text_argument(vm, text)?.len(vm);
            put(vm, this, text).and_then(|()| common::count(vm, this, len))?
        }
        Value::Str(_) | Value::Bytes(_) => put(vm, this, text).map(|()| Owned::NONE)?,
        Value::Int(number) if *number != 0 => {
            let spelled = reprs::to_str(vm, text).map(|spelled| Owned::of(vm, spelled))?;
            vm.using(spelled, |vm, spelled| put(vm, this, spelled)).map(|()| Owned::NONE)?
        }
        _ => return Err(arguments.refused()),
    };
    vm.skip_temporaries();
    vm.computed("write()", answer)
}

fn result(vm: &mut Machine, this: &Value, what: &'static str, units: &[u32]) -> Outcome<Owned> {
    let own = this.own::<MemoryText>(vm);
    let (is_text, is_whole) = (own.is_text, own.units.len() == units.len());
    if is_text && own.has_high_bytes {
        return Err(crate::heap::refusal(crate::Reason::Arguments, what));
    }
    vm.spend(units.len())?;
    let made = vm.untraced(what, |vm| making::string(vm, units, is_text))?;
    Ok(if is_whole { making::doubted(vm, made) } else { made })
}

fn take(vm: &mut Machine, this: &Value, most: usize, by_line: bool) -> Outcome<Vec<u32>> {
    let (own, mut taken) = (open(vm, this)?, Vec::new());
    own.position += own.newline.read(own.units.get(own.position..).unwrap_or_default(), &mut taken, most, by_line).0;
    Ok(taken)
}

fn read(vm: &mut Machine, this: &Value, arguments: &Arguments, by_line: bool) -> Outcome<Owned> {
    let most = common::most(vm, this, arguments)?;
    let taken = take(vm, this, most, by_line)?;
    result(vm, this, if by_line { "readline()" } else { "read()" }, &taken)
}

fn next(vm: &mut Machine, this: &Value) -> Outcome<Option<Owned>> {
    let line = take(vm, this, usize::MAX, true)?;
    (!line.is_empty()).then(|| result(vm, this, "readline()", &line)).transpose()
}

fn value(vm: &mut Machine, this: &Value, arguments: &Arguments) -> Outcome<Owned> {
    let units = no_arguments(arguments).and_then(|()| open(vm, this))?.units.clone();
    result(vm, this, "getvalue()", &units)
}

fn seek(vm: &mut Machine, this: &Value, arguments: &Arguments) -> Outcome<Owned> {
    let (offset, is_io) = (common::offset(vm, arguments)?, is_io(vm, this));
    let places @ [_, len] = open(vm, this).map(|own| [own.position, own.units.len()])?;
    let position = sought(vm, this, offset, places)?;
    // The older type comes back from past its end when it next reads.
    if !is_io && position > len {
        return Err(arguments.refused());
    }
    open(vm, this)?.position = position;
    vm.untraced("seek()", |vm| if is_io { common::count(vm, this, position) } else { Ok(Owned::NONE) })
}

fn truncate(vm: &mut Machine, this: &Value, arguments: &Arguments) -> Outcome<Owned> {
    let (size, is_io) = (common::new_size(vm, arguments)?, is_io(vm, this));
    let own = open(vm, this)?;
    let size = size.unwrap_or(own.position);
    if !is_io && size > own.units.len() {
        return Err(arguments.refused());
    }
    own.units.truncate(size);
    own.position = if is_io { own.position } else { own.position.min(size) };
    vm.untraced("truncate()", |vm| if is_io { common::count(vm, this, size) } else { Ok(Owned::NONE) })
}
