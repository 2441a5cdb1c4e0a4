//! How a line that is typed at Python 2's prompt reaches its parser.
//!
//! Models `tok_stdin_decode` in `Parser/tokenizer.c`.

use super::file::saving::encode_all;
use crate::compiler::SourceEncoding;
use crate::heap::{Machine, Outcome, Shape, refusal};
use crate::trace::{Event, Function, Input, Rank, Reading};
use crate::{Reason, Request, codecs};

/// At the prompt, what is typed arrives in the terminal's encoding, which so becomes the encoding of the source.
pub(super) fn read(vm: &mut Machine, typed: &str) -> Outcome<()> {
    let encoding = vm.terminal_spelling();
    // The keyboard is still the console's, whose code page the request does not give.
    if encoding.is_none() && vm.profile.has_code_pages && !typed.is_ascii() {
        return Err(refusal(Reason::Terminal, Request::PIPE));
    }
    let is_first = std::mem::replace(&mut vm.state_mut::<SourceEncoding>().0, encoding.clone()).is_none();
    // Past the first lookup, recoding ASCII changes nothing.
    let matters = |encoding: &String| !typed.is_ascii() || (is_first && encoding != Request::USUAL_TERMINAL);
    let Some(encoding) = encoding.filter(matters) else { return Ok(()) };
    let sent = encode_all(vm.profile, vm.terminal().codec, typed, Reason::Untypable)?;
    vm.call(Function::StdinDecode, |vm| {
        vm.skip_temporaries();
        vm.borrowing(Shape::SourceText, &[&sent[..], &[0]].concat(), |vm, start| {
            vm.quietly(|vm| {
                let text = codecs::decode_buffer(vm, start, sent.len(), Some(&encoding), None)?;
                let utf8 = codecs::encode(vm, text, Some("utf-8"), None)?;
                [text.0, utf8.0].into_iter().for_each(|temporary| vm.discard(temporary));
                Outcome::Ok(())
            })?;
            let (rank, reading) = match sent == typed.as_bytes() {
                true => (Rank::Detail, Reading::Utf8),
                false => (Rank::Key, Reading::Ascii),
            };
            let event = Event::Typed { encoding, sent: sent.len(), count: typed.len() };
            vm.reading(Input::new(start, sent.len(), reading), |vm| vm.step_ranked(rank, event));
            Ok(())
        })
    })
}
