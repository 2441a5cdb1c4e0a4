"""The groups of generate.py that strip, build, format and share strings."""

import random

from samples import ALPHABETS, PYTHON3, SPACES, Case, both, text

# None of these is a name in the interpreter or in the generated programs.
WORDS = ["plover", "egret_7", "heron!", "two words", "naïve", "鹭鸶", "🐦"]


def strip(rng: random.Random) -> list[Case]:
    chars = rng.choice([SPACES, text(rng), ".md5", text(rng) + ALPHABETS[3] * 4])
    edges = ["".join(rng.choices(chars or " ", k=rng.randint(0, 3))) for _ in range(2)]
    call = f"s.{rng.choice(['strip', 'lstrip', 'rstrip'])}({'' if chars is SPACES else 'c'})"
    return both(f"s = {edges[0] + text(rng) + edges[1]!r}\nc = {chars!r}\n{call}")


def build(rng: random.Random) -> list[Case]:
    start, stop = rng.randint(-4, 9), rng.randint(-4, 20)
    call = rng.choice(
        [
            "s + t",
            f"s * {rng.randint(0, 3)}",
            f"s[{start}:{stop}]",
            "t.join([s, t, s])",
            "s.removesuffix(t)",
            "s.encode()",
            "(s * 40).encode()",
        ]
    )
    return both(f"s = {text(rng)!r}\nt = {text(rng)!r}\n{call}")


def pieces(rng: random.Random) -> list[Case]:
    """Both types, with temporaries among the operands, and with assignments that may resize in place."""
    is_bytes = rng.random() < 0.3
    s, t = (
        value.encode() if is_bytes else value for value in (rng.choice(["", " ", "\t"]) + text(rng), text(rng)[-3:])
    )

    def value(depth: int) -> str:
        if depth == 0:
            return rng.choice("sstu")
        one, other, bounds = (
            value(depth - 1),
            value(rng.randrange(depth)),
            rng.choices(["", "", "1", "2", "-1", "-3"], k=3),
        )
        return rng.choice(
            [
                f"({one} + {other})",
                f"({one} + {other} + {other})",
                f"({one} * {rng.randint(-1, 3)})",
                f"{one}[{':'.join(bounds)}]",
                f"{one}.{rng.choice(['strip', 'lstrip', 'rstrip'])}({rng.choice(['', other])})",
                f"{one}.remove{rng.choice(['prefix', 'suffix'])}({other})",
                f"{other}.join([{', '.join([one, 't', 'u'][: rng.randint(0, 3)])}])",
            ]
        )

    last = rng.choice(
        [value(1), value(2), value(2), f"u += {value(1)}", "u = u + t", f"(u + s + s)[{rng.randint(-1, 1)}:][:1]"]
    )
    return both(f"s = {s!r}\nt = {t!r}\nu = s + t\n{last}")


def in_each_mode(program: str) -> list[Case]:
    return [
        {"suite": "behaviour", "pythons": PYTHON3, "mode": mode, "program": program} for mode in ("prompt", "script")
    ]


def identity(rng: random.Random) -> list[Case]:
    words = rng.sample(WORDS, 2)

    def value() -> str:
        word, name = rng.choice(words), rng.choice("abc")
        return rng.choice(
            [
                *[repr(word), name] * 3,
                f"{word[:2]!r} + {word[2:]!r}",
                f"''.join([{word[:2]!r}, {word[2:]!r}])",
                f"{word!r} * {rng.choice([1, 2, 4096 // len(word), 4096 // len(word) + 1])}",
                f"({word!r}, {name})[0]",
                f"({word!r}, 1)[0]",
                f"{word + '?'!r}[:-1]",
                f"sys.intern({name})",
                f"sys.intern({word!r})",
                f"{name}{rng.choice(['[:]', '.strip()', '.encode().decode()', ' + e', ' * n'])}",
                f"str({name})",
                f"f'{{{name}}}'",
            ]
        )

    def statement() -> str:
        return rng.choice(
            [
                *[f"{rng.choice('abc')} = {value()}"] * 3,
                f"print({value()} {rng.choice(['is', 'is not'])} {value()})",
                f"print(sys.getrefcount({value()}))",
                "print(a is b, b is c, id(a) == id(c))",
                f"print(sys.getrefcount({rng.choice('abc')}))",
                f"d = [{', '.join(value() for _ in range(rng.randint(1, 3)))}]",
                f"d = ({words[0]!r}, {words[1]!r}, {words[0]!r})",
                f"print([sys.getrefcount(x) for x in [a, {words[0]!r}]])",
                f"for x in [{words[1]!r}, {value()}]: print(sys.getrefcount(x))",
                rng.choice("abc"),
            ]
        )

    lines = ["import sys; e = ''; n = 1", f"a = b = c = {words[0]!r}"]
    for _ in range(7):
        lines.append(statement())
        lines[-1] += f"; {rng.choice('abc')} = {value()}" * (rng.random() < 0.3 and not lines[-1].startswith("for"))
    program = "\n".join([*lines, "print(a is b, b is c, sys.getrefcount(a), sys.getrefcount(b))"])
    return in_each_mode(program)


def formats(rng: random.Random) -> list[Case]:
    def maybe(*choices: str) -> str:
        return rng.choice(["", rng.choice(choices)])

    def field(name: str) -> str:
        if name == "n":
            spec = maybe("<", "*^", ">", "=") + maybe("+", " ") + maybe("#") + maybe("9", "012") + maybe(*"dxXob")
            return rng.choice([f":{spec}", ":,", ":_b", "!r:>7", ""])
        return maybe("!r", "!a", "!s") + (
            maybe(":" + maybe("<", "·^", ">") + maybe("9", "{w}") + maybe(".2") + maybe("s", "d"))
        )

    name, other, part = (
        rng.choice("ssnnbl"),
        rng.choice("sn"),
        rng.choice(["s[1:2]", "s[-2:]", "' '", "s[:1]", "b", "'é'"]),
    )
    flags = maybe("-", "0", "#", "+", "#0", " ") + maybe("7") + maybe(".3")
    lines = [
        f"f'é{{{{ {{{name}{field(name)}}}\\t' '{{}}' f'{{{other}{maybe('=', ' = ')}{field(other)}}}'",
        f"'<{{{field(name)}}}>{{k{field(other)}}}}}}}'.format({name}, k={other}, w=w)",
        f"'%{flags}{rng.choice('sra')} é %%%{flags}{rng.choice('dxXo')}' % ({name}, n), b'%s %{flags}x %r' % (b, n, s)",
        f"s.split({maybe(part, 'None, 1', 'maxsplit=2', 's[:1], 1')}), b.split({maybe('b[:1]')})",
        f"s.replace({part}, {rng.choice(['s[:2]', 's[:0]', repr('😀')])}{maybe(', 1')}), b.replace(b[1:2], b[:2])",
        f"{part} in s, {part} not in [s, b], b[:2] in b, s[:1].isspace(), b[:1].isspace(), n % 7, n % -3",
        f"[c * 2 for c in s{maybe(' if c.isspace()', ' if c not in s[:2]')}], type({name}), type({name}) is str",
        f"{part}.join({rng.choice(['s', 'l', 's.split()', 'n'])})",
        "if __name__ == '__main__':\n    print(codecs.BOM_UTF8 + b, codecs.BOM_UTF16_BE, codecs.BOM_UTF32)",
    ]
    words = rng.choice(SPACES).join([maybe(" "), text(rng), text(rng), maybe("  ")])
    number = rng.randint(-9, 9) * 7 ** rng.randint(0, 9)
    setup = f"import codecs; s = {words!r}; b = s.encode(); l = [s, 1]; n = {number}; w = 6"
    return [{"suite": "behaviour", "pythons": PYTHON3, "program": "\n".join([setup, *rng.sample(lines, 5)])}]


def format_identity(rng: random.Random) -> list[Case]:
    def maybe(*choices: str) -> str:
        return rng.choice(["", "", "", *choices])

    def value() -> str:
        names = rng.choices(["s", "s", "e", "e", "k", "n", "'x y'", "''", "7", "True", "None"], k=rng.randint(0, 2))
        specs = [maybe("1", "2", ".9", ".100", ".1") for _ in names]
        before, after, listed = maybe("x y", "7"), maybe("%%", " "), "".join(f"{name}, " for name in names)
        kinds = [rng.choice("sssr" + "dxo" * (name in ("n", "7"))) for name in names]
        percent = "".join(f"%{maybe('-', '+', '#')}{spec}{kind}" for spec, kind in zip(specs, kinds, strict=True))
        fields = [
            f"!s:{spec}" if spec and name not in ("s", "e", "k") else maybe("!s", "!r") + (spec and f":{spec}")
            for name, spec in zip(names, specs, strict=True)
        ]
        numbered = "".join(f"{{{field}}}" for field in fields)
        named = "".join(f"{{{name}{field}}}" for name, field in zip(names, fields, strict=True))
        return rng.choice(
            [
                *[f"'{before}{percent}{after}' % ({listed})"] * 3,
                f"'{before}{percent}{after}' % ({listed.rstrip(', ')})",
                f"('{before}' + '{percent}{after}') % ({listed})",
                f"('{before}{percent}{after}' + e) % ({listed})",
                f"'{before}{numbered}{after}'.format({listed})",
                f'f"{before}{named}{after}"',
            ]
        )

    lines = ["s = 'x y'; e = ''; k = '7'; n = 7; c = 'x y%'; t = repr(True)"]
    for made in (value() for _ in range(8)):
        lines.append(f"a = {made}; b = {made}; print(a, a is b, a is s, a is e, a is k, a is c, a is t)")
    return in_each_mode("\n".join(lines))


def format_memory(rng: random.Random) -> list[Case]:
    """One formatting, whose every allocation is compared."""

    def maybe(*choices: str) -> str:
        return rng.choice(["", rng.choice(choices)])

    def spec(name: str) -> str:
        width = maybe("1", "7", "12", "130")
        if name in ("s", "t", "s + t"):
            return maybe("<", "^", "é>", "😀<") + width + maybe(".0", ".2", ".50")
        start = maybe("<", "我^", "=") + maybe("+", " ", "-") + maybe("#") + maybe("0") * bool(width) + width
        integer = rng.choice([maybe(",", "_") + maybe("d"), maybe("_") + rng.choice("boxX"), "n"])
        return start + (maybe(",") + maybe(".0", ".3") + maybe(*"efgG%") if name == "x" else integer)

    def field(name: str) -> str:
        plain = name in ("None", "l")
        converted = rng.choice(["!r", "!s", "!a"]) + maybe(":" + spec("s"), ":>{w}")
        return rng.choice(["", converted, "" if plain else ":" + spec(name), "" if plain else ":{w}"])

    def directive(name: str) -> str:
        codes = {"n": "sdixXo", "True": "sdx", "x": "sdefg", "w": "cd"}.get(name, "ssra")
        return maybe("-", "+", "#", "0", "#0") + maybe("1", "7", "130") + maybe(".0", ".2", ".9") + rng.choice(codes)

    def filled(fields: list[str]) -> str:
        return "".join(maybe("a", " and ", "é", "我 ", "-" * 60) + each for each in [*fields, ""])

    names = rng.choices(["s", "s", "t", "s + t", "n", "n", "w", "x", "x", "True", "None", "l"], k=rng.randint(0, 3))
    listed = "".join(f"{name}, " for name in names)
    fields = [f"{{{field(name)}}}" for name in names] + [maybe("{{", "{key}", "{d[key]}")]
    directives = [f"%{directive(name)}" for name in names] + [maybe("%%")]
    keyed = [f"%(key){directive('s')}" for _ in names]
    named = [f"{{{name}{field(name)}}}" for name in names]
    alone = rng.choice(["s", "n", "x", "True"])
    calls = [
        f"{filled(fields)!r}.format({listed}w=w, key=t, d=d)",
        f"{filled(directives)!r} % ({listed})",
        f"{filled(keyed)!r} % d",
        f"f{filled(named)!r}",
        f"format({alone}, {maybe(spec(alone))!r})",
    ]
    number = rng.choice([0, 7, -3, 255, -70000, 10**12, -(10**30)])
    real = rng.choice([0.0, 2.5, -1234567.891, 1e22, 1e-7])
    setup = f"s = {text(rng)!r}; t = {text(rng)!r}; n = {number}; x = {real}; w = 9; l = [s, n]; d = {{'key': s}}"
    return [{"suite": "memory", "pythons": PYTHON3, "program": f"{setup}\nr = {call}"} for call in rng.sample(calls, 3)]


def container(rng: random.Random, depth: int) -> str:
    """An expression for a container whose order is the same in every run."""

    def item() -> str:
        if depth > 0 and rng.random() < 0.25:
            return container(rng, depth - 1)
        return rng.choice(
            [repr(text(rng)), repr(text(rng).encode()), str(rng.randint(-9, 10**6)), "None", "True", "2.5"]
        )

    count = rng.choice([0, 1, 1, 2, 3, 5, 40 if depth > 1 else 4])
    items = "".join(f"{item()}, " for _ in range(count))
    entries = "{" + ", ".join(f"{text(rng)!r}: {item()}" for _ in range(count)) + "}"
    numbers = [rng.randrange(500) for _ in range(count)]
    return rng.choice(
        [
            f"[{items}]",
            f"({items})",
            entries,
            f"{entries}.{rng.choice(['keys', 'values', 'items'])}()",
            f"{rng.choice(['set', 'frozenset'])}({numbers})",
            rng.choice([f"range({count})", f"range(9, {count}, -2)", f"slice({item()})"]),
        ]
    )


def reprs(rng: random.Random) -> list[Case]:
    return both(f"c = {container(rng, 2)}\ns = {rng.choice(['repr', 'repr', 'str', 'ascii'])}(c)")


def method_memory(rng: random.Random) -> list[Case]:
    pieces = [text(rng), *rng.choices([" ", "\t", "\n", "ß", "ÿ", "e\u0301", "ǆ", "Σ"], k=3), text(rng)]
    whole = "".join(rng.sample(pieces, len(pieces)))
    part, other = whole[rng.randrange(len(whole)) :][: rng.randint(1, 2)], text(rng)[: rng.randint(0, 3)]
    fill, width = rng.choice("0é我"), rng.choice([0, len(whole) + 1, 70])
    calls = [
        f"s.{rng.choice(['upper', 'lower', 'title', 'swapcase', 'casefold', 'capitalize'])}()",
        f"s.replace(p, t{rng.choice(['', ', 1'])})",
        f"s.{rng.choice(['split', 'rsplit'])}({rng.choice(['', 'p', 'p, 1', 'None, 1'])})",
        rng.choice(["s.splitlines()", "s.partition(p)", "s.rpartition(p)"]),
        rng.choice([f"s.center({width}, c)", f"s.ljust({width})", f"s.zfill({width})", "s.expandtabs(4)"]),
        "s.translate(d)",
        "normalize(form, s)",
    ]
    start = f"from unicodedata import normalize\nform = {rng.choice(['NFC', 'NFD', 'NFKC'])!r}\n"
    start += f"s, p, t, c = {whole!r}, {part!r}, {other!r}, {fill!r}\nd = {{ord(p[0]): t, 32: None, 9: ord(c)}}\n"
    return [case for call in rng.sample(calls, 3) for case in both(f"{start}r = {call}\nr\nq = {call}")]


def bytes_memory(rng: random.Random) -> list[Case]:
    """The methods and the formatting of `bytes`."""
    whole = b"".join(rng.choices([text(rng).encode(), b" ", b"\t", b"\n", b"Ab", b"-" * 300], k=4))
    part, other = whole[rng.randrange(len(whole) or 1) :][: rng.randint(1, 2)] or b" ", text(rng).encode()[:3]
    fields = [("%s", "s"), ("%9b", "t"), ("%.2s", "s"), ("%r", "t"), ("%a", "u"), ("%c", "65"), ("%%%d", "n")]
    fields += [(f"%{flags}{code}", "n") for flags in ("", "5", "+", "#", ".9", "600") for code in "dxX"]
    fields += [(f"%{flags}{code}", "x") for flags in ("", "9", ".0") for code in "fg"]
    chosen = rng.choices(fields, k=rng.randint(1, 3))
    template = "".join(rng.choice(["", "a", "-" * 250]) + field for field, _ in [*chosen, ("", "")])
    calls = [
        f"s.{rng.choice(['upper', 'lower', 'title', 'swapcase', 'capitalize'])}()",
        f"s.replace(p, t{rng.choice(['', ', 1'])})",
        f"s.{rng.choice(['split', 'rsplit'])}({rng.choice(['', 'p', 'p, 1', 'None, 1'])})",
        rng.choice(["s.splitlines()", "s.partition(p)", "s.rpartition(p)"]),
        rng.choice(["s.center(70)", "s.ljust(0)", "s.zfill(9)", "s.expandtabs(4)"]),
        rng.choice(["s.translate(None, p)", "s.translate(d)", "s.translate(d, s)"]),
        rng.choice(["b'%(key)s and %(k)5d' % {b'key': s, b'k': n}", "str(s)"]),
    ]
    start = f"s, p, t, u, f = {whole!r}, {part!r}, {other!r}, {text(rng)!r}, {template.encode()!r}\n"
    start += f"n, x, d = {rng.choice([7, -300, 10**30])}, 2.5, bytes.maketrans(b'A ', b'a_')\n"
    calls = [*rng.sample(calls, 2), f"f % ({', '.join(value for _, value in chosen)},)"]
    return [case for call in calls for case in both(f"{start}r = {call}\nr\nq = {call}")]


def array_memory(rng: random.Random) -> list[Case]:
    """A `bytearray` that grows and shrinks. Its room is printed, and from 3.15 its buffer is a `bytes` object too."""
    made = rng.choice(["", "5", "t", "[1, 2, 3]", "range(20)", "'café', 'utf-8'", "t * 200"])
    changes = ["b.append(1)", "b += t", "b.extend(t * 9)", "b.extend([1, 2])", "b.insert(1, 2)", "del b[:2]", "b *= 3"]
    changes += ["b.append(1); b.pop(0)", "del b[1:]", "b[1:2] = t", "b.clear()", "b.extend(i for i in range(40))"]
    steps = "; ".join(f"{change}; r.append(b.__alloc__())" for change in rng.choices(changes, k=rng.randint(1, 6)))
    program = f"t = b'abc'\ndef f():\n    r = []; b = bytearray({made}); {steps}\n    return r, b\nf()\nq = f()"
    return both(program)


GROUPS = (
    method_memory,
    bytes_memory,
    array_memory,
    strip,
    build,
    pieces,
    identity,
    formats,
    format_identity,
    format_memory,
    reprs,
)
