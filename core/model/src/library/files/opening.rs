//! `open`. Models `_io_open_impl`, and Python 2's `file`.

use super::binary::{self, OLD_FILE, RANDOM, READER, WRITER};
use super::folder;
use super::lines::Newline;
use super::store::Place;
use super::text::{self, Encoding, Text};
use crate::Reason;
use crate::heap::{Machine, Outcome, refusal};
use crate::library::modules::making::{self, given, type_error, value_error};
use crate::library::modules::pathlib;
use crate::objects::wide_chars;
use crate::trace::choices::FileEncoding;
use crate::trace::{Event, Function};
use crate::value::{Arguments, Owned, Type, Value};

const LONGEST_NAME: usize = 255;
/// The parameters that only `io.open` has.
const NEWER: [&str; 3] = ["encoding", "errors", "newline"];

#[derive(Clone, Copy)]
pub(super) struct Mode {
    /// Its `r`, `w`, `a` or `x`.
    pub way: u8,
    has_plus: bool,
}

impl Mode {
    pub const BOTH_WAYS: Self = Self { way: b'r', has_plus: true };
    pub const WRITING: Self = Self { way: b'w', has_plus: false };

    pub fn reads(self) -> bool {
        self.way == b'r' || self.has_plus
    }

    pub fn writes(self) -> bool {
        self.way != b'r' || self.has_plus
    }

    fn of(vm: &Machine, word: &str) -> Outcome<Self> {
        let (letters, is_old) = (word.as_bytes(), vm.profile.str_is_bytes);
        let ways: Vec<u8> = letters.iter().copied().filter(|letter| b"rwax".contains(letter)).collect();
        let is_known = |(at, letter)| b"rwaxbt+".contains(letter) && !letters[..at].contains(letter);
        let is_valid = letters.iter().enumerate().all(is_known) && !(is_old && word.contains('x'));
        Err(match ways[..] {
            [way] if is_valid && !(word.contains('b') && word.contains('t')) => {
                return Ok(Self { way, has_plus: word.contains('+') });
            }
            _ if is_old || word.contains('U') => refusal(Reason::NotModelled, &format!("open(…, '{word}')")),
            _ if !is_valid => value_error(&format!("invalid mode: '{word}'")),
            _ if word.contains('b') && word.contains('t') => value_error("can't have text and binary mode at once"),
            [] => value_error("Must have exactly one of create/read/write/append mode and at most one plus"),
            _ => value_error("must have exactly one of create/read/write/append mode"),
        })
    }

    /// As the file under the buffer spells it.
    fn raw_spelling(self, vm: &Machine) -> String {
        let is_update = self.way == b'w' && self.has_plus && !vm.profile.modules.tells_update_modes_apart;
        format!("{}b{}", if is_update { 'r' } else { self.way.into() }, if self.has_plus { "+" } else { "" })
    }
}

/// Windows takes some names for devices, drives or streams, and drops a last dot or space.
fn is_plain_on_windows(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or(name).trim_end_matches(|ch: char| ch.is_ascii_digit());
    let is_device = ["con", "prn", "aux", "nul", "com", "lpt"].iter().any(|device| stem.eq_ignore_ascii_case(device));
    // Which capitals beyond ASCII count as their small letters is up to a table on the disk.
    let is_odd = |ch: char| ch < ' ' || r#"\:*?"<>|"#.contains(ch) || (!ch.is_ascii() && ch.is_uppercase());
    !is_device && !name.ends_with(['.', ' ']) && !name.contains(is_odd)
}

/// The name of a file in the program's own folder.
pub(in crate::library) fn file_name(vm: &Machine, path: &Value) -> Outcome<String> {
    let is_string = |object: &_| vm.profile.str_is_bytes || vm.is_native(*object);
    let object = path.object().filter(|object| is_string(object) && path.len(vm) <= Some(LONGEST_NAME));
    let is_plain = |name: &String| {
        !matches!(name.as_str(), "" | "." | "..") && name.len() <= LONGEST_NAME && !name.contains(['/', '\0'])
    };
    // Python 2 would take text beyond ASCII for the bytes of its UTF-8.
    let is_certain = |name: &String| name.is_ascii() || object.is_some_and(|object| vm.is_native(object));
    let name = object.and_then(|object| vm.text_of(object));
    let name = name.filter(|name| !vm.profile.has_windows_names || is_plain_on_windows(name));
    name.filter(is_plain).filter(is_certain).ok_or_else(|| refusal(Reason::Path, ""))
}

pub(in crate::library) fn exists(vm: &mut Machine, path: &Value) -> Outcome<bool> {
    let name = file_name(vm, path)?;
    // The script is in the folder too.
    if name.ends_with(".py") { Err(refusal(Reason::Path, "")) } else { Ok(folder::position(vm, &name)?.is_some()) }
}

fn check_buffering(vm: &mut Machine, arguments: &Arguments, buffering: Option<&Value>) -> Outcome<()> {
    match buffering {
        None | Some(Value::Int(-1)) => Ok(()),
        Some(text @ (Value::Str(_) | Value::Bytes(_))) => Err(arguments.mistyped(vm, 2, text)),
        Some(_) => Err(arguments.refused()),
    }
}

/// Finds the file, says how it will be read, and gives `wrap` a stream of its bytes.
fn open_as(
    vm: &mut Machine,
    path: &Value,
    (mode, spelling): (Mode, String),
    (verdict, encoding): (FileEncoding, &str),
    class: &'static Type,
    wrap: impl FnOnce(&mut Machine, &Value) -> Outcome<Owned>,
) -> Outcome<Owned> {
    let name = file_name(vm, path)?;
    vm.call(Function::Open, |vm| {
        vm.skip_temporaries();
        if let (Value::Str(text), true) = (*path, vm.profile.has_wide_console) {
            vm.quietly(|vm| wide_chars::lend(vm, text, |_| Ok(())))?;
        }
        let index = folder::find(vm, &name, path, mode)?;
        vm.step(Event::Open { name, encoding: encoding.to_owned(), verdict });
        let bytes = binary::new(vm, class, Place::Disk(index), mode, spelling)?;
        vm.using(bytes, |vm, bytes| wrap(vm, bytes).inspect(|_| binary::set_name(vm, bytes, path)))
    })
}

/// `io.open`, which is also Python 3's `open`.
pub(in crate::library) fn open(vm: &mut Machine, arguments: &Arguments) -> Outcome<Owned> {
    let parameters = ["file", "mode", "buffering", "encoding", "errors", "newline"];
    let [Some(path), word, buffering, encoding, errors, newline] = arguments.bind(parameters)? else {
        return Err(arguments.refused());
    };
    let path = &pathlib::as_string(vm, path);
    let word = arguments.c_name(vm, word)?.unwrap_or_else(|| "r".to_owned());
    check_buffering(vm, arguments, buffering)?;
    let (encoding, errors) = (arguments.c_name(vm, given(encoding))?, arguments.c_name(vm, given(errors))?);
    file_name(vm, path)?;
    let mode = Mode::of(vm, &word)?;
    let (class, modes) = (
        if mode.has_plus {
            &RANDOM
        } else if mode.reads() {
            &READER
        } else {
            &WRITER
        },
        (mode, mode.raw_spelling(vm)),
    );
    if word.contains('b') {
        let options = [
            (encoding.is_some(), "an encoding"),
            (errors.is_some(), "an errors"),
            (given(newline).is_some(), "a newline"),
        ];
        return match options.into_iter().find(|(is_given, _)| *is_given) {
            Some((_, option)) => Err(value_error(&format!("binary mode doesn't take {option} argument"))),
            None => open_as(vm, path, modes, (FileEncoding::Binary, ""), class, |vm, bytes| Ok(vm.share(bytes))),
        };
    }
    let (verdict, encoding) = Encoding::choose(vm, encoding)?;
    open_as(vm, path, modes, (verdict, &encoding), class, |vm, bytes| {
        let (newline, encoding) = (Newline::of(vm, arguments, newline)?, Encoding::look_up(vm, &encoding)?);
        text::wrap(vm, bytes, encoding, errors, newline).inspect(|made| made.own_mut::<Text>(vm).mode = Some(word))
    })
}

/// Python 2's `open`, whose files hold bytes whatever their mode.
pub(in crate::library) fn open_old(vm: &mut Machine, arguments: &Arguments) -> Outcome<Owned> {
    let newer = arguments.keywords.iter().find(|keyword| NEWER.contains(&&***keyword));
    if let (Some(keyword), 1, 2..=3) = (newer, arguments.keywords.len(), arguments.values.len()) {
        return Err(type_error(&format!("'{keyword}' is an invalid keyword argument for this function")));
    }
    let [Some(path), word, buffering] = arguments.bind(["name", "mode", "buffering"])? else {
        return Err(arguments.refused());
    };
    let word = arguments.c_name(vm, word)?.unwrap_or_else(|| "r".to_owned());
    check_buffering(vm, arguments, buffering)?;
    file_name(vm, path)?;
    let mode = match word.as_bytes() {
        [] => return Err(value_error("empty mode string")),
        [b'r' | b'w' | b'a', ..] => Mode::of(vm, &word)?,
        _ if word.contains('U') || word.len() > LONGEST_NAME / 2 => return Err(arguments.refused()),
        _ => {
            return Err(value_error(&format!("mode string must begin with one of 'r', 'w', 'a' or 'U', not '{word}'")));
        }
    };
    // Where the C library starts to read such a file is its own affair.
    if mode.way == b'a' && mode.has_plus {
        return Err(refusal(Reason::NotModelled, &format!("open(…, '{word}')")));
    }
    open_as(vm, path, (mode, word), (FileEncoding::Python2, ""), &OLD_FILE, |vm, bytes| Ok(vm.share(bytes)))
}

/// The release's own `open`, for the modules that call it.
pub(in crate::library) fn open_builtin(
    vm: &mut Machine,
    path: &Value,
    mode: &str,
    options: &[Value],
) -> Outcome<Owned> {
    let mode = making::native(vm, mode.as_bytes())?;
    vm.using(mode, |vm, mode| {
        let values = [&[*path, *mode], options].concat();
        let arguments = Arguments { name: "open", ..Arguments::of(&values) };
        if vm.profile.str_is_bytes { open_old(vm, &arguments) } else { open(vm, &arguments) }
    })
}
