//! How an `io.StringIO` keeps its text. While every write is at the end, it only gathers:
//!
//! | Call | Up to 3.11 | From 3.12 |
//! |---|---|---|
//! | `write('ab')` | A list gets a reference to `'ab'`. | A writer copies it, with a quarter to spare. |
//! | `write('é')` | And to `'é'`. | The writer widens. |
//! | `getvalue()` | They are joined, and the list has only the result. | The writer's buffer is the result, and a new writer copies it. |
//!
//! Anything else, such as `readline`, first moves the text for good to an array with four bytes for each character.
//!
//! Models `Modules/_io/stringio.c`, and `Objects/accu.c`. The lists themselves are not drawn.

use std::ops::Range;

use super::writer::{Resting, Widest, Writer};
use super::{Str, concat, singletons, units};
use crate::heap::{Addr, Machine, Outcome, Shape};
use crate::trace::choices::Keeping;
use crate::trace::{Event, Function::*, Rank};

const SLOT: usize = size_of::<u32>();
/// So many pieces are joined into one, since each has a header of its own.
const MOST_PIECES: usize = 100_000;

enum Gatherer {
    /// Those that were joined to save room, and those since.
    Pieces {
        joined: Vec<Addr>,
        recent: Vec<Addr>,
    },
    Writer(Resting),
}

pub(crate) struct StringIo {
    /// `None` once the text is in the array.
    gatherer: Option<Gatherer>,
    array: Addr,
    len: usize,
}

impl Gatherer {
    fn new(vm: &Machine) -> Self {
        match vm.profile.modules.gathers_in_writer {
            true => Self::Writer(Resting::default()),
            false => Self::Pieces { joined: Vec::new(), recent: Vec::new() },
        }
    }

    fn add(&mut self, vm: &mut Machine, text: Str, rank: Rank) -> Outcome<()> {
        match self {
            Self::Writer(resting) => resting.wake(vm, |vm, writer| {
                vm.calls(&[PublicWriteStr, WriterWriteStr], |vm| append(vm, writer, text, rank))
            }),
            Self::Pieces { joined, recent } => vm.call(Accumulate, |vm| {
                vm.incref(text.0);
                recent.push(text.0);
                vm.step_ranked(rank, Event::PieceKept { block: vm.id(text.0), count: recent.len() });
                if recent.len() == MOST_PIECES { merge(vm, joined, recent) } else { Ok(()) }
            }),
        }
    }

    fn finish(self, vm: &mut Machine) -> Outcome<Str> {
        match self {
            Self::Writer(resting) => vm.call(PublicWriterFinish, |vm| resting.finish(vm)),
            Self::Pieces { mut joined, mut recent } => vm.call(AccuFinish, |vm| {
                if joined.is_empty() {
                    return join(vm, recent).map(Str);
                }
                merge(vm, &mut joined, &mut recent).and_then(|()| join(vm, joined)).map(Str)
            }),
        }
    }

    fn discard(self, vm: &mut Machine) {
        match self {
            Self::Writer(resting) => resting.discard(vm),
            Self::Pieces { joined, recent } => {
                joined.into_iter().chain(recent).rev().for_each(|piece| vm.discard(piece))
            }
        }
    }
}

fn append(vm: &mut Machine, writer: Writer, text: Str, rank: Rank) -> Outcome<()> {
    let (index, count) = (writer.pos(vm), text.len(vm));
    if count > 0 {
        writer.prepare(vm, count, Widest::UpTo(text.max_char(vm)))?;
        writer.buffer(vm).copy_characters(vm, index, text, count);
        writer.set_pos(vm, index + count);
        vm.step_ranked(rank, Event::PieceCopied { from: vm.id(text.0), count, index, spare: writer.spare(vm).slots });
    }
    Ok(())
}

/// Takes over the references.
fn join(vm: &mut Machine, pieces: Vec<Addr>) -> Outcome<Addr> {
    let whole = vm.calls(&[JoinList, Join, JoinArray], |vm| {
        let nothing = vm.unseen(singletons::empty_str).0;
        let whole = concat::join(vm, nothing, &pieces);
        vm.discard(nothing);
        whole
    });
    vm.unseen(|vm| pieces.into_iter().rev().for_each(|piece| vm.discard(piece)));
    whole
}

fn merge(vm: &mut Machine, joined: &mut Vec<Addr>, recent: &mut Vec<Addr>) -> Outcome<()> {
    if recent.is_empty() { Ok(()) } else { join(vm, std::mem::take(recent)).map(|whole| joined.push(whole)) }
}

impl StringIo {
    /// One that is to get a first text does not gather.
    pub fn new(vm: &mut Machine, gathers: bool) -> Outcome<Self> {
        let gatherer = gathers.then(|| Gatherer::new(vm));
        let keeping = match gatherer {
            Some(Gatherer::Pieces { .. }) => Keeping::Pieces,
            Some(Gatherer::Writer(_)) => Keeping::Writer,
            None => Keeping::Array,
        };
        // It asks for no bytes, and the allocator gives one.
        let mut new = Self { gatherer, array: vm.malloc(Shape::CodePoints { kind: 4 }, 1)?, len: 0 };
        vm.quietly(|vm| new.resize(vm, 0))?;
        vm.step(Event::NewStringIo { block: vm.id(new.array), keeping });
        Ok(new)
    }

    pub fn len(&self) -> usize {
        self.len
    }

    /// Makes the array fit `len` characters and one more. It grows by an eighth, if that is enough.
    fn resize(&mut self, vm: &mut Machine, len: usize) -> Outcome<()> {
        let (needed, before) = (len + 1, vm.size_of(self.array) / SLOT);
        let slots = match needed {
            _ if needed < before / 2 => needed + 1,
            _ if needed < before => return Ok(()),
            _ if needed <= before + before / 8 => needed + needed / 8 + if needed < 9 { 3 } else { 6 },
            _ => needed + 1,
        };
        vm.call(ResizeArray, |vm| {
            self.array = vm.realloc(self.array, slots.saturating_mul(SLOT))?;
            vm.step(Event::ArrayResized { block: vm.id(self.array), length: slots, size: slots * SLOT });
            Ok(())
        })
    }

    fn store(&self, vm: &mut Machine, index: usize, text: Str) {
        let (count, slots) = (text.len(vm), vm.memory.pack(&text.chars(vm).collect::<Vec<_>>(), SLOT));
        vm.recorder.totals.copied += slots.len() as u64;
        vm.write_from(self.array + index * SLOT, &slots, text.data(vm), count * text.kind(vm));
        vm.step(Event::ArrayFilled { block: vm.id(self.array), from: vm.id(text.0), count, index });
    }

    /// Moves what has been gathered to the array.
    pub fn realize(&mut self, vm: &mut Machine) -> Outcome<()> {
        let Some(gatherer) = self.gatherer.take() else { return Ok(()) };
        vm.call(Realize, |vm| {
            vm.step(Event::GatheringEnds);
            let whole = gatherer.finish(vm)?;
            self.resize(vm, self.len)?;
            self.store(vm, 0, whole);
            vm.discard(whole.0);
            Ok(())
        })
    }

    /// Writes a text that is not empty.
    pub fn write(&mut self, vm: &mut Machine, position: usize, text: Str) -> Outcome<()> {
        let end = position + text.len(vm);
        vm.call(StringIoWriteStr, |vm| {
            if let Some(gatherer) = self.gatherer.as_mut().filter(|_| position == self.len) {
                return gatherer.add(vm, text, Rank::Key);
            }
            self.realize(vm)?;
            if end > self.len {
                self.resize(vm, end)?;
                vm.write(self.array + self.len * SLOT, &vec![0; position.saturating_sub(self.len) * SLOT]);
            }
            self.store(vm, position, text);
            Ok(())
        })?;
        self.len = self.len.max(end);
        Ok(())
    }

    /// The characters from `position` on. It must have been realized.
    pub fn chars(&self, vm: &Machine, position: usize) -> impl Iterator<Item = u32> {
        let start = position.min(self.len);
        vm.memory.read_units(self.array + start * SLOT, self.len - start, SLOT)
    }

    /// All of it, which it can give and go on gathering.
    pub fn whole(&mut self, vm: &mut Machine) -> Outcome<Str> {
        let Some(gatherer) = self.gatherer.take() else { return self.part(vm, 0..self.len) };
        vm.call(MakeIntermediate, |vm| {
            let (whole, mut gatherer) = (gatherer.finish(vm)?, Gatherer::new(vm));
            vm.step(Event::GatheringGoesOn { block: vm.id(whole.0) });
            vm.quietly(|vm| gatherer.add(vm, whole, Rank::Aside))?;
            self.gatherer = Some(gatherer);
            Ok(whole)
        })
    }

    pub fn part(&mut self, vm: &mut Machine, part: Range<usize>) -> Outcome<Str> {
        self.realize(vm)?;
        vm.call(FromKindAndData, |vm| {
            units::from_ucs(vm, self.array + part.start.min(self.len) * SLOT, SLOT, part.len())
        })
    }

    pub fn truncate(&mut self, vm: &mut Machine, len: usize) -> Outcome<()> {
        if len < self.len {
            self.realize(vm).and_then(|()| self.resize(vm, len))?;
            self.len = len;
        }
        Ok(())
    }

    pub fn close(&mut self, vm: &mut Machine) -> Outcome<()> {
        self.resize(vm, 0)?;
        self.gatherer.take().into_iter().for_each(|gatherer| gatherer.discard(vm));
        Ok(())
    }

    pub fn release(self, vm: &mut Machine) {
        vm.free(self.array);
        self.gatherer.into_iter().for_each(|gatherer| gatherer.discard(vm));
    }
}
