//! A run that is refused part of the way keeps the trace of what came before, and names all that its program lacks.

mod common;

use common::Memory;
use strscope::narration::Language;
use strscope::{Kind, Mode, Playback, Reason, Request, Trace};

fn stopped(mode: Mode, program: &str) -> Trace {
    let trace = strscope::trace(&Request { mode, ..common::request("3.13", program) }).unwrap();
    assert!(trace.unrun.is_some(), "{program}");
    Memory::after(&trace);
    trace
}

/// The refusal's own subject, and then the others.
fn lacks(program: &str) -> Vec<String> {
    let refusal = common::whole(&common::request("3.13", program)).unwrap_err();
    let others = refusal.others.iter().map(|lack| format!("{} {}", lack.subject, lack.line));
    [refusal.subject.clone()].into_iter().chain(others).collect()
}

#[test]
fn the_trace_is_the_start_of_the_whole_one() {
    let start = "def f(s):\n    t = s + '我'\n    print(t)\n    return [t * 2, ";
    for mode in [Mode::Prompt, Mode::Script] {
        let trace = stopped(mode, &format!("{start}input]\nf('é')"));
        let whole = common::whole(&Request { mode, ..common::request("3.13", &format!("{start}12345]\nf('é')")) });
        let (last, earlier) = trace.steps.split_last().unwrap();
        assert_eq!((last.kind, last.line, trace.output()), (Kind::Stopped, 4, "é我\n".into()));
        for (own, theirs) in earlier.iter().zip(&whole.unwrap().steps) {
            assert_eq!((own.kind, &own.values), (theirs.kind, &theirs.values));
        }
    }
}

#[test]
fn statements_before_unmodelled_syntax_run() {
    for mode in [Mode::Prompt, Mode::Script] {
        let trace = stopped(mode, "print('a')\nmatch 1:\n    case 1: print('b')\nprint('c')");
        assert_eq!((trace.output(), trace.steps.last().unwrap().line), ("a\n".into(), 2));
    }
}

#[test]
fn none_of_a_script_runs_if_the_rest_could_change_it() {
    for program in [
        "print('a')\nasync def f(): pass\nprint(1 +)",
        "import sys\nprint(sys.getrefcount('a b'))\nasync def f(): 'a b'",
    ] {
        assert!(stopped(Mode::Script, program).is_only_read(), "{program}");
    }
}

#[test]
fn output_past_the_step_limit_is_kept() {
    let trace = stopped(Mode::Script, "for n in range(9000):\n    s = str(n)\n    if n == 8999: print(s); input()");
    assert_eq!(trace.output(), b"8999\n");
}

#[test]
fn a_run_that_meets_a_limit_shows_its_start() {
    let trace = stopped(Mode::Prompt, "s = 'a'\nwhile True: s += s");
    assert_eq!(trace.unrun.as_ref().unwrap().reason, Reason::BlockLimit);
    assert!(Playback::new(trace).trace.steps.iter().any(|step| step.line == 2 && step.kind == Kind::Bind));
}

#[test]
fn all_that_a_program_lacks_is_named_once() {
    let program = "import re, sys as system\nfrom collections import Counter\ns = input(); input()\n\
                   match s:\n    case 'a': system.settrace(eval(s))\nre.sub('a', 'b', s).upper()";
    assert_eq!(lacks(program), ["re", "collections 2", "input 3", "match 4", "sys.settrace 5", "eval 5"]);
}

#[test]
fn the_programs_own_names_are_not_lacks() {
    assert_eq!(
        lacks("import re\ndef input(): pass\ninput()\nfor eval in [len]: eval('input()')\nre.compile('a')"),
        ["re"]
    );
}

#[test]
fn a_rewrite_follows_its_lack_in_both_languages() {
    let refusal = common::whole(&common::request("3.13", "import textwrap\nimport collections.abc")).unwrap_err();
    for language in Language::ALL {
        let words = language.refusal(&refusal).to_string();
        let places = ["textwrap", "s[i:i + 70]", "collections", "d.get(k, 0)"].map(|part| words.find(part).unwrap());
        assert!(places.is_sorted(), "{words}");
    }
}
