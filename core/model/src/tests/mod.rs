//! The parser's and the compiler's tests, as data. Each file of cases has one snapshot.
//!
//! A case is a line such as `=== 3.14 prompt: what it shows`, and the program below it.

mod compiler;
mod syntax;

use crate::syntax::tree::Passage;
use crate::syntax::{Cleaned, parse};
use crate::trace::Release;
use crate::{Mode, Reason, Request, limits};

/// Each case, followed by what `show` makes of its passages.
fn report(cases: &str, show: fn(&Request, Passage) -> String) -> String {
    let mut report = String::new();
    for case in cases.split("=== ").skip(1) {
        let (title, program) = case.split_once('\n').unwrap();
        let (release, mode) = title.split_once(':').unwrap().0.split_once(' ').unwrap();
        let request = Request::prompt(Release::named(release).unwrap(), program);
        let request = Request { mode: Mode::named(mode).unwrap(), ..request };
        let shown = match parse(&request, &Cleaned::new(program)) {
            Ok(passages) => passages.into_iter().map(|passage| show(&request, passage)).collect(),
            Err(refusal) => {
                format!(
                    "refused: {:?} {:?} at {:?}\n",
                    refusal.reason,
                    refusal.subject,
                    refusal.span.unwrap().position(program)
                )
            }
        };
        report += &format!("=== {title}\n{}\n---\n{shown}\n", program.trim_end());
    }
    report
}

fn outcome_on_stack(bytes: usize, program: String) -> Option<Reason> {
    let refusal = move || {
        let outcome = crate::trace(&Request::prompt(Release::NEWEST, &program));
        outcome.map_or_else(Some, |trace| trace.unrun).map(|refusal| refusal.reason)
    };
    std::thread::Builder::new().stack_size(bytes).spawn(refusal).unwrap().join().unwrap()
}

#[test]
fn a_long_chain_needs_no_deep_recursion() {
    for link in ["+1", "+n", "[0]", ".a", "<n", " or n", "\nelif n:0"] {
        let program = format!("n = 1\nif 0: n{}", link.repeat(40_000 / link.len()));
        assert_eq!(outcome_on_stack(256 << 10, program), None, "{link}");
    }
}

#[test]
fn whatever_nests_is_refused_past_the_limit() {
    let shapes = [
        ("(", ")"),
        ("n or n and n < n | n ^ n & n << n + n * [", "]"),
        ("{n: ", "}"),
        ("-", ""),
        ("not ", ""),
        ("n ** ", ""),
        ("lambda: ", ""),
        ("lambda a=", ": 0"),
        ("n if n else ", ""),
        ("f'{", "}'"),
        ("[n for n in ", "]"),
    ];
    for (before, after) in shapes {
        let outcome =
            |depth| outcome_on_stack(2 << 20, format!("if 0: {}n{}", before.repeat(depth), after.repeat(depth)));
        assert_eq!([limits::NESTING, 1000].map(outcome), [None, Some(Reason::NestingLimit)], "{before}");
    }
    let blocks = |depth| (0..depth).map(|indent| format!("{:indent$}def f():", "")).collect::<Vec<_>>().join("\n");
    let outcome = |depth| outcome_on_stack(2 << 20, blocks(depth) + " pass");
    assert_eq!([limits::NESTING, 200].map(outcome), [None, Some(Reason::NestingLimit)]);
}
