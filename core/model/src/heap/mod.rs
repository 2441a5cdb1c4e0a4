//! Simulated memory, and the record of what happens to it.
//!
//! Objects are bytes in [`Memory`], at addresses that the allocator chooses. Every change goes through the [`Machine`],
//! which tells the [`Recorder`], so a trace cannot disagree with the memory that the model reads back.

mod access;
mod allocator;
mod census;
mod exception;
mod exception_class;
pub(crate) mod layout;
mod line_notes;
mod machine;
mod memory;
mod python_stack;
mod recorder;
mod states;
#[cfg(test)]
mod testing;
mod warnings;

pub(crate) use exception::{CodecFailure, Exception, ObjectId, Outcome, Stop, error, refusal};
pub(crate) use exception_class::ExceptionClass;
pub(crate) use machine::Machine;
pub(crate) use memory::Memory;
pub(crate) use memory::Tally;
pub(crate) use recorder::{Recorder, Volume};
pub(crate) use states::LayerState;
pub(crate) use strscope_trace::{Addr, BlockId, Region, Shape, little_endian};
