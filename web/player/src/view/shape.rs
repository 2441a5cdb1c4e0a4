//! One node of a scene as an SVG element. Positions go into styles, so that CSS can animate from one scene to the next.

use std::cell::RefCell;

use strscope_diagram::scene::{Figure, Meaning, Node, Point};
use strscope_trace::BlockId;
use wasm_bindgen::prelude::*;
use web_sys::{Element, Event};

#[wasm_bindgen]
extern "C" {
    /// An element, with methods that take the browser's own strings.
    type Target;

    #[wasm_bindgen(js_namespace = document, js_name = createElementNS)]
    fn create_element(namespace: &JsValue, tag: &JsValue) -> Element;

    #[wasm_bindgen(method, js_name = setAttribute)]
    fn set(this: &Target, name: &JsValue, value: &JsValue);

    #[wasm_bindgen(method, js_name = setAttribute)]
    fn set_number(this: &Target, name: &JsValue, value: i32);

    #[wasm_bindgen(method, js_name = removeAttribute)]
    fn unset(this: &Target, name: &JsValue);

    /// A content security policy may forbid the attribute.
    #[wasm_bindgen(method, getter)]
    fn style(this: &Target) -> Style;

    type Style;

    #[wasm_bindgen(method, setter, js_name = cssText)]
    fn set_text(this: &Style, text: &str);
}

const NAMESPACE: &str = "http://www.w3.org/2000/svg";

/// Nodes of one shape have the same tag, and the same list of traits.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    Rect,
    Path,
    Text,
    Group,
    Button,
}

/// Constant text in up to three pieces.
type Words = [&'static str; 3];

/// Something that an element has. Nothing is spelled out until it turns out to have changed.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Trait<'a> {
    Number(&'static str, i32),
    Words(&'static str, Words),
    Text(&'static str, &'a str),
    Content(&'a str),
    /// Where a group is, and how far away it slides in from.
    Place(Point, Option<Point>),
    /// A path that changes smoothly, for which it must be a style.
    Outline(&'a str),
    /// The block whose header a button folds.
    Block(BlockId),
}

impl Trait<'_> {
    fn word(name: &'static str, value: &'static str) -> Self {
        Self::Words(name, [value, "", ""])
    }

    /// Whether a new element has it already.
    fn is_blank(self) -> bool {
        matches!(self, Self::Words(_, ["", "", ""]) | Self::Text(_, "") | Self::Place((0, 0), None) | Self::Outline(""))
            || matches!(self, Self::Number("x" | "y" | "width", 0))
    }

    fn give(self, element: &Element) {
        let target = element.unchecked_ref::<Target>();
        match self {
            Self::Words(name, _) | Self::Text(name, _) if self.is_blank() => target.unset(&word(name)),
            Self::Number(name, number) => target.set_number(&word(name), number),
            Self::Words(name, words) => target.set(&word(name), &known(words)),
            Self::Text(name, text) => target.set(&word(name), &text.into()),
            Self::Block(block) => target.set(&word("data-block"), &block.to_string().into()),
            Self::Content(text) => element.set_text_content(Some(text)),
            _ if self.is_blank() => target.style().set_text(""),
            Self::Place((x, y), origin) => {
                let from = origin.map(|(right, down)| format!("--from:translate({}px,{}px)", x + right, y + down));
                target.style().set_text(&format!("transform:translate({x}px,{y}px);{}", from.unwrap_or_default()));
            }
            Self::Outline(path) => target.style().set_text(&format!("d:path('{path}')")),
        }
    }
}

impl Shape {
    pub fn of(node: &Node) -> Self {
        match node.figure {
            Figure::Rect(_) => Self::Rect,
            Figure::Path(_) => Self::Path,
            Figure::Text { .. } | Figure::Letters { .. } => Self::Text,
            Figure::Group { meaning: Meaning::Toggle { .. }, .. } => Self::Button,
            Figure::Group { .. } => Self::Group,
        }
    }

    pub fn create(self) -> Element {
        create_element(&word(NAMESPACE), &word(["rect", "path", "text", "g", "g"][self as usize]))
    }

    /// Makes an element show `new`. Unless it is fresh, it has shown `old`, which is of the same shape.
    pub fn dress(element: &Element, old: Option<&Node>, new: &Node) {
        let had = old.map(traits);
        for (index, wanted) in traits(new).into_iter().enumerate() {
            if had.as_ref().map_or(!wanted.is_blank(), |had| had[index] != wanted) {
                wanted.give(element);
            }
        }
    }
}

/// The block whose button, among some nodes, an event has come from.
pub fn pressed_block(event: &Event, nodes: &[Node]) -> Option<BlockId> {
    let name =
        event.target()?.unchecked_into::<Element>().closest("[data-block]").ok()??.get_attribute("data-block")?;
    block_called(&name, nodes)
}

fn block_called(name: &str, nodes: &[Node]) -> Option<BlockId> {
    nodes.iter().find_map(|node| match &node.figure {
        Figure::Group { meaning: Meaning::Toggle { block, .. }, .. } if block.to_string() == name => Some(*block),
        Figure::Group { nodes, .. } => block_called(name, nodes),
        _ => None,
    })
}

fn traits(&Node { at: (x, y), class, ref figure, .. }: &Node) -> Vec<Trait<'_>> {
    use Trait::{Content, Number, Outline, Place, Text, Words};
    let own_class = Trait::word("class", class);
    match figure {
        &Figure::Rect((width, height)) => {
            vec![own_class, Number("x", x), Number("y", y), Number("width", width), Number("height", height)]
        }
        Figure::Path(path) => {
            vec![own_class, Text("d", path), Outline(if matches!(class, "arrow" | "funnel") { path } else { "" })]
        }
        Figure::Text { text, font, anchor } => {
            vec![Words("class", [font.class(), anchor.class(), class]), Number("x", x), Number("y", y), Content(text)]
        }
        Figure::Letters { text, font, centres } => {
            vec![Words("class", [font.class(), " centred ", class]), Text("x", centres), Number("y", y), Content(text)]
        }
        Figure::Group { meaning: Meaning::Toggle { block, is_open, label }, .. } => vec![
            own_class,
            Place((x, y), None),
            Trait::word("role", "button"),
            Text("aria-label", label),
            Trait::word("aria-expanded", if *is_open { "true" } else { "false" }),
            Number("tabindex", 0),
            Trait::Block(*block),
        ],
        Figure::Group { meaning, .. } => vec![
            own_class,
            Place((x, y), if let Meaning::ArrivesFrom(origin) = meaning { Some(*origin) } else { None }),
            Trait::word("role", if let Meaning::Picture(_) = meaning { "img" } else { "" }),
            Text("aria-label", if let Meaning::Picture(label) = meaning { label } else { "" }),
            Trait::word("data-focus", if let Meaning::Focus = meaning { "true" } else { "" }),
        ],
    }
}

fn word(word: &'static str) -> JsValue {
    known([word, "", ""])
}

/// The browser's copy of some constant text, which is made only once.
fn known(words: Words) -> JsValue {
    /// The address and the length of each piece.
    type Places = [(usize, usize); 3];
    thread_local! {
        static COPIES: RefCell<Vec<(Places, JsValue)>> = const { RefCell::new(Vec::new()) };
    }
    let places = words.map(|piece| (piece.as_ptr().addr(), piece.len()));
    COPIES.with_borrow_mut(|copies| {
        let index = copies.binary_search_by(|(own, _)| own.cmp(&places)).unwrap_or_else(|index| {
            copies.insert(index, (places, words.concat().into()));
            index
        });
        copies[index].1.clone()
    })
}
