//! What the player may have to wait for.

use strscope::Table;
use strscope::narration::Catalogue;

/// A file of the site that only some traces need.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Table(Table),
    Words(Catalogue),
}

impl Part {
    pub fn name(self) -> String {
        match self {
            Self::Table(table) => table.name().to_owned(),
            Self::Words(catalogue) => catalogue.name(),
        }
    }

    pub fn file_name(self) -> String {
        match self {
            Self::Table(table) => table.file_name(),
            Self::Words(catalogue) => catalogue.file_name(),
        }
    }

    /// Returns whether the text is what was wanted.
    pub fn install(self, text: String) -> bool {
        match self {
            Self::Table(table) => table.install(text.leak()),
            Self::Words(catalogue) => catalogue.install(text.leak()),
        }
    }
}
