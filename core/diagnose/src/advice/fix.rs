//! Writes a fix: the user's statement edited, or else what to change in a call that the traceback does not show.

use super::site::Site;
use super::{Adviser, Values};
use crate::snippet::{Edit, Snippet};

fn keywords(settings: Values) -> String {
    settings.iter().map(|(keyword, value)| format!("{keyword}='{value}'")).collect::<Vec<_>>().join(", ")
}

/// `...` stands for the user's own arguments, so that none is invented.
pub fn outline(callee: &str, settings: Values) -> String {
    format!("{callee}(..., {})", keywords(settings))
}

pub fn reconfiguring(stream: &str, settings: Values) -> String {
    format!("import sys\nsys.{stream}.reconfigure({})", keywords(settings))
}

impl Adviser<'_> {
    /// Adds a part to the fix. Parts go in different places in the program, so a blank line comes between them.
    pub(super) fn offer(&mut self, part: impl AsRef<str>) {
        let earlier = self.diagnosis.fix.take().map(|earlier| earlier + "\n\n").unwrap_or_default();
        self.diagnosis.fix = Some(earlier + part.as_ref());
    }

    pub(super) fn offer_edited(&mut self, code: &Snippet, edits: impl IntoIterator<Item = Edit>) {
        self.offer(code.edited(edits));
        self.diagnosis.replaces = Some(code.text.clone());
    }

    /// A statement whose names are not the user's.
    pub(super) fn offer_example(&mut self, statement: impl AsRef<str>) {
        self.offer(statement);
        self.note("example", &[]);
    }

    pub(super) fn offer_variable(&mut self, name: &str, value: &str) {
        let is_windows = self.report.is_from_windows();
        self.offer(format!("{} {name}={value}", if is_windows { "set" } else { "export" }));
        self.note(if is_windows { "variable-windows" } else { "variable" }, &[("name", name), ("value", value)]);
    }

    /// Makes UTF-8 the encoding of files and their names. Python 2, and older releases on Windows, have no way to.
    pub(super) fn offer_utf8_default(&mut self) {
        if self.report.has_utf8_mode() {
            self.note("utf-8-mode", &[]);
            self.offer_variable("PYTHONUTF8", "1");
        } else if !self.report.is_from_windows() {
            self.offer_variable("LC_ALL", "C.UTF-8");
        }
    }

    pub(super) fn offer_outline(&mut self, callee: &str, settings: Values) {
        self.offer(outline(callee, settings));
        self.note("elsewhere", &[("call", callee)]);
    }

    /// Gives the site these arguments, such as `encoding`.
    pub(super) fn change(&mut self, site: &Site, settings: Values) {
        match site {
            Site::Call { coder, has_rival } if coder.call.is_closed => {
                self.offer_edited(coder.call.snippet, coder.setting(settings));
                if *has_rival {
                    self.doubt("rival", &[]);
                }
            }
            Site::Call { coder, .. } => {
                let settings: Vec<_> =
                    settings.iter().map(|(keyword, value)| (coder.spelling(keyword), *value)).collect();
                self.offer_outline(coder.call.callee(), &settings);
            }
            Site::Elsewhere(callee) => self.offer_outline(callee, settings),
            Site::LogHandler => self.offer_outline("logging.FileHandler", settings),
            Site::Stdin => self.change_stream("stdin", settings),
            Site::Stdout => self.change_stream("stdout", settings),
            Site::FileName => self.offer_utf8_default(),
            Site::Library { name, coder } => {
                let is_by_locale = coder.as_ref().is_none_or(|coder| coder.follows_locale());
                let is_enough = is_by_locale && matches!(settings, [("encoding", "utf-8")]);
                self.note(if is_enough { "library-default" } else { "library" }, &[("library", name)]);
                if is_enough {
                    self.offer_utf8_default();
                }
                let shown = coder.as_ref().filter(|coder| coder.call.is_closed);
                let edited = shown.map(|coder| coder.call.snippet.edited(coder.setting(settings)));
                self.note("library-authors", &[("code", &edited.unwrap_or_else(|| keywords(settings)))]);
            }
            Site::Unknown => {
                self.offer(outline("open", settings));
                self.doubt("unshown", &[]);
            }
        }
    }

    fn change_stream(&mut self, stream: &str, settings: Values) {
        if self.report.has_utf8_mode() {
            self.offer(reconfiguring(stream, settings));
            self.note("at-the-top", &[]);
        } else {
            let value = |wanted| settings.iter().find(|(keyword, _)| *keyword == wanted).map(|(_, value)| *value);
            let handler = value("errors").map(|errors| format!(":{errors}")).unwrap_or_default();
            self.offer_variable("PYTHONIOENCODING", &[value("encoding").unwrap_or("utf-8"), &handler].concat());
        }
    }
}
