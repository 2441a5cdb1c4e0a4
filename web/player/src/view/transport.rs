//! The timeline and the buttons that move along it.

use strscope_trace::Argument;
use strscope_trace::frame::Detail;
use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::{Choice, View, options};
use crate::player::{Action, SPEEDS};
use strscope_diagram::timeline::Timeline;

impl View<'_> {
    pub(super) fn transport(&self) -> Html {
        let player = self.player;
        let (stop, count) = (player.stop(), player.stops().len());
        let numbers =
            [("step", Argument::Number(count.min(stop + 1) as u64)), ("count", Argument::Number(count as u64))];
        let progress = self.language.rich("progress", &numbers).to_string();
        let play = match (player.is_playing, player.is_at_end() && stop > 0) {
            (true, _) => "pause",
            (_, true) => "replay",
            _ => "play",
        };
        let has_all = self.panes.has("lifetimes") || self.panes.has("examples");
        html! {
            <div class="transport" role="group" aria-label={self.text("transport")}>
                {self.pane("lifetimes", |view| html! { <div class="lifetimes">{view.lifetimes()}</div> })}
                <div class="dock">
                    <div class="timeline">{self.slider(&progress)}<div class="landmarks">{self.landmarks()}</div></div>
                    <div class="stepping">
                        {self.button("back", "back", (stop > 0).then_some(Action::Back))}
                        {self.button("primary play", play, (count > 1).then_some(Action::SetPlaying(!player.is_playing)))}
                        {self.button("next", "next", (!player.is_at_end()).then_some(Action::Next))}
                    </div>
                    <div class="options">
                        {has_all.then(|| self.next_allocation())}
                        <span class="progress">{progress}</span>
                        {self.steady("levels", Self::levels)}
                        {has_all.then(|| self.steady("speeds", Self::speeds))}
                    </div>
                </div>
            </div>
        }
    }

    fn next_allocation(&self) -> Html {
        self.button("next-allocation", "next-allocation", self.player.next_allocation().map(|_| Action::NextAllocation))
    }

    fn speeds(&self) -> Html {
        let mut speeds = SPEEDS.into_iter().map(|speed| Choice {
            value: speed.to_string(),
            label: if speed == 1 { "0.5×".to_owned() } else { format!("{}×", speed / 2) },
            is_selected: speed == self.player.speed,
        });
        self.menu("speed", options(&mut speeds), |speed| speed.parse().ok().map(Action::SetSpeed))
    }

    fn levels(&self) -> Html {
        html! {
            <div class="levels" role="group" aria-label={self.text("detail")}>{Detail::ALL.into_iter().map(|detail| self.level(detail)).collect::<Html>()}</div>
        }
    }

    fn level(&self, detail: Detail) -> Html {
        let is_pressed = if detail == self.player.detail { "true" } else { "false" };
        html! {
            <button type="button" aria-pressed={is_pressed} onclick={self.on_click(Action::SetDetail(detail))}>
                {self.text(&format!("detail-{}", detail.name()))}
            </button>
        }
    }

    fn timeline(&self) -> Option<Timeline<'_>> {
        let (playback, detail) = (self.player.playback()?, self.player.detail);
        Some(Timeline { playback, detail, language: self.language, width: self.size?.0 })
    }

    fn lifetimes(&self) -> Option<Html> {
        Some(self.decorative_svg(self.timeline()?.lifetimes(self.player.frame()?.index)))
    }

    fn landmarks(&self) -> Option<Html> {
        let timeline =
            self.timeline().filter(|timeline| timeline.detail != Detail::Lines && self.player.framing.is_none())?;
        Some(self.unhurried("landmarks", |view| view.decorative_svg(timeline.landmarks())))
    }

    fn slider(&self, progress: &str) -> Html {
        let (stop, last) = (self.player.stop(), self.player.stops().len().saturating_sub(1));
        let oninput = self.on(|event: InputEvent| {
            event.target_unchecked_into::<HtmlInputElement>().value().parse().ok().map(Action::Seek)
        });
        html! {
            <input
                type="range" min="0" max={last.to_string()} value={stop.to_string()} {oninput}
                ~style={format!("--done:{};--of:{}", stop, last.max(1))}
                aria-label={self.text("timeline")} aria-valuetext={progress.to_owned()}
            />
        }
    }
}
