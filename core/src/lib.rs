//! A model of CPython's strings that records what it does.
//!
//! [`trace()`] runs a [`Request`] and gives a [`Trace`]. A [`Playback`] indexes that trace, and gives the [`Frame`]
//! after any step. [`narration`] puts steps into words.
//!
//! ```
//! use strscope::{Release, Request};
//!
//! let request = Request::prompt(Release::NEWEST, "len('我'.encode())");
//! assert_eq!(strscope::trace(&request).unwrap().output(), b"3\n");
//! ```

mod answering;
#[cfg(feature = "wire")]
pub mod wire;

pub use answering::{Answering, character_name};
pub use strscope_diagnose as diagnose;
pub use strscope_model::{
    Converter, Progress, Run, Table, character_survey, file as script, offer_after, trace, unrun_lines,
};
pub use strscope_trace::*;
