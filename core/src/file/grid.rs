//! One script saved in several ways and declared in several ways, and how each pair turns out.

use super::Saved;
use super::cookie::UTF8;
use super::saving::{codec_named, decode_all, need_of};
use crate::machine::Outcome;
use crate::trace::Effect;
use crate::{Mode, Need, Profile, Progress, Reason, Refusal, Request, Run, further, limits};

/// How far a cell's script is run. Past any of these, the cell has only the verdict on reading it.
const STATEMENTS: usize = 500;
const WORK: u64 = 4 << 20;
const EFFORT: u64 = 512 << 10;
/// The most bytes of its output that a cell keeps.
const OUTPUT: usize = 64;

#[derive(Clone, Debug)]
pub struct Grid {
    pub declared: Vec<Option<String>>,
    pub rows: Vec<(Saved, Vec<Cell>)>,
}

#[derive(Clone, Debug)]
pub struct Cell {
    pub request: Request,
    pub verdict: Verdict,
    /// The error, or else what the terminal shows first.
    pub detail: String,
    pub is_current: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Right,
    /// It is accepted, but its bytes do not mean in the declared encoding what was typed.
    Misread,
    /// A `SyntaxError`.
    Rejected,
    /// Any other error.
    Fails,
    /// It cannot be saved so, or reading it is not modelled.
    Absent,
}

impl Verdict {
    pub fn name(self) -> &'static str {
        ["right", "misread", "rejected", "fails", "absent"][self as usize]
    }
}

impl Grid {
    /// `None` unless the request is a script that is small enough to run.
    pub fn of(request: &Request) -> Result<Option<Self>, Need> {
        let size = request.file.as_ref().map_or(request.program.len(), |file| file.len());
        if request.mode != Mode::Script || size > limits::PROGRAM_BYTES {
            return Ok(None);
        }
        further::run(|| Self::fill(request)).map(Some).or_else(|stop| need_of(&stop).map_or(Ok(None), Err))
    }

    fn fill(request: &Request) -> Outcome<Self> {
        let (current, national) = (request.declared(), national_encoding(&request.program));
        let line_end = request.saved.line_end;
        let ways = [(UTF8, false), (UTF8, true), (national, false), ("utf-16-le", true)];
        let mut saved = ways.map(|(encoding, has_bom)| Saved { line_end, ..Saved::new(encoding, has_bom) }).to_vec();
        let mut declared =
            [None, Some(UTF8), Some(national), Some("latin-1")].map(|name| name.map(str::to_owned)).to_vec();
        if request.saved.encoding.is_none() {
            saved.clear();
        }
        let own = Saved { has_bom: request.saved.has_bom && request.saved.may_have_bom(), ..request.saved.clone() };
        saved.extend((!saved.contains(&own)).then(|| own.clone()));
        declared.extend((!declared.contains(&current)).then(|| current.clone()));

        let cell = |saved: &Saved, name: &Option<String>| {
            let (mut variant, is_current) =
                (Request { prologue: false, ..request.clone() }, *saved == own && *name == current);
            if !is_current {
                variant.declare(name.as_deref());
                variant.save_as(saved.clone());
            }
            judge(&variant).map(|(verdict, detail)| Cell { request: variant, verdict, detail, is_current })
        };
        let row =
            |saved: Saved| Ok((saved.clone(), declared.iter().map(|name| cell(&saved, name)).collect::<Outcome<_>>()?));
        let rows = saved.into_iter().map(row).collect::<Outcome<_>>()?;
        Ok(Self { declared, rows })
    }
}

/// What Windows would save such text in.
fn national_encoding(text: &str) -> &'static str {
    let has = |range: std::ops::RangeInclusive<char>| text.chars().any(|ch| range.contains(&ch));
    let scripts = [
        ('ぁ'..='ヿ', "shift_jis"),
        ('가'..='힣', "cp949"),
        ('一'..='鿿', "gbk"),
        ('Ѐ'..='ӿ', "cp1251"),
        ('Ā'..='ſ', "cp1250"),
    ];
    scripts.into_iter().find(|(range, _)| has(range.clone())).map_or("cp1252", |(_, name)| name)
}

fn judge(request: &Request) -> Outcome<(Verdict, String)> {
    let trace = match Run::new(request)
        .and_then(|run| run.in_brief(WORK, |beat| beat.effort < EFFORT).advance(STATEMENTS))
    {
        Ok(Progress::Done(trace)) => Some(trace),
        Ok(Progress::Paused(_)) | Err(Refusal { reason: Reason::Cancelled, .. }) => None,
        Ok(Progress::Needs(need)) => return Err(need.refusal().into()),
        Err(refusal) if refusal.reason == Reason::Mistakes => return Ok((Verdict::Rejected, "SyntaxError".to_owned())),
        Err(_) => return Ok((Verdict::Absent, String::new())),
    };
    for effect in trace.iter().flat_map(|trace| trace.effects()) {
        if let Effect::Raise { class, message, .. } = effect {
            let verdict =
                if matches!(*class, "SyntaxError" | "IndentationError") { Verdict::Rejected } else { Verdict::Fails };
            return Ok((verdict, format!("{class}: {message}")));
        }
    }
    let output = trace
        .map(|trace| trace.displayed(&trace.output().into_iter().take(OUTPUT).collect::<Vec<_>>()))
        .unwrap_or_default();
    Ok((
        if is_misread(request)? { Verdict::Misread } else { Verdict::Right },
        output.lines().next().unwrap_or_default().to_owned(),
    ))
}

fn is_misread(request: &Request) -> Outcome<bool> {
    let bytes = request.bytes(&request.shown())?;
    let read_as = |name: Option<&str>| decode_all(Profile::newest(), codec_named(name.unwrap_or(UTF8))?, &bytes);
    match read_as(request.declared().as_deref().map(super::cookie::normal)) {
        Ok(read) => {
            Ok(read.is_none()
                || (request.saved.encoding.is_some() && read != read_as(request.saved.encoding.as_deref())?))
        }
        Err(stop) if need_of(&stop).is_some() => Err(stop),
        Err(_) => Ok(false),
    }
}
