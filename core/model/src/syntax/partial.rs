//! What can still be run of a program with a statement that the parser refuses.

use super::lexer::{self, Line};
use super::paste::Cleaned;
use super::program::{extent, margin, parse_lines};
use super::tree::Passage;
use crate::target::Profile;
use crate::{Mode, Reason, Refusal, Request};

/// Refusals of what is plainly Python. Others may stand for a mistake, and then none of a script runs.
const SOUND_SYNTAX: [&str; 7] = ["match", "async", "await", "except*", "exec", "complex", "t'…'"];
/// These can see constants and names further down a script, which is compiled as a whole.
const FAR_SIGHTED: [&str; 2] = ["getrefcount", "intern"];

#[derive(Default)]
pub(crate) struct Runnable {
    pub passages: Vec<Passage>,
    /// What comes after them, if that is not the program's end.
    pub refusal: Option<Refusal>,
}

/// The whole program, or the statements before the one that is refused. It fails if there are none to run.
pub(crate) fn runnable(request: &Request, source: &Cleaned) -> Result<Runnable, Refusal> {
    let lines = lexer::lines(source, Profile::of(request.target));
    let refusal = match parse_lines(request, source, &lines) {
        Ok(passages) => return Ok(Runnable { passages, refusal: None }),
        Err(refusal) => refusal,
    };
    let is_earlier = |own: &&[Line]| refusal.span.is_some_and(|at| own[own.len() - 1].span().end < at.start);
    let (earlier, rest) = lines.split_at(statements(source, &lines).take_while(is_earlier).map(<[_]>::len).sum());
    let may_run = |passages: &Vec<Passage>| match request.mode {
        _ if passages.is_empty() => false,
        Mode::Prompt => true,
        Mode::Script => is_sound(Err(&refusal)) && stands_alone(passages) && seems_valid(request, source, rest),
    };
    match parse_lines(request, source, earlier).ok().filter(may_run) {
        Some(passages) => Ok(Runnable { passages, refusal: Some(refusal) }),
        None => Err(refusal),
    }
}

/// The lines of each statement that is not inside another.
pub(super) fn statements<'a, 'b>(source: &Cleaned, lines: &'a [Line<'b>]) -> impl Iterator<Item = &'a [Line<'b>]> {
    let (margin, mut rest) = (margin(source, lines), lines);
    std::iter::from_fn(move || (!rest.is_empty()).then(|| rest.split_off(..extent(rest, margin))).flatten())
}

fn is_sound(parsed: Result<&Vec<Passage>, &Refusal>) -> bool {
    match parsed {
        Ok(passages) => passages.iter().all(|passage| passage.body.is_ok()),
        Err(refusal) => refusal.reason == Reason::NotModelled && SOUND_SYNTAX.contains(&refusal.subject.as_str()),
    }
}

fn stands_alone(passages: &Vec<Passage>) -> bool {
    let mut names = passages.iter().flat_map(|passage| &passage.names);
    is_sound(Ok(passages)) && !names.any(|name| FAR_SIGHTED.contains(&&**name))
}

fn seems_valid(request: &Request, source: &Cleaned, lines: &[Line]) -> bool {
    let is_clean = |line: &Line| !matches!(line.bad_token(), Some(super::ParseError::Python(_)));
    lines.iter().all(is_clean)
        && statements(source, lines).all(|own| is_sound(parse_lines(request, source, own).as_ref()))
}
