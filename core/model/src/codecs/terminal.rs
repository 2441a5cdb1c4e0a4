//! Standard output's encoding, as start-up settles it, and what a terminal in that encoding displays.

use super::registry::{self, CodecInfo};
use super::{Codec, Converter};
use crate::heap::{Machine, Outcome, Stop, refusal};
use crate::target::Profile;
use crate::{Reason, Request, limits};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Terminal {
    /// `sys.stdout.encoding`.
    pub name: &'static str,
    pub codec: Codec,
    pub errors: &'static str,
    pub is_pipe: bool,
    /// It is a Windows console, to which Python hands UTF-16.
    pub is_wide: bool,
}

/// The terminal that a machine writes to.
#[derive(Default)]
struct Attached {
    terminal: Option<Terminal>,
    spelling: Option<String>,
}

impl Machine {
    pub fn terminal(&self) -> Terminal {
        self.state::<Attached>().terminal.unwrap_or(Terminal::UTF8)
    }

    pub fn set_terminal(&mut self, terminal: Terminal) {
        self.state_mut::<Attached>().terminal = Some(terminal);
    }

    /// Its encoding as it was spelled, which is all that Python 2 keeps. A pipe has none.
    pub fn terminal_spelling(&self) -> Option<String> {
        self.state::<Attached>().spelling.clone()
    }
}

impl Terminal {
    pub const UTF8: Self =
        Self { name: CodecInfo::UTF8.name, codec: Codec::Utf8, errors: "strict", is_pipe: false, is_wide: false };

    /// Looks up the encoding, and then its proper name. `None` is a pipe, which on Linux is under the `C.UTF-8` locale.
    pub fn open(vm: &mut Machine, encoding: Option<&str>) -> Outcome<Self> {
        if vm.profile.has_code_pages {
            return Self::open_on_windows(vm, encoding);
        }
        vm.state_mut::<Attached>().spelling = encoding.map(str::to_owned);
        let encoding = match encoding {
            None => return Ok(Self { errors: "surrogateescape", is_pipe: true, ..Self::UTF8 }),
            Some(Request::USUAL_TERMINAL) => return Ok(Self::UTF8),
            Some(encoding) => encoding,
        };
        Self::look_up(vm, encoding, Reason::Terminal)
    }

    /// Python 3 has no use for the console's code page.
    fn open_on_windows(vm: &mut Machine, page: Option<&str>) -> Outcome<Self> {
        let errors = if vm.profile.has_wide_console { "surrogateescape" } else { "strict" };
        let Some(page) = page else {
            let encoding = vm.locale().preferred(vm.profile).to_owned();
            let mut unseen = Machine::unrecorded(vm.profile);
            // Python 2 gives a pipe no encoding, so this is only how its bytes are displayed.
            let vm = if vm.profile.has_wide_console { vm } else { &mut unseen };
            return Ok(Self { errors, is_pipe: true, ..Self::look_up(vm, &encoding, Reason::Locale)? });
        };
        if vm.profile.has_wide_console {
            if page != vm.profile.target.platform.usual_terminal(&vm.locale().encoding) {
                Self::look_up(&mut Machine::unrecorded(vm.profile), page, Reason::Terminal)?;
            }
            return Ok(Self { errors, is_wide: true, ..Self::UTF8 });
        }
        let terminal = Self::look_up(vm, page, Reason::Terminal)?;
        let spelling = terminal.code_page().ok_or_else(|| refusal(Reason::Terminal, page))?;
        vm.state_mut::<Attached>().spelling = Some(spelling.to_owned());
        Ok(terminal)
    }

    /// Its encoding as Windows names it.
    pub fn code_page(self) -> Option<&'static str> {
        Some(if self.name == "gbk" { "cp936" } else { self.name }).filter(|name| name.starts_with("cp"))
    }

    /// An encoding that no system would have as its own is refused for `reason`.
    pub fn look_up(vm: &mut Machine, encoding: &str, reason: Reason) -> Outcome<Self> {
        let unusable = || refusal(reason, encoding);
        // A machine of its own keeps all of this out of the trace.
        let mut early = Machine::unrecorded(vm.profile);
        let info = registry::resolve(&mut early, encoding).and_then(|info| registry::resolve(&mut early, info.name));
        let info = info.map_err(|stop| if let Stop::Raised(_) = *stop { unusable() } else { stop })?;
        let codec = info.codec().map_err(|_| unusable())?;
        let is_usable = codec.is_plain(vm)?;
        if vm.profile.looks_up_terminal {
            vm.adopt_registry(early);
        }
        is_usable.then_some(Self { name: info.name, codec, ..Self::UTF8 }).ok_or_else(unusable)
    }

    /// Makes sure that [`Self::display`] has the tables for these bytes.
    pub fn prepare_display(self, bytes: &[u8]) -> Outcome<()> {
        let tables = if bytes.is_ascii() { &[] } else { self.codec.decoding_tables() };
        Ok(tables.iter().try_for_each(|table| table.rows().map(drop))?)
    }

    /// What it shows of one write, unless the bytes say that in UTF-8.
    pub fn recoded(self, profile: &'static Profile, bytes: &[u8]) -> Option<String> {
        (self.codec != Codec::Utf8 || profile.writes_crlf)
            .then(|| self.display(profile, &bytes[..bytes.len().min(limits::DISPLAYED_BYTES)]))
    }

    /// What it shows when it is sent `bytes`.
    pub fn display(self, profile: &'static Profile, bytes: &[u8]) -> String {
        let line_end = if profile.writes_crlf { "\r\n" } else { "\n" };
        // A terminal does not share Python 2's verdicts on bad bytes.
        let profile = if let Codec::Page(_) = self.codec { profile } else { Profile::newest() };
        let chars = Converter::new(profile, self.codec).decode(bytes, "replace").unwrap_or_default();
        chars.into_iter().filter_map(char::from_u32).collect::<String>().replace(line_end, "\n")
    }

    /// A message as standard error carries it: with an escape for each character that the encoding lacks.
    pub fn escaped(self, profile: &'static Profile, message: String) -> Outcome<String> {
        if self.codec == Codec::Utf8 || message.is_ascii() {
            return Ok(message);
        }
        let chars: Vec<u32> = message.chars().map(u32::from).collect();
        let bytes = Converter::new(profile, self.codec).encoded(&chars, "backslashreplace")?;
        self.prepare_display(&bytes).map(|()| self.display(profile, &bytes))
    }
}
