//! Exceptions as objects. Models `Objects/exceptions.c`.
//!
//! One that the model itself raises keeps only its message, until the program asks for more. So catching it allocates
//! nothing.

mod fields;
mod spelling;

pub(super) use fields::{chosen_class, field, initialise, set_arguments, set_field};
pub(crate) use spelling::{Printed, Report, report};
pub(super) use spelling::{caption, only_text, spell};

use super::classes::{self, Instance, instance, introspection};
use super::{protocol, types};
use crate::heap::ExceptionClass::{self, TypeError};
use crate::heap::{Exception, Machine, Outcome, Stop, error, refusal};
use crate::target::{ALL, PYTHON2, PYTHON3, since};
use crate::value::table::method;
use crate::value::{Arguments, Members, Object, Owned, Type, Value};
use crate::vm::Handling;
use crate::{Reason, limits};

pub(super) static EXCEPTION: Type = Type {
    methods: &[&[
        method("BaseException.__init__", ALL, |vm, exception, arguments| {
            initialise(vm, exception, arguments).map(|()| Owned::NONE)
        }),
        method("BaseException.__str__", ALL, |vm, exception, arguments| {
            spelling::inherited(vm, exception, arguments, 's')
        }),
        method("BaseException.__repr__", ALL, |vm, exception, arguments| {
            spelling::inherited(vm, exception, arguments, 'r')
        }),
        method("BaseException.add_note", since(3, 11), add_note),
    ]],
    ..Type::plain("BaseException")
};

static TRACEBACK: Type = Type::plain("traceback");

struct Traceback;

impl Object for Traceback {}

/// What an exception has that other instances do not.
pub(super) struct Raised {
    /// Its class, or the built-in one that this derives from.
    kind: ExceptionClass,
    /// As the model raised it.
    origin: Option<Exception>,
    /// `args`, `__cause__`, `start` and the others that C keeps.
    fields: Members,
    notes: Vec<String>,
    /// What its traceback keeps alive.
    frames: Vec<Owned>,
}

impl Raised {
    pub fn new(kind: ExceptionClass) -> Self {
        Self { kind, origin: None, fields: Members::default(), notes: Vec::new(), frames: Vec::new() }
    }

    pub fn release(self, vm: &mut Machine) {
        self.origin.into_iter().for_each(|origin| vm.forget(origin));
        self.fields.release(vm);
        vm.release_all(self.frames);
    }
}

fn raised<'a>(vm: &'a Machine, exception: &Value) -> &'a Raised {
    exception.own::<Instance>(vm).raised.as_ref().expect("it is an exception")
}

fn raised_mut<'a>(vm: &'a mut Machine, exception: &Value) -> &'a mut Raised {
    exception.own_mut::<Instance>(vm).raised.as_mut().expect("it is an exception")
}

/// The built-in class that an exception object has, or derives from.
pub(super) fn class_of(vm: &Machine, value: &Value) -> Option<ExceptionClass> {
    Some(value.get::<Instance>(vm)?.raised.as_ref()?.kind)
}

/// The built-in class of that name in this release.
pub(super) fn named(vm: &Machine, name: &str) -> Option<ExceptionClass> {
    match name {
        "IOError" | "EnvironmentError" if PYTHON3.contains(vm.profile) => Some(ExceptionClass::OSError),
        "StandardError" if PYTHON3.contains(vm.profile) => None,
        "RecursionError" | "ModuleNotFoundError" if PYTHON2.contains(vm.profile) => None,
        _ => ExceptionClass::named(name).filter(|kind| {
            kind.module().is_none() && (PYTHON3.contains(vm.profile) || kind.base() != Some(ExceptionClass::OSError))
        }),
    }
}

/// Raises a new exception of a built-in class, with these `args`.
pub(super) fn raise(vm: &mut Machine, kind: ExceptionClass, arguments: Vec<Owned>) -> Box<Stop> {
    let made = vm.using_all(arguments, |vm, values| protocol::call(vm, &Value::ExceptionClass(kind), values));
    made.map_or_else(|stop| stop, |exception| in_flight(vm, exception))
}

/// The same, with borrowed ones.
pub(super) fn raise_new(vm: &mut Machine, kind: ExceptionClass, arguments: &[Value]) -> Box<Stop> {
    let arguments = vm.share_all(arguments);
    raise(vm, kind, arguments)
}

/// Raises what the system has said, with its number, of a file or of none.
pub(super) fn os_error(
    vm: &mut Machine,
    kind: ExceptionClass,
    number: i64,
    words: &str,
    file: Option<&Value>,
) -> Box<Stop> {
    let words = match vm.silently(|vm| Owned::from_text(vm, words)) {
        Ok(words) => words,
        Err(stop) => return stop,
    };
    let arguments = [Owned::number(number), words].into_iter().chain(file.map(|file| vm.share(file))).collect();
    vm.silently(|vm| raise(vm, kind, arguments))
}

/// Raises an exception of a class that is written in Python, and that gives it these attributes.
pub(super) fn raise_with(
    vm: &mut Machine,
    kind: ExceptionClass,
    message: &str,
    attributes: Vec<(&str, Owned)>,
) -> Box<Stop> {
    object_of(vm, Exception::new(kind, message)).map_or_else(
        |stop| stop,
        |exception| {
            attributes.into_iter().for_each(|(name, value)| set_field(vm, &exception, name, value));
            in_flight(vm, exception)
        },
    )
}

fn in_flight(vm: &Machine, exception: Owned) -> Box<Stop> {
    let kind = raised(vm, &exception).kind;
    Exception { object: exception.hand_over().id(), ..Exception::new(kind, "") }.into()
}

/// The object for an exception that is on its way up.
pub(super) fn object_of(vm: &mut Machine, mut exception: Exception) -> Outcome<Owned> {
    let Some(id) = exception.object.take() else {
        let object = instance::bare(vm, &Value::ExceptionClass(exception.kind))?;
        raised_mut(vm, &object).notes.extend(exception.note.take());
        raised_mut(vm, &object).origin = Some(exception);
        return Ok(object);
    };
    let held: Vec<_> = exception.holds.iter().map(|object| Owned::of(vm, *object)).collect();
    let object = Owned::adopt(vm.object(id));
    let own = raised_mut(vm, &object);
    own.frames.extend(held);
    own.notes.extend(exception.note);
    Ok(object)
}

/// `raise value`
pub(super) fn throw(vm: &mut Machine, value: &Value) -> Box<Stop> {
    throw_from(vm, value, None)
}

pub(super) fn throw_from(vm: &mut Machine, value: &Value, cause: Option<&Value>) -> Box<Stop> {
    let older =
        format!("exceptions must be old-style classes or derived from BaseException, not {}", vm.class_of(value));
    let exception = match instantiated(vm, value) {
        Ok(Some(exception)) => exception,
        Err(stop) => return stop,
        Ok(None) if PYTHON2.contains(vm.profile) && value.id().is_some() => return refusal(Reason::Arguments, "raise"),
        Ok(None) => {
            return vm
                .complain(TypeError, &[(PYTHON2, &older), (PYTHON3, "exceptions must derive from BaseException")]);
        }
    };
    let with_cause = vm.filling(exception, |vm, exception| {
        let cause = match cause {
            None => return Ok(()),
            Some(Value::None) => Owned::NONE,
            Some(cause) => instantiated(vm, cause)?
                .ok_or_else(|| error(TypeError, "exception causes must derive from BaseException"))?,
        };
        set_field(vm, exception, "__cause__", cause);
        set_field(vm, exception, "__suppress_context__", Owned::bool(true));
        Ok(())
    });
    with_cause.map_or_else(|stop| stop, |exception| in_flight(vm, exception))
}

/// The exception itself, or a new one if it is a class.
fn instantiated(vm: &mut Machine, value: &Value) -> Outcome<Option<Owned>> {
    match classes::exception_class(vm, *value) {
        Some(_) => protocol::call(vm, value, &[]).map(Some),
        None => Ok(class_of(vm, value).map(|_| vm.share(value))),
    }
}

/// Whether `except classes:` takes the exception.
pub(super) fn matches(vm: &mut Machine, exception: &Value, classes: &Value) -> Outcome<bool> {
    let all = if let Value::Tuple(all) = classes { all.items(vm) } else { std::slice::from_ref(classes) };
    if all.iter().any(|class| classes::exception_class(vm, *class).is_none()) {
        let message = "catching classes that do not inherit from BaseException is not allowed";
        return Err(vm.complain(TypeError, &[(PYTHON3, message)]));
    }
    let (is_taken, count) = (all.iter().any(|class| introspection::has_class(vm, exception, class)), all.len());
    vm.spend(count).map(|()| is_taken)
}

pub(super) fn attach(vm: &mut Machine, exception: &Value, context: Option<&Value>, held: Vec<Owned>) {
    raised_mut(vm, exception).frames.extend(held);
    let is_new = raised(vm, exception).fields.get("__context__").is_none();
    // Raising an exception again while its successor is handled must not make a ring.
    let leads_back = |context: &Value| {
        let chain = std::iter::successors(Some(*context), |earlier| {
            raised(vm, earlier).fields.get("__context__").filter(|next| class_of(vm, next).is_some())
        });
        chain.take(limits::RECURSION).any(|earlier| earlier.is(exception))
    };
    if let Some(context) = context.filter(|context| is_new && PYTHON3.contains(vm.profile) && !leads_back(context)) {
        let context = vm.share(context);
        set_field(vm, exception, "__context__", context);
    }
}

pub(super) fn take_traceback(vm: &mut Machine, exception: &Value) -> Vec<Owned> {
    std::mem::take(&mut raised_mut(vm, exception).frames)
}

/// `sys.exc_info`
pub(super) fn info(vm: &mut Machine, arguments: &Arguments) -> Outcome<Owned> {
    let [] = arguments.unnamed()? else { return Err(arguments.refused()) };
    let parts = match Handling::exception(vm) {
        Some(exception) => vec![vm.share(&types::class(vm, &exception)), vm.share(&exception), traceback(vm)?],
        None => vm.share_all(&[Value::None; 3]),
    };
    Owned::tuple(vm, parts).and_then(|info| vm.computed("sys.exc_info()", info))
}

/// Python 2's `sys.exc_clear`.
pub(super) fn clear(vm: &mut Machine, arguments: &Arguments) -> Outcome<Owned> {
    let [] = arguments.unnamed()? else { return Err(arguments.refused()) };
    Handling::clear(vm);
    // It would hide what a caller has caught, too.
    if Handling::exception(vm).is_some() { Err(refusal(Reason::Arguments, arguments.name)) } else { Ok(Owned::NONE) }
}

pub(super) fn traceback(vm: &mut Machine) -> Outcome<Owned> {
    vm.create(&TRACEBACK, Traceback)
}

pub(super) fn exit_raising(vm: &mut Machine, manager: &Value, exception: &Value) -> Outcome<Owned> {
    let (class, traceback) = (*exception.own::<Instance>(vm).class, traceback(vm)?);
    let answer = vm
        .using(traceback, |vm, traceback| protocol::special(vm, manager, "__exit__", &[class, *exception, *traceback]));
    answer.map(|answer| answer.unwrap_or(Owned::NONE))
}

fn add_note(vm: &mut Machine, exception: &Value, arguments: &Arguments) -> Outcome<Owned> {
    let [Value::Str(note)] = arguments.unnamed()? else { return Err(arguments.refused()) };
    let note = note.text(vm).ok_or_else(|| arguments.refused())?;
    vm.spend(note.len())?;
    raised_mut(vm, exception).notes.push(note);
    Ok(Owned::NONE)
}
