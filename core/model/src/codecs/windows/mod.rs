//! What only Windows has: codecs that hand their work to the system, a console that takes UTF-16, and `\r\n`.

mod mbcs;
mod pages;

pub(crate) use mbcs::SystemPage;

use super::working::Working;
use crate::Reason;
use crate::heap::{Machine, Outcome, refusal};
use crate::objects::{Str, scratch, wide_chars};
use crate::trace::choices::Idea;
use crate::trace::{Effect, Event, Function, Rank};

#[derive(Default)]
struct HasShownLineEnd(bool);

/// The step for a stream that writes `\r\n` in place of `\n`. Story has the first.
fn show_line_ends(vm: &mut Machine) {
    let is_first = !std::mem::replace(&mut vm.state_mut::<HasShownLineEnd>().0, true);
    let mut working = Working::new(vm.recorder.is_showing());
    working.rule(Idea::LineEnds, || vec!["\\n".to_owned(), "\\r\\n".to_owned()]);
    working.show(vm, if is_first { Rank::Key } else { Rank::Detail });
    vm.recorder.exhibit = None;
}

/// A reference to the text as such a stream encodes it.
pub(crate) fn text_with_line_ends(vm: &mut Machine, text: Str) -> Outcome<Str> {
    const FEED: u32 = '\n' as u32;
    if !vm.profile.writes_crlf || text.chars(vm).all(|ch| ch != FEED) {
        vm.incref(text.0);
        return Ok(text);
    }
    let chars: Vec<u32> =
        text.chars(vm).flat_map(|ch| (ch == FEED).then_some('\r'.into()).into_iter().chain([ch])).collect();
    vm.silently(|vm| Str::from_chars(vm, &chars)).inspect(|_| show_line_ends(vm))
}

/// Bytes as a stream in text mode sends them on.
pub(crate) fn with_line_ends(vm: &mut Machine, bytes: &[u8]) -> Vec<u8> {
    if !vm.profile.writes_crlf || !bytes.contains(&b'\n') {
        return bytes.to_vec();
    }
    show_line_ends(vm);
    bytes.split(|byte| *byte == b'\n').collect::<Vec<_>>().join(&b"\r\n"[..])
}

/// As Windows reads it: a lead byte takes one continuation byte with it into its U+FFFD, even one that cannot follow it.
fn read_utf8(mut rest: &[u8]) -> String {
    let mut text = String::new();
    while let Some(chunk) = rest.utf8_chunks().next() {
        text += chunk.valid();
        text.extend((!chunk.invalid().is_empty()).then_some(char::REPLACEMENT_CHARACTER));
        rest = &rest[chunk.valid().len()..];
        let least = if let [0xE0..=0xF4, 0x80..=0xBF, ..] = rest { 2 } else { 0 };
        rest = &rest[chunk.invalid().len().max(least)..];
    }
    text
}

/// Turns UTF-8 into UTF-16 for the console. Models `_WindowsConsoleIO.write`.
pub(crate) fn write_console(vm: &mut Machine, utf8: &[u8]) -> Outcome<()> {
    // The rest of the character may yet join it in a buffer.
    if utf8
        .utf8_chunks()
        .last()
        .is_some_and(|last| str::from_utf8(last.invalid()).is_err_and(|cut| cut.error_len().is_none()))
    {
        return Err(refusal(Reason::OpenFile, "<stdout>"));
    }
    vm.call(Function::ConsoleWrite, |vm| {
        let text = read_utf8(utf8);
        let units: Vec<u32> = text.encode_utf16().map(u32::from).collect();
        let array = wide_chars::new(vm, &units)?;
        vm.recorder.effect(Effect::Output { bytes: text.into_bytes(), recoded: None });
        vm.step(Event::ToConsole { block: vm.id(array), count: units.len() });
        vm.quietly(|vm| scratch::free(vm, array));
        Ok(())
    })
}
