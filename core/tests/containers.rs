//! The totals count containers, and an order that is unknown never shows.

mod common;

use strscope::Reason;

/// The bytes that are live at the end, and the number that the program prints.
fn live_and_printed(version: &str, program: &str, sum: &str) -> (u64, u64) {
    let live = common::trace(version, program).steps.last().unwrap().totals.live;
    let printed = common::output(version, &format!("{program}\nfrom sys import getsizeof\nprint({sum})"));
    (live.asked(), printed.trim().parse().unwrap())
}

#[test]
fn a_list_of_strings_weighs_what_getsizeof_sums_to() {
    // Past the limit on steps, so that most of it is folded.
    let program = "a = [str(i) for i in range(10, 12000)]";
    for version in ["3.9", "3.13"] {
        let (live, sum) = live_and_printed(version, program, "getsizeof(a) + sum(map(getsizeof, a))");
        assert_eq!(live, sum, "{version}");
    }
}

#[test]
fn tables_are_counted_as_they_grow_and_no_longer_once_freed() {
    let program = "d = {i: (i, i) for i in range(50)}\ns = set(d) - {1}\ngone = [set(s), dict(d)]\ndel gone\nd.clear()";
    for version in ["2.7", "3.9", "3.15"] {
        let (live, sum) = live_and_printed(version, program, "getsizeof(d) + getsizeof(s)");
        assert_eq!(live, sum, "{version}");
    }
}

#[test]
fn whatever_would_show_an_unknown_order_is_refused() {
    let uses = [
        "s",
        "for c in s: pass",
        "s.pop()",
        "list(s)[0]",
        "''.join(list(s))",
        "'%s%s%s' % tuple(s)",
        "list(s) == ['a', 'b', 'c']",
        "dict.fromkeys(s)",
        "sorted(s, key=len)",
        "max(s, key=lambda c: print(c) or c)",
        "(s | {0, 8}) - s",
    ];
    for shown in uses {
        let outcome = common::whole(&common::request("3.13", &format!("s = set('abc')\n{shown}")));
        assert_eq!(outcome.err().map(|refusal| refusal.reason), Some(Reason::Unordered), "{shown}");
    }
}
