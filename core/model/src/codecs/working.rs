//! A codec's working for one character: the stages that it goes through, kept only if someone will see them.

use std::ops::Range;
use std::rc::Rc;

use crate::heap::Machine;
use crate::limits::ROUNDS_SHOWN;
use crate::narration::{hex, legible};
use crate::trace::choices::{Idea, Rule, Title};
use crate::trace::{Event, Exhibit, Finding, Item, Rank, Row, RowLabel, Tone};

pub(super) struct Working(Option<Vec<(Row, Event)>>);

/// A kind of stage, with its row's label and its step.
pub(super) trait Stage {
    fn told(self, from: String, to: String) -> (RowLabel, Event);
}

impl Stage for Rule {
    fn told(self, from: String, to: String) -> (RowLabel, Event) {
        (RowLabel::Rule(self), Event::Rule { rule: self, from, to })
    }
}

impl Stage for Idea {
    fn told(self, from: String, to: String) -> (RowLabel, Event) {
        (RowLabel::Idea(self), Event::Idea { idea: self, from, to })
    }
}

/// For a codec that works on stretches of its input: Story shows the working for the first few.
#[derive(Default)]
pub(super) struct Stretches(usize);

impl Stretches {
    const TOLD: usize = 3;

    pub fn are_shown(&self, vm: &Machine) -> bool {
        self.0 < ROUNDS_SHOWN && vm.recorder.is_showing()
    }

    pub fn show(&mut self, vm: &mut Machine, units: Range<usize>, stages: impl FnOnce(&mut Working)) {
        if self.are_shown(vm) {
            let mut working = Working::new(true);
            stages(&mut working);
            self.0 += usize::from(working.stages() > 0);
            vm.consume(units, Finding::Plain);
            working.show(vm, if self.0 <= Self::TOLD { Rank::Main } else { Rank::Detail });
            vm.recorder.exhibit = None;
        }
    }
}

/// The start of some text, for a stage to show.
pub(super) fn brief<T: Copy + Into<u32>>(units: &[T]) -> String {
    legible(units.iter().map(|unit| (*unit).into()), 16)
}

/// And of some bytes.
pub(super) fn brief_hex(bytes: &[u8]) -> String {
    const MOST: usize = 8;
    hex(&bytes[..bytes.len().min(MOST)]) + if bytes.len() > MOST { " …" } else { "" }
}

impl Working {
    pub fn new(is_shown: bool) -> Self {
        Self(is_shown.then(Vec::new))
    }

    pub fn note(&mut self, stage: impl FnOnce() -> (Row, Event)) {
        if let Some(stages) = &mut self.0 {
            stages.push(stage());
        }
    }

    /// A stage that is arithmetic. The catalogues explain each `rule`; `values` lead from its input to its result.
    pub fn rule(&mut self, rule: impl Stage, values: impl FnOnce() -> Vec<String>) {
        self.note(|| {
            let values = values();
            let tone = |index: usize| Tone::chosen_if(index + 1 == values.len());
            let items =
                values.iter().enumerate().flat_map(|(index, value)| [Item::sign("→"), Item::new(tone(index), value)]);
            let (label, event) = rule.told(values[0].clone(), values[values.len() - 1].clone());
            (Row::worked_out(label, items.skip(1).collect()), event)
        });
    }

    /// A rule that turns a character into these bytes. Returns them.
    pub fn spell(&mut self, rule: impl Stage, from: impl FnOnce() -> String, bytes: &[u8]) -> Option<Vec<u8>> {
        self.rule(rule, || vec![from(), hex(bytes)]);
        Some(bytes.to_vec())
    }

    /// Takes a step for each stage, revealing its row. The rows stay in view afterwards.
    pub fn show(self, vm: &mut Machine, rank: Rank) {
        let stages = self.0.unwrap_or_default();
        let waiting = stages.iter().map(|(row, _)| row.waiting());
        let mut exhibit = Exhibit { title: Title::Working, rows: waiting.collect(), current: None };
        vm.recorder.exhibit = None;
        for (index, (row, event)) in stages.into_iter().enumerate() {
            (exhibit.rows[index], exhibit.current) = (row, Some(index));
            vm.recorder.exhibit = Some(Rc::new(exhibit.clone()));
            vm.step_ranked(rank, event);
        }
    }

    pub fn has_shift(&self) -> bool {
        let is_shift = |label| matches!(label, RowLabel::Idea(Idea::Designate | Idea::Lock));
        self.0.iter().flatten().any(|(row, _)| is_shift(row.label))
    }

    /// None for a character that stands for itself.
    pub fn stages(&self) -> usize {
        self.0.as_ref().map_or(0, Vec::len)
    }
}

pub(super) fn code_point(ch: u32) -> String {
    format!("U+{ch:04X}")
}

/// The indexes around `center`, within `first..=last`.
pub(super) fn around(center: u32, first: u32, last: u32) -> std::ops::RangeInclusive<u32> {
    const REACH: u32 = 3;
    let start = center.saturating_sub(REACH).min(last.saturating_sub(2 * REACH)).max(first);
    start..=last.min(start + 2 * REACH)
}
