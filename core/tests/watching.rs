//! A host can hear from a heavy statement, and stop it.

mod common;

use std::cell::Cell;

use common::request;
use strscope::pulse::Watcher;
use strscope::{Progress, Reason, Refusal, Run, Trace};

const SET_UP: &str = "s = 'a汉\\n' * 100000\nb = b'a\\xe6\\xb1\\x89' * 100000\n";
const HEAVY: [&str; 8] = [
    "s.encode()",
    "s.encode('gbk')",
    "s.encode('utf-16')",
    "s[::-1]",
    "repr(s)",
    "b.decode()",
    "b.decode('cp1251')",
    "b.hex()",
];

thread_local! {
    static BEATS: Cell<usize> = const { Cell::new(0) };
}

/// Only the heavy statement is watched.
fn watched(heavy: &str, watcher: Watcher) -> Result<Trace, Refusal> {
    let mut run = Run::new(&request("3.12", &format!("{SET_UP}len({heavy})")))?;
    loop {
        run = if run.statements() < 2 { run } else { run.watched(watcher) };
        match run.advance(1)? {
            Progress::Paused(paused) => run = *paused,
            Progress::Done(trace) => return Ok(trace),
            Progress::Needs(need) => panic!("{need:?}"),
        }
    }
}

#[test]
fn a_watcher_hears_often_and_changes_nothing() {
    for heavy in HEAVY {
        BEATS.set(0);
        let trace = watched(heavy, |_| BEATS.replace(BEATS.get() + 1) < usize::MAX).unwrap();
        let plain = common::trace("3.12", &format!("{SET_UP}len({heavy})"));
        assert_eq!((trace.output(), trace.steps.len()), (plain.output(), plain.steps.len()), "{heavy}");
        assert!(BEATS.get() >= 5, "{heavy}: {}", BEATS.get());
    }
}

#[test]
fn a_watcher_can_stop_a_statement_part_way() {
    for heavy in HEAVY {
        BEATS.set(0);
        let stopped = watched(heavy, |_| BEATS.replace(BEATS.get() + 1) < 3);
        assert_eq!(stopped.err().map(|refusal| refusal.reason), Some(Reason::Cancelled), "{heavy}");
    }
}
