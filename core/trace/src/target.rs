//! Which CPython a request is about. The model's table of differences says how each behaves.

use serde::{Deserialize, Serialize};

/// Oldest first: what users type, and the release that the model is checked against. This is the only list of them.
const RELEASES: &[(&str, &str)] = &[
    ("2.7", "2.7.15"),
    ("3.9", "3.9.23"),
    ("3.10", "3.10.22"),
    ("3.11", "3.11.17"),
    ("3.12", "3.12.15"),
    ("3.13", "3.13.16"),
    ("3.14", "3.14.8"),
    ("3.15", "3.15.1"),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Release(usize);

/// A 64-bit build for this system.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Platform {
    #[default]
    Linux,
    Windows,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Target {
    pub release: Release,
    pub platform: Platform,
}

impl Platform {
    pub const ALL: [Self; 2] = [Self::Linux, Self::Windows];
    pub const COUNT: usize = Self::ALL.len();

    pub fn name(self) -> &'static str {
        ["linux", "windows"][self as usize]
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|platform| platform.name().eq_ignore_ascii_case(name.trim()))
    }
}

impl Release {
    pub const COUNT: usize = RELEASES.len();
    pub const OLDEST: Self = Self(0);
    pub const NEWEST: Self = Self(Self::COUNT - 1);

    /// Oldest first.
    pub fn all() -> impl DoubleEndedIterator<Item = Self> {
        (0..Self::COUNT).map(Self)
    }

    /// Takes `3.9` or its checked release, `3.9.23`.
    pub fn named(name: &str) -> Option<Self> {
        Self::all().find(|release| [release.version(), release.checked()].contains(&name.trim()))
    }

    /// `3.9`.
    pub const fn version(self) -> &'static str {
        RELEASES[self.0].0
    }

    /// `3.9.23`.
    pub fn checked(self) -> &'static str {
        RELEASES[self.0].1
    }

    /// `(3, 9)`.
    pub const fn number(self) -> (u8, u8) {
        let (major, minor) = self.version().split_at("3.".len());
        let Ok(minor) = u8::from_str_radix(minor, 10) else { panic!("a version is two numbers") };
        (major.as_bytes()[0] - b'0', minor)
    }

    pub fn is_python2(self) -> bool {
        self.number().0 == 2
    }

    /// Its index in [`Self::all`].
    pub fn position(self) -> usize {
        self.0
    }

    /// Its entry in a generated table's row, which has one for each release from the oldest. A release that is newer
    /// than the table takes the last.
    pub fn column<T>(self, entries: impl Iterator<Item = T>) -> Option<T> {
        entries.take(self.0 + 1).last()
    }
}

impl From<Release> for Target {
    fn from(release: Release) -> Self {
        Self { release, platform: Platform::default() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_release_that_is_newer_than_a_table_takes_its_last_column() {
        assert_eq!(Release::OLDEST.column("abc".chars()), Some('a'));
        assert_eq!(Release(1).column("abc".chars()), Some('b'));
        assert_eq!(Release::NEWEST.column("abc".chars()), Some('c'));
    }

    #[test]
    fn releases_are_listed_in_order_of_their_numbers() {
        assert!(Release::all().map(Release::number).is_sorted());
        assert_eq!(Release::named("3.10").map(Release::number), Some((3, 10)));
    }
}
