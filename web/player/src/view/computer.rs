//! The computer that the program runs on: a menu of them, or the same in words.

use strscope_trace::computer::Computer;
use strscope_trace::exchange::LocaleUse;
use strscope_trace::{Platform, Request};
use yew::prelude::*;

use super::{Choice, View, options};
use crate::player::Action;

const UTF8_MODES: [(&str, Option<bool>); 3] = [("default", None), ("on", Some(true)), ("off", Some(false))];

impl View<'_> {
    pub(super) fn computer_menus(&self) -> Html {
        let request = &self.player.request;
        let chosen = Computer::of(request);
        let choice = |computer: Computer| {
            let mut on_it = Request::prompt(request.target, "");
            computer.put_in(&mut on_it);
            Choice {
                value: computer.key(),
                label: self.language.computer(&on_it),
                is_selected: Some(computer) == chosen,
            }
        };
        // Its settings have been changed one by one.
        let changed = chosen.is_none().then(|| Choice {
            value: String::new(),
            label: self.language.computer_in_words(request).join(" · "),
            is_selected: true,
        });
        let choose = |key: &str| Computer::all().find(|computer| computer.key() == key).map(Action::SetComputer);
        let computers =
            self.menu("computer", options(&mut changed.into_iter().chain(Computer::all().map(choice))), choose);
        html! { <div class="computer">{computers}{self.utf8_menu()}</div> }
    }

    /// It is offered only where it can matter.
    fn utf8_menu(&self) -> Option<Html> {
        let request = &self.player.request;
        let is_usual = Computer::of(request).is_some_and(|computer| computer.platform == Platform::Linux);
        if (is_usual && request.utf8_mode.is_none()) || self.player.notes.locale == LocaleUse::Needless {
            return None;
        }
        let mut choices = UTF8_MODES.into_iter().map(|(value, mode)| Choice {
            value: value.to_owned(),
            label: self.language.utf8_mode(mode),
            is_selected: mode == request.utf8_mode,
        });
        let choose = |chosen: &str| {
            UTF8_MODES.iter().find(|(value, _)| *value == chosen).map(|(_, mode)| Action::SetUtf8Mode(*mode))
        };
        Some(self.menu("utf8", options(&mut choices), choose))
    }

    /// The settings as text, where they cannot be changed.
    pub(super) fn fixed_settings(&self) -> Html {
        let request = &self.player.request;
        html! { <p class="fixed-settings">{self.language.settings(request, request.target.release.version())}</p> }
    }
}
