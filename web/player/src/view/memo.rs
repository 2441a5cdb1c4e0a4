//! Spares the parts that a step does not change from being built and compared again.

use std::cell::{OnceCell, RefCell};
use std::mem::take;
use std::rc::Rc;

use yew::prelude::*;

/// What a message changes, besides the small parts that are built anew each time.
#[derive(Clone, Copy)]
pub enum Reach {
    /// What it does to the diagram and the menus can wait for the engine's reply.
    Keystroke,
    /// The same, once the keystroke is on the screen.
    Text,
    /// A move along the trace.
    Stage,
    /// The trace of what was typed. The stage shows it at once, and all else along with the panes beside it.
    Trace,
    /// The panes beside the stage, which follow it once it has been painted.
    Aside,
    All,
}

#[derive(Default)]
pub struct Memos {
    parts: RefCell<Vec<(&'static str, Part)>>,
    are_parts_stale: bool,
    /// With whether it is too tall for the stage.
    diagram: OnceCell<(Part, bool)>,
    /// The pseudo-code and the call stack.
    aside: OnceCell<Part>,
}

#[derive(Clone, Properties)]
struct Part {
    content: Rc<Html>,
}

impl PartialEq for Part {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.content, &other.content)
    }
}

struct Memo;

impl Component for Memo {
    type Message = ();
    type Properties = Part;

    fn create(_: &Context<Self>) -> Self {
        Self
    }

    fn view(&self, context: &Context<Self>) -> Html {
        Html::clone(&context.props().content)
    }
}

impl Memos {
    pub fn forget(&mut self, reach: Reach) {
        match reach {
            Reach::Keystroke | Reach::Text => {}
            Reach::Stage => drop(self.diagram.take()),
            Reach::Trace => (self.diagram, self.are_parts_stale) = (OnceCell::new(), true),
            Reach::Aside if self.are_parts_stale => {
                *self = Self { diagram: take(&mut self.diagram), ..Self::default() }
            }
            Reach::Aside => drop(self.aside.take()),
            Reach::All => *self = Self::default(),
        }
    }

    pub(super) fn aside(&self, draw: impl FnOnce() -> Html) -> Html {
        let part = self.aside.get_or_init(|| Part { content: Rc::new(draw()) });
        html! { <Memo ..part.clone() /> }
    }

    pub(super) fn diagram(&self, draw: impl FnOnce() -> (Html, bool)) -> (Html, bool) {
        let (part, is_overfull) = self.diagram.get_or_init(|| {
            let (content, is_overfull) = draw();
            (Part { content: Rc::new(content) }, is_overfull)
        });
        (html! { <Memo ..part.clone() /> }, *is_overfull)
    }

    pub(super) fn get(&self, name: &'static str, draw: impl FnOnce() -> Html) -> Html {
        let known = self.parts.borrow().iter().find(|(own, _)| *own == name).map(|(_, part)| part.clone());
        let part = known.unwrap_or_else(|| {
            let part = Part { content: Rc::new(draw()) };
            self.parts.borrow_mut().push((name, part.clone()));
            part
        });
        html! { <Memo ..part /> }
    }
}
