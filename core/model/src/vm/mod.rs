//! Runs code objects: a flat evaluator with frames and an exception table, which can pause at any statement.
//!
//! It knows no builtin, method or module. Whoever starts it hands it a [`Library`].

mod appending;
mod binding;
mod calls;
mod complaints;
mod evaluator;
mod execution;
mod frame;
mod function;
mod generator;
mod globals;
mod handling;
mod instructions;
mod library;
mod lines;
mod restraint;
mod specialising;
mod stack;
mod statements;
mod unpacking;
mod variables;

pub(crate) use calls::have_keywords_moved;
pub(crate) use evaluator::{Pace, call, is_lent, statements_begun};
pub(crate) use execution::Execution;
pub(crate) use function::{BoundFunction, Function};
pub(crate) use globals::Globals;
pub(crate) use handling::Handling;
pub(crate) use library::Library;
pub(crate) use lines::stop as stop_line;
