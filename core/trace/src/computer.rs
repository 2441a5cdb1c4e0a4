//! The computer that a program runs on: its platform, and the encodings that it has when nobody has changed them.

use crate::narration::Language;
use crate::{Argument, Mode, Platform, Request};

/// Each ANSI code page of Windows, and the OEM code page that its console starts in.
const CODE_PAGES: [(&str, &str); 14] = [
    ("cp1252", "cp437"),
    ("cp1250", "cp852"),
    ("cp1251", "cp866"),
    ("cp1253", "cp737"),
    ("cp1254", "cp857"),
    ("cp1255", "cp862"),
    ("cp1256", "cp720"),
    ("cp1257", "cp775"),
    ("cp1258", "cp1258"),
    ("cp874", "cp874"),
    ("cp932", "cp932"),
    ("cp936", "cp936"),
    ("cp949", "cp949"),
    ("cp950", "cp950"),
];

/// `None` unless `ansi` is an ANSI code page, written as `cp936` is.
pub fn oem_code_page(ansi: &str) -> Option<&'static str> {
    CODE_PAGES.iter().find(|(known, _)| known.eq_ignore_ascii_case(ansi)).map(|(_, oem)| *oem)
}

impl Platform {
    pub fn usual_locale(self) -> &'static str {
        match self {
            Self::Linux => Request::USUAL_LOCALE,
            Self::Windows => CODE_PAGES[0].0,
        }
    }

    pub fn usual_terminal(self, locale: &str) -> &'static str {
        oem_code_page(locale).filter(|_| self == Self::Windows).unwrap_or(Request::USUAL_TERMINAL)
    }
}

/// A whole set of settings, which a reader picks by a plain name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Computer {
    pub platform: Platform,
    pub locale: &'static str,
    /// Its output goes to a file or a pipe.
    pub is_redirected: bool,
}

impl Computer {
    pub const LINUX: Self = Self { platform: Platform::Linux, locale: Request::USUAL_LOCALE, is_redirected: false };

    pub const fn windows(locale: &'static str) -> Self {
        Self { platform: Platform::Windows, locale, is_redirected: false }
    }

    pub const fn redirected(self) -> Self {
        Self { is_redirected: true, ..self }
    }

    /// Those in the menu.
    pub fn all() -> impl Iterator<Item = Self> {
        let windows = ["cp1252", "cp936", "cp932", "cp1251"].map(Self::windows);
        [Self::LINUX].into_iter().chain(windows).flat_map(|computer| [computer, computer.redirected()])
    }

    /// The one whose settings the request has, if they have not been changed one by one.
    pub fn of(request: &Request) -> Option<Self> {
        Self::all().find(|computer| {
            (computer.platform, computer.locale, computer.terminal())
                == (request.target.platform, &request.locale, request.terminal.as_deref())
        })
    }

    fn terminal(self) -> Option<&'static str> {
        (!self.is_redirected).then(|| self.platform.usual_terminal(self.locale))
    }

    pub fn put_in(self, request: &mut Request) {
        (request.target.platform, request.locale) = (self.platform, self.locale.to_owned());
        request.terminal = self.terminal().map(str::to_owned);
    }

    /// `windows-cp936-redirected`
    pub fn key(self) -> String {
        [self.platform.name(), "-", self.locale, if self.is_redirected { "-redirected" } else { "" }].concat()
    }
}

impl Language {
    /// What a reader calls the computer that a request runs on.
    pub fn computer(self, request: &Request) -> String {
        let is_windows = request.target.platform == Platform::Windows;
        let locale = if is_windows { &request.locale } else { request.target.platform.name() };
        let output = request.terminal.as_ref().map_or(Request::PIPE, |_| if is_windows { "console" } else { "" });
        self.rich("computer", &[("locale", Argument::Text(locale)), ("output", Argument::Text(output))]).to_string()
    }

    /// The same with each setting that is not that computer's own. Nothing for plain Linux.
    pub fn computer_in_words(self, request: &Request) -> Vec<String> {
        let is_linux = request.target.platform == Platform::Linux;
        let terminal = request.terminal.as_ref().filter(|name| *name != request.usual_terminal());
        let parts = [
            (Computer::of(request) != Some(Computer::LINUX)).then(|| self.computer(request)),
            (is_linux && request.locale != Request::USUAL_LOCALE)
                .then(|| self.setting("fixed-locale", &request.locale)),
            terminal.map(|name| self.setting("fixed-terminal", name)),
        ];
        parts.into_iter().flatten().collect()
    }

    fn setting(self, key: &str, name: &str) -> String {
        self.rich(key, &[("name", Argument::Text(name))]).to_string()
    }

    /// All that a result depends on, beside the program.
    pub fn settings(self, request: &Request, version: &str) -> String {
        let saved = request.saved.encoding.as_deref().filter(|_| request.mode == Mode::Script);
        let mut parts = vec![format!("CPython {version}")];
        parts.extend(
            saved.map(|name| self.setting("fixed-saved", name) + if request.saved.has_bom { " + BOM" } else { "" }),
        );
        parts.extend(self.computer_in_words(request));
        parts.extend(request.utf8_mode.map(|mode| self.utf8_mode(Some(mode))));
        parts.join(" · ")
    }

    pub fn utf8_mode(self, mode: Option<bool>) -> String {
        let state = mode.map_or("", |is_on| if is_on { "on" } else { "off" });
        self.rich("utf8", &[("state", Argument::Text(state))]).to_string()
    }
}
