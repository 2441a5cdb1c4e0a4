//! Reads an error's own message, given in lower case and with straight quotes.

use super::Mix;

/// How the `idna` codec words what is wrong with a host's name, release by release.
const HOST_NAME: [&str; 4] = ["'idna' codec", "label empty", "label too long", "empty or too long"];
/// What an encoding `SyntaxError` says, and the catalogues' name for it.
const SYNTAX: [(&str, &str); 11] = [
    ("non-ascii character", "undeclared"),
    ("non-utf-8 code", "not-utf-8"),
    ("'unicodeescape' codec can't decode", "backslash"),
    (" with bom", "bom"),
    ("codec can't decode", "misdeclared"),
    ("encoding problem", "cookie"),
    ("unknown encoding", "cookie"),
    ("can only contain ascii", "bytes-literal"),
    ("null bytes", "nul"),
    ("invalid non-printable character", "character"),
    ("invalid character", "character"),
];

#[derive(PartialEq)]
pub enum Problem {
    Decode(Complaint),
    Encode(Complaint),
    UnknownEncoding(String),
    UnknownHandler(String),
    NotText(String),
    Syntax(&'static str),
    Mixed(Mix),
    HostName,
}

/// What a codec's message says.
pub struct Complaint {
    pub codec: String,
    /// The byte or character, if it names one.
    pub unit: Option<u32>,
    pub position: usize,
    pub count: usize,
    /// It may have other text after it.
    pub reason: String,
}

pub fn between<'a>(text: &'a str, before: &str, is_part: fn(char) -> bool) -> Option<&'a str> {
    let rest = text.split_once(before)?.1;
    Some(&rest[..rest.find(|ch| !is_part(ch)).unwrap_or(rest.len())]).filter(|part| !part.is_empty())
}

pub fn hex_after(text: &str, before: &str) -> Option<u32> {
    u32::from_str_radix(between(text, before, |ch| ch.is_ascii_hexdigit())?, 16).ok()
}

pub fn is_in_name(ch: char) -> bool {
    ch.is_alphanumeric() || "-_.".contains(ch)
}

/// The reason is left out, since it may run on into other text.
impl PartialEq for Complaint {
    fn eq(&self, other: &Self) -> bool {
        (&self.codec, self.unit, self.position) == (&other.codec, other.unit, other.position)
    }
}

impl Complaint {
    pub fn is_utf8(&self) -> bool {
        matches!(self.codec.as_str(), "utf-8" | "utf8" | "utf-8-sig")
    }

    /// Whether the bytes stop in the middle of a character.
    pub fn is_cut_short(&self) -> bool {
        ["unexpected end of data", "incomplete multibyte", "truncated"]
            .iter()
            .any(|start| self.reason.starts_with(start))
    }

    pub fn parse(message: &str) -> Option<Self> {
        let (head, rest) = message.rsplit_once("' codec can't ")?;
        let hex = |mark| hex_after(rest, mark);
        let span = between(rest, "position ", |ch| ch.is_ascii_digit() || ch == '-').unwrap_or("0");
        let (first, last) = span.split_once('-').unwrap_or((span, span));
        let position: usize = first.parse().unwrap_or(usize::MAX);
        Some(Self {
            codec: head.rsplit('\'').next()?.to_owned(),
            unit: ["byte 0x", "'\\x", "'\\u"].into_iter().find_map(hex),
            position,
            count: last.parse().map_or(1, |last: usize| last.saturating_sub(position).saturating_add(1)),
            reason: rest.split_once(": ").map_or("", |(_, reason)| reason).to_owned(),
        })
    }
}

impl Problem {
    pub fn parse(message: &str) -> Option<Self> {
        if message.starts_with("syntaxerror") || message.contains("no encoding declared") {
            SYNTAX.iter().find(|(words, _)| message.contains(words)).map(|(_, kind)| Self::Syntax(kind))
        } else if HOST_NAME.iter().any(|words| message.contains(words)) {
            Some(Self::HostName)
        } else if ["typeerror", "attributeerror", "_csv.error"].iter().any(|class| message.starts_with(class)) {
            Mix::of(message).map(Self::Mixed)
        } else if message.contains("' codec can't decode") {
            Complaint::parse(message).map(Self::Decode)
        } else if message.contains("' codec can't encode") {
            Complaint::parse(message).map(Self::Encode)
        } else if let Some((head, _)) = message.split_once("' is not a text encoding") {
            head.rsplit('\'').next().map(|name| Self::NotText(name.to_owned()))
        } else if let Some(handler) = between(message, "unknown error handler name '", is_in_name) {
            Some(Self::UnknownHandler(handler.to_owned()))
        } else {
            let is_unknown =
                message.contains("lookuperror: unknown encoding") || message.starts_with("unknown encoding:");
            let rest = message.split_once("unknown encoding:").unwrap_or_default().1;
            let name = rest.trim_start_matches([' ', '\'', '"', '[']).split(|ch| !is_in_name(ch)).next();
            is_unknown.then(|| Self::UnknownEncoding(name.unwrap_or_default().trim_end_matches('.').to_owned()))
        }
    }
}
