//! How much the evidence carries.

use crate::plausibility::{BIT, Cost};

/// How far the best answer must be ahead of any other. `tests/garbling/score.py` shows how often each is then right.
const SURE: Cost = 16 * BIT;
const LIKELY: Cost = 3 * BIT;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Confidence {
    Unknown,
    /// It is one of the first findings.
    Choice,
    Likely,
    Sure,
}

impl Confidence {
    pub(crate) fn of_lead(lead: Cost) -> Self {
        match lead {
            SURE.. => Self::Sure,
            LIKELY.. => Self::Likely,
            _ => Self::Choice,
        }
    }

    /// As the catalogues select by it.
    pub(crate) fn word(self) -> &'static str {
        ["unknown", "choice", "likely", "sure"][self as usize]
    }
}
