//! Steps, functions and refusals in words, from the catalogues in `locales/`.

mod catalogue;
mod excerpt;
mod glyph;
mod pseudo_code;
mod sources;

use std::fmt;

pub use catalogue::{Catalogue, Language, Phrase, Rich, Style};
pub use excerpt::Excerpt;
pub use glyph::{Glyph, glyph, hex, legible};
pub use pseudo_code::PseudoCode;
pub use sources::SourceLink;

use crate::{Argument, Kind, Step};
use crate::{Lack, Reason, Refusal, Release, Trace};

/// What happened in a step, and why.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Caption {
    pub what: Rich,
    pub why: Rich,
}

impl fmt::Display for Caption {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{} {}", self.what, self.why)
    }
}

/// The messages about a step, and about its function.
fn keys_of(step: &Step) -> [String; 2] {
    [["step-", step.kind.key()].concat(), ["fn-", step.function().page()].concat()]
}

impl Language {
    pub fn caption(self, step: &Step) -> Caption {
        let (key, arguments) = (step.kind.key(), step.arguments());
        let why = match step.kind {
            Kind::CallC => format!("fn-{}", step.function().page()),
            _ => format!("step-{key}.why"),
        };
        Caption { what: self.rich(&format!("step-{key}"), &arguments), why: self.rich(&why, &arguments) }
    }

    /// Whether the messages that are installed tell all of a trace's steps.
    pub fn tells(self, trace: &Trace) -> bool {
        trace.steps.iter().all(|step| keys_of(step).iter().all(|key| self.template(key).is_some()))
    }

    /// A word or two for the timeline, if the step is a turning point.
    pub fn landmark(self, step: &Step) -> Option<&'static str> {
        self.template(&format!("step-{}.mark", step.kind.key()))
    }

    pub fn refusal(self, refusal: &Refusal) -> Rich {
        let arguments =
            [("subject", Argument::Text(&refusal.subject)), ("newest", Argument::Text(Release::NEWEST.version()))];
        let mut sentences = vec![self.rich(&format!("refusal-{}", refusal.reason.key()), &arguments)];
        sentences.extend(self.way_round(&refusal.subject).filter(|_| refusal.reason == Reason::NotModelled));
        for Lack { subject, line } in &refusal.others {
            let arguments = [("subject", Argument::Text(subject)), ("line", Argument::Number((*line).into()))];
            sentences.push(self.rich("refusal-also", &arguments));
            sentences.extend(self.way_round(subject));
        }
        Rich(sentences.into_iter().flat_map(|sentence| sentence.0).collect())
    }

    /// What to write in place of something that is not modelled, or of the module that it is in.
    fn way_round(self, subject: &str) -> Option<Rich> {
        let module = subject.split(['.', ' ']).next().unwrap_or_default();
        let keys = [subject, module].map(|name| format!("instead-{}", name.replace('.', "-")));
        keys.iter().find(|key| self.template(key).is_some()).map(|key| self.rich(key, &[]))
    }

    /// The same as plain text, after its line and column in `program`.
    pub fn refusal_in(self, program: &str, refusal: &Refusal) -> String {
        let place = refusal.span.map(|span| {
            let (line, column) = span.position(program);
            let arguments = [("line", Argument::Number(line as u64)), ("column", Argument::Number(column as u64))];
            format!("{}: ", self.rich("position", &arguments))
        });
        format!("{}{}", place.unwrap_or_default(), self.refusal(refusal))
    }
}
