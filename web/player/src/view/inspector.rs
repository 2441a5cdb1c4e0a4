//! The side panels: the terminal, the call stack, and what the innermost function does.

use strscope_trace::frame::Detail;
use strscope_trace::narration::SourceLink;
use strscope_trace::{Argument, Frame, StackEntry};
use yew::prelude::*;

use super::{Region, View};

/// Frames kept at each end of a long call stack.
const OUTER_FRAMES: usize = 1;
const INNER_FRAMES: usize = 3;
/// The letters that fit on a line of the narrowest call stack.
const NARROWEST_STACK: usize = 32;

impl View<'_> {
    pub(super) fn inspector(&self) -> Html {
        let is_inside = |frame: &Frame| frame.detail != Detail::Lines && self.language.code().is_installed();
        let panels = self.player.frame().filter(is_inside).map(|frame| {
            self.memos.get(Region::Aside, || html! {
                <>{self.pane("code", |view| view.pseudo_code(frame))}{self.pane("stack", |view| view.call_stack(frame))}</>
            })
        });
        let terminal = self.panes.has("terminal").then(|| self.terminal()).flatten();
        let grid = self.player.notes.grid.as_ref().filter(|_| self.panes.has("grid") && self.has_further_words());
        let grid = grid.map(|grid| self.grid(grid));
        let legend = self.pane("legend", |view| view.unhurried("legend", Self::legend));
        html! { <div class="inspector">{terminal}{grid}{panels}{legend}</div> }
    }

    fn call_stack(&self, frame: Frame) -> Html {
        let stack = &frame.trace().call_stack(frame.step());
        let line = |entry: &StackEntry| {
            html! { <li class={entry.is_python.then_some("python")}>{breakable(&entry.label())}</li> }
        };
        let names = |entries: &[_]| entries.iter().map(line).collect::<Html>();
        let folded = stack.len().saturating_sub(OUTER_FRAMES + INNER_FRAMES);
        let content = if folded < 2 {
            names(stack)
        } else {
            let more = self.language.rich("stack-more", &[("count", Argument::Number(folded as u64))]).to_string();
            html! {
                <>
                    {names(&stack[..OUTER_FRAMES])}
                    <li><details><summary>{more}</summary><ol>{names(&stack[OUTER_FRAMES..][..folded])}</ol></details></li>
                    {names(&stack[OUTER_FRAMES + folded..])}
                </>
            }
        };
        self.panel("stack", html! { <ol>{content}</ol> })
    }

    fn pseudo_code(&self, frame: Frame) -> Html {
        let (language, build, function) = (self.language, &frame.trace().build, frame.step().function());
        let code = language.pseudo_code(frame.step());
        let lines = code.lines.iter().enumerate().map(|(index, line)| {
            let style = format!("--indent:{}", (line.len() - line.trim_start().len()) / 4);
            let (text, macros) = line
                .trim_start()
                .split_once(" # ")
                .map_or((line.trim_start(), None), |(text, macros)| (text, Some(macros)));
            let macros = macros.map(|macros| html! { <small>{" "}{macros}</small> });
            html! { <li ~style={style} aria-current={(code.current == Some(index)).then_some("step")}>{text}{macros}</li> }
        });
        let link = SourceLink::of(build, function).map(|source| {
            let label = language.rich(
                "source-link",
                &[("file", Argument::Text(source.file)), ("release", Argument::Text(build.target.release.checked()))],
            );
            html! { <a href={source.url} target="_blank" rel="noreferrer">{label.to_string()}</a> }
        });
        let locals = language.locals(frame).into_iter().map(|local| html! { <code>{local}</code> });
        self.panel(
            "pseudo-code",
            html! { <><p class="locals">{locals.collect::<Html>()}</p><ol>{lines.collect::<Html>()}</ol>{link}</> },
        )
    }

    fn legend(&self) -> Html {
        let terms = ["block", "slot", "hatching", "header", "writer", "pointer", "bars", "keys"];
        let entries = terms
            .iter()
            .filter(|_| self.language.lines().is_installed())
            .map(|term| html! { <li>{self.rich(&format!("legend-{term}"))}</li> });
        html! { <details class="panel legend"><summary>{self.text("legend")}</summary><ul>{entries.collect::<Html>()}</ul></details> }
    }
}

/// A long name wraps after an underscore.
fn breakable(name: &str) -> Html {
    if name.len() <= NARROWEST_STACK {
        return name.into();
    }
    name.split_inclusive('_').map(|word| html! { <>{word}<wbr /></> }).collect()
}
