//! What CPython says when one of its own functions is called wrongly.
//!
//! The words depend on how each function parses its arguments, which changes from release to release. So they come from
//! a table that `tests/conformance/signature_table.py` makes by calling each one wrongly, and which explains the keys.
//! Only a wrong call loads it.

use std::rc::Rc;

use crate::heap::Outcome;
use crate::target::{Profile, Table};

/// How the latest call with keywords has reached its method. Some name their type only by some routes.
#[derive(Clone, Copy, Default)]
pub(crate) enum Route {
    /// `s.count(x=1)`
    #[default]
    Direct,
    /// `f = s.count; f(x=1)`, or `s.count(**more)`
    Stored,
    /// `str.count(s, x=1)`
    Unbound,
}

/// One function's rows, as keys and messages.
pub(crate) struct Signature {
    rows: Vec<(&'static str, &'static str)>,
    suggests: bool,
}

impl Signature {
    /// `name` is `len`, `str.find` or `math.sqrt`. A function that the table lacks has no complaints.
    pub fn of(profile: &Profile, name: &str) -> Outcome<Self> {
        let rows = Table::Signatures.rows_starting(profile, &[name, " "].concat())?;
        Ok(Self {
            rows: rows.into_iter().filter_map(|row| row.split_once(' ')).collect(),
            suggests: profile.suggests_keywords,
        })
    }

    fn row(&self, key: &str) -> Option<&'static str> {
        self.rows.iter().find(|row| row.0 == key).map(|row| row.1)
    }

    /// The row whose key is `prefix` and then a number that is at most `count`.
    fn row_from(&self, prefix: &str, suffix: &str, count: usize) -> Option<&'static str> {
        let least = |key: &str| key.strip_prefix(prefix)?.strip_suffix(suffix)?.parse::<usize>().ok();
        self.rows.iter().find(|row| least(row.0).is_some_and(|least| least <= count)).map(|row| row.1)
    }

    /// The complaint about so many arguments by position and these keywords, if they are wrong and its words are known.
    pub fn about_call(&self, positional: usize, keywords: &[Rc<str>], route: Route) -> Option<String> {
        let by_route = ["keywords", "keywords:stored", "keywords:unbound"][route as usize];
        let total = positional + keywords.len();
        let miscount = self.row(&positional.to_string()).or_else(|| self.row_from("", "+", positional));
        let message = match keywords {
            [] => miscount?,
            _ if let Some(message) = self.row(by_route).or_else(|| self.row("keywords")) => message,
            // With nothing by position, some releases call them keyword arguments.
            _ if let Some(message) = self.row_from("total", "+", total) => (positional > 0).then_some(message)?,
            _ if miscount.is_some() => self.row(&format!("{positional}k"))?,
            _ => return self.about_keywords(positional, keywords),
        };
        Some(message.replace("{}", &total.to_string()))
    }

    /// Releases differ on which of several faults they name, so there must be just one.
    fn about_keywords(&self, positional: usize, keywords: &[Rc<str>]) -> Option<String> {
        let names: Vec<&str> = self.row("names").unwrap_or_default().split(' ').collect();
        let mut faults = keywords.iter().filter_map(|keyword| match names.contains(&&**keyword) {
            true => self.row_from(&format!("twice:{keyword}:"), "", positional).map(str::to_owned),
            false => {
                let advice = nearest(keyword, &names).filter(|_| self.suggests);
                let advice = advice.map(|name| format!(". Did you mean '{name}'?")).unwrap_or_default();
                Some(self.row("unknown")?.replace("{}", keyword) + &advice)
            }
        });
        faults.next().filter(|_| faults.next().is_none())
    }

    /// The complaint about a value of the type called `class` for a parameter, counted from 0.
    pub fn about_type(&self, parameter: usize, class: &str) -> Option<String> {
        let message = self.row(&format!("type{parameter}:{class}")).or_else(|| self.row(&format!("type{parameter}")));
        message.map(|message| message.replace("{}", class))
    }
}

/// The cost of adding, dropping or changing a byte. Changing only its case costs 1.
const EDIT: usize = 2;
const LONGEST_SUGGESTED: usize = 40;

/// The first of the names that are nearest to `wrong`, if no more than a third of the two need change.
pub(crate) fn nearest<'a>(wrong: &str, names: &[&'a str]) -> Option<&'a str> {
    let candidates =
        names.iter().filter(|name| **name != wrong && !name.is_empty() && wrong.len() <= LONGEST_SUGGESTED);
    let scored = candidates.map(|name| (distance(wrong.as_bytes(), name.as_bytes()), *name));
    let close = scored.filter(|(cost, name)| *cost <= (wrong.len() + name.len() + 3) * EDIT / 6);
    close.min_by_key(|(cost, _)| *cost).map(|(_, name)| name)
}

fn distance(from: &[u8], to: &[u8]) -> usize {
    let mut costs: Vec<usize> = (0..=to.len()).map(|length| length * EDIT).collect();
    for old in from {
        let mut diagonal = costs[0];
        costs[0] += EDIT;
        for (at, new) in to.iter().enumerate() {
            let change = if old.eq_ignore_ascii_case(new) { usize::from(old != new) } else { EDIT };
            let best = (diagonal + change).min(costs[at].min(costs[at + 1]) + EDIT);
            diagonal = std::mem::replace(&mut costs[at + 1], best);
        }
    }
    costs[to.len()]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_near_name_is_suggested_and_a_far_one_is_not() {
        let names = ["encoding", "errors"];
        assert_eq!(nearest("encodng", &names), Some("encoding"));
        assert_eq!(nearest("ERRORs", &names), Some("errors"));
        assert_eq!(nearest("codec", &names), None);
    }
}
