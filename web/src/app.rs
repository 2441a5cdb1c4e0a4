//! Connects the player to the browser: its address bar, keyboard, clock and width.

use gloo::events::{EventListener, EventListenerOptions};
use gloo::timers::callback::Timeout;
use gloo::utils::{document, document_element, window};
use strscope::narration::Language;
use strscope::{Need, Table};
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{Element, ScrollIntoViewOptions, ScrollLogicalPosition};
use yew::prelude::*;

use crate::diagram::NARROWEST;
use crate::download;
use crate::player::part::Part;
use crate::player::{Action, Outcome, Player};
use crate::view::{self, View};

/// Browsers stop a page that rewrites its address much faster than this.
const ADDRESS_PAUSE_MILLISECONDS: u32 = 120;

pub struct App {
    player: Player,
    /// The last language whose messages have come. The player may want another.
    shown: Option<Language>,
    language_failed: bool,
    /// The parts that are on their way.
    downloading: Vec<Part>,
    /// At first, and again for each example or link, in case that failed.
    wants_sources: bool,
    figure: NodeRef,
    /// The figure's, once it has been measured.
    width: Option<i32>,
    /// The pending `Tick` or `Continue`.
    clock: Option<Timeout>,
    address_pause: Option<Timeout>,
    /// The reader has just stepped, so the page should show what changed.
    has_stepped: bool,
    _listeners: [EventListener; 3],
}

pub enum Message {
    Act(Action),
    Key(KeyboardEvent),
    /// A language's messages have come, or failed to.
    Downloaded(Language),
    /// A part has come, or failed to.
    DownloadedPart(Part, bool),
    Measure,
    AddressPauseOver,
}

fn fragment() -> String {
    window().location().hash().unwrap_or_default()
}

impl Component for App {
    type Message = Message;
    type Properties = ();

    fn create(context: &Context<Self>) -> Self {
        let listen = |name: &'static str, message: fn(&Event) -> Message| {
            let link = context.link().clone();
            let options = EventListenerOptions::enable_prevent_default();
            EventListener::new_with_options(&window(), name, options, move |event| link.send_message(message(event)))
        };
        let language = window().navigator().language().and_then(|tag| Language::named(&tag)).unwrap_or_default();
        let mut app = Self {
            player: Player::new(&fragment(), language),
            shown: None,
            language_failed: false,
            downloading: Vec::new(),
            wants_sources: true,
            figure: NodeRef::default(),
            width: None,
            clock: None,
            address_pause: None,
            has_stepped: false,
            _listeners: [
                listen("hashchange", |_| Message::Act(Action::Open(fragment()))),
                listen("keydown", |event| Message::Key(event.clone().unchecked_into())),
                listen("resize", |_| Message::Measure),
            ],
        };
        app.wind_clock(context);
        app.show_language(context);
        app.fetch_part(context);
        app
    }

    fn update(&mut self, context: &Context<Self>, message: Message) -> bool {
        match message {
            Message::Act(action) => self.act(context, action),
            Message::Key(event) => {
                let Some(action) = view::keys::action(&event, &self.player) else { return false };
                event.prevent_default();
                self.act(context, action);
            }
            Message::Downloaded(language) if language.basics().is_installed() => self.show_language(context),
            Message::Downloaded(language) => self.language_failed = language == self.player.language,
            Message::DownloadedPart(part, is_installed) => {
                self.downloading.retain(|other| *other != part);
                if matches!(self.player.outcome, Outcome::Loading(_)) {
                    self.act(context, if is_installed { Action::Retry } else { Action::PartFailed(part) });
                }
            }
            Message::Measure => {
                let width = self.figure.cast::<Element>().map(|figure| figure.client_width().max(NARROWEST));
                return std::mem::replace(&mut self.width, width) != width;
            }
            Message::AddressPauseOver => {
                self.address_pause = None;
                self.write_address(context);
                return false;
            }
        }
        true
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let Self { player, figure, width, language_failed, .. } = self;
        let dispatch = context.link().callback(Message::Act);
        match self.shown {
            Some(language) => {
                View { player, language, language_failed: *language_failed, dispatch, figure, width: *width }.page()
            }
            None if *language_failed => {
                let retry = Action::SetLanguage(player.language);
                view::nothing_loaded(dispatch.reform(move |_| retry.clone()))
            }
            None => Html::default(),
        }
    }

    fn rendered(&mut self, context: &Context<Self>, _first: bool) {
        let Some(language) = self.shown else { return };
        // This fails only for an invalid attribute name.
        let _ = document_element().set_attribute("lang", language.tag());
        document().set_title(&language.text("page-title"));
        if std::mem::take(&mut self.has_stepped)
            && let Some(focus) = document().get_element_by_id("focus")
        {
            let options = ScrollIntoViewOptions::new();
            options.set_block(ScrollLogicalPosition::Nearest);
            focus.scroll_into_view_with_scroll_into_view_options(&options);
        }
        // Only the link to CPython's source needs this table, so it waits until a diagram is there.
        if self.width.is_some() && std::mem::take(&mut self.wants_sources) && !Table::Sources.is_installed() {
            self.fetch(context, Part::Model(Need::Table(Table::Sources)));
        }
        // Measuring forces a layout, which a step can do without.
        if self.width.is_none() {
            context.link().send_message(Message::Measure);
        }
    }
}

impl App {
    fn act(&mut self, context: &Context<Self>, action: Action) {
        let (keeps_time, is_navigation) =
            (matches!(action, Action::Land | Action::ToggleHeader(_)), matches!(action, Action::Open(_)));
        let may_change_language = is_navigation || matches!(action, Action::SetLanguage(_));
        self.has_stepped =
            matches!(action, Action::Back | Action::Next | Action::NextAllocation | Action::TogglePlay | Action::Tick);
        self.wants_sources |= matches!(action, Action::Choose(_) | Action::Open(_));
        self.player.apply(action);
        self.fetch_part(context);
        if may_change_language {
            self.show_language(context);
        }
        if !keeps_time {
            self.wind_clock(context);
        }
        if !keeps_time && !is_navigation {
            self.write_address(context);
        }
    }

    fn show_language(&mut self, context: &Context<Self>) {
        let (language, link) = (self.player.language, context.link().clone());
        self.language_failed = false;
        if language.basics().is_installed() {
            self.shown = Some(language);
            self.player.check_words();
            self.fetch_part(context);
            return;
        }
        download::part(Part::Words(language.basics()), move |_| link.send_message(Message::Downloaded(language)));
    }

    /// Fetches what the player is waiting for, if anything.
    fn fetch_part(&mut self, context: &Context<Self>) {
        if let Outcome::Loading(part) = self.player.outcome {
            self.fetch(context, part);
        }
    }

    fn fetch(&mut self, context: &Context<Self>, part: Part) {
        if !self.downloading.contains(&part) {
            self.downloading.push(part);
            let link = context.link().clone();
            download::part(part, move |is_installed| link.send_message(Message::DownloadedPart(part, is_installed)));
        }
    }

    fn wind_clock(&mut self, context: &Context<Self>) {
        let due = match self.player.outcome {
            Outcome::Running(_) => Some((0, Action::Continue)),
            _ => self.player.is_playing.then(|| (self.player.beat_milliseconds(), Action::Tick)),
        };
        self.clock = due.map(|(delay, action)| after(context, delay, Message::Act(action)));
    }

    /// A broken link stays in the address bar until the user does something, so that it can be mended there.
    fn write_address(&mut self, context: &Context<Self>) {
        if self.player.is_busy() || self.address_pause.is_some() || self.player.link_problem.is_some() {
            return;
        }
        let link = self.player.link().to_string();
        if link != fragment() {
            // A sandboxed frame may forbid this, and the player works without it.
            let _ =
                window().history().and_then(|history| history.replace_state_with_url(&JsValue::NULL, "", Some(&link)));
            self.address_pause = Some(after(context, ADDRESS_PAUSE_MILLISECONDS, Message::AddressPauseOver));
        }
    }
}

fn after(context: &Context<App>, milliseconds: u32, message: Message) -> Timeout {
    let link = context.link().clone();
    Timeout::new(milliseconds, move || link.send_message(message))
}
