//! Spares the parts that a step does not change from being built and compared again.

use std::cell::RefCell;
use std::rc::Rc;

use yew::prelude::*;

#[derive(Default)]
pub struct Memos(RefCell<Vec<(&'static str, Part)>>);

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
        self.0.get_mut().clear();
    }

    pub(super) fn get(&self, name: &'static str, draw: impl FnOnce() -> Html) -> Html {
        let known = self.0.borrow().iter().find(|(own, _)| *own == name).map(|(_, part)| part.clone());
        let part = known.unwrap_or_else(|| {
            let part = Part { content: Rc::new(draw()) };
            self.0.borrow_mut().push((name, part.clone()));
            part
        });
        html! { <Memo ..part /> }
    }
}
