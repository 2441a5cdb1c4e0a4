//! The line protocol of `docs/interfaces.md`: a JSON request in, a JSON trace or refusal out.

use std::io::{self, BufRead, Write};

use serde::Deserialize;
use serde_json::{Map, Value, json};
use strscope::memory::Region;
use strscope::narration::Language;
use strscope::trace::{Argument, Effect, Origin, Step};
use strscope::{Mode, Need, Profile, Reason, Refusal, Request, Trace};

const FORMAT: u32 = 1;

#[derive(Deserialize)]
struct Asked {
    python: String,
    program: Option<String>,
    source_hex: Option<String>,
    mode: Option<String>,
    /// `null` is a pipe.
    #[serde(default = "utf8")]
    terminal: Option<String>,
    #[serde(default)]
    prologue: bool,
}

fn utf8() -> Option<String> {
    Some(Request::USUAL_TERMINAL.to_owned())
}

pub fn serve(input: impl BufRead, out: &mut impl Write, language: Language) -> io::Result<()> {
    for line in input.split(b'\n') {
        let line = line?;
        let line = line.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(&line).trim_ascii();
        if !line.is_empty() {
            match answer(line, language) {
                Ok((trace, unrun)) => write_trace(out, &trace, unrun)?,
                Err(reason) => writeln!(out, "{}", json!({ "refused": reason }))?,
            }
            out.flush()?;
        }
    }
    Ok(())
}

/// A trace, and why it stops at the verdict on a file, if it does.
fn answer(line: &[u8], language: Language) -> Result<(Trace, Option<String>), String> {
    let asked: Asked = serde_json::from_slice(line).map_err(|problem| format!("not a request: {problem}"))?;
    let is_file = asked.source_hex.is_some();
    let request = request(asked).map_err(|refusal| language.refusal(&refusal).to_string())?;
    let explain = |refusal: &Refusal| super::narrate::refusal(&request.program, refusal, language);
    let trace = strscope::trace(&request).map_err(|refusal| explain(&refusal))?;
    match trace.unrun.as_ref().map(explain) {
        Some(reason) if !is_file => Err(reason),
        unrun => Ok((trace, unrun)),
    }
}

/// A step at a time, since JSON values take many times the trace's own memory.
fn write_trace(out: &mut impl Write, trace: &Trace, unrun: Option<String>) -> io::Result<()> {
    let refused = unrun.map(|reason| format!("\"refused\":{},", json!(reason))).unwrap_or_default();
    write!(out, "{{\"format\":{FORMAT},{refused}\"steps\":[")?;
    for (index, each) in trace.steps.iter().enumerate() {
        write!(out, "{}{}", if index > 0 { "," } else { "" }, step(trace, each))?;
    }
    writeln!(out, "]}}")
}

fn request(asked: Asked) -> Result<Request, Refusal> {
    let setting = |name: &str, value: &str| Reason::Setting.about(&format!("{name}: {value}"));
    let profile = Profile::named(&asked.python).ok_or_else(|| Reason::Version.about(&asked.python))?;
    let mut request = Request { terminal: asked.terminal, prologue: asked.prologue, ..Request::prompt(profile, "") };
    match (asked.source_hex, asked.program) {
        (Some(digits), _) => {
            request.open(hex::decode(digits).map_err(|problem| setting("source_hex", &problem.to_string()))?.into())
        }
        (None, program) => request.program = program.ok_or_else(|| setting("program", "null"))?,
    }
    request.describe_file().map_err(Need::refusal)?;
    if let Some(name) = asked.mode {
        request.mode = Mode::named(&name).ok_or_else(|| setting("mode", &name))?;
    }
    Ok(request)
}

fn step(trace: &Trace, step: &Step) -> Value {
    let value = |argument| match argument {
        Argument::Number(number) => json!(number),
        Argument::Char(ch) => json!(ch),
        Argument::Bytes(bytes) => json!(hex::encode(bytes)),
        Argument::Block(id) => json!(id.to_string()),
        Argument::Text(text) => json!(text),
    };
    let values: Map<String, Value> =
        step.event.arguments().into_iter().map(|(name, each)| (name.to_owned(), value(each))).collect();
    json!({
        "line": step.line,
        "phase": step.phase.name(),
        "stack": step.stack.iter().map(|function| trace.profile.name_of(*function)).collect::<Vec<_>>(),
        "event": step.event.key(),
        "values": values,
        "effects": step.effects.iter().map(effect).collect::<Vec<_>>(),
    })
}

fn effect(effect: &Effect) -> Value {
    match effect {
        Effect::Create { id, addr, size, shape, is_recycled } => {
            let op = if id.region == Region::Heap && !is_recycled { "malloc" } else { "place" };
            json!({ "op": op, "addr": addr.0, "size": size, "type": shape.name(), "block": id.to_string() })
        }
        Effect::Realloc { addr, to, size } => json!({ "op": "realloc", "addr": addr.0, "to": to.0, "size": size }),
        Effect::Free { addr } => json!({ "op": "free", "addr": addr.0 }),
        Effect::Store { addr, origin: Some(Origin { addr: from, len, unchanged: true }), .. } => {
            json!({ "op": "copy", "addr": from.0, "to": addr.0, "size": len })
        }
        Effect::Store { addr, bytes, .. } => json!({ "op": "write", "addr": addr.0, "hex": hex::encode(bytes) }),
        Effect::Bind { name, addr } => json!({ "op": "bind", "name": &**name, "addr": addr.map(|addr| addr.0) }),
        Effect::Result { addr } => json!({ "op": "result", "addr": addr.0 }),
        Effect::Output { bytes } => json!({ "op": "output", "hex": hex::encode(bytes) }),
        Effect::Raise { class, message, note } => {
            json!({ "op": "raise", "type": class, "message": message, "note": note })
        }
        Effect::Search { name } => json!({ "op": "search", "name": name }),
        Effect::Import { module } => json!({ "op": "import", "module": module }),
        Effect::Warn { class, message } => json!({ "op": "warn", "type": class, "message": message }),
    }
}
