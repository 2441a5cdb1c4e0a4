//! All that can happen to a player.

use strscope_trace::computer::Computer;
use strscope_trace::exchange::Change;
use strscope_trace::file::Contents;
use strscope_trace::frame::Detail;
use strscope_trace::narration::Language;
use strscope_trace::{BlockId, Mode, Reason, Release};

use super::examples::Example;

#[derive(Clone)]
pub enum Action {
    Edit(String),
    Choose(&'static Example),
    Open(String),
    OpenFile(Contents),
    /// Gives `open` a file, or takes one away.
    SetFile(String, Option<Contents>),
    SetLocale(String),
    /// Saves or declares the script in another way.
    ChangeFile(Vec<Change>),
    SetVersion(Release),
    SetComputer(Computer),
    SetUtf8Mode(Option<bool>),
    SetMode(Mode),
    SetTerminal(Option<String>),
    SetPrologue(bool),
    /// A file could not be read, or the user has cancelled the run.
    Refuse(Reason),
    /// Another try at a run that was stopped, or that lacked a download.
    Retry,
    SetLanguage(Language),
    SetDetail(Detail),
    SetSpeed(u32),
    Seek(usize),
    GoToLine(u32),
    /// From a stop of Lines to the start of its Story.
    LookInside,
    /// The same as `Edit`, where a newcomer's own program is to open in Lines.
    Type(String),
    Back,
    Next,
    NextAllocation,
    SetPlaying(bool),
    /// Time for the next step of playing.
    Tick,
    /// The bytes in flight have arrived.
    Land,
    ToggleHeader(BlockId),
}
