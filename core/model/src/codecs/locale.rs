//! The encoding that the system suggests, and UTF-8 mode, in which Python does not ask.

use super::terminal::Terminal;
use crate::heap::{LayerState, Machine, Outcome, refusal};
use crate::target::Profile;
use crate::trace::computer::oem_code_page;
use crate::{Reason, Request};

/// Windows can be set to this in place of an ANSI code page.
const UTF8_PAGE: &str = "cp65001";

pub(crate) struct Locale {
    /// As the system spells it. On Windows it is `cp` and a number.
    pub encoding: String,
    pub is_utf8_mode: bool,
}

impl LayerState for Locale {
    fn at_start(profile: &Profile) -> Self {
        // The C library spells its usual encoding in capitals.
        let encoding = if profile.has_code_pages { profile.target.platform.usual_locale() } else { "UTF-8" };
        Self { encoding: encoding.to_owned(), is_utf8_mode: profile.opens_as_utf8 }
    }
}

impl Locale {
    pub fn settle(vm: &mut Machine, request: &Request) -> Outcome<()> {
        let profile = vm.profile;
        vm.state_mut::<Self>().is_utf8_mode =
            profile.has_utf8_mode && request.utf8_mode.unwrap_or(profile.opens_as_utf8);
        if request.locale == profile.target.platform.usual_locale() {
            return Ok(());
        }
        let found = Terminal::look_up(&mut Machine::unrecorded(profile), &request.locale, Reason::Locale)?;
        let encoding = match found.name {
            _ if !profile.has_code_pages => Some(request.locale.as_str()),
            "utf-8" if profile.has_utf8_mode => Some(UTF8_PAGE),
            _ => found.code_page().filter(|page| oem_code_page(page).is_some()),
        };
        vm.state_mut::<Self>().encoding = encoding.ok_or_else(|| refusal(Reason::Locale, &request.locale))?.to_owned();
        Ok(())
    }

    /// `locale.getpreferredencoding`, which is what `open` assumes.
    pub fn preferred(&self, profile: &Profile) -> &str {
        if self.is_utf8_mode { profile.utf8_mode_spelling } else { &self.encoding }
    }

    /// Whether file names are sure to be in UTF-8.
    pub fn has_utf8_names(&self, profile: &Profile) -> bool {
        profile.has_code_pages || self.is_utf8_mode || self.encoding.eq_ignore_ascii_case(Request::USUAL_LOCALE)
    }
}

impl Machine {
    pub fn locale(&self) -> &Locale {
        self.state()
    }
}
