"""The groups of generate.py that give each release the bytes of a source file, or files to open."""

import random

from samples import BROKEN, PYTHONS, Case

COOKIES = ["# coding: {}", "#coding={}", "# -*- coding: {} -*-", "# vim: set fileencoding={} :"]
DECLARED = [None] * 4 + "utf-8 utf-8 UTF_8-x utf8 gbk big5 shift_jis latin-1 latin1 cp1252 cp1251 ascii nope".split()
WORDS = ["中文", "你好", "表", "café", "мир", "plain", "a\\n汉", "\x85"]


def case(saved: bytes) -> list[Case]:
    return [{"suite": "behaviour", "pythons": PYTHONS, "mode": "script", "source_hex": saved.hex()}]


def source(rng: random.Random) -> list[Case]:
    cookie = rng.choice([None, None, "utf-8", "UTF-8", "utf8", "gbk", "cp936", "latin-1", "ascii", "uft-8"])
    lines = ["#!/usr/bin/env python"] * rng.randint(0, 1) + ["# notes"] * (rng.random() < 0.15)
    if cookie:
        lines.append(rng.choice(COOKIES).format(cookie))
    word = rng.choice(["中文", "你好", "汉", "café", "plain"])
    lines += [f"# {word}"] * (rng.random() < 0.25) + [f"s = {rng.choice(['', 'u'])}'{word}'", "print(repr(s))", ""]
    text = rng.choice(["\n", "\n", "\r\n"]).join(lines)
    return case(text.encode(rng.choice(["utf-8", "utf-8", "utf-8-sig", "gbk"])))


def files(rng: random.Random) -> list[Case]:
    """Longer and odder ones: strings over several lines, text past a reader's buffer, bad bytes, other line ends."""
    cookie = rng.choice(DECLARED)

    def line() -> str:
        word = rng.choice(WORDS)
        return rng.choice(
            [
                *[f"s = {rng.choice(['', 'u', 'b', 'r'])}'{word}'; print(repr(s))"] * 3,
                f"s = u'''one\n{word}\n'''",
                f"s = ['a',  # {word}\n     'b']",
                f"# {word}",
                *["print 'old'"] * (rng.random() < 0.3),
                "",
                "\n".join("#" * rng.randint(1, 150) for _ in range(rng.choice([1, 2, 3, 120]))),
            ]
        )

    head = rng.choice([[], [], [""], ["#!/usr/bin/env python"], [f"# {rng.choice(WORDS)}"], ["s = 1"]])
    declaration = [rng.choice(COOKIES).format(cookie) + rng.choice(["", "", "", " é"])] if cookie else []
    text = "\n".join([*head, *declaration, *(line() for _ in range(rng.randint(0, 5)))]) + rng.choice(["\n", "\n", ""])
    encoding = rng.choice(["utf-8", "utf-8", "utf-8", "utf-8-sig", "gbk", "gbk", "shift_jis", "cp1252", "cp1251"])
    saved = text.replace("\n", rng.choice(["\n"] * 5 + ["\r\n"] * 3 + ["\r"])).encode(encoding, "replace")
    if rng.random() < 0.15:
        saved = saved.replace(b"plain", rng.choice(BROKEN)) + b"#" + rng.choice(BROKEN)
    return case(saved if rng.random() < 0.95 else text.encode("utf-16"))


def data_files(rng: random.Random) -> list[Case]:
    """Writing and reading through `open`, in and out of `with`, with the encoding given or left to the locale."""
    encodings = "utf-8 utf-8-sig utf-16 utf-16-be utf-32 gbk cp1252 latin-1 ascii shift_jis cp1251 nope".split()

    def text() -> str:
        return "".join(rng.choices([*WORDS[:6], "\n", "\r\n", "\r", "\ufeff", "\udce9", "😀"], k=rng.randint(0, 3)))

    def opened(way: str) -> str:
        options = [repr(rng.choice(["a.txt"] * 6 + ["it's 新.txt"])), repr(way + rng.choice(["", "", "", "t", "b"]))]
        options += [f"encoding={rng.choice(encodings)!r}"] * (rng.random() < 0.5)
        if "b" not in options[1] and len(options) > 2 and not is_old:
            options += [f"errors={rng.choice(['replace', 'surrogateescape'])!r}"] * (rng.random() < 0.3)
            options += ["newline=" + repr(rng.choice(["", "\n", "\r", "\r\n", None]))] * (rng.random() < 0.3)
        return f"open({', '.join(options)})"

    def written() -> str:
        prefix, value = rng.choice([("u", text()), ("u", text()), ("", text().encode("utf-8", "replace"))])
        return f"f.write({prefix}{value!a})"

    is_old = rng.random() < 0.2
    shapes = [
        lambda: f"{opened('r')}.read()",
        lambda: f"with {opened('r')} as g:\n    g.read()\n    g.read()\ng.read()",
        lambda: f"with {opened(rng.choice('wa'))} as f:\n    {written()}\n    {written()}\n{written()}",
        lambda: f"f = {opened(rng.choice('wa'))}\n{written()}\nf.close()",
        lambda: "with open('a.txt', 'rb') as g, open('b', 'wb') as h: h.write(g.read(3))\nopen('b', 'rb').read()",
    ]
    lines = [rng.choice(shapes[: 4 + (index == 2)])() for index in range(3)] + ["open('a.txt', 'rb').read()"]
    return [
        {
            "suite": "behaviour",
            "pythons": PYTHONS[:1] if is_old else PYTHONS[1:],
            "locale": rng.choice(["utf-8", "cp1252", "cp936"]),
            "files": {"a.txt": text().encode(rng.choice(encodings[:-1]), "replace").hex()},
            "program": "\n".join(lines),
        }
    ]


def two_mistakes(rng: random.Random) -> list[Case]:
    """A bad literal, and another mistake further down. Check it with --refusals-pass."""
    literals = [b"'\x8d'", b"u'\xd6\xd0'", b"'\\xZ'", b"u'\\u12'", "b'é'".encode(), b"u'''a\n\xff'''"]
    tokens = ["t = 'a", "t = 'a\\'", "t = )", "t = (]", "t = ‘a’", "t =\xa01"]
    other = rng.choice(["", "k = 1", "def f(): pass"])
    # Beyond the subset, the verdict assumes that the grammar is right.
    grammar = [] if other.startswith("def") else ["t = 1 +", "t = 1 1", "print 1"]
    later = [other, *rng.choices(tokens + grammar, k=rng.choice([1, 1, 2]))]
    rng.shuffle(later)
    start = rng.choice([b"# coding: utf-8\n", b"\xef\xbb\xbf", b""])
    return case(start + b"s = " + rng.choice(literals) + "\n".join(["", *later, ""]).encode())


GROUPS = (source, files, data_files, two_mistakes)
