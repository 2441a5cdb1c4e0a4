//! The messages of one trace. A trace that is made at build time brings them along, and so waits for no catalogue
//! but that of the C functions, which only Every step needs.

use std::cell::RefCell;

use serde::{Deserialize, Serialize};

use super::{Catalogue, Language, step_key};
use crate::Trace;
use crate::frame::Detail;

thread_local! {
    static INSTALLED: RefCell<Vec<&'static Excerpt>> = const { RefCell::new(Vec::new()) };
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Excerpt {
    language: Language,
    /// Keys and templates.
    messages: Vec<(String, String)>,
}

impl Excerpt {
    pub fn of(trace: &Trace, detail: Detail, language: Language) -> Self {
        let used: Vec<_> = trace.captioned(detail).map(step_key).collect();
        // An attribute's key is its message's, a dot, and its own name.
        let is_used =
            |key: &str| used.iter().any(|own| key == own || key.rsplit_once('.').is_some_and(|(of, _)| of == own));
        let rows = |catalogue: Catalogue| catalogue.messages().into_iter().flatten();
        let rarer = || rows(language.further()).chain(rows(language.library()));
        let is_rare = rarer().any(|(key, _)| is_used(key));
        // The diagram of a rarer step has words of its own, which are shelved with its caption.
        let is_for_diagram = |key: &str| is_rare && ["exhibit-", "row-", "item-"].iter().any(|of| key.starts_with(of));
        let basic = rows(language.basics()).filter(|(key, _)| is_used(key));
        let further = rarer().filter(|(key, _)| is_used(key) || is_for_diagram(key));
        let messages = basic.chain(further).map(|&(key, text)| (key.into(), text.into()));
        Self { language, messages: messages.collect() }
    }

    /// Keeps it for good, unless it has nothing new.
    pub fn install(self) {
        if self.messages.iter().any(|(key, _)| self.language.template(key).is_none()) {
            INSTALLED.with_borrow_mut(|installed| installed.push(Box::leak(Box::new(self))));
        }
    }
}

pub(super) fn template(language: Language, key: &str) -> Option<&'static str> {
    INSTALLED.with_borrow(|installed| {
        for excerpt in installed.iter().filter(|excerpt| excerpt.language == language) {
            if let Some((_, template)) = excerpt.messages.iter().find(|(own, _)| own == key) {
                return Some(template.as_str());
            }
        }
        None
    })
}
