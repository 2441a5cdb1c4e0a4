mod common;

use proptest::prelude::*;

const CLEAN: &str = "s = '''a\n  >>> “b”\n'''\nfor c in 'é我':\n    print(c, len(s))";

fn story(program: &str) -> Vec<String> {
    common::trace("3.15", program).steps.iter().map(|step| format!("{:?}", step.event)).collect()
}

#[test]
fn a_paste_gives_the_same_trace_as_clean_input() {
    let prompted = |before: &str, between: &str, after: &str| {
        let prompt = |index| if matches!(index, 0 | 3) { ">>>" } else { "..." };
        let line = |(index, line)| format!("{before}{} {between}{line}{after}\n", prompt(index));
        CLEAN.lines().enumerate().map(line).collect::<String>()
    };
    for paste in [
        prompted("\x1B[1;35m", "\x1B[0m", ""),
        prompted("\x1B[32m", "", "\x1B[0m"),
        ">>> s = '''a\n...   >>> “b”\n... '''\n>>> for c in 'é我':\n...     print(c, len(s))\n...\né 12\n我 12\n>>> "
            .to_owned(),
        "IPython 9.0 -- An enhanced Interactive Python.\n\nIn [1]: s = '''a\n   ...:   >>> “b”\n   ...: '''\n\n\
         In [12]: for c in 'é我':\n    ...:     print(c, len(s))\n    ...:\nOut[12]: 'é'\n\nIn [13]:"
            .to_owned(),
        format!("\n```python\n{CLEAN}\n```\n"),
        format!("~~~\n{CLEAN}\n~~~"),
        format!("\u{FEFF}\r\n\r\n{}\r\n", CLEAN.replace('\n', "\r\n")),
    ] {
        assert_eq!(story(&paste), story(CLEAN), "{paste}");
    }
    assert_eq!(common::output("3.15", "```\nprint('''\n```\n''')\n```"), "\n```\n\n");
    assert_eq!(common::output("3.15", ">>> len('''\n... \x1B[0m\n... ''')"), "6\n");
}

#[test]
fn a_repair_mends_the_delimiters_and_the_syntax() {
    for (broken, kind, mended) in [
        ("s = ‘it’s’.encode（“utf-8”）", "quotes", "s = 'it’s'.encode(\"utf-8\")"),
        ("print(‘don't，“ok”’)  # ‘x’", "quotes", "print(\"don't，“ok”\")  # ‘x’"),
        ("s = 'abc’", "quotes", "s = 'abc'"),
        ("len（'你好，世界'）", "punctuation", "len('你好，世界')"),
        (">>> print 'print a', 1  # b\r\nprint a 1\r\n", "python2", ">>> print('print a', 1)  # b\r\nprint a 1\r\n"),
        (
            "for n in xrange(2): print unichr(n),; print ur'a'",
            "python2",
            "for n in range(2): print(chr(n), end=' '); print(r'a')",
        ),
        ("他说“你好”，走了", "text", "s = '他说“你好”，走了'"),
    ] {
        let offer = common::offer(broken).expect(broken);
        assert_eq!((offer.kind, offer.program.as_str()), (kind, mended));
        assert!(common::offer(mended).is_none(), "{mended}");
    }
}

proptest! {
    #![proptest_config(common::seeded(200))]

    #[test]
    fn a_repair_never_changes_a_literal(text in "([a‘’“”（，<> #;]|print |unicode\\(){0,8}") {
        let offer = common::offer(&format!("print '{text}'，“x”")).unwrap();
        prop_assert_eq!(common::output("3.15", &offer.program), format!("{text} x\n"));
    }
}
