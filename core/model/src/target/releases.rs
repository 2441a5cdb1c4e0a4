//! Ranges of releases, for the rows of a table.

use super::Profile;
use crate::trace::{Platform, Release, Target};

type Number = (u8, u8);

/// A range that is either open at the top, or ends at a release that is known to differ. So a new release behaves as
/// the one before it until a row says otherwise.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Releases {
    first: Number,
    end: Option<Number>,
    /// Unless it is on all.
    platform: Option<Platform>,
}

pub(crate) const ALL: Releases = since(2, 0);
pub(crate) const PYTHON2: Releases = before(3, 0);
pub(crate) const PYTHON3: Releases = since(3, 0);
pub(crate) const WINDOWS: Releases = ALL.on_windows();

pub(crate) const fn since(major: u8, minor: u8) -> Releases {
    Releases { first: (major, minor), end: None, platform: None }
}

pub(crate) const fn before(major: u8, minor: u8) -> Releases {
    ALL.before(major, minor)
}

impl Releases {
    pub const fn before(self, major: u8, minor: u8) -> Self {
        let newest = Release::NEWEST.number();
        assert!(major < newest.0 || (major == newest.0 && minor <= newest.1), "leave the range open at the top");
        Self { end: Some((major, minor)), ..self }
    }

    pub const fn on_windows(self) -> Self {
        Self { platform: Some(Platform::Windows), ..self }
    }

    pub const fn on_linux(self) -> Self {
        Self { platform: Some(Platform::Linux), ..self }
    }

    pub fn contains(self, profile: &Profile) -> bool {
        self.has(profile.target)
    }

    pub(super) fn has(self, target: Target) -> bool {
        self.includes(target.release) && self.platform.is_none_or(|platform| platform == target.platform)
    }

    pub(super) fn includes(self, release: Release) -> bool {
        let number = release.number();
        self.first <= number && self.end.is_none_or(|end| number < end)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_range_has_its_first_release_and_lacks_its_end() {
        let range = since(3, 9).before(3, 11);
        let inside: Vec<_> = Release::all().filter(|release| range.includes(*release)).map(Release::version).collect();
        assert_eq!(inside, ["3.9", "3.10"]);
    }

    #[test]
    #[should_panic = "leave the range open"]
    fn no_range_can_end_with_the_newest_release() {
        let (major, minor) = Release::NEWEST.number();
        before(major, minor + 1);
    }
}
