//! Scenes as SVG. Positions go into styles, so that CSS can animate from one scene to the next.

use yew::prelude::*;
use yew::virtual_dom::{AttributeOrProperty, Attributes, Key, VTag};

use super::View;
use crate::player::Action;
use strscope_diagram::flights::{self, Flight};
use strscope_diagram::scene::{Figure, Meaning, Node, Scene};

impl View<'_> {
    pub(super) fn diagram_svg(&self, scene: &Scene, flights: &[Flight], step: usize) -> Html {
        let landed = self.dispatch.reform(|_: AnimationEvent| Action::Land);
        let last = flights.len().saturating_sub(1);
        let flights = flights.iter().enumerate().map(|(index, Flight { from, to, width, hex })| {
            let style = format!("--from:translate({}px,{}px);--to:translate({}px,{}px);--turn:{}", from.0, from.1, to.0, to.1, index * 100 / last.max(3));
            html! {
                <g key={format!("{step}-{index}")} class="flight" ~style={style} onanimationend={(index == last).then(|| landed.clone())}>
                    {rect("box".into(), (-width / 2, -flights::HEIGHT / 2), (*width, flights::HEIGHT), "")}
                    <text class="code" y="4" text-anchor="middle">{hex.clone()}</text>
                </g>
            }
        });
        let class = if self.player.is_hurried { "diagram" } else { "diagram moving" };
        html! {
            <svg {class} width={scene.width.to_string()} height={scene.height.to_string()} role="group" aria-label={self.text("diagram")}>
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
        let mut unnamed = 0_usize;
        let keyed = nodes.iter().map(|node| {
            unnamed += usize::from(node.key.is_none());
            self.node(node, node.key.as_deref().map_or_else(|| Key::from(format!("~{unnamed}")), Key::from))
        });
        keyed.collect()
    }

    fn node(&self, &Node { at: (x, y), class, ref figure, .. }: &Node, key: Key) -> Html {
        let text_at = |key, class: String, x, text: &String| {
            element("text", key, &["class", "x", "y"], [attribute(class), x, place(y)].into(), text.clone().into())
        };
        match figure {
            Figure::Rect(size) => rect(key, (x, y), *size, class),
            Figure::Path(path) => {
                // Only these change their shape smoothly, for which that must be a style.
                let style = matches!(class, "arrow" | "funnel").then(|| format!("d:path('{path}')"));
                let values = [class_of(class), attribute(path.clone()), style_of(style)];
                element("path", key, &["class", "d", "style"], values.into(), Html::default())
            }
            Figure::Text { text, font, anchor } => {
                text_at(key, [font.class(), anchor.class(), class].concat(), place(x), text)
            }
            Figure::Letters { text, font, centres } => {
                text_at(key, [font.class(), " centred ", class].concat(), attribute(centres.clone()), text)
            }
            Figure::Group { nodes, meaning } => {
                let mut style = ((x, y) != (0, 0)).then(|| format!("transform:translate({x}px,{y}px);"));
                if let Meaning::ArrivesFrom((right, down)) = meaning {
                    *style.get_or_insert_default() += &format!("--from:translate({}px,{}px)", x + right, y + down);
                }
                self.group(key, class, style, meaning, self.nodes(nodes))
            }
        }
    }

    fn group(&self, key: Key, class: &'static str, style: Option<String>, meaning: &Meaning, content: Html) -> Html {
        let &Meaning::Toggle { block, is_open, ref label } = meaning else {
            let [role, label] = match meaning {
                Meaning::Picture(label) => [attribute("img"), attribute(label.clone())],
                _ => [None, None],
            };
            let focus = attribute("").filter(|_| matches!(meaning, Meaning::Focus));
            let values = [class_of(class), style_of(style), role, label, focus];
            return element("g", key, &["class", "style", "role", "aria-label", "data-focus"], values.into(), content);
        };
        let onkeydown = self.on(move |event: KeyboardEvent| {
            matches!(event.key().as_str(), "Enter" | " ")
                .then(|| event.prevent_default())
                .map(|()| Action::ToggleHeader(block))
        });
        html! {
            <g
                {key} {class} ~style={style.unwrap_or_default()} role="button" tabindex="0" aria-expanded={if is_open { "true" } else { "false" }}
                aria-label={label.clone()} onclick={self.on_click(Action::ToggleHeader(block))} {onkeydown}
            >{content}</g>
        }
    }
}

type Value = Option<AttributeOrProperty>;

/// A scene has hundreds of elements, and `html!` would parse and hash the classes of each.
fn element(tag: &'static str, key: Key, names: &'static [&'static str], values: Box<[Value]>, content: Html) -> Html {
    let mut element = VTag::new(tag);
    (element.key, element.attributes) = (Some(key), Attributes::Dynamic { keys: names, values });
    if let Some(children) = element.children_mut() {
        *children = content;
    }
    element.into()
}

fn attribute(value: impl Into<AttrValue>) -> Value {
    Some(AttributeOrProperty::Attribute(value.into()))
}

fn class_of(class: &'static str) -> Value {
    attribute(class).filter(|_| !class.is_empty())
}

fn style_of(style: Option<String>) -> Value {
    style.map(|style| AttributeOrProperty::Property(style.into()))
}

/// A coordinate of 0 needs no attribute.
fn place(coordinate: i32) -> Value {
    (coordinate != 0).then(|| attribute(coordinate.to_string()))?
}

fn rect(key: Key, (x, y): (i32, i32), (width, height): (i32, i32), class: &'static str) -> Html {
    let values = [class_of(class), place(x), place(y), place(width), place(height)];
    element("rect", key, &["class", "x", "y", "width", "height"], values.into(), Html::default())
}
