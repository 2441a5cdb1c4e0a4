//! The SVG around a scene: its patterns, the bytes in flight, and what its buttons do.

use std::rc::Rc;

use strscope_diagram::flights::{self, Flight};
use strscope_diagram::scene::Scene;
use yew::prelude::*;

use super::View;
use super::painting::Painting;
use super::shape::pressed_block;
use crate::player::Action;

impl View<'_> {
    pub(super) fn diagram_svg(&self, scene: Rc<Scene>, flights: &[Flight], step: usize) -> Html {
        let landed = self.dispatch.reform(|_: AnimationEvent| Action::Land);
        let last = flights.len().saturating_sub(1);
        let flights = flights.iter().enumerate().map(|(index, Flight { from, to, width, hex })| {
            let style = format!("--from:translate({}px,{}px);--to:translate({}px,{}px);--turn:{}", from.0, from.1, to.0, to.1, index * 100 / last.max(3));
            html! {
                <g key={format!("{step}-{index}")} class="flight" ~style={style} onanimationend={(index == last).then(|| landed.clone())}>
                    <rect x={(-width / 2).to_string()} y={(-flights::HEIGHT / 2).to_string()} width={width.to_string()} height={flights::HEIGHT.to_string()} />
                    <text class="code" y="4" text-anchor="middle">{hex.clone()}</text>
                </g>
            }
        });
        let class = if self.player.is_hurried { "diagram" } else { "diagram moving" };
        let (clicked, keyed) = (scene.clone(), scene.clone());
        let onclick = self.on(move |event: MouseEvent| pressed_block(&event, &clicked.nodes).map(Action::ToggleHeader));
        let onkeydown = self.on(move |event: KeyboardEvent| {
            let block =
                pressed_block(&event, &keyed.nodes).filter(|_| matches!(event.key().as_str(), "Enter" | " "))?;
            event.prevent_default();
            Some(Action::ToggleHeader(block))
        });
        html! {
            <svg
                {class} width={scene.width.to_string()} height={scene.height.to_string()}
                role="group" aria-label={self.text("diagram")} {onclick} {onkeydown}
            >
                <defs>
                    <pattern id="hatch" width="6" height="6" patternUnits="userSpaceOnUse" patternTransform="rotate(45)">
                        <path class="hatch" d="M3 0v6" />
                    </pattern>
                    <marker id="head" viewBox="0 0 8 8" refX="7" refY="4" markerWidth="8" markerHeight="8" markerUnits="userSpaceOnUse" orient="auto">
                        <path class="tip" d="M0 0l8 4-8 4z" />
                    </marker>
                    <marker id="tail" viewBox="0 0 6 6" refX="3" refY="3" markerWidth="6" markerHeight="6" markerUnits="userSpaceOnUse">
                        <circle class="tip" cx="3" cy="3" r="3" />
                    </marker>
                </defs>
                <Painting scene={scene.clone()} is_still={self.player.is_hurried} />
                <g aria-hidden="true">{flights.collect::<Html>()}</g>
            </svg>
        }
    }

    /// A picture that only repeats what the slider and the captions say.
    pub(super) fn decorative_svg(&self, scene: Scene) -> Html {
        let (width, height) = (scene.width.to_string(), scene.height.to_string());
        html! { <svg {width} {height} aria-hidden="true"><Painting scene={Rc::new(scene)} /></svg> }
    }
}
