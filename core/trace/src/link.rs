//! The state in a link's fragment: `#v=1&py=3.9&code=…&at=2:alloc:2&lang=zh-CN`. `docs/interfaces.md` has the format.
//!
//! This gives a player's fields their meaning. The pages, which route by an address before any wasm has loaded, put
//! right what copying does to one.

use std::fmt;
use std::rc::Rc;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, percent_encode};
use serde::{Serialize, Serializer};

use crate::file::{Contents, LineEnd, Opened, Saved};
use crate::frame::{Detail, Place};
use crate::framing::Framing;
use crate::narration::Language;
use crate::{Mode, Platform, Release, Request, Target};

const FORMAT: &str = "1";
/// Chat programs and Markdown end a link at most punctuation.
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_');

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Link {
    pub release: Option<Release>,
    pub platform: Platform,
    pub program: Option<String>,
    /// A script's own bytes. A program beside them is an edit that they do not have yet.
    pub file: Option<Contents>,
    pub saved: Saved,
    pub mode: Mode,
    pub terminal: Option<String>,
    pub prologue: bool,
    pub locale: Option<String>,
    pub utf8_mode: Option<bool>,
    pub files: Vec<(String, Contents)>,
    /// Stands for files that are too large for a link, and that the browser which made it has stored.
    pub kept: Option<String>,
    pub place: Option<Place>,
    pub detail: Detail,
    pub language: Option<Language>,
    pub framing: Option<Rc<Framing>>,
    /// The first thing wrong with it. The other fields hold whatever could be read.
    pub problem: Option<LinkProblem>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum LinkProblem {
    NoProgram,
    DamagedProgram,
    /// It has `kept` in place of some files.
    MissingFiles,
    /// A field, as `name=value`, whose value is not one that we know.
    Field(String),
}

impl Link {
    pub fn parse(fragment: &str) -> Self {
        let fragment = fragment.trim_start_matches('#').trim();
        let (mut link, mut has_mode) = (Self::default(), false);
        for (name, encoded) in fragment.split('&').filter_map(|field| field.split_once('=')) {
            let value = percent_decode_str(encoded).decode_utf8_lossy();
            has_mode |= name == "mode" && Mode::named(&value).is_some();
            if name == "file" {
                link.file = Some(percent_decode_str(encoded).collect::<Vec<_>>().into());
            } else if let Some((name, content)) = encoded.split_once(':').filter(|_| name == "data") {
                let name = percent_decode_str(name).decode_utf8_lossy().into_owned();
                link.files.retain(|(other, _)| *other != name);
                link.files.push((name, percent_decode_str(content).collect::<Vec<_>>().into()));
            }
            let problem = match link.set(name, &value) {
                None => Some(LinkProblem::Field(format!("{name}={value}"))),
                Some(()) => is_damaged(name, encoded).then_some(LinkProblem::DamagedProgram),
            };
            link.problem = link.problem.or(problem);
        }
        if link.file.is_some() && !has_mode {
            link.mode = Mode::Script;
        }
        if link.kept.is_some() {
            link.problem.get_or_insert(LinkProblem::MissingFiles);
        }
        if link.program.is_none() && link.file.is_none() && !fragment.is_empty() {
            link.problem.get_or_insert(LinkProblem::NoProgram);
        }
        link
    }

    /// The whole of a request, however long a link that makes.
    pub fn to(request: &Request) -> Self {
        let Request { target, program, mode, prologue, mut saved, file, opened, locale, utf8_mode, files, .. } =
            request.clone();
        if file.is_some() && !opened.is_encoding_told {
            saved.encoding = Saved::default().encoding;
        }
        Self {
            release: Some(target.release),
            platform: target.platform,
            program: (file.is_none() || opened.is_edited).then_some(program),
            file,
            saved,
            mode,
            terminal: Some(request.terminal_name().to_owned()).filter(|name| name != request.usual_terminal()),
            prologue,
            locale: Some(locale).filter(|name| name != target.platform.usual_locale()),
            utf8_mode,
            files,
            ..Self::default()
        }
    }

    /// What it asks to have traced.
    pub fn request(&self) -> Request {
        let target = Target { release: self.release.unwrap_or(Release::NEWEST), platform: self.platform };
        let mut request = Request {
            mode: self.mode,
            saved: self.saved.clone(),
            file: self.file.clone(),
            opened: Opened {
                is_encoding_told: self.file.is_some() && self.saved.encoding != Saved::default().encoding,
                is_edited: self.file.is_some() && self.program.is_some(),
            },
            prologue: self.prologue,
            utf8_mode: self.utf8_mode,
            files: self.files.clone(),
            ..Request::prompt(target, self.program.as_deref().unwrap_or_default())
        };
        request.set_encodings(self.locale.as_deref(), self.terminal.as_deref());
        request
    }

    /// `None` if the field is ours and its value is not.
    fn set(&mut self, name: &str, value: &str) -> Option<()> {
        let flag = || ["0", "1"].iter().position(|flag| *flag == value).map(|index| index == 1);
        match name {
            "v" => return (value == FORMAT).then_some(()),
            "terminal" => self.terminal = Some(value.to_owned()),
            "locale" => self.locale = Some(value.trim().to_owned()),
            "platform" => self.platform = Platform::named(value)?,
            "utf8" => self.utf8_mode = Some(flag()?),
            "data" => return value.contains(':').then_some(()),
            "kept" => self.kept = Some(value.to_owned()),
            "prologue" => self.prologue = flag()?,
            "saved" => self.saved.encoding = Some(value.trim().to_owned()),
            "bom" => self.saved.has_bom = flag()?,
            "eol" => self.saved.line_end = LineEnd::named(value)?,
            "py" => self.release = Some(Release::named(value)?),
            // A text box holds every line end as LF, and positions in the program must match it.
            "code" => self.program = Some(value.replace("\r\n", "\n").replace('\r', "\n")),
            "mode" => self.mode = Mode::named(value)?,
            "at" => self.place = Some(Place::parse(value)?),
            "detail" => self.detail = Detail::named(value)?,
            "lang" => self.language = Some(Language::named(value)?),
            _ if Framing::FIELDS.contains(&name) => return self.frame(name, value),
            _ => {}
        }
        Some(())
    }

    // Few links have these fields, and the player's first part does without them.
    #[inline(never)]
    fn frame(&mut self, name: &str, value: &str) -> Option<()> {
        Rc::make_mut(self.framing.get_or_insert_default()).set(name, value)
    }
}

fn is_damaged(name: &str, encoded: &str) -> bool {
    let is_escape = |after: &str| {
        after.as_bytes().first_chunk::<2>().is_some_and(|digits| digits.iter().all(u8::is_ascii_hexdigit))
    };
    let is_cut = !encoded.split('%').skip(1).all(is_escape);
    match name {
        "code" => is_cut || percent_decode_str(encoded).decode_utf8().is_err(),
        _ => is_cut && matches!(name, "file" | "data"),
    }
}

#[inline(never)]
fn write_framing(framing: &Framing, formatter: &mut fmt::Formatter) -> fmt::Result {
    let mut fields = framing.fields().into_iter();
    fields.try_for_each(|(name, value)| write!(formatter, "&{name}={}", percent_encode(value.as_bytes(), ESCAPED)))
}

impl Serialize for Link {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl fmt::Display for Link {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let escaped = |text: &String| percent_encode(text.as_bytes(), ESCAPED).to_string();
        let (code, terminal) = (self.program.as_ref().map(escaped), self.terminal.as_ref().map(escaped));
        let file = self.file.as_ref().map(|file| percent_encode(file, ESCAPED).to_string());
        let Saved { encoding, has_bom, line_end } = &self.saved;
        let encoding = encoding.as_ref().filter(|_| *encoding != Saved::default().encoding).map(escaped);
        let place = self.place.as_ref().map(Place::to_string);
        let locale = self.locale.as_ref().map(escaped);
        let fields = [
            ("py", self.release.map(Release::version)),
            ("platform", (self.platform != Platform::default()).then_some(self.platform.name())),
            ("code", code.as_deref()),
            ("mode", (self.mode != Mode::default() || file.is_some()).then_some(self.mode.name())),
            ("file", file.as_deref()),
            ("saved", encoding.as_deref()),
            ("bom", has_bom.then_some("1")),
            ("eol", (*line_end != LineEnd::default()).then_some(line_end.name())),
            ("terminal", terminal.as_deref()),
            ("prologue", self.prologue.then_some("1")),
            ("locale", locale.as_deref()),
            ("utf8", self.utf8_mode.map(|is_on| if is_on { "1" } else { "0" })),
            ("kept", self.kept.as_deref()),
            ("at", place.as_deref()),
            ("detail", (self.detail != Detail::default()).then_some(self.detail.name())),
            ("lang", self.language.map(Language::tag)),
        ];
        write!(formatter, "#v={FORMAT}")?;
        fields
            .iter()
            .try_for_each(|(name, value)| value.map_or(Ok(()), |value| write!(formatter, "&{name}={value}")))?;
        if let Some(framing) = &self.framing {
            write_framing(framing, formatter)?;
        }
        let mut files = self.files.iter().map(|(name, content)| (escaped(name), percent_encode(content, ESCAPED)));
        files.try_for_each(|(name, content)| write!(formatter, "&data={name}:{content}"))
    }
}
