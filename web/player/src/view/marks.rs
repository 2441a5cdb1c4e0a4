//! The program's text with its marks: the line at work or at fault, and the lines of a transcript that are not run.

use std::ops::Range;

use strscope_trace::Span;
use strscope_trace::file::with_strays_escaped;
use yew::prelude::*;

use super::View;

/// A listing with so many lines has numbers, since captions go by them.
const NUMBERED: Range<usize> = 2..100;

impl View<'_> {
    /// Behind a text box the text is invisible, and only makes the box grow.
    pub(super) fn marks(&self, faulty: Option<Span>, is_hidden: bool) -> Html {
        let program = &self.player.request.program;
        let at_work = self.player.span_at_work();
        // The text box has every line, and the marks must lie behind it.
        let framing = self.player.framing.as_ref().filter(|_| !is_hidden && faulty.is_none());
        let first = framing.map_or(0, |framing| framing.listing_start(program));
        let at_work = at_work.filter(|span| span.start >= first);
        let Span { start, end } = faulty.or(at_work).unwrap_or(Span { start: first, end: first });
        let (start, end) = (program.floor_char_boundary(start), program.ceil_char_boundary(end.max(start)));
        let line_start = program[..start].rfind('\n').map_or(0, |at| at + 1);
        let line_end = program[end..].find('\n').map_or(program.len(), |at| end + at + 1);
        let class = classes!(faulty.map(|_| "faulty").or(at_work.map(|_| "at-work")));
        let ending = if program.is_empty() || program.ends_with('\n') { " " } else { "" };
        let is_numbered = !is_hidden && NUMBERED.contains(&program.lines().take(NUMBERED.end).count());
        let text = |range| if is_numbered { self.numbered_text(range) } else { self.marked_text(range, is_hidden) };
        html! {
            <div class={if is_numbered { "marks numbered" } else { "marks" }} aria-hidden={is_hidden.then_some("true")}>
                <div>{text(first.min(line_start)..line_start)}</div>
                <div {class}>{text(line_start..start)}<mark>{text(start..end)}</mark>{text(end..line_end)}</div>
                <div>{text(line_end..program.len())}{ending}</div>
            </div>
        }
    }

    fn numbered_text(&self, Range { mut start, end }: Range<usize>) -> Html {
        let program = &self.player.request.program;
        let numbers = program[..start].matches('\n').count() + 1..;
        let lines = program[start..end].split_inclusive('\n').zip(numbers).map(|(line, number)| {
            let range = start..start + line.len();
            let number = (start == 0 || program[..start].ends_with('\n')).then_some(number);
            start = range.end;
            html! { <>{number.map(|number| html! { <i data-line={number.to_string()} /> })}{self.marked_text(range, false)}</> }
        });
        lines.collect()
    }

    fn marked_text(&self, range: Range<usize>, is_hidden: bool) -> Html {
        let (request, mut pieces, mut done) = (&self.player.request, Vec::new(), range.start);
        let text = |text: &str| match request.file.is_some() && !is_hidden {
            true => with_strays_escaped(text),
            false => text.to_owned(),
        };
        // Until the engine has seen the latest keystroke, its lines may not be where they were.
        let is_inside = |line: &&Span| {
            range.start <= line.start && line.end <= range.end && request.program.get(line.start..line.end).is_some()
        };
        for line in self.player.notes.unrun_lines.iter().filter(is_inside) {
            pieces.push(Html::from(text(&request.program[done..line.start])));
            pieces.push(html! { <samp>{text(&request.program[line.start..line.end])}</samp> });
            done = line.end;
        }
        pieces.push(Html::from(text(&request.program[done..range.end])));
        pieces.into_iter().collect()
    }
}
