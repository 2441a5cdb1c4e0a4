//! The player's side of its talk with the engine.
//!
//! Most answers come within a frame or two, so the last trace stays in view until one proves slow.

use strscope_trace::exchange::{Progress, Question, Reply, Script};
use strscope_trace::frame::Detail;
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
    /// The reader has waited long enough to be told.
    is_slow: bool,
    /// Once Cancel is offered it stays, or a download in the middle of a run would take it from under the pointer.
    offers_cancel: bool,
    /// It is the last question again, for the characters' names. That trace stays in view however long they take.
    is_for_names: bool,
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

    /// Their table is large, so Lines is first drawn without it.
    pub(super) fn ask_for_names(&mut self) {
        let is_due = self.detail == Detail::Lines && !self.wants_names && self.asking.is_none();
        let Outcome::Traced(playback) = &self.outcome else { return };
        // A trace that the build has made has them already.
        let is_due = is_due && playback.trace.character_names.is_empty();
        if is_due && playback.line_stops().iter().any(|stop| stop.unusual_characters().next().is_some()) {
            (self.wants_names, self.questions) = (true, self.questions + 1);
            self.asking = Some(Asking { number: self.questions, is_for_names: true, ..Asking::default() });
        }
    }

    pub fn question(&self) -> Question {
        Question { request: self.request.clone(), changes: self.changes.clone(), wants_names: self.wants_names }
    }

    /// Returns whether there is anything new to draw. News of any question but the latest is stale.
    pub fn hear(&mut self, number: u32, news: News) -> bool {
        let Some(asking) = self.asking.as_mut().filter(|asking| asking.number == number) else { return false };
        let mut is_new = true;
        match news {
            News::Replies(replies) => {
                is_new = replies.iter().any(|reply| self.is_changed_by(reply));
                replies.into_iter().for_each(|reply| self.take(reply));
            }
            News::Downloading(is_downloading) => (asking.is_downloading, is_new) = (is_downloading, asking.is_slow),
            News::Slow if asking.is_for_names => is_new = false,
            News::NotLoaded(_) if asking.is_for_names => (self.asking, self.wants_names) = (None, false),
            News::Slow => (self.outcome, self.offer, asking.is_slow) = (Outcome::Waiting, None, true),
            News::NotLoaded(name) => self.give_up(Outcome::NotLoaded(name)),
            News::Crashed => self.give_up(Outcome::Refused(Reason::Crashed.about(""))),
        }
        if let (Some(asking), Outcome::Waiting) = (&mut self.asking, &self.outcome) {
            asking.offers_cancel |= asking.is_slow && !asking.is_downloading;
        }
        is_new
    }

    /// Of a quick run, nothing but the last reply usually shows.
    fn is_changed_by(&self, reply: &Reply) -> bool {
        self.is_slow()
            || match reply {
                Reply::Prepared(script, notes) => *script != Script::of(&self.request) || *notes != self.notes,
                Reply::Captions(_) | Reply::Running(_) => false,
                Reply::Done(..) => true,
            }
    }

    fn take(&mut self, reply: Reply) {
        match reply {
            Reply::Captions(captions) => captions.install(),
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
                    self.position = self.place.as_ref().map_or(0, |place| playback.find_in(self.detail, place));
                    Outcome::Traced(Box::new(playback))
                });
                self.ask_for_names();
            }
        }
    }

    pub fn give_up(&mut self, outcome: Outcome) {
        (self.outcome, self.asking, self.offer, self.is_playing) = (outcome, None, None, false);
        self.lacking_words = None;
    }

    /// Finds the next catalogue that the outcome has to wait for.
    pub fn check_words(&mut self) {
        let (basics, further, library) = (self.language.basics(), self.language.further(), self.language.library());
        let is_smooth = match &self.outcome {
            Outcome::Traced(playback) => playback.trace.unrun.is_none() && self.offer.is_none(),
            outcome => matches!(outcome, Outcome::Waiting),
        };
        let tells_of_file = self.request.mode == Mode::Script && !(self.hides_file && is_smooth);
        let is_about_file = tells_of_file || !self.notes.unrun_lines.is_empty();
        // A page may bring only the captions of Lines. Any other trace can be compared or deepened without a wait.
        let told = if self.is_ready_made { self.detail } else { Detail::Story };
        let needed: &[_] = match &self.outcome {
            // The last language stays in view until this one's first words have come.
            _ if !self.language.player().is_installed() => &[],
            Outcome::NotLoaded(_) => &[],
            Outcome::Traced(playback) if !self.language.tells(&playback.trace, told) => &[basics, further, library],
            _ if is_about_file => &[basics, further],
            Outcome::Waiting => &[],
            Outcome::Refused(refusal) if refusal.may_have_rewrites() => &[basics, further],
            Outcome::Refused(_) => &[basics],
            Outcome::Traced(playback) => {
                let trace = &playback.trace;
                let has_problem =
                    self.offer.is_some() || trace.unrun.is_some() || trace.syntax_errors().next().is_some();
                if further.is_installed() {
                    &[basics, further]
                } else if has_problem {
                    &[basics]
                } else {
                    &[]
                }
            }
        };
        let for_detail = match (&self.outcome, self.detail) {
            _ if !self.language.player().is_installed() => None,
            (Outcome::Traced(_), Detail::Lines) => Some(self.language.lines()),
            (Outcome::Traced(playback), Detail::Every) if !self.language.tells_calls(&playback.trace) => {
                Some(self.language.code())
            }
            _ => None,
        };
        self.lacking_words = needed.iter().copied().chain(for_detail).find(|words| !words.is_installed());
    }

    pub fn lacking_words(&self) -> Option<Catalogue> {
        self.lacking_words
    }

    /// The outcome is still to come.
    pub fn is_busy(&self) -> bool {
        self.asking.is_some() || self.lacking_words.is_some()
    }

    pub fn is_slow(&self) -> bool {
        self.asking.as_ref().is_some_and(|asking| asking.is_slow)
    }

    /// How far a slow run has come.
    pub fn progress(&self) -> Option<Progress> {
        let asking = self.asking.as_ref().filter(|asking| asking.offers_cancel)?;
        matches!(self.outcome, Outcome::Waiting).then_some(asking.progress)
    }

    pub fn is_downloading(&self) -> bool {
        self.asking.as_ref().is_some_and(|asking| asking.is_downloading)
    }
}
