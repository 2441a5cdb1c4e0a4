//! Builtins, methods, modules and operators: what a program can do with each type of value.
//!
//! Each type and module has one table, and each row says which releases have it. What only Python 2 does is in
//! [`python2`]. A name that real Python has and no table does is refused.

mod annotations;
mod attributes;
mod builtins;
mod c_api;
mod captions;
mod characters;
mod classes;
mod containers;
mod exceptions;
mod files;
mod formatting;
mod identity;
mod iteration;
mod lacks;
mod modules;
mod names;
mod numbers;
mod operators;
mod parameters;
mod past;
mod printing;
mod protocol;
mod python2;
mod reprs;
mod slicing;
mod special_names;
mod standard;
mod text;
mod things;
mod types;

pub(crate) use exceptions::{Printed, Report, report};
pub(crate) use files::Folder;
pub(crate) use files::standard::flush_line;
pub(crate) use lacks::lack;
pub(crate) use past::Past;
pub(crate) use printing::flush;
pub(crate) use standard::Standard;
