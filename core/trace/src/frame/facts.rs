//! Named figures of a trace, which lessons quote, challenges test and comparisons tabulate. `docs/lessons.md` lists them.

use std::hash::{DefaultHasher, Hash, Hasher};

use super::Playback;
use super::history::Life;
use crate::narration::{hex, legible};
use crate::{Argument, Effect, Kind, Rank, Totals, limits};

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
            let chunks = effects()
                .filter_map(|effect| if let Effect::Output { bytes, .. } = effect { Some(bytes) } else { None });
            abridged(&mut chunks.map(Vec::as_slice))
        };
        let error = effects().find_map(|effect| match effect {
            Effect::Raise { class, message, .. } => Some((class.as_str(), message.as_str())),
            _ => None,
        });
        let live = indexes().next_back().map(|index| steps[index].totals.live).unwrap_or_default();
        let output = || {
            let displayed: Vec<_> = effects().filter_map(Effect::displayed).collect();
            let (start, _) = abridged(&mut displayed.iter().map(|text| text.as_bytes()));
            legible_lines(&String::from_utf8_lossy(&start)) + &sent().1
        };
        Some(match name {
            "line" => indexes().map(|index| steps[index].line).max().unwrap_or(0).to_string(),
            "allocations" => total(|totals| totals.allocations),
            "resizes" => total(|totals| totals.resizes),
            "copied" => total(|totals| totals.copied),
            "live" => live.asked().to_string(),
            "live-headers" => live.headers.to_string(),
            "live-text" => live.text.to_string(),
            "live-terminators" => live.terminators.to_string(),
            "live-containers" => live.containers.to_string(),
            "live-rounding" => live.rounding.to_string(),
            "gaps" => total(|totals| totals.gaps),
            "allocated" => blocks().map(|life| life.extents[0].size).sum::<usize>().to_string(),
            "sizes" => blocks().map(sizes).collect::<Vec<_>>().join(", "),
            "output" => output(),
            "answer" => unquoted(output().trim_end().lines().last().unwrap_or_default()).to_owned(),
            "sent" => {
                let (start, rest) = sent();
                hex(&start) + &rest
            }
            "error" => error.unwrap_or_default().0.to_owned(),
            "message" => error.unwrap_or_default().1.to_owned(),
            _ if let Some((key, wanted)) = name.split_once('.') => {
                let own = indexes().map(|index| &steps[index]).filter(|step| step.kind.key() == key);
                let arguments = own.flat_map(|step| step.arguments()).filter(|(name, _)| *name == wanted);
                let mut values: Vec<_> = arguments.map(|(_, argument)| argument.quoted()).collect();
                values.dedup();
                Kind::keys().contains(&key).then(|| values.join(" "))?
            }
            _ => {
                let key = name.strip_prefix("steps-").filter(|key| Kind::keys().contains(key))?;
                indexes().map(|index| &steps[index]).filter(|step| step.kind.key() == key).count().to_string()
            }
        })
    }

    /// All that the terminal shows, in order: output, warnings and every error.
    pub fn result(&self) -> String {
        let shown = |effect: &Effect| match effect {
            Effect::Output { bytes, .. } => {
                let (start, rest) = abridged(&mut [&bytes[..]].into_iter());
                let text = effect.displayed()?;
                // Different bytes may be equally unreadable.
                let unreadable = text.contains('\u{FFFD}').then(|| format!(" [{}]", hex(&start)));
                let line = text.trim_end_matches('\n');
                Some([line, &unreadable.unwrap_or_default(), &rest, &text[line.len()..]].concat())
            }
            Effect::Raise { class, message, note: Some(note) } => Some(format!("{class}: {message}\n{note}\n")),
            Effect::Raise { class, message, .. } => Some(format!("{class}: {message}\n")),
            Effect::Report { text } => Some(text.clone()),
            Effect::Warn { class, message } => Some(format!("{class}: {message}\n")),
            _ => None,
        };
        let pieces: Vec<_> = self.trace.effects().filter_map(shown).collect();
        let (start, rest) = abridged(&mut pieces.iter().map(String::as_bytes));
        legible_lines(&String::from_utf8_lossy(&start)) + &rest
    }

    /// The fact `sizes` of every line that allocates, as rows such as `2:76, 128→92`.
    pub fn sizes_by_line(&self) -> String {
        let line = |life: &Life| self.trace.steps[life.born()].line as usize;
        let mut lines = vec![Vec::new(); self.history.heap().map(|life| line(life) + 1).max().unwrap_or(0)];
        self.history.heap().for_each(|life| lines[line(life)].push(sizes(life)));
        let allocating = lines.iter().enumerate().filter(|(_, sizes)| !sizes.is_empty());
        allocating.map(|(line, sizes)| format!("{line}:{}\n", sizes.join(", "))).collect()
    }

    /// The steps by which two runs are compared. Story will not do, since what it leaves out depends on what follows.
    pub fn telling_steps(&self) -> impl Iterator<Item = usize> {
        (0..self.trace.steps.len()).filter(|index| self.trace.steps[*index].rank > Rank::Detail)
    }

    /// A number for each of those, which is the same in two runs where they say the same.
    pub fn marks(&self) -> Vec<u32> {
        let mark = |index: usize| {
            let (step, mut hasher) = (&self.trace.steps[index], DefaultHasher::new());
            (step.kind.key(), step.arguments()).hash(&mut hasher);
            hasher.finish() as u32
        };
        self.telling_steps().map(mark).collect()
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

impl Argument<'_> {
    /// As a lesson quotes it.
    pub fn quoted(&self) -> String {
        match *self {
            Self::Number(number) => number.to_string(),
            Self::Char(ch) => legible([ch], 9),
            Self::Bytes(bytes) => hex(bytes),
            Self::Block(block) => block.to_string(),
            Self::Text(text) => text.to_owned(),
        }
    }
}

/// A string that the prompt has echoed, as `print` would show it.
fn unquoted(line: &str) -> &str {
    ["'", "\""].into_iter().find_map(|quote| line.strip_prefix(quote)?.strip_suffix(quote)).unwrap_or(line)
}

/// `128→92`.
fn sizes(life: &Life) -> String {
    life.extents.iter().map(|extent| extent.size.to_string()).collect::<Vec<_>>().join("→")
}

/// The start of the chunks, and a checksum of any more that there is. So equal facts mean equal texts.
fn abridged(chunks: &mut dyn Iterator<Item = &[u8]>) -> (Vec<u8>, String) {
    let (mut start, mut more, mut checksum) = (Vec::new(), 0, DefaultHasher::new());
    for chunk in chunks {
        let (kept, rest) = chunk.split_at(chunk.len().min(limits::DISPLAYED_BYTES - start.len()));
        start.extend(kept);
        more += rest.len();
        checksum.write(rest);
    }
    (start, if more == 0 { String::new() } else { format!("… +{more} B #{:x}", checksum.finish()) })
}

fn legible_lines(text: &str) -> String {
    text.lines().map(|line| legible(line.chars().map(u32::from), usize::MAX)).collect::<Vec<_>>().join("\n")
}
