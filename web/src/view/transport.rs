//! The timeline and the buttons that move along it.

use strscope::frame::Detail;
use strscope::trace::Argument;
use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::{Choice, View, options};
use crate::diagram::timeline::Timeline;
use crate::player::{Action, SPEEDS};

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
        let mut speeds = SPEEDS.into_iter().map(|speed| Choice {
            value: speed.to_string(),
            label: if speed == 1 { "0.5×".to_owned() } else { format!("{}×", speed / 2) },
            is_selected: speed == player.speed,
        });
        html! {
            <section class="transport" aria-label={self.text("transport")}>
                {self.timeline(&progress)}
                <div class="controls">
                    <div class="stepping">
                        {self.button("back", "back", (stop > 0).then_some(Action::Back))}
                        {self.button("primary play", play, (count > 1).then_some(Action::TogglePlay))}
                        {self.button("next", "next", (!player.is_at_end()).then_some(Action::Next))}
                    </div>
                    <div class="options">
                        {self.button("next-allocation", "next-allocation", player.next_allocation().map(|_| Action::NextAllocation))}
                        <span class="progress">{progress}</span>
                        <div class="levels" role="group" aria-label={self.text("detail")}>
                            {self.level(Detail::Story)}{self.level(Detail::Every)}
                        </div>
                        {self.menu("speed", options(&mut speeds), |speed| speed.parse().ok().map(Action::SetSpeed))}
                    </div>
                </div>
            </section>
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

    fn timeline(&self, progress: &str) -> Html {
        let player = self.player;
        let (stop, last) = (player.stop(), player.stops().len().saturating_sub(1));
        let strips = player.playback().zip(player.frame()).zip(self.width).map(|((playback, frame), width)| {
            let timeline = Timeline { playback, detail: player.detail, language: self.language, width };
            (self.decorative_svg(&timeline.lifetimes(frame.index)), self.decorative_svg(&timeline.landmarks()))
        });
        let (lifetimes, landmarks) = strips.unzip();
        let oninput = self.on(|event: InputEvent| {
            event.target_unchecked_into::<HtmlInputElement>().value().parse().ok().map(Action::Seek)
        });
        html! {
            <div class="timeline">
                <div class="lifetimes">{lifetimes}</div>
                <input
                    type="range" min="0" max={last.to_string()} value={stop.to_string()} {oninput}
                    style={format!("--done:{};--of:{}", stop, last.max(1))}
                    aria-label={self.text("timeline")} aria-valuetext={progress.to_owned()}
                />
                <div class="landmarks">{landmarks}</div>
            </div>
        }
    }
}
