//! Scenes as SVG. Positions go into styles, so that CSS can animate from one scene to the next.

use yew::prelude::*;
use yew::virtual_dom::VTag;

use super::View;
use crate::diagram::flights::Flight;
use crate::diagram::scene::{Anchor, Figure, Meaning, Node, Scene};
use crate::player::Action;

const FLIGHT_HEIGHT: i32 = 26;

fn element(tag: &'static str, attributes: &[(&'static str, &str)]) -> VTag {
    let mut element = VTag::new(tag);
    for (name, value) in attributes {
        element.add_attribute(name, (*value).to_owned());
    }
    element
}

impl View<'_> {
    pub(super) fn diagram_svg(&self, scene: &Scene, flights: &[Flight], step: usize) -> Html {
        let landed = self.dispatch.reform(|_: AnimationEvent| Action::Land);
        let last = flights.len().saturating_sub(1);
        let flights = flights.iter().enumerate().map(|(index, Flight { from, to, width, hex })| {
            let style = format!("--from:translate({}px,{}px);--to:translate({}px,{}px);--turn:{}", from.0, from.1, to.0, to.1, index * 100 / last.max(3));
            html! {
                <g key={format!("{step}-{index}")} class="flight" ~style={style} onanimationend={(index == last).then(|| landed.clone())}>
                    {Html::from(rect((-width / 2, -FLIGHT_HEIGHT / 2), (*width, FLIGHT_HEIGHT), ""))}
                    <text class="code" y="4" text-anchor="middle">{hex.clone()}</text>
                </g>
            }
        });
        html! {
            <svg class="diagram" width={scene.width.to_string()} height={scene.height.to_string()} role="group" aria-label={self.text("diagram")}>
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
                <rect id="focus" y={scene.focus.start.to_string()} width="1" height={scene.focus.len().to_string()} fill="none" />
                <g>{self.nodes(&scene.nodes)}</g>
                <g aria-hidden="true">{flights.collect::<Html>()}</g>
            </svg>
        }
    }

    /// A picture that only repeats what the slider and the captions say.
    pub(super) fn decorative_svg(&self, scene: &Scene) -> Html {
        html! {
            <svg width={scene.width.to_string()} height={scene.height.to_string()} aria-hidden="true">{self.nodes(&scene.nodes)}</svg>
        }
    }

    fn nodes(&self, nodes: &[Node]) -> Html {
        let mut unnamed = 0;
        let keyed = nodes.iter().map(|node| {
            let mut element = self.node(node);
            unnamed += usize::from(node.key.is_none());
            element.key = Some(node.key.clone().unwrap_or_else(|| format!("~{unnamed}")).into());
            Html::from(element)
        });
        keyed.collect()
    }

    fn node(&self, Node { at: (x, y), class, figure, .. }: &Node) -> VTag {
        match figure {
            Figure::Rect(size) => rect((*x, *y), *size, class),
            Figure::Path(path) => {
                let mut element = element("path", &[("class", class), ("d", path)]);
                element.add_property("style", format!("d:path('{path}')"));
                element
            }
            Figure::Text { text, font, anchor } => {
                let anchor = match anchor {
                    Anchor::Start => "start",
                    Anchor::Middle => "middle",
                    Anchor::End => "end",
                };
                let class = format!("{} {class}", font.class());
                let mut element = element(
                    "text",
                    &[("class", &class), ("x", &x.to_string()), ("y", &y.to_string()), ("text-anchor", anchor)],
                );
                element.add_child(text.clone().into());
                element
            }
            Figure::Group { nodes, meaning } => {
                let mut style = format!("transform:translate({x}px,{y}px)");
                if let Meaning::ArrivesFrom((right, down)) = meaning {
                    style += &format!(";--from:translate({}px,{}px)", x + right, y + down);
                }
                let mut group = element("g", &[("class", class)]);
                group.add_property("style", style);
                self.explain(&mut group, meaning);
                group.add_child(self.nodes(nodes));
                group
            }
        }
    }

    fn explain(&self, group: &mut VTag, meaning: &Meaning) {
        use yew::html::{onclick, onkeydown};
        match meaning {
            Meaning::Picture(label) => {
                group.add_attribute("role", "img");
                group.add_attribute("aria-label", label.clone());
            }
            &Meaning::Toggle { block, is_open, ref label } => {
                for (name, value) in [
                    ("role", "button"),
                    ("tabindex", "0"),
                    ("aria-expanded", if is_open { "true" } else { "false" }),
                    ("aria-label", label),
                ] {
                    group.add_attribute(name, value.to_owned());
                }
                let pressed = self.on(move |event: KeyboardEvent| {
                    matches!(event.key().as_str(), "Enter" | " ")
                        .then(|| event.prevent_default())
                        .map(|()| Action::ToggleHeader(block))
                });
                group.add_listener(std::rc::Rc::new(onclick::Wrapper::new(self.on_click(Action::ToggleHeader(block)))));
                group.add_listener(std::rc::Rc::new(onkeydown::Wrapper::new(pressed)));
            }
            Meaning::None | Meaning::ArrivesFrom(_) => {}
        }
    }
}

fn rect((x, y): (i32, i32), (width, height): (i32, i32), class: &str) -> VTag {
    let [x, y, width, height] = [x, y, width, height].map(|number| number.to_string());
    element("rect", &[("class", class), ("x", &x), ("y", &y), ("width", &width), ("height", &height), ("rx", "4")])
}
