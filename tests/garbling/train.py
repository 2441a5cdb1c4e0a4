#!/usr/bin/env python3
"""Counts letters and their neighbours in each language, and writes core/model/tables/large/letters.txt.

Its rows: the class of every code point; what an unseen character of each class costs, for marks and then for scripts;
the steps between classes; the common marks; each language's rarity; and then the grams.

A gram is up to three letters, with a space for the edge of a word. Its row has two lists of a language and a cost: for
its last letter after the others, and for going on from it with a letter that is not listed. A number is written as one
character, counted from `0`. Costs are in half bits.
"""

import itertools
import math
import sys
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

import marks
from classes import MARKS, SCRIPTS, class_of
from words import LANGUAGES, RUNS, Words, words_of

TABLE = Path(__file__).resolve().parents[2] / "core/model/tables/large/letters.txt"
Chances = dict[str, float]
# The most grams of one, two and three letters that a language keeps.
MOST_FOR_ALPHABETS, MOST_FOR_CJK = (120, 750, 1000), (5500, 4000, 0)
# The share of a letter's chance that comes from the shorter gram, at least, and how soon a rare context is doubted.
SHORTER, DOUBT = 0.03, 3e-5


def digit(number: int) -> str:
    return chr(ord("0") + number)


def costs(chances: Iterable[float]) -> str:
    return "".join(digit(max(0, min(78, round(-2 * math.log2(chance))))) for chance in chances)


def grams(words: Words, length: int) -> Chances:
    """How often each is met, as a share of all letters."""
    found: Chances = defaultdict(float)
    total = sum(weight * (len(word) + 1) for word, weight in words.items())
    for word, weight in words.items():
        padded = f" {word} "
        for end in range(max(2, length), len(padded) + 1):
            found[padded[end - length : end]] += weight / total
    return found


class Habits:
    """One language. Each length of gram keeps those that tell the most beyond the shorter ones."""

    def __init__(self, words: Words, most: tuple[int, int, int]) -> None:
        single = grams(words, 1)
        common = sorted(single, key=lambda ch: (-single[ch], ch))[: most[0]]
        self.listed: Chances = {ch: single[ch] for ch in common if single[ch] > self.unseen(ch)}
        self.onward: Chances = {}
        self.add(grams(words, 2), most[1])
        # ASCII reads the same in every encoding, and pairs are enough to tell its language.
        self.add(grams(words, 3), most[2], needs_more_than_ascii=True)

    @staticmethod
    def unseen(ch: str) -> float:
        return 2 ** -SCRIPTS.get(class_of(ch), 30)

    def chance(self, gram: str) -> float:
        if gram in self.listed:
            return self.listed[gram]
        return self.onward.get(gram[:-1], 1) * self.chance(gram[1:]) if len(gram) > 1 else self.unseen(gram)

    def add(self, met: Chances, most: int, needs_more_than_ascii: bool = False) -> None:
        contexts: Chances = defaultdict(float)
        for gram, share in met.items():
            contexts[gram[:-1]] += share

        def estimate(gram: str) -> float:
            weight = contexts[gram[:-1]] * SHORTER + DOUBT
            return (met[gram] + weight * self.chance(gram[1:])) / (contexts[gram[:-1]] + weight)

        def worth(gram: str) -> float:
            own, shorter = estimate(gram), self.chance(gram[1:])
            # A rare accent must be told from its rivals as well as a common one, so rare contexts are raised.
            return contexts[gram[:-1]] ** 0.7 * (own * math.log(own / shorter) - own + shorter)

        known = (gram for gram in met if all(ch in self.listed for ch in gram))
        wanted = (gram for gram in known if not (needs_more_than_ascii and gram.isascii()))
        kept = {gram: estimate(gram) for gram in sorted(wanted, key=lambda gram: (-worth(gram), gram))[:most]}
        for context, group in itertools.groupby(sorted(kept), lambda gram: gram[:-1]):
            own = list(group)
            left, left_before = 1 - sum(kept[gram] for gram in own), 1 - sum(self.chance(gram[1:]) for gram in own)
            self.onward[context] = min(1, max(left, SHORTER / 4) / max(left_before, SHORTER / 4))
        self.listed |= kept


def gram_rows() -> list[str]:
    columns: dict[str, list[str]] = defaultdict(lambda: ["", ""])
    for index, language in enumerate(LANGUAGES):
        habits = Habits(words_of(language), MOST_FOR_CJK if language in RUNS else MOST_FOR_ALPHABETS)
        for gram, chance in habits.listed.items():
            columns[gram][0] += digit(index) + costs([chance])
        for gram, chance in habits.onward.items():
            columns[gram][1] += digit(index) + costs([chance]) if costs([chance]) != "0" else ""
    return ["\t".join([gram, *columns[gram]]).rstrip("\t") for gram in sorted(columns) if any(columns[gram])]


def main() -> None:
    names, pairs = [*MARKS, *SCRIPTS], marks.neighbours()
    runs = (next(run) for _, run in itertools.groupby(map(chr, range(sys.maxunicode + 1)), class_of))
    rows = [
        "# Generated by tests/garbling/train.py, from wordfreq's lists and Debian's translation catalogues.",
        " ".join(f"{ord(ch):X}:{names.index(class_of(ch))}" for ch in runs),
        "\t".join(costs(2**-bits for bits in classes.values()) for classes in (MARKS, SCRIPTS)),
        costs(marks.steps(pairs)),
        "".join(ch + costs([share]) for ch, share in sorted(marks.shares(pairs).items())),
        costs(2**-bits for bits in LANGUAGES.values()),
        *gram_rows(),
    ]
    TABLE.write_text("\n".join(rows) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
