//! Answers questions about text with no trace, for `tests/conformance/characters.py`.
//!
//! The arguments are `VERSION TEXTS QUESTION…`, where `TEXTS` is a file of UTF-32-LE with `FFFFFFFF` after each text.
//! It writes each question's answer for each text as a line of UTF-8, surrogates included.

use std::error::Error;
use std::io::{self, BufWriter, Write};

use strscope::{Release, character_survey, unicode};

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().collect();
    let [_, version, path, questions @ ..] = &arguments[..] else { return Err("too few arguments".into()) };
    let release = Release::named(version).ok_or("no such version")?;
    let units: Vec<u32> = std::fs::read(path)?.as_chunks().0.iter().map(|unit| u32::from_le_bytes(*unit)).collect();
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    for question in questions {
        for text in units.split_inclusive(|unit| *unit == u32::MAX) {
            let answer = character_survey(release, question, &text[..text.len() - 1]);
            for (bytes, len) in answer.map_err(|refusal| format!("{refusal:?}"))?.into_iter().map(unicode::utf8) {
                out.write_all(&bytes[..len])?;
            }
            out.write_all(b"\n")?;
        }
    }
    Ok(out.flush()?)
}
