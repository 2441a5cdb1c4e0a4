//! The examples menu. Titles are `example-<id>` in `player.ftl`, and the layout tests visit every entry.

use strscope_trace::computer::Computer;
use strscope_trace::file::Saved;
use strscope_trace::frame::Detail;
use strscope_trace::{Mode, Release, Request};

pub struct Example {
    pub id: &'static str,
    pub group: &'static str,
    /// The version that it needs in order to make its point. Otherwise the chosen one stays.
    pub python: Option<&'static str>,
    pub program: &'static str,
    /// The place at which it opens, past any lines that only set it up.
    pub start: &'static str,
    pub detail: Detail,
    computer: Computer,
    /// Unless it is the computer's.
    terminal: Option<&'static str>,
    /// A script's encoding, and whether it has a BOM.
    saved: Option<(&'static str, bool)>,
}

impl Example {
    pub fn request(&self, chosen_version: Release) -> Request {
        // An example that names no version is written in Python 3.
        let usual = if chosen_version.is_python2() { Release::NEWEST } else { chosen_version };
        let release = self.python.and_then(Release::named).unwrap_or(usual);
        let (mode, saved) = self.file();
        let mut request =
            Request { mode, saved, prologue: self.start == PROLOGUE, ..Request::prompt(release, self.program) };
        self.computer.put_in(&mut request);
        request.terminal = self.terminal.map(str::to_owned).or(request.terminal);
        request
    }

    pub fn is_shown_by(&self, request: &Request) -> bool {
        self.program == request.program
            && self.python.is_none_or(|python| python == request.target.release.version())
            && (self.computer == Computer::LINUX || Computer::of(request) == Some(self.computer))
            && (self.saved.is_none() || self.file() == (request.mode, request.saved.clone()))
    }

    fn file(&self) -> (Mode, Saved) {
        self.saved.map(|(encoding, has_bom)| (Mode::Script, Saved::new(encoding, has_bom))).unwrap_or_default()
    }
}

const fn example(group: &'static str, id: &'static str, program: &'static str) -> Example {
    Example {
        id,
        group,
        python: None,
        program,
        start: "1",
        detail: Detail::Story,
        computer: Computer::LINUX,
        terminal: None,
        saved: None,
    }
}

const fn on(python: &'static str, example: Example) -> Example {
    Example { python: Some(python), ..example }
}

const fn from(start: &'static str, example: Example) -> Example {
    Example { start, ..example }
}

const fn printing_to(terminal: &'static str, example: Example) -> Example {
    Example { terminal: Some(terminal), ..example }
}

const fn in_lines(id: &'static str, program: &'static str) -> Example {
    Example { detail: Detail::Lines, ..example("lines", id, program) }
}

const fn with(computer: Computer, example: Example) -> Example {
    Example { computer, ..example }
}

const fn saved_as(encoding: &'static str, example: Example) -> Example {
    Example { saved: Some((encoding, false)), ..example }
}

const fn python2_script(group: &'static str, id: &'static str, program: &'static str) -> Example {
    on("2.7", saved_as("utf-8", example(group, id, program)))
}

/// The line on which the prologue's steps are.
const PROLOGUE: &str = "0";
const CAFES: &str = "from unicodedata import normalize\na = 'café'\nb = 'cafe\\u0301'\nlen(a), len(b)\na == b\na == normalize('NFC', b)";
const SHARED_STRINGS: &str =
    "def shout(word):\n    return word.upper() + '!'\nname = 'Zoë'\nwords = [name, 'hi']\nwords.append(shout(name))";
const WESTERN: Computer = Computer::windows("cp1252");
const CHINESE: Computer = Computer::windows("cp936");
const CHECK_MARK: &str = "print('done ✓')";
const TO_DO_LIST: &str = "with open('todo.txt', 'w') as f:\n    f.write('tea ✓')";
const LINE_ENDS: &str = "with open('a.txt', 'w') as f: f.write('a\\nb\\n')\nopen('a.txt', 'rb').read()";
const MAIL: &str =
    "import codecs\njp = codecs.lookup('iso-2022-jp')\nb = 'Re: 会議'.encode('iso-2022-jp')\nb.decode('ascii')";
const DOMAIN: &str = "import codecs\nidna = codecs.lookup('idna')\n'Bücher.example'.encode('idna')";
const OWN_SEARCH: &str = "import codecs\ndef find(name):\n    if name == 'utf8mb4':\n        return codecs.lookup('utf-8')\n\
    codecs.register(find)\nb = 'é'.encode('UTF8MB4')";
const NINE_CHARACTERS: &str = "b = '我是一个自由开发者'.encode()\nb.decode()";
const LOOP_IN_FUNCTION: &str = "def spell(s):\n    for c in 'wxyz':\n        s += c\n    return s\nspell('uv')";
const LOOP_IN_MODULE: &str = "s = 'uv'\nfor c in 'wxyz':\n    s += c";
const LOOP_WITH_JOIN: &str = "parts = ['uv']\nfor c in 'wxyz':\n    parts.append(c)\n''.join(parts)";
const TWO_SPELLINGS: &str =
    "from unicodedata import normalize\na = 'café'\nb = 'cafe\\u0301'\na == b\na == normalize('NFC', b)";
const ECHO_AND_PRINT: &str = "a = '汉'\nb = u'汉'\na\nb\nprint a\nprint b";
const BYTE_LITERAL: &str = "# coding: utf-8\ns = '中文'\nprint repr(s), s";
const UNICODE_LITERAL: &str = "# coding: utf-8\ns = u'中文'\nprint repr(s)";
const OPEN_DEFAULT: &str = "with open('a.txt', 'wb') as f: f.write('a — b'.encode())\nopen('a.txt').read()";
const GBK_COOKIE: &str = "# coding: gbk\ns = '中文'\nprint repr(s), s";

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
    example("lookup", "cp936", "b = '汉'.encode('cp936')\nb = '字'.encode('cp936')"),
    from(PROLOGUE, example("lookup", "prologue", "import codecs\ncodecs.lookup('ISO 8859-15').name")),
    example("lookup", "unknown", "'shop'.encode('utf8mb4')"),
    from("5", example("lookup", "own-search", OWN_SEARCH)),
    from(
        "3",
        example(
            "codecs",
            "gbk",
            "import codecs\ngbk = codecs.lookup('gbk')\nb = '汉'.encode('gbk')\nb = '喆'.encode('gbk')\nb = '—'.encode('gbk')",
        ),
    ),
    example("codecs", "utf-16", "b = '😀'.encode('utf-16')\ns = b.decode('utf-16')"),
    example("codecs", "xmlcharrefreplace", "b = '5 €'.encode('ascii', 'xmlcharrefreplace')"),
    from(
        "4",
        example(
            "codecs",
            "incremental",
            "import codecs\nmake = codecs.getincrementaldecoder\nd = make('utf-8')()\ns = d.decode(b'\\xe5\\xa4\\xa9\\xe6')\ns = d.decode(b'\\xb0\\x94')",
        ),
    ),
    from("3", example("codecs", "mail", MAIL)),
    from("3", example("codecs", "domain", DOMAIN)),
    from(
        "3",
        example("codecs", "base64", "import codecs\nc = codecs.lookup('base64')\ncodecs.encode(b'Python', 'base64')"),
    ),
    from("2", example("mojibake", "as-cp1252", "b = 'Señor'.encode('utf-8')\nb.decode('cp1252')")),
    from("2", example("mojibake", "gbk-as-utf-8", "b = '中文'.encode('gbk')\nb.decode('utf-8')")),
    from(
        "2",
        example(
            "mojibake",
            "kunjinkao",
            "b = '中'.encode('gbk')\nlost = b.decode('utf-8', 'replace')\nb = lost.encode('utf-8')\nb.decode('gbk')",
        ),
    ),
    on("3.14", printing_to("gbk", example("mojibake", "terminal", "print('汉')\n'€'\nprint('€')"))),
    with(WESTERN, on("3.14", example("windows", "my-machine", TO_DO_LIST))),
    with(WESTERN, on("3.14", example("windows", "console", CHECK_MARK))),
    with(WESTERN.redirected(), on("3.14", example("windows", "redirected", CHECK_MARK))),
    with(WESTERN, example("windows", "line-ends", LINE_ENDS)),
    with(WESTERN, example("windows", "best-fit", "'1/∞'.encode('mbcs', 'replace')")),
    with(WESTERN, on("2.7", example("windows", "narrow-build", "s = u'\\U0001f600'\nlen(s)\ns[0]"))),
    from("2", example("strip", "md5", "filename = 'abc_00005.md5'\nfilename.strip('.md5')")),
    example("strip", "false-positive", "'n.md5'.strip('.md5')"),
    from("2", example("strip", "zero-width", "s = ' \\u200bmenu\\xa0'\ns.strip()")),
    from(
        "3",
        example(
            "building",
            "emoji",
            "from sys import getsizeof\nlog = 'ok ' * 2000\ngetsizeof(log)\nlog += '🚀'\ngetsizeof(log)",
        ),
    ),
    on("3.10", example("building", "append", "s = '-'.join(['a', 'b'])\ns += '-c'")),
    on("3.13", example("building", "loop-in-function", LOOP_IN_FUNCTION)),
    on("3.13", example("building", "loop-in-module", LOOP_IN_MODULE)),
    on("3.13", example("building", "loop-with-join", LOOP_WITH_JOIN)),
    on("3.13", example("building", "format-widens", "'{} and {}'.format('hello', 'é我')")),
    example("building", "upper", "'Straße'.upper()"),
    from("4", example("building", "two-spellings", TWO_SPELLINGS)),
    from("2", example("building", "narrow", "s = '我ab'\nt = s[1:]")),
    example("sharing", "twins", "a = 'ready?'\nb = 'ready?'\na == b\na is b"),
    example("sharing", "interned", "a = 'plover'\nb = 'plo' + 'ver'\na is b"),
    from(
        "2",
        example(
            "sharing",
            "intern",
            "import sys\na = sys.intern('two words')\nb = sys.intern('two words')\nsys.getrefcount(a)",
        ),
    ),
    on(
        "3.15",
        from("2", example("sharing", "immortal", "import sys\na = chr(233)\nb = 'café'[3]\nsys.getrefcount(b)")),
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
    on("2.7", from("3", with(CHINESE, example("python2", "echo-and-print", ECHO_AND_PRINT)))),
    python2_script("python2", "softspace", "print 'a',\nprint 'b\\n',\nprint 'c'"),
    python2_script("python2", "implicit-ascii", "# coding: utf-8\nprint '你好' + u'中国'"),
    python2_script("python2", "encode-a-str", "# coding: utf-8\n'中文'.encode('utf-8')"),
    python2_script(
        "python2",
        "default-utf-8",
        "# coding: utf-8\nimport sys; reload(sys)\nsys.setdefaultencoding('utf-8')\nprint '你好' + u'中国'",
    ),
    python2_script(
        "python2",
        "default-gbk",
        "# coding: utf-8\nimport sys; reload(sys)\nsys.setdefaultencoding('gbk')\nprint '你好' + u'中国'",
    ),
    python2_script("files", "no-cookie", "s = '中文'\nprint(len(s))"),
    Example { saved: Some(("utf-8", true)), ..python2_script("files", "bom-only", "s = u'中文'\nprint(len(s))") },
    python2_script("files", "byte-literal-utf-8", BYTE_LITERAL),
    saved_as("gbk", python2_script("files", "byte-literal-gbk", BYTE_LITERAL)),
    python2_script("files", "unicode-literal-utf-8", UNICODE_LITERAL),
    saved_as("gbk", python2_script("files", "unicode-literal-gbk", UNICODE_LITERAL)),
    python2_script("files", "gbk-cookie-utf-8", GBK_COOKIE),
    saved_as("gbk", python2_script("files", "gbk-cookie-gbk", GBK_COOKIE)),
    saved_as("gbk", example("files", "gbk-file", "# coding: gbk\nprint('中文')")),
    with(CHINESE, on("3.14", from("2", example("files", "open-default", OPEN_DEFAULT)))),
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
    in_lines("cafes", CAFES),
    in_lines("family", "family = '👨\u{200D}👩\u{200D}👧'\nlen(family)\nflag = '🇯🇵'\nflag[0]"),
    in_lines("shared-strings", SHARED_STRINGS),
    in_lines("marked-error", "price = 'only 5 €'\nprice.encode('latin-1')"),
];
