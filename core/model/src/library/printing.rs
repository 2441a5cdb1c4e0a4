//! How text reaches standard output, through the terminal's codec.
//!
//! Models `sys_displayhook`, `builtin_print` and `PyFile_WriteObject`. Each write is shown as sent at once, with its
//! line end or separator, and the line's allocation count becomes a floor. Of the text layer's buffering, only the
//! references that it holds are modelled.

use std::ops::Range;

use super::files::standard;
use super::modules::making::{given, type_error};
use super::protocol;
use super::reprs::{repr_of, to_str};
use crate::codecs::{self, Codec, windows};
use crate::heap::layout::object;
use crate::heap::{Addr, Machine, Outcome, Stop};
use crate::objects::holdings::Buffer;
use crate::objects::{Bytes, Str, singletons};
use crate::trace::choices::TerminalCause;
use crate::trace::{Effect, Event, Finding, Function, Input, Phase, Reading};
use crate::value::{Arguments, Owned, Value};
use crate::vm::Globals;

/// What `surrogateescape` makes of bytes.
const SMUGGLED: Range<u32> = 0xDC80..0xDD00;

/// What standard output has not yet flushed.
#[derive(Default)]
struct Unflushed(Buffer);

/// Text after a value that is the same bytes on every terminal, and its string if the program gave one.
#[derive(Clone, Copy, Default)]
struct Plain<'a> {
    bytes: &'a [u8],
    object: Option<Addr>,
}

const LINE_END: Plain = Plain { bytes: b"\n", object: None };

/// Writes a string, and drops the reference to it. The `ending` is sent straight after.
fn write(vm: &mut Machine, text: Addr, ending: Plain) -> Outcome<()> {
    vm.call(Function::TextWrite, |vm| {
        vm.skip_temporaries();
        let translated = windows::text_with_line_ends(vm, Str(text));
        vm.discard(text);
        let text = translated?;
        Ok((text, encode_and_send(vm, text, ending)))
    })
    .and_then(|(text, written)| {
        vm.discard(text.0);
        written
    })
}

fn encode_and_send(vm: &mut Machine, text: Str, ending: Plain) -> Outcome<()> {
    let terminal = vm.terminal();
    if text.is_ascii(vm) && terminal.codec.passes_ascii() {
        return send(vm, Input::new(text.data(vm), text.len(vm), Reading::Utf8), Some(text.0), ending);
    }
    // Story follows the encoder only where it can surprise: in what `print` sends to a terminal that is not UTF-8,
    // or where UTF-8 mode would have let it through.
    let is_overruled = vm.locale().is_utf8_mode && !terminal.is_pipe && !terminal.is_wide;
    let may_surprise =
        terminal.codec != Codec::Utf8 || (is_overruled && text.chars(vm).any(|ch| SMUGGLED.contains(&ch)));
    let is_told = may_surprise && vm.recorder.phase == Phase::Run && !text.is_ascii(vm);
    let encode = |vm: &mut Machine| terminal.codec.encode_in_module(vm, text, Some(terminal.errors));
    let encoded = if is_told {
        let cause = match (is_overruled, terminal.is_pipe) {
            (true, _) => TerminalCause::Told,
            (_, true) => TerminalCause::Redirected,
            _ => TerminalCause::Locale,
        };
        vm.reading(text.as_input(vm), |vm| vm.step(Event::ToTerminal { encoding: terminal.name, cause }));
        encode(vm)
    } else {
        vm.quietly(encode)
    }?;
    send_encoded(vm, encoded, ending)
}

fn send_encoded(vm: &mut Machine, encoded: Bytes, ending: Plain) -> Outcome<()> {
    let reading = if vm.terminal().codec == Codec::Utf8 { Reading::Utf8 } else { Reading::Bytes };
    send(vm, Input::new(encoded.data(vm), encoded.len(vm), reading), None, ending)?;
    vm.discard(encoded.0);
    Ok(())
}

/// `text` is the string whose own bytes the input is, if there is one.
fn send(vm: &mut Machine, input: Input, text: Option<Addr>, ending: Plain) -> Outcome<()> {
    let sent_ending = windows::with_line_ends(vm, ending.bytes);
    let bytes = [vm.memory.read(input.start, input.len), &sent_ending].concat();
    // Nobody could see a reference to a string that was made only to be written.
    buffer(vm, Plain { bytes: &bytes[..input.len], object: text.filter(|text| vm.get(*text, &object::REFCNT) > 1) });
    buffer(vm, ending);
    vm.terminal().prepare_display(&bytes)?;
    vm.reading(input.clone(), |vm| {
        vm.consume(0..input.len, Finding::Plain);
        output(vm, bytes)
    })
}

/// A terminal's buffer is flushed at each line end, and a pipe's only when it is full.
fn buffer(vm: &mut Machine, Plain { bytes, object }: Plain) {
    if !vm.terminal().is_pipe && (bytes.contains(&b'\n') || bytes.contains(&b'\r')) {
        return flush(vm);
    }
    let object = object.filter(|_| !(vm.profile.writes_crlf && bytes.contains(&b'\n')));
    let mut unflushed = std::mem::take(&mut vm.state_mut::<Unflushed>().0);
    unflushed.write(vm, object, bytes.len());
    vm.state_mut::<Unflushed>().0 = unflushed;
}

pub(crate) fn flush(vm: &mut Machine) {
    std::mem::take(&mut vm.state_mut::<Unflushed>().0).flush(vm);
}

pub(super) fn has_unflushed(vm: &Machine) -> bool {
    !vm.state::<Unflushed>().0.is_empty()
}

/// `sys.stdout.write`
pub(super) fn write_text(vm: &mut Machine, text: Str) -> Outcome<()> {
    vm.incref(text.0);
    write(vm, text.0, Plain::default())
}

pub(super) fn output(vm: &mut Machine, bytes: Vec<u8>) -> Outcome<()> {
    let count = bytes.len();
    if vm.terminal().is_wide && count > 0 {
        return windows::write_console(vm, &bytes).and_then(|()| vm.spend(count));
    }
    vm.recorder.effect(Effect::Output { bytes, recoded: None });
    vm.step(Event::Output { count, encoding: vm.terminal().name });
    vm.spend(count)
}

pub(super) fn echo(vm: &mut Machine, value: &Value) -> Outcome<()> {
    vm.call(Function::DisplayHook, |vm| {
        Globals::set_echoed(vm, Owned::NONE);
        let written =
            vm.call(Function::WriteObject, |vm| repr_of(vm, value).and_then(|text| write(vm, text, LINE_END)));
        if let Err(Stop::Raised(failure)) = written.as_ref().map_err(|stop| &**stop) {
            failure.holds.iter().for_each(|object| vm.discard(*object));
            vm.call(Function::DisplayUnencodable, |vm| echo_escaped(vm, value))?;
        } else {
            written?;
        }
        let kept = vm.share(value);
        Globals::set_echoed(vm, kept);
        Ok(())
    })
}

/// The prompt never fails for want of a character: it starts again, with escapes.
fn echo_escaped(vm: &mut Machine, value: &Value) -> Outcome<()> {
    let encoding = vm.terminal().name;
    vm.step(Event::RetryEcho { encoding });
    let encoded = vm.quietly(|vm| {
        let text = Str(repr_of(vm, value)?);
        let encoded = codecs::encode(vm, text, Some(encoding), Some("backslashreplace"));
        vm.discard(text.0);
        encoded
    })?;
    send_encoded(vm, encoded, LINE_END)
}

/// What `print` puts after a value.
enum Ending {
    Plain(String, Option<Addr>),
    Text(Str),
}

impl Ending {
    fn plain(&self) -> Plain<'_> {
        match *self {
            Self::Plain(ref text, object) => Plain { bytes: text.as_bytes(), object },
            Self::Text(_) => Plain::default(),
        }
    }
}

fn write_ending(vm: &mut Machine, ending: &Ending) -> Outcome<()> {
    vm.call(Function::WriteObject, |vm| match *ending {
        Ending::Plain(..) => vm.call(Function::TextWrite, |vm| {
            buffer(vm, ending.plain());
            let bytes = windows::with_line_ends(vm, ending.plain().bytes);
            output(vm, bytes)
        }),
        Ending::Text(text) => to_str(vm, &Value::Str(text)).and_then(|text| write(vm, text, Plain::default())),
    })
}

/// `print` to any other stream, which is given each piece in turn.
fn print_to(vm: &mut Machine, stream: &Value, values: &[Value], options: [Option<&Value>; 4]) -> Outcome<Owned> {
    let [separator, end, flush, _] = options;
    vm.calls(&[Function::Print, Function::PrintImpl], |vm| {
        each_piece(vm, values, [separator, end], true, &mut |vm, piece| standard::write_object(vm, stream, piece))?;
        if flush.map_or(Ok(false), |wanted| protocol::truth(vm, wanted))? {
            protocol::call_method(vm, stream, "flush", &[]).map(|answer| vm.release(answer))?;
        }
        Ok(Owned::NONE)
    })
}

/// Gives `write` the values, with the separator between them and then the end. The usual ones are text if `is_text`.
pub(super) fn each_piece(
    vm: &mut Machine,
    values: &[Value],
    endings: [Option<&Value>; 2],
    is_text: bool,
    write: &mut dyn FnMut(&mut Machine, &Value) -> Outcome<()>,
) -> Outcome<()> {
    for index in 0..values.len().max(1) {
        values.get(index).map_or(Ok(()), |value| write(vm, value))?;
        let is_last = index + 1 >= values.len();
        let ending = match given(endings[usize::from(is_last)]) {
            Some(ending) => vm.share(ending),
            None => one_character(vm, if is_last { b'\n' } else { b' ' }, is_text),
        };
        vm.using(ending, &mut *write)?;
    }
    Ok(())
}

pub(super) fn one_character(vm: &mut Machine, byte: u8, is_text: bool) -> Owned {
    vm.unseen(|vm| {
        if is_text { Owned::str(singletons::one_char(vm, byte)) } else { Owned::bytes(singletons::one_byte(vm, byte)) }
    })
}

pub(super) fn print(vm: &mut Machine, arguments: &Arguments) -> Outcome<Owned> {
    let (values, mut options) = (arguments.positional(), [None; 4]);
    arguments.bind_after(values.len(), &["sep", "end", "flush", "file"], &mut options)?;
    let stream = standard::destination(vm, options[3])?;
    let wrong = ["sep", "end"].into_iter().zip(options).find_map(|(name, value)| {
        Some((name, value.filter(|value| !matches!(value, Value::None | Value::Str(_) | Value::Unready(_)))?))
    });
    if let Some((name, value)) = wrong {
        vm.release_all(stream);
        return Err(type_error(&format!("{name} must be None or a string, not {}", vm.class_of(value))));
    } else if let Some(stream) = stream {
        return vm.using(stream, |vm, stream| print_to(vm, stream, values, options));
    }
    let option = |value: Option<&Value>, default: &str| match value {
        None | Some(Value::None) => Some(Ending::Plain(default.to_owned(), None)),
        Some(Value::Str(text)) if text.is_ascii(vm) && vm.terminal().codec.passes_ascii() => {
            text.text(vm).map(|plain| Ending::Plain(plain, Some(text.0)))
        }
        Some(Value::Str(text)) => Some(Ending::Text(*text)),
        Some(_) => None,
    };
    let (separator, end) = option(options[0], " ").zip(option(options[1], "\n")).ok_or_else(|| arguments.refused())?;
    vm.spend(options[0].and_then(|separator| separator.len(vm)).unwrap_or(0))?;
    vm.calls(&[Function::Print, Function::PrintImpl], |vm| {
        if values.is_empty() {
            write_ending(vm, &end)?;
        }
        for (index, value) in values.iter().enumerate() {
            let ending = if index + 1 < values.len() { &separator } else { &end };
            vm.call(Function::WriteObject, |vm| to_str(vm, value).and_then(|text| write(vm, text, ending.plain())))?;
            if let Ending::Text(_) = ending {
                write_ending(vm, ending)?;
            }
        }
        if let Some(wanted) = options[2]
            && protocol::truth(vm, wanted)?
        {
            flush(vm);
        }
        Ok(Owned::NONE)
    })
}
