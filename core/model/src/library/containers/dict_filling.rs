//! Making dicts, and filling them from others. In Python 2, how large a table starts decides its order.

use super::dict::{DICT, dict_store};
use super::table::{Entry, FEWEST_SLOTS, Scheme, Table};
use super::{keyed, sizes, unordered, with_optional};
use crate::heap::{Exception, ExceptionClass, Machine, Outcome, error};
use crate::library::{operators, protocol};
use crate::value::{Arguments, Owned, Value};
use crate::vm::have_keywords_moved;

/// So many keys fit in the smallest table.
const FEW: usize = 5;
/// Python 3 builds a longer display in pieces.
const LONGEST_WHOLE_DISPLAY: usize = 15;

/// An empty dict, for a display of so many entries. A comprehension gives 0.
pub(in crate::library) fn new_dict(vm: &mut Machine, entries: usize) -> Outcome<Owned> {
    let is_old = vm.profile.containers.has_old_tables;
    let mut table = Table::new(if is_old { Scheme::Old } else { Scheme::Ordered });
    if entries > FEW {
        table.rebuild(if is_old { entries + 1 } else { (entries * 3).div_ceil(2) });
        table.is_size_real = is_old || entries <= LONGEST_WHOLE_DISPLAY;
    }
    vm.create(&DICT, table).inspect(|dict| sizes::weigh(vm, dict))
}

/// An empty dict for `**kwargs`.
pub(in crate::library) fn keyword_dict(vm: &mut Machine) -> Outcome<Owned> {
    let dict = new_dict(vm, 0)?;
    dict.own_mut::<Table>(vm).doubts_collisions = have_keywords_moved(vm);
    Ok(dict)
}

/// An empty dict that comes from calling the type.
fn called(vm: &mut Machine) -> Outcome<Owned> {
    let dict = new_dict(vm, 0)?;
    dict.own_mut::<Table>(vm).is_allocated = vm.profile.containers.allocates_called_dict;
    sizes::weigh(vm, &dict);
    Ok(dict)
}

pub(super) fn construct(vm: &mut Machine, arguments: &Arguments) -> Outcome<Owned> {
    let dict = called(vm)?;
    vm.filling(dict, |vm, dict| update(vm, dict, arguments))
}

pub(super) fn copy(vm: &mut Machine, source: &Value) -> Outcome<Owned> {
    let dict = new_dict(vm, 0)?;
    vm.filling(dict, |vm, dict| merge(vm, dict, source))
}

pub(super) fn update(vm: &mut Machine, dict: &Value, arguments: &Arguments) -> Outcome<()> {
    let is_moved = have_keywords_moved(vm);
    match arguments.positional() {
        [] => {}
        [source] => absorb(vm, dict, source)?,
        _ => return Err(arguments.refused()),
    }
    if arguments.keywords.is_empty() {
        return Ok(());
    }
    let mut named: Vec<_> = arguments.keywords.iter().zip(&arguments.values[arguments.positional().len()..]).collect();
    if vm.profile.containers.has_old_tables {
        // Python 2 takes them off the stack into a dict of their own.
        named.reverse();
    }
    dict.own_mut::<Table>(vm).doubts_collisions |= is_moved;
    let keywords = new_dict(vm, 0)?;
    vm.using(keywords, |vm, keywords| {
        for (name, value) in named {
            let name = vm.unseen(|vm| Owned::name(vm, name))?;
            vm.using(name, |vm, name| dict_store(vm, keywords, name, value))?;
        }
        merge(vm, dict, keywords)
    })
}

/// Takes in a dict, anything else that has `keys`, or an iterable of pairs.
pub(super) fn absorb(vm: &mut Machine, dict: &Value, source: &Value) -> Outcome<()> {
    if dict_merge(vm, dict, source)? {
        return Ok(());
    } else if protocol::has_special(vm, source, "keys") {
        let names = protocol::call_method(vm, source, "keys", &[])?;
        let names = vm.using(names, protocol::collect)?;
        return vm.using_all(names, |vm, names| {
            names.iter().try_for_each(|name| {
                let value = operators::item(vm, source, name)?;
                vm.using(value, |vm, value| dict_store(vm, dict, name, value))
            })
        });
    }
    let mut count = 0;
    protocol::each(vm, source, &mut |vm, pair| {
        count += 1;
        vm.using(pair, |vm, pair| store_pair(vm, dict, pair, count - 1))
    })
}

fn store_pair(vm: &mut Machine, dict: &Value, pair: &Value, index: usize) -> Outcome<()> {
    if !protocol::is_iterable(vm, pair) {
        let message = format!("cannot convert dictionary update sequence element #{index} to a sequence");
        let is_note = vm.profile.containers.notes_bad_pair;
        let mut exception =
            Exception::new(ExceptionClass::TypeError, if is_note { "object is not iterable" } else { &message });
        exception.note = is_note.then(|| message.replacen('c', "C", 1));
        return Err(exception.into());
    }
    let parts = protocol::collect(vm, pair)?;
    vm.using_all(parts, |vm, parts| match parts {
        [key, value] => dict_store(vm, dict, key, value),
        _ => {
            let len = parts.len();
            let message = format!("dictionary update sequence element #{index} has length {len}; 2 is required");
            Err(error(ExceptionClass::ValueError, &message))
        }
    })
}

/// Takes in `source` if it is a dict, and says whether it is.
pub(in crate::library) fn dict_merge(vm: &mut Machine, dict: &Value, source: &Value) -> Outcome<bool> {
    if source.is_a(&DICT) { merge(vm, dict, source).map(|()| true) } else { Ok(false) }
}

fn merge(vm: &mut Machine, dict: &Value, source: &Value) -> Outcome<()> {
    let other = source.own::<Table>(vm);
    let (more, is_ordered) = (other.len(), other.has_known_order());
    if more == 0 || dict.is(source) {
        return Ok(());
    }
    let is_plain = other.is_size_real && other.slots() == FEWEST_SLOTS && other.removed() == 0;
    let table = dict.own_mut::<Table>(vm);
    table.reserve(more);
    table.is_order_real &= is_ordered;
    // Each release of Python 3 has its own ways to make room.
    table.is_size_real &= table.scheme == Scheme::Old
        || (is_plain && table.slots() == FEWEST_SLOTS && table.removed() == 0 && table.len() + more <= FEW);
    sizes::weigh(vm, dict);
    keyed::each(vm, source, &mut |vm, entry| keyed::put_reserved(vm, dict, entry))
}

pub(super) fn from_keys(vm: &mut Machine, arguments: &Arguments) -> Outcome<Owned> {
    let ([source], value) = with_optional(arguments)?;
    let (dict, value) = (called(vm)?, *value.unwrap_or(&Value::None));
    vm.filling(dict, |vm, dict| {
        let Some(other) = source.get::<Table>(vm) else {
            dict.own_mut::<Table>(vm).is_order_real = !unordered::applies(vm, source);
            return unordered::all(vm, source, &mut |vm, name| dict_store(vm, dict, name, &value).map(|()| true))
                .map(drop);
        };
        let (expected, is_ordered) = (other.len(), other.has_known_order());
        let table = dict.own_mut::<Table>(vm);
        table.rebuild(expected / 2 * 3 + 1);
        table.is_order_real = is_ordered;
        table.is_size_real = table.scheme == Scheme::Old;
        keyed::each(vm, source, &mut |vm, entry| keyed::put_reserved(vm, dict, Entry { value, ..entry }))
    })
}
