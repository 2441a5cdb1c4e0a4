//! Requests and traces as plain data, for `--jsonl` and for JavaScript. `docs/interfaces.md` has the format.

use serde::{Deserialize, Serialize, Serializer};

use crate::narration::Language;
use crate::{
    Addr, Argument, CallId, Effect, Live, Mode, Origin, Platform, Reason, Refusal, Region, Release, Request, Step,
    Target, Trace, script,
};

const FORMAT: u32 = 1;
/// JavaScript's numbers are exact up to here.
const LARGEST_NUMBER: u64 = (1 << 53) - 1;

#[derive(Deserialize)]
pub struct Asked {
    pub python: Option<String>,
    pub program: Option<String>,
    pub source_hex: Option<String>,
    pub mode: Option<String>,
    pub platform: Option<String>,
    #[serde(default, deserialize_with = "terminal")]
    pub terminal: Option<String>,
    pub utf8: Option<bool>,
    #[serde(default)]
    pub prologue: bool,
    pub locale: Option<String>,
    /// Names, and contents in hex.
    #[serde(default, deserialize_with = "entries")]
    pub files: Vec<(String, String)>,
    /// Asks for captions.
    pub lang: Option<String>,
}

/// `null` is a pipe.
fn terminal<'a, D: serde::Deserializer<'a>>(name: D) -> Result<Option<String>, D::Error> {
    Option::deserialize(name).map(|name| name.or_else(|| Some(Request::PIPE.to_owned())))
}

fn entries<'a, D: serde::Deserializer<'a>>(map: D) -> Result<Vec<(String, String)>, D::Error> {
    serde::Deserialize::deserialize(map).map(|map: std::collections::BTreeMap<_, _>| map.into_iter().collect())
}

#[derive(Default, Serialize)]
pub struct Answer {
    #[serde(skip_serializing_if = "Option::is_none")]
    format: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    refused: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    steps: Option<Steps>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    frames: Vec<PlainFrame>,
}

#[derive(Serialize)]
struct PlainFrame {
    name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    caller: Option<CallId>,
}

impl Answer {
    pub fn refused(reason: String) -> Self {
        Self { refused: Some(reason), ..Self::default() }
    }
}

impl Asked {
    pub fn language(&self) -> Option<Language> {
        self.lang.as_deref().and_then(Language::named)
    }

    pub fn request(&self) -> Result<Request, Refusal> {
        let setting = |name: &str, value: &str| Reason::Setting.about(&format!("{name}: {value}"));
        let named = |name: &String| Release::named(name).ok_or_else(|| Reason::Version.about(name));
        let release = self.python.as_ref().map_or(Ok(Release::NEWEST), named)?;
        if let Some(tag) = self.lang.as_ref().filter(|_| self.language().is_none()) {
            return Err(setting("lang", tag));
        }
        let named = |name: &String| Platform::named(name).ok_or_else(|| setting("platform", name));
        let target = Target { release, platform: self.platform.as_ref().map_or(Ok(Platform::default()), named)? };
        let mut request = Request { utf8_mode: self.utf8, prologue: self.prologue, ..Request::prompt(target, "") };
        let bytes = |name, digits| hex::decode(digits).map_err(|problem| setting(name, &problem.to_string()));
        request.set_encodings(self.locale.as_deref(), self.terminal.as_deref());
        for (name, digits) in &self.files {
            request.add_file(name, bytes("files", digits)?.into());
        }
        match &self.source_hex {
            Some(digits) => request.open(bytes("source_hex", digits)?.into()),
            None => request.program = self.program.clone().ok_or_else(|| setting("program", "null"))?,
        }
        script::describe(&mut request);
        if let Some(name) = &self.mode {
            request.mode = Mode::named(name).ok_or_else(|| setting("mode", name))?;
        }
        Ok(request)
    }

    /// `program` is the request's, and `usual` is the language of a refusal unless one was asked for.
    pub fn answer(&self, program: &str, outcome: Result<Trace, Refusal>, usual: Language) -> Answer {
        let explain = |refusal: &Refusal| self.language().unwrap_or(usual).refusal_in(program, refusal);
        match outcome.map(|trace| (trace.unrun.as_ref().map(explain), trace)) {
            Err(refusal) => Answer::refused(explain(&refusal)),
            Ok((Some(reason), trace)) if self.source_hex.is_none() && trace.is_only_read() => Answer::refused(reason),
            Ok((refused, trace)) => {
                let calls = trace.calls.iter();
                let frames =
                    calls.map(|call| PlainFrame { name: call.name.to_string(), caller: call.caller }).collect();
                Answer { format: Some(FORMAT), refused, steps: Some(Steps(trace, self.language())), frames }
            }
        }
    }
}

/// They are written one at a time, since their plain form takes many times the trace's own memory.
struct Steps(Trace, Option<Language>);

#[derive(Serialize)]
struct PlainStep<'a> {
    line: u32,
    phase: &'a str,
    stack: Vec<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    frame: Option<CallId>,
    event: &'a str,
    values: Fields<'a>,
    effects: Vec<Fields<'a>>,
    copied: u64,
    live: Live,
    #[serde(skip_serializing_if = "Option::is_none")]
    caption: Option<String>,
}

struct Fields<'a>(Vec<(&'a str, Value)>);

#[derive(Serialize)]
#[serde(untagged)]
enum Value {
    Number(u64),
    Text(String),
    Null,
}

impl Serialize for Fields<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(name, value)| (name, value)))
    }
}

impl Serialize for Steps {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.steps.iter().map(|step| self.plain(step)))
    }
}

impl Steps {
    fn plain<'a>(&'a self, step: &'a Step) -> PlainStep<'a> {
        let Self(trace, language) = self;
        PlainStep {
            line: step.line,
            phase: step.phase.name(),
            stack: step.stack.iter().map(|function| trace.build.name_of(*function)).collect(),
            frame: step.call,
            event: step.kind.key(),
            values: Fields(step.arguments().into_iter().map(|(name, each)| (name, value(each))).collect()),
            effects: step.effects.iter().map(effect).collect(),
            copied: step.totals.copied,
            live: step.totals.live,
            caption: language.map(|language| language.caption(step).to_string()),
        }
    }
}

fn value(argument: Argument) -> Value {
    match argument {
        Argument::Number(number) if number > LARGEST_NUMBER => Value::Text(number.to_string()),
        Argument::Number(number) => Value::Number(number),
        Argument::Char(ch) => Value::Number(ch.into()),
        Argument::Bytes(bytes) => Value::Text(hex::encode(bytes)),
        Argument::Block(id) => Value::Text(id.to_string()),
        Argument::Text(text) => Value::Text(text.to_owned()),
    }
}

fn effect(effect: &Effect) -> Fields<'static> {
    let text = |text: &str| Value::Text(text.to_owned());
    let size = |size: &usize| ("size", Value::Number(*size as u64));
    let class = |given: &Option<usize>| ("given", given.map_or(Value::Null, |given| Value::Number(given as u64)));
    let at = |name, addr: &Addr| (name, Value::Number(addr.0));
    let digits = |bytes: &[u8]| ("hex", Value::Text(hex::encode(bytes)));
    let (op, mut fields) = match effect {
        Effect::Create { id, addr, size: bytes, shape, given, is_recycled } => (
            if id.region == Region::Heap && !is_recycled { "malloc" } else { "place" },
            vec![
                at("addr", addr),
                size(bytes),
                class(given),
                ("type", text(shape.name())),
                ("block", text(&id.to_string())),
            ],
        ),
        Effect::Realloc { addr, to, size: bytes, given } => {
            ("realloc", vec![at("addr", addr), at("to", to), size(bytes), class(given)])
        }
        Effect::Free { addr } => ("free", vec![at("addr", addr)]),
        Effect::Store { addr, origin: Some(Origin { addr: from, len, unchanged: true }), .. } => {
            ("copy", vec![at("addr", from), at("to", addr), size(len)])
        }
        Effect::Store { addr, bytes, .. } => ("write", vec![at("addr", addr), digits(bytes)]),
        Effect::Bind { name, addr } => {
            ("bind", vec![("name", text(name)), addr.as_ref().map_or(("addr", Value::Null), |addr| at("addr", addr))])
        }
        Effect::Result { addr } => ("result", vec![at("addr", addr)]),
        Effect::Output { bytes, .. } => ("output", vec![digits(bytes)]),
        Effect::Raise { class, message, note } => {
            let note = note.as_deref().map_or(Value::Null, text);
            ("raise", vec![("type", text(class)), ("message", text(message)), ("note", note)])
        }
        Effect::Search { name } => ("search", vec![("name", text(name))]),
        Effect::Import { module } => ("import", vec![("module", text(module))]),
        Effect::Report { text: shown } => ("report", vec![("text", text(shown))]),
        Effect::Warn { class, message } => ("warn", vec![("type", text(class)), ("message", text(message))]),
    };
    fields.insert(0, ("op", text(op)));
    Fields(fields)
}
