//! Streams: files over the request's own, those in memory, and the standard ones. Nothing reaches a real disk.
//!
//! A write takes effect at once, so a program that could see the buffering is refused: one that reads a file while
//! another object has written to it and not flushed.

pub(super) mod binary;
mod common;
mod folder;
mod lines;
pub(super) mod memory_text;
pub(super) mod opening;
pub(super) mod standard;
mod store;
pub(super) mod string_io;
pub(super) mod text;
mod text_reading;

pub(crate) use folder::Folder;
