"""The groups of generate.py that give each release the bytes of a source file."""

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


GROUPS = (source, files)
