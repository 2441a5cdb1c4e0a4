//! The terminal: its encoding, what it displays, and the bytes that it was sent.

use strscope_trace::Effect;
use strscope_trace::frame::Screen;
use strscope_trace::narration::{hex, legible};
use strscope_trace::{Mode, Platform, Request};
use yew::prelude::*;

use super::View;
use crate::player::Action;

const SHOWN_BYTES: usize = 600;
const LISTED_BYTES: usize = 48;
/// A slide sets more lines than this in columns.
const SHORT_LINES: usize = 4;
/// Any other modelled encoding can be named in a link.
const MENU: &str = "utf-8 cp936 cp950 cp932 cp949 cp1252 cp1251 cp437 latin-1 ascii pipe";
const CONSOLES: &str = "cp437 cp850 cp866 cp936 cp950 cp932 cp949 cp1252 pipe";

impl View<'_> {
    /// The panel is there from the first step, so that the others do not move when output comes.
    pub(super) fn terminal(&self) -> Option<Html> {
        let (frame, chosen) = (self.player.frame(), self.player.request.terminal_name());
        let is_shown = |effect: &Effect| {
            matches!(effect, Effect::Output { .. } | Effect::Raise { .. } | Effect::Warn { .. } | Effect::Report { .. })
        };
        let last = self.player.stops().last().copied().unwrap_or(0);
        let mut effects =
            frame.into_iter().flat_map(|frame| &frame.trace().steps[..=last]).flat_map(|step| &step.effects);
        if chosen == self.player.request.usual_terminal() && !effects.any(is_shown) {
            return None;
        }
        // A script has this menu among its file's settings.
        let menu = (self.player.request.mode == Mode::Prompt && self.panes.has("settings"))
            .then(|| self.unhurried("terminal", Self::terminal_menu));
        let screen = frame.map(|frame| frame.terminal(SHOWN_BYTES, LISTED_BYTES));
        let is_blank = menu.is_none() && screen.as_ref().is_none_or(|screen| screen.printed.is_empty());
        let content = html! { <>{menu}{screen.map(|screen| self.screen(&screen))}</> };
        Some(self.marked_panel("terminal", is_blank.then_some("blank"), content))
    }

    pub(super) fn terminal_menu(&self) -> Html {
        let choose = |name: &str| Some(Action::SetTerminal(Request::terminal_named(name)));
        let usual = if self.player.request.target.platform == Platform::Windows { CONSOLES } else { MENU };
        self.encodings("terminal", (usual, self.player.request.terminal_name()), ("pipe", "terminal-pipe"), choose)
    }

    fn screen(&self, Screen { printed, sent, unlisted }: &Screen) -> Html {
        let stretches = printed.iter().map(|printed| {
            let lines = printed.text.split('\n').map(|line| legible(line.chars().map(u32::from), SHOWN_BYTES));
            html! { <span class={classes!(printed.is_error.then_some("error"))}>{lines.collect::<Vec<_>>().join("\n")}</span> }
        });
        let lines: usize = printed.iter().map(|printed| printed.text.matches('\n').count()).sum();
        let listing = (!sent.is_empty()).then(|| {
            let more = (*unlisted > 0).then(|| format!(" … +{unlisted}"));
            html! { <p class="hint sent">{self.text("terminal-sent")}{" "}<code>{hex(sent)}{more}</code></p> }
        });
        html! { <><pre class={classes!((lines > SHORT_LINES).then_some("long"))}>{stretches.collect::<Html>()}</pre>{listing}</> }
    }
}
