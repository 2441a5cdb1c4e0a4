//! The few differences between releases that code outside the model has to know.

use super::Profile;
use crate::trace::Target;

/// Part of a target's column in the table of differences.
#[derive(Clone, Copy, Debug)]
pub struct Habits {
    /// The type called `str` holds bytes, so libraries that take a `str` neither encode nor decode it.
    pub str_is_bytes: bool,
    /// Bytes and text are converted unasked, as ASCII.
    pub coerces_text: bool,
    /// `backslashreplace` works when decoding, too.
    pub backslash_decodes: bool,
    /// The built-in `open` takes an encoding.
    pub open_decodes: bool,
    /// `open` and standard output use UTF-8 whatever the locale is.
    pub opens_as_utf8: bool,
    /// What stands before the quote of a literal that is text.
    pub text_prefix: &'static str,
}

impl Habits {
    pub fn of(target: impl Into<Target>) -> Self {
        let profile = Profile::of(target.into());
        let Profile { str_is_bytes, coerces_text, backslash_decodes, open_decodes, opens_as_utf8, .. } = *profile;
        let text_prefix = profile.text_prefix();
        Self { str_is_bytes, coerces_text, backslash_decodes, open_decodes, opens_as_utf8, text_prefix }
    }
}
