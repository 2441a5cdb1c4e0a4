//! What `sys.getsizeof` says of a container. That leaves out the items themselves.

use super::table::{FEWEST_SLOTS, Scheme, Table};
use super::{dict, range, slice};
use crate::heap::Machine;
use crate::library::text;
use crate::value::{POINTER, Value};

/// These two include the smallest table.
const SET_HEADER: usize = 200;
const OLD_DICT_HEADER: usize = 248;
const DICT_HEADER: usize = 48;

/// `None` if it is no container, or if its size depends on a past that the model does not follow.
pub(in crate::library) fn size_of(vm: &Machine, value: &Value) -> Option<usize> {
    match *value {
        Value::Tuple(sequence) | Value::List(sequence) => sequence.room(vm).map(|_| sequence.size(vm)),
        _ if value.is_a(&text::BYTEARRAY) => Some(text::size_of_bytearray(vm, value)),
        _ if value.is_a(&range::RANGE) => Some(48),
        _ if value.is_a(&range::XRANGE) => Some(40),
        _ if value.is_a(&slice::SLICE) => Some(vm.profile.containers.collector_header + 40),
        _ => value.get::<Table>(vm).filter(|table| table.is_size_real).map(|_| table_size(vm, value)),
    }
}

/// Brings the totals up to date with a dict or a set.
pub(super) fn weigh(vm: &mut Machine, owner: &Value) {
    owner.id().into_iter().for_each(|id| vm.weigh(id, table_size(vm, owner)));
}

fn table_size(vm: &Machine, owner: &Value) -> usize {
    let table = owner.own::<Table>(vm);
    let outside = if table.slots() > FEWEST_SLOTS { table.slots() } else { 0 };
    let own = match table.scheme {
        Scheme::Ordered if table.is_allocated => DICT_HEADER + keys_size(vm, table),
        Scheme::Ordered => DICT_HEADER,
        _ if owner.is_a(&dict::DICT) => OLD_DICT_HEADER + outside * 3 * POINTER,
        _ => SET_HEADER + outside * 2 * POINTER,
    };
    vm.profile.containers.collector_header + own
}

/// A header, an index for each slot, and entries for two thirds of them.
fn keys_size(vm: &Machine, table: &Table) -> usize {
    let (slots, is_lean) = (table.slots(), vm.profile.containers.has_text_only_dicts);
    let index = match slots {
        ..=0x80 => 1,
        0x81..=0x8000 => 2,
        _ => 4,
    };
    let (header, fields) = (if is_lean { 32 } else { 40 }, if is_lean && table.has_only_held_text { 2 } else { 3 });
    header + slots * index + slots * 2 / 3 * fields * POINTER
}
