//! Spares the parts that a step does not change from being built and compared again.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use yew::prelude::*;

#[derive(Default)]
pub struct Memos {
    parts: RefCell<Vec<(&'static str, Part)>>,
    /// With whether it is too tall for the stage.
    diagram: OnceCell<(Part, bool)>,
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
    /// After anything but a move along the trace, or a keystroke.
    pub fn forget(&mut self) {
        *self = Self::default();
    }

    /// After anything but a keystroke, whose trace is still to come.
    pub fn forget_diagram(&mut self) {
        self.diagram.take();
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
