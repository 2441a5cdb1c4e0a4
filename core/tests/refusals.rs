//! What is not modelled is refused by name and place, and a paste is read like a clean program.

mod common;

use common::{request, trace};
use strscope::Reason::{self, *};
use strscope::{Mode, Request};

#[track_caller]
fn check(program: &str, reason: Reason, at: &str) {
    let refusal = common::whole(&request("3.11", program)).unwrap_err();
    assert_eq!((refusal.reason, refusal.span.map_or("", |span| &program[span.start..span.end])), (reason, at));
}

#[test]
fn real_python_outside_the_subset_is_not_passed_off_as_an_error() {
    check("s = 'a'\nmatch s:\n    case 'a': pass", NotModelled, "match");
    check("async def f(): pass", NotModelled, "async");
    check("x = 1j", NotModelled, "1j");
    check("input('a')", NotModelled, "input");
    check("import re", NotModelled, "re");
    check("import sys\nsys.settrace", NotModelled, "settrace");
    check("list({'a', 'b'})", Unordered, "list({'a', 'b'})");
    check("hash('a')", RandomHash, "hash('a')");
    check("range(2 ** 70)", BigInteger, "range(2 ** 70)");
    check("f'{'a'}'", NewerFString, "'a'");
    check("import sys; sys.getrefcount('name')", Held, "getrefcount('name')");
    check("import sys; plover = 'plover'; sys.getrefcount(plover)", Held, "getrefcount(plover)");
    check("import sys; sys.getrefcount('word')", Held, "getrefcount('word')");
    check("import sys; [0 for egret in 'a']; sys.getrefcount('egret')", Held, "getrefcount('egret')");
    check("s = '__main__'; s is __name__", Held, "s is __name__");
    check("import sys; s = 'egret'\n'a'.encode(s)\nsys.getrefcount(s)", Uncounted, "getrefcount(s)");
    check("__builtins__ = 1", NotModelled, "__builtins__");
    check("s = 'a b'; id(s + s) == id(s + s)", Reused, "id(s + s) == id(s + s)");
    check("f'{1!z}'", Field, "!");
    check("n = 1000; n is 1000", Arguments, "n is 1000");
    check("import codecs; codecs.encode(b'a', 'zlib')", Codec, "encode(b'a', 'zlib')");
    check("'a'.encode", Uncalled, "'a'.encode");
}

#[test]
fn invalid_python_is_placed() {
    check("x = 1\nlen('a'", Unclosed, "(");
    check("'''a\nb", Unclosed, "'''");
    check("for c in 'a':\nc", MissingBlock, "for c in 'a':");
    check("for c in 'a':\n\tfor d in c:\n        d", MissingBlock, "for d in c:");
    check("import", Unfinished, "import");
    check("print 'C:\\Users'", Mistakes, "'C:\\Users'");
    assert_eq!(strscope::trace(&request("3.9", "\u{A0}print ")).unwrap_err().reason, Unexpected);
    let script = Request { mode: Mode::Script, ..request("3.9", "print 'a'\nx = “é”") };
    assert_eq!(strscope::trace(&script).unwrap().unrun.unwrap().reason, Mistakes);
}

#[test]
fn undefined_behaviour_is_refused() {
    for call in [
        "PyUnicode_FromStringAndSize(b'ab', 9)",
        "PyUnicode_FromWideChar('ab', 9)",
        "PyUnicode_FromKindAndData(4, b'abcd', 1)",
        "PyUnicode_FromString(None)",
    ] {
        check(call, UndefinedBehaviour, call);
    }
    check("s = PyUnicode_FromStringAndSize(None, 3)\nprint(s)", Unready, "print(s)");
}

#[test]
fn each_limit_is_named() {
    check(&"#".repeat(65537), ProgramLimit, "");
    check(&"(".repeat(33), NestingLimit, "(");
    check(&format!("{}1", "-".repeat(40)), NestingLimit, "-");
    check("'a' * 9999999999", BlockLimit, "'a' * 9999999999");
    check("bytes(9999999999)", BlockLimit, "bytes(9999999999)");
    check("while True: pass", StatementLimit, "while True:");
    check("t = 0\nfor n in range(300): t = t,\nt", NestingLimit, "t");
    check("10 ** 10 ** 10", IntegerLimit, "10 ** 10 ** 10");
    check("for n in range(99): 'ab' * 9000000 == ''", WorkLimit, "'ab' * 9000000");
    check("b = b'~\\n' * 4000000\nfor n in range(99): b.decode('hz')", WorkLimit, "decode('hz')");
    check("'a'.encode('a' * 100001)", NameLimit, "encode('a' * 100001)");
    check(
        "import codecs\nfor n in range(200): codecs.lookup('utf8' + ' ' * (99000 + n))",
        WorkLimit,
        "lookup('utf8' + ' ' * (99000 + n))",
    );
    check("[0] * 2000001", ItemLimit, "[0] * 2000001");
}

#[test]
fn a_paste_gives_the_same_steps_as_clean_text() {
    let events = |program: &str| {
        trace("3.9", program).steps.into_iter().map(|step| (step.kind, step.values)).collect::<Vec<_>>()
    };
    let clean = events("s = '''é\n  >>> x'''\nfor c in s[:1]:\n    c.encode('utf-8')");
    for paste in [
        "\u{FEFF}s = '''é\r\n  >>> x'''\r\nfor c in s[:1]:\r\n    c.encode('utf-8')\r\n",
        "\n\ns = '''é\n  >>> x'''  # note\n\nfor c in s[:1]:\n\n\tc.encode('utf-8')  \n\n",
        "  s = '''é\n  >>> x'''\n  for c in s[:1]:\n      c.encode('utf-8')",
        ">>> s = '''é\n...   >>> x'''\n>>> for c in s[:1]:\n...     c.encode('utf-8')\n...\nb'\\xc3\\xa9'\n>>>",
        "Python 3.9.23 on linux\nType \"help\" for more.\n>>> s = '''é\n...   >>> x'''\n>>> for c in s[:1]:\n...     c.encode('utf-8')",
        "```python\ns = '''é\n  >>> x'''\nfor c in s[:1]:\n    c.encode('utf-8')\n```",
        "s = '''é\r  >>> x'''\rfor c in s[:1]:\r    c.encode('utf-8')",
    ] {
        assert_eq!(events(paste), clean, "{paste:?}");
    }
}

#[test]
fn only_text_is_offered_as_a_string() {
    let offer = |text: &str| common::offer(text).filter(|offer| offer.slip.name() == "text").map(|offer| offer.program);
    assert_eq!(offer("你好").unwrap(), "s = '你好'");
    assert_eq!(offer("Hello, world!\r\n").unwrap(), "s = 'Hello, world!'");
    assert_eq!(offer("it's not\nC:\\").unwrap(), "s = 'it\\'s not\\nC:\\\\'");
    for code in ["'abc", "s.decode()", "x = y", "b'a", "print 'a'", "1 + 1", "import os", ""] {
        assert_eq!(offer(code), None, "{code}");
    }
}
