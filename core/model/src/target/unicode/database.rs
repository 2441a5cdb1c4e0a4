//! Reads the tables that `tests/conformance/unicode_tables.py` writes.
//!
//! A row is a property's name and then stretches of code points, each as `GAP*LENGTH=VALUE`. The gap counts from the
//! end of the stretch before it, and a gap of 0, a length of 1 or an empty value is left out. So `upper;65*26` is
//! `A` to `Z`, and `decimal;48=0;=1` gives `0` and `1` their values. Releases share the rows on which they agree.

use std::ops::Range;
use std::sync::OnceLock;

use crate::Refusal;
use crate::target::table::row_for;
use crate::target::{Profile, Table};
use crate::trace::Release;

macro_rules! properties {
    ($($table:ident: $($(#[$about:meta])* $variant:ident $name:literal),+;)*) => {
        #[derive(Clone, Copy)]
        pub(super) enum Property { $($($(#[$about])* $variant),+),* }

        const PROPERTIES: &[(&str, Table)] = &[$($(($name, Table::$table)),+),*];
    };
}

properties! {
    UnicodeClasses: Alpha "alpha", Numeric "numeric", Decimal "decimal", Digit "digit",
        IdentifierStart "identifier-start", IdentifierContinue "identifier-continue";
    UnicodeCase: Lower "lower", Upper "upper", Title "title", CaseIgnorable "case-ignorable",
        ToLower "to-lower", ToUpper "to-upper", ToTitle "to-title", ToFolded "to-folded";
    UnicodeProperties: Category "category", Bidirectional "bidirectional", Mirrored "mirrored", Width "width",
        Number "number";
    UnicodeForms: Combining "combining", Decomposition "decomposition",
        /// It decomposes into a pair that is not put together again.
        Excluded "excluded";
    UnicodeNames:
        /// A `#` stands for the code point in hex.
        Name "name",
        /// A name that `lookup` takes, but that `name` does not give.
        Unlisted "unlisted",
        /// An alias, or the name of a sequence. CPython keeps each under a private code point.
        PrivateName "private-name",
        /// What the private name stands for.
        Meaning "meaning";
}

/// ASCII is built in, and the rest is fetched.
#[derive(Clone, Copy)]
pub(super) enum Part {
    Ascii,
    Rest,
}

pub(super) struct Stretch {
    pub codes: Range<u32>,
    pub value: &'static str,
}

/// Something that is worked out from the tables once for each release.
pub(super) struct PerRelease<T>([OnceLock<T>; Release::COUNT]);

impl<T> PerRelease<T> {
    pub const fn new() -> Self {
        Self([const { OnceLock::new() }; _])
    }

    pub fn get(&self, profile: &Profile, make: impl FnOnce() -> Result<T, Refusal>) -> Result<&T, Refusal> {
        let cell = &self.0[profile.target.release.position()];
        match cell.get() {
            Some(made) => Ok(made),
            None => make().map(|made| cell.get_or_init(|| made)),
        }
    }
}

pub(super) fn ascii_rows(profile: &Profile) -> impl Iterator<Item = &'static str> {
    include_str!("../../../tables/unicode_ascii.txt").lines().filter_map(|row| row_for(profile.target.release, row))
}

impl Property {
    /// In order of their code points.
    pub fn stretches(self, profile: &Profile, part: Part) -> Result<&'static [Stretch], Refusal> {
        static READ: [[PerRelease<Vec<Stretch>>; 2]; PROPERTIES.len()] =
            [const { [const { PerRelease::new() }; _] }; _];
        let (name, table) = PROPERTIES[self as usize];
        let stretches = READ[self as usize][part as usize].get(profile, || match part {
            Part::Ascii => Ok(read(name, &mut ascii_rows(profile))),
            Part::Rest => Ok(read(name, &mut table.rows_for(profile)?)),
        })?;
        Ok(stretches)
    }

    pub fn of(self, profile: &Profile, ch: u32) -> Result<Option<&'static str>, Refusal> {
        let stretches = self.stretches(profile, if ch < 0x80 { Part::Ascii } else { Part::Rest })?;
        let next = stretches.get(stretches.partition_point(|stretch| stretch.codes.end <= ch));
        Ok(next.filter(|stretch| stretch.codes.start <= ch).map(|stretch| stretch.value))
    }

    pub fn holds(self, profile: &Profile, ch: u32) -> Result<bool, Refusal> {
        Ok(self.of(profile, ch)?.is_some())
    }

    pub fn number_of(self, profile: &Profile, ch: u32) -> Result<Option<u8>, Refusal> {
        Ok(self.of(profile, ch)?.and_then(|value| value.parse().ok()))
    }
}

fn read(name: &str, rows: &mut dyn Iterator<Item = &'static str>) -> Vec<Stretch> {
    let mut stretches = Vec::new();
    for entries in rows.filter_map(|row| row.strip_prefix(name)?.strip_prefix(';')) {
        let mut reached = 0;
        for entry in entries.split(';') {
            let (place, value) = entry.split_once('=').unwrap_or((entry, ""));
            let (gap, length) = place.split_once('*').unwrap_or((place, ""));
            let start = reached + gap.parse().unwrap_or(0);
            reached = start + length.parse().unwrap_or(1);
            stretches.push(Stretch { codes: start..reached, value });
        }
    }
    stretches.sort_unstable_by_key(|stretch| stretch.codes.start);
    stretches
}

/// The code points in a value such as `<compat> 0020 0308`.
pub(super) fn code_points(value: &str) -> impl Iterator<Item = u32> {
    value.split(' ').filter_map(|digits| u32::from_str_radix(digits, 16).ok())
}
