//! A block's identity is its id. So no frame may change if an allocator gives addresses out again.

mod common;

use std::collections::BTreeMap;

use strscope::frame::{BlockView, Detail, FieldValue, Frame};
use strscope::{Addr, Effect, Playback, Region, Trace, little_endian};

/// Moves a trace's blocks to the lowest addresses that are free, whatever was there before.
#[derive(Default)]
struct FirstFit {
    /// For each address that the model gave out: where that block is now, and its size.
    moved: BTreeMap<Addr, (Addr, usize)>,
    live: BTreeMap<Addr, usize>,
    reuses: usize,
}

impl FirstFit {
    fn place(&mut self, addr: Addr, size: usize) -> Addr {
        let region = Region::of(addr);
        let mut start = Addr(Region::STARTS[region as usize].1);
        for (&other, &len) in self.live.iter().filter(|(other, _)| Region::of(**other) == region) {
            if start + size < other {
                break;
            }
            start = other + (len + 1).next_multiple_of(8);
        }
        self.reuses += usize::from(self.moved.values().any(|&(old, len)| (old..old + len).contains(&start)));
        self.live.insert(start, size);
        self.moved.insert(addr, (start, size));
        start
    }

    fn follow(&self, addr: &mut Addr) {
        let block = self.moved.range(..=*addr).next_back().filter(|(start, (_, size))| *addr <= **start + *size);
        *addr = block.map_or(*addr, |(start, (now, _))| *now + (*addr - *start));
    }

    fn apply(&mut self, effect: &mut Effect) {
        match effect {
            Effect::Create { addr, size, .. } => *addr = self.place(*addr, *size),
            Effect::Realloc { addr, to, size, .. } => {
                let stays = addr == to;
                self.follow(addr);
                if stays {
                    *to = *addr;
                } else {
                    *to = self.place(*to, *size);
                    self.live.remove(addr);
                }
            }
            Effect::Free { addr } => {
                self.follow(addr);
                self.live.remove(addr);
            }
            Effect::Store { addr, bytes, origin } => {
                self.follow(addr);
                origin.iter_mut().for_each(|origin| self.follow(&mut origin.addr));
                for word in bytes.as_chunks_mut::<8>().0 {
                    let mut pointer = Addr(little_endian(word));
                    self.follow(&mut pointer);
                    *word = pointer.0.to_le_bytes();
                }
            }
            Effect::Bind { addr: Some(addr), .. } | Effect::Result { addr } => self.follow(addr),
            _ => {}
        }
    }
}

fn crowded(mut trace: Trace) -> Trace {
    let mut allocator = FirstFit::default();
    for step in &mut trace.steps {
        step.effects.iter_mut().for_each(|effect| allocator.apply(effect));
        step.input.iter_mut().for_each(|input| allocator.follow(&mut input.start));
    }
    assert!(allocator.reuses > 5, "only {} addresses were given out again", allocator.reuses);
    trace
}

/// All that a frame shows but the addresses themselves.
fn shown(frame: Frame) -> String {
    let describe = |block: &BlockView| {
        let fields: Vec<FieldValue> = frame.fields(block).into_iter().map(|field| field.value).collect();
        let cells = frame.cells(block.contents(), 0..block.contents().written);
        format!(
            "{} {} {:?} {:?} {:?} {fields:?} {cells:?}",
            block.id, block.size, block.change, block.interest, block.names
        )
    };
    let blocks: Vec<String> = frame.blocks(usize::MAX).0.iter().map(describe).collect();
    let input = frame.input().map(|view| (view.id, view.offset, frame.input_cells(&view, 0..view.input.len)));
    format!("{blocks:#?} {input:?} {:?} {:?} {:?}", Vec::from_iter(frame.transfers()), frame.focus(), frame.counters())
}

#[test]
fn frames_are_the_same_when_addresses_are_reused() {
    let program = "b = u'a\\xe9\\u6211\\U0001f600'.encode('utf-8')\ns = b.decode('utf-8')\nb = s[2:].encode('gb18030')\n\
        t = b.decode('gb18030') + s\ns = b'\\xa4\\xa2'.decode('euc_jp') + b'\\xb0\\xa1'.decode('gbk')\n\
        for c in t: s = s + c * 9\nb'\\xff'.decode('ascii')\ns";
    for version in ["2.7", "3.9", "3.15"] {
        let usual = Playback::new(common::trace(version, program));
        let reusing = Playback::new(crowded(common::trace(version, program)));
        for detail in [Detail::Story, Detail::Every] {
            for stop in 0..usual.stops(detail).len() {
                let [expected, found] = [&usual, &reusing].map(|playback| shown(playback.frame(detail, stop).unwrap()));
                assert_eq!(found, expected, "{version}, stop {stop}");
            }
        }
    }
}
