//! What a user asks to have traced.

use crate::Profile;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mode {
    /// Each statement compiles alone, expressions echo, and an error ends only its statement.
    #[default]
    Prompt,
    /// The whole text compiles first, and the first error ends the run.
    Script,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Request {
    pub profile: &'static Profile,
    pub program: String,
    pub mode: Mode,
}

impl Request {
    pub fn prompt(profile: &'static Profile, program: &str) -> Self {
        Self { profile, program: program.to_owned(), mode: Mode::Prompt }
    }
}

impl Mode {
    pub fn name(self) -> &'static str {
        match self {
            Self::Prompt => "prompt",
            Self::Script => "script",
        }
    }

    pub fn named(name: &str) -> Option<Self> {
        [Self::Prompt, Self::Script].into_iter().find(|mode| mode.name().eq_ignore_ascii_case(name.trim()))
    }
}
