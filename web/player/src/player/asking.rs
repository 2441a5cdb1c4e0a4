//! The player's side of its talk with the engine.
//!
//! Most answers come within a frame or two, so the last trace stays in view until one proves slow.

use strscope_trace::exchange::{Progress, Question, Reply};
use strscope_trace::narration::Catalogue;
use strscope_trace::{Mode, Playback, Reason};

use super::{Outcome, Player};

/// A question that has yet to be answered.
#[derive(Default)]
pub struct Asking {
    pub number: u32,
    pub progress: Progress,
    /// It waits for the engine itself, or for a table.
    pub is_downloading: bool,
    /// Once Cancel is offered it stays, or a download in the middle of a run would take it from under the pointer.
    offers_cancel: bool,
}

/// What becomes of a question.
pub enum News {
    Replies(Vec<Reply>),
    Downloading(bool),
    /// The reader has waited long enough to be told.
    Slow,
    /// The file of this name could not be had.
    NotLoaded(String),
    Crashed,
}

impl Player {
    pub(super) fn ask(&mut self) {
        (self.is_playing, self.came_from) = (false, None);
        self.work.name_large_files(&self.request);
        self.questions += 1;
        self.asking = Some(Asking { number: self.questions, ..Asking::default() });
    }

    pub fn question(&self) -> Question {
        Question { request: self.request.clone(), changes: self.changes.clone() }
    }

    /// News of any question but the latest is stale.
    pub fn hear(&mut self, number: u32, news: News) {
        let Some(asking) = self.asking.as_mut().filter(|asking| asking.number == number) else { return };
        match news {
            News::Replies(replies) => replies.into_iter().for_each(|reply| self.take(reply)),
            News::Downloading(is_downloading) => asking.is_downloading = is_downloading,
            News::Slow => (self.outcome, self.offer) = (Outcome::Waiting, None),
            News::NotLoaded(name) => self.give_up(Outcome::NotLoaded(name)),
            News::Crashed => self.give_up(Outcome::Refused(Reason::Crashed.about(""))),
        }
        if let (Some(asking), Outcome::Waiting) = (&mut self.asking, &self.outcome) {
            asking.offers_cancel |= !asking.is_downloading;
        }
    }

    fn take(&mut self, reply: Reply) {
        match reply {
            Reply::Prepared(script, notes) => {
                // A file that is converted becomes another program, so that its own bytes are kept beside the new ones.
                if self.request.is_legacy_file() && script.file.is_none() && !self.changes.is_empty() {
                    self.work.begin_converted();
                }
                script.put_in(&mut self.request);
                self.changes.clear();
                self.notes = notes;
                self.work.name_large_files(&self.request);
            }
            Reply::Running(progress) => self.asking.iter_mut().for_each(|asking| asking.progress = progress),
            Reply::Done(outcome, offer) => {
                (self.asking, self.offer, self.came_from) = (None, offer, None);
                self.unfolded.clear();
                self.outcome = outcome.map_or_else(Outcome::Refused, |trace| {
                    let playback = Playback::new(trace);
                    self.position = self.place.as_ref().map_or(0, |place| playback.find(place));
                    Outcome::Traced(Box::new(playback))
                });
            }
        }
    }

    pub fn give_up(&mut self, outcome: Outcome) {
        (self.outcome, self.asking, self.offer, self.is_playing) = (outcome, None, None, false);
        self.lacking_words = None;
    }

    /// The words about files, transcripts and rarer steps are not in the first download.
    pub fn check_words(&mut self) {
        let is_beyond_basics = match &self.outcome {
            Outcome::NotLoaded(_) => false,
            Outcome::Refused(refusal) if refusal.may_have_rewrites() => true,
            Outcome::Traced(playback) if self.language.needs_further(&playback.trace) => true,
            _ => self.request.mode == Mode::Script || !self.notes.unrun_lines.is_empty(),
        };
        self.lacking_words = Some(self.language.further()).filter(|words| is_beyond_basics && !words.is_installed());
    }

    pub fn lacking_words(&self) -> Option<Catalogue> {
        self.lacking_words
    }

    /// The outcome is still to come.
    pub fn is_busy(&self) -> bool {
        self.asking.is_some() || self.lacking_words.is_some()
    }

    /// How far a slow run has come.
    pub fn progress(&self) -> Option<Progress> {
        let asking = self.asking.as_ref().filter(|asking| asking.offers_cancel || !asking.is_downloading)?;
        matches!(self.outcome, Outcome::Waiting).then_some(asking.progress)
    }

    pub fn is_downloading(&self) -> bool {
        self.asking.as_ref().is_some_and(|asking| asking.is_downloading)
    }
}
