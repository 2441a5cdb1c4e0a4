//! What the recordings cannot hold: the Windows builds that no interpreter checks, and what a link means.

mod common;

use strscope::link::Link;
use strscope::{Effect, Platform, Request, Trace};

fn run(version: &str, locale: &'static str, program: &str) -> Trace {
    common::whole(&common::on_windows(version, locale, program)).unwrap()
}

fn errors(trace: &Trace) -> Vec<String> {
    let class = |effect: &Effect| if let Effect::Raise { class, .. } = effect { Some(class.to_string()) } else { None };
    trace.effects().filter_map(class).collect()
}

fn sizes_made(trace: &Trace, line: u32) -> Vec<usize> {
    let effects = trace.steps.iter().filter(|step| step.line == line).flat_map(|step| &step.effects);
    effects.filter_map(|effect| if let Effect::Create { size, .. } = effect { Some(*size) } else { None }).collect()
}

#[test]
fn the_narrow_build_has_surrogate_pairs() {
    let program = "import sys\ns = u'\\U0001f600'\nlen(s), s[0], s, sys.maxunicode, s.encode('utf-8')\nunichr(0x1f600)";
    let trace = run("2.7", "cp1252", program);
    assert_eq!(trace.output(), b"(2, u'\\ud83d', u'\\U0001f600', 65535, '\\xf0\\x9f\\x98\\x80')\r\n");
    assert_eq!(errors(&trace), ["ValueError"]);
}

#[test]
fn python_2_in_a_chinese_console() {
    let trace = run("2.7", "cp936", "a = '汉'\na\nprint a\nb = u'汉'\nb\nprint b");
    assert_eq!(trace.output(), b"'\\xba\\xba'\r\n\xba\xba\r\nu'\\u6c49'\r\n\xba\xba\r\n");
    // A header of 32 bytes, `u''`, six bytes for the character, and the terminator.
    assert!(sizes_made(&trace, 5).contains(&(32 + 3 + 6 + 1)), "{:?}", sizes_made(&trace, 5));
}

#[test]
fn the_narrow_build_interns_as_the_wide_one_does() {
    let program = "a = 'word'; b = 'wo' + a[2:]\na is b, a is intern(b)\nc = 'a b'; c += a; c";
    assert_eq!(run("2.7", "cp1252", program).output(), b"(False, True)\r\n'a bword'\r\n");
}

#[test]
fn a_pipe_raises_until_utf_8_mode_is_on() {
    let piped = |version, utf8_mode| {
        let request = Request { terminal: None, utf8_mode, ..common::on_windows(version, "cp1252", "print('汉')") };
        errors(&common::whole(&request).unwrap()).len()
    };
    let outcomes = [piped("3.14", None), piped("3.14", Some(true)), piped("3.15", None), piped("3.15", Some(false))];
    assert_eq!(outcomes, [1, 0, 0, 1]);
    assert!(errors(&run("3.14", "cp1252", "print('汉')")).is_empty());
}

#[test]
fn a_link_with_no_platform_is_linux() {
    let request = Link::parse("v=1&py=3.14&terminal=cp1252&code=print('%E6%B1%89')").request();
    assert_eq!(request.target.platform, Platform::Linux);
    assert_eq!(errors(&common::whole(&request).unwrap()), ["UnicodeEncodeError"]);
}
