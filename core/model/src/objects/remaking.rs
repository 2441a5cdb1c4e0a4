//! The methods of Python 3's `str` and `bytes` that make a changed copy.
//!
//! Models `replace`, `pad`, `unicode_expandtabs_impl` and `_PyUnicode_TranslateCharmap` in `Objects/unicodeobject.c`.
//! All but the last measure the result first, and so allocate once.

use super::string::MAX_ASCII;
use super::writer::{Widest, Writer};
use super::{Bytes, Str, scratch, singletons, units};
use crate::heap::{Addr, Machine, Outcome};
use crate::limits::ROUNDS_SHOWN;
use crate::trace::{Event, Finding, Function};

/// A new string of `chars`, which were worked out from `text`. Its slots fit `max_char`.
fn measured(vm: &mut Machine, text: Str, chars: &[u32], max_char: u32) -> Outcome<Str> {
    let result = Str::new(vm, chars.len(), max_char)?;
    if !chars.is_empty() {
        result.write_from(vm, 0, chars, text.data(vm), text.len(vm) * text.kind(vm));
    }
    Ok(result)
}

/// `chars` is `text` with `new` in place of `old`, `count` times.
pub fn replace(vm: &mut Machine, [text, old, new]: [Str; 3], count: usize, chars: &[u32]) -> Outcome<Str> {
    vm.reading(text.as_input(vm), |vm| {
        vm.call(Function::Replace, |vm| {
            let copies = vm.quietly(|vm| of_one_width(vm, [text, old, new]))?;
            let wide = measured(vm, text, chars, text.max_char(vm).max(new.max_char(vm)))?;
            vm.step(Event::Replaced { block: vm.id(wide.0), count, length: chars.len(), size: vm.size_of(wide.0) });
            let result = vm.call(Function::AdjustMaxChar, |vm| narrowest(vm, wide, chars));
            vm.quietly(|vm| copies.into_iter().flatten().for_each(|copy| scratch::free(vm, copy)));
            result
        })
    })
}

/// Copies of whichever are narrower than the widest. One character is put in place of another without any.
fn of_one_width(vm: &mut Machine, [text, old, new]: [Str; 3]) -> Outcome<[Option<Addr>; 3]> {
    if (old.len(vm), new.len(vm)) == (1, 1) {
        return Ok([None; 3]);
    }
    let (searched, widest) = (scratch::widened(vm, old, text.kind(vm))?, new.kind(vm));
    if widest <= text.kind(vm) {
        return Ok([None, searched, scratch::widened(vm, new, text.kind(vm))?]);
    }
    searched.into_iter().for_each(|copy| scratch::free(vm, copy));
    Ok([scratch::widened(vm, text, widest)?, scratch::widened(vm, old, widest)?, None])
}

/// What `function` makes of a `bytes`. It is given room for `most`, before it is known to be `content`.
pub fn of_bytes(vm: &mut Machine, function: Function, source: Bytes, content: &[u8], most: usize) -> Outcome<Bytes> {
    vm.reading(source.as_input(vm), |vm| {
        vm.call(function, |vm| {
            let made = Bytes::blank(vm, most)?;
            if most > 0 {
                vm.write_from(made.data(vm), content, source.data(vm), source.len(vm));
                vm.step(Event::BytesRemade { block: vm.id(made.0), length: content.len(), size: vm.size_of(made.0) });
            }
            match content.len() {
                length if length == most => Ok(made),
                0 => {
                    let empty = singletons::empty_bytes(vm);
                    vm.discard(made.0);
                    Ok(empty)
                }
                length => made.trim(vm, length),
            }
        })
    })
}

/// Every string must have the narrowest slots that fit, so one that has lost its widest character is made again.
fn narrowest(vm: &mut Machine, wide: Str, chars: &[u32]) -> Outcome<Str> {
    let widest = chars.iter().copied().max().unwrap_or(0);
    let needed = [MAX_ASCII, 0xFF, 0xFFFF].into_iter().find(|bound| widest <= *bound).unwrap_or(u32::MAX);
    if needed >= wide.max_char(vm) {
        return Ok(wide);
    }
    let narrow = Str::new(vm, chars.len(), widest)?;
    narrow.fill(vm, 0, wide.data(vm), wide.kind(vm), chars.len());
    vm.step(Event::Narrowed { block: vm.id(narrow.0), from: vm.id(wide.0), size: vm.size_of(narrow.0) });
    vm.decref(wide.0);
    Ok(narrow)
}

/// `chars` is `text` with `fill` on one side or both.
pub fn pad(vm: &mut Machine, text: Str, fill: u32, chars: &[u32]) -> Outcome<Str> {
    vm.reading(text.as_input(vm), |vm| {
        vm.call(Function::Pad, |vm| {
            let padded = measured(vm, text, chars, text.max_char(vm).max(fill))?;
            let (count, size) = (chars.len() - text.len(vm), vm.size_of(padded.0));
            vm.step(Event::PaddedCopy { block: vm.id(padded.0), ch: fill, count, size });
            Ok(padded)
        })
    })
}

/// `chars` is `text` with spaces for its tabs.
pub fn expand_tabs(vm: &mut Machine, text: Str, chars: &[u32]) -> Outcome<Str> {
    vm.reading(text.as_input(vm), |vm| {
        vm.call(Function::ExpandTabs, |vm| {
            let expanded = measured(vm, text, chars, text.max_char(vm))?;
            vm.step(Event::TabsExpanded {
                block: vm.id(expanded.0),
                length: chars.len(),
                size: vm.size_of(expanded.0),
            });
            Ok(expanded.or_singleton(vm))
        })
    })
}

/// Each character of `text` has become the `chars` up to the next of `ends`. The writer guesses ASCII of that length.
pub fn translate(vm: &mut Machine, text: Str, chars: &[u32], ends: &[usize]) -> Outcome<Str> {
    vm.reading(text.as_input(vm), |vm| {
        vm.call(Function::TranslateCharmap, |vm| {
            Writer::build(vm, None, |vm, writer| {
                writer.prepare(vm, ends.len(), Widest::UpTo(MAX_ASCII))?;
                // What fits as the buffer stands is written in one go.
                let (mut read, mut start, mut spare, mut stops) = (0, 0, writer.spare(vm), 0);
                for (index, &end) in ends.iter().enumerate() {
                    let (piece, waiting) = (&chars[start..end], start - writer.pos(vm));
                    let widest = piece.iter().copied().max().unwrap_or(0);
                    if !piece.is_empty() && !spare.fits(widest, waiting + piece.len() - 1) {
                        let make_room = |vm: &mut Machine| {
                            write_translated(vm, writer, text, read..index, &chars[..start]);
                            writer.prepare(vm, piece.len(), Widest::Char(widest))
                        };
                        if stops < ROUNDS_SHOWN { make_room(vm) } else { vm.unseen(make_room) }?;
                        (read, spare, stops) = (index, writer.spare(vm), stops + 1);
                    }
                    start = end;
                }
                write_translated(vm, writer, text, read..ends.len(), chars);
                Ok(())
            })
        })
    })
}

/// Brings the writer up to the end of `done`, with what those characters of `text` have become.
fn write_translated(vm: &mut Machine, writer: Writer, text: Str, read: std::ops::Range<usize>, done: &[u32]) {
    if !read.is_empty() {
        let new = &done[writer.pos(vm)..];
        writer.append(vm, new, text.slot(vm, read.start), read.len() * text.kind(vm));
        vm.consume(read.clone(), Finding::Plain);
        vm.step(Event::Translated { block: vm.id(writer.buffer(vm).0), count: read.len(), length: new.len() });
    }
}

/// `chars` is `text` with `\n` for each line end. Models `_PyIncrementalNewlineDecoder_decode`.
pub fn unify_line_ends(vm: &mut Machine, text: Str, chars: &[u32]) -> Outcome<Str> {
    vm.call(Function::NewlineDecode, |vm| {
        let (length, kind) = (text.len(vm), text.kind(vm));
        let array = scratch::new(vm, length, kind)?;
        vm.write_from(array, &vm.memory.pack(chars, kind), text.data(vm), length * kind);
        vm.step(Event::LineEndsUnified { block: vm.id(array), length: chars.len() });
        let unified = vm.call(Function::FromKindAndData, |vm| units::from_ucs(vm, array, kind, chars.len()));
        vm.quietly(|vm| scratch::free(vm, array));
        unified
    })
}
