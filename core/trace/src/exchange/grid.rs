//! One script saved in several ways and declared in several ways, and how each pair turns out.

use serde::{Deserialize, Serialize};

use super::Change;
use crate::Word;
use crate::file::Saved;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Grid {
    pub declared: Vec<Option<String>>,
    pub rows: Vec<(Saved, Vec<Cell>)>,
    /// What a legacy file may be in. Each has a column.
    pub guesses: Vec<Guess>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Cell {
    /// What makes this cell's script of the present one. The present one's own cell has none.
    pub changes: Vec<Change>,
    pub verdict: Verdict,
    /// The error, or else what the terminal shows first. For [`Verdict::Reads`], a sample of the text.
    pub detail: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Verdict {
    Right,
    /// It is accepted, and only its owner can tell whether the text is right.
    Reads,
    /// It is accepted, but its bytes do not mean in the declared encoding what was typed.
    Misread,
    /// A `SyntaxError`.
    Rejected,
    /// Any other error.
    Fails,
    /// It cannot be saved so, or reading it is not modelled.
    Absent,
}

impl Verdict {
    pub fn name(self) -> &'static str {
        ["right", "reads", "misread", "rejected", "fails", "absent"][self as usize]
    }
}

/// An encoding that a file may be in, and what its first text past ASCII then says.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Guess {
    #[serde(deserialize_with = "crate::word::unpack")]
    pub encoding: Word,
    pub sample: String,
}
