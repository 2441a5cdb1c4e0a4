//! How values become text, and text reaches a UTF-8 standard output.
//!
//! Models `sys_displayhook`, `builtin_print` and `PyFile_WriteObject`. The text layer's buffering is left out: each
//! write is sent at once, and the line's allocation count becomes a floor.

use super::arguments::Arguments;
use super::names::Names;
use super::value::{Range, Value};
use crate::codecs::utf8_encode;
use crate::machine::{Machine, Outcome, refusal};
use crate::objects::repr::{self, Quoted};
use crate::objects::{Str, singletons};
use crate::trace::{Effect, Event, Finding, Function, Input, Rank, Reading};
use crate::{Reason, unicode};

/// The repr of a value that holds no others, or else its type in angle brackets.
pub(super) fn brief(value: &Value) -> String {
    match value {
        Value::None => "None".to_owned(),
        Value::Bool(value) => if *value { "True" } else { "False" }.to_owned(),
        Value::Int(value) => value.to_string(),
        Value::Range(Range { start, stop, step: 1 }) => format!("range({start}, {stop})"),
        Value::Range(Range { start, stop, step }) => format!("range({start}, {stop}, {step})"),
        Value::Builtin(builtin) if builtin.is_type() => format!("<class '{}'>", builtin.name()),
        _ => format!("<{}>", value.class()),
    }
}

fn append_repr(vm: &mut Machine, value: &Value, chars: &mut Vec<u32>) -> Outcome<()> {
    let append = |chars: &mut Vec<u32>, text: &str| chars.extend(text.bytes().map(u32::from));
    match value {
        Value::Str(text) => chars.extend(Quoted::of_str(vm, *text)?.chars()),
        Value::Bytes(bytes) => chars.extend(Quoted::of_bytes(vm, *bytes)?.chars()),
        Value::Sequence(sequence) => {
            append(chars, if sequence.is_list { "[" } else { "(" });
            for (index, item) in sequence.items.iter().enumerate() {
                append(chars, if index > 0 { ", " } else { "" });
                append_repr(vm, item, chars)?;
            }
            append(
                chars,
                if sequence.is_list {
                    "]"
                } else if sequence.items.len() == 1 {
                    ",)"
                } else {
                    ")"
                },
            );
        }
        Value::Unready(_) => return Err(refusal(Reason::Unready, "")),
        // These show an address or a path.
        Value::Module(_) | Value::Method(..) | Value::Builtin(_) if value.class() != "type" => {
            return Err(refusal(Reason::Uncalled, value.class()));
        }
        _ => append(chars, &brief(value)),
    }
    vm.afford(chars.len())
}

fn repr_of(vm: &mut Machine, value: &Value) -> Outcome<Str> {
    vm.call(Function::ObjectRepr, |vm| match *value {
        Value::Str(text) => repr::of_str(vm, text),
        Value::Bytes(bytes) => repr::of_bytes(vm, bytes),
        _ => {
            let mut chars = Vec::new();
            append_repr(vm, value, &mut chars)?;
            let word = ["True", "False", "None"]
                .into_iter()
                .find(|word| word.bytes().map(u32::from).eq(chars.iter().copied()));
            let text = vm.silently(|vm| match word {
                Some(word) => Ok(singletons::existing(vm, word)),
                None => Str::from_chars(vm, &chars),
            })?;
            vm.step_ranked(
                Rank::Aside,
                Event::Untraced { what: "repr()", block: vm.id(text.0), size: vm.size_of(text.0) },
            );
            Ok(text)
        }
    })
}

/// A new reference to `str(value)`.
pub(super) fn to_str(vm: &mut Machine, value: &Value) -> Outcome<Str> {
    let Value::Str(text) = *value else { return repr_of(vm, value) };
    vm.incref(text.0);
    Ok(text)
}

pub(super) fn repr(vm: &mut Machine, arguments: &Arguments) -> Outcome<Value> {
    let [value] = arguments.unnamed()? else { return Err(arguments.refused()) };
    vm.call(Function::Repr, |vm| repr_of(vm, value)).map(Value::Str)
}

pub(super) fn ascii(vm: &mut Machine, arguments: &Arguments) -> Outcome<Value> {
    let [value] = arguments.unnamed()? else { return Err(arguments.refused()) };
    let (mut chars, mut text) = (Vec::new(), String::new());
    append_repr(vm, value, &mut chars)?;
    for ch in chars {
        if ch < 0x80 {
            text.push(char::from(ch as u8))
        } else {
            text.push_str(&unicode::escape(ch))
        }
        vm.afford(text.len())?;
    }
    vm.untraced("ascii()", |vm| Str::from_text(vm, &text).map(Value::Str))
}

/// Writes a string, and drops the reference to it. `ending` is sent straight after.
fn write(vm: &mut Machine, text: Str, ending: &str) -> Outcome<()> {
    let written = vm.call(Function::TextWrite, |vm| {
        vm.skip_temporaries();
        // ASCII text is queued as it is, since its data is already valid UTF-8.
        let encoded =
            (!text.is_ascii(vm)).then(|| vm.quietly(|vm| utf8_encode::encode(vm, text, Some("strict")))).transpose()?;
        let (start, count) = encoded.map_or((text.data(vm), text.len(vm)), |bytes| (bytes.data(), bytes.len(vm)));
        vm.reading(Input::new(start, count, Reading::Utf8), |vm| {
            vm.consume(0..count, Finding::Plain);
            send(vm, [vm.memory.read(start, count), ending.as_bytes()].concat())
        })?;
        encoded.into_iter().for_each(|bytes| vm.discard(bytes.0));
        Ok(())
    });
    vm.discard(text.0);
    written
}

fn send(vm: &mut Machine, bytes: Vec<u8>) -> Outcome<()> {
    let count = bytes.len();
    vm.recorder.effect(Effect::Output { bytes });
    vm.step(Event::Output { count });
    vm.spend(count)
}

pub(super) fn echo(vm: &mut Machine, names: &mut Names, value: &Value) -> Outcome<()> {
    vm.call(Function::DisplayHook, |vm| {
        names.set_echoed(vm, Value::None);
        vm.call(Function::WriteObject, |vm| repr_of(vm, value).and_then(|text| write(vm, text, "\n")))?;
        let kept = vm.share(value);
        names.set_echoed(vm, kept);
        Ok(())
    })
}

pub(super) fn print(vm: &mut Machine, arguments: &Arguments) -> Outcome<Value> {
    let (values, mut options) = (arguments.positional(), [None; 3]);
    arguments.bind_after(values.len(), &["sep", "end", "flush"], &mut options)?;
    let option = |value: Option<&Value>, default: &str| match value {
        None | Some(Value::None) => Some(default.to_owned()),
        Some(Value::Str(text)) => text.text(vm),
        Some(_) => None,
    };
    let (separator, end) = option(options[0], " ").zip(option(options[1], "\n")).ok_or_else(|| arguments.refused())?;
    vm.spend(separator.len())?;
    vm.calls(&[Function::Print, Function::PrintImpl], |vm| {
        if values.is_empty() {
            vm.calls(&[Function::WriteObject, Function::TextWrite], |vm| send(vm, end.as_bytes().to_vec()))?;
        }
        for (index, value) in values.iter().enumerate() {
            let ending = if index + 1 < values.len() { &separator } else { &end };
            vm.call(Function::WriteObject, |vm| to_str(vm, value).and_then(|text| write(vm, text, ending)))?;
        }
        Ok(Value::None)
    })
}
