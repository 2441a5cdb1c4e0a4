//! A player as JavaScript sees it.

use std::cell::Cell;
use std::rc::Rc;

use strscope_trace::Release;
use strscope_trace::exchange::Reply;
use strscope_trace::file::with_strays_escaped;
use strscope_trace::frame::Detail;
use strscope_trace::goal::Trial;
use strscope_trace::narration::Language;
use wasm_bindgen::prelude::*;
use web_sys::js_sys::Function;
use web_sys::{Element, File, KeyboardEvent};
use yew::{AppHandle, Callback};

use crate::app::{App, Message, Setup};
use crate::host::Host;
use crate::player::examples::EXAMPLES;
use crate::player::{Action, News, Outcome, Player};
use crate::upload;
use crate::view::{OwnPrograms, Panes, keys};

#[wasm_bindgen]
pub fn versions() -> String {
    Release::all().map(Release::version).collect::<Vec<_>>().join(" ")
}

/// Where the stack is. A trap leaves it lower for good, which tells the host that this instance is broken.
#[wasm_bindgen]
pub fn stack_mark() -> usize {
    std::ptr::from_ref(std::hint::black_box(&std::hint::black_box(0_u8))).addr()
}

#[wasm_bindgen]
pub struct Handle {
    pub(crate) app: AppHandle<App>,
    is_pending: Rc<Cell<bool>>,
    /// The number of a question, and the pieces of its replies so far.
    gathered: Cell<(u32, Vec<u8>)>,
}

#[wasm_bindgen]
impl Handle {
    #[wasm_bindgen(constructor)]
    pub fn new(root: Element, fragment: String, language: &str, panes: String, host: Host, has_crashed: bool) -> Self {
        let (language, is_pending) = (Language::named(language).unwrap_or_default(), Rc::new(Cell::new(true)));
        let setup =
            Setup { fragment, language, panes: Panes(panes), has_crashed, host, is_pending: is_pending.clone() };
        Self {
            app: yew::Renderer::<App>::with_root_and_props(root, setup).render(),
            is_pending,
            gathered: Cell::default(),
        }
    }

    pub fn destroy(self) {
        self.app.destroy();
    }

    fn act(&self, action: Action) {
        self.is_pending.set(true);
        self.app.send_message(Message::Act(action));
    }

    pub(crate) fn read<T>(&self, read: impl FnOnce(&Player) -> Option<T>) -> Option<T> {
        read(&self.app.get_component()?.player)
    }

    /// Takes a piece of the engine's packed replies to a question, which so many more bytes are to follow.
    pub fn hear(&self, number: u32, piece: &[u8], to_follow: usize) {
        let (earlier, gathered) = self.gathered.take();
        let mut packed = if earlier == number { gathered } else { Vec::new() };
        packed.reserve(piece.len() + to_follow);
        packed.extend_from_slice(piece);
        if to_follow > 0 {
            return self.gathered.set((number, packed));
        }
        self.app.send_message(Message::Hear(number, News::Replies(Reply::unpack(&packed))));
    }

    pub fn hear_downloading(&self, number: u32, is_downloading: bool) {
        self.app.send_message(Message::Hear(number, News::Downloading(is_downloading)));
    }

    /// The question will get no answer: the engine has failed, or else the file of this name could not be had.
    pub fn hear_failure(&self, number: u32, missing: Option<String>) {
        self.app.send_message(Message::Hear(number, missing.map_or(News::Crashed, News::NotLoaded)));
    }

    pub fn open(&self, fragment: String) {
        self.act(Action::Open(fragment));
    }

    /// Puts the user's other programs in the menu. `choose` is called with the index of one that is picked.
    pub fn list_own(
        &self,
        titles: Vec<String>,
        leads_back: bool,
        #[wasm_bindgen(unchecked_param_type = "(index: number) => void")] choose: Function,
    ) {
        let choose = Callback::from(move |index: usize| drop(choose.call1(&JsValue::NULL, &index.into())));
        self.app.send_message(Message::List(OwnPrograms { titles, leads_back, choose }));
    }

    /// A file that was dropped on the player: a script if it is named like one, and otherwise data for `open`.
    pub fn take(&self, file: File) {
        let send = self.app.callback(Message::Act);
        upload::read(&file, file.name().to_ascii_lowercase().ends_with(".py"), send);
    }

    pub fn speak(&self, language: &str) {
        self.act(Action::SetLanguage(Language::named(language).unwrap_or_default()));
    }

    pub fn show(&self, panes: String) {
        self.is_pending.set(true);
        self.app.send_message(Message::Show(Panes(panes)));
    }

    pub fn step(&self, is_forward: bool) {
        self.act(if is_forward { Action::Next } else { Action::Back });
    }

    pub fn seek(&self, stop: usize) {
        self.act(Action::Seek(stop));
    }

    pub fn go_to_line(&self, line: u32) {
        self.act(Action::GoToLine(line));
    }

    pub fn play(&self, is_wanted: bool) {
        self.act(Action::SetPlaying(is_wanted));
    }

    /// Whether the event is one of the player's short-cuts.
    pub fn takes(&self, event: &KeyboardEvent) -> bool {
        !keys::is_spoken_for(event) && self.read(|player| keys::action(&event.key(), player)).is_some()
    }

    pub fn press(&self, key: &str) {
        if let Some(action) = self.read(|player| keys::action(key, player)) {
            self.act(action);
        }
    }

    pub fn measure(&self) {
        self.app.send_message(Message::Measure);
    }

    /// Whether the panes beside the stage still show an earlier step.
    pub fn lags(&self) -> bool {
        self.app.get_component().is_some_and(|app| app.lags)
    }

    pub fn catch_up(&self) {
        if self.app.get_component().is_some_and(|app| app.can_catch_up()) {
            self.is_pending.set(true);
            self.app.send_message(Message::CatchUp);
        }
    }

    pub fn busy(&self) -> bool {
        self.is_pending.get() || self.read(|player| Some(player.is_busy())).unwrap_or(true)
    }

    /// Nothing while the link that was opened is broken, so that it can stay in the address bar and be mended there.
    pub fn link(&self) -> Option<String> {
        self.read(|player| player.link_problem.is_none().then(|| player.link().to_string()))
    }

    pub fn program(&self) -> Option<String> {
        self.read(|player| Some(player.request.program.clone()))
    }

    /// The program for reading only, with any byte that is no character as an escape.
    pub fn listing(&self) -> Option<String> {
        self.read(|player| Some(with_strays_escaped(&player.request.program)))
    }

    /// The fields that take the place of the link's `kept`.
    pub fn files_link(&self) -> Option<String> {
        self.read(|player| Some(player.files_link().to_string()))
    }

    /// Goes up whenever another program takes this one's place.
    pub fn number(&self) -> u32 {
        self.read(|player| Some(player.work.number)).unwrap_or(0)
    }

    /// How often the user has changed this program or its settings.
    pub fn changes(&self) -> u32 {
        self.read(|player| Some(player.work.changes)).unwrap_or(0)
    }

    pub fn is_typed(&self) -> bool {
        self.read(|player| Some(player.work.is_typed)).unwrap_or(false)
    }

    pub fn is_example(&self) -> bool {
        let is_example = |player: &Player| EXAMPLES.iter().any(|example| example.is_shown_by(&player.request));
        self.read(|player| Some(is_example(player))).unwrap_or(false)
    }

    pub fn stop(&self) -> usize {
        self.read(|player| Some(player.stop())).unwrap_or(0)
    }

    pub fn stops(&self) -> usize {
        self.read(|player| Some(player.stops().len())).unwrap_or(0)
    }

    pub fn place(&self) -> Option<String> {
        self.read(|player| Some(player.frame()?.place().to_string()))
    }

    pub fn caption(&self) -> Option<String> {
        self.read(|player| Some(player.caption(player.frame()?, player.language).to_string()))
    }

    pub fn computer(&self) -> Option<String> {
        self.read(|player| Some(player.language.computer(&player.request)))
    }

    /// A number for each step that tells something, which is the same for two players where they say the same.
    pub fn marks(&self) -> Vec<u32> {
        self.read(|player| Some(player.playback()?.marks())).unwrap_or_default()
    }

    /// The place of the step with that mark, and what happens in it. Past the end there is nothing.
    pub fn marked_step(&self, index: usize) -> Vec<String> {
        let told = self.read(|player| {
            let playback = player.playback()?;
            let frame = playback.frame(Detail::Every, playback.telling_steps().nth(index)?)?;
            Some(vec![frame.place().to_string(), player.language.caption(frame.step()).what.to_string()])
        });
        told.unwrap_or_default()
    }

    /// Why the program was not run, if it was not.
    pub fn refusal(&self) -> Option<String> {
        self.read(|player| {
            let refusal = match &player.outcome {
                Outcome::Refused(refusal) => refusal,
                _ => player.playback()?.trace.unrun.as_ref()?,
            };
            Some(player.language.refusal(refusal).to_string())
        })
    }

    pub fn fact(&self, query: &str) -> Option<String> {
        self.read(|player| player.playback()?.fact(query))
    }

    /// All that the terminal shows by the end.
    pub fn result(&self) -> Option<String> {
        self.read(|player| Some(player.playback()?.result()))
    }

    /// One row for each line that allocates: its number, a colon, and its fact `sizes`.
    pub fn sizes_by_line(&self) -> Option<String> {
        self.read(|player| Some(player.playback()?.sizes_by_line()))
    }

    /// The program and the condition that decide a challenge's goal. Nothing if this program cannot meet it.
    pub fn trial(&self, goal: &str) -> Vec<String> {
        let trial = self.read(|player| Trial::of(goal, &player.request.program));
        trial.map(|Trial { program, condition }| vec![program, condition]).unwrap_or_default()
    }

    pub fn holds(&self, condition: &str) -> bool {
        self.read(|player| player.playback()?.holds(condition)).unwrap_or(false)
    }
}
