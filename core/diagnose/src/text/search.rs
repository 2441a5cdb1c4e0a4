//! Finds the mistakes that garbled a text, by undoing the usual ones and weighing what comes out.
//!
//! An answer costs the rarity of its mistakes and of its damage, and then its text. The text as it is competes too.

use std::collections::BTreeMap;

use super::mending::Mended;
use super::mistake::{Mistake, Round};
use super::sample::Sample;
use super::sequences::has_one_case;
use crate::encoding::Encoding;
use crate::plausibility::{self, BIT, Cost, LOST};

const MOST_MISTAKES: usize = 6;
/// That a text has been through more than a misreading.
const MANGLED: Cost = 2 * BIT;
/// People test a program with a letter or two, or with a row of their own language's, which is no word in it.
const ALPHABETS: [&str; 9] =
    ["äöüß", "åäöæø", "áéíóúñü", "àèìòùé", "àâçéèêëîïôùû", "áàâãçéêíóôõú", "ąćęłńóśźż", "áčďéěíňóřšťúůýž", "çğıöşü"];
const FEW: usize = 3;
const A_TEST: Cost = 14 * BIT;
/// An answer this far behind the best is not worth finding.
const FAR: Cost = 24 * BIT;
/// The same mistake again costs no more than this.
const AGAIN: Cost = 4 * BIT;
/// Each byte that is where UTF-8 needs it speaks for a repair, beyond what the letters say: they know little of rare
/// symbols, and nothing makes such bytes but UTF-8 and chance.
const EVIDENCE: Cost = 3;
/// An encoding as rare as this is not tried word by word.
const RARE: Cost = 4 * BIT;

#[derive(Clone)]
struct Path {
    mistakes: Vec<Mistake>,
    cost: Cost,
}

pub struct Answer {
    /// The last that was made comes first. The text as it is has none.
    pub mistakes: Vec<Mistake>,
    pub cost: Cost,
    /// The sample, as it then reads.
    pub text: String,
}

impl Path {
    fn rounds(&self) -> impl Iterator<Item = Round> {
        self.mistakes.iter().filter_map(|mistake| mistake.round())
    }

    fn then(&self, mistake: Mistake, round: Round, more: Cost) -> Self {
        let is_again = self.rounds().last().is_some_and(|last| last.names() == round.names());
        let rarity = if is_again { round.rarity().min(AGAIN) } else { round.rarity() };
        Self { mistakes: [&self.mistakes[..], &[mistake]].concat(), cost: self.cost + rarity + more }
    }

    /// Any bytes are text in some older encoding, so two such mistakes could explain anything, unless they are alike.
    fn allows(&self, round: Round) -> bool {
        let mut older = self.rounds().filter(|own| !own.source.is_utf8());
        round.source.is_utf8() || (self.mistakes.len() < 3 && older.all(|own| own.names() == round.names()))
    }

    /// Bytes are no evidence of UTF-8 if it is this path that has encoded them so.
    fn evidence(&self, inner_bytes: usize) -> Cost {
        if self.rounds().any(|round| round.assumed.is_utf8()) { 0 } else { inner_bytes as Cost * EVIDENCE }
    }

    fn is_from_utf8(&self) -> bool {
        self.rounds().all(|round| round.source.is_utf8())
    }
}

/// Each text that one more mistake would have turned into `text`.
fn origins(text: &str, path: &Path, is_cut: bool, may_mend: bool) -> Vec<(String, Path)> {
    let mut found = Vec::new();
    // These codecs are slow to try, and leave hardly any text without one of their own characters.
    let has_cjk = text.contains(|ch| ch >= '\u{2E80}');
    let is_possible = |assumed: &&Encoding| match assumed.is_wide() {
        true => path.mistakes.is_empty(),
        false => path.mistakes.is_empty() || has_cjk || assumed.page.is_some() || assumed.is_utf8(),
    };
    for assumed in Encoding::mistakes().filter(is_possible) {
        let bytes = assumed.encode(text);
        // Almost any bytes are UTF-16, so it is tried only where there is a sign of it.
        let may_be_wide = bytes.iter().any(|all| all.iter().any(|byte| *byte < b'\t') || all.starts_with(b"\xFF\xFE"));
        let sources = Encoding::sources().filter(|source| may_be_wide || !source.is_wide());
        for round in sources.map(|source| Round { source, assumed }).filter(|round| path.allows(*round)) {
            let is_utf8 = round.source.is_utf8();
            let origin = bytes.as_ref().and_then(|bytes| round.source.try_decode(bytes, is_cut));
            let is_worth_mending = match (is_utf8, &origin) {
                _ if !may_mend || assumed.is_utf8() || assumed.is_wide() => false,
                // `Š` and `š` are both at home in UTF-8, so a text can have lost its case and still be valid.
                (true, Some(_)) => assumed.is_western() && has_one_case(text),
                (true, None) => path.mistakes.is_empty() || assumed.as_mistake < RARE,
                (false, _) => {
                    let is_usual = assumed.is_western() && round.source.as_source < RARE;
                    bytes.is_none() && is_usual && path.mistakes.is_empty()
                }
            };
            if let Some(origin) = origin {
                let least = if assumed.page.is_some() { 1 } else { 2 };
                let inner_bytes: usize = origin.chars().map(|ch| ch.len_utf8().saturating_sub(least)).sum();
                let evidence = if is_utf8 && !assumed.is_wide() { path.evidence(inner_bytes) } else { 0 };
                found.push((origin, path.then(Mistake::Misread(round), round, -evidence)));
            }
            // A text that has just been repaired has accents again, and one alone is no sign of more.
            let has_signs =
                |mended: &Mended| path.mistakes.is_empty() || mended.changes.iter().any(|(old, _)| old.len() > 3);
            if let Some(mended) = is_worth_mending.then(|| round.mend(text)).flatten().filter(has_signs) {
                let more = MANGLED + mended.damage - path.evidence(mended.evidence);
                found.push((mended.text, path.then(Mistake::Mangled(round), round, more)));
            }
        }
    }
    found.retain(|(origin, _)| origin != text && !origin.is_empty());
    found
}

/// How much likelier a text is than its letters say, because someone may have typed it as a test.
fn as_a_test(text: &str) -> Cost {
    let letters: Vec<char> = text.to_lowercase().chars().filter(|ch| !ch.is_ascii()).collect();
    let mut words = text.split(|ch: char| ch.is_ascii() && !ch.is_ascii_alphabetic()).filter(|word| !word.is_ascii());
    let is_apart = words.all(|word| !word.contains(|ch: char| ch.is_ascii()));
    let is_once =
        |ch: &char| letters.iter().filter(|other| *other == ch).count() == 1 || text.contains(char::is_uppercase);
    let is_row = |alphabet: &&str| letters.iter().all(|ch| alphabet.contains(*ch) && is_once(ch));
    match () {
        _ if is_apart && letters.len() <= 20 && ALPHABETS.iter().any(is_row) => A_TEST,
        _ if letters.len() == 1 && text.chars().count() <= FEW => A_TEST / 2,
        _ => 0,
    }
}

/// The likeliest first. The text as it is, is always among them.
pub fn answers(sample: &Sample) -> Vec<Answer> {
    let as_it_is = plausibility::cost(&sample.text) - as_a_test(&sample.text);
    let mut answers = vec![Answer { mistakes: Vec::new(), cost: as_it_is, text: sample.text.clone() }];
    let mut known = BTreeMap::from([(sample.text.clone(), Cost::MIN)]);
    let mut frontier = vec![(sample.text.clone(), Path { mistakes: Vec::new(), cost: 0 }, true)];
    let mut best = as_it_is;
    for _ in 0..MOST_MISTAKES {
        let open = frontier.iter().filter(|(text, ..)| text.contains(|ch: char| !ch.is_ascii() || ch == '\0'));
        let mut found: Vec<_> =
            open.flat_map(|(text, path, may_mend)| origins(text, path, sample.is_cut, *may_mend)).collect();
        found.sort_by_key(|(_, path)| path.cost);
        frontier.clear();
        for (text, path) in found {
            if known.get(&text).is_some_and(|cost| *cost <= path.cost) {
                continue;
            }
            known.insert(text.clone(), path.cost);
            answers.retain(|answer| answer.text != text);
            let cost = plausibility::cost_within(&text, best + FAR - path.cost).map(|cost| cost + path.cost);
            best = best.min(cost.unwrap_or(best));
            answers.extend(cost.map(|cost| Answer { mistakes: path.mistakes.clone(), cost, text: text.clone() }));
            // What is between two mistakes need not read well, but a mending that gained nothing leads nowhere.
            let is_exact = matches!(path.mistakes.last(), Some(Mistake::Misread(_)));
            let is_promising = path.is_from_utf8() && (is_exact || cost.is_some_and(|cost| cost < as_it_is));
            if is_promising || (is_exact && path.mistakes.len() == 1 && !text.contains(LOST)) {
                frontier.push((text, path, is_promising));
            }
        }
    }
    answers.retain(|answer| answer.cost <= best + FAR || answer.mistakes.is_empty());
    answers.sort_by_key(|answer| answer.cost);
    answers
}
