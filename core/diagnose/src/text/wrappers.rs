//! The ways in which text is spelled in ASCII on purpose: escapes, entities, mail headers and the like.

use std::sync::OnceLock;

use rustc_hash::FxHashMap;
use strscope_model::Table;
use strscope_trace::narration::Rich;

use super::{mail, shifts};
use crate::Words;
use crate::python::Python;

/// The longest name of an entity.
const LONGEST_ENTITY: usize = 34;
const ESCAPES: &str = r"re.sub(r'\\+(x[89a-fA-F][0-9a-fA-F]|u[0-9a-fA-F]{4}|U[0-9a-fA-F]{8})|%(u[0-9a-fA-F]{4})', lambda m: chr(int((m[1] or m[2])[1:], 16)), …)";
const JOINING: &str = ".encode('utf-16', 'surrogatepass').decode('utf-16')";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Wrapper {
    Mail,
    Json,
    Escapes,
    Entities,
    Percent,
    QuotedPrintable,
    /// A codec that writes only ASCII.
    Shifts(&'static str),
}

/// Replaces whatever `read` takes, at each of some marks, by what it gives.
pub fn replaced(text: &str, marks: &[char], mut read: impl FnMut(&str) -> Option<(String, usize)>) -> Option<String> {
    let (mut result, mut rest) = (String::new(), text);
    while let Some(at) = rest.find(marks) {
        let (new, len) = read(&rest[at..]).unwrap_or_else(|| (rest[at..=at].to_owned(), 1));
        result.extend([&rest[..at], &new]);
        rest = &rest[at + len..];
    }
    Some(result + rest).filter(|result| result != text)
}

fn hex(text: &str, len: usize) -> Option<u32> {
    u32::from_str_radix(text.get(..len).filter(|digits| !digits.starts_with('+'))?, 16).ok()
}

/// The code of `\xe9`, `\u00e9`, `\U000000e9` or JavaScript's `%u00e9`, and its length.
fn escape(text: &str) -> Option<(u32, usize)> {
    let rest = text.strip_prefix('%').filter(|rest| rest.starts_with('u')).unwrap_or(text.trim_start_matches('\\'));
    let len = [('x', 2), ('u', 4), ('U', 8)].into_iter().find(|(letter, _)| rest.starts_with(*letter))?.1;
    let code = hex(&rest[1..], len).filter(|code| rest.len() < text.len() && (len > 2 || *code >= 0x80))?;
    Some((code, text.len() - rest.len() + 1 + len))
}

fn escaped_char(text: &str) -> Option<(char, usize)> {
    let (code, len) = escape(text)?;
    let pair = || {
        let (low, more) = escape(&text[len..])?;
        Some((char::decode_utf16([code as u16, u16::try_from(low).ok()?]).next()?.ok()?, len + more))
    };
    char::from_u32(code).map(|ch| (ch, len)).or_else(pair)
}

fn unescaped(text: &str) -> Option<String> {
    let backslashes = |text: &str| text.len() - text.trim_start_matches('\\').len();
    let kept = |rest: &str| Some(backslashes(rest)).filter(|len| *len > 0).map(|len| (rest[..len].to_owned(), len));
    replaced(text, &['\\', '%'], |rest| escaped_char(rest).map(|(ch, len)| (ch.into(), len)).or_else(|| kept(rest)))
}

/// It stays JSON, so quotes and controls keep their escapes.
fn unescaped_json(text: &str) -> Option<String> {
    serde_json::from_str::<serde::de::IgnoredAny>(text).ok()?;
    replaced(text, &['\\'], |rest| match rest.starts_with(r"\\") {
        true => Some((r"\\".to_owned(), 2)),
        false => escaped_char(rest).filter(|(ch, _)| !ch.is_ascii()).map(|(ch, len)| (ch.into(), len)),
    })
}

fn named_entity(name: &str) -> Option<String> {
    static ENTITIES: OnceLock<FxHashMap<&str, &str>> = OnceLock::new();
    let rows = Table::Entities.installed_rows()?;
    let codes = ENTITIES.get_or_init(|| rows.iter().filter_map(|row| row.split_once(' ')).collect()).get(name)?;
    codes.split(' ').map(|code| char::from_u32(u32::from_str_radix(code, 16).ok()?)).collect()
}

fn entity(text: &str) -> Option<(String, usize)> {
    let len = text.bytes().take(LONGEST_ENTITY).position(|byte| byte == b';')?;
    let name =
        Some(&text[1..len]).filter(|name| name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'#'))?;
    let Some(number) = name.strip_prefix('#') else { return Some((named_entity(name)?, len + 1)) };
    let code = number.strip_prefix(['x', 'X']).map_or(number.parse(), |digits| u32::from_str_radix(digits, 16)).ok()?;
    // HTML reads these numbers as Western Windows would.
    let western = u8::try_from(code).ok().and_then(|byte| crate::encoding::decoded("cp1252", &[byte]));
    let is_allowed = |ch: &char| !ch.is_ascii_control() || ch.is_ascii_whitespace();
    char::from_u32(code).filter(is_allowed).map(|ch| (western.unwrap_or_else(|| ch.into()), len + 1))
}

/// The bytes of a text with `%E9` or `=E9` in it.
pub fn unquoted(text: &str, mark: u8) -> Vec<u8> {
    let (mut bytes, mut at) = (Vec::new(), 0);
    while let Some(&byte) = text.as_bytes().get(at) {
        let code = (byte == mark).then(|| hex(&text[at + 1..], 2)).flatten();
        bytes.push(code.map_or(byte, |code| code as u8));
        at += if code.is_some() { 3 } else { 1 };
    }
    bytes
}

impl Wrapper {
    /// The first that the text has.
    pub fn around(text: &str) -> Option<Self> {
        let simple = [Self::Mail, Self::Json, Self::Escapes, Self::Percent, Self::QuotedPrintable, Self::Entities];
        let all = shifts::CODECS.map(Self::Shifts).into_iter().chain(simple);
        all.into_iter().find(|wrapper| wrapper.is_meant(text) && wrapper.unwrap(text).is_some())
    }

    /// Whether nobody would write so by hand, as they do escapes and entities.
    pub fn is_a_code(self) -> bool {
        matches!(self, Self::Mail | Self::QuotedPrintable | Self::Shifts("utf-7" | "iso2022_jp"))
    }

    fn is_meant(self, text: &str) -> bool {
        match self {
            // `\x` alone is how bytes are written, and those may be in any encoding.
            Self::Escapes => {
                !text.is_ascii() || [r"\u", r"\U", "%u", "u'", "u\""].iter().any(|sign| text.contains(sign))
            }
            Self::QuotedPrintable => text.is_ascii() && !unquoted(text, b'=').is_ascii(),
            Self::Shifts(codec) => shifts::is_meant(text, codec),
            _ => true,
        }
    }

    /// Nothing if that changes nothing.
    pub fn unwrap(self, text: &str) -> Option<String> {
        let utf8 = |bytes| String::from_utf8(bytes).ok().filter(|unwrapped| unwrapped != text);
        match self {
            Self::Mail => mail::decoded(text),
            Self::Json => unescaped_json(text),
            Self::Escapes => unescaped(text),
            Self::Entities => replaced(text, &['&'], entity),
            Self::Percent => utf8(unquoted(text, b'%')),
            Self::QuotedPrintable => utf8(unquoted(&text.replace("=\n", ""), b'=')),
            Self::Shifts(codec) => shifts::decoded(text, codec),
        }
    }

    /// What unwraps `text`, which `python` gives.
    pub fn python(self, python: Python, text: &str) -> Option<Python> {
        Some(match self {
            Self::Mail if mail::suits_python(text) => {
                python.inside("str(email.header.make_header(email.header.decode_header(…)))", "email.header")
            }
            Self::Mail => return None,
            Self::Json => python.inside("json.dumps(json.loads(…), ensure_ascii=False)", "json"),
            Self::Escapes => {
                let unwrapped = self.unwrap(text)?;
                let has_pairs =
                    unwrapped.contains(|ch: char| ch.len_utf16() == 2) && text.to_lowercase().contains("ud8");
                // The short way reads every backslash, so it suits only a text whose backslashes are all escapes.
                let python = match unwrapped.contains('\\') || text.contains(r"\\") || text.contains("%u") {
                    true => python.inside(ESCAPES, "re"),
                    false => python.then(".encode('ascii', 'backslashreplace').decode('unicode_escape')"),
                };
                python.then(if has_pairs { JOINING } else { "" })
            }
            Self::Entities => python.inside("html.unescape(…)", "html"),
            Self::Percent => python.inside("urllib.parse.unquote(…)", "urllib.parse"),
            Self::QuotedPrintable => python.inside("quopri.decodestring(…).decode('utf-8')", "quopri"),
            Self::Shifts(codec) => shifts::python(python, text, codec),
        })
    }

    pub fn label(self, words: Words) -> Rich {
        let (key, name) = match self {
            Self::Mail => ("wrapped.mail", ""),
            Self::Json => ("wrapped.json", ""),
            Self::Escapes => ("wrapped.escapes", ""),
            Self::Entities => ("wrapped.entities", ""),
            Self::Percent => ("wrapped.percent", ""),
            Self::QuotedPrintable => ("wrapped.quoted-printable", ""),
            Self::Shifts(codec) => ("wrapped.codec", codec),
        };
        words.say(key, &[("name", name)])
    }
}
