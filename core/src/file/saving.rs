//! An editor's side of a file: text to bytes, and bytes back to text as far as that can be known.

use std::rc::Rc;

use super::cookie::{self, UTF8};
use super::{content, lines};
use crate::codecs::{Codec, Converter, Stream, UTF8_BOM, registry};
use crate::machine::{Machine, Outcome, Stop, refusal};
use crate::source::Cleaned;
use crate::{Mode, Need, Profile, Reason, Refusal, Request, further, limits};

const BOM: char = '\u{FEFF}';

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum LineEnd {
    #[default]
    Lf,
    CrLf,
    Cr,
}

impl LineEnd {
    pub const ALL: [Self; 3] = [Self::Lf, Self::CrLf, Self::Cr];

    pub fn name(self) -> &'static str {
        ["lf", "crlf", "cr"][self as usize]
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|end| end.name().eq_ignore_ascii_case(name.trim()))
    }

    fn text(self) -> &'static str {
        ["\n", "\r\n", "\r"][self as usize]
    }

    pub(super) fn of(line: &[u8]) -> Self {
        Self::ALL.into_iter().find(|end| line[content(line).len()..] == *end.text().as_bytes()).unwrap_or_default()
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Saved {
    /// `None` if a file has been opened, and nothing tells which.
    pub encoding: Option<String>,
    pub has_bom: bool,
    pub line_end: LineEnd,
}

impl Default for Saved {
    fn default() -> Self {
        Self::new(UTF8, false)
    }
}

impl Saved {
    pub fn new(encoding: &str, has_bom: bool) -> Self {
        Self { encoding: Some(encoding.to_owned()), has_bom, line_end: LineEnd::Lf }
    }

    /// Only the encodings of all Unicode have a BOM.
    pub fn may_have_bom(&self) -> bool {
        self.encoding.as_deref().and_then(|name| name.get(..3)).is_some_and(|start| start.eq_ignore_ascii_case("utf"))
    }
}

/// An editor's codec of that name, which does not depend on the Python that will read the file.
pub(super) fn codec_named(name: &str) -> Outcome<Codec> {
    if name == UTF8 {
        return Ok(Codec::Utf8);
    }
    let codec = registry::resolve(&mut Machine::unrecorded(Profile::newest()), name).and_then(|info| info.codec());
    codec.map_err(|stop| if need_of(&stop).is_some() { stop } else { refusal(Reason::FileEncoding, name) })
}

pub(super) fn need_of(stop: &Stop) -> Option<Need> {
    if let Stop::Refused(Refusal { reason: Reason::Needs(need), .. }) = stop { Some(*need) } else { None }
}

/// `None` if the bytes are not valid.
pub(super) fn decode_all(profile: &'static Profile, codec: Codec, bytes: &[u8]) -> Outcome<Option<String>> {
    if codec == Codec::Utf8 {
        return Ok(String::from_utf8(bytes.to_vec()).ok());
    }
    match Converter::new(profile, codec).decoded(bytes, "strict", &mut Stream::default()) {
        Err(stop) if matches!(*stop, Stop::Raised(_)) => Ok(None),
        chars => Ok(chars?.into_iter().map(char::from_u32).collect()),
    }
}

/// The text's bytes, or else a refusal for `reason` that names the first character that they would lose.
pub(crate) fn encode_all(profile: &'static Profile, codec: Codec, text: &str, reason: Reason) -> Outcome<Vec<u8>> {
    if codec == Codec::Utf8 {
        return Ok(text.as_bytes().to_vec());
    }
    let bytes = Converter::new(profile, codec).encoded(&text.chars().map(u32::from).collect::<Vec<_>>(), "replace")?;
    let read_back = decode_all(profile, codec, &bytes)?.unwrap_or_default();
    let mut read_back = read_back.chars();
    match text.chars().find(|ch| read_back.next() != Some(*ch)) {
        Some(lost) => Err(refusal(reason, &lost.to_string())),
        None => Ok(bytes),
    }
}

impl Request {
    /// Takes a script's bytes. [`Self::describe_file`] must follow.
    pub fn open(&mut self, file: Rc<[u8]>) {
        (self.file, self.mode, self.saved.encoding) = (Some(file), Mode::Script, None);
    }

    /// Fills in `program` and `saved` for an opened file, or for as much of its start as a program may have.
    ///
    /// The encoding is the first that fits of: the one in `saved`, a BOM's, UTF-8, and the declared one.
    pub fn describe_file(&mut self) -> Result<(), Need> {
        let Some(file) = self.file.clone() else { return Ok(()) };
        further::run(|| self.describe(&file)).or_else(|stop| need_of(&stop).map_or(Ok(()), Err))
    }

    fn describe(&mut self, file: &[u8]) -> Outcome<()> {
        let marked = [(UTF8_BOM, UTF8), (b"\xFF\xFE", "utf-16-le"), (b"\xFE\xFF", "utf-16-be")];
        let marked = marked.into_iter().find(|(bom, _)| file.starts_with(bom)).map(|(_, name)| name);
        let mut head = &file[..file.len().min(limits::PROGRAM_BYTES)];
        if head.len() < file.len() && marked.is_none_or(|name| name == UTF8) {
            head = &head[..head.iter().rposition(|byte| *byte == b'\n').map_or(head.len(), |at| at + 1)];
        }
        let candidates = [self.saved.encoding.clone(), Some(marked.unwrap_or(UTF8).to_owned()), cookie::declared(head)];
        let mut described = (None, String::from_utf8_lossy(head).into_owned());
        for name in candidates.into_iter().flatten() {
            match codec_named(&name).and_then(|codec| decode_all(Profile::newest(), codec, head)) {
                Ok(Some(text)) => {
                    described = (Some(name), text);
                    break;
                }
                Err(stop) if need_of(&stop).is_some() => return Err(stop),
                _ => {}
            }
        }
        let (encoding, text) = described;
        let line_end =
            lines(text.as_bytes(), 0).next().map(|line| LineEnd::of(&text.as_bytes()[line])).unwrap_or_default();
        self.program = text.strip_prefix(BOM).unwrap_or(&text).replace("\r\n", "\n").replace('\r', "\n");
        self.saved = Saved { encoding, has_bom: text.starts_with(BOM), line_end };
        // A saved transcript is no script, and is taken as the paste that it is.
        if self.saved.encoding.is_some() && Cleaned::is_paste(&self.program) {
            self.file = None;
        }
        Ok(())
    }

    /// Replaces the text. An opened file then no longer counts.
    pub fn edit(&mut self, program: String) {
        (self.program, self.file) = (program, None);
        self.saved.encoding.get_or_insert_with(|| UTF8.to_owned());
    }

    /// Saves the text anew, or, if an opened file's encoding is not known, says what it is.
    pub fn save_as(&mut self, saved: Saved) {
        self.file.take_if(|_| self.saved.encoding.is_some());
        self.saved = saved;
    }

    /// The name in the cookie that counts.
    pub fn declared(&self) -> Option<String> {
        cookie::declared(self.shown().text.as_bytes())
    }

    /// Changes, adds or removes the cookie.
    pub fn declare(&mut self, name: Option<&str>) {
        if let (Some(file), None) = (&self.file, &self.saved.encoding) {
            self.file = Some(cookie::declare(file, name).into());
            return;
        }
        let text = if Cleaned::is_paste(&self.program) { self.shown().text } else { self.program.clone() };
        self.edit(String::from_utf8_lossy(&cookie::declare(text.as_bytes(), name)).into_owned());
    }

    /// The script's file as it is saved, if it can be.
    pub fn saved_file(&self) -> Option<Rc<[u8]>> {
        further::run(|| self.bytes(&self.shown())).ok()
    }

    pub(crate) fn shown(&self) -> Cleaned {
        if self.file.is_some() { Cleaned::verbatim(&self.program) } else { Cleaned::new(&self.program) }
    }

    /// The file that Python is given.
    pub(crate) fn bytes(&self, shown: &Cleaned) -> Outcome<Rc<[u8]>> {
        if let Some(file) = &self.file {
            return Ok(file.clone());
        }
        let codec = codec_named(self.saved.encoding.as_deref().unwrap_or(UTF8))?;
        // Some codecs write one themselves.
        let has_own_bom = !Converter::new(Profile::newest(), codec).encoded(&[], "strict")?.is_empty();
        let bom = (self.saved.has_bom && self.saved.may_have_bom() && !has_own_bom).then_some(BOM);
        let text = String::from_iter(bom) + &shown.text.replace('\n', self.saved.line_end.text());
        encode_all(Profile::newest(), codec, &text, Reason::Unsavable).map(Rc::from).map_err(|stop| match *stop {
            Stop::Refused(refusal) if let Some(at) = shown.text.find(&refusal.subject) => {
                let span = shown.span(at, at + refusal.subject.len());
                refusal.at(span).into()
            }
            _ => stop,
        })
    }
}
