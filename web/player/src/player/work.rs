//! What the page needs to know in order to keep the user's work: which program this is, and its whole link.

use std::hash::{DefaultHasher, Hash, Hasher};

use strscope_trace::link::Link;
use strscope_trace::{Request, file, limits};

use super::{Action, Player};

#[derive(Clone, Debug, Default)]
pub struct Work {
    /// Goes up whenever another program takes this one's place.
    pub number: u32,
    /// How often the user has changed this one or its settings.
    pub changes: u32,
    /// It has text or data that may exist nowhere else.
    pub is_typed: bool,
    /// Names the files that are too large for a link, by their contents.
    kept: Option<String>,
}

impl Work {
    pub(super) fn begin_another(&mut self) {
        *self = Self { number: self.number + 1, ..Self::default() };
    }

    pub(super) fn begin_converted(&mut self) {
        self.number += 1;
    }

    pub(super) fn count(&mut self, action: &Action) {
        use Action::*;
        let is_typing = matches!(action, Edit(_) | Type(_) | SetFile(..));
        let is_setting = matches!(action, SetVersion(_) | SetMode(_) | SetPrologue(_))
            || matches!(action, SetComputer(_) | SetTerminal(_) | SetLocale(_) | SetUtf8Mode(_));
        self.is_typed |= is_typing;
        self.changes += u32::from(is_typing || is_setting || matches!(action, ChangeFile(_)));
    }

    pub(super) fn name_large_files(&mut self, request: &Request) {
        self.kept = (request.is_file_cut() || has_large_data(request)).then(|| {
            let mut hasher = DefaultHasher::new();
            (&request.file, &request.files).hash(&mut hasher);
            format!("{:x}", hasher.finish())
        });
    }
}

pub fn has_large_data(request: &Request) -> bool {
    request.files.iter().map(|(_, content)| content.len()).sum::<usize>() > limits::PROGRAM_BYTES
}

impl Player {
    pub fn link(&self) -> Link {
        let place = match self.frame().filter(|_| self.asking.is_none()) {
            Some(frame) => (self.stop() > 0).then(|| frame.place()),
            None => self.place.clone(),
        };
        let whole = Link::to(&self.request);
        Link {
            file: whole.file.as_deref().map(|file| file::head(file).into()),
            files: if has_large_data(&self.request) { Vec::new() } else { whole.files },
            kept: self.work.kept.clone(),
            place,
            detail: self.detail,
            language: Some(self.language),
            framing: self.framing.clone(),
            ..whole
        }
    }

    /// A link of nothing but the files. Its fields take the place of `kept` in [`Self::link`].
    pub fn files_link(&self) -> Link {
        Link { file: self.request.file.clone(), files: self.request.files.clone(), ..Link::default() }
    }
}
