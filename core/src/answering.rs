//! Answers a player's question, one reply at a time.

use std::collections::BTreeSet;

use strscope_model::Habits;

use crate::exchange::{LocaleUse, Notes, Progress, Question, Reply, Script};
use crate::lines::LineStop;
use crate::{Refusal, Release, Run, Trace, character_survey, offer_after, script, unrun_lines};

/// The replies, in order. Any that is made while a table is missing is worthless: see [`crate::Table`].
pub struct Answering(Stage);

enum Stage {
    Asked(Question),
    Prepared(Question),
    Running(Question, Box<Run>),
    Done,
}

impl Answering {
    /// How many statements run between two replies. Fewer do if they are heavy.
    pub const STATEMENTS_PER_TURN: usize = 1000;

    pub fn new(question: Question) -> Self {
        Self(Stage::Asked(question))
    }

    pub fn is_done(&self) -> bool {
        matches!(self.0, Stage::Done)
    }
}

impl Iterator for Answering {
    type Item = Reply;

    fn next(&mut self) -> Option<Reply> {
        let reply;
        (self.0, reply) = match std::mem::replace(&mut self.0, Stage::Done) {
            Stage::Asked(question) => prepare(question),
            Stage::Prepared(question) => match Run::new(&question.request) {
                Ok(run) => advance(question, run),
                Err(refusal) => finish(&question, Err(refusal)),
            },
            Stage::Running(question, run) => advance(question, *run),
            Stage::Done => return None,
        };
        Some(reply)
    }
}

fn prepare(Question { mut request, changes, wants_names }: Question) -> (Stage, Reply) {
    script::describe(&mut request);
    let conversion = script::apply(&mut request, &changes);
    let notes = Notes {
        declared: script::declared(&request),
        unrun_lines: unrun_lines(&request),
        grid: script::grid(&request),
        conversion,
        locale: match Habits::of(request.target) {
            Habits { open_decodes: false, .. } => LocaleUse::Needless,
            Habits { opens_as_utf8, .. } if request.utf8_mode.unwrap_or(opens_as_utf8) => LocaleUse::Ignored,
            _ => LocaleUse::Asked,
        },
    };
    let reply = Reply::Prepared(Script::of(&request), notes);
    (Stage::Prepared(Question { request, changes, wants_names }), reply)
}

fn advance(question: Question, run: Run) -> (Stage, Reply) {
    match run.advance(Answering::STATEMENTS_PER_TURN) {
        Ok(crate::Progress::Paused(run)) => {
            let progress = Progress { statements: run.statements(), work: run.work() };
            (Stage::Running(question, run), Reply::Running(progress))
        }
        Ok(crate::Progress::Done(trace)) => finish(&question, Ok(trace)),
        Err(refusal) => finish(&question, Err(refusal)),
    }
}

fn finish(question: &Question, mut outcome: Result<Trace, Refusal>) -> (Stage, Reply) {
    if let (Ok(trace), true) = (&mut outcome, question.wants_names) {
        trace.character_names = character_names(trace);
    }
    let offer = offer_after(&question.request, outcome.as_ref());
    (Stage::Done, Reply::Done(outcome, offer))
}

/// A name never changes once it is given, so the newest release has them all.
pub fn character_name(ch: u32) -> Option<String> {
    let name = character_survey(Release::NEWEST, "name", &[ch]).ok()?;
    Some(String::from_iter(name.into_iter().filter_map(char::from_u32))).filter(|name| name != "None")
}

fn character_names(trace: &Trace) -> String {
    let stops = trace.lines.stops(trace.steps.len());
    let characters: BTreeSet<u32> = stops.iter().flat_map(LineStop::unusual_characters).collect();
    let row = |ch: u32| Some(format!("{} {}\n", char::from_u32(ch)?, character_name(ch)?));
    characters.into_iter().filter_map(row).collect()
}
