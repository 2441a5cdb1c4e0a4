//! What a program can ask about characters: the methods that test and change case, and the module `unicodedata`.
//!
//! `target::unicode` works out each answer. Here it becomes an object, in one step.

mod methods;
mod unicodedata;

pub(super) use methods::{OF_ALL, OF_TEXT};
pub(super) use unicodedata::UNICODEDATA;

use crate::heap::{Machine, Outcome};
use crate::limits::LOOK_UP_COST;
use crate::objects::Str;

/// The code points of a text, paid for as if each were looked up in a table.
fn looked_up(vm: &mut Machine, text: Str) -> Outcome<Vec<u32>> {
    vm.spend(text.len(vm).saturating_mul(LOOK_UP_COST))?;
    Ok(text.chars(vm).collect())
}
