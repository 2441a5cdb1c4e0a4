//! Each block's life, gathered from a trace's effects in one pass.
//!
//! Nothing is copied: reading a window of a block replays only the stores that touch that window.

use std::ops::Range;

use super::addresses::{Addresses, Moment, Stay};
use crate::Trace;
use crate::{Addr, BlockId, Region, Shape};
use crate::{Effect, Function, Kind, Phase, Step, Value};

/// The size of a pointer, and of the reference count with which an object starts.
pub(super) const WORD_BYTES: usize = 8;

/// Where a block is, and how big, from `step` on.
pub(super) struct Extent {
    pub step: usize,
    pub addr: Addr,
    pub size: usize,
    pub given: Option<usize>,
}

pub(super) struct Store {
    pub step: usize,
    effect: usize,
    pub bytes: Range<usize>,
}

pub(super) struct Life {
    pub id: BlockId,
    pub shape: Shape,
    pub is_recycled: bool,
    pub extents: Vec<Extent>,
    pub freed: Option<Moment>,
    pub stores: Vec<Store>,
    /// Steps that work on the block or talk about it. A change of its reference count is neither.
    pub touches: Vec<usize>,
}

#[derive(Default)]
pub(super) struct History {
    /// For each region, in order of their numbers.
    lives: [Vec<Life>; 4],
    addresses: Addresses,
    /// For each step, the one that began the call or line of which it is a part.
    pub episodes: Vec<usize>,
}

/// One byte as a frame sees it.
#[derive(Clone, Copy, Default)]
pub(super) struct Byte {
    pub value: Option<u8>,
    pub written_at: usize,
}

impl History {
    pub fn new(trace: &Trace) -> Self {
        let mut history = Self::default();
        for (index, step) in trace.steps.iter().enumerate() {
            for (position, effect) in step.effects.iter().enumerate() {
                history.apply(Moment { step: index, effect: position }, effect);
            }
            for id in step.blocks() {
                if let Some(life) = history.by_id_mut(id) {
                    life.touches.push(index);
                }
            }
            let continues = index > 0 && !begins_episode(&trace.steps[index - 1], step);
            history.episodes.push(if continues { history.episodes[index - 1] } else { index });
        }
        history
    }

    fn apply(&mut self, now: Moment, effect: &Effect) -> Option<()> {
        let step = now.step;
        match *effect {
            Effect::Create { id, addr, size, shape, given, is_recycled } => {
                let life = Life {
                    id,
                    shape,
                    is_recycled,
                    extents: vec![Extent { step, addr, size, given }],
                    freed: None,
                    stores: Vec::new(),
                    touches: vec![step],
                };
                let lives = &mut self.lives[id.region as usize];
                lives.insert(lives.partition_point(|other| other.id.number < id.number), life);
                self.addresses.note(Stay { id, start: addr, size, since: now });
            }
            Effect::Realloc { addr, to, size, given } => {
                let (life, _) = self.locate_mut(addr, now)?;
                life.extents.push(Extent { step, addr: to, size, given });
                life.touches.push(step);
                let id = life.id;
                self.addresses.note(Stay { id, start: to, size, since: now });
            }
            Effect::Free { addr } => self.locate_mut(addr, now)?.0.freed = Some(now),
            Effect::Store { addr, ref bytes, .. } => {
                let (life, offset) = self.locate_mut(addr, now)?;
                life.stores.push(Store { step, effect: now.effect, bytes: offset..offset + bytes.len() });
                if offset + bytes.len() > WORD_BYTES {
                    life.touches.push(step);
                }
            }
            _ => {}
        }
        Some(())
    }

    fn position(&self, id: BlockId) -> Option<usize> {
        self.lives[id.region as usize].binary_search_by_key(&id.number, |life| life.id.number).ok()
    }

    pub fn by_id(&self, id: BlockId) -> Option<&Life> {
        Some(&self.lives[id.region as usize][self.position(id)?])
    }

    fn by_id_mut(&mut self, id: BlockId) -> Option<&mut Life> {
        let position = self.position(id)?;
        Some(&mut self.lives[id.region as usize][position])
    }

    /// The block that holds `addr` at that moment, or else last held it, and the offset into it.
    pub fn locate(&self, addr: Addr, moment: Moment) -> Option<(&Life, usize)> {
        let (id, offset) = self.addresses.find(addr, moment)?;
        Some((self.by_id(id)?, offset))
    }

    fn locate_mut(&mut self, addr: Addr, moment: Moment) -> Option<(&mut Life, usize)> {
        let (id, offset) = self.addresses.find(addr, moment)?;
        Some((self.by_id_mut(id)?, offset))
    }

    /// The buffer of a Python 2 `unicode`.
    pub fn buffer_of(&self, life: &Life) -> Option<&Life> {
        self.by_id(BlockId { number: life.id.number + 1, ..life.id }).filter(|_| life.shape == Shape::Unicode)
    }

    pub fn all(&self) -> impl Iterator<Item = &Life> {
        self.lives.iter().flatten()
    }

    pub fn heap(&self) -> impl Iterator<Item = &Life> {
        self.lives[Region::Heap as usize].iter()
    }
}

fn begins_episode(before: &Step, step: &Step) -> bool {
    let is_outer_call = step.stack.len() == 2 && matches!(step.kind, Kind::CallC);
    let is_dealloc =
        matches!(step.function(), Function::UnicodeDealloc | Function::ObjectDealloc | Function::OldDealloc);
    before.line != step.line
        || (step.phase == Phase::Compile) != (before.phase == Phase::Compile)
        || (is_outer_call && !is_dealloc)
}

impl Step {
    /// The blocks that it talks about.
    pub fn blocks(&self) -> Vec<BlockId> {
        self.values.iter().filter_map(|value| if let Value::Block(id) = value { Some(*id) } else { None }).collect()
    }
}

impl Life {
    pub fn born(&self) -> usize {
        self.extents[0].step
    }

    pub fn is_alive(&self, step: usize) -> bool {
        self.born() <= step && self.freed.is_none_or(|freed| step < freed.step)
    }

    pub fn extent(&self, step: usize) -> &Extent {
        &self.extents[self.extents.partition_point(|extent| extent.step <= step).saturating_sub(1)]
    }

    pub fn last_touch(&self, step: usize) -> usize {
        self.touches[self.touches.partition_point(|touch| *touch <= step).saturating_sub(1)]
    }

    pub fn stores_until(&self, step: usize) -> &[Store] {
        &self.stores[..self.stores.partition_point(|store| store.step <= step)]
    }

    /// The bytes at offsets `window` after `step`.
    pub fn read(&self, trace: &Trace, step: usize, window: Range<usize>) -> Vec<Byte> {
        let mut read = vec![Byte::default(); window.len()];
        for store in self.stores_until(step) {
            let overlap = store.bytes.start.max(window.start)..store.bytes.end.min(window.end);
            if !overlap.is_empty()
                && let Effect::Store { bytes, .. } = &trace.steps[store.step].effects[store.effect]
            {
                for offset in overlap {
                    read[offset - window.start] =
                        Byte { value: Some(bytes[offset - store.bytes.start]), written_at: store.step };
                }
            }
        }
        read
    }
}
