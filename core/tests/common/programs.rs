//! Generated programs. They bind only `s`, `b`, `t`, `d`, `f` and `c`.

use proptest::prelude::*;
use proptest::sample::{Index, select};

/// Leaves nothing alive: the echo and the error make the prompt let go of `_` and of its last exception.
pub const CLEAN_UP: &str = "s = b = t = d = f = c = 0\n0\nnope";

#[derive(Clone, Copy, Debug, PartialEq)]
enum Type {
    Text,
    Bytes,
    Texts,
    Other,
}
use Type::*;

const VALUES: &[(&str, Type)] = &[
    ("s", Text),
    ("u'é我 x'", Text),
    ("u'\\udc80x'", Text),
    ("u''", Text),
    ("u'a' 'b'", Text),
    ("u'plo' + 'ver'", Text),
    ("b", Bytes),
    ("b'\\xe6\\x88'", Bytes),
    ("b'' b'a b'", Bytes),
    ("[s, s + s]", Texts),
    ("(u'a b', u'a b', s)", Texts),
];

/// What an expression of one type can be put in, at `@`, and the type that this gives.
const OPERATIONS: &[(Type, &str, Type)] = &[
    (Text, "@.strip()", Text),
    (Text, "@.rstrip(s)", Text),
    (Text, "@[1:]", Text),
    (Text, "@[::-1]", Text),
    (Text, "@[2]", Text),
    (Text, "@ * 3", Text),
    (Text, "@ + s", Text),
    (Text, "@.join([s, s])", Text),
    (Text, "@.replace(u'a', s)", Text),
    (Text, "u'<%s>' % @", Text),
    (Text, "u'{0:>9}'.format(@)", Text),
    (Text, "@.nope", Text),
    (Text, "@.encode('utf-8')", Bytes),
    (Text, "@.encode('GBK', 'xmlcharrefreplace')", Bytes),
    (Text, "@.encode('utf-16')", Bytes),
    (Text, "@.encode('cp1252')", Bytes),
    (Text, "codecs.encode(@, 'cp1251', 'replace')", Bytes),
    (Text, "@.split()", Texts),
    (Text, "list(@)", Texts),
    (Text, "@ is s", Other),
    (Text, "@ in s", Other),
    (Text, "f.write(@)", Other),
    (Text, "sys.getsizeof(@)", Other),
    (Bytes, "@[1:]", Bytes),
    (Bytes, "@ + b", Bytes),
    (Bytes, "@.strip(b[:1])", Bytes),
    (Bytes, "@.decode('utf-8')", Text),
    (Bytes, "@.decode('ascii', 'replace')", Text),
    (Bytes, "@.decode('shift_jis', 'ignore')", Text),
    (Bytes, "@.decode('utf-32', 'replace')", Text),
    (Bytes, "codecs.decode(@, 'cp1253')", Text),
    (Bytes, "d.decode(@)", Text),
    (Bytes, "codecs.utf_8_decode(@)", Other),
    (Texts, "u'-'.join(@)", Text),
    (Texts, "@[0]", Text),
    (Texts, "@ * 2", Texts),
    (Texts, "list(@) + [s]", Texts),
    (Texts, "repr(@)", Other),
    (Texts, "u''.join(x + s for x in @)", Text),
    (Texts, "sorted(@, key=lambda x: x + s)", Texts),
    (Texts, "list({x: x + s for x in @}.values())[:0] + [s]", Texts),
    (Text, "(lambda x, y=s + s, *z: x + y)(@)", Text),
    (Text, "s and @ or s + s", Text),
    (Text, "s + s if u'' < @ <= s else s * 2", Text),
    (Other, "(@, s)", Other),
];

/// Statements that take any value, and some for each type.
const STATEMENTS: &[(Option<Type>, &str)] = &[
    (None, "@"),
    (None, "t = @"),
    (None, "t = c = @; t; c = 'a b'"),
    (None, "print(@)"),
    (Some(Text), "s = @"),
    (Some(Text), "s += @"),
    (Some(Text), "t = f'{s!r:>9}é' + @"),
    (Some(Text), "t = sys.intern(@ + ' ')"),
    (Some(Text), "t = [c.encode('ascii') for c in @]"),
    (Some(Bytes), "b = @"),
    (Some(Texts), "for c in @:\n  t = c + s"),
    (Some(Texts), "t = [c + s for c in @ if c]"),
    (None, "def t(x=s + s):\n  'A doc.'\n  y = x + s\n  return @\nc = t()"),
    (None, "def t(x):\n  def inner(): return [x, @]\n  return inner\nc = t(s + s); c()"),
    (None, "def t(x):\n  try:\n    yield x + s\n    yield @\n  except TypeError: pass\nc = t(s * 2); next(c); next(c)"),
    (None, "try:\n  t = [s + s, @]\nexcept ValueError as c:\n  t = c.args\nfinally:\n  c = s * 2"),
    (None, "while True:\n  try:\n    t = @\n  finally:\n    break"),
    (None, "with open('other', 'w') as c:\n  t = @"),
    (None, "t = {'k': s + s}; t['k'] = @; del t['k']"),
    (None, "assert not s, [@]"),
    (Some(Text), "def t(x):\n  x += @\n  x += s\n  return x\nc = t(s * 2)"),
    (Some(Texts), "t, c = (@)[:2]"),
];

fn program_of(line: impl Strategy<Value = String>) -> impl Strategy<Value = String> {
    prop::collection::vec(line, 1..4).prop_map(|lines| {
        let objects = "d = codecs.getincrementaldecoder('utf-8')(); f = open('a file', 'w')";
        format!("import sys, codecs; s = u'aé😀'; b = s.encode('utf-8'); {objects}\n{}", lines.join("\n"))
    })
}

/// Programs whose operations suit their values, though a codec or an index may still fail.
pub fn sound() -> impl Strategy<Value = String> {
    let choices = (select(VALUES), prop::collection::vec(any::<Index>(), 0..4), any::<Index>());
    program_of(choices.prop_map(|((value, mut kind), operations, statement)| {
        let mut expression = value.to_owned();
        for choice in operations {
            let suited: Vec<_> = OPERATIONS.iter().filter(|(takes, ..)| *takes == kind).collect();
            let (_, operation, gives) = choice.get(&suited);
            (expression, kind) = (operation.replace('@', &format!("({expression})")), *gives);
        }
        let suited: Vec<_> = STATEMENTS.iter().filter(|(takes, _)| takes.is_none_or(|takes| takes == kind)).collect();
        statement.get(&suited).1.replace('@', &format!("({expression})"))
    }))
}

pub fn mostly_sound() -> impl Strategy<Value = String> {
    prop_oneof![4 => sound(), 1 => careless()]
}

/// Pieces of programs with no thought for their types. Most are refused.
pub fn careless() -> impl Strategy<Value = String> {
    let values = [
        "s",
        "b",
        "_",
        "'é我'",
        "'\\udc80x'",
        "b'\\xe6\\x88'",
        "''",
        "'a' 'b'",
        "'\\x4'",
        "3",
        "-1",
        "9223372036854775807",
        "None",
        "[s, b]",
        "(s,)",
        "range(3)",
        "str",
        "sys.getsizeof",
        "codecs.utf_8_decode",
        "sys.intern(s + s)",
        "sys.getrefcount(b)",
        "f'{s!r:>9}é{b}'",
        "[c + s for c in s if c]",
        "('a b', ('a b', 'c'))",
        "['xy', 'xy', 1]",
        "'{} %s'",
        "codecs.lookup('l1')",
        "codecs.getincrementaldecoder('hz')()",
        "PyUnicode_FromStringAndSize(None, 2)",
        "PyUnicode_AsUTF8(s)",
        "PyUnicode_FromKindAndData(4, b, 1)",
        "PyUnicode_FromWideChar(s, 1)",
        "bytes(b)",
        "list(s)",
        "ascii(s)",
        "print(s, b)",
    ];
    let suffixes = [
        "",
        "",
        "",
        ".encode()",
        ".decode()",
        ".decode('ascii', 'backslashreplace')",
        ".encode(errors='replace')",
        ".hex()",
        ".strip()",
        ".rstrip(s)",
        ".removeprefix(b)",
        ".join([s, s])",
        ".split(s[:1])",
        ".replace(b[:1], b)",
        ".format(s, b)",
        " % s",
        " is s",
        " in s",
        ".encode('GBK', 'xmlcharrefreplace')",
        ".encode('utf-16', 'surrogateescape')",
        ".encode('cp1252')",
        ".decode('shift_jis', 'surrogateescape')",
        ".decode('utf-32', 'replace')",
        ".decode('unicode_escape')",
        ".encode(s)",
        ".decode(b)",
        ".encode",
        "[1:]",
        "[::-1]",
        "[0]",
        "(b)",
        "(s)",
        " * 3",
        " * -2",
        " + s",
        " + b",
        " == s",
        ", s",
    ];
    let starts = [
        "",
        "",
        "",
        "s = ",
        "b = ",
        "s += ",
        "s, b = ",
        "for s in b: ",
        "for b in s:\n  ",
        "pass; ",
        "s, *b = ",
        "s[0] = ",
        "del ",
        "raise ",
        "assert ",
        "t = lambda: ",
        "def t(): yield ",
        "class t: s = ",
    ];
    let line =
        (select(starts.to_vec()), select(values.to_vec()), prop::collection::vec(select(suffixes.to_vec()), 0..3));
    program_of(line.prop_map(|(start, value, suffixes)| format!("{start}{value}{}", suffixes.concat())))
}
