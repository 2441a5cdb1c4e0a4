//! What `sys.getsizeof` says of a container. That leaves out the items themselves.

use super::table::{FEWEST_SLOTS, Scheme, Table};
use super::{dict, range, slice};
use crate::heap::Machine;
use crate::library::text;
use crate::value::Value;

const POINTER: usize = 8;
const LIST_HEADER: usize = 40;
/// These two include the smallest table.
const SET_HEADER: usize = 200;
const OLD_DICT_HEADER: usize = 248;
const DICT_HEADER: usize = 48;

/// `None` if it is no container, or if its size depends on a past that the model does not follow.
pub(in crate::library) fn size_of(vm: &Machine, value: &Value) -> Option<usize> {
    let rules = &vm.profile.containers;
    let own = match *value {
        Value::Tuple(tuple) => rules.tuple_header + tuple.len(vm) * POINTER,
        Value::List(list) => LIST_HEADER + list.room(vm)? * POINTER,
        _ if value.is_a(&text::BYTEARRAY) => return Some(text::size_of_bytearray(vm, value)),
        _ if value.is_a(&range::RANGE) => return Some(48),
        _ if value.is_a(&range::XRANGE) => return Some(40),
        _ if value.is_a(&slice::SLICE) => 40,
        _ => {
            let table = value.get::<Table>(vm).filter(|table| table.is_size_real)?;
            let outside = if table.slots() > FEWEST_SLOTS { table.slots() } else { 0 };
            match table.scheme {
                Scheme::Ordered if table.is_allocated => DICT_HEADER + keys_size(vm, table),
                Scheme::Ordered => DICT_HEADER,
                _ if value.is_a(&dict::DICT) => OLD_DICT_HEADER + outside * 3 * POINTER,
                _ => SET_HEADER + outside * 2 * POINTER,
            }
        }
    };
    Some(rules.collector_header + own)
}

/// A header, an index for each slot, and entries for two thirds of them.
fn keys_size(vm: &Machine, table: &Table) -> usize {
    let (slots, is_lean) = (table.slots(), vm.profile.containers.has_text_only_dicts);
    let index = match slots {
        ..=0x80 => 1,
        ..=0x8000 => 2,
        _ => 4,
    };
    let (header, fields) = (if is_lean { 32 } else { 40 }, if is_lean && table.has_only_held_text { 2 } else { 3 });
    header + slots * index + slots * 2 / 3 * fields * POINTER
}
