//! `sys.stdout` and `sys.stderr`, and printing to any stream but the one that start-up made.

use std::collections::BTreeSet;

use super::binary::{self, OLD_FILE, WRITER};
use super::lines::{LF, Newline};
use super::opening::Mode;
use super::store::Place;
use super::text::{self, Encoding, Text};
use crate::Reason;
use crate::heap::{Machine, Outcome, refusal};
use crate::library::modules::making;
use crate::library::{printing, protocol, python2, reprs};
use crate::trace::Effect;
use crate::value::{Owned, Value};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::library) enum Standard {
    Output,
    Errors,
}

/// The machine keeps its references to these to the end.
#[derive(Default)]
struct Streams {
    /// `sys.__stdout__` and `sys.__stderr__`, once they have been asked for.
    original: [Option<Value>; 2],
    /// What the program has put in place of the first.
    chosen: Option<Value>,
}

/// The streams, by serial number, on which Python 2's next `print` item needs a space before it.
#[derive(Default)]
struct SoftSpaces(BTreeSet<u64>);

impl Standard {
    pub fn original(self, vm: &mut Machine) -> Outcome<Owned> {
        let stream = match vm.state::<Streams>().original[self as usize] {
            Some(stream) => stream,
            None => self.make(vm)?.hand_over(),
        };
        vm.state_mut::<Streams>().original[self as usize] = Some(stream);
        Ok(vm.share(&stream))
    }

    fn make(self, vm: &mut Machine) -> Outcome<Owned> {
        let (place, terminal) = (if self == Self::Output { Place::Output } else { Place::Errors }, vm.terminal());
        if vm.profile.str_is_bytes {
            return binary::new(vm, &OLD_FILE, place, Mode::WRITING, "w".to_owned());
        }
        let bytes = binary::new(vm, &WRITER, place, Mode::WRITING, "wb".to_owned())?;
        let encoding = Encoding { spelling: terminal.name.to_owned(), name: terminal.name, codec: terminal.codec };
        let errors = Some(if self == Self::Output { terminal.errors } else { "backslashreplace" }.to_owned());
        let newline = if vm.profile.writes_crlf { Newline::Unified } else { Newline::Only(&[LF]) };
        let made = vm.using(bytes, |vm, bytes| text::wrap(vm, bytes, encoding, errors, newline))?;
        let own = made.own_mut::<Text>(vm);
        (own.mode, own.flushes_lines) = (Some("w".to_owned()), !terminal.is_pipe || self == Self::Errors);
        own.is_terminals = self == Self::Output;
        Ok(made)
    }
}

/// `sys.stdout`
pub(in crate::library) fn current(vm: &mut Machine) -> Outcome<Owned> {
    match vm.state::<Streams>().chosen {
        Some(stream) => Ok(vm.share(&stream)),
        None => Standard::Output.original(vm),
    }
}

/// `sys.stdout = stream`
pub(in crate::library) fn redirect(vm: &mut Machine, stream: &Value) {
    let stream = vm.share(stream).hand_over();
    let before = vm.state_mut::<Streams>().chosen.replace(stream);
    vm.release_all(before.map(Owned::adopt));
}

/// The stream that a `print` goes to, unless that is standard output as start-up left it.
pub(in crate::library) fn destination(vm: &mut Machine, file: Option<&Value>) -> Outcome<Option<Owned>> {
    let Streams { original: [original, _], chosen } = *vm.state();
    let is_untouched = |stream: &Value| match stream.get::<Text>(vm) {
        _ if !original.is_some_and(|original| original.is(stream)) => false,
        Some(own) => own.is_terminals && text::open_buffer(vm, stream).is_ok(),
        None => !stream.own::<binary::Binary>(vm).is_closed,
    };
    match making::given(file).copied().or(chosen).or(original).filter(|stream| !is_untouched(stream)) {
        Some(Value::None) => Err(refusal(Reason::NotModelled, "sys.stdout = None")),
        Some(stream) => Ok(Some(vm.share(&stream))),
        None => check_flushed(vm).map(|()| None),
    }
}

/// Two text streams on the terminal each have a buffer, and would not come out in order.
pub(super) fn check_flushed(vm: &mut Machine) -> Outcome<()> {
    Place::Output.contents(vm).check_flushed(None)
}

/// Sends bytes to standard output by any way but `print`'s own.
pub(super) fn output(vm: &mut Machine, bytes: &[u8]) -> Outcome<()> {
    if printing::has_unflushed(vm) {
        return Err(refusal(Reason::OpenFile, "<stdout>"));
    }
    vm.terminal().prepare_display(bytes)?;
    printing::output(vm, bytes.to_vec())
}

pub(super) fn report(vm: &mut Machine, bytes: &[u8]) -> Outcome<()> {
    let (terminal, shown) = (vm.terminal(), &bytes[..bytes.len().min(crate::limits::DISPLAYED_BYTES)]);
    terminal.prepare_display(shown)?;
    let text = terminal.display(vm.profile, shown);
    vm.recorder.effect(Effect::Report { text });
    vm.spend(bytes.len())
}

/// Sets it, and returns what it was.
pub(super) fn set_soft_space(vm: &mut Machine, stream: &Value, is_set: bool) -> bool {
    if vm.state::<Streams>().original[0].is_some_and(|original| original.is(stream)) {
        return python2::printing::set_soft_space(vm, is_set);
    }
    let Some(serial) = stream.id().map(|id| vm.serial_of(id)) else { return false };
    let SoftSpaces(streams) = vm.state_mut();
    if is_set { !streams.insert(serial) } else { streams.remove(&serial) }
}

/// `PyFile_WriteObject`, which writes text as it is and the `str` of anything else.
pub(in crate::library) fn write_object(vm: &mut Machine, stream: &Value, value: &Value) -> Outcome<()> {
    let write = crate::library::attributes::get(vm, stream, "write")?;
    vm.using(write, |vm, write| {
        let text = match value {
            Value::Str(_) => vm.share(value),
            _ => reprs::to_str(vm, value).map(|text| Owned::of(vm, text))?,
        };
        vm.using(text, |vm, text| protocol::call(vm, write, &[*text])).map(|count| vm.release(count))
    })
}

fn write_plain(vm: &mut Machine, stream: &Value, byte: u8) -> Outcome<()> {
    let text = printing::one_character(vm, byte, false);
    vm.using(text, |vm, text| write_object(vm, stream, text))
}

/// One item of Python 2's `print`.
pub(in crate::library) fn print_item(vm: &mut Machine, stream: &Value, value: &Value) -> Outcome<()> {
    if set_soft_space(vm, stream, false) {
        write_plain(vm, stream, b' ')?;
    }
    write_object(vm, stream, value)?;
    let wants_space = python2::printing::wants_space_after(vm, value);
    set_soft_space(vm, stream, wants_space);
    Ok(())
}

/// Ends the line of Python 2's `print`. If `only_open`, that is only a line that it has begun.
pub(in crate::library) fn end_line(vm: &mut Machine, stream: &Value, only_open: bool) -> Outcome<()> {
    if set_soft_space(vm, stream, false) || !only_open { write_plain(vm, stream, b'\n') } else { Ok(()) }
}

/// The same for the line that is open when a statement at the prompt, or the program, ends.
pub(crate) fn flush_line(vm: &mut Machine) -> Outcome<()> {
    let Streams { original: [original, _], chosen } = *vm.state();
    match chosen.filter(|chosen| vm.profile.has_old_grammar && !original.is_some_and(|original| original.is(chosen))) {
        Some(stream) => end_line(vm, &stream, true),
        None => python2::printing::flush_line(vm),
    }
}
