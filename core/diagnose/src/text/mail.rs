//! The words of a mail header, such as `=?utf-8?B?R3LDvMOfZQ==?=`.

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;

use super::wrappers::{replaced, unquoted};
use crate::advice::superset;
use crate::encoding;

/// A word's charset and bytes, and its length.
fn word(text: &str) -> Option<(&str, Vec<u8>, usize)> {
    let [charset, way, content, end] = text.strip_prefix("=?")?.splitn(4, '?').collect::<Vec<_>>()[..] else {
        return None;
    };
    let bytes = match way {
        "B" | "b" => STANDARD_NO_PAD.decode(content.trim_end_matches('=')).ok()?,
        "Q" | "q" => unquoted(&content.replace('_', " "), b'='),
        _ => return None,
    };
    end.starts_with('=').then(|| (charset, bytes, text.len() - end.len() + 1))
}

/// The words in one charset that the text starts with. A character may be parted between two.
fn words(text: &str) -> Option<(&str, Vec<u8>, usize)> {
    let (charset, mut bytes, mut len) = word(text)?;
    // Space between two words is not part of the text.
    while let Some((next, more, own)) = word(text[len..].trim_start()) {
        len = text.len() - text[len..].trim_start().len();
        if !next.eq_ignore_ascii_case(charset) {
            break;
        }
        bytes.extend(more);
        len += own;
    }
    Some((charset, bytes, len))
}

pub fn decoded(text: &str) -> Option<String> {
    replaced(text, &['='], |rest| {
        let (charset, bytes, len) = words(rest)?;
        // Mail is often labelled with a smaller encoding than it is in.
        let larger = || encoding::decoded(superset(&charset.to_lowercase().replace('-', "_"))?, &bytes);
        Some((encoding::decoded(charset, &bytes).or_else(larger)?, len))
    })
}

/// Whether Python's `email` reads it too, which believes every label and takes only ASCII around the words.
pub fn suits_python(text: &str) -> bool {
    let mut suits = text.is_ascii();
    replaced(text, &['='], |rest| {
        let (charset, bytes, len) = words(rest)?;
        suits &= encoding::decoded(charset, &bytes).is_some();
        Some((String::new(), len))
    });
    suits
}
