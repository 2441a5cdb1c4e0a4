//! A run with no player, for JavaScript's `trace()`.

use strscope::narration::Catalogue;
use strscope::wire::{Answer, Asked};
use strscope::{Answering, Progress, Refusal, Run};

pub struct Traced {
    asked: Asked,
    program: String,
    run: Option<Run>,
}

impl Traced {
    pub fn new(asked: Asked) -> Self {
        Self { asked, program: String::new(), run: None }
    }

    /// Steps are worded only if a language is asked for, but a refusal always is, with its rewrites.
    pub fn words(&self) -> Vec<Catalogue> {
        let language = self.asked.language().unwrap_or_default();
        let calls = self.asked.language().map(|language| language.code());
        [language.basics(), language.further(), language.library()].into_iter().chain(calls).collect()
    }

    /// The answer, unless the run has paused.
    pub fn advance(&mut self) -> Option<Answer> {
        let run = self.run.take().map_or_else(|| self.start(), Ok);
        let outcome = match run.and_then(|run| run.advance(Answering::STATEMENTS_PER_TURN)) {
            Ok(Progress::Paused(run)) => {
                self.run = Some(*run);
                return None;
            }
            Ok(Progress::Done(trace)) => Ok(trace),
            Err(refusal) => Err(refusal),
        };
        Some(self.asked.answer(&self.program, outcome, Default::default()))
    }

    fn start(&mut self) -> Result<Run, Refusal> {
        let request = self.asked.request()?;
        self.program.clone_from(&request.program);
        Run::new(&request)
    }
}
