//! The `unicodedata` module. Models `Modules/unicodedata.c`, without `ucd_3_2_0`.

use super::looked_up;
use crate::Refusal;
use crate::codecs::python2::coercion;
use crate::codecs::utf8_encode;
use crate::heap::{ExceptionClass, Machine, Outcome, Stop, error};
use crate::library::exceptions;
use crate::limits::LOOK_UP_COST;
use crate::objects::{Bytes, Str, normalizing, substring};
use crate::target::unicode::forms::Form;
use crate::target::unicode::{classes, names, properties};
use crate::target::{ALL, CharacterComplaint, PYTHON3, Profile, since};
use crate::trace::choices::UnchangedCause;
use crate::value::arguments::check_name_length;
use crate::value::table::{Row, function, last_part};
use crate::value::{Arguments, Module, Owned, Value};

/// A function of one character. One that may find nothing takes a default, and without that has these words.
macro_rules! property {
    ($name:literal, $releases:expr, $get:path) => {
        function(concat!("unicodedata.", $name), $releases, |vm, arguments| {
            let [given] = arguments.unnamed()? else { return Err(arguments.refused()) };
            let found = $get(vm.profile, character(vm, arguments, given)?)?;
            announce(vm, concat!("unicodedata.", $name, "()"), found.into())
        })
    };
    ($name:literal or $missing:literal, $get:path) => {
        function(concat!("unicodedata.", $name), ALL, |vm, arguments| {
            let (given, default) = with_default(arguments)?;
            let found = $get(vm.profile, character(vm, arguments, given)?)?;
            let answer = found.map(Answer::from).or(default.copied().map(Answer::Given));
            let answer = answer.ok_or_else(|| failure(vm, ExceptionClass::ValueError, $missing))?;
            announce(vm, concat!("unicodedata.", $name, "()"), answer)
        })
    };
}

pub(in crate::library) static UNICODEDATA: Module = Module {
    name: "unicodedata",
    functions: &[
        property!("bidirectional", ALL, properties::bidirectional),
        property!("category", ALL, properties::category),
        property!("combining", ALL, properties::combining),
        property!("decomposition", ALL, properties::decomposition),
        property!("east_asian_width", ALL, properties::east_asian_width),
        property!("isxidcontinue", since(3, 15), classes::continues_identifier),
        property!("isxidstart", since(3, 15), is_xid_start),
        property!("mirrored", ALL, mirrored),
        property!("decimal" or "not a decimal", properties::decimal),
        property!("digit" or "not a digit", properties::digit),
        property!("name" or "no such name", names::name),
        property!("numeric" or "not a numeric character", properties::numeric),
        function("unicodedata.is_normalized", PYTHON3, is_normalized),
        function("unicodedata.lookup", ALL, lookup),
        function("unicodedata.normalize", ALL, normalize),
    ],
    attributes: &[Row::new("unidata_version", ALL, |vm| {
        Ok(Owned::existing(vm, "unicodedata", properties::unidata_version(vm.profile)))
    })],
};

/// `NAME_MAXLEN`.
const LONGEST_NAME: usize = 256;

/// What a function of one character has found, before it is an object.
enum Answer {
    Ascii(String),
    Given(Value),
}

macro_rules! answers {
    ($($type:ty => $make:expr,)*) => {$(
        impl From<$type> for Answer {
            fn from(found: $type) -> Self {
                $make(found)
            }
        }
    )*};
}

answers! {
    String => Self::Ascii,
    &str => |word: &str| Self::Ascii(word.to_owned()),
    bool => |truth| Self::Given(Value::Bool(truth)),
    u8 => |number: u8| Self::Given(Value::Int(number.into())),
    f64 => |number| Self::Given(Value::Float(number)),
}

fn announce(vm: &mut Machine, what: &'static str, answer: Answer) -> Outcome<Owned> {
    vm.untraced(what, |vm| match answer {
        Answer::Ascii(word) => from_c_string(vm, word.as_bytes()),
        Answer::Given(value) => Ok(vm.share(&value)),
    })
}

/// The release's `str`, in which a single character is its singleton. Bad UTF-8 is replaced.
fn from_c_string(vm: &mut Machine, bytes: &[u8]) -> Outcome<Owned> {
    if vm.profile.str_is_bytes {
        return Bytes::from_slice(vm, bytes).map(Owned::bytes);
    }
    let chars: Vec<u32> = String::from_utf8_lossy(bytes).chars().map(u32::from).collect();
    Str::from_chars(vm, &chars).map(Owned::str)
}

fn failure(vm: &mut Machine, class: ExceptionClass, message: &str) -> Box<Stop> {
    vm.skip_temporaries();
    error(class, message)
}

fn mirrored(profile: &Profile, ch: u32) -> Result<u8, Refusal> {
    properties::mirrored(profile, ch).map(u8::from)
}

fn is_xid_start(profile: &Profile, ch: u32) -> Result<bool, Refusal> {
    Ok(ch != u32::from(b'_') && classes::starts_identifier(profile, ch)?)
}

fn with_default<'a>(arguments: &Arguments<'a>) -> Outcome<(&'a Value, Option<&'a Value>)> {
    match arguments.unnamed()? {
        [given, default @ ..] if default.len() < 2 => Ok((given, default.first())),
        _ => Err(arguments.refused()),
    }
}

fn character(vm: &mut Machine, arguments: &Arguments, given: &Value) -> Outcome<u32> {
    let Value::Str(text) = *given else { return Err(arguments.mistyped(vm, 0, given)) };
    let (name, length) = (last_part(arguments.name), text.len(vm));
    let argument = if matches!(name, "decimal" | "digit" | "name" | "numeric") { "argument 1" } else { "argument" };
    let message = match vm.profile.character_complaint {
        _ if length == 1 => return Ok(text.char_at(vm, 0)),
        _ if let Some(whole) = crate::library::text::as_pair(vm, given) => return Ok(whole),
        CharacterComplaint::Plain => "need a single Unicode character as parameter".to_owned(),
        CharacterComplaint::Type => format!("{name}() {argument} must be a unicode character, not str"),
        CharacterComplaint::Length => {
            format!("{name}(): {argument} must be a unicode character, not a string of length {length}")
        }
    };
    Err(failure(vm, ExceptionClass::TypeError, &message))
}

/// The first argument as C receives it, which may be bytes or text. Text keeps the bytes that it is encoded to.
fn c_bytes(vm: &mut Machine, arguments: &Arguments, given: &Value) -> Outcome<Vec<u8>> {
    check_name_length(vm, given)?;
    Ok(match *given {
        Value::Bytes(bytes) => bytes.read(vm).to_vec(),
        Value::Str(text) if vm.profile.coerces_text => {
            vm.quietly(|vm| coercion::default_encoded(vm, text))?.read(vm).to_vec()
        }
        Value::Str(text) => {
            let (start, len) = vm.quietly(|vm| utf8_encode::cached(vm, text))?;
            vm.memory.read(start, len).to_vec()
        }
        _ => return Err(arguments.mistyped(vm, 0, given)),
    })
}

fn lookup(vm: &mut Machine, arguments: &Arguments) -> Outcome<Owned> {
    let [given] = arguments.unnamed()? else { return Err(arguments.refused()) };
    let name = c_bytes(vm, arguments, given)?;
    let complaint = match names::lookup(vm.profile, &name)? {
        Some(chars) => return vm.untraced("unicodedata.lookup()", |vm| Str::from_chars(vm, &chars).map(Owned::str)),
        None if name.len() > LONGEST_NAME && vm.profile.limits_character_names => b"name too long".to_vec(),
        None => {
            let until_null = name.split(|byte| *byte == 0).next().unwrap_or_default();
            [b"undefined character name '", until_null, b"'"].concat()
        }
    };
    let complaint = vm.silently(|vm| from_c_string(vm, &complaint))?;
    Err(exceptions::raise(vm, ExceptionClass::KeyError, vec![complaint]))
}

/// The form is `None` if the text is empty, since nothing then looks at its name.
fn form_and_text(vm: &mut Machine, arguments: &Arguments) -> Outcome<(Option<Form>, Str)> {
    let [name, text] = arguments.unnamed()? else { return Err(arguments.refused()) };
    let name = match *name {
        _ if vm.profile.coerces_text => {
            let bytes = c_bytes(vm, arguments, name)?;
            if bytes.contains(&0) {
                let class = vm.class_of(name);
                let message = format!("normalize() argument 1 must be string without null bytes, not {class}");
                return Err(failure(vm, ExceptionClass::TypeError, &message));
            }
            String::from_utf8(bytes).ok()
        }
        Value::Str(text) => check_name_length(vm, name).map(|()| text.text(vm))?,
        _ => return Err(arguments.mistyped(vm, 0, name)),
    };
    let Value::Str(text) = *text else { return Err(arguments.mistyped(vm, 1, text)) };
    match name.as_deref().and_then(Form::named) {
        _ if text.len(vm) == 0 => Ok((None, text)),
        None => Err(failure(vm, ExceptionClass::ValueError, "invalid normalization form")),
        form => Ok((form, text)),
    }
}

/// The text in that form, unless a quick check shows that it is so already.
fn converted(vm: &mut Machine, form: Option<Form>, text: Str) -> Outcome<Option<Vec<u32>>> {
    let Some(form) = form else { return Ok(None) };
    let chars = looked_up(vm, text)?;
    if form.passes_quick_check(vm.profile, &chars)? {
        return Ok(None);
    }
    let length = form.decomposed_length(vm.profile, &chars)?;
    vm.afford(length.saturating_mul(size_of::<u32>()))?;
    vm.spend(length.saturating_mul(LOOK_UP_COST))?;
    Ok(Some(form.convert(vm.profile, &chars)?))
}

fn normalize(vm: &mut Machine, arguments: &Arguments) -> Outcome<Owned> {
    let (form, text) = form_and_text(vm, arguments)?;
    let converted = converted(vm, form, text)?;
    if !vm.profile.splits_text {
        let Some((form, result)) = form.zip(converted) else {
            return Ok(Owned::str(Str(substring::unchanged(vm, text.0, UnchangedCause::Same))));
        };
        let chars: Vec<u32> = text.chars(vm).collect();
        return normalizing::normalize(vm, form, text, &chars, &result).map(Owned::str);
    }
    vm.untraced("unicodedata.normalize()", |vm| match converted {
        None => Ok(vm.share(&Value::Str(text))),
        // Python 2 fills a buffer and then cuts it to size, so it never comes upon a singleton.
        Some(chars) => Str::fresh(vm, &chars).map(Owned::str),
    })
}

fn is_normalized(vm: &mut Machine, arguments: &Arguments) -> Outcome<Owned> {
    let (form, text) = form_and_text(vm, arguments)?;
    let is_same = converted(vm, form, text)?.is_none_or(|chars| text.chars(vm).eq(chars));
    vm.untraced("unicodedata.is_normalized()", |_| Ok(Owned::bool(is_same)))
}
