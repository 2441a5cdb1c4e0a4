//! What a player asks of the script that mounts it.

use strscope_trace::narration::{Catalogue, Language, SourceLink};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(typescript_custom_section)]
const HOST: &str = r#"
export interface Host {
  load(name: string, isLate: boolean, done: (text?: string) => boolean): void;
  ask(number: number, question: Uint8Array, fileName: string): boolean;
  cancel(): void;
  changed(hasStepped: boolean): void;
}"#;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(typescript_type = "Host")]
    #[derive(Clone, PartialEq)]
    pub type Host;

    /// Fetches one of the site's files, and calls `done` with its text, or with nothing if it cannot be had.
    /// That returns whether the text is what the file should hold. A file that `is_late` waits until the wasm is whole.
    #[wasm_bindgen(method)]
    fn load(this: &Host, name: &str, is_late: bool, done: JsValue);

    /// Puts a packed question to the engine, in place of any earlier one. The news comes through the `Handle`.
    /// Returns whether the build has the replies ready in that file.
    #[wasm_bindgen(method)]
    pub fn ask(this: &Host, number: u32, question: Vec<u8>, file_name: &str) -> bool;

    /// No answer is wanted any more.
    #[wasm_bindgen(method)]
    pub fn cancel(this: &Host);

    /// The player has drawn a new state, perhaps because the reader has stepped.
    #[wasm_bindgen(method)]
    pub fn changed(this: &Host, has_stepped: bool);
}

/// A file of the site that the player fetches when it needs it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Words(Catalogue),
    Sources,
}

impl Part {
    pub fn file_name(self) -> String {
        match self {
            Self::Words(catalogue) => catalogue.file_name(),
            Self::Sources => SourceLink::FILE_NAME.to_owned(),
        }
    }

    /// Whether the code that shows it is left out of the first downloads.
    fn is_late(self) -> bool {
        let is_late = |words| Language::ALL.iter().any(|language| [language.code(), language.lines()].contains(&words));
        if let Self::Words(words) = self { is_late(words) } else { true }
    }

    pub fn is_installed(self) -> bool {
        match self {
            Self::Words(words) => words.is_installed(),
            Self::Sources => SourceLink::is_installed(),
        }
    }

    /// Takes the text of its file, and returns whether that is what it was.
    fn install(self, text: String) -> bool {
        match self {
            _ if self.is_installed() => true,
            Self::Words(words) => words.install(text.leak()),
            Self::Sources => SourceLink::install(text.leak()),
        }
    }
}

impl Host {
    /// Fetches and installs a part, and tells `done` whether that worked.
    pub fn install(&self, part: Part, done: impl FnOnce(bool) + 'static) {
        let done = Closure::once_into_js(move |text: Option<String>| {
            let is_installed = text.is_some_and(|text| part.install(text));
            done(is_installed);
            is_installed
        });
        self.load(&part.file_name(), part.is_late(), done);
    }
}
