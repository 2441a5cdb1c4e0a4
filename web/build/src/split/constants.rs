//! Binaryen takes only code out of a module. This finds the constants that the remaining code cannot reach.
//!
//! The linker's relocations say exactly which constant each function, and each other constant, points to.

use std::collections::BTreeSet;
use std::ops::Range;

use wasm_encoder::{ConstExpr, DataSection, Section};
use wasmparser::{KnownCustom, Linking, Parser, Payload, SymbolInfo};

use super::module::{self, Segment, in_file};
use crate::Result;

/// What the linker knows. Every range and place is in its own output.
#[derive(Default)]
struct Links {
    /// By their indexes. Those that are not data are empty.
    symbols: Vec<Range<usize>>,
    /// In order: where a reference is, and the symbol that it is to.
    references: Vec<(usize, usize)>,
}

impl Links {
    fn of(linked: &[u8], segments: &[Segment]) -> Result<Self> {
        let (mut links, mut section_starts) = (Self::default(), Vec::new());
        for payload in Parser::new(0).parse_all(linked) {
            let payload = payload?;
            section_starts.extend(payload.as_section().map(|(_, range)| in_file(range).start));
            let Payload::CustomSection(section) = payload else { continue };
            match section.as_known() {
                KnownCustom::Linking(linking) => {
                    let table = |part| if let Linking::SymbolTable(table) = part { Some(table) } else { None };
                    for symbol in linking.into_iter().flatten().filter_map(table).flatten() {
                        let SymbolInfo::Data { symbol: Some(data), .. } = symbol? else {
                            links.symbols.push(0..0);
                            continue;
                        };
                        // Those with no segment are all zeros.
                        let start = segments.get(data.index as usize).map(|own| own.bytes.start + data.offset as usize);
                        links.symbols.push(start.map_or(0..0, |start| start..start + data.size as usize));
                    }
                }
                KnownCustom::Reloc(relocations) => {
                    let start = section_starts[relocations.section_index() as usize];
                    let entries = relocations.entries().into_iter().flatten();
                    links.references.extend(entries.map(|entry| (start + entry.offset as usize, entry.index as usize)));
                }
                _ => {}
            }
        }
        links.references.sort_unstable();
        if links.references.is_empty() { Err("the module was linked without --emit-relocs".into()) } else { Ok(links) }
    }

    fn referred_to(&self, range: Range<usize>) -> impl Iterator<Item = usize> {
        let from = &self.references[self.references.partition_point(|(place, _)| *place < range.start)..];
        from.iter().take_while(move |(place, _)| *place < range.end).map(|(_, symbol)| *symbol)
    }

    /// The source files' names, and the lines and columns that point to them. Only a panic reads them.
    fn places_of_panics(&self, linked: &[u8]) -> BTreeSet<usize> {
        let is_file = |symbol: usize| linked[self.symbols[symbol].clone()].ends_with(b".rs\0");
        let is_place = |symbol: usize| self.referred_to(self.symbols[symbol].clone()).any(is_file);
        (0..self.symbols.len()).filter(|symbol| is_file(*symbol) || is_place(*symbol)).collect()
    }

    /// The symbols that this code leads to.
    fn reached_from(&self, mut waiting: Vec<Range<usize>>) -> BTreeSet<usize> {
        let mut reached = BTreeSet::new();
        while let Some(range) = waiting.pop() {
            for symbol in self.referred_to(range) {
                // A reference to a type has an index of another kind. At worst that keeps a constant too many.
                waiting.extend(self.symbols.get(symbol).filter(|_| reached.insert(symbol)).cloned());
            }
        }
        reached
    }
}

/// The read-only data, and which of its bytes no remaining code can read.
pub struct Unreached<'a> {
    address: usize,
    bytes: &'a [u8],
    flags: Vec<bool>,
}

impl<'a> Unreached<'a> {
    /// `remaining` is where that code is in `linked`. Nothing may have been inlined into it since linking.
    pub fn of(linked: &'a [u8], remaining: Vec<Range<usize>>) -> Result<Self> {
        let segments = module::segments(linked)?;
        let links = Links::of(linked, &segments)?;
        let reached = &links.reached_from(remaining) - &links.places_of_panics(linked);
        // Strings may share their ends, so a byte stays if any symbol that has it does.
        let mut flags = vec![false; linked.len()];
        links.symbols.iter().for_each(|symbol| flags[symbol.clone()].fill(true));
        reached.iter().for_each(|symbol| flags[links.symbols[*symbol].clone()].fill(false));
        // The linker puts the read-only data first. The rest may have changed by the time a later part comes.
        let Segment { address, bytes } = segments.into_iter().next().ok_or("the module has no data")?;
        Ok(Self { address, bytes: &linked[bytes.clone()], flags: flags[bytes].to_vec() })
    }

    /// Those that are not among `others`.
    pub fn without(&self, others: &Self) -> Self {
        Self { flags: self.flags.iter().zip(&others.flags).map(|(own, other)| *own && !other).collect(), ..*self }
    }

    /// The module with zeros in their place.
    pub fn cleared_from(&self, mut wasm: Vec<u8>) -> Result<Vec<u8>> {
        for Segment { address, bytes } in module::segments(&wasm)? {
            let flags = (address..).map(|address| self.flags.get(address.checked_sub(self.address)?));
            wasm[bytes].iter_mut().zip(flags).filter(|(_, flag)| *flag == Some(&true)).for_each(|(byte, _)| *byte = 0);
        }
        Ok(wasm)
    }

    /// A later part, which then writes them to memory when it is instantiated.
    pub fn added_to(&self, mut wasm: Vec<u8>) -> Vec<u8> {
        let (mut section, mut offset) = (DataSection::new(), 0);
        for run in self.flags.chunk_by(|left, right| left == right) {
            if run[0] {
                let bytes = self.bytes[offset..][..run.len()].iter().copied();
                section.active(0, &ConstExpr::i32_const((self.address + offset) as i32), bytes);
            }
            offset += run.len();
        }
        section.append_to(&mut wasm);
        wasm
    }
}
