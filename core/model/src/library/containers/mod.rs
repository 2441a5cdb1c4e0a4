//! Lists, tuples, ranges, dicts and sets. Their operators are rows, as those of any object are.
//!
//! Dicts and sets have CPython's own order wherever that is the same in every run. Where it is not, [`unordered`] does
//! what does not depend on it, and the rest is refused.

mod dict;
mod dict_filling;
pub(super) mod hashing;
mod keyed;
mod list;
pub(super) mod range;
mod sequences;
mod set;
mod set_algebra;
mod sizes;
pub(super) mod slice;
mod sorting;
mod table;
mod table_iterator;
mod timsort;
pub(super) mod unordered;
mod views;
pub(super) mod writing;

pub(super) use dict::{DICT, dict_entries, dict_get, dict_store, first_entries};
pub(super) use dict_filling::{dict_merge, keyword_dict, new_dict};
pub(super) use keyed::missing as key_error;
pub(super) use list::LIST;
pub(super) use sequences::{TUPLE, like};
pub(super) use set::{is_set, may_be_one_frozenset, new_set_of, set_add};
pub(super) use sizes::size_of;
pub(super) use slice::new_slice;

use crate::heap::Outcome;
use crate::target::{ALL, PYTHON2, PYTHON3};
use crate::value::table::{Row, Rows};
use crate::value::{Arguments, Builtin, Type, Value};

/// The row of a method or a function whose result is one step.
macro_rules! announced {
    (method $name:expr, $releases:expr, $body:expr) => {
        $crate::value::table::method($name, $releases, |vm, own, arguments| {
            let body: $crate::value::table::MethodBody = $body;
            body(vm, own, arguments).and_then(|value| vm.computed(concat!($name, "()"), value))
        })
    };
    (function $name:expr, $releases:expr, $body:expr) => {
        $crate::value::table::function($name, $releases, announced!($name, $body))
    };
    ($name:expr, $body:expr) => {
        |vm, arguments| {
            let body: $crate::value::table::FunctionBody = $body;
            body(vm, arguments).and_then(|value| vm.computed(concat!($name, "()"), value))
        }
    };
}
pub(super) use announced;

pub(super) static FUNCTIONS: Rows<Builtin> = &[
    announced!(function "range", PYTHON2, range::as_list),
    announced!(function "sorted", ALL, sorting::sorted),
    announced!(function "hash", ALL, hashing::builtin),
];

pub(super) static TYPES: Rows<&Type> = &[
    Row::new("list", ALL, &LIST),
    Row::new("tuple", ALL, &TUPLE),
    Row::new("dict", ALL, &dict::DICT),
    Row::new("set", ALL, &set::SET),
    Row::new("frozenset", ALL, &set::FROZENSET),
    Row::new("range", PYTHON3, &range::RANGE),
    Row::new("xrange", PYTHON2, &range::XRANGE),
    Row::new("slice", ALL, &slice::SLICE),
];

/// The arguments of what takes just so many, and no keywords.
pub(super) fn exactly<'a, const N: usize>(arguments: &Arguments<'a>) -> Outcome<&'a [Value; N]> {
    arguments.unnamed()?.try_into().map_err(|_| arguments.refused())
}

/// The same where one more may follow.
pub(super) fn with_optional<'a, const N: usize>(
    arguments: &Arguments<'a>,
) -> Outcome<(&'a [Value; N], Option<&'a Value>)> {
    match arguments.unnamed()?.split_first_chunk() {
        Some((required, rest)) if rest.len() <= 1 => Ok((required, rest.first())),
        _ => Err(arguments.refused()),
    }
}

/// The arguments that can only be given by keyword.
pub(super) fn keywords<'a, const N: usize>(
    arguments: &Arguments<'a>,
    names: [&str; N],
) -> Outcome<[Option<&'a Value>; N]> {
    let mut bound = [None; N];
    arguments.bind_after(arguments.positional().len(), &names, &mut bound).map(|()| bound)
}
