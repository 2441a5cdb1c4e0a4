//! Percent-encoding: the quoting functions of `urllib.parse`, and of Python 2's `urllib`.

mod python2;
mod query;

use super::making::{self, given, type_error};
use crate::codecs;
use crate::heap::{Machine, Outcome};
use crate::library::{protocol, text};
use crate::limits::LOOK_UP_COST;
use crate::objects::Bytes;
use crate::target::{PYTHON2, PYTHON3};
use crate::value::table::{Row, function};
use crate::value::{Arguments, Module, Owned, Value};

pub(super) static URLLIB: Module = Module {
    name: "urllib",
    functions: &[
        function("urllib.quote", PYTHON2, |vm, arguments| python2::quote(vm, arguments, Spaces::Escaped)),
        function("urllib.quote_plus", PYTHON2, |vm, arguments| python2::quote(vm, arguments, Spaces::Plus)),
        function("urllib.unquote", PYTHON2, |vm, arguments| python2::unquote(vm, arguments, Spaces::Escaped)),
        function("urllib.unquote_plus", PYTHON2, |vm, arguments| python2::unquote(vm, arguments, Spaces::Plus)),
        function("urllib.urlencode", PYTHON2, query::urlencode),
    ],
    attributes: &[Row::new("parse", PYTHON3, |vm| super::submodule(vm, &PARSE))],
};

pub(super) static PARSE: Module = Module {
    name: "urllib.parse",
    functions: &[
        function("urllib.parse.quote", PYTHON3, |vm, arguments| quote(vm, arguments, Spaces::Escaped)),
        function("urllib.parse.quote_plus", PYTHON3, |vm, arguments| quote(vm, arguments, Spaces::Plus)),
        function("urllib.parse.quote_from_bytes", PYTHON3, quote_from_bytes),
        function("urllib.parse.unquote", PYTHON3, |vm, arguments| unquote(vm, arguments, Spaces::Escaped)),
        function("urllib.parse.unquote_plus", PYTHON3, |vm, arguments| unquote(vm, arguments, Spaces::Plus)),
        function("urllib.parse.unquote_to_bytes", PYTHON3, unquote_to_bytes),
        function("urllib.parse.urlencode", PYTHON3, query::urlencode),
    ],
    attributes: &[],
};

const PERCENT: u32 = '%' as u32;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Spaces {
    Escaped,
    Plus,
}

/// How bytes are to be quoted.
struct Quoting {
    /// For each byte, whether it stands for itself.
    safe: [bool; 256],
    spaces: Spaces,
}

impl Quoting {
    fn new(vm: &mut Machine, arguments: &Arguments, safe: Option<&Value>, spaces: Spaces) -> Outcome<Self> {
        let is_old = vm.profile.str_is_bytes;
        let chosen = match safe {
            Some(safe @ Value::Bytes(_)) => making::units(vm, safe)?,
            Some(safe @ Value::Str(_)) if !is_old => making::units(vm, safe)?,
            Some(_) => return Err(arguments.refused()),
            None => making::widened(if spaces == Spaces::Plus { b"" } else { b"/" }),
        };
        let always: &[u8] = if is_old { b"_.-" } else { b"_.-~" };
        let mut safe =
            std::array::from_fn(|byte| (byte as u8).is_ascii_alphanumeric() || always.contains(&(byte as u8)));
        chosen.into_iter().filter(|unit| is_old || *unit < 0x80).for_each(|unit| safe[unit as usize] = true);
        Ok(Self { safe, spaces })
    }

    fn apply(&self, vm: &mut Machine, bytes: &[u8]) -> Outcome<Vec<u8>> {
        vm.spend(bytes.len() * LOOK_UP_COST)?;
        let mut quoted = Vec::new();
        for &byte in bytes {
            match byte {
                b' ' if self.spaces == Spaces::Plus => quoted.push(b'+'),
                _ if self.safe[usize::from(byte)] => quoted.push(byte),
                _ => quoted.extend(format!("%{byte:02X}").bytes()),
            }
        }
        Ok(quoted)
    }
}

/// Turns each `%XX` into its value, and leaves any other `%` alone.
fn unescaped(mut units: &[u32]) -> Vec<u32> {
    let digit = |unit: u32| char::from_u32(unit)?.to_digit(16);
    let mut plain = Vec::new();
    while let [first, rest @ ..] = units {
        let (unit, rest) = match (*first, rest) {
            (PERCENT, [high, low, rest @ ..]) if let Some((high, low)) = digit(*high).zip(digit(*low)) => {
                (high << 4 | low, rest)
            }
            other => other,
        };
        plain.push(unit);
        units = rest;
    }
    plain
}

/// The units of a string that is to be unquoted. `None` if that would leave it as it is.
fn to_unquote(vm: &mut Machine, value: &Value, spaces: Spaces) -> Outcome<Option<Vec<u32>>> {
    let (units, plus) = (making::units(vm, value)?, (spaces == Spaces::Plus).then_some(u32::from('+')));
    vm.spend(units.len() * LOOK_UP_COST)?;
    let changes = units.iter().any(|unit| *unit == PERCENT || Some(*unit) == plus);
    Ok(changes.then(|| units.into_iter().map(|unit| if Some(unit) == plus { ' '.into() } else { unit }).collect()))
}

/// The bytes of `quote`'s argument.
fn encoded(vm: &mut Machine, arguments: &Arguments, value: &Value, options: [Option<&Value>; 2]) -> Outcome<Vec<u8>> {
    match (*value, options.map(given)) {
        (Value::Str(text), _) if text.len(vm) == 0 => Ok(Vec::new()),
        (Value::Str(text), [encoding, errors]) => {
            let (encoding, errors) = (arguments.c_name(vm, encoding)?, arguments.c_name(vm, errors)?);
            let bytes = codecs::encode(vm, text, encoding.as_deref(), errors.as_deref().or(Some("strict")))?;
            Ok(making::taken(vm, bytes))
        }
        (_, [Some(_), _]) => Err(type_error("quote() doesn't support 'encoding' for bytes")),
        (_, [_, Some(_)]) => Err(type_error("quote() doesn't support 'errors' for bytes")),
        _ => expected_bytes(vm, value),
    }
}

fn expected_bytes(vm: &Machine, value: &Value) -> Outcome<Vec<u8>> {
    text::bytes_like(vm, value).map(<[u8]>::to_vec).ok_or_else(|| type_error("quote_from_bytes() expected bytes"))
}

fn quote(vm: &mut Machine, arguments: &Arguments, spaces: Spaces) -> Outcome<Owned> {
    let [Some(value), safe, encoding, errors] = arguments.bind(["string", "safe", "encoding", "errors"])? else {
        return Err(arguments.refused());
    };
    let quoting = Quoting::new(vm, arguments, safe, spaces)?;
    let bytes = encoded(vm, arguments, value, [encoding, errors])?;
    let quoted = quoting.apply(vm, &bytes)?;
    vm.untraced("quote()", |vm| making::native(vm, &quoted))
}

fn quote_from_bytes(vm: &mut Machine, arguments: &Arguments) -> Outcome<Owned> {
    let [Some(value), safe] = arguments.bind(["bs", "safe"])? else { return Err(arguments.refused()) };
    let bytes = expected_bytes(vm, value)?;
    let quoted = Quoting::new(vm, arguments, safe, Spaces::Escaped)?.apply(vm, &bytes)?;
    vm.untraced("quote_from_bytes()", |vm| making::native(vm, &quoted))
}

fn unquote(vm: &mut Machine, arguments: &Arguments, spaces: Spaces) -> Outcome<Owned> {
    let [Some(value), encoding, errors] = arguments.bind(["string", "encoding", "errors"])? else {
        return Err(arguments.refused());
    };
    let decode = |vm: &mut Machine, units: &[u32], options: [Option<&Value>; 2]| {
        let (encoding, errors) = (arguments.c_name(vm, options[0])?, arguments.c_name(vm, options[1])?);
        let bytes = vm.silently(|vm| Bytes::from_slice(vm, &vm.memory.pack(&unescaped(units), 1)))?;
        let text = codecs::decode(vm, bytes, encoding.as_deref(), errors.as_deref().or(Some("replace")));
        vm.discard(bytes.0);
        text.map(Owned::str)
    };
    let units = match value {
        Value::Str(_) => to_unquote(vm, value, spaces)?,
        Value::Bytes(_) if spaces == Spaces::Escaped => {
            return making::units(vm, value).and_then(|units| decode(vm, &units, [encoding, errors]));
        }
        _ => return Err(arguments.refused()),
    };
    let Some(units) = units else { return vm.untraced("unquote()", |vm| Ok(vm.share(value))) };
    // Each run of ASCII is decoded alone, and what is between them stays.
    let (mut chars, has_escape) = (Vec::new(), units.contains(&PERCENT));
    for run in units.chunk_by(|left, right| (*left < 0x80) == (*right < 0x80)) {
        if run[0] < 0x80 && has_escape {
            let text = decode(vm, run, [encoding, errors].map(given))?;
            chars.extend(vm.using(text, making::units)?);
        } else {
            chars.extend(run);
        }
    }
    vm.untraced("unquote()", |vm| making::string(vm, &chars, true))
}

fn unquote_to_bytes(vm: &mut Machine, arguments: &Arguments) -> Outcome<Owned> {
    let bytes = match arguments.bind(["string"])? {
        [Some(text @ Value::Str(_))] => protocol::call_method(vm, text, "encode", &[])?,
        [Some(bytes @ Value::Bytes(_))] => vm.share(bytes),
        _ => return Err(arguments.refused()),
    };
    vm.using(bytes, |vm, bytes| {
        vm.untraced("unquote_to_bytes()", |vm| match to_unquote(vm, bytes, Spaces::Escaped)? {
            Some(units) => making::string(vm, &unescaped(&units), false),
            None => Ok(vm.share(bytes)),
        })
    })
}
