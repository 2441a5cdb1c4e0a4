//! What a run leaves behind.

use serde::{Deserialize, Serialize};

use crate::layout::Layout;
use crate::lines::Lines;
use crate::{Effect, Function, Kind, PythonCall, Refusal, Shape, Step, Target};

#[derive(Debug, Serialize, Deserialize)]
pub struct Trace {
    pub build: Build,
    pub steps: Vec<Step>,
    pub calls: Vec<PythonCall>,
    pub lines: Lines,
    /// If they were asked for: the names of the characters in Lines, as rows such as `é LATIN SMALL LETTER E…`.
    pub character_names: String,
    /// Why the trace stops short of the program's end. A script may only have been read.
    pub unrun: Option<Refusal>,
}

/// What it takes to draw a trace of one build of CPython.
#[derive(Debug, Serialize, Deserialize)]
pub struct Build {
    pub target: Target,
    /// The functions that do not have their usual names.
    pub renamed: Vec<(Function, String)>,
    /// Of each shape of block in the trace.
    pub layouts: Vec<(Shape, Layout)>,
    /// The type objects' addresses and names.
    pub types: Vec<(u64, String)>,
    /// What an immortal object has for a reference count, if there are any.
    pub immortal: Option<u64>,
}

impl Build {
    pub fn name_of(&self, function: Function) -> &str {
        Function::shown(self.full_name_of(function))
    }

    pub(crate) fn full_name_of(&self, function: Function) -> &str {
        self.renamed.iter().find(|(renamed, _)| *renamed == function).map_or(function.usual_name(), |(_, name)| name)
    }

    pub(crate) fn layout_of(&self, shape: Shape, size: usize) -> Layout {
        let layout = self.layouts.iter().find(|(own, _)| *own == shape);
        layout.expect("a trace has the layout of every block that it makes").1.at_size(size)
    }
}

impl Trace {
    /// For a caller that has no use for only the start of a run.
    pub fn whole(mut self) -> Result<Self, Refusal> {
        self.unrun.take().map_or(Ok(self), Err)
    }

    pub fn name_of(&self, ch: u32) -> Option<&str> {
        let ch = char::from_u32(ch)?;
        self.character_names.split('\n').find_map(|row| row.strip_prefix(ch)?.strip_prefix(' '))
    }

    pub fn effects(&self) -> impl Iterator<Item = &Effect> {
        self.steps.iter().flat_map(|step| &step.effects)
    }

    /// All the bytes sent to standard output.
    pub fn output(&self) -> Vec<u8> {
        let chunks = self
            .effects()
            .filter_map(|effect| if let Effect::Output { bytes, .. } = effect { Some(bytes) } else { None });
        chunks.flatten().copied().collect()
    }

    /// The program with its first doubtful `strip` changed to the method that was probably meant, and that method.
    pub fn rewrite(&self, program: &str) -> Option<(&str, String)> {
        self.steps.iter().filter(|step| step.kind == Kind::Affix).find_map(|step| {
            let method = step.text("method")?;
            let (before, call) = program.split_at_checked(step.span.start)?;
            let after = ["strip", "lstrip", "rstrip"].iter().find_map(|name| call.strip_prefix(name))?;
            (before.trim_end().ends_with('.') && after.trim_start().starts_with('('))
                .then(|| (method, [before, method, after].concat()))
        })
    }

    /// Whether it shows a script being read, and none of it being run.
    pub fn is_only_read(&self) -> bool {
        self.steps.last().is_some_and(|step| step.kind == Kind::Unrun)
    }

    /// Whether any name has to be looked up in the codec registry.
    pub fn asks_registry(&self) -> bool {
        self.steps.iter().any(|step| step.function() == Function::Lookup)
    }

    /// The steps at which CPython rejects a statement instead of running it.
    pub fn syntax_errors(&self) -> impl Iterator<Item = (&Step, &str, &str)> {
        self.steps.iter().flat_map(|step| {
            step.effects.iter().filter_map(move |effect| match effect {
                Effect::Raise { class, message, .. } if class == "SyntaxError" || class == "IndentationError" => {
                    Some((step, class.as_str(), message.as_str()))
                }
                _ => None,
            })
        })
    }
}
