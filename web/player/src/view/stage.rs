//! The caption, the diagram and the counters.

use std::rc::Rc;

use strscope_diagram::{Stage, runs};
use strscope_trace::frame::{Counters, Detail};
use strscope_trace::narration::{Caption, Language};
use strscope_trace::{Argument, Frame, Phase};
use yew::prelude::*;

use super::{Panes, Region, View, rich};
use crate::player::{Action, Outcome, Player};

pub fn stage_of<'a>(player: &'a Player, language: Language, panes: &Panes, (width, height): (i32, i32)) -> Stage<'a> {
    let only = player.framing.as_ref().map_or(&[][..], |framing| &framing.blocks);
    Stage { language, width, height, unfolded: &player.unfolded, only, is_brief: panes.has("brief") }
}

impl View<'_> {
    pub(super) fn stage(&self) -> Html {
        let (language, frame) = (self.language, self.player.frame());
        let caption = frame.map_or_else(|| self.idle_caption(), |frame| self.player.caption(frame, language));
        let is_lines = self.player.detail == Detail::Lines;
        let look_inside = frame.filter(|_| is_lines && self.panes.has("controls"));
        let diagram = |(frame, size)| self.memos.get(Region::Diagram, || self.diagram(frame, size));
        let picture = frame.zip(self.size).map(diagram);
        let is_overfull = picture.is_some() && self.memos.is_overfull.get();
        html! {
            <div class="stage" role="group" aria-label={self.text("stage")}>
                <div class="whereabouts">
                    <p class="context">{frame.map(|frame| self.context(frame))}</p>
                    {frame.filter(|_| self.panes.has("examples") || self.panes.has("lesson")).map(|frame| self.quote(frame))}
                    {look_inside.map(|_| self.button("look-inside", "look-inside", Some(Action::LookInside)))}
                </div>
                <div class="caption" role="status">
                    <p class="what">{rich(&caption.what)}</p>{" "}
                    <p class="why">{rich(&caption.why)}</p>
                </div>
                <figure ref={self.figure} data-cells={self.text("cells")} class={classes!(is_overfull.then_some("overfull"))}>{picture}</figure>
                {(!self.panes.has("brief")).then(|| html! {
                    <p class="counters">{frame.filter(|_| !is_lines).map(|frame| self.counters(frame))}</p>
                })}
            </div>
        }
    }

    fn context(&self, frame: Frame) -> String {
        let phase = if frame.detail == Detail::Lines { Phase::Run } else { frame.step().phase };
        let arguments = [("line", Argument::Number(frame.line().into())), ("phase", Argument::Text(phase.name()))];
        self.language.rich(if frame.line() == 0 { "stage-startup" } else { "stage-context" }, &arguments).to_string()
    }

    /// The line at work, for a screen that has no room for the program beside the stage.
    fn quote(&self, frame: Frame) -> Html {
        let line =
            (frame.line() as usize).checked_sub(1).and_then(|index| self.player.request.program.split('\n').nth(index));
        let line = line.unwrap_or_default().trim_start();
        html! { <code class="quote" data-line={frame.line().to_string()}>{&line[..line.floor_char_boundary(200)]}</code> }
    }

    fn counters(&self, frame: Frame) -> Html {
        let Counters { totals, live } = frame.counters();
        let arguments = [
            ("gaps", totals.gaps),
            ("allocations", totals.allocations),
            ("resizes", totals.resizes),
            ("live", live as u64),
            ("copied", totals.copied),
        ];
        rich(&self.language.rich("counters", &arguments.map(|(name, count)| (name, Argument::Number(count)))))
    }

    fn idle_caption(&self) -> Caption {
        let key = match self.player.outcome {
            _ if self.player.progress().is_some() && !self.player.is_downloading() => "idle-running",
            Outcome::Waiting => "idle-loading",
            Outcome::Traced(_) if self.player.playback().is_none() => "idle-loading",
            Outcome::NotLoaded(_) => "idle-not-loaded",
            Outcome::Refused(_) => "idle-refused",
            Outcome::Traced(_) => "idle-empty",
        };
        let language = self.language;
        Caption { what: language.rich(key, &[]), why: language.rich(&format!("{key}.why"), &[]) }
    }

    fn diagram(&self, frame: Frame, size: (i32, i32)) -> Html {
        let stage = stage_of(self.player, self.language, self.panes, size);
        let mut scene = stage.scene(frame);
        let neighbour = self.player.came_from.and_then(|stop| self.player.frame_at(stop));
        let last = self.memos.last_scene.take();
        let flights = neighbour.map(|neighbour| {
            let kept = last.as_ref().filter(|(step, _)| *step == neighbour.index).map(|(_, scene)| &**scene);
            stage.flights(frame, neighbour, &scene, kept)
        });
        runs::merge(&mut scene.nodes);
        let scene = Rc::new(scene);
        self.memos.is_overfull.set(scene.height > stage.height);
        self.memos.last_scene.set(Some((frame.index, scene.clone())));
        self.diagram_svg(scene, &flights.unwrap_or_default(), frame.index)
    }
}
