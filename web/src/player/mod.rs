//! The player's state and the one function that changes it. Nothing here needs a browser.

pub mod examples;
pub mod job;
pub mod part;
#[cfg(test)]
mod tests;

use std::rc::Rc;

use strscope::file::{Grid, Saved};
use strscope::frame::{Detail, Place};
use strscope::link::{Link, LinkProblem};
use strscope::memory::BlockId;
use strscope::narration::Language;
use strscope::{
    Frame, Mode, Offer, Playback, Profile, Progress, Reason, Refusal, Request, Run, Trace, further, limits,
};

use examples::{EXAMPLES, Example};
use job::Job;
use part::Part;

/// In halves of the normal speed.
pub const SPEEDS: [u32; 4] = [1, 2, 4, 8];

pub enum Outcome {
    Running(Rc<Job>),
    /// Waiting for a download.
    Loading(Part),
    NotLoaded(Part),
    Traced(Box<Playback>),
    Refused(Refusal),
}

pub struct Player {
    pub request: Request,
    pub outcome: Outcome,
    /// The script, saved and declared in other ways.
    pub grid: Option<Grid>,
    pub language: Language,
    pub detail: Detail,
    pub is_playing: bool,
    pub speed: u32,
    /// The blocks whose whole header is shown.
    pub unfolded: Vec<BlockId>,
    /// The neighbouring stop from which the player has just come, while bytes are still in flight.
    pub came_from: Option<usize>,
    /// The reader is dragging the slider or typing, and the diagram must keep up rather than glide.
    pub is_hurried: bool,
    pub link_problem: Option<LinkProblem>,
    pub offer: Option<Offer>,
    /// The user's own program, while an example or a link has taken its place.
    pub draft: Option<String>,
    is_own_text: bool,
    /// The version to go back to after an example that needed another.
    chosen_version: &'static Profile,
    /// A step of the whole trace, so that changing the detail loses nothing.
    position: usize,
    /// Where to be in the next trace. It outlasts half-typed programs that lack the place.
    place: Option<Place>,
}

#[derive(Clone)]
pub enum Action {
    Edit(String),
    Choose(&'static Example),
    Open(String),
    OpenFile(Rc<[u8]>),
    /// Gives `open` a file, or takes one away.
    SetFile(String, Option<Rc<[u8]>>),
    SetLocale(String),
    /// A file could not be read, or the user has cancelled the run.
    Refuse(Reason),
    /// The same script, as a cell of the grid has it.
    Vary(Rc<Request>),
    SaveAs(Saved),
    Declare(Option<String>),
    SetVersion(&'static Profile),
    SetMode(Mode),
    SetTerminal(Option<String>),
    SetPrologue(bool),
    SetLanguage(Language),
    SetDetail(Detail),
    SetSpeed(u32),
    Seek(usize),
    Back,
    Next,
    NextAllocation,
    SetPlaying(bool),
    /// Time for the next step of playing.
    Tick,
    /// A long run has come further, and may have ended its turn.
    Continue,
    /// A part has come, or the user wants another try at getting it.
    Retry,
    PartFailed(Part),
    /// The bytes in flight have arrived.
    Land,
    ToggleHeader(BlockId),
}

impl Player {
    /// Opens the link in `fragment`, or else the first example.
    pub fn new(fragment: &str, language: Language) -> Self {
        let mut player = Self::after_crash(fragment, language);
        player.retrace();
        player
    }

    /// The same without running the program, which may fail again.
    pub fn after_crash(fragment: &str, language: Language) -> Self {
        let mut player = Self {
            request: Request::prompt(Profile::newest(), EXAMPLES[0].program),
            outcome: Outcome::Refused(Reason::Crashed.about("")),
            grid: None,
            language,
            detail: Detail::default(),
            is_playing: false,
            speed: SPEEDS[1],
            unfolded: Vec::new(),
            came_from: None,
            is_hurried: false,
            link_problem: None,
            offer: None,
            draft: None,
            is_own_text: false,
            chosen_version: Profile::newest(),
            position: 0,
            place: None,
        };
        player.open(fragment);
        player
    }

    pub fn apply(&mut self, action: Action) {
        if !matches!(
            action,
            Action::Continue | Action::Retry | Action::PartFailed(_) | Action::Land | Action::SetLanguage(_)
        ) {
            self.link_problem = None;
        }
        self.is_hurried = match action {
            Action::Seek(stop) => stop.abs_diff(self.stop()) > 1,
            Action::Edit(_) => true,
            _ => false,
        };
        match action {
            Action::Edit(program) => {
                self.request.edit(program);
                self.is_own_text = true;
                self.retrace();
            }
            Action::OpenFile(file) => {
                self.replace_program(String::new());
                self.request.open(file);
                self.place = None;
                self.retrace();
            }
            Action::SetFile(name, content) => {
                match content {
                    Some(content) => self.request.add_file(&name, content),
                    None => self.request.files.retain(|(other, _)| *other != name),
                }
                self.retrace();
            }
            Action::SetLocale(locale) => {
                self.request.locale = locale;
                self.retrace();
            }
            Action::Refuse(reason) => (self.outcome, self.is_playing) = (Outcome::Refused(reason.about("")), false),
            Action::Vary(request) => {
                (self.request, self.place) = (Request::clone(&request), None);
                self.retrace();
            }
            Action::SaveAs(saved) => {
                self.request.save_as(saved);
                self.retrace();
            }
            Action::Declare(name) => {
                self.request.declare(name.as_deref());
                self.retrace();
            }
            Action::Choose(example) => {
                self.replace_program(example.program.to_owned());
                self.request = example.request(self.chosen_version);
                self.place = Place::parse(example.start);
                self.retrace();
            }
            Action::Open(fragment) => {
                self.open(&fragment);
                self.retrace();
            }
            Action::SetVersion(profile) => {
                (self.request.profile, self.chosen_version) = (profile, profile);
                self.retrace();
            }
            Action::SetMode(mode) => {
                self.request.mode = mode;
                self.retrace();
            }
            Action::SetTerminal(terminal) => {
                self.request.terminal = terminal;
                self.retrace();
            }
            Action::SetPrologue(prologue) => {
                (self.request.prologue, self.place) = (prologue, None);
                self.retrace();
            }
            Action::Retry
                if matches!(self.outcome, Outcome::Loading(_) | Outcome::NotLoaded(_) | Outcome::Refused(_)) =>
            {
                self.retrace()
            }
            Action::PartFailed(part) if matches!(self.outcome, Outcome::Loading(wanted) if wanted == part) => {
                self.outcome = Outcome::NotLoaded(part);
            }
            Action::SetLanguage(language) => self.language = language,
            Action::SetDetail(detail) => (self.detail, self.came_from) = (detail, None),
            Action::SetSpeed(speed) => self.speed = speed,
            Action::Seek(stop) => self.step_to(stop),
            Action::Back => self.step_to(self.stop().saturating_sub(1)),
            Action::Next => self.step_to(self.stop() + 1),
            Action::NextAllocation => self.step_to(self.next_allocation().unwrap_or(self.stop())),
            Action::SetPlaying(is_wanted) if self.is_playing || !is_wanted => self.is_playing = is_wanted,
            Action::SetPlaying(_) => self.play_at(if self.is_at_end() { 0 } else { self.stop() + 1 }),
            Action::Tick if self.is_playing => self.play_at(self.stop() + 1),
            Action::Tick | Action::Retry | Action::PartFailed(_) => {}
            Action::Continue => {
                if let Outcome::Running(job) = &self.outcome
                    && let Some(progress) = job.take_outcome()
                {
                    self.settle(progress);
                }
            }
            Action::Land => self.came_from = None,
            Action::ToggleHeader(id) if self.unfolded.contains(&id) => self.unfolded.retain(|other| *other != id),
            Action::ToggleHeader(id) => self.unfolded.push(id),
        }
    }

    fn open(&mut self, fragment: &str) {
        let link = Link::parse(fragment);
        if link.program.is_some() || link.file.is_some() {
            self.replace_program(String::new());
            self.request = link.request();
        }
        self.request.profile = link.profile.unwrap_or(self.request.profile);
        self.chosen_version = self.request.profile;
        self.language = link.language.unwrap_or(self.language);
        (self.detail, self.place, self.link_problem) = (link.detail, link.place, link.problem);
    }

    /// After a change of language, or once a language's basics have come.
    pub fn check_words(&mut self) {
        if self.playback().is_some_and(|playback| self.language.needs_further(&playback.trace)) {
            self.outcome = Outcome::Loading(Part::Words(self.language.further()));
        }
    }

    fn replace_program(&mut self, program: String) {
        let replaced = std::mem::replace(&mut self.request.program, program);
        if std::mem::take(&mut self.is_own_text) {
            self.draft = Some(replaced);
        }
    }

    fn retrace(&mut self) {
        (self.is_playing, self.came_from, self.offer) = (false, None, None);
        self.unfolded.clear();
        match self.request.describe_file().and_then(|()| Grid::of(&self.request)) {
            Ok(grid) => {
                self.grid = grid;
                self.settle(job::begin(|| Run::new(&self.request)));
            }
            Err(need) => self.outcome = Outcome::Loading(Part::Model(need)),
        }
    }

    fn settle(&mut self, progress: Result<Progress, Refusal>) {
        self.outcome = match progress {
            Ok(Progress::Paused(run)) => Outcome::Running(Rc::new(Job::new(run))),
            Ok(Progress::Needs(need)) => Outcome::Loading(Part::Model(need)),
            Ok(Progress::Done(trace)) if self.language.needs_further(&trace) => {
                Outcome::Loading(Part::Words(self.language.further()))
            }
            Ok(Progress::Done(trace)) => {
                let playback = Playback::new(trace);
                self.position = self.place.as_ref().map_or(0, |place| playback.find(place));
                Outcome::Traced(Box::new(playback))
            }
            Err(refusal) => Outcome::Refused(refusal),
        };
        self.make_offer();
    }

    /// The outcome, if it is a failure that an offer might mend.
    pub fn failure(&self) -> Option<Result<&Trace, &Refusal>> {
        match &self.outcome {
            Outcome::Refused(refusal) => Some(Err(refusal)),
            _ => self.playback().map(|playback| Ok(&playback.trace)),
        }
        .filter(|outcome| Offer::may_follow(*outcome))
    }

    /// The code for this is behind the gate, and the trace does not wait for it.
    pub fn make_offer(&mut self) {
        self.offer = self.failure().and_then(|outcome| further::if_open(|| Offer::after(&self.request, outcome))?);
    }

    fn step_to(&mut self, stop: usize) {
        let (from, stops) = (self.stop(), self.stops());
        let stop = stop.min(stops.len().saturating_sub(1));
        if let Some(&position) = stops.get(stop).filter(|_| stop != from) {
            (self.position, self.came_from) = (position, Some(from).filter(|from| from.abs_diff(stop) == 1));
            self.place = self.frame().filter(|_| stop > 0).map(|frame| frame.place());
        }
        self.is_playing = false;
    }

    fn play_at(&mut self, stop: usize) {
        self.step_to(stop);
        self.is_playing = !self.is_at_end();
    }

    pub fn playback(&self) -> Option<&Playback> {
        if let Outcome::Traced(playback) = &self.outcome { Some(playback) } else { None }
    }

    /// The outcome is still to come.
    pub fn is_busy(&self) -> bool {
        matches!(self.outcome, Outcome::Running(_) | Outcome::Loading(_))
    }

    pub fn stops(&self) -> &[usize] {
        self.playback().map_or(&[], |playback| playback.stops(self.detail))
    }

    pub fn stop(&self) -> usize {
        self.playback().map_or(0, |playback| playback.stop_for(self.detail, self.position))
    }

    pub fn frame(&self) -> Option<Frame<'_>> {
        self.playback()?.frame(self.detail, self.stop())
    }

    pub fn is_at_end(&self) -> bool {
        self.stop() + 1 >= self.stops().len()
    }

    /// The stop that shows the next allocation or resize.
    pub fn next_allocation(&self) -> Option<usize> {
        let playback = self.playback()?;
        Some(playback.stop_for(self.detail, playback.next_allocation(self.frame()?.index)?))
    }

    /// How long playing stays on one step.
    pub fn beat_milliseconds(&self) -> u32 {
        (if self.detail == Detail::Story { 6400 } else { 3000 }) / self.speed
    }

    pub fn links_files(&self) -> bool {
        self.request.files.iter().map(|(_, content)| content.len()).sum::<usize>() <= limits::PROGRAM_BYTES
    }

    pub fn link(&self) -> Link {
        let Request { profile, program, mode, prologue, saved, file, locale, files, .. } = self.request.clone();
        let file = file.filter(|file| mode == Mode::Script && file.len() <= limits::PROGRAM_BYTES);
        let terminal = Some(self.request.terminal_name().to_owned()).filter(|name| name != Request::USUAL_TERMINAL);
        let place = match self.outcome {
            Outcome::Traced(_) => self.frame().filter(|_| self.stop() > 0).map(|frame| frame.place()),
            _ => self.place.clone(),
        };
        Link {
            profile: Some(profile),
            program: file.is_none().then_some(program),
            file,
            saved,
            mode,
            terminal,
            prologue,
            locale: Some(locale).filter(|name| name != Request::USUAL_LOCALE),
            files: if self.links_files() { files } else { Vec::new() },
            place,
            detail: self.detail,
            language: Some(self.language),
            problem: None,
        }
    }
}
