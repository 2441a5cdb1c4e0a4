//! Replays the inputs on which fuzzing has found a fault. `docs/testing.md` says how to look for more.

#[path = "common/fuzzing.rs"]
mod fuzzing;

#[test]
fn an_escape_decoder_may_write_past_its_estimate() {
    fuzzing::check(br",+\uyyyy\uzzzzzzzzzzz");
}
