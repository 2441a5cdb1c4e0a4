//! The lowest layer: how the modelled releases and platforms differ, and the tables generated from each.
//!
//! Code above never compares version numbers. It asks the [`Profile`] for a named difference, or puts [`Releases`] on
//! the rows of a table of its own. A release that is added to the trace crate's list behaves as the one before it.

mod differences;
mod functions;
mod habits;
mod releases;
pub(crate) mod table;
pub(crate) mod unicode;

use std::sync::OnceLock;

pub(crate) use differences::{CharacterComplaint, CodecBlame, KeptTwice, LineCount, Profile, Singletons, SpecialSums};
pub use habits::Habits;
pub(crate) use releases::{ALL, PYTHON2, PYTHON3, Releases, WINDOWS, before, since};
pub use table::Table;
pub use unicode::{character_survey, composed};

use crate::Mode;
use crate::trace::{Platform, Release, Target};

static PROFILES: [[OnceLock<Profile>; Release::COUNT]; Platform::COUNT] = [const { [const { OnceLock::new() }; _] }; _];

impl Profile {
    pub fn of(target: Target) -> &'static Self {
        PROFILES[target.platform as usize][target.release.position()].get_or_init(|| Self::new(target))
    }

    pub fn newest() -> &'static Self {
        Self::of(Release::NEWEST.into())
    }

    /// What the last row that has this release says.
    pub fn pick<T: Copy>(&self, rows: &[(Releases, T)]) -> Option<T> {
        rows.iter().rfind(|(releases, _)| releases.contains(self)).map(|(_, value)| *value)
    }

    /// What this release calls the type that Python 3 calls `class`.
    pub fn class_name(&self, class: &'static str) -> &'static str {
        match class {
            "str" if self.str_is_bytes => "unicode",
            "bytes" if self.str_is_bytes => "str",
            _ => class,
        }
    }

    /// What stands before the quote in the `repr` of text.
    pub fn text_prefix(&self) -> &'static str {
        if self.str_is_bytes { "u" } else { "" }
    }

    /// What stands before the quote in the `repr` of bytes.
    pub fn bytes_prefix(&self) -> &'static str {
        if self.str_is_bytes { "" } else { "b" }
    }

    /// Whether an integer is an `int` to Python 2, and not a `long`.
    pub fn is_plain_int(&self, number: i64) -> bool {
        !self.has_short_int || i32::try_from(number).is_ok()
    }

    /// The largest number that one slot of a string can hold.
    pub fn max_unicode(&self) -> u32 {
        if self.is_narrow { u16::MAX.into() } else { char::MAX.into() }
    }

    pub fn is_new_shell(&self, mode: Mode) -> bool {
        self.has_new_shell && mode == Mode::Prompt
    }
}
