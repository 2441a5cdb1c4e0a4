//! A codec's working for one character: the stages that it goes through, kept only if someone will see them.

use std::rc::Rc;

use crate::heap::Machine;
use crate::narration::hex;
use crate::trace::choices::{Rule, Title};
use crate::trace::{Event, Exhibit, Item, Rank, Row, Tone};

pub(super) struct Working(Option<Vec<(Row, Event)>>);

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
    pub fn rule(&mut self, rule: Rule, values: impl FnOnce() -> Vec<String>) {
        self.note(|| {
            let values = values();
            let tone = |index: usize| Tone::chosen_if(index + 1 == values.len());
            let items =
                values.iter().enumerate().flat_map(|(index, value)| [Item::sign("→"), Item::new(tone(index), value)]);
            let row = Row::of_rule(rule, items.skip(1).collect());
            (row, Event::Rule { rule, from: values[0].clone(), to: values[values.len() - 1].clone() })
        });
    }

    /// A rule that turns a character into these bytes. Returns them.
    pub fn spell(&mut self, rule: Rule, from: impl FnOnce() -> String, bytes: &[u8]) -> Option<Vec<u8>> {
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
