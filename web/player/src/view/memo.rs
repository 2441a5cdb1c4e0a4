//! Spares the parts that a message does not change from being built and compared again.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use strscope_diagram::scene::Scene;
use yew::prelude::*;

/// What a message changes.
#[derive(Clone, Copy)]
pub enum Reach {
    /// A keystroke. What it does to the diagram and the menus can wait for the engine's reply.
    Text,
    /// A move along the trace.
    Stage,
    /// The trace of what was typed. The stage shows it at once, and the menus along with the panes beside it.
    Trace,
    /// The panes beside the stage, which follow it once it has been painted.
    Aside,
    All,
}

/// A part of the player that is remembered.
#[derive(Clone, Copy, PartialEq)]
pub enum Region {
    /// The program's panel.
    Source,
    /// The stage and the controls.
    Theatre,
    Diagram,
    /// The pseudo-code and the call stack.
    Aside,
    /// One that is the same at every step, such as a menu.
    Steady(&'static str),
}

#[derive(Default)]
pub struct Memos {
    parts: RefCell<Vec<(Region, Part)>>,
    /// The steady regions are those of an earlier trace, or have been left out.
    are_steady_stale: bool,
    /// The remembered diagram is too tall for the stage.
    pub(super) is_overfull: Cell<bool>,
    /// The scene that was last drawn, with its step. Bytes fly from there to the next.
    pub(super) last_scene: Cell<Option<(usize, Rc<Scene>)>>,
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
        use Region::{Aside, Diagram, Source, Theatre};
        let is_changed = |region| match reach {
            Reach::Text => region == Source,
            Reach::Stage => matches!(region, Theatre | Diagram),
            Reach::Trace => matches!(region, Source | Theatre | Diagram),
            Reach::Aside if self.are_steady_stale => region != Diagram,
            Reach::Aside => region == Aside,
            Reach::All => true,
        };
        self.parts.borrow_mut().retain(|(region, _)| !is_changed(*region));
        match reach {
            Reach::Text | Reach::Stage => {}
            Reach::Trace => self.are_steady_stale = true,
            Reach::Aside | Reach::All => self.are_steady_stale = false,
        }
    }

    /// Has the steady regions drawn anew with the panes beside the stage.
    pub fn outdate(&mut self) {
        self.are_steady_stale = true;
    }

    pub(super) fn get(&self, region: Region, draw: impl FnOnce() -> Html) -> Html {
        let known = self.parts.borrow().iter().find(|(own, _)| *own == region).map(|(_, part)| part.clone());
        let part = known.unwrap_or_else(|| {
            let part = Part { content: Rc::new(draw()) };
            self.parts.borrow_mut().push((region, part.clone()));
            part
        });
        html! { <Memo ..part /> }
    }
}
