//! Keeps SVG elements in step with a scene.
//!
//! Yew could do it, but would build a tree of its own for every scene, and send each tag, name and number to the browser
//! as text. That takes longer than laying the scene out does.

use std::rc::Rc;

use strscope_diagram::scene::{Figure, Node, Scene};
use web_sys::Element;
use yew::prelude::*;

use super::shape::Shape;

#[derive(Properties)]
pub struct Subject {
    pub scene: Rc<Scene>,
    /// Nothing is to glide to its new place, so an element may be used for any node of its class.
    #[prop_or_default]
    pub is_still: bool,
}

impl PartialEq for Subject {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.scene, &other.scene)
    }
}

/// A group with the scene's nodes in it.
pub struct Painting(Painted);

/// The element of a node, and those of the nodes inside it.
struct Painted {
    element: Element,
    children: Vec<Painted>,
}

impl Component for Painting {
    type Message = ();
    type Properties = Subject;

    fn create(context: &Context<Self>) -> Self {
        let mut root = Painted { element: Shape::Group.create(), children: Vec::new() };
        root.arrange(&[], &context.props().scene.nodes, true);
        Self(root)
    }

    fn changed(&mut self, context: &Context<Self>, old: &Subject) -> bool {
        let Subject { scene, is_still } = context.props();
        self.0.arrange(&old.scene.nodes, &scene.nodes, *is_still);
        false
    }

    fn view(&self, _: &Context<Self>) -> Html {
        Html::VRef(self.0.element.clone().into())
    }
}

fn inside(node: &Node) -> &[Node] {
    if let Figure::Group { nodes, .. } = &node.figure { nodes } else { &[] }
}

impl Painted {
    fn new(node: &Node) -> Self {
        let mut painted = Self { element: Shape::of(node).create(), children: Vec::new() };
        painted.change(None, node, true);
        painted
    }

    fn change(&mut self, old: Option<&Node>, new: &Node, is_still: bool) {
        Shape::dress(&self.element, old, new);
        self.arrange(old.map_or(&[], inside), inside(new), is_still);
    }

    /// A node takes the element of the first old one that is like it, so nodes with no key pair up in their order.
    fn arrange(&mut self, old: &[Node], new: &[Node], is_still: bool) {
        let mut unclaimed: Vec<_> = std::mem::take(&mut self.children).into_iter().map(Some).collect();
        let claim = |node: &Node| {
            let is_same = |(own, painted): (&Node, &Option<Self>)| {
                let is_alike = || if is_still { own.class == node.class } else { own.key == node.key };
                painted.is_some() && is_alike() && Shape::of(own) == Shape::of(node)
            };
            let index = old.iter().zip(&unclaimed).position(is_same)?;
            Some((index, unclaimed[index].take()?))
        };
        let claims: Vec<_> = new.iter().map(claim).collect();
        unclaimed.into_iter().flatten().for_each(|gone| gone.element.remove());

        // Going backwards, the next element is in its place already. A move would end a transition, so few are made.
        let mut earliest = old.len();
        for (node, claim) in new.iter().zip(claims).rev() {
            let (painted, is_in_place) = match claim {
                None => (Self::new(node), false),
                Some((index, mut painted)) => {
                    painted.change(Some(&old[index]), node, is_still);
                    earliest = earliest.min(index);
                    (painted, earliest == index)
                }
            };
            if !is_in_place {
                self.element.insert_before(&painted.element, self.children.last().map(|next| &*next.element)).ok();
            }
            self.children.push(painted);
        }
        self.children.reverse();
    }
}
