//! An exception's `str` and `repr`, and what is printed of one that nothing catches.

use super::fields::{OF_CODECS, OF_FILES, arguments, is_of_codec, is_of_files};
use super::{class_of, object_of, raised};
use crate::Reason;
use crate::codecs::exception::describe;
use crate::heap::ExceptionClass::{self, KeyError, SystemExit, UnicodeDecodeError, UnicodeEncodeError};
use crate::heap::{Exception, Machine, Outcome, Stop, refusal};
use crate::library::classes::{self, Class, Instance};
use crate::library::reprs;
use crate::objects::native;
use crate::target::{PYTHON2, unicode};
use crate::trace::Effect;
use crate::value::{Arguments, Owned, Value};

/// The last lines of one traceback.
pub(crate) struct Printed {
    pub class: String,
    pub message: String,
    pub note: Option<String>,
}

pub(crate) struct Report {
    /// The exceptions that led to it, and then itself. There are none if it only ends the program.
    pub printed: Vec<Printed>,
    pub exception: Owned,
}

/// Its one argument, if that is a string of the type that is wanted, and so is its text too.
pub(in crate::library) fn only_text(vm: &mut Machine, exception: &Value, is_bytes: bool) -> Option<Owned> {
    let own = raised(vm, exception);
    let &[text] = own.fields.get("args")?.sequence()?.items(vm) else { return None };
    (own.kind != KeyError && !is_of_codec(own.kind) && vm.is_bytes(text.object()?) == is_bytes).then(|| vm.share(&text))
}

pub(in crate::library) fn spell(
    vm: &mut Machine,
    exception: &Value,
    conversion: char,
    out: &mut Vec<u32>,
) -> Outcome<()> {
    let own = raised(vm, exception);
    match &own.origin {
        Some(origin) if own.fields.get("args").is_none() && conversion == 's' => {
            return reprs::append(out, &origin.message);
        }
        // From 3.15 its `repr` has the module's name, which the model has not kept.
        Some(_) if conversion == 'r' && own.kind == ExceptionClass::ModuleNotFoundError => {
            return Err(refusal(Reason::Wording, exception.class()));
        }
        _ if own.fields.get("args").is_none() && reprs::is_for_caption(vm) => {
            return Err(reprs::unspellable(exception));
        }
        _ => {}
    }
    let values = arguments(vm, exception)?;
    let own = raised(vm, exception);
    let (kind, tuple) = (own.kind, own.fields.get("args").unwrap_or(Value::None));
    let named =
        |names: &[&str]| names.iter().map(|name| own.fields.get(name).unwrap_or(Value::None)).collect::<Vec<_>>();
    match values[..] {
        [only] if conversion == 'r' && !PYTHON2.contains(vm.profile) => {
            reprs::append(out, &format!("{}(", exception.class()))?;
            reprs::append_repr(vm, &only, out).and_then(|()| reprs::append(out, ")"))
        }
        _ if conversion == 'r' => {
            reprs::append(out, exception.class()).and_then(|()| reprs::append_repr(vm, &tuple, out))
        }
        _ if is_of_codec(kind) => {
            let parts = named(&OF_CODECS);
            let message = of_codec(vm, kind, &parts).ok_or_else(|| refusal(Reason::Arguments, kind.name()))?;
            reprs::append(out, &message)
        }
        _ if is_of_files(kind) && own.fields.get("strerror").is_some() => {
            let parts = named(&OF_FILES);
            of_files(vm, &parts, out)
        }
        [] => Ok(()),
        [key] if kind == KeyError => reprs::append_repr(vm, &key, out),
        [only] => append_str(vm, &only, out),
        _ => reprs::append_repr(vm, &tuple, out),
    }
}

fn append_str(vm: &mut Machine, value: &Value, out: &mut Vec<u32>) -> Outcome<()> {
    match value {
        // Python 2 encodes it, which may fail.
        Value::Str(_) if vm.profile.str_is_bytes && !reprs::is_for_caption(vm) => {
            let encoded = reprs::to_str(vm, value)?;
            out.extend(vm.units(encoded));
            vm.discard(encoded);
        }
        _ => out.extend(reprs::converted(vm, value, 's')?),
    }
    Ok(())
}

fn of_files(vm: &mut Machine, parts: &[Value], out: &mut Vec<u32>) -> Outcome<()> {
    reprs::append(out, "[Errno ").and_then(|()| append_str(vm, &parts[0], out))?;
    reprs::append(out, "] ").and_then(|()| append_str(vm, &parts[1], out))?;
    match parts[2] {
        Value::None => Ok(()),
        name => reprs::append(out, ": ").and_then(|()| reprs::append_repr(vm, &name, out)),
    }
}

/// `None` unless the fields make sense.
fn of_codec(vm: &Machine, kind: ExceptionClass, parts: &[Value]) -> Option<String> {
    let &[encoding, object, Value::Int(start @ 0..), Value::Int(end @ 0..), reason] = parts else { return None };
    let text = |part: Value| vm.text_of(part.object()?);
    let at = usize::try_from(start).ok()?..usize::try_from(end).ok()?;
    let first = vm.units(object.object()?).nth(at.start);
    let character = first.map(|first| format!("character {}'{}'", vm.profile.text_prefix(), unicode::escape(first)));
    let byte = first.map(|first| format!("byte 0x{first:02x}"));
    let subject = || text(encoding).map(|encoding| format!("'{encoding}' codec "));
    let (subject, verb, one, many) = match (kind, object) {
        (UnicodeDecodeError, Value::Bytes(_)) => (subject()?, "decode", byte, "bytes"),
        (UnicodeEncodeError, Value::Str(_)) => (subject()?, "encode", character, "characters"),
        (_, Value::Str(_)) => (String::new(), "translate", character, "characters"),
        _ => return None,
    };
    Some(subject + &describe(verb, (one.as_deref(), many), &at, &text(reason)?))
}

/// `BaseException.__str__` and `__repr__`, for a subclass that calls them.
pub(super) fn inherited(vm: &mut Machine, exception: &Value, given: &Arguments, conversion: char) -> Outcome<Owned> {
    let ([], mut chars) = (given.unnamed()?, Vec::new()) else { return Err(given.refused()) };
    spell(vm, exception, conversion, &mut chars)?;
    vm.untraced("str()", |vm| native::fresh(vm, &chars).map(|text| Owned::of(vm, text)))
}

/// Its message, as far as that takes none of the program's code.
pub(in crate::library) fn caption(vm: &mut Machine, exception: &Value) -> String {
    reprs::glance_at(vm, exception, 's').unwrap_or_default()
}

pub(crate) fn report(vm: &mut Machine, exception: Exception) -> Outcome<Report> {
    let exception = object_of(vm, exception)?;
    if raised(vm, &exception).kind == SystemExit {
        return match arguments(vm, &exception)?[..] {
            [] | [Value::None | Value::Int(_) | Value::Bool(_)] => Ok(Report { printed: Vec::new(), exception }),
            // Its message is printed alone.
            [Value::Str(_) | Value::Bytes(_)] => {
                let mut printed = Vec::new();
                print(vm, &exception, &mut printed)?;
                let text = vm.terminal().escaped(vm.profile, format!("{}\n", printed[0].message))?;
                vm.recorder.effect(Effect::Report { text });
                Ok(Report { printed: Vec::new(), exception })
            }
            _ => Err(refusal(Reason::Arguments, "SystemExit")),
        };
    }
    let (mut chain, mut printed) = (vec![vm.share(&exception)], Vec::new());
    while let Some(earlier) = chain.last().and_then(|last| predecessor(vm, last))
        && !chain.iter().any(|seen| seen.is(&earlier))
    {
        vm.spend(chain.len())?;
        chain.push(vm.share(&earlier));
    }
    vm.using_all(chain, |vm, chain| chain.iter().rev().try_for_each(|link| print(vm, link, &mut printed)))?;
    Ok(Report { printed, exception })
}

fn predecessor(vm: &Machine, exception: &Value) -> Option<Value> {
    let fields = &raised(vm, exception).fields;
    let named = |name| fields.get(name).filter(|earlier| class_of(vm, earlier).is_some());
    let is_suppressed = matches!(fields.get("__suppress_context__"), Some(Value::Bool(true)));
    named("__cause__").or(named("__context__").filter(|_| !is_suppressed))
}

fn print(vm: &mut Machine, exception: &Value, printed: &mut Vec<Printed>) -> Outcome<()> {
    let chars = reprs::converted(vm, exception, 's').map_err(|stop| match *stop {
        Stop::Raised(_) => refusal(Reason::Wording, exception.class()),
        Stop::Refused(_) => stop,
    })?;
    let (own, terminal) = (raised(vm, exception), vm.terminal());
    let message = if vm.profile.str_is_bytes && own.origin.is_none() {
        let bytes = vm.memory.pack(&chars, 1);
        terminal.prepare_display(&bytes).map(|()| terminal.display(vm.profile, &bytes))?
    } else {
        chars.into_iter().map(|ch| char::from_u32(ch).map_or_else(|| unicode::escape(ch), String::from)).collect()
    };
    let name_of = |kind: ExceptionClass| {
        kind.module().map_or(kind.name().to_owned(), |module| format!("{module}.{}", kind.name()))
    };
    let class = match *exception.own::<Instance>(vm).class {
        Value::ExceptionClass(kind) => name_of(kind),
        class if vm.profile.prints_main_module => classes::full_name(vm, class.own(vm)),
        class => class.own::<Class>(vm).path.to_string(),
    };
    let earlier = own.origin.iter().flat_map(|origin| origin.earlier.clone());
    printed.extend(earlier.map(|(kind, message)| Printed { class: name_of(kind), message, note: None }));
    printed.push(Printed { class, message, note: (!own.notes.is_empty()).then(|| own.notes.join("\n")) });
    Ok(())
}
