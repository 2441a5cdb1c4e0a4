//! What is shown of one reading: its text and its trace, or the byte at which it stops.

use std::ops::Range;

use strscope_trace::Release;
use strscope_trace::narration::hex;

use super::preview::Preview;
use super::reading::Reading;
use super::{excerpt, ranking};
use crate::python::bytes_literal;
use crate::{Finding, Words, link};

/// How many bytes are traced, and how many of them come before and after the one that matters.
const TRACED: usize = 60;
const LEAD: usize = 12;

fn program(reading: Reading, bytes: &[u8], Range { start, end }: Range<usize>) -> String {
    let note = if end - start < bytes.len() { format!("  # [{start}:{end}]") } else { String::new() };
    format!("data = {}{note}\ndata.decode('{}')", bytes_literal(&bytes[start..end]), reading.encoding.name)
}

/// The start of a character a little before `position`. All is valid up to there.
fn before(reading: Reading, bytes: &[u8], position: usize) -> usize {
    let near = position.saturating_sub(LEAD);
    match reading.encoding.page {
        Some(_) => near,
        None if reading.encoding.is_utf8() => (near..position).find(|at| bytes[*at] & 0xC0 != 0x80).unwrap_or(position),
        None if reading.encoding.is_wide() => {
            if position < ranking::HEAD {
                0
            } else {
                position
            }
        }
        None => {
            let start = excerpt::word_at(bytes, near).start;
            start + reading.encoding.decode(&bytes[start..near], true).map_or(0, |(_, len)| len)
        }
    }
}

/// The bytes around the place where it stops.
fn failing(reading: Reading, bytes: &[u8], position: usize) -> Range<usize> {
    before(reading, bytes, position)..bytes.len().min(position + LEAD)
}

pub fn failure(reading: Reading, bytes: &[u8], position: usize, words: Words) -> Finding {
    let (name, traced) = (reading.encoding.name, failing(reading, bytes, position));
    let reason = reading.encoding.decode(&bytes[traced.clone()], false).err().unwrap_or_default().reason;
    let (place, byte) = (position.to_string(), hex(&bytes[position..=position]));
    Finding {
        label: words.say("fails", &[("name", name), ("position", &place), ("byte", &byte), ("reason", &reason)]),
        is_failure: true,
        link: Some(link(Release::NEWEST, program(reading, bytes, traced), "2:invalid:1")),
        ..Finding::default()
    }
}

pub fn text(reading: Reading, bytes: &[u8], preview: &Preview, words: Words) -> Finding {
    let name = reading.encoding.name;
    let (traced, place) = match reading.error {
        Some(position) => (failing(reading, bytes, position), "2:invalid:1"),
        None => {
            let first =
                bytes.iter().position(|byte| !byte.is_ascii() || *byte == 0x1B).filter(|_| !reading.encoding.is_wide());
            let start = first.unwrap_or(0).saturating_sub(LEAD);
            let end = bytes.len().min(start + TRACED);
            (
                start..start + reading.encoding.decode(&bytes[start..end], end < bytes.len()).map_or(0, |(_, len)| len),
                "2",
            )
        }
    };
    let label = match reading.strays {
        Some(strays) => words.say("accepts.strays", &[("name", name), ("strays", strays.name)]),
        None => words.say(if reading.error.is_some() { "accepts.escapes" } else { "accepts" }, &[("name", name)]),
    };
    Finding {
        label,
        text: Some(preview.read(reading)),
        is_excerpt: !preview.is_whole(),
        link: Some(link(Release::NEWEST, program(reading, bytes, traced), place)),
        reading: Some(reading),
        ..Finding::default()
    }
}
