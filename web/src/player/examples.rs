//! The examples menu. Titles are `example-<id>` in `player.ftl`, and the layout tests visit every entry.

use strscope::Request;

pub struct Example {
    pub id: &'static str,
    pub group: &'static str,
    /// The version that it needs in order to make its point. Otherwise the chosen one stays.
    pub python: Option<&'static str>,
    pub program: &'static str,
    /// The place at which it opens, past any lines that only set it up.
    pub start: &'static str,
}

impl Example {
    pub fn is_shown_by(&self, request: &Request) -> bool {
        self.program == request.program && self.python.is_none_or(|python| python == request.profile.version)
    }
}

const fn example(group: &'static str, id: &'static str, program: &'static str) -> Example {
    Example { id, group, python: None, program, start: "1" }
}

const fn on(python: &'static str, example: Example) -> Example {
    Example { python: Some(python), ..example }
}

const fn from(start: &'static str, example: Example) -> Example {
    Example { start, ..example }
}

const NINE_CHARACTERS: &str = "b = '我是一个自由开发者'.encode()\nb.decode()";

/// The page opens with the first.
pub static EXAMPLES: &[Example] = &[
    example("making", "four-widths", "s = 'aé我😀'"),
    on("3.9", from("2", example("making", "guess", NINE_CHARACTERS))),
    on("3.15", from("2", example("making", "count", NINE_CHARACTERS))),
    on("3.15", from("2", example("making", "explicit-strict", "b = '你好'.encode()\nb.decode('utf-8', 'strict')"))),
    on("3.13", from("2", example("making", "ascii", "b = b'Eight bytes at a time'\nb.decode()"))),
    example("making", "literal", "s = '你好'"),
    example("making", "escapes", r"s = 'caf\xe9\n\u6211'"),
    example("making", "latin-1", r"b'caf\xe9'.decode('latin-1')"),
    from("2", example("making", "singleton", "b = 'é'.encode()\nb.decode()")),
    on("3.13", from("2", example("making", "long", "b = ('strscope ' * 2000 + '😀').encode()\ns = b.decode()"))),
    example("errors", "strict", r"b'caf\xe9 au lait'.decode()"),
    example("errors", "replace", r"b'caf\xe9 au lait'.decode('utf-8', 'replace')"),
    example(
        "errors",
        "surrogateescape",
        "s = b'caf\\xe9'.decode('utf-8', 'surrogateescape')\ns.encode('utf-8', 'surrogateescape')",
    ),
    example("errors", "surrogatepass", r"s = b'a\xed\xa0\x80'.decode('utf-8', 'surrogatepass')"),
    from(
        "2",
        example("errors", "overallocate", "b = b'\\xff\\xffabcdefghijklmn'\ns = b.decode('utf-8', 'backslashreplace')"),
    ),
    from(
        "3",
        example("errors", "chunk", "import codecs\nb = '你好'.encode()[:5]\ncodecs.utf_8_decode(b, 'strict', False)"),
    ),
    from(
        "2",
        example(
            "showing",
            "sizes",
            "from sys import getsizeof\ngetsizeof('abc')\ngetsizeof('abé')\ngetsizeof('ab我')\ngetsizeof('ab😀')",
        ),
    ),
    example("showing", "invisible", "s = 'e\\u0301\\u200bשלום\\t'\ns"),
    from("2", example("c-api", "from-string", "b = b'caf\\xc3\\xa9\\x00ignored'\nPyUnicode_FromString(b)")),
    from("2", example("c-api", "from-string-and-size", "b = '你好世界'.encode()\nPyUnicode_FromStringAndSize(b, 6)")),
    on("3.11", from("2", example("c-api", "from-unicode", "s = '宽字符 wide'\nPyUnicode_FromUnicode(s, 3)"))),
    example("c-api", "from-kind-and-data", r"PyUnicode_FromKindAndData(2, b'h\0i\0!\0', 3)"),
    on(
        "3.9",
        from(
            "2",
            example("c-api", "null-buffer", "import sys\ns = PyUnicode_FromStringAndSize(None, 3)\nsys.getsizeof(s)"),
        ),
    ),
    from(
        "3",
        example(
            "c-api",
            "utf8-cache",
            "import sys\ns = '你好'\nsys.getsizeof(s)\nb = PyUnicode_AsUTF8(s)\nsys.getsizeof(s)",
        ),
    ),
];
