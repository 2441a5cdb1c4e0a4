//! The two loops that every character-by-character codec shares: one into slots, and one into a sink.
//!
//! Each shows the working for its first characters, and folds the rest into one step.

use super::decode_errors::{Fault, Source};
use super::working::Working;
use crate::heap::{Addr, Machine, Outcome};
use crate::limits::{LOOK_UP_COST, ROUNDS_SHOWN};
use crate::narration::legible;
use crate::objects::Str;
use crate::objects::sink::Sink;
use crate::objects::string::MAX_UNICODE;
use crate::objects::writer::{Spare, Widest, Writer};
use crate::target::unicode;
use crate::trace::{Event, Finding, Function, Rank};

/// The most characters of a result that a step repeats.
const QUOTED: usize = 16;

/// What the bytes at a decoder's cursor are.
#[derive(Clone, Copy)]
pub(super) enum Lookahead {
    Char {
        ch: u32,
        len: usize,
    },
    /// One code for a letter and its mark.
    Pair {
        chars: [u32; 2],
        len: usize,
    },
    /// Bytes that change the decoder's state and stand for nothing.
    Shift {
        len: usize,
    },
    Bad {
        fault: Fault,
        len: usize,
    },
    /// They may yet become a character. If no more come, this is the fault.
    Cut(Fault),
}

pub(super) type Reader<'a> = dyn FnMut(&[u8], &mut Working) -> Outcome<Lookahead> + 'a;
/// `None` if the codec has no bytes for the character.
pub(super) type Speller<'a> = dyn FnMut(u32, &mut Working) -> Outcome<Option<Vec<u8>>> + 'a;

/// Story shows the working for a call's first character or two, and again for anything that fails.
#[derive(Default)]
pub(super) struct Rounds {
    done: usize,
    stages_told: usize,
    shifts: usize,
}

impl Rounds {
    fn next(&mut self, vm: &Machine) -> bool {
        self.done += 1;
        self.done <= ROUNDS_SHOWN && vm.recorder.is_showing()
    }

    /// A change of mode is the point of a codec that has them, so Story has the first two.
    fn rank_of_shift(&mut self, telling: Telling) -> Rank {
        self.shifts += 1;
        if self.shifts <= 2 && telling == Telling::Mapped { Rank::Main } else { Rank::Aside }
    }

    /// Shows the working, and returns the rank for the step that ends it.
    fn show(&mut self, vm: &mut Machine, working: Working, has_failed: bool) -> Rank {
        let is_shift = working.has_shift() && self.rank_of_shift(Telling::Mapped) == Rank::Main;
        let is_first = is_shift || (working.stages() > 0 && self.stages_told < 2);
        self.stages_told += working.stages();
        let rank = if is_first || has_failed { Rank::Main } else { Rank::Detail };
        working.show(vm, rank);
        rank
    }
}

/// Where a decoder puts characters: a writer, or in Python 2 the string itself.
pub(super) trait Slots {
    fn text(&self, vm: &Machine) -> Str;
    fn filled(&self, vm: &Machine) -> usize;
    fn room(&self, vm: &Machine) -> Spare;
    /// Appends characters that fit, worked out from the `len` bytes at `from`. Returns where they start.
    fn put(&self, vm: &mut Machine, chars: &[u32], from: Addr, len: usize) -> usize;
    /// Appends one that does not.
    fn force(&self, vm: &mut Machine, ch: u32, from: Addr, len: usize) -> Outcome<()>;
    /// Makes these fit.
    fn reserve(&self, vm: &mut Machine, chars: &[u32]) -> Outcome<()>;
}

impl Slots for Writer {
    fn text(&self, vm: &Machine) -> Str {
        self.buffer(vm)
    }

    fn filled(&self, vm: &Machine) -> usize {
        self.pos(vm)
    }

    fn room(&self, vm: &Machine) -> Spare {
        self.spare(vm)
    }

    fn put(&self, vm: &mut Machine, chars: &[u32], from: Addr, len: usize) -> usize {
        self.append(vm, chars, from, len)
    }

    fn force(&self, vm: &mut Machine, ch: u32, from: Addr, len: usize) -> Outcome<()> {
        self.write_char(vm, ch, from, len)
    }

    fn reserve(&self, vm: &mut Machine, chars: &[u32]) -> Outcome<()> {
        self.prepare(vm, chars.len(), Widest::Char(chars.iter().copied().max().unwrap_or(0)))
    }
}

/// How the step that stores a character explains it.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Telling {
    #[default]
    Mapped,
    Utf8,
    Escapes,
}

/// What a decoder's loop keeps from one run to the next.
#[derive(Default)]
pub(super) struct Decoding {
    pub more_may_follow: bool,
    /// The calls between the loop and the writer.
    pub writes_through: &'static [Function],
    pub rounds: Rounds,
    pub telling: Telling,
}

/// Decodes up to the end, or up to a fault, which it reports and returns with its length.
pub(super) fn decode_run(
    vm: &mut Machine,
    slots: &dyn Slots,
    source: &mut Source,
    Decoding { more_may_follow, writes_through, rounds, telling }: &mut Decoding,
    read: &mut Reader,
) -> Outcome<Option<(Fault, usize)>> {
    let (first_byte, first_slot) = (source.cursor, slots.filled(vm));
    let (mut folded, mut folded_from) = (Vec::new(), source.cursor);
    let flush = |vm: &mut Machine, folded: &mut Vec<u32>, from: usize, source: &Source| {
        if !folded.is_empty() {
            slots.put(vm, &std::mem::take(folded), source.start + from, source.cursor - from);
        }
    };
    let mut stop = None;
    let mut room = slots.room(vm);
    while source.cursor < source.len && stop.is_none() {
        let is_shown = rounds.next(vm);
        let (mut working, from, at) = (Working::new(is_shown), source.here(), source.cursor);
        vm.spend(LOOK_UP_COST)?;
        match read(source.rest(vm), &mut working)? {
            Lookahead::Char { ch, len } if !is_shown && room.fits(ch, folded.len()) => {
                folded_from = if folded.is_empty() { at } else { folded_from };
                folded.push(ch);
                source.cursor += len;
            }
            Lookahead::Char { ch, len } => {
                flush(vm, &mut folded, folded_from, source);
                vm.mark(at..at + len, Finding::Plain);
                let rank = rounds.show(vm, working, false);
                let bytes = source.take(
                    vm,
                    len,
                    if *telling == Telling::Utf8 { Finding::Decoded(ch) } else { Finding::Mapped(ch) },
                );
                if slots.room(vm).fits(ch, 0) {
                    let index = slots.put(vm, &[ch], from, len);
                    match (*telling, len) {
                        (Telling::Utf8, 2..) => vm.step(Event::Char { ch, bytes, index }),
                        (Telling::Escapes, 2..) => {
                            let text = bytes.into_iter().map(char::from).collect();
                            vm.step_ranked(Rank::Aside, Event::Escape { text, ch, offset: at });
                        }
                        _ => vm.step_ranked(rank, Event::Mapped { ch, bytes, index }),
                    }
                } else {
                    vm.calls(writes_through, |vm| slots.force(vm, ch, from, len))?;
                }
                room = slots.room(vm);
            }
            Lookahead::Pair { chars, len } => {
                flush(vm, &mut folded, folded_from, source);
                vm.mark(at..at + len, Finding::Plain);
                rounds.show(vm, working, false);
                slots.reserve(vm, &chars)?;
                source.skip(vm, len, Finding::Plain);
                slots.put(vm, &chars, from, len);
                room = slots.room(vm);
            }
            Lookahead::Shift { len } => {
                source.skip(vm, len, Finding::Plain);
                working.show(vm, rounds.rank_of_shift(*telling));
            }
            Lookahead::Bad { fault, len } => stop = Some((Some(fault), len, working)),
            Lookahead::Cut(fault) => stop = Some(((!*more_may_follow).then_some(fault), source.len - at, working)),
        }
    }
    flush(vm, &mut folded, folded_from, source);
    vm.recorder.exhibit = None;
    let count = slots.filled(vm) - first_slot;
    if count > 1 {
        let kind = slots.text(vm).kind(vm);
        vm.consume(first_byte..source.cursor, Finding::Plain);
        let text =
            legible(vm.memory.unpack(&slots.text(vm).raw(vm)[first_slot * kind..][..count * kind], kind), QUOTED);
        vm.step(match telling {
            Telling::Escapes => Event::Unescaped { length: slots.filled(vm) },
            _ => Event::Decoded { length: count, count: source.cursor - first_byte, text },
        });
    }
    let Some((fault, len, working)) = stop else { return Ok(None) };
    vm.mark(source.cursor..source.cursor + len, Finding::Plain);
    rounds.show(vm, working, true);
    match fault {
        Some(fault) => source.report(vm, fault, len),
        None => source.hold_back(vm),
    }
    vm.recorder.exhibit = None;
    Ok(fault.map(|fault| (fault, len)))
}

/// How many slots an encoder takes together.
#[derive(Clone, Copy)]
pub(super) enum Reach {
    Slot,
    /// A narrow build's surrogate pair.
    Character,
    /// Also a letter and a mark that have one code, which the speller gets as `letter << 16 | mark`.
    Combination(fn(u32, u32) -> Outcome<bool>),
}

impl Reach {
    /// What starts at `index`, and how many slots that is.
    pub fn take(self, vm: &Machine, text: Str, index: usize) -> Outcome<(u32, usize)> {
        let first = text.char_at(vm, index);
        if matches!(self, Self::Slot) || first < 0x80 || index + 1 == text.len(vm) {
            return Ok((first, 1));
        }
        let second = text.char_at(vm, index + 1);
        Ok(match (self, unicode::paired(first, second).filter(|_| vm.profile.is_narrow)) {
            (_, Some(whole)) => (whole, 2),
            (Self::Combination(combines), _) if second != 0 && combines(first, second)? => (first << 16 | second, 2),
            _ => (first, 1),
        })
    }
}

/// An encoder's loop over a string.
pub(super) struct Encoder<'a> {
    pub text: Str,
    pub spell: &'a mut Speller<'a>,
    /// The room to grow to, from the room that there is and the room that is needed.
    pub growth: fn(usize, usize) -> usize,
    pub rounds: Rounds,
    pub reach: Reach,
    /// So many slots at the end wait for the next part of a stream.
    pub held: usize,
}

impl<'a> Encoder<'a> {
    pub fn new(text: Str, spell: &'a mut Speller<'a>, growth: fn(usize, usize) -> usize) -> Self {
        Self { text, spell, growth, rounds: Rounds::default(), reach: Reach::Slot, held: 0 }
    }

    pub fn make_room(&self, vm: &mut Machine, sink: &mut Sink, count: usize) -> Outcome<()> {
        while sink.len() + count > sink.room(vm) {
            sink.grow_to(vm, (self.growth)(sink.room(vm), sink.len() + count))?;
        }
        Ok(())
    }

    /// Encodes from `start` up to the first character that has no bytes, and returns where that is.
    pub fn run(&mut self, vm: &mut Machine, sink: &mut Sink, start: usize) -> Outcome<usize> {
        let (text, kind, length) = (self.text, self.text.kind(vm), self.text.len(vm) - self.held);
        let (mut folded, mut folded_from, mut index, written) = (Vec::new(), start, start, sink.len());
        let mut failure = None;
        while index < length && failure.is_none() {
            let is_shown = self.rounds.next(vm);
            let ((ch, slots), mut working) = (self.reach.take(vm, text, index)?, Working::new(is_shown));
            let Some(bytes) = (self.spell)(ch, &mut working)? else {
                failure = Some(working);
                continue;
            };
            if is_shown || sink.len() + folded.len() + bytes.len() > sink.room(vm) {
                sink.append(vm, &std::mem::take(&mut folded), text.slot(vm, folded_from), (index - folded_from) * kind);
                vm.mark(index..index + slots, Finding::Plain);
                let rank = self.rounds.show(vm, working, false);
                self.make_room(vm, sink, bytes.len())?;
                sink.append(vm, &bytes, text.slot(vm, index), slots * kind);
                vm.advance_to(index + slots);
                let ch = if ch > MAX_UNICODE { ch >> 16 } else { ch };
                vm.step_ranked(rank, Event::Emit { ch, bytes, index });
                folded_from = index + slots;
            } else {
                folded.extend(bytes);
            }
            index += slots;
        }
        sink.append(vm, &folded, text.slot(vm, folded_from), (index - folded_from) * kind);
        vm.recorder.exhibit = None;
        if index > start + 1 {
            vm.consume(start..index, Finding::Plain);
            vm.step(Event::Emitted { length: index - start, count: sink.len() - written });
        }
        if let Some(working) = failure {
            vm.mark(index..index + 1, Finding::Plain);
            self.rounds.show(vm, working, true);
        }
        vm.spend(LOOK_UP_COST * (index - start)).map(|()| index)
    }

    /// Whether the codec has bytes for the character at `index`.
    pub fn can_encode(&mut self, vm: &Machine, index: usize) -> Outcome<bool> {
        Ok((self.spell)(self.text.char_at(vm, index), &mut Working::new(false))?.is_some())
    }
}
