//! Echo and `print` in Python 2, which share their way to the C library and differ in one flag.
//!
//! Models `PRINT_EXPR`, `PRINT_ITEM` and `PRINT_NEWLINE` in `Python/ceval.c`, `sys_displayhook`, `PyFile_WriteObject`,
//! `internal_print` and `string_print`. Anything but a string is printed in one step, and buffering is left out.

use std::rc::Rc;

use crate::Reason;
use crate::codecs;
use crate::codecs::python2::coercion;
use crate::heap::{Machine, Outcome, Stop, refusal};
use crate::library::files::standard;
use crate::library::modules::making::{given, type_error};
use crate::library::{printing, reprs};
use crate::objects::Bytes;
use crate::objects::python2::repr;
use crate::target::unicode;
use crate::trace::choices::{ImplicitCause, Printer, Purpose, Spacing, Title, Topic};
use crate::trace::{Effect, Event, Exhibit, Finding, Function::*, Item, Rank, Row, State, Tone};
use crate::value::{Arguments, Owned, Value};
use crate::vm::Globals;

/// Whether the next `print` item needs a space before it.
#[derive(Default)]
struct Softspace(bool);

/// The three questions that settle what is written.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd)]
enum Fork {
    Flags,
    Encode,
    Printer,
}

struct Route {
    is_raw: bool,
    /// The terminal's encoding, if the value is encoded to it.
    encoding: Option<String>,
    is_unicode: bool,
}

impl Route {
    /// `has_printer` is about the object in hand.
    fn step(&self, vm: &mut Machine, fork: Fork, has_printer: bool, event: Event) {
        let choice = |is_first: bool, [first, second]: [[&str; 2]; 2]| {
            [(first, is_first), (second, !is_first)]
                .map(|([note, text], is)| Item::noted(Tone::chosen_if(is), note, text))
                .to_vec()
        };
        let (state, encoding) = match &self.encoding {
            Some(name) => (State::Found, vec![Item::new(Tone::Chosen, name)]),
            None if self.is_raw && self.is_unicode => (State::Missed, vec![Item::new(Tone::Missing, "None")]),
            None => (State::Skipped, Vec::new()),
        };
        let mut rows = vec![
            Row::new(
                Topic::Flags,
                "flags",
                State::Done,
                choice(self.is_raw, [["print x", "Py_PRINT_RAW"], [">>> x", "0"]]),
            ),
            Row::new(Topic::EncodeFirst, "stdout.encoding", state, encoding),
            Row::new(
                Topic::Printer,
                "tp_print",
                State::Done,
                choice(has_printer, [["str", "string_print"], ["unicode", "NULL"]]),
            ),
        ];
        rows[fork as usize + 1..].iter_mut().for_each(|row| (row.state, row.items) = (State::Waiting, Vec::new()));
        vm.recorder.exhibit = Some(Rc::new(Exhibit { title: Title::Route, rows, current: Some(fork as usize) }));
        vm.step(event);
        vm.recorder.exhibit = None;
    }
}

fn send(vm: &mut Machine, bytes: &[u8]) -> Outcome<()> {
    vm.terminal().prepare_display(bytes)?;
    let sent = codecs::windows::with_line_ends(vm, bytes);
    vm.recorder.effect(Effect::Output { bytes: sent, recoded: None });
    vm.spend(bytes.len())
}

fn end_line(vm: &mut Machine, rank: Rank, verdict: Spacing) -> Outcome<()> {
    vm.state_mut::<Softspace>().0 = false;
    send(vm, b"\n").map(|()| vm.step_ranked(rank, Event::Softspace { verdict }))
}

/// Ends a line that `print` has left open.
pub fn flush_line(vm: &mut Machine) -> Outcome<()> {
    if vm.state::<Softspace>().0 { vm.call(FlushLine, |vm| end_line(vm, Rank::Main, Spacing::Flush)) } else { Ok(()) }
}

pub fn echo(vm: &mut Machine, value: &Value) -> Outcome<()> {
    vm.calls(&[PrintExpr, OldDisplayHook], |vm| {
        Globals::set_echoed(vm, Owned::NONE);
        flush_line(vm)?;
        write_object(vm, value, false)?;
        vm.call(FlushLine, |vm| end_line(vm, Rank::Detail, Spacing::Flush))?;
        let kept = vm.share(value);
        Globals::set_echoed(vm, kept);
        Ok(())
    })
}

/// Sets it, and returns what it was.
pub fn set_soft_space(vm: &mut Machine, is_set: bool) -> bool {
    std::mem::replace(&mut vm.state_mut::<Softspace>().0, is_set)
}

pub fn wants_space_after(vm: &Machine, value: &Value) -> bool {
    let is_space = if let Value::Str(_) = value { unicode::space_test(vm.profile) } else { unicode::is_ascii_space };
    let input = value.object().map(|object| vm.as_input(object));
    let last = input.and_then(|input| Some(vm.unit_at(&input, input.len.checked_sub(1)?)));
    !last.is_some_and(|last| is_space(last) && last != ' '.into())
}

/// The function that `from __future__ import print_function` uncovers. It knows nothing of soft spaces.
pub(in crate::library) fn print(vm: &mut Machine, arguments: &Arguments) -> Outcome<Owned> {
    let (values, mut options) = (arguments.positional(), [None; 3]);
    arguments.bind_after(values.len(), &["sep", "end", "file"], &mut options)?;
    let [separator, end, file] = options.map(given);
    let is_wrong = |(_, value): &(&str, Option<&Value>)| value.is_some_and(|value| value.object().is_none());
    if let Some((name, _)) = [("sep", separator), ("end", end)].into_iter().find(is_wrong) {
        let class = vm.class_of(if name == "sep" { separator } else { end }.unwrap_or(&Value::None));
        return Err(type_error(&format!("{name} must be None, str or unicode, not {class}")));
    }
    let is_text = values.iter().chain(separator).chain(end).any(|value| matches!(value, Value::Str(_)));
    let stream = standard::destination(vm, file)?;
    let printed = printing::each_piece(vm, values, [separator, end], is_text, &mut |vm, piece| match &stream {
        Some(stream) => standard::write_object(vm, stream, piece),
        None => write_object(vm, piece, true),
    });
    vm.release_all(stream);
    printed.map(|()| Owned::NONE)
}

pub fn print_item(vm: &mut Machine, value: &Value) -> Outcome<()> {
    vm.call(PrintItem, |vm| {
        if std::mem::take(&mut vm.state_mut::<Softspace>().0) {
            send(vm, b" ")?;
            vm.step(Event::Softspace { verdict: Spacing::Space });
        }
        write_object(vm, value, true)?;
        vm.state_mut::<Softspace>().0 = wants_space_after(vm, value);
        let (rank, verdict) =
            if vm.state::<Softspace>().0 { (Rank::Aside, Spacing::Set) } else { (Rank::Main, Spacing::Clear) };
        vm.step_ranked(rank, Event::Softspace { verdict });
        Ok(())
    })
}

pub fn print_newline(vm: &mut Machine) -> Outcome<()> {
    vm.call(PrintNewline, |vm| end_line(vm, Rank::Main, Spacing::Newline))
}

fn write_object(vm: &mut Machine, value: &Value, is_raw: bool) -> Outcome<()> {
    let is_unicode = matches!(value, Value::Str(_));
    let route = Route { is_raw, is_unicode, encoding: vm.terminal_spelling().filter(|_| is_raw && is_unicode) };
    vm.call(OldWriteObject, |vm| {
        if value.object().is_some() {
            let event = Event::Route {
                verdict: if is_raw { Purpose::Print } else { Purpose::Echo },
                class: vm.class_of(value),
            };
            route.step(vm, Fork::Flags, false, event);
        }
        let printed = match (value, &route.encoding) {
            (Value::Str(text), Some(encoding)) => {
                route.step(vm, Fork::Encode, false, Event::PrintEncode { encoding: encoding.clone() });
                let is_ascii = text.chars(vm).all(|ch| ch < 0x80);
                Owned::bytes(vm.quietly_if(is_ascii, |vm| codecs::encode(vm, *text, Some(encoding), Some("strict")))?)
            }
            _ => vm.share(value),
        };
        let written = vm.calls(&[FilePrint, ObjectPrint], |vm| internal_print(vm, &route, &printed));
        vm.quietly(|vm| vm.release(printed));
        written
    })
}

fn internal_print(vm: &mut Machine, route: &Route, value: &Value) -> Outcome<()> {
    vm.call(InternalPrint, |vm| match *value {
        Value::Bytes(bytes) => {
            route.step(vm, Fork::Printer, true, Event::Printer { verdict: Printer::Own });
            string_print(vm, bytes, route.is_raw)
        }
        Value::Str(text) => {
            route.step(
                vm,
                Fork::Printer,
                false,
                Event::Printer { verdict: if route.is_raw { Printer::Str } else { Printer::Repr } },
            );
            let bytes = if route.is_raw {
                coercion::to_str(vm, text, ImplicitCause::Pipe)?
            } else {
                Bytes(reprs::repr_of(vm, value)?)
            };
            vm.call(InternalPrint, |vm| string_print(vm, bytes, true))?;
            vm.discard(bytes.0);
            Ok(())
        }
        _ => {
            let chars = reprs::converted(vm, value, if route.is_raw { 's' } else { 'r' });
            // A container prints its items one by one, so those before the one that fails are already out.
            let chars = chars.map_err(|stop| match *stop {
                Stop::Raised(_) if matches!(value.class(), "list" | "tuple" | "dict" | "set" | "frozenset") => {
                    refusal(Reason::Arguments, "print")
                }
                _ => stop,
            })?;
            let bytes = vm.memory.pack(&chars, 1);
            vm.skip_temporaries();
            send(vm, &bytes)?;
            let verdict = if value.sequence().is_some() { Printer::Items } else { Printer::Other };
            vm.step_ranked(Rank::Key, Event::Printer { verdict });
            Ok(())
        }
    })
}

fn string_print(vm: &mut Machine, bytes: Bytes, is_raw: bool) -> Outcome<()> {
    vm.reading(bytes.as_input(vm), |vm| {
        vm.call(StringPrint, |vm| {
            if !is_raw {
                return repr::spell_out(vm, bytes.0, &mut |vm, spelled, _, _| send(vm, spelled));
            }
            vm.call(Fwrite, |vm| {
                let content = bytes.read(vm).to_vec();
                send(vm, &content)?;
                vm.consume(0..content.len(), Finding::Plain);
                vm.step(Event::RawWrite { count: content.len() });
                Ok(())
            })
        })
    })
}
