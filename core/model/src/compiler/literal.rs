//! A literal's source text becomes an object while its line is parsed.
//!
//! Models `Parser/string_parser.c` (`Parser/pegen/parse_string.c` in 3.9). Joining adjacent literals is one step.

use super::{Arithmetic, old_literal};
use crate::Reason;
use crate::codecs::{self, Codec, Stream, escapes, utf8_decode};
use crate::heap::{Addr, Exception, ExceptionClass, Machine, Outcome, Shape, Stop, error, refusal};
use crate::objects::{Bytes, Str};
use crate::syntax::tree::{Literal, Operator};
use crate::trace::choices::RewriteCause;
use crate::trace::utf8::ascii_prefix;
use crate::trace::{Event, Finding, Function, Input, Reading};
use crate::value::{Owned, Value};

/// What a `SyntaxError` has before the words of a codec's error.
pub(crate) const UNICODE_ERROR: &str = "(unicode error) ";
/// `ä`, two bytes, becomes the ten of `\U000000e4`; a backslash before it becomes six.
const WORST_GROWTH: usize = 6;

pub(crate) fn make(vm: &mut Machine, arithmetic: &dyn Arithmetic, literals: &[Literal]) -> Outcome<Owned> {
    let mut parts = Vec::new();
    let whole = make_parts(vm, literals, &mut parts).and_then(|()| match &parts[..] {
        [only] => Ok(vm.share(only)),
        _ => vm
            .silently(|vm| join(vm, arithmetic, &parts))
            .inspect(|whole| arithmetic.announce(vm, "'…' '…'", whole))
            .map_err(|stop| as_syntax_error(vm, stop)),
    });
    vm.quietly(|vm| parts.into_iter().for_each(|part| vm.release(part)));
    whole
}

fn make_parts(vm: &mut Machine, literals: &[Literal], parts: &mut Vec<Owned>) -> Outcome<()> {
    let span = vm.recorder.span;
    let is_mixed =
        !vm.profile.has_old_grammar && literals.iter().any(|literal| literal.is_bytes != literals[0].is_bytes);
    for literal in literals {
        vm.recorder.span = literal.span;
        let part = vm.call(Function::StringToken, |vm| match vm.profile.has_old_grammar {
            true => old_literal::make(vm, literal),
            false => vm.call(Function::ParseString, |vm| make_one(vm, literal)),
        });
        parts.push(part.map_err(|stop| if is_mixed || literal.is_piece { one_of_several(stop) } else { stop })?);
    }
    vm.recorder.span = span;
    if is_mixed {
        return Err(error(ExceptionClass::SyntaxError, "cannot mix bytes and nonbytes literals"));
    }
    Ok(())
}

/// For a bad literal beside another mistake, where releases differ in which they report.
pub(crate) fn one_of_several(stop: Box<Stop>) -> Box<Stop> {
    if let Stop::Raised(_) = *stop { refusal(Reason::Mistakes, "") } else { stop }
}

fn join(vm: &mut Machine, arithmetic: &dyn Arithmetic, parts: &[Owned]) -> Outcome<Owned> {
    parts[1..].iter().try_fold(vm.share(&parts[0]), |joined, part| {
        let longer = arithmetic.apply(vm, Operator::Add, &[*joined, **part]);
        vm.release(joined);
        longer
    })
}

fn make_one(vm: &mut Machine, literal: &Literal) -> Outcome<Owned> {
    let body = &literal.token[literal.body.clone()];
    if literal.is_bytes && !body.is_ascii() {
        let stop = if vm.profile.terse_syntax_errors { "." } else { "" };
        return Err(error(
            ExceptionClass::SyntaxError,
            &format!("bytes can only contain ASCII literal characters{stop}"),
        ));
    }
    let has_escapes = !literal.is_raw && body.contains(&b'\\');
    vm.borrowing(Shape::SourceText, &[&literal.token[..], &[0]].concat(), |vm, token| {
        let (start, count, mut doubtful) = (token + literal.body.start, body.len(), None);
        vm.reading(Input::new(start, count, Reading::Utf8), |vm| {
            vm.step(if literal.is_bytes { Event::BytesLiteral { count } } else { Event::Literal { count } });
            let value = if literal.is_bytes {
                vm.quietly(|vm| match has_escapes {
                    true => {
                        vm.call(Function::BytesWithEscapes, |vm| escapes::decode_bytes(vm, start, count, &mut doubtful))
                    }
                    false => Bytes::copied(vm, start, count),
                })
                .map(Owned::bytes)
            } else {
                vm.call(Function::DecodeString, |vm| match has_escapes {
                    true => vm.call(Function::StrWithEscapes, |vm| {
                        rewritten(vm, start, count, RewriteCause::Backslash, &mut |vm, start, len| {
                            escapes::decode_str(vm, start, len, &mut doubtful)
                        })
                    }),
                    false => utf8_decode::decode(vm, start, count, None),
                })
                .map(Owned::str)
            };
            let value = value.map_err(|stop| as_syntax_error(vm, stop))?;
            if let Some(escape) = doubtful.filter(|_| vm.profile.shows_escape_warnings) {
                vm.warn(ExceptionClass::SyntaxWarning, escape_warning(&escape, vm.profile.advises_on_escapes));
            }
            announce(vm, &value, count);
            Ok(value)
        })
    })
}

/// Says what the `count` bytes between the quotes have become.
pub(super) fn announce(vm: &mut Machine, value: &Value, count: usize) {
    if let (Some(object), Some(length)) = (value.object(), value.len(vm)) {
        vm.consume(0..count, Finding::Plain);
        vm.step(Event::Constant {
            block: vm.id(object),
            class: vm.string_type(value),
            length,
            size: vm.footprint(object),
        });
    }
}

/// The escape decoder reads only ASCII, so every other character is first rewritten as a `\U` escape.
pub(super) fn rewritten(
    vm: &mut Machine,
    start: Addr,
    len: usize,
    cause: RewriteCause,
    decode: &mut dyn FnMut(&mut Machine, Addr, usize) -> Outcome<Str>,
) -> Outcome<Str> {
    let scratch = Bytes::blank(vm, len * WORST_GROWTH)?;
    vm.step(Event::Rewrite { block: vm.id(scratch.0), count: len * WORST_GROWTH, cause });
    let text = rewrite(vm, scratch, start, len).and_then(|written| decode(vm, scratch.data(vm), written));
    vm.discard(scratch.0);
    text
}

/// Returns how many bytes it has written.
fn rewrite(vm: &mut Machine, scratch: Bytes, start: Addr, len: usize) -> Outcome<usize> {
    let (mut read, mut written) = (0, 0);
    while read < len {
        let rest = vm.memory.read(start + read, len - read);
        let (count, rewritten) = match ascii_prefix(rest) {
            0 => {
                let count = rest.iter().take_while(|byte| !byte.is_ascii()).count();
                (count, escape_all(vm, start + read, count)?)
            }
            count => {
                // A backslash before a character that is about to become an escape must not pair with it.
                let is_lone = rest[..count].iter().rev().take_while(|byte| **byte == b'\\').count() % 2 == 1;
                (count, [&rest[..count], if is_lone { b"u005c" } else { b"" }].concat())
            }
        };
        vm.write_from(scratch.data(vm) + written, &rewritten, start + read, count);
        (read, written) = (read + count, written + rewritten.len());
    }
    vm.consume(0..len, Finding::Plain);
    vm.step(Event::Rewritten { block: vm.id(scratch.0), count: written });
    Ok(written)
}

fn escape_all(vm: &mut Machine, start: Addr, len: usize) -> Outcome<Vec<u8>> {
    let is_valid = str::from_utf8(vm.memory.read(start, len)).is_ok();
    let run = vm.quietly_if(is_valid, |vm| {
        vm.call(Function::NonAsciiRun, |vm| {
            let run = Codec::Utf8.decode(vm, start, len, None, &mut Stream::default())?;
            // Python 2 gets at the code points by way of another codec.
            if vm.profile.has_old_grammar {
                let units = codecs::encode(vm, run, Some("utf-32-be"), None)?;
                vm.discard(units.0);
            }
            Outcome::Ok(run)
        })
    })?;
    let escaped = run.chars(vm).flat_map(|ch| format!("\\U{ch:08x}").into_bytes()).collect();
    vm.discard(run.0);
    Ok(escaped)
}

pub(super) fn as_syntax_error(vm: &mut Machine, stop: Box<Stop>) -> Box<Stop> {
    match &*stop {
        Stop::Raised(Exception { kind: ExceptionClass::ValueError, .. }) if vm.profile.has_old_grammar => stop,
        Stop::Raised(Exception { kind: ExceptionClass::ValueError, .. }) => vm.as_syntax_error(stop, "(value error) "),
        _ => vm.as_syntax_error(stop, UNICODE_ERROR),
    }
}

fn escape_warning(escape: &str, advises: bool) -> String {
    let advice = format!("Did you mean \"\\\\{escape}\"? A raw string is also an option.");
    escapes::warning(escape, advises) + if advises { &advice } else { "" }
}
