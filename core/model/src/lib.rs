//! A model of CPython's strings that records what it does: a `Request` goes in, and a `Trace` comes out.

mod codecs;
mod compiler;
mod heap;
mod library;
mod objects;
mod run;
mod syntax;
mod target;
#[cfg(test)]
mod tests;
mod value;
mod vm;

pub use codecs::{CodecName, Converter, DecodeFailure, Family};
pub use run::{Progress, Run, file, unrun_lines};
pub use syntax::offer_after;
pub use target::{Habits, Table, character_survey, composed};

use strscope_trace::{self as trace, Mode, Reason, Refusal, Request, Span, Trace, limits, narration};

/// Runs a request to its end, or as far as [`Trace::unrun`] says.
///
/// Without the `built-in` feature, a table that is not installed makes it a refusal.
pub fn trace(request: &Request) -> Result<Trace, Refusal> {
    let mut run = Run::new(request)?;
    loop {
        match run.advance(usize::MAX)? {
            Progress::Done(trace) => return Ok(trace),
            Progress::Paused(rest) => run = *rest,
        }
    }
}
