//! A page's programs, and the `{{…}}` in its prose that quote or test their traces.

use std::collections::BTreeMap;

use serde_json::json;
use strscope::frame::{Detail, Place};
use strscope::goal::Trial;
use strscope::link::Link;
use strscope::narration::Language;
use strscope::{Mode, Platform, Playback, Request};

use crate::Result;

/// Left where a trace has been consulted, so that a right answer can be seen to rest on one.
pub const FROM_TRACE: char = '\u{2063}';

pub struct Program {
    pub link: Link,
    pub playback: Playback,
}

#[derive(Default)]
pub struct Programs {
    named: BTreeMap<String, Program>,
    /// Everything that has been traced.
    pub requests: Vec<Request>,
}

impl Program {
    /// Its figure, at the detail at which a reader stops at exactly this place.
    pub fn link_to(&self, place: &str) -> Result<Link> {
        let step = self.step_at(place)?;
        let is_told = !place.contains(':') || self.playback.stops(self.link.detail).contains(&step);
        let (place, detail) = (Place::parse(place), if is_told { self.link.detail } else { Detail::Every });
        let framing = self.link.framing.as_deref().cloned().unwrap_or_default();
        match framing.misplaced(place.as_ref(), &self.playback, detail).join(", ") {
            lacking if lacking.is_empty() => Ok(Link { place, detail, ..self.link.clone() }),
            lacking => Err(format!("the figure of {:?} does not have {lacking}", self.link.program).into()),
        }
    }

    fn step_at(&self, place: &str) -> Result<usize> {
        let step = Place::parse(place).and_then(|place| self.playback.locate(&place));
        Ok(step.ok_or_else(|| format!("no step is at {place} in {:?}", self.link.program))?)
    }

    /// A fact, or a value of the step at a place: `2:widen:1.size`.
    fn quote(&self, query: &str) -> Result<String> {
        let Some((place, name)) = query.split_once('.') else {
            return Ok(self.playback.fact(query).filter(|fact| !fact.is_empty()).ok_or("there is no such fact")?);
        };
        let arguments = self.playback.trace.steps[self.step_at(place)?].arguments();
        Ok(arguments.iter().find(|(own, _)| *own == name).ok_or("that step has no such value")?.1.quoted())
    }
}

impl Programs {
    /// `settings` are a link's fields, such as `py=3.9`.
    pub fn trace(&mut self, settings: &[&str], code: &str) -> Result<Program> {
        let mut link = Link { program: Some(code.trim_end().to_owned()), ..link(settings)? };
        let request = link.request();
        link.release = Some(request.target.release);
        let trace = strscope::trace(&request).and_then(strscope::Trace::whole);
        let trace = trace.map_err(|refusal| format!("{code:?}: {}", Language::English.refusal(&refusal)))?;
        if !self.requests.contains(&request) {
            self.requests.push(request);
        }
        Ok(Program { link, playback: Playback::new(trace) })
    }

    pub fn define(&mut self, name: &str, settings: &[&str], code: &str) -> Result<()> {
        let program = self.trace(settings, code)?;
        self.named.insert(name.to_owned(), program).map_or(Ok(()), |_| Err(format!("{name} is defined twice").into()))
    }

    /// Takes a figure's depth and bounds from the settings of its player.
    pub fn frame(&mut self, name: &str, settings: &[&str]) -> Result<()> {
        let own = &mut self.named.get_mut(name).ok_or_else(|| format!("no program is named {name}"))?.link;
        Link { detail: own.detail, framing: own.framing, .. } = link(settings)?;
        Ok(())
    }

    /// Whether a program meets a challenge's goal, and the fact that decides it.
    pub fn judge(&mut self, settings: &[&str], goal: &str, code: &str) -> Result<(bool, String)> {
        let Some(Trial { program, condition }) = Trial::of(goal, code) else { return Ok(Default::default()) };
        let playback = self.trace(settings, &program)?.playback;
        let fact = playback.fact(condition.split(' ').next().unwrap_or_default()).unwrap_or_default();
        Ok((playback.holds(&condition).ok_or_else(|| format!("the goal {goal} makes no sense"))?, fact))
    }

    pub fn get(&self, name: &str) -> Result<&Program> {
        Ok(self.named.get(name).ok_or_else(|| format!("no program is named {name}"))?)
    }

    /// Replaces each `{{…}}` with what the trace says.
    pub fn fill(&mut self, text: &str) -> Result<String> {
        let mut pieces = text.split("{{");
        let mut filled = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            let (query, rest) = piece.split_once("}}").ok_or("a {{ is never closed")?;
            let answer = self.answer(query).map_err(|problem| format!("{{{{{query}}}}}: {problem}"))?;
            filled += &format!("{FROM_TRACE}{answer}{rest}");
        }
        Ok(filled)
    }

    fn answer(&mut self, query: &str) -> Result<String> {
        let (head, rest) = query.split_once(' ').ok_or("it needs a program's name, = or ?, and then a space")?;
        if let Some(version) = head.strip_prefix(['=', '?']) {
            let setting = format!("py={version}");
            let settings = if version.is_empty() { &[][..] } else { &[setting.as_str()] };
            let value = self.trace(settings, &format!("import sys, codecs\n{rest}"))?.quote("output")?;
            return if head.starts_with('=') { Ok(value) } else { verified(value == "True", &value) };
        }
        let program = self.get(head)?;
        let Some((fact, _)) = rest.split_once(' ') else { return program.quote(rest) };
        verified(program.playback.holds(rest) == Some(true), &program.playback.fact(fact).unwrap_or_default())
    }
}

fn link(settings: &[&str]) -> Result<Link> {
    let link = Link::parse(&[settings, &["code="]].concat().join("&"));
    link.problem.clone().map_or(Ok(link), |problem| Err(format!("{problem:?}").into()))
}

fn verified(holds: bool, found: &str) -> Result<String> {
    if holds { Ok(String::new()) } else { Err(format!("the trace says {found:?}").into()) }
}

pub fn case(request: &Request) -> serde_json::Value {
    let mut case = json!({
        "id": "lesson",
        "suite": "behaviour",
        "pythons": [request.target.release.version()],
        "mode": request.mode.name(),
        "terminal": request.terminal,
    });
    // No Python 2 for Windows can be run, so Linux with the same terminal answers for it.
    if !request.target.release.version().starts_with('2') && request.target.platform != Platform::default() {
        (case["platform"], case["locale"]) = (request.target.platform.name().into(), request.locale.clone().into());
    }
    if let Some(is_on) = request.utf8_mode {
        case["utf8"] = is_on.into();
    }
    match strscope::script::saved_bytes(request).filter(|_| request.mode == Mode::Script) {
        Some(file) => case["source_hex"] = ::hex::encode(&*file).into(),
        None => case["program"] = request.program.clone().into(),
    }
    case
}
