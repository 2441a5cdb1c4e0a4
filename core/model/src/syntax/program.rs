//! How a program divides into the passages that CPython parses.

use super::import::Futures;
use super::lexer::{self, Line};
use super::parser::Parser;
use super::paste::Cleaned;
use super::tree::{Broken, Passage};
use super::verdict::Judge;
use super::{ParseError, checks};
use crate::target::Profile;
use crate::{Mode, Refusal, Request};

/// Fails at the first statement that is refused.
pub(crate) fn parse(request: &Request, source: &Cleaned) -> Result<Vec<Passage>, Refusal> {
    parse_lines(request, source, &lexer::lines(source, Profile::of(request.target)))
}

/// A paste may be indented as a whole.
pub(super) fn margin(source: &Cleaned, lines: &[Line]) -> usize {
    lines.first().filter(|_| !source.is_verbatim).map_or(0, Line::column)
}

pub(super) fn parse_lines(request: &Request, source: &Cleaned, lines: &[Line]) -> Result<Vec<Passage>, Refusal> {
    let margin = margin(source, lines);
    let (mut rest, mut passages, mut futures) = (lines, Vec::new(), Futures::default());
    while !rest.is_empty() {
        let own = if request.mode == Mode::Script { rest } else { &rest[..extent(rest, margin)] };
        let (passage, read) = passage(Judge::new(request, source, own), margin, &mut futures)?;
        passages.push(passage);
        rest = &rest[read..];
    }
    Ok(passages)
}

/// How many lines the first statement takes, with its decorators, blocks and further clauses.
///
/// Blank lines play no part. A paste has them inside a function, and lacks them after it.
pub(super) fn extent(lines: &[Line], margin: usize) -> usize {
    let header = &lines[0];
    let is_compound =
        header.starts_with(&["if", "while", "for", "try", "with", "def", "class", "@"]) || header.ends_with_colon();
    let goes_on = |pair: &&[Line]| {
        let is_clause = pair[0].starts_with(&["@"]) || pair[1].starts_with(&["elif", "else", "except", "finally"]);
        pair[1].column() > header.column() || (pair[1].column() == header.column() && is_clause)
    };
    let has_blocks = is_compound && [0, margin].contains(&header.column());
    1 + lines.windows(2).take_while(|pair| has_blocks && goes_on(pair)).count()
}

/// Also gives the number of lines that it has used up.
fn passage(judge: Judge, margin: usize, futures: &mut Futures) -> Result<(Passage, usize), Refusal> {
    let (profile, mut lines) = (judge.profile, judge.lines);
    let mut parser = Parser::new(profile, lines, *futures);
    let body = match parser.module(margin) {
        Ok(mut body) => {
            let findings = checks::check(profile, &mut body, std::mem::take(&mut parser.flaws));
            judge.after_parsing(findings, body.len())?.map_or(Ok(body), Err)
        }
        Err(error) => {
            let error = judge.while_parsing(error, &parser)?;
            // The basic prompt goes on to read a block's other lines as statements of their own.
            lines = if judge.reads_by_lines() { &lines[..parser.begun] } else { lines };
            Err(error)
        }
    };
    if body.is_ok() && parser.futures != *futures {
        // A feature holds for the docstring before it, too.
        *futures = parser.futures;
        return passage(judge, margin, futures);
    }
    let body = body.map_err(|error| {
        let line = lines.iter().rfind(|line| line.span().start <= error.span.start).unwrap_or(&lines[0]).number;
        Broken { error, line, strings: parser.strings }
    });
    let typed = (judge.request.mode == Mode::Prompt).then(|| lines.iter().map(|line| line.text).collect());
    Ok((Passage { body, line: lines[0].number, span: lines[0].span(), names: parser.names, typed }, lines.len()))
}

/// Whether there is a token that no Python accepts, even in a script that is beyond the subset.
pub(crate) fn has_bad_token(request: &Request, source: &Cleaned) -> bool {
    let profile = Profile::of(request.target);
    let lines = lexer::lines(source, profile);
    // After a token that is only refused, the lexer may have lost its place.
    match lines.iter().find_map(Line::bad_token) {
        Some(ParseError::Python(flaw)) => !(source.is_cut_short && flaw.is_left_open()),
        _ => false,
    }
}
