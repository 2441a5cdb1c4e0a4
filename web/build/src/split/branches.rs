//! Makes traps of the branches of a module that lead to a panic, or that a profile does not take.
//!
//! A *stretch* is code that is entered only at its start: that of a function, or the place after a branch or a block.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use wasm_encoder::{
    CodeSection, Encode, Instruction, MemArg, MemArgTarget, MemorySection, MemoryType, Module, RawSection,
};
use wasmparser::{BinaryReader, FunctionBody, Operator, Parser, Payload};

use super::module::{self, Function, in_file};
use crate::Result;

const PAGE_BYTES: usize = 1 << 16;
/// A byte for each stretch, past the module's own memory. Its allocator takes only pages that it has added itself.
const PAGES_OF_MARKS: u64 = 16;

/// A module, and the stretches of each of its functions.
pub struct Stretches<'a> {
    wasm: &'a [u8],
    functions: Vec<(Function<'a>, Vec<Stretch>)>,
    pages: u64,
}

struct Stretch {
    bytes: Range<usize>,
    /// A function that it calls, and that never returns.
    last_call: Option<u32>,
}

/// For each stretch of each function, whether it stays.
pub struct Taken(Vec<Vec<bool>>);

impl<'a> Stretches<'a> {
    pub fn of(wasm: &'a [u8]) -> Result<Self> {
        let divided = |function: Function<'a>| stretches(wasm, &function).map(|own| (function, own));
        let functions = module::functions(wasm)?.into_iter().map(divided).collect::<Result<_>>()?;
        let memory =
            |payload| if let Ok(Payload::MemorySection(own)) = payload { own.into_iter().next() } else { None };
        let pages = Parser::new(0).parse_all(wasm).find_map(memory).ok_or("the module has no memory")??.initial;
        Ok(Self { wasm, functions, pages })
    }

    /// The module, with each stretch marking in memory that it has run.
    pub fn instrumented(&self) -> Result<Vec<u8>> {
        let mut offset = self.pages * PAGE_BYTES as u64;
        self.with_each_starting(self.pages + PAGES_OF_MARKS, |_, _| {
            let mark =
                Instruction::I32Store8(MemArg { offset, align: 0, target: MemArgTarget::Memory(0), ordering: None });
            offset += 1;
            vec![Instruction::I32Const(0), Instruction::I32Const(1), mark]
        })
    }

    /// `memory` is the instrumented module's, after a profile. A function that `is_kept` names may do all but panic.
    pub fn taken(&self, memory: &[u8], is_kept: impl Fn(&str) -> bool) -> Result<Taken> {
        let mut marks = memory[self.pages as usize * PAGE_BYTES..].iter();
        let Taken(mut taken) = self.short_of_panics()?;
        for ((function, _), taken) in self.functions.iter().zip(&mut taken) {
            let is_kept = is_kept(function.name);
            taken.iter_mut().zip(&mut marks).for_each(|(is_taken, mark)| *is_taken &= is_kept || *mark != 0);
        }
        Ok(Taken(taken))
    }

    /// All but the stretches that end in a panic, whose messages nobody would read.
    pub fn short_of_panics(&self) -> Result<Taken> {
        let imported = module::imported_functions(self.wasm)?;
        // wasm-bindgen's errors are for JavaScript to catch.
        let panics = |callee: u32| {
            let own = (callee as usize).checked_sub(imported).map(|index| self.functions[index].0.name);
            own.is_some_and(|name| !name.contains("bindgen"))
        };
        let goes_on = |stretch: &Stretch| !stretch.last_call.is_some_and(panics);
        Ok(Taken(self.functions.iter().map(|(_, stretches)| stretches.iter().map(goes_on).collect()).collect()))
    }

    /// The module, with a trap at the start of each stretch that is not taken. Binaryen drops what is behind it.
    pub fn pruned(&self, Taken(taken): &Taken) -> Result<Vec<u8>> {
        self.with_each_starting(self.pages, |function, stretch| {
            if taken[function][stretch] { Vec::new() } else { vec![Instruction::Unreachable] }
        })
    }

    /// The same stretches in `linked`, of which wasm-bindgen has made this module.
    pub fn taken_in(&self, linked: &Stretches, Taken(taken): &Taken) -> Taken {
        let mut by_name: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for ((function, _), taken) in self.functions.iter().zip(taken) {
            by_name.entry(function.name).or_default().push(taken);
        }
        let of_function =
            |(function, stretches): &(Function, Vec<_>)| match by_name.get(function.name).map(Vec::as_slice) {
                Some([taken]) if taken.len() == stretches.len() => taken.to_vec(),
                Some([taken]) => vec![taken[0]; stretches.len()],
                // wasm-bindgen has renamed it, so any of it may run.
                _ => vec![true; stretches.len()],
            };
        Taken(linked.functions.iter().map(of_function).collect())
    }

    /// Where the code that is taken is in the module, leaving out the `absent` functions.
    pub fn code(&self, Taken(taken): &Taken, absent: &BTreeSet<String>) -> Vec<Range<usize>> {
        // Binaryen renames all but one of those that share a name.
        let is_unique = |name: &str| self.functions.iter().filter(|(function, _)| function.name == name).count() == 1;
        let is_absent = |name: &str| absent.contains(name) && is_unique(name);
        let present = self.functions.iter().zip(taken).filter(|((function, _), _)| !is_absent(function.name));
        let stretches = present.flat_map(|((_, stretches), taken)| stretches.iter().zip(taken));
        stretches.filter(|(_, is_taken)| **is_taken).map(|(stretch, _)| stretch.bytes.clone()).collect()
    }

    /// `opening` takes the index of a function, and of a stretch within it.
    fn with_each_starting(
        &self,
        pages: u64,
        mut opening: impl FnMut(usize, usize) -> Vec<Instruction<'static>>,
    ) -> Result<Vec<u8>> {
        let mut code = CodeSection::new();
        for (index, (function, stretches)) in self.functions.iter().enumerate() {
            let mut body = self.wasm[function.body.start..stretches[0].bytes.start].to_vec();
            for (number, stretch) in stretches.iter().enumerate() {
                opening(index, number).iter().for_each(|instruction| instruction.encode(&mut body));
                body.extend(&self.wasm[stretch.bytes.clone()]);
            }
            code.raw(&body);
        }
        let memory = MemoryType { minimum: pages, maximum: None, memory64: false, shared: false, page_size_log2: None };
        let mut module = Module::new();
        for payload in Parser::new(0).parse_all(self.wasm) {
            let payload = payload?;
            let Some((id, range)) = payload.as_section() else { continue };
            match payload {
                Payload::CodeSectionStart { .. } => module.section(&code),
                Payload::MemorySection(_) => module.section(MemorySection::new().memory(memory)),
                _ => module.section(&RawSection { id, data: &self.wasm[in_file(range)] }),
            };
        }
        Ok(module.finish())
    }
}

fn stretches(wasm: &[u8], Function { body, .. }: &Function) -> Result<Vec<Stretch>> {
    let bytes = BinaryReader::new(&wasm[body.clone()], body.start as u64);
    let mut operators = FunctionBody::new(bytes).get_operators_reader()?;
    let (mut stretches, mut start) = (Vec::new(), operators.original_position());
    let (mut just_called, mut last_call) = (None, None);
    while !operators.eof() {
        let operator = operators.read()?;
        match operator {
            Operator::If { .. } | Operator::Else | Operator::BrIf { .. } | Operator::End => {
                let end = operators.original_position();
                stretches.push(Stretch { bytes: in_file(start..end), last_call: last_call.take() });
                start = end;
            }
            Operator::Unreachable => last_call = last_call.or(just_called),
            _ => {}
        }
        just_called = if let Operator::Call { function_index } = operator { Some(function_index) } else { None };
    }
    Ok(stretches)
}
