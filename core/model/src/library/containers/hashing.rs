//! Hashes, and whether each is the one that CPython has in every run.
//!
//! Python 3 salts the hashes of strings at each start, and many objects are hashed by address. The model has stand-ins
//! for those, which serve to find a key but must never show.

use super::table::Table;
use super::{exactly, range, slice};
use crate::heap::{Addr, Machine, Outcome, refusal};
use crate::library::classes::instance;
use crate::library::{numbers, protocol};
use crate::objects::interning;
use crate::value::{Arguments, Owned, Value};
use crate::{Reason, limits};

const OF_NONE: i64 = 0xFCA8_6420;
const XX_PRIMES: [u64; 3] = [11_400_714_785_074_694_791, 14_029_467_366_897_019_727, 2_870_177_450_012_600_261];

#[derive(Clone, Copy)]
pub(super) struct Hash {
    pub number: i64,
    pub is_real: bool,
}

/// While an object's own `__hash__` runs, whether all that it has asked `hash` for is real.
#[derive(Default)]
struct InsideHash(Option<bool>);

pub(super) fn builtin(vm: &mut Machine, arguments: &Arguments) -> Outcome<Owned> {
    let [value] = exactly(arguments)?;
    let hash = of(vm, value)?;
    match &mut vm.state_mut::<InsideHash>().0 {
        Some(is_real) => *is_real &= hash.is_real,
        None if !hash.is_real => return Err(refusal(Reason::RandomHash, vm.class_of(value))),
        None => {}
    }
    Ok(Owned::number(hash.number))
}

/// For a type's `hash` slot.
pub(in crate::library) fn number(vm: &mut Machine, value: &Value) -> Outcome<i64> {
    of(vm, value).map(|hash| hash.number)
}

pub(super) fn of(vm: &mut Machine, value: &Value) -> Outcome<Hash> {
    let hash = in_full(vm, value)?;
    if !vm.profile.has_short_int {
        return Ok(hash);
    }
    // The last 32 bits are the same, but for a large number, whose carries go round at another place.
    let is_same = vm.profile.is_plain_int(hash.number) || !numbers::is_number(value);
    Ok(Hash { number: (hash.number as i32).into(), is_real: hash.is_real && is_same })
}

fn in_full(vm: &mut Machine, value: &Value) -> Outcome<Hash> {
    let rules = &vm.profile.containers;
    match *value {
        Value::None => Ok(Hash { number: OF_NONE, is_real: !rules.hashes_none_by_address }),
        Value::Str(text) => of_string(vm, text.0),
        Value::Bytes(bytes) => of_string(vm, bytes.0),
        Value::Tuple(tuple) => {
            let parts = tuple.items(vm).to_vec();
            of_parts(vm, &parts, true)
        }
        _ if value.is_a(&range::RANGE) => of_parts(vm, &range::essence(vm, value), true),
        _ if value.is_a(&slice::SLICE) => slice::hashed_parts(vm, value).and_then(|parts| of_parts(vm, &parts, false)),
        _ if value.is_a(&super::set::FROZENSET) => of_members(vm, value),
        _ if numbers::is_number(value) => {
            let is_nan = matches!(value, Value::Float(number) if number.is_nan());
            protocol::hash(vm, value).map(|number| Hash { number, is_real: !is_nan })
        }
        _ => of_object(vm, value),
    }
}

fn of_object(vm: &mut Machine, value: &Value) -> Outcome<Hash> {
    let outer = vm.state_mut::<InsideHash>().0.replace(true);
    let number = protocol::hash(vm, value);
    let inside = std::mem::replace(&mut vm.state_mut::<InsideHash>().0, outer);
    Ok(Hash {
        number: number?,
        is_real: inside == Some(true) && instance::own_special(vm, value, "__hash__").is_some(),
    })
}

/// A string keeps its hash in its header.
fn of_string(vm: &mut Machine, text: Addr) -> Outcome<Hash> {
    let (len, mut number) = (vm.as_input(text).len, interning::stored_hash(vm, text) as i64);
    if number == -1 {
        vm.spend(len)?;
        number = interning::hash(vm, text) as i64;
    }
    Ok(Hash { number, is_real: len == 0 || !vm.profile.containers.randomizes_string_hashes })
}

/// -1 stands for an error in C, so no hash may be that.
fn finished(number: u64, instead: i64, is_real: bool) -> Hash {
    Hash { number: if number == u64::MAX { instead } else { number as i64 }, is_real }
}

fn of_parts(vm: &mut Machine, parts: &[Value], mixes_length: bool) -> Outcome<Hash> {
    vm.spend(parts.len() * limits::LOOK_UP_COST)?;
    let hashes: Vec<Hash> = vm.deeper(|vm| parts.iter().map(|part| of(vm, part)).collect())?;
    let (is_real, len) = (hashes.iter().all(|hash| hash.is_real), parts.len() as u64);
    let numbers = hashes.iter().map(|hash| hash.number as u64);
    if vm.profile.containers.mixes_hashes_well {
        let [outer, inner, seed] = XX_PRIMES;
        let mix = |sum: u64, part: u64| sum.wrapping_add(part.wrapping_mul(inner)).rotate_left(31).wrapping_mul(outer);
        let ending = if mixes_length { len ^ seed ^ 3_527_539 } else { 0 };
        return Ok(finished(numbers.fold(seed, mix).wrapping_add(ending), 1_546_275_796, is_real));
    }
    let (sum, _) = numbers.zip((0..len).rev()).fold((0x34_5678_u64, 1_000_003_u64), |(sum, factor), (part, left)| {
        ((sum ^ part).wrapping_mul(factor), factor.wrapping_add(82_520 + 2 * left))
    });
    Ok(finished(sum.wrapping_add(97_531), -2, is_real))
}

/// By exclusive or, so that the order does not matter.
fn of_members(vm: &mut Machine, set: &Value) -> Outcome<Hash> {
    vm.spend(set.own::<Table>(vm).len())?;
    let table = set.own::<Table>(vm);
    let spread = |part: u64| (part ^ (part << 16) ^ 89_869_747).wrapping_mul(3_644_798_167);
    let start = (table.len() as u64 + 1).wrapping_mul(1_927_868_237);
    let mut sum = table.entries().fold(start, |sum, entry| sum ^ spread(entry.key.hash.number as u64));
    if vm.profile.containers.mixes_hashes_well {
        sum ^= (sum >> 11) ^ (sum >> 25);
    }
    let is_real = table.entries().all(|entry| entry.key.hash.is_real);
    Ok(finished(sum.wrapping_mul(69_069).wrapping_add(907_133_923), 590_923_713, is_real))
}
