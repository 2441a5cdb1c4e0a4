//! Connects the player to its host: the engine, downloads, the clock and the width.

use std::cell::Cell;
use std::rc::Rc;

use gloo::timers::callback::Timeout;
use strscope_diagram::{NARROWEST, Stage};
use strscope_trace::exchange::{Question, Reply};
use strscope_trace::narration::Language;
use web_sys::{Element, HtmlTextAreaElement};
use yew::prelude::*;

use crate::host::{Host, Part};
use crate::player::{Action, News, Outcome, Player};
use crate::view::{self, Memos, OwnPrograms, Panes, Reach, View};

/// How long the last trace stays in view while the next is awaited.
const PATIENCE_MILLISECONDS: u32 = 150;
/// For a figure that is hidden, or not in the page yet: a phone's.
const UNSEEN_SIZE: (i32, i32) = (340, 380);

#[derive(Properties, PartialEq)]
pub struct Setup {
    pub fragment: String,
    /// Unless the fragment names one.
    pub language: Language,
    pub panes: Panes,
    pub has_crashed: bool,
    pub host: Host,
    /// The host has asked for something that is not yet drawn.
    pub is_pending: Rc<Cell<bool>>,
}

pub struct App {
    pub player: Player,
    panes: Panes,
    pub host: Host,
    memos: Memos,
    /// The last language whose messages have come. The player may want another.
    shown: Option<Language>,
    language_failed: bool,
    /// The parts that are on their way.
    downloading: Vec<Part>,
    /// At first, and again for each example, link or language, in case that failed.
    wants_code: bool,
    own_programs: Option<OwnPrograms>,
    text_box: NodeRef,
    figure: NodeRef,
    /// The figure's width and height, once it has been measured.
    size: Option<(i32, i32)>,
    /// The pending `Tick`.
    clock: Option<Timeout>,
    /// The pending `Echoed`.
    echo: Option<Timeout>,
    /// The number of the question that the host has, and the pending word that it is slow.
    asked: Option<(u32, Timeout)>,
    has_stepped: bool,
    /// The stage has moved on, and the panes beside it wait for `CatchUp`.
    pub lags: bool,
    /// The full player's menus wait for that too, until there has been something to show.
    is_opening: bool,
}

pub enum Message {
    Act(Action),
    /// About the question with this number.
    Hear(u32, News),
    /// One of the catalogues that a language waits for has come, or failed to.
    Downloaded(Language, bool),
    /// A part has come, or failed to.
    DownloadedPart(Part, bool),
    Show(Panes),
    List(OwnPrograms),
    Measure,
    /// The editor has shown a keystroke.
    Echoed,
    /// The stage has been painted.
    CatchUp,
}

impl Message {
    fn reach(&self) -> Reach {
        use Action::{Back, Edit, Land, Next, NextAllocation, Seek, Tick, Type};
        match self {
            Self::Act(Edit(_) | Type(_)) | Self::Echoed => Reach::Text,
            Self::Act(Back | Next | NextAllocation | Seek(_) | Tick | Land) => Reach::Stage,
            Self::Hear(_, News::Replies(replies)) if matches!(replies[..], [Reply::Done(..)]) => Reach::Trace,
            Self::CatchUp => Reach::Aside,
            _ => Reach::All,
        }
    }
}

impl Component for App {
    type Message = Message;
    type Properties = Setup;

    fn create(context: &Context<Self>) -> Self {
        let Setup { fragment, language, has_crashed, .. } = context.props();
        let is_opening = context.props().panes.has("examples");
        let mut app = Self {
            player: if *has_crashed {
                Player::after_crash(fragment, *language)
            } else {
                Player::new(fragment, *language)
            },
            panes: context.props().panes.clone(),
            host: context.props().host.clone(),
            memos: Memos::default(),
            shown: None,
            language_failed: false,
            downloading: Vec::new(),
            wants_code: true,
            own_programs: None,
            text_box: NodeRef::default(),
            figure: NodeRef::default(),
            size: None,
            clock: None,
            echo: None,
            asked: None,
            has_stepped: false,
            lags: is_opening,
            is_opening,
        };
        app.ask(context);
        app.show_language(context);
        app
    }

    fn update(&mut self, context: &Context<Self>, message: Message) -> bool {
        let (reach, position) = (message.reach(), self.player.position);
        // Any action may change these.
        let setting = |player: &Player| (player.detail, player.link_problem.is_some());
        let before = setting(&self.player);
        let is_unechoed = matches!((&message, reach), (Message::Act(_), Reach::Text)) && self.panes.has("rich");
        match message {
            Message::Act(action) => self.act(context, action),
            Message::Downloaded(language, _) if language != self.player.language => return false,
            Message::Downloaded(_, true) => self.show_language(context),
            Message::Downloaded(_, false) => self.language_failed = true,
            Message::DownloadedPart(part, is_installed) => {
                self.downloading.retain(|other| *other != part);
                if !is_installed && self.player.lacking_words().map(Part::Words) == Some(part) {
                    self.player.give_up(Outcome::NotLoaded(part.file_name()));
                }
                self.check_words(context);
            }
            Message::Hear(number, news) => {
                if !self.player.hear(number, news) {
                    return false;
                }
                self.ask(context);
                self.check_words(context);
            }
            Message::Show(panes) => {
                (self.panes, self.size, self.wants_code) = (panes, None, true);
                self.check_words(context);
            }
            Message::Echoed => {}
            Message::CatchUp if self.is_opening => {
                self.is_opening = false;
                self.memos.outdate();
            }
            Message::CatchUp => self.has_stepped = true,
            Message::List(programs) => self.own_programs = Some(programs),
            Message::Measure => {
                let measure = |figure: Element| match (figure.client_width(), figure.client_height()) {
                    (0, 0) => UNSEEN_SIZE,
                    (width, height) => (width.max(NARROWEST), height),
                };
                let size = self.figure.cast::<Element>().map(measure);
                if std::mem::replace(&mut self.size, size) == size {
                    return false;
                }
            }
        }
        let is_typing = self.panes.has("rich") && self.player.is_hurried && !self.player.is_busy();
        let reach = match reach {
            Reach::Trace if !is_typing => Reach::All,
            _ if setting(&self.player) != before => Reach::All,
            reach => reach,
        };
        self.memos.forget(reach);
        match reach {
            Reach::Text if is_unechoed => return self.draw_after_echo(context),
            Reach::Text => {}
            Reach::Stage => {
                self.lags |= self.player.position != position && self.panes.has_any_aside();
                // Until the editor has come, the marks in the program are drawn here.
                if !self.panes.has("rich") {
                    self.memos.forget(Reach::Text);
                }
            }
            Reach::Trace => self.lags = true,
            Reach::Aside | Reach::All => {
                self.is_opening &= !self.player.is_slow();
                self.lags = self.is_opening;
            }
        }
        true
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let &Self { ref player, ref panes, ref memos, ref text_box, ref figure, size, is_opening, .. } = self;
        let own_programs = self.own_programs.as_ref();
        let dispatch = context.link().callback(Message::Act);
        let failure = self.language_failed.then(|| {
            let retry = Action::SetLanguage(player.language);
            view::language_failure(dispatch.reform(move |_| retry.clone()))
        });
        let view = self.shown.map(|language| {
            View { player, language, panes, memos, dispatch, own_programs, text_box, figure, size, is_opening }.all()
        });
        html! { <>{failure}{view}</> }
    }

    fn destroy(&mut self, context: &Context<Self>) {
        context.props().host.cancel();
    }

    fn rendered(&mut self, context: &Context<Self>, _first: bool) {
        let Setup { host, is_pending, .. } = context.props();
        if self.shown.is_none() {
            return;
        }
        self.fill_text_box();
        self.mark_busy();
        // Measuring forces a layout, which a step can do without. It gets a turn of its own, since Yew follows a long
        // turn with a pause, in which the empty stage would be painted.
        if self.size.is_none() && self.figure.get().is_some() {
            return context.link().send_future(async { Message::Measure });
        }
        // Only some panes need these, so they wait until a diagram is there, or a long run is under way.
        if (!self.player.is_busy() || self.player.progress().is_some()) && std::mem::take(&mut self.wants_code) {
            let language = self.player.language;
            let parts = [
                ("code", Part::Words(language.code())),
                ("stack", Part::Words(language.code())),
                ("code", Part::Sources),
                ("legend", Part::Words(language.lines())),
            ];
            for (pane, part) in parts {
                if self.panes.has(pane) && !part.is_installed() {
                    self.fetch(context, part);
                }
            }
        }
        is_pending.set(false);
        host.changed(std::mem::take(&mut self.has_stepped));
    }
}

impl App {
    /// Where the diagram is drawn, once it is.
    pub fn stage(&self) -> Option<Stage<'_>> {
        Some(view::stage_of(&self.player, self.shown?, &self.panes, self.size?))
    }

    /// Whether `CatchUp` would draw anything. A player that is opening first waits for its trace.
    pub fn can_catch_up(&self) -> bool {
        self.lags && !(self.is_opening && matches!(self.player.outcome, Outcome::Waiting))
    }

    fn act(&mut self, context: &Context<Self>, action: Action) {
        let keeps_time = matches!(action, Action::Land | Action::ToggleHeader(_));
        let may_change_language = matches!(action, Action::Open(_) | Action::SetLanguage(_));
        self.has_stepped = matches!(
            action,
            Action::Back | Action::Next | Action::NextAllocation | Action::SetPlaying(true) | Action::Tick
        );
        self.wants_code |= matches!(action, Action::Choose(_) | Action::Open(_) | Action::SetLanguage(_));
        let detail = self.player.detail;
        self.player.apply(action);
        self.ask(context);
        if may_change_language {
            self.show_language(context);
        } else if self.player.playback().is_none() || self.player.detail != detail {
            self.check_words(context);
        }
        if !keeps_time {
            self.wind_clock(context);
        }
    }

    /// The engine has its question already, and the editor shows the text by itself. Returns that nothing is drawn yet.
    fn draw_after_echo(&mut self, context: &Context<Self>) -> bool {
        let link = context.link().clone();
        self.echo = Some(Timeout::new(0, move || link.send_message(Message::Echoed)));
        self.mark_busy();
        false
    }

    fn mark_busy(&self) {
        let Some(figure) = self.figure.cast::<Element>() else { return };
        match self.player.is_busy() {
            true => figure.set_attribute("aria-busy", "true").ok(),
            false => figure.remove_attribute("aria-busy").ok(),
        };
    }

    /// Typing a coding line changes how the rest of a file reads, and Yew's own `value` would send the caret to the end.
    fn fill_text_box(&self) {
        let (program, text_box) = (&self.player.request.program, self.text_box.cast::<HtmlTextAreaElement>());
        let Some(text_box) = text_box.filter(|own| own.value() != *program) else { return };
        let caret = text_box.selection_start().ok().flatten().filter(|_| self.player.work.is_typed);
        text_box.set_value(program);
        if let Some(caret) = caret {
            text_box.set_selection_range(caret, caret).ok();
        }
    }

    fn show_language(&mut self, context: &Context<Self>) {
        let (language, link) = (self.player.language, context.link().clone());
        self.language_failed = false;
        // A trace that is in view must not give way to a download of its captions.
        let captions = self.shown.filter(|shown| *shown != language).map(|_| language.basics());
        let Some(words) = [language.player()].into_iter().chain(captions).find(|words| !words.is_installed()) else {
            self.shown = Some(language);
            return self.check_words(context);
        };
        let done = move |is_installed| link.send_message(Message::Downloaded(language, is_installed));
        context.props().host.install(Part::Words(words), done);
    }

    /// Gives the host the player's latest question, or takes back one that is no longer wanted.
    fn ask(&mut self, context: &Context<Self>) {
        let (host, link) = (&context.props().host, context.link().clone());
        let wanted = self.player.asking.as_ref().map(|asking| asking.number);
        if wanted == self.asked.as_ref().map(|(number, _)| *number) {
            return;
        }
        let Some(number) = wanted else {
            self.asked = None;
            return host.cancel();
        };
        let question = self.player.question().pack();
        let file_name = Question::file_name(&question, self.player.language);
        self.player.is_ready_made = host.ask(number, question, &file_name);
        let captions = self.player.language.basics();
        if !self.player.is_ready_made && !captions.is_installed() {
            self.fetch(context, Part::Words(captions));
        }
        let is_slow = move || link.send_message(Message::Hear(number, News::Slow));
        self.asked = Some((number, Timeout::new(PATIENCE_MILLISECONDS, is_slow)));
    }

    fn check_words(&mut self, context: &Context<Self>) {
        self.player.hides_file = !self.panes.has("settings") && !self.panes.has("grid");
        self.player.check_words();
        if let Some(words) = self.player.lacking_words() {
            self.fetch(context, Part::Words(words));
        }
    }

    fn fetch(&mut self, context: &Context<Self>, part: Part) {
        if !self.downloading.contains(&part) {
            self.downloading.push(part);
            let link = context.link().clone();
            let done = move |is_installed| link.send_message(Message::DownloadedPart(part, is_installed));
            context.props().host.install(part, done);
        }
    }

    fn wind_clock(&mut self, context: &Context<Self>) {
        let link = context.link().clone();
        let tick = move || link.send_message(Message::Act(Action::Tick));
        self.clock = self.player.is_playing.then(|| Timeout::new(self.player.beat_milliseconds(), tick));
    }
}
