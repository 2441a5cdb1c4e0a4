//! `args`, and the other attributes that each built-in exception class gives its objects.

use super::{raised, raised_mut, traceback};
use crate::Reason;
use crate::heap::ExceptionClass::{self, *};
use crate::heap::{Machine, Outcome, error, refusal};
use crate::target::{PYTHON2, PYTHON3};
use crate::value::{Arguments, Owned, Value};

pub(super) const OF_CODECS: [&str; 5] = ["encoding", "object", "start", "end", "reason"];
pub(super) const OF_FILES: [&str; 3] = ["errno", "strerror", "filename"];
/// What some class has, and the model does not keep.
const UNMODELLED: [(ExceptionClass, &str); 6] = [
    (BaseException, "with_traceback add_note"),
    (OSError, "filename2 characters_written"),
    (ImportError, "msg name path name_from"),
    (NameError, "name"),
    (AttributeError, "name obj"),
    (SyntaxError, "msg filename lineno offset text end_lineno end_offset print_file_and_line"),
];

pub(super) fn is_of_codec(kind: ExceptionClass) -> bool {
    matches!(kind, UnicodeDecodeError | UnicodeEncodeError | UnicodeTranslateError)
}

pub(super) fn is_of_files(kind: ExceptionClass) -> bool {
    kind.is_subclass_of(OSError) || matches!(kind, IOError | EnvironmentError)
}

pub(in crate::library) fn set_field(vm: &mut Machine, exception: &Value, name: &str, value: Owned) {
    let earlier = raised_mut(vm, exception).fields.set(name, Some(value));
    vm.release_all(earlier);
}

fn set_fields(vm: &mut Machine, exception: &Value, names: &[&str], values: &[Value]) {
    for (name, value) in names.iter().zip(values) {
        let value = vm.share(value);
        set_field(vm, exception, name, value);
    }
}

pub(in crate::library) fn set_arguments(vm: &mut Machine, exception: &Value, values: &[Value]) -> Outcome<()> {
    let values = vm.share_all(values);
    Owned::tuple(vm, values).map(|values| set_field(vm, exception, "args", values))
}

/// The `__init__` of its built-in class.
pub(in crate::library) fn initialise(vm: &mut Machine, exception: &Value, arguments: &Arguments) -> Outcome<()> {
    let (kind, values) = (raised(vm, exception).kind, arguments.values);
    let refused = || refusal(Reason::Arguments, &format!("{}()", kind.name()));
    if !arguments.keywords.is_empty() {
        let is_plain = !UNMODELLED[1..].iter().any(|(class, _)| kind.is_subclass_of(*class));
        let message = format!("{}() takes no keyword arguments", exception.class());
        return Err(if is_plain { vm.complain(TypeError, &[(PYTHON3, &message)]) } else { refused() });
    }
    let mut kept = values;
    match (kind, values) {
        _ if is_of_codec(kind) => {
            let names = &OF_CODECS[usize::from(kind == UnicodeTranslateError)..];
            if values.len() != names.len() {
                let message = format!("function takes exactly {} arguments ({} given)", names.len(), values.len());
                return Err(error(TypeError, &message));
            }
            let suits = |(name, value): (&&str, &Value)| match *name {
                "start" | "end" => matches!(value, Value::Int(_)),
                "object" => value.class() == if kind == UnicodeDecodeError { "bytes" } else { "str" },
                _ => value.object().is_some_and(|object| vm.is_native(object)),
            };
            if !names.iter().zip(values).all(suits) {
                return Err(refused());
            }
            set_fields(vm, exception, names, values);
        }
        // Only the model's own call of this is modelled.
        (JSONDecodeError, _) if raised(vm, exception).origin.is_none() => return Err(refused()),
        (_, [_, _] | [_, _, _]) if is_of_files(kind) => {
            set_fields(vm, exception, &OF_FILES, values);
            kept = if let [.., Value::None] = values { values } else { &values[..2] };
        }
        (_, [_, _, ..]) if is_of_files(kind) || kind.is_subclass_of(SyntaxError) => return Err(refused()),
        _ => {}
    }
    set_arguments(vm, exception, kept)
}

/// The class that a call really makes. `OSError` picks a subclass by Linux's number.
pub(in crate::library) fn chosen_class(vm: &Machine, class: &Value, values: &[Value]) -> Outcome<Value> {
    let (Value::ExceptionClass(OSError), [number, _, ..], true) = (class, values, PYTHON3.contains(vm.profile)) else {
        return Ok(*class);
    };
    Ok(Value::ExceptionClass(match number.int() {
        Some(1 | 13) => PermissionError,
        Some(2) => FileNotFoundError,
        Some(17) => FileExistsError,
        Some(20) => NotADirectoryError,
        Some(21) => IsADirectoryError,
        Some(110) => TimeoutError,
        Some(3 | 4 | 10 | 11 | 32 | 103 | 104 | 108 | 111 | 114 | 115) => {
            return Err(refusal(Reason::Arguments, "OSError()"));
        }
        _ => OSError,
    }))
}

/// Its `args`, which are made now if the model raised it.
pub(super) fn arguments(vm: &mut Machine, exception: &Value) -> Outcome<Vec<Value>> {
    let own = raised(vm, exception);
    if let Some(arguments) = own.fields.get("args").and_then(|arguments| arguments.sequence()) {
        return Ok(arguments.items(vm).to_vec());
    }
    let values = match &own.origin {
        None => Vec::new(),
        Some(origin) => match (&origin.failure, &origin.holds[..]) {
            (Some(failure), &[encoding, object, reason, ..]) if is_of_codec(own.kind) => {
                let [encoding, object, reason] = [encoding, object, reason].map(|part| Value::of(vm, part));
                let [start, end] = [failure.at.start, failure.at.end].map(|position| Value::Int(position as i64));
                vm.share_all(&[encoding, object, start, end, reason])
            }
            // Its message was made from arguments that the model has not kept.
            _ if is_of_codec(own.kind)
                || own.kind == KeyError
                || origin.is_compound
                || origin.message.starts_with("[Errno") =>
            {
                return Err(refusal(Reason::NotModelled, &format!("{}.args", own.kind.name())));
            }
            _ if origin.message.is_empty() => Vec::new(),
            _ => {
                let message = origin.message.clone();
                vec![vm.silently(|vm| Owned::from_text(vm, &message))?]
            }
        },
    };
    vm.using_all(values, |vm, values| {
        match values.len() {
            0 => set_arguments(vm, exception, values),
            _ => initialise(vm, exception, &Arguments::of(values)),
        }
        .map(|()| values.to_vec())
    })
}

/// One of the attributes that its built-in class gives it, if that has such a one.
pub(in crate::library) fn field(vm: &mut Machine, exception: &Value, name: &str) -> Outcome<Option<Owned>> {
    let (kind, is_old) = (raised(vm, exception).kind, PYTHON2.contains(vm.profile));
    let is_wrapper = raised(vm, exception).origin.as_ref().is_some_and(|origin| !origin.earlier.is_empty());
    let refused = || refusal(Reason::NotModelled, &format!("{}.{name}", kind.name()));
    let has_unmodelled = |(class, names): &(ExceptionClass, &str)| {
        kind.is_subclass_of(*class) && names.split(' ').any(|own| own == name)
    };
    let usual = match name {
        "__cause__" | "__context__" | "__suppress_context__" | "__traceback__" if is_old => return Ok(None),
        "__cause__" | "__context__" | "__suppress_context__" if is_wrapper => return Err(refused()),
        "__cause__" | "__context__" => Value::None,
        "__suppress_context__" => Value::Bool(false),
        "__traceback__" if !raised(vm, exception).frames.is_empty() => return traceback(vm).map(Some),
        "args" => arguments(vm, exception).map(|_| Value::None)?,
        _ if (is_of_codec(kind) && OF_CODECS.contains(&name)) || (is_of_files(kind) && OF_FILES.contains(&name)) => {
            arguments(vm, exception).map(|_| Value::None)?
        }
        "value" if kind == StopIteration && !is_old => {
            arguments(vm, exception)?.first().copied().unwrap_or(Value::None)
        }
        "message" if is_old => match arguments(vm, exception)?[..] {
            [only] => only,
            _ => return Owned::from_text(vm, "").map(Some),
        },
        "code" if kind == SystemExit => match arguments(vm, exception)?[..] {
            [] => Value::None,
            [only] => only,
            _ => return field(vm, exception, "args"),
        },
        _ if !is_old && UNMODELLED.iter().any(has_unmodelled) => return Err(refused()),
        _ => return Ok(raised(vm, exception).fields.get(name).map(|value| vm.share(&value))),
    };
    Ok(Some(vm.share(&raised(vm, exception).fields.get(name).unwrap_or(usual))))
}
