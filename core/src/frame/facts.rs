//! Named figures of a trace, which lessons quote, challenges test and comparisons tabulate. `docs/lessons.md` lists them.

use super::Playback;
use super::history::Life;
use crate::narration::{hex, legible};
use crate::trace::{Effect, Event, Totals};

/// A list is cut after this many entries, and a text after this many bytes.
const MOST_SIZES: usize = 24;
const MOST_BYTES: usize = 600;

impl Playback {
    /// `NAME` is about the whole run, `2:NAME` about line 2, and `last:NAME` about the last line that has steps.
    pub fn fact(&self, query: &str) -> Option<String> {
        let steps = &self.trace.steps;
        let (line, name) = match query.split_once(':') {
            Some(("last", name)) => (steps.iter().map(|step| step.line).max(), name),
            Some((line, name)) => (Some(line.parse().ok()?), name),
            None => (None, query),
        };
        let is_asked = |index: &usize| line.is_none_or(|line| steps[*index].line == line);
        let indexes = || (0..steps.len()).filter(is_asked);
        let effects = || indexes().flat_map(|index| &steps[index].effects);
        let total = |of: fn(&Totals) -> u64| {
            let before = |index: usize| index.checked_sub(1).map_or(0, |index| of(&steps[index].totals));
            indexes().map(|index| of(&steps[index].totals) - before(index)).sum::<u64>().to_string()
        };
        let blocks = || self.history.heap().filter(|life| is_asked(&life.born()));
        let sent = || {
            let chunks =
                effects().filter_map(|effect| if let Effect::Output { bytes } = effect { Some(bytes) } else { None });
            chunks.flatten().copied().take(MOST_BYTES).collect::<Vec<_>>()
        };
        let error = effects().find_map(|effect| match effect {
            Effect::Raise { class, message, .. } => Some((*class, message.as_str())),
            _ => None,
        });
        Some(match name {
            "line" => indexes().map(|index| steps[index].line).max().unwrap_or(0).to_string(),
            "allocations" => total(|totals| totals.allocations),
            "resizes" => total(|totals| totals.resizes),
            "copied" => total(|totals| totals.copied),
            "gaps" => total(|totals| totals.gaps),
            "allocated" => blocks().map(|life| life.extents[0].size).sum::<usize>().to_string(),
            "sizes" => {
                let sizes = |life: &Life| {
                    let sizes: Vec<_> =
                        life.extents.iter().take(MOST_SIZES).map(|extent| extent.size.to_string()).collect();
                    sizes.join("→")
                };
                let more = blocks().nth(MOST_SIZES).map(|_| "…".to_owned());
                blocks().take(MOST_SIZES).map(sizes).chain(more).collect::<Vec<_>>().join(", ")
            }
            "output" => {
                let shown = self.trace.displayed(&sent());
                shown
                    .lines()
                    .map(|line| legible(line.chars().map(u32::from), MOST_BYTES))
                    .collect::<Vec<_>>()
                    .join("\n")
            }
            "sent" => hex(&sent()),
            "error" => error.unwrap_or_default().0.to_owned(),
            "message" => error.unwrap_or_default().1.to_owned(),
            _ => {
                let key = name.strip_prefix("steps-").filter(|key| Event::KEYS.contains(key))?;
                indexes().map(|index| &steps[index]).filter(|step| step.event.key() == key).count().to_string()
            }
        })
    }

    /// Whether `FACT = VALUE` holds. The other tests are `!=`, `>=`, `<=` and `has`. `None` if it makes no sense.
    pub fn holds(&self, condition: &str) -> Option<bool> {
        let mut parts = condition.trim().splitn(3, ' ');
        let (fact, test, value) = (self.fact(parts.next()?)?, parts.next()?, parts.next().unwrap_or_default());
        let order = || Some(fact.parse::<u64>().ok()?.cmp(&value.parse().ok()?));
        Some(match test {
            "=" => fact == value,
            "!=" => fact != value,
            "has" => fact.contains(value),
            ">=" => order().is_some_and(std::cmp::Ordering::is_ge),
            "<=" => order().is_some_and(std::cmp::Ordering::is_le),
            _ => return None,
        })
    }
}
