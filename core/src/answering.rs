//! Answers a player's question, one reply at a time.

use strscope_model::Habits;

use crate::exchange::{LocaleUse, Notes, Progress, Question, Reply, Script};
use crate::{Refusal, Request, Run, Trace, offer_after, script, unrun_lines};

/// The replies, in order. Any that is made while a table is missing is worthless: see [`crate::Table`].
pub struct Answering(Stage);

enum Stage {
    Asked(Question),
    Prepared(Request),
    Running(Request, Box<Run>),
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
            Stage::Prepared(request) => match Run::new(&request) {
                Ok(run) => advance(request, run),
                Err(refusal) => finish(&request, Err(refusal)),
            },
            Stage::Running(request, run) => advance(request, *run),
            Stage::Done => return None,
        };
        Some(reply)
    }
}

fn prepare(Question { mut request, changes }: Question) -> (Stage, Reply) {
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
    (Stage::Prepared(request), reply)
}

fn advance(request: Request, run: Run) -> (Stage, Reply) {
    match run.advance(Answering::STATEMENTS_PER_TURN) {
        Ok(crate::Progress::Paused(run)) => {
            let progress = Progress { statements: run.statements(), work: run.work() };
            (Stage::Running(request, run), Reply::Running(progress))
        }
        Ok(crate::Progress::Done(trace)) => finish(&request, Ok(trace)),
        Err(refusal) => finish(&request, Err(refusal)),
    }
}

fn finish(request: &Request, outcome: Result<Trace, Refusal>) -> (Stage, Reply) {
    let offer = offer_after(request, outcome.as_ref());
    (Stage::Done, Reply::Done(outcome, offer))
}
