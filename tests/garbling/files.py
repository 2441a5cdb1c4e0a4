"""Files in all kinds of encodings, from whole pages of prose to a table with a few accents far down."""

import random
from collections.abc import Callable, Iterator
from typing import NamedTuple

import originals
from garblings import encoded

Lines = Callable[[str, int], list[str]]
PAGE = '<div class="entry"><a href="https://example.org/posts/{}/index.html" title="Permanent link">{}</a></div>'


class File(NamedTuple):
    kind: str
    content: bytes
    encoding: str


def table(rng: random.Random, names: list[str]) -> list[str]:
    return [f"{row},{name},2024-{rng.randint(1, 12):02},{rng.random() * 100:.2f}" for row, name in enumerate(names)]


def sparse(rng: random.Random, lines: Lines) -> list[str]:
    names = rng.choices(["John Smith", "Mary Jones", "Peter Brown", "Anna Miller"], k=rng.randint(100, 2000))
    for name in lines("names", rng.randint(2, 6)):
        names[rng.randrange(len(names))] = name
    return table(rng, names)


KINDS: dict[str, Callable[[random.Random, Lines], list[str]]] = {
    "Prose": lambda rng, lines: lines("prose", rng.randint(3, 40)),
    "A web page": lambda rng, lines: [
        PAGE.format(*entry) for entry in enumerate(lines("software", rng.randint(3, 30)))
    ],
    "A table of names": lambda rng, lines: table(rng, lines("names", rng.randint(5, 100))),
    "A sparse table": sparse,
    "One line": lambda rng, lines: lines(rng.choice(originals.GENRES), 1),
}


def files(rng: random.Random, purpose: str, kind: str) -> Iterator[File]:
    """One in five is in UTF-8, or in UTF-16 with no BOM."""
    while True:
        language = originals.language(rng)
        encoding = rng.choice(["utf-8", "utf-8", "utf-16-le"] if rng.random() < 0.2 else language.encodings)

        def lines(
            genre: str, count: int, language: originals.Language = language, encoding: str = encoding
        ) -> list[str]:
            drawn = (originals.line(rng, language, genre, purpose) for _ in range(count * 20))
            return [line for line in drawn if not line.isascii() and fits(line, encoding)][:count]

        text = rng.choice(["\n", "\r\n"]).join(KINDS[kind](rng, lines))
        if not text.isascii():
            yield File(kind, encoded(text, encoding), encoding)


def fits(text: str, encoding: str) -> bool:
    try:
        return bool(encoded(text, encoding))
    except UnicodeError:
        return False
