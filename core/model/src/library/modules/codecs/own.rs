//! `codecs.register`: the program's own search functions, and the codecs that they give.

use super::info;
use crate::codecs::Errors;
use crate::codecs::registry::own::{self, Input, Lent};
use crate::codecs::registry::{CodecInfo, Direction, calls};
use crate::heap::{Addr, Machine, Outcome, refusal};
use crate::library::modules::making::{self, only, type_error};
use crate::library::modules::record;
use crate::library::text::view;
use crate::library::{attributes, protocol};
use crate::trace::Function;
use crate::value::{Arguments, Owned, Value};
use crate::{Reason, limits};

/// The machine keeps its references to these to the end.
#[derive(Default)]
struct Kept {
    functions: Vec<Value>,
    /// What they have given.
    answers: Vec<Value>,
}

pub(super) fn register(vm: &mut Machine, arguments: &Arguments) -> Outcome<Owned> {
    let function = only(arguments)?;
    if !protocol::is_callable(vm, function) {
        return Err(type_error("argument must be callable"));
    }
    vm.spend(vm.state::<Kept>().functions.len() * limits::CALL_COST)?;
    let name = match vm.class_of(function) {
        "function" => {
            attributes::get(vm, function, "__name__").map(|name| vm.using(name, |vm, name| vm.text_of(name.object()?)))
        }
        _ => Ok(None),
    }?;
    let kept = vm.share(function).hand_over();
    vm.state_mut::<Kept>().functions.push(kept);
    own::register(vm, name.unwrap_or_else(|| vm.class_of(function).to_owned()), Lent { search, convert });
    Ok(Owned::NONE)
}

pub(super) fn unregister(vm: &mut Machine, arguments: &Arguments) -> Outcome<Owned> {
    let function = only(arguments)?;
    if let Some(index) = vm.state::<Kept>().functions.iter().position(|kept| kept.is(function)) {
        let kept = vm.state_mut::<Kept>().functions.remove(index);
        own::unregister(vm, index);
        vm.release(Owned::adopt(kept));
    }
    vm.computed("unregister()", Owned::NONE)
}

/// The very object that a search function gave, borrowed.
pub(super) fn answer(vm: &Machine, info: CodecInfo) -> Option<Value> {
    info.given.map(|number| vm.state::<Kept>().answers[number])
}

fn search(vm: &mut Machine, index: usize, key: &str) -> Outcome<Option<CodecInfo>> {
    let function = vm.state::<Kept>().functions.get(index).copied();
    let function = vm.share(&function.ok_or_else(|| refusal(Reason::Arguments, "codecs.unregister()"))?);
    let answer = vm.using(function, |vm, function| {
        let key = vm.silently(|vm| Owned::from_text(vm, key))?;
        let key = making::doubted(vm, key);
        vm.using(key, |vm, key| protocol::call(vm, function, &[*key]))
    })?;
    let info = match record::as_tuple(vm, &answer) {
        Value::None => return Ok(None),
        Value::Tuple(items) if items.len(vm) == info::ITEMS => info::of(vm, &answer).unwrap_or(CodecInfo::OWN),
        _ => {
            vm.release(answer);
            return Err(type_error("codec search functions must return 4-tuples"));
        }
    };
    let answers = &mut vm.state_mut::<Kept>().answers;
    answers.push(answer.hand_over());
    Ok(Some(info.given_as(answers.len() - 1)))
}

/// Calls the codec's `encode` or `decode`, and keeps the first item of what it gives.
pub(super) fn call(
    vm: &mut Machine,
    info: CodecInfo,
    (direction, name): (Direction, &str),
    input: &Value,
    errors: Errors,
) -> Outcome<Owned> {
    let is_decoding = direction == Direction::Decoding;
    let items = answer(vm, info).and_then(|answer| record::as_tuple(vm, &answer).sequence());
    let function = items.ok_or_else(|| refusal(Reason::Codec, name))?.items(vm)[usize::from(is_decoding)];
    let result = vm.call(if is_decoding { Function::DecodeInternal } else { Function::EncodeInternal }, |vm| {
        let errors = errors.map(|errors| vm.silently(|vm| Owned::from_text(vm, errors))).transpose()?;
        vm.using_all(errors.into_iter().collect(), |vm, errors| {
            let values = [&[*input], errors].concat();
            calls::call(vm, direction, name, None, false, |vm, _| protocol::call(vm, &function, &values))
        })
    })?;
    vm.using(result, |vm, result| match *result {
        Value::Tuple(items) if let [made, _] = *items.items(vm) => Ok(vm.share(&made)),
        _ if is_decoding => Err(type_error("decoder must return a tuple (object,integer)")),
        _ if vm.profile.str_is_bytes => Err(type_error("encoder must return a tuple (object,integer)")),
        _ => Err(type_error("encoder must return a tuple (object, integer)")),
    })
}

fn convert(vm: &mut Machine, info: CodecInfo, name: &str, input: Input, errors: Errors) -> Outcome<Addr> {
    let (direction, given) = match input {
        Input::Object(direction, object) => (direction, vm.share(&Value::of(vm, object))),
        // Python 2 would make a `buffer`.
        Input::Buffer(..) if vm.profile.str_is_bytes => return Err(refusal(Reason::Codec, info.name)),
        Input::Buffer(start, len) => (Direction::Decoding, view::new(vm, vm.memory.read(start, len).to_vec())?),
    };
    let made = vm.using(given, |vm, given| call(vm, info, (direction, name), given, errors))?;
    let (coder, wanted, verb) = match (direction, *made) {
        (Direction::Encoding, Value::Bytes(_)) | (Direction::Decoding, Value::Str(_)) => {
            return made.hand_over().object().ok_or_else(|| refusal(Reason::Codec, name));
        }
        (_, Value::Bytes(_) | Value::Str(_)) if vm.profile.str_is_bytes => {
            return made.hand_over().object().ok_or_else(|| refusal(Reason::Codec, name));
        }
        (Direction::Encoding, _) => ("encoder", "bytes", "encode"),
        (Direction::Decoding, _) => ("decoder", "str", "decode"),
    };
    let class = vm.using(made, |vm, made| vm.class_of(made));
    if vm.profile.str_is_bytes || class == "bytearray" {
        return Err(refusal(Reason::Wording, "TypeError"));
    }
    let advice = format!("use codecs.{verb}() to {verb} to arbitrary types");
    Err(type_error(&format!("'{name}' {coder} returned '{class}' instead of '{wanted}'; {advice}")))
}
