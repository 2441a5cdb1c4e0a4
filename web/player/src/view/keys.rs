//! Keyboard short-cuts.

use strscope_trace::frame::Detail;
use web_sys::Element;
use yew::prelude::*;

use crate::player::{Action, Player, SPEEDS};

const TYPED_INTO: &str = "textarea, [contenteditable], select, input:not([type=range], [type=checkbox], [type=file])";
const PRESSED_BY_SPACE: &str = "button, summary, [role=button], [type=checkbox], [type=file]";

/// Whether the element that has the focus, or the browser, needs the key itself.
pub fn is_spoken_for(event: &KeyboardEvent) -> bool {
    let is_on =
        |selector| event.target_dyn_into::<Element>().is_some_and(|target| target.matches(selector).unwrap_or(false));
    let is_combined = event.ctrl_key() || event.meta_key() || event.alt_key();
    is_combined || is_on(TYPED_INTO) || (event.key() == " " && is_on(PRESSED_BY_SPACE))
}

pub fn action(key: &str, player: &Player) -> Option<Action> {
    let faster = SPEEDS.into_iter().find(|speed| *speed > player.speed);
    let slower = SPEEDS.into_iter().rfind(|speed| *speed < player.speed);
    match key {
        "ArrowLeft" => Some(Action::Back),
        "ArrowRight" => Some(Action::Next),
        "Home" => Some(Action::Seek(0)),
        "End" => Some(Action::Seek(usize::MAX)),
        " " => Some(Action::SetPlaying(!player.is_playing)),
        "a" | "A" => Some(Action::NextAllocation),
        "d" | "D" => {
            Some(Action::SetDetail(if player.detail == Detail::Story { Detail::Every } else { Detail::Story }))
        }
        "l" | "L" => {
            Some(if player.detail == Detail::Lines { Action::LookInside } else { Action::SetDetail(Detail::Lines) })
        }
        "+" | "=" => faster.map(Action::SetSpeed),
        "-" => slower.map(Action::SetSpeed),
        _ => None,
    }
}
