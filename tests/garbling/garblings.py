"""Garbles texts, in each of the ways that real ones are."""

import codecs
import random
import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

import originals
from words import with_loose_tone

ASSUMED = (
    2 * ["cp1252", "cp1252", "latin-1"] + "cp437 cp850 mac_roman cp1250 cp1251 koi8_r cp866 gbk cp932 big5".split()
)
# As a browser reads a byte that a code page lacks.
codecs.register_error("control", lambda error: (chr(error.object[error.start]), error.start + 1))  # type: ignore


class Sample(NamedTuple):
    kind: str
    original: str
    shown: str


def encoded(text: str, encoding: str) -> bytes:
    return ("".join(map(with_loose_tone, text)) if encoding == "cp1258" else text).encode(encoding)


def western(rng: random.Random, text: str, errors: str = "control") -> str:
    return text.encode().decode(
        rng.choice(["cp1252", "cp1252", "latin-1"]) if errors == "control" else "cp1252", errors
    )


def misread(rng: random.Random, text: str, source: str) -> str:
    assumed = rng.choice(ASSUMED)
    shown = encoded(text, source).decode(assumed)
    if shown.encode(assumed) != encoded(text, source):
        raise UnicodeError("it cannot be undone")
    return shown


def damaged(rng: random.Random, text: str, damage: Callable[[str], str]) -> str:
    whole = western(rng, text)
    return text if damage(whole) == whole else damage(whole)


def some_words(rng: random.Random, text: str) -> str:
    shown = " ".join(western(rng, word) if rng.random() < 0.5 else word for word in text.split(" "))
    return shown if any(not word.isascii() for word in set(text.split(" ")) & set(shown.split(" "))) else text


def gaps(rng: random.Random, text: str) -> str:
    shown = western(rng, text, "replace")
    return shown.replace("\ufffd", rng.choice(["", "?", "\ufffd"])) if "\ufffd" in shown else text


# Each takes the text and one of its language's older encodings, and gives the text back if it cannot garble it.
WAYS: dict[str, Callable[[random.Random, str, str], str]] = {
    "UTF-8, misread": lambda rng, text, _: misread(rng, text, "utf-8"),
    "An older encoding, misread": misread,
    "Two or three times": lambda rng, text, old: western(
        rng, rng.choice([western(rng, western(rng, text)), western(rng, text), misread(rng, text, old)])
    ),
    "Bytes dropped or replaced": lambda rng, text, _: gaps(rng, text),
    "No-break spaces made plain": lambda rng, text, _: damaged(
        rng, text, lambda shown: re.sub("\xa0" + rng.choice(["", " ?"]), " ", shown)
    ),
    "Case changed": lambda rng, text, _: damaged(rng, text, str.lower),
    "Only some words": lambda rng, text, _: some_words(rng, text),
}


def healthy(rng: random.Random, purpose: str) -> Iterator[tuple[originals.Language, str, str]]:
    """Each with its genre. One in eight is in capitals, and half are cut to a few words."""
    while True:
        language, genre = originals.language(rng), rng.choice([*originals.GENRES, "awkward"])
        text = originals.line(rng, language, rng.choice(originals.GENRES) if genre == "awkward" else genre, purpose)[
            :200
        ]
        if genre == "awkward":
            text = originals.awkward(rng, text)
        elif rng.random() < 0.5:
            text = " ".join(text.split(" ")[: rng.randint(1, 4)])[:24]
        text = (text.upper() if rng.random() < 1 / 8 else text).strip()
        if not text.isascii():
            yield language, genre, text


def garbled(rng: random.Random, purpose: str, kind: str) -> Iterator[Sample]:
    for language, _, text in healthy(rng, purpose):
        try:
            shown = WAYS[kind](rng, text, rng.choice(language.encodings)).strip(" ")
        except UnicodeError:
            continue
        if shown != text and not shown.isascii():
            yield Sample(kind, text, shown)
