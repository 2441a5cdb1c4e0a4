//! Lays a string open for Lines.

use std::ops::Range;

use crate::heap::{Addr, Machine};
use crate::trace::lines::{Marking, Opened};

/// How many units of a string are kept, and how many of them come before a mark.
const WINDOW: usize = 48;
const LEAD: usize = 12;

impl Machine {
    pub fn opened(&self, text: Addr, mark: Range<usize>, marking: Marking) -> Opened {
        let (input, is_bytes) = (self.as_input(text), self.is_bytes(text));
        let is_far = input.len > WINDOW && (!mark.is_empty() || marking == Marking::Error);
        let first = if is_far { mark.start.min(input.len).saturating_sub(LEAD) } else { 0 };
        Opened {
            block: self.id(text),
            class: self.profile.class_name(if is_bytes { "bytes" } else { "str" }).to_owned(),
            is_bytes,
            len: input.len,
            size: self.footprint(text),
            first,
            units: (first..input.len.min(first + WINDOW)).map(|index| self.unit_at(&input, index)).collect(),
            mark,
            marking,
        }
    }

    /// Makes these the strings that the line is about.
    pub fn mark_in_lines(&mut self, texts: &[(Addr, Range<usize>)], marking: Marking) {
        if self.is_noting_lines() {
            let opened = texts.iter().map(|(text, mark)| self.opened(*text, mark.clone(), marking)).collect();
            self.recorder.lines.mark(opened);
        }
    }
}
