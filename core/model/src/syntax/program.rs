//! How a program divides into the passages that CPython parses, and which of its mistakes is reported.

use super::import::Futures;
use super::lexer::{self, Kind, Line};
use super::parser::Parser;
use super::paste::Cleaned;
use super::tree::{Broken, Passage};
use super::{Mistake, ParseError, Span, SyntaxError};
use crate::target::Profile;
use crate::{Mode, Reason, Refusal, Request};

/// Parses everything before anything runs, so that a refusal comes at once.
pub(crate) fn parse(request: &Request, source: &Cleaned) -> Result<Vec<Passage>, Refusal> {
    let lines = lexer::lines(source, Profile::of(request.target), request.mode);
    // A paste may be indented as a whole.
    let margin = lines.first().filter(|_| !source.is_verbatim).map_or(0, Line::column);
    let (mut rest, mut passages, mut futures) = (&lines[..], Vec::new(), Futures::default());
    while !rest.is_empty() {
        let (own, after) = rest.split_at(if request.mode == Mode::Script { rest.len() } else { extent(rest) });
        passages.push(passage(request, own, margin, &mut futures)?);
        rest = after;
    }
    Ok(passages)
}

/// How many lines the first statement takes, with its decorators, blocks and further clauses.
///
/// Blank lines play no part. A paste has them inside a function, and lacks them after it.
fn extent(lines: &[Line]) -> usize {
    let header = &lines[0];
    let is_compound =
        header.starts_with(&["if", "while", "for", "try", "with", "def", "class", "@"]) || header.ends_with_colon();
    let goes_on = |pair: &&[Line]| {
        let is_clause = pair[0].starts_with(&["@"]) || pair[1].starts_with(&["elif", "else", "except", "finally"]);
        is_compound && (pair[1].column() > header.column() || (pair[1].column() == header.column() && is_clause))
    };
    1 + lines.windows(2).take_while(goes_on).count()
}

fn passage(request: &Request, lines: &[Line], margin: usize, futures: &mut Futures) -> Result<Passage, Refusal> {
    let mut parser = Parser::new(Profile::of(request.target), lines, *futures);
    let mut parsed = parser.module(margin);
    if parsed.is_ok() && parser.futures != *futures {
        // A feature holds for the docstring before it, too.
        *futures = parser.futures;
        parser = Parser::new(parser.profile, lines, *futures);
        parsed = parser.module(margin);
    }
    let body = match parsed {
        Ok(body) => Ok(body),
        Err(ParseError::Refused(refusal)) => return Err(refusal),
        Err(ParseError::Python(error)) => {
            check_certain(request, &error, lines)?;
            Err(Broken { error, line: parser.line().number, strings: parser.strings })
        }
    };
    let typed = (request.mode == Mode::Prompt).then(|| lines.iter().map(|line| line.text).collect());
    Ok(Passage { body, line: lines[0].number, span: lines[0].span(), names: parser.names, typed })
}

/// Refuses unless CPython is sure to report this error.
fn check_certain(request: &Request, error: &SyntaxError, lines: &[Line]) -> Result<(), Refusal> {
    let (profile, span) = (Profile::of(request.target), error.span);
    let is_typed_block = request.mode == Mode::Prompt && lines.len() > 1;
    if profile.has_old_grammar && !is_typed_block {
        // Python 2 stops at the first mistake.
        Ok(())
    } else if profile.terse_syntax_errors && may_blame_print(request, error) {
        Err(Reason::Mistakes.about("").at(span))
    } else if is_typed_block {
        // The prompt would go on to read the block's other lines as statements of their own.
        Err(Reason::Unexpected.about(&request.program[span.start..span.end]).at(span))
    } else if request.mode == Mode::Script && has_later_bad_token(lines, span) {
        // CPython may read on, and report a bad token further down instead.
        Err(Reason::Mistakes.about("").at(span))
    } else {
        Ok(())
    }
}

/// The oldest release words any error as missing parentheses, if its line merely looks like Python 2.
fn may_blame_print(request: &Request, error: &SyntaxError) -> bool {
    let start = request.program[..error.span.start].rfind('\n').map_or(0, |at| at + 1);
    let mut clauses = request.program[start..].lines().next().unwrap_or_default().splitn(2, ':');
    error.mistake != Mistake::PrintStatement
        && clauses.any(|clause| ["print ", "exec "].iter().any(|word| clause.trim_start().starts_with(word)))
}

/// Whether there is a token that no Python accepts, even in a script that is beyond the subset.
pub(crate) fn has_bad_token(request: &Request, source: &Cleaned) -> bool {
    let lines = lexer::lines(source, Profile::of(request.target), request.mode);
    // After a token that is only refused, the lexer may have lost its place.
    let first = lines.iter().flat_map(|line| &line.tokens).find(|token| matches!(token.kind, Kind::Bad(_)));
    first.is_some_and(|token| matches!(token.kind, Kind::Bad(ParseError::Python(_))))
}

fn has_later_bad_token(lines: &[Line], error: Span) -> bool {
    let mut tokens = lines.iter().flat_map(|line| &line.tokens);
    tokens.any(|token| matches!(token.kind, Kind::Bad(_)) && token.span.start >= error.end)
}
