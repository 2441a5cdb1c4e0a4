//! Steps, functions and refusals in words, from the catalogues in `locales/`.

mod catalogue;
mod excerpt;
mod glyph;
mod lines;
mod pseudo_code;
mod sources;

use std::fmt;

pub use catalogue::{Catalogue, Language, Phrase, Rich, Style};
pub use excerpt::Excerpt;
pub use glyph::{Glyph, glyph, hex, legible};
pub use pseudo_code::PseudoCode;
pub use sources::SourceLink;

use crate::frame::Detail;
use crate::{Argument, Frame, Kind, Step};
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

fn step_key(step: &Step) -> String {
    ["step-", step.kind.key()].concat()
}

/// The message about the C function that a step calls, if it is a call.
fn function_key(step: &Step) -> Option<String> {
    (step.kind == Kind::CallC).then(|| ["fn-", step.function().page()].concat())
}

impl Language {
    pub fn caption(self, step: &Step) -> Caption {
        let (key, arguments) = (step_key(step), step.arguments());
        let why = function_key(step).unwrap_or_else(|| format!("{key}.why"));
        Caption { what: self.rich(&key, &arguments), why: self.rich(&why, &arguments) }
    }

    /// The caption at the frame's own level of detail.
    pub fn caption_of(self, frame: Frame) -> Caption {
        if frame.detail == Detail::Lines { self.line_caption(frame) } else { self.caption(frame.step()) }
    }

    /// Whether the messages that are installed say what happens in a trace, at this detail.
    pub fn tells(self, trace: &Trace, detail: Detail) -> bool {
        trace.captioned(detail).all(|step| self.template(&step_key(step)).is_some())
    }

    /// Whether they also say what each C function is for, as Every step does.
    pub fn tells_calls(self, trace: &Trace) -> bool {
        trace.steps.iter().filter_map(function_key).all(|key| self.template(&key).is_some())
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
