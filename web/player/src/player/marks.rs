//! What the program's text is marked with.

use strscope_trace::Span;
use strscope_trace::frame::Detail;

use super::{Outcome, Player};

impl Player {
    /// Where the program is refused, or has a syntax error.
    pub fn faulty_span(&self) -> Option<Span> {
        match &self.outcome {
            Outcome::Refused(refusal) => refusal.span,
            Outcome::Traced(playback) if let Some(refusal) = &playback.trace.unrun => refusal.span,
            Outcome::Traced(playback) => playback.trace.syntax_errors().next().map(|(step, ..)| step.span),
            Outcome::Waiting | Outcome::NotLoaded(_) => None,
        }
    }

    /// In Lines, that is only the start of the line.
    pub fn span_at_work(&self) -> Option<Span> {
        let frame = self.frame().filter(|frame| frame.line() > 0)?;
        if frame.detail != Detail::Lines {
            return Some(frame.step().span);
        }
        let start = self.request.program.split_inclusive('\n').take(frame.line() as usize - 1).map(str::len).sum();
        Some(Span { start, end: start })
    }
}
