//! `mbcs` and `oem`, which ask Windows to convert by whichever code pages this computer is set to.
//!
//! Models `encode_code_page` and `decode_code_page_stateful` in `Objects/unicodeobject.c`. Each tries the whole text in
//! one call, and goes through it a character at a time only if that fails. So `strict` cannot say where the trouble is.

use super::pages::Page;
use crate::Reason;
use crate::codecs::decode_errors::{self, Source};
use crate::codecs::encode_errors::{self, Replacement};
use crate::codecs::handlers::{self, Errors, Handler};
use crate::codecs::registry::Direction;
use crate::codecs::working::{Stretches, brief, brief_hex, code_point};
use crate::codecs::{Descriptor, Stream, exception, untraced};
use crate::heap::{Machine, Outcome, refusal};
use crate::limits::LOOK_UP_COST;
use crate::objects::sink::Sink;
use crate::objects::{Bytes, Str, scratch, singletons, units, wide_chars};
use crate::trace::choices::{Idea, Obstacle, OutputGuess};
use crate::trace::computer::oem_code_page;
use crate::trace::{Event, Finding, Function};

const UNENCODABLE: &str = "invalid character";
const UNDECODABLE: &str = "No mapping for the Unicode character exists in the target code page.";
/// The encoder's second try has room for this many bytes a character, and its decoder tries as many.
const LONGEST: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SystemPage {
    /// The one for files and windows.
    Ansi,
    /// The one that the console starts in.
    Oem,
}

impl SystemPage {
    fn name(self, vm: &Machine) -> String {
        let ansi = vm.locale().encoding.as_str();
        oem_code_page(ansi).filter(|_| self == Self::Oem).unwrap_or(ansi).to_owned()
    }

    /// What its errors call it. `CP_OEMCP` is 1.
    fn blamed(self) -> &'static str {
        if self == Self::Ansi { "mbcs" } else { "cp1" }
    }

    /// Python 2 has Windows replace what it cannot convert, whatever the handler.
    fn encode_older(self, vm: &mut Machine, page: &Page, text: Str) -> Outcome<Bytes> {
        let (mut bytes, mut stretches) = (Vec::new(), Stretches::default());
        for index in 0..text.len(vm) {
            let ch = text.char_at(vm, index);
            let exact = page.spell(ch)?;
            bytes.extend(exact.or_else(|| fit(vm, page, (ch, index), &mut stretches)).unwrap_or_else(|| vec![b'?']));
        }
        self.write_all(vm, text, &bytes)
    }

    fn write_all(self, vm: &mut Machine, text: Str, bytes: &[u8]) -> Outcome<Bytes> {
        let (length, name) = (text.len(vm), self.name(vm));
        let start: Vec<u32> = text.chars(vm).take(20).collect();
        Stretches::default().show(vm, 0..length, |working| {
            working.rule(Idea::SystemPage, || vec![brief(&start), name, brief_hex(bytes)]);
        });
        Sink::with(vm, vm.profile.public_bytes_writer, bytes.len(), OutputGuess::Exact, &mut |vm, sink| {
            sink.append(vm, bytes, text.data(vm), text.raw(vm).len());
            vm.step(Event::Emitted { length, count: bytes.len() });
            sink.finish(vm)
        })
    }

    fn encode_each(self, vm: &mut Machine, page: &Page, text: Str, errors: Errors) -> Outcome<Bytes> {
        let (length, recovery) =
            (text.len(vm), encode_errors::Recovery::new(vm, text, errors, self.blamed(), UNENCODABLE));
        if self == Self::Oem {
            // It makes a `bytes` of its name.
            vm.skip_temporaries();
        }
        if recovery.handler() == Handler::Strict {
            return recovery.during(vm, |vm, recovery| Err(recovery.raise(vm, 0..0)));
        }
        let mut recovery = Some(recovery);
        Sink::with(vm, vm.profile.public_bytes_writer, length * LONGEST, OutputGuess::Longest, &mut |vm, sink| {
            let recovery = recovery.take().ok_or_else(|| refusal(Reason::Codec, self.blamed()))?;
            recovery.until_finished(vm, sink, |vm, sink, recovery| {
                let (mut index, mut stretches, fits) =
                    (0, Stretches::default(), recovery.handler() == Handler::Replace);
                while index < length {
                    let ch = text.char_at(vm, index);
                    vm.spend(LOOK_UP_COST)?;
                    let exact = page.spell(ch)?;
                    match exact.or_else(|| fits.then(|| fit(vm, page, (ch, index), &mut stretches)).flatten()) {
                        Some(bytes) => {
                            if sink.len() + bytes.len() > sink.room(vm) {
                                return Err(refusal(Reason::UndefinedBehaviour, "mbcs"));
                            }
                            sink.append(vm, &bytes, text.slot(vm, index), text.kind(vm));
                            index += 1;
                        }
                        None => index = recover(vm, sink, recovery, index)?,
                    }
                }
                vm.consume(0..length, Finding::Plain);
                vm.step(Event::Emitted { length, count: sink.len() });
                Ok(())
            })
        })
    }

    /// The text, as far as `source` is then read.
    fn read_all(self, vm: &mut Machine, source: &mut Source, errors: Errors, is_final: bool) -> Outcome<Vec<u32>> {
        let (page, mut chars) = (Page::load(&self.name(vm))?, Vec::new());
        decode_errors::Recovery::during(vm, self.blamed(), errors, |vm, recovery| {
            while source.cursor < source.len {
                vm.spend(LOOK_UP_COST)?;
                let at = source.cursor..source.cursor + 1;
                match page.read(source.rest(vm))? {
                    Some((ch, len)) => {
                        chars.push(ch);
                        source.cursor += len;
                    }
                    // What Python 2 is given for bad bytes depends on the version of Windows.
                    None if !vm.profile.decodes_with_writer && (is_final || at.end < source.len) => {
                        return Err(refusal(Reason::Arguments, "mbcs"));
                    }
                    None if !is_final && source.len - at.start <= LONGEST + 1 => break,
                    None if is_final && handlers::name(errors) == "strict" => {
                        let whole = exception::Subject::Bytes { start: source.start, len: source.len };
                        return Err(exception::raise_about(vm, self.blamed(), whole, 0..0, UNDECODABLE));
                    }
                    None => {
                        vm.skip_temporaries();
                        untraced::recover(vm, recovery, source, at, UNDECODABLE, &mut chars)?;
                    }
                }
            }
            Ok(())
        })?;
        Ok(chars)
    }
}

fn fit(vm: &mut Machine, page: &Page, (ch, index): (u32, usize), stretches: &mut Stretches) -> Option<Vec<u8>> {
    let bytes = page.best_fit(ch)?;
    let like = page.read(&bytes).ok().flatten().map_or_else(String::new, |(like, _)| brief(&[like]));
    stretches.show(vm, index..index + 1, |working| {
        working.rule(Idea::BestFit, || vec![format!("{} ({})", brief(&[ch]), code_point(ch)), brief_hex(&bytes), like]);
    });
    Some(bytes)
}

/// Returns where to go on.
fn recover(vm: &mut Machine, sink: &mut Sink, recovery: &mut encode_errors::Recovery, index: usize) -> Outcome<usize> {
    let at = index..index + 1;
    recovery.report(vm, at.clone(), Obstacle::Absent);
    let answer: Replacement = recovery.ask(vm, at.clone())?;
    let bytes = answer.content(vm, 0x80).ok_or_else(|| refusal(Reason::Arguments, "mbcs"))?;
    let passed = if vm.profile.shrinks_after_handler { at.end } else { recovery.resume };
    let room = (sink.room(vm) + bytes.len() + index).saturating_sub(passed);
    if room > sink.room(vm) || (room < sink.room(vm) && vm.profile.shrinks_after_handler) {
        sink.grow_to(vm, room)?;
    }
    if sink.len() + bytes.len() > sink.room(vm) {
        return Err(refusal(Reason::UndefinedBehaviour, "mbcs"));
    }
    recovery.substitute(vm, sink, at, bytes);
    answer.release(vm);
    Ok(recovery.resume)
}

impl Descriptor for SystemPage {
    fn encode_text(&self, vm: &mut Machine, text: Str, errors: Errors) -> Outcome<Bytes> {
        if text.len(vm) == 0 {
            return Ok(singletons::empty_bytes(vm));
        }
        let page = Page::load(&self.name(vm))?;
        vm.spend(LOOK_UP_COST * text.len(vm))?;
        let whole = vm.call(Function::EncodeCodePage, |vm| {
            if vm.profile.splits_text {
                return self.encode_older(vm, &page, text).map(Some);
            }
            wide_chars::lend(vm, text, |vm| {
                let spelled = text.chars(vm).map(|ch| page.spell(ch)).collect::<Outcome<Option<Vec<_>>>>()?;
                spelled.map(|pieces| self.write_all(vm, text, &pieces.concat())).transpose()
            })
        })?;
        whole
            .map_or_else(|| vm.call(Function::EncodeCodePageErrors, |vm| self.encode_each(vm, &page, text, errors)), Ok)
    }

    fn decode_bytes(&self, vm: &mut Machine, mut source: Source, errors: Errors, stream: &mut Stream) -> Outcome<Str> {
        vm.call(Function::DecodeCodePage, |vm| {
            let (bytes, name) = (source.rest(vm)[..source.len.min(20)].to_vec(), self.name(vm));
            let chars = self.read_all(vm, &mut source, errors, !stream.more_may_follow)?;
            stream.consumed = source.cursor;
            if chars.is_empty() {
                return Ok(singletons::empty_str(vm));
            }
            Stretches::default().show(vm, 0..source.cursor, |working| {
                working.rule(Idea::SystemPage, || vec![brief_hex(&bytes), name, brief(&chars)]);
            });
            if vm.profile.splits_text {
                return untraced::text(vm, "mbcs", &chars);
            }
            let wide = wide_chars::units_of(vm.profile, chars);
            let array = wide_chars::new(vm, &wide)?;
            vm.step(Event::ToWide { block: vm.id(array), count: wide.len() });
            let text = units::from_wide_chars(vm, array, wide.len());
            vm.quietly(|vm| scratch::free(vm, array));
            text
        })
    }

    fn decodes_alike(&self) -> bool {
        true
    }

    fn has_python_frame(&self, direction: Direction) -> bool {
        direction == Direction::Decoding
    }
}
