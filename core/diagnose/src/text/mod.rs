//! What has happened to a text: it may be wrapped, garbled, damaged, only odd, or healthy.

mod loss;
mod mail;
mod mending;
mod mistake;
mod oddities;
mod sample;
mod search;
mod sequences;
mod shifts;
mod wrappers;

use strscope_trace::Release;
use strscope_trace::link::Link;
use strscope_trace::narration::Rich;

use crate::plausibility::{self, BIT, Cost, ENDLESS, LOST};
use crate::python::str_literal;
use crate::{Confidence, Diagnosis, Finding, Kind, Words, link};
pub(crate) use mistake::{Mistake, Repair};
use sample::Sample;
pub(crate) use sample::is_parting;
use search::Answer;
use wrappers::Wrapper;

const MOST_FINDINGS: usize = 3;
const MOST_WRAPPERS: usize = 4;
const LONGEST_TRACED: usize = 8 << 10;
/// An answer this far behind the first is not shown.
const SHOWN: Cost = 14 * BIT;
/// Fewer characters than this are too few to be called strange.
const FEWEST_STRANGE: usize = 4;

/// Takes off each wrapper, as far as the last that hides more than ASCII.
pub(crate) fn unwrapped(text: &str) -> Repair {
    let beyond_ascii = |repair: &Repair| repair.text.chars().filter(|ch| !ch.is_ascii()).count();
    let next = |repair: &Repair| repair.clone().undoing(Mistake::Wrapped(Wrapper::around(&repair.text)?));
    let layers = std::iter::successors(Some(Repair::nothing(text)), next).take(MOST_WRAPPERS + 1);
    layers
        .reduce(|kept, layer| if beyond_ascii(&layer) > beyond_ascii(&kept) { layer } else { kept })
        .unwrap_or_else(|| Repair::nothing(text))
}

/// `start` is `text` without its wrappers.
pub(crate) fn diagnose(text: &str, start: Repair, words: Words) -> Diagnosis {
    let sample = Sample::of(&start.text);
    let is_plain = start.text.is_ascii() && !start.text.contains('\0');
    let answers = if is_plain { Vec::new() } else { search::answers(&sample) };
    let most = answers.first().map_or(0, |best| best.cost + SHOWN);
    let mut repairs: Vec<(&Answer, Repair)> = Vec::new();
    for answer in answers.iter().filter(|answer| answer.cost <= most) {
        let repair = (repairs.len() < MOST_FINDINGS).then(|| start.clone().undoing_all(&answer.mistakes)).flatten();
        let is_new = |repair: &Repair| repairs.iter().all(|(_, known)| known.text != repair.text);
        repairs.extend(repair.filter(is_new).map(|repair| (answer, repair)));
    }
    let Some((best, repair)) = repairs.first() else {
        // With no repair at all, what was found in the sample does not fit the rest.
        let unexplained = || words.judged(Kind::Healthy, Confidence::Unknown, "healthy", &[]);
        let ascii = || loss::of_characters(text, words).unwrap_or_else(|| words.diagnosis(Kind::Healthy, "ascii", &[]));
        return if is_plain { ascii() } else { unexplained() };
    };
    let rival = answers.iter().find(|answer| answer.text != best.text).map_or(ENDLESS, |answer| answer.cost);
    let confidence = confidence(best, repair, rival - best.cost);
    let scar = loss::scar_in(text);
    // A repair that only turns one sign of a loss into another has nothing to show.
    let is_told = |repair: &&Repair| {
        !repair.mistakes.is_empty() && (scar.is_none() || repair.text.contains(|ch: char| !ch.is_ascii() && ch != LOST))
    };
    let findings: Vec<_> =
        repairs.iter().map(|(_, own)| own).filter(is_told).map(|own| finding(text, own, words)).collect();
    if is_told(&repair) {
        return Diagnosis { fix: findings[0].fix.clone(), findings, ..garbled(repair, confidence, words) };
    } else if let Some(lost) = scar.map(|scar| loss::of_bytes(scar, words)).or_else(|| loss::of_characters(text, words))
    {
        return lost;
    }
    let mut diagnosis = words.judged(Kind::Healthy, confidence, "healthy", &[]);
    diagnosis.findings.extend(findings.into_iter().filter(|_| confidence <= Confidence::Choice));
    oddities::explain(text, &mut diagnosis, words);
    diagnosis
}

fn confidence(best: &Answer, repair: &Repair, lead: Cost) -> Confidence {
    let is_proved = !best.mistakes.is_empty()
        && best.mistakes.last().and_then(|last| last.round()).is_some_and(|round| round.source.is_utf8());
    let is_long = best.text.chars().filter(|ch| !ch.is_ascii()).count() >= FEWEST_STRANGE;
    if !is_proved && is_long && plausibility::is_strange(&best.text) {
        Confidence::Unknown
    } else if repair.is_exact() {
        Confidence::of_lead(lead)
    } else {
        // Each piece was judged apart, and any of them may be wrong.
        Confidence::of_lead(lead).min(Confidence::Likely)
    }
}

fn garbled(repair: &Repair, confidence: Confidence, words: Words) -> Diagnosis {
    let is_misread = repair.mistakes.iter().any(|mistake| mistake.round().is_some());
    let (kind, key) = match is_misread {
        _ if repair.text.contains(LOST) && confidence >= Confidence::Likely => (Kind::Lost, "partly-lost"),
        true => (Kind::Garbled, "garbled"),
        false => (Kind::Garbled, "wrapped"),
    };
    let mut diagnosis = words.judged(kind, confidence, key, &[("text", &repair.text)]);
    let mut guesses: Vec<_> =
        repair.guesses.iter().filter(|ch| repair.text.contains(**ch)).map(char::to_string).collect();
    guesses.sort_unstable();
    guesses.dedup();
    let notes = [
        (!is_misread, "wrapped.why"),
        (is_misread && repair.is_exact() && kind != Kind::Lost, "garbled.why"),
        (repair.is_partial, "partial"),
        (!guesses.is_empty(), "guessed"),
        (repair.text.contains(LOST), "lost.why"),
        (!repair.is_exact(), if repair.python.is_some() { "by-pieces" } else { "no-line" }),
    ];
    let said = notes.into_iter().filter(|(is_wanted, _)| *is_wanted);
    diagnosis.notes.extend(said.map(|(_, key)| words.say(key, &[("guesses", &guesses.join(" "))])));
    diagnosis
}

fn finding(text: &str, repair: &Repair, words: Words) -> Finding {
    let mut label = Rich::default();
    for (index, mistake) in repair.mistakes.iter().rev().enumerate() {
        label
            .0
            .extend((index > 0).then(|| words.say("then", &[]).0).into_iter().flatten().chain(mistake.label(words).0));
    }
    Finding {
        label,
        text: Some(repair.text.clone()),
        fix: repair.python.as_ref().map(|python| python.after("")),
        link: trace(text, repair),
        mistakes: repair.mistakes.clone(),
        ..Finding::default()
    }
}

/// A program that does the repair or, where bytes were lost, that makes the mistake.
fn trace(text: &str, repair: &Repair) -> Option<Link> {
    let round = repair.mistakes.iter().rev().find_map(|mistake| mistake.round());
    let python = repair.python.as_ref().map(|python| python.after("")).filter(|_| repair.is_exact());
    let (text, expression) = match python.filter(|python| !python.starts_with("import") && text.len() <= LONGEST_TRACED)
    {
        Some(expression) => (text, expression),
        None => {
            let [source, assumed] = round?.names();
            let word = || repair.text.split(|ch: char| ch.is_whitespace() || ch == LOST).find(|word| !word.is_ascii());
            let piece = repair.example.as_deref().or_else(word)?;
            (
                &piece[..piece.floor_char_boundary(60)],
                format!("text.encode('{source}', 'replace').decode('{assumed}', 'replace')"),
            )
        }
    };
    // It opens where the first character becomes its byte again, if the program starts with that.
    let is_encoded_first =
        matches!(repair.mistakes[0], Mistake::Misread(round) if !round.assumed.is_utf8() && !round.assumed.is_wide());
    let place = if is_encoded_first && !expression.ends_with("'replace')") { "2:emitted:1" } else { "2" };
    Some(link(Release::NEWEST, format!("text = {}\nprint({expression})", str_literal(text)), place))
}
