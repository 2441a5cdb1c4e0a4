#!/usr/bin/env python3
"""Prints seeded random cases for check.py."""

import argparse
import json
import random

import codec_groups
import file_groups
import function_groups
import language_groups
import python2_groups
import rare_codec_groups
import sharing_groups
import stream_groups
import string_groups
import windows_groups
from samples import DECODE_HANDLERS, ENCODE_HANDLERS, PYTHON3, PYTHONS, Case, both, damaged, text


def create(rng: random.Random) -> list[Case]:
    data = text(rng).encode()
    call = rng.choice(
        [
            "b.decode()",
            "b.decode('utf-8')",
            "b.decode('utf-8', 'strict')",
            "str(b, 'utf-8')",
            "b.decode('latin-1')",
            "PyUnicode_FromString(b)",
            f"PyUnicode_FromStringAndSize(b, {len(data)})",
            f"PyUnicode_FromKindAndData(1, b, {len(data)})",
            "PyUnicode_FromWideChar(s, len(s))",
        ]
    )
    return both(f"b = {data!r}\ns = {data.decode()!r}\n{call}")


def broken(rng: random.Random) -> list[Case]:
    data, handler = damaged(rng, text(rng).encode()), rng.choice(DECODE_HANDLERS)
    call = rng.choice(
        [
            "b.decode()",
            f"b.decode('utf-8', {handler!r})",
            f"b.decode('utf-8', errors={handler!r})",
            f"codecs.utf_8_decode(b, {handler!r}, False)",
        ]
    )
    return both(f"import codecs\nb = {data!r}\n{call}")


def any_character(rng: random.Random) -> str:
    return chr(rng.choice([rng.randrange(0x100), rng.randrange(0x10000), rng.randrange(0x10000, 0x34000)]))


def ascii_decode(rng: random.Random) -> list[Case]:
    data = rng.choice([text(rng).encode(), damaged(rng, text(rng).encode("ascii", "ignore"))])
    name, handler = rng.choice(["ascii", "US-ASCII", "Latin1", "UTF 8"]), rng.choice(DECODE_HANDLERS)
    call = rng.choice(
        [
            f"b.decode({name!r}, {handler!r})",
            f"str(b, encoding={name!r}, errors={handler!r})",
            f"str(b, errors={handler!r})",
            f"codecs.utf_8_decode(b, None, {rng.random() < 0.5})",
        ]
    )
    return both(f"import codecs\nb = {data!r}\n{call}")


def encode(rng: random.Random) -> list[Case]:
    """Lengths around both writers' small buffers, with and without surrogates."""
    parts = [text(rng), *rng.choices(["", "", "\ud800", "\udc80", "\udcff\udfff"], k=2), text(rng)]
    rng.shuffle(parts)
    value, handler = "".join(parts) * rng.choice([1, 1, 4, 9, 30]), rng.choice(ENCODE_HANDLERS)
    call = rng.choice(["s.encode()", f"s.encode('utf-8', {handler!r})", f"bytes(s, 'utf8', errors={handler!r})"])
    return both(f"s = {value!r}\n{call}")


def wide(rng: random.Random) -> list[Case]:
    value, kind = text(rng), rng.choice([2, 4])
    data = value.encode("utf-16-le" if kind == 2 else "utf-32-le")
    call = rng.choice(
        [
            f"PyUnicode_FromKindAndData({kind}, b, {rng.randint(0, len(data) // kind)})",
            f"PyUnicode_FromWideChar(s, {rng.randint(-1, len(value))})",
            f"chr({ord(any_character(rng))})",
        ]
    )
    cache = "sys.getsizeof(s)\nPyUnicode_AsUTF8(s)\nsys.getsizeof(s)\ns.encode()"
    return [
        *both(f"b = {data!r}\ns = {value!r}\n{call}"),
        {"suite": "behaviour", "pythons": PYTHON3, "program": f"import sys\ns = {value!r}\n{cache}"},
    ]


def echo(rng: random.Random) -> list[Case]:
    value = "".join(rng.choice([any_character(rng), rng.choice("'\"\\\t\n\ra")]) for _ in range(rng.choice([2, 5, 40])))
    return both(f"s = {value!a}\nb = s.encode('utf-8', 'surrogatepass')\ns\nb, ascii(s)\nrepr({rng.choice('sb')})")


def literal(rng: random.Random) -> list[Case]:
    pieces = [
        "a",
        "7",
        "é",
        "我",
        "😀",
        " ",
        "\\\\",
        "\\n",
        "\\'",
        "\\x4",
        "\\xe9",
        "\\u621",
        "\\U0001f60",
        "\\U0011000",
        "\\0",
        "\\47",
        "\\d",
        "\\é",
        "\\N",
        '"',
    ]

    def one(prefixes: list[str]) -> str:
        quote = rng.choice(["'", "'", "'''"])
        body = "".join(rng.choices(pieces, k=rng.choice([0, 1, 2, 3, 6])))
        return rng.choice(prefixes) + quote + body + quote

    def adjacent() -> str:
        prefixes = rng.choice([["", "", "u", "r"], ["", "", "u", "r"], ["b", "B", "Rb"]])
        return " ".join(one(prefixes) for _ in range(rng.choice([1, 1, 1, 2])))

    program = "\n".join(adjacent() for _ in range(rng.choice([1, 4])))
    return [{"suite": "behaviour", "pythons": PYTHON3, "program": program}]


def subset(rng: random.Random) -> list[Case]:
    def bound() -> str:
        return rng.choice(["", "", str(rng.randint(-9, 9))])

    def value(depth: int) -> str:
        if depth == 0:
            return rng.choice(["s", "b", "s", "b", repr(text(rng)), repr(text(rng).encode())])
        inner, other = value(depth - 1), value(depth - 1)
        return rng.choice(
            [
                f"({inner} + {other})",
                f"({inner} * {rng.randint(-1, 3)})",
                f"str({inner})",
                f"{inner}[{bound()}:{bound()}:{bound()}]",
                f"repr([{inner}, ({other},), None])",
            ]
        )

    lines = [
        rng.choice(
            [
                f"{value(2)}",
                f"{value(1)}[{rng.randint(-5, 5)}]",
                f"{value(1)} == {value(1)}",
                "_",
                f"for c in {value(1)}[:3]: print(c, len(b), sep='-')",
                f"s += {value(1)}",
                "b.hex(' ')",
                "[hex(len(s)), list(b[:2]), bytes(range(3))]",
                f"bytes.fromhex({text(rng).encode().hex()[1:]!r})",
                f"ord({value(1)}[:1])",
                f"t, s = s, str({value(1)}); t",
            ]
        )
        for _ in range(5)
    ]
    program = "\n".join([f"s = {text(rng)!r}", "b = s.encode()", *lines])
    return [{"suite": "behaviour", "pythons": PYTHON3, "mode": rng.choice(["prompt", "script"]), "program": program}]


def slip(rng: random.Random) -> str:
    """A sound line, with one character mistyped as people do."""
    line = rng.choice(["print(s, 'é')", "len(s) + 1", "x = s.strip('a')", "s[1] + 'a'; s", "[s, b'a']", "x = s * 2; x"])
    at = rng.randrange(len(line))
    mistyped = {
        "'": ["", "‘", '"'],
        ",": ["，"],
        "(": ["（", "["],
        ")": ["）", "]", "))"],
        " ": ["\xa0", ""],
        ";": ["；"],
    }
    return line[:at] + rng.choice(mistyped.get(line[at], [line[at] * 2 if line[at].isalnum() else ""])) + line[at + 1 :]


def typo(rng: random.Random) -> list[Case]:
    """A slip, or token soup. Check it with --refusals-pass: the product may refuse, but must not misreport."""
    tokens = [
        "s",
        "s",
        "x",
        "print",
        "len",
        "我",
        "1",
        "0x1F",
        "07",
        "'a'",
        "'é'",
        "b'a'",
        "'",
        "'\\'",
        "(",
        ")",
        "[",
        "]",
        ",",
        ".",
        "=",
        "+",
        "-",
        "*",
        "==",
        ":",
        ";",
        "‘",
        "，",
        "\xa0",
        "😀",
        "?",
        "#",
        "None",
        "import",
        "match",
    ]
    soup = "".join(token + rng.choice(["", " "]) for token in rng.choices(tokens, k=rng.randint(1, 5)))
    line = soup if rng.random() < 0.4 else slip(rng)
    return [
        {
            "suite": "behaviour",
            "pythons": PYTHONS,
            "mode": rng.choice(["prompt", "prompt", "script"]),
            "program": f"s = 'ab'\n{line}",
        }
    ]


GROUPS = {
    group.__name__.replace("_", "-"): group
    for group in (
        create,
        broken,
        *string_groups.GROUPS,
        *sharing_groups.GROUPS,
        *codec_groups.GROUPS,
        *python2_groups.GROUPS,
        *file_groups.GROUPS,
        *language_groups.GROUPS,
        *function_groups.GROUPS,
        *stream_groups.GROUPS,
        *rare_codec_groups.GROUPS,
        *windows_groups.GROUPS,
        ascii_decode,
        encode,
        wide,
        echo,
        literal,
        subset,
        typo,
    )
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("groups", nargs="+", choices=GROUPS)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--count", type=int, default=20, help="programs per group")
    options = parser.parse_args()
    for group in options.groups:
        rng = random.Random(f"{group}-{options.seed}")
        for number in range(options.count):
            for case in GROUPS[group](rng):
                print(json.dumps({"id": f"{group}-{options.seed}-{number}", **case}))
