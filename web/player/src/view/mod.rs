//! The player as HTML. Each part reads the player, and sends actions back.
//!
//! Styles are set as properties, since a content security policy may forbid the attribute.

mod computer;
mod editor;
mod file;
mod folder;
mod grid;
mod inspector;
pub mod keys;
mod marks;
mod memo;
mod painting;
mod picker;
mod shape;
mod stage;
mod svg;
mod terminal;
mod transport;

use strscope_trace::narration::{Language, Rich, legible};
use web_sys::HtmlSelectElement;
use yew::prelude::*;

use crate::player::{Action, Player};
use memo::Region;
pub use memo::{Memos, Reach};
pub use picker::OwnPrograms;
pub use stage::stage_of;

/// The names of the parts to show, with spaces between. `docs/interfaces.md` lists them.
#[derive(Clone, PartialEq)]
pub struct Panes(pub String);

impl Panes {
    pub fn has(&self, pane: &str) -> bool {
        self.0.split(' ').any(|name| name == pane)
    }

    /// Whether there is a pane that follows the stage a moment later, so that a step is not held up by it.
    pub fn has_any_aside(&self) -> bool {
        ["code", "stack", "rich"].into_iter().any(|pane| self.has(pane))
    }
}

pub struct View<'a> {
    pub player: &'a Player,
    /// The player's, unless its messages have not come.
    pub language: Language,
    pub panes: &'a Panes,
    pub memos: &'a Memos,
    pub dispatch: Callback<Action>,
    pub own_programs: Option<&'a OwnPrograms>,
    pub text_box: &'a NodeRef,
    pub figure: &'a NodeRef,
    /// The figure's width and height.
    pub size: Option<(i32, i32)>,
    /// The first diagram has yet to be painted, and does not wait for the menus.
    pub is_opening: bool,
}

/// An entry of a menu.
struct Choice {
    value: String,
    label: String,
    is_selected: bool,
}

impl View<'_> {
    pub fn all(&self) -> Html {
        // Motion keeps pace with playing.
        let style = format!("--move:{}ms", (1400 / self.player.speed).min(900));
        let source = || Html::from_iter((self.panes.has("program") || self.has_problem()).then(|| self.editor()));
        html! {
            <div class="player" lang={self.language.tag()} ~style={style}>
                {self.pane("examples", |view| view.steady("examples", Self::examples))}
                <div class="source">{self.memos.get(Region::Source, source)}</div>
                <div class="theatre">{self.memos.get(Region::Theatre, || self.theatre())}</div>
                {self.inspector()}
            </div>
        }
    }

    fn theatre(&self) -> Html {
        let (stage, transport) = (self.pane("diagram", Self::stage), self.pane("controls", Self::transport));
        // Among prose, the buttons stay next to the program.
        let (upper, lower) = if self.panes.has("examples") { (stage, transport) } else { (transport, stage) };
        html! { <>{upper}{lower}</> }
    }

    fn pane(&self, name: &str, draw: impl FnOnce(&Self) -> Html) -> Html {
        if self.panes.has(name) { draw(self) } else { Html::default() }
    }

    /// A part that is the same at every step.
    fn steady(&self, name: &'static str, draw: impl FnOnce(&Self) -> Html) -> Html {
        self.memos.get(Region::Steady(name), || draw(self))
    }

    /// The same, for one whose coming moves neither the program nor the stage.
    fn unhurried(&self, name: &'static str, draw: impl FnOnce(&Self) -> Html) -> Html {
        if self.is_opening { Html::default() } else { self.steady(name, draw) }
    }

    fn has_further_words(&self) -> bool {
        self.language.further().is_installed()
    }

    fn text(&self, key: &str) -> String {
        self.language.text(key)
    }

    fn rich(&self, key: &str) -> Html {
        rich(&self.language.rich(key, &[]))
    }

    /// A listener that acts on the events for which `action` has an answer.
    fn on<E>(&self, action: impl Fn(E) -> Option<Action> + 'static) -> Callback<E> {
        let dispatch = self.dispatch.clone();
        Callback::from(move |event| action(event).into_iter().for_each(|action| dispatch.emit(action)))
    }

    fn on_click(&self, action: Action) -> Callback<MouseEvent> {
        self.dispatch.reform(move |_| action.clone())
    }

    /// A button that cannot act stays focusable, so that the keyboard does not lose its place.
    fn button(&self, class: &'static str, key: &str, action: Option<Action>) -> Html {
        let is_disabled = action.is_none().then_some("true");
        html! {
            <button type="button" {class} aria-disabled={is_disabled} onclick={action.map(|action| self.on_click(action))}>
                {self.text(key)}
            </button>
        }
    }

    fn menu(&self, id: &'static str, options: Html, choose: impl Fn(&str) -> Option<Action> + 'static) -> Html {
        let onchange = self.on(move |event: Event| choose(&event.target_unchecked_into::<HtmlSelectElement>().value()));
        html! { <select {id} aria-label={self.text(&format!("menu-{id}"))} {onchange}>{options}</select> }
    }

    /// A menu of encodings. `special` is the entry that is not one, with the key of its label.
    fn encodings(
        &self,
        id: &'static str,
        (usual, chosen): (&str, &str),
        special: (&str, &str),
        choose: impl Fn(&str) -> Option<Action> + 'static,
    ) -> Html {
        let mut choices = with_chosen(usual, chosen).map(|name| self.encoding_choice(name, chosen, special));
        self.menu(id, options(&mut choices), choose)
    }

    fn encoding_choice(&self, name: &str, chosen: &str, special: (&str, &str)) -> Choice {
        Choice {
            value: name.to_owned(),
            label: if name == special.0 { self.text(special.1) } else { legible(name.chars().map(u32::from), 16) },
            is_selected: name == chosen,
        }
    }

    fn panel(&self, name: &'static str, content: Html) -> Html {
        self.marked_panel(name, None, content)
    }

    fn marked_panel(&self, name: &'static str, mark: Option<&'static str>, content: Html) -> Html {
        let title = self.text(&format!("panel-{name}"));
        // Headings and landmarks are left to the page, which may hold many players.
        html! {
            <div class={classes!("panel", name, mark)} role="group" aria-label={title.clone()}>
                <p class="title" aria-hidden="true">{title}</p>{content}
            </div>
        }
    }
}

/// There may be no catalogue to take these words from.
pub fn language_failure(retry: Callback<MouseEvent>) -> Html {
    html! {
        <div class="problem">
            <p role="alert">
                <span lang="en">{"The player’s text could not be loaded. "}</span>
                <span lang="zh-CN">{"播放器文字加载失败。"}</span>
            </p>
            <button type="button" onclick={retry}>{"Try again · 重试"}</button>
        </div>
    }
}

/// A menu's usual encodings, and then the chosen one if it is not among them.
fn with_chosen<'a>(usual: &'a str, chosen: &'a str) -> impl Iterator<Item = &'a str> {
    usual.split(' ').chain(Some(chosen).filter(|chosen| !usual.split(' ').any(|name| name == *chosen)))
}

/// Once a user has picked an option, a browser ignores `selected` on it. A new key makes a new option, which obeys.
fn options(choices: &mut dyn Iterator<Item = Choice>) -> Html {
    let option = |Choice { value, label, is_selected }| {
        html! { <option key={format!("{value}-{is_selected}")} value={value.clone()} selected={is_selected}>{label}</option> }
    };
    choices.map(option).collect()
}

fn rich(message: &Rich) -> Html {
    let runs = message.0.iter().map(|run| {
        let wrappers = [(run.is_value, "bdi"), (run.style.code, "code"), (run.style.strong, "strong")];
        let tags = wrappers.into_iter().filter_map(|(applies, tag)| applies.then_some(tag));
        tags.fold(Html::from(run.text.clone()), |inner, tag| html! { <@{tag}>{inner}</@> })
    });
    runs.collect()
}
