"""The groups of generate.py for Python 2: its two string types, their codecs, literals and printing."""

import random

import codec_groups
import string_groups
from samples import ENCODE_HANDLERS, SPACES, Case, text

TERMINALS = {
    "utf-8": "汉é😀",
    "cp936": "汉中é",
    "cp1252": "é€ñ",
    "latin-1": "éñ",
    "iso-8859-1": "éñ",
    "UTF8": "汉é",
    "shift_jis": "表あ",
}
DEFAULTS = ["", "", "", "reload(sys); sys.setdefaultencoding('utf-8')", "reload(sys); sys.setdefaultencoding('gbk')"]


def case(program: str, **fields: str | None) -> list[Case]:
    return [{"suite": "behaviour", "pythons": ["2.7"], "program": program, **fields}]


def print2(rng: random.Random) -> list[Case]:
    terminal = rng.choice(["utf-8", "cp936", "cp1252", "ascii"])
    word = (text(rng) + rng.choice(["", "", "'", '"', "\t", "\n"])).encode(terminal, "ignore")
    choices = (
        "a; b; print a; print b; print a, b; print repr(b), len(a); print [a, b]; a + b; a == b; str(b); unicode(a); "
        "a.encode('utf-8'); print a.strip(), b.strip(); sys.getsizeof(a), sys.getsizeof(b)"
    )
    lines = rng.sample(choices.split("; "), 3)
    return case("\n".join(["import sys", f"a = {repr(word)[1:]}", f"b = u{text(rng)!a}", *lines]), terminal=terminal)


def mixing(rng: random.Random) -> list[Case]:
    """Every way in which `str` meets `unicode`, under several default encodings."""

    def word() -> str:
        return rng.choice(["", " ", "ab", "a b\n", text(rng), rng.choice(SPACES) + text(rng)[:2] + rng.choice(SPACES)])

    def value(depth: int = 0) -> str:
        if depth == 0:
            return rng.choice(["a", "b", "c", "d", "'x'", "u'y'", "'\\xe9'"])
        one, other, bounds = value(depth - 1), value(), rng.choices(["", "", "1", "2", "-1", "-3"], k=rng.randint(2, 3))
        template = rng.choice(["'", "u'"]) + rng.choice(["", "\\xc3\\xa9", "<"])
        width, conversion = rng.choice(["", "", "6", ".2"]), rng.choice(["", "", "!s", "!r"])
        tail = rng.choice(["", "\\xff"])
        return rng.choice(
            [
                f"({one} + {other})",
                f"({one} * {rng.randint(-1, 3)})",
                f"{one}[{':'.join(bounds)}]",
                f"{one}[{rng.randint(-2, 2)}]",
                f"{one}.{rng.choice(['strip', 'lstrip', 'rstrip'])}({rng.choice(['', other, 'None', '1'])})",
                f"{other}.join([{', '.join(rng.sample([one, value(), value(), '1'], rng.randint(0, 3)))}])",
                f"{other}.join({one})",
                f"{one}.replace({other}, {value()})",
                f"{rng.choice(['str', 'unicode', 'repr', 'bytes'])}({rng.choice([one, one, f'[{one}]', '7'])})",
                f"unicode({one}, {rng.choice(['utf-8', 'utf8', 'gbk', 'latin-1'])!r})",
                f"{one}.{rng.choice(['en', 'de'])}code({rng.choice(['', *map(repr, ['utf-8', 'gbk', 'cp1252'])])})",
                f"({template}%{width}{rng.choice('ssr')}|%d|%s{tail}' % ({one}, 5, {other}))",
                f"{template}{{0{conversion}:{width}}}{{1}}'.format({one}, {other})",
            ]
        )

    def statement() -> str:
        return rng.choice(
            [
                *[value(1), value(2)] * 2,
                f"print {value(1)}, {value()}{rng.choice(['', ','])}",
                f"print ({value()}, 1), None,; {value()}",
                f"{value(1)} {rng.choice(['==', '!=', 'in', 'not in'])} {value()}",
                f"{value()} in [{value()}, 1], {value()} + {rng.choice(['1', 'None', '[]'])}",
                f"{value()}.split({rng.choice(['', value()])}), {value()}.isspace()",
                f"{rng.choice('abcd')} += {value(1)}",
                f"[ord(x) for x in {value()}], x, type({value()}), sys.getsizeof({value(1)})",
                f"for x in {value()}: print x,",
                f"chr({rng.randint(250, 260)}), unichr({rng.randint(0, 1200000)}), range(2), sys.getdefaultencoding()",
                "print sys.stdout.encoding; print",
            ]
        )

    names = f"a = {repr(word().encode())[1:]}; b = u{word()!a}; c = {repr(word().encode())[1:]}; d = u{word()!a}"
    program = "\n".join(["import sys", rng.choice(DEFAULTS), f"x = 0; {names}", *(statement() for _ in range(6))])
    mode, terminal = rng.choice(["prompt"] * 3 + ["script"]), rng.choice(["utf-8", "utf-8", "cp936", None])
    return case(program, mode=mode, terminal=terminal)


def typed(rng: random.Random) -> list[Case]:
    """Literals as a terminal sends them."""
    terminal = rng.choice([*TERMINALS, None])
    escapes = [
        "\\\\",
        "\\n",
        "\\x4",
        "\\xe9",
        "\\u621",
        "\\u6c49",
        "\\U0001f600",
        "\\U00110000",
        "\\477",
        "\\d",
        "\\N",
        "\\",
        "a",
    ]
    pieces = [*escapes, *TERMINALS[terminal or "utf-8"] * 4]

    def literal() -> str:
        return f"{rng.choice(['', '', 'u', 'u', 'r', 'ur', 'b'])}'{''.join(rng.choices(pieces, k=rng.randint(0, 3)))}z'"

    return case(f"{literal()}\nprint {literal()}\n{literal()} {literal()}", terminal=terminal)


def codec2(rng: random.Random) -> list[Case]:
    name, errors = rng.choice(codec_groups.ALL_CODECS), rng.choice(ENCODE_HANDLERS)
    data = codec_groups.awkward_bytes(rng, name)
    cut = rng.randint(0, len(data))
    lines = [
        f"u{codec_groups.awkward_text(rng)!a}.encode({name!r}, {errors!r})",
        f"{data!r}.decode({name!r}, {errors!r})",
        f"codecs.decode({data!r}, {name!r}), codecs.utf_8_decode({data!r})",
        f"d = codecs.getincrementaldecoder({name!r})({rng.choice(['strict', 'replace'])!r})",
        f"d.decode({data[:cut]!r}), d.decode({data[cut:]!r}, True)",
    ]
    return case("\n".join(["import codecs", *lines]))


def identity2(rng: random.Random) -> list[Case]:
    cases = string_groups.identity(rng)
    program = cases[0]["program"].replace("sys.intern", "intern").replace(".encode().decode()", ".decode().encode()")
    for name in "abc":
        program = program.replace(f"f'{{{name}}}'", f"{name}[0:]")
    return [{**each, "pythons": ["2.7"], "program": "# coding: utf-8\n" + program} for each in cases]


GROUPS = (print2, mixing, typed, codec2, identity2)
