"""The groups of generate.py that mix statements, functions, classes, containers, exceptions and methods."""

import random
import textwrap
from collections.abc import Callable

from grammar import Rules, Writer, lines
from language_rules import EXITS, EXPRESSIONS, PRELUDE, STATEMENTS
from samples import PYTHON3, Case

CONTAINERS: Rules = {
    "item": lines("<word> ¦ <word> ¦ s ¦ t"),
    "slice": lines("<digit>: ¦ :<digit> ¦ <digit>:<digit> ¦ ::2 ¦ ::-1 ¦ :"),
    "byte": lines("0 ¦ 97 ¦ 255 ¦ 256 ¦ n"),
    "change": lines("""
        ys.append(<item>) ¦ ys.extend(<list>) ¦ ys.insert(<digit>, <item>) ¦ ys.remove(<item>) ¦ ys.reverse()
        ys.sort() ¦ ys.sort(key=len, reverse=True) ¦ ys[<slice>] = <list> ¦ del ys[<slice>] ¦ del ys[<digit>]
        ys += <str> ¦ ys *= 2 ¦ print(z.pop())
        print(repr(ys.pop(<digit>))) ¦ print(ys.index(<item>), ys.count(<item>)) ¦ print(ys < <list>, ys[<slice>])
        d[<item>] = <int> ¦ del d[<item>] ¦ d.update(zip(<list>, range(9)), z=0) ¦ print(d.setdefault(<item>, 5))
        print(d.pop(<item>), d.pop(<item>, None)) ¦ d = dict.fromkeys(<list>, 0) ¦ d[ys] = 1 ¦ print(d == dict(d))
        3|print(d.popitem(), d.keys(), list(d.values())) ¦ 3|d |= {**d, <item>: 0} ¦ 3|for k in d: d[k + '!'] = 0
        u.add(<item>) ¦ u.discard(<item>) ¦ u.remove(<item>) ¦ u |= set(<list>) ¦ u -= set(<str>) ¦ u.update(<str>)
        print(sorted(u ^ set(ys)), u <= set(ys), u.isdisjoint(d)) ¦ u = u.intersection(<list>)
        z.append(<byte>) ¦ z[<digit>] = <byte> ¦ z[<slice>] = b'xy' ¦ z += b'\\xe9' ¦ del z[<slice>]"""),
}
# Each method's parameters, of which those after `/` may be left out. `T` is text of the object's own type.
METHODS = """capitalize lower upper swapcase title isalnum isalpha isdigit islower isspace istitle isupper
    center:I/C ljust:I/C rjust:I/C zfill:I expandtabs:/I count:T/II find:T/II rfind:T/II index:T/II rindex:T/II
    startswith:T/II endswith:T/II partition:T rpartition:T split:/TI rsplit:/TI splitlines:/I strip:/T lstrip:/T
    rstrip:/T replace:TT/I join:L""".split()
NEWER_METHODS = "removeprefix:T removesuffix:T isascii".split()
STR_METHODS = "casefold isdecimal isnumeric isidentifier isprintable".split()
WRONG = ["None", "1.5", "7", "'a'", "b'a'", "[]", "('a', 1)", "2 ** 70"]
TEXTS = ["", "a", "ab", " ", ",", "abcabc", " Hello, wide World ", "a\tb\r\nc\n", "-42", "caf\xe9 \xc9T\xc9"]
WIDE_TEXTS = ["Straße ǅ ΟΔΟΣ", "我是\u3000汉字", "٣²½", "😀a😀"]


def caught(statement: str) -> str:
    return (
        f"try:\n{textwrap.indent(statement, '    ')}\nexcept Exception as e:\n    print(type(e).__name__, repr(str(e)))"
    )


def in_both_dialects(rng: random.Random, body: Callable[[Writer, set[str]], list[str]]) -> list[Case]:
    """One program for Python 3, and another for 2.7. `body` gives the statements that follow the prelude."""
    writer, cases = Writer(rng, EXPRESSIONS | STATEMENTS | EXITS | CONTAINERS), []
    for dialect, pythons, start in (("3", PYTHON3, []), ("2", ["2.7"], ["from __future__ import print_function"])):
        program = "\n".join([*start, writer.fill(PRELUDE, 0, {dialect}), *body(writer, {dialect})])
        cases.append({"suite": "behaviour", "pythons": pythons, "mode": "script", "program": program})
    return cases


def medley(rng: random.Random) -> list[Case]:
    def body(writer: Writer, dialect: set[str]) -> list[str]:
        statements = [caught(writer.write("statement", rng.choice([3, 4, 6]), dialect)) for _ in range(4)]
        return [*statements, "print(repr((s, n, xs, sorted(d.items()))))"]

    return in_both_dialects(rng, body)


def exits(rng: random.Random) -> list[Case]:
    def body(writer: Writer, dialect: set[str]) -> list[str]:
        paths = [writer.write("exit", rng.choice([2, 3, 4]), dialect) for _ in range(4)]
        return ["probe = 'a probe ' + str(n)", "print(sys.getrefcount(probe))", *paths]

    return in_both_dialects(rng, body)


def containers(rng: random.Random) -> list[Case]:
    def body(writer: Writer, dialect: set[str]) -> list[str]:
        changes = [caught(writer.write("change", 2, dialect)) for _ in range(10)]
        shown = f"print(xs, ys is xs, {'d' if '3' in dialect else 'sorted(d.items())'}, sorted(u), repr(z))"
        return ["ys, u, z = xs, set(xs), bytearray(b'abc')", *changes[:5], shown, *changes[5:], shown]

    return in_both_dialects(rng, body)


def signature(rng: random.Random, is_python3: bool) -> tuple[str, str]:
    """Parameters of every kind, and an expression that shows what they were given."""
    names = list("abc"[: rng.randint(0, 3)])
    required = rng.randint(0, len(names))
    parts = [name if index < required else f"{name}={name.upper()!r}" for index, name in enumerate(names)]
    if is_python3 and names and rng.random() < 0.3:
        parts.insert(rng.randint(1, len(names)), "/")
    keyword_only = rng.sample(["k", "j=0"], rng.randint(0, 2) * is_python3)
    has_rest, has_options = rng.random() < 0.4, rng.random() < 0.4
    parts += ["*rest"] if has_rest else ["*"] * bool(keyword_only)
    shown = names + ["rest"] * has_rest + [name[0] for name in keyword_only] + ["sorted(more.items())"] * has_options
    return ", ".join(parts + keyword_only + ["**more"] * has_options), f"[{', '.join(shown)}]"


def arguments(rng: random.Random, parameters: str) -> str:
    """Half of the time they fit."""
    if rng.random() < 0.5:
        names = [
            part[0] for part in parameters.split(", ") if part[:1].isalpha() and ("=" not in part or rng.randrange(2))
        ]
        by_position = [name for name in "abc" if name in names]
        return ", ".join(["s"] * len(by_position) + [f"{name}=n" for name in names if name not in by_position])
    plain = rng.choices(["s", "n", "None"], k=rng.randint(0, 3))
    keywords = [f"{name}=m" for name in rng.sample("abckj", rng.choice([0, 0, 1, 1, 2]))]
    unpacked = [rng.choice(["*xs[:2]", "*()", "*n"])] * (rng.random() < 0.2)
    return ", ".join(plain + keywords + unpacked + [rng.choice(["**{'c': 1}", "**{'k': t}"])] * (rng.random() < 0.2))


def calls(rng: random.Random) -> list[Case]:
    def body(_: Writer, dialect: set[str]) -> list[str]:
        statements = []
        for _round in range(2):
            parameters, shown = signature(rng, "3" in dialect)
            forms = [
                f"def f({parameters}):\n    return {shown}",
                f"f = lambda {parameters}: {shown}",
                f"class K(object):\n    def method(self, {parameters}):\n        return {shown}\nf = K().method",
                f"def g():\n    def f({parameters}):\n        return (lambda: {shown})()\n    return f\nf = g()",
            ]
            statements += [rng.choice(forms), *(caught(f"print(f({arguments(rng, parameters)}))") for _ in range(5))]
        return statements

    return in_both_dialects(rng, body)


def method_call(rng: random.Random, is_python3: bool) -> str:
    """One in five has a wrong argument, or the wrong number."""
    kind = rng.choice(["text", "text", "bytes", "bytearray"])

    def spelled(text: str) -> str:
        return "u" + ascii(text) if kind == "text" else repr(text.encode())

    texts = TEXTS + WIDE_TEXTS * (kind == "text")
    methods = METHODS + (NEWER_METHODS + STR_METHODS * (kind == "text")) * is_python3
    name, _, parameters = rng.choice(methods).partition(":")
    required, _, optional = parameters.partition("/")
    makers = {
        "I": lambda: str(rng.choice([-3, -1, 0, 1, 2, 5, 12])),
        "C": lambda: spelled("*"),
        "T": lambda: spelled(rng.choice(TEXTS[:5])),
        "L": lambda: f"[{', '.join(map(spelled, rng.sample(texts, rng.randint(0, 3))))}]",
    }
    given = [makers[letter]() for letter in required + optional[: rng.randint(0, len(optional))]]
    if rng.random() < 0.2:
        at = rng.randint(0, len(given))
        given[at : at + 1] = rng.choice([[], [rng.choice(WRONG)], [rng.choice(WRONG)]])
    owner = spelled(rng.choice(texts))
    return f"{f'bytearray({owner})' if kind == 'bytearray' else owner}.{name}({', '.join(given)})"


def methods(rng: random.Random) -> list[Case]:
    def body(_: Writer, dialect: set[str]) -> list[str]:
        return [caught(f"print(repr({method_call(rng, '3' in dialect)}))") for _ in range(12)]

    return in_both_dialects(rng, body)


GROUPS = [medley, exits, containers, calls, methods]
