//! Blocks as a frame shows them: which matter now, their fields, and windows onto their slots.

use std::ops::Range;
use std::rc::Rc;

use super::Frame;
use super::addresses::Moment;
use super::history::{Byte, Life, WORD_BYTES};
use crate::layout::{Field, Format, Layout, Slots};
use crate::{Addr, BlockId, Region, Shape, little_endian, word};
use crate::{Effect, Kind};

/// How much a block has to do with the step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Interest {
    Idle,
    /// The current call has worked on it.
    Active,
    /// The step talks about it, or it is a writer or a writer's buffer.
    Subject,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    None,
    Allocated,
    /// It has come off a free list.
    Recycled,
    Resized {
        before: usize,
        /// pymalloc has copied it to another address.
        has_moved: bool,
    },
    Freed,
}

#[derive(Clone, Debug)]
pub struct BlockView {
    pub id: BlockId,
    pub shape: Shape,
    pub addr: Addr,
    pub size: usize,
    /// Its size class, if pymalloc has it.
    pub given: Option<usize>,
    pub layout: Layout,
    pub change: Change,
    pub interest: Interest,
    /// The latest step that worked on it.
    pub touched: usize,
    /// The current line made it or worked on it.
    pub is_of_this_line: bool,
    /// The Python names for it.
    pub names: Vec<Rc<str>>,
    /// How many slots are filled, from the first on.
    pub written: usize,
    /// The first slot that has just been written.
    pub first_changed: Option<usize>,
    /// Where its slots are, if they are a block of their own.
    pub buffer: Option<Box<BlockView>>,
}

impl BlockView {
    /// The block that has the slots.
    pub fn contents(&self) -> &Self {
        self.buffer.as_deref().unwrap_or(self)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FieldValue {
    Unwritten,
    Number(u64),
    /// The count of a singleton, which the rest of the interpreter also uses.
    AtLeast(u64),
    Immortal,
    CodePoint(u32),
    Null,
    /// To this offset into a block.
    Pointer(BlockId, usize),
    Type(&'static str),
    NoHash,
    /// A real hash differs from run to run.
    Hashed,
}

#[derive(Clone, Debug)]
pub struct FieldView {
    pub field: Field,
    pub raw: Vec<Option<u8>>,
    pub value: FieldValue,
    pub changed: bool,
}

/// One slot.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cell {
    /// Empty if it is unwritten.
    pub bytes: Vec<u8>,
    /// The character that it stands for by itself, if any.
    pub ch: Option<u32>,
    pub changed: bool,
}

impl Frame<'_> {
    /// The `most` blocks that matter most, in the order in which they were made, and how many live ones are left out.
    pub fn blocks(&self, most: usize) -> (Vec<BlockView>, usize) {
        let subjects = [self.step().blocks(), self.writers_buffers()].concat();
        let input = self.input().filter(|input| input.is_active).map(|input| input.id);
        let mut found: Vec<(&Life, Interest, usize)> = Vec::new();
        let history = &self.playback.history;
        // A buffer goes wherever its header does.
        for life in history.all().filter(|life| life.born() <= self.index && life.shape != Shape::UnicodeBuffer) {
            let parts = || [life].into_iter().chain(history.buffer_of(life));
            let touched = parts().map(|part| part.last_touch(self.index)).max().unwrap_or(0);
            let interest = if parts().any(|part| subjects.contains(&part.id)) {
                Some(Interest::Subject)
            } else {
                self.interest(life, touched, parts().any(|part| input == Some(part.id)))
            };
            found.extend(interest.map(|interest| (life, interest, touched)));
        }
        let mut left_out = 0;
        if found.len() > most {
            let mut ranks: Vec<_> =
                found.iter().enumerate().map(|(index, (_, interest, touched))| (*interest, *touched, index)).collect();
            let mut kept = vec![false; found.len()];
            for _ in 0..most {
                let best = (0..ranks.len()).max_by_key(|index| ranks[*index]).unwrap_or(0);
                kept[ranks.swap_remove(best).2] = true;
            }
            left_out = ranks.iter().filter(|(_, _, index)| found[*index].0.is_alive(self.index)).count();
            let mut kept = kept.into_iter();
            found.retain(|_| kept.next().unwrap_or(false));
        }
        let names = self.names();
        (
            found.into_iter().map(|(life, interest, touched)| self.view(life, interest, touched, &names)).collect(),
            left_out,
        )
    }

    /// The blocks that a framing names. A Python name stands for each block that has it at any time in the run.
    #[inline(never)]
    pub fn blocks_called(&self, handles: &[String]) -> Vec<BlockView> {
        let named = |(moment, effect): (Moment, &Effect)| match effect {
            Effect::Bind { name, addr } if handles.iter().any(|handle| **handle == **name) => {
                Some(self.playback.history.locate((*addr)?, moment)?.0.id)
            }
            _ => None,
        };
        let last = Frame { index: self.trace().steps.len() - 1, ..*self };
        let named: Vec<_> = last.effects_from(0).filter_map(named).collect();
        let is_called =
            |block: &BlockView| named.contains(&block.id) || block.handles().any(|own| handles.contains(&own));
        self.blocks(usize::MAX).0.into_iter().filter(is_called).collect()
    }

    pub(super) fn writers_buffers(&self) -> Vec<BlockId> {
        let history = &self.playback.history;
        let writers = history.all().filter(|life| life.shape == Shape::UnicodeWriter && life.is_alive(self.index));
        let buffer = |writer: &Life| {
            // A writer starts with the pointer to its buffer.
            let pointer: Option<Vec<u8>> =
                self.read(writer.id, self.index, 0..WORD_BYTES).iter().map(|byte| byte.value).collect();
            history.locate(Addr(little_endian(&pointer?)), Moment::after(self.index)).map(|(buffer, _)| buffer.id)
        };
        writers.filter_map(buffer).collect()
    }

    fn interest(&self, life: &Life, touched: usize, is_input: bool) -> Option<Interest> {
        // A C function's own temporaries step forward only while it works on them.
        let is_incidental = self.trace().steps[touched].is_quiet && !self.step().is_quiet;
        let is_active = touched >= self.playback.history.episodes[self.index] && !is_incidental;
        let is_alive = life.is_alive(self.index);
        match (life.shape, life.id.region) {
            (Shape::UnicodeWriter | Shape::BytesWriter | Shape::StackBuffer, _) => {
                is_alive.then_some(Interest::Subject)
            }
            (_, Region::Borrowed) | (Shape::Utf8Cache, Region::Shared) => None,
            _ if is_alive => Some(if is_active && !is_input { Interest::Active } else { Interest::Idle }),
            // A block that the reader saw at the last stop is shown once more, as freed.
            _ => life
                .freed
                .filter(|freed| self.is_recent(freed.step) && life.born() < self.since)
                .map(|_| Interest::Idle),
        }
    }

    /// Each name that means a block, newest first.
    fn names(&self) -> Vec<(&Rc<str>, Option<BlockId>)> {
        /// Only a generated program binds more, and the diagram has no room for them.
        const MOST: usize = 64;
        let mut names: Vec<(&Rc<str>, Option<BlockId>)> = Vec::new();
        for (moment, effect) in self.effects_from(0).rev() {
            if let Effect::Bind { name, addr } = effect
                && names.len() < MOST
                && names.iter().all(|(later, _)| *later != name)
            {
                names.push((
                    name,
                    addr.and_then(|addr| self.playback.history.locate(addr, moment)).map(|(life, _)| life.id),
                ));
            }
        }
        names
    }

    fn view(
        &self,
        life: &Life,
        interest: Interest,
        touched: usize,
        names: &[(&Rc<str>, Option<BlockId>)],
    ) -> BlockView {
        let extent = life.extent(self.index);
        let change = if !life.is_alive(self.index) {
            Change::Freed
        } else if life.id.region != Region::Heap || !self.is_recent(extent.step) {
            Change::None
        } else if self.is_recent(life.born()) {
            if life.is_recycled { Change::Recycled } else { Change::Allocated }
        } else {
            let earlier = life.extent(self.since - 1);
            Change::Resized { before: earlier.size, has_moved: earlier.given.is_some() && earlier.addr != extent.addr }
        };
        let layout = self.trace().build.layout_of(life.shape, extent.size);
        let first_changed = layout.slots.and_then(|slots| self.first_changed(life, slots));
        let written = layout.slots.map_or(0, |slots| self.filled(life, slots));
        let buffer =
            self.playback.history.buffer_of(life).map(|buffer| Box::new(self.view(buffer, interest, touched, &[])));
        let names =
            names.iter().rev().filter(|(_, id)| *id == Some(life.id)).map(|(name, _)| Rc::clone(name)).collect();
        BlockView {
            id: life.id,
            shape: life.shape,
            addr: extent.addr,
            size: extent.size,
            given: extent.given,
            layout,
            change,
            interest,
            touched,
            is_of_this_line: self.trace().steps[touched].line == self.step().line,
            names,
            written,
            first_changed,
            buffer,
        }
    }

    fn filled(&self, life: &Life, slots: Slots) -> usize {
        let extend = |end: usize, bytes: &Range<usize>| if bytes.contains(&end) { bytes.end } else { end };
        let end = life.stores_until(self.index).iter().map(|store| &store.bytes).fold(slots.offset, extend);
        slots.count.min((end - slots.offset) / slots.width)
    }

    fn first_changed(&self, life: &Life, slots: Slots) -> Option<usize> {
        let recent = life.stores_until(self.index).iter().filter(|store| self.is_recent(store.step));
        let indexes = recent.filter_map(|store| Some(store.bytes.start.checked_sub(slots.offset)? / slots.width));
        indexes.filter(|index| *index < slots.count).min()
    }

    pub(super) fn read(&self, id: BlockId, step: usize, window: Range<usize>) -> Vec<Byte> {
        self.playback.history.by_id(id).map_or_else(Vec::new, |life| life.read(self.trace(), step, window))
    }

    /// Whether the step is about who refers to what.
    pub fn is_about_sharing(&self) -> bool {
        match self.step().kind {
            Kind::Done => self.names().iter().any(|(name, block)| &***name != "_" && block.is_some()),
            Kind::Bind | Kind::Unbind | Kind::Is | Kind::Id | Kind::RefCount => true,
            Kind::Intern | Kind::NotInterned | Kind::Reuse => self.step().exhibit.is_none(),
            _ => false,
        }
    }

    /// An object's reference count, and whether it is in the interned table.
    pub fn sharing(&self, block: &BlockView) -> Option<(FieldView, bool)> {
        let mut fields = self.fields(block).into_iter();
        let count = fields.next().filter(|first| first.field.format == Format::References)?;
        Some((count, fields.any(|field| field.field.marks_interning && field.value != FieldValue::Number(0))))
    }

    pub fn fields(&self, block: &BlockView) -> Vec<FieldView> {
        let end = block.layout.fields.last().map_or(0, |field| field.offset + field.size);
        let now = self.read(block.id, self.index, 0..end);
        let before = self.since.checked_sub(1).map(|step| self.read(block.id, step, 0..end));
        let view = |field: &Field| {
            let raw =
                |bytes: &[Byte]| bytes[field.offset..][..field.size].iter().map(|byte| byte.value).collect::<Vec<_>>();
            let word = |bytes: &[Byte]| {
                raw(bytes).into_iter().collect::<Option<Vec<u8>>>().map(|raw| field.extract(little_endian(&raw)))
            };
            let earlier = before.as_deref().and_then(word);
            let value = word(&now).map_or(FieldValue::Unwritten, |word| self.interpret(block, field, word));
            FieldView { field: *field, raw: raw(&now), value, changed: earlier.is_some() && earlier != word(&now) }
        };
        block.layout.fields.iter().map(view).collect()
    }

    /// Now, or for a block that has been freed, the moment at which that happened.
    fn last_seen(&self, id: BlockId) -> Moment {
        let freed = self.playback.history.by_id(id).and_then(|life| life.freed);
        freed.into_iter().fold(Moment::after(self.index), Moment::min)
    }

    fn interpret(&self, block: &BlockView, field: &Field, word: u64) -> FieldValue {
        match field.format {
            Format::References if self.trace().build.immortal == Some(word) => FieldValue::Immortal,
            Format::References if block.id.region == Region::Shared => FieldValue::AtLeast(word),
            Format::CodePoint => FieldValue::CodePoint(word as u32),
            Format::Pointer => match self.playback.history.locate(Addr(word), self.last_seen(block.id)) {
                Some((life, offset)) => FieldValue::Pointer(life.id, offset),
                None => FieldValue::Null,
            },
            Format::Type => {
                let named = self.trace().build.types.iter().find(|(addr, _)| *addr == word);
                named.map_or(FieldValue::Number(word), |(_, name)| FieldValue::Type(word::kept(name)))
            }
            Format::Hash if word.count_ones() as usize == field.size * 8 => FieldValue::NoHash,
            Format::Hash => FieldValue::Hashed,
            _ => FieldValue::Number(word),
        }
    }

    /// The slots at these indexes. The terminator is the slot after the last.
    pub fn cells(&self, block: &BlockView, indexes: Range<usize>) -> Vec<Cell> {
        let Some(Slots { offset, width, .. }) = block.layout.slots else { return Vec::new() };
        let holds_characters = block.shape.holds_characters();
        let cell = |slot: &[Byte]| {
            let bytes: Vec<u8> = slot.iter().filter_map(|byte| byte.value).collect();
            let ch =
                Some(little_endian(&bytes) as u32).filter(|ch| !bytes.is_empty() && (holds_characters || *ch < 0x80));
            Cell { changed: !bytes.is_empty() && self.is_recent(slot[0].written_at), bytes, ch }
        };
        let window = offset + indexes.start * width..offset + indexes.end * width;
        self.read(block.id, self.index, window).chunks(width).map(cell).collect()
    }
}
