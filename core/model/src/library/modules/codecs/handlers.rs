//! Error handlers as Python sees them: the program's own, and the built-in ones as functions.

use super::CODECS;
use crate::codecs::handlers::{call_by_name, is_built_in};
use crate::codecs::own_handlers::{OwnHandler, Question};
use crate::heap::{Addr, ExceptionClass, Machine, Outcome, error, refusal};
use crate::library::modules::making::{self, only, pair, type_error};
use crate::library::{attributes, exceptions, numbers, protocol};
use crate::target::PYTHON3;
use crate::value::table::{Rows, find, function, last_part};
use crate::value::{Arguments, Builtin, Owned, Value};
use crate::{Reason, limits};

/// The built-in ones that the module has no name for.
static UNLISTED: Rows<Builtin> =
    &[function("surrogateescape", PYTHON3, built_in), function("surrogatepass", PYTHON3, built_in)];

/// The machine keeps its references to these to the end.
#[derive(Default)]
struct Registered(std::collections::BTreeMap<String, Value>);

pub(super) fn register(vm: &mut Machine, arguments: &Arguments) -> Outcome<Owned> {
    let [name, handler] = arguments.unnamed()? else { return Err(arguments.refused()) };
    let name = arguments.c_name_at(vm, 0, Some(name))?.unwrap_or_default();
    if !protocol::is_callable(vm, handler) {
        return Err(type_error("handler must be callable"));
    } else if is_built_in(vm.profile, &name) {
        // Each codec would heed that for some of the names, and not for others.
        return Err(arguments.refused());
    }
    vm.find_handlers_with(|vm, name| {
        let handler = vm.state::<Registered>().0.get(name).copied()?;
        Some(Box::new(Session { handler: vm.share(&handler), exception: None }))
    });
    let handler = vm.share(handler).hand_over();
    let before = vm.state_mut::<Registered>().0.insert(name, handler);
    vm.release_all(before.map(Owned::adopt));
    vm.untraced("register_error()", |_| Ok(Owned::NONE))
}

pub(super) fn look_up(vm: &mut Machine, arguments: &Arguments) -> Outcome<Owned> {
    let name = arguments.c_name_at(vm, 0, Some(only(arguments)?))?.unwrap_or_default();
    let listed = find(CODECS.functions, vm.profile, &format!("{name}_errors")).or(find(UNLISTED, vm.profile, &name));
    let built_in = listed.filter(|_| is_built_in(vm.profile, &name)).map(Value::Builtin);
    match built_in.or(vm.state::<Registered>().0.get(&name).copied()) {
        Some(handler) => vm.untraced("lookup_error()", |vm| Ok(vm.share(&handler))),
        None => {
            let name = &name[..name.floor_char_boundary(400)];
            Err(error(ExceptionClass::LookupError, &format!("unknown error handler name '{name}'")))
        }
    }
}

struct Session {
    handler: Owned,
    exception: Option<Owned>,
}

impl Session {
    /// The exception, made or brought up to date. It is borrowed.
    fn describe(&mut self, vm: &mut Machine, question: &Question) -> Outcome<Value> {
        let [encoding, object, reason] =
            [question.encoding, question.object, question.reason].map(|part| Value::of(vm, part));
        let [start, end] = [question.at.start, question.at.end].map(|at| Value::Int(at as i64));
        if let Some(exception) = &self.exception {
            let mut fields = [("start", start), ("end", end), ("reason", reason)].into_iter();
            return fields
                .try_for_each(|(name, value)| attributes::change(vm, exception, name, Some(&value)))
                .map(|()| **exception);
        }
        let class =
            if question.is_decoding { ExceptionClass::UnicodeDecodeError } else { ExceptionClass::UnicodeEncodeError };
        vm.lose_count_of(question.object);
        let made = protocol::call(vm, &Value::ExceptionClass(class), &[encoding, object, start, end, reason])?;
        Ok(**self.exception.insert(made))
    }
}

impl OwnHandler for Session {
    fn ask(&mut self, vm: &mut Machine, question: &Question) -> Outcome<(Addr, usize)> {
        vm.spend(limits::ERROR_COST)?;
        let exception = vm.silently(|vm| self.describe(vm, question))?;
        let answer = protocol::call(vm, &self.handler, &[exception])?;
        vm.using(answer, |vm, answer| {
            // A decoder would read on from whatever the handler has put there.
            let input = attributes::get(vm, &exception, "object")?;
            if vm.using(input, |_, input| input.object()) != Some(question.object) && question.is_decoding {
                return Err(refusal(Reason::NotModelled, "UnicodeDecodeError.object = …"));
            }
            read_answer(vm, question, answer)
        })
    }

    fn release(self: Box<Self>, vm: &mut Machine) {
        vm.release_all([self.handler].into_iter().chain(self.exception));
    }
}

fn read_answer(vm: &mut Machine, question: &Question, answer: &Value) -> Outcome<(Addr, usize)> {
    let takes_bytes = !question.is_decoding && !vm.profile.str_is_bytes;
    let verb = if question.is_decoding { "decoding" } else { "encoding" };
    let wanted = if takes_bytes && !question.is_multibyte { "str/bytes" } else { vm.profile.class_name("str") };
    let malformed = || type_error(&format!("{verb} error handler must return ({wanted}, int) tuple"));
    let Value::Tuple(items) = *answer else { return Err(malformed()) };
    let (replacement, position) = match *items.items(vm) {
        [Value::Str(text), position] => (text.0, position),
        [Value::Bytes(bytes), position] if takes_bytes => (bytes.0, position),
        [_, position] if !numbers::is_integer(&position) => return Err(refusal(Reason::Arguments, "register_error()")),
        _ => return Err(malformed()),
    };
    let position = match (position, position.int()) {
        (_, Some(position)) => position,
        (Value::Object(..) | Value::Float(_), _) => return Err(refusal(Reason::Arguments, "register_error()")),
        _ if question.is_multibyte => return Err(malformed()),
        _ if vm.profile.str_is_bytes => return Err(type_error("an integer is required")),
        _ => {
            return Err(type_error(&format!(
                "'{}' object cannot be interpreted as an integer",
                vm.class_of(&position)
            )));
        }
    };
    let len = vm.as_input(question.object).len as i64;
    let position = if position < 0 { position + len } else { position };
    if !(0..=len).contains(&position) {
        return Err(error(
            ExceptionClass::IndexError,
            &format!("position {position} from error handler out of bounds"),
        ));
    }
    vm.incref(replacement);
    Ok((replacement, position as usize))
}

pub(super) fn built_in(vm: &mut Machine, arguments: &Arguments) -> Outcome<Owned> {
    use ExceptionClass::{UnicodeDecodeError, UnicodeEncodeError, UnicodeTranslateError};
    let (exception, name) = (only(arguments)?, last_part(arguments.name).trim_end_matches("_errors"));
    let class = exceptions::class_of(vm, exception);
    let translates =
        matches!(name, "ignore" | "replace") || (name == "backslashreplace" && vm.profile.backslash_decodes);
    let is_for_it = match class {
        Some(_) if name == "strict" => return Err(exceptions::throw(vm, exception)),
        None if name == "strict" && exception.id().is_none() => {
            return Err(type_error("codec must pass exception instance"));
        }
        Some(UnicodeDecodeError | UnicodeEncodeError) => true,
        Some(UnicodeTranslateError) => translates,
        _ => false,
    };
    let is_built_in =
        class.map_or(!matches!(exception, Value::Object(..)), |class| class.name() == vm.class_of(exception));
    if !is_built_in || name == "strict" {
        return Err(arguments.refused());
    } else if !is_for_it {
        return Err(type_error(&format!("don't know how to handle {} in error callback", vm.class_of(exception))));
    }
    let fields = vm.gather(|vm, fields| {
        let encoding = if class == Some(UnicodeTranslateError) { "reason" } else { "encoding" };
        [encoding, "object", "start", "end"]
            .into_iter()
            .try_for_each(|name| attributes::get(vm, exception, name).map(|field| fields.push(field)))
    })?;
    vm.using_all(fields, |vm, fields| {
        let is_decoding = class == Some(UnicodeDecodeError);
        // What becomes of positions that are out of range differs from one release to the next.
        let (Some(encoding), Some(object), Value::Int(start @ 0..), Value::Int(end)) =
            (fields[0].object(), fields[1].object(), fields[2], fields[3])
        else {
            return Err(arguments.refused());
        };
        if start >= end || end > vm.as_input(object).len as i64 || vm.is_bytes(object) != is_decoding {
            return Err(arguments.refused());
        }
        let at = start as usize..end as usize;
        vm.spend(at.end * limits::LOOK_UP_COST)?;
        if class == Some(UnicodeTranslateError) && name == "replace" {
            let marks = vm.untraced("replace_errors()", |vm| making::string(vm, &vec![0xFFFD; at.len()], true))?;
            return pair(vm, marks, at.end);
        }
        let question = Question { is_decoding, is_multibyte: false, encoding, object, at, reason: encoding };
        match call_by_name(vm, name, &question)? {
            Some((replacement, position)) => pair(vm, Owned::of(vm, replacement), position),
            None => Err(exceptions::throw(vm, exception)),
        }
    })
}
