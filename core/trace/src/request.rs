//! What a user asks to have traced.

use serde::{Deserialize, Serialize};

use crate::Target;
use crate::file::{Contents, Opened, Saved};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Mode {
    /// Each statement compiles alone, expressions echo, and an error ends only its statement.
    #[default]
    Prompt,
    /// The whole text compiles first, and the first error ends the run.
    Script,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Request {
    pub target: Target,
    pub program: String,
    pub mode: Mode,
    /// How a script is written to its file.
    pub saved: Saved,
    /// A script's own bytes. `program` and `saved` then only describe them, once the model has read them.
    pub file: Option<Contents>,
    pub opened: Opened,
    /// The encoding of standard output, or on Windows the console's code page. `None` is a pipe.
    pub terminal: Option<String>,
    /// Begin with how the codec registry came to be.
    pub prologue: bool,
    /// The encoding that `open` assumes outside UTF-8 mode. On Windows it is the ANSI code page.
    pub locale: String,
    /// `None` leaves UTF-8 mode as the release has it.
    pub utf8_mode: Option<bool>,
    /// What `open` can find, by name.
    pub files: Vec<(String, Contents)>,
}

impl Request {
    pub const USUAL_TERMINAL: &str = "utf-8";
    pub const USUAL_LOCALE: &str = "utf-8";
    pub const PIPE: &str = "pipe";

    pub fn prompt(target: impl Into<Target>, program: &str) -> Self {
        let target = target.into();
        let locale = target.platform.usual_locale();
        Self {
            target,
            program: program.to_owned(),
            mode: Mode::Prompt,
            saved: Saved::default(),
            file: None,
            opened: Opened::default(),
            terminal: Some(target.platform.usual_terminal(locale).to_owned()),
            prologue: false,
            locale: locale.to_owned(),
            utf8_mode: None,
            files: Vec::new(),
        }
    }

    /// Sets the locale and the terminal. Each that is not given is the usual one for the platform.
    pub fn set_encodings(&mut self, locale: Option<&str>, terminal: Option<&str>) {
        locale.unwrap_or(self.target.platform.usual_locale()).trim().clone_into(&mut self.locale);
        self.terminal = Self::terminal_named(terminal.unwrap_or(self.usual_terminal()));
    }

    pub fn usual_terminal(&self) -> &'static str {
        self.target.platform.usual_terminal(&self.locale)
    }

    /// Takes the place of any file of that name.
    pub fn add_file(&mut self, name: &str, content: Contents) {
        self.files.retain(|(other, _)| other != name);
        self.files.push((name.to_owned(), content));
    }

    /// Reads the terminal as links and the command line write it: an encoding, or `pipe`.
    pub fn terminal_named(name: &str) -> Option<String> {
        Some(name.trim().to_owned()).filter(|name| !name.eq_ignore_ascii_case(Self::PIPE))
    }

    pub fn terminal_name(&self) -> &str {
        self.terminal.as_deref().unwrap_or(Self::PIPE)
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
