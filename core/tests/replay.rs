//! The conformance suites of `tests/conformance`, against recorded observations instead of live interpreters.

mod common;

use std::collections::{BTreeMap, BTreeSet};

use common::Memory;
use serde_json::{Value, json};
use strscope::Trace;
use strscope::{Effect, Phase};
use strscope::{Region, Shape};

const LARGEST_SMALL_BLOCK: usize = 512;

fn behaviour(trace: &Trace) -> Value {
    let (mut errors, mut warnings) = (Vec::new(), Vec::new());
    for effect in trace.effects() {
        match effect {
            Effect::Raise { class, message, .. } => errors.push(json!([class, message])),
            Effect::Warn { class, message } => warnings.push(json!([class, message])),
            _ => {}
        }
    }
    json!({ "stdout": hex::encode(trace.output()), "errors": errors, "warnings": warnings })
}

fn lookup(trace: &Trace, line: usize) -> Value {
    let (mut searches, mut imports) = (BTreeSet::new(), BTreeSet::new());
    for effect in trace.steps.iter().filter(|step| step.line as usize == line).flat_map(|step| &step.effects) {
        match effect {
            Effect::Search { name } => drop(searches.insert(name)),
            Effect::Import { module } => drop(imports.insert(module)),
            _ => {}
        }
    }
    json!({ "searches": searches, "imports": imports })
}

/// The parts of an object that are the same in every run.
fn describe(trace: &Trace, class: &str, block: &[u8]) -> Value {
    let length = u64::from_le_bytes(block[16..24].try_into().unwrap());
    if class == "bytes" {
        return json!({ "length": length, "data": hex::encode(&block[32..]) });
    }
    let headers =
        if ["3.9", "3.10", "3.11"].contains(&trace.build.target.release.version()) { [72, 48] } else { [56, 40] };
    let header = headers[usize::from(block[32] & 0x40 != 0)];
    json!({ "length": length, "state": block[32] & 0x7C, "data": hex::encode(&block[header..]) })
}

fn memory(trace: &Trace) -> Value {
    let last_line = trace.steps.last().unwrap().line;
    let (mut memory, mut live, mut made) = (Memory::default(), BTreeMap::new(), 0);
    // The C library holds these blocks, and whether it moves one depends on its past.
    let mut large = BTreeSet::new();
    let (mut allocations, mut buffers, mut image) = (Vec::new(), Vec::new(), Value::Null);
    // What the last statement calls is on earlier lines.
    let start = trace.steps.iter().position(|step| step.line == last_line && step.phase == Phase::Run);
    for (index, step) in trace.steps.iter().enumerate() {
        for effect in &step.effects {
            match *effect {
                _ if start.is_none_or(|start| index < start) || step.phase != Phase::Run => {}
                Effect::Create { id, addr, size, shape: shape @ (Shape::Str { .. } | Shape::Bytes), .. }
                    if id.region == Region::Heap =>
                {
                    live.insert(addr, (made, shape.name()));
                    allocations.push(json!(["malloc", made, shape.name(), size]));
                    large.extend((size > LARGEST_SMALL_BLOCK).then_some(made));
                    made += 1;
                }
                Effect::Realloc { addr, .. } | Effect::Free { addr }
                    if let Some((number, class)) = live.remove(&addr) =>
                {
                    buffers.extend((class == "str").then(|| describe(trace, class, &memory.0[&addr.0])["data"].take()));
                    if let Effect::Realloc { to, size, .. } = *effect {
                        live.insert(to, (number, class));
                        allocations.push(json!([
                            "realloc",
                            number,
                            size,
                            (!large.contains(&number)).then_some(to != addr)
                        ]));
                        large.extend((size > LARGEST_SMALL_BLOCK).then_some(number));
                    } else {
                        allocations.push(json!(["free", number]));
                    }
                }
                Effect::Result { addr } if let Some((_, class)) = live.get(&addr) => {
                    image = describe(trace, class, &memory.0[&addr.0])
                }
                _ => {}
            }
            memory.apply(effect);
        }
    }
    json!({ "allocations": allocations, "buffers": buffers, "image": image })
}

#[test]
fn the_model_does_what_cpython_did() {
    let recordings = common::recordings();
    assert!(recordings.len() > 1000);
    let mut wrong = Vec::new();
    for recording in recordings {
        let trace = match strscope::trace(&recording.request) {
            Err(_) | Ok(Trace { unrun: Some(_), .. }) if recording.is_refusable => continue,
            traced => traced.and_then(Trace::whole).unwrap_or_else(|refusal| panic!("{}: {refusal:?}", recording.id)),
        };
        let seen = match recording.suite.as_str() {
            "memory" => memory(&trace),
            "lookup" => lookup(&trace, recording.request.program.lines().count()),
            _ => behaviour(&trace),
        };
        if seen != recording.seen {
            let (version, program) = (trace.build.target.release.version(), &recording.request.program);
            wrong.push(format!("{} on {version}: {program}\nCPython: {}\nmodel: {seen}", recording.id, recording.seen));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n\n"));
}
