//! The parts of a wasm module that splitting looks at.

use std::ops::Range;

use wasm_encoder::{Module, RawSection};
use wasmparser::{DataKind, KnownCustom, Name, Operator, Parser, Payload, TypeRef};

use crate::Result;

pub struct Function<'a> {
    pub name: &'a str,
    /// Where its body is in the file.
    pub body: Range<usize>,
}

pub struct Segment {
    pub address: usize,
    /// Where its bytes are in the file.
    pub bytes: Range<usize>,
}

pub fn imported_functions(wasm: &[u8]) -> Result<usize> {
    for payload in Parser::new(0).parse_all(wasm) {
        if let Payload::ImportSection(imports) = payload? {
            return Ok(imports.into_imports().flatten().filter(|import| matches!(import.ty, TypeRef::Func(_))).count());
        }
    }
    Ok(0)
}

/// Those that the module defines, in order.
pub fn functions(wasm: &[u8]) -> Result<Vec<Function<'_>>> {
    let (imported, mut functions) = (imported_functions(wasm)?, Vec::new());
    for payload in Parser::new(0).parse_all(wasm) {
        match payload? {
            Payload::CodeSectionEntry(body) => functions.push(Function { name: "", body: in_file(body.range()) }),
            Payload::CustomSection(section) if let KnownCustom::Name(names) = section.as_known() => {
                let of_functions = |names| if let Name::Function(names) = names { Some(names) } else { None };
                for named in names.flatten().filter_map(of_functions).flatten().flatten() {
                    let defined =
                        (named.index as usize).checked_sub(imported).and_then(|index| functions.get_mut(index));
                    defined.into_iter().for_each(|function| function.name = named.name);
                }
            }
            _ => {}
        }
    }
    Ok(functions)
}

pub fn segments(wasm: &[u8]) -> Result<Vec<Segment>> {
    let mut segments = Vec::new();
    for payload in Parser::new(0).parse_all(wasm) {
        let Payload::DataSection(section) = payload? else { continue };
        for segment in section {
            let segment = segment?;
            let DataKind::Active { offset_expr, .. } = segment.kind else { return Err("a segment is passive".into()) };
            let Operator::I32Const { value } = offset_expr.get_operators_reader().read()? else {
                return Err("a segment has no fixed address".into());
            };
            let end = in_file(segment.range).end;
            segments.push(Segment { address: value as usize, bytes: end - segment.data.len()..end });
        }
    }
    Ok(segments)
}

/// They hold only for the linker's own output.
pub fn without_relocations(wasm: &[u8]) -> Result<Vec<u8>> {
    let mut module = Module::new();
    for payload in Parser::new(0).parse_all(wasm) {
        let payload = payload?;
        let is_linkers = |name: &str| name == "linking" || name.starts_with("reloc.");
        let is_dropped = matches!(&payload, Payload::CustomSection(section) if is_linkers(section.name()));
        if let Some((id, range)) = payload.as_section().filter(|_| !is_dropped) {
            module.section(&RawSection { id, data: &wasm[in_file(range)] });
        }
    }
    Ok(module.finish())
}

pub fn in_file(range: Range<u64>) -> Range<usize> {
    range.start as usize..range.end as usize
}
