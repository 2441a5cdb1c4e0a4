//! The four normal forms.
//!
//! Models `nfd_nfkd`, `nfc_nfkc` and `is_normalized_quickcheck` in `Modules/unicodedata.c`. Take `é` and then a dot
//! below. *Decomposing* gives `e`, acute, dot. *Ordering* puts the dot first, since its combining class, 220, is lower
//! than the acute's 230: that is NFD. *Composing* joins `e` and the dot into `ẹ`, which has no form with an acute, so
//! NFC is `ẹ`, acute.

use super::database::{Part, PerRelease, Property, code_points};
use super::hangul;
use super::properties::combining;
use crate::Refusal;
use crate::target::Profile;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Form {
    /// The C of NFC.
    composes: bool,
    /// The K of NFKC: `ﬁ` and `²` lose their looks too.
    is_compatible: bool,
}

/// Two characters, and the one that they make.
struct Pair {
    second: u32,
    first: u32,
    whole: u32,
}

/// A text in NFC, by the newest release. Nothing if a table is missing.
pub fn composed(text: &str) -> Option<String> {
    let chars = Form::named("NFC")?.normalize(Profile::newest(), &Vec::from_iter(text.chars().map(u32::from))).ok()?;
    chars.into_iter().map(char::from_u32).collect()
}

impl Form {
    /// The form of identifiers.
    pub const NFKC: Self = Self { composes: true, is_compatible: true };
    pub const NFKD: Self = Self { composes: false, is_compatible: true };

    /// The form that it goes through, if it composes.
    pub fn first_pass(self) -> Option<Self> {
        self.composes.then_some(Self { composes: false, ..self })
    }

    /// `NFC`, `NFKC`, `NFD` or `NFKD`, in capitals.
    pub fn named(name: &str) -> Option<Self> {
        let (composes, is_compatible) = (name.ends_with('C'), name.contains('K'));
        matches!(name, "NFC" | "NFKC" | "NFD" | "NFKD").then_some(Self { composes, is_compatible })
    }

    /// `unicodedata.normalize`: at most 18 times as many characters.
    pub fn normalize(self, profile: &Profile, text: &[u32]) -> Result<Vec<u32>, Refusal> {
        if self.passes_quick_check(profile, text)? { Ok(text.to_vec()) } else { self.convert(profile, text) }
    }

    /// `unicodedata.is_normalized`.
    pub fn is_normalized(self, profile: &Profile, text: &[u32]) -> Result<bool, Refusal> {
        Ok(self.normalize(profile, text)? == text)
    }

    /// Whether one look at each character shows that nothing would change. If so, Python's `normalize` returns the very
    /// object that it was given. If not, it makes a new one, even if that turns out to be equal.
    pub fn passes_quick_check(self, profile: &Profile, text: &[u32]) -> Result<bool, Refusal> {
        let mut previous = 0;
        for &ch in text {
            let class = combining(profile, ch)?;
            if (1..previous).contains(&class) || !self.leaves_alone(profile, ch)? {
                return Ok(false);
            }
            previous = class;
        }
        Ok(true)
    }

    /// Whether the character stays, whatever is before it.
    fn leaves_alone(self, profile: &Profile, ch: u32) -> Result<bool, Refusal> {
        if ch < 0x80 {
            return Ok(true);
        }
        let mut parts = Vec::new();
        self.decompose(profile, ch, &mut parts)?;
        if !self.composes {
            return Ok(parts == [ch]);
        }
        let may_join =
            hangul::may_join(parts[0]) || pairs(profile)?.binary_search_by_key(&parts[0], |pair| pair.second).is_ok();
        Ok(!may_join && (parts == [ch] || self.convert(profile, &[ch])? == [ch]))
    }

    /// How many characters the text has once it is decomposed, which no normal form of it exceeds.
    pub fn decomposed_length(self, profile: &Profile, text: &[u32]) -> Result<usize, Refusal> {
        let mut parts = Vec::new();
        text.iter().try_fold(0_usize, |length, ch| {
            parts.clear();
            self.decompose(profile, *ch, &mut parts).map(|()| length.saturating_add(parts.len()))
        })
    }

    /// How many characters each round of splitting writes: one, or all the letters of a Hangul syllable.
    pub fn writes(self, profile: &Profile, text: &[u32]) -> Result<Vec<usize>, Refusal> {
        let mut counts = Vec::with_capacity(text.len());
        for &ch in text {
            let length = self.decomposed_length(profile, &[ch])?;
            match hangul::letters(ch) {
                Some(_) => counts.push(length),
                None => counts.extend(std::iter::repeat_n(1, length)),
            }
        }
        Ok(counts)
    }

    /// `normalize` for a text that has failed the quick check.
    pub fn convert(self, profile: &Profile, text: &[u32]) -> Result<Vec<u32>, Refusal> {
        let mut parts = Vec::with_capacity(text.len());
        text.iter().try_for_each(|ch| self.decompose(profile, *ch, &mut parts))?;
        self.finish(profile, parts)
    }

    /// The rest of it, for characters that have been split already.
    pub fn finish(self, profile: &Profile, mut parts: Vec<u32>) -> Result<Vec<u32>, Refusal> {
        let classes = order(profile, &mut parts)?;
        if self.composes { compose(profile, &parts, &classes) } else { Ok(parts) }
    }

    fn decompose(self, profile: &Profile, ch: u32, parts: &mut Vec<u32>) -> Result<(), Refusal> {
        let listed = Property::Decomposition.of(profile, ch)?;
        match (hangul::letters(ch), listed.filter(|listed| self.is_compatible || !listed.starts_with('<'))) {
            (Some(letters), _) => parts.extend(letters),
            (_, Some(listed)) => code_points(listed).try_for_each(|part| self.decompose(profile, part, parts))?,
            _ => parts.push(ch),
        }
        Ok(())
    }
}

/// Sorts each run of marks by combining class, and returns every character's class.
fn order(profile: &Profile, chars: &mut [u32]) -> Result<Vec<u8>, Refusal> {
    let mut classes = chars.iter().map(|ch| combining(profile, *ch)).collect::<Result<Vec<_>, _>>()?;
    let mut start = 0;
    for run in classes.split_mut(|class| *class == 0) {
        if !run.is_sorted() {
            let mut marks: Vec<_> = run.iter().copied().zip(chars[start..].iter().copied()).collect();
            marks.sort_by_key(|(class, _)| *class);
            for (index, (class, mark)) in marks.into_iter().enumerate() {
                (run[index], chars[start + index]) = (class, mark);
            }
        }
        start += run.len() + 1;
    }
    Ok(classes)
}

fn compose(profile: &Profile, parts: &[u32], classes: &[u8]) -> Result<Vec<u32>, Refusal> {
    let (pairs, mut composed, mut next) = (pairs(profile)?, Vec::with_capacity(parts.len()), 0);
    // Where the character is that marks may join, and the class of the last one that did not.
    let (mut base, mut passed) = (None::<usize>, 0);
    while let Some(&ch) = parts.get(next) {
        let (class, is_blocked) = (classes[next], passed != 0 && classes[next] <= passed);
        let pair = base.filter(|_| !is_blocked).and_then(|base| {
            let found = pairs.binary_search_by_key(&(ch, composed[base]), |pair| (pair.second, pair.first)).ok()?;
            Some((base, pairs[found].whole))
        });
        let (ch, used) = hangul::compose(profile, &parts[next..]).unwrap_or((ch, 1));
        next += used;
        match pair {
            Some((base, whole)) => composed[base] = whole,
            None => {
                (base, passed) = (if class == 0 { Some(composed.len()) } else { base }, class);
                composed.push(ch);
            }
        }
    }
    Ok(composed)
}

/// In order of their second characters, and then of their first.
fn pairs(profile: &Profile) -> Result<&'static [Pair], Refusal> {
    static PAIRS: PerRelease<Vec<Pair>> = PerRelease::new();
    let pairs = PAIRS.get(profile, || {
        let mut pairs = Vec::new();
        for stretch in Property::Decomposition.stretches(profile, Part::Rest)? {
            let whole = stretch.codes.start;
            if let [first, second] = code_points(stretch.value).collect::<Vec<_>>()[..]
                && !stretch.value.starts_with('<')
                && !Property::Excluded.holds(profile, whole)?
            {
                pairs.push(Pair { second, first, whole });
            }
        }
        pairs.sort_unstable_by_key(|pair| (pair.second, pair.first));
        Ok(pairs)
    })?;
    Ok(pairs)
}
