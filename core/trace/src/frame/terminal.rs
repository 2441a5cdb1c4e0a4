//! The terminal as a frame shows it: the bytes that it was sent, and what it makes of them.

use super::Frame;
use crate::{Effect, Kind};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Screen {
    pub printed: Vec<Printed>,
    /// What the latest statement to print anything has sent.
    pub sent: Vec<u8>,
    /// How many more bytes it sent than those.
    pub unlisted: usize,
}

/// A stretch of what the terminal displays.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Printed {
    pub text: String,
    pub is_error: bool,
}

impl Frame<'_> {
    /// About the last `most` bytes of output, warnings and errors, and the first `listed` of the latest output.
    pub fn terminal(&self, most: usize, listed: usize) -> Screen {
        let (trace, mut room) = (self.trace(), most);
        let (mut printed, mut latest, mut latest_line) = (Vec::new(), Vec::new(), None);
        // A message can quote a value of any size.
        let cut =
            |text: &str| [&text[..text.floor_char_boundary(most)], if text.len() > most { "…" } else { "" }].concat();
        for step in trace.steps[..=self.index].iter().rev() {
            for effect in step.effects.iter().rev() {
                if let Effect::Output { bytes, .. } = effect
                    // A Windows console is not sent bytes.
                    && step.kind != Kind::ToConsole
                    && *latest_line.get_or_insert(step.line) == step.line
                {
                    latest.push(bytes);
                }
                let (text, is_error) = match effect {
                    _ if room == 0 => continue,
                    Effect::Output { .. } => {
                        let text = effect.displayed().unwrap_or_default();
                        let ending = if text.len() > room { "…\n" } else { "" };
                        ([&text[..text.floor_char_boundary(room)], ending].concat(), false)
                    }
                    Effect::Raise { class, message, note: Some(note) } => {
                        (format!("{class}: {}\n{}\n", cut(message), cut(note)), true)
                    }
                    Effect::Raise { class, message, .. } => (format!("{class}: {}\n", cut(message)), true),
                    Effect::Report { text } => (cut(text), true),
                    Effect::Warn { class, message } => (format!("{class}: {}\n", cut(message)), true),
                    _ => continue,
                };
                room = room.saturating_sub(text.len().max(1));
                printed.push(Printed { text, is_error });
            }
        }
        printed.reverse();
        let sent: Vec<u8> = latest.iter().rev().flat_map(|bytes| bytes.iter().copied()).take(listed).collect();
        Screen { printed, unlisted: latest.iter().map(|bytes| bytes.len()).sum::<usize>() - sent.len(), sent }
    }
}
