//! Weighs each reading of a file.

use std::ops::Range;

use super::reading::Reading;
use super::{damage, excerpt, labels};
use crate::encoding::Encoding;
use crate::plausibility::{self, BIT, Cost, ENDLESS, LOST};

/// UTF-16 and UTF-32 are weighed on so much of the start, since words cannot be picked out of them.
pub const HEAD: usize = 512;
/// All the readings are put in order on so much, and only those within reach are then weighed on the rest.
const GLANCE: usize = 160;
const REACH: Cost = 60 * BIT;
/// That a file is damaged at all, and each byte that cannot be read.
const DAMAGED: Cost = 14 * BIT;
const STRAY: Cost = 8 * BIT;
/// An encoding that fails on more than one character in so many is not damaged, but wrong.
const SPARSE: usize = 12;
/// For each byte that is where UTF-8 needs it, and for being what the file claims to be.
const EVIDENCE: Cost = 2 * BIT;
const DECLARED: Cost = 10 * BIT;
/// The words at so many damaged places are weighed.
const WEIGHED_PLACES: usize = 30;

pub struct Weighed {
    pub reading: Reading,
    pub cost: Cost,
    /// The excerpt, as it then reads.
    pub text: String,
}

pub struct Ranking {
    /// The likeliest first.
    pub readings: Vec<Weighed>,
    /// The words that were weighed.
    pub words: Vec<Range<usize>>,
}

fn ranked(readings: impl Iterator<Item = Reading>, excerpt: &[u8], declared: Option<&Encoding>) -> Vec<Weighed> {
    let evidence: usize = excerpt.utf8_chunks().map(|chunk| chunk.valid().len() - chunk.valid().chars().count()).sum();
    let before_reading = |reading: Reading, text: &str| {
        let Reading { encoding, error, strays } = reading;
        let lost = text.matches(LOST).count();
        let is_wrong = !encoding.is_utf8()
            && lost.saturating_sub(1) * SPARSE > text.chars().filter(|ch| encoding.is_wide() || !ch.is_ascii()).count();
        let damage = error.map_or(0, |_| if is_wrong { ENDLESS / 2 } else { DAMAGED + STRAY * lost as Cost });
        let is_declared = declared.is_some_and(|declared| declared.name == encoding.name);
        let support = Cost::from(encoding.is_utf8()) * evidence as Cost * EVIDENCE + Cost::from(is_declared) * DECLARED;
        // A BOM has already told its encoding.
        let rarity = if encoding.name == "utf-8-sig" { 0 } else { encoding.as_source };
        rarity + strays.map_or(0, |strays| strays.as_source) + damage - support
    };
    let glance = |reading: Reading| {
        let start = reading.decode(&excerpt[..excerpt.len().min(GLANCE)], "replace");
        Weighed {
            reading,
            cost: plausibility::cost(&start) + before_reading(reading, ""),
            text: reading.decode(excerpt, "replace"),
        }
    };
    let mut weighed: Vec<_> = readings.map(glance).collect();
    weighed.sort_by_key(|one| one.cost);
    let mut best = ENDLESS;
    for Weighed { reading, cost, text } in &mut weighed {
        let known = before_reading(*reading, text);
        *cost = plausibility::cost_within(text, best + REACH - known).map_or(ENDLESS + *cost, |cost| cost + known);
        best = best.min(*cost);
    }
    weighed.sort_by_key(|one| one.cost);
    weighed
}

pub fn rank(bytes: &[u8]) -> Ranking {
    let marked = labels::by_mark(bytes).map(|encoding| Reading::of(encoding, bytes));
    let sources = Encoding::sources()
        .filter(|source| !(source.is_utf8() && marked.is_some_and(|marked| marked.encoding.is_utf8())));
    let all: Vec<_> = sources.map(|encoding| Reading::of(encoding, bytes)).collect();
    let by_head = ranked(all.iter().copied(), &bytes[..bytes.len().min(HEAD)], None);
    let is_wide = |one: &Weighed| one.reading.encoding.is_wide();
    let told = |reading: Reading| Weighed {
        reading,
        cost: -ENDLESS,
        text: reading.decode(&bytes[..bytes.len().min(HEAD)], "replace"),
    };
    let wide_mark = marked
        .filter(|marked| marked.encoding.is_wide() && (marked.error.is_none() || by_head.first().is_some_and(is_wide)));
    if wide_mark.is_some() || by_head.first().is_some_and(is_wide) {
        return Ranking { readings: wide_mark.map(told).into_iter().chain(by_head).collect(), words: Vec::new() };
    }

    let mut words = excerpt::telling_words(bytes);
    let mut narrow: Vec<_> = marked.into_iter().chain(all).filter(|reading| !reading.encoding.is_wide()).collect();
    let damaged = narrow
        .first()
        .copied()
        .filter(|utf8| utf8.error.is_some() && (utf8.encoding.name == "utf-8-sig" || damage::is_nearly_utf8(bytes)));
    if let Some(utf8) = damaged {
        let places = damage::places(utf8, bytes);
        words.extend(
            places.iter().take(WEIGHED_PLACES).map(|at| excerpt::shortened(bytes, excerpt::word_at(bytes, *at))),
        );
        let others = Encoding::sources().filter(|strays| !strays.is_utf8() && !strays.is_wide());
        let is_all_cut = places.iter().all(|at| damage::is_cut(bytes, *at));
        narrow.extend(others.filter(|_| !is_all_cut).map(|strays| Reading { strays: Some(strays), ..utf8 }));
    }
    let mut readings = ranked(narrow.into_iter(), &excerpt::joined(bytes, &words), labels::declared(bytes));
    // UTF-8 that is mostly damage is no reading at all, and one with a BOM needs no weighing.
    for Weighed { reading, cost, .. } in readings.iter_mut().filter(|one| one.reading.encoding.is_utf8()) {
        match reading.error {
            Some(_) if damaged.is_none() => *cost += ENDLESS,
            None if marked.is_some() => *cost = -ENDLESS,
            _ => {}
        }
    }
    readings.sort_by_key(|one| one.cost);
    readings.extend(by_head.into_iter().filter(is_wide).map(|one| Weighed { cost: 3 * ENDLESS, ..one }));
    Ranking { readings, words }
}
