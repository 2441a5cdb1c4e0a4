//! How values become text: `repr`, `ascii` and `str`.

use super::classes::{instance, is_instance};
use super::containers::writing;
use super::{numbers, protocol, types};
use crate::Reason;
use crate::codecs::{self, python2::coercion};
use crate::heap::{Addr, Machine, ObjectId, Outcome, Stop, refusal};
use crate::objects::repr::Quoted;
use crate::objects::{Str, native, numerals, python2, repr};
use crate::target::unicode;
use crate::trace::choices::ImplicitCause;
use crate::trace::{Event, Function, Rank};
use crate::value::{Arguments, Owned, Value};

/// A caption spells no container or string with more items than this, and nothing with more characters than that.
const GLANCED_ITEMS: usize = 12;
const GLANCED_CHARACTERS: usize = 200;

#[derive(Default)]
struct Spelling {
    /// The containers whose items are being spelled.
    open: Vec<ObjectId>,
    is_for_caption: bool,
}

pub(super) fn append(out: &mut Vec<u32>, text: &str) -> Outcome<()> {
    out.extend(text.chars().map(u32::from));
    Ok(())
}

/// For a value whose `repr` would show an address or a path.
pub(super) fn unspellable(value: &Value) -> Box<Stop> {
    refusal(if let Value::Unready(_) = value { Reason::Unready } else { Reason::Uncalled }, value.class())
}

pub(super) fn append_repr(vm: &mut Machine, value: &Value, out: &mut Vec<u32>) -> Outcome<()> {
    let class = types::of(vm, value);
    let spell = class.repr.ok_or_else(|| unspellable(value))?;
    if is_for_caption(vm) {
        let is_long =
            class.name != "range" && !is_instance(value) && protocol::len_if_any(vm, value)? > Some(GLANCED_ITEMS);
        if is_long || out.len() > GLANCED_CHARACTERS {
            return Err(unspellable(value));
        }
    }
    // An object's own `__repr__` could take it out of the container that it is in.
    let (held, before) = (value.id().map(|_| vm.share(value)), out.len());
    let spelled = vm.deeper(|vm| spell(vm, value, out));
    vm.release_all(held);
    spelled.and_then(|()| vm.afford(out.len())).and_then(|()| vm.spend(out.len() - before))
}

fn append_str(vm: &mut Machine, value: &Value, out: &mut Vec<u32>) -> Outcome<()> {
    match types::of(vm, value).str {
        Some(spell) => vm.deeper(|vm| spell(vm, value, out)),
        None => append_repr(vm, value, out),
    }
}

/// The `repr` of a `str` or a `bytes`.
pub(super) fn append_quoted(vm: &mut Machine, value: &Value, out: &mut Vec<u32>) -> Outcome<()> {
    match *value {
        Value::Str(text) => out.extend(Quoted::of_str(vm, text)?.chars()),
        Value::Bytes(bytes) => out.extend(Quoted::of_bytes(vm, bytes)?.chars()),
        _ => return Err(unspellable(value)),
    }
    Ok(())
}

/// Spells a container's items, or `...` if this is inside itself.
pub(super) fn inside(
    vm: &mut Machine,
    container: &Value,
    out: &mut Vec<u32>,
    items: &dyn Fn(&mut Machine, &mut Vec<u32>) -> Outcome<()>,
) -> Outcome<()> {
    if is_open(vm, container) { append(out, "...") } else { opening(vm, container, |vm| items(vm, out)) }
}

/// While `spell` runs, the container is open.
pub(super) fn opening<T>(vm: &mut Machine, container: &Value, spell: impl FnOnce(&mut Machine) -> T) -> T {
    let open = &mut vm.state_mut::<Spelling>().open;
    let before = open.len();
    open.extend(container.id());
    let spelled = spell(vm);
    vm.state_mut::<Spelling>().open.truncate(before);
    spelled
}

/// Whether its items are being spelled.
pub(super) fn is_open(vm: &Machine, container: &Value) -> bool {
    container.id().is_some_and(|id| vm.state::<Spelling>().open.contains(&id))
}

/// Whether the program has not asked for this `repr`, so that none of its code may run.
pub(super) fn is_for_caption(vm: &Machine) -> bool {
    vm.state::<Spelling>().is_for_caption
}

/// The `repr`, if it is short and takes no work of the program's.
pub(super) fn glance(vm: &mut Machine, value: &Value) -> Option<String> {
    glance_at(vm, value, 'r')
}

pub(super) fn glance_at(vm: &mut Machine, value: &Value, conversion: char) -> Option<String> {
    let (mut chars, work) = (Vec::new(), vm.work);
    let before = std::mem::replace(&mut vm.state_mut::<Spelling>().is_for_caption, true);
    let spelled = if conversion == 's' { append_str } else { append_repr }(vm, value, &mut chars);
    (vm.state_mut::<Spelling>().is_for_caption, vm.work) = (before, work);
    (spelled.is_ok() && chars.len() <= GLANCED_CHARACTERS)
        .then(|| chars.into_iter().filter_map(char::from_u32).collect())
}

/// For what needs a `repr` on its way, such as `print`. Story leaves a container's out, unless the program's code runs.
pub(super) fn repr_of(vm: &mut Machine, value: &Value) -> Outcome<Addr> {
    let is_quiet = writing::is_written(vm, value) && !holds_instance(vm, value);
    vm.quietly_if(is_quiet, |vm| told_repr(vm, value))
}

fn holds_instance(vm: &Machine, value: &Value) -> bool {
    value.sequence().is_some_and(|items| !items.is_shuffled(vm) && items.items(vm).iter().any(is_instance))
}

/// The `repr` of what is in a container, which could lose it meanwhile.
pub(super) fn of_item(vm: &mut Machine, item: &Value) -> Outcome<Str> {
    let held = item.id().map(|_| vm.share(item));
    let text = vm.quietly_if(!is_instance(item), |vm| repr_of(vm, item));
    vm.release_all(held);
    text.map(Str)
}

/// A `repr` that is always the same, and that CPython makes anew from a C string.
pub(super) fn fixed(vm: &mut Machine, text: &str) -> Outcome<Str> {
    codecs::from_c_string(vm, text).map(Str)
}

/// For a program that asks for just this.
pub(super) fn told_repr(vm: &mut Machine, value: &Value) -> Outcome<Addr> {
    vm.call(Function::ObjectRepr, |vm| match *value {
        _ if vm.profile.str_is_bytes
            && let Some(object) = value.object() =>
        {
            Ok(python2::repr::of(vm, object)?.0)
        }
        Value::Str(text) => Ok(repr::of_str(vm, text)?.0),
        Value::Bytes(bytes) => Ok(repr::of_bytes(vm, bytes)?.0),
        _ if writing::is_written(vm, value) => Ok(writing::repr(vm, value)?.0),
        Value::None if vm.profile.formats_with_writer => Ok(fixed(vm, "None")?.0),
        _ if vm.profile.formats_with_writer && numbers::is_number(value) => numeral(vm, value),
        _ => spelled(vm, value, 'r'),
    })
}

/// The `repr` of a number in Python 3, which is also its `str`.
fn numeral(vm: &mut Machine, value: &Value) -> Outcome<Addr> {
    if let Value::Bool(truth) = value {
        return Ok(native::existing(vm, "bool", if *truth { "True" } else { "False" }));
    }
    let text = converted(vm, value, 'r')?;
    match value {
        Value::Float(_) => vm.call(Function::FloatRepr, |vm| numerals::from_ascii(vm, &text)),
        _ => numerals::of_integer(vm, 10, &text),
    }
    .map(|text| text.0)
}

/// The `repr` or `str` of anything but a string, in one step.
fn spelled(vm: &mut Machine, value: &Value, conversion: char) -> Outcome<Addr> {
    if is_instance(value)
        && let Some(text) = instance::own_text(vm, value, conversion)?.and_then(|text| text.hand_over().object())
    {
        return Ok(text);
    }
    let chars = converted(vm, value, conversion)?;
    let text = vm.silently(|vm| match value {
        Value::Bool(truth) => Ok(native::existing(vm, "bool", if *truth { "True" } else { "False" })),
        _ => native::fresh(vm, &chars),
    })?;
    vm.step_ranked(Rank::Aside, Event::Untraced { what: "repr()", block: vm.id(text), size: vm.size_of(text) });
    Ok(text)
}

/// A new reference to `str(value)`.
pub(super) fn to_str(vm: &mut Machine, value: &Value) -> Outcome<Addr> {
    match (value, value.object()) {
        (Value::Str(_) | Value::Bytes(_), Some(object)) if vm.is_native(object) => {
            vm.incref(object);
            Ok(object)
        }
        (Value::Str(text), _) => Ok(coercion::to_str(vm, *text, ImplicitCause::Str)?.0),
        _ if vm.profile.formats_with_writer && numbers::is_number(value) => numeral(vm, value),
        _ if types::of(vm, value).str.is_some() => spelled(vm, value, 's'),
        _ => repr_of(vm, value),
    }
}

pub(super) fn repr(vm: &mut Machine, arguments: &Arguments) -> Outcome<Owned> {
    let [value] = arguments.unnamed()? else { return Err(arguments.refused()) };
    vm.call(Function::Repr, |vm| told_repr(vm, value)).map(|text| Owned::of(vm, text))
}

pub(super) fn ascii(vm: &mut Machine, arguments: &Arguments) -> Outcome<Owned> {
    let [value] = arguments.unnamed()? else { return Err(arguments.refused()) };
    vm.call(Function::Ascii, |vm| ascii_of(vm, value)).map(Owned::str)
}

pub(super) fn ascii_of(vm: &mut Machine, value: &Value) -> Outcome<Str> {
    vm.call(Function::ObjectAscii, |vm| {
        let repr = Str(repr_of(vm, value)?);
        let (block, is_ascii) = (vm.id(repr.0), repr.is_ascii(vm));
        vm.step(if is_ascii { Event::ReprIsAscii { block } } else { Event::ReprNeedsEscapes { block } });
        if is_ascii { Ok(repr) } else { codecs::escape_to_ascii(vm, repr) }
    })
}

/// The characters of `str(value)`, `repr(value)` or `ascii(value)`, by the function's first letter.
pub(super) fn converted(vm: &mut Machine, value: &Value, conversion: char) -> Outcome<Vec<u32>> {
    let mut chars = Vec::new();
    match value {
        Value::Str(text) if conversion == 's' => chars.extend(text.chars(vm)),
        Value::Bytes(bytes) if conversion == 's' && vm.profile.str_is_bytes => chars.extend(vm.units(bytes.0)),
        _ if conversion == 's' => append_str(vm, value, &mut chars)?,
        _ => append_repr(vm, value, &mut chars)?,
    }
    vm.spend(chars.len())?;
    if conversion == 'a' { escaped(vm, chars) } else { Ok(chars) }
}

/// What `ascii` makes of a `repr`.
pub(super) fn escaped(vm: &mut Machine, repr: Vec<u32>) -> Outcome<Vec<u32>> {
    let mut chars = Vec::new();
    for ch in repr {
        if ch < 0x80 {
            chars.push(ch)
        } else {
            chars.extend(unicode::escape(ch).bytes().map(u32::from))
        }
        vm.afford(chars.len())?;
    }
    Ok(chars)
}
