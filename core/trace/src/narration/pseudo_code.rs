//! Our own sketch of each C function.

use super::Language;
use crate::{Argument, Frame, Kind, Step};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PseudoCode {
    pub lines: Vec<&'static str>,
    /// The line at which the step happens.
    pub current: Option<usize>,
}

impl Language {
    /// In the catalogue, a line ends with `@key` for each kind of step that happens on it.
    pub fn pseudo_code(self, step: &Step) -> PseudoCode {
        let code = self.template(&format!("fn-{}.code", step.function().page())).unwrap_or_default();
        let lines = code.lines().map(|line| line.split(" @").next().unwrap_or(line).trim_end()).collect::<Vec<_>>();
        let current = match step.kind {
            Kind::CallC => (!lines.is_empty()).then_some(0),
            _ => code.lines().position(|line| line.split(" @").skip(1).any(|key| key == step.kind.key())),
        };
        PseudoCode { lines, current }
    }

    /// The innermost function's own variables after the step, such as `ch = 0x4E2A`. Few functions have any listed.
    pub fn locals(self, frame: Frame) -> Vec<String> {
        let key = format!("fn-{}.locals", frame.step().function().page());
        if frame.step().kind == Kind::CallC || self.template(&key).is_none() {
            return Vec::new();
        }
        let values = frame.local_values();
        let arguments: Vec<_> = values.iter().map(|(name, value)| (*name, Argument::Text(value))).collect();
        let listing = self.rich(&key, &arguments).to_string();
        listing.split(';').filter(|local| !local.contains('⟨')).map(|local| local.trim().to_owned()).collect()
    }
}
