#!/usr/bin/env python3
"""Compares case mapping, the predicates, unicodedata and normalisation with every release, for every code point."""

import argparse
import hashlib
import itertools
import os
import random
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import product
import reference
from samples import PYTHON3, PYTHONS

SURVEY = "target/release/examples/characters"
# The real interpreter's twin of core/examples/characters.rs. It runs on 2.7 too.
TWIN = r"""
import functools, itertools, operator, sys, unicodedata as data
text, out = type(u""), getattr(sys.stdout, "buffer", sys.stdout)
errors = "strict" if sys.version_info[0] == 2 else "surrogatepass"
with open(sys.argv[1], "rb") as file:
    content = file.read().replace(b"\xff" * 4, u"\U0010ffff\U0010fffe\0\0".encode("utf-32-le"))
texts = content.decode("utf-32-le", errors).split(u"\U0010ffff\U0010fffe\0\0")[:-1]
nothing = [None] * len(texts)

def lookup(name):
    try:
        return data.lookup(name)
    except KeyError:
        return None

def replacement_name(c):
    if c < u"\x80":
        return data.name(c, None)
    spelled = c.encode("ascii", "namereplace")
    return spelled[3:-1].decode() if spelled[1:2] == b"N" else None

def answers(question):
    kind, _, form = question.rpartition("_")
    if form.startswith("NF"):
        results = map(functools.partial(data.is_normalized if kind == "is" else data.normalize, form), texts)
        return map(operator.is_, results, texts) if kind == "quick" else results
    if question == "numeric":
        return [value if value is None else "%.25f" % value for value in map(data.numeric, texts, nothing)]
    if question in ("name", "decimal", "digit"):
        return map(getattr(data, question), texts, nothing)
    own = {
        "lookup": lookup,
        "namereplace": replacement_name,
        "breaks_line": lambda c: c.splitlines() != [c],
        "unidata_version": lambda _: data.unidata_version,
    }
    return map(own.get(question) or getattr(text, question, None) or getattr(data, question), texts)

for question in sys.argv[2:]:
    out.write((u"\n".join(map(text, answers(question))) + u"\n").encode("utf-8", errors))
"""
NAMES = r"""
import unicodedata
characters = map(chr, range(0x110000))
answer = [name for name in (c.encode("ascii", "namereplace").decode() for c in characters) if name[1:2] == "N"]
"""
FORMS = ["NFC", "NFD", "NFKC", "NFKD"]
QUICK_CHECKS = [f"quick_{form}" for form in FORMS]
IS_NORMALIZED = [f"is_{form}" for form in FORMS]
CASES = ["capitalize", "casefold", "lower", "swapcase", "title", "upper"]
PREDICATES = "isalnum isalpha isascii isdecimal isdigit isidentifier islower isnumeric isprintable isspace istitle"
PREDICATES = [*PREDICATES.split(), "isupper"]
PROPERTIES = "bidirectional category combining decimal decomposition digit east_asian_width mirrored name numeric"
PROPERTIES = [*PROPERTIES.split(), "namereplace", "breaks_line"]
ONLY_PYTHON3 = {"casefold", "isascii", "isidentifier", "isprintable", "namereplace", *IS_NORMALIZED}
CHARACTERS = list(map(chr, range(0x110000)))
END = b"\xff" * 4

Corpus = tuple[str, list[str], list[str]]


def mixtures(rng: random.Random, alphabets: list[str]) -> list[str]:
    """Short texts, each of characters that are likely to affect one another."""
    return ["".join(map(rng.choice, rng.choices(alphabets, k=rng.randint(0, 6)))) for _ in range(20_000)]


def clusters(rng: random.Random) -> list[str]:
    """Characters in pieces, with marks and other pieces pushed in between."""
    found = "answer = [d for d in (unicodedata.normalize('NFD', chr(c)) for c in range(0x20000)) if len(d) > 1]"
    pieces: list[str] = reference.ask(PYTHON3[-1], f"import unicodedata\n{found}")
    pieces = [piece for piece in pieces if not "\u1100" <= piece[0] <= "\u11ff"]
    others = "".join(sorted({c for piece in pieces for c in piece[1:]})) + "\u0315\u0334\u0344\u05b0\u0f73\u1dc0a"
    texts = list(pieces)
    for piece in pieces * 20:
        at = rng.randint(1, len(piece))
        texts.append(piece[:at] + "".join(rng.choices(others, k=rng.randint(1, 2))) + piece[at:])
    return texts + [first + second for first in others for second in others]


def spellings(rng: random.Random) -> list[str]:
    """Every name, alias and sequence of the newest release, and near misses."""
    names = [name[3:-1] for name in reference.ask(PYTHON3[-1], NAMES)]
    changes = [str.lower, str.title, lambda name: name[:-1], lambda name: name.replace("-", "-0"), "{} ".format]
    changes += [lambda name: name[:-2] + name[-2:].lower(), lambda name: name + name[-1]]
    return ["", *names, *(change(name) for name in rng.sample(names, 5000) for change in changes)]


def corpora(seed: int) -> Iterator[Corpus]:
    """A title, texts and questions."""
    rng = random.Random(seed)
    yield "version", [""], ["unidata_version"]
    yield "each alone", CHARACTERS, [*CASES, *PREDICATES, *PROPERTIES, *FORMS]
    yield "each twice", [c + c for c in CHARACTERS if not "\ud800" <= c <= "\udfff"], QUICK_CHECKS
    yield "each after a letter", [f"a{c}" for c in CHARACTERS], ["isidentifier"]
    yield "each in a word", ["".join(f"a{c}Σ {c}Σ " for c in CHARACTERS)], ["lower", "title"]
    letters = ["aAzZ", "ΣΣσς", "'.:\u0301\u00ad\u0345ʰ", " 1_²٣", "ǄǅǆßﬁİıŉᾈᾳⅠⅰⓐª", "我😀\n"]
    yield "words", mixtures(rng, letters), [*CASES, *PREDICATES]
    jamo = ["\u1100\u1112\u1113", "\u1160\u1161\u1175\u1176", "\u11a7\u11a8\u11c2\u11c3\u11c4", "가각힣\u0301\u3131"]
    yield "clusters", clusters(rng) + mixtures(rng, jamo), [*FORMS, *IS_NORMALIZED]
    yield "names", spellings(rng), ["lookup"]


def commands(version: str, path: Path, questions: list[str]) -> list[list[str | Path]]:
    return [
        [reference.interpreter(version), "-E", "-B", "-c", TWIN, path, *questions],
        [SURVEY, version, path, *questions],
    ]


def digest(command: list[str | Path]) -> bytes:
    return hashlib.sha1(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout).digest()


def first_difference(version: str, path: Path, questions: list[str]) -> str:
    for question in questions:
        theirs, ours = (subprocess.check_output(command) for command in commands(version, path, [question]))
        if theirs != ours:
            at = next((at for at, pair in enumerate(zip(theirs, ours, strict=False)) if pair[0] != pair[1]), 0)
            around, line = slice(max(0, at - 20), at + 20), theirs[:at].count(b"\n")
            return f"{question}, line {line:#x}: CPython {theirs[around]!r}, product {ours[around]!r}"
    return "the answers change from run to run"


def compare(version: str, path: Path, questions: list[str]) -> str | None:
    questions = [question for question in questions if version in PYTHON3 or question not in ONLY_PYTHON3]
    theirs, ours = map(digest, commands(version, path, questions))
    return None if theirs == ours else f"{version} {path.name}: {first_difference(version, path, questions)}"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("seed", nargs="?", type=int, default=0)
    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor(os.cpu_count()) as pool:
        batches = []
        for title, texts, questions in corpora(parser.parse_args().seed):
            path = Path(folder, title)
            path.write_bytes(b"".join(text.encode("utf-32-le", "surrogatepass") + END for text in texts))
            batches.append(pool.map(compare, PYTHONS, itertools.repeat(path), itertools.repeat(questions)))
        results = list(itertools.chain(*batches))
    return product.report([problem for problem in results if problem], len(results))


if __name__ == "__main__":
    sys.exit(main())
