//! Long runs fold, and their results and counters stay right.

mod common;

use common::{Memory, trace};
use strscope::frame::Detail;
use strscope::{Playback, limits};

#[test]
fn a_long_string_takes_no_more_steps_than_a_short_one() {
    let steps = |times: usize| {
        trace("3.9", &format!("b = ('abcdefgh' * {times} + 'é我😀' * {times}).encode()\nlen(b.decode())")).steps.len()
    };
    assert_eq!(steps(100_000), steps(2_000));
}

#[test]
fn past_the_step_limit_statements_are_summed_up() {
    let program = "b = 'aé我😀'.encode()\nfor n in range(5000): s = b.decode()\nt = s + '!'\nprint(n, t)";
    let playback = Playback::new(trace("3.9", program));
    assert_eq!(playback.trace.steps.len(), limits::STEPS + 3);
    assert_eq!(playback.trace.output(), "4999 aé我😀!\n".as_bytes());
    Memory::after(&playback.trace);

    let after_loop = playback.frame(Detail::Every, limits::STEPS).unwrap();
    let counters = after_loop.counters();
    assert_eq!((counters.totals.allocations, counters.totals.resizes, counters.live), (4 * 5000, 5000, 92));
    let named = after_loop.blocks(9).0.into_iter().find(|block| block.names == ["s".into()]).unwrap();
    let chars: Vec<_> = after_loop.cells(&named, 0..4).into_iter().map(|cell| cell.ch.unwrap()).collect();
    assert_eq!(chars, "aé我😀".chars().map(u32::from).collect::<Vec<_>>());
}

#[test]
fn the_limit_may_fall_inside_a_decode() {
    let trace =
        trace("3.12", "b = b'a\\xff' * 3000\ns = b.decode('utf-8', 'backslashreplace')\ns == 'a\\\\xff' * 3000");
    assert_eq!(trace.output(), b"True\n");
    let result = "a\\xff".repeat(3000) + "\0";
    assert!(
        Memory::after(&trace)
            .0
            .values()
            .any(|block| block.len() == 40 + result.len() && block.ends_with(result.as_bytes()))
    );
}

#[test]
fn a_step_over_a_long_list_is_summed_up_too() {
    let trace = trace("3.13", "for n in range(9): x = ['a b'] * 100000\nlen(x)");
    assert_eq!(trace.output(), b"100000\n");
    assert!(trace.effects().count() < limits::EFFECTS + 100);
    Memory::after(&trace);
}
