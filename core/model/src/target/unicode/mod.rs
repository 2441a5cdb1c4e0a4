//! What each release knows about characters, from its own version of Unicode.
//!
//! Everything here works on code points, lone surrogates included. A function that returns a `Result` may need a table,
//! and its only error is that the table is not there yet: pass that on with `?`. ASCII never needs one.

pub(crate) mod case;
pub(crate) mod classes;
mod database;
pub(crate) mod forms;
mod hangul;
pub(crate) mod names;
pub(crate) mod properties;
mod survey;
#[cfg(all(test, feature = "built-in"))]
mod tests;

pub use classes::{is_ascii_space, is_printable, space_test};
pub use strscope_trace::unicode::{escape, is_surrogate, utf8};
pub use survey::character_survey;
