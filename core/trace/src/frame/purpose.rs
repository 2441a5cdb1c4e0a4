//! What a block is for, and what the step has to do with it.

use super::{BlockView, Change, Frame};
use crate::{Kind, Phase, Region, Shape};

impl Frame<'_> {
    /// A word for the catalogue's message `role`.
    pub fn role_of(&self, block: &BlockView) -> &'static str {
        let (steps, Some(life)) = (&self.trace().steps, self.playback.history.by_id(block.id)) else { return "" };
        let mut so_far = life.touches.iter().take_while(|step| **step <= self.index).map(|step| steps[*step].kind);
        let is_guess = so_far.clone().any(|kind| kind == Kind::Guess);
        let is_settled = so_far.any(|kind| matches!(kind, Kind::AllAscii | Kind::Shrink | Kind::Full | Kind::Value));
        match (block.shape, steps[life.born()].phase) {
            (Shape::BytesWriter | Shape::StackBuffer, _) => "stack",
            _ if block.id.region == Region::Shared => "shared",
            _ if matches!(self.step().kind, Kind::Widen | Kind::WidenAhead) && self.focus() == Some(block.id) => {
                "wider"
            }
            _ if is_guess && !is_settled => "guess",
            _ if self.step().kind == Kind::Switch && block.change == Change::Freed => "outgrown",
            _ if self.writers_buffers().contains(&block.id) => "growing",
            _ if self.step().input.is_some() && self.input().is_some_and(|input| input.id == block.id) => "input",
            (Shape::Str { .. } | Shape::Bytes | Shape::Unicode, Phase::Compile) => "literal",
            (Shape::Str { .. } | Shape::Bytes | Shape::Unicode, Phase::Echo) => "echo",
            (shape, _) => shape.name(),
        }
    }

    /// The sizes that the line's blocks will have, so that a scale can be chosen which lasts.
    pub fn sizes_of_line(&self) -> impl Iterator<Item = usize> {
        let (steps, episodes) = (&self.trace().steps, &self.playback.history.episodes);
        let own = self.playback.history.heap().filter(move |life| {
            episodes[life.born()] == episodes[self.index] && steps[life.born()].phase == self.step().phase
        });
        own.flat_map(|life| &life.extents).map(|extent| extent.given.unwrap_or(extent.size))
    }

    /// Whether the caption speaks of a header's fields.
    pub fn is_about_header(&self) -> bool {
        use Kind::*;
        matches!(self.step().kind, StrHeader | BytesHeader | NewUnicode | SizeOf | Cache | Cached | Legacy)
            || matches!(self.step().kind, KeptEncoded | Hash | MustCopy | CannotGrow)
    }

    /// Whether the step is about Python's own names and frames.
    pub fn is_about_names(&self) -> bool {
        use Kind::*;
        matches!(self.step().kind, BindOther | Call | Return | Yield | Resume | Store | Condition)
    }
}
