//! What several test files share. Each uses a part of it.
#![allow(dead_code)]

pub mod programs;

use std::collections::BTreeMap;

use proptest::test_runner::{Config, RngSeed};
use strscope::computer::Computer;
use strscope::exchange::Offer;
use strscope::{Effect, Mode, Platform, Refusal, Release, Request, Trace};

pub fn request(version: &str, program: &str) -> Request {
    Request::prompt(Release::named(version).unwrap(), program)
}

pub fn on_windows(version: &str, locale: &'static str, program: &str) -> Request {
    let mut request = request(version, program);
    Computer::windows(locale).put_in(&mut request);
    request
}

/// A run that is refused part of the way counts as refused.
pub fn whole(request: &Request) -> Result<Trace, Refusal> {
    strscope::trace(request).and_then(Trace::whole)
}

pub fn trace(version: &str, program: &str) -> Trace {
    whole(&request(version, program)).unwrap_or_else(|refusal| panic!("{program}: {refusal:?}"))
}

pub fn output(version: &str, program: &str) -> String {
    String::from_utf8(trace(version, program).output()).unwrap()
}

pub fn offer(program: &str) -> Option<Offer> {
    let request = request("3.15", program);
    strscope::offer_after(&request, strscope::trace(&request).as_ref())
}

pub fn bytes_literal(bytes: &[u8]) -> String {
    format!("b'{}'", bytes.escape_ascii())
}

/// The same cases in every run.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(393), failure_persistence: None, ..Config::default() }
}

/// A case, and what real CPython did with it. `scripts/conformance --record` writes these.
pub struct Recording {
    pub id: String,
    pub suite: String,
    pub request: Request,
    pub seen: serde_json::Value,
    /// The model cannot know the answer, so a refusal is right too.
    pub is_refusable: bool,
}

pub fn recordings() -> Vec<Recording> {
    let mut recordings = Vec::new();
    for line in include_str!("../recorded.jsonl").lines() {
        let case: serde_json::Value = serde_json::from_str(line).unwrap();
        let text = |field: &str| case[field].as_str().unwrap().to_owned();
        for observed in case["observed"].as_array().unwrap() {
            for version in observed["pythons"].as_array().unwrap() {
                let mode = Mode::named(&text("mode")).unwrap();
                let program = case["program"].as_str().unwrap_or_default();
                let utf8_mode = case["utf8"].as_bool();
                let mut request = Request { mode, utf8_mode, ..request(version.as_str().unwrap(), program) };
                request.target.platform = case["platform"].as_str().and_then(Platform::named).unwrap_or_default();
                let terminal = case.get("terminal").map(|name| name.as_str().unwrap_or(Request::PIPE));
                request.set_encodings(case["locale"].as_str(), terminal);
                for (name, digits) in case["files"].as_object().into_iter().flatten() {
                    request.add_file(name, hex::decode(digits.as_str().unwrap()).unwrap().into());
                }
                if let Some(file) = case["source_hex"].as_str() {
                    request.open(hex::decode(file).unwrap().into());
                    strscope::script::describe(&mut request);
                }
                recordings.push(Recording {
                    id: text("id"),
                    suite: text("suite"),
                    request,
                    seen: observed["seen"].clone(),
                    is_refusable: case["refusable"].as_array().is_some_and(|versions| versions.contains(version)),
                });
            }
        }
    }
    recordings
}

/// Memory rebuilt from effects alone. It panics at an overlap, or at any use of a dead block.
#[derive(Default)]
pub struct Memory(pub BTreeMap<u64, Vec<u8>>);

impl Memory {
    pub fn after(trace: &Trace) -> Self {
        let mut memory = Self::default();
        trace.effects().for_each(|effect| memory.apply(effect));
        memory
    }

    fn claim(&mut self, addr: u64, bytes: Vec<u8>) {
        let below = self.0.range(..addr + bytes.len() as u64).next_back();
        assert!(below.is_none_or(|(start, block)| start + block.len() as u64 <= addr), "overlap at {addr:#x}");
        self.0.insert(addr, bytes);
    }

    fn span(&mut self, addr: u64, len: usize) -> &mut [u8] {
        let (start, block) = self.0.range_mut(..=addr).next_back().unwrap();
        &mut block[(addr - start) as usize..][..len]
    }

    pub fn apply(&mut self, effect: &Effect) {
        match effect {
            Effect::Create { addr, size, .. } => self.claim(addr.0, vec![0xCD; *size]),
            Effect::Realloc { addr, to, size, .. } => {
                let mut bytes = self.0.remove(&addr.0).unwrap();
                bytes.resize(*size, 0xCD);
                self.claim(to.0, bytes);
            }
            Effect::Free { addr } => drop(self.0.remove(&addr.0).unwrap()),
            Effect::Store { addr, bytes, origin } => {
                if let Some(origin) = origin {
                    let source = self.span(origin.addr.0, origin.len);
                    assert!(!origin.unchanged || *source == **bytes, "a copy differs from its source");
                }
                self.span(addr.0, bytes.len()).copy_from_slice(bytes);
            }
            _ => {}
        }
    }
}
