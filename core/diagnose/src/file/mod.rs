//! Which encoding some bytes are in, what each makes of them, and where the others stop.

mod contents;
mod damage;
mod excerpt;
mod findings;
mod labels;
mod preview;
mod ranking;
mod reading;

use rustc_hash::FxHashSet;
use strscope_trace::Reason;

use crate::encoding::Encoding;
use crate::plausibility::{self, BIT, Cost, ENDLESS, LOST};
use crate::{Confidence, Diagnosis, Finding, Kind, Words};
pub(crate) use contents::look_inside;
use preview::Preview;
use ranking::{Ranking, Weighed};
pub(crate) use reading::{Origin, Reading};

/// So many readings of stray bytes are shown, if they come this close to the best.
const MOST_STRAY_READINGS: usize = 3;
const CLOSE: Cost = 10 * BIT;
/// So many numbers of lines are named.
const MOST_NAMED: usize = 8;
/// No other encoding gives so many characters of valid UTF-8 by chance.
const BEYOND_CHANCE: usize = 12;

/// The bytes' diagnosis, and the part of their text that it went by.
pub(crate) struct Survey {
    pub diagnosis: Diagnosis,
    excerpt: String,
}

/// The encoding in which a few bytes read far better than in any other.
pub(crate) fn clear_encoding(bytes: &[u8]) -> Option<&'static str> {
    let ranking = ranking::rank(bytes);
    let best = ranking.readings.first().filter(|best| best.reading.error.is_none())?;
    (confidence(&ranking, best) >= Confidence::Likely).then_some(best.reading.encoding.name)
}

/// A terminal's colours and DOS's end of file are at home in ASCII. Other controls may be half of UTF-16.
fn is_plain(bytes: &[u8]) -> bool {
    bytes.iter().all(|byte| matches!(byte, b' '..=b'~' | b'\t'..=b'\r' | 0x0E | 0x0F | 0x1A | 0x1B))
}

fn confidence(ranking: &Ranking, best: &Weighed) -> Confidence {
    let is_utf8 = best.reading.encoding.is_utf8();
    let is_rival = |other: &&Weighed| other.text != best.text && !(is_utf8 && other.reading.encoding.is_utf8());
    let lead = ranking.readings.iter().find(is_rival).map_or(ENDLESS, |rival| rival.cost.min(ENDLESS) - best.cost);
    if !is_utf8 && best.cost > -ENDLESS && plausibility::is_strange(&best.text) {
        Confidence::Unknown
    } else {
        Confidence::of_lead(lead)
    }
}

fn ranking_of(bytes: &[u8]) -> Ranking {
    if !is_plain(bytes) {
        let mut ranking = ranking::rank(bytes);
        let is_proved = |one: &Weighed| {
            one.reading.encoding.is_utf8()
                && one.reading.error.is_none()
                && one.text.chars().filter(|ch| !ch.is_ascii()).count() >= BEYOND_CHANCE
        };
        ranking.readings.iter_mut().filter(|one| is_proved(one)).for_each(|one| one.cost = -ENDLESS);
        ranking.readings.sort_by_key(|one| one.cost);
        return ranking;
    }
    let encodings = labels::by_shifts(bytes).into_iter().chain(Encoding::named("utf-8"));
    let told = |encoding| Weighed { reading: Reading::of(encoding, bytes), cost: -ENDLESS, text: String::new() };
    Ranking { readings: encodings.map(told).collect(), words: Vec::new() }
}

fn listed(numbers: &[usize]) -> String {
    let named: Vec<_> = numbers.iter().take(MOST_NAMED).map(usize::to_string).collect();
    named.join(", ") + if numbers.len() > MOST_NAMED { ", …" } else { "" }
}

pub(crate) fn survey(bytes: &[u8], origin: Origin, words: Words) -> Survey {
    let bare = |diagnosis| Survey { diagnosis, excerpt: String::new() };
    if let Some(format) = labels::binary_format(bytes) {
        let diagnosis = words.diagnosis(Kind::Bytes, "binary", &[("format", format)]);
        return bare(Diagnosis { fix: Some("open(path, 'rb')".to_owned()), ..diagnosis });
    }
    let ranking = ranking_of(bytes);
    let Some(best) = ranking.readings.first() else {
        return bare(Diagnosis::new(Kind::Refused, words.0.refusal(&Reason::Needs.about(""))));
    };
    let (confidence, preview) = (confidence(&ranking, best), Preview::of(bytes, &ranking));
    let (name, first) = (best.reading.encoding.name, Reading { strays: None, ..best.reading });
    let key = match name {
        _ if first.error.is_some() && confidence >= Confidence::Likely => "bytes-damaged",
        "utf-8" if bytes.is_ascii() => "bytes-ascii",
        _ if bytes.is_ascii() && !first.encoding.is_wide() => "bytes-shifts",
        "utf-8-sig" | "utf-16" | "utf-32" => "bytes-marked",
        "utf-8" if confidence == Confidence::Sure => "bytes-utf-8",
        _ => "bytes",
    };
    let places = damage::places(first, bytes);
    let lines = listed(&damage::line_numbers(bytes, places.iter().copied()));
    let mut diagnosis = words.judged(Kind::Bytes, confidence, key, &[("name", name), ("lines", &lines)]);
    diagnosis.notes.extend((key == "bytes" && confidence < Confidence::Sure).then(|| words.say("bytes-guess", &[])));

    let mut strays: Vec<_> =
        ranking.readings.iter().filter(|one| one.reading.strays.is_some() && one.cost <= best.cost + CLOSE).collect();
    let mut texts = FxHashSet::default();
    strays.retain(|one| texts.insert(&one.text));
    strays.truncate(MOST_STRAY_READINGS);
    if first.error.is_some() {
        explain_damage(&mut diagnosis, best, strays.get(1).copied(), bytes, &places, words);
    }
    if !preview.is_whole() && !ranking.words.is_empty() {
        let lines = listed(&damage::line_numbers(bytes, preview.pieces.iter().map(|piece| piece.start)));
        diagnosis.notes.push(words.say("bytes-lines", &[("lines", &lines)]));
    }
    let others = ranking.readings.iter().map(|one| one.reading).filter(|reading| reading.strays.is_none());
    let accepted = others.clone().filter(|reading| reading.error.is_none() && reading.encoding.name != name);
    let read = [first].into_iter().chain(strays.iter().map(|one| one.reading)).chain(accepted);
    diagnosis.findings.extend(
        read.map(|reading| Finding {
            fix: Some(reading.fix(origin)),
            ..findings::text(reading, bytes, &preview, words)
        }),
    );
    let mut failed: Vec<_> = others.filter_map(|reading| Some((reading, reading.error?))).collect();
    failed.sort_by_key(|(reading, _)| reading.encoding.as_source);
    diagnosis.findings.extend(failed.into_iter().map(|(reading, at)| findings::failure(reading, bytes, at, words)));
    diagnosis.fix = (confidence > Confidence::Unknown).then(|| first.fix(origin));
    Survey { diagnosis, excerpt: best.text.clone() }
}

/// Says what the bytes that cannot be read probably are.
fn explain_damage(
    diagnosis: &mut Diagnosis,
    best: &Weighed,
    rival: Option<&Weighed>,
    bytes: &[u8],
    places: &[usize],
    words: Words,
) {
    let note = match best.reading.strays {
        Some(strays) => {
            let word = |at: &usize| best.reading.text(&bytes[excerpt::shortened(bytes, excerpt::word_at(bytes, *at))]);
            let mut examples: Vec<_> =
                places.iter().take(MOST_STRAY_READINGS).map(word).filter(|word| !word.contains(LOST)).collect();
            examples.dedup();
            let how = Confidence::of_lead(rival.map_or(ENDLESS, |rival| rival.cost - best.cost)).word();
            words.say("bytes-strays", &[("name", strays.name), ("words", &examples.join(", ")), ("confidence", how)])
        }
        None if best.reading.encoding.is_utf8() && places.iter().all(|at| damage::is_cut(bytes, *at)) => {
            words.say("bytes-cut", &[])
        }
        None => words.say("bytes-strays.unknown", &[]),
    };
    diagnosis.notes.extend([note, words.say("bytes-damaged.why", &[])]);
}
