//! The player's state and the one function that changes it. Nothing here needs a browser.

mod action;
mod asking;
pub mod examples;
pub mod marks;
#[cfg(test)]
mod tests;
pub mod work;

use std::ops::Range;
use std::rc::Rc;

use strscope_trace::exchange::{Change, Notes, Offer};
use strscope_trace::frame::{Detail, Place};
use strscope_trace::framing::Framing;
use strscope_trace::link::{Link, LinkProblem};
use strscope_trace::narration::{Caption, Catalogue, Language};
use strscope_trace::{BlockId, Frame, Playback, Reason, Refusal, Release, Request};

pub use action::Action;
pub use asking::{Asking, News};
use examples::EXAMPLES;
use work::Work;

/// In halves of the normal speed.
pub const SPEEDS: [u32; 4] = [1, 2, 4, 8];

pub enum Outcome {
    /// The engine is taking its time.
    Waiting,
    /// The file of this name could not be had.
    NotLoaded(String),
    Traced(Box<Playback>),
    Refused(Refusal),
}

pub struct Player {
    pub request: Request,
    pub outcome: Outcome,
    pub notes: Notes,
    pub asking: Option<Asking>,
    /// How many questions have been asked.
    questions: u32,
    /// What the engine has yet to do to the request.
    changes: Vec<Change>,
    lacking_words: Option<Catalogue>,
    /// No pane shows a script's settings, so their words can be done without.
    pub hides_file: bool,
    /// The build has made the replies to the latest question.
    pub is_ready_made: bool,
    pub language: Language,
    pub detail: Detail,
    /// The reader has chosen the detail, and it is no longer changed for them.
    is_detail_chosen: bool,
    /// A link has put the reader at a step, so what they type stays at that depth.
    is_placed_by_link: bool,
    /// Lines has needed the names of characters, so the engine has that table or is fetching it.
    wants_names: bool,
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
    pub work: Work,
    /// What an author has made of this program. It ends when the program changes.
    pub framing: Option<Rc<Framing>>,
    /// The version to go back to after an example that needed another.
    chosen_version: Release,
    /// A step of the whole trace, so that changing the detail loses nothing.
    pub position: usize,
    /// Where to be in the next trace. It outlasts half-typed programs that lack the place.
    place: Option<Place>,
}

impl Player {
    /// Opens the link in `fragment`, or else the first example.
    pub fn new(fragment: &str, language: Language) -> Self {
        let mut player = Self { outcome: Outcome::Waiting, ..Self::after_crash(fragment, language) };
        player.ask();
        player
    }

    /// The same without running the program, which may fail again.
    pub fn after_crash(fragment: &str, language: Language) -> Self {
        let mut player = Self {
            request: Request::prompt(Release::NEWEST, EXAMPLES[0].program),
            outcome: Outcome::Refused(Reason::Crashed.about("")),
            notes: Notes::default(),
            asking: None,
            questions: 0,
            changes: Vec::new(),
            lacking_words: None,
            hides_file: false,
            is_ready_made: false,
            language,
            detail: Detail::default(),
            is_detail_chosen: false,
            is_placed_by_link: false,
            wants_names: false,
            is_playing: false,
            speed: SPEEDS[1],
            unfolded: Vec::new(),
            came_from: None,
            is_hurried: true,
            link_problem: None,
            offer: None,
            work: Work::default(),
            framing: None,
            chosen_version: Release::NEWEST,
            position: 0,
            place: None,
        };
        player.open(fragment);
        player
    }

    pub fn apply(&mut self, action: Action) {
        if !matches!(action, Action::Retry | Action::Land | Action::SetLanguage(_)) {
            self.link_problem = None;
        }
        self.is_hurried = match action {
            Action::Seek(stop) => stop.abs_diff(self.stop()) > 1,
            Action::Edit(_) | Action::Type(_) => true,
            _ => false,
        };
        self.work.count(&action);
        match action {
            Action::Edit(program) => self.edit(program),
            Action::Type(program) => {
                if !self.is_detail_chosen && !self.is_placed_by_link && self.is_begun_afresh(&program) {
                    self.detail = Detail::Lines;
                }
                self.edit(program);
            }
            Action::SetFile(name, Some(content)) => self.change(|request| request.add_file(&name, content)),
            Action::SetFile(name, None) => self.change(|request| request.files.retain(|(other, _)| *other != name)),
            Action::SetLocale(locale) => self.change(|request| {
                // A console's code page goes with the locale, unless it has been chosen.
                let terminal = Some(request.terminal_name().to_owned()).filter(|name| name != request.usual_terminal());
                request.set_encodings(Some(&locale), terminal.as_deref());
            }),
            Action::SetComputer(computer) => self.change(|request| computer.put_in(request)),
            Action::SetUtf8Mode(mode) => self.change(|request| request.utf8_mode = mode),
            Action::SetMode(mode) => self.change(|request| request.mode = mode),
            Action::SetTerminal(terminal) => self.change(|request| request.terminal = terminal),
            Action::SetVersion(release) => {
                self.chosen_version = release;
                self.change(|request| request.target.release = release);
            }
            Action::SetPrologue(prologue) => {
                self.place = None;
                self.change(|request| request.prologue = prologue);
            }
            Action::ChangeFile(changes) => {
                self.changes.extend(changes);
                self.ask();
            }
            Action::OpenFile(file) => {
                self.replace(Request { program: String::new(), ..self.request.clone() });
                (self.place, self.work.changes) = (None, 1);
                if !self.is_detail_chosen {
                    self.detail = Detail::Story;
                }
                self.change(|request| request.open(file));
            }
            Action::Choose(example) => {
                self.replace(example.request(self.chosen_version));
                self.place = Place::parse(example.start);
                if !self.is_detail_chosen {
                    self.detail = example.detail;
                }
                self.ask();
            }
            Action::Open(fragment) => self.follow(&fragment),
            Action::Refuse(reason) => self.give_up(Outcome::Refused(reason.about(""))),
            Action::Retry => {
                self.outcome = Outcome::Waiting;
                self.ask();
            }
            Action::SetLanguage(language) => self.language = language,
            Action::SetDetail(detail) => self.choose_detail(detail),
            Action::LookInside => {
                let inside = self.frame().map(|frame| frame.inside());
                (self.detail, self.came_from) = (Detail::Story, None);
                self.move_to(inside.unwrap_or(self.position));
            }
            Action::GoToLine(line) if self.frame().is_some_and(|frame| frame.line() == line) => {}
            Action::GoToLine(line) => {
                let step = self.playback().map(|playback| playback.find_in(self.detail, &line.into()));
                self.move_to(step.unwrap_or(self.position));
            }
            Action::SetSpeed(speed) => self.speed = speed,
            Action::Seek(stop) => self.step_to(stop),
            Action::Back => self.step_to(self.stop().saturating_sub(1)),
            Action::Next => self.step_to(self.stop() + 1),
            Action::NextAllocation => self.step_to(self.next_allocation().unwrap_or(self.stop())),
            Action::SetPlaying(is_wanted) if self.is_playing || !is_wanted => self.is_playing = is_wanted,
            Action::Tick if !self.is_playing => {}
            Action::SetPlaying(_) | Action::Tick => self.play_at(if self.is_at_end() { 0 } else { self.stop() + 1 }),
            Action::Land => self.came_from = None,
            Action::ToggleHeader(id) if self.unfolded.contains(&id) => self.unfolded.retain(|other| *other != id),
            Action::ToggleHeader(id) => self.unfolded.push(id),
        }
    }

    /// Lines follows the line that is being typed.
    fn edit(&mut self, program: String) {
        if self.detail == Detail::Lines {
            let same = self.request.program.bytes().zip(program.bytes()).take_while(|(old, new)| old == new).count();
            let line = program.bytes().take(same).filter(|byte| *byte == b'\n').count() + 1;
            // A paste or a repair of many lines shows how it ends.
            let added = program.lines().count().saturating_sub(self.request.program.lines().count());
            self.place = Some(((line + if added > 1 { added } else { 0 }) as u32).into());
        }
        self.framing = None;
        self.change(|request| request.edit(program));
    }

    /// Whether the text takes the place of an example or of nothing, and is not just a change to an example.
    fn is_begun_afresh(&self, program: &str) -> bool {
        let old = self.request.program.as_bytes();
        let start = old.iter().zip(program.as_bytes()).take_while(|(old, new)| old == new).count();
        let end = old.iter().rev().zip(program.as_bytes().iter().rev()).take_while(|(old, new)| old == new).count();
        let is_example = || EXAMPLES.iter().any(|example| example.is_shown_by(&self.request));
        old.is_empty() || (2 * (start + end) < old.len() && is_example())
    }

    fn choose_detail(&mut self, detail: Detail) {
        (self.detail, self.is_detail_chosen, self.came_from) = (detail, true, None);
        self.ask_for_names();
    }

    fn move_to(&mut self, step: usize) {
        (self.position, self.came_from, self.is_playing, self.is_hurried) = (step, None, false, true);
        self.place = self.frame().filter(|_| self.stop() > 0).map(|frame| frame.place());
    }

    fn change(&mut self, change: impl FnOnce(&mut Request)) {
        change(&mut self.request);
        self.ask();
    }

    /// Another program takes this one's place.
    fn replace(&mut self, request: Request) {
        (self.request, self.notes) = (request, Notes::default());
        (self.is_placed_by_link, self.framing) = (false, None);
        self.changes.clear();
        self.work.begin_another();
    }

    /// A link to another place in the same run needs no engine.
    fn follow(&mut self, fragment: &str) {
        let (before, notes) = (self.request.clone(), self.notes.clone());
        let is_settled = self.asking.is_none() && self.playback().is_some();
        self.open(fragment);
        if !is_settled || Link::to(&before) != Link::to(&self.request) {
            return self.ask();
        }
        (self.request, self.notes, self.is_playing, self.came_from) = (before, notes, false, None);
        self.work.name_large_files(&self.request);
        let found =
            self.place.as_ref().zip(self.playback()).map(|(place, playback)| playback.find_in(self.detail, place));
        self.position = found.unwrap_or(0);
        self.ask_for_names();
    }

    fn open(&mut self, fragment: &str) {
        let link = Link::parse(fragment);
        if link.program.is_some() || link.file.is_some() {
            self.replace(link.request());
        }
        self.request.target.release = link.release.unwrap_or(self.request.target.release);
        self.chosen_version = self.request.target.release;
        self.language = link.language.unwrap_or(self.language);
        self.is_placed_by_link = link.place.is_some();
        (self.detail, self.place, self.link_problem) = (link.detail, link.place, link.problem);
        self.framing = link.framing;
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
        self.is_playing = !self.is_at_end() || self.framing.as_ref().is_some_and(|framing| framing.loops);
    }

    pub fn playback(&self) -> Option<&Playback> {
        match &self.outcome {
            Outcome::Traced(playback) if self.lacking_words.is_none() => Some(playback),
            _ => None,
        }
    }

    /// Which of the trace's stops the reader may go to. Elsewhere in the player, stops are counted from the first of them.
    pub fn bounds(&self) -> Range<usize> {
        match (self.playback(), &self.framing) {
            (Some(playback), Some(framing)) => framing.stops(playback, self.detail),
            (playback, _) => 0..playback.map_or(0, |playback| playback.stops(self.detail).len()),
        }
    }

    pub fn stops(&self) -> &[usize] {
        self.playback().map_or(&[], |playback| &playback.stops(self.detail)[self.bounds()])
    }

    /// The first stop at or after a step, or else the last.
    fn stop_for(&self, step: usize) -> usize {
        let stops = self.stops();
        stops.partition_point(|stop| *stop < step).min(stops.len().saturating_sub(1))
    }

    pub fn stop(&self) -> usize {
        self.stop_for(self.position)
    }

    pub fn frame_at(&self, stop: usize) -> Option<Frame<'_>> {
        self.playback()?.frame(self.detail, self.bounds().start + stop)
    }

    pub fn frame(&self) -> Option<Frame<'_>> {
        self.frame_at(self.stop())
    }

    pub fn caption(&self, frame: Frame, language: Language) -> Caption {
        match self.framing.as_ref().zip(self.playback()) {
            Some((framing, playback)) => framing.caption(frame, playback, language),
            None => language.caption_of(frame),
        }
    }

    pub fn is_at_end(&self) -> bool {
        self.stop() + 1 >= self.stops().len()
    }

    /// The stop that shows the next allocation or resize.
    pub fn next_allocation(&self) -> Option<usize> {
        Some(self.stop_for(self.playback()?.next_allocation(self.frame()?.index)?))
    }

    /// How long playing stays on one step.
    pub fn beat_milliseconds(&self) -> u32 {
        (if self.detail == Detail::Every { 3000 } else { 6400 }) / self.speed
    }
}
