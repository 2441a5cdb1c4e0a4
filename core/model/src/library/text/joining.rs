//! `join`. It is traced in detail, unless a `bytearray` takes part.

use super::kind::{Kind, reserve, units};
use super::operands::{suits, wrong_type};
use crate::codecs::python2::mixing;
use crate::heap::{Addr, Machine, Outcome, Stop};
use crate::library::protocol;
use crate::objects::concat;
use crate::trace::Function::*;
use crate::value::{Arguments, Owned, Value};

/// Puts a separator between items.
type Joiner = fn(&mut Machine, &Value, &[Value]) -> Outcome<Owned>;

pub(super) fn join(vm: &mut Machine, separator: &Value, arguments: &Arguments, joiner: Joiner) -> Outcome<Owned> {
    let [iterable] = arguments.unnamed()? else { return Err(arguments.refused()) };
    if let Some(sequence) = iterable.sequence() {
        let items = sequence.items(vm).to_vec();
        return vm.spend(items.len()).and_then(|()| joiner(vm, separator, &items));
    } else if !protocol::is_iterable(vm, iterable) {
        return Err(wrong_type(vm, iterable, "can only join an iterable"));
    }
    // Anything but a list or tuple is first made into a list.
    let items = protocol::collect(vm, iterable)?;
    vm.using_all(items, |vm, items| joiner(vm, separator, items))
}

fn wrong_item(vm: &mut Machine, items: &[Value], index: usize, expected: &str) -> Box<Stop> {
    let message = format!("sequence item {index}: expected {expected}, {} found", vm.class_of(&items[index]));
    wrong_type(vm, &items[index], &message)
}

/// Every item must suit the separator.
pub(super) fn alike(vm: &mut Machine, separator: &Value, items: &[Value]) -> Outcome<Owned> {
    let kind = Kind::own(separator);
    match items.iter().position(|item| !suits(vm, separator, item)) {
        Some(index) if vm.profile.str_is_bytes => {
            let message =
                format!("can only join an iterable of bytes (item {index} has type '{}')", vm.class_of(&items[index]));
            return Err(wrong_type(vm, &items[index], &message));
        }
        Some(index) => {
            return Err(wrong_item(
                vm,
                items,
                index,
                if kind == Kind::Text { "str instance" } else { "a bytes-like object" },
            ));
        }
        None => {}
    }
    if let (Some(gap), Some(objects)) =
        (separator.object(), items.iter().map(Value::object).collect::<Option<Vec<_>>>())
    {
        let functions: &[_] = if kind == Kind::Text { &[StrJoin, Join, JoinArray] } else { &[BytesJoin] };
        return vm.calls(functions, |vm| concat::join(vm, gap, &objects)).map(|whole| Owned::of(vm, whole));
    }
    let parts: Vec<Value> = items.iter().flat_map(|item| [*separator, *item]).skip(1).collect();
    end_to_end(vm, kind, &parts).and_then(|whole| vm.computed("join()", whole))
}

/// A new string of all the parts, for the next step to show.
pub(super) fn end_to_end(vm: &mut Machine, kind: Kind, parts: &[Value]) -> Outcome<Owned> {
    reserve(vm, parts.iter().fold(0, |total: usize, part| total.saturating_add(units(vm, part).len())))?;
    let all: Vec<u32> = parts.iter().flat_map(|part| units(vm, part).iter()).collect();
    vm.silently(|vm| kind.fresh(vm, &all))
}

/// Python 2's `str` and `unicode` take items of either type.
pub(super) fn mixed(vm: &mut Machine, separator: &Value, items: &[Value]) -> Outcome<Owned> {
    let objects: Vec<Addr> = items.iter().map_while(Value::object).collect();
    let is_unicode = matches!(separator, Value::Str(_)) || objects.iter().any(|object| !vm.is_bytes(*object));
    let are_all_strings = objects.len() == items.len();
    let Some(gap) = separator.object().filter(|_| is_unicode) else {
        return if are_all_strings {
            alike(vm, separator, items)
        } else {
            Err(wrong_item(vm, items, objects.len(), "string"))
        };
    };
    let entry = if vm.is_bytes(gap) { BytesJoin } else { StrJoin };
    let whole = vm.call(entry, |vm| mixing::join(vm, gap, &objects, items.len()))?;
    if are_all_strings {
        return Ok(Owned::of(vm, whole));
    }
    vm.discard(whole);
    Err(wrong_item(vm, items, objects.len(), "string or Unicode"))
}
