//! All that passes between strscope's model of CPython and whatever draws it.
//!
//! A [`Request`] goes in, and a [`Trace`] or a [`Refusal`] comes out. A trace describes itself, down to its structs'
//! layouts, so nothing here knows a rule of CPython's. A [`Playback`] indexes a trace and gives the [`Frame`] after any
//! step, and [`narration`] puts steps into words. [`exchange`] packs both directions as bytes.

mod block;
mod calls;
pub mod choices;
pub mod computer;
mod event;
pub mod exchange;
mod exhibit;
pub mod file;
pub mod frame;
pub mod framing;
mod function;
pub mod goal;
pub mod layout;
pub mod limits;
pub mod lines;
pub mod link;
pub mod narration;
mod refusal;
mod request;
mod span;
mod step;
mod target;
mod trace;
pub mod unicode;
pub mod utf8;
mod value;
mod word;

pub use block::{Addr, BlockId, Region, Shape, little_endian};
pub use calls::{CallId, PythonCall, StackEntry};
pub use event::{Event, Kind, Rank};
pub use exhibit::{Exhibit, Item, Mask, Row, RowLabel, State, Tone};
pub use frame::{Frame, Playback};
pub use function::Function;
pub use refusal::{Lack, Reason, Refusal};
pub use request::{Mode, Request};
pub use span::Span;
pub use step::{Effect, Finding, Input, Live, Origin, Phase, Reading, Step, Totals};
pub use target::{Platform, Release, Target};
pub use trace::{Build, Trace};
pub use value::{Argument, Value};
pub use word::{Word, kept as kept_word};
