//! Undoes a misreading of UTF-8 where no `encode` and `decode` can: bytes are missing, or only some words are garbled.
//!
//! It goes through the text in runs of characters that may be misread UTF-8. A run is mended if it then reads better
//! among its neighbours, and a damaged character becomes whatever reads best there.

use rustc_hash::FxHashMap;

use super::sequences::{Misreading, Way};
use crate::encoding::Encoding;
use crate::plausibility::{self, BIT, Cost, ENDLESS, LOST};

/// How many characters before and after a run are read with it.
const BEHIND: usize = 20;
const AHEAD: usize = 9;
/// So many bytes in a row are not valid UTF-8 by chance.
const BEYOND_DOUBT: usize = 12;
/// How much worse a mended run may read, among others that are garbled.
const HABIT: Cost = 5 * BIT;
/// A character that reads less than this much better than another is marked as lost, and not guessed.
const CLEAR: Cost = 3;
/// What it costs that some text beyond ASCII is garbled and some is not, and each byte of a lost character.
pub const PARTLY: Cost = 7 * BIT;
const REMNANT: Cost = 5 * BIT;

#[derive(Clone, Debug, Default)]
pub struct Mended {
    pub text: String,
    /// Each distinct run, and what it became.
    pub changes: Vec<(String, String)>,
    /// The characters that were put back though a byte of theirs was gone.
    pub guesses: Vec<char>,
    pub damage: Cost,
    /// How many bytes after the first of a character were where UTF-8 has them.
    pub evidence: usize,
    pub is_partial: bool,
}

#[derive(Default)]
struct MendedRun {
    text: String,
    len: usize,
    guesses: Vec<char>,
    damage: Cost,
    evidence: usize,
}

struct Mender {
    chars: Vec<char>,
    assumed: &'static Encoding,
    /// Unless it is a multi-byte encoding.
    page: Option<Misreading>,
    /// What has been chosen in the same surroundings before, since a long text repeats itself.
    chosen: FxHashMap<Vec<char>, Option<(Way, bool)>>,
}

fn tail(text: &str) -> &str {
    &text[text.char_indices().nth_back(BEHIND).map_or(0, |(at, _)| at)..]
}

fn is_gone(ch: char) -> bool {
    matches!(ch, '?' | LOST)
}

/// Mends all that is whole and marks the rest, without a thought.
fn roughly(page: &Misreading, mut chars: &[char], count: usize) -> String {
    let (mut text, rest) = (String::new(), chars.len().saturating_sub(count));
    while chars.len() > rest {
        let stump = || page.stump(chars).filter(|len| *len > 1).map(|len| (LOST, len));
        let (ch, len) = page.whole(chars).map(|way| (way.ch, way.len)).or_else(stump).unwrap_or((chars[0], 1));
        text.push(ch);
        chars = &chars[len..];
    }
    text
}

impl Mender {
    /// What follows `from`, up to a little past `beyond`.
    fn ahead(&self, from: usize, beyond: usize) -> String {
        let count = beyond + AHEAD - from;
        match &self.page {
            Some(page) => roughly(page, &self.chars[from..], count),
            None => self.chars[from..].iter().take(count).take_while(|ch| ch.is_ascii()).collect(),
        }
    }

    /// The text may have been garbled more than once, and then it is the next repair that must read well.
    fn cost(&self, text: &str, most: Cost) -> Cost {
        let has_one_case = self.page.as_ref().is_some_and(|page| page.has_one_case);
        let weigh = |text: &str| {
            // The ASCII has lost its case, and what is mended has not.
            let text = if has_one_case { &text.to_lowercase() } else { text };
            plausibility::cost_within(text, most).unwrap_or(ENDLESS)
        };
        let chars: Vec<char> = text.chars().collect();
        let page = self.page.as_ref().filter(|page| (0..chars.len()).any(|at| page.whole(&chars[at..]).is_some()));
        page.map_or(ENDLESS, |page| weigh(&roughly(page, &chars, chars.len())) + HABIT).min(weigh(text))
    }

    /// What the damaged character at `at` reads best as, and whether that is a guess. Nothing if it is best left.
    fn choose(&mut self, before: &str, at: usize, habit: Cost) -> Option<(Way, bool)> {
        let page = self.page.as_ref()?;
        let whole = page.whole(&self.chars[at..]);
        if whole.is_some() && !page.has_one_case {
            return whole.map(|way| (way, false));
        }
        let mut ways = page.damaged(&self.chars[at..]);
        if let Some(whole) = whole {
            ways.retain(|way| way.len >= whole.len && way.ch != LOST && way.ch != whole.ch);
            if ways.is_empty() {
                return Some((whole, false));
            }
            ways.push(whole);
        }
        let beyond = at + ways.iter().map(|way| way.len).max()?;
        let key = before.chars().rev().take(3).chain(self.chars[at..].iter().copied().take(AHEAD)).collect::<Vec<_>>();
        if let Some(known) = self.chosen.get(&key) {
            return *known;
        }
        let spelled: String = self.chars[at..beyond].iter().collect();
        let as_it_is = || plausibility::cost(&[before, &spelled, &self.ahead(beyond, beyond)].concat()) - habit;
        let left = whole.map_or_else(as_it_is, |_| ENDLESS - 2 * CLEAR);
        let weigh = |way: Way| {
            let text = format!("{before}{}{}", way.ch, self.ahead(at + way.len, beyond));
            (self.cost(&text, left + CLEAR) + way.damage, way)
        };
        let mut weighed: Vec<_> = ways.into_iter().map(weigh).collect();
        weighed.sort_by_key(|(cost, _)| *cost);
        let (least, best) = weighed[0];
        let mut rivals = weighed.iter().filter(|(_, way)| way.ch != best.ch && way.ch != LOST);
        // One dash or quote is nearly as good as another.
        let is_punctuation = ('‐'..='…').contains(&best.ch);
        let is_close = !is_punctuation && rivals.next().is_some_and(|(cost, _)| *cost < least + CLEAR);
        let way = if is_close { whole.unwrap_or(Way { ch: LOST, ..best }) } else { best };
        let chosen = (least < left).then_some((way, way.ch != LOST && way.damage > 1));
        self.chosen.insert(key, chosen);
        chosen
    }

    fn run_in_page(&mut self, before: &str, start: usize, habit: Cost) -> MendedRun {
        let mut run = MendedRun::default();
        while self.chars.get(start + run.len).is_some_and(|ch| !ch.is_ascii()) {
            let habit = if run.len > 0 { -HABIT } else { habit };
            let next = self.choose(tail(&[before, tail(&run.text)].concat()), start + run.len, habit);
            let Some((way, is_guess)) = next else { break };
            run.text.push(way.ch);
            run.guesses.extend(is_guess.then_some(way.ch));
            run.len += way.len;
            run.damage += way.damage;
            // An `Ã` or `Â` that has lost its no-break space is a sign too.
            let is_sign = matches!(way.ch, 'à' | '\u{A0}');
            run.evidence += if way.damage <= 1 { way.len - 1 } else { 2 * usize::from(is_sign) };
        }
        run
    }

    /// A multi-byte codec pairs the bytes anew, so a run is read whole. Where it met no pair, it left `?` or U+FFFD.
    fn run_in_pairs(&self, start: usize) -> MendedRun {
        let rest = &self.chars[start..];
        let len = rest.iter().take_while(|ch| !ch.is_ascii() || **ch == '?').count();
        let encode = |piece: &[char]| self.assumed.encode(&String::from_iter(piece));
        let pieces: Option<Vec<_>> = rest[..len].split(|ch| is_gone(*ch)).map(encode).collect();
        let mut run = MendedRun { len, ..MendedRun::default() };
        // Each loss took a byte or two with it.
        let bytes = pieces.unwrap_or_default().join(&0xFF);
        let mut strays = 0;
        for chunk in bytes.utf8_chunks() {
            run.text += chunk.valid();
            run.evidence += chunk.valid().chars().filter(|ch| ch.len_utf8() > 2).count();
            strays += chunk.invalid().len();
            if !chunk.invalid().is_empty() && !run.text.ends_with(LOST) {
                run.text.push(LOST);
            }
        }
        run.damage = REMNANT * strays as Cost;
        if strays > 3 * run.evidence { MendedRun { len, ..MendedRun::default() } } else { run }
    }

    fn is_better(&self, run: &MendedRun, before: &str, start: usize, habit: Cost) -> bool {
        let end = start + run.len;
        let (spelled, ahead) = (String::from_iter(&self.chars[start..end]), self.ahead(end, end));
        let left = || plausibility::cost(&[before, &spelled, &ahead].concat());
        let mended = || self.cost(&[before, &run.text, &ahead].concat(), ENDLESS) + run.damage;
        !run.text.is_empty() && (run.evidence >= BEYOND_DOUBT || mended() + habit - run.evidence as Cost * BIT < left())
    }
}

/// Nothing if no run is better mended.
pub fn mend(text: &str, assumed: &'static Encoding) -> Option<Mended> {
    let page = Misreading::new(assumed, text);
    let mut mender = Mender { chars: text.chars().collect(), assumed, page, chosen: FxHashMap::default() };
    let wholes =
        |page: &Misreading| (0..mender.chars.len()).filter_map(|at| page.whole(&mender.chars[at..])).take(2).count();
    let wholes = mender.page.as_ref().map(wholes);
    if wholes == Some(0) && !assumed.is_western() {
        return None;
    }
    let (mut mended, mut changes) = (Mended::default(), FxHashMap::default());
    let (mut at, mut habit) = (0, if wholes == Some(2) { -HABIT } else { 0 });
    while let Some(&ch) = mender.chars.get(at) {
        let before = tail(&mended.text);
        let run = match mender.page {
            _ if ch.is_ascii() => MendedRun::default(),
            Some(_) => mender.run_in_page(before, at, habit),
            None => mender.run_in_pairs(at),
        };
        let spelled = &mender.chars[at..at + run.len.max(1)];
        let is_known = habit < 0 && changes.get(spelled) == Some(&run.text);
        if is_known || (run.len > 0 && mender.is_better(&run, before, at, habit)) {
            if changes.insert(spelled.to_vec(), run.text.clone()).is_none() {
                mended.changes.push((String::from_iter(spelled), run.text.clone()));
            }
            mended.text += &run.text;
            mended.guesses.extend(run.guesses);
            mended.damage += run.damage;
            mended.evidence += run.evidence;
            habit = -HABIT;
        } else {
            mended.text.extend(spelled);
            if !ch.is_ascii() && ch != LOST && ch != '\u{A0}' {
                (mended.is_partial, habit) = (true, HABIT / 2);
            }
        }
        at += spelled.len();
    }
    Some(mended).filter(|mended| !mended.changes.is_empty())
}
