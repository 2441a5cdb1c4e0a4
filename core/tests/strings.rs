//! Stripping, building and sharing. Rust's own string methods are the second opinion.

mod common;

use std::collections::BTreeSet;

use common::{output, seeded, trace};
use proptest::prelude::*;
use strscope::{Kind, Step, Value};

fn count(program: &str, wanted: impl Fn(&Step) -> bool) -> usize {
    trace("3.9", program).steps.iter().filter(|step| wanted(step)).count()
}

#[test]
fn the_md5_surprise_takes_seven_probes_and_five_searches() {
    let program = "'abc_00005.md5'.strip('.md5')";
    assert_eq!(count(program, |step| step.kind == Kind::Probe), 7);
    assert_eq!(
        count(program, |step| step.kind == Kind::CallC && step.text("function") == Some("PyUnicode_FindChar")),
        5
    );
    assert_eq!(count(program, |step| step.kind == Kind::FalsePositive), 0);
    assert_eq!(
        count("'n.md5'.strip('.md5')", |step| step.kind == Kind::FalsePositive
            && step.values.starts_with(&[Value::Char(0x6E), Value::Char(0x2E)])),
        2
    );
}

#[test]
fn the_whole_way_from_strip_to_the_result_is_on_the_stack() {
    let trace = trace("3.9", "' ab '.strip()\n'xéé'.lstrip('x')\n'我ab'.strip('我')\n'😀ab'.rstrip('😀b')");
    let frames: BTreeSet<_> = trace.steps.iter().map(|step| trace.build.name_of(step.function())).collect();
    let expected = "unicode_strip do_argstrip do_strip _PyUnicode_XStrip make_bloom_mask PyUnicode_FindChar findchar \
                    ucs1lib_find_char ucs2lib_find_char ucs4lib_find_char PyUnicode_Substring _PyUnicode_FromASCII \
                    PyUnicode_FromKindAndData _PyUnicode_FromUCS1 _PyUnicode_FromUCS2 _PyUnicode_FromUCS4 \
                    ucs1lib_find_max_char ucs2lib_find_max_char ucs4lib_find_max_char";
    assert_eq!(expected.split_whitespace().find(|name| !frames.contains(name)), None);
}

#[test]
fn memchr_takes_over_past_15_or_40() {
    let method = |chars: &str, times: usize| {
        let steps = trace("3.9", &format!("'a'.strip('{}a')", chars.repeat(times))).steps;
        steps
            .iter()
            .find_map(|step| step.text("method").filter(|_| step.kind == Kind::FindChar).map(str::to_owned))
            .unwrap()
    };
    assert_eq!(
        [method("x", 14), method("x", 15), method("我", 39), method("我", 40)],
        ["loop", "memchr", "loop", "low-byte"]
    );
}

#[test]
fn a_rewrite_is_offered_only_for_what_looks_like_an_affix() {
    let rewrite = |program: &str| trace("3.15", program).rewrite(program).map(|(_, rewritten)| rewritten);
    assert_eq!(rewrite("'é.strip.md5'.rstrip('.md5')").unwrap(), "'é.strip.md5'.removesuffix('.md5')");
    assert_eq!(rewrite("s = b'www.web'\ns.strip(b'www.')").unwrap(), "s = b'www.web'\ns.removeprefix(b'www.')");
    for program in [
        "'a.md5'.lstrip('.md5')",
        "'a\\r\\n'.strip('\\r\\n')",
        "'xax'.strip('x')",
        "'ab'.strip('ba')",
        "f = 'a.md5'.strip\nf('.md5')",
    ] {
        assert_eq!(rewrite(program), None, "{program}");
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn the_methods_agree_with_rust(text in "[ab.n é我😀]{0,50}", part in "[ab.n é我😀]{1,3}") {
        let is_in = |ch| part.contains(ch);
        let expected = [
            text.trim_matches(is_in),
            text.trim_start_matches(is_in),
            text.trim_end(),
            text.strip_suffix(&part).unwrap_or(&text),
            &text.replace(&part, "-"),
            &text.split(&part).collect::<Vec<_>>().join("|"),
            &format!("{text:^60}{}", part.repeat(3)),
        ];
        let calls = "s.strip(p), s.lstrip(p), s.rstrip(), s.removesuffix(p), s.replace(p, '-'), '|'.join(s.split(p)), f'{s:^60}' + p * 3";
        prop_assert_eq!(output("3.10", &format!("s = '{text}'; p = '{part}'\nprint({calls}, sep='\\n')")), expected.join("\n") + "\n");
    }
}
